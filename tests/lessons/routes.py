"""What the lessons' routes share. A route, in a lesson's ``checks.py``, is a second way to an exercise's answer.

It has the exercise's name, and starts from the question as the lesson words it, never from ``ex.py``. What it
returns depends on the kind of exercise:

- Calculate: the number or numbers.
- Derive: a SymPy formula, or a list of (values of the symbols, the result found there by brute force).
- Choose: every option that meets the question's condition. ``JUDGEMENTS`` lists those with nothing to compute.
- Implement: another function, and a way to draw random arguments for it.
- Construct: a list of (candidate, whether it does what was asked).
"""

import numpy as np
import pandas as pd
import sympy as sp
from sklearn import metrics as sk
from sklearn.model_selection import (
    StratifiedKFold,
    cross_val_predict,
)


def route(function):
    """Mark a function as the route to the exercise of the same name."""
    function.is_route = True
    return function


def samples(tp, fn, fp, tn):
    """The truths and the predictions behind a confusion matrix."""
    return np.repeat([1, 1, 0, 0], [tp, fn, fp, tn]), np.repeat([1, 0, 1, 0], [tp, fn, fp, tn])


def cells(y, flagged):
    counted = sk.confusion_matrix(y, np.asarray(flagged, dtype=int), labels=[1, 0]).ravel()
    return dict(zip(["tp", "fn", "fp", "tn"], counted, strict=True))


def scored(rng):
    """Labels of both classes, and scores with many ties."""
    n = rng.integers(2, 40)
    return rng.permutation(np.append([0, 1], rng.integers(0, 2, n))), rng.integers(-8, 9, n + 2) / 2


def solved(equation, unknown):
    (solution,) = sp.solve(equation, unknown)
    return solution


def unbiased(errors):
    """The options whose mean error, over simulated studies, is within three standard errors of 0."""
    return [name for name, error in pd.DataFrame(errors).items() if abs(error.mean()) < 3 * error.sem()]


def best_f1(y, scores):
    """The best threshold and its F1, for scores that all differ."""
    order = np.argsort(-scores)
    f1 = 2 * np.cumsum(y[order]) / (y.sum() + np.arange(1, len(y) + 1))
    return scores[order][f1.argmax()], f1.max()


def f1(y, flagged):
    return 2 * np.sum(y & flagged) / (np.sum(y) + np.sum(flagged))


def held_out(model, X, y):
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    return cross_val_predict(model, X, y, cv=folds, method="predict_proba")[:, 1]
