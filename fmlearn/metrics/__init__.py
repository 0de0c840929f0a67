"""Counts, curves, thresholds and their uncertainty."""

from fmlearn.metrics.confidence import Interval
from fmlearn.metrics.counts import ConfusionMatrix, confusion_matrix
from fmlearn.metrics.curves import PrCurve, RocCurve, average_precision, pr_curve, roc_auc, roc_curve
from fmlearn.metrics.delong import auc_interval, delong_test
from fmlearn.metrics.intervals import interval
from fmlearn.metrics.judges import corrected_rate
from fmlearn.metrics.plain_intervals import bootstrap_interval, wilson_interval
from fmlearn.metrics.promises import threshold_for
from fmlearn.metrics.significance import Significance, corrected_t_test, mcnemar_test, paired_t_test
from fmlearn.metrics.thresholds import BestThreshold, best_threshold

__all__ = [
    "BestThreshold",
    "ConfusionMatrix",
    "Interval",
    "PrCurve",
    "RocCurve",
    "Significance",
    "auc_interval",
    "average_precision",
    "best_threshold",
    "bootstrap_interval",
    "confusion_matrix",
    "corrected_rate",
    "corrected_t_test",
    "delong_test",
    "interval",
    "mcnemar_test",
    "paired_t_test",
    "pr_curve",
    "roc_auc",
    "roc_curve",
    "threshold_for",
    "wilson_interval",
]
