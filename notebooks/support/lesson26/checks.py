"""What the tests need for lesson 26. CONTRIBUTING.md explains each part."""

import re

import numpy as np
from scipy import optimize
from sklearn import metrics as sk

from tests.lessons.routes import route, samples
from tools.lessons import NOTEBOOKS

#: For each function to write: a mistaken body as a reader would type it, and how its message starts.
TYPED_MISTAKES = {
    "corrected": (
        "tpr, fpr = audit_verdicts[audit_y == 1].mean(), audit_verdicts[audit_y == 0].mean()\n"
        "return (verdicts.mean() - fpr) / (tpr - fpr)",
        "Your answer can leave",
    ),
}

#: Figures in the prose that the lesson does not measure, and what they are.
NOT_MEASURED = {
    "0.7": "the square root of 1/2",
    "0.95": "a setting of the explorer",
}


@route
def lenient_judge():
    y, verdict = samples(882, 18, 80, 20)
    return {"agreement": sk.accuracy_score(y, verdict), "reported": verdict.mean()}


@route
def corrected():
    def closest(verdicts, audit_y, audit_verdicts):
        """The rate from 0 to 1 at which the judge would pass most nearly what it did."""
        rates = sk.confusion_matrix(audit_y, audit_verdicts, normalize="true")[:, 1]
        return optimize.lsq_linear([np.diff(rates)], [verdicts.mean() - rates[0]], (0, 1), "bvls").x[0]

    def draw(rng):
        verdicts = (rng.random(30) < rng.random()).astype(int)
        return verdicts, *samples(*rng.integers([5, 0, 0, 5], [20, 5, 5, 20]))

    return closest, draw


@route
def best_weight():
    def searched(counts):
        y, v = samples(*counts)
        (V_y, C), (_, V_v) = np.cov(y, v)
        best = optimize.minimize_scalar(lambda weight: np.var(y - weight * v)).x
        return {"V_y": V_y, "V_v": V_v, "C": C}, best

    return [searched(counts) for counts in [(70, 15, 5, 10), (30, 2, 20, 9), (4, 9, 1, 30)]]


@route
def which_system():
    """Weight the audit's passes and fails by the judge's shares of them, and bootstrap the difference."""
    rng, redrawn = np.random.default_rng(0), {}
    text = (NOTEBOOKS / "26_model_as_judge.py").read_text("utf-8")
    for name, row in re.findall(r"\| (old|new) \|(.*)", text):
        percent, *counts = map(int, re.findall(r"\d+", row))
        tp, fn, fp, tn = rng.multinomial(400, np.divide(counts, 400), 4000).T
        redrawn[name] = (percent * tp / (tp + fp) + (100 - percent) * fn / (fn + tn)) / 100
    low, high = np.percentile(redrawn["new"] - redrawn["old"], [2.5, 97.5])
    return ["ship the new" if low > 0 else "keep the old" if high < 0 else "cannot tell"]
