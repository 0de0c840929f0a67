"""What the tests need for lesson 22. CONTRIBUTING.md explains each part."""

from itertools import product

import numpy as np
import pytest
import sympy as sp
from scipy.special import expit, logit
from sklearn import metrics as sk
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB

import fmlearn as fm
from tests.lessons.routes import cells, held_out, route, scored, solved

#: Strings from the lesson's cells that its figures show.
LABELS = ["logistic", "naive Bayes", "oversampled"]

#: Settings of the first explorer that the prose asks for, by part of each label, and words of the reading there.
SETTINGS_ASKED = [
    ({"Shift": "+1.5", "Scale": "2"}, "AUC 0.835"),
]

#: For each function to write: a mistaken body as a reader would type it, and how its message starts.
TYPED_MISTAKES = {
    "net_benefit": (
        "return (sum(y[s >= threshold]) - threshold * sum(1 - y[s >= threshold])) / len(y)",
        "You used the threshold",
    ),
}

#: Figures in the prose that the lesson does not measure, and what they are.
NOT_MEASURED = {
    "12.0%": "from lesson 25",
    "70% 0.8 0.04 0.64 0.22 1.61 0.98 0.0196": "supposed forecasts, and their losses",
    "0.9 2.2": "a probability and its log-odds",
    "95%": "a confidence level",
    "1.5": "a setting of the explorer",
}


@route
def four_fines():
    y, s = [1, 0, 0, 1], [0.9, 0.5, 0.2, 0.01]
    return {"brier": sk.brier_score_loss(y, s), "log_loss": sk.log_loss(y, s)}


@route
def copied_positives():
    w, p, s = sp.symbols("w p s")
    return solved(sp.diff(w * p * (1 - s) ** 2 + (1 - p) * s**2, s), s)


@route
def fool_ece():
    def meets(tenths):
        worse = sk.brier_score_loss([1, 0, 0, 0], np.divide(tenths, 10)) > 0.1875
        return bool(max(tenths) < 5 and sum(tenths) == 10 and worse)

    tried = [(a, b, c, 3) for a, b, c in product(range(6), repeat=3)]
    return [([0.25] * 4, False), *(([k / 10 for k in tenths], meets(tenths)) for tenths in tried)]


@route
def net_benefit():
    def saving(y, s, threshold):
        """What is saved against flagging no one, when a miss costs 1 - threshold and a false alarm the rest."""
        cm = cells(y, s >= threshold)
        cost = (1 - threshold) * cm["fn"] + threshold * cm["fp"]
        return ((1 - threshold) * y.sum() - cost) / (1 - threshold) / len(y)

    def draw(rng):
        y, scores = scored(rng)
        return y, (scores + 4) / 8, rng.integers(1, 16) / 16

    return saving, draw


@route
def who_to_scan():
    women = fm.datasets.load_cohort("rotterdam", years=2)
    y = women.pop("y")
    risk = held_out(GaussianNB(), women, y)
    cuts = {"everyone": 0, "no one": 2} | {f"cut at {cut}": cut for cut in (0.05, 0.2, 0.5)}
    counts = {name: cells(y, risk >= cut) for name, cut in cuts.items()}
    return [min(counts, key=lambda name: 19 * counts[name]["fn"] + counts[name]["fp"])]


def test_what_the_prose_says_and_no_cell_prints(names):
    y, forecasts = names["y"], names["forecasts"]

    def tenths(s):
        return np.sort(s).reshape(10, 192).mean(axis=1)

    for name, shift, stretch in [("oversampled", 2, 1), ("naive Bayes", 1.5, 2)]:
        imitation = expit(shift + stretch * logit(forecasts["logistic"]))
        assert tenths(imitation) == pytest.approx(tenths(forecasts[name]), abs=0.06)
        assert names["recalibrations"](name)["isotonic"][y == 1].min() == 0

    relapsed, risk = names["relapsed"], names["risk"]
    assert (np.sum(risk < 0.05), relapsed[risk < 0.05].sum()) == (542, 48)
    lead = fm.interval(relapsed, risk >= 0.05, lambda cm: (cm.tp - cm.fp / 19) / cm.n, versus=risk >= 0)
    assert lead.high < 0, "scanning everyone should win by more than chance"


def test_the_correlated_features_cause_about_half_of_the_overconfidence(names):
    train, test = (names["features"](names[part]) for part in ["train", "test"])

    def shortfall(columns):
        s = GaussianNB().fit(train[:, columns], names["train"]["y"]).predict_proba(test[:, columns])[:, 1]
        return 1 - LogisticRegression(C=1e6).fit(logit(s)[:, None], names["y"]).coef_[0, 0]

    for kept in ([0, 1, 2], [0, 1, 3]):
        assert shortfall(kept) / shortfall([0, 1, 2, 3]) == pytest.approx(0.5, abs=0.1)
