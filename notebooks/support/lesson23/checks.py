"""What the tests need for lesson 23. CONTRIBUTING.md explains each part."""

from itertools import combinations, product

import numpy as np
from scipy import stats
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import (
    PredefinedSplit,
    RepeatedStratifiedKFold,
    cross_val_predict,
    cross_val_score,
)
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier, NearestCentroid
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier

import fmlearn as fm
from tests.lessons.routes import route

#: Strings from the lesson's cells that its figures show.
LABELS = ["nearest mean", "nearest neighbour"]

#: The words in the names of the data sets.
STAY_ENGLISH = ["haberman", "new", "page", "wisconsin"]

#: For each function to write: a mistaken body as a reader would type it, and how its message starts.
TYPED_MISTAKES = {
    "corrected_t": (
        "return np.mean(d) / np.sqrt((1 / len(d) + n_test / n_train) * np.var(d))",
        "NumPy's variance divides by k",
    ),
}

#: Figures in the prose that the lesson does not measure, and what they are.
NOT_MEASURED = {
    "0.95": "1 - 0.05",
    "1% 6%": "the false-alarm rates that an earlier cell prints, held by a test below",
    "0.39": "the mean of forty studies, by the call that the prose gives",
}


@route
def corrected_t():
    def scaled(d, n_train, n_test):
        return stats.ttest_1samp(d, 0).statistic / np.sqrt(1 + len(d) * n_test / n_train)

    return scaled, lambda rng: (rng.normal(size=rng.integers(2, 30)), *rng.integers(5, 500, 2))


@route
def rank_the_leads():
    result = stats.wilcoxon([0.05, -0.02, 0.30, 0.01, 0.08, 0.03])
    return {"rank sum of the losses": result.statistic, "p": result.pvalue}


@route
def holm_gains():
    def meets(p):
        """Holm's method passes all if every subset of the tests has one that passes Bonferroni's rule."""
        subsets = [part for size in (1, 2, 3) for part in combinations(p, size)]
        return all(min(part) * len(part) < 0.05 for part in subsets) and sum(3 * v < 0.05 for v in p) == 1

    return [(list(p), meets(p)) for p in product([0.001, 0.016, 0.017, 0.024, 0.026, 0.049, 0.051], repeat=3)]


@route
def which_challenger():
    glass = fm.datasets.load_keel("glass0")
    cv = RepeatedStratifiedKFold(n_splits=5, n_repeats=4, random_state=0)
    methods = {
        "logistic": make_pipeline(StandardScaler(), LogisticRegression()),
        "naive Bayes": GaussianNB(),
        "neighbours": make_pipeline(StandardScaler(), KNeighborsClassifier(15)),
        "tree": DecisionTreeClassifier(min_samples_leaf=10, random_state=0),
    }
    aucs = {k: cross_val_score(m, glass.X, glass.y, cv=cv, scoring="roc_auc") for k, m in methods.items()}
    tests = {k: fm.corrected_t_test(auc, aucs["logistic"], test_fraction=0.2) for k, auc in aucs.items()}
    return [k for k, test in tests.items() if test.difference > 0 and test.pvalue < 0.05 / 3] or ["none"]


def test_the_quick_learners_are_scikit_learns(names):
    labels, fold = np.arange(100) % 2, np.arange(100) // 10
    x = np.random.default_rng(0).normal(labels)
    for name, model in [("nearest mean", NearestCentroid()), ("nearest neighbour", KNeighborsClassifier(1))]:
        expected = cross_val_predict(model, x[:, None], labels, cv=PredefinedSplit(fold))
        ours = names["show"]._predictions(name, x, labels, fold == np.arange(10)[:, None])
        assert (ours.ravel() == expected).all()


def test_the_repeats_raise_the_false_alarm_rate(names):
    rates = names["false_alarms"]["nearest mean"]["corrected"]
    assert rates[["10 folds", "10 × 10 folds"]].round(2).tolist() == [0.01, 0.06]
