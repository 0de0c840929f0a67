"""What the tests need for lesson 05. CONTRIBUTING.md explains each part."""

from fractions import Fraction
from itertools import product

import sympy as sp
from sklearn import metrics as sk

from tests.lessons.routes import route, samples, solved

#: Right answers in another form.
ALSO_RIGHT = [
    ("lean_each_way", (0.44, 0.53, 0.66)),
]

#: Figures in the prose that the lesson does not measure, and what they are.
NOT_MEASURED = {
    "0.55 1.10 0.54 1.2": "steps of a sum by hand",
    "1% 8%": "from lesson 04",
}


@route
def lean_each_way():
    y, said = samples(4, 1, 6, 0)
    assert (sk.precision_score(y, said), sk.recall_score(y, said)) == (0.4, 0.8)
    return tuple(sk.fbeta_score(y, said, beta=beta) for beta in (0.5, 1, 2))


@route
def energy():
    TP, FN, FP, beta, E = sp.symbols("TP FN FP beta E")
    P, R = TP / (TP + FP), TP / (TP + FN)
    return solved(sp.Eq((1 + beta**2) * P * R / (beta**2 * P + R), (1 + beta**2) / (1 + beta**2 + E)), E)


@route
def flattered_by_f1():
    def meets(tp, fn, fp, tn):
        fine = Fraction(2 * tp, 2 * tp + fn + fp) >= Fraction(9, 10)
        return fine and fp + tn > 0 and Fraction(tp, tp + fn) < Fraction(fp, fp + tn)

    return [(m, meets(*m)) for m in product([9, 45, 90], range(11), range(11), range(3))]


@route
def choose_a_judge():
    judges = {"accuracy": sk.accuracy_score, "MCC": sk.matthews_corrcoef}
    judges["J"] = lambda y, said: sk.balanced_accuracy_score(y, said, adjusted=True)
    judges |= {f"F{b}": lambda y, said, b=b: sk.fbeta_score(y, said, beta=b) for b in (0.5, 1, 2)}
    return [
        name
        for name, judge in judges.items()
        if judge(*samples(40, 10, 10, 100)) == judge(*samples(40, 10, 10, 9000))
        and judge(*samples(40, 11, 10, 100)) < judge(*samples(40, 10, 11, 100))
    ]
