"""What the tests need for lesson 08. CONTRIBUTING.md explains each part."""

import numpy as np
from sklearn import metrics as sk
from sklearn.impute import SimpleImputer

from tests.lessons.routes import route, samples, unbiased

#: Names from the lesson's cells that its figures show.
LABELS = ["split by row", "split by patient", "new patients"]

#: The choices with nothing to compute, which need no route, and what each one asks.
JUDGEMENTS = {
    "which_split": "which split copies the way that the model will be used",
}

#: For each function to write: a mistaken body as a reader would type it, and how its message starts.
TYPED_MISTAKES = {
    "fill_gaps": (
        "return np.nan_to_num(train, nan=np.nanmean(train)), np.nan_to_num(test, nan=np.nanmean(test))",
        "You fill each part with its own mean",
    ),
    "leaking_rows": (
        "return len([u for u in np.unique(user) if len(np.unique(fold[user == u])) > 1])",
        "You count the users",
    ),
}

#: Figures in the prose that are printed further off, or are the difference of two that are printed.
FROM_OUTPUTS = {
    "0.43": "1.00 - 0.57",
    "0.04": "0.55 - 0.51",
}

#: Figures in the prose that the lesson does not measure, and what they are.
NOT_MEASURED = {
    "0.4": "a supposed question",
}


@route
def what_to_report():
    """Fifty models, each with a true score, noise on each set, and a gain on the rows that it was fitted to."""
    rng = np.random.default_rng(0)

    def study():
        true = rng.normal(0.7, 0.01, 50)
        training, validation, test = true + rng.normal(0, 0.03, (3, 50)) + [[0.2], [0], [0]]
        kept = validation.argmax()
        return {
            "training": training[kept] - true[kept],
            "validation": validation[kept] - true[kept],
            "test": test[kept] - true[kept],
            "best test": test.max() - true[test.argmax()],
        }

    return unbiased([study() for _ in range(300)])


@route
def pool_or_average():
    folds = [samples(*fold, 5) for fold in [(2, 0, 0), (0, 2, 0), (2, 0, 12)]]
    return {"averaged": np.mean([sk.f1_score(*f) for f in folds]), "pooled": sk.f1_score(*np.hstack(folds))}


@route
def fill_gaps():
    def impute(train, test):
        imputer = SimpleImputer().fit(train[:, None])
        return tuple(imputer.transform(part[:, None]).ravel() for part in (train, test))

    return impute, lambda rng: [np.append(rng.choice([np.nan, 1, 5, -3], 9), 2) for _ in range(2)]


@route
def leaking_rows():
    def by_fold(user, fold):
        return sum(np.isin(user[fold == k], user[fold != k]).sum() for k in set(fold))

    return by_fold, lambda rng: (rng.integers(0, 9, 15), rng.integers(0, 3, 15))
