"""What the tests need for lesson 11. CONTRIBUTING.md explains each part."""

from itertools import product

import numpy as np
from scipy import optimize, special, stats
from sklearn.naive_bayes import BernoulliNB

from tests.lessons.routes import route, samples, scored

#: The names of the features of yeast3.
STAY_ENGLISH = ["Mcg", "Gvh", "Alm", "Mit", "Erl", "Vac", "Nuc"]

#: Settings of the first explorer that the prose asks for, by part of each label, and words of the reading there.
SETTINGS_ASKED = [
    ({"Positives in 130": "65"}, "Boundary 1.00"),
]

#: For each function to write: a mistaken body as a reader would type it, and how its message starts.
TYPED_MISTAKES = {
    "beyond_repair": (
        """
        wrong = (log_odds > 0) != y
        return np.sum(wrong & (abs(log_odds) > tau))
        """,
        "You compared log-odds with",
    ),
}

#: Answers that are nearly right, and words that the feedback must hold. A function is given by its body.
CARELESS = [
    (
        "beyond_repair",
        """
        p = 1 / (1 + np.exp(-log_odds))
        return np.sum((np.maximum(p, 1 - p) >= tau) & ((log_odds > 0) != y))
        """,
        "exactly `tau`",
    ),
    (
        "beyond_repair",
        """
        edge = np.log(tau / (1 - tau))
        return np.sum((log_odds >= edge) & (y == 0)) + np.sum((log_odds < -edge) & (y == 1))
        """,
        "y=[0], log_odds=[0.0], tau=0.5",
    ),
]

#: Figures in the prose that the lesson does not measure, and what they are.
NOT_MEASURED = {
    "90% 2.2 4.6 3.14 0.17": "constants",
    "0.23 0.3": "the gears' prior, and its odds",
}


@route
def posterior():
    return special.softmax(np.log([20, 180]) + np.log([0.30, 0.05]))[0]


@route
def boundary():
    def crossing(A, B, mu, sigma):
        def lead(x):
            return np.log(A / B) + stats.norm.logpdf(x, mu, sigma) - stats.norm.logpdf(x, 0, sigma)

        return {"A": A, "B": B, "mu": mu, "sigma": sigma}, optimize.brentq(lead, -99, 99)

    return [crossing(*point) for point in product([10, 70], [40], [0.5, 3], [0.7, 2])]


@route
def three_copies():
    """A yes-or-no feature that shows in 8 of 10 positives and 18 of 90 negatives, which is four times as often."""
    y, x = samples(8, 2, 18, 72)
    naive = BernoulliNB(alpha=1e-12).fit(np.c_[x, x, x], y).predict_proba([[1, 1, 1]])[0, 1]
    return {"true": y[x == 1].mean(), "naive": naive}


@route
def beyond_repair():
    def by_posterior(y, log_odds, tau):
        p = special.expit(log_odds)
        return np.sum(np.where(y == 1, 1 - p, p) > tau)

    return by_posterior, lambda rng: (*scored(rng), rng.choice([0.5, 0.7, 0.9]))
