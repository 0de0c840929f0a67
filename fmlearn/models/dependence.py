"""Two repairs of naive Bayes for features that depend on each other."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np
from scipy.interpolate import BSpline
from scipy.special import expit

from fmlearn.models._base import check_number
from fmlearn.models.bayes import _VARIANCE_FLOOR, NaiveBayes, _log_normal

_DEGREE = 2  # of the splines
_BLOCK = 2**13  # rows whose spline columns are held at a time


class TreeAugmentedNaiveBayes(NaiveBayes):
    """Naive Bayes in which each feature may also depend on one other, its parent.

    Within a class, a feature is Gaussian about a straight line in its parent. The parents form the Chow-Liu
    tree, which has the most mutual information given the class: for two Gaussian features that is
    -log(1 - correlation^2) / 2, averaged over the classes.

    After ``fit``: ``parents_`` (-1 for the root, feature 0), ``mutual_information_`` and, with the positive
    class in row 0, ``slopes_`` and ``residual_variances_``.

    >>> rng = np.random.default_rng(0)
    >>> chain = rng.normal(size=(200, 3)).cumsum(axis=1)  # each feature is the last one plus noise
    >>> TreeAugmentedNaiveBayes().fit(chain, np.arange(200) % 2).parents_.tolist()
    [-1, 0, 1]
    """

    def _fit(self, x: np.ndarray, positive: np.ndarray) -> None:
        super()._fit(x, positive)
        classes = x[positive] - self.means_[0], x[~positive] - self.means_[1]
        covariance = np.array([centred.T @ centred / len(centred) for centred in classes])
        features = np.arange(x.shape[1])
        covariance[:, features, features] = 0  # no feature explains itself

        # Entry [class, j, i] describes feature j regressed on feature i.
        own, other = self.variances_[:, :, None], self.variances_[:, None, :]
        slope = covariance / other
        residual = np.maximum(own - slope * covariance, self.variance_floor)
        self.mutual_information_ = np.average(0.5 * np.log(own / residual), 0, list(map(len, classes)))

        self.parents_ = _heaviest_tree(self.mutual_information_)
        parents = np.maximum(self.parents_, 0)  # the root is paired with itself, at slope 0
        self.slopes_, self.residual_variances_ = slope[:, features, parents], residual[:, features, parents]

    def _score(self, x: np.ndarray) -> np.ndarray:
        log_odds = np.full(len(x), self.prior_log_odds_)
        for j, parent in enumerate(self.parents_):
            log_f = [
                _log_normal(x[:, j], mean[j] + slope[j] * (x[:, parent] - mean[parent]), variance[j])
                for mean, slope, variance in zip(
                    self.means_, self.slopes_, self.residual_variances_, strict=True
                )
            ]
            log_odds += log_f[0] - log_f[1]
        return log_odds


def _heaviest_tree(weight: np.ndarray) -> np.ndarray:
    """Prim's algorithm: from node 0, keep attaching the outside node with the heaviest link to the tree."""
    parents, link = np.zeros(len(weight), dtype=int), weight[0].copy()
    outside = np.arange(len(weight)) > 0
    while outside.any():
        j = np.where(outside, link, -np.inf).argmax()
        outside[j] = False
        better = outside & (weight[j] > link)
        parents[better], link[better] = j, weight[j, better]
    parents[0] = -1
    return parents


class GeneralizedNaiveBayes(NaiveBayes):
    """Naive Bayes plus a smooth correction for each feature, fitted as an additive logistic model.

        log-odds(x) = log(A / B) + shift + sum over features j of [g_j(x_j) + b_j(x_j)]

    g_j is naive Bayes' log-ratio log f+ - log f-. The correction b_j takes out the bias that comes of
    ignoring the other features: given two copies of a feature, it takes back half of each.

    The idea is that of Larsen, "Generalized Naive Bayes Classifiers", SIGKDD Explorations, 2005, whose fit is
    fully non-parametric. Ours differs. Its g_j is Gaussian, and b_j = (w_j - 1) g_j + s_j, where s_j is a
    quadratic spline on ``n_knots`` quantiles, level beyond the training range. Newton's method fits all
    the b_j at once, minimising the summed log-loss plus ``penalty`` / 2 times their squared coefficients.
    A large penalty therefore gives naive Bayes back.

    After ``fit``: ``shift_``, ``ratio_weights_`` (w_j) and ``splines_`` (s_j, of the standardised feature).

    >>> y = np.arange(2000) % 2
    >>> x = np.random.default_rng(0).normal(2 * y)
    >>> twice = np.column_stack([x, x])  # the true log-odds at x = 2 is 2
    >>> models = NaiveBayes(), GeneralizedNaiveBayes()
    >>> [round(model.fit(twice, y).decision_function([[2, 2]])[0]) for model in models]
    [4, 2]
    """

    def __init__(
        self,
        *,
        penalty: float = 1.0,
        n_knots: int = 5,
        variance_floor: float = _VARIANCE_FLOOR,
        pos_label: Any = None,
    ) -> None:
        super().__init__(variance_floor=variance_floor, pos_label=pos_label)
        self.penalty = penalty
        self.n_knots = n_knots

    def _fit(self, x: np.ndarray, positive: np.ndarray) -> None:
        check_number("penalty", self.penalty)
        check_number("n_knots", self.n_knots, whole=True)
        if self.n_knots < 2:
            raise ValueError("n_knots must be 2 or more: one for each end of a feature's range.")
        super()._fit(x, positive)
        varying = np.flatnonzero(np.isfinite(self.scale_))
        knots = {j: _knots(x[:, j], self.n_knots) for j in varying}

        @lru_cache(maxsize=1)  # small data are one block, built once
        def columns(first_row: int) -> np.ndarray:
            """The model is linear in these: a constant, each g_j, and each spline's basis."""
            block = x[first_row : first_row + _BLOCK]
            ratios = [self._log_ratio(j, values) for j, values in enumerate(block.T)]
            bases = [_basis(block[:, j], t) for j, t in knots.items()]
            return np.column_stack([np.ones(len(block)), *ratios, *bases])

        ends = np.cumsum([1 + x.shape[1], *(len(t) - _DEGREE - 1 for t in knots.values())])
        naive = np.zeros(ends[-1])
        naive[0], naive[1 : ends[0]] = self.prior_log_odds_, 1
        linear, *coefficients = np.split(
            _penalised_logistic(columns, positive, naive, self.penalty), ends[:-1]
        )
        self.shift_, self.ratio_weights_ = float(linear[0] - self.prior_log_odds_), linear[1:]
        self.splines_ = {
            int(j): BSpline(knots[j], c, _DEGREE) for j, c in zip(varying, coefficients, strict=True)
        }

    def _score(self, x: np.ndarray) -> np.ndarray:
        log_odds = np.full(len(x), self.prior_log_odds_ + self.shift_)
        for j, s in self.splines_.items():
            within = x[:, j].clip(s.t[0], s.t[-1])
            log_odds += self.ratio_weights_[j] * self._log_ratio(j, x[:, j]) + s(within)
        return log_odds


def _knots(values: np.ndarray, n_knots: int) -> np.ndarray:
    """Return distinct quantiles, with the two ends repeated as a B-spline needs."""
    return np.pad(np.unique(np.quantile(values, np.linspace(0, 1, n_knots))), _DEGREE, mode="edge")


def _basis(values: np.ndarray, knots: np.ndarray) -> np.ndarray:
    # No value lies beyond the knots. Allowing it only spares SciPy's slow check.
    return BSpline.design_matrix(values, knots, _DEGREE, extrapolate=True).toarray()


def _penalised_logistic(
    columns: Callable[[int], np.ndarray], y: np.ndarray, centre: np.ndarray, penalty: float
) -> np.ndarray:
    """Fit a logistic regression by Newton's method, with its coefficients drawn towards ``centre``."""

    def loss(c: np.ndarray) -> tuple[float, np.ndarray, np.ndarray]:
        away = c - centre
        value, gradient, hessian = penalty / 2 * away @ away, penalty * away, penalty * np.eye(len(c))
        for first_row in range(0, len(y), _BLOCK):
            X, sign = columns(first_row), np.where(y[first_row : first_row + _BLOCK], 1, -1)
            margin = sign * (X @ c)
            wrong = expit(-margin)
            weighted = X * np.sqrt(wrong * expit(margin))[:, None]
            value += np.logaddexp(0, -margin).sum()
            gradient = gradient - (sign * wrong) @ X
            hessian += weighted.T @ weighted
        return value, gradient, hessian

    c = np.zeros(len(centre))  # not naive Bayes itself, whose saturated posteriors give no curvature
    value, gradient, hessian = loss(c)
    for _ in range(200):
        step = np.linalg.solve(hessian + 1e-12 * np.diag(hessian.diagonal()), gradient)
        if gradient @ step < 1e-10 * (1 + value):  # twice the fall that a full step promises
            return c - step
        while (trial := loss(c - step))[0] > value:
            step /= 2
        c, (value, gradient, hessian) = c - step, trial
    return c
