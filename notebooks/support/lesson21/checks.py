"""What the tests need for lesson 21. CONTRIBUTING.md explains each part."""

from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import jupytext
import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn import metrics

import fmlearn as fm
from tests.lessons.routes import route, scored

#: Strings from the lesson's cells that its figures show.
LABELS = ["no margin", "binomial margin", "interval"]

#: The choices with nothing to compute, which need no route, and what each one asks.
JUDGEMENTS = {
    "backwards": "what to suspect first",
    "second_customer": "what to do when a subgroup's interval lies on both sides of the target",
}

#: For each function to write: a mistaken body as a reader would type it, and how its message starts.
TYPED_MISTAKES = {
    "safe_threshold": ("return sorted(scores[y == 1])[misses - 1]", "One place too low"),
}

#: Figures in the prose that the lesson does not measure, and what they are.
NOT_MEASURED = {
    "2.5% 35% 0.05": "one tail of a 95% interval, (12/13)^13, and the risk allowed",
}


@route
def fewest_positives():
    """The share of positives below the lowest of A scores has a Beta(1, A) distribution."""
    return next(A for A in count(1) if stats.beta.cdf(1 - 0.99, 1, A) >= 0.95)


@route
def safe_threshold():
    def search(y, scores, misses):
        return max(cut for cut in scores if np.sum(scores[y == 1] < cut) <= misses)

    def draw(rng):
        y, scores = scored(rng)
        return y, scores, rng.integers(y.sum())

    return search, draw


def cell_with(words):
    lesson = jupytext.read(Path(__file__).parents[2] / "21_your_own_model.py")
    (source,) = [cell.source for cell in lesson.cells if words in cell.source]
    return source


def test_the_one_calls_agree_with_the_hand_calculations(names):
    assert names["in_one_call"] == names["by_hand"]
    assert names["met_by_hand"]
    assert names["final"].requirements_met
    assert names["final"].to_frame("by")["fpr"].idxmax() == "thin"
    thin = names["confirm"].query("Height == 'thin' and Kind == 'not text'")["Stretch"].value_counts()
    assert len(thin) == 13


def test_a_threshold_that_flags_every_row_is_not_approved(names):
    """A fifth of the positives have the lowest score, so a recall of 0.9 needs every row."""
    rows = pd.DataFrame({"y": np.arange(1000) % 2})
    rows["s"] = rows["y"] * np.where(np.arange(1000) % 10 == 1, 0, np.linspace(0.5, 0.9, 1000))
    printed = []
    lesson = dict(names) | dict.fromkeys(["GROUP", "SUBGROUP", "RIVAL"])
    lesson |= {"choose": rows, "confirm": rows, "y": rows["y"], "LABEL": "y", "SCORE": "s"}
    lesson |= {"data": SimpleNamespace(positive=1), "print": lambda *words: printed.append(words)}
    exec(cell_with("def chosen_threshold"), lesson)

    assert lesson["metrics"].value["fpr"] == 1
    assert not lesson["met_by_hand"]
    assert not lesson["final"].requirements_met
    (caution,) = [c for c in lesson["final"].to_dict()["cautions"] if c["code"] == "one_sided_threshold"]
    assert ("Caution:", caution["headline"]) in printed


def run_script(**settings):
    """Run the script to take to work alone, with some of its settings changed."""
    source = cell_with("\nFILE = ")
    for name, value in settings.items():
        source = source.replace(f"\n{name} = ", f"\n{name} = {value!r}  # ")
    script = {}
    exec(source, script)
    return script


def assert_figures_are_right(script):
    results, groups = script["results"], script["groups"]
    assert not set(groups[script["train"]]) & set(groups[script["test"]])
    for name in ["new", "old"]:
        predicted = script["scores"][name] >= script["thresholds"][name]
        specificity, recall = metrics.recall_score(script["y_test"], predicted, average=None)
        assert results.value[f"recall, {name}"] == pytest.approx(recall)
        assert results.value[f"FPR, {name}"] == pytest.approx(1 - specificity)
    assert (
        np.mean(script["held_out"][script["y_train"], 1] >= script["thresholds"]["old"]) >= script["RECALL"]
    )


def test_the_script_runs_alone(names):
    script = run_script()
    assert_figures_are_right(script)
    results = script["results"]
    assert results.low["recall, new - old"] < 0 < results.high["recall, new - old"]
    assert results.high["FPR, new - old"] < -0.1


def test_the_script_reads_text_and_gaps_and_writes_what_the_report_reads(names):
    rng = np.random.default_rng(0)
    patient = np.arange(1000) // 5
    ill = (rng.random(200) < 0.4)[patient]
    table = pd.DataFrame(
        {
            "size": rng.normal(2 * ill + rng.normal(size=200)[patient]),
            "ward": rng.choice(["north", "south"], 1000),
            "ill": np.where(ill, "yes", "no"),
        }
    ).mask(rng.random((1000, 3)) < 0.05)
    with TemporaryDirectory() as folder:
        file, output = str(Path(folder) / "visits.csv"), str(Path(folder) / "predictions.csv")
        table.assign(patient=[f"p{number}" for number in patient]).to_csv(file, index=False)
        settings = {"FILE": file, "LABEL": "ill", "GROUP": "patient"}
        script = run_script(**settings, POSITIVE="yes", RECALL=0.8, OUTPUT=output)
        saved = fm.datasets.read_predictions(output, "label", "new", group="group", versus="old")
        with pytest.raises(ValueError, match="Check LABEL and POSITIVE"):
            run_script(**settings, POSITIVE="Yes")
    assert_figures_are_right(script)

    predicted = saved.scores >= script["thresholds"]["new"]
    expected = fm.interval(saved.y, predicted, "fpr", groups=saved.groups)
    assert list(script["results"].loc["FPR, new"]) == pytest.approx([expected.value, *expected], abs=0.02)
