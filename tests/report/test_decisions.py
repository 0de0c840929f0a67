"""Sampling weights, the prevalence in use, requirements, and the test of subgroups."""

import json

import numpy as np
import pytest
from scipy.special import expit
from sklearn import metrics as sk
from sklearn.linear_model import LogisticRegression

import fmlearn as fm
from fmlearn._report.rows import Coded
from fmlearn._report.sample import Sample
from fmlearn._report.subgroups import find_gap

RNG = np.random.default_rng(0)
Y = np.arange(600) % 2 == 0
S, RIVAL = (expit(gap * (RNG.normal(size=600) + gap * (Y - 0.5))) for gap in (1.5, 1))
WEIGHTS, SITE = RNG.integers(1, 6, 600), RNG.choice(["north", "south"], 600)
PAIR = {"threshold": 0.5, "versus_threshold": 0.4}


def values(found):
    """Every estimate in a report, without the intervals and the counts of rows."""
    tables = [found["metrics"], found.get("versus", {})]
    tables += [part["metrics"] for key in ("by", "classes") for part in found.get(key, {}).values()]
    flat = [interval["value"] for table in tables for interval in table.values()]
    if calibration := found.get("calibration"):
        flat += [v for v in calibration.values() if isinstance(v, float)]
        flat += [b[key] for b in calibration["bins"] for key in ("predicted", "observed")]
        flat += [*found["roc_curve"]["fpr"], *found["pr_curve"]["precision"]]
        flat += [c["threshold"] for c in found["candidate_thresholds"][:4]]
    return flat


def codes(*columns, **options):
    return {caution["code"] for caution in fm.report(*columns, **options).to_dict()["cautions"]}


@pytest.mark.parametrize(
    "columns, options",
    [
        ({"y_true": Y, "scores": S, "versus": RIVAL}, PAIR),
        ({"y_true": Y, "predicted": S >= 0.5, "versus": RIVAL >= 0.5}, {}),
        ({"y_true": (S * 3).astype(int), "predicted": (RIVAL * 3).astype(int)}, {}),
    ],
    ids=["scores", "two classes", "three classes"],
)
def test_whole_weights_give_the_estimates_of_repeated_rows_but_not_their_certainty(columns, options):
    columns = columns | {"by": SITE}
    weighted = fm.report(**columns, **options, sample_weight=WEIGHTS).to_dict()
    repeated = {name: column.repeat(WEIGHTS) for name, column in columns.items()}
    repeated = fm.report(**repeated, **options, independent=True).to_dict()
    assert values(weighted) == pytest.approx(values(repeated), abs=1e-6)
    a, b = weighted["metrics"]["accuracy"], repeated["metrics"]["accuracy"]
    assert a["high"] - a["low"] > 1.5 * (b["high"] - b["low"])

    plain = fm.report(**columns, **options).to_dict()
    assert all(
        weighted.get(key) == plain.get(key) for key in ("n", "positives", "confusion_matrix", "matrix")
    )
    assert weighted["by"]["north"]["n"] == plain["by"]["north"]["n"]


@pytest.mark.parametrize("scale", [1e-200, 1e9])
def test_the_scale_of_the_weights_makes_no_difference(scale):
    assert repr(fm.report(Y, S, sample_weight=scale * WEIGHTS)) == repr(
        fm.report(Y, S, sample_weight=WEIGHTS)
    )


@pytest.mark.parametrize("said", [{"scores": S, "versus": RIVAL, **PAIR}, {"predicted": S >= 0.5}])
def test_a_prevalence_moves_every_figure_as_weights_by_class_do(said):
    moved = fm.report(Y, **said, by=SITE, prevalence=0.05).to_dict()
    weighted = fm.report(Y, **said, by=SITE, sample_weight=np.where(Y, 5, 95)).to_dict()
    assert values(moved) == pytest.approx(values(weighted), abs=1e-6)
    assert "for a prevalence of 5%, though 50% of these rows" in moved["verdict"]
    assert moved["prevalence"] == 0.05 and moved["positives"] == 300


def test_the_figures_at_a_prevalence_equal_their_peers():
    found, plain = fm.report(Y, S, prevalence=0.05).to_dict(), fm.report(Y, S).to_dict()
    weights, precision = np.where(Y, 0.05, 0.95), found["metrics"]["precision"]
    assert precision["value"] == pytest.approx(sk.precision_score(Y, S >= 0.5, sample_weight=weights))
    assert precision["low"] < precision["value"] < precision["high"] < plain["metrics"]["precision"]["low"]
    assert found["average_precision"] == pytest.approx(
        sk.average_precision_score(Y, S, sample_weight=weights)
    )
    fit = LogisticRegression(C=1e12, tol=1e-10).fit(np.log(S / (1 - S))[:, None], Y, weights)
    assert found["calibration"]["slope"] == pytest.approx(fit.coef_.item(), rel=1e-4)
    for name in "auc", "recall", "fpr":
        assert found["metrics"][name]["value"] == pytest.approx(plain["metrics"][name]["value"])


def test_the_cautions_are_about_the_population():
    assert codes(Y, S) == set()
    expected = {"majority", "rare_positives", "miscalibrated"}
    assert codes(Y, S, prevalence=0.05) == codes(Y, S, sample_weight=np.where(Y, 1, 19)) == expected
    assert "uneven_weights" in codes(Y, S, sample_weight=np.where(np.arange(600) < 10, 100, 1))


@pytest.mark.parametrize("prevalence", [0, 1, 5, -0.1, np.nan, "0.1", True])
def test_a_prevalence_is_a_share(prevalence):
    with pytest.raises(ValueError, match="above 0 and below 1"):
        fm.report(Y, S, prevalence=prevalence)


@pytest.mark.parametrize("labels, remedy", [("ab", "pos_label="), ("abc", "sample_weight=")])
def test_a_prevalence_needs_a_positive_class(labels, remedy):
    with pytest.raises(ValueError, match=remedy):
        fm.report(list(labels), predicted=list(labels), prevalence=0.1)


@pytest.mark.parametrize("metric", ["auc", "average_precision", "fpr", "mcc", "slope", "brier", "log_loss"])
def test_a_requirement_is_met_only_by_the_worse_end_of_the_interval(metric):
    found = fm.report(Y, S)._figures[metric]
    for sign, bounds in (
        (">=", [found.low, found.value, found.high + 0.01]),
        ("<=", [found.high, found.value, found.low - 0.01]),
    ):
        report = fm.report(Y, S, require=[f"{metric}{sign}{bound}" for bound in bounds])
        assert report.to_frame("requirements").standing.tolist() == ["met", "undecided", "failed"]
        assert not report.requirements_met and "are not met" in report.to_dict()["verdict"]
        assert fm.report(Y, S, require=f"{metric}{sign}{bounds[0]}").requirements_met


def test_an_undefined_metric_meets_no_requirement():
    report = fm.report(Y, S, threshold=2, require=["precision>=0", "precision<=1"])
    found = json.loads(json.dumps(report.to_dict(), allow_nan=False))
    assert [r["standing"] for r in found["requirements"]] == ["undefined"] * 2
    assert found["requirements_met"] is False


def test_each_subgroup_is_judged_but_all_rows_decide():
    site = np.where(np.arange(600) < 60, "small", "large")
    report = fm.report(Y, np.where(site == "small", 1 - S, S), by=site, require=["kappa>=0.2", "slope>=0"])
    assert report.requirements_met
    for requirement in report.to_dict()["requirements"]:
        assert {k: v["standing"] for k, v in requirement["by"].items()} == {"large": "met", "small": "failed"}
    assert "small failed" in " ".join(repr(report).split())


@pytest.mark.parametrize("text", [" ROC AUC >= .7 ", "roc_auc>=70%", "auc≥7e-1"])
def test_ways_to_write_a_requirement(text):
    assert fm.report(Y, S, require=text).to_dict()["requirements"][0]["requirement"] == "auc>=0.7"


@pytest.mark.parametrize(
    "text, message",
    [
        *[
            (text, "cannot be read")
            for text in ("auc", "auc>0.7", "auc=>0.7", "auc>=0,7", "auc>=nan", "", 0.7)
        ],
        ("auc>=0.7,f1>=0.5", "one metric"),
        ("acu>=0.7", "Choose from auc"),
        ("auc>=70", "out of range"),
        ("macro_f1>=0.7", "has only auc"),
    ],
)
def test_a_bad_requirement_is_named(text, message):
    with pytest.raises(ValueError, match=message):
        fm.report(Y, S, require=text)


def test_many_alike_subgroups_raise_few_alarms_and_a_real_gap_is_found():
    rng, by = np.random.default_rng(0), Coded(np.arange(3000) // 100, list(map(str, range(30))))

    def gap(recall):
        y = rng.random(3000) < 0.4
        return find_gap(by, Sample(y), rng.random(3000) < np.where(y, recall, 0.2), ("recall", "fpr"))

    assert sum(gap(0.8) is not None for _ in range(40)) <= 4
    assert {gap(np.where(by.codes == 7, 0.3, 0.8))[:2] for _ in range(5)} == {("7", "recall")}
