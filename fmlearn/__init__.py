"""Judging a classifier, and designing one for the measure you care about.

The metrics need only NumPy and load at once. Everything else loads on first use.
"""

from importlib import import_module
from typing import Any

from fmlearn.metrics import (
    ConfusionMatrix,
    average_precision,
    best_threshold,
    confusion_matrix,
    pr_curve,
    roc_auc,
    roc_curve,
)

_SUBPACKAGES = ["datasets", "experiments", "models", "views"]
_HOMES = {
    "BayesFMeasureClassifier": "models",
    "FMeasurePerceptron": "models",
    "NaiveBayes": "models",
    "Perceptron": "models",
}

__all__ = [
    "ConfusionMatrix",
    "average_precision",
    "best_threshold",
    "confusion_matrix",
    "pr_curve",
    "roc_auc",
    "roc_curve",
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
