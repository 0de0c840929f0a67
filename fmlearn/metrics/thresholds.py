"""The best threshold for a metric, found exactly by trying every one."""

from __future__ import annotations

import inspect
import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from fmlearn.metrics._inputs import labelled_scores
from fmlearn.metrics._sweep import sweep
from fmlearn.metrics._table import threshold_text
from fmlearn.metrics.counts import ConfusionMatrix, Value, _matrix, _metric_name, _SweptMatrices

#: The name of a metric, or a function that takes a ``ConfusionMatrix`` and returns a number.
Metric = str | Callable[[ConfusionMatrix], Value]

_BLOCK = 2**15  # thresholds judged at a time: few enough for the processor's cache
_ROUNDING = 8 * np.finfo(float).eps  # values this close, relatively, are one value computed in two ways


@dataclass(frozen=True)
class BestThreshold:
    """A threshold, the metric's value there, and the counts that it gives."""

    threshold: float
    value: float
    matrix: ConfusionMatrix

    def __repr__(self) -> str:
        return f"BestThreshold(threshold={threshold_text(self.threshold)}, value={self.value:.4g})"


def best_threshold(
    y_true: ArrayLike,
    scores: ArrayLike,
    metric: Metric = "f1",
    *,
    pos_label: Any = None,
    sample_weight: ArrayLike | None = None,
) -> BestThreshold:
    """Find the threshold that maximises ``metric``. The highest threshold wins a tie.

    ``metric`` is a name such as ``"youden_j"``, or a function of a ``ConfusionMatrix``; negate a cost.
    The candidates are every distinct score, and infinity, which flags nothing. One at which the metric is
    ``nan`` is passed over.

    >>> y, scores = [1, 0, 1, 0, 0, 1], [0.9, 0.8, 0.7, 0.4, 0.3, 0.2]
    >>> best_threshold(y, scores)
    BestThreshold(threshold=0.7, value=0.6667)
    >>> best_threshold(y, scores, lambda cm: -(5 * cm.fn + cm.fp))
    BestThreshold(threshold=0.2, value=-3)
    >>> best_threshold(y, scores, lambda cm: cm.precision if cm.recall >= 0.9 else 0)
    BestThreshold(threshold=0.2, value=0.5)
    """
    if isinstance(metric, str) and metric in ("fpr", "fnr"):
        raise ValueError(
            f"best_threshold maximises, and a high {metric} is bad. Use lambda cm: -cm.{metric}."
        )
    positive, s, weight = labelled_scores(y_true, scores, pos_label, sample_weight)
    thresholds, tp, fp = sweep(positive, s, weight)
    positives, negatives = tp.item(-1), fp.item(-1)

    values = _values(metric, tp, fp, positives, negatives)
    top = values.item(values.argmax())
    if top != top:  # argmax stops at a nan
        top = float(np.fmax.reduce(values))
    if top != top:
        raise ValueError("The metric is nan at every threshold, so none is best. Check its conditions.")
    best = int((values >= min(top * (1 - _ROUNDING), top * (1 + _ROUNDING))).argmax())
    found, alarms = tp.item(best), fp.item(best)
    matrix = _matrix(weight, found, positives - found, alarms, negatives - alarms)
    return BestThreshold(thresholds.item(best), values.item(best), matrix)


def _values(metric: Metric, tp: np.ndarray, fp: np.ndarray, A: float, B: float) -> np.ndarray:
    """Return the metric at each threshold, a block at a time."""
    if len(tp) <= _BLOCK:
        tp, fp = tp.astype(np.float64), fp.astype(np.float64)
        return _evaluate(metric, _SweptMatrices.unchecked(tp, float(A) - tp, fp, float(B) - fp))
    blocks = (slice(start, start + _BLOCK) for start in range(0, len(tp), _BLOCK))
    return np.concatenate([_values(metric, tp[block], fp[block], A, B) for block in blocks])


def _evaluate(metric: Metric, many: ConfusionMatrix) -> np.ndarray:
    """Apply a metric to a matrix of arrays: at once if it can take arrays, else one matrix at a time."""
    if isinstance(metric, str):
        return getattr(many, _metric_name(metric))
    with np.errstate(divide="ignore", invalid="ignore"):
        try:
            values = np.asarray(metric(many), dtype=float)
            if values.shape == many.tp.shape and _keeps_apart(metric, many, values):
                return values
        except (TypeError, ValueError):  # it uses if, min or math, which want single numbers
            pass
    if not callable(metric) or _takes_two(metric):
        raise ValueError(
            'metric must be a name, such as "f1", or a function of one ConfusionMatrix, such as '
            "lambda cm: cm.fbeta(2). A function of (y_true, y_pred) cannot be used here."
        )

    def one(*cells: float) -> float:
        try:
            return metric(type(many)(*cells))
        except ZeroDivisionError:
            return np.nan

    return np.array(list(map(one, many.tp, many.fn, many.fp, many.tn)), dtype=float)


def _keeps_apart(metric: Callable[..., Value], many: ConfusionMatrix, values: np.ndarray) -> bool:
    """Do two of the matrices get the same values alone? Not if ``np.sum(cm)`` or its like pooled them all."""
    for k in len(values) // 3, 2 * len(values) // 3:
        only = _SweptMatrices.unchecked(*(count[k : k + 1] for count in vars(many).values()))
        alone, together = np.asarray(metric(only)).item(), values.item(k)
        if not (math.isclose(alone, together, abs_tol=1e-14) or (math.isnan(alone) and math.isnan(together))):
            return False
    return True


def _takes_two(function: Callable[..., Value]) -> bool:
    """Tell a function of (y, scores) from a function of the counts."""
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:  # operator.attrgetter and its like have no signature
        return False
    return sum(p.default is p.empty and p.kind <= p.POSITIONAL_OR_KEYWORD for p in parameters) == 2
