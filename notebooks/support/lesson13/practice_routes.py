"""A second way to the answer of each kind in practice.py, from what its question gives."""

from itertools import product

import numpy as np
from scipy.optimize import brentq
from scipy.special import expit


def energy(tp, fn, fp, beta=1):
    return (beta**2 * fn + fp) / tp


def break_even_share(tp, fn, fp, beta):
    """Find the share at which a cell of one sample leaves the energy as it was."""
    return brentq(lambda p: energy(tp + p, fn - p, fp + 1 - p, beta) - energy(tp, fn, fp, beta), 0, 1)


def functional_derivative(weights, options):
    """By finite differences, on a single cell."""
    positives, negatives, u, h = 1.3, 2.9, 0.4, 1e-6

    def functional(u):
        inside, outside = expit(u), expit(-u)
        counts = {
            "TP": positives * inside,
            "FN": positives * outside,
            "FP": negatives * inside,
            "TN": negatives * outside,
        }
        return sum(weights[name] * counts[name] for name in weights)

    slope, delta = (functional(u + h) - functional(u - h)) / (2 * h), expit(u) * expit(-u)
    return [
        name for name, (p, m) in options.items() if np.isclose(slope, delta * (p * positives + m * negatives))
    ]


def best_region(cells):
    """Try every region, with no use of the theorem."""
    positives = sum(count for count, _ in cells)
    counts = [np.dot(inside, cells) for inside in product([0, 1], repeat=4) if any(inside)]
    return 2 / (2 + min(energy(tp, positives - tp, fp) for tp, fp in counts))
