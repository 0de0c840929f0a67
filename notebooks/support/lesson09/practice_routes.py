"""A second way to the answer of each kind in practice.py, from what its question gives."""

import numpy as np
from scipy.optimize import brentq


def threshold_from_costs(miss, alarm):
    """Try every threshold on calibrated scores that are spread evenly."""
    p = np.linspace(0, 1, 100_001)
    return p[np.argmin(np.cumsum(miss * p) + np.cumsum(alarm * (1 - p[::-1]))[::-1])]


def cheapest_within_limit(rows, ratio, limit):
    """From the saving over always predicting negative."""
    saving = {name: ratio * tp - fp for name, tp, _, fp in rows if tp + fp <= limit}
    return [name for name in saving if saving[name] == max(saving.values())]


def undo_class_weight(w, q):
    return brentq(lambda p: np.average([1, 0], weights=[w * p, 1 - p]) - q, 0, 1)
