"""Intervals for AUC and average precision, and for two models' difference in either.

Both come from the jackknife, which asks how far the metric moves when each row is left out. Doing just that
would take one sort for each row. ``Ranking`` gets the same shifts from one sort in all.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property

import numpy as np

from fmlearn.metrics._cells import count_cells
from fmlearn.metrics._groups import group_codes
from fmlearn.metrics._jackknife import Jackknife, rows_lacking
from fmlearn.metrics._sweep import sorted_scores
from fmlearn.metrics._weights import divide
from fmlearn.metrics.confidence import Interval
from fmlearn.metrics.delong import _TOO_FEW

_BLOCK = 2**16  # rows looked up at a time, which keeps the temporary arrays small
_OfScores = Callable[[np.ndarray], np.ndarray]


class _Class:
    """The rows of one class, from the lowest score to the highest."""

    def __init__(
        self, chosen: np.ndarray, scores: np.ndarray, weight: np.ndarray | None, in_order: bool
    ) -> None:
        self._chosen, self._all_scores = chosen, scores
        self.scores = scores[self.rows] if in_order else sorted_scores(scores, chosen)
        self.count = len(self.scores)
        self.weight: np.ndarray | float = 1.0  # of each row
        self.total = float(self.count)
        self._running = None
        if weight is not None:
            self.weight = weight[self.rows]
            self._running = np.append(0, weight[self.rows].cumsum())
            self.total = float(self._running[-1])

    @cached_property
    def rows(self) -> np.ndarray:
        """Where each stands in the test set. Sorting rows is slower than sorting scores, so this waits."""
        rows = np.flatnonzero(self._chosen)
        return rows[self._all_scores[rows].argsort()]

    def lowest(self, how_many: np.ndarray) -> np.ndarray:
        """The weight of so many of the lowest rows."""
        return how_many if self._running is None else self._running[how_many]

    def beaten_by(self, scores: np.ndarray) -> np.ndarray:
        """The share of the class that each score beats, a tie counting half."""
        below, level = (self.lowest(self.scores.searchsorted(scores, side)) for side in ("left", "right"))
        return (below + level) / (2 * self.total)

    def flagged_at(self, thresholds: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The weight of the rows that score at least each threshold, and their number."""
        below = self.scores.searchsorted(thresholds)
        return self.total - self.lowest(below), self.count - below

    def leverage(self) -> np.ndarray:
        """Each row's weight, over that of the rest of its class."""
        return divide(self.weight, np.asarray(self.total - self.weight))


class Ranking:
    """One sort of the scores, from which both metrics' intervals follow. A ``prevalence`` is taken as known."""

    def __init__(
        self,
        positive: np.ndarray,
        scores: np.ndarray,
        groups: np.ndarray | None = None,
        *,
        weight: np.ndarray | None = None,
        prevalence: float | None = None,
    ) -> None:
        in_order = groups is not None or weight is not None
        self._positives = up = _Class(positive, scores, weight, in_order)
        self._negatives = down = _Class(~positive, scores, weight, in_order)
        if not (up.count and down.count):
            return

        # At another prevalence, each negative counts for this many. That changes precision, and not AUC.
        self._prevalence_known = prevalence is not None
        self._scale = 1.0 if prevalence is None else up.total / down.total * (1 - prevalence) / prevalence
        self._unseen = np.ones(4)  # what a further TP, FN, FP or TN would weigh, at the median positive
        if weight is not None:
            self._unseen = count_cells(
                positive, scores >= up.scores[up.count // 2], None, None, weight
            ).unseen
        self._groups: list[np.ndarray] = []
        if groups is not None:
            codes = group_codes(groups)
            self._groups = [codes[up.rows], codes[down.rows]]
            self._members = np.array([np.bincount(g, minlength=codes.max() + 1) for g in self._groups], float)

    def interval(self, metric: str, confidence: float = 0.95, versus: Ranking | None = None) -> Interval:
        fewest = min(self._positives.count, self._negatives.count)
        if not fewest:
            return Interval(math.nan, math.nan, math.nan, confidence, "one of the classes is absent")
        ours = self._jackknife(metric, in_row_order=versus is not None)
        theirs = versus._jackknife(metric, in_row_order=True) if versus else None
        if fewest < 2:
            value = ours.value - (theirs.value if theirs else 0)
            return Interval(value, math.nan, math.nan, confidence, _TOO_FEW)
        if versus is None:
            return ours.interval(confidence)
        down, up = rows_lacking(confidence) * self._unseen_disagreement(metric, versus)
        return ours.interval(confidence, theirs, (down, up))

    def _jackknife(self, metric: str, in_row_order: bool) -> Jackknife:
        up, down = self._positives, self._negatives
        _, missed, alarm, _ = self._unseen.tolist()
        # How many rows each class is worth, counted in the rows that it would take to make a mistake.
        a, b = up.total / missed, down.total / alarm
        if metric == "roc_auc":
            value, of_positives, of_negatives = self._auc()
            unseen, bias = 0.2, 0.0
            # With weights, the variance rests on a few heavy rows. Without, no degree of freedom is lost.
            lost = 1 / max(min(a, b), 2) - 1 / min(up.count, down.count)
            freedom = round(1 / lost, 1) if lost > 0 else math.inf
        else:  # it hangs on the few highest rows, so its variance is the less sure, and a heavy negative matters
            value, of_positives, of_negatives = self._average_precision()
            unseen, freedom, bias = 0.5, up.count - 1, self._bias_of_heavy_negatives()
            a = min(a, up.total / (alarm * self._scale))
        a, b = max(a, 1), max(b, 1)

        by_row = np.concatenate([of_positives, of_negatives])
        found = Jackknife(value, by_row, min(a, b), a**-2 + b**-2, unseen, freedom, hidden_bias=bias)
        if self._groups:
            by_group = self._by_group(of_positives, of_negatives, by_row.mean())
            return replace(found, by_group=by_group, members=self._members)
        return replace(found, by_row=self._in_row_order(by_row)) if in_row_order else found

    def _in_row_order(self, values: np.ndarray) -> np.ndarray:
        """Put values of the sorted positives, then the sorted negatives, where two models' can be paired."""
        placed, a = np.empty(len(values)), self._positives.count
        placed[self._positives.rows], placed[self._negatives.rows] = values[:a], values[a:]
        return placed

    def _by_group(self, of_positives: np.ndarray, of_negatives: np.ndarray, centre: float) -> np.ndarray:
        """A group moves the value by the sum of its rows' shifts, and more if it is much of their class."""
        by_group = np.zeros(self._members.shape[1])
        for groups, held, shifts in zip(
            self._groups, self._members, (of_positives, of_negatives), strict=True
        ):
            summed = np.bincount(groups, shifts, len(held)) - centre * held
            by_group += summed * (len(groups) - 1) / np.maximum(len(groups) - held, 1)
        return by_group

    def _auc(self) -> tuple[float, np.ndarray, np.ndarray]:
        """The value, and what it loses without each positive and each negative.

        A row's V is the share of its pairs that are ranked correctly, as in lesson 24. AUC is the mean V of
        either class.
        """
        up, down = self._positives, self._negatives
        below, level = (down.scores.searchsorted(up.scores, side) for side in ("left", "right"))
        v = (down.lowest(below) + down.lowest(level)) / 2
        value = min(float(np.sum(v * up.weight)) / (up.total * down.total), 1.0)
        of_positives = (v / down.total - value) * up.leverage()

        half = np.broadcast_to(up.weight / (2 * up.total), up.count)
        lost = _up_to_each_negative(np.append(below, level), np.append(half, half), down.count)  # 1 - V
        of_negatives = np.subtract(1 - value, lost, out=lost)
        of_negatives *= down.leverage()
        return value, of_positives, of_negatives

    def _average_precision(self) -> tuple[float, np.ndarray, np.ndarray]:
        """As ``_auc``. A row that goes changes the precision at each positive that scores no higher than it.

        Where the weights within a class differ, that change is taken at the mean weight of the rows above.
        """
        up, down = self._positives, self._negatives
        (tp, tp_rows), (fp, fp_rows) = up.flagged_at(up.scores), down.flagged_at(up.scores)
        fp = fp * self._scale
        precision = tp / (tp + fp)
        value = min(float(np.sum(precision * up.weight)) / up.total, 1.0)

        # How far each positive's term falls without a positive above it, and rises without a negative.
        fall = up.weight * divide(1 - precision, tp + fp - tp / tp_rows)
        rise = up.weight * divide(precision, tp + fp - divide(fp, fp_rows))
        others = fall.cumsum()[up.scores.searchsorted(up.scores, side="right") - 1] - fall
        of_positives = (precision - value + others) * up.leverage()
        of_negatives = _up_to_each_negative(down.count - fp_rows, -rise / up.total, down.count)
        of_negatives *= down.weight * self._scale

        if self._prevalence_known:  # the rest of a row's class takes over its weight
            slope = float(np.sum(precision * (1 - precision) * up.weight)) / up.total  # against log-odds
            of_positives -= slope * up.leverage()
            of_negatives += slope * down.leverage()
        return value, of_positives, of_negatives

    def _bias_of_heavy_negatives(self) -> float:
        """Above the highest negative, precision reads 1. If negatives are few and heavy, that is a long stretch.

        This is what average precision loses to part of one more negative at the top. Only the weight that a
        negative has beyond a positive's counts, so it is 0 in a random sample.
        """
        up, down = self._positives, self._negatives
        hit, _, alarm, _ = self._unseen.tolist()
        added = 0.25 * (alarm * self._scale - hit)
        if added <= 0:
            return 0.0
        tp, fp = up.flagged_at(up.scores)[0], down.flagged_at(up.scores)[0] * self._scale
        return float(np.sum(up.weight * (tp / (tp + fp) - tp / (tp + fp + added)))) / up.total

    def _unseen_disagreement(self, metric: str, versus: Ranking) -> np.ndarray:
        """How far down, and how far up, one further row could move ours minus theirs.

        A rival may treat a few rows very differently, as when a filter sends them to the bottom. A sample with
        few positives may show this only among its negatives. So every row is asked what it would have done to
        the difference as a positive, and as a negative.
        """
        sizes = []
        for as_positive in True, False:
            ours, theirs = self._influence(metric, as_positive), versus._influence(metric, as_positive)
            moves, largest = ours - theirs, max(np.ptp(ours), np.ptp(theirs))
            del ours, theirs
            moves[abs(moves) < 1e-9 * largest] = 0  # rounding
            sizes.append([_typical(moves[moves < 0]), _typical(moves[moves > 0])])
            # The fewer rows differ, the less they say of how large a disagreement can be.
            differing = moves @ moves / _typical(moves) ** 2 if moves.any() else 0
            sizes.append([largest / (1 + differing)] * 2)
            del moves
        return np.max(sizes, axis=0)

    def _influence(self, metric: str, as_positive: bool) -> np.ndarray:
        """What a further positive, or negative, would add to the metric at each row's score, less a constant."""
        weight = self._unseen[:2].max() if as_positive else self._unseen[2:].max()
        of_metric = self._influence_on_auc if metric == "roc_auc" else self._influence_on_average_precision
        at = of_metric(as_positive, weight)
        influence = np.empty(self._positives.count + self._negatives.count)
        for kind in self._positives, self._negatives:
            for start in range(0, kind.count, _BLOCK):
                block = slice(start, start + _BLOCK)
                influence[kind.rows[block]] = at(kind.scores[block])
        return influence

    def _influence_on_auc(self, as_positive: bool, weight: float) -> _OfScores:
        up, down = self._positives, self._negatives
        if as_positive:
            return lambda scores: down.beaten_by(scores) * (weight / up.total)
        return lambda scores: -up.beaten_by(scores) * (weight / down.total)

    def _influence_on_average_precision(self, as_positive: bool, weight: float) -> _OfScores:
        up, down = self._positives, self._negatives
        tp, fp = up.flagged_at(up.scores)[0], down.flagged_at(up.scores)[0] * self._scale
        more_tp, more_fp = (weight, 0) if as_positive else (0, weight * self._scale)
        change = up.weight * ((tp + more_tp) / (tp + fp + more_tp + more_fp) - tp / (tp + fp))
        of_those_below = np.append(0, change.cumsum())

        def at(scores: np.ndarray) -> np.ndarray:
            added = of_those_below[up.scores.searchsorted(scores, side="right")]
            if as_positive:  # it brings a term of its own: the precision at its score
                hits = up.flagged_at(scores)[0] + weight
                added += weight * hits / (hits + down.flagged_at(scores)[0] * self._scale)
            return added / up.total

        return at


def _typical(moves: np.ndarray) -> float:
    """The size of the moves that make most of the variance. Many small ones do not hide a few large ones."""
    squares = moves**2
    return math.sqrt(squares @ squares / squares.sum()) if squares.any() else 0.0


def _up_to_each_negative(places: np.ndarray, terms: np.ndarray, b: int) -> np.ndarray:
    """For each of the b sorted negatives, the sum of the terms of the positives placed before it."""
    sums = np.bincount(places, terms, b + 1)[:b]
    return sums.cumsum(out=sums)
