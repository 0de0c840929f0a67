"""Two nonlinear scores for the hybrid's second stage, each a weighted sum of similarities to landmarks.

    s(x) = a_0 + sum over landmarks m of a_m exp(-distance(x, m) / mean distance between landmarks)

The weights a are a ridge regression on y = +1 or -1, so the score that a row would get if it were left out
of the training data has a closed form. The boundary is trained on those honest scores.
"""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
from scipy.linalg import cho_solve, cholesky
from scipy.linalg.blas import dtrmm
from scipy.linalg.lapack import dtrtri
from scipy.spatial.distance import cdist

from fmlearn.models.energy import augment

_DISTANCES = ("sqeuclidean", "cityblock")  # which give the Gaussian and the Laplacian kernel
_RIDGE = 0.3
_ROUNDS = 2  # of re-weighting the features
_BLOCK = 4096  # rows handled at a time, so that memory does not grow with rows times landmarks


class KernelScores:
    """Turn standardised features into one score for each kernel."""

    def fit(
        self, x: np.ndarray, positive: np.ndarray, landmarks: int, rng: np.random.RandomState
    ) -> np.ndarray:
        """Learn the scores, and return each training row's leave-one-out values."""
        z = self._learn_squash(x)
        y = np.where(positive, 1.0, -1.0)
        class_size = np.where(positive, positive.sum(), (~positive).sum())
        weight = class_size**-0.5
        weight /= weight.mean()
        chosen = np.argsort(rng.random_sample(len(x)) * class_size)[:landmarks]  # about half of each class

        self.relevance = _relevance(z, y, weight, chosen[: (landmarks + 1) // 2])
        z *= self.relevance
        self.kernels = [_Ridge(distance) for distance in _DISTANCES]
        return np.column_stack([kernel.fit(z, y, weight, chosen, honest=True) for kernel in self.kernels])

    def __call__(self, x: np.ndarray) -> np.ndarray:
        z = self._squash(x)
        z *= self.stretch * self.relevance
        return np.column_stack([kernel(z) for kernel in self.kernels])

    def _learn_squash(self, x: np.ndarray) -> np.ndarray:
        self.median = np.median(x, axis=0)
        self.spread = 1.5 * np.abs(x - self.median).mean(axis=0)
        self.spread[self.spread == 0] = np.inf
        z = self._squash(x)
        low, high = z.min(axis=0), z.max(axis=0)
        two_valued = ((z == low) | (z == high)).all(axis=0)  # standardised, a rare level would lie far out
        size = np.where(two_valued, (high - low) / 2, z.std(axis=0))
        self.stretch = 1 / np.where(size > 0, size, np.inf)
        z *= self.stretch
        return z

    def _squash(self, x: np.ndarray) -> np.ndarray:
        """Leave the middle of each feature as it is, and draw in its tails as a logarithm would."""
        z = x - self.median
        z /= self.spread
        return np.arcsinh(z, out=z)


def _relevance(z: np.ndarray, y: np.ndarray, weight: np.ndarray, chosen: np.ndarray) -> np.ndarray:
    """Weigh each feature by how steeply a trial score changes along it, starting from Bayes' evidence."""
    relevance = _relative(_evidence(z, y > 0)) ** 0.25
    for _ in range(_ROUNDS):
        trial = _Ridge("sqeuclidean")
        trial.fit(z * relevance, y, weight, chosen)
        terms = trial.similarity(trial.landmarks) * trial.a[:-1]
        slopes = (terms @ trial.landmarks - terms.sum(axis=1)[:, None] * trial.landmarks) * relevance
        relevance = _relative((slopes**2).mean(axis=0)) ** 0.5
    return relevance


def _evidence(z: np.ndarray, positive: np.ndarray) -> np.ndarray:
    """Return the Bhattacharyya distance between naive Bayes' two Gaussians, feature by feature."""
    floor = 0.1 * z.var(axis=0) + 1e-12
    gap = z[positive].mean(axis=0) - z[~positive].mean(axis=0)
    v, w = z[positive].var(axis=0) + floor, z[~positive].var(axis=0) + floor
    return gap**2 / (4 * (v + w)) + np.log((v + w) ** 2 / (4 * v * w)) / 4


def _relative(values: np.ndarray) -> np.ndarray:
    """Scale to a mean of 1 and add a tenth, so that no feature is written off."""
    return values / (values.mean() + 1e-12) + 0.1


class _Ridge:
    """Minimise sum weight (s(x) - y)^2 + ridge a'Ka, where K holds the similarities between landmarks."""

    def __init__(self, distance: str) -> None:
        self.distance = distance

    def fit(
        self, z: np.ndarray, y: np.ndarray, weight: np.ndarray, chosen: np.ndarray, honest: bool = False
    ) -> np.ndarray:
        """Find a, and return the rows' leave-one-out scores if ``honest``."""
        self.landmarks, m = z[chosen], len(chosen)
        between = self._distances(self.landmarks)
        self.reach = max(between.mean(), 1e-6)
        normal = np.diag(np.append(np.full(m, 1e-6), 0.01))  # landmarks may coincide
        normal[:m, :m] += np.exp(between / -self.reach)
        normal *= _RIDGE
        target = np.zeros(m + 1)
        for rows, K in self._blocks(z):
            weighted = K * np.sqrt(weight[rows, None])
            normal += weighted.T @ weighted
            target += (weight[rows] * y[rows]) @ K
        root = cholesky(normal, lower=True)
        self.a = cho_solve((root, True), target)
        if not honest:
            return y

        inverse = dtrtri(root, lower=True)[0]
        landmark_of = np.full(len(z), -1)
        landmark_of[chosen] = np.arange(m)
        left_out = np.empty(len(z))
        blocks = self._blocks(z) if len(z) > _BLOCK else [(rows, K)]  # a lone block is still at hand
        for rows, block in blocks:
            whitened = dtrmm(1.0, inverse, block.T, lower=True)
            score, leverage = block @ self.a, _dots(whitened, whitened)
            # A row that is a landmark gives that up too: a new row has no landmark of its own.
            own = np.flatnonzero(landmark_of[rows] >= 0)
            j = landmark_of[rows][own]
            overlap, size = _dots(inverse[:, j], whitened[:, own]), _dots(inverse, inverse)[j]
            score[own] -= overlap * self.a[j] / size
            leverage[own] -= overlap**2 / size
            leverage *= weight[rows]
            left_out[rows] = (score - leverage * y[rows]) / (1 - leverage)
        return left_out

    def __call__(self, z: np.ndarray) -> np.ndarray:
        score = np.empty(len(z))
        for rows, K in self._blocks(z):
            score[rows] = K @ self.a
        return score

    def similarity(self, z: np.ndarray) -> np.ndarray:
        K = self._distances(z)
        K /= -self.reach
        return np.exp(K, out=K)

    def _blocks(self, z: np.ndarray) -> Iterator[tuple[slice, np.ndarray]]:
        for start in range(0, len(z), _BLOCK):
            rows = slice(start, start + _BLOCK)
            yield rows, augment(self.similarity(z[rows]))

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
