"""What the tests need for lesson 15. CONTRIBUTING.md explains each part."""

from itertools import product

import numpy as np
from sklearn import metrics as sk

from tests.lessons.routes import route, samples, scored

#: The choices with nothing to compute, which need no route, and what each one asks.
JUDGEMENTS = {
    "what_helped": "which comparison changes one thing only",
}

#: For each function to write: a mistaken body as a reader would type it, and how its message starts.
TYPED_MISTAKES = {
    "ceiling": (
        """
        predicted = np.where(abs(log_odds) < width, y, log_odds > 0)
        return fm.confusion_matrix(y, predicted).f1
        """,
        "Nearly. A sample exactly on the edge",
    ),
}

#: Figures in the prose that the lesson does not measure, and what they are.
NOT_MEASURED = {
    "2.2": "log 9",
    "0.05": "a supposed energy",
    "0.364 0.99": "from lessons 13 and 11",
}

#: Strings from the lesson's cells that its figures show.
LABELS = [
    "yeast3 as it is",
    "every feature five times",
    "no variance floor",
    "published hybrid",
    "1: the whole F",
    "2: L-BFGS",
    "3: choose the share",
]

#: Data sets, and columns of the yeast data.
STAY_ENGLISH = ["wisconsin", "Mcg", "Alm"]


@route
def wide_enough():
    """On true posteriors, find the best F by trying every threshold, and the tau whose zone ends there."""
    found, p = [], np.linspace(1, 0, 2_000_001)
    for beta, rarity in product([1, 2.5], [1, 4]):
        weight = (1 - p) ** rarity
        tp = np.cumsum(p * weight)
        f = (1 + beta**2) * tp[1:] / (beta**2 * tp[-1] + np.cumsum(weight)[1:])
        cut = p[1:][f.argmax()]
        found.append(({"F": f.max(), "beta": beta}, max(cut, 1 - cut)))
    return found


@route
def ceiling():
    def perfect(y, log_odds, width):
        said = [1 if v > width else 0 if v < -width else label for label, v in zip(y, log_odds, strict=True)]
        return sk.f1_score(y, said)

    return perfect, lambda rng: (*scored(rng), rng.integers(1, 4))


@route
def whole_or_part():
    y, said = samples(4, 6, 2, 20)
    said[np.flatnonzero((y == 1) & (said == 0))[:3]] = said[np.flatnonzero((y == 0) & (said == 0))[:6]] = 1
    return {"zone": sk.f1_score(y, said), "whole": sk.f1_score(*np.hstack([(y, said), samples(39, 5, 5, 0)]))}
