"""Figures for lesson 27, bending the boundary."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np

from fmlearn.language import tr
from fmlearn.views.explorer import Explorer, Slider
from fmlearn.views.parts import score_strips
from fmlearn.views.picture import Picture
from fmlearn.views.style import DOTS, GREEN, GREY, INK, PURPLE, styled, subplots

_SIDE = 90  # points along each side of the grid on which a boundary is drawn


@styled
def bumps(x: np.ndarray, y: np.ndarray, grid: np.ndarray, terms: np.ndarray) -> Picture:
    """A kernel score of one feature. ``terms`` has a column for each landmark's weighted kernel on the grid."""
    figure, ax = subplots(tr("A weighted sum of kernels can be positive on both sides"), height=3.2)
    ax.plot(grid, terms, color=GREY, lw=0.7, alpha=0.7)
    ax.plot([], [], color=GREY, lw=0.7, label=tr("one weighted kernel"))
    ax.plot(grid, terms.sum(axis=1), color=INK, lw=2.2, label=tr("their sum, s"))
    ax.plot(x[y == 1], np.ones(np.sum(y == 1)), **DOTS["positive"], label=tr("positive, target +1"))
    ax.plot(x[y == 0], -np.ones(np.sum(y == 0)), **DOTS["negative"], label=tr("negative, target −1"))
    ax.set(xlabel=tr("dose (simulated)"), ylabel=tr("score"))
    figure.legend(loc="outside lower center", ncols=4)
    return Picture(
        figure,
        tr(
            "Thin bell-shaped curves, some pointing up and some down, add up to a thick curve that is "
            "near minus one over the negatives in the middle and near plus one over the positives on "
            "both sides."
        ),
    )


@styled
def rehearsal(scores: Mapping[str, tuple[np.ndarray, np.ndarray]]) -> Picture:
    """A panel for each named pair of true labels and scores, with a threshold of 0."""
    title = tr("Leave-one-out scores resemble new samples' scores, but fitted scores do not")
    figure, axes = subplots(title, 1, len(scores), height=2.9, sharex=True, sharey=True)
    for ax, (name, (y, s)) in zip(axes, scores.items(), strict=True):
        score_strips(ax, y, s, tr("kernel score s"))(0)
        ax.set(title=tr(name), xlim=(-1.6, 1.6))
        ax.label_outer()
    return Picture(
        figure,
        tr(
            "Three panels of score dots. The fitted scores separate the two classes almost perfectly. "
            "The leave-one-out scores overlap heavily, and so do the scores of new samples."
        ),
    )


def grid_over(x: np.ndarray) -> np.ndarray:
    """The points, a row for each, at which ``explore_bending`` needs the scores of a plane."""
    sides = [np.linspace(column.min() - 0.02, column.max() + 0.02, _SIDE) for column in x.T]
    return np.stack(np.meshgrid(*sides), axis=-1).reshape(-1, 2)


@styled
def explore_bending(
    fits: Mapping[tuple[float, float], tuple[np.ndarray, Mapping[str, float]]],
    x: np.ndarray,
    y: np.ndarray,
    names: Sequence[str],
) -> Explorer:
    """Change the width and the ridge. Each pair has its scores on ``grid_over(x)``, and three named F1s."""
    title = tr("The leave-one-out scores reveal overfitting")
    figure, (plane, bars) = subplots(title, 1, 2, height=3.8, width_ratios=[1.7, 1])
    across, up = grid_over(x).T.reshape(2, _SIDE, _SIDE)
    plane.plot(*x[y == 0].T, **DOTS["negative"] | {"ms": 3.5}, alpha=0.6, label=tr("negative"))
    plane.plot(*x[y == 1].T, **DOTS["positive"] | {"ms": 5}, label=tr("positive"))
    plane.fill([], [], color=GREEN, alpha=0.2, label=tr("positive region"))
    plane.set(xlabel=names[0], ylabel=names[1], xlim=across[0, [0, -1]], ylim=up[[0, -1], 0])
    plane.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=3)
    bars.set_xticks(range(3), [tr(name).replace("-one", "-\none") for name in next(iter(fits.values()))[1]])
    bars.set(xlim=(-0.6, 2.6), ylim=(0, 1.1), ylabel=tr("F₁ at a threshold of 0"))

    def draw(width: float, ridge: float) -> str:
        scores, F = fits[width, ridge]
        if scores.max() > 0:
            surface = across, up, scores.reshape(_SIDE, _SIDE)
            plane.contourf(*surface, [0, scores.max()], colors=GREEN, alpha=0.2)
            plane.contour(*surface, [0], colors=INK, linewidths=1.2)
        bars.bar(range(3), list(F.values()), 0.7, color=[GREY, PURPLE, GREEN])
        for place, value in enumerate(F.values()):
            bars.text(place, value + 0.02, f"{value:.2f}", ha="center")
        return tr(
            "F1: fitted {fitted:.2f}, leave-one-out {left_out:.2f}, new {new:.2f}.",
            fitted=F["fitted"],
            left_out=F["leave-one-out"],
            new=F["new"],
        )

    widths, ridges = (sorted(set(values)) for values in zip(*fits, strict=True))
    return Explorer(
        figure,
        tr(
            "Proteins in a plane, with a curved boundary round the positive region. A second panel has "
            "three bars: the F1 of the fitted scores, of the leave-one-out scores and of new samples."
        ),
        draw,
        width=Slider(tr("Kernel width"), widths, 1),
        ridge=Slider(tr("Regularisation r"), ridges, 0.3),
    )
