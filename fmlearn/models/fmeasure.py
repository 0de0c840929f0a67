"""The F-measure perceptron: gradient descent on the smoothed energy of a linear boundary."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np

from fmlearn.models._base import LinearClassifier, check_number
from fmlearn.models.energy import _counts, augment, energy, energy_and_gradient, f_from_energy, smooth_delta


@dataclass(frozen=True, eq=False)
class _Descent:
    """Row k is the state after k steps. ``E`` and ``smooth_f`` use H(u); ``hard_f`` uses the sign of u."""

    W: np.ndarray
    E: np.ndarray
    smooth_f: np.ndarray
    hard_f: np.ndarray


class FMeasurePerceptron(LinearClassifier):
    """From W = 0, repeat W <- W - C grad E, where E = (beta^2 FN + FP) / TP with smoothed counts.

    This is our reconstruction of the perceptron of Ma and Yang (2019). ``step`` is C. ``smoothing``
    (``"logistic"`` or ``"box"``) and ``width`` shape the step H. Training ends when no weight moves by more
    than ``tol``, or after ``max_iter`` steps.

    After ``fit``: ``weights_`` (W), ``history_`` (``.W``, ``.E``, ``.smooth_f``, ``.hard_f``) and
    ``status_``, which is ``"converged"``, ``"max_iter"`` or ``"stalled"``. In a stall mistakes remain, but
    no sample is near enough to the boundary to pull on it: take a smaller ``step`` or a larger ``width``.

    >>> model = FMeasurePerceptron().fit([[0], [1], [2], [3], [4], [5]], [0, 0, 0, 0, 1, 1])
    >>> model.predict([[2], [5]]).tolist()
    [0, 1]
    >>> model.history_.hard_f[[0, -1]].tolist()
    [0.0, 1.0]
    """

    def __init__(
        self,
        beta: float = 1.0,
        *,
        step: float = 1.0,
        smoothing: str = "logistic",
        width: float = 1.0,
        tol: float = 1e-4,
        max_iter: int = 500,
        standardise: bool = True,
        pos_label: Any = None,
    ) -> None:
        self.beta = beta
        self.step = step
        self.smoothing = smoothing
        self.width = width
        self.tol = tol
        self.max_iter = max_iter
        self.standardise = standardise
        self.pos_label = pos_label

    def _fit(self, x: np.ndarray, positive: np.ndarray) -> None:
        for name in ("beta", "step", "width"):
            check_number(name, getattr(self, name))
        check_number("tol", self.tol, zero=True)
        check_number("max_iter", self.max_iter, whole=True)
        X, beta = augment(x), self.beta

        W = np.zeros(X.shape[1])
        states, still = [], False
        for k in range(self.max_iter + 1):
            E, gradient = energy_and_gradient(
                W, X, positive, beta, smoothing=self.smoothing, width=self.width
            )
            hard_E = energy(*_counts(X @ W > 0, positive), beta)
            states.append((W, E, f_from_energy(E, beta), f_from_energy(hard_E, beta)))
            still = self.step * np.abs(gradient).max() <= self.tol
            if k == self.max_iter or (still and k > 0):
                break
            W = W - self.step * gradient

        self.weights_, self.n_iter_ = W, k
        self.history_ = _Descent(*map(np.array, zip(*states, strict=True)))
        if not still:
            self.status_ = "max_iter"
        elif np.isinf(E) or (hard_E > 0 and not self._near_boundary(X @ W).any()):
            self.status_ = "stalled"
        else:
            self.status_ = "converged"

    def _near_boundary(self, u: np.ndarray) -> np.ndarray:
        """Mark the samples whose delta is at least a tenth of its peak."""
        peak = smooth_delta(0, self.smoothing, self.width)
        return smooth_delta(u, self.smoothing, self.width) >= peak / 10
