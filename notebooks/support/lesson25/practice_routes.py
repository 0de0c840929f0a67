"""A second way to the answer of each kind in practice.py, from what its question gives."""

import numpy as np


def fairness_criterion(counts):
    """Each criterion says that two things are independent, so a two-by-two table has the determinant 0."""
    tp, fn, fp, tn = np.transpose(counts)

    def independent(first, second):
        return first[0] * second[1] == first[1] * second[0]

    holds = {
        "flagged": independent(tp + fp, fn + tn),
        "recall": independent(tp, fn),
        "precision": independent(tp, fp),
        "odds": independent(tp, fn) and independent(fp, tn),
    }
    return [name for name in holds if holds[name]]


def kind_of_shift(old, new):
    """What each explanation must leave as it was."""
    same = np.isclose(old, new, atol=0.015)
    holds = {
        "prevalence": same[2:].all(),
        "covariate": np.isclose(new[0], new[1], atol=0.015),
        "concept": same[1],
        "chance": same.all(),
    }
    return [name for name in holds if holds[name]]
