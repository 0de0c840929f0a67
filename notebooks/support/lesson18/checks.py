"""What the tests need for lesson 18. CONTRIBUTING.md explains each part."""

from collections import Counter
from itertools import combinations_with_replacement, product

import numpy as np

from tests.lessons.routes import route

NO_EXPLORER = True
NEEDS_GEARBOX = True

#: Strings from the lesson's cells that its figures show.
LABELS = [
    "naive Bayes",
    "published hybrid",
    "ordinary perceptron",
    "F perceptron",
    "default classifier",
    "logistic regression",
    "shuffled",
    "by load",
]

#: The choices with nothing to compute, which need no route, and what each one asks.
JUDGEMENTS = {
    "what_next": "which experiment separates the tooth from the assembly",
}

#: For each function to write: a mistaken body as a reader would type it, and how its message starts.
TYPED_MISTAKES = {
    "split_in_time": (
        "return starts[starts < boundary - length], starts[starts >= boundary]",
        "That is safe, but it wastes a window",
    ),
}


@route
def count_windows():
    windows = [set(w) for w in np.lib.stride_tricks.sliding_window_view(np.arange(4096), 512)[::64]]
    middle = windows[len(windows) // 2]
    return {"windows": len(windows), "overlapping": sum(bool(w & middle) for w in windows if w is not middle)}


@route
def split_in_time():
    def by_readings(starts, length, boundary):
        before = starts[:, None] + np.arange(length) < boundary
        return starts[before.all(axis=1)], starts[~before.any(axis=1)]

    return by_readings, lambda rng: (np.arange(0, 40, rng.integers(1, 6)), *rng.integers(1, 30, 2))


@route
def plan():
    """Each gearbox must be used, C must be able to show both errors, and A and B must say nothing of the label."""

    def meets(recordings):
        n = Counter(recordings)
        return all(n[box, "healthy"] and n[box, "broken"] for box in "ABC")

    kinds = list(product("ABC", ["healthy", "broken"]))
    return [(list(six), meets(six)) for six in combinations_with_replacement(kinds, 6)]
