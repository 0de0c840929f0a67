"""What the tests need for lesson 24. CONTRIBUTING.md explains each part."""

from itertools import count

import numpy as np
import pandas as pd
import pytest
import sympy as sp
from scipy import stats
from sklearn import metrics as sk
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import (
    train_test_split,
)
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import fmlearn as fm
from tests.lessons.routes import route

#: Settings of the first explorer that the prose asks for, by part of each label, and words of the reading there.
SETTINGS_ASKED = [
    ({"Labels": "35,500", "Prevalence": "1.0%"}, "margin 0.05"),
]

#: For each function to write: a mistaken body as a reader would type it, and how its message starts.
TYPED_MISTAKES = {
    "effective_rows": ("return groups * size / (1 + size * rho)", "A row has"),
}

#: Figures in the prose that the lesson does not measure, and what they are.
NOT_MEASURED = {
    "0.5 0.75 0.3 80%": "a supposed recall, and three targets",
    "0.84 5%": "a normal quantile, and a level",
}


@route
def fraud_budget():
    frauds = next(m for m in count(1) if 1.96 * stats.binom.std(m, 0.8) / m <= 0.05)
    return {"positives": frauds, "labels": frauds + stats.nbinom.mean(frauds, 1 / 200)}


@route
def smallest_gain():
    q, n = sp.symbols("q n")
    gain = sp.Symbol("gain", positive=True)
    reach = sp.Rational(f"{stats.norm.ppf(0.975) + stats.norm.ppf(0.8):.1f}")
    return max(sp.solve(sp.Eq(n, reach**2 * q / gain**2), gain), key=lambda root: root.subs({q: 1, n: 1}))


@route
def effective_rows():
    def from_covariances(groups, size, rho):
        """The number of independent rows whose mean varies as much as the mean of these."""
        within = np.where(np.eye(size), 1, rho)
        return 1 / np.kron(np.eye(groups), within).mean()

    return from_covariances, lambda rng: (*rng.integers(1, 12, 2), rng.random())


@route
def which_targets():
    """From every label in the pool, of which the reader sees only a sample."""
    people = fm.datasets.load_cohort("flchain", years=5)
    X = np.column_stack([people["age"], np.log(people[["kappa", "lambda"]])])
    X_fit, X, y_fit, y = train_test_split(
        X, people["y"], train_size=1000, stratify=people["y"], random_state=0
    )
    flagged = (
        make_pipeline(StandardScaler(), LogisticRegression()).fit(X_fit, y_fit).predict_proba(X)[:, 1] >= 0.2
    )
    recall, precision = sk.recall_score(y, flagged) >= 0.75, sk.precision_score(y, flagged) >= 0.3
    return [[["neither", "precision only"], ["recall only", "both"]][int(recall)][int(precision)]]


def test_misses_are_expensive_to_count(names):
    bands = pd.Series(names["y"]).groupby(names["band"]).agg(["size", "sum", "std"])[:2]
    assert round(bands["sum"][0] / 25) == 2

    spread, labels = bands["size"] * bands["std"], bands["size"] / [25, 7]
    neyman = labels.sum() * spread / spread.sum()
    assert neyman[0] > neyman[1]
    assert (spread**2 / neyman).sum() > 0.95 * (spread**2 / labels).sum(), "Neyman should gain little"


def test_the_one_call_agrees_with_the_copies(names):
    assert names["by_weights"].value == pytest.approx(names["by_copies"].value)
    assert list(names["by_weights"]) == pytest.approx(list(names["by_copies"]), abs=0.05)
    coverage = names["studies"].groupby(["way", "metric"])["coverage"].mean()
    assert coverage[["weighted, grouped", "with sample_weight="]].min() >= 0.92
