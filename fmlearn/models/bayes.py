"""Gaussian naive Bayes, in log-odds."""

from __future__ import annotations

from typing import Any

import numpy as np

from fmlearn.models._base import LogOddsClassifier, check_number

_VARIANCE_FLOOR = 0.03  # chosen by benchmarks/variance_floor.py


class NaiveBayes(LogOddsClassifier):
    """Bayes' rule, with the features taken as independent and Gaussian within each class.

        log-odds(x) = log(A / B) + sum over features j of [log f+(x_j) - log f-(x_j)]

    ``variance_floor`` is added to every variance of the standardised features. With almost none (try
    ``1e-9``), a feature that is constant within one class outvotes all the others.

    After ``fit``: ``prior_log_odds_``, and ``means_`` and ``variances_`` of the standardised features, with
    the positive class in row 0.

    >>> model = NaiveBayes().fit([[0], [1], [2], [4], [5], [6]], [0, 0, 0, 1, 1, 1])
    >>> model.predict([[1], [5]]).tolist()
    [0, 1]
    >>> model.predict_proba([[3]]).round(2).tolist()
    [[0.5, 0.5]]
    """

    def __init__(self, *, variance_floor: float = _VARIANCE_FLOOR, pos_label: Any = None) -> None:
        self.variance_floor = variance_floor
        self.pos_label = pos_label

    def _fit(self, x: np.ndarray, positive: np.ndarray) -> None:
        check_number("variance_floor", self.variance_floor)
        classes = x[positive], x[~positive]
        A, B = map(len, classes)
        self.prior_log_odds_ = float(np.log(A / B))
        self.means_ = np.array([members.mean(axis=0) for members in classes])
        self.variances_ = np.array([members.var(axis=0) for members in classes]) + self.variance_floor

    def _score(self, x: np.ndarray) -> np.ndarray:
        log_odds = np.full(len(x), self.prior_log_odds_)
        for j in range(x.shape[1]):
            log_odds += self._log_ratio(j, x[:, j])
        return log_odds

    def _log_ratio(self, j: int, values: np.ndarray) -> np.ndarray:
        """Return log f+ - log f- for feature j alone."""
        mean, variance = self.means_[:, j], self.variances_[:, j]
        return _log_normal(values, mean[0], variance[0]) - _log_normal(values, mean[1], variance[1])


def _log_normal(x: np.ndarray, mean: float | np.ndarray, variance: float) -> np.ndarray:
    distance = np.minimum(np.abs(x - mean) / np.sqrt(variance), 1e150)  # its square must stay finite
    return -0.5 * (np.log(2 * np.pi * variance) + distance**2)
