"""A second way to the answer of each kind in practice.py, from what its question gives."""

import re

import numpy as np
from sklearn.metrics import f1_score


def macro_f1(matrix):
    true, predicted = np.repeat(np.indices((3, 3)).reshape(2, 9), np.ravel(matrix), axis=1)
    return f1_score(true, predicted, average="macro")


def entity_f1(true, tagged):
    def entities(tags):
        text = "".join(f"{tag:7}" for tag in tags)
        return {(found.span(), found[1]) for found in re.finditer(r"B-(\w+) +(I-\1 +)*", text)}

    return 2 * len(entities(true) & entities(tagged)) / (len(entities(true)) + len(entities(tagged)))


def average_for_a_goal(goal, supports):
    """The metric that cannot tell apart three results which the goal calls equally good."""
    results = []
    for k in range(3):
        matrix = np.diag(supports)
        if goal == "sample":  # Five samples of class k go to the next class.
            matrix[k, k] -= 5
            matrix[k, (k + 1) % 3] += 5
        else:  # Class k is never found, and the others are perfect.
            matrix[k, k] = 0
        each = 2 * matrix.diagonal() / (supports + matrix.sum(axis=0))
        micro = 2 * matrix.trace() / (sum(supports) + matrix.sum())
        results.append([each.mean(), micro, np.average(each, weights=supports), each[2]])
    names = ["macro", "micro", "weighted", "rarest"]
    return [name for name, spread in zip(names, np.ptp(results, axis=0), strict=True) if spread < 1e-12]
