"""The off-the-shelf classifiers that the hybrid is measured against, in lesson 19 and in benchmarks/.

They take labels of 0 and 1.
"""

from __future__ import annotations

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import make_scorer
from sklearn.model_selection import StratifiedKFold, TunedThresholdClassifierCV
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC


def _f1(y: np.ndarray, flagged: np.ndarray) -> float:
    """What ``scoring="f1"`` computes, without the input checks that would take most of the tuning's time."""
    return 2 * np.sum(y * flagged) / (np.sum(y) + np.sum(flagged))


class Tuned(ClassifierMixin, BaseEstimator):
    """The threshold tuned for F1 on five inner folds, or on as many as there are positives."""

    def __init__(self, model: Any) -> None:
        self.model = model

    def fit(self, X: Any, y: np.ndarray) -> Self:
        folds = StratifiedKFold(min(5, y.sum()), shuffle=True, random_state=0)
        tuner = TunedThresholdClassifierCV(self.model, scoring=make_scorer(_f1), cv=folds)
        self.model_ = tuner.fit(np.asarray(X), y)
        return self

    def predict(self, X: Any) -> np.ndarray:
        return self.model_.predict(np.asarray(X))


def scaled(model: Any) -> Pipeline:
    return make_pipeline(StandardScaler(), model)


MAJORITY = DummyClassifier()
LOGISTIC = Tuned(scaled(LogisticRegression(max_iter=1000)))
SVM = Tuned(scaled(SVC(class_weight="balanced")))
BOOSTING = HistGradientBoostingClassifier(class_weight="balanced", random_state=0)
FOREST = Tuned(RandomForestClassifier(random_state=0))
