"""What the project says of the classifier's final test is what its stored counts give."""

from pathlib import Path

import pandas as pd
import pytest
from scipy import stats

from benchmarks.classifier import METHODS, STORE, f1_by_problem, summary
from benchmarks.classifier_problems import FINAL

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def rows():
    return pd.read_csv(STORE).query("data in @FINAL")


def read(page):
    return " ".join((ROOT / page).read_text(encoding="utf-8").replace("\n#", "\n").replace("−", "-").split())


def test_no_problem_or_method_is_left_out(rows):
    assert sorted(zip(rows.data, rows.method, strict=True)) == sorted((d, m) for d in FINAL for m in METHODS)


def test_the_interval_is_scipys(rows):
    f1, line = f1_by_problem(rows), summary(rows, "default").loc["extra trees"]
    expected = stats.ttest_rel(f1["default"], f1["extra trees"]).confidence_interval()
    assert (line.low, line.high) == pytest.approx(expected, abs=5e-4)


def test_the_readme_quotes_the_best_peer(rows):
    table, seconds = summary(rows, "default"), rows.groupby("method").seconds.sum()
    best = table.loc[["searched logistic", "searched SVM", "extra trees"]].F1.idxmax()
    line, text = table.loc[best], " ".join(read("README.md").split())
    assert f"level with scikit-learn's tuned {best}" in text and line.low < 0 < line.high
    assert f"mean F1 was {table.F1['default']:.3f} and {line.F1:.3f}" in text
    assert "a twelfth of the time" in text and round(seconds[best] / seconds["default"]) == 12


@pytest.mark.parametrize("page", ["docs/performance.md", "notebooks/19_keel_benchmark.py"])
def test_the_tables_quote_every_method(rows, page):
    text = read(page)
    for method, line in summary(rows, "default").iterrows():
        lead = "" if method == "default" else f" {line.lead:.3f} ({line.low:.3f} to {line.high:.3f}) |"
        assert f"| {method} | {line.F1:.3f} |{lead}" in text
