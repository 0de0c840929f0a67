"""A second way to the answer of each kind in practice.py, from what its question gives."""

import numpy as np
from sklearn.dummy import DummyClassifier
from sklearn.metrics import accuracy_score


def accuracy_at_threshold(scores, labels, theta):
    return accuracy_score(labels, np.digitize(scores, [theta]))


def majority_baseline(n, positives):
    X, y = np.zeros((n, 1)), np.arange(n) < positives
    return DummyClassifier().fit(X, y).score(X, y)


def kind_of_metric(use):
    """The job decides which changes to the scores are harmless. The metric should ignore just those."""
    scores = np.array([0.9, 0.6, 0.4, 0.1])
    changes = [scores / 2, scores[[1, 0, 3, 2]]]
    job = {"predictions": lambda s: s >= 0.5, "order": np.argsort, "values": lambda s: s}[use]
    harmless = [np.array_equal(job(scores), job(changed)) for changed in changes]
    ignores = {"predictions": [False, True], "order": [True, False], "values": [False, False]}
    return [name for name in ignores if ignores[name] == harmless]
