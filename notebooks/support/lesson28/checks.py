"""What the tests need for lesson 28. CONTRIBUTING.md explains each part."""

from itertools import product

import numpy as np
from scipy import optimize
from sklearn import metrics as sk

from tests.lessons.routes import route, samples

#: The choices with nothing to compute, which need no route, and what each one asks.
JUDGEMENTS = {
    "review": "which rival separates the loss from the price, without touching the test set",
}

#: For each function to write: a mistaken body as a reader would type it, and how its message starts.
TYPED_MISTAKES = {
    "settle": (
        """
        threshold = 0
        for _ in range(20):
            threshold = 2 * sum(p[p >= threshold]) / (sum(p) + sum(p >= threshold))
        return threshold
        """,
        "You use $F_1$ itself",
    ),
}

#: Figures in the prose that the lesson does not measure, and what they are.
NOT_MEASURED = {
    "0.9 1.2 0.2": "supposed scores, and the price 2/F - 1",
}


@route
def price_of_a_miss():
    """Find true posteriors whose best F2 is 0.625, and read off their best threshold."""
    p = np.linspace(1, 0, 2_000_001)[:-1]

    def best(rarity):
        weight = (1 - p + 1e-9) ** rarity
        tp = np.cumsum(p * weight)
        f = 5 * tp / (4 * tp[-1] + np.cumsum(weight))
        return f.max(), p[f.argmax()]

    cut = best(optimize.brentq(lambda rarity: best(rarity)[0] - 0.625, 1, 10, xtol=1e-6))[1]
    return {"price": (1 - cut) / cut, "threshold": cut}


@route
def settle():
    def half_the_best(p):
        return max(sum(sorted(p)[-k:]) / (sum(p) + k) for k in range(1, len(p) + 1))

    return half_the_best, lambda rng: (rng.random(rng.integers(1, 30)) ** 3,)


@route
def tversky():
    y, said = samples(7, 3, 5, 9)

    def gap(beta_squared, a):
        return sk.fbeta_score(y, said, beta=beta_squared**0.5) - 7 / (7 + a * 5 + (1 - a) * 3)

    return [({"a": a}, optimize.brentq(gap, 0.01, 100, args=(a,))) for a in (0.2, 0.3, 0.7)]


@route
def two_samples():
    """Ten equally likely worlds: average their scores, or pool them and score once."""
    worlds = list(product([1, 1, 1, 1, 0], [1, 0]))
    return {
        "expected F1": np.mean([sk.f1_score(y, [1, 1]) for y in worlds]),
        "F1 of expected counts": sk.f1_score(np.ravel(worlds), [1] * 20),
    }
