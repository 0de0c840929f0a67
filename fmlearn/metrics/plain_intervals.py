"""The two plain intervals of lesson 10: Wilson's for a rate, and the bootstrap for anything."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from fmlearn.metrics._inputs import _numbers, positive_masks, rows
from fmlearn.metrics.confidence import Interval, _tail, _z
from fmlearn.metrics.counts import (
    _ALIASES,
    _METRICS,
    ConfusionMatrix,
    Value,
    _ratio,
    _Weight,
    confusion_matrix,
)
from fmlearn.metrics.curves import average_precision, roc_auc
from fmlearn.metrics.thresholds import _evaluate, _takes_two

_RANKING: dict[str, Callable[..., float]] = {
    "roc_auc": roc_auc,
    "auc": roc_auc,
    "average_precision": average_precision,
}


def _check_name(metric: object, *others: str) -> None:
    if isinstance(metric, str) and metric not in (*_METRICS, *_ALIASES, *_RANKING, *others):
        names = ", ".join([*_METRICS, "roc_auc", "average_precision", *others])
        raise ValueError(f"There is no metric called {metric!r}. Choose from {names}.")


def _refuse_weights(*counts: Value) -> None:
    if any(isinstance(count, _Weight) for count in counts):
        raise ValueError(
            "These counts were made with sample_weight, and an interval needs whole counts of rows: a row of "
            "weight 50 is still one row. Give the rows to fm.interval, with sample_weight=. If a weight really "
            "counts independent rows, convert each count by int()."
        )


def wilson_interval(successes: ArrayLike, trials: ArrayLike, *, confidence: float = 0.95) -> Interval:
    """The true rates from which ``successes`` out of ``trials`` would be no surprise.

    For recall that is TP out of TP + FN. Arrays give many intervals at once.

    >>> wilson_interval(8, 10)
    0.800 (95% interval 0.490 to 0.943)
    >>> wilson_interval(10, 10)
    1.000 (95% interval 0.722 to 1.000)
    """
    _refuse_weights(successes, trials)
    k, n = np.asarray(successes, dtype=float), np.asarray(trials, dtype=float)
    if not np.all((k >= 0) & (k <= n) & np.isfinite(n) & (k == k.round()) & (n == n.round())):
        raise ValueError(
            f"Give two whole counts with 0 <= successes <= trials, not {k} and {n}. "
            "For recall they are TP and TP + FN."
        )
    z = _z(confidence)
    p = _ratio(k, n)
    centre = (k + z**2 / 2) / (n + z**2)
    half = z * np.sqrt(n * p * (1 - p) + z**2 / 4) / (n + z**2)
    low, high = np.where(p == 0, 0, centre - half), np.where(p == 1, 1, centre + half)
    if np.ndim(p):
        return Interval(p, low, high, confidence)
    return Interval(float(p), float(low), float(high), confidence, "" if n else "there were no trials")


def bootstrap_interval(
    y_true: ArrayLike | ConfusionMatrix,
    y_pred: ArrayLike | None = None,
    metric: str | Callable[..., Value] = "f1",
    *,
    pos_label: Any = None,
    replicates: int = 2000,
    confidence: float = 0.95,
    seed: int | np.random.Generator | None = 0,
) -> Interval:
    """Redraw the rows with replacement many times, and keep the middle of the metric's values.

    For a metric of the counts (a name, or a function of a ``ConfusionMatrix``), give the true and the
    predicted labels, or the matrix alone. For ``"roc_auc"``, ``"average_precision"`` or a function of
    ``(y, scores)``, give the labels and the scores; the function receives ``y`` as 1 and 0,
    and likewise a second column of predicted labels.
    Replicates in which the metric is undefined are left out, and the result says how many there were.

    >>> bootstrap_interval(ConfusionMatrix(tp=40, fn=10, fp=20, tn=130), metric="recall").value
    0.8
    >>> low, high = bootstrap_interval([1, 1, 0, 0] * 25, [0.9, 0.4, 0.6, 0.1] * 25, "roc_auc")
    >>> low < 0.75 < high
    True
    """
    tail, rng = _tail(confidence), np.random.default_rng(seed)
    if not isinstance(replicates, int | np.integer) or replicates < 2:
        raise ValueError(f"replicates must be a whole number of 2 or more, as in 2000, not {replicates}.")
    _check_name(metric)
    metric = _RANKING.get(metric, metric) if isinstance(metric, str) else metric
    if isinstance(y_true, ConfusionMatrix) == (y_pred is not None):
        raise ValueError("Give y_true and y_pred, or else a ConfusionMatrix and metric= by name.")

    if callable(metric) and _takes_two(metric):
        if y_pred is None:
            raise ValueError("This metric needs the rows, so give y_true and the scores, not a matrix.")
        value, values = _redraw_rows(y_true, y_pred, metric, pos_label, replicates, rng)
    else:
        cm = y_true if y_pred is None else confusion_matrix(y_true, y_pred, pos_label=pos_label)
        cells = np.ravel(cm)
        if isinstance(cm, ConfusionMatrix):
            _refuse_weights(*vars(cm).values())
        if len(cells) != 4 or not cells.any() or (cells % 1).any():
            raise ValueError(f"The bootstrap redraws rows, so it needs four whole counts, not {cm}.")
        # A redrawn row lands in each cell with that cell's share, so the four counts are multinomial.
        drawn = rng.multinomial(int(cells.sum()), cells / cells.sum(), size=replicates)
        both = _evaluate(metric, ConfusionMatrix(*np.vstack([cells, drawn]).T))
        value, values = float(both[0]), both[1:]

    defined = values[np.isfinite(values)]
    if not math.isfinite(value) or not len(defined):
        return Interval(value, math.nan, math.nan, confidence, "the metric is undefined")
    low, high = np.quantile(defined, [tail, 1 - tail]).tolist()
    notes = []
    if undefined := replicates - len(defined):
        notes.append(f"undefined in {undefined:,} of {replicates:,} replicates, which were left out")
    if high - low <= 1e-12 * abs(high):
        notes.append("the replicates do not vary, so this understates the uncertainty")
    return Interval(value, low, high, confidence, "; ".join(notes))


def _redraw_rows(
    y_true: ArrayLike,
    scores: ArrayLike,
    function: Callable[..., Value],
    pos_label: Any,
    replicates: int,
    rng: np.random.Generator,
) -> tuple[float, np.ndarray]:
    """Return the metric on the rows as they are, and on each redrawing of them."""
    (labels, s), _ = rows(None, y_true=y_true, scores=scores)
    y = positive_masks(pos_label, labels)[0].astype(int)
    if function not in _RANKING.values() and set(s.tolist()) <= set(labels.tolist()):
        s = positive_masks(pos_label, labels, s)[1].astype(int)  # predicted labels must be coded as y is
    s = _numbers("scores", s)
    value, n = float(function(y, s)), len(y)
    values = np.full(replicates, np.nan)
    for i in range(replicates):
        drawn = rng.integers(n, size=n)
        try:
            values[i] = function(y[drawn], s[drawn])
        except ZeroDivisionError:
            pass
        except ValueError:  # a ranking metric refuses a draw of one class; any other complaint is a fault
            if 0 < y[drawn].sum() < n:
                raise
    return value, values
