"""What the tests need for lesson 10. CONTRIBUTING.md explains each part."""

from collections import Counter
from itertools import count, product

import numpy as np
from scipy import stats

from tests.lessons.routes import route

#: The choices with nothing to compute, which need no route, and what each one asks.
JUDGEMENTS = {
    "which_test": "which test fits two fixed classifiers with verdicts on the same rows",
}

#: For each function to write: a mistaken body as a reader would type it, and how its message starts.
TYPED_MISTAKES = {
    "redrawn_accuracy": ("return np.mean(right[drawn])", "You use `drawn` as row numbers"),
}

#: Figures in the prose that the lesson does not measure, and what they are.
NOT_MEASURED = {
    "80%": "a power to aim for",
    "0.05 5%": "the significance level",
}


@route
def perfect_record():
    """Wilson's interval holds every recall that the score test at z = 1.96 does not reject."""
    return next(m for m in count(1) if (m - 0.99 * m) / np.sqrt(m * 0.99 * 0.01) >= 1.96)


@route
def redrawn_accuracy():
    def weighted(right, patient, drawn):
        return np.average(right, weights=[Counter(drawn)[name] for name in patient])

    return weighted, lambda rng: (rng.integers(0, 2, 12), np.arange(12) % 5, rng.integers(0, 5, 5))


@route
def same_gain():
    pairs = product(range(1, 20), range(8))
    return [((b, c), b - c == 8 and stats.binomtest(b, b + c).pvalue < 0.05) for b, c in pairs]
