"""Experiments that put metrics, models and data together."""

from fmlearn._lazy import on_first_use

_HOMES = {
    "keel_benchmark": "benchmark",
    "keel_models": "benchmark",
    "Comparison": "comparison",
    "compare": "cross_validation",
    "held_out_scores": "scores",
}

__all__ = list(_HOMES)
__getattr__, __dir__ = on_first_use(__name__, _HOMES)
