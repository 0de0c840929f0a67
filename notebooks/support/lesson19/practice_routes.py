"""A second way to the answer of each kind in practice.py, from what its question gives."""

from scipy import stats


def f1_at_a_ratio(tpr, fpr, ratio):
    prevalence = 1 / (1 + ratio)
    precision = prevalence * tpr / (prevalence * tpr + (1 - prevalence) * fpr)
    return stats.hmean([precision, tpr])


def supported_claim(mean, spread):
    """Test nine differences that have this mean and this standard deviation."""
    differences = mean + spread * stats.zscore(range(9), ddof=1)
    low, high = stats.ttest_1samp(differences, 0).confidence_interval()
    holds = {"better": low > 0, "worse": high < 0, "equivalent": low > -0.02 and high < 0.02}
    return [name for name in holds if holds[name]] or ["unsettled"]
