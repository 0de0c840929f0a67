"""Intervals for the metrics of the counts, and for two models' difference in one.

There are two methods. A rate, such as recall, is so many hits out of so many hits and misses, and gets the mid-p
binomial interval. Any other metric is worked out on many matrices that could be the true one, and gets the
middle of those values. Rows that come in groups first have their counts divided by the design effect.
"""

from __future__ import annotations

import math
from functools import cached_property, lru_cache

import numpy as np

from fmlearn.metrics._cells import Cells, GroupCells, count_cells, matrices
from fmlearn.metrics._distributions import Total, dirichlet, mid_p, weighted_mid_p
from fmlearn.metrics._groups import ONE_GROUP, design_effect
from fmlearn.metrics._weights import divide
from fmlearn.metrics.confidence import Interval, _tail
from fmlearn.metrics.counts import _METRICS, ConfusionMatrix, _metric_name, _Weight
from fmlearn.metrics.thresholds import Metric, _evaluate

TP, FN, FP, TN = range(4)

#: For each rate, the cells that are its hits and the cells that are its misses.
RATES = {
    "accuracy": ([TP, TN], [FN, FP]),
    "recall": ([TP], [FN]),
    "specificity": ([TN], [FP]),
    "fpr": ([FP], [TN]),
    "fnr": ([FN], [TP]),
    "precision": ([TP], [FP]),
    "npv": ([TN], [FN]),
    "f1": ([TP], [FN, FP]),  # F1 is not this rate r, but 2r / (1 + r), which rises with it
}
#: The rates that look at one class only, so that prevalence does not move them.
WITHIN_A_CLASS = ("recall", "specificity", "fpr", "fnr")


def rate_interval(name: str, cells: Cells, confidence: float) -> tuple[float, float]:
    """The mid-p binomial interval of one of the ``RATES``."""
    hits, misses = (
        Total(cells.totals[some].sum().item(), cells.squares[some].sum().item(), cells.unseen[some].max())
        for some in RATES[name]
    )
    if all(total.squares == total.weight and total.unseen == 1 for total in (hits, misses)):
        low, high = mid_p(hits.weight, misses.weight, confidence)
    else:
        low, high = weighted_mid_p(hits, misses, confidence)
    if name == "f1":
        return 2 * low / (1 + low), 2 * high / (1 + high)
    return low, high


def plausible_matrices(cells: Cells, n: float, prevalence: float | None) -> list[ConfusionMatrix]:
    """Many matrices of n rows that could be the true one, from the Dirichlet distribution of the cells' shares.

    Part of a row is added to each cell, so that an empty cell is not ruled out. A difference between two models
    rests on the rows where they disagree, so those cells get most.
    """
    added = 0.5 if len(cells.totals) == 4 else np.array([0.25, 0.75, 0.75, 0.25] * 2)
    totals = cells.totals + added * cells.unseen
    squares = cells.squares + added * cells.unseen**2
    weights = squares / totals  # a cell varies as if it held totals / weights rows, each of this weight
    return _drawn(tuple(totals / weights), tuple(weights), n, prevalence)


@lru_cache(4)  # a report asks for the same matrices once for each metric
def _drawn(
    counts: tuple[float, ...], weights: tuple[float, ...], n: float, prevalence: float | None
) -> list[ConfusionMatrix]:
    return matrices(n * dirichlet(counts, weights), prevalence)


def middle(values: np.ndarray, confidence: float) -> tuple[float, float]:
    """The ends of the middle 95% of the values, or whatever the confidence is. Any nan is left out."""
    values = np.sort(values[~np.isnan(values)])
    if not len(values):
        return math.nan, math.nan
    outside = int(_tail(confidence) * len(values))
    return values.item(outside), values.item(-1 - outside)


def measure(metric: Metric, models: list[ConfusionMatrix]) -> np.ndarray:
    """The metric of one model's matrices. Of two models', ours minus theirs."""
    ours, *theirs = (_evaluate(metric, many) for many in models)
    return ours - theirs[0] if theirs else ours


class CountIntervals:
    """The interval of any metric, from the cells. A ``prevalence`` is taken as known, not as estimated."""

    def __init__(self, cells: Cells, prevalence: float | None = None) -> None:
        self._cells, self._prevalence = cells, prevalence
        self._seen = matrices(cells.totals[:, None], prevalence)

    @property
    def matrix(self) -> ConfusionMatrix:
        """Our confusion matrix."""
        ours = matrices(self._cells.totals, self._prevalence)[0]
        if self._prevalence is None and self._cells.totals.dtype.kind == "i":
            return ours
        return ConfusionMatrix(*map(_Weight, np.ravel(ours)))

    def interval(self, metric: Metric, confidence: float = 0.95) -> Interval:
        name, cells = _metric_name(metric) if isinstance(metric, str) else "", self._cells
        moved = self._prevalence is not None and name not in WITHIN_A_CLASS
        rate = name if name in RATES and not moved else ""
        binomial = bool(rate) and len(cells.totals) == 4
        method = "mid-p binomial" if binomial else "Dirichlet"
        if cells.groups is not None:
            method += ", by groups"

        def no_interval(value: float, why: str) -> Interval:
            return Interval(value, math.nan, math.nan, confidence, why, method)

        if moved and not cells.totals.reshape(2, -1).any(axis=1).all():
            return no_interval(math.nan, "one of the classes is absent")
        value = measure(metric, self._seen).item()
        if not math.isfinite(value):
            return no_interval(value, _METRICS[name][1] if name else "the metric is undefined")
        if cells.groups is not None:
            effect = self._design_effect(metric, rate, value, cells.groups, confidence)
            if math.isnan(effect):
                return no_interval(value, ONE_GROUP)
            cells = Cells(cells.totals / effect, cells.squares / effect, cells.unseen)

        if binomial:
            low, high = rate_interval(rate, cells, confidence)
        else:
            plausible = plausible_matrices(cells, self._cells.totals.sum(), self._prevalence)
            low, high = middle(measure(metric, plausible), confidence)
            if math.isnan(low):
                return no_interval(value, "the metric is undefined nearby")
        return Interval(value, min(low, value), max(high, value), confidence, "", method)

    def _design_effect(
        self, metric: Metric, rate: str, value: float, groups: GroupCells, confidence: float
    ) -> float:
        """Compare leaving out a group with leaving out a row. It is nan if a class lies in one group."""
        cells, width = self._cells, len(self._cells.totals)
        values = measure(metric, self._neighbours)
        smoothed, with_a_row = values[0], values[1 : 1 + width]
        without_a_row, without_a_group = values[1 + width : 1 + 2 * width], values[1 + 2 * width :]
        pull = _finite(with_a_row - smoothed)
        by_row, by_group = _finite(value - without_a_row), _finite(value - without_a_group)

        members = _members(groups, rate, matters=abs(pull) > 1e-9 * abs(pull).max())
        repeats = np.ones(len(by_group)) if groups.repeats is None else groups.repeats
        if ((members > 0) @ repeats).min() < 2:
            return math.nan

        rows = cells.totals * divide(cells.totals, cells.squares)  # what each cell's rows are worth
        n = rows.sum()
        independent = float(rows @ (by_row - rows @ by_row / n) ** 2) * (n - 1) / n
        counted = members.any(axis=0)
        centre = (by_group * counted) @ repeats / (counted @ repeats)
        half_a_mistake = float(np.max(pull**2)) / 4
        return design_effect(
            (by_group - centre) * counted, independent, half_a_mistake, members, confidence, repeats
        )

    @cached_property
    def _neighbours(self) -> list[ConfusionMatrix]:
        """The matrices that ``_design_effect`` compares, in one array so that a metric is called once."""
        cells = self._cells
        assert cells.groups is not None
        smoothed = cells.totals + 0.5 * cells.unseen  # it has no empty cell
        with_a_row = smoothed + np.diag(cells.unseen)
        without_a_row = cells.totals - np.diag(divide(cells.squares, cells.totals))
        without_a_group = cells.totals - cells.groups.totals
        stacked = np.vstack([smoothed, with_a_row, without_a_row, without_a_group]).T.copy()
        stacked[stacked < 1e-12 * cells.totals[:, None]] = 0  # what rounding leaves of an emptied cell
        return matrices(stacked, self._prevalence)


class Counts(CountIntervals):
    """``CountIntervals`` from the rows, in one pass. With ``versus``, each interval is of ours minus theirs."""

    def __init__(
        self,
        positive: np.ndarray,
        flagged: np.ndarray,
        groups: np.ndarray | None = None,
        versus: np.ndarray | None = None,
        *,
        weight: np.ndarray | None = None,
        prevalence: float | None = None,
    ) -> None:
        super().__init__(count_cells(positive, flagged, groups, versus, weight), prevalence)


def _members(groups: GroupCells, rate: str, matters: np.ndarray) -> np.ndarray:
    """For each kind of row on which the metric rests, how many each group holds.

    A rate rests on the rows of its denominator. Any other metric, F1 too, rests on each class that can move it.
    """
    positive = np.arange(len(matters)) < len(matters) // 2
    classes = [kind for kind in (positive, ~positive) if (kind & matters).any()]
    kinds = [matters] if rate and rate != "f1" else classes
    members = [held for kind in kinds if (held := groups.rows @ kind).any()]
    return np.array(members or [groups.rows.sum(axis=1)])


def _finite(shifts: np.ndarray) -> np.ndarray:
    return np.where(np.isfinite(shifts), shifts, 0)
