"""Settings in which the test set is not a random sample. They are used as in ``settings``."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import fmlearn as fm
from benchmarks.coverage.settings import RANKS, Classes, Scores, exact


def intervals(metrics: tuple[str, ...], y: np.ndarray, scores: list, flags: list, **options: Any) -> dict:
    found = {}
    for name in metrics if 0 < y.sum() < len(y) else ():
        ours, *theirs = scores if name in RANKS else flags
        found[name] = fm.interval(y, ours, name, versus=theirs[0] if theirs else None, **options)
    return found


@cache
def _pool(name: str) -> tuple[np.ndarray, list[np.ndarray], float, np.ndarray]:
    """Lesson 24's held-out labels, scores, threshold and weights. The rival is fitted to 300 of the 1,000 rows."""
    if name == "flchain":
        people = fm.datasets.load_cohort("flchain", years=5)
        X, y = np.column_stack([people["age"], np.log(people[["kappa", "lambda"]])]), people["y"].to_numpy()
        threshold, edges, weights = 0.2, [0.05, 0.2, 0.5], [20, 8, 4, 1]
    else:
        blocks = fm.datasets.load_keel(name)
        X, y, threshold, edges, weights = blocks.X, blocks.y, 0.5, [0.05, 0.5], [25, 7, 3]
    X_fit, X_pool, y_fit, y_pool = train_test_split(X, y, train_size=1000, stratify=y, random_state=0)
    model = make_pipeline(StandardScaler(), LogisticRegression())
    scores = [model.fit(X_fit[:n], y_fit[:n]).predict_proba(X_pool)[:, 1] for n in (1000, 300)]
    return y_pool == 1, scores, threshold, np.array(weights)[np.digitize(scores[0], edges)]


@dataclass(frozen=True)
class Audit:
    """One of lesson 24's two designs: rows arrive from a real pool, and are labelled by their band of score."""

    metrics: tuple[str, ...]
    pool: str
    paired: bool

    def truth(self, name: str) -> float:
        y, scores, threshold, _ = _pool(self.pool)
        ours, theirs = (exact(name, y, s, threshold, None) for s in scores)
        return ours - theirs if self.paired else ours

    def draw(self, rng: np.random.Generator) -> tuple:
        weight = _pool(self.pool)[3]
        arrived = rng.integers(len(weight), size=len(weight))
        return (arrived[rng.random(len(weight)) < 1 / weight[arrived]],)

    def ours(self, rows: np.ndarray) -> dict:
        y, both, threshold, weight = _pool(self.pool)
        scores = [s[rows] for s in both[: 1 + self.paired]]
        flags = [s >= threshold for s in scores]
        return intervals(self.metrics, y[rows], scores, flags, sample_weight=weight[rows])


@dataclass(frozen=True)
class Thinned:
    """Each row of the ``whole`` is kept with a chance of one over its weight."""

    metrics: tuple[str, ...]
    whole: Scores
    design: str

    def truth(self, name: str) -> float:
        return self.whole.truth(name)

    def draw(self, rng: np.random.Generator) -> tuple:
        y, scores, flags, codes = self.whole.draw(rng)
        shortfall = self.whole.model.threshold - scores[0]
        weight = {
            "by class": np.where(y, 1, 20),
            "by band": np.array([2, 7, 25])[np.digitize(shortfall, [0, 1])],
            "by score": 1 + np.minimum(np.exp(1.5 * shortfall), 30),
            "unrelated": 1 + rng.lognormal(1, 1, len(y)),
        }[self.design]
        kept = rng.random(len(y)) < 1 / weight
        groups = None if codes is None else codes[kept]
        return y[kept], [s[kept] for s in scores], [f[kept] for f in flags], groups, weight[kept]

    def ours(self, y: np.ndarray, scores: list, flags: list, groups: Any, weight: np.ndarray) -> dict:
        return intervals(self.metrics, y, scores, flags, groups=groups, sample_weight=weight)


@dataclass(frozen=True)
class ThinnedClasses:
    """The common classes are thinned to the size of the rarest, ``by`` their truth or by their prediction."""

    whole: Classes
    by: str
    metrics = ("macro_f1",)

    def truth(self, name: str) -> float:
        return self.whole.truth(name)

    def draw(self, rng: np.random.Generator) -> tuple:
        y, (predicted,), _ = self.whole.draw(rng)
        weight = (self.whole.sizes / self.whole.rarest)[y if self.by == "truth" else predicted]
        kept = rng.random(len(y)) < 1 / weight
        return y[kept], predicted[kept], weight[kept]

    def ours(self, y: np.ndarray, predicted: np.ndarray, weight: np.ndarray) -> dict:
        return {"macro_f1": fm.interval(y, predicted, "macro_f1", sample_weight=weight)}


@dataclass(frozen=True)
class AtPrevalence:
    """The ``sample`` is about balanced, and the metrics are wanted at a ``known`` prevalence."""

    metrics: tuple[str, ...]
    sample: Scores
    known: float

    def truth(self, name: str) -> float:
        ours, rival = self.sample.model, self.sample.rival
        return ours.truth(name, self.known) - (rival.truth(name, self.known) if rival else 0)

    def draw(self, rng: np.random.Generator) -> tuple:
        return self.sample.draw(rng)

    def ours(self, y: np.ndarray, scores: list, flags: list, groups: Any) -> dict:
        return intervals(self.metrics, y, scores, flags, groups=groups, prevalence=self.known)
