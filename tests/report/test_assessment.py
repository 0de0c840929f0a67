"""The report's figures, its choice of a threshold, and its cautions."""

import json

import numpy as np
import pytest
from scipy import stats
from sklearn import metrics as sk

import fmlearn as fm
from fmlearn._report import tables
from fmlearn._report.cautions import LESSONS
from tools.lessons import SOURCES


def simulate(n=1000, prevalence=0.4, shift=2.0, seed=0):
    rng = np.random.default_rng(seed)
    y = rng.random(n) < prevalence
    return y, stats.norm.cdf(rng.normal(size=n) + shift * (y - 0.5))


def test_the_figures_equal_scikit_learn():
    y, s = simulate()
    found, p = fm.report(y, s, threshold=0.3).to_dict(), s >= 0.3
    expected = {
        "auc": sk.roc_auc_score(y, s),
        "average_precision": sk.average_precision_score(y, s),
        "accuracy": sk.accuracy_score(y, p),
        "recall": sk.recall_score(y, p),
        "specificity": sk.recall_score(~y, ~p),
        "fpr": sk.recall_score(~y, p),
        "fnr": sk.recall_score(y, ~p),
        "precision": sk.precision_score(y, p),
        "npv": sk.precision_score(~y, ~p),
        "f1": sk.f1_score(y, p),
        "youden_j": sk.balanced_accuracy_score(y, p, adjusted=True),
        "kappa": sk.cohen_kappa_score(y, p),
        "mcc": sk.matthews_corrcoef(y, p),
    }
    assert {name: m["value"] for name, m in found["metrics"].items()} == pytest.approx(expected)
    assert all(m["low"] < m["value"] < m["high"] for m in found["metrics"].values())
    assert (found["n"], found["positives"], found["auc"]) == pytest.approx((1000, y.sum(), expected["auc"]))
    assert repr(fm.report(y[::-1], s[::-1], threshold=0.3)) == repr(fm.report(y, s, threshold=0.3))


@pytest.mark.parametrize(
    "scores, threshold, basis",
    [
        ([0.9, 0.6, 0.7, 0.1], 0.5, "probabilities"),
        ([True, False, True, False], 1, "labels"),
        ([1, -1, 1, -1], 1, "labels"),
        ([2, 1, 2, 1], 2, "labels"),
        ([42, 41, 40, 39], 41, "break_even"),
    ],
)
def test_the_threshold_when_none_is_given(scores, threshold, basis):
    found = fm.report([1, 1, 0, 0], scores).to_dict()
    assert (found["threshold"], found["threshold_basis"]) == (threshold, basis)


@pytest.mark.parametrize(
    "dtype, offset, scale", [("f8", 0, 1), ("f4", 0, 1), ("f8", 1, -1e-9), ("i8", 2**60, 1e3)]
)
def test_a_rounded_candidate_gives_the_same_predictions(dtype, offset, scale):
    y, s = simulate()
    s = (s * scale).astype(dtype) + offset
    for candidate in fm.report(y, s)._figures.candidates:
        assert fm.report(y, s, threshold=candidate.rounded)._figures.matrix == candidate.matrix


def test_undefined_is_null():
    found = json.loads(json.dumps(fm.report([1, 0, 0], [0.1, 0.2, 0.3]).to_dict(), allow_nan=False))
    precision = found["metrics"]["precision"]
    assert (precision["value"], precision["low"], precision["note"]) == (
        None,
        None,
        "nothing was predicted positive",
    )


def test_each_caution_appears_when_it_applies_and_names_its_lesson():
    def codes(y, s, **options):
        cautions = fm.report(y, s, **options).to_dict()["cautions"]
        assert all(f'lesson {c["lesson"]} of the fmlearn course, "' in c["text"] for c in cautions)
        return {c["code"] for c in cautions} - {"miscalibrated"}

    y, s = simulate()
    assert codes(y, s) == set()
    assert codes(y, 1 - s) == {"auc_below_half", "majority", "f1_baseline"}
    assert codes(y, s / 2) == {"majority", "one_sided_threshold"}
    assert codes(y, s >= 0.5) == {"hard_labels"}
    assert codes(y, 10 * s) == set()
    assert codes(y, s, threshold=fm.best_threshold(y, s).threshold) == {"tuned_threshold"}
    assert codes(y, (y + s) / 2) == {"near_perfect"}
    assert "constant_scores" in codes(y, 0 * s)
    assert {"few_positives", "rare_positives"} <= codes(*simulate(prevalence=0.01))
    few = codes([1, 1, 1, 0, 0], [0.9, 0.8, 0.3, 0.4, 0.1])
    assert few == {"few_positives", "few_negatives", "auc_near_chance", "near_majority"}


def test_a_long_curve_is_thinned_and_keeps_its_shape():
    found = fm.report(*simulate(50_000)).to_dict()
    fpr, tpr = found["roc_curve"].values()
    assert len(fpr) < 1000 and (fpr[0], tpr[0], fpr[-1], tpr[-1]) == (0, 0, 1, 1)
    assert np.trapezoid(tpr, fpr) == pytest.approx(found["auc"], abs=1e-3)


def test_mistakes(monkeypatch):
    for threshold in (np.nan, "0.5"):
        with pytest.raises(ValueError, match="must be a number"):
            fm.report([0, 1], [0, 1], threshold=threshold)
    monkeypatch.setattr(tables, "MAX_ROWS", 10)
    with pytest.raises(ValueError, match="limit of 10"):
        fm.report(*simulate())


def test_a_caution_gives_its_lessons_real_title():
    for number, title in LESSONS.items():
        (source,) = (source for source in SOURCES if source.name.startswith(number))
        assert f"# # {number} · {title}\n" in source.read_text("utf-8")


@pytest.mark.parametrize("scores", [[0.9] * 10 + [0.1] * 10, [0.2] * 10 + [0.1] * 10])
def test_no_variation_is_not_certainty(scores):
    f1 = fm.report([1] * 10 + [0] * 10, scores).to_dict()["metrics"]["f1"]
    assert f1["value"] in (0, 1) and f1["high"] - f1["low"] > 0.1


@pytest.mark.parametrize(
    "scale, odd, named",
    [
        (1, 1.0000001, True),
        (100, 99, False),
        (9, -3, False),
    ],
)
def test_a_score_that_looks_wrong_is_named(scale, odd, named):
    y, s = simulate()
    s = np.insert(s[1:] * scale, 7, odd)
    texts = [c["text"] for c in fm.report(y, s).to_dict()["cautions"] if c["code"] == "odd_scores"]
    assert [f"It is {odd}, at position 7 " in text for text in texts] == [True] * named


@pytest.mark.skipif(np.dtype(np.longdouble).itemsize == 8, reason="longdouble is float64 here")
def test_scores_too_wide_to_write_are_refused_with_the_remedy():
    y, s = simulate()
    with pytest.raises(ValueError, match=r"astype\(float\)"):
        fm.report(y, s.astype(np.longdouble))
