"""What the tests need for lesson 04. CONTRIBUTING.md explains each part."""

import numpy as np
from scipy import optimize
from sklearn import metrics as sk

from tests.lessons.routes import route, samples

#: Settings of the first explorer that the prose asks for, by part of each label, and words of the reading there.
SETTINGS_ASKED = [
    ({"Recall": "100%"}, "TP 10, FN 0, FP 99, TN 891"),
    ({"False positive": "5.0%"}, "TP 9, FN 1, FP 50, TN 940"),
    ({"Prevalence": "10.0%"}, "PPV 50.0%"),
    ({"Prevalence": "50.0%"}, "PPV 90.0%"),
]

#: For each function to write: a mistaken body as a reader would type it, and how its message starts.
TYPED_MISTAKES = {
    "npv": ("return 1 - fpr", "That is the TNR"),
}

#: Right answers in another form.
ALSO_RIGHT = [
    ("second_opinion", 0.0833 * 0.8 / (0.0833 * 0.8 + 0.9167 * 0.04)),
]

#: Figures in the prose that the lesson does not measure, and what they are.
NOT_MEASURED = {
    "99%": "one less the supposed prevalence",
}


@route
def fraud_alert():
    frauds = 50_000 // 500
    honest = 50_000 - frauds
    y, said = samples(frauds * 80 // 100, frauds * 20 // 100, honest * 2 // 100, honest * 98 // 100)
    return {
        "frauds flagged": said[y == 1].sum(),
        "honest flagged": said[y == 0].sum(),
        "share of flags that are fraud": sk.precision_score(y, said),
    }


@route
def npv():
    def weighted(prevalence, tpr, fpr):
        shares = np.outer([prevalence, 1 - prevalence], [1, 1]) * [[tpr, 1 - tpr], [fpr, 1 - fpr]]
        return sk.precision_score(*samples(1, 1, 1, 1), pos_label=0, sample_weight=shares.ravel())

    return weighted, lambda rng: rng.random(3)


@route
def allowed_fpr():
    def precision(fpr):
        return sk.precision_score([1, 0], [1, 1], sample_weight=[1 * 0.9, 999 * fpr])

    return optimize.brentq(lambda fpr: precision(fpr) - 0.5, 0, 1)


@route
def second_opinion():
    """Of the 108, 9 are ill."""
    return sk.precision_score([1, 0], [1, 1], sample_weight=[9 * 0.8, (108 - 9) * 0.04])


def test_half_a_person_always_rounds_up(names):
    explorer = names["show"].explore_population()
    for tpr, tp in [(0.55, 6), (0.65, 7), (0.75, 8), (0.85, 9), (0.95, 10)]:
        assert f"TP {tp}," in explorer._paint(list, {"tpr": tpr})
