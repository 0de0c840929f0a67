"""The rows added up into the cells of a confusion matrix, which is all that an interval of the counts needs.

One model has four cells, in the order TP, FN, FP, TN. With a rival, each of these splits in two: the rows that
the rival predicts positive, and then the rest. That makes eight.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from fmlearn.metrics._groups import group_codes
from fmlearn.metrics._weights import divide, drawn_by_class, unseen_weights
from fmlearn.metrics.counts import ConfusionMatrix


@dataclass(frozen=True)
class GroupCells:
    """A row for each group, and a column for each cell."""

    totals: np.ndarray  #: the sum of the weights
    rows: np.ndarray  #: the number of rows
    repeats: np.ndarray | None = None  #: how many groups each stands for, if equal groups are listed once


@dataclass(frozen=True)
class Cells:
    """One number for each cell. Without weights, ``totals`` and ``squares`` are both the counts."""

    totals: np.ndarray  #: the sum of the weights
    squares: np.ndarray  #: the sum of the squared weights, which is the variance of the total
    unseen: np.ndarray  #: the weight that one more row would have
    groups: GroupCells | None = None


def count_cells(
    positive: np.ndarray,
    flagged: np.ndarray,
    groups: np.ndarray | None,
    versus: np.ndarray | None,
    weight: np.ndarray | None,
) -> Cells:
    cell, width = 2 * (~positive).view(np.uint8) + ~flagged, 4
    if versus is not None:
        cell, width = 2 * cell + ~versus, 8

    by_group = None
    if groups is not None and len(groups):
        codes = group_codes(groups)
        by_group = group_cells(codes, int(codes.max()) + 1, cell, width, weight)
    if weight is None or not len(weight):
        counts = np.array([np.count_nonzero(cell == k) for k in range(width)])
        return Cells(counts, counts, np.ones(width), by_group)
    totals, squares = np.bincount(cell, weight, width), np.bincount(cell, weight**2, width)
    return Cells(totals, squares, unseen_weights(totals, squares, drawn_by_class(positive, weight)), by_group)


def group_cells(
    codes: np.ndarray, count: int, cell: np.ndarray, width: int, weight: np.ndarray | None
) -> GroupCells:
    place = codes * width + cell
    rows = np.bincount(place, minlength=count * width).reshape(count, width).astype(float)
    totals = rows if weight is None else np.bincount(place, weight, count * width).reshape(count, width)
    return GroupCells(totals, rows)


def matrices(totals: np.ndarray, prevalence: float | None = None) -> list[ConfusionMatrix]:
    """Our confusion matrix, and the rival's if there are eight cells. A cell may hold an array of totals."""
    if prevalence is not None:
        totals = at_prevalence(totals, prevalence)
    if len(totals) == 4:
        return [ConfusionMatrix(*totals)]
    tp_both, tp_ours, tp_theirs, fn_both, fp_both, fp_ours, fp_theirs, tn_both = totals
    ours = ConfusionMatrix(tp_both + tp_ours, tp_theirs + fn_both, fp_both + fp_ours, fp_theirs + tn_both)
    theirs = ConfusionMatrix(tp_both + tp_theirs, tp_ours + fn_both, fp_both + fp_theirs, fp_ours + tn_both)
    return [ours, theirs]


def at_prevalence(totals: np.ndarray, prevalence: float) -> np.ndarray:
    """Scale each class to its share of the rows. TPR and FPR stay as they are."""
    n = totals.sum(axis=0)
    positives, negatives = np.split(totals, 2)
    positives = divide(positives, positives.sum(axis=0)) * prevalence * n
    negatives = divide(negatives, negatives.sum(axis=0)) * (1 - prevalence) * n
    return np.concatenate([positives, negatives])
