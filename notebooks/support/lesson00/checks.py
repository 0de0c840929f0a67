"""What the tests need for lesson 00. CONTRIBUTING.md explains each part."""

import numpy as np
from sklearn import metrics as sk

import fmlearn as fm
from tests.lessons.routes import route

FEWEST_EXERCISES = 1

NOT_MEASURED = {"0.2": "a threshold that the reader is asked to set; the test below holds what it gives"}

#: Answers that are nearly right, and words that the feedback must hold. A function is given by its body.
CARELESS = [
    ("do_nothing", 200 / 208, "too high"),
]


@route
def do_nothing():
    return sk.accuracy_score([1] * 8 + [0] * 192, [0] * 200)


def test_what_the_prose_says_of_the_explorers(names):
    y, scores = fm.experiments.held_out_scores("yeast6")
    at = {t: fm.confusion_matrix(y, scores >= t) for t in np.linspace(0, 1, 51).round(2)}
    assert (len(y), y.sum()) == (742, 17)
    assert {round(cm.accuracy, 2) for t, cm in at.items() if t >= 0.2} == {0.98}
    assert (at[0.5].tp, at[1].tp + at[1].fp, at[0.2].tp, at[0.2].fp) == (3, 0, 11, 7)
