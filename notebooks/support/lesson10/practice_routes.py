"""A second way to the answer of each kind in practice.py, from what its question gives."""

from scipy import stats


def margin_of_recall(found, positives):
    return 1.96 * stats.sem([1] * found + [0] * (positives - found), ddof=0)


def mcnemar_by_hand(b, c):
    return stats.binomtest(b, b + c).pvalue


def read_the_intervals(gain, reach):
    """Through the p-value that the paired interval implies."""
    significant = 2 * stats.norm.sf(abs(gain), scale=reach / 1.96) < 0.05
    holds = {"new": significant and gain > 0, "old": significant and gain < 0, "unknown": not significant}
    return [name for name in holds if holds[name]]
