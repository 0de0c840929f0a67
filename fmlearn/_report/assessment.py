"""Working out a report's figures from its rows."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from decimal import ROUND_FLOOR, ROUND_HALF_EVEN, Context
from numbers import Real
from typing import Any

import numpy as np

from fmlearn._report.calibration import calibrate
from fmlearn._report.figures import RANKING, Assessment, Candidate, LabelAssessment, Part, Rival, estimates
from fmlearn._report.oddities import oddities
from fmlearn._report.requirements import parse
from fmlearn._report.rows import Rows
from fmlearn.metrics import ConfusionMatrix, Interval, average_precision, best_threshold, roc_auc
from fmlearn.metrics._count_intervals import Counts
from fmlearn.metrics._macro_f1 import macro_f1_interval
from fmlearn.metrics._rank_intervals import Ranking
from fmlearn.metrics._sweep import Sweep, sweep
from fmlearn.metrics.counts import _METRICS
from fmlearn.metrics.thresholds import Metric

_GOALS: dict[str, Metric] = {
    "best F1": "f1",
    "best F2 (favours recall)": lambda cm: cm.fbeta(2),
    "best F0.5 (favours precision)": lambda cm: cm.fbeta(0.5),
    "best Youden's J": "youden_j",
    "best precision at 90% recall": lambda cm: np.where(cm.recall >= 0.9, cm.precision, np.nan),
}
_OF_A_PART = ("accuracy", "recall", "specificity", "fpr", "precision", "f1")
_GRID = 250  # a long curve keeps a point for each 1/250 of either rate


def assess(
    rows: Rows,
    threshold: Any = None,
    versus_threshold: Any = None,
    prevalence: Any = None,
    require: Any = None,
) -> Assessment | LabelAssessment:
    """Work out the figures of ``fmlearn.report``."""
    given = [t.item() if isinstance(t, np.generic) else t for t in (threshold, versus_threshold)]
    for t in given:
        if t is not None and (not isinstance(t, Real) or math.isnan(t)):
            raise ValueError(f"The threshold must be a number, not {t!r}.")
        if t is not None and not rows.scored:
            raise ValueError("Predicted labels have no threshold. Leave it out, or give scores.")
    if versus_threshold is not None and rows.versus is None:
        raise ValueError(
            "There is a threshold for a rival, but no rival. Give --versus (in Python, versus=)."
        )
    if prevalence is not None:
        raise ValueError("The report cannot yet be made for another prevalence.")
    requirements = parse(require)
    figures = _of_scores(rows, *given) if rows.scored else _of_labels(rows)
    for requirement in requirements:
        if requirement.metric not in figures.metrics:
            raise ValueError(f"This report has no {requirement.metric}. It has {', '.join(figures.metrics)}.")
    return replace(figures, requirements=requirements)


def _of_scores(rows: Rows, threshold: float | None, versus_threshold: float | None) -> Assessment:
    y, s, groups = rows.truth, rows.values, rows.groups
    candidates = [_candidate(y, s, goal) for goal in _GOALS]
    curve, distinct, scale, natural = _survey(y, s)
    if threshold is not None:
        basis = "given"
    else:  # no value is natural on an unknown scale: 0 suits log-odds, but not a temperature
        threshold, basis = (candidates[0].rounded, "best_f1") if natural is None else (natural, scale)
    flagged = s >= threshold
    counts, ranking = Counts(y, flagged, groups), Ranking(y, s, groups)

    def part(chosen: np.ndarray, within: np.ndarray | None) -> tuple[ConfusionMatrix, dict[str, Interval]]:
        its = Counts(y[chosen], flagged[chosen], within)
        return its.matrix, _ranked(Ranking(y[chosen], s[chosen], within)) | _counted(its, _OF_A_PART)

    rival = None
    if (theirs := rows.versus) is not None:
        their_curve, their_distinct, their_scale, cut = _survey(y, theirs)
        their_basis = their_scale
        if versus_threshold is not None:
            cut, their_basis = versus_threshold, "given"
        elif basis == "given" and their_scale == scale:
            cut, their_basis = threshold, "same"
        elif cut is None:
            cut, their_basis = _candidate(y, theirs, "best F1").rounded, "best_f1"
        matrix = Counts(y, theirs >= cut).matrix
        values = {"auc": roc_auc(y, theirs), "average_precision": average_precision(y, theirs)}
        values |= {name: getattr(matrix, name) for name in _METRICS}
        differences = _ranked(ranking, Ranking(y, theirs, groups))
        differences |= _counted(Counts(y, flagged, groups, theirs >= cut), _METRICS)
        rival = Rival(values, differences, cut, their_basis, their_curve, their_distinct)

    return Assessment(
        metrics=estimates(_ranked(ranking) | _counted(counts, _METRICS)),
        threshold=threshold,
        basis=basis,
        matrix=counts.matrix,
        candidates=candidates,
        curve=curve,
        distinct_scores=distinct,
        calibration=calibrate(y, s, groups) if scale == "probabilities" else None,
        rival=rival,
        oddities=tuple(oddities(rows)),
        **_shared(rows, part),
    )


def _of_labels(rows: Rows) -> LabelAssessment:
    y, said, groups, k = rows.truth, rows.values, rows.groups, len(rows.classes)
    positive = None if rows.positive is None else rows.classes.index(rows.positive)

    def judge(
        truth: np.ndarray, ours: np.ndarray, within: np.ndarray | None, theirs: np.ndarray | None = None
    ) -> tuple[ConfusionMatrix | None, dict[str, Interval]]:
        macro = {"macro_f1": macro_f1_interval(truth, ours, within, theirs)}
        if positive is None:  # accuracy is then the recall of a class that holds every row
            right = Counts(truth >= 0, ours == truth, within, None if theirs is None else theirs == truth)
            return None, {"accuracy": right.interval("recall")} | macro
        counts = Counts(
            truth == positive, ours == positive, within, None if theirs is None else theirs == positive
        )
        return counts.matrix, _counted(counts, _METRICS) | macro

    rival = None
    if rows.versus is not None:
        values = {name: interval.value for name, interval in judge(y, rows.versus, None)[1].items()}
        rival = Rival(values, judge(y, said, groups, rows.versus)[1])
    table = np.bincount(y * k + said, minlength=k * k).reshape(k, k)
    ours = np.flatnonzero(table.sum(axis=0) + table.sum(axis=1))  # less those that only the rival predicts
    classes = []
    for c in ours:
        its = Counts(y == c, said == c, groups)
        measured = _counted(its, ("precision", "recall", "f1"))
        classes.append(Part(str(rows.classes[c]), its.matrix.positives, its.matrix, measured))
    matrix, intervals = judge(y, said, groups)
    return LabelAssessment(
        metrics=estimates(intervals),
        classes=classes,
        counts=table[np.ix_(ours, ours)],
        matrix=matrix,
        rival=rival,
        **_shared(rows, lambda chosen, within: judge(y[chosen], said[chosen], within)),
    )


def _shared(rows: Rows, part: Callable[..., Any]) -> dict[str, Any]:
    """``part`` gives the matrix and the metrics of some rows, from their places and their groups."""
    groups = None
    if rows.groups is not None:
        classes = np.flatnonzero(np.bincount(rows.truth))
        spread = [np.count_nonzero(np.bincount(rows.groups[rows.truth == c])) for c in classes]
        groups = int(rows.groups.max()) + 1, int(min(spread))
    by = [
        Part(name, len(chosen), *part(chosen, None if rows.groups is None else rows.groups[chosen]))
        for name, chosen in _subgroups(rows)
    ]
    return {"positive": rows.positive, "groups": groups, "by": tuple(by), "names": tuple(rows.names.items())}


def _subgroups(rows: Rows) -> Iterator[tuple[str, np.ndarray]]:
    if rows.by is not None:
        order = rows.by.codes.astype(np.int16).argsort(kind="stable")
        yield from zip(rows.by.names, np.split(order, np.bincount(rows.by.codes).cumsum()[:-1]), strict=True)


def _ranked(ranking: Ranking, versus: Ranking | None = None) -> dict[str, Interval]:
    return {name: ranking.interval(metric, versus=versus) for name, metric in RANKING.items()}


def _counted(counts: Counts, names: Iterable[str]) -> dict[str, Interval]:
    return {name: counts.interval(name) for name in names}


def _survey(y: np.ndarray, s: np.ndarray) -> tuple[ConfusionMatrix, int, str, float | None]:
    """The curve, how many scores differ, what kind they are, and the threshold that is usual for that kind."""
    counts = sweep(y, s, None)
    distinct = counts.thresholds[1:]
    found = _thin(counts), len(distinct)
    if len(distinct) <= 2 and (set(distinct) <= {0, 1} or set(distinct) <= {-1, 1}):
        return *found, "labels", 1
    if distinct[-1] >= 0 and distinct[0] <= 1:
        return *found, "probabilities", 0.5
    return (*found, "labels", distinct.item(0)) if len(distinct) == 2 else (*found, "other", None)


def _candidate(y: np.ndarray, s: np.ndarray, goal: str) -> Candidate:
    best = best_threshold(y, s, _GOALS[goal])
    shorter = (
        float(Context(digits, rounding).create_decimal(best.threshold))
        for digits in range(4, 17)
        for rounding in (ROUND_HALF_EVEN, ROUND_FLOOR)
    )
    flagged = best.matrix.tp + best.matrix.fp
    rounded = next((t for t in shorter if np.count_nonzero(s >= t) == flagged), best.threshold)
    return Candidate(goal, best.threshold, rounded, best.matrix)


def _thin(counts: Sweep) -> ConfusionMatrix:
    """Keep enough points to draw the curves, so that a report is small however many rows it judges."""
    _, tp, fp = counts
    if len(tp) > 4 * _GRID:
        steps = np.arange(1, _GRID + 1)
        crossings = np.concatenate([c.searchsorted(-(-steps * c[-1] // _GRID)) for c in (tp, fp)])
        keep = np.unique(np.concatenate([[0, 1], crossings, crossings[:_GRID] - 1]))
        tp, fp = tp[keep], fp[keep]
    return ConfusionMatrix(tp, tp[-1] - tp, fp, fp[-1] - fp)
