"""What the tests need for lesson 07. CONTRIBUTING.md explains each part."""

import numpy as np
import pandas as pd
from scipy import optimize
from sklearn import metrics as sk

from tests.lessons.routes import route, samples, scored

#: In the last figure, the names in the legend come from a code cell.
STAY_ENGLISH = ["model", "Chance", "level"]

#: For each function to write: a mistaken body as a reader would type it, and how its message starts.
TYPED_MISTAKES = {
    "best_recall": (
        "return max([r for p, r in zip(precision, recall) if p > floor], default=0)",
        "You reject a precision",
    ),
}

#: Answers that are nearly right, and words that the feedback must hold. A function is given by its body.
CARELESS = [
    (
        "best_recall",
        "return -min([(p, -r) for p, r in zip(precision, recall) if p >= floor], default=(0, 0))[1]",
        "floor=0.5",
    ),
    ("halfway", 10 / (10 + 135 / 2), "halved all 135"),
]

#: Right answers in another form.
ALSO_RIGHT = [
    ("halfway", 0.13),
]

#: Figures in the prose that the lesson does not measure, and what they are.
NOT_MEASURED = {
    "10%": "the prevalence of page-blocks0",
}


@route
def weight_back():
    y, said = samples(12, 8, 3, 50)
    assert (sk.recall_score(y, said), sk.precision_score(y, said)) == (0.6, 0.8)
    precision, recall, *_ = sk.precision_recall_fscore_support(
        y, said, average="binary", sample_weight=np.where(y, 1, 20)
    )
    return {"recall": recall, "precision": precision}


@route
def best_recall():
    def search(precision, recall, floor):
        return next((r for r, p in sorted(zip(recall, precision, strict=True))[::-1] if not p < floor), 0)

    def draw(rng):
        precision, recall, _ = sk.precision_recall_curve(*scored(rng))
        return precision[-2::-1], recall[-2::-1], rng.choice([0.4, 0.5, 0.6, 0.75])

    return search, draw


@route
def halfway():
    """Predict positive for each of the tied samples with the same chance, and find the chance that gives the recall."""

    def measure(score, chance):
        weights = [5 + chance * (15 - 5), 20 - 5 - chance * (15 - 5), 5 + chance * (135 - 5), 1]
        return score(*samples(1, 1, 1, 1), sample_weight=weights)

    return measure(sk.precision_score, optimize.brentq(lambda c: measure(sk.recall_score, c) - 0.5, 0, 1))


@route
def worst_curve():
    found = []
    for A, B in [(4, 16), (5, 3)]:
        precision, recall, _ = sk.precision_recall_curve([1] * A + [0] * B, np.arange(A + B))
        found += [({"recall": r, "pi": A / (A + B)}, p) for p, r in zip(precision, recall, strict=True) if r]
    return found


@route
def welds():
    """The measure that always prefers the model with which the inspector opens fewer welds."""
    rng, y, models = np.random.default_rng(0), np.arange(10_000) < 50, []
    for _ in range(12):
        scores = rng.normal(size=len(y)) + 3 * y
        ranked, (precision, recall, _) = y[np.argsort(-scores)], sk.precision_recall_curve(y, scores)
        models.append(
            {
                "opened": np.flatnonzero(ranked)[48] + 1,
                "auc": sk.roc_auc_score(y, scores),
                "average precision": sk.average_precision_score(y, scores),
                "precision in the top 20": ranked[:20].mean(),
                "precision at 98% recall": precision[recall == 0.98].max(),
            }
        )
    agreement = pd.DataFrame(models).corr("spearman")["opened"]
    return list(agreement.index[np.isclose(agreement, -1)])
