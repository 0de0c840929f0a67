"""The smoothed step, and the energy E whose minimum is the maximum of F."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import expit

_NO_TP = 1e-100  # a smoothed TP below this counts as 0: the gradient divides by it twice


def augment(x: ArrayLike) -> np.ndarray:
    """Append 1 to each sample, so that the last weight is the intercept.

    >>> augment([[2, 3]]).tolist()
    [[2.0, 3.0, 1.0]]
    """
    x = np.asarray(x, dtype=float)
    return np.column_stack([x, np.ones(len(x))])


def smooth_step(u: ArrayLike, smoothing: str = "logistic", width: float = 1.0) -> np.ndarray:
    """H(u): the logistic function of ``u / width``, or for ``"box"`` a ramp from -width/2 to width/2.

    >>> smooth_step([-1, 0, 0.25], "box").tolist()
    [0.0, 0.5, 0.75]
    """
    z = _in_widths(u, smoothing, width)
    return expit(z) if smoothing == "logistic" else np.clip(z + 0.5, 0, 1)


def smooth_delta(u: ArrayLike, smoothing: str = "logistic", width: float = 1.0) -> np.ndarray:
    """delta(u) = H'(u): a bell, or a box, of area 1.

    >>> smooth_delta([-1, 0, 0.25], "box").tolist()
    [0.0, 1.0, 1.0]
    """
    z = _in_widths(u, smoothing, width)
    if smoothing == "box":
        return (np.abs(z) < 0.5) / width
    tail = expit(-np.abs(z))  # H (1 - H), from the side that does not round to 1
    return tail * (1 - tail) / width


def energy(tp: float, fn: float, fp: float, beta: float = 1.0) -> float:
    """E = (beta^2 FN + FP) / TP, which is infinite when TP = 0.

    >>> energy(tp=20, fn=10, fp=5)
    0.75
    """
    return float((beta**2 * fn + fp) / tp) if tp > _NO_TP else np.inf


def f_from_energy(E: float, beta: float = 1.0) -> float:
    """F = (1 + beta^2) / (1 + beta^2 + E).

    >>> f_from_energy(0.5), f_from_energy(float("inf"))
    (0.8, 0.0)
    """
    return (1 + beta**2) / (1 + beta**2 + E)


def energy_and_gradient(
    W: np.ndarray,
    X: np.ndarray,
    positive: np.ndarray,
    beta: float = 1.0,
    *,
    smoothing: str = "logistic",
    width: float = 1.0,
    outside: tuple[float, float, float] = (0, 0, 0),
) -> tuple[float, np.ndarray]:
    """Return the smoothed energy of u = W'X, and its gradient in W.

        grad E = [sum_neg delta(u) X - (beta^2 + E) sum_pos delta(u) X] / TP

    ``X`` holds the augmented samples, and ``positive`` is true (or 1) for the positive ones. ``outside`` is
    the constant (TP, FN, FP) of samples that something else decides. At TP = 0 the energy is infinite and
    the gradient is given as 0.

    >>> E, gradient = energy_and_gradient(np.zeros(2), augment([[-1], [1]]), np.array([False, True]))
    >>> E, gradient.tolist()
    (2.0, [-2.0, -1.0])
    """
    positive = np.asarray(positive) == 1
    u = X @ W
    tp, fn, fp = _counts(smooth_step(u, smoothing, width), positive)
    tp, fn, fp = tp + outside[0], fn + outside[1], fp + outside[2]
    E = energy(tp, fn, fp, beta)
    if np.inf == E:
        return E, np.zeros(len(W))
    pull = np.where(positive, -(beta**2 + E), 1.0)
    return E, (pull * smooth_delta(u, smoothing, width)) @ X / tp


def _counts(H: np.ndarray, positive: np.ndarray) -> tuple[float, float, float]:
    """Return TP, FN and FP, where each sample is flagged to the degree H."""
    on_positives = H[positive]
    return on_positives.sum(), (1 - on_positives).sum(), H[~positive].sum()


def _in_widths(u: ArrayLike, smoothing: str, width: float) -> np.ndarray:
    if smoothing not in ("logistic", "box"):
        raise ValueError(f"smoothing must be 'logistic' or 'box', but is {smoothing!r}.")
    if not width > 0:
        raise ValueError(f"width must be above 0, but is {width!r}.")
    return np.asarray(u, dtype=float) / width
