"""A second way to the answer of each kind in practice.py, from what its question gives."""

import numpy as np
from sklearn.metrics import confusion_matrix


def samples(counts):
    return np.repeat([1, 1, 0, 0], counts), np.repeat([1, 0, 1, 0], counts)


def rates(counts):
    shares = confusion_matrix(*samples(counts), normalize="true").ravel()
    return dict(zip(["TNR", "FPR", "FNR", "TPR"], shares, strict=True))


def rate_from_matrix(counts, rate):
    return rates(counts)[rate]


def accuracy_elsewhere(tpr, fpr, prevalence):
    shares = np.repeat([prevalence, 1 - prevalence], 2) * [tpr, 1 - tpr, fpr, 1 - fpr]
    truth, predicted = samples(np.round(10_000 * shares).astype(int))
    return np.mean(truth == predicted)


def rate_in_requirement(label, prediction):
    counts = (7, 3, 2, 18)
    truth, predicted = samples(counts)
    share = np.mean(predicted[truth == label] == prediction)
    return [name for name, value in rates(counts).items() if np.isclose(value, share)]
