"""Figures for lesson 14, the F-measure perceptron."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from fmlearn.language import tr
from fmlearn.models.energy import smooth_delta
from fmlearn.views.explorer import Choice, Explorer, Slider
from fmlearn.views.picture import Picture
from fmlearn.views.style import DOTS, GREEN, GREY, INK, PURPLE, SERIES, styled, subplots


@styled
def staircase(intercepts: np.ndarray, hard: Sequence[float], smooth: Sequence[float]) -> Picture:
    """The energy of hard and of smoothed counts, as a boundary slides."""
    figure, ax = subplots(
        tr("With hard counts the energy jumps, and with smoothed counts it is smooth"), height=3
    )
    ax.step(intercepts, hard, color=INK, lw=1.2, label=tr("hard counts"))
    ax.plot(intercepts, smooth, **SERIES[1], label=tr("smoothed counts"))
    ax.set(xlabel=tr("intercept w₃ (the other weights are fixed)"), ylabel=tr("energy E"))
    ax.legend(loc="upper center")
    return Picture(
        figure,
        tr(
            "The energy against the intercept. With hard counts it is a jagged staircase with many small "
            "dips. With smoothed counts it is one smooth bowl, a little higher."
        ),
    )


@styled
def explore_training(history: Any, x: np.ndarray, y: np.ndarray, names: Sequence[str]) -> Explorer:
    """Scrub through a perceptron's ``history_``: its boundary, its energy and its F."""
    figure, axes = subplots(
        tr("The boundary finds its direction at once, and its position slowly"), 2, 2, height=4.4
    )
    layout = axes[0, 0].get_gridspec()
    layout.set_width_ratios([1.5, 1])
    for ax in axes[:, 0]:
        ax.remove()
    plane: Any = figure.add_subplot(layout[:, 0])
    top, bottom = axes[:, 1]
    plane.plot(*x[y == 0].T, **DOTS["negative"] | {"ms": 3}, alpha=0.5, label=tr("negative"))
    plane.plot(*x[y == 1].T, **DOTS["positive"] | {"ms": 4.5}, label=tr("positive"))
    plane.plot([], [], color=INK, label="u = 0")
    plane.plot([], [], color=INK, lw=0.8, ls="--", label="u = ±2")
    plane.set(
        xlabel=tr("{feature} (standardised)", feature=names[0]),
        ylabel=tr("{feature} (standardised)", feature=names[1]),
    )
    plane.set(xlim=(-3.2, 3.8), ylim=(-3.8, 4))
    plane.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=4, columnspacing=1, handletextpad=0.4)
    top.plot(history.E, color=INK)
    top.set(ylabel=tr("energy E"), ylim=(0, None))
    bottom.plot(history.hard_f, color=INK, label=tr("hard"))
    bottom.plot(history.smooth_f, **SERIES[1], label=tr("smoothed"))
    bottom.set(xlabel=tr("step"), ylabel="F₁", ylim=(0, 1))
    bottom.legend(loc="lower right")
    last = len(history.E) - 1
    for ax in (top, bottom):
        ax.set_xscale("symlog", linthresh=1, linscale=0.4)
        ax.set_xticks([0, 1, 10, 100], ["0", "1", "10", "100"])
        ax.set_xlim(-0.2, 1.2 * last)
    ends = np.array(plane.get_xlim())

    def draw(step: int) -> str:
        w1, w2, intercept = history.W[step]
        if w2:
            below, line, above = ((u - intercept - w1 * ends) / w2 for u in (-2, 0, 2))
            far = np.full(2, 100 * np.sign(w2))
            plane.fill(np.r_[ends, ends[::-1]], np.r_[line, far], color=GREEN, alpha=0.12, lw=0)
            plane.plot(ends, line, color=INK)
            plane.plot(np.r_[ends, np.nan, ends], np.r_[below, np.nan, above], color=INK, lw=0.8, ls="--")
        else:
            plane.text(-3, 3.6, tr("W = 0: every sample has H = 1/2"))
        top.plot(step, history.E[step], "o", color=PURPLE)
        bottom.plot(step, history.hard_f[step], "o", color=PURPLE)
        top.text(
            0.97,
            0.86,
            tr("step {step}: E = {energy:.2f}", step=step, energy=history.E[step]),
            ha="right",
            transform=top.transAxes,
        )
        bottom.text(
            0.04,
            0.88,
            tr("hard F₁ = {f1:.2f}", f1=history.hard_f[step]),
            transform=bottom.transAxes,
        )
        return tr(
            "Energy {energy:.2f}, hard F1 {hard:.2f}, smoothed F1 {smoothed:.2f}.",
            energy=history.E[step],
            hard=history.hard_f[step],
            smoothed=history.smooth_f[step],
        )

    return Explorer(
        figure,
        tr(
            "Proteins in a plane, with a linear boundary whose positive side is shaded. In two more "
            "panels, the energy falls and the hard and smoothed F1 rise over the steps of training, with "
            "a dot at the present step."
        ),
        draw,
        step=Slider(
            tr("Step of training"),
            np.unique(np.r_[0, 10, 30, 100, np.geomspace(1, last, 50).round()]).astype(int),
            30,
            along=bottom,
        ),
    )


@styled
def step_sizes(runs: Mapping[str, Mapping[float, np.ndarray]]) -> Picture:
    """F1 over training, with a panel for each problem and a line for each learning rate."""
    figure, axes = subplots(
        tr("A learning rate that is too large makes training slower"), 1, len(runs), sharey=True
    )
    for ax, (name, by_step) in zip(axes, runs.items(), strict=True):
        for (C, F), line in zip(by_step.items(), SERIES, strict=False):
            ax.plot(F, label=f"C = {C:g}", **line)
        ax.set(title=tr(name), xlabel=tr("step"), ylim=(0, 0.85))
    axes[0].set_ylabel(tr("hard F₁ on the training samples"))
    axes[0].legend(loc="lower right", ncols=2)
    return Picture(
        figure,
        tr(
            "F1 over training for four learning rates on two problems. It rises fastest at the middle "
            "rates. At the largest rate it rises slowly on the first problem and hardly at all on the "
            "second, which is more imbalanced."
        ),
    )


@styled
def stall(u: np.ndarray, y: np.ndarray) -> Picture:
    """The two shapes of delta, beside the samples' values of u after the first step."""
    title = tr("After one step, almost every sample is far outside the box")
    figure, (left, right) = subplots(title, 1, 2, height=3, width_ratios=[1, 2])
    z = np.linspace(-5, 5, 1001)
    for smoothing, line in zip(["box", "logistic"], SERIES, strict=False):
        left.plot(z, smooth_delta(z, smoothing), label=smoothing, **line)
    left.set(xlabel="u", ylabel="δ(u)")
    left.legend(loc="upper right", handlelength=1.4, borderaxespad=0)
    height = y + np.random.default_rng(0).uniform(-0.35, 0.35, len(y))
    right.plot(u[y == 0], height[y == 0], **DOTS["negative"] | {"ms": 3}, alpha=0.6)
    right.plot(u[y == 1], height[y == 1], **DOTS["positive"])
    right.axvspan(-0.5, 0.5, color=INK, lw=0.6, zorder=3)
    right.annotate(
        tr("the whole box"),
        (0, 1.28),
        (-95, 0),
        textcoords="offset points",
        va="center",
        arrowprops={"arrowstyle": "->", "color": GREY},
    )
    right.set(xlabel=tr("u after the first step"), ylabel=tr("true label"))
    right.set_yticks([1, 0], [tr("positive"), tr("negative")], rotation=90, va="center")
    return Picture(
        figure,
        tr(
            "A box of width one and a low, wide bell. In a second panel, the samples' values of u run to "
            "many hundreds on both sides of zero, so that the box is only a hairline among them."
        ),
    )


@styled
def two_hills(smooth_f: Callable[[np.ndarray], float], paths: Mapping[Any, np.ndarray]) -> Picture:
    """The smoothed F1 over a plane of two weights, with the paths that training takes."""
    figure, ax = subplots(tr("F has two local maxima, and the start decides which one is found"), height=3.8)
    slopes, intercepts = np.linspace(-10, 10, 61), np.linspace(-18, 4, 45)
    F = [[smooth_f(np.array([w1, w2])) for w1 in slopes] for w2 in intercepts]
    filled = ax.contourf(slopes, intercepts, F, np.arange(0, 0.8, 0.05), cmap="Greys_r", vmin=-0.6, vmax=0.72)
    figure.colorbar(filled, label=tr("smoothed F₁"))
    for (start, path), line in zip(paths.items(), SERIES[1:], strict=False):
        ax.plot(*path.T, label=tr("from {start}", start=start), lw=2.2, **line)
        ax.plot(*path[0], "o", color=line["color"], mec="white")
        ax.plot(*path[-1], "*", color=line["color"], mec=INK, ms=14)
    ax.set(
        xlabel=tr("weight w₁ (below 0 finds the low doses, above 0 the high doses)"),
        ylabel=tr("intercept w₂"),
    )
    ax.legend(loc="lower center", frameon=True, framealpha=1)
    return Picture(
        figure,
        tr(
            "A contour map of smoothed F1 over two weights, with a ridge on each side and low ground "
            "between. The path from zero climbs the higher ridge on the right, and the other path climbs "
            "the lower one."
        ),
    )


@styled
def explore_strays(contests: Mapping[str, Mapping[int, tuple[np.ndarray, np.ndarray, Any]]]) -> Explorer:
    """Move the outliers. Each kind and distance has its samples, and each method's weights and test F1."""
    title = tr("Outliers turn the logistic boundary, and no threshold can turn it back")
    figure, (plane, curve) = subplots(title, 1, 2, height=3.8, width_ratios=[1.7, 1])
    styles = {"F perceptron": SERIES[0], "logistic": SERIES[1], "balanced": SERIES[2]}
    distances = list(next(iter(contests.values())))
    plane.plot([], [], **DOTS["negative"], label=tr("negative"))
    plane.plot([], [], **DOTS["positive"], label=tr("positive"))
    for name, style in styles.items():
        plane.plot([], [], **style, label=tr(name))
    plane.set(xlim=(-11.5, 12.5), ylim=(-5, 15), xlabel=tr("x₁ (simulated)"), ylabel="x₂")
    curve.set(xlim=(-0.5, distances[-1] + 0.5), ylim=(0, 1), xticks=distances)
    curve.set(xlabel=tr("distance of the outliers"), ylabel=tr("F₁ on new samples"))
    figure.legend(loc="outside lower center", ncols=5)

    def draw(distance: int, kind: str) -> str:
        x, y, lines = contests[kind][distance]
        plane.plot(*x[y == 0].T, **DOTS["negative"] | {"ms": 3.5}, alpha=0.6)
        plane.plot(*x[y == 1].T, **DOTS["positive"] | {"ms": 5})
        for name, style in styles.items():
            W, F = lines[name]
            normal = W[:2] / np.hypot(*W[:2])
            nearest = -W[2] / np.hypot(*W[:2]) * normal
            plane.plot(*(nearest + np.outer([-40, 40], [-normal[1], normal[0]])).T, **style)
            curve.plot(distances, [each[name][1] for _, _, each in contests[kind].values()], **style)
            curve.plot(distance, F, "o", color=style["color"])
        scores = [f"{tr(name)} {lines[name][1]:.2f}" for name in styles]
        curve.text(0.04, 0.03, "\n".join(scores), transform=curve.transAxes)
        return f"F1: {', '.join(scores)}."

    return Explorer(
        figure,
        tr(
            "Two clouds of samples and a small group of outliers, with three straight boundaries. The "
            "F-measure perceptron's runs between the clouds, while the logistic ones are turned. Then F1 "
            "against the distance."
        ),
        draw,
        distance=Slider(tr("Outliers' distance"), distances, 9, along=curve),
        kind=Choice(tr("Which outliers"), contests, lambda name: tr(name)),
    )
