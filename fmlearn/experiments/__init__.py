"""Experiments that put metrics, models and data together."""

from fmlearn.experiments.comparison import Comparison
from fmlearn.experiments.cross_validation import compare

__all__ = [
    "Comparison",
    "compare",
]
