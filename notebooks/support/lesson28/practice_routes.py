"""A second way to the answer of each kind in practice.py, from what its question gives."""

import numpy as np


def next_cost_ratio(beta, tp, fn, fp):
    """From lesson 13's threshold, and lesson 09's cost ratio for that threshold."""
    precision, recall = tp / (tp + fp), tp / (tp + fn)
    threshold = precision * recall / (beta**2 * precision + recall)
    return (1 - threshold) / threshold


def soft_f1_derivative(labels, outputs, place):
    def f1(h):
        precision, recall = np.average(labels, weights=h), np.average(h, weights=labels)
        return 2 / (1 / precision + 1 / recall)

    step = 1e-6 * np.eye(4)[place]
    return (f1(outputs + step) - f1(outputs - step)) / 2e-6
