"""The distributions that the intervals need, without SciPy, which a browser does not have."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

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


def mid_p_by_definition(hits: int, misses: int, confidence: float) -> tuple[float, float]:
    """The rates at which so many hits or more, or so few, have the tail's chance, a tie counting half."""
    n, tail = hits + misses, _tail(confidence)

    def chance_of_more(rate: float) -> float:
        chances = [math.comb(n, k) * rate**k * (1 - rate) ** (n - k) for k in range(hits, n + 1)]
        return chances[0] / 2 + sum(chances[1:])

    def rate_with(chance: float) -> float:
        low, high = 0.0, 1.0
        while high - low > 1e-12:
            rate = (low + high) / 2
            low, high = (rate, high) if chance_of_more(rate) < chance else (low, rate)
        return low

    return rate_with(tail), rate_with(1 - tail)


@lru_cache(1024)
def mid_p(hits: float, misses: float, confidence: float) -> tuple[float, float]:
    """``mid_p_by_definition``, quickly, and for counts that need not be whole.

    The chance there is the mean of two beta distributions: one with a further hit, and one with a further miss.
    """
    tail = _tail(confidence)
    if hits > misses:
        low, high = mid_p(misses, hits, confidence)
        return 1 - high, 1 - low
    if hits < 1e-9:
        return 0.0, 1 - (2 * tail) ** (1 / misses) if misses else 1.0
    return _middle_of_two(_beta_cdf(hits + 1, misses), _beta_cdf(hits, misses + 1), tail)


class Total(NamedTuple):
    """Some weighted rows: the sum of their weights, that of the squares, and what one more would weigh."""

    weight: float
    squares: float
    unseen: float

    def with_one_more(self) -> Total:
        return Total(self.weight + self.unseen, self.squares + self.unseen**2, self.unseen)


def weighted_mid_p(hits: Total, misses: Total, confidence: float) -> tuple[float, float]:
    """``mid_p`` for weighted rows. If all rows weigh the same, the two agree."""
    tail = _tail(confidence)
    if not misses.weight:
        return 1 - weighted_mid_p(misses, hits, confidence)[1], 1.0
    further_hit = _weighted_beta_cdf(hits.with_one_more(), misses)
    if not hits.weight:  # the other of the two distributions lies wholly at 0
        return 0.0, _middle_of_two(further_hit, further_hit, 2 * tail)[1]
    return _middle_of_two(further_hit, _weighted_beta_cdf(hits, misses.with_one_more()), tail)


def _weighted_beta_cdf(hits: Total, misses: Total) -> tuple[np.ndarray, np.ndarray]:
    """Each total is taken for so many rows of one weight as have the same sum and the same sum of squares."""
    a_hit, a_miss = hits.squares / hits.weight, misses.squares / misses.weight
    x, cdf = _beta_cdf(hits.weight / a_hit, misses.weight / a_miss)
    return x + math.log(a_hit / a_miss), cdf


def _middle_of_two(
    first: tuple[np.ndarray, np.ndarray], second: tuple[np.ndarray, np.ndarray], tail: float
) -> tuple[float, float]:
    """The rates that cut off each tail of the mean of two distributions of log-odds."""
    (x, one), (y, other) = first, second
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


def dirichlet(counts: Sequence[float], weights: Sequence[float]) -> np.ndarray:
    """Shares of up to eight cells, a row for each, at points spread evenly over Dirichlet(counts).

    Nothing is random. The points cover it better than random draws would, and move smoothly with the counts.
    Each cell's rows count for that cell's weight.
    """
    gammas = np.array(
        [w * _gamma_quantiles(a)[order] for a, w, order in zip(counts, weights, _orders(), strict=False)]
    )
    return gammas / gammas.sum(axis=0)


@lru_cache(1)
def _orders() -> np.ndarray:
    """For each cell, the order in which to take its quantiles: that of Halton's sequence in a prime base."""
    i, bases = np.arange(len(_LEVELS)), np.array([2.0, 3, 5, 7, 11, 13, 17, 19])[:, None]
    mirrored = np.sum([i // bases**k % bases / bases ** (k + 1) for k in range(12)], axis=0)
    return mirrored.argsort().argsort()
