"""Figures for lesson 07, precision and recall curves."""

from __future__ import annotations

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from fmlearn.language import tr
from fmlearn.metrics import ConfusionMatrix, pr_curve, roc_auc, roc_curve
from fmlearn.views import parts
from fmlearn.views.explorer import Explorer, Slider
from fmlearn.views.picture import Picture
from fmlearn.views.style import DOTS, GREEN, GREY, INK, PALE, PURPLE, styled, subplots

_PREVALENCES = [
    0.5,
    0.4,
    0.3,
    0.2,
    0.15,
    0.1,
    0.07,
    0.05,
    0.03,
    0.02,
    0.015,
    0.01,
    0.007,
    0.005,
    0.003,
    0.002,
    0.001,
]


def _pr_square(ax: Axes) -> None:
    ax.set(
        xlim=(-0.02, 1.02), ylim=(-0.02, 1.02), aspect="equal", xlabel=tr("recall"), ylabel=tr("precision")
    )


@styled
def two_views(y: np.ndarray, scores: np.ndarray, cm: ConfusionMatrix) -> Picture:
    """The ROC and PR curves of the same scores, with one threshold marked on both."""
    figure, (left, right) = subplots(
        tr("The same threshold has a low FPR and a low precision"), 1, 2, height=3.9
    )
    roc, pr = roc_curve(y, scores), pr_curve(y, scores)
    parts.roc_square(left)
    left.axvspan(0, cm.fpr, color=PALE, lw=0)
    left.plot(roc.fpr, roc.tpr, color=INK)
    left.set_title(tr("ROC curve"))
    _pr_square(right)
    right.fill_between(np.r_[0, pr.recall], np.r_[0, pr.precision], step="pre", color=GREEN, alpha=0.15, lw=0)
    right.plot(pr.recall, pr.precision, ".-", color=INK, lw=1, ms=3)
    right.axhline(cm.prevalence, color=GREY, ls=":", lw=1)
    right.text(0.02, cm.prevalence + 0.02, tr("guessing"), color=GREY)
    right.set_title(tr("PR curve"))
    label = tr("{tp} found,\n{fp} false alarms", tp=cm.tp, fp=cm.fp)
    for ax, point, place in [
        (left, (cm.fpr, cm.recall), (0.16, 0.62)),
        (right, (cm.recall, cm.precision), (0.2, 0.2)),
    ]:
        ax.plot(*point, "D", color=PURPLE, ms=7)
        ax.annotate(label, point, place, color=PURPLE, arrowprops={"arrowstyle": "-", "color": PURPLE})
    return Picture(
        figure,
        tr(
            "An ROC curve that stays near the top left corner, and a jagged precision-recall curve that "
            "falls from 1 to nearly 0. One threshold is marked on both: near the corner on the first, "
            "and low on the second."
        ),
    )


@styled
def explore_prevalence(y: np.ndarray, scores: np.ndarray) -> Explorer:
    """Reweight the classes, and watch the PR curve move while the ROC curve stays."""
    figure, (left, right) = subplots(
        tr("The prevalence changes the PR curve, but not the ROC curve"), 1, 2, height=3.9
    )
    fpr, tpr, _ = roc_curve(y, scores)
    parts.roc_square(left)
    left.plot(fpr, tpr, color=INK)
    left.set_title(tr("ROC curve: AUC {auc:.3f} throughout", auc=roc_auc(y, scores)))
    marked = np.argmax(tpr >= 0.8)
    left.plot(fpr[marked], tpr[marked], "D", color=PURPLE, ms=7)
    left.text(fpr[marked] + 0.05, tpr[marked] - 0.06, tr("80% recall"), color=PURPLE)
    _pr_square(right)
    real = pr_curve(y, scores)
    right.plot(real.recall, real.precision, color=GREY, alpha=0.35)
    right.set_title(tr("PR curve (pale: the real {prevalence:.0%})", prevalence=y.mean()))

    def draw(prevalence: float) -> str:
        precision = prevalence * tpr[1:] / (prevalence * tpr[1:] + (1 - prevalence) * fpr[1:])
        right.plot([0, 1], [prevalence, prevalence], color=GREY, ls=":", lw=1)
        right.plot(tpr[1:], precision, color=INK)
        right.plot(tpr[marked], precision[marked - 1], "D", color=PURPLE, ms=7)
        left.text(1, 0.13, tr("prevalence {prevalence:.1%}", prevalence=prevalence), ha="right")
        left.text(
            1,
            0.04,
            tr("precision there {precision:.3f}", precision=precision[marked - 1]),
            ha="right",
            color=PURPLE,
        )
        return tr(
            "At 80% recall the precision is {precision:.3f}. The ROC curve is unchanged.",
            precision=precision[marked - 1],
        )

    return Explorer(
        figure,
        tr(
            "A fixed ROC curve, and a precision-recall curve that sinks, with its dotted baseline, as "
            "the prevalence falls. The threshold that gives 80% recall is marked on both."
        ),
        draw,
        prevalence=Slider(tr("Prevalence π"), _PREVALENCES, start=0.01, text="{:.1%}"),
    )


@styled
def sawtooth(y: np.ndarray, scores: np.ndarray, first: int) -> Picture:
    """The start of a PR curve, with each point marked by the sample that made it."""
    figure, ax = subplots(
        tr("Precision falls at each negative, and rises again at each positive"), height=3.4
    )
    ranked, k = y[np.argsort(-scores)][:first], np.arange(1, first + 1)
    recall, precision = np.cumsum(ranked) / y.sum(), np.cumsum(ranked) / k
    ax.plot(recall, precision, color=GREY, lw=0.8)
    for label, kind, name in [
        (1, "positive", tr("a positive sample")),
        (0, "negative", tr("a negative sample")),
    ]:
        chosen = ranked == label
        ax.plot(recall[chosen], precision[chosen], **DOTS[kind] | {"ms": 8}, label=name)
    for number, x, height, label in zip(k, recall, precision, ranked, strict=True):
        ax.annotate(
            str(number),
            (x, height),
            (0, 7) if label else (-11, -5),
            textcoords="offset points",
            ha="center",
            size=8,
        )
    ax.set(
        xlabel=tr("recall (the numbers are places in the list)"),
        ylabel=tr("precision"),
        xlim=(0, None),
        ylim=(0.48, 1.06),
    )
    ax.legend(loc="upper right")
    return Picture(
        figure,
        tr(
            "The first points of a precision-recall curve form a sawtooth. Circles, for negatives, lie "
            "straight below the point before, and triangles, for positives, lie to the right and usually "
            "higher."
        ),
    )


@styled
def between_points(matrices: list[ConfusionMatrix]) -> Picture:
    """The path between the first and last matrix, on both plots, with the simulated matrices on it."""
    figure, (left, right) = subplots(
        tr("A straight line on the ROC plot is a deep curve on the PR plot"), 1, 2, height=3.9
    )
    a, b, t = matrices[0], matrices[-1], np.linspace(0, 1, 200) ** 2
    tp, fp = (1 - t) * a.tp + t * b.tp, (1 - t) * a.fp + t * b.fp
    recall, precision, line = tp / a.positives, tp / (tp + fp), (1 - t) * a.precision + t * b.precision
    parts.roc_square(left)
    left.plot(fp / a.negatives, recall, color=INK)
    left.plot([cm.fpr for cm in matrices], [cm.recall for cm in matrices], "D", color=PURPLE, ms=5)
    _pr_square(right)
    right.set(xlim=(a.recall - 0.03, 1.02), ylim=(0, a.precision + 0.2), aspect="auto")
    right.fill_between(recall, precision, line, color=PALE, lw=0)
    right.plot(recall, line, "--", color=GREEN, label=tr("linear interpolation"))
    right.plot(recall, precision, color=INK, label=tr("the true path"))
    dots = [cm.recall for cm in matrices], [cm.precision for cm in matrices]
    right.plot(*dots, "D", color=PURPLE, ms=5, label=tr("simulation"))
    right.legend(loc="upper right")
    return Picture(
        figure,
        tr(
            "Simulated randomised classifiers between two thresholds fall on a straight line in the ROC "
            "plot. In the precision-recall plot they fall on a curve that lies far below the straight "
            "line between its ends."
        ),
    )


@styled
def empty_axes() -> Axes:
    """Axes for scikit-learn to draw on."""
    return subplots(tr("The proteins' curve is far above its baseline"), width=5, height=4.4)[1]


@styled
def finished(ax: Any) -> Picture:
    """The figure that scikit-learn drew, with the course's labels and with alt text."""
    ax.set(xlabel=tr("recall"), ylabel=tr("precision"))
    return Picture(
        ax.figure, tr("A PR curve in steps, falling from a precision of 1 to a level baseline near 0.")
    )
