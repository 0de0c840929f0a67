"""Figures for lesson 06, ROC and AUC."""

from __future__ import annotations

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from numpy.typing import ArrayLike

from fmlearn.language import tr
from fmlearn.metrics import confusion_matrix, roc_curve
from fmlearn.metrics.curves import RocCurve
from fmlearn.views import parts
from fmlearn.views.explorer import Explorer, Slider
from fmlearn.views.picture import Picture
from fmlearn.views.style import GREEN, GREY, INK, NEGATIVE, POSITIVE, PURPLE, SERIES, styled, subplots


@styled
def small_curve(curve: RocCurve) -> Picture:
    """A short ROC curve with each point's threshold, and the two ways round each tie."""
    figure, ax = subplots(
        tr("A positive steps up, a negative steps right, a tie does both"), width=6.4, height=4.2
    )
    parts.roc_square(ax)
    fpr, tpr, thresholds = curve
    for k in np.flatnonzero((np.diff(fpr) > 0) & (np.diff(tpr) > 0)):
        ax.plot(
            fpr[k + np.array([0, 0, 1, 1, 0])], tpr[k + np.array([0, 1, 1, 0, 0])], "--", color=GREY, lw=1
        )
    ax.plot(fpr, tpr, "o-", color=INK, ms=5)
    for x, height, threshold in zip(fpr, tpr, thresholds, strict=True):
        label = "θ = ∞" if np.isinf(threshold) else f"{threshold:g}"
        offset = (0, 7) if height == 1 else (16, 0) if height == 0 else (12, -12)
        ax.annotate(label, (x, height), offset, textcoords="offset points", ha="center" if height else "left")
    ax.set_ylim(-0.02, 1.1)
    return Picture(
        figure,
        tr(
            "An ROC curve through nine points, each labelled with its threshold. It climbs twice, steps "
            "right, climbs again, crosses a dashed box on the slant where two scores tie, and runs along "
            "the top."
        ),
    )


@styled
def explore_sweep(y: np.ndarray, scores: np.ndarray) -> Explorer:
    """Lower the threshold through the scores, and watch it trace the curve."""
    title = tr("Each threshold is one point, and J is its height above the diagonal")
    figure, (left, right) = subplots(title, 1, 2, height=3.6, width_ratios=[1.45, 1])
    draw_dots = parts.score_strips(left, y, scores)
    parts.roc_square(right)
    curve = roc_curve(y, scores)
    right.plot(curve.fpr, curve.tpr, color=GREY, alpha=0.35)

    def draw(threshold: float) -> str:
        draw_dots(threshold)
        cm, passed = confusion_matrix(y, scores >= threshold), curve.thresholds >= threshold
        right.plot(curve.fpr[passed], curve.tpr[passed], color=INK)
        right.plot([cm.fpr, cm.fpr], [cm.fpr, cm.tpr], color=PURPLE, lw=2.5)
        right.plot(cm.fpr, cm.tpr, "o", color=INK, ms=7)
        right.text(1, 0.21, f"TPR {cm.tp}/{cm.positives}", ha="right")
        right.text(1, 0.12, f"FPR {cm.fp}/{cm.negatives}", ha="right")
        right.text(1, 0.03, f"J = {cm.youden_j:.3f}", ha="right", color=PURPLE, weight="bold")
        return tr(
            "TPR {tp} of {positives}, FPR {fp} of {negatives}, J = {youden_j:.3f}.",
            tp=cm.tp,
            positives=cm.positives,
            fp=cm.fp,
            negatives=cm.negatives,
            youden_j=cm.youden_j,
        )

    return Explorer(
        figure,
        tr(
            "A threshold crosses two strips of scores. The ROC curve is drawn as far as that threshold's "
            "point, and a vertical bar from the diagonal up to the point shows Youden's J."
        ),
        draw,
        threshold=Slider(tr("Threshold θ"), np.linspace(0, 1, 51), start=0.5, text="{:.2f}", along=left),
    )


@styled
def explore_pairs(y: np.ndarray, scores: np.ndarray) -> Explorer:
    """Shade the pairs that the positive wins, and lay the ROC curve over them."""
    title = tr("The pairs that the positive wins fill the area under the ROC curve")
    figure, (ax, side) = subplots(title, 1, 2, height=3.9, width_ratios=[1.5, 1])
    negatives = np.sort(scores[y == 0])[::-1]
    A, B = int(np.sum(y == 1)), len(negatives)
    ax.vlines(range(B + 1), 0, A, color=GREY, lw=0.5)
    ax.hlines(range(A + 1), 0, B, color=GREY, lw=0.5)
    ax.set(xlim=(-0.75, B + 0.05), ylim=(-0.05, A + 0.05), yticks=[])
    ax.set(xlabel=tr("score of the negative"), ylabel=tr("score of the positive, with its bonus"))
    ax.set_xticks(np.arange(B) + 0.5, [f"{score:.2f}" for score in negatives], color=NEGATIVE)
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    side.set(xlim=(0, 1), ylim=(0, 1))
    side.set_axis_off()
    side.text(0.05, 0.85, tr("Counting the {pairs} pairs", pairs=A * B), weight="bold", color=GREEN)
    side.text(0.05, 0.30, tr("Moving the threshold"), weight="bold")
    for label, height in [
        (tr("won"), 0.75),
        (tr("tied"), 0.66),
        (tr("share, with ties as half"), 0.57),
        (tr("area"), 0.20),
    ]:
        side.text(0.05, height, label)

    def draw(bonus: float) -> str:
        moved = np.round(scores + bonus * (y == 1), 10)
        positives = np.sort(moved[y == 1])[::-1]
        won, tied = positives[:, None] > negatives, positives[:, None] == negatives
        cells = [[(j, i), (j + 1, i), (j + 1, i + 1), (j, i + 1)] for i, j in np.argwhere(won)]
        cells += [[(j, i), (j + 1, i), (j + 1, i + 1), (j, i)] for i, j in np.argwhere(tied)]
        shading = Path.make_compound_path_from_polys(np.reshape(cells, (-1, 4, 2)))
        ax.add_artist(PathPatch(shading, color=GREEN, alpha=0.35, lw=0))
        curve = roc_curve(y, moved)
        ax.plot(curve.fpr * B, curve.tpr * A, color=INK, lw=2.5)
        for row, score in enumerate(positives):
            ax.text(-0.12, row + 0.5, f"{score:.2f}", ha="right", va="center", color=POSITIVE)
        points = won.sum() + tied.sum() / 2
        side.text(0.75, 0.75, str(won.sum()))
        side.text(0.75, 0.66, str(tied.sum()))
        side.text(0.75, 0.57, f"{points / (A * B):.3f}")
        area = np.trapezoid(curve.tpr, curve.fpr)
        side.text(0.75, 0.20, f"{area:.3f}")
        return tr(
            "Pairs won {won}, tied {tied}. Share {share:.3f}, area {area:.3f}.",
            won=won.sum(),
            tied=tied.sum(),
            share=points / (A * B),
            area=area,
        )

    return Explorer(
        figure,
        tr(
            "A grid with a row for each positive and a column for each negative. Cells that the positive "
            "wins are shaded and ties are half shaded. The ROC curve runs exactly along the edge of the "
            "shading."
        ),
        draw,
        bonus=Slider(
            tr("Bonus for positives"), np.linspace(-0.85, 0.3, 24).round(2) + 0, start=0, text="{:+.2f}"
        ),
    )


def _curves(ax: Axes, title: str, curves: dict[str, RocCurve]) -> None:
    parts.roc_square(ax)
    for (name, curve), line in zip(curves.items(), SERIES, strict=False):
        ax.plot(
            curve.fpr,
            curve.tpr,
            label=tr("{name}: AUC {auc:.3f}", name=name, auc=np.trapezoid(curve.tpr, curve.fpr)),
            **line,
        )
    ax.set_title(title)
    ax.legend(loc="upper center", bbox_to_anchor=(0.5, -0.17))


@styled
def below_half(
    thyroid_y: ArrayLike, tsh: ArrayLike, blocks_y: ArrayLike, height: ArrayLike, oddness: ArrayLike
) -> Picture:
    """Two real scores with an area under one half, each beside its repair."""
    figure, (left, right) = subplots(tr("A low area need not mean a useless measurement"), 1, 2, height=4.4)
    flipped = roc_curve(thyroid_y, -np.asarray(tsh))
    _curves(
        left,
        tr("Thyroid: positives have low values"),
        {"TSH": roc_curve(thyroid_y, tsh), tr("minus TSH"): flipped},
    )
    heights = {
        tr("height"): roc_curve(blocks_y, height),
        tr("factor from typical"): roc_curve(blocks_y, oddness),
    }
    _curves(right, tr("Page blocks: positives at both ends"), heights)
    return Picture(
        figure,
        tr(
            "First, the curve for TSH stays near the bottom right corner, and its negation near the top "
            "left. Next, the curve for height rises, runs flat across the diagonal and rises again, "
            "while distance from the typical height stays far above the diagonal."
        ),
    )


@styled
def crossing(grades: dict[str, RocCurve], shapes: dict[str, RocCurve]) -> Picture:
    """Two pairs of curves that cross. The first is enlarged where it does."""
    figure, (left, right) = subplots(
        tr("When curves cross, the better score depends on the FPR that you accept"), 1, 2, height=4.4
    )
    _curves(
        left, tr("Biopsies: the left quarter, enlarged"), {tr(name): curve for name, curve in grades.items()}
    )
    for curve, line in zip(grades.values(), SERIES, strict=False):
        left.plot(curve.fpr, curve.tpr, "o", color=line["color"], ms=3.5)
    left.set(xlim=(-0.005, 0.255), aspect=0.25)
    _curves(right, tr("Vehicles: nearly equal areas"), {tr(name): curve for name, curve in shapes.items()})
    return Picture(
        figure,
        tr(
            "Two panels of crossing ROC curves. Clump thickness is higher at the very lowest false "
            "positive rates and epithelial size after that. Compactness is higher at low rates and "
            "radius ratio at medium ones."
        ),
    )


@styled
def empty_axes() -> Axes:
    """Axes for scikit-learn to draw on."""
    return subplots(tr("The default threshold is one point of many"), width=5, height=4.4)[1]


@styled
def finished(ax: Any) -> Picture:
    """The figure that scikit-learn drew, with the course's labels and with alt text."""
    ax.set(xlabel=tr("false positive rate"), ylabel=tr("true positive rate"))
    return Picture(
        ax.figure, tr("The scores' ROC curve, and under it two straight lines that meet it at one point.")
    )
