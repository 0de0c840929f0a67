"""Does ``threshold_for`` keep its promise? Simulated scores, whose true recall at any threshold is known.

python benchmarks/promises.py [samples]
"""

from __future__ import annotations

import sys
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from scipy.stats import norm

import fmlearn as fm

RECALL = 0.9


class Setting(NamedTuple):
    """How to draw the arguments of one call, and the true recall at a threshold."""

    draw: Callable[[np.random.Generator], dict[str, Any]]
    true_recall: Callable[[np.ndarray], np.ndarray] = norm.sf


def positives(scores: np.ndarray, **more: Any) -> dict[str, Any]:
    return {"y_true": np.ones(len(scores), dtype=int), "scores": scores, **more}


def independent(count: int) -> Setting:
    return Setting(lambda rng: positives(rng.normal(size=count)))


def tied(count: int, step: float) -> Setting:
    return Setting(lambda rng: positives(np.floor(rng.normal(size=count) / step) * step))


def grouped(count: int, correlation: float, spread: float = 0) -> Setting:
    """Groups of five positives, or of log-normal sizes with that ``spread``."""

    def draw(rng: np.random.Generator) -> dict[str, Any]:
        groups = np.repeat(np.arange(count), np.ceil(5 * rng.lognormal(0, spread, count)).astype(int))
        shared, own = rng.normal(size=count)[groups], rng.normal(size=len(groups))
        return positives(correlation**0.5 * shared + (1 - correlation) ** 0.5 * own, groups=groups)

    return Setting(draw)


def hard_groups(count: int, share: float, size: int) -> Setting:
    """Groups of five, but a ``share`` of the groups have ``size`` positives and score far lower."""
    of_rows = share * size / (share * size + (1 - share) * 5)

    def draw(rng: np.random.Generator) -> dict[str, Any]:
        hard = rng.random(count) < share
        groups = np.repeat(np.arange(count), np.where(hard, size, 5))
        return positives(rng.normal(size=len(groups)) - 4 * hard[groups], groups=groups)

    return Setting(draw, lambda t: (1 - of_rows) * norm.sf(t) + of_rows * norm.sf(t + 4))


def sampled(pool: int, weight_of: Callable[[np.ndarray, np.ndarray], np.ndarray]) -> Setting:
    """A pool with 10% positives, from which each row is labelled with a chance of one over its weight."""

    def draw(rng: np.random.Generator) -> dict[str, Any]:
        y = rng.random(pool) < 0.1
        scores = rng.normal(size=pool) - 2 * ~y
        weight = weight_of(y, scores)
        kept = rng.random(pool) < 1 / weight
        return {"y_true": y[kept], "scores": scores[kept], "sample_weight": weight[kept]}

    return Setting(draw)


def by_score(y: np.ndarray, scores: np.ndarray) -> np.ndarray:
    return np.array([25, 7, 3])[np.digitize(scores, [-1.2, -0.3])]


def by_class(y: np.ndarray, scores: np.ndarray) -> np.ndarray:
    return np.where(y, 1, 9)


SETTINGS = {
    "29 positives": independent(29),
    "100 positives": independent(100),
    "1,000 positives": independent(1000),
    "100 positives, tied in steps of 0.1": tied(100, 0.1),
    "100 positives, tied in steps of 1": tied(100, 1),
    "30 groups, correlation 0.5": grouped(30, 0.5),
    "30 groups, correlation 1": grouped(30, 1),
    "200 groups, correlation 0": grouped(200, 0),
    "200 groups, correlation 0.5": grouped(200, 0.5),
    "200 groups, correlation 1": grouped(200, 1),
    "150 unequal groups, correlation 0.9": grouped(150, 0.9, 0.7),
    "500 very unequal groups, correlation 0.9": grouped(500, 0.9, 1.2),
    "100 groups, one in 25 hard and three times as large": hard_groups(100, 0.04, 15),
    "50 groups, one in 25 hard and three times as large": hard_groups(50, 0.04, 15),
    "13 groups, one in 13 hard": hard_groups(13, 1 / 13, 5),
    "40 groups, one in 13 hard": hard_groups(40, 1 / 13, 5),
    "100 groups, one in 13 hard": hard_groups(100, 1 / 13, 5),
    "40 groups, one in 50 hard and six times as large": hard_groups(40, 0.02, 30),
    "200 groups, one in 50 hard and six times as large": hard_groups(200, 0.02, 30),
    "sampled by score from 4,500": sampled(4500, by_score),
    "sampled by score from 9,000": sampled(9000, by_score),
    "sampled by score from 20,000": sampled(20_000, by_score),
    "sampled by class from 1,000": sampled(1000, by_class),
}


def thresholds(setting: Setting, samples: int) -> np.ndarray:
    """The threshold from each sample that was not refused."""
    rng, found = np.random.default_rng(0), []
    for _ in range(samples):
        try:
            found.append(fm.threshold_for(**setting.draw(rng), recall=RECALL).threshold)
        except ValueError as error:
            if "too few" not in str(error):
                raise
    return np.array(found)


def main(samples: int = 2000) -> None:
    print(f"A recall of {RECALL} is promised in each of {samples:,} simulated samples.\n")
    print("| Setting | Refused | Promise broken | Mean true recall |\n|---|--:|--:|--:|")
    for name, setting in SETTINGS.items():
        recalls = setting.true_recall(thresholds(setting, samples))
        refused, broken = 1 - len(recalls) / samples, np.sum(recalls < RECALL) / samples
        mean = f"{recalls.mean():.3f}" if len(recalls) else ""
        print(f"| {name} | {refused:.1%} | {broken:.1%} | {mean} |", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
