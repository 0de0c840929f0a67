"""What the tests need for lesson 28. CONTRIBUTING.md explains each part."""

from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
import pytest
from scipy import optimize
from sklearn import metrics as sk

from tests.lessons.routes import route, samples
from tools.lessons import NOTEBOOKS

#: Names from the lesson's cells that the figures show.
LABELS = ["threshold 0.5", "balanced", "weighted", "Dice"]

#: The choices with nothing to compute, which need no route, and what each one asks.
JUDGEMENTS = {
    "review": "which baseline separates the loss from the cost ratio, without touching the test set",
}

#: For each function to write: a mistaken body as a reader would type it, and how its message starts.
TYPED_MISTAKES = {
    "settle": (
        """
        threshold = 0
        for _ in range(20):
            threshold = 2 * sum(p[p >= threshold]) / (sum(p) + sum(p >= threshold))
        return threshold
        """,
        "You use $F_1$ itself",
    ),
}

#: Figures in the prose that the lesson does not measure, and what they are.
NOT_MEASURED = {
    "0.9 1.2 0.2": "supposed values of F, and the cost ratio 2/F - 1",
}


@route
def price_of_a_miss():
    """Find true posteriors whose best F2 is 0.625, and read off their best threshold."""
    p = np.linspace(1, 0, 2_000_001)[:-1]

    def best(rarity):
        weight = (1 - p + 1e-9) ** rarity
        tp = np.cumsum(p * weight)
        f = 5 * tp / (4 * tp[-1] + np.cumsum(weight))
        return f.max(), p[f.argmax()]

    cut = best(optimize.brentq(lambda rarity: best(rarity)[0] - 0.625, 1, 10, xtol=1e-6))[1]
    return {"price": (1 - cut) / cut, "threshold": cut}


@route
def settle():
    def half_the_best(p):
        return max(sum(sorted(p)[-k:]) / (sum(p) + k) for k in range(1, len(p) + 1))

    return half_the_best, lambda rng: (rng.random(rng.integers(1, 30)) ** 3,)


@route
def tversky():
    y, said = samples(7, 3, 5, 9)

    def gap(beta_squared, a):
        return sk.fbeta_score(y, said, beta=beta_squared**0.5) - 7 / (7 + a * 5 + (1 - a) * 3)

    return [({"a": a}, optimize.brentq(gap, 0.01, 100, args=(a,))) for a in (0.2, 0.3, 0.7)]


@route
def two_samples():
    """Ten equally likely worlds: average their scores, or pool them and score once."""
    worlds = list(product([1, 1, 1, 1, 0], [1, 0]))
    return {
        "expected F1": np.mean([sk.f1_score(y, [1, 1]) for y in worlds]),
        "F1 of expected counts": sk.f1_score(np.ravel(worlds), [1] * 20),
    }


def run_the_script(**settings):
    """Run the script to take to work by itself, with other settings at its top, and return its variables."""
    cells = (NOTEBOOKS / "28_training_for_f_today.py").read_text("utf-8").split("# %%")
    (script,) = (cell for cell in cells if "\nFILE = None" in cell)
    lines = []
    for line in script.splitlines():
        name = line.partition(" = ")[0]
        lines.append(f"{name} = {settings[name]!r}" if name in settings else line)
    variables = {}
    exec("\n".join(lines), variables)
    return variables


def visits(rng, patients):
    """A simulated table with two visits for each patient, text labels, a text column and gaps."""
    risk = np.repeat(rng.normal(size=patients), 2)
    table = pd.DataFrame(
        {
            "patient": np.repeat([f"p{k}" for k in range(patients)], 2),
            "marker": risk + rng.normal(0, 0.5, len(risk)),
            "site": np.repeat(rng.choice(["north", "south", None], patients, p=[0.45, 0.45, 0.1]), 2),
            "ill": np.where(risk + np.repeat(rng.normal(size=patients), 2) > 1, "yes", "no"),
        }
    )
    table.loc[rng.random(len(table)) < 0.05, "marker"] = np.nan
    return table


VISITS = {"LABEL": "ill", "POSITIVE": "yes", "GROUP": "patient", "SUBGROUP": "site"}


def test_the_script_runs_alone_on_a_readers_table(names):
    with TemporaryDirectory() as folder:
        check_on_a_table(Path(folder))


def check_on_a_table(tmp_path):
    table = visits(np.random.default_rng(0), 300)
    table.to_csv(tmp_path / "visits.csv", index=False)
    found = run_the_script(FILE=str(tmp_path / "visits.csv"), **VISITS)

    assert "patient" not in found["X"]
    assert not set(table["patient"][found["fit"]]) & set(table["patient"][found["test"]])
    parts = {"all rows": table.index, "site = nan": table.index[table["site"].isna()]}
    for name, rows in (parts | {"site = north": table.index[table["site"] == "north"]}).items():
        y, predicted, p = table["ill"][rows] == "yes", found["predicted"][rows], found["probability"][rows]
        f1 = sk.f1_score(y, predicted)
        assert found["results"][name]["value"].to_dict() == pytest.approx(
            {
                "precision": sk.precision_score(y, predicted),
                "recall": sk.recall_score(y, predicted),
                "F1": f1,
                "gain in F1": f1 - sk.f1_score(y, [True] * len(y)),
                "gain in Brier score": sk.brier_score_loss(y, [y.mean()] * len(y))
                - sk.brier_score_loss(y, p),
                "calibration gap": p[predicted].mean() - sk.precision_score(y, predicted),
            }
        )

    with pytest.raises(ValueError, match="Check LABEL and POSITIVE"):
        run_the_script(FILE=str(tmp_path / "visits.csv"), **VISITS | {"POSITIVE": "Yes"})


def test_the_script_beats_both_baselines_on_the_demonstration_data(names):
    assert (names["results"]["all rows"].loc[["gain in F1", "gain in Brier score"], "low"] > 0).all()
