"""What the tests need for lesson 12. CONTRIBUTING.md explains each part."""

import re

import numpy as np
from scipy import optimize
from sklearn.linear_model import Perceptron

from tests.lessons.routes import route
from tools.lessons import NOTEBOOKS

#: Names from the lesson's cells that its figures show.
LABELS = ["separable", "with an outlier", "biopsies"]

#: Settings of the first explorer that the prose asks for, by part of each label, and words of the reading there.
SETTINGS_ASKED = [
    ({"Update": "22"}, "converged"),
    ({"Update": "50", "Samples": "with an outlier"}, "wrong"),
]

#: For each function to write: a mistaken body as a reader would type it, and how its message starts.
TYPED_MISTAKES = {
    "train": (
        """
        W = np.zeros(samples.shape[1])
        for _ in range(passes):
            for X in samples:
                if W @ X < 0:
                    W = W + C * X
        return W
        """,
        "Your weights never leave 0",
    ),
}

#: Answers that are nearly right, and words that the feedback must hold. A function is given by its body.
CARELESS = [
    ("bound", 11**2 * (2**2 + 21**2), "appended 1"),
    ("bound", (11.045 / 0.047) ** 2, "was rounded"),
]

#: Right answers in another form.
ALSO_RIGHT = [
    ("bound", (11.05 / 0.0474) ** 2),
]

#: Figures in the prose that the lesson does not measure, and what they are.
NOT_MEASURED = {
    "1.5": "the boundary of the weights (2, -3)",
}


@route
def safe_step():
    """Bisect for the step at which descent stops getting nearer to 0."""

    def gain(C, a, w=1.0, h=1e-4):
        for _ in range(5):
            w -= C * (a * (w + h) ** 2 - a * (w - h) ** 2) / (2 * h)
        return abs(w) - 1

    return [({"a": a}, optimize.brentq(gain, 1e-3, 20, args=(a,))) for a in (0.3, 1, 4)]


@route
def one_update():
    model = Perceptron(max_iter=1, tol=None).partial_fit([[0.0, 0.0]], [0], classes=[0, 1])
    model.coef_[:], model.intercept_[:] = [1, 2], -1
    model.partial_fit([[3.0, 1.0]], [0])
    return (*model.coef_[0], *model.intercept_)


@route
def train():
    def fit(rows, C, passes):
        model = Perceptron(eta0=C, fit_intercept=False, shuffle=False)
        for _ in range(passes):
            model.partial_fit(rows, np.ones(len(rows)), classes=[0, 1])
        return model.coef_[0]

    return fit, lambda rng: (rng.integers(-3, 4, (6, 3)).astype(float), 0.5, rng.integers(1, 5))


@route
def bound():
    normalised, W = np.array([[11, 1], [10, 1]]) * [[1], [-1]], np.array([2, -21])
    return (np.linalg.norm(normalised, axis=1).max() / (normalised @ W / np.linalg.norm(W)).min()) ** 2


@route
def recommend():
    """Price the counts that the lesson prints."""
    stored = (NOTEBOOKS / "12_perceptron.ipynb").read_text(encoding="utf-8")
    rows = re.findall(r"(\w+), mean F1 \d.*?misses:([ \d]+).*?false alarms:([ \d]+)", stored, re.S)
    cost = {name: 10 * sum(map(int, fn.split())) + sum(map(int, fp.split())) for name, fn, fp in rows}
    assert len(cost) == 3
    return [name for name in cost if cost[name] == min(cost.values())]
