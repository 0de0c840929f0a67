"""The level-set flow du/dt = -E'(u) on a grid, in one or two dimensions.

    E'(u) = delta(u) [B f- - (beta^2 + E) A f+] / TP

The logistic delta(u) vanishes as |u| grows, so plain steps in u soon crawl. We step the same flow in
v = 2 (u + sinh u) instead. Since dv/du = 1 / delta(u), the delta cancels: dv/dt = -[...] / TP. Each time
step can then be a fixed share of the time gone by, and even the densities' thin tails settle.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import reduce

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils import check_array

from fmlearn.metrics._inputs import positive_masks, refuse_shuffled_indexes, rows
from fmlearn.models._base import check_number
from fmlearn.models._grid import Field, Grid, density, grid_axes, kernel_sum, on_grid
from fmlearn.models.energy import energy, f_from_energy, smooth_step

_GROWTH = 0.2  # each time step, as a share of the time gone by
_EMPTY = 1e-12  # where the samples are this much thinner than at their peak, the region need not settle


@dataclass(frozen=True, eq=False, repr=False)
class LevelSetFlow:
    """A whole flow. Row k of ``u``, ``time``, ``E``, ``smooth_f`` and ``hard_f`` is after k steps.

    ``E`` and ``smooth_f`` use H(u), and ``hard_f`` is the F of the region u > 0. ``posterior`` is
    Pr(positive | x), or nan where both densities are 0. In two dimensions, draw a frame's boundary with
    ``plt.contour(*flow.axes, flow.u[k], [0])``.
    """

    axes: tuple[np.ndarray, ...]
    f_pos: np.ndarray
    f_neg: np.ndarray
    posterior: np.ndarray
    u: np.ndarray
    time: np.ndarray
    E: np.ndarray
    smooth_f: np.ndarray
    hard_f: np.ndarray
    settled: bool

    def region(self, k: int = -1) -> np.ndarray:
        """Mark the grid points that are flagged after k steps, by default at the end."""
        return self.u[k] > 0

    def boundary(self, k: int = -1) -> np.ndarray:
        """In one dimension, return the points where u changes sign after k steps, to within a grid cell."""
        if len(self.axes) > 1:
            raise ValueError(
                "In two dimensions the boundary is a curve: plt.contour(*flow.axes, flow.u[k], [0])."
            )
        x, v = self.axes[0], _v(self.u[k])
        i = np.flatnonzero(np.diff(self.region(k)))
        return x[i] + (x[i + 1] - x[i]) * v[i] / (v[i] - v[i + 1])

    def __repr__(self) -> str:
        state = "settled" if self.settled else "not settled"
        return f"LevelSetFlow({state} after {len(self.u) - 1} steps, F={self.hard_f[-1]:.4f})"


def level_set_flow(
    f_pos: Field,
    f_neg: Field,
    A: float,
    B: float,
    grid: Grid,
    *,
    beta: float = 1.0,
    start: Field = 0.0,
    max_iter: int = 500,
) -> LevelSetFlow:
    """Let the region u > 0 flow from u = ``start`` to the best F, for A positives and B negatives.

    Each density is rescaled to integrate to 1 on the grid, so let the grid cover both. The region has
    settled when no grid point is on its way to the other side, however slowly.

    >>> from scipy.stats import norm
    >>> x = np.linspace(-5, 7, 1201)
    >>> flow = level_set_flow(norm(2, 1).pdf, norm(0, 1).pdf, 30, 100, x, start=x - 4)
    >>> flow.settled, flow.boundary().round(1).tolist(), round(float(flow.hard_f[-1]), 4)
    (True, [1.3], 0.7287)
    """
    for name, value in [("A", A), ("B", B), ("beta", beta)]:
        check_number(name, value)
    check_number("max_iter", max_iter, whole=True)
    axes = grid_axes(grid)
    cell = reduce(np.multiply, np.meshgrid(*map(np.gradient, axes)))  # the length or area of each point
    f_pos, f_neg = density("f_pos", f_pos, axes, cell), density("f_neg", f_neg, axes, cell)
    positives, negatives = A * f_pos, B * f_neg
    everyone = positives + negatives
    occupied = everyone > _EMPTY * everyone.max()

    def counts(H: np.ndarray) -> tuple[float, float, float]:
        flagged = H * cell
        return np.vdot(flagged, positives), np.vdot(cell - flagged, positives), np.vdot(flagged, negatives)

    def bracket(E: float) -> np.ndarray:
        return negatives - (beta**2 + E) * positives

    def is_final(region: np.ndarray, E: float) -> bool:
        """Is the region exactly where its own bracket is negative? Then no other has a lower E."""
        if np.isinf(E):
            return False
        leaving = np.where(region, 1, -1) * bracket(E) > 1e-9 * everyone
        return not (leaving & occupied).any()

    u = on_grid("start", start, axes)
    if np.abs(u).max() > 30:
        raise ValueError(
            f"start reaches {np.abs(u).max():.3g}, where delta(u) is all but 0. Scale it to ±30."
        )
    v, t, states = _v(u), 0.0, []
    for _ in range(max_iter + 1):
        tp, fn, fp = counts(smooth_step(u))
        E, hard_E = energy(tp, fn, fp, beta), energy(*counts(u > 0), beta)
        states.append((u, t, E, f_from_energy(E, beta), f_from_energy(hard_E, beta)))
        if settled := is_final(u > 0, hard_E):
            break
        velocity = -bracket(E) / tp
        first_dt = 0.1 / np.abs(velocity / (2 + 2 * np.cosh(u))).max() if t == 0 else 0  # moves u by 0.1
        dt = first_dt + _GROWTH * t
        v, t = v + dt * velocity, t + dt
        u = _u(v)

    posterior = np.divide(positives, everyone, out=np.full(u.shape, np.nan), where=everyone > 0)
    frames, time, energies, smooth_f, hard_f = map(np.array, zip(*states, strict=True))
    return LevelSetFlow(axes, f_pos, f_neg, posterior, frames, time, energies, smooth_f, hard_f, settled)


def level_set_from_samples(
    X: ArrayLike,
    y: ArrayLike,
    grid: Grid | None = None,
    *,
    beta: float = 1.0,
    bandwidth: float | None = None,
    start: Field = 0.0,
    max_iter: int = 500,
    pos_label: object = None,
) -> LevelSetFlow:
    """Run ``level_set_flow`` on Gaussian kernel density estimates from samples of one or two features.

    ``bandwidth`` is the kernel's standard deviation in the features' units; by default Scott's rule sets it
    for each class and feature. It is never below the grid's spacing. The default grid covers the samples.

    >>> flow = level_set_from_samples([0, 1, 2, 6, 7, 8], [0, 0, 0, 1, 1, 1])
    >>> flow.boundary().round(1).tolist()
    [4.0]
    """
    refuse_shuffled_indexes(X=X, y=y)
    x = check_array(X, ensure_2d=False, dtype=np.float64, input_name="X")
    x = x.reshape(len(x), -1)
    (labels, _), _ = rows(None, y=y, X=x[:, 0])
    (positive,) = positive_masks(pos_label, labels)
    classes, d = (x[positive], x[~positive]), x.shape[1]
    if d > 2:
        raise ValueError(f"The grid has one or two dimensions, but X has {d} features. Choose two of them.")
    if min(map(len, classes)) == 0:
        raise ValueError("y holds only one class, and the flow needs the densities of both.")
    if bandwidth is not None:
        check_number("bandwidth", bandwidth)
    scott = [members.std(axis=0) * len(members) ** (-1 / (d + 4)) for members in classes]
    widths = np.array(scott) if bandwidth is None else np.full((2, d), bandwidth)

    if grid is None:
        margin = np.maximum(3 * widths.max(axis=0), 0.1 * np.ptp(x, axis=0))
        if (np.ptp(x, axis=0) == 0).any():
            raise ValueError("A feature of X is constant, so no grid can span it. Leave it out.")
        grid = list(np.linspace(x.min(axis=0) - margin, x.max(axis=0) + margin, 801 if d == 1 else 121).T)
    axes = grid_axes(grid)
    if len(axes) != d:
        raise ValueError(
            f"X has {d} feature(s) and the grid has {len(axes)}. Give one axis for each feature."
        )
    widths = np.maximum(widths, [np.diff(axis).max() for axis in axes])
    f_pos, f_neg = (kernel_sum(members, h, axes) for members, h in zip(classes, widths, strict=True))
    A, B = map(len, classes)
    return level_set_flow(f_pos, f_neg, A, B, axes, beta=beta, start=start, max_iter=max_iter)


def _v(u: np.ndarray) -> np.ndarray:
    return 2 * (u + np.sinh(u))


def _u(v: np.ndarray) -> np.ndarray:
    """Invert ``_v`` by Newton's method, which reaches rounding error in four steps from this start."""
    u = np.arcsinh(v / 2)
    for _ in range(4):
        u -= (_v(u) - v) / (2 + 2 * np.cosh(u))
    return u
