"""What the tests need for lesson 27. CONTRIBUTING.md explains each part."""

from itertools import product

import numpy as np
from sklearn import metrics as sk
from sklearn.kernel_ridge import KernelRidge
from sklearn.model_selection import (
    KFold,
    cross_val_predict,
)

from tests.lessons.routes import route

#: Names from the lesson's cells that the figures show.
LABELS = ["fitted", "leave-one-out", "new"]

#: The two features of yeast3 on the explorer's axes.
STAY_ENGLISH = ["Mcg", "Alm"]

#: The choices with nothing to compute, which need no route, and what each one asks.
JUDGEMENTS = {
    "symptoms": "which change makes one sample similar to another",
}

#: For each function to write: a mistaken body as a reader would type it, and how its message starts.
TYPED_MISTAKES = {
    "left_out_error": (
        "return np.mean((K @ np.linalg.solve(K + r * np.eye(len(t)), t) - t) ** 2)",
        "That is the error of the fitted",
    ),
}


@route
def two_bumps():
    K = np.array([[1, 0.5], [0.5, 1]])
    model = KernelRidge(alpha=0.3, kernel="precomputed").fit(K, [1, -1])
    return {"height": model.dual_coef_[0], "score": model.predict(K)[0]}


@route
def lonely():
    def score_for_a_target_of_one(v, r):
        return KernelRidge(alpha=r).fit(np.eye(2), [1, -1], sample_weight=[v, 1]).predict(np.eye(2))[0]

    return [({"v": v, "r": r}, score_for_a_target_of_one(v, r)) for v, r in product([0.5, 3], [0.3, 2])]


@route
def left_out_error():
    def by_refitting(K, t, r):
        scores = cross_val_predict(KernelRidge(alpha=r, kernel="precomputed"), K, t, cv=KFold(len(t)))
        return sk.mean_squared_error(t, scores)

    def draw(rng):
        return sk.pairwise.rbf_kernel(rng.normal(size=(4, 2))), rng.choice([-1.0, 1], 4), rng.uniform(0.1, 2)

    return by_refitting, draw
