"""Counts, curves, thresholds and their uncertainty."""

from fmlearn.metrics.counts import ConfusionMatrix, confusion_matrix
from fmlearn.metrics.curves import PrCurve, RocCurve, average_precision, pr_curve, roc_auc, roc_curve
from fmlearn.metrics.thresholds import BestThreshold, best_threshold

__all__ = [
    "BestThreshold",
    "ConfusionMatrix",
    "PrCurve",
    "RocCurve",
    "average_precision",
    "best_threshold",
    "confusion_matrix",
    "pr_curve",
    "roc_auc",
    "roc_curve",
]
