"""Intervals for AUC and average precision, and for two models' difference in either."""

from __future__ import annotations

import math
from dataclasses import replace

import numpy as np

from fmlearn.metrics._groups import group_codes
from fmlearn.metrics._jackknife import Jackknife
from fmlearn.metrics.confidence import Interval
from fmlearn.metrics.delong import _TOO_FEW


class Ranking:
    """One sort of the scores, from which both metrics' intervals follow."""

    def __init__(self, positive: np.ndarray, scores: np.ndarray, groups: np.ndarray | None = None) -> None:
        up, down = np.flatnonzero(positive), np.flatnonzero(~positive)
        self._up, self._down = up[scores[up].argsort()], down[scores[down].argsort()]
        self._positives, negatives = scores[self._up], scores[self._down]
        # How many negatives score less than each positive, and how many no more. Nothing else matters.
        self._below, self._level = (
            negatives.searchsorted(self._positives, side) for side in ("left", "right")
        )
        self._groups: list[np.ndarray] = []
        if groups is not None and len(groups):
            codes = group_codes(groups)
            self._groups = [codes[self._up], codes[self._down]]
            self._members = np.array([np.bincount(g, minlength=codes.max() + 1) for g in self._groups], float)
        self._done: dict[str, Jackknife] = {}

    def interval(self, metric: str, confidence: float = 0.95, versus: Ranking | None = None) -> Interval:
        if not (len(self._up) and len(self._down)):
            return Interval(math.nan, math.nan, math.nan, confidence, "one of the classes is absent")
        ours, theirs = self._jackknife(metric), versus._jackknife(metric) if versus else None
        if min(len(self._up), len(self._down)) < 2:
            value = ours.value - (theirs.value if theirs else 0)
            return Interval(value, math.nan, math.nan, confidence, _TOO_FEW)
        return ours.interval(confidence, theirs)

    def _jackknife(self, metric: str) -> Jackknife:
        if metric in self._done:
            return self._done[metric]
        a, b = len(self._up), len(self._down)
        # Average precision hangs on the few highest rows, so its variance is the less sure of the two.
        measure, unseen, freedom = {
            "roc_auc": (self._auc, 0.2, math.inf),
            "average_precision": (self._average_precision, 0.5, a - 1),
        }[metric]
        value, of_positives, of_negatives = measure(a, b)
        by_row = np.empty(a + b)
        by_row[self._up], by_row[self._down] = of_positives, of_negatives
        found = Jackknife(value, by_row, min(a, b), a**-2 + b**-2, unseen, freedom)
        if self._groups:
            # A group moves the value by the sum of its rows' shifts, and more if it is much of their class.
            by_group, centre = np.zeros(self._members.shape[1]), by_row.mean()
            for groups, held, shifts in zip(
                self._groups, self._members, (of_positives, of_negatives), strict=True
            ):
                summed = np.bincount(groups, shifts, len(held)) - centre * held
                by_group += summed * (len(groups) - 1) / np.maximum(len(groups) - held, 1)
            found = replace(found, by_group=by_group, members=self._members)
        self._done[metric] = found
        return found

    def _auc(self, a: int, b: int) -> tuple[float, np.ndarray, np.ndarray]:
        """The value, and what it loses without each of the a positives and each of the b negatives."""
        wins = (self._below + self._level) / 2
        value, lost = float(wins.sum()) / (a * b), np.full(a, 0.5 / a)
        losses = _up_to_each_negative(self._below, lost, b) + _up_to_each_negative(self._level, lost, b)
        return value, (wins / b - value) / max(a - 1, 1), (1 - value - losses) / max(b - 1, 1)

    def _average_precision(self, a: int, b: int) -> tuple[float, np.ndarray, np.ndarray]:
        """As ``_auc``. A row that goes changes the precision at each positive that scores no higher than it."""
        positives = self._positives
        tp, fp = a - positives.searchsorted(positives), b - self._below
        precision = tp / (tp + fp)
        value = float(precision.mean())
        fall, rise = np.array([1 - precision, precision]) / np.maximum(tp + fp - 1, 1)
        others = fall.cumsum()[positives.searchsorted(positives, side="right") - 1] - fall
        return (
            value,
            (precision - value + others) / max(a - 1, 1),
            _up_to_each_negative(self._below, -rise / a, b),
        )


def _up_to_each_negative(places: np.ndarray, terms: np.ndarray, b: int) -> np.ndarray:
    """For each of the b sorted negatives, the sum of the terms of the positives placed before it."""
    return np.bincount(places, terms, b + 1)[:b].cumsum()
