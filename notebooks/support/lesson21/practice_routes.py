"""A second way to the answer of each kind in practice.py, from what its question gives."""

from scipy import stats


def risk_of_a_promise(recall, positives):
    """The share of all positives below the second lowest of a sample has a beta distribution."""
    return stats.beta(2, positives - 1).sf(1 - recall)


def requirements_met(need, limit, recalls, fprs):
    met = [
        name
        for name, margins in [("recall", [r - need for r in recalls]), ("fpr", [limit - f for f in fprs])]
        if min(margins) > 0
    ]
    return ["both"] if len(met) == 2 else met or ["neither"]
