"""A second way to the answer of each kind in practice.py, from what its question gives."""

import numpy as np
from scipy.special import logit
from sklearn.metrics import brier_score_loss


def brier_score(forecasts, labels):
    return brier_score_loss(labels, forecasts)


def reliability_curve(forecasts, shares):
    slope, intercept = np.polyfit(logit(forecasts), logit(shares), 1)
    holds = {
        "extreme": slope < 0.7,
        "cautious": slope > 1.4,
        "high": intercept < -0.4,
        "low": intercept > 0.4,
    }
    return [name for name in holds if holds[name]]


def net_benefit(threshold, size, tp, fp):
    """The cost that the model saves, compared with acting on no one, in units of one miss."""
    miss, positives = 1 / threshold - 1, tp + 10
    return (miss * positives - (miss * (positives - tp) + fp)) / miss / size
