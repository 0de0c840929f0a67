"""Whether scores that are probabilities can be believed."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from fmlearn.metrics import Interval
from fmlearn.metrics._count_intervals import Counts
from fmlearn.metrics._distributions import student
from fmlearn.metrics._groups import ONE_GROUP
from fmlearn.metrics.confidence import _z

TOPS = (0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0)
_BINS = 10


class Bin(NamedTuple):
    """The rows whose probability is from ``start`` to ``end``: its mean, and the share that are positive."""

    start: float
    end: float
    n: int
    predicted: float
    observed: Interval


class Calibration(NamedTuple):
    """The constant is the share of positives. ``certain`` rows, at exactly 0 or 1, have no log-odds."""

    brier: float
    brier_constant: float
    log_loss: float
    log_loss_constant: float
    slope: Interval
    intercept: Interval
    mean_probability: float
    binned_error: float
    certain: int
    certain_and_wrong: int
    bins: list[Bin]


def calibrate(positive: np.ndarray, probabilities: np.ndarray, groups: np.ndarray | None) -> Calibration:
    p, share = probabilities.astype(float), float(positive.mean())
    unsure = (p > 0) & (p < 1)
    with np.errstate(divide="ignore"):
        log_p, log_q = np.log(p), np.log1p(-p)
    bins = _bins(positive, p, groups)
    return Calibration(
        float(np.mean((p - positive) ** 2)),
        share * (1 - share),
        -float(np.where(positive, log_p, log_q).mean()),
        -share * math.log(share) - (1 - share) * math.log1p(-share),
        *_slope_and_intercept(positive[unsure], (log_p - log_q)[unsure], _subset(groups, unsure)),
        float(p.mean()),
        sum(b.n * abs(b.observed.value - b.predicted) for b in bins) / len(p),
        int(np.count_nonzero(~unsure)),
        int(np.count_nonzero(p == ~positive)),
        bins,
    )


def _subset(groups: np.ndarray | None, rows: np.ndarray) -> np.ndarray | None:
    return None if groups is None else groups[rows]


def _bins(positive: np.ndarray, p: np.ndarray, groups: np.ndarray | None) -> list[Bin]:
    """Equal widths up to a round number, so that the small probabilities of a rare event still spread out."""
    largest = p.max()
    edges = np.linspace(0, next(top for top in TOPS if top >= largest), _BINS + 1).round(6)
    place, bins = edges[1:-1].searchsorted(p, side="right"), []
    for k in np.flatnonzero(np.bincount(place)):
        rows = np.flatnonzero(place == k)
        observed = Counts(np.ones(len(rows), bool), positive[rows], _subset(groups, rows)).interval("recall")
        bins.append(Bin(edges.item(k), edges.item(k + 1), len(rows), float(p[rows].mean()), observed))
    return bins


def _slope_and_intercept(
    y: np.ndarray, x: np.ndarray, groups: np.ndarray | None
) -> tuple[Interval, Interval]:
    """Regress the truth on the log-odds x. The intercept is that of a second fit, with the slope held at 1."""
    if y.all() or not y.any():
        return (_undefined("the rows that are not at exactly 0 or 1 lack a class"),) * 2
    intercept = _last_coefficient(y, np.ones((1, len(x))), x, groups)
    if x.min() == x.max():
        return _undefined("the probabilities do not vary"), intercept
    if x[y].min() >= x[~y].max() or x[y].max() <= x[~y].min():
        return _undefined("the classes do not overlap"), intercept
    return _last_coefficient(y, np.array([np.ones(len(x)), x - x.mean()]), 0, groups), intercept


def _undefined(why: str) -> Interval:
    return Interval(math.nan, math.nan, math.nan, note=why)


def _last_coefficient(
    y: np.ndarray, X: np.ndarray, offset: np.ndarray | float, groups: np.ndarray | None
) -> Interval:
    """Logistic regression by Newton's method, with steps cut to a reach that halves whenever they turn back."""
    w, last, reach = np.zeros(len(X)), np.zeros(len(X)), 4.0
    w[0] = math.log(y.mean() / (1 - y.mean())) - np.mean(offset)
    spread = np.sqrt(np.mean(X**2, axis=1))
    for _ in range(200):
        p = 0.5 + 0.5 * np.tanh(0.5 * (w @ X + offset))
        inverse = np.linalg.inv((X * (p * (1 - p) + 1e-15)) @ X.T)
        step = inverse @ (X @ (y - p))
        if (size := float(np.abs(step) @ spread)) < 1e-8:
            break
        reach *= 0.5 if (step * spread) @ (last * spread) < 0 else 1.2
        last = step * min(1, reach / size)
        w += last
    else:
        return _undefined("the fit did not settle")

    value, shifts, z = float(w[-1]), (inverse[-1] @ X) * (y - p), _z(0.95)
    if groups is not None:
        if (count := np.count_nonzero(np.bincount(groups))) < 2:
            return Interval(value, math.nan, math.nan, note=ONE_GROUP)
        shifts, z = np.bincount(groups, shifts) * count / (count - 1), student(int(count) - 1, 0.95)
    half = z * math.sqrt(max(inverse[-1, -1], shifts @ shifts))  # the model's variance, or the sandwich's
    return Interval(value, value - half, value + half, method="Wald" + ", by groups" * (groups is not None))
