"""Working out a report's figures from its rows."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from numbers import Real
from typing import Any

import numpy as np

from fmlearn._report import calibration, thresholds
from fmlearn._report.figures import RANKING, Assessment, LabelAssessment, Part, Rival, Weighting
from fmlearn._report.oddities import oddities
from fmlearn._report.options import option
from fmlearn._report.requirements import parse
from fmlearn._report.rows import Rows
from fmlearn._report.sample import Sample
from fmlearn._report.subgroups import find_gap, split
from fmlearn.metrics import ConfusionMatrix, Interval
from fmlearn.metrics._count_intervals import Counts
from fmlearn.metrics._groups import fewest_groups
from fmlearn.metrics._macro_f1 import class_intervals, macro_f1_interval, macro_f1_of_two
from fmlearn.metrics._rank_intervals import Ranking
from fmlearn.metrics.counts import _METRICS

_OF_A_SUBGROUP = ("accuracy", "recall", "specificity", "fpr", "precision", "f1")
_OF_A_CLASS = ("precision", "recall", "f1")


def assess(
    rows: Rows,
    threshold: Any = None,
    versus_threshold: Any = None,
    prevalence: Any = None,
    require: str | Iterable[str] | None = None,
) -> Assessment | LabelAssessment:
    """Work out the figures of ``fmlearn.report``."""
    threshold, versus_threshold = (_checked_threshold(rows, t) for t in (threshold, versus_threshold))
    if versus_threshold is not None and rows.versus is None:
        raise ValueError(f"There is a threshold for a rival, but no rival. Give {option('versus')}.")
    prevalence, requirements = _checked_prevalence(rows, prevalence), parse(require)
    required = [requirement.metric for requirement in requirements]

    if rows.weights is not None:  # so that their squares cannot overflow. A power of 2 rounds nothing.
        rows = replace(rows, weights=np.ldexp(rows.weights, -math.frexp(rows.weights.max())[1]))

    figures: Assessment | LabelAssessment
    if rows.scored:
        figures = _of_scores(rows, threshold, versus_threshold, prevalence, required)
    else:
        figures = _of_labels(rows, prevalence)
    for name in required:
        if name not in figures.intervals:
            raise ValueError(
                f"A requirement names {name}, but the report on these columns has only "
                f"{', '.join(figures.intervals)}."
            )
    groups = None
    if rows.groups is not None:
        groups = int(rows.groups.max()) + 1, fewest_groups(rows.truth, rows.groups)
    return replace(
        figures,
        positive=rows.positive,
        groups=groups,
        names=tuple(rows.names.items()),
        notes=rows.notes,
        requirements=requirements,
    )


def _checked_threshold(rows: Rows, threshold: Any) -> Any:
    threshold = threshold.item() if isinstance(threshold, np.generic) else threshold
    if threshold is not None and (not isinstance(threshold, Real) or math.isnan(threshold)):
        raise ValueError(f"The threshold must be a number, not {threshold!r}.")
    if threshold is not None and not rows.scored:
        raise ValueError("Predicted labels have no threshold. Leave it out, or give scores.")
    return threshold


def _checked_prevalence(rows: Rows, prevalence: Any) -> float | None:
    if prevalence is None:
        return None
    if not isinstance(prevalence, Real) or not 0 < float(prevalence) < 1:
        raise ValueError(
            f"The prevalence is the share of positives in use. It must be above 0 and below 1, as in 0.02 for "
            f"2%, but is {prevalence!r}."
        )
    if rows.positive is None and not rows.scored:
        remedy = f"Name it with {option('positive')}."
        if len(rows.classes) > 2:
            remedy = (
                f"These labels have {len(rows.classes):,}. Give each row a weight with {option('weight')}."
            )
        raise ValueError(f"A prevalence needs two classes, of which one is positive. {remedy}")
    return float(prevalence)


def _of_scores(
    rows: Rows,
    threshold: float | None,
    versus_threshold: float | None,
    prevalence: float | None,
    required: Sequence[str],
) -> Assessment:
    sample, scores = Sample(rows.truth, rows.groups, rows.weights, prevalence), rows.values
    model = thresholds.survey(sample, scores)
    rival = None if rows.versus is None else _rival(sample, model, rows.versus, threshold, versus_threshold)
    threshold, basis = thresholds.default(model) if threshold is None else (threshold, "given")
    candidates, no_safe_threshold = thresholds.candidates(sample, model)
    curve, distinct, kind = thresholds.curve(model, prevalence), model.distinct, model.kind
    del model  # its counts at every threshold are three times the size of the scores

    predicted = scores >= threshold
    counts, by = sample.counts(predicted), []
    for name, chosen in split(rows.by):
        part = sample.subset(chosen)
        names = [metric for metric in _METRICS if metric in (*_OF_A_SUBGROUP, *required)]
        found = _ranked(part.ranking(scores[chosen])) | _counted(part.counts(predicted[chosen]), names)
        if kind == "probabilities" and set(required) & set(calibration.METRICS):
            found |= calibration.intervals(part, scores[chosen])
        by.append(Part(name, len(chosen), _rows_in_each_cell(part.positive, predicted[chosen]), found))

    return Assessment(
        metrics=_ranked(sample.ranking(scores)) | _counted(counts, _METRICS),
        threshold=threshold,
        basis=basis,
        matrix=_rows_in_each_cell(sample.positive, predicted),
        weighting=_weighting(rows.truth, sample, counts.matrix),
        candidates=candidates,
        no_safe_threshold=no_safe_threshold,
        curve=curve,
        distinct_scores=distinct,
        calibration=calibration.calibrate(sample, scores) if kind == "probabilities" else None,
        rival=rival,
        by=tuple(by),
        gap=find_gap(rows.by, sample, predicted, ("recall", "fpr")),
        oddities=tuple(oddities(rows)),
    )


def _rival(
    sample: Sample,
    ours: thresholds.Model,
    scores: np.ndarray,
    threshold: float | None,
    versus_threshold: float | None,
) -> Rival:
    theirs = thresholds.survey(sample, scores)
    threshold, versus_threshold, rule = thresholds.for_comparison(ours, theirs, threshold, versus_threshold)
    predicted = ours.scores >= threshold, scores >= versus_threshold
    rankings = sample.ranking(ours.scores), sample.ranking(scores)
    our_values, their_values = (
        _values(_ranked(ranking)) | {name: getattr(matrix, name) for name in _METRICS}
        for ranking, matrix in zip(rankings, (sample.counts(p).matrix for p in predicted), strict=True)
    )
    return Rival(
        values=their_values,
        differences=_ranked(*rankings) | _counted(sample.counts(*predicted), _METRICS),
        threshold=versus_threshold,
        basis=rule,
        curve=thresholds.curve(theirs, sample.prevalence),
        distinct_scores=theirs.distinct,
        our_values=our_values,
        our_threshold=threshold,
        predicted_positive=(int(predicted[0].sum()), int(predicted[1].sum())),
    )


def _of_labels(rows: Rows, prevalence: float | None) -> LabelAssessment:
    y, said, k = rows.truth, rows.values, len(rows.classes)
    positive = None if rows.positive is None else rows.classes.index(rows.positive)
    # With no positive class, accuracy is the recall of a class that holds every row.
    sample = Sample(y >= 0 if positive is None else y == positive, rows.groups, rows.weights, prevalence)

    def mark(labels: np.ndarray, truth: np.ndarray = y) -> np.ndarray:
        return labels == (truth if positive is None else positive)

    def judge(
        part: Sample, truth: np.ndarray, ours: np.ndarray, theirs: np.ndarray | None = None
    ) -> dict[str, Interval]:
        counts = part.counts(mark(ours, truth), None if theirs is None else mark(theirs, truth))
        found = {"accuracy": counts.interval("recall")} if positive is None else _counted(counts, _METRICS)
        if part.prevalence is not None:
            return found | {"macro_f1": counts.interval(macro_f1_of_two)}
        return found | {"macro_f1": macro_f1_interval(truth, ours, part.groups, theirs, weight=part.weights)}

    def matrix(chosen: np.ndarray | slice) -> ConfusionMatrix | None:
        return (
            None if positive is None else _rows_in_each_cell(y[chosen] == positive, said[chosen] == positive)
        )

    metrics, rival = judge(sample, y, said), None
    if rows.versus is not None:
        theirs = judge(replace(sample, groups=None), y, rows.versus)
        rival = Rival(_values(metrics), _values(theirs), judge(sample, y, said, rows.versus))
    by = [
        Part(name, len(chosen), matrix(chosen), judge(sample.subset(chosen), y[chosen], said[chosen]))
        for name, chosen in split(rows.by)
    ]
    gap = find_gap(rows.by, sample, mark(said), ("recall",) if positive is None else ("recall", "fpr"))

    table = np.bincount(y * k + said, minlength=k * k).reshape(k, k)
    true, predicted = table.sum(axis=1), table.sum(axis=0)
    classes = []
    for c, found in _of_each_class(rows, sample, positive).items():
        tp, fn, fp = table[c, c], true[c] - table[c, c], predicted[c] - table[c, c]
        cm = ConfusionMatrix(tp, fn, fp, len(y) - tp - fn - fp)
        classes.append(Part(str(rows.classes[c]), cm.positives, cm, found))
    ours = np.flatnonzero(true + predicted)  # less those that only the rival predicts
    return LabelAssessment(
        metrics=metrics,
        classes=classes,
        counts=table[np.ix_(ours, ours)],
        matrix=matrix(slice(None)),
        weighting=_weighting(y, sample, None if positive is None else sample.counts(mark(said)).matrix),
        rival=rival,
        by=tuple(by),
        gap=gap._replace(metric="accuracy") if gap and positive is None else gap,
    )


def _of_each_class(rows: Rows, sample: Sample, positive: int | None) -> dict[int, dict[str, Interval]]:
    """Each class against the rest, for every class that is true or predicted."""
    if sample.prevalence is None:
        found = class_intervals(rows.truth, rows.values, rows.groups, weight=rows.weights)
        return {c: intervals for c, (_, intervals) in sorted(found.items())}
    other = replace(sample, positive=~sample.positive, prevalence=1 - sample.prevalence)
    return {
        c: _counted((sample if c == positive else other).counts(rows.values == c), _OF_A_CLASS)
        for c in (0, 1)
    }


def _weighting(truth: np.ndarray, sample: Sample, matrix: ConfusionMatrix | None) -> Weighting | None:
    if (weights := sample.weights_in_use) is None:
        return None
    totals, squares = np.bincount(truth, weights), np.bincount(truth, weights**2)
    totals, squares = totals[totals > 0], squares[totals > 0]
    return Weighting(
        sampled=sample.weights is not None,
        prevalence=sample.prevalence,
        matrix=matrix,
        shares=(totals / totals.sum()).tolist(),
        effective_rows=float(np.min(totals**2 / squares)),
    )


def _rows_in_each_cell(positive: np.ndarray, predicted: np.ndarray) -> ConfusionMatrix:
    return Counts(positive, predicted).matrix


def _values(intervals: dict[str, Interval]) -> dict[str, float]:
    return {name: interval.value for name, interval in intervals.items()}


def _ranked(ranking: Ranking, versus: Ranking | None = None) -> dict[str, Interval]:
    return {name: ranking.interval(metric, versus=versus) for name, metric in RANKING.items()}


def _counted(counts: Counts, names: Iterable[str]) -> dict[str, Interval]:
    return {name: counts.interval(name) for name in names}
