"""A second way to the answer of each kind in practice.py, from what its question gives."""

import numpy as np


def population(prevalence, tpr, fpr, size=10_000):
    """Each member's true label and prediction."""
    shares = [prevalence * tpr, prevalence * (1 - tpr), (1 - prevalence) * fpr, (1 - prevalence) * (1 - fpr)]
    counts = np.round(size * np.array(shares)).astype(int)
    return np.repeat([1, 1, 0, 0], counts), np.repeat([1, 0, 1, 0], counts)


def ppv_from_rates(prevalence, tpr, fpr):
    truth, predicted = population(prevalence, tpr, fpr)
    return truth[predicted == 1].mean()


def false_alarms_from_curve(ratio, prevalence, flagged):
    truth, predicted = population(prevalence, tpr=0.04 * ratio, fpr=0.04)
    return flagged * np.mean(truth[predicted == 1] == 0)


def new_population(before, after):
    values = []
    for prevalence in (before, after):
        truth, predicted = population(prevalence, tpr=0.8, fpr=0.1)
        values.append([np.mean(truth[predicted == label] == label) for label in (1, 0)])
    ppv, npv = np.sign(np.subtract(values[1], values[0]))
    holds = {
        "down, up": ppv < 0 < npv,
        "up, down": npv < 0 < ppv,
        "together": ppv == npv != 0,
        "same, same": ppv == npv == 0,
    }
    return [name for name in holds if holds[name]]
