"""What a report says, in order, for the terminal and the page to lay out each in its own way."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from fmlearn._report import charts
from fmlearn._report.calibration import Calibration
from fmlearn._report.cautions import LESSONS, Caution, cautions
from fmlearn._report.drawing import Chart
from fmlearn._report.figures import RANKING, TITLES, Assessment, Figures, LabelAssessment, Part, Rival
from fmlearn._report.options import option
from fmlearn._report.predictions import Predictions
from fmlearn._report.thresholds import FOLDS, RECALL_GOAL
from fmlearn._report.verdict import percent, rounded, verdict
from fmlearn._report.words import counted, exact, listed, number, quote
from fmlearn.metrics import ConfusionMatrix, Interval

_BASES = {
    "given": "That is the threshold you gave.",
    "labels": "The scores look like predicted labels, and the higher was taken to mean positive.",
    "probabilities": "No threshold was given, and 0.5 is only the convention for scores between 0 and 1.",
    "break_even": (
        "No threshold was given, and the scores are not probabilities. So this is the break-even threshold, "
        "at which the number of predicted positives is closest to the number of real positives."
    ),
}
_COMPARISONS = {
    "given": "You gave both thresholds.",
    "labels": "Scores that take only two values are read as predicted labels.",
    "break_even": "Each threshold makes the number of predicted positives closest to the real number.",
    "matched": (
        "The same number can mean different things to two models, so the thresholds were matched to predict "
        "positive equally often, as nearly as ties allow."
    ),
}
_STANDINGS = {"met": "met", "undecided": "not shown", "failed": "failed", "undefined": "no interval"}
_ROLES = {
    "label": "labels",
    "score": "scores",
    "predicted": "predicted labels",
    "versus": "the rival",
    "group": "groups",
    "by": "subgroups",
    "weight": "weights",
    "predicted_probability": "their probabilities",
    "versus_predicted": "the rival's predicted labels",
}
_SHORT = {"auc": "AUC", "fpr": "FPR", "f1": "F1", "macro_f1": "macro F1"}
_COMPARED = (*RANKING, "accuracy", "recall", "specificity", "precision", "f1", "macro_f1")
_LARGEST_MATRIX = 10


class Small(NamedTuple):
    """A footnote."""

    text: str


class Points(NamedTuple):
    """The verdict's sentences, or the cautions."""

    items: Sequence[str | Caution]


class Grid(NamedTuple):
    """A table whose first column names the rows. A cell may have a second line, which says less.

    A ``"wide"`` table gives each name a line to itself on a phone. A ``"counts"`` one marks its diagonal.
    A ``"matrix"`` has the course's colours for TP, FN, FP and TN.
    """

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    kind: str = ""


class Pictures(NamedTuple):
    """Charts, and the table that stands for them in a terminal, if any does."""

    charts: list[Chart]
    instead: Grid | None = None


Block = str | Small | Points | Grid | Pictures
Section = tuple[str, list[Block]]


def sections(figures: Assessment | LabelAssessment, source: Predictions | None) -> Iterator[Section]:
    yield "", [_rows(figures)]
    yield "Verdict", [Points(verdict(figures)), Small("Brackets hold 95% confidence intervals.")]
    warned = list(cautions(figures))
    yield "Cautions", [Points(warned) if warned else "None of the report's checks found a fault."]
    if figures.requirements:
        yield "Requirements", list(_requirements(figures))

    at_threshold = _metrics(figures, [name for name in figures.metrics if name not in RANKING])
    if isinstance(figures, Assessment):
        rule = f"A row is predicted positive when its score is {exact(figures.threshold)} or more."
        rule = f"{rule} {_BASES[figures.basis]}"
        yield "At the threshold", [rule, *_matrix(figures, figures.matrix), *at_threshold]
        curves = Pictures([charts.roc(figures), charts.pr(figures)])
        yield "Over all thresholds", [*_metrics(figures, RANKING), curves]
    else:
        yield "The predictions", [*_confusions(figures), *at_threshold]
        yield "Each class against the rest", list(_classes(figures))
    if figures.rival:
        yield "Against the rival", list(_rival(figures, figures.rival))
    if figures.by:
        name = dict(figures.names).get("by")
        yield f"Subgroups{f' of {quote(name)}' if name else ''}", list(_subgroups(figures))
    if isinstance(figures, Assessment):
        if figures.calibration:
            yield "As probabilities", list(_calibration(figures.calibration))
        yield "Candidate thresholds", list(_candidates(figures))
    yield "About this report", list(map(Small, _about(figures, source)))


def _rows(figures: Assessment | LabelAssessment) -> str:
    groups = f" in {counted(figures.groups[0], 'group')}" if figures.groups else ""
    if (cm := figures.matrix) is not None:
        return (
            f"{cm.n:,} rows{groups}: {cm.positives:,} positive ({percent(cm.prevalence)}), {cm.negatives:,} "
            f"negative. The positive label is {quote(figures.positive)}."
        )
    assert isinstance(figures, LabelAssessment)
    return f"{figures.counts.sum():,} rows{groups}, of {sum(bool(c.n) for c in figures.classes):,} classes."


def _requirements(figures: Figures) -> Iterator[Block]:
    yield (
        'A requirement is met only if its whole 95% interval meets it. It is "not shown" if the interval lies on '
        'both sides of the bound, and "failed" if all of it lies on the wrong side.'
    )
    for requirement in figures.requirements:
        name = requirement.metric
        judged = [("all rows", figures[name]), *((_name(p.name), p.metrics[name]) for p in figures.by)]
        rows = [(who, _STANDINGS[requirement.standing(i)], rounded(i)[0], _span(i)) for who, i in judged]
        yield Grid((str(requirement), "result", "value", "95% interval"), rows)
    if figures.by:
        yield Small('Only the line "all rows" decides whether a requirement is met.')


def _matrix(figures: Figures, rows: ConfusionMatrix) -> Iterator[Block]:
    """The four counts of rows. Where the rows are weighted, each cell also has its share of the population."""
    weighted = figures.in_use(rows)

    def cell(name: str) -> str:
        share = f"\n{percent(getattr(weighted, name) / weighted.n)} weighted" if figures.weighting else ""
        return f"{name.upper()} = {getattr(rows, name):,}{share}"

    cells = [("truly positive", cell("tp"), cell("fn")), ("truly negative", cell("fp"), cell("tn"))]
    yield Grid(("", "predicted positive", "predicted negative"), cells, "matrix")
    if figures.weighting:
        yield Small(
            "The counts are rows. The percentages are of the population, and the metrics follow from them."
        )


def _span(interval: Interval, sign: str = "") -> str:
    _, low, high = rounded(interval, sign)
    return "none" if math.isnan(interval.low) else f"{low} to {high}"


def _footnotes(intervals: dict[str, Interval]) -> list[Small]:
    """One for each reason, with the names that it applies to."""
    reasons: dict[str, list[str]] = {}
    for title, interval in intervals.items():
        if interval.note:
            reasons.setdefault(interval.note, []).append(title)
    return [Small(f"* {', '.join(titles)}: {note}.") for note, titles in reasons.items()]


def _star(interval: Interval) -> str:
    return "*" * bool(interval.note)


def _metrics(figures: Figures, names: Iterable[str]) -> list[Block]:
    shown = {TITLES[name]: figures[name] for name in names}
    rows = [(title + _star(i), rounded(i)[0], _span(i)) for title, i in shown.items()]
    return [Grid(("metric", "value", "95% interval"), rows), *_footnotes(shown)]


def _parts(noun: str, parts: Sequence[Part], sizes: list[str], names: Sequence[str]) -> Iterator[Block]:
    def cell(interval: Interval) -> str:
        if math.isnan(interval.low):
            return f"{'-' if math.isnan(interval.value) else number(interval.value)}{_star(interval)}"
        value, low, high = rounded(interval)
        return f"{value}{_star(interval)}\n{low}-{high}"

    titles = [_SHORT.get(name, name) for name in names]
    rows = [
        (f"{_name(part.name)}\n{size}", *(cell(part.metrics[name]) for name in names))
        for part, size in zip(parts, sizes, strict=True)
    ]
    yield Grid((noun, *titles), rows, "wide")
    notes = {
        f"* {title}: {part.metrics[name].note}.": None
        for name, title in zip(names, titles, strict=True)
        for part in parts
        if part.metrics[name].note
    }
    yield from map(Small, notes)


def _name(text: str) -> str:
    """A user's name for a row or a column: on one line, and not at any length."""
    return text if text.isprintable() and len(text) <= 40 else quote(text)[1:-1]


def _subgroups(figures: Assessment | LabelAssessment) -> Iterator[Block]:
    names = ["accuracy", "macro_f1"]
    if figures.matrix is not None:
        names = ["auc" if isinstance(figures, Assessment) else "accuracy", "recall", "fpr", "precision"]
    same = "All subgroups use the same threshold. " * isinstance(figures, Assessment)
    yield f"{same}Under each value is its 95% interval."
    sizes = [
        counted(p.n, "row") + (f", {p.matrix.positives:,} positive" if p.matrix else "") for p in figures.by
    ]
    yield from _parts("subgroup", figures.by, sizes, names)
    if figures.matrix is None:
        yield Small("A subgroup's macro F1 is the mean over the true classes that occur in that subgroup.")


def _classes(figures: LabelAssessment) -> Iterator[Block]:
    yield "Under each value is its 95% interval."
    parts = [part for part in figures.classes if part.n]
    yield from _parts(
        "class", parts, [counted(part.n, "row") for part in parts], ("precision", "recall", "f1")
    )
    true = [part.name for part in parts]
    yield Small(
        f"Macro F1 is the plain mean of F1 over the {len(true):,} true classes: {listed(true, 10)}. A prediction "
        "that is none of these counts as a miss. A class that these rows lack is not in the mean."
    )


def _confusions(figures: LabelAssessment) -> Iterator[Block]:
    order = np.argsort([not part.n for part in figures.classes], kind="stable")  # stray answers go last
    names, counts = [_name(figures.classes[k].name) for k in order], figures.counts[np.ix_(order, order)]
    unweighted = " The counts are not weighted." if figures.weighting else ""
    if figures.matrix is not None:
        yield from _matrix(figures, figures.matrix)
    elif len(names) <= _LARGEST_MATRIX:
        columns = names
        if sum(max(len(name), len(f"{counts.max():,}")) + 2 for name in names) > 44:  # too wide for a phone
            columns = [f"({k})" for k in range(1, len(names) + 1)]
            names = [f"{column} {name}" for column, name in zip(columns, names, strict=True)]
        yield "Each row is a true class, and each column a predicted one." + unweighted
        rows = [
            (name, *(f"{n:,}" for n in row)) for name, row in zip(names, counts, strict=True) if row.any()
        ]
        yield Grid(("true class", *columns), rows, "counts")
    elif (wrong := counts - np.diag(counts.diagonal())).any():
        worst = [divmod(k, len(names)) for k in np.argsort(-wrong, axis=None, kind="stable")[:10]]
        yield "These are the commonest mistakes. The whole matrix is in the JSON." + unweighted
        rows = [(f"{names[i]} taken for {names[j]}", f"{wrong[i, j]:,}") for i, j in worst if wrong[i, j]]
        yield Grid(("mistake", "rows"), rows)


def _rival(figures: Figures, rival: Rival) -> Iterator[Block]:
    yield "Each difference is the model's value minus the rival's, on the same rows."
    if rival.predicted_positive and rival.our_threshold is not None and rival.threshold is not None:
        ours, theirs = rival.predicted_positive
        own = " Each row counts by its weight." if figures.weighting and figures.weighting.sampled else ""
        own += f" To choose them yourself, give both {option('threshold')} and {option('versus_threshold')}."
        yield (
            f"In this table the model's threshold is {exact(rival.our_threshold)}, which predicts positive for "
            f"{counted(ours, 'row')}. The rival's is {exact(rival.threshold)}, which does so for {theirs:,}. "
            f"{_COMPARISONS[rival.basis]}{own if rival.basis in ('break_even', 'matched') else ''}"
        )
    gaps = {name: rival.differences[name] for name in _COMPARED if name in rival.differences}
    rows = [
        (TITLES[k] + _star(gap), number(rival.our_values[k]), number(rival.values[k]), rounded(gap, "+")[0])
        + (_span(gap, "+"),)
        for k, gap in gaps.items()
    ]
    yield Grid(("metric", "model", "rival", "difference", "95% interval"), rows, "wide")
    yield from _footnotes({TITLES[name]: gap for name, gap in gaps.items()})
    if any(gap.low <= 0 <= gap.high for gap in gaps.values()):
        yield Small(
            "An interval that includes 0 leaves the question open. It does not show that the two are equal."
        )


def _calibration(found: Calibration) -> Iterator[Block]:
    def loss(value: float) -> str:
        return number(value) if found.brier_constant > 0.02 or math.isinf(value) else f"{value:z.5f}"

    yield (
        "Probabilities are calibrated if they come true as often as they say. The constant is a baseline that "
        "gives every row the same probability, the prevalence."
    )
    losses = [
        ("Brier score", found.brier, found.brier_constant),
        ("log loss", found.log_loss, found.log_loss_constant),
    ]
    rows = [
        (
            name,
            loss(i.value),
            "none" if math.isnan(i.low) else f"{loss(i.low)} to {loss(i.high)}",
            loss(constant),
        )
        for name, i, constant in losses
    ]
    yield Grid(("loss (lower is better)", "model", "95% interval", "constant"), rows, "wide")
    line = {"slope (ideally 1)": found.slope, "intercept (ideally 0)": found.intercept}
    yield Grid(
        ("calibration", "value", "95% interval"),
        [(k + _star(i), rounded(i)[0], _span(i)) for k, i in line.items()],
    )
    yield from _footnotes({"slope": found.slope, "intercept": found.intercept})
    left_out = f" Both leave out the {counted(found.certain, 'row')} at exactly 0 or 1." * bool(found.certain)
    yield Small(
        "A slope below 1 means that the probabilities are too extreme. An intercept below 0 means that they are "
        f"too high.{left_out}"
    )
    bins = [
        (
            f"{b.start:g} to {b.end:g}",
            f"{b.n:,}",
            f"{b.predicted:#.3g}",
            rounded(b.observed)[0],
            _span(b.observed),
        )
        for b in found.bins
    ]
    header = ("probability", "rows", "mean", "share positive", "95% interval")
    yield Pictures([charts.reliability(found)], Grid(header, bins))


def _candidates(figures: Assessment) -> Iterator[Block]:
    yield "Each threshold was chosen on these rows. The metrics beside it are estimates for new rows."
    rows = [(c.goal, exact(c.rounded), *map(number, c.rates().values())) for c in figures.candidates]
    yield Grid(("goal", "threshold", "precision", "recall", "F1"), rows, "wide")
    method = (
        f'The metrics of each "best" threshold are cross-validated in {FOLDS} folds: every row is judged at a '
        "threshold that was chosen without it."
    )
    if not figures.candidates[0].held_out.n:
        method += f" That takes each class in two {'groups' if figures.groups else 'rows'} or more."
    yield Small(method)
    promise = f"The threshold that {RECALL_GOAL} does so on new rows with 95% confidence."
    yield Small(figures.no_safe_threshold or promise)


def _about(figures: Figures, source: Predictions | None) -> Iterator[str]:
    if source:
        columns = ", ".join(f"{_ROLES[role]} in {quote(name)}" for role, name in figures.names)
        other = "" if source.negative is None else f" The negative label is {quote(source.negative)}."
        yield f"From '{source.file}', with {columns}.{other}"
    yield from figures.notes
    if figures.weighting and figures.weighting.prevalence is not None:
        yield (
            "The prevalence is taken as known, and each class is assumed to score in use as it does here. Recall, "
            "specificity and AUC over all rows do not depend on it."
        )
    methods = dict.fromkeys(e.method.partition(",")[0] for e in figures.metrics.values() if e.method)
    units = "the groups" if figures.groups else "the rows"
    yield (
        f"The intervals ({', '.join(methods)}) assume that {units} are independent, and that the model never saw them."
        + f" If several rows come from one patient, customer or the like, name the groups with {option('group')}."
        * (not figures.groups)
    )
    yield f'Lesson 21 of the fmlearn course, "{LESSONS["21"]}", goes through this report.'
