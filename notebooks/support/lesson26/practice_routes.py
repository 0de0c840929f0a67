"""A second way to the answer of each kind in practice.py, from what its question gives."""

import numpy as np


def rogan_gladen(tpr, fpr, passed):
    """Solve for the shares of good and bad claims that give the shares passed and failed."""
    return np.linalg.solve([[tpr, fpr], [1 - tpr, 1 - fpr]], [passed, 1 - passed])[0]


def tuned_ppi(counts, passed, weight):
    """The mean of a line's predictions, plus its mean residual on the audit."""
    labels, verdicts = np.repeat([1, 1, 0, 0], counts), np.repeat([1, 0, 1, 0], counts)
    assert abs(np.polyfit(verdicts, labels, 1)[0] - weight) < 0.051
    return weight * passed + np.mean(labels - weight * verdicts)


def use_of_an_audit(audit):
    """Simulate audits of each kind. Of the methods with no bias, take the one that varies least."""

    def cells(rate, tpr, fpr):
        return np.array([rate * tpr, rate * (1 - tpr), (1 - rate) * fpr, (1 - rate) * (1 - fpr)])

    now = cells(0.85, 0.86, 0.3)
    source = {
        "same": now,
        "earlier": cells(0.6, 0.86, 0.3),
        "restyled": cells(0.6, 0.76, 0.2),
        "failed": now * [0, 1, 0, 1],
    }[audit]
    tp, fn, fp, tn = np.random.default_rng(0).multinomial(1000, source / source.sum(), 300).T
    passed, tpr, fpr = now[0] + now[2], tp / (tp + fn), fp / (fp + tn)
    with np.errstate(divide="ignore", invalid="ignore"):
        estimates = {
            "ppi": passed * tp / (tp + fp) + (1 - passed) * fn / (fn + tn),
            "correction": (passed - fpr) / (tpr - fpr),
            "more": np.array([passed]),
        }
    spreads = {name: values.std() for name, values in estimates.items() if abs(values.mean() - 0.85) < 0.01}
    return [min(spreads, key=spreads.get, default="relabel")]
