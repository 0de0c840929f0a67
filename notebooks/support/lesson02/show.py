"""Figures for lesson 02, the confusion matrix."""

from __future__ import annotations

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from fmlearn.language import tr
from fmlearn.metrics import confusion_matrix
from fmlearn.views import parts
from fmlearn.views.explorer import Explorer, Slider
from fmlearn.views.picture import Picture
from fmlearn.views.style import CELL, GREY, styled, subplots

_SCORE = tr("score (estimated probability of malignancy)")


@styled
def five_scores(y: np.ndarray, scores: np.ndarray, threshold: float) -> Picture:
    """A handful of scores on a line, beside the matrix that a threshold makes of them."""
    title = tr("The true label and the threshold divide the samples into four groups")
    figure, (left, right) = subplots(title, 1, 2, height=2.9, width_ratios=[2.2, 1])
    parts.score_strips(left, y, scores)(threshold)
    left.set_xlim(0, 1)
    for label, score in zip(y, scores, strict=True):
        left.text(score, label + 0.13, f"{score:.2f}", ha="left" if score >= threshold else "right")
    for name, x, height in [("FN", 0.01, 0.58), ("TP", 0.94, 0.58), ("TN", 0.01, -0.42), ("FP", 0.94, -0.42)]:
        left.text(x, height, name, weight="bold", color=GREY)
    left.set_title(tr("Predicted positive when the score is {threshold:g} or more", threshold=threshold))
    parts.matrix(right)(confusion_matrix(y, scores >= threshold))
    return Picture(
        figure,
        tr(
            "Five scores in two rows, positives above negatives. A vertical threshold line divides the "
            "rows into four regions, and a two-by-two table counts the dots in each."
        ),
    )


@styled
def overlap(y: np.ndarray, scores: np.ndarray) -> Picture:
    """Real scores, with the range in which both classes occur shaded."""
    figure, ax = subplots(tr("Real scores overlap: no vertical line separates the classes"), height=2.9)
    ax.axvspan(scores[y == 1].min(), scores[y == 0].max(), color=GREY, alpha=0.12, lw=0)
    parts.score_strips(ax, y, scores, _SCORE)()
    return Picture(
        figure,
        tr(
            "Two strips of dots. Malignant samples crowd at high scores and benign ones at low scores, "
            "but a shaded band that covers most of the scale holds samples of both kinds."
        ),
    )


@styled
def explore_threshold(y: np.ndarray, scores: np.ndarray) -> Explorer:
    """Move the threshold over the scores, and watch the matrix."""
    title = tr("Moving the threshold trades one kind of error for the other")
    figure, (left, right) = subplots(title, 1, 2, height=3.2, width_ratios=[2.2, 1])
    draw_dots = parts.score_strips(left, y, scores, _SCORE)
    write_counts = parts.matrix(right)

    def draw(threshold: float) -> str:
        draw_dots(threshold)
        cm = confusion_matrix(y, scores >= threshold)
        write_counts(cm)
        return f"{parts._counts(cm)}."

    return Explorer(
        figure,
        tr(
            "A threshold line crosses two strips of scores. Misses and false alarms are outlined, and a "
            "confusion matrix counts each outcome."
        ),
        draw,
        threshold=Slider(tr("Threshold θ"), np.linspace(0, 1, 51), start=0.5, text="{:.2f}", along=left),
    )


@styled
def errors_by_threshold(y: np.ndarray, scores: np.ndarray) -> Picture:
    """The two kinds of error at every threshold."""
    figure, ax = subplots(tr("As the threshold rises, false alarms only fall and misses only rise"), height=3)
    thresholds = np.r_[0, np.unique(scores), 1]
    matrices = [confusion_matrix(y, scores >= threshold) for threshold in thresholds]
    ax.step(thresholds, [cm.fp for cm in matrices], color=CELL["FP"], label=tr("false alarms (FP)"))
    ax.step(thresholds, [cm.fn for cm in matrices], color=CELL["FN"], ls="--", label=tr("misses (FN)"))
    ax.set(xlabel=tr("threshold θ"), ylabel=tr("number of samples"), xlim=(0, 1), ylim=(0, None))
    ax.legend(loc="upper center")
    return Picture(
        figure,
        tr(
            "Two staircases against the threshold. False alarms drop steeply and then level off towards "
            "zero, while misses rise slowly from zero. They are never both zero."
        ),
    )


@styled
def empty_axes() -> Axes:
    """Axes for scikit-learn to draw on."""
    return subplots(tr("Most of the mistakes are misses"), width=5)[1]


@styled
def finished(ax: Any) -> Picture:
    """The figure that scikit-learn drew, with the course's labels and with alt text."""
    ax.set(xlabel=tr("predicted label"), ylabel=tr("true label"))
    return Picture(
        ax.figure,
        tr("A confusion matrix with the malignant row first. It has more misses than false alarms."),
    )
