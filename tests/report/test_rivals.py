"""The comparison with a rival, and the thresholds at which it is made."""

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit, logit
from scipy.stats import rankdata

import fmlearn as fm

RNG = np.random.default_rng(0)
Y = RNG.random(600) < 0.25
OURS, THEIRS = (expit(RNG.normal(size=600) + gap * Y - 1.5) for gap in (3, 0.5))
INCREASING = [lambda s: s**0.25, lambda s: s**3, logit, rankdata, lambda s: 100 * s - 7, lambda s: s / 10]


@pytest.mark.parametrize("seed", range(48))
def test_a_model_never_beats_an_increasing_transform_of_itself(seed):
    rng = np.random.default_rng(seed)
    y = np.append([True, True, False, False], rng.random(300) < rng.uniform(0.05, 0.6))
    s = expit(rng.normal(size=len(y)) + 2 * y - 1)
    if levels := rng.choice([0, 0, 2, 5]):
        s = (np.floor(s * levels) + 0.5) / levels
    ours, theirs = rng.permutation([s, INCREASING[seed % 6](s)])
    options = [
        {},
        {"threshold": np.quantile(ours, rng.random())},
        {"versus_threshold": np.quantile(theirs, rng.random())},
    ][rng.integers(3)]
    options |= [
        {},
        {"sample_weight": rng.uniform(1, 9, len(y))},
        {"prevalence": 0.02},
        {"groups": rng.integers(40, size=len(y))},
    ][rng.integers(4)]
    found = fm.report(y, ours, versus=theirs, **options).to_dict()
    assert "is ahead" not in found["verdict"] and "is behind" not in found["verdict"]
    assert "neither clearly ahead nor behind in F1" in found["verdict"]
    assert all(gap["value"] in (0, None) for gap in found["versus"].values())


@pytest.mark.parametrize("transform", INCREASING)
def test_without_thresholds_the_comparison_depends_only_on_the_two_rankings(transform):
    expected = fm.report(Y, OURS, versus=THEIRS).to_dict()["versus"]
    assert fm.report(Y, transform(OURS), versus=THEIRS).to_dict()["versus"] == expected
    assert fm.report(Y, OURS, versus=transform(THEIRS)).to_dict()["versus"] == expected


@pytest.mark.parametrize("theirs", [OURS >= 0.1, OURS.round(1)], ids=["labels", "rounded"])
def test_a_model_does_not_beat_a_coarse_copy_of_itself_in_f1(theirs):
    assert fm.report(Y, OURS, versus=theirs).to_dict()["versus"]["f1"]["value"] == 0


def test_a_real_difference_is_found():
    def verdict(ours, theirs):
        return fm.report(Y, ours, versus=theirs).to_dict()["verdict"]

    better = verdict(OURS, pd.Series(THEIRS, name="old"))
    assert "Against 'old', the model is ahead in AUC" in better and "is ahead in F1" in better
    assert verdict(THEIRS, OURS).count("the model is behind") == 2
    assert "is ahead in F1" in verdict(OURS, THEIRS >= 0.3) and "in AUC" not in verdict(OURS, THEIRS >= 0.3)


@pytest.mark.parametrize(
    "theirs, options, basis, counts",
    [
        (THEIRS, {}, "break_even", [Y.sum()] * 2),
        (THEIRS, {"threshold": 0.3}, "matched", [sum(OURS >= 0.3)] * 2),
        (THEIRS, {"versus_threshold": 0.3}, "matched", [sum(THEIRS >= 0.3)] * 2),
        (THEIRS >= 0.5, {}, "matched", [sum(THEIRS >= 0.5)] * 2),
        (THEIRS >= 0.5, {"threshold": 0.3}, "labels", [sum(OURS >= 0.3), sum(THEIRS >= 0.5)]),
        (THEIRS, {"threshold": 0.3, "versus_threshold": 2}, "given", [sum(OURS >= 0.3), 0]),
    ],
)
def test_the_thresholds_of_the_comparison(theirs, options, basis, counts):
    found = fm.report(Y, OURS, versus=theirs, **options).to_dict()
    predicted = found["versus_our_threshold"] <= OURS, theirs >= found["versus_threshold"]
    assert found["versus_threshold_basis"] == basis and [p.sum() for p in predicted] == counts
    f1 = found["versus"]["f1"]
    assert [f1["ours"], f1["theirs"]] == [fm.confusion_matrix(Y, p).f1 for p in predicted]
    assert ("uneven_thresholds" in [c["code"] for c in found["cautions"]]) == (counts[1] == 0)


def test_a_stray_answer_of_the_rivals_does_not_put_us_ahead():
    y = np.array(["yes", "no"] * 100, dtype=object)
    ours = np.where(np.arange(200) < 20, y[::-1], y)
    found = fm.report(y, predicted=ours, versus=["unknown", *ours[1:]]).to_dict()
    assert abs(found["versus"]["macro_f1"]["value"]) < 0.005 and "neither" in found["verdict"]
