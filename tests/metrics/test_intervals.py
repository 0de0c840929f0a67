"""fm.interval and fm.corrected_rate. Their coverage over the whole grid is measured by benchmarks/coverage."""

import math
import pickle
import subprocess
import sys

import numpy as np
import pytest
from scipy import optimize, stats
from sklearn.metrics import f1_score

import fmlearn as fm
from fmlearn.metrics import _macro_f1
from fmlearn.metrics._distributions import mid_p, mid_p_by_definition, widening
from fmlearn.metrics._rank_intervals import Ranking
from fmlearn.metrics.counts import _METRICS
from tests import released

RANKS = ["roc_auc", "average_precision"]
METRICS = [*RANKS, *_METRICS, lambda cm: cm.fbeta(2), lambda cm: 5 * cm.fn + cm.fp if cm.n else 0]


def sample(metric, n=300, seed=0):
    """Labels, two models' values with ties, and groups whose rows are alike."""
    rng = np.random.default_rng(seed)
    y, groups = rng.random(n) < 0.3, rng.integers(n // 10, size=n)
    a = (2 * y + rng.normal(size=n) + rng.normal(size=n // 10)[groups]).round(1)
    b = (a + rng.normal(size=n)).round(1)
    return (y, a, b, groups) if metric in RANKS else (y, a > 1, b > 1, groups)


def width(interval):
    return interval.high - interval.low


@pytest.mark.parametrize(("k", "n"), [(0, 10), (1, 10), (8, 10), (1, 1), (3, 10**7), (400_000, 10**6)])
@pytest.mark.parametrize("confidence", [0.8, 0.95, 0.999])
def test_mid_p_solves_its_definition(k, n, confidence):
    def end(chance):
        return optimize.brentq(
            lambda p: stats.binom.sf(k, n, p) + stats.binom.pmf(k, n, p) / 2 - chance, 1e-15, 1, xtol=1e-18
        )

    tail = (1 - confidence) / 2
    low, high = end(tail) if k else 0, end(1 - tail) if k < n else 1
    assert mid_p(k, n - k, confidence) == pytest.approx((low, high), abs=1e-3 * (high - low))


@pytest.mark.parametrize(("hits", "misses"), [(0, 10), (1, 9), (8, 2), (1, 0), (30, 70)])
def test_the_quick_mid_p_agrees_with_the_one_by_definition(hits, misses):
    assert mid_p(hits, misses, 0.95) == pytest.approx(mid_p_by_definition(hits, misses, 0.95), abs=2e-4)


@pytest.mark.parametrize("freedom", [1, 2.5, 19, 5000])
def test_widening_is_students_t(freedom):
    expected = (stats.t.ppf(0.975, freedom) / stats.norm.ppf(0.975)) ** 2
    assert widening(freedom, 0.95) == pytest.approx(expected, rel=1e-3)


@pytest.mark.parametrize("metric", RANKS)
def test_the_jackknife_is_that_of_leaving_rows_out(metric):
    y, s, _, _ = sample(metric, 60)
    f = getattr(fm, metric)
    expected = [f(y, s) - f(np.delete(y, i), np.delete(s, i)) for i in range(60)]
    assert Ranking(y, s)._jackknife(metric, in_row_order=True).by_row == pytest.approx(expected)


def test_macro_f1_and_its_jackknife_match_scikit_learn():
    y, p = np.random.default_rng(0).choice([0, 2, 3], size=(2, 40))
    p[:2] = 5  # a class that is only predicted
    value = f1_score(y, p, average="macro", labels=[0, 2, 3])
    expected = [
        value - f1_score(np.delete(y, i), np.delete(p, i), average="macro", labels=[0, 2, 3])
        for i in range(40)
    ]
    assert _macro_f1._jackknife(y, p, None, None).by_row == pytest.approx(expected)
    found = _macro_f1.macro_f1_interval(y, p)
    assert found.low < found.value == pytest.approx(value) and found.value < found.high
    perfect = _macro_f1.macro_f1_interval(y, y)
    assert 0.8 < perfect.low < 0.95 and perfect.value == perfect.high == 1


@pytest.mark.parametrize("metric", METRICS)
def test_a_large_sample_gets_the_bootstraps_interval(metric):
    y, a, _, _ = sample(metric, 3000)
    found, plain = fm.interval(y, a, metric), fm.bootstrap_interval(y, a, metric, replicates=500)
    assert found.value == pytest.approx(plain.value)
    assert tuple(found) == pytest.approx(tuple(plain), abs=0.1 * width(plain))
    assert found.method in repr(found) and found.method


def test_a_large_paired_difference_in_auc_is_delongs():
    y, a, b, _ = sample("roc_auc", 5000)
    found, test = fm.interval(y, a, "roc_auc", versus=b), fm.delong_test(y, a, b)
    assert found.value == pytest.approx(test.difference)
    assert width(found) == pytest.approx(2 * 1.96 * test.difference / test.statistic, rel=0.02)


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize("paired", [False, True])
def test_row_order_and_group_names_do_not_matter(metric, paired):
    y, a, b, groups = sample(metric)
    order = np.random.default_rng(1).permutation(len(y))
    names = [f"p{g}" if g % 2 else -g for g in groups[order]]
    for first, second in [(None, None), (groups, names), (groups, -1.5 * groups[order])]:
        one = fm.interval(y, a, metric, groups=first, versus=b if paired else None)
        two = fm.interval(y[order], a[order], metric, groups=second, versus=b[order] if paired else None)
        assert (one.value, *one) == pytest.approx((two.value, *two), abs=1e-10)


@pytest.mark.parametrize("metric", METRICS[:-1])
@pytest.mark.parametrize("paired", [False, True])
def test_copies_of_a_row_add_nothing_when_grouped(metric, paired):
    y, a, b, _ = sample(metric, 2000)
    rows = np.arange(2000)
    alone = fm.interval(y, a, metric, versus=b if paired else None)
    for copies in 1, 5:
        i = rows.repeat(copies)
        grouped = fm.interval(y[i], a[i], metric, groups=i, versus=b[i] if paired else None)
        assert tuple(grouped) == pytest.approx(tuple(alone), abs=0.06 * width(alone))


@pytest.mark.parametrize("metric", METRICS)
def test_a_difference_is_ours_minus_theirs(metric):
    y, a, b, _ = sample(metric)
    ours, theirs = fm.interval(y, a, metric, versus=b), fm.interval(y, b, metric, versus=a)
    assert ours.value == pytest.approx(fm.interval(y, a, metric).value - fm.interval(y, b, metric).value)
    assert tuple(ours) == pytest.approx((-theirs.high, -theirs.low), abs=0.05 * width(ours))
    itself = fm.interval(y, a, metric, versus=a)
    assert itself.low < 0 == itself.value < itself.high
    assert width(ours) < width(fm.interval(y, a, metric, versus=b, confidence=0.99))


@pytest.mark.parametrize("metric", [*RANKS, *_METRICS])
def test_no_variation_is_not_certainty(metric):
    y = np.repeat([1, 0], 10)
    for values in y, 1 - y, 0 * y:
        found = fm.interval(y, values, metric)
        assert width(found) > 0.1 or (math.isnan(found.value) and found.note)
    pairs = fm.interval(y, y, metric, groups=np.arange(20) // 2)
    assert width(pairs) > 1.5 * width(fm.interval(y, y, metric))


def test_any_tiny_input_gives_ordered_ends_or_says_why_not():
    rng = np.random.default_rng(0)
    for _ in range(60):
        y, a, b = rng.integers(2, size=(3, rng.integers(2, 9)))
        y[:2] = 0, 1
        groups = rng.integers(4, size=len(y)) if rng.random() < 0.5 else None
        for metric in METRICS[:-1]:
            for versus in None, b:
                with np.errstate(all="raise", under="ignore"):
                    found = fm.interval(y, a, metric, groups=groups, versus=versus)
                assert found.note if math.isnan(found.low) else found.low <= found.value <= found.high


def test_a_class_in_one_group_has_no_interval():
    y, groups = np.repeat([1, 0], [4, 20]), np.arange(24) // 4
    for metric in "roc_auc", "recall", "f1":
        found = fm.interval(y, y, metric, groups=groups)
        assert found.value == 1 and math.isnan(found.low) and "one group" in found.note
    assert 0 < fm.interval(y, y, "specificity", groups=groups).low < 1


@pytest.mark.parametrize(
    ("values", "metric", "options", "words"),
    [
        ([0.9, 0.2, 0.4, 0.1], "f1", {}, "apply a threshold"),
        ([1, 0, 1, 0], "f2", {}, "no metric called 'f2'.*roc_auc"),
        ([1, 0, 1, 0], lambda y, p: 0, {}, "function of one ConfusionMatrix"),
        ([1, 0, 1, 0], "f1", {"groups": [1, 2, 3]}, "groups has 3"),
        ([1, 0, 1, 0], "f1", {"groups": ["a", None, "b", "b"]}, "groups has 1 missing"),
        ([1, 0, 1, 0], "f1", {"groups": "patient"}, "groups must be one column"),
        ([1, 0, 1, 0], "roc_auc", {"versus": list("abcd")}, "versus must be real numbers"),
        ([1, 0, 1, 0], "f1", {"confidence": 95}, "between 0 and 1"),
    ],
)
def test_bad_input_is_named(values, metric, options, words):
    with pytest.raises(ValueError, match=words):
        fm.interval([1, 1, 0, 0], values, metric, **options)


def test_coverage_where_delong_fails():
    """Simulated: ten positives, and then 40 patients with ten nearly equal rows each."""
    rng, gap = np.random.default_rng(0), math.sqrt(2) * stats.norm.ppf(0.95)
    for y, groups in (np.arange(210) < 10, np.arange(210)), (np.arange(400) < 200, np.arange(400) // 10):
        held = []
        for _ in range(400):
            s = gap * y + 0.96 * rng.normal(size=400)[groups] + 0.28 * rng.normal(size=len(y))
            both = (
                fm.interval(y, s, "roc_auc", groups=groups if len(y) == 400 else None),
                fm.auc_interval(y, s),
            )
            held.append([low <= 0.95 <= high for low, high in both])
        ours, plain = np.mean(held, axis=0)
        assert plain < 0.85 and ours > 0.92


def audit(tp, fn, fp, tn):
    return np.repeat([1, 1, 0, 0], [tp, fn, fp, tn]), np.repeat([1, 0, 1, 0], [tp, fn, fp, tn])


def test_corrected_rate_counts_both_sources_of_noise():
    for judged, scale in (1000, 10_000), (1_000_000, 100), (10_000, 100):
        found = fm.corrected_rate(np.arange(judged) % 100 < 41, *audit(*np.array([9, 1, 2, 8]) * scale))
        variance = 0.41 * 0.59 / judged + (0.3**2 * 0.9 * 0.1 + 0.7**2 * 0.2 * 0.8) / (10 * scale)
        assert found.value == pytest.approx(0.3)
        assert width(found) == pytest.approx(2 * 1.96 * math.sqrt(variance) / 0.7, rel=0.02)


def test_corrected_rate_of_the_other_class_is_the_mirror():
    columns = [np.where(c, "bad", "good") for c in (np.arange(200) < 70, *audit(18, 2, 3, 37))]
    bad, good = (fm.corrected_rate(*columns, pos_label=label) for label in ("bad", "good"))
    assert (bad.value, *bad) == pytest.approx((1 - good.value, 1 - good.high, 1 - good.low))


def test_a_rate_below_zero_is_cut_off_and_keeps_a_width():
    found = fm.corrected_rate(np.arange(1000) < 10, *audit(45, 5, 10, 40))
    assert found.value == found.low == 0 and found.high > 0.05 and "cut off" in found.note


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        ((5, 5, 5, 5), "no better than chance"),
        ((1, 9, 9, 1), "no better than chance.*swapped"),
        ((26, 24, 24, 26), "may be no better than chance"),
        ((0, 0, 2, 8), "only one class"),
    ],
)
def test_a_useless_judge_or_audit_is_refused(cells, words):
    with pytest.raises(ValueError, match=words):
        fm.corrected_rate([0, 1] * 100, *audit(*cells))


def test_they_need_only_numpy_and_repeat_from_run_to_run():
    code = """if True:
        import sys
        sys.modules.update(dict.fromkeys(["scipy", "pandas", "sklearn", "matplotlib"]))
        import fmlearn as fm
        y, p = [1, 1, 1, 0, 0, 0, 0] * 9, [1, 1, 0, 1, 0, 0, 0] * 9
        for metric in "f1", "mcc", "roc_auc", "average_precision":
            print(fm.interval(y, p, metric, groups=list("abcdefghi" * 7), versus=y[::-1]))
        print(fm.corrected_rate(p, y, p))
    """
    first, second = (subprocess.check_output([sys.executable, "-c", code], text=True) for _ in range(2))
    assert first == second and first.count("95% interval") == 5


def test_an_interval_pickled_by_the_first_edition_opens():
    code = "import fmlearn, pickle; print(pickle.dumps(fmlearn.wilson_interval(8, 10)).hex())"
    old = pickle.loads(bytes.fromhex(released.python("-c", code)))
    assert old == fm.wilson_interval(8, 10) and repr(old) == "0.800 (95% interval 0.490 to 0.943)"
