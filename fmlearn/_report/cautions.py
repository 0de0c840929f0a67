"""The ways in which a report's figures could mislead, in plain words."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import NamedTuple

from fmlearn._report.calibration import Calibration
from fmlearn._report.figures import TITLES, Assessment, Figures, LabelAssessment
from fmlearn._report.options import option
from fmlearn._report.thresholds import RECALL_GOAL
from fmlearn._report.verdict import percent
from fmlearn._report.words import counted, exact, listed, quote
from fmlearn.metrics import ConfusionMatrix, Interval

_FEW = 30  # with fewer samples than this, a rate near a half is known to no better than 17 points either way
_FEW_GROUPS = 20  # the fewest with which the intervals were simulated
_FEW_IN_A_BIN = 10  # with fewer rows, one heavy row can put a bin far from its probability
_RARE = 0.1
_ROUNDING = 1e-12
LESSONS = {
    "01": "Why evaluate",
    "05": "One number",
    "06": "ROC and AUC",
    "07": "Precision and recall curves",
    "08": "Honest splits",
    "09": "Choosing a threshold",
    "10": "Is the difference real?",
    "20": "Beyond two classes",
    "21": "Your own model",
    "22": "Can you believe the probabilities?",
    "24": "How many labels do you need?",
    "25": "Who is it wrong for, and will it travel?",
}


class Caution(NamedTuple):
    """A fixed ``code`` for programs, the number of the lesson to read, and the words for people."""

    code: str
    lesson: str
    headline: str
    text: str


def _caution(code: str, lesson: str, headline: str, text: str) -> Caution:
    return Caution(
        code, lesson, headline, f'{text} See lesson {lesson} of the fmlearn course, "{LESSONS[lesson]}".'
    )


def cautions(figures: Assessment | LabelAssessment) -> Iterator[Caution]:
    """Yield those that apply, the gravest first."""
    for code, headline, text in figures.oddities:
        yield _caution(code, "21", headline, text)
    if isinstance(figures, Assessment):
        yield from _about_the_ranking(figures)
    else:
        yield from _about_the_classes(figures)
    if figures.matrix is not None:
        yield from _about_the_baselines(figures.in_use(figures.matrix), figures["accuracy"])
        yield from _about_the_rows(figures, figures.matrix)
    yield from _about_the_weights(figures)
    yield from _about_the_groups(figures)
    if isinstance(figures, Assessment):
        if figures.calibration and not figures["auc"].high < 0.5:  # or else they are probably just reversed
            yield from _about_the_probabilities(
                figures.calibration, figures.in_use(figures.matrix).prevalence
            )
        yield from _about_the_rival(figures)
        yield from _about_the_threshold(figures)


def _about_the_ranking(figures: Assessment) -> Iterator[Caution]:
    auc = figures["auc"]
    if figures.distinct_scores == 1:
        text = "No threshold can tell the classes apart. Check that these are the model's scores."
        yield _caution("constant_scores", "06", "Every row has the same score.", text)
    elif auc.value < 0.5:
        text = (
            "Negatives tend to outscore positives here. Check that the positive label is the right one, and "
            "that a high score means positive. Nothing was reversed for you."
        )
        yield _caution("auc_below_half", "06", "AUC is below 0.5.", text)
    elif auc.value >= 0.999:
        text = (
            "That can be real, but check that the model never saw these rows and no feature leaks the label."
        )
        yield _caution("near_perfect", "08", "The ranking is perfect, or nearly so.", text)
    elif auc.low <= 0.5:
        text = "The interval for AUC includes 0.5, which is what random scores give."
        yield _caution("auc_near_chance", "10", "The ranking may be no better than chance.", text)
    if figures.distinct_scores == 2:
        text = (
            "They look like predicted labels, so each curve has one real point, and AUC is just the mean of "
            "recall and specificity there. Give probabilities or decision values if the model has them."
        )
        yield _caution("hard_labels", "06", "The scores take only two values.", text)


def _about_the_baselines(cm: ConfusionMatrix, accuracy: Interval) -> Iterator[Caution]:
    majority, answer = max((cm.positives, "positive"), (cm.negatives, "negative"))
    yield from _about_the_majority(answer, majority / cm.n, accuracy)
    all_positive = 2 * cm.positives / (cm.n + cm.positives)
    if cm.tp and cm.f1 <= all_positive + _ROUNDING:
        text = (
            f"Always predicting positive gives an F1 of {all_positive:.3f}, and the model gives {cm.f1:.3f}."
        )
        yield _caution("f1_baseline", "05", "F1 is no better than the baseline.", text)


def _about_the_majority(answer: str, share: float, accuracy: Interval) -> Iterator[Caution]:
    text = f"Always predicting {answer} gives an accuracy of {percent(share)}."
    text += f" The model gives {percent(accuracy.value)}."
    if accuracy.value <= share + _ROUNDING:
        yield _caution("majority", "01", "Accuracy is no better than the majority baseline.", text)
    elif accuracy.low <= share:
        text += " The interval for accuracy includes that baseline."
        yield _caution("near_majority", "01", "Accuracy is close to the majority baseline.", text)


def _about_the_classes(figures: LabelAssessment) -> Iterator[Caution]:
    if unseen := [part.name for part in figures.classes if not part.n]:
        text = (
            f"No row has the true label {listed(unseen, 5)}. Each such prediction counts as a miss, and macro F1 "
            "is the mean over the true classes only. Check the spelling."
        )
        yield _caution("only_predicted", "20", "A class is predicted but never true.", text)
    if figures.matrix is None:
        true, n = [part for part in figures.classes if part.n], figures.counts.sum()
        shares = figures.weighting.shares if figures.weighting else [part.n / n for part in true]
        largest = true[shares.index(max(shares))]
        yield from _about_the_majority(quote(largest.name), max(shares), figures["accuracy"])
        if small := [part.name for part in true if part.n < _FEW]:
            text = (
                f"This applies to {listed(small, 5)}. A small class's F1 is uncertain, yet it counts as much as "
                "any other in macro F1."
            )
            yield _caution("small_classes", "20", f"Some classes have fewer than {_FEW} rows.", text)


def _about_the_rows(figures: Figures, rows: ConfusionMatrix) -> Iterator[Caution]:
    for name, count, rate in (
        ("positives", rows.positives, "recall"),
        ("negatives", rows.negatives, "specificity"),
    ):
        if count < _FEW:
            average = " on average" if figures.weighting and figures.weighting.sampled else ""
            text = (
                f"With only {count}, one row moves {rate} by {1 / count:.2f}{average}. Go by the intervals."
            )
            yield _caution(f"few_{name}", "10", f"There are too few {name}.", text)
    if (prevalence := figures.in_use(rows).prevalence) < _RARE - _ROUNDING:
        text = (
            f"They are {percent(prevalence)} of the {'population' if figures.weighting else 'rows'}, so even a low "
            "false positive rate can give more false positives than true ones. Trust precision and recall over "
            f"accuracy{' and AUC' if 'auc' in figures.metrics else ''}."
        )
        yield _caution("rare_positives", "07", "Positives are rare.", text)


def _about_the_weights(figures: Assessment | LabelAssessment) -> Iterator[Caution]:
    if isinstance(figures, Assessment):
        fewest = min(figures.matrix.positives, figures.matrix.negatives)
    else:
        fewest = min(part.n for part in figures.classes if part.n)
    if figures.weighting and round(worth := figures.weighting.effective_rows) < _FEW <= fewest:
        text = (
            f"One class has an effective sample size of only {worth:.0f}. Go by the intervals, and label more rows "
            "of the kind that weighs most."
        )
        yield _caution("uneven_weights", "24", "A few rows carry most of the weight.", text)


def _about_the_groups(figures: Figures) -> Iterator[Caution]:
    if figures.groups and (fewest := figures.groups[1]) < _FEW_GROUPS:
        text = (
            f"One of the two classes occurs in only {counted(fewest, 'group')}. The number of groups "
            "matters more than the number of rows, and with so few the intervals are rough."
        )
        yield _caution("few_groups", "08", "There are few groups.", text)
    if gap := figures.gap:
        text = (
            f"The {TITLES[gap.metric]} is {gap.inside:.3f} for {quote(gap.name)}, and {gap.outside:.3f} for the other "
            f"rows. That is more than chance explains."
        ) + f" This allows for comparing {len(figures.by)} subgroups." * (len(figures.by) > 2)
        yield _caution("subgroups_differ", "25", "The model does not serve all subgroups alike.", text)


def _about_the_probabilities(found: Calibration, prevalence: float) -> Iterator[Caution]:
    def off(interval: Interval, ideal: float, low: float, high: float) -> bool:
        """Both large enough to matter, and sure: 1.3 times a 95% interval's reach is about a 99% one's."""
        reach = 1.3 * (interval.high - interval.value)
        return abs(interval.value - ideal) > reach and not low <= interval.value <= high

    faults = []
    if off(found.intercept, 0, -0.2, 0.2):
        faults.append(
            f"They are too {'low' if found.intercept.value > 0 else 'high'}: the intercept is "
            f"{found.intercept.value:.2f}, not 0. They average {found.mean_probability:.3g}, and the "
            f"prevalence is {prevalence:.3g}."
        )
    if off(found.slope, 1, 0.8, 1.25):
        how = "conservative" if found.slope.value > 1 else "extreme"
        faults.append(f"They are too {how}: the slope is {found.slope.value:.2f}, not 1.")
    for b in found.bins:
        beyond = max(b.observed.low - b.predicted, b.predicted - b.observed.high)
        if not faults and b.n >= _FEW_IN_A_BIN and beyond > 0.1:
            faults.append(
                f"Where they average {b.predicted:.2f}, the share of positives is {b.observed.value:.2f}."
            )
    if faults:
        text = " ".join([*faults, "Recalibrate them before anyone reads them as risks."])
        yield _caution("miscalibrated", "22", "The probabilities are not calibrated.", text)
    if math.isinf(found.log_loss.value):
        text = (
            f"In {counted(found.certain_and_wrong, 'row')} the true class has a probability of exactly 0, so the "
            "log loss is infinite. Rounding can cause this."
        )
        yield _caution("certain_and_wrong", "22", "The model is certain, and wrong.", text)


def _about_the_rival(figures: Assessment) -> Iterator[Caution]:
    if (rival := figures.rival) is None or rival.threshold is None:
        return
    if rival.values["auc"] < 0.5:
        text = "Check that a high score means positive for the rival too."
        yield _caution("rival_below_half", "06", "The rival's AUC is below 0.5.", text)
    if rival.basis == "given" and rival.values["recall"] == rival.values["fpr"] in (0, 1):
        how_many = "every" if rival.values["recall"] else "no"
        text = (
            f"At {exact(rival.threshold)} the rival predicts positive for {how_many} row. Give it another, or leave "
            f"out {option('versus_threshold')} to have one matched to the model's."
        )
        yield _caution("uneven_thresholds", "09", "The rival's threshold does not suit it.", text)


def _about_the_threshold(figures: Assessment) -> Iterator[Caution]:
    cm = figures.matrix
    if (predicted := cm.tp + cm.fp) in (0, cm.n):
        text = "The threshold does not divide these scores, so the confusion matrix says nothing about their order."
        yield _caution(
            "one_sided_threshold", "09", f"{'Every' if predicted else 'No'} row is predicted positive.", text
        )
    if figures.basis != "given" or figures.distinct_scores <= 2:
        return
    if any(
        figures.threshold in (c.threshold, c.rounded) for c in figures.candidates if c.goal != RECALL_GOAL
    ):
        text = (
            "If it was chosen on these same rows, the metrics at it are optimistically biased. The table of "
            "candidates has estimates for new rows. For intervals that hold, measure it on other rows."
        )
        yield _caution("tuned_threshold", "09", "The threshold is one of the candidates.", text)
