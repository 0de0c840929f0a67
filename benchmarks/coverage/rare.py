"""Settings in which a test set often lacks the rows that matter. They are used as in ``settings``."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.optimize import brentq

import fmlearn as fm
from benchmarks.coverage.settings import RANKS, Model, exact
from fmlearn.metrics import Interval
from fmlearn.metrics._macro_f1 import macro_f1_interval


@dataclass(frozen=True)
class FewRows:
    """The rival is our model, except that it sends some rows ``to`` the bottom or the top of the scores.

    That harms it on one class, in ``harmed`` rows of an average test set. If ``equal``, it does the same to just
    enough of the other class for the true metrics to be equal. Otherwise it leaves that class alone.
    """

    metric: str
    positives: int
    negatives: int
    model: Model
    to: str
    harmed: float
    equal: bool = True

    @property
    def metrics(self) -> tuple[str, ...]:
        return (self.metric,)

    @property
    def _end(self) -> float:
        return 99.0 if self.to == "top" else -99.0

    def _chances(self, y: np.ndarray, helped: float) -> np.ndarray:
        if self.to == "bottom":
            return np.where(y, self.harmed / self.positives, helped)
        return np.where(y, helped, self.harmed / self.negatives)

    def _difference(self, helped: float) -> float:
        prevalence = self.positives / (self.positives + self.negatives)
        y, s, weight = (column[::10] for column in self.model.population(self.model.gap, prevalence))
        moved, threshold = weight * self._chances(y, helped), self.model.threshold
        rival = np.append(s, np.full(len(s), self._end))
        theirs = exact(self.metric, np.tile(y, 2), rival, threshold, np.append(weight - moved, moved))
        return exact(self.metric, y, s, threshold, weight) - theirs

    @property
    def can_be_equal(self) -> bool:
        return self._difference(0) > 0 > self._difference(0.9)

    @cached_property
    def _helped(self) -> float:
        return brentq(self._difference, 0, 0.9) if self.equal else 0

    def truth(self, name: str) -> float:
        return 0 if self.equal else self._difference(0)

    def draw(self, rng: np.random.Generator) -> tuple:
        n = self.positives + self.negatives
        y = rng.random(n) < self.positives / n
        s = rng.normal(self.model.gap * y)
        return y, s, np.where(rng.random(n) < self._chances(y, self._helped), self._end, s)

    def ours(self, y: np.ndarray, *scores: np.ndarray) -> dict:
        ours, theirs = (s if self.metric in RANKS else s >= self.model.threshold for s in scores)
        return {self.metric: fm.interval(y, ours, self.metric, versus=theirs)}


@dataclass(frozen=True)
class RareClass:
    """Classes with these shares and recalls. A wrong answer is another class, chosen by the shares.

    ``rival`` holds a second model's recalls. ``stray`` is each model's chance of an answer that is no class.
    A test set is drawn again if it lacks one of up to three classes. With more, the truth is the mean over the
    classes that the test set holds, which is what its macro F1 is about.
    """

    rows: int
    shares: tuple[float, ...]
    recalls: tuple[float, ...]
    rival: tuple[float, ...] = ()
    stray: tuple[float, float] = (0, 0)
    metrics = ("macro_f1",)

    @property
    def _models(self) -> list[tuple[np.ndarray, float]]:
        return [
            (np.array(r), stray) for r, stray in zip((self.recalls, self.rival), self.stray, strict=True) if r
        ]

    @cached_property
    def _mistaken_for(self) -> np.ndarray:
        others = np.array(self.shares) * (1 - np.eye(len(self.shares)))
        return others / others.sum(axis=1, keepdims=True)

    @cached_property
    def _of_each_class(self) -> np.ndarray:
        shares, f1 = np.array(self.shares), []
        for recalls, stray in self._models:
            rates = (np.diag(recalls) + (1 - recalls)[:, None] * self._mistaken_for) * (1 - stray)
            f1.append(2 * shares * rates.diagonal() / (shares + shares @ rates))
        return f1[0] - sum(f1[1:])

    def truth(self, name: str) -> float:
        return float(self._of_each_class.mean())

    def draw(self, rng: np.random.Generator) -> tuple:
        k, n = len(self.shares), self.rows
        y = rng.choice(k, n, p=self.shares)
        if k <= 3 and len(set(y)) < k:
            return self.draw(rng)
        luck, answers = rng.random(n), []
        wrong = (rng.random((n, 1)) > self._mistaken_for.cumsum(axis=1)[y]).sum(axis=1)
        for recalls, stray in self._models:
            answers.append(np.where(rng.random(n) < stray, k, np.where(luck < recalls[y], y, wrong)))
            luck = np.where(rng.random(n) < 0.9, luck, rng.random(n))  # the rival shares most of our luck
        return y, *answers

    def ours(self, y: np.ndarray, predicted: np.ndarray, *rival: np.ndarray) -> dict:
        found = macro_f1_interval(y, predicted, None, *rival)
        # Moving the interval by this much is the same as judging it against the classes that the set holds.
        shift = self.truth("") - self._of_each_class[np.unique(y)].mean()
        return {"macro_f1": Interval(found.value + shift, found.low + shift, found.high + shift)}
