"""A second way to the answer of each kind in practice.py, from what its question gives."""

import numpy as np
from scipy.optimize import brentq


def labels_for_recall(recall, margin, prevalence):
    """Search for the number of rows at which two standard errors equal the margin."""
    return brentq(lambda n: 2 * np.sqrt(recall * (1 - recall) / (n * prevalence)) - margin, 1, 1e7)


def weighted_recall(steps, found):
    """Copy each labelled positive once for every row that it represents."""
    predicted = np.repeat([0, 0, 1], found)
    return np.repeat(predicted, np.repeat(steps, found)).mean()
