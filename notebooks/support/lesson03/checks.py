"""What the tests need for lesson 03. CONTRIBUTING.md explains each part."""

from fractions import Fraction
from itertools import product

import numpy as np
import pandas as pd
import sympy as sp
from sklearn import metrics as sk

from tests.lessons.routes import route, samples, solved

#: Settings of the first explorer that the prose asks for, by part of each label, and words of the reading there.
SETTINGS_ASKED = [
    ({"Metric": "ACC", "Threshold": "0.00"}, "120 / 342"),
]

#: For each function to write: a mistaken body as a reader would type it, and how its message starts.
TYPED_MISTAKES = {
    "error_rates": ("return fp / (fp + tn), fn / (fn + tn)", "The FPR is now right"),
}

#: Answers that are nearly right, and words that the feedback must hold. A function is given by its body.
CARELESS = [
    ("smoke_alarm", {"acc": 0.89, "tpr": 0.85, "fnr": 0.15, "tnr": 0.9, "fpr": 16 / 154}, "`fpr`"),
]

#: Figures in the prose that the lesson does not measure, and what they are.
NOT_MEASURED = {
    "99% 98% 2% 1%": "supposed rates",
}


@route
def smoke_alarm():
    y, said = samples(34, 40 - 34, 16, 160 - 16)
    tnr, fpr, fnr, tpr = sk.confusion_matrix(y, said, normalize="true").ravel()
    return {"acc": sk.accuracy_score(y, said), "tpr": tpr, "fnr": fnr, "tnr": tnr, "fpr": fpr}


@route
def error_rates():
    def rates(*counts):
        return tuple(sk.confusion_matrix(*samples(*counts), normalize="true").ravel()[1:3])

    return rates, lambda rng: rng.integers(1, 50, 4)


@route
def blood_bank():
    """An upper limit expresses the rule if every matrix that obeys it scores below every one that does not."""
    m = pd.DataFrame(product([999, 3000], [0, 1, 2, 9], [0, 50], [10, 900]), columns=["tp", "fn", "fp", "tn"])
    m = m.eval(
        "TPR = tp/(tp+fn) \n FNR = 1-TPR \n FPR = fp/(fp+tn) \n TNR = 1-FPR \n ACC = (tp+tn)/(tp+fn+fp+tn)"
    )
    obeys = 1000 * m.fn <= m.tp + m.fn
    return [name for name in m.columns[4:] if m[name][obeys].max() < m[name][~obeys].min()]


@route
def break_even():
    TPR, FPR, pi = sp.symbols("TPR FPR pi")
    return solved(sp.Eq(pi * TPR + (1 - pi) * (1 - FPR), 1 - pi), pi)


@route
def two_hospitals():
    def rates(tp, fn, fp, tn):
        return np.array([Fraction(tp, tp + fn), Fraction(tn, fp + tn), -Fraction(tp + tn, tp + fn + fp + tn)])

    drawn = np.random.default_rng(0).choice([1, 2, 3, 6, 30], (3000, 8)).tolist()
    return [(m, all(rates(*m[:4]) > rates(*m[4:]))) for m in drawn]
