"""Intervals for the metrics of the counts, and for two models' difference in one."""

from __future__ import annotations

import math
from functools import lru_cache

import numpy as np

from fmlearn.metrics._distributions import dirichlet, mid_p
from fmlearn.metrics._groups import ONE_GROUP, design_effect, group_codes
from fmlearn.metrics.confidence import Interval, _tail
from fmlearn.metrics.counts import _METRICS, ConfusionMatrix, _metric_name
from fmlearn.metrics.thresholds import Metric, _evaluate

# Each rate's hits and misses, as places in (TP, FN, FP, TN). F1 is 2r / (1 + r) of the rate r given for it.
_RATES = {
    "accuracy": ([0, 3], [1, 2]),
    "recall": ([0], [1]),
    "specificity": ([3], [2]),
    "fpr": ([2], [3]),
    "fnr": ([1], [0]),
    "precision": ([0], [2]),
    "npv": ([3], [1]),
    "f1": ([0], [1, 2]),
}


class Counts:
    """One pass over the rows, from which any metric's interval follows. With ``versus``, ours minus theirs."""

    def __init__(
        self,
        positive: np.ndarray,
        flagged: np.ndarray,
        groups: np.ndarray | None = None,
        versus: np.ndarray | None = None,
    ) -> None:
        cell, width = 2 * (~positive).view(np.uint8) + ~flagged, 4
        if versus is not None:  # each of our four cells splits in two: flagged by them, or not
            cell, width = 2 * cell + ~versus, 8
        self._cells = np.bincount(cell, minlength=width)
        self.matrix = ConfusionMatrix(*self._cells.reshape(4, -1).sum(axis=1))
        self._seen = _matrices(self._cells[:, None])
        self._groups = None
        if groups is not None and len(groups):
            groups = group_codes(groups)
            table = np.bincount(groups * width + cell, minlength=(groups.max() + 1) * width)
            self._groups = table.reshape(-1, width).astype(float)
            # With no empty cell, then with a row more in each; with a row less in each; without each group.
            one, smooth = np.eye(width), self._cells + 0.5
            varied = [smooth, smooth + one, np.maximum(self._cells - one, 0), self._cells - self._groups]
            self._varied = _matrices(np.vstack(varied).T.copy())

    def interval(self, metric: Metric, confidence: float = 0.95) -> Interval:
        name = _metric_name(metric) if isinstance(metric, str) else ""
        cells, tail = self._cells.astype(float), _tail(confidence)
        is_rate = name in _RATES and len(cells) == 4
        method = ("mid-p binomial" if is_rate else "Dirichlet") + ", by groups" * (self._groups is not None)
        value = _measure(metric, self._seen).item()
        if not math.isfinite(value):
            why = _METRICS[name][1] if name else "the metric is undefined"
            return Interval(value, math.nan, math.nan, confidence, why, method)
        if self._groups is not None:
            cells /= self._design_effect(metric, name, value, self._groups, confidence)
            if np.isnan(cells).any():
                return Interval(value, math.nan, math.nan, confidence, ONE_GROUP, method)
        if is_rate:
            hits, misses = (cells[places].sum().item() for places in _RATES[name])
            low, high = (2 * r / (1 + r) if name == "f1" else r for r in mid_p(hits, misses, confidence))
        else:
            drawn = np.sort(_measure(metric, _plausible(self._cells.sum(), *cells)))
            drawn = drawn[~np.isnan(drawn)]
            if not len(drawn):
                return Interval(
                    value, math.nan, math.nan, confidence, "the metric is undefined nearby", method
                )
            outside = int(tail * len(drawn))
            low, high = drawn.item(outside), drawn.item(-1 - outside)
        return Interval(value, min(low, value), max(high, value), confidence, "", method)

    def _design_effect(
        self, metric: Metric, name: str, value: float, groups: np.ndarray, confidence: float
    ) -> float:
        """See ``design_effect``. It is nan if the rows on which the metric rests lie in one group."""
        cells, width = self._cells, len(self._cells)
        values = _measure(metric, self._varied)
        pull = values[1 : 1 + width] - values[0]  # of one more row in each cell
        pull[~np.isfinite(pull)] = 0
        shifts = np.where(np.isfinite(values), value - values, 0)[1 + width :]
        by_row, by_group = shifts[:width], shifts[width:]

        matters, positive = abs(pull) > 1e-9 * abs(pull).max(), np.arange(width) < width // 2
        is_share = name in _RATES and name != "f1"  # it rests on its denominator, whatever the class
        kinds = [matters] if is_share else [kind for kind in (positive, ~positive) if (kind & matters).any()]
        members = np.array([groups @ kind for kind in kinds if cells @ kind] or [groups.sum(axis=1)])
        if np.count_nonzero(members, axis=1).min() < 2:
            return math.nan
        n = cells.sum()
        independent = float(cells @ (by_row - cells @ by_row / n) ** 2) * (n - 1) / n
        counted = members.any(axis=0)
        by_group = (by_group - by_group[counted].mean()) * counted
        return design_effect(by_group, independent, float(np.max(pull**2)) / 4, members, confidence)


@lru_cache(4)
def _plausible(rows: float, *cells: float) -> list[ConfusionMatrix]:
    """What the true matrices may be. Part of a row is added to each cell, so that none is ruled out."""
    # A difference rests on the rows where the two models disagree, so those cells get most.
    added = 0.5 if len(cells) == 4 else np.array([0.25, 0.75, 0.75, 0.25] * 2)
    return _matrices(rows * dirichlet(np.add(cells, added)))


def _matrices(cells: np.ndarray) -> list[ConfusionMatrix]:
    """From a row for each cell, our matrices. From eight rows, theirs too."""
    if len(cells) == 4:
        return [ConfusionMatrix(*cells)]
    return _matrices(cells[::2] + cells[1::2]) + _matrices(cells[[0, 1, 4, 5]] + cells[[2, 3, 6, 7]])


def _measure(metric: Metric, matrices: list[ConfusionMatrix]) -> np.ndarray:
    ours, *theirs = (_evaluate(metric, many) for many in matrices)
    return ours - theirs[0] if theirs else ours
