"""What the tests need for lesson 21. CONTRIBUTING.md explains each part."""

from itertools import count

import numpy as np
from scipy import stats

from tests.lessons.routes import route, scored

#: The choices with nothing to compute, which need no route, and what each one asks.
JUDGEMENTS = {
    "backwards": "what to suspect first",
    "second_customer": "what to do when a subgroup's interval lies on both sides of the target",
}

#: For each function to write: a mistaken body as a reader would type it, and how its message starts.
TYPED_MISTAKES = {
    "safe_threshold": ("return sorted(scores[y == 1])[misses - 1]", "One place too low"),
}

#: Figures in the prose that the lesson does not measure, and what they are.
NOT_MEASURED = {
    "2.5% 35% 0.05": "one tail of a 95% interval, (12/13)^13, and the risk allowed",
}


@route
def fewest_positives():
    """The share of positives below the lowest of A scores has a Beta(1, A) distribution."""
    return next(A for A in count(1) if stats.beta.cdf(1 - 0.99, 1, A) >= 0.95)


@route
def safe_threshold():
    def search(y, scores, misses):
        return max(cut for cut in scores if np.sum(scores[y == 1] < cut) <= misses)

    def draw(rng):
        y, scores = scored(rng)
        return y, scores, rng.integers(y.sum())

    return search, draw
