"""Figures for lesson 12, the perceptron."""

from __future__ import annotations

from typing import Any

import numpy as np

from fmlearn.language import tr
from fmlearn.models.energy import augment
from fmlearn.views.explorer import Choice, Explorer, Slider
from fmlearn.views.picture import Picture
from fmlearn.views.style import (
    DOTS,
    GREEN,
    GREY,
    INK,
    NEGATIVE,
    PALE,
    POSITIVE,
    PURPLE,
    SERIES,
    styled,
    subplots,
)

_UPDATES = 50  # that the explorer steps through


@styled
def descent(paths: dict[float, np.ndarray]) -> Picture:
    """The path of gradient descent on the loss w², for each learning rate."""
    figure, axes = subplots(
        tr("The learning rate C decides whether gradient descent converges"), 1, len(paths), height=2.7
    )
    for ax, (step, path) in zip(axes, paths.items(), strict=True):
        w = np.linspace(-1.1, 1.1, 100) * np.abs(path).max()
        ax.plot(w, w**2, color=PALE, lw=3)
        ax.plot(path, path**2, "o-", color=INK, lw=1, ms=4)
        ax.plot(path[0], path[0] ** 2, "s", color=GREEN, label=tr("start"))
        ax.set(title=f"C = {step:g}", xlabel=tr("weight w"), ylabel=tr("loss J"))
    axes[0].legend(loc="upper center")
    return Picture(
        figure,
        tr(
            "Three paths on a parabola. With a small learning rate, the path goes slowly down one side. "
            "With a larger one it zigzags to the minimum. With the largest it zigzags upwards and away."
        ),
    )


@styled
def weight_space(pair: np.ndarray, path: np.ndarray) -> Picture:
    """The updates on a positive and a negative sample, in the plane of the two weights."""
    figure, ax = subplots(
        tr("The weights zigzag, but move steadily towards the wedge of solutions"), height=4.2
    )
    w = np.array([-1.0, 4.0])
    lower, upper = (-X[0] / X[1] * w for X in pair)
    ax.fill(
        [0, w[1], w[1]], [0, lower[1], upper[1]], color=GREEN, alpha=0.2, lw=0, label=tr("both are correct")
    )
    ax.plot(w, lower, color=POSITIVE, label=tr("the positive is correct above this line"))
    ax.plot(w, upper, color=NEGATIVE, ls="--", label=tr("the negative is correct below this line"))
    for start, end in zip(path[:-1], path[1:], strict=True):
        ax.annotate("", end, start, arrowprops={"arrowstyle": "->", "color": INK, "lw": 1})
    ax.plot(*path[0], "s", color=INK, label=tr("start"))
    ax.plot(*path[-1], "*", color=INK, ms=13, label=tr("end"))
    ax.set(xlim=w, ylim=(-4, 1.5), aspect="equal", xlabel=tr("weight $w_1$"), ylabel=tr("intercept $w_2$"))
    ax.legend(loc="center left", bbox_to_anchor=(1.03, 0.5))
    return Picture(
        figure,
        tr(
            "Two lines through the origin enclose a narrow wedge that opens down and to the right. "
            "Arrows zigzag from the origin across the wedge and back, moving along it until one lands "
            "inside."
        ),
    )


@styled
def explore_updates(
    problems: dict[str, tuple[np.ndarray, np.ndarray]], histories: dict[str, Any]
) -> Explorer:
    """Step through the updates on each problem. ``histories`` holds each fitted model's ``history_``."""
    title = tr("Each update helps one sample, and may make others wrong")
    figure, (left, right) = subplots(title, 1, 2, height=3.9, width_ratios=[1, 1.15])
    left.set(xlim=(-3, 5), ylim=(-2, 5), xlabel=tr("feature $x_1$"), ylabel=tr("feature $x_2$"))
    left.set_title(tr("Shaded: predicted positive"))
    right.set(xlim=(-1, _UPDATES + 1), ylim=(-0.4, 16), xlabel=tr("updates"), ylabel=tr("samples wrong"))
    right.set_yticks(range(0, 13, 2))
    left.plot([], [], color=INK, label=tr("boundary now"))
    left.plot([], [], color=GREY, ls=":", label=tr("before this update"))
    left.plot([], [], "o", ms=10, mfc="none", mec=PURPLE, mew=1.8, label=tr("sample just added"))
    figure.legend(loc="outside lower left", ncols=2)
    wrong = {
        name: (augment(x) @ histories[name].W.T) * (2 * y[:, None] - 1) <= 0
        for name, (x, y) in problems.items()
    }

    def boundary(W: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Two far points of the line u = 0, and a long stride into the positive side."""
        length = np.hypot(W[0], W[1])
        normal = W[:2] / length
        return -W[2] / length * normal + np.outer([-30, 30], [-normal[1], normal[0]]), 60 * normal

    def draw(update: int, data: str) -> str:
        (x, y), history = problems[data], histories[data]
        k = min(update, len(history.sample))
        W, mistakes = history.W[k], wrong[data][:, k]
        if W[:2].any():
            line, stride = boundary(W)
            left.fill(*np.vstack([line, line[::-1] + stride]).T, color=POSITIVE, alpha=0.1, lw=0)
            left.plot(*line.T, color=INK)
        if k and history.W[k - 1, :2].any():
            left.plot(*boundary(history.W[k - 1])[0].T, color=GREY, ls=":")
        for cell, label, mistaken in ("TP", 1, False), ("FN", 1, True), ("TN", 0, False), ("FP", 0, True):
            left.plot(*x[(y == label) & (mistakes == mistaken)].T, **DOTS[cell] | {"ms": 8})
        if k:
            left.plot(*x[history.sample[k - 1]], "o", ms=17, mfc="none", mec=PURPLE, mew=1.8)
        counts = wrong[data][:, : k + 1].sum(axis=0)
        right.plot(counts, color=INK, lw=1.2)
        right.plot(k, counts[-1], "o", color=INK)
        weights = tuple(map(round, W))
        if counts[-1]:
            reading = tr("Update {k}: W = {weights}, {wrong} wrong", k=k, weights=weights, wrong=counts[-1])
        else:
            reading = tr("Update {k}: W = {weights}, converged", k=k, weights=weights)
        right.text(1, 15.8, reading, va="top")
        return tr("{reading}.", reading=reading)

    return Explorer(
        figure,
        tr(
            "A straight boundary swings among triangles and circles, with the sample that caused the "
            "last update ringed. In a second panel, the number of wrong samples jumps up and down from "
            "one update to the next."
        ),
        draw,
        update=Slider(tr("Update"), range(_UPDATES + 1), start=14, along=right),
        data=Choice(tr("Samples"), problems, text=lambda name: tr(name)),
    )


@styled
def squeeze(path: np.ndarray, W_star: np.ndarray, margin: float, radius: float) -> Picture:
    """The four quantities of the convergence proof, for a run with C = 1."""
    figure, ax = subplots(tr("The length of the weights lies between two bounds, which must meet"))
    most = (radius / margin) ** 2
    k = np.linspace(0, 1.15 * most, 400)
    ax.fill_between(k, k * margin, np.sqrt(k) * radius, where=k <= most, color=PALE, alpha=0.5, lw=0)
    ax.plot(k, np.sqrt(k) * radius, **SERIES[2], label=tr(r"upper bound $\sqrt{k}\,r$"))
    ax.plot(np.linalg.norm(path, axis=1), "o-", color=INK, lw=0.8, ms=3, label=tr("length of $W$"))
    ax.plot(path @ W_star, "x", color=INK, ms=4, label=tr("progress along $W^*$"))
    ax.plot(k, k * margin, **SERIES[1], label=tr(r"lower bound $k\,\gamma$"))
    ax.plot([most, most], [0, most * margin], color=GREY, lw=0.8)
    ax.text(most - 1, 0.8, tr("at most {most:.0f} updates", most=most), ha="right")
    ax.set(xlabel=tr("updates k"), ylabel=tr("size, in units of C"), xlim=(0, k[-1]), ylim=(0, None))
    ax.legend(loc="upper left")
    return Picture(
        figure,
        tr(
            "A square-root curve starts above a straight line, and the line overtakes it. The length of "
            "the weights and their progress stay between the two, and the run ends well before they meet."
        ),
    )


@styled
def restless(traces: dict[str, np.ndarray]) -> Picture:
    """Training F1 after each of the last updates of several runs."""
    title = tr("On overlapping classes the perceptron never converges")
    figure, axes = subplots(title, len(traces), height=4, sharex=True)
    for ax, (name, f1) in zip(axes, traces.items(), strict=True):
        ax.plot(np.arange(1 - len(f1), 1), f1, color=INK, lw=0.8)
        ax.plot(0, f1[-1], "D", color=GREEN)
        ax.set(title=tr(name), ylabel=tr("training F1"), ylim=(-0.04, 1))
    axes[-1].set_xlabel(tr("updates, counted back from the end of training (the diamond)"))
    return Picture(
        figure,
        tr(
            "Two jagged traces of F1 over the last updates of training, for the biopsies and for yeast3. "
            "Both swing over much of the scale right up to the end, and show no trend."
        ),
    )
