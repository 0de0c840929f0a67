"""What the tests need for lesson 16. CONTRIBUTING.md explains each part."""

from itertools import combinations, product

import numpy as np
from scipy import stats
from scipy.sparse.csgraph import minimum_spanning_tree

import fmlearn as fm
from tests.lessons.routes import route

#: Settings of the first explorer that the prose asks for, by part of each label, and words of the reading there.
SETTINGS_ASKED = [
    ({"Correlation": "0.8", "Training samples": "400"}, "Real edges 7, false 0"),
]

#: Answers that are nearly right, and words that the feedback must hold. A function is given by its body.
CARELESS = [
    ("link_worth", 0.515, "too high"),
    ("grow_a_tree", ["ab", "ba", "ac", "cd"], "three different edges"),
]

#: Right answers in another form.
ALSO_RIGHT = [
    ("grow_a_tree", ["B-a", ("a", "c"), "dc"]),
]

#: Figures in the prose that are printed further off, or are the difference of two that are printed.
FROM_OUTPUTS = {
    "0.02": "0.70 - 0.68",
}

#: Strings from the lesson's cells that its figures show.
LABELS = [
    "naive",
    "tree",
    "generalized",
    "Length",
    "Diameter",
    "Height",
    "Whole_weight",
    "Shucked_weight",
    "Viscera_weight",
    "Shell_weight",
]


@route
def link_worth():
    def information(rho):
        return 2 * stats.norm().entropy() - stats.multivariate_normal(cov=[[1, rho], [rho, 1]]).entropy()

    return np.average([information(0.8), information(-0.8)], weights=[50, 50])


@route
def grow_a_tree():
    rho = np.array([[0, 0.9, 0.8, -0.3], [0, 0, 0.7, -0.1], [0, 0, 0, -0.6], [0, 0, 0, 0]])
    tree = zip(*minimum_spanning_tree(np.log(1 - rho**2)).nonzero(), strict=True)
    best, edges = {"abcd"[i] + "abcd"[j] for i, j in tree}, map("".join, combinations("abcd", 2))
    return [(list(three), set(three) == best) for three in combinations(edges, 3)]


@route
def vote_weight():
    """The true log-odds weight the features by the inverse covariance times the gap in means. Naive Bayes uses 1."""
    return [
        ({"d": d, "rho": rho}, np.linalg.solve(np.where(np.eye(d), 1, rho), np.ones(d))[0])
        for d, rho in product([2, 3, 7], [0.2, 0.9])
    ]


@route
def choose_a_model():
    rng, y = np.random.default_rng(0), np.arange(4000) % 2
    X = np.where(
        y[:, None], rng.normal(size=(4000, 2)), rng.multivariate_normal([0, 0], [[1, 0.9], [0.9, 1]], 4000)
    )
    models = {
        "naive": fm.NaiveBayes,
        "tree": fm.TreeAugmentedNaiveBayes,
        "generalized": fm.GeneralizedNaiveBayes,
    }
    return [
        name
        for name, model in models.items()
        if model().fit(X[:2000], y[:2000]).score(X[2000:], y[2000:]) > 0.6
    ]
