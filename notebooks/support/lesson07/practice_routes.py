"""A second way to the answer of each kind in practice.py, from what its question gives."""

import numpy as np
from sklearn.metrics import average_precision_score


def average_precision(labels):
    return average_precision_score(labels, -np.arange(len(labels)))


def missing_negatives(tp, fp, step):
    return np.average([1] * tp + [0] * fp, weights=[1] * tp + [step] * fp)


def between_two_points(high, low, t):
    """As the lesson's weighted mean of the two precisions."""
    return np.average([high[0] / sum(high), low[0] / sum(low)], weights=[(1 - t) * sum(high), t * sum(low)])
