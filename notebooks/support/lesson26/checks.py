"""What the tests need for lesson 26. CONTRIBUTING.md explains each part."""

import re

import numpy as np
import pytest
from scipy import optimize, stats
from sklearn import metrics as sk

from tests.lessons.routes import route, samples
from tools.lessons import NOTEBOOKS

#: Names from the lesson's cells that the figures show.
LABELS = ["reworded", "copied"]

#: For each function to write: a mistaken body as a reader would type it, and how its message starts.
TYPED_MISTAKES = {
    "corrected": (
        "tpr, fpr = audit_verdicts[audit_y == 1].mean(), audit_verdicts[audit_y == 0].mean()\n"
        "return (verdicts.mean() - fpr) / (tpr - fpr)",
        "Your answer can leave",
    ),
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


def test_the_package_agrees_and_the_worked_audit_is_not_typical(names):
    data = names["verdicts"], names["audit_y"], names["audit_verdicts"]
    assert names["fm"].corrected_rate(*data, audit="random").value == pytest.approx(names["ppi"](*data)[0])
    assert round(1 / stats.binom.cdf(names["audit_y"].sum(), 200, 0.85)) in (114, 115)

    error = {name: np.mean(np.abs(values)) for name, values in names["errors"].items()}
    assert sorted(error, key=error.get) == ["tuned PPI", "labels alone", "plain PPI", "Rogan-Gladen"]
    assert error["Rogan-Gladen"] > 2 * error["tuned PPI"]
