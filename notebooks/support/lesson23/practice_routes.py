"""A second way to the answer of each kind in practice.py, from what its question gives."""

import numpy as np
from scipy import stats


def corrected_t(folds, repeats, mean, spread):
    """From the covariance matrix of differences whose correlation is the share of rows in a test fold."""
    k, rho = folds * repeats, 1 / folds
    covariance = spread**2 / (1 - rho) * np.where(np.eye(k), 1, rho)
    return mean / np.sqrt(covariance.mean())


def holm_count(values):
    """From the adjusted p-values."""
    remaining = stats.rankdata(-np.array(values), method="max")
    adjusted = [max(p * m for p, m in zip(values, remaining, strict=True) if p <= own) for own in values]
    return sum(p < 0.05 for p in adjusted)
