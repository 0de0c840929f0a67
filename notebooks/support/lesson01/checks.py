"""What the tests need for lesson 01. CONTRIBUTING.md explains each part."""

from itertools import product

import numpy as np
from sklearn import metrics as sk
from sklearn.dummy import DummyClassifier

from tests.lessons.routes import route, scored, unbiased

#: For each function to write: a mistaken body as a reader would type it, and how its message starts.
TYPED_MISTAKES = {
    "baseline_accuracy": ("return np.mean(y == 0)", "You always predict 0"),
}

#: Strings from the lesson's cells that the figures translate.
LABELS = ["training", "held out", "memoriser", "biopsy model"]

#: Figures in the prose that the lesson does not measure, and what they are.
NOT_MEASURED = {
    "90% 1% 99% 99.9%": "a supposed risk, supposed prevalences, and their baselines",
    "4%": "a bound, read off the explorer",
}


@route
def fair_estimate():
    """Labels are coin tosses, so every model's true accuracy is a half. A model memorises what it is fitted to."""
    rng = np.random.default_rng(0)

    def right(fitted_to):
        return (np.arange(10_000) < fitted_to) | (rng.random(10_000) < 0.5)

    def study():
        return {
            "red": right(10_000).mean() - 0.5,
            "yellow": max(rng.binomial(200, 0.5, size=200)) / 200 - 0.5,
            "green": rng.choice(right(10_000), 2000, replace=False).mean() - 0.5,
            "blue": right(8000)[8000:].mean() - 0.5,
        }

    return unbiased([study() for _ in range(100)])


@route
def apply_a_threshold():
    scores = np.array([0.90, 0.70, 0.60, 0.55, 0.52, 0.30, 0.20, 0.10])
    return sk.accuracy_score([1, 0, 1, 0, 0, 1, 0, 0], scores >= 0.6)


@route
def perfect_order():
    def meets(s):
        return min(s[:2]) > max(s[2:]) and sum((v >= 0.5) == (at < 2) for at, v in enumerate(s)) == 2

    return [(s, meets(s) and max(s) <= 1) for s in product([0, 0.3, 0.5, 0.7, 1, 2], repeat=4)]


@route
def baseline_accuracy():
    return lambda y: DummyClassifier().fit(y, y).score(y, y), lambda rng: scored(rng)[:1]
