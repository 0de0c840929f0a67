"""The distributions that the intervals need, without SciPy, which a browser does not have."""

from __future__ import annotations

import math
from functools import lru_cache

import numpy as np

from fmlearn.metrics.confidence import _tail, _z

_STEPS = np.linspace(-4, 4, 801)
_OFFSETS, _LOG_SPACING = np.sinh(_STEPS), np.log(np.cosh(_STEPS))  # fine near the peak, and far-reaching
_LEVELS = (np.arange(2048) + 0.5) / 2048


def _beta_cdf(a: float, b: float) -> tuple[np.ndarray, np.ndarray]:
    """A grid of log-odds, and the distribution function of Beta(a, b) on it, by the trapezoid rule."""
    x = math.log(a / b) + math.sqrt(1 / a + 1 / b) * _OFFSETS
    log_density = a * x - (a + b) * np.logaddexp(0, x) + _LOG_SPACING
    density = np.exp(log_density - log_density.max())
    cdf = density.cumsum() - density / 2
    return x, cdf / cdf[-1]


@lru_cache(1024)
def mid_p(hits: float, misses: float, confidence: float) -> tuple[float, float]:
    """The rates at which so many hits or more, or so few, have the tail's chance, a tie counting half.

    That chance is the mean of two beta distributions: one with a further hit, and one with a further miss.
    The counts need not be whole.
    """
    tail = _tail(confidence)
    if hits > misses:
        low, high = mid_p(misses, hits, confidence)
        return 1 - high, 1 - low
    if hits < 1e-9:
        return 0.0, 1 - (2 * tail) ** (1 / misses) if misses else 1.0
    (x, one), (y, other) = _beta_cdf(hits + 1, misses), _beta_cdf(hits, misses + 1)
    grid = np.sort(np.concatenate([x, y]))
    ends = np.interp([tail, 1 - tail], (np.interp(grid, x, one) + np.interp(grid, y, other)) / 2, grid)
    low, high = np.exp(-np.logaddexp(0, -ends)).tolist()
    return low, high


@lru_cache(1024)
def student(freedom: float, confidence: float) -> float:
    """Student's t: how many standard errors reach that confidence when the variance is itself estimated."""
    if freedom > 1e4:
        return _z(confidence)
    x, cdf = _beta_cdf(freedom / 2, freedom / 2)
    return math.sqrt(freedom) * math.sinh(-np.interp(_tail(confidence), cdf, x) / 2)


def widening(freedom: float, confidence: float) -> float:
    """The same price for few degrees of freedom, as a factor on the variance."""
    return (student(freedom, confidence) / _z(confidence)) ** 2


@lru_cache(256)
def _gamma_quantiles(shape: float) -> np.ndarray:
    large = 1e13  # the odds of Beta(a, b), times b, tend to Gamma(a) as b grows
    x, cdf = _beta_cdf(shape, large)
    return large * np.exp(np.interp(_LEVELS, cdf, x))


def dirichlet(counts: np.ndarray) -> np.ndarray:
    """Shares of up to eight cells, a row for each, at points spread evenly over Dirichlet(counts).

    Nothing is random. The points cover it better than random draws would, and move smoothly with the counts.
    """
    gammas = np.array(
        [_gamma_quantiles(a)[order] for a, order in zip(counts.tolist(), _orders(), strict=False)]
    )
    return gammas / gammas.sum(axis=0)


@lru_cache(1)
def _orders() -> np.ndarray:
    """For each cell, the order in which to take its quantiles: that of Halton's sequence in a prime base."""
    i, bases = np.arange(len(_LEVELS)), np.array([2.0, 3, 5, 7, 11, 13, 17, 19])[:, None]
    mirrored = np.sum([i // bases**k % bases / bases ** (k + 1) for k in range(12)], axis=0)
    return mirrored.argsort().argsort()
