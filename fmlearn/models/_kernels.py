"""Nonlinear scores for the hybrid's second stage, each a weighted sum of similarities to landmarks.

    s(x) = a_0 + sum over landmarks m of a_m exp(-distance(x, m) / mean distance between landmarks)

The weights a are a ridge regression on y = +1 or -1, so the score that a row would get if it were left out
of the training data has a closed form. The boundary is trained on those honest scores.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Self

import numpy as np
from scipy.linalg import cho_solve, cholesky
from scipy.linalg.blas import dtrmm
from scipy.linalg.lapack import dtrtri
from scipy.spatial.distance import cdist

_DISTANCES = ("sqeuclidean", "cityblock")  # which give the Gaussian and the Laplacian kernel
_RIDGE = 0.3
_TRIALS = 2
_BLOCK = 512  # rows handled at a time, so that memory does not grow with rows times landmarks


class KernelScores:
    """Turn standardised features into four scores: each kernel, with equal and with learnt relevance."""

    def fit(
        self, x: np.ndarray, positive: np.ndarray, landmarks: int, rng: np.random.RandomState
    ) -> np.ndarray:
        """Learn the scores, and return each training row's leave-one-out values."""
        self.squash = _Squash(x)
        z, y = self.squash(x), np.where(positive, 1.0, -1.0)
        class_size = np.where(positive, positive.sum(), (~positive).sum())
        weight = class_size**-0.5
        weight /= weight.mean()

        # Landmarks are drawn by lot, the two classes being equally likely.
        chosen = np.argsort(rng.random_sample(len(z)) * class_size)[:landmarks]

        # Trial fits with half the landmarks show which features matter.
        relevance, varying = np.ones(z.shape[1]), z.any(axis=0).sum()
        for _ in range(_TRIALS):
            trial = _Ridge("sqeuclidean", relevance).fit(z, y, weight, chosen[: (landmarks + 1) // 2])
            relevance = _relative(trial.squared_slopes(), varying) ** 0.5

        # Relevance learnt from a few positives can be wrong, so two of the scores do without it.
        self.relevance = relevance
        views = np.ones_like(relevance), relevance
        self.ridges = [_Ridge(kind, view).fit(z, y, weight, chosen) for view in views for kind in _DISTANCES]
        scores = np.column_stack([ridge.left_out(z, y, weight, chosen) for ridge in self.ridges])
        for members in positive, ~positive:
            if members.sum() == 1:  # a class's only row cannot be left out
                scores[members] = self(x[members])
        return scores

    def __call__(self, x: np.ndarray) -> np.ndarray:
        z = self.squash(x)
        return np.column_stack([ridge(z) for ridge in self.ridges])


class _Squash:
    """Leave the middle of each feature as it is, draw in its tails as a logarithm would, and rescale."""

    def __init__(self, x: np.ndarray) -> None:
        self.median = np.median(x, axis=0)
        self.spread, self.size = np.full((2, x.shape[1]), np.inf)  # which silences a constant feature
        for j, column in enumerate(x.T):
            away = column - self.median[j]
            if away.any():
                self.spread[j] = 2 * np.median(np.abs(away[away != 0]))
                z = np.arcsinh(away / self.spread[j])
                two_valued = ((z == z.min()) | (z == z.max())).all()  # a rare level must not lie far out
                self.size[j] = np.ptp(z) / 2 if two_valued else z.std()

    def __call__(self, x: np.ndarray) -> np.ndarray:
        z = x - self.median
        z /= self.spread
        np.arcsinh(z, out=z)
        z /= self.size
        return z


def _relative(values: np.ndarray, varying: int) -> np.ndarray:
    """Scale to a mean of 1 over the features that vary, and add a tenth, so that none is written off."""
    return varying * values / (values.sum() + 1e-12) + 0.1


class _Ridge:
    """Minimise sum weight (s(x) - y)^2 + ridge a'Ka, where K holds the similarities between landmarks."""

    def __init__(self, distance: str, relevance: np.ndarray) -> None:
        self.distance, self.relevance = distance, relevance

    def fit(self, z: np.ndarray, y: np.ndarray, weight: np.ndarray, chosen: np.ndarray) -> Self:
        self.landmarks, m = z[chosen] * self.relevance, len(chosen)
        between = self._distances(self.landmarks)
        self.reach = max(between.mean(), 1e-6)
        normal = np.diag(np.append(np.full(m, 1e-6), 0.01))  # a little, because landmarks may coincide
        normal[:m, :m] += np.exp(between / -self.reach)
        normal *= _RIDGE
        target = np.zeros(m + 1)
        for rows, K in self._blocks(z):
            target += (weight[rows] * y[rows]) @ K
            K *= np.sqrt(weight[rows, None])
            normal += K.T @ K
        self.root = cholesky(normal, lower=True)
        self.a = cho_solve((self.root, True), target)
        return self

    def __call__(self, z: np.ndarray) -> np.ndarray:
        return np.concatenate([K @ self.a for _, K in self._blocks(z)])

    def left_out(self, z: np.ndarray, y: np.ndarray, weight: np.ndarray, chosen: np.ndarray) -> np.ndarray:
        """Return each training row's score from a fit without it: (s - h y) / (1 - h), for leverage h."""
        inverse = dtrtri(self.root, lower=True)[0]
        score, leverage = np.empty((2, len(z)))
        for rows, K in self._blocks(z):
            whitened = dtrmm(1.0, inverse, K.T, lower=True)
            score[rows], leverage[rows] = K @ self.a, _dots(whitened, whitened)
            # A row that is a landmark gives that up too, as a new row has no landmark of its own.
            j = np.flatnonzero((rows.start <= chosen) & (chosen < rows.stop))
            overlap = _dots(inverse[:, j], whitened[:, chosen[j] - rows.start])
            size = _dots(inverse, inverse)[j]
            score[chosen[j]] -= overlap * self.a[j] / size
            leverage[chosen[j]] -= overlap**2 / size
        leverage *= weight
        return (score - leverage * y) / (1 - leverage)

    def squared_slopes(self) -> np.ndarray:
        """Return the Gaussian score's squared slope along each feature, averaged over the landmarks."""
        terms = np.exp(self._distances(self.landmarks) / -self.reach) * self.a[:-1]
        slopes = terms @ self.landmarks - terms.sum(axis=1)[:, None] * self.landmarks
        return ((slopes * self.relevance) ** 2).mean(axis=0)

    def _blocks(self, z: np.ndarray) -> Iterator[tuple[slice, np.ndarray]]:
        """Yield some rows at a time, with their similarities to the landmarks and an appended 1."""
        for start in range(0, len(z), _BLOCK):
            rows = slice(start, start + _BLOCK)
            distances = self._distances(z[rows] * self.relevance)
            K = np.zeros((len(distances), len(self.landmarks) + 1))
            np.multiply(distances, -1 / self.reach, out=K[:, :-1])
            yield rows, np.exp(K, out=K)

    def _distances(self, z: np.ndarray) -> np.ndarray:
        if self.distance == "cityblock":
            return cdist(z, self.landmarks, "cityblock")
        squared = z @ (-2 * self.landmarks.T)  # several times quicker than cdist
        squared += (z**2).sum(axis=1)[:, None]
        squared += (self.landmarks**2).sum(axis=1)
        return squared


def _dots(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """Return the dot product of each column of a with the same column of b."""
    return np.einsum("ij,ij->j", a, b)
