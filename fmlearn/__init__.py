"""Judging a classifier, and designing one for the measure you care about.

The metrics and their intervals load at once, and need only NumPy. McNemar's test and the t-tests import SciPy
when they are called. The report, the classifiers, the data sets and the figures load on first use.
"""

from fmlearn._lazy import on_first_use
from fmlearn.metrics import (
    ConfusionMatrix,
    auc_interval,
    average_precision,
    best_threshold,
    bootstrap_interval,
    confusion_matrix,
    corrected_rate,
    corrected_t_test,
    delong_test,
    interval,
    mcnemar_test,
    paired_t_test,
    pr_curve,
    roc_auc,
    roc_curve,
    threshold_for,
    wilson_interval,
)

__version__ = "0.3.0"

_SUBPACKAGES = ["datasets", "experiments", "models", "views"]
_HOMES = {
    "BayesFMeasureClassifier": "models",
    "FMeasurePerceptron": "models",
    "GeneralizedNaiveBayes": "models",
    "NaiveBayes": "models",
    "Perceptron": "models",
    "report": "_report.report",
    "TreeAugmentedNaiveBayes": "models",
}

__all__ = [
    "ConfusionMatrix",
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
    *_HOMES,
]

__getattr__, __dir__ = on_first_use(__name__, _HOMES | {name: name for name in _SUBPACKAGES})
