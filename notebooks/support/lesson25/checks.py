"""What the tests need for lesson 25. CONTRIBUTING.md explains each part."""

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression

import fmlearn as fm
from tests.lessons.routes import held_out, route

#: Names from the lesson's cells that the figures show.
LABELS = ["women", "men", "under 70", "70 and over", "Rotterdam", "Germany"]

#: Settings of the first explorer that the prose asks for, by part of each label, and words of the reading there.
SETTINGS_ASKED = [
    ({"under 70": "0.05", "70 and over": "0.30"}, "recall 60%, FPR 34%, precision 9%"),
]

#: The choices with nothing to compute, which need no route, and what each one asks.
JUDGEMENTS = {
    "three_years": "which comparison to trust; the test below holds the figures behind it",
}

#: For each function to write: a mistaken body as a reader would type it, and how its message starts.
TYPED_MISTAKES = {
    "moved": ("return s * new / old", "You scaled the probability"),
}

#: Figures in the prose that are printed further off, or are the difference of two that are printed.
FROM_OUTPUTS = {
    "0.63": "0.63",
    "0.59": "0.59",
}

#: Figures in the prose that the lesson does not measure, and what they are.
NOT_MEASURED = {
    "24% 70% 0.25 0.9 28%": "examples worked by hand",
}


@route
def same_mix():
    """Weight each woman who died by the number of men in her band, over the number of women."""
    people = fm.datasets.load_cohort("flchain", years=5)
    X = np.column_stack([people["age"] / 10, people["sex"] == "M", np.log(people[["kappa", "lambda"]])])
    risk = held_out(LogisticRegression(solver="newton-cholesky"), X, people["y"])
    died = people.assign(flagged=risk >= 0.2, band=np.digitize(people["age"], [70, 80])).query("y == 1")
    sizes, women = pd.crosstab(died["band"], died["sex"]), died.query("sex == 'F'")
    return np.average(women["flagged"], weights=women["band"].map(sizes["M"] / sizes["F"]))


@route
def forced_fpr():
    counted = [(30, 20, 95, 855), (168, 112, 72, 648), (1, 2, 3, 5)]
    return [
        (
            {"PPV": tp / (tp + fp), "TPR": tp / (tp + fn), "prevalence": (tp + fn) / (tp + fn + fp + tn)},
            fp / (fp + tn),
        )
        for tp, fn, fp, tn in counted
    ]


@route
def moved():
    def reweighted(s, old, new):
        positives, negatives = s * new / old, (1 - s) * (1 - new) / (1 - old)
        return positives / (positives + negatives)

    return reweighted, lambda rng: (rng.uniform(0.01, 0.99, 5), *rng.uniform(0.01, 0.99, 2))


def test_what_the_prose_says_and_no_cell_prints(names):
    y, older = names["y"], names["older"]
    odds = [y[rows].sum() / (1 - y[rows]).sum() for rows in (~older, older)]
    assert odds == pytest.approx([0.054, 0.39], rel=0.01)

    truth, risks = names["shifts"]["prevalence"]
    corrected = names["ex"].moved.answer(risks, y.mean(), truth.mean())
    assert corrected.mean() == pytest.approx(truth.mean(), abs=0.01)
    truth, risks = names["shifts"]["covariate"]
    assert names["ex"].moved.answer(risks, y.mean(), truth.mean()).mean() > truth.mean() + 0.15

    assert names["for_all"].mean() == pytest.approx(names["kaplan_meier"]("gbsg", 3), abs=0.01)
    assert names["labelled"]["y"].mean() > names["for_labelled"].mean() + 0.04


def test_the_one_call_agrees_with_the_hand_calculation(names):
    assert names["in_one_call"].value == pytest.approx(names["by_hand"])
