"""What the tests need for lesson 02. CONTRIBUTING.md explains each part."""

import numpy as np
import sympy as sp

from tests.lessons.routes import cells, route, scored

#: For each function to write: a mistaken body as a reader would type it, and how its message starts.
TYPED_MISTAKES = {
    "count_outcomes": (
        """
        tp = np.sum((y == 1) & (scores > threshold))
        fn = np.sum((y == 1) & (scores <= threshold))
        fp = np.sum((y == 0) & (scores > threshold))
        tn = np.sum((y == 0) & (scores <= threshold))
        return tp, fn, fp, tn
        """,
        "You predict positive only when",
    ),
}

#: In the last figure, the names of the classes come from a code cell.
STAY_ENGLISH = ["malignant", "benign"]


@route
def by_hand():
    scores = np.array([0.95, 0.80, 0.75, 0.60, 0.50, 0.45, 0.35, 0.30, 0.15, 0.05])
    return cells([1, 1, 0, 0, 1, 0, 1, 0, 0, 0], scores >= 0.5)


@route
def count_outcomes():
    return lambda y, s, threshold: tuple(cells(y, s >= threshold).values()), lambda rng: (*scored(rng), 1)


@route
def from_a_report():
    tp, fn, fp, tn = sp.symbols("tp fn fp tn")
    found = sp.solve([tp + fn + fp + tn - 1000, tp + fp - 50, tp + fn - 30, tp - 18])
    return {str(name): value for name, value in found.items()}


@route
def impossible_matrix():
    """Predict negative for some of the 6 true positives and 5 false positives, in every possible way."""
    reachable = {(6 - a, 2 + a, 5 - b, 7 + b) for a in range(7) for b in range(6)}
    matrices = [(tp, 8 - tp, fp, 12 - fp) for tp in range(9) for fp in range(13)]
    return [(m, m[0] + m[2] < 11 and m not in reachable) for m in matrices] + [((7, 1, 2, 11), False)]
