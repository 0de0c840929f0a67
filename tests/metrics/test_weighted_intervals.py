"""fm.interval with sampling weights and at a known prevalence. benchmarks/coverage measures their coverage."""

import math

import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import f1_score

import fmlearn as fm
from fmlearn.metrics._distributions import Total, mid_p, weighted_mid_p
from fmlearn.metrics._rank_intervals import Ranking
from fmlearn.metrics._weights import weights_at

RANKS = ["roc_auc", "average_precision"]
METRICS = [*RANKS, "accuracy", "recall", "precision", "f1", "mcc", "macro_f1"]


def sample(metric, n=300):
    """Labels, two models' values, groups, and weights that fall as the first model's score rises."""
    rng = np.random.default_rng(0)
    y, groups = rng.random(n) < 0.4, rng.integers(n // 5, size=n)
    a = rng.normal(1.5 * y).round(2)
    b, weight = a + rng.normal(size=n), np.array([12.0, 4, 1])[np.digitize(a, [0, 1])]
    return (y, a, b, groups, weight) if metric in RANKS else (y, a > 1, b > 1, groups, weight)


def weighted(metric, y, values, weight):
    if metric in RANKS:
        return getattr(fm, metric)(y, values, sample_weight=weight)
    if metric == "macro_f1":
        return f1_score(y, values, average="macro", sample_weight=weight)
    return getattr(fm.confusion_matrix(y, values, sample_weight=weight), metric)


def figures(found):
    return found.value, found.low, found.high


@pytest.mark.parametrize("metric", METRICS)
def test_the_value_is_the_weighted_metric(metric):
    y, a, b, groups, w = sample(metric)
    found = fm.interval(y, a, metric, sample_weight=w, versus=b, groups=groups)
    assert found.value == pytest.approx(weighted(metric, y, a, w) - weighted(metric, y, b, w))
    moved = fm.interval(y, a, metric, sample_weight=w, prevalence=0.03)
    assert moved.value == pytest.approx(weighted(metric, y, a, weights_at(0.03, y, w)))
    assert found.low < found.value < found.high and moved.low < moved.value < moved.high


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize("everything", [False, True])
def test_only_the_ratios_of_the_weights_matter(metric, everything):
    y, a, b, groups, w = sample(metric)

    def found(weight, rows=slice(None)):
        options = {"groups": groups[rows], "versus": b[rows]} if everything else {}
        return figures(fm.interval(y[rows], a[rows], metric, sample_weight=weight, **options))

    for scale in 1e-200, 50, 1e200:
        assert found(scale * w) == pytest.approx(found(w))
    assert found(np.full(len(y), 50)) == found(None)
    assert found(1 + 1e-9 * (np.arange(len(y)) % 2)) == pytest.approx(found(None), abs=1e-4)
    assert found(w * (np.arange(len(y)) >= 100)) == pytest.approx(found(w[100:], slice(100, None)))
    assert found(w[::-1], slice(None, None, -1)) == pytest.approx(found(w))


@pytest.mark.parametrize(("hits", "misses"), [(0, 10), (10, 0), (8, 2), (300, 900)])
def test_the_weighted_mid_p_of_equal_weights_is_mid_p(hits, misses):
    found = weighted_mid_p(Total(7 * hits, 49 * hits, 7), Total(7 * misses, 49 * misses, 7), 0.95)
    assert found == pytest.approx(mid_p(hits, misses, 0.95), abs=1e-4)


@pytest.mark.parametrize("metric", RANKS)
def test_the_weighted_jackknife_is_that_of_leaving_rows_out(metric):
    y, s, _, _, w = sample(metric, 60)
    w = w if metric == "roc_auc" else np.where(y, 1.0, 9.0)  # average precision is exact for weights by class
    without = [weighted(metric, *(np.delete(column, i) for column in (y, s, w))) for i in range(60)]
    found = Ranking(y, s, weight=w)._jackknife(metric, in_row_order=True)
    assert found.by_row == pytest.approx(weighted(metric, y, s, w) - np.array(without))


@pytest.mark.parametrize("metric", ["recall", "specificity", "roc_auc"])
def test_what_does_not_depend_on_prevalence_keeps_its_interval(metric):
    y, a, _, _, _ = sample(metric)
    plain = figures(fm.interval(y, a, metric))
    assert figures(fm.interval(y, a, metric, prevalence=0.01)) == pytest.approx(plain)
    assert figures(fm.interval(y, a, metric, sample_weight=np.where(y, 1, 99))) == pytest.approx(
        plain, abs=1e-4
    )


def test_a_known_prevalence_adds_no_luck_of_its_own():
    """Precision's log-odds are those of the prevalence plus log(TPR / FPR), whose variance is known."""
    y, predicted = (
        np.repeat([1, 1, 0, 0], [8000, 2000, 3000, 7000]),
        np.repeat([1, 0, 1, 0], [8000, 2000, 3000, 7000]),
    )
    error = math.sqrt(0.2 / 8000 + 0.7 / 3000)
    odds = 0.1 / 0.9 * 0.8 / 0.3 * np.exp(np.array([0, -1.96, 1.96]) * error)
    found = fm.interval(y, predicted, "precision", prevalence=0.1)
    assert figures(found) == pytest.approx(odds / (1 + odds), abs=2e-4)


def test_a_band_with_no_miss_may_still_hide_heavy_ones():
    """Forty positives were caught. Each row of the low band stands for 25, and two misses there are no surprise."""
    y, predicted = np.repeat([1, 0, 0], [40, 10, 100]), np.repeat([1, 0], [50, 100])
    found = fm.interval(y, predicted, "recall", sample_weight=np.where(predicted, 1, 25))
    assert found.value == 1 and found.low < 40 / (40 + 2 * 25)


def test_coverage_of_a_sample_drawn_by_score():
    """Simulated. Without the weights, the interval for recall hardly ever holds."""
    rng, recall, held = np.random.default_rng(0), stats.norm.sf(1.5, loc=2), []
    for _ in range(300):
        y = rng.random(3000) < 0.1
        s = rng.normal(2 * y)
        w = np.array([25, 7, 3])[np.digitize(s, [0.5, 1.5])]
        kept = rng.random(3000) < 1 / w
        both = (
            fm.interval(y[kept], s[kept] >= 1.5, "recall", sample_weight=given) for given in (w[kept], None)
        )
        held.append([low <= recall <= high for low, high in both])
    with_weights, without = np.mean(held, axis=0)
    assert with_weights > 0.92 and without < 0.1


def test_any_tiny_input_gives_ordered_ends_or_says_why_not():
    rng = np.random.default_rng(0)
    for _ in range(120):
        y, a, b = rng.integers(2, size=(3, rng.integers(2, 9)))
        y[:2], a[0], b[0] = (0, 1), 0, 1
        options = {
            "groups": rng.integers(4, size=len(y)),
            "versus": b,
            "sample_weight": rng.lognormal(0, 3, len(y)),
            "prevalence": rng.choice([1e-6, 0.5, 0.999]),
        }
        options = {name: value for name, value in options.items() if rng.random() < 0.6}
        for metric in METRICS:
            with np.errstate(all="raise", under="ignore"):
                found = fm.interval(y, a, metric, **options)
            assert found.note if math.isnan(found.low) else found.low <= found.value <= found.high


def test_a_prevalence_needs_both_classes():
    found = fm.interval([1, 1, 1], [1, 0, 1], "precision", prevalence=0.1)
    assert math.isnan(found.value) and "absent" in found.note


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"sample_weight": [1, -1, 1, 1]}, "negative at position 1"),
        ({"sample_weight": [1, math.nan, 1, 1]}, "sample_weight has 1 missing"),
        ({"sample_weight": [1, 2]}, "sample_weight has 2"),
        ({"prevalence": 2}, "0.02 for 2%"),
        ({"prevalence": 0}, "between 0 and 1"),
    ],
)
def test_bad_input_is_named(options, words):
    with pytest.raises(ValueError, match=words):
        fm.interval([1, 1, 0, 0], [1, 0, 1, 0], "f1", **options)
