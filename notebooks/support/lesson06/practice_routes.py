"""A second way to the answer of each kind in practice.py, from what its question gives."""

import numpy as np
from sklearn.metrics import roc_auc_score


def auc_from_pairs(positives, negatives):
    return roc_auc_score([1] * len(positives) + [0] * len(negatives), positives + negatives)


def crossing_curves(fprs, tprs, negatives, alarms):
    found = {
        name: np.interp(range(alarms + 1), np.multiply(fprs, negatives), tprs[name]).max() for name in tprs
    }
    return [name for name in found if found[name] > max(found.values()) - 0.05]


def auc_after_a_change(auc, change, values):
    """Make scores that have this AUC, and change them."""
    wins = round(100 * auc)
    y, s = np.repeat([1, 1, 0], [wins, 100 - wins, 1]), np.repeat([0.9, 0.1, 0.5], [wins, 100 - wins, 1])
    changed = {
        "halve": (y, s / 2),
        "copy": (np.append(y, y[y == 0]), np.append(s, s[y == 0])),
        "both": (1 - y, -s),
        "negate": (y, 1 - s),
        "swap": (1 - y, s),
        "round": (y, np.round(s / 10)),
    }
    new = roc_auc_score(*changed[change])
    return [name for name in values if np.isclose(values[name], new)]
