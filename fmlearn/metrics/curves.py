"""The ROC and precision-recall curves, and the numbers that sum them up."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from fmlearn.language import tr
from fmlearn.metrics._inputs import labelled_scores
from fmlearn.metrics._sweep import sorted_scores, sweep
from fmlearn.metrics._table import Table, threshold_text


class _Curve:
    """Shows as a table of its points, and unpacks into its three arrays."""

    thresholds: np.ndarray

    def __iter__(self) -> Iterator[np.ndarray]:
        return iter(vars(self).values())

    def _table(self) -> Table:
        (first, a), (second, b), _ = vars(self).items()

        def row(i: int) -> tuple[str, str, str]:
            next_lower = self.thresholds[i + 1] if i + 1 < len(a) else -np.inf
            return threshold_text(self.thresholds[i], next_lower), f"{a[i]:.3f}", f"{b[i]:.3f}"

        n = len(a)
        if n <= 14:
            rows = [row(i) for i in range(n)]
        else:
            rows = [
                *map(row, range(5)),
                (tr("({count:,} more)", count=n - 10), "…", "…"),
                *map(row, range(n - 5, n)),
            ]
        return Table((tr("threshold"), first, second), rows)

    def __repr__(self) -> str:
        return repr(self._table())

    def _repr_html_(self) -> str:
        return self._table()._repr_html_()


@dataclass(frozen=True, repr=False, eq=False)
class RocCurve(_Curve):
    """FPR and TPR at a threshold of infinity, and then at every distinct score from the highest down."""

    fpr: np.ndarray
    tpr: np.ndarray
    thresholds: np.ndarray


@dataclass(frozen=True, repr=False, eq=False)
class PrCurve(_Curve):
    """Precision and recall at every distinct score from the highest down."""

    precision: np.ndarray
    recall: np.ndarray
    thresholds: np.ndarray


def roc_curve(
    y_true: ArrayLike, scores: ArrayLike, *, pos_label: Any = None, sample_weight: ArrayLike | None = None
) -> RocCurve:
    """Trace the ROC curve from (0, 0) to (1, 1).

    >>> roc_curve([0, 1], [0.3, 0.8])
    threshold  fpr    tpr
    inf        0.000  0.000
    0.8        0.000  1.000
    0.3        1.000  1.000
    """
    thresholds, tp, fp = sweep(*labelled_scores(y_true, scores, pos_label, sample_weight))
    return RocCurve(fp / fp[-1], tp / tp[-1], thresholds)


def pr_curve(
    y_true: ArrayLike, scores: ArrayLike, *, pos_label: Any = None, sample_weight: ArrayLike | None = None
) -> PrCurve:
    """Trace the precision-recall curve. It has no point where nothing is flagged: precision is 0/0 there.

    >>> pr_curve([1, 0, 1], [0.9, 0.6, 0.4])
    threshold  precision  recall
    0.9        1.000      0.500
    0.6        0.500      0.500
    0.4        0.667      1.000
    """
    thresholds, tp, fp = sweep(*labelled_scores(y_true, scores, pos_label, sample_weight))
    tp, fp = tp[1:], fp[1:]
    return PrCurve(tp / (tp + fp), tp / tp[-1], thresholds[1:])


def roc_auc(
    y_true: ArrayLike, scores: ArrayLike, *, pos_label: Any = None, sample_weight: ArrayLike | None = None
) -> float:
    """The area under the ROC curve: the chance that a positive outscores a negative, a tie counting half.

    >>> roc_auc([0, 0, 1, 1], [0.2, 0.6, 0.6, 0.9])
    0.875
    """
    positive, s, weight = labelled_scores(y_true, scores, pos_label, sample_weight)
    if weight is not None:
        _, tp, fp = sweep(positive, s, weight)
        return min(float(np.trapezoid(tp / tp[-1], fp / fp[-1])), 1.0)

    # Counting the pairs gives the same area (lesson 06) in exact integers, and needs no curve.
    positives, negatives = sorted_scores(s, positive), sorted_scores(s, ~positive)
    beaten = negatives.searchsorted(positives)
    tied = negatives.take(beaten, mode="clip") == positives
    ties = negatives.searchsorted(positives[tied], side="right") - beaten[tied]
    return (2 * int(beaten.sum()) + int(ties.sum())) / (2 * len(positives) * len(negatives))


def average_precision(
    y_true: ArrayLike, scores: ArrayLike, *, pos_label: Any = None, sample_weight: ArrayLike | None = None
) -> float:
    """The precision at each threshold, weighted by the recall that the threshold adds. No interpolation.

    >>> average_precision([1, 0, 0, 1], [0.9, 0.6, 0.5, 0.4])
    0.75
    """
    _, tp, fp = sweep(*labelled_scores(y_true, scores, pos_label, sample_weight))
    found = tp[1:] - tp[:-1]
    precision = tp[1:] / (tp[1:] + fp[1:])
    precision *= found
    return min(float(precision.sum() / tp[-1]), 1.0)
