"""The report as text, as a page and in a notebook."""

import json
import re

import numpy as np
import pandas as pd
import pytest
from IPython.lib.pretty import pretty
from matplotlib.figure import Figure

import fmlearn as fm
from fmlearn._report.content import sections
from fmlearn._report.page import as_page
from tests import released

Y, SCORES = [1, 1, 1, 0, 0], [0.91, 0.72, 0.43, 0.61, 0.18]


def test_the_text_is_the_same_every_time_and_fits_a_terminal():
    text = repr(fm.report(Y, SCORES))
    assert text == repr(fm.report(Y, SCORES))
    assert text.isascii() and max(map(len, text.splitlines())) <= 88
    assert re.search(r"recall \(TPR\) +0.667 +0\.\d+ to 0\.9\d+", text)
    assert "TP = 2" in text and "lesson 10" in " ".join(text.split())


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("scores", [[0, 0], [1, 0], [0.1, 0.2], [7, 7], [1e308, -1e308], [2**62 + 1, 2**62]])
def test_the_least_input_is_shown_without_nan(scores):
    report = fm.report([1, 0], scores)
    assert not re.search(r"\bnan\b", repr(report) + re.sub("base64,[^>]*", "", report.to_html()))
    assert json.loads(json.dumps(report.to_dict(), allow_nan=False))["n"] == 2


def test_the_page_stands_alone_and_stays_small(tmp_path):
    rng = np.random.default_rng(0)
    y = rng.random(200_000) < 0.1
    page = fm.report(y, rng.normal(size=len(y)) + y).to_html(tmp_path / "r.html")
    assert (tmp_path / "r.html").read_text(encoding="utf-8") == page
    assert len(page) < 150_000 and "<script" not in page
    assert re.findall(r'(?:src|href)="(.{10})', page) == ["data:image"] * 2


def test_the_first_screen_is_the_verdict_and_then_the_cautions():
    text = repr(fm.report(Y, SCORES))
    assert text.index("VERDICT") < text.index("finds 2 of 3") < text.index("CAUTIONS") < text.index("TP = 2")


def test_a_page_does_not_pour_into_a_notebook():
    page = fm.report(Y, SCORES).to_html()
    assert page.startswith("<!DOCTYPE html>") and len(pretty(page)) < 40


def test_a_page_replaces_only_an_earlier_report(tmp_path):
    (path := tmp_path / "r.html").touch()
    fm.report(Y, SCORES).to_html(path)
    assert fm.report(Y, SCORES, threshold=0.3).to_html(path) == path.read_text("utf-8")
    path.write_text(mine := "<!DOCTYPE html>\n<title>My thesis</title>")
    with pytest.raises(ValueError, match="not an earlier report"):
        fm.report(Y, SCORES).to_html(path)
    assert path.read_text() == mine


def test_the_tables_as_data_frames():
    report = fm.report(Y, SCORES, by=list("aabab"), versus=SCORES[::-1])
    assert report.to_frame().loc["recall", ["low", "high"]].tolist() == list(
        fm.interval(Y, np.array(SCORES) >= 0.5, "recall")
    )
    assert report.to_frame("by").loc["a", ["n", "tp", "fp", "auc"]].tolist() == [3, 2, 1, 1]
    assert report.to_frame("versus").loc["auc", "ours"] == fm.roc_auc(Y, SCORES)
    assert report.to_frame("calibration").n.sum() == 5
    assert report.to_frame("candidate_thresholds").loc["best F1", "threshold"] == 0.43
    with pytest.raises(ValueError, match="Choose from 'metrics', 'versus', 'by'"):
        report.to_frame("classes")


def test_the_curves_on_a_users_axes():
    left, middle, right = Figure().subplots(1, 3)
    report = fm.report(Y, SCORES)
    assert report.plot_roc(left, label="ours", c="red", linestyle="-.") is left
    fm.report(Y, SCORES[::-1]).plot_roc(left, label="theirs")
    assert [text.get_text() for text in left.get_legend().texts] == ["ours", "chance", "threshold", "theirs"]
    assert left.lines[0].get_color() == "red"
    for ax, area in (left, fm.roc_auc), (report.plot_pr(middle), fm.average_precision):
        x, y = ax.lines[0].get_data()
        assert np.trapezoid(y, x) == pytest.approx(area(Y, SCORES))
    assert report.plot_reliability(right).lines[0].get_xdata().tolist() == sorted(SCORES)
    with pytest.raises(ValueError, match="needs scores"):
        fm.report(Y, predicted=Y).plot_roc(left)


def test_the_released_versions_page_may_be_replaced_and_its_keys_are_kept(tmp_path):
    program = f"""
import json, fmlearn as fm
report = fm.report({Y}, {SCORES}, versus={SCORES[::-1]}, by=list("aabab"))
report.to_html("r.html")
print(json.dumps(report.to_dict()))
"""
    then = json.loads(released.python("-c", program, commit="9410796", cwd=tmp_path))
    report = fm.report(Y, SCORES, versus=SCORES[::-1], by=list("aabab"))
    assert report.to_html(tmp_path / "r.html") == (tmp_path / "r.html").read_text("utf-8")

    def keys(value):
        if isinstance(value, dict):
            return {(key, *rest) for key, item in value.items() for rest in keys(item) or [()]}
        return set().union(*map(keys, value)) if isinstance(value, list) else set()

    now = report.to_dict()
    assert keys(now) >= keys(then)
    assert all(now[key] == then[key] for key in ("n", "auc", "threshold", "confusion_matrix", "roc_curve"))


def test_control_characters_in_a_users_words_are_shown_as_text():
    odd = "\x1b[31m\x07\x9b"
    labels, by = [f"a{odd}", "b", "c"] * 2, pd.Series([f"x{odd}", "y"] * 3, name=f"site{odd}")
    report = fm.report(labels, predicted=labels[::-1], by=by, require="accuracy>=0.5")
    page = as_page(sections(report._figures, None), f"p{odd}.csv")
    assert "<title>Classifier report: p\\x1b[31m" in page
    assert not re.search("[\x1b\x07\x9b]", repr(report) + page)


def test_each_lesson_is_marked_for_the_site_to_link():
    fragment = fm.report(Y, SCORES)._repr_html_()
    assert '<span data-lesson="10">lesson 10</span> of the fmlearn course' in fragment
    assert fragment.count("data-lesson") == fragment.count("of the fmlearn course")
