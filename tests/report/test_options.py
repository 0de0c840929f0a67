"""Groups, subgroups, a rival, and predicted labels."""

import json
import re

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics as sk

import fmlearn as fm

RNG = np.random.default_rng(0)
GROUPS = np.repeat(np.arange(60), 8)
Y = (RNG.random(60) < 0.4)[GROUPS]
OURS, THEIRS = (
    1 / (1 + np.exp(-RNG.normal(size=60)[GROUPS] - 0.3 * RNG.normal(size=480) - gap * (Y - 0.5)))
    for gap in (3, 0.5)
)
SITE = np.array(["ward 10", "ward 9"])[GROUPS % 2]


def ends(found):
    return found["value"], found["low"], found["high"]


def recommended(name, rows=slice(None), versus=False):
    ours, theirs = (
        s[rows] if name in ("auc", "average_precision") else s[rows] >= 0.5 for s in (OURS, THEIRS)
    )
    found = fm.interval(Y[rows], ours, name, groups=GROUPS[rows], versus=theirs if versus else None)
    return pytest.approx((found.value, *found))


def codes(report):
    return {caution["code"] for caution in report.to_dict()["cautions"]}


def test_every_interval_is_the_recommended_one_and_respects_the_groups():
    found = fm.report(
        Y, OURS, groups=[f"p{g}" for g in GROUPS], by=SITE, versus=THEIRS, threshold=0.5, versus_threshold=0.5
    ).to_dict()
    assert list(found["by"]) == ["ward 9", "ward 10"] and found["groups"] == 60
    for name, metric in found["metrics"].items():
        assert ends(metric) == recommended(name)
        assert ends(found["versus"][name]) == recommended(name, versus=True)
        assert metric["value"] - found["versus"][name]["theirs"] == pytest.approx(
            found["versus"][name]["value"]
        )
    for site, part in found["by"].items():
        assert (part["n"], part["auc"]) == pytest.approx(
            (240, fm.roc_auc(Y[site == SITE], OURS[site == SITE]))
        )
        assert all(ends(m) == recommended(name, site == SITE) for name, m in part["metrics"].items())


def test_groups_widen_the_intervals_of_calibration_and_of_classes():
    def widths(**options):
        found = fm.report(Y, THEIRS, **options).to_dict()["calibration"]
        labels = fm.report(GROUPS % 3, predicted=(GROUPS + Y) % 3, **options).to_dict()
        each = [*found["metrics"].values(), found["bins"][5], *labels["metrics"].values()]
        return np.array([m["high"] - m["low"] for m in [*each, labels["classes"]["0"]["metrics"]["f1"]]])

    assert (widths(groups=GROUPS) > 1.3 * widths()).all()


def test_a_small_or_one_class_subgroup_shows_what_it_can():
    by = pd.Series(["a", "a", "b", "b", None, np.nan])
    found = fm.report([1, 0, 0, 0, 1, 1], [0.9, 0.2, 0.7, 0.1, 0.8, 0.3], by=by).to_dict()["by"]
    assert [(k, p["n"], p["auc"], p["recall"], p["fpr"]) for k, p in found.items()] == [
        ("a", 2, 1, 1, 0),
        ("b", 2, None, None, 0.5),
        ("(missing)", 2, None, 0.5, None),
    ]


def test_cautions_about_groups_and_subgroups():
    assert not {"few_groups", "subgroups_differ"} & codes(fm.report(Y, OURS, groups=GROUPS, by=SITE))
    assert "few_groups" in codes(fm.report(Y, OURS, groups=GROUPS // 6))
    assert "subgroups_differ" in codes(fm.report(Y, OURS * np.where(SITE == "ward 9", 0.55, 1), by=SITE))


@pytest.mark.parametrize("classes", [2, 4, 30])
def test_predicted_labels_equal_scikit_learn(classes):
    rng, names = np.random.default_rng(classes), np.array([f"c{k:02}" for k in range(classes)])
    y, other = rng.choice(names, (2, 400))
    said = np.where(rng.random(400) < 0.7, y, other)
    report = fm.report(y, predicted=said, versus=other)
    found, macro = report.to_dict(), sk.f1_score(y, said, average="macro")
    assert found["matrix"] == {"labels": names.tolist(), "counts": sk.confusion_matrix(y, said).tolist()}
    assert found["metrics"]["macro_f1"]["value"] == pytest.approx(macro)
    assert found["metrics"]["accuracy"]["value"] == pytest.approx(sk.accuracy_score(y, said))
    assert found["versus"]["macro_f1"]["value"] == pytest.approx(
        macro - sk.f1_score(y, other, average="macro")
    )
    table = report.to_frame("classes")[["precision", "recall", "f1", "n"]]
    assert pytest.approx(np.array(sk.precision_recall_fscore_support(y, said))) == table.to_numpy().T
    assert max(map(len, repr(report).splitlines())) <= 88


def test_macro_f1_is_the_mean_over_the_true_classes_and_a_stray_answer_is_a_miss():
    assert fm.report([0, 2], predicted=[0, 2], versus=[0, 1]).to_dict()["metrics"]["macro_f1"]["value"] == 1
    y = list("abc") * 100
    report = fm.report([*y, "a"], predicted=[*y, "unsure"])
    assert report.to_dict()["metrics"]["macro_f1"]["value"] == pytest.approx((200 / 201 + 2) / 3)
    text = " ".join(repr(report).split())
    assert "only_predicted" in codes(report) and "counts as a miss" in text
    assert "over the 3 true classes: 'a', 'b', 'c'" in text


@pytest.mark.parametrize("said", [["fault", "fault", "ok"], np.array([0.9, 0.6, 0.1]) >= 0.5])
def test_two_predicted_labels_with_a_positive_get_the_four_counts(said):
    found = fm.report(["fault", "ok", "ok"], predicted=said, pos_label="fault").to_dict()
    assert found["confusion_matrix"] == {"tp": 1, "fn": 0, "fp": 1, "tn": 1}


@pytest.mark.parametrize(
    "y, options, message",
    [
        ([0, 1], {}, "scores, or else"),
        ([0, 1], {"scores": [0, 1], "predicted": [0, 1]}, "not both"),
        ([0, 1, 2], {"scores": [0, 1, 2]}, "predicted="),
        (["a", "b"], {"scores": ["a", "b"], "pos_label": "a"}, "predicted="),
        ([0, 1], {"predicted": [0.0, 0.7]}, "give scores"),
        (["a", "b"], {"predicted": [0, 1]}, "Spell the classes alike"),
        ([0, 1], {"predicted": ["0", "1"]}, "one type"),
        ([0, 0], {"predicted": [0, 1]}, "only one class"),
        ([0, 1], {"predicted": [0, 1], "threshold": 0.5}, "no threshold"),
        ([0, 1], {"predicted": [0, 1], "pos_label": 2}, "not among"),
        ([0, 1], {"scores": [0, 1], "versus_threshold": 0.5}, "no rival"),
        ([0, 1], {"scores": [0, 1], "by": ["a"]}, "by has 1"),
        ([0, 1], {"scores": [0, 1], "by": "site"}, "one column of values"),
        ([0, 1], {"scores": [0, 1], "groups": ["a", None]}, "groups has 1 missing"),
        (Y, {"scores": OURS, "by": OURS}, "over 200"),
    ],
)
def test_a_mistake_is_named(y, options, message):
    with pytest.raises(ValueError, match=message):
        fm.report(y, **options)


def test_subgroups_in_another_order_of_the_index_are_refused():
    table = pd.DataFrame({"y": Y, "s": OURS, "site": SITE})
    with pytest.raises(ValueError, match="same index"):
        fm.report(table.y, table.s, by=table.site[::-1])


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(40))
def test_any_tiny_input_is_shown_whole(seed):
    rng = np.random.default_rng(seed)
    n, classes = rng.integers(2, 9), 2 + seed % 4 // 3
    y = np.append([0, 1], rng.integers(classes, size=n - 2))
    values = [0, 1e-300, 0.3, 0.5, 1] if seed % 2 == 0 else range(classes)
    ours, theirs = (np.append(values[seed % 3 // 2], rng.choice(values, n - 1)) for _ in "ab")
    said = {"scores" if seed % 2 == 0 else "predicted": ours}
    groups = rng.integers(3, size=n) if seed % 5 < 3 else None
    report = fm.report(y, **said, versus=theirs, groups=groups, by=rng.integers(3, size=n))
    assert not re.search(r"\bnan\b", repr(report) + re.sub("base64,[^>]*", "", report.to_html()))
    assert json.loads(json.dumps(report.to_dict(), allow_nan=False))["n"] == n
