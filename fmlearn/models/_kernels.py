"""Nonlinear scores for the hybrid's second stage, each a weighted sum of similarities to landmarks.

    s(x) = a_0 + sum over landmarks m of a_m exp(-distance(x, m) / mean distance between landmarks)

The weights a are a ridge regression on t = +1 or -1, so the score that a row would get if it were left out
of the regression has a closed form. The ridge is chosen, and the boundary placed, on those honest scores.

Pickles name these classes and their attributes, so keep the ones that ``__call__`` uses.
"""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
from scipy.linalg import cholesky
from scipy.linalg.blas import dtrmm
from scipy.linalg.lapack import dtrtri
from scipy.spatial.distance import cdist

_RIDGES = (0.3, 3.0)
_BALANCE = 0.5  # a row weighs its class's size to minus this power: 1 would make the classes count equally
_BLOCK = 512  # rows handled at a time, so that memory does not grow with rows times landmarks


class KernelScores:
    """Turn standardised features into two scores: a Gaussian kernel's, and then a Laplacian kernel's."""

    def fit(
        self, x: np.ndarray, positive: np.ndarray, landmarks: int, rng: np.random.RandomState
    ) -> np.ndarray:
        """Learn the scores, and return each training row's leave-one-out values."""
        self.squash = _Squash(x)
        z, t = self.squash(x), np.where(positive, 1.0, -1.0)
        class_size = np.where(positive, positive.sum(), (~positive).sum())
        v = class_size**-_BALANCE
        v /= v.mean()

        # Landmarks are drawn by lot, the two classes being equally likely.
        chosen = np.argsort(rng.random_sample(len(z)) * class_size)[:landmarks]

        # The first score treats all features alike, and shows the second which of them matter.
        gaussian = _Ridge("sqeuclidean", np.ones(z.shape[1]))
        first = gaussian.fit(z, t, v, chosen)
        self.relevance = _relevance(gaussian)
        laplacian = _Ridge("cityblock", self.relevance)
        scores = np.column_stack([first, laplacian.fit(z, t, v, chosen)])
        self.ridges = [gaussian, laplacian]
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
                self.size[j] = np.arcsinh(away / self.spread[j]).std()

    def __call__(self, x: np.ndarray) -> np.ndarray:
        z = x - self.median
        z /= self.spread
        np.arcsinh(z, out=z)
        z /= self.size
        return z


class _Ridge:
    """Kernel ridge regression, in the symbols of lesson 27. It minimises J(a) = sum v (s - t)^2 + r a'Ka.

    A row phi of Phi holds a sample's similarities to the landmarks and a 1, so its score is s = phi'a. K holds
    the similarities between landmarks. Phi is made a block of rows at a time, to save memory.
    """

    def __init__(self, distance: str, relevance: np.ndarray) -> None:
        self.distance, self.relevance = distance, relevance

    def fit(self, z: np.ndarray, t: np.ndarray, v: np.ndarray, chosen: np.ndarray) -> np.ndarray:
        """Keep the ridge r whose left-out scores are nearest to t, and return those scores."""
        self.landmarks, m = z[chosen] * self.relevance, len(chosen)
        between = self._distances(self.landmarks)
        self.reach = max(between.mean(), 1e-6)
        K = np.diag(np.append(np.full(m, 1e-6), 0.01))  # a little, because landmarks may coincide
        K[:m, :m] += np.exp(between / -self.reach)

        # The normal equations are N a = sum v t phi, where N = sum v phi phi' + r K.
        squares, right_side = np.zeros_like(K), np.zeros(m + 1)
        for rows, Phi in self._blocks(z):
            right_side += (v[rows] * t[rows]) @ Phi
            Phi *= np.sqrt(v[rows, None])
            squares += Phi.T @ Phi
        roots = [_root_of_inverse(squares + r * K) for r in _RIDGES]
        heights = [R.T @ (R @ right_side) for R in roots]

        left_out = np.empty((len(_RIDGES), len(z)))
        for rows, Phi in self._blocks(z):
            for k, (R, a) in enumerate(zip(roots, heights, strict=True)):
                left_out[k, rows] = _left_out(Phi @ a, _leverage(Phi, v[rows], R), t[rows])
        best = ((left_out - t) ** 2 @ v).argmin()
        self.ridge, self.a = _RIDGES[best], heights[best]
        return left_out[best]

    def __call__(self, z: np.ndarray) -> np.ndarray:
        return np.concatenate([Phi @ self.a for _, Phi in self._blocks(z)])

    def _blocks(self, z: np.ndarray) -> Iterator[tuple[slice, np.ndarray]]:
        """Yield some rows at a time, with their similarities to the landmarks and an appended 1."""
        for start in range(0, len(z), _BLOCK):
            rows = slice(start, start + _BLOCK)
            distances = self._distances(z[rows] * self.relevance)
            Phi = np.zeros((len(distances), len(self.landmarks) + 1))
            np.multiply(distances, -1 / self.reach, out=Phi[:, :-1])
            yield rows, np.exp(Phi, out=Phi)

    def _distances(self, z: np.ndarray) -> np.ndarray:
        if self.distance == "cityblock":
            return cdist(z, self.landmarks, "cityblock")
        squared = z @ (-2 * self.landmarks.T)  # several times quicker than cdist
        squared += (z**2).sum(axis=1)[:, None]
        squared += (self.landmarks**2).sum(axis=1)
        return squared


def _left_out(s: np.ndarray, h: np.ndarray, t: np.ndarray) -> np.ndarray:
    """Return the score that each row would get from a fit to all the others."""
    return (s - h * t) / (1 - h)


def _leverage(Phi: np.ndarray, v: np.ndarray, R: np.ndarray) -> np.ndarray:
    """Return h = v phi' inverse(N) phi for each row: how much its own target counts in its score.

    With inverse(N) = R'R, that is v times the squared length of R phi. R is triangular, which halves the work.
    """
    return v * (dtrmm(1.0, R, Phi.T, lower=True) ** 2).sum(axis=0)


def _root_of_inverse(N: np.ndarray) -> np.ndarray:
    """Return the lower triangular R for which inverse(N) = R'R."""
    return dtrtri(cholesky(N, lower=True), lower=True)[0]


def _relevance(gaussian: _Ridge) -> np.ndarray:
    """Return the score's squared slope along each feature, averaged over the landmarks, with a mean of 1."""
    z = gaussian.landmarks
    terms = np.exp(gaussian._distances(z) / -gaussian.reach) * gaussian.a[:-1]
    steepness = ((terms @ z - terms.sum(axis=1)[:, None] * z) ** 2).mean(axis=0)
    return steepness / steepness.mean() if steepness.any() else np.ones(len(steepness))
