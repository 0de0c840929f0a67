"""The report's ROC and precision-recall curves."""

from __future__ import annotations

import numpy as np
from matplotlib.axes import Axes

from fmlearn.experiments._assessment import Assessment
from fmlearn.views.picture import Picture
from fmlearn.views.style import GREY, INK, POSITIVE, styled, subplots


@styled
def curves(figures: Assessment, *kinds: str) -> Picture:
    """Draw ``"roc"``, ``"pr"`` or both, each with its chance level and the threshold's point."""
    title = "The model at every threshold" if len(kinds) > 1 else ""
    figure, axes = subplots(title, 1, len(kinds), width=3.8 * len(kinds), height=3.9, squeeze=False)
    alts = [{"roc": _roc, "pr": _pr}[kind](ax, figures) for kind, ax in zip(kinds, axes[0], strict=True)]
    for ax in axes[0]:
        ax.set(xlim=(-0.03, 1.03), ylim=(-0.03, 1.03))
        ax.grid()
        ax.legend(
            loc="upper center", bbox_to_anchor=(0.45, -0.17), ncols=3, columnspacing=1, handlelength=1.5
        )
    return Picture(figure, " ".join(alts))


def _roc(ax: Axes, figures: Assessment) -> str:
    cm, auc = figures.matrix, figures.metrics["auc"].interval.value
    ax.plot(figures.curve.fpr, figures.curve.tpr, color=INK, label="model")
    ax.plot([0, 1], [0, 1], color=GREY, ls=":", label="chance")
    ax.plot(cm.fpr, cm.tpr, "D", color=POSITIVE, mec="white", ms=8, label="threshold")
    ax.set(title=f"ROC curve: AUC {auc:.3f}", xlabel="false positive rate", ylabel="recall (TPR)")
    return f"ROC curve with area {auc:.3f}. The threshold gives recall {cm.tpr:.2f} at FPR {cm.fpr:.2f}."


def _pr(ax: Axes, figures: Assessment) -> str:
    cm, curve, ap = figures.matrix, figures.curve, figures.metrics["average_precision"].interval.value
    precision = np.r_[curve.precision[1], curve.precision[1:]]
    ax.step(curve.recall, precision, where="pre", color=INK, label="model")
    ax.plot([0, 1], [cm.prevalence] * 2, color=GREY, ls=":", label="chance")
    ax.plot(cm.recall, cm.precision, "D", color=POSITIVE, mec="white", ms=8, label="threshold")
    ax.set(title=f"PR curve: average precision {ap:.3f}", xlabel="recall (TPR)", ylabel="precision (PPV)")
    return f"Precision-recall curve with average precision {ap:.3f}, where chance gives {cm.prevalence:.3f}."
