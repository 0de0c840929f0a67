"""A second way to the answer of each kind in practice.py, from what its question gives."""

import numpy as np
from sklearn.metrics import cohen_kappa_score


def f_from_counts(tp, fn, fp, beta):
    """As a weighted harmonic mean of the precision and the recall."""
    return 1 / np.average([(tp + fp) / tp, (tp + fn) / tp], weights=[1, beta**2])


def kappa_by_hand(counts):
    return cohen_kappa_score(np.repeat([1, 1, 0, 0], counts), np.repeat([1, 0, 1, 0], counts))


def lower_the_threshold(a, b, strict, lenient):
    def metrics(tp, fp):
        return np.array([(tp + b - fp) / (a + b), f_from_counts(tp, a - tp, fp, 1), tp / a - fp / b])

    improves = (metrics(*lenient) > metrics(*strict)).tolist()
    claims = {"all": [1, 1, 1], "F1 J": [0, 1, 1], "J": [0, 0, 1], "neither": [0, 0, 0]}
    return [name for name in claims if claims[name] == improves]
