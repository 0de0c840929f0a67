"""What the tests need for lesson 14. CONTRIBUTING.md explains each part."""

import numpy as np
import sympy as sp
from sklearn import metrics as sk

import fmlearn as fm
from tests.lessons.routes import route, solved

#: For each function to write: a mistaken body as a reader would type it, and how its message starts.
TYPED_MISTAKES = {
    "train": (
        """
        W = np.zeros(X.shape[1])
        for _ in range(steps):
            W = W + C * gradient(W, X, y)
        return W
        """,
        "Your steps raise the energy",
    ),
}

#: Figures in the prose that the lesson does not measure, and what they are.
NOT_MEASURED = {
    "0.7 0.3": "a supposed H, and 1 - H",
    "0.072 0.033 0.012 0.016 0.026 0.013 0.001 0.005": "from benchmarks/linear_rules.py",
}

#: Strings from the lesson's cells that its figures show.
LABELS = [
    "yeast3, two features",
    "F perceptron",
    "logistic",
    "balanced",
    "2% of negatives, past the positives",
    "25% of positives, to the far side",
    "25% of positives, sideways",
]

#: Columns of the yeast data, and values of the option `smoothing`.
STAY_ENGLISH = ["Mcg", "Alm", "box", "logistic"]


def _descend(X, y, C, steps):
    """Descend the smoothed (FN + FP) / TP from 0, by a complex-step derivative in place of the lesson's gradient."""

    def energy(W):
        H = 1 / (1 + np.exp(-X @ W))
        return ((1 - H[y == 1]).sum() + H[y == 0].sum()) / H[y == 1].sum()

    W = np.zeros(X.shape[1])
    for _ in range(steps):
        W = W - C * np.array([energy(W + 1e-20j * nudge).imag / 1e-20 for nudge in np.eye(len(W))])
    return W


@route
def one_step():
    return tuple(_descend(np.array([[2, 1], [0, 1], [-1, 1]]), np.array([1, 0, 0]), 1, 1))


@route
def train():
    return _descend, lambda rng: (rng.normal(size=(8, 3)), np.arange(8) % 2, rng.random(), rng.integers(0, 6))


@route
def width_or_step():
    """Take one step on any energy at width sigma, and ask what step at width 1 would move V = W / sigma as far."""
    C, sigma, W, V, step = sp.symbols("C sigma W V step")
    energy = sp.exp(V) + V**3
    moved = (W - C * energy.subs(V, W / sigma).diff(W)) / sigma
    return solved(sp.Eq(moved.subs(W, sigma * V), V - step * energy.diff(V)), step)


@route
def diagnose():
    y = (np.arange(5000) < 50).astype(int)
    X = np.random.default_rng(0).normal(size=(5000, 2)) + 2 * y[:, None]

    def trained(step=1.0, max_iter=100):
        model = fm.FMeasurePerceptron(smoothing="box", step=step, max_iter=max_iter)
        return sk.f1_score(y, model.fit(X, y).predict(X))

    after = {
        "more steps": trained(max_iter=1000),
        "larger C": trained(step=100),
        "smaller C": trained(step=0.01),
        "nothing": trained(),
    }
    return [option for option, score in after.items() if score > trained() + 0.1]


@route
def stray_pull():
    """Differentiate what one negative adds to the log-loss, and to the smoothed FP."""
    u = sp.Symbol("u")
    H = 1 / (1 + sp.exp(-u))
    slopes = {"logistic": -sp.log(1 - H).diff(u), "F-measure": H.diff(u)}
    return {name: float(slope.subs(u, sp.log(99)) / slope.subs(u, 0)) for name, slope in slopes.items()}
