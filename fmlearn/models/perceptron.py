"""The ordinary perceptron: add each misclassified sample to the weights."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.utils import check_random_state

from fmlearn.models._base import LinearClassifier, check_flag, check_number
from fmlearn.models.energy import augment


@dataclass(frozen=True, eq=False)
class _Updates:
    """Update k, made in pass ``epoch[k]`` (from 0) on row ``sample[k]``, takes ``W[k]`` to ``W[k + 1]``."""

    W: np.ndarray
    sample: np.ndarray
    epoch: np.ndarray


class Perceptron(LinearClassifier):
    """From W = 0, visit the samples in turn, and wherever W'X <= 0 replace W by W + C X.

    X is the augmented sample, negated if it is a negative, so that W'X > 0 means "correct". ``step`` is C.
    ``shuffle`` draws one order, which every pass follows, for at most ``max_iter`` passes.

    After ``fit``: ``weights_`` (W), ``mistakes_`` (the updates in each pass), ``history_`` (the first
    ``max_history`` updates: ``.W``, ``.sample``, ``.epoch``) and ``status_``, which is ``"converged"`` (a
    pass with no mistake), ``"cycling"`` (a pass ended where an earlier one began) or ``"max_iter"``.

    >>> corners = [[0, 0], [0, 1], [1, 0], [1, 1]]
    >>> model = Perceptron(shuffle=False, standardise=False)
    >>> model.fit(corners, [0, 0, 0, 1]).status_, model.weights_.tolist()
    ('converged', [3.0, 2.0, -4.0])
    >>> model.fit(corners, [0, 1, 1, 0]).status_
    'cycling'
    """

    def __init__(
        self,
        *,
        step: float = 1.0,
        max_iter: int = 50,
        shuffle: bool = True,
        random_state: Any = 0,
        max_history: int = 1000,
        standardise: bool = True,
        pos_label: Any = None,
    ) -> None:
        self.step = step
        self.max_iter = max_iter
        self.shuffle = shuffle
        self.random_state = random_state
        self.max_history = max_history
        self.standardise = standardise
        self.pos_label = pos_label

    def _fit(self, x: np.ndarray, positive: np.ndarray) -> None:
        check_number("step", self.step)
        check_number("max_iter", self.max_iter, whole=True)
        check_number("max_history", self.max_history, whole=True, zero=True)
        check_flag("shuffle", self.shuffle)
        X = augment(x)
        X[~positive] *= -1
        order = np.arange(len(X))
        if self.shuffle:
            check_random_state(self.random_state).shuffle(order)
        X = X[order]

        W = np.zeros(X.shape[1])
        path, epochs, mistakes, starts = [W], [], [], set()
        samples: list[int] = []
        self.status_ = "max_iter"
        for epoch in range(self.max_iter):
            starts.add(W.tobytes())
            mistakes.append(0)
            for row, sample in zip(order, X, strict=True):
                if W.dot(sample) <= 0:
                    W = W + self.step * sample
                    mistakes[-1] += 1
                    if len(samples) < self.max_history:
                        path.append(W)
                        samples.append(int(row))
                        epochs.append(epoch)
            if W.tobytes() in starts:
                self.status_ = "cycling" if mistakes[-1] else "converged"
                break

        self.weights_, self.mistakes_, self.n_iter_ = W, np.array(mistakes), len(mistakes)
        self.history_ = _Updates(np.array(path), np.array(samples, dtype=int), np.array(epochs, dtype=int))
