"""What the report's pictures show."""

from __future__ import annotations

import math

import numpy as np

from fmlearn._report.calibration import TOPS, Calibration
from fmlearn._report.drawing import Chart, Series
from fmlearn._report.figures import Assessment
from fmlearn.metrics import ConfusionMatrix


def _curves(figures: Assessment) -> dict[str, ConfusionMatrix]:
    theirs = figures.rival and figures.rival.curve
    return ({"rival": theirs} if theirs else {}) | {"model": figures.curve}


def _theirs(figures: Assessment, metric: str) -> str:
    return (
        f" The rival's curve is dashed, and gives {figures.rival.values[metric]:.3f}."
        if figures.rival
        else ""
    )


def roc(figures: Assessment) -> Chart:
    cm, auc = figures.in_use(figures.matrix), figures["auc"].value
    series = [
        Series("guide", "chance", [0, 1], [0, 1]),
        *(Series(whose, whose, curve.fpr, curve.tpr) for whose, curve in _curves(figures).items()),
        Series("point", "threshold", cm.fpr, cm.tpr),
    ]
    alt = f"ROC curve with area {auc:.3f}. The threshold gives recall {cm.tpr:.2f} at FPR {cm.fpr:.2f}."
    alt += _theirs(figures, "auc")
    return Chart(f"ROC curve: AUC {auc:.3f}", "false positive rate", "recall (TPR)", alt, series)


def pr(figures: Assessment) -> Chart:
    cm, ap = figures.in_use(figures.matrix), figures["average_precision"].value
    series = [
        Series("guide", "chance", [0, 1], [cm.prevalence] * 2),
        *(  # in steps, since that is the area that average precision measures
            Series(whose, whose, np.repeat(curve.recall, 2)[1:-1], np.repeat(curve.precision[1:], 2))
            for whose, curve in _curves(figures).items()
        ),
        Series("point", "threshold", cm.recall, cm.precision),
    ]
    alt = f"Precision-recall curve with average precision {ap:.3f}, where random scores give {cm.prevalence:.3f}."
    alt += _theirs(figures, "average_precision")
    return Chart(f"PR curve: average precision {ap:.3f}", "recall (TPR)", "precision (PPV)", alt, series)


def reliability(found: Calibration) -> Chart:
    x, y, low, high, n = np.array([(b.predicted, b.observed.value, *b.observed, b.n) for b in found.bins]).T
    top = next(top for top in TOPS if top >= np.nanmax([x, y, high]))
    series = [
        Series("guide", "ideal", [0, top], [0, top]),
        Series("bins", "bin, with its 95% interval", x, y, low, high, n / n.sum()),
    ]
    digits = 2 - math.floor(math.log10(found.bins[-1].end) + 0.5)
    pairs = "; ".join(f"{a:.{digits}f} and {b:.{digits}f}" for a, b in zip(x, y, strict=True))
    alt = f"Reliability curve. The mean probability and the share of positives in each bin are {pairs}."
    return Chart("Reliability curve", "predicted probability", "share that are positive", alt, series, top)
