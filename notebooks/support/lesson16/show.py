"""Figures for lesson 16, when features depend on each other."""

from __future__ import annotations

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from fmlearn.language import tr, tr_noop
from fmlearn.views.explorer import Explorer, Slider
from fmlearn.views.picture import Picture
from fmlearn.views.style import (
    DOTS,
    GREY,
    INK,
    NEGATIVE,
    PALE,
    POSITIVE,
    SERIES,
    _when_narrow,
    styled,
    subplots,
)


def _dots(ax: Axes, x: np.ndarray, y: np.ndarray) -> None:
    ax.plot(*x[y == 0].T, **DOTS["negative"])[0].set(ms=2.5, mew=0, alpha=0.5)
    ax.plot(*x[y == 1].T, **DOTS["positive"])[0].set(ms=4.5)


def _arc(i: Any, j: Any) -> tuple[np.ndarray, np.ndarray]:
    """A half circle from position i to position j of a row of features."""
    angle = np.linspace(0, np.pi, 30)
    return (i + j) / 2 + (j - i) / 2 * np.cos(angle), abs(j - i) / 2 * np.sin(angle)


@styled
def two_beliefs(features: pd.DataFrame, y: np.ndarray) -> Picture:
    """The abalone's meat and shell weights, under normal densities without and with their correlation."""
    title = tr("Old abalones differ in how two weights go together")
    figure, axes = subplots(title, 1, 2, height=3.6, sharex=True, sharey=True)
    x, angle = features.to_numpy(), np.linspace(0, 2 * np.pi, 100)
    circle = 2 * np.array([np.cos(angle), np.sin(angle)])
    for ax, kept, name in zip(
        axes, [np.eye(2), 1], [tr("Taken as independent"), tr("With dependence")], strict=True
    ):
        _dots(ax, x, y)
        for label, colour, line in (0, NEGATIVE, "--"), (1, POSITIVE, "-"):
            rows = x[y == label]
            outline = np.linalg.cholesky(np.cov(rows.T) * kept) @ circle + rows.mean(axis=0)[:, None]
            ax.plot(*outline, color=colour, ls=line)
        ax.set(title=name, xlabel=tr("weight of the meat (scaled)"))
    axes[0].set_ylabel(tr("weight of the shell (scaled)"))
    axes[1].legend(axes[1].lines[:2], [tr("young"), tr("old")], loc="lower right", markerscale=1.5)
    return Picture(
        figure,
        tr(
            "Shell weight against meat weight, twice. Upright ellipses fit the two slanting clouds badly "
            "and overlap widely. Slanting ellipses fit them better, and the old abalones' reaches far "
            "above the young's."
        ),
    )


@styled
def tree(names: list[str], edges: dict[tuple[int, int], float]) -> Picture:
    """A tree over a row of features, with the information of each edge."""
    figure, ax = subplots(
        tr("The Chow-Liu tree keeps the most informative edges that make no loop"), height=3
    )
    for (i, j), information in edges.items():
        ax.plot(*_arc(i, j), color=INK, lw=2 * information)
        ax.text((i + j) / 2, abs(j - i) / 2 + 0.04, f"{information:.2f}", ha="center", va="bottom", size=9)
    ax.plot(np.zeros(len(names)), "o", color=INK, ms=9)
    ax.set_xticks(range(len(names)), [tr(name).replace("_", "\n") for name in names])
    ax.set(yticks=[], xlabel=tr("feature (each edge is labelled with its information)"))
    ax.margins(y=0.12)
    _when_narrow(ax, inches=2.7)
    ax.spines[:].set_visible(False)
    return Picture(
        figure,
        tr(
            "Seven abalone features in a row, joined by six arcs. Length is joined to diameter, and "
            "whole weight is a hub joined to the weights of the meat, the viscera and the shell."
        ),
    )


@styled
def regions(models: dict[str, Any], x: np.ndarray, y: np.ndarray) -> Picture:
    """The region that each fitted model predicts positive, under its training samples."""
    title = tr("Only the tree can use the interaction (shaded: predicted positive)")
    figure, axes = subplots(title, 1, len(models), height=3.2, sharey=True)
    axis = np.linspace(-3, 3, 90)
    grid = np.stack(np.meshgrid(axis, axis), axis=-1).reshape(-1, 2)
    for ax, (name, model) in zip(axes, models.items(), strict=True):
        log_odds = model.decision_function(grid).reshape(len(axis), -1)
        ax.contourf(axis, axis, log_odds, [0, np.inf], colors=[POSITIVE], alpha=0.15)
        _dots(ax, x, y)
        ax.set(title=tr(name), xlabel=tr("feature $x_1$"), xlim=(-3, 3), ylim=(-3, 3))
    axes[0].set_ylabel(tr("feature $x_2$"))
    return Picture(
        figure,
        tr(
            "Two simulated classes form the arms of an X. The tree predicts positive in the two "
            "quadrants that hold the positive arm. The regions of naive and generalized naive Bayes bear "
            "no relation to the arms."
        ),
    )


@styled
def explore_cost(
    errors: pd.DataFrame, limits: dict[float, float], trees: dict[tuple[float, int], np.ndarray]
) -> Explorer:
    """Learning curves on a simulated chain, and one learned tree. ``errors`` is indexed by (rho, n)."""
    title = tr("Modelling dependence helps only with enough dependence and enough data")
    figure, (left, right) = subplots(title, 1, 2, height=3.7, width_ratios=[1.2, 1])
    sizes = errors.index.unique("n").to_numpy()
    left.set(
        xscale="log", xlim=(8, 500), ylim=(0, 45), xlabel=tr("training samples"), ylabel=tr("test errors (%)")
    )
    left.set_xticks(sizes, map(str, sizes))
    left.minorticks_off()
    for name, style in zip([*errors, tr_noop("Bayes classifier")], SERIES, strict=False):
        left.plot([], [], **style, label=tr(name))
    left.legend(ncols=2, loc="upper right")
    right.plot(range(1, 9), np.zeros(8), "o", color=INK, ms=8)
    right.set(ylim=(-1, 4.4), yticks=[], xticks=range(1, 9), xlabel=tr("feature"))
    right.set_title(tr("The tree from one training set"))
    right.spines[:].set_visible(False)

    def draw(rho: float, n: int) -> str:
        left.plot([n, n], [0, 35], color=PALE, lw=6)
        for curve, style in zip(100 * errors.loc[rho].to_numpy().T, SERIES, strict=False):
            left.plot(sizes, curve, **style, marker="o", ms=3)
        left.plot([8, 500], [100 * limits[rho]] * 2, **SERIES[3])
        children, parents = np.arange(1, 8), trees[rho, n][1:]
        real = (rho > 0) & (np.abs(children - parents) == 1)
        arcs = np.full((2, 7, 31), np.nan)  # a gap after each arc lets one line draw them all
        arcs[:, :, :-1] = np.stack(list(map(_arc, parents + 1, children + 1)), axis=1)
        right.plot(arcs[0, real].ravel(), -arcs[1, real].ravel(), color=INK)
        right.plot(arcs[0, ~real].ravel(), arcs[1, ~real].ravel(), color=GREY, lw=1.2)
        found = real.sum()
        right.text(
            1,
            4.3,
            tr(
                "ρ = {rho:g}, n = {n}\n{real} real edges (below), {false} false",
                rho=rho,
                n=n,
                real=found,
                false=7 - found,
            ),
            va="top",
        )
        scores = ", ".join(f"{tr(str(name))} {error:.0%}" for name, error in errors.loc[rho].loc[n].items())
        return tr(
            "Test errors: {scores}, Bayes classifier {limit:.0%}. Real edges {real}, false {false}.",
            scores=scores,
            limit=limits[rho],
            real=found,
            false=7 - found,
        )

    return Explorer(
        figure,
        tr(
            "Test errors of three models fall as the training set grows, towards the dotted line of the "
            "Bayes classifier. In a second panel, arcs show which edges of one learned tree are real and "
            "which are false."
        ),
        draw,
        rho=Slider(tr("Correlation ρ"), limits, start=0.4),
        n=Slider(tr("Training samples"), sizes, start=20, along=left),
    )
