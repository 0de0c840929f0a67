"""TP and FP at every threshold: the one counting routine under all the curves."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np


class Sweep(NamedTuple):
    """The counts as the threshold falls from infinity, where nothing is flagged, through each score."""

    thresholds: np.ndarray
    tp: np.ndarray
    fp: np.ndarray


def sweep(positive: np.ndarray, scores: np.ndarray, weight: np.ndarray | None) -> Sweep:
    """Find how many positives and negatives sit at each distinct score, and add up from the top."""
    if weight is not None:
        distinct, place = np.unique(scores, return_inverse=True)
        tp = _from_the_top(np.bincount(place, weight * positive))
        fp = _from_the_top(np.bincount(place, weight * ~positive))
        return Sweep(_thresholds(distinct), tp, fp)

    # Sorting values is several times quicker than sorting rows by value, so the labels stay behind,
    # and the positives' scores are then looked up among the distinct ones.
    distinct = np.sort(scores)
    is_new = np.empty(len(scores) + 1, dtype=bool)
    is_new[0] = is_new[-1] = True
    np.not_equal(distinct[1:], distinct[:-1], out=is_new[1:-1])
    below = is_new.nonzero()[0]  # how many rows score less than each distinct score, and lastly all rows
    if len(below) <= len(scores):
        distinct = distinct[below[:-1]]
    place = distinct.searchsorted(sorted_scores(scores, positive))

    # Each array here may be as long as the scores, so one is let go before the next is made.
    thresholds = _thresholds(distinct)
    del distinct, is_new
    fp = len(scores) - below[::-1]  # so far, every row that is flagged
    del below
    tp = np.bincount(len(thresholds) - 1 - place, minlength=len(thresholds))
    tp.cumsum(out=tp)
    fp -= tp
    return Sweep(thresholds, tp, fp)


def sorted_scores(scores: np.ndarray, chosen: np.ndarray) -> np.ndarray:
    """Return the chosen rows' scores in rising order."""
    subset = scores.compress(chosen)
    subset.sort()
    return subset


def _from_the_top(counts: np.ndarray) -> np.ndarray:
    totals = np.zeros(len(counts) + 1, dtype=counts.dtype)
    np.add.accumulate(counts[::-1], out=totals[1:])
    return totals


def _thresholds(distinct: np.ndarray) -> np.ndarray:
    too_large_for_float = distinct.dtype.kind != "f" and max(int(distinct[-1]), -int(distinct[0])) > 2**53
    dtype = object if too_large_for_float else np.promote_types(distinct.dtype, np.float64)
    thresholds = np.empty(len(distinct) + 1, dtype=dtype)
    thresholds[0], thresholds[1:] = np.inf, distinct[::-1]
    return thresholds
