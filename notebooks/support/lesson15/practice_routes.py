"""A second way to the answer of each kind in practice.py, from what its question gives."""

import numpy as np
from scipy.special import expit


def hybrid_predictions(tau, log_odds, scores):
    """From the posteriors and the confidence, with no logit."""
    p = expit(log_odds)
    return np.where(np.maximum(p, 1 - p) <= tau, np.array(scores) > 0, p > 0.5).sum()


def weight_of_a_positive(beta, inside, outside):
    """How much one more TP lowers the energy, against how much one more FP raises it."""
    counts = np.add(inside, outside)

    def slope(direction):
        tp, fn, fp = (counts + np.outer([-1e-5, 1e-5], direction)).T
        return np.diff((beta**2 * fn + fp) / tp).item()

    return -slope([1, -1, 0]) / slope([0, 0, 1])


def ablation_for_a_claim(claim):
    """The model that has every part but the one in the claim, and whatever is inside that part."""
    whole = {"naive Bayes", "second stage", "kernel"}
    credited = {"first": {"naive Bayes"}, "second": {"second stage", "kernel"}, "bend": {"kernel"}}
    models = {
        "first": {"second stage", "kernel"},
        "second": {"naive Bayes"},
        "bend": {"naive Bayes", "second stage"},
        "linear": {"second stage"},
    }
    return [name for name, parts in models.items() if whole - parts == credited[claim]]
