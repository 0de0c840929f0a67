"""Training the hybrid's second stage, u = W'X, on the smoothed F-measure."""

from __future__ import annotations

import numpy as np
from scipy.optimize import minimize
from sklearn.linear_model import LogisticRegression

from fmlearn.models.energy import energy_and_gradient, f_from_energy, smooth_step
from fmlearn.models.fmeasure import FMeasurePerceptron

#: The TP, FN and FP that Bayes makes outside the zone.
Outside = tuple[float, float, float]

_WIDTH = 0.075  # of the step H, as a share of the gap between the two classes' mean scores
_PULL = 2.0  # of the start on W


def descend(X: np.ndarray, positive: np.ndarray, beta: float, outside: Outside) -> np.ndarray:
    """Take the F-measure perceptron's fixed steps from W = 0."""
    settings = FMeasurePerceptron()
    W = np.zeros(X.shape[1])
    for _ in range(settings.max_iter):
        change = settings.step * energy_and_gradient(W, X, positive, beta, outside=outside)[1]
        if np.abs(change).max() <= settings.tol and W.any():
            break
        W = W - change
    return W


def maximise(
    X: np.ndarray, positive: np.ndarray, beta: float, outside: Outside, start: np.ndarray
) -> np.ndarray:
    """Maximise the smoothed F by L-BFGS, less a penalty for straying from ``start``.

    The penalty measures the change relative to the start's size, and is divided by the number of
    positives: the more of them, the further W may go.
    """
    A = positive.sum() + outside[0] + outside[1]
    penalty = np.full(len(start), _PULL / A / (np.abs(start[:-1]).sum() ** 2 + 1))
    penalty[-1] = 1e-6  # the intercept is all but free

    def loss(W: np.ndarray) -> tuple[float, np.ndarray]:
        E, gradient = energy_and_gradient(W, X, positive, beta, outside=outside)
        F, away = f_from_energy(E, beta), W - start
        return penalty @ away**2 - F, 2 * penalty * away + F**2 / (1 + beta**2) * gradient

    return minimize(loss, start, jac=True, method="L-BFGS-B", options={"ftol": 0, "gtol": 1e-7}).x


def logistic_start(X: np.ndarray, positive: np.ndarray) -> np.ndarray:
    """Return the weights of a logistic regression in which the two classes count equally."""
    model = LogisticRegression(class_weight="balanced", tol=1e-7, max_iter=1000).fit(X[:, :-1], positive)
    return np.append(model.coef_, model.intercept_)


def average_start(X: np.ndarray, positive: np.ndarray, beta: float) -> np.ndarray:
    """Return the weights that average the columns, and cut where the smoothed F is highest."""
    score = X[:, :-1].mean(axis=1)
    on_positives, on_negatives = score[positive], score[~positive]
    width = _WIDTH * max(on_positives.mean() - on_negatives.mean(), 0.05)
    cuts = np.linspace(on_negatives.min(), on_positives.max(), 50)

    def smooth_f(cut: float) -> float:
        H = smooth_step(score - cut, width=width)
        return (1 + beta**2) * H[positive].sum() / (beta**2 * len(on_positives) + H.sum())

    columns = X.shape[1] - 1
    return np.append(np.full(columns, 1 / columns), -max(cuts, key=smooth_f)) / width
