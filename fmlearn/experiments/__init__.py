"""Experiments that put metrics, models and data together."""

from fmlearn.experiments.benchmark import keel_benchmark, keel_models
from fmlearn.experiments.comparison import Comparison
from fmlearn.experiments.cross_validation import compare
from fmlearn.experiments.scores import held_out_scores

__all__ = [
    "held_out_scores",
    "Comparison",
    "compare",
    "keel_benchmark",
    "keel_models",
]
