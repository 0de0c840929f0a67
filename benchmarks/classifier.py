"""The hybrid classifier beside its peers: F1 of the minority class, and the time to fit.

    python benchmarks/classifier.py FOLDER              # a folder of KEEL files
    python benchmarks/classifier.py FOLDER --rerun      # the peers too, which takes about twenty minutes

The hybrid always runs, and on the first shuffle is timed in turn with the boosting. The peers' counts are
read from classifier_peers.csv; any that are missing there are measured and added.
"""

import argparse
import time
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
from imblearn.over_sampling import SMOTE
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.linear_model import LogisticRegression, Perceptron
from sklearn.model_selection import StratifiedKFold
from sklearn.naive_bayes import GaussianNB
from threadpoolctl import threadpool_limits

import fmlearn as fm
from fmlearn.experiments import _peers

STORE = Path(__file__).with_name("classifier_peers.csv")
KEY = ["method", "data", "shuffle"]
SHUFFLES = (0, 1, 2)
HYBRID, BOOSTING = "BayesFMeasureClassifier()", "histogram boosting (balanced)"


class SmoteLogistic(ClassifierMixin, BaseEstimator):
    """SMOTE, with fewer than its five neighbours where there are not that many, then logistic regression."""

    def fit(self, X, y):
        smote = SMOTE(k_neighbors=min(5, y.sum() - 1), random_state=0)
        self.model_ = LogisticRegression(max_iter=1000).fit(*smote.fit_resample(X, y))
        return self

    def predict(self, X):
        return self.model_.predict(X)


PEERS = {
    "always the majority": _peers.MAJORITY,
    "naive Bayes (scikit-learn)": GaussianNB(),
    "perceptron (scikit-learn)": _peers.scaled(Perceptron(random_state=0)),
    "SMOTE + logistic regression": _peers.scaled(SmoteLogistic()),
    "logistic regression (tuned)": _peers.LOGISTIC,
    "RBF SVM (balanced; tuned)": _peers.SVM,
    BOOSTING: _peers.BOOSTING,
    "random forest (tuned)": _peers.FOREST,
}


def read_folder(folder):
    """Return each file's name, features (nominal ones one-hot) and labels (1 for the rarer class)."""
    problems = {}
    for path in sorted(Path(folder).glob("*.dat")):
        data = fm.datasets.read_keel(path)
        labels = pd.Series(data.y)
        # A forest's draws depend on the columns' order, so a course set gets the one that lesson 19 uses.
        in_course = path.stem in fm.datasets.keel_names()
        X = (fm.datasets.load_keel(path.stem).X if in_course else pd.get_dummies(data.X)).to_numpy(float)
        problems[path.stem] = X, (labels == labels.value_counts().idxmin()).to_numpy(int)
    if not problems:
        raise SystemExit(f"There is no .dat file in {folder}.")
    return problems


def cross_validate(model, X, y, shuffle):
    """Pool the counts over ten stratified folds, and add up the processor time of the ten fits."""
    predicted, seconds = np.empty_like(y), 0.0
    with warnings.catch_warnings(), threadpool_limits(1):
        warnings.filterwarnings("ignore", "The least populated class")
        for train, test in StratifiedKFold(10, shuffle=True, random_state=shuffle).split(X, y):
            start = time.process_time()
            fitted = clone(model).fit(X[train], y[train])
            seconds += time.process_time() - start
            predicted[test] = fitted.predict(X[test])
    cm = fm.confusion_matrix(y, predicted)
    return {"tp": cm.tp, "fn": cm.fn, "fp": cm.fp, "tn": cm.tn, "seconds": round(seconds, 3)}


def measure(models, problems, shuffles=SHUFFLES):
    """Return a row of counts for each model, problem and shuffle."""
    return pd.DataFrame(
        {"method": method, "data": name, "shuffle": shuffle, **cross_validate(model, X, y, shuffle)}
        for name, (X, y) in problems.items()
        for shuffle in shuffles
        for method, model in models.items()
    )


def stored_peers(problems, rerun=False):
    """Return the peers' rows, measuring and saving those that the store lacks."""
    rows = pd.read_csv(STORE) if STORE.exists() else None
    for method, model in PEERS.items():
        for name, problem in problems.items():
            if rerun or rows is None or not ((rows.method == method) & (rows.data == name)).any():
                new = measure({method: model}, {name: problem})
                rows = pd.concat([rows, new]).drop_duplicates(KEY, keep="last").sort_values(KEY)
                rows.to_csv(STORE, index=False)
    return rows[rows.data.isin(problems)]


def f1_by_problem(rows):
    """Return F1, averaged over the shuffles, with a row for each problem and a column for each method."""
    rows = rows.assign(f1=2 * rows.tp / (2 * rows.tp + rows.fn + rows.fp))
    return rows.pivot_table("f1", "data", "method", sort=False)


def summary(rows, reference):
    """Return each method's mean F1, and how far and how often ``reference`` leads it."""
    f1 = f1_by_problem(rows)
    lead = f1.rsub(f1[reference], axis=0)
    table = {"F1": f1.mean(), "lead": lead.mean(), "s.e.": lead.sem(), "won": (lead > 1e-9).sum()}
    table["lost"] = (lead < -1e-9).sum()
    return pd.DataFrame(table).loc[f1.columns].round(3)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder")
    parser.add_argument("--rerun", action="store_true", help="measure the stored peers again")
    arguments = parser.parse_args()
    problems = read_folder(arguments.folder)
    stored = stored_peers(problems, arguments.rerun)
    timed = measure({HYBRID: fm.BayesFMeasureClassifier(), BOOSTING: PEERS[BOOSTING]}, problems, SHUFFLES[:1])
    rest = measure({HYBRID: fm.BayesFMeasureClassifier()}, problems, SHUFFLES[1:])
    rows = pd.concat([stored, timed[timed.method == HYBRID], rest])
    table = summary(rows, HYBRID).sort_values("F1", ascending=False)
    print(f1_by_problem(rows)[table.index[:5]].round(3).to_string(), table.to_string(), sep="\n\n")
    seconds = timed.groupby("method").seconds.sum()
    print(
        f"\nFits of one shuffle: hybrid {seconds[HYBRID]:.1f} s, boosting {seconds[BOOSTING]:.1f} s", end=", "
    )
    print(f"ratio {seconds[HYBRID] / seconds[BOOSTING]:.2f}")


if __name__ == "__main__":
    main()
