"""Drawings that several lessons use, each on axes that the caller provides."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from numpy.typing import ArrayLike

from fmlearn.language import tr
from fmlearn.metrics import ConfusionMatrix
from fmlearn.views.style import CELL, DOTS, GREY, INK

#: The centre of each cell of a drawn matrix, whose cells are unit squares.
CELL_CENTRES = {"TP": (0.5, 1.5), "FN": (1.5, 1.5), "FP": (0.5, 0.5), "TN": (1.5, 0.5)}


def matrix(ax: Axes) -> Callable[[ConfusionMatrix], None]:
    """Draw an empty confusion matrix, and return the function that writes counts into it."""
    for name, (x, y) in CELL_CENTRES.items():
        ax.add_patch(Rectangle((x - 0.48, y - 0.48), 0.96, 0.96, color=CELL[name], alpha=0.25, lw=0))
        ax.plot(x - 0.2, y + 0.29, **DOTS[name])
        ax.text(x - 0.07, y + 0.28, name, va="center", weight="bold")
    ax.set(xlim=(0, 2), ylim=(0, 2), aspect="equal", xlabel=tr("prediction"), ylabel=tr("true label"))
    ax.set_xticks([0.5, 1.5], [tr("positive"), tr("negative")])
    ax.set_yticks([1.5, 0.5], [tr("positive"), tr("negative")], rotation=90, va="center")
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)

    def write(cm: ConfusionMatrix) -> None:
        for name, (x, y) in CELL_CENTRES.items():
            ax.text(x, y - 0.1, f"{getattr(cm, name.lower()):,.0f}", size=17, ha="center", va="center")

    return write


def _counts(cm: ConfusionMatrix) -> str:
    """The matrix in words, for an explorer's reading."""
    return ", ".join(f"{name} {getattr(cm, name.lower()):,.0f}" for name in CELL_CENTRES)


def score_strips(ax: Axes, y: ArrayLike, scores: ArrayLike, xlabel: str = tr("score")) -> Callable[..., None]:
    """Set out a strip of dots for each class, and return the function that draws them.

    Called with a threshold, that function marks it and colours each dot by its outcome.
    """
    positive, s = np.asarray(y) == 1, np.asarray(scores, dtype=float)
    scatter = np.random.default_rng(0).uniform(-0.38, 0.38, len(s)) if len(s) > 30 else 0
    height = positive + scatter
    margin = 0.06 * np.ptp(s)
    ax.set(
        xlim=(s.min() - margin, s.max() + margin), ylim=(-0.5, 1.5), xlabel=xlabel, ylabel=tr("true label")
    )
    ax.set_yticks([1, 0], [tr("positive"), tr("negative")], rotation=90, va="center")
    ax.tick_params(axis="y", length=0)
    ax.axhline(0.5, color=GREY, lw=0.5)

    def draw(threshold: float | None = None) -> None:
        groups = {"negative": ~positive, "positive": positive}
        if threshold is not None:
            flagged = s >= threshold
            groups = {"TN": ~positive & ~flagged, "TP": positive & flagged}
            groups |= {"FP": ~positive & flagged, "FN": positive & ~flagged}
            ax.plot([threshold, threshold], [-0.5, 1.5], color=INK, lw=1.5)
        for name, chosen in groups.items():
            ax.plot(s[chosen], height[chosen], **DOTS[name])

    return draw


def roc_square(ax: Axes) -> None:
    """Set out the axes of an ROC curve, with the diagonal of guessing."""
    ax.plot([0, 1], [0, 1], color=GREY, ls=":", lw=1)
    ax.set(xlim=(-0.02, 1.02), ylim=(-0.02, 1.02), aspect="equal")
    ax.set(xlabel=tr("false positive rate"), ylabel=tr("true positive rate"))
