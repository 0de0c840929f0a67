"""Grids in one or two dimensions, and densities on them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

#: The points of a line, or a pair of them: the plane's horizontal axis and its vertical one.
Grid = ArrayLike | Sequence[ArrayLike]
#: Values on the grid, laid out as by ``np.meshgrid``, or a function ``f(x)`` or ``f(x1, x2)``.
Field = ArrayLike | Callable[..., ArrayLike]


def grid_axes(grid: Any) -> tuple[np.ndarray, ...]:
    several = isinstance(grid, list | tuple) and len(grid) > 0 and np.ndim(grid[0]) > 0
    axes = tuple(np.array(axis, dtype=float) for axis in (grid if several else [grid]))
    if len(axes) > 2 or not all(
        axis.ndim == 1 and len(axis) > 2 and np.isfinite(axis).all() and (np.diff(axis) > 0).all()
        for axis in axes
    ):
        raise ValueError("grid must be three or more rising numbers, as from np.linspace, or a pair of such.")
    return axes


def on_grid(name: str, field: Field, axes: tuple[np.ndarray, ...]) -> np.ndarray:
    points = np.meshgrid(*axes)
    values = np.asarray(field(*points) if callable(field) else field, dtype=float)
    if values.shape not in ((), points[0].shape):
        raise ValueError(
            f"{name} has shape {values.shape}, but np.meshgrid gives the grid {points[0].shape}."
        )
    if not np.isfinite(values).all():
        raise ValueError(f"{name} is missing (NaN) or infinite somewhere on the grid.")
    return np.broadcast_to(values, points[0].shape)


def density(name: str, field: Field, axes: tuple[np.ndarray, ...], cell: np.ndarray) -> np.ndarray:
    f = on_grid(name, field, axes)
    if f.min() < 0:
        raise ValueError(f"{name} is negative somewhere on the grid, so it is not a density.")
    if f.max() == 0:
        raise ValueError(f"{name} is 0 all over the grid. Use a grid that covers both classes.")
    return f / np.vdot(f, cell)


def kernel_sum(x: np.ndarray, widths: np.ndarray, axes: tuple[np.ndarray, ...]) -> np.ndarray:
    """Add up a Gaussian bump for each sample. In the plane, a bump is a product of one along each axis."""
    total = np.zeros([len(axis) for axis in reversed(axes)])
    for block in np.array_split(x, 1 + len(x) // 2000):
        bumps = [np.exp(-0.5 * ((axis - block[:, [j]]) / widths[j]) ** 2) for j, axis in enumerate(axes)]
        total += bumps[0].sum(axis=0) if len(axes) == 1 else bumps[1].T @ bumps[0]
    return total
