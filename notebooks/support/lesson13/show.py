"""Figures for lesson 13, the F-optimal boundary."""

from __future__ import annotations

from collections.abc import Callable, Mapping

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import PathPatch

from fmlearn.language import tr
from fmlearn.metrics import best_threshold, confusion_matrix
from fmlearn.models import LevelSetFlow
from fmlearn.views.explorer import Choice, Explorer, Slider
from fmlearn.views.picture import Picture
from fmlearn.views.style import CELL, DOTS, GREEN, GREY, INK, NEGATIVE, POSITIVE, SERIES, styled, subplots


def _classes(ax: Axes, x: np.ndarray, positives: np.ndarray, negatives: np.ndarray) -> None:
    ax.plot(x, negatives, color=NEGATIVE, ls="--", label=tr("negatives, B f₋"))
    ax.plot(x, positives, color=POSITIVE, label=tr("positives, A f₊"))
    ax.set(xlim=(x[0], x[-1]), ylim=(0, None))
    ax.legend(loc="upper right")


def _shade(ax: Axes, x: np.ndarray, region: np.ndarray) -> None:
    """Tint the full height of the axes over each piece of the region."""
    edges = np.flatnonzero(np.diff(np.r_[False, region, False]))
    corners = np.repeat(x[np.minimum(edges, len(x) - 1)], 2)
    heights = np.resize([0, 1, 1, 0], len(corners))
    ax.fill(corners, heights, color=GREEN, alpha=0.15, lw=0, transform=ax.get_xaxis_transform())


def _stops(last: int) -> np.ndarray:
    return np.unique(np.linspace(0, 1, 50) ** 1.5 * last // 1).astype(int)


@styled
def areas(x: np.ndarray, positives: np.ndarray, negatives: np.ndarray, region: np.ndarray) -> Picture:
    """The four counts as areas under the two classes' curves."""
    figure, axes = subplots(tr("Each count is an area under a curve"), 1, 2, height=2.9, sharey=True)
    edge = x[region].min()
    panels = [
        (tr("The positives, A f₊"), positives, "TP", "FN"),
        (tr("The negatives, B f₋"), negatives, "FP", "TN"),
    ]
    for ax, (title, curve, inside, outside) in zip(axes, panels, strict=True):
        ax.fill_between(x, curve, where=~region, color=CELL[outside], label=outside, lw=0)
        ax.fill_between(x, curve, where=region, fc=CELL[inside], ec="white", hatch="//", label=inside, lw=0)
        ax.axvline(edge, color=INK, lw=1.2)
        ax.text(edge + 0.15, 39, tr("region Ω₊ →"))
        ax.set(title=title, xlabel=tr("feature x"), xlim=(-4, 6), ylim=(0, 43))
        ax.legend(loc="upper left")
    axes[0].set_ylabel(tr("samples per unit of x"))
    return Picture(
        figure,
        tr(
            "Two bell curves, each divided by the decision boundary. Under the positives' curve, the "
            "area inside the region is TP and the rest is FN. Under the negatives' curve, a thin tail "
            "inside is FP and the rest TN."
        ),
    )


@styled
def level_set(x: np.ndarray, u: np.ndarray, H: np.ndarray, delta: np.ndarray) -> Picture:
    """A level-set function, with its smoothed step and its delta beneath it."""
    title = tr("H marks the region where u is above 0, and δ marks its boundaries")
    figure, axes = subplots(title, 3, height=4.4, sharex=True, height_ratios=[1.6, 1, 1])
    for ax, values, label in zip(axes, [u, H, delta], ["u", "H(u)", "δ(u)"], strict=True):
        _shade(ax, x, u > 0)
        ax.plot(x, values, color=INK)
        ax.set(ylabel=label, xlim=(x[0], x[-1]))
    axes[0].axhline(0, color=GREY, lw=1, ls="--")
    axes[0].text(x[0] + 0.1, 1.2, "u = 0", color=GREY)
    axes[2].set_xlabel(tr("feature x (the region is shaded)"))
    return Picture(
        figure,
        tr(
            "Three curves over the same axis. A wavy function u rises above zero in two shaded "
            "stretches. The smoothed step is near one on those stretches and near zero elsewhere. Delta "
            "peaks at their edges."
        ),
    )


@styled
def explore_line(flows: Mapping[str, LevelSetFlow], A: float, B: float) -> Explorer:
    """Scrub through flows of the same one-dimensional problem from several starts."""
    figure, (top, bottom) = subplots(
        tr("From any start, the flow ends at the same decision boundary"), 2, height=4.2
    )
    first = next(iter(flows.values()))
    x = first.axes[0]
    _classes(top, x, A * first.f_pos, B * first.f_neg)
    top.set(ylabel=tr("samples per unit of x"), ylim=(0, 50))
    bottom.axhline(0, color=GREY, lw=1, ls="--")
    bottom.set(xlim=(x[0], x[-1]), ylim=(-4, 4), ylabel=tr("u (compressed scale)"))
    bottom.set_yticks(np.arcsinh([-20, -3, 0, 3, 20]), ["−20", "−3", "0", "3", "20"])
    bottom.set_xlabel(tr("feature x (the region is shaded, and the starting u is dotted)"))

    def draw(step: int, start: str) -> str:
        flow = flows[start]
        k = min(step, len(flow.u) - 1)
        for ax in (top, bottom):
            _shade(ax, x, flow.region(k))
        bottom.plot(x[::4], np.arcsinh(flow.u[0, ::4]), color=GREY, ls=":", lw=1.2)
        bottom.plot(x[::2], np.arcsinh(flow.u[k, ::2]), color=INK)
        top.text(x[0] + 0.1, 42, f"F₁ = {flow.hard_f[k]:.4f}", size=12)
        edges = np.count_nonzero(np.diff(flow.region(k)))
        return tr("F1 is {f1:.4f}. Boundary points: {edges}.", f1=flow.hard_f[k], edges=edges)

    return Explorer(
        figure,
        tr(
            "The two classes' curves above the function u, with the positive region shaded in both. As "
            "the steps go by, u falls under the negatives and rises under the positives, until one "
            "boundary is left."
        ),
        draw,
        step=Slider(tr("Step of the flow"), _stops(max(len(flow.u) for flow in flows.values())), start=30),
        start=Choice(tr("Start"), flows, lambda name: tr(name)),
    )


@styled
def explore_plane(flow: LevelSetFlow, X: pd.DataFrame, y: np.ndarray) -> Explorer:
    """Scrub through a flow in the plane, over the samples that gave its densities."""
    title = tr("The region moves to the positives, and ends a little beyond the Bayes boundary")
    figure, (left, right) = subplots(title, 1, 2, height=4, width_ratios=[1.7, 1])
    points, positive = X.to_numpy(), np.asarray(y) == 1
    left.plot(*points[~positive].T, **DOTS["negative"] | {"ms": 3}, alpha=0.5, label=tr("negative"))
    left.plot(*points[positive].T, **DOTS["positive"] | {"ms": 4.5}, label=tr("positive"))
    left.contour(*flow.axes, flow.posterior, [0.5], colors=INK, linestyles="--", linewidths=1.2)
    left.plot([], [], color=INK, ls="--", lw=1.2, label=tr("Bayes"))
    left.plot([], [], color=GREEN, label=tr("flow"))
    stops, outlines = _stops(len(flow.u) - 1), {}
    for k in stops:
        filled = left.contourf(*flow.axes, np.sinh(flow.u[k]), [0, 1e300])  # smoother than u at the boundary
        outlines[k] = filled.get_paths()[0]
        filled.remove()
    left.set(xlabel=X.columns[0], ylabel=X.columns[1], xlim=(0.05, 1.02), ylim=(0.17, 0.92))
    left.legend(loc="upper center", ncols=4, columnspacing=1, handletextpad=0.4)
    right.plot(flow.hard_f, color=GREY)
    right.set(xlabel=tr("step of the flow"), ylabel=tr("F₁ of the region"), ylim=(0, 1))

    def draw(step: int) -> str:
        left.add_artist(PathPatch(outlines[step], fc=(GREEN, 0.15), ec=GREEN, lw=2))
        right.plot(step, flow.hard_f[step], "o", color=GREEN)
        right.text(0.05, 0.92, f"F₁ = {flow.hard_f[step]:.3f}", size=12, transform=right.transAxes)
        return tr("F1 of the region is {f1:.3f}.", f1=flow.hard_f[step])

    return Explorer(
        figure,
        tr(
            "Proteins in a plane, with the positives gathered at the lower left. The shaded region ends "
            "up around them, a little outside the dashed Bayes boundary. In a second panel, F1 climbs "
            "and levels off."
        ),
        draw,
        step=Slider(tr("Step of the flow"), stops, start=stops[-1], along=right),
    )


@styled
def proof(x: np.ndarray, b: np.ndarray, g: Callable[[float], float], best_E: float) -> Picture:
    """Parts 3 and 4 of the proof."""
    figure, (left, right) = subplots(
        tr("The best region collects all of the negative area"), 1, 2, height=3.1
    )
    left.plot(x, b, color=INK)
    left.fill_between(x, b, where=b <= 0, color=GREEN, alpha=0.3, lw=0, label=tr("in the region"))
    left.set(
        title=tr("Part 3: include the cells where b ≤ 0"),
        xlabel=tr("feature x"),
        ylabel=tr("b(x) at the target λ*"),
    )
    left.legend()
    targets = np.linspace(0, 2, 60)
    right.plot(targets, [g(target) for target in targets], color=INK)
    right.plot(best_E, 0, "o", color=GREEN)
    right.annotate(f"λ* = {best_E:.3f}", (best_E, 0), (6, 6), textcoords="offset points")
    right.set(
        title=tr("Part 4: find where g crosses zero"),
        xlabel=tr("target λ"),
        ylabel=tr("g(λ), the smallest G"),
    )
    for ax in (left, right):
        ax.axhline(0, color=GREY, lw=0.8)
    return Picture(
        figure,
        tr(
            "In part 3, b is positive over the negatives and dips below zero over the positives, where "
            "it is shaded. In part 4, g falls steadily with the target and crosses zero once."
        ),
    )


@styled
def thresholds(y: np.ndarray, scores: Mapping[str, np.ndarray]) -> Picture:
    """F1 against the threshold for each model, with the line on which the theorem puts the peak."""
    figure, ax = subplots(tr("The theorem finds the peak only if the scores are calibrated"), height=3.4)
    grid = np.linspace(0, 0.995, 200)
    for (name, s), line in zip(scores.items(), SERIES[1:], strict=False):
        ax.plot(grid, [confusion_matrix(y, s >= theta).f1 for theta in grid], label=tr(name), **line)
        best = best_threshold(y, s, metric="f1")
        ax.plot(best.threshold, best.value, "o", color=line["color"], mec=INK, ms=8)
    ax.plot([0, 0.5], [0, 1], color=INK, lw=1, label=tr("θ = F₁ / 2, where a peak should lie"))
    ax.set(
        xlabel=tr("threshold θ (a dot marks each model's best)"),
        ylabel=tr("held-out F₁"),
        xlim=(0, 1),
        ylim=(0, 1),
    )
    ax.legend(loc="lower center")
    return Picture(
        figure,
        tr(
            "F1 against the threshold for two models, and a straight line on which the threshold is half "
            "of F1. Logistic regression peaks close to the line. Naive Bayes peaks about as high, but "
            "far to the right."
        ),
    )
