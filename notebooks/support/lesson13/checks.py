"""What the tests need for lesson 13. CONTRIBUTING.md explains each part."""

import numpy as np
import sympy as sp
from scipy import optimize, special, stats
from sklearn import metrics as sk

from tests.lessons.routes import best_f1, f1, route, samples

#: Settings of the first explorer that the prose asks for, by part of each label, and words of the reading there.
SETTINGS_ASKED = [
    ({"Start": "backwards", "Step of the flow": "0"}, "Boundary points: 1"),
]

#: For each function to write: a mistaken body as a reader would type it, and how its message starts.
TYPED_MISTAKES = {
    "run_flow": (
        """
        for _ in range(steps):
            u = u + dt * variation(u)
        return u
        """,
        "Your steps raise the energy",
    ),
}

#: Answers that are nearly right, and words that the feedback must hold. A function is given by its body.
CARELESS = [
    ("break_even", 0.14, "round to 3 decimal places"),
]

#: Right answers in another form.
ALSO_RIGHT = [
    ("break_even", 0.69 / 5),
]

#: Figures in the prose that the lesson does not measure, and what they are.
NOT_MEASURED = {
    "1% 10%": "supposed shares",
}

#: Strings from the lesson's cells that its figures show.
LABELS = ["stripes", "far to the right", "backwards", "logistic", "naive Bayes"]

#: Columns of the yeast data.
STAY_ENGLISH = ["Mcg", "Alm"]


@route
def break_even():
    def f2(p, m):
        """After flagging a cell of m samples, of which a share p are positive."""
        return sk.fbeta_score(
            *samples(1, 1, 1, 1), beta=2, sample_weight=[20 + p * m, 10 - p * m, 5 + m - p * m, 1]
        )

    return optimize.brentq(lambda p: f2(p, 3) - f2(p, 0), 0, 1)


@route
def vary_the_mistakes():
    A, B, d, f_pos, f_neg, u = sp.symbols("A B d f_pos f_neg u")
    H = sp.Function("H")(u)
    return sp.diff(A * f_pos * (1 - H) + B * f_neg * H, u).subs(H.diff(u), d)


@route
def run_flow():
    def recursive(u, variation, dt, steps):
        return recursive(u - dt * variation(u), variation, dt, steps - 1) if steps else u

    return recursive, lambda rng: (rng.normal(size=4), np.sin, rng.random(), rng.integers(0, 9))


@route
def read_a_result():
    """Bend the true posteriors of two normal classes until they give the colleague's result."""
    y = np.arange(50_000) < 5000
    x = np.concatenate([stats.norm.ppf((np.arange(n) + 0.5) / n) for n in (5000, 45_000)]) + 1.95 * y
    log_odds = 1.95 * x - 1.95**2 / 2 + np.log(1 / 9)
    scores = special.expit(log_odds + special.logit(0.9) - special.logit(0.3))
    assert np.allclose(best_f1(y, scores), (0.9, 0.6), atol=0.01)
    holds = {
        "ranking": sk.roc_auc_score(y, scores) < sk.roc_auc_score(y, log_odds) - 1e-9,
        "threshold": f1(y, scores >= 0.3) > f1(y, scores >= 0.9),
        "calibration": abs(y[abs(scores - 0.9) < 0.02].mean() - 0.9) > 0.1,
        "normality": min(stats.normaltest(x[y == label]).pvalue for label in (0, 1)) < 0.05,
    }
    return [option for option, true in holds.items() if true]
