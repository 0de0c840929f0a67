"""What the tests need for lesson 06. CONTRIBUTING.md explains each part."""

from itertools import product

from sklearn import metrics as sk

from tests.lessons.routes import route, samples, scored

#: For each function to write: a mistaken body as a reader would type it, and how its message starts.
TYPED_MISTAKES = {
    "fast_roc": (
        """
        order = np.lexsort((-y, -scores))
        tp, fp = np.cumsum(y[order] == 1), np.cumsum(y[order] == 0)
        return np.append(0, fp / fp[-1]), np.append(0, tp / tp[-1])
        """,
        "You put the positives first",
    ),
    "pair_auc": (
        "return np.mean([p > n for p in scores[y == 1] for n in scores[y == 0]])",
        "You count a tie as a loss",
    ),
}

#: Answers that are nearly right, and words that the feedback must hold. A function is given by its body.
CARELESS = [
    (
        "pair_auc",
        """
        gap = scores[y == 1][:, None] - scores[y == 0]
        return np.where(np.isclose(gap, 0), 0.5, gap > 0).mean()
        """,
        "merely close",
    ),
    (
        "fast_roc",
        """
        order = np.argsort(-scores)
        keep = np.append(~np.isclose(np.diff(scores[order]), 0), True)
        tp, fp = np.cumsum(y[order])[keep], np.cumsum(1 - y[order])[keep]
        return np.append(0, fp / fp[-1]), np.append(0, tp / tp[-1])
        """,
        "merely close",
    ),
]

#: Figures in the prose that the lesson does not measure, and what they are.
NOT_MEASURED = {
    "17.5": "17 wins and half a tie",
}

#: Strings from the lesson's cells that the figures translate.
LABELS = ["ClumpThickness", "EpithelialSize", "Compactness", "Radius_ratio"]

#: In the last figure, the names in the legend come from a code cell.
STAY_ENGLISH = ["scores", "predictions"]


@route
def fast_roc():
    return lambda y, s: sk.roc_curve(y, s, drop_intermediate=False)[:2], scored


@route
def pair_auc():
    return sk.roc_auc_score, scored


@route
def one_point():
    return [
        ({"TPR": tp / 10, "FPR": fp / 20}, sk.roc_auc_score(*samples(tp, 10 - tp, fp, 20 - fp)))
        for tp, fp in product([1, 6, 9], [3, 8, 17])
    ]


@route
def bad_beginning():
    def meets(y):
        wins = sum(y[at:].count(0) for at, label in enumerate(y) if label)
        return y[:3] == [0, 0, 0] and 10 * wins >= 9 * y.count(0) * y.count(1)

    rankings = [[0] * a + [1] * b + [0] * c for a, b, c in product([2, 3, 4], [1, 7], range(24, 39))]
    return [(y, meets(y)) for y in rankings]
