"""The scale of each feature, and the limits that keep a fill value such as -999999 from setting it."""

from __future__ import annotations

import numpy as np

_JUMP = 100  # among many values, one that is this many times as far out as the next is wild
_JUMP_AMONG_FEW = 1e5  # a column with few distinct values, such as doses, can have large jumps of its own
_FEW_CODES = 3
_MARGIN = 0.1  # of the ordinary values' range, so that a clipped value still differs from all of them


def mean_and_scale(x: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return each feature's mean and standard deviation. A constant one gets scale inf, so it is ignored."""
    high, low = x.max(axis=0), x.min(axis=0)
    size = np.maximum(high, -low)
    constant = high - low <= 4 * np.finfo(float).eps * size
    size[constant] = 1
    shrunk = x / size  # so that squares neither overflow nor vanish
    shrunk[:, constant] = 0
    mean = np.where(constant, high, shrunk.mean(axis=0) * size)
    return mean, np.where(constant, np.inf, shrunk.std(axis=0) * size)


def wild_value_limits(x: np.ndarray) -> np.ndarray | None:
    """Return a row of lower limits and a row of upper ones, or ``None`` if no feature has a wild value.

    One value of 1e20 would make a feature's mean and standard deviation so large that, after standardising,
    all its ordinary values would round to the same number. So wild values are clipped first.

    >>> wild_value_limits(np.array([[0, 0], [4, 4], [10, 10], [1e20, 20]])).tolist()
    [[-1.0, -inf], [11.0, inf]]
    """
    limits = np.array([_limits_of(column) for column in x.T]).T
    return limits if np.isfinite(limits).any() else None


def _limits_of(column: np.ndarray) -> tuple[float, float]:
    """Walk outwards through the distinct values. Those beyond the first great jump are wild."""
    values = np.unique(column)
    start = values[np.abs(values).argmin()]  # the mean or the median could itself be a fill value
    away = np.abs(values / 2 - start / 2)  # halved, so that it cannot overflow
    distance = np.sort(away)[1:]
    inner, outer = distance[:-1], distance[1:]
    beyond = np.arange(len(outer), 0, -1)  # how many distinct values lie beyond each step
    is_jump = (outer / _JUMP > inner) & (beyond <= len(values) / 10)
    is_jump |= (outer / _JUMP_AMONG_FEW > inner) & (beyond <= _FEW_CODES)
    if not is_jump.any():
        return -np.inf, np.inf
    ordinary = values[away <= inner[is_jump.argmax()]]
    margin = _MARGIN * np.ptp(ordinary)
    return ordinary.min() - margin, ordinary.max() + margin
