"""Intervals and tests against SciPy, pROC and their definitions, and their coverage on simulated data."""

import math
from operator import attrgetter

import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import f1_score

import fmlearn as fm


@pytest.mark.parametrize("confidence", [0.8, 0.95, 0.999])
@pytest.mark.parametrize("k, n", [(0, 1), (0, 20), (3, 7), (20, 20), (999, 10**6)])
def test_wilson_equals_scipy(k, n, confidence):
    expected = stats.binomtest(k, n).proportion_ci(confidence, method="wilson")
    assert tuple(fm.wilson_interval(k, n, confidence=confidence)) == pytest.approx(tuple(expected))


def test_wilson_of_no_trials_is_undefined():
    assert repr(fm.wilson_interval(0, 0)) == "nan (no interval; there were no trials)"


@pytest.mark.parametrize("k, n", [(3, 2), (-1, 5), (0.8, 10), (math.nan, 4), (1, math.inf)])
def test_wilson_wants_counts(k, n):
    with pytest.raises(ValueError, match="whole counts"):
        fm.wilson_interval(k, n)


def test_confidence_is_a_share():
    with pytest.raises(ValueError, match="as in 0.95"):
        fm.wilson_interval(1, 2, confidence=95)


def test_a_narrow_interval_shows_more_digits():
    assert repr(fm.wilson_interval(50_000_000, 10**8)) == "0.5000 (95% interval 0.4999 to 0.5001)"


def test_wilson_covers_as_claimed_on_average():
    k, rates = np.arange(31), np.linspace(0.01, 0.99, 99)[:, None]
    low, high = fm.wilson_interval(k, 30)
    coverage = (stats.binom.pmf(k, 30, rates) * ((low <= rates) & (rates <= high))).sum(axis=1)
    assert coverage.mean() == pytest.approx(0.95, abs=0.005)


def simulate(rng, n, prevalence=0.3, shift=1.0):
    y = (np.arange(n) < prevalence * n).astype(int)
    return y, rng.normal(size=n) + shift * y


def test_drawing_counts_is_the_same_as_drawing_rows():
    y, s = simulate(np.random.default_rng(0), 300)
    p = (s >= 0.5).astype(int)

    def f1(y, p, axis):
        return 2 * (y * p).sum(axis) / (y + p).sum(axis)

    options = {"paired": True, "method": "percentile", "n_resamples": 10_000}
    expected = stats.bootstrap((y, p), f1, random_state=0, **options).confidence_interval
    found = fm.bootstrap_interval(y, p, replicates=10_000)
    assert found.value == pytest.approx(f1_score(y, p))
    assert tuple(found) == pytest.approx(tuple(expected), abs=0.005)
    by_rows = fm.bootstrap_interval(y, p, lambda y, p: f1(y, p, 0), replicates=4000)
    assert tuple(by_rows) == pytest.approx(tuple(expected), abs=0.008)


def test_every_way_to_name_a_metric_agrees_and_the_seed_decides():
    y, p = ["ill", "ill", "well", "well", "well"] * 20, ["ill", "well", "ill", "well", "well"] * 20
    cm = fm.confusion_matrix(y, p, pos_label="ill")
    expected = fm.bootstrap_interval(cm)
    for metric in ("f1", attrgetter("f1"), lambda cm, beta=1: cm.fbeta(beta), lambda cm: max(cm.f1, 0)):
        assert fm.bootstrap_interval(y, p, metric, pos_label="ill") == expected
    assert fm.bootstrap_interval(cm, seed=1) != expected


def test_undefined_replicates_are_counted():
    found = fm.bootstrap_interval(fm.ConfusionMatrix(1, 9, 1, 89), metric="precision")
    assert int(found.note.split()[2]) / 2000 == pytest.approx(0.98**100, abs=0.02)
    assert "left out" in repr(fm.bootstrap_interval([1, 0, 0, 0], [2, 1, 3, 0], "roc_auc", replicates=50))
    assert math.isnan(fm.bootstrap_interval([1, 0], [0, 0], "precision").low)
    assert "understates" in fm.bootstrap_interval([1, 0] * 20, [1, 0] * 20).note


@pytest.mark.parametrize(
    "arguments, options, message",
    [
        (([1, 0], [1, 0], "f3"), {}, "roc_auc"),
        (([1, 0],), {}, "y_pred"),
        ((fm.ConfusionMatrix(1, 1, 1, 1), "recall"), {}, "by name"),
        ((fm.ConfusionMatrix(1, 1, 1, 1),), {"metric": "roc_auc"}, "needs the rows"),
        ((fm.ConfusionMatrix(1.5, 1, 1, 1),), {}, "whole counts"),
        (([1, 0], [1, 0]), {"replicates": 0}, "replicates"),
        (([1, 1], [0.2, 0.3], "roc_auc"), {}, "both classes"),
    ],
)
def test_bootstrap_names_a_mistake(arguments, options, message):
    with pytest.raises(ValueError, match=message):
        fm.bootstrap_interval(*arguments, **options)


@pytest.mark.parametrize("n, least, most", [(2000, 0.93, 0.97), (40, 0.0, 0.9)])
def test_bootstrap_covers_with_many_positives_and_not_with_a_handful(n, least, most):
    rng, shares = np.random.default_rng(0), [0.04, 0.01, 0.01, 0.94]
    truth = fm.ConfusionMatrix(*shares).f1
    found = (fm.bootstrap_interval(fm.ConfusionMatrix(*c), seed=rng) for c in rng.multinomial(n, shares, 600))
    assert least < np.mean([low <= truth <= high for low, high in found]) < most


# From R's pROC 1.18.0: the data, two attributes, the first one's AUC and interval, then z and p.
PROC = [
    ("haberman", "Positive", "Age", (0.7040603567, 0.6374057033, 0.7707150100), (3.388113733, 7.03750761e-4)),
    (
        "wisconsin",
        "ClumpThickness",
        "CellSize",
        (0.9088780203, 0.8855129264, 0.9322431141),
        (-5.193034479, 2.068938504e-7),
    ),
]


@pytest.mark.parametrize("name, a, b, interval, test", PROC)
def test_delong_equals_proc(name, a, b, interval, test):
    data = fm.datasets.load_keel(name)
    found = fm.auc_interval(data.y, data.X[a])
    assert (found.value, *found) == pytest.approx(interval, rel=1e-9)
    result = fm.delong_test(data.y, data.X[a], data.X[b])
    assert (result.statistic, result.pvalue) == pytest.approx(test, rel=1e-8)


@pytest.mark.parametrize("seed", range(10))
def test_delong_equals_the_table_of_all_pairs(seed):
    rng = np.random.default_rng(seed)
    y = rng.permutation(np.arange(60) < 25)
    a, b = rng.integers(6, size=(2, 60)) + y

    def pairs(s):
        return (np.sign(s[y][:, None] - s[~y]) + 1) / 2

    def error(table):
        return math.hypot(stats.sem(table.mean(axis=0)), stats.sem(table.mean(axis=1)))

    assert fm.auc_interval(y, a).low == pytest.approx(pairs(a).mean() - 1.959964 * error(pairs(a)))
    gap = pairs(a) - pairs(b)
    assert fm.delong_test(y, a, b).statistic == pytest.approx(gap.mean() / error(gap))


def test_delong_where_the_variance_vanishes():
    y, s = np.array([1, 1, 1, 0, 0, 0]), np.arange(6.0, 0, -1)
    assert tuple(fm.auc_interval(y, s)) == pytest.approx((0.025 ** (1 / 3), 1))
    assert tuple(fm.auc_interval(y, -s)) == pytest.approx((0, 1 - 0.025 ** (1 / 3)))
    assert tuple(fm.auc_interval(y, 0 * s)) == (0.5, 0.5)
    assert math.isnan(fm.auc_interval([0, 1, 0], [1, 2, 3]).low)
    assert fm.delong_test(y, s, 10 * s).pvalue == 1
    assert "no variance" in repr(fm.delong_test(y, s, -s))
    assert math.isnan(fm.delong_test([0, 1, 0], [1, 2, 3], [1, 3, 2]).pvalue)


@pytest.mark.parametrize("n, shift, least, most", [(400, 1, 0.93, 0.97), (25, 2, 0.0, 0.9)])
def test_delong_covers_with_many_rows_and_not_with_few_near_1(n, shift, least, most):
    rng, truth = np.random.default_rng(0), stats.norm.cdf(shift / math.sqrt(2))
    found = (fm.auc_interval(*simulate(rng, n, shift=shift)) for _ in range(1000))
    assert least < np.mean([low <= truth <= high for low, high in found]) < most


def test_delong_raises_false_alarms_at_its_level():
    rng = np.random.default_rng(0)
    samples = (simulate(rng, 200) for _ in range(1000))
    results = (fm.delong_test(y, *(s + rng.normal(size=(2, 200)))) for y, s in samples)
    assert np.mean([result.pvalue < 0.05 for result in results]) == pytest.approx(0.05, abs=0.02)


@pytest.mark.parametrize("b, c", [(9, 1), (0, 6), (4, 4), (4, 5), (4, 6), (700, 600)])
def test_mcnemar_is_the_binomial_test_of_the_disagreements(b, c):
    y = np.arange(b + c + 8) % 2
    a_right, b_right = [1] * b + [0] * c + [1, 0] * 4, [0] * b + [1] * c + [1, 0] * 4
    found = fm.mcnemar_test(y, np.where(a_right, y, 1 - y), np.where(b_right, y, 1 - y))
    assert found.pvalue == pytest.approx(stats.binomtest(b, b + c).pvalue)
    assert found.difference == pytest.approx(np.mean(a_right) - np.mean(b_right))
    assert fm.mcnemar_test(y, y, y).pvalue == 1


def test_t_tests_equal_scipy_and_the_correction():
    a, b = np.random.default_rng(0).normal(size=(2, 10))
    expected, found = stats.ttest_rel(a, b), fm.paired_t_test(a, b)
    assert (found.statistic, found.pvalue) == pytest.approx(tuple(expected))
    for fraction, ratio in [(None, 1 / 9), (0.2, 1 / 4)]:
        t = expected.statistic / math.sqrt(1 + 10 * ratio)
        found = fm.corrected_t_test(a, b, test_fraction=fraction)
        assert (found.statistic, found.pvalue) == pytest.approx((t, 2 * stats.t.sf(abs(t), 9)))


def test_t_tests_without_spread_and_with_mistakes():
    assert fm.paired_t_test([0.1 + 0.2] * 3, [0.3] * 3).pvalue == 1
    assert fm.paired_t_test([0.7, 0.8, 0.9], [0.6, 0.7, 0.8]).statistic == math.inf
    with pytest.raises(ValueError, match="two pairs"):
        fm.paired_t_test([1], [2])
    with pytest.raises(ValueError, match="NaN"):
        fm.paired_t_test([1, math.nan], [2, 3])
    with pytest.raises(ValueError, match="test_fraction"):
        fm.corrected_t_test([1, 2], [2, 4], test_fraction=10)


@pytest.mark.parametrize("yes, no", [(1, -1), (0, 1), (1, 2), ("ill", "well")])
def test_a_function_gets_predicted_labels_coded_like_the_truth(yes, no):
    y, p = np.array([[1, 1, 0, 0, 0] * 8, [1, 0, 0, 0, 0] * 8])

    def accuracy(y, p):
        return np.mean(y == p)

    found = fm.bootstrap_interval(*np.where([y, p], yes, no), accuracy, pos_label=yes, replicates=50)
    assert found.value == 0.8 and found == fm.bootstrap_interval(y, p, accuracy, replicates=50)


def test_scores_that_look_like_labels_are_not_reversed():
    y = [0, 1] * 10
    assert fm.bootstrap_interval(y, y, "roc_auc", pos_label=0, replicates=10).value == 0


def test_delong_names_the_model_at_fault():
    with pytest.raises(ValueError, match="scores_b has 1 missing"):
        fm.delong_test([1, 0], [2, 1], [2, math.nan])
