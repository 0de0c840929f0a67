"""Figures for lesson 03, accuracy and the four rates."""

from __future__ import annotations

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from fmlearn.language import tr
from fmlearn.metrics import ConfusionMatrix, confusion_matrix
from fmlearn.views import parts
from fmlearn.views.explorer import Choice, Explorer, Slider
from fmlearn.views.picture import Picture
from fmlearn.views.style import CELL, GREY, INK, SERIES, _when_narrow, styled, subplots

# The cells in the numerator and in the denominator of each metric's fraction.
_FRACTIONS = {
    "TPR": (["TP"], ["TP", "FN"]),
    "FNR": (["FN"], ["TP", "FN"]),
    "TNR": (["TN"], ["FP", "TN"]),
    "FPR": (["FP"], ["FP", "TN"]),
    "ACC": (["TP", "TN"], ["TP", "FN", "FP", "TN"]),
}


def _fraction(cm: ConfusionMatrix, metric: str) -> tuple[int, int]:
    numerator, denominator = (
        sum(getattr(cm, cell.lower()) for cell in cells) for cells in _FRACTIONS[metric]
    )
    return numerator, denominator


def _mark_cells(ax: Axes, metric: str) -> None:
    """On a drawn matrix, outline the cells in a metric's numerator and fade those that it ignores."""
    numerator, denominator = _FRACTIONS[metric]
    for name, (x, y) in parts.CELL_CENTRES.items():
        if name in numerator:
            ax.add_artist(Rectangle((x - 0.47, y - 0.47), 0.94, 0.94, fill=False, ec=INK, lw=2, zorder=4))
        elif name not in denominator:
            ax.add_artist(Rectangle((x - 0.5, y - 0.5), 1, 1, color="white", alpha=0.82, lw=0, zorder=4))


@styled
def cells_used(cm: ConfusionMatrix) -> Picture:
    """The five metrics side by side, each as the cells that it uses."""
    figure, axes = subplots(
        tr("A rate divides one cell by its row; accuracy uses the whole table"), 1, 5, height=2.4
    )
    for ax, metric in zip(axes, _FRACTIONS, strict=True):
        for name, (x, y) in parts.CELL_CENTRES.items():
            ax.add_patch(Rectangle((x - 0.48, y - 0.48), 0.96, 0.96, color=CELL[name], alpha=0.25, lw=0))
            ax.text(x, y, f"{name}\n{getattr(cm, name.lower())}", ha="center", va="center")
        _mark_cells(ax, metric)
        ax.set(xlim=(0, 2), ylim=(0, 2), aspect="equal", xticks=[], yticks=[], xlabel=tr("prediction"))
        ax.set_title("{} = {} / {}".format(metric, *_fraction(cm, metric)), loc="center")
        ax.spines[:].set_visible(False)
    axes[0].set_ylabel(tr("true label"))
    return Picture(
        figure,
        tr(
            "Five small confusion matrices, with the numerator of each metric outlined and unused cells "
            "faded. TPR and FNR use the top row, TNR and FPR the bottom row, and accuracy outlines the "
            "diagonal of the whole table."
        ),
    )


@styled
def explore_metric(y: np.ndarray, scores: np.ndarray) -> Explorer:
    """Pick a metric, and see its cells and its fraction as the threshold moves."""
    title = tr("Each metric is a fraction, made of some of the four counts")
    figure, (left, right) = subplots(title, 1, 2, height=3.6, width_ratios=[1.7, 1])
    thresholds = np.r_[0, np.unique(scores), 1]
    matrices = [confusion_matrix(y, scores >= threshold) for threshold in thresholds]
    curves = {metric: [np.divide(*_fraction(cm, metric)) for cm in matrices] for metric in _FRACTIONS}
    left.set(
        xlim=(-0.02, 1.02), ylim=(-0.03, 1.03), xlabel=tr("threshold θ"), ylabel=tr("value of the metric")
    )
    left.set_title(" ", pad=14)  # room for the fraction
    left.grid(axis="y")
    right.set_title(tr("outlined ÷ all in colour"), loc="center", color=GREY)
    write_counts = parts.matrix(right)

    def draw(threshold: float, metric: str) -> str:
        cm = confusion_matrix(y, scores >= threshold)
        numerator, denominator = _fraction(cm, metric)
        cells = _FRACTIONS[metric]
        formula = "(TP + TN) / n" if metric == "ACC" else f"{cells[0][0]} / ({' + '.join(cells[1])})"
        left.plot(thresholds, curves[metric], color=INK, drawstyle="steps-pre")
        left.plot([threshold] * 2, [-0.03, 1.03], color=GREY, lw=0.8)
        left.plot(threshold, numerator / denominator, "s", color=INK, ms=7)
        fraction = f"{metric} = {formula} = {numerator} / {denominator} = {numerator / denominator:.3f}"
        left.text(0, 1.08, fraction, size=11.5)
        write_counts(cm)
        _mark_cells(right, metric)
        return f"{fraction}. {parts._counts(cm)}."

    return Explorer(
        figure,
        tr(
            "The chosen metric is plotted against the threshold, under its formula with the current "
            "counts filled in. A confusion matrix outlines the cells in the numerator and fades the "
            "unused ones."
        ),
        draw,
        threshold=Slider(tr("Threshold θ"), np.linspace(0, 1, 51), start=0.5, text="{:.2f}", along=left),
        metric=Choice(tr("Metric"), _FRACTIONS),
    )


@styled
def accuracy_lines(classifiers: dict[str, ConfusionMatrix]) -> Picture:
    """The accuracy that each classifier's rates would give at every prevalence."""
    figure, ax = subplots(tr("Which threshold is the most accurate depends on the prevalence"))
    for (name, cm), line in zip(classifiers.items(), SERIES, strict=False):
        ax.plot([0, 1], [cm.tnr, cm.tpr], label=name, marker="s", **line)
        look = {"va": "center", "color": line["color"]}
        _when_narrow(ax.text(-0.02, cm.tnr, f"TNR {cm.tnr:.3f}", ha="right", **look), x=-0.06)
        _when_narrow(ax.text(1.02, cm.tpr, f"TPR {cm.tpr:.3f}", **look), x=1.06)
    _when_narrow(ax, xlim=(-0.66, 1.62), xticks=[0, 0.5, 1])
    here = next(iter(classifiers.values())).prevalence
    ax.axvline(here, color=GREY, lw=0.8)
    ax.text(here + 0.01, 0.52, tr("our samples"), color=GREY)
    ax.set(xlim=(-0.17, 1.17), ylim=(0.5, 1.03), xlabel=tr("prevalence π"), ylabel=tr("accuracy"))
    ax.legend(loc="lower left")
    return Picture(
        figure,
        tr(
            "Three straight lines of accuracy against prevalence, each running from a TNR on the left to "
            "a TPR on the right. They cross, so that each threshold is the highest over some range of "
            "prevalence."
        ),
    )
