"""Judging a classifier, and designing one for the measure you care about.

The metrics need only NumPy and load at once. Everything else loads on first use.
"""

from importlib import import_module
from typing import Any

from fmlearn.metrics import (
    ConfusionMatrix,
    auc_interval,
    average_precision,
    best_threshold,
    bootstrap_interval,
    confusion_matrix,
    corrected_t_test,
    delong_test,
    mcnemar_test,
    paired_t_test,
    pr_curve,
    roc_auc,
    roc_curve,
    wilson_interval,
)

_SUBPACKAGES = ["datasets", "experiments", "models", "views"]
_HOMES = {
    "BayesFMeasureClassifier": "models",
    "FMeasurePerceptron": "models",
    "GeneralizedNaiveBayes": "models",
    "NaiveBayes": "models",
    "Perceptron": "models",
    "report": "views.report",
    "TreeAugmentedNaiveBayes": "models",
}

__all__ = [
    "ConfusionMatrix",
    "auc_interval",
    "average_precision",
    "best_threshold",
    "bootstrap_interval",
    "confusion_matrix",
    "corrected_t_test",
    "delong_test",
    "mcnemar_test",
    "paired_t_test",
    "pr_curve",
    "roc_auc",
    "roc_curve",
    "wilson_interval",
    *_HOMES,
]


def __getattr__(name: str) -> Any:
    if name in _SUBPACKAGES:
        return import_module(f"fmlearn.{name}")
    if name in _HOMES:
        return getattr(import_module(f"fmlearn.{_HOMES[name]}"), name)
    raise AttributeError(f"module 'fmlearn' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, *_SUBPACKAGES]
