"""The calibration slope and intercept, by logistic regression on the log-odds."""

from __future__ import annotations

import math
from collections.abc import Iterator

import numpy as np

from fmlearn._report.sample import Sample
from fmlearn.metrics import Interval
from fmlearn.metrics._distributions import student
from fmlearn.metrics._groups import ONE_GROUP
from fmlearn.metrics._weights import drawn_by_class
from fmlearn.metrics.confidence import _z

_BLOCK = 2**15  # rows at a time, which keeps the memory small and the work in the cache
_Block = tuple[slice, np.ndarray, np.ndarray, np.ndarray | float]  # rows, features, fitted values and weights


def slope_and_intercept(sample: Sample, p: np.ndarray) -> tuple[Interval, Interval]:
    """Regress the true label on the log-odds. The intercept is that of a second fit, with the slope held at 1."""
    unsure = (p > 0) & (p < 1)
    if not unsure.all():
        sample, p = sample.subset(unsure), p[unsure]
    y = sample.positive
    if y.all() or not y.any():
        return (_undefined("the rows that are not at exactly 0 or 1 lack a class"),) * 2
    x = np.log(p, dtype=float)
    for rows in blocks(len(x)):
        x[rows] -= np.log1p(-p[rows], dtype=float)
    intercept = _fit(sample, x, free_slope=False)
    if x.min() == x.max():
        return _undefined("the probabilities do not vary"), intercept
    if x[y].min() >= x[~y].max() or x[y].max() <= x[~y].min():
        return _undefined("the classes do not overlap"), intercept
    return _fit(sample, x, free_slope=True), intercept


def _undefined(why: str) -> Interval:
    return Interval(math.nan, math.nan, math.nan, note=why)


def _fit(sample: Sample, x: np.ndarray, free_slope: bool) -> Interval:
    """Logistic regression on the log-odds x. The result is the slope if that is free, or else the intercept.

    It uses Newton's method, with steps cut to a reach that halves whenever they turn back.
    """
    y, weights = sample.positive, sample.weights_in_use
    centre, share = float(np.average(x, weights=weights)), float(np.average(y, weights=weights))

    def fitted(w: np.ndarray) -> Iterator[_Block]:
        for rows in blocks(len(x)):
            ones = np.ones(len(x[rows]))
            X = np.array([ones, x[rows] - centre] if free_slope else [ones])
            p = 0.5 + 0.5 * np.tanh(0.5 * (w[0] + (w[1] * X[1] if free_slope else x[rows])))
            yield rows, X, p, 1.0 if weights is None else weights[rows]

    log_odds = math.log(share / (1 - share))
    w = np.array([log_odds, 0.0] if free_slope else [log_odds - centre])
    spread = np.array([1, x.std()] if free_slope else [1])
    last, reach = np.zeros(len(w)), 4.0
    for _ in range(200):
        gradient, hessian = np.zeros(len(w)), np.zeros((len(w), len(w)))
        for rows, X, p, weight in fitted(w):
            gradient += X @ (weight * (y[rows] - p))
            hessian += (X * (weight * (p * (1 - p) + 1e-15))) @ X.T
        inverse = np.linalg.inv(hessian)
        step = inverse @ gradient
        if (size := float(np.abs(step) @ spread)) < 1e-8:
            return _wald(sample, float(w[-1]), inverse[-1], fitted(w))
        reach *= 0.5 if (step * spread) @ (last * spread) < 0 else 1.2
        last = step * min(1, reach / size)
        w += last
    return _undefined("the fit did not settle")


def _wald(sample: Sample, value: float, inverse: np.ndarray, fitted: Iterator[_Block]) -> Interval:
    """The interval of a coefficient, from its row of the inverse Hessian.

    The sandwich variance uses the residuals that were seen. The model's variance uses those that the fit expects,
    and so allows for a heavy mistake that the sample lacks. The larger of the two is taken.
    """
    y = sample.positive
    of_row, (if_negative, if_positive) = _weights_by_label(sample)
    shifts, expected = np.empty(len(y)), 0.0
    for rows, X, p, weight in fitted:
        influence = inverse @ X
        shifts[rows] = influence * weight * (y[rows] - p)
        either_label = ((1 - p) * if_positive + p * if_negative) * (1.0 if of_row is None else of_row[rows])
        expected += float(influence**2 @ (weight * either_label * (p * (1 - p) + 1e-15)))
    variance, z, method = sandwich(sample, shifts)
    if math.isnan(z):
        return Interval(value, math.nan, math.nan, note=ONE_GROUP)
    half = z * math.sqrt(max(expected, variance))
    return Interval(value, value - half, value + half, method="Wald" + method)


def _weights_by_label(sample: Sample) -> tuple[np.ndarray | None, np.ndarray]:
    """What a row would weigh under either label: a factor of its own, if any, times one for the label."""
    y, own, weights = sample.positive, sample.weights, sample.weights_in_use
    if weights is None:
        return None, np.ones(2)
    if own is None or drawn_by_class(y, own):
        return None, np.bincount(y, weights**2) / np.bincount(y, weights)
    return own, np.bincount(y, weights) / np.bincount(y, own)


def sandwich(sample: Sample, shifts: np.ndarray) -> tuple[float, float, str]:
    """From how far each row moves an estimate: its variance, the 95% quantile, and the end of the method's name."""
    if sample.groups is None:
        return float(shifts @ shifts), _z(0.95), ""
    if (count := int(np.count_nonzero(np.bincount(sample.groups)))) < 2:
        return math.nan, math.nan, ""
    by_group = np.bincount(sample.groups, shifts) * count / (count - 1)
    return float(by_group @ by_group), student(count - 1, 0.95), ", by groups"


def blocks(n: int) -> Iterator[slice]:
    return (slice(start, start + _BLOCK) for start in range(0, n, _BLOCK))
