"""Simulated test sets whose true metrics are known.

A setting can ``draw`` a test set and give the ``truth``. On a test set, ``ours`` gives our intervals, and
``formula`` and ``bootstrap`` give the plain ones.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

import numpy as np
from scipy.optimize import brentq

import fmlearn as fm
from fmlearn.metrics._count_intervals import Counts
from fmlearn.metrics._macro_f1 import macro_f1_interval
from fmlearn.metrics._rank_intervals import Ranking

RANKS = ("roc_auc", "average_precision")
RATES = {  # hits and misses, as places in (TP, FN, FP, TN)
    "accuracy": ([0, 3], [1, 2]),
    "recall": ([0], [1]),
    "specificity": ([3], [2]),
    "precision": ([0], [2]),
    "npv": ([3], [1]),
}
COUNTS = (*RATES, "f1", "youden_j", "kappa", "mcc", "f2")
REPLICATES = 400
Ends = dict[str, tuple[float, float]]


def f2(cm: fm.ConfusionMatrix) -> Any:
    return cm.fbeta(2)


def measure(name: str, cells: np.ndarray) -> Any:
    cm = fm.ConfusionMatrix(*cells.T)
    if name == "macro_f1":
        return (cm.f1 + 2 * cm.tn / (2 * cm.tn + cm.fn + cm.fp)) / 2
    return f2(cm) if name == "f2" else getattr(cm, name)


def exact(name: str, y: np.ndarray, scores: np.ndarray, threshold: float, weight: np.ndarray | None) -> float:
    """A metric of a whole population."""
    if name in RANKS:
        return getattr(fm, name)(y, scores, sample_weight=weight)
    return measure(name, np.ravel(fm.confusion_matrix(y, scores >= threshold, sample_weight=weight)))


def middle(values: np.ndarray) -> tuple[float, float]:
    values = values[np.isfinite(values)]
    return tuple(np.quantile(values, [0.025, 0.975])) if len(values) else (math.nan, math.nan)


def redrawn(counts: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """The bootstrap: how many rows of each kind each replicate holds."""
    return rng.multinomial(counts.sum(), counts / counts.sum(), REPLICATES)


def wilson(metrics: tuple[str, ...], cells: np.ndarray) -> Ends:
    sums = {name: [cells[places].sum() for places in RATES[name]] for name in metrics if name in RATES}
    return {name: tuple(fm.wilson_interval(hits, hits + misses)) for name, (hits, misses) in sums.items()}


@dataclass(frozen=True)
class Model:
    """Normal scores with a given AUC. The positives' spread is twice the negatives' if wide, and half if narrow.

    With ties there are five ratings. If hidden, three quarters of the lost AUC is due to positives that score
    just as negatives do.
    """

    auc: float
    shape: str = "equal"

    def scores(self, y: np.ndarray, z: np.ndarray, hidden: np.ndarray, gap: float) -> np.ndarray:
        spread = {"wide": 2, "narrow": 0.5}.get(self.shape, 1)
        s = np.where(y & ~hidden, gap + spread * z, z)
        return np.digitize(s, gap * np.array([0, 1, 2, 3]) / 3) if self.shape == "ties" else s

    @property
    def hidden(self) -> float:
        return 1.5 * (1 - self.auc) * (self.shape == "hidden")

    def population(self, gap: float, prevalence: float) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Labels, scores and weights that stand for endlessly many rows."""
        z = np.linspace(-7, 7, 40_001)
        kind = np.repeat([0, 1, 2], len(z))
        shares = np.array([1 - prevalence, prevalence * (1 - self.hidden), prevalence * self.hidden])
        z = np.tile(z, 3)
        return kind > 0, self.scores(kind > 0, z, kind == 2, gap), shares[kind] * np.exp(-(z**2) / 2)

    @cached_property
    def gap(self) -> float:
        return self._gap()

    @cache  # noqa: B019 (equal models share the result)
    def _gap(self) -> float:
        def excess(gap: float) -> float:
            y, s, weight = self.population(gap, 0.5)
            return fm.roc_auc(y, s, sample_weight=weight) - self.auc

        return brentq(excess, 0.1, 8, xtol=1e-4)

    @property
    def threshold(self) -> float:
        return self.gap / 2 + 0.5

    @cache  # noqa: B019
    def truth(self, name: str, prevalence: float) -> float:
        y, s, weight = self.population(self.gap, prevalence)
        return exact(name, y, s, self.threshold, weight)


@dataclass(frozen=True)
class Groups:
    """Ten rows each, or a log-normal number with that mean. ``shared`` is the group's part of the variance."""

    count: int
    unequal: bool
    one_label: bool
    shared: float


@dataclass(frozen=True)
class Scores:
    """The class sizes are exact for AUC alone, and otherwise expected. ``alike`` correlates the two models."""

    metrics: tuple[str, ...]
    positives: int
    negatives: int
    model: Model
    rival: Model | None = None
    alike: float = 0
    groups: Groups | None = None

    @property
    def prevalence(self) -> float:
        return self.positives / (self.positives + self.negatives)

    def truth(self, name: str) -> float:
        return self.model.truth(name, self.prevalence) - (
            self.rival.truth(name, self.prevalence) if self.rival else 0
        )

    def draw(self, rng: np.random.Generator) -> tuple:
        n, codes, g = self.positives + self.negatives, None, self.groups
        if g:
            sizes = np.ceil(rng.lognormal(1.75, 1, g.count)).astype(int) if g.unequal else 10
            codes = np.repeat(np.arange(g.count), sizes)
            n = len(codes)
            y = (rng.random(g.count)[codes] if g.one_label else rng.random(n)) < self.prevalence
        else:
            y = (
                np.arange(n) < self.positives
                if self.metrics == RANKS[:1] and not self.rival
                else rng.random(n) < self.prevalence
            )

        def noise() -> np.ndarray:
            z = rng.normal(size=n)
            return g.shared**0.5 * rng.normal(size=g.count)[codes] + (1 - g.shared) ** 0.5 * z if g else z

        z, hidden = noise(), rng.random(n) < self.model.hidden
        scores = [self.model.scores(y, z, hidden, self.model.gap)]
        if self.rival:
            z = self.alike * z + (1 - self.alike**2) ** 0.5 * noise()
            scores.append(self.rival.scores(y, z, hidden, self.rival.gap))
        return (
            y,
            scores,
            [s >= m.threshold for s, m in zip(scores, (self.model, self.rival), strict=False)],
            codes,
        )

    def ours(self, y: np.ndarray, scores: list, flags: list, codes: np.ndarray | None) -> dict:
        ranking, *rival = (Ranking(y, s, codes) for s in scores)
        counts = Counts(y, flags[0], codes, *flags[1:])
        return {
            m: ranking.interval(m, 0.95, *rival) if m in RANKS else counts.interval(m) for m in self.metrics
        }

    def formula(self, y: np.ndarray, scores: list, flags: list, _: Any) -> Ends:
        ends = {} if self.rival else wilson(self.metrics, np.ravel(fm.confusion_matrix(y, flags[0])))
        if "roc_auc" in self.metrics and self.rival:
            test = fm.delong_test(y, *scores)
            half = 1.96 * abs(test.difference / test.statistic) if test.statistic else 0
            ends["roc_auc"] = test.difference - half, test.difference + half
        elif "roc_auc" in self.metrics:
            ends["roc_auc"] = tuple(fm.auc_interval(y, scores[0]))
        return ends

    def bootstrap(self, rng: np.random.Generator, y: np.ndarray, scores: list, flags: list, _: Any) -> Ends:
        """Rows that no metric can tell apart are redrawn as one kind, which is the same and much quicker."""
        levels = [np.unique(s[y]) for s in scores]
        places = [
            at.searchsorted(s) + at.searchsorted(s, "right") for at, s in zip(levels, scores, strict=True)
        ]
        key = np.ravel_multi_index(
            [y, *flags, *places], [2] * (1 + len(flags)) + [2 * len(y) + 1] * len(flags)
        )
        _, first, counts = np.unique(key, return_index=True, return_counts=True)
        weights, y, values = redrawn(counts, rng).astype(float), y[first], []
        for place, flagged in zip(places, flags, strict=True):
            order = np.argsort(-place[first])
            last = np.append(np.diff(place[first][order]) != 0, True)
            tp, fp = ((weights * kind)[:, order].cumsum(axis=1)[:, last] for kind in (y, ~y))
            found, cells = np.diff(tp, prepend=0), weights @ np.eye(4)[2 * ~y + ~flagged[first]]
            with np.errstate(invalid="ignore"):
                auc = (np.diff(fp, prepend=0) * (tp - found / 2)).sum(axis=1) / (tp[:, -1] * fp[:, -1])
                ap = (found * tp / np.maximum(tp + fp, 1)).sum(axis=1) / tp[:, -1]
            ranks = dict(zip(RANKS, (auc, ap), strict=True))
            values.append({m: ranks[m] if m in RANKS else measure(m, cells) for m in self.metrics})
        return {m: middle(values[0][m] - (values[1][m] if self.rival else 0)) for m in self.metrics}


@dataclass(frozen=True)
class Matrix:
    """With ``heaviest``, each row has a whole weight up to that, and is repeated so often as one group."""

    metrics: tuple[str, ...]
    positives: int
    prevalence: float
    tpr: float
    fpr: float
    heaviest: int = 0

    @property
    def shares(self) -> np.ndarray:
        p = self.prevalence
        return np.array([p * self.tpr, p * (1 - self.tpr), (1 - p) * self.fpr, (1 - p) * (1 - self.fpr)])

    def truth(self, name: str) -> float:
        return measure(name, self.shares)

    def draw(self, rng: np.random.Generator) -> tuple:
        n = round(self.positives / self.prevalence)
        cell = np.repeat(np.arange(4, dtype=np.uint8), rng.multinomial(n, self.shares))
        codes = np.repeat(np.arange(n), rng.integers(1, self.heaviest + 1, n)) if self.heaviest else None
        return (cell if codes is None else cell[codes]), codes

    def ours(self, cell: np.ndarray, codes: np.ndarray | None) -> dict:
        counts = Counts(cell < 2, cell % 2 == 0, codes)
        return {m: counts.interval(f2 if m == "f2" else m) for m in self.metrics}

    def formula(self, cell: np.ndarray, _: Any) -> Ends:
        return wilson(self.metrics, np.bincount(cell, minlength=4))

    def bootstrap(self, rng: np.random.Generator, cell: np.ndarray, _: Any) -> Ends:
        cells = redrawn(np.bincount(cell, minlength=4), rng)
        return {m: middle(measure(m, cells)) for m in self.metrics}


@dataclass(frozen=True)
class Classes:
    """Classes of even sizes, or from 1 to 10 times the ``rarest``. A wrong prediction is any other class."""

    classes: int
    rarest: int
    right: float
    even: bool
    rival: float | None = None
    groups: int = 0
    metrics = ("macro_f1",)

    @cached_property
    def sizes(self) -> np.ndarray:
        return self.rarest * np.geomspace(1, 1 if self.even else 10, self.classes)

    def macro_f1(self, tables: np.ndarray) -> Any:
        true = np.where(tables.sum(-1) > 0, tables.sum(-1), np.nan)  # the mean is over the true classes
        return np.nanmean(2 * tables.diagonal(0, -2, -1) / (true + tables.sum(-2)), axis=-1)

    def truth(self, name: str) -> float:
        def of(right: float) -> float:
            rates = np.where(np.eye(self.classes), right, (1 - right) / (self.classes - 1))
            return self.macro_f1(self.sizes[:, None] * rates)

        return of(self.right) - (of(self.rival) if self.rival else 0)

    def draw(self, rng: np.random.Generator) -> tuple:
        n, k = round(self.sizes.sum()), self.classes
        y, luck, codes = rng.choice(k, n, p=self.sizes / self.sizes.sum()), rng.random(n), None
        if self.groups:  # half the rows share their group's luck, as half share it between two models
            codes = rng.integers(self.groups, size=n)
            luck = np.where(rng.random(n) < 0.5, rng.random(self.groups)[codes], luck)
        lucks = luck, np.where(rng.random(n) < 0.5, luck, rng.random(n))
        rights = [self.right, self.rival] if self.rival else [self.right]
        guesses = [(y + (u > r) * rng.integers(1, k, n)) % k for u, r in zip(lucks, rights, strict=False)]
        return y, guesses, codes

    def ours(self, y: np.ndarray, guesses: list, codes: np.ndarray | None) -> dict:
        return {"macro_f1": macro_f1_interval(y, guesses[0], codes, *guesses[1:])}

    def formula(self, *_: Any) -> Ends:
        return {}

    def bootstrap(self, rng: np.random.Generator, y: np.ndarray, guesses: list, _: Any) -> Ends:
        k = self.classes
        kinds, counts = np.unique([y * k + guess for guess in guesses], axis=1, return_counts=True)
        weights = redrawn(counts, rng)
        ours, *theirs = (self.macro_f1((weights @ np.eye(k * k)[kind]).reshape(-1, k, k)) for kind in kinds)
        return {"macro_f1": middle(ours - sum(theirs))}


@dataclass(frozen=True)
class Judge:
    """The audit is a random sample of other rows, half and half by true class, or some of the judged rows."""

    rate: float
    tpr: float
    tnr: float
    audited: int
    judged: int
    audit: str
    metrics = ("rate",)

    def truth(self, name: str) -> float:
        return self.rate

    def draw(self, rng: np.random.Generator) -> tuple:
        m = self.audited
        y = rng.random(m + self.judged) < self.rate
        if self.audit == "by truth":
            y[:m] = np.arange(m) % 2
        said = rng.random(len(y)) < np.where(y, self.tpr, 1 - self.tnr)
        return (said[:-m] if self.audit == "among the judged" else said[m:]), y[:m], said[:m]

    def ours(self, *columns: np.ndarray) -> dict:
        try:
            return {"rate": fm.corrected_rate(*columns)}
        except ValueError:  # the audit holds one class, or shows a judge no better than chance
            return {}

    def formula(self, judged: np.ndarray, y: np.ndarray, said: np.ndarray) -> Ends:
        parts = judged, said[y], said[~y]
        (q, tpr, fpr), variances = [p.mean() for p in parts], [p.var() / len(p) for p in parts]
        rate = (q - fpr) / (tpr - fpr)
        half = 1.96 * math.sqrt(np.dot([1, rate**2, (1 - rate) ** 2], variances)) / (tpr - fpr)
        return {"rate": tuple(np.clip([rate - half, rate + half], 0, 1))}

    def bootstrap(self, *_: Any) -> Ends:
        return {}
