"""What the tests need for lesson 10. CONTRIBUTING.md explains each part."""

from collections import Counter
from itertools import count, product
from pathlib import Path
from tempfile import TemporaryDirectory

import jupytext
import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn import metrics

from tests.lessons.routes import route

#: The choices with nothing to compute, which need no route, and what each one asks.
JUDGEMENTS = {
    "which_test": "which test fits two fixed classifiers with predictions on the same rows",
}

#: For each function to write: a mistaken body as a reader would type it, and how its message starts.
TYPED_MISTAKES = {
    "redrawn_accuracy": ("return np.mean(right[drawn])", "You use `drawn` as row numbers"),
}

#: Figures in the prose that the lesson does not measure, and what they are.
NOT_MEASURED = {
    "80%": "a power to aim for",
    "0.05 5%": "the significance level",
}


@route
def perfect_record():
    """Wilson's interval holds every recall that the score test at z = 1.96 does not reject."""
    return next(m for m in count(1) if (m - 0.99 * m) / np.sqrt(m * 0.99 * 0.01) >= 1.96)


@route
def redrawn_accuracy():
    def weighted(right, patient, drawn):
        return np.average(right, weights=[Counter(drawn)[name] for name in patient])

    return weighted, lambda rng: (rng.integers(0, 2, 12), np.arange(12) % 5, rng.integers(0, 5, 5))


@route
def same_gain():
    pairs = product(range(1, 20), range(8))
    return [((b, c), b - c == 8 and stats.binomtest(b, b + c).pvalue < 0.05) for b, c in pairs]


def run_script(**settings):
    """Run the script to take to work alone, with some of its settings changed."""
    lesson = jupytext.read(Path(__file__).parents[2] / "10_is_the_difference_real.py")
    (source,) = [cell.source for cell in lesson.cells if "\nFILE = " in cell.source]
    for name, value in settings.items():
        source = source.replace(f"\n{name} = ", f"\n{name} = {value!r}  # ")
    script = {}
    exec(source, script)
    return script


def assert_figures_are_right(script):
    actual, predicted, results = script["y_test"], script["predicted"], script["results"]
    expected = metrics.precision_recall_fscore_support(actual, predicted, average="binary")[:3]
    baseline = metrics.f1_score(actual, np.ones_like(actual))
    assert list(results["value"]) == pytest.approx([*expected, baseline, expected[2] - baseline])
    assert results.loc["gain in F1", "low"] > 0.1

    wilson = stats.binomtest(np.sum(actual & predicted), actual.sum()).proportion_ci(method="wilson")
    assert list(results.loc["recall", ["low", "high"]]) == pytest.approx(list(wilson), abs=0.04)

    def training_f1(threshold):
        chosen = script["scores"] >= threshold
        return 2 * np.sum(chosen & script["y_train"]) / (chosen.sum() + script["y_train"].sum())

    assert training_f1(script["threshold"]) == pytest.approx(max(map(training_f1, script["scores"])))


def test_the_script_runs_alone(names):
    assert_figures_are_right(run_script())


def test_the_script_reads_a_table_with_text_and_gaps(names):
    rng = np.random.default_rng(0)
    ill = rng.random(1000) < 0.2
    table = pd.DataFrame(
        {
            "size": rng.normal(2 * ill),
            "ward": rng.choice(["north", "south"], 1000),
            "ill": np.where(ill, "yes", "no"),
        }
    ).mask(rng.random((1000, 3)) < 0.05)
    with TemporaryDirectory() as folder:
        file = str(Path(folder) / "patients.csv")
        table.to_csv(file, index=False)
        script = run_script(FILE=file, LABEL="ill", POSITIVE="yes")
        with pytest.raises(ValueError, match="Check LABEL and POSITIVE"):
            run_script(FILE=file, LABEL="ill", POSITIVE="Yes")
    assert_figures_are_right(script)
    assert len(script["y"]) == table["ill"].count()
