"""Figures for lesson 05, one number."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from fmlearn.language import tr
from fmlearn.metrics import ConfusionMatrix, roc_curve
from fmlearn.views.explorer import Explorer, Slider
from fmlearn.views.picture import Picture
from fmlearn.views.style import GREEN, GREY, INK, PURPLE, SERIES, styled, subplots


def _every_threshold(y: np.ndarray, scores: np.ndarray) -> tuple[np.ndarray, ConfusionMatrix]:
    """Each distinct score, from the highest down, and the counts with it as the threshold."""
    curve, positives, negatives = roc_curve(y, scores), np.sum(y == 1), np.sum(y == 0)
    tp, fp = np.rint(curve.tpr[1:] * positives), np.rint(curve.fpr[1:] * negatives)
    return curve.thresholds[1:], ConfusionMatrix(tp, positives - tp, fp, negatives - fp)


@styled
def two_means() -> Picture:
    """The ordinary and the harmonic mean of a perfect recall and any precision."""
    figure, ax = subplots(
        tr("With perfect recall, the ordinary mean stays high but F1 does not"), width=7, height=3.1
    )
    precision = np.linspace(0, 1, 101)
    ax.plot(precision, (precision + 1) / 2, label=tr("ordinary mean"), **SERIES[1])
    ax.plot(precision, 2 * precision / (precision + 1), label=tr("harmonic mean, F1"), **SERIES[0])
    ax.plot(precision, precision, label=tr("the smaller of the two"), **SERIES[3])
    ax.set(
        xlim=(0, 1), ylim=(0, 1), xlabel=tr("precision, with recall fixed at 1"), ylabel=tr("combined value")
    )
    ax.legend(loc="lower right")
    return Picture(
        figure,
        tr(
            "Two means against precision, when recall is 1. As precision falls to zero, the ordinary "
            "mean falls only to a half, while the harmonic mean curves down to zero."
        ),
    )


@styled
def explore_beta(y: np.ndarray, scores: np.ndarray) -> Explorer:
    """Curves of equal F-beta, over a model's precision and recall at every threshold."""
    thresholds, cm = _every_threshold(y, scores)
    figure, (ax, side) = subplots(
        tr("β tilts the curves of equal F, and so picks the threshold"), 1, 2, height=4.2
    )
    ax.plot(cm.recall, cm.precision, color=INK, lw=1.3, label=tr("the model, at every threshold"))
    ax.plot([], [], color=GREY, lw=0.8, label=tr("equal F, with its value"))
    ax.plot([], [], color=GREEN, ls="--", lw=1.3, label="R = βP")
    ax.plot([], [], "s", color=PURPLE, ms=8, label=tr("the best threshold"))
    ax.set(xlim=(0, 1.02), ylim=(0, 1.02), aspect="equal", xlabel=tr("recall R"), ylabel=tr("precision P"))
    side.axis("off")
    side.legend(*ax.get_legend_handles_labels(), loc="lower left", fontsize=10)
    for row, name in enumerate(
        ["β", tr("highest F"), tr("at threshold θ"), tr("misses"), tr("false alarms")]
    ):
        side.text(0.04, 0.93 - 0.09 * row, name, size=11)
    levels = [0.2, 0.4, 0.6, 0.8]
    for level in levels:  # where P = R, F is the same for every beta, so the labels never move
        ax.text(level + 0.045, level + 0.002, f"{level}", color=GREY, size=9)
    shares = np.linspace(0, 1, 400)[1:-1] ** 2
    shares = np.sort(np.r_[shares, 1 - shares])

    def draw(beta: float) -> str:
        weight = 1 / (1 + beta**2)
        for level in levels:  # share out 1/F between the terms weight/P and (1 - weight)/R
            precision, recall = weight * level / shares, (1 - weight) * level / (1 - shares)
            inside = (precision < 1.3) & (recall < 1.3)
            ax.plot(recall[inside], precision[inside], color=GREY, lw=0.8)
        ax.plot([0, 1.02 * beta], [0, 1.02], color=GREEN, ls="--", lw=1.3)
        values = cm.fbeta(beta)
        best = values.argmax()
        ax.plot(cm.recall[best], cm.precision[best], "s", color=PURPLE, ms=8)
        numbers = [(beta, 2), (values[best], 3), (thresholds[best], 2), (cm.fn[best], 0), (cm.fp[best], 0)]
        for row, (number, places) in enumerate(numbers):
            side.text(0.45, 0.93 - 0.09 * row, f"{number:.{places}f}", size=11, weight="bold")
        return tr(
            "The highest F is {f:.3f}, at threshold {threshold:.2f}. Misses {fn:.0f}, false alarms {fp:.0f}.",
            f=values[best],
            threshold=thresholds[best],
            fn=cm.fn[best],
            fp=cm.fp[best],
        )

    return Explorer(
        figure,
        tr(
            "Curves of equal F in the plane of recall and precision, crossed by the model's line from "
            "high precision to high recall. A square marks the point of that line with the highest F for "
            "the chosen beta."
        ),
        draw,
        beta=Slider("β", 2 ** np.linspace(-2, 2, 33), start=1, text="{:.2f}"),
    )


@styled
def peaks(y: np.ndarray, scores: np.ndarray, metrics: dict[str, Callable[[ConfusionMatrix], Any]]) -> Picture:
    """Several metrics at every threshold, with the peak of each marked."""
    thresholds, cm = _every_threshold(y, scores)
    figure, ax = subplots(tr("On the same scores, J peaks at a much lower threshold than the others"))
    for (name, metric), line in zip(metrics.items(), SERIES, strict=False):
        values = metric(cm)
        best = np.nanargmax(values)
        ax.plot(thresholds, values, label=name, lw=1.4, **line)
        ax.plot(thresholds[best], values[best], "s", color=line["color"], mec="white", ms=8, zorder=3)
    ax.set(
        xlim=(0, 1), ylim=(0, 0.85), xlabel=tr("threshold θ"), ylabel=tr("value (a square marks the peak)")
    )
    ax.legend(loc="lower center", ncols=len(metrics))
    return Picture(
        figure,
        tr(
            "Four metrics against the threshold. Youden's J peaks near 0.1 and then declines. F1, kappa "
            "and MCC rise more slowly, to a broad plateau between about 0.2 and 0.4."
        ),
    )
