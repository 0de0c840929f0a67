"""Two hard kinds of simulated table: one with fill values, and one with many useless columns.

python benchmarks/classifier_limits.py fill
python benchmarks/classifier_limits.py wide
"""

from __future__ import annotations

import sys
from typing import Any

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.feature_selection import SelectKBest
from sklearn.pipeline import make_pipeline
from threadpoolctl import threadpool_limits

import fmlearn as fm

SEEDS = range(3)


def held_out_f1(model: Any, X: np.ndarray, y: np.ndarray, train: int) -> float:
    return fm.confusion_matrix(y[train:], model.fit(X[:train], y[:train]).predict(X[train:])).f1


def fill() -> None:
    """Train on 2,000 rows of three normal features, of which the first decides. The test rows are clean."""
    models = {
        "default": fm.BayesFMeasureClassifier(),
        "published": fm.BayesFMeasureClassifier.as_published(),
        "F perceptron": fm.FMeasurePerceptron(),
        "perceptron": fm.Perceptron(max_iter=10),
        "naive Bayes": fm.NaiveBayes(),
        "tree Bayes": fm.TreeAugmentedNaiveBayes(),
        "generalised Bayes": fm.GeneralizedNaiveBayes(),
    }
    damages = {
        "none": ([], [], []),
        "one 1e20": ([0], [0], [1e20]),
        "one 9.97e36": ([0], [0], [9.97e36]),
        "one -999999": ([0], [0], [-999999]),
        "one -999": ([0], [0], [-999]),
        "one 1e20, useless column": ([0], [1], [1e20]),
        "12 mixed, all columns": (range(12), [0, 1, 2] * 4, [1e20, 9.97e36, -999999, -999] * 3),
        "1e20 in 5% of rows": (range(100), [0], [1e20]),
        "-999999 in 5% of rows": (range(100), [0], [-999999]),
    }
    print("| Fill values |", " | ".join(models), "|\n|---|" + "--:|" * len(models))
    for name, (rows, columns, values) in damages.items():
        scores = []
        for seed in SEEDS:
            X = np.random.default_rng(seed).normal(size=(7000, 3))
            y = X[:, 0] > 1.3
            X[list(rows), columns] = values
            scores.append([held_out_f1(model, X, y, 2000) for model in models.values()])
        print(f"| {name} |", " | ".join(f"{f1:.3f}" for f1 in np.mean(scores, axis=0)), "|", flush=True)


def wide() -> None:
    """Train on 1,000 rows. Five normal features and some noise decide, and about a tenth of the rows are positive."""
    models = {
        "default": fm.BayesFMeasureClassifier(),
        "boosting": HistGradientBoostingClassifier(class_weight="balanced", max_depth=3, random_state=0),
        "default on the best 10": make_pipeline(SelectKBest(k=10), fm.BayesFMeasureClassifier()),
    }
    print("| Signal | Columns |", " | ".join(models), "|\n|---|--:|" + "--:|" * len(models))
    for kind in "sum", "squares":
        for columns in 10, 50, 500:
            scores = []
            for seed in SEEDS:
                rng = np.random.default_rng(seed)
                X = rng.normal(size=(4000, columns))
                signal = (X[:, :5] if kind == "sum" else X[:, :5] ** 2).sum(axis=1) + rng.normal(size=len(X))
                y = signal > np.quantile(signal, 0.9)
                scores.append([held_out_f1(model, X, y, 1000) for model in models.values()])
            means = " | ".join(f"{f1:.2f}" for f1 in np.mean(scores, axis=0))
            print(f"| {kind} | {columns} | {means} |", flush=True)


if __name__ == "__main__":
    with threadpool_limits(1):
        {"fill": fill, "wide": wide}[sys.argv[1]]()
