"""A second way to the answer of each kind in practice.py, from what its question gives."""

import numpy as np
from scipy import stats
from scipy.optimize import brentq
from scipy.special import expit


def posterior_from_densities(a, b, x, peaks):
    """Count the members of each class in a narrow interval at x."""
    plus, minus = (np.ptp(stats.triang.cdf([x - 1e-6, x + 1e-6], 0.5, peak - 4, 8)) for peak in peaks)
    return np.average([1, 0], weights=[a * plus, b * minus])


def bayes_boundary(mu, variance, ratio):
    def bell(x, mean):
        return np.exp(-((x - mean) ** 2) / (2 * variance))

    return brentq(lambda x: bell(x, mu) - ratio * bell(x, 0), 0, 12)


def repeated_feature(b, ratio, copies):
    return expit(np.log([1 / b] + [ratio] * copies).sum())
