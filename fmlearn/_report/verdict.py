"""The few sentences with which a report begins."""

from __future__ import annotations

import math
from collections.abc import Iterator

from fmlearn._report.figures import TITLES, Assessment, Figures, LabelAssessment, Rival
from fmlearn._report.words import counted, exact, number, quote
from fmlearn.metrics import ConfusionMatrix, Interval


def verdict(figures: Assessment | LabelAssessment) -> list[str]:
    lines = [*_requirements(figures), *_population(figures)]
    if isinstance(figures, Assessment):
        where = f"At a threshold of {exact(figures.threshold)}"
        lines += [_ranking(figures), _predictions(where, figures, figures.matrix)]
    elif figures.matrix is not None:
        lines.append(_predictions("With these predictions", figures, figures.matrix))
    else:
        lines += _classes(figures)
    if figures.rival:
        lines += _rival(figures, figures.rival)
    return lines


def rounded(interval: Interval, sign: str = "") -> list[str]:
    """The value and the two ends. A difference shows its ``sign``, "+"."""
    texts = [text.replace("nan", "undefined") for text in interval._rounded()]
    return [sign + text if text[0].isdigit() and float(text) else text for text in texts]


def percent(share: float) -> str:
    """To three digits, or as many more as it takes not to say 100%."""
    digits = 3 if share == 1 else max(3, math.ceil(-math.log10(1 - share)) + 1)
    return f"{100 * share:.{digits}g}%"


def _with_span(interval: Interval, sign: str = "") -> str:
    value, low, high = rounded(interval, sign)
    return f"{value} ({'no interval' if math.isnan(interval.low) else f'{low} to {high}'})"


def _requirements(figures: Figures) -> Iterator[str]:
    unmet = [str(r) for r in figures.requirements if r.standing(figures[r.metric]) != "met"]
    if unmet:
        which = "The requirement" if len(unmet) == 1 else "The requirements"
        yield f"{which} {' and '.join(unmet)} {'is' if len(unmet) == 1 else 'are'} not met."
    elif figures.requirements:
        yield f"Every requirement is met: {', '.join(map(str, figures.requirements))}."


def _population(figures: Assessment | LabelAssessment) -> Iterator[str]:
    if (weighting := figures.weighting) is None:
        return
    if weighting.sampled:
        yield "The rows are weighted, so the metrics describe the population from which they were sampled."
    if weighting.prevalence is not None and figures.matrix is not None:
        yield (
            f"The metrics are for a prevalence of {percent(weighting.prevalence)}, though "
            f"{percent(figures.matrix.prevalence)} of these rows are positive."
        )


def _ranking(figures: Assessment) -> str:
    auc, ap = figures["auc"], figures["average_precision"]
    how = "is not shown to rank better than chance"
    if auc.low > 0.5 or auc.high < 0.5:
        how = f"ranks {'better' if auc.low > 0.5 else 'worse'} than chance"
    return (
        f"The model {how}: its AUC is {_with_span(auc)}. Its average precision is {number(ap.value)}, where "
        f"random scores give {figures.in_use(figures.matrix).prevalence:.3g}."
    )


def _predictions(where: str, figures: Figures, cm: ConfusionMatrix) -> str:
    if not cm.tp + cm.fp:
        return f"{where}, no row is predicted positive, so every positive is missed."
    return (
        f"{where}, recall is {_with_span(figures['recall'])} and precision is {_with_span(figures['precision'])}. "
        f"{'Among these rows the' if figures.weighting else 'The'} model finds {cm.tp:,} of "
        f"{counted(cm.positives, 'positive')}, with {counted(cm.fp, 'false positive')}."
    )


def _classes(figures: LabelAssessment) -> Iterator[str]:
    true = [part for part in figures.classes if part.n]
    yield (
        f"The model gets {figures.counts.trace():,} of {figures.counts.sum():,} rows right. Its "
        f"{'weighted ' if figures.weighting else ''}accuracy is {_with_span(figures['accuracy'])}. Its macro F1, "
        f"the mean over the {len(true):,} true classes, is {_with_span(figures['macro_f1'])}."
    )
    weakest = min(true, key=lambda part: part.metrics["f1"].value)
    if (f1 := weakest.metrics["f1"]).value < 1:
        yield f"Its weakest class is {quote(weakest.name)}, with an F1 of {_with_span(f1)}."


def _rival(figures: Assessment | LabelAssessment, rival: Rival) -> Iterator[str]:
    """One metric of the ranking and one of the predictions, fixed beforehand, so that none is picked for winning."""
    name = dict(figures.names).get("versus")
    against = f"Against {quote(name) if name else 'the rival'}, "
    if not isinstance(figures, Assessment):
        yield against + _finding(rival, "macro_f1" if figures.matrix is None else "f1")
        return
    if min(figures.distinct_scores, rival.distinct_scores) > 2:  # AUC would be unfair to predicted labels
        yield against + _finding(rival, "auc")
        against = "At "
    else:
        against += "at "
    where = {
        "given": "the two thresholds that you gave",
        "break_even": "each model's break-even threshold",
        "matched": "thresholds matched to predict positive equally often",
    }.get(rival.basis, "the thresholds used")
    yield f"{against}{where}, {_finding(rival, 'f1')}"


def _finding(rival: Rival, metric: str) -> str:
    gap, title = rival.differences[metric], TITLES[metric].removeprefix("ROC ")
    if math.isnan(gap.low):
        return f"there is no verdict on {title}, since {gap.note}."
    side = "ahead" if gap.low > 0 else "behind" if gap.high < 0 else "neither clearly ahead nor behind"
    return f"the model is {side} in {title}: the difference is {_with_span(gap, '+')}."
