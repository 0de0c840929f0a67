"""Intervals where the rows that matter are few: rare classes, stray answers, and a rival that hardly differs."""

import numpy as np
import pytest
from scipy import stats

import fmlearn as fm
from fmlearn.metrics._count_intervals import Counts
from fmlearn.metrics._groups import fewest_groups
from fmlearn.metrics._macro_f1 import class_intervals


def test_a_stray_answer_is_a_miss_and_not_a_class():
    y = ["cat", "dog", "bird"] * 100
    found = fm.interval(y, ["unsure", *y[1:]], "macro_f1")
    assert found.value == pytest.approx((2 + 198 / 199) / 3) and "'unsure'" in found.note


def test_a_rivals_stray_answer_does_not_put_us_ahead():
    y = np.array(["yes", "no"] * 100, dtype=object)
    ours = np.concatenate([y[:20][::-1], y[20:]])
    found = fm.interval(y, ours, "macro_f1", versus=["unknown", *ours[1:]])
    assert abs(found.value) < 0.005 and found.low < 0 < found.high


@pytest.mark.parametrize("predicted", [[0.9, 0.2, 1.0], ["0", "1", "2"]])
def test_macro_f1_refuses_what_is_not_a_label(predicted):
    with pytest.raises(ValueError, match="needs predicted labels"):
        fm.interval([0, 1, 2], predicted, "macro_f1")


def test_a_rare_class_that_was_missed_may_be_a_good_one():
    y = np.repeat([0, 1, 2], [60, 39, 1])
    found = fm.interval(y, np.minimum(y, 1), "macro_f1")
    assert found.value < 0.67 and found.high > 0.95


def test_a_rival_behind_a_filter_is_seldom_called_different():
    """Simulated. The filter drops 1% of the positives and 5.78% of the negatives, which leaves AUC as it was."""
    rng, y, alarms = np.random.default_rng(0), np.arange(2000) < 100, []
    for _ in range(200):
        s = stats.norm.cdf(rng.normal(1.5 * y))
        rival = s * (rng.random(2000) > np.where(y, 0.01, 0.0578))
        low, high = fm.interval(y, s, "roc_auc", versus=rival)
        alarms.append([not low <= 0 <= high, fm.delong_test(y, s, rival).pvalue < 0.05])
    ours, delong = np.mean(alarms, axis=0)
    assert ours <= 0.08 and delong > 0.25


@pytest.mark.parametrize("metric", ["roc_auc", "average_precision"])
def test_a_filter_that_does_harm_is_found(metric):
    y = np.arange(2000) < 100
    s = np.random.default_rng(0).normal(2 * y)
    assert fm.interval(y, s, metric, versus=np.where(np.arange(2000) % 5, s, -9)).low > 0


@pytest.mark.parametrize("grouped", [False, True])
@pytest.mark.parametrize("weighted", [False, True])
def test_all_classes_at_once_is_each_class_against_the_rest(grouped, weighted):
    rng = np.random.default_rng(0)
    y = rng.choice([0, 1, 2, 4, 5], 400, p=[0.5, 0.3, 0.15, 0.04, 0.01])
    predicted = np.where(rng.random(400) < 0.7, y, rng.choice([0, 1, 2, 4, 7], 400))
    groups = 3 * rng.integers(90, size=400) if grouped else None
    weight = rng.uniform(1, 9, 400) if weighted else None
    found = class_intervals(y, predicted, groups, weight=weight)
    assert list(found) == [0, 1, 2, 4, 5, 7]
    if weighted:  # against the rest, a class with no rows cannot show how the rows were drawn
        del found[7]
    for c, (matrix, intervals) in found.items():
        alone = Counts(y == c, predicted == c, groups, weight=weight)
        assert np.ravel(matrix) == pytest.approx(np.ravel(alone.matrix))
        for name, one in intervals.items():
            other = alone.interval(name)
            assert (one.value, *one) == pytest.approx((other.value, *other), nan_ok=True)


def test_fewest_groups_counts_a_group_once_for_each_class():
    assert fewest_groups(np.array([0, 0, 0, 3, 3, 3]), np.array([0, 1, 2, 2, 2, 1])) == 2
