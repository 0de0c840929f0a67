"""The figure for lesson 00, start here."""

from __future__ import annotations

import numpy as np
from matplotlib.lines import Line2D

from fmlearn.metrics import confusion_matrix
from fmlearn.views.picture import Picture
from fmlearn.views.style import DOTS, styled, subplots

_ACROSS = 7


@styled
def who_was_found(y: np.ndarray, predictions: dict[str, np.ndarray]) -> Picture:
    """For each classifier, a mark for every positive and for every false alarm."""
    title = "Nearly the same accuracy, and very different results"
    figure, axes = subplots(title, 1, len(predictions), height=3.7, sharex=True, sharey=True)
    for ax, (name, predicted) in zip(axes, predictions.items(), strict=True):
        cm = confusion_matrix(y, predicted)
        below = -(-cm.positives // _ACROSS) * _ACROSS + _ACROSS  # false alarms start after an empty row
        for cell, first, count in [("TP", 0, cm.tp), ("FN", cm.tp, cm.fn), ("FP", below, cm.fp)]:
            row, column = np.divmod(first + np.arange(count), _ACROSS)
            ax.plot(column, -row, **dict(DOTS[cell], ms=10))
        ax.set_title(f"{name}\n{cm.accuracy:.1%} accurate, finds {cm.tp} of {cm.positives}")
        ax.set_xlim(-0.4, _ACROSS + 0.5)
        ax.set_axis_off()
    names = {"TP": "found", "FN": "missed", "FP": "false alarm"}
    marks = [Line2D([], [], **{**DOTS[cell], "ms": 9}, label=label) for cell, label in names.items()]
    figure.legend(handles=marks, loc="outside lower left", ncols=3, fontsize=10)
    return Picture(
        figure,
        "Three grids of marks, one for each classifier, all of nearly equal accuracy. The first misses every "
        "positive, the second finds a few, and the third finds more and raises more false alarms.",
    )
