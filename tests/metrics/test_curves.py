from itertools import permutations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import metrics as sk

import fmlearn as fm

# Rows of (label, score, weight), with many ties and both classes.
samples = st.lists(st.tuples(st.booleans(), st.integers(-4, 4), st.integers(0, 3)), max_size=25).map(
    lambda rows: np.array([(1, 1, 1), (0, 0, 1), *rows]).T
)
seeded = settings(derandomize=True, max_examples=100, deadline=None)


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("digits", [1, 12])
def test_curves_equal_scikit_learns(digits, weighted):
    rng = np.random.default_rng(digits)
    y = rng.random(500) < 0.2
    s = (rng.normal(size=500) + y).round(digits)
    w = {"sample_weight": rng.random(500) if weighted else None}
    for ours, theirs in zip(
        fm.roc_curve(y, s, **w), sk.roc_curve(y, s, drop_intermediate=False, **w), strict=True
    ):
        assert ours == pytest.approx(theirs)
    precision, recall, thresholds = sk.precision_recall_curve(y, s, **w)
    curve = fm.pr_curve(y, s, **w)
    assert curve.precision == pytest.approx(precision[-2::-1])
    assert curve.recall == pytest.approx(recall[-2::-1])
    assert curve.thresholds.tolist() == thresholds[::-1].tolist()
    assert fm.roc_auc(y, s, **w) == pytest.approx(sk.roc_auc_score(y, s, **w))
    assert fm.average_precision(y, s, **w) == pytest.approx(sk.average_precision_score(y, s, **w))


def test_tied_scores_in_any_order():
    for rows in permutations([(1, 0.8), (0, 0.8), (1, 0.3), (0, 0.3)]):
        y, s = zip(*rows, strict=True)
        curve = fm.roc_curve(y, s)
        assert curve.fpr.tolist() == curve.tpr.tolist() == [0, 0.5, 1]
        assert fm.roc_auc(y, s) == 0.5


@pytest.mark.parametrize(
    ("y", "s", "auc"),
    [
        ([0, 0, 1, 1], [0.2, 0.6, 0.6, 0.9], 0.875),
        ([0, 1, 1], [40, 41, 42], 1),
        ([1, 1, 0, 0], [0.1, 0.2, 0.8, 0.9], 0),
        ([0, 1], [1.0, np.nextafter(1.0, 2)], 1),
        ([0, 1], [2**60, 2**60 + 1], 1),
        ([0, 1], [-0.0, 0.0], 0.5),
    ],
)
def test_known_areas(y, s, auc):
    assert fm.roc_auc(y, s) == fm.roc_auc(y, s, sample_weight=np.ones(len(y))) == auc


def test_curve_ends():
    assert [a.tolist() for a in fm.roc_curve([0, 1], [0.3, 0.8])] == [
        [0, 0, 1],
        [0, 1, 1],
        [np.inf, 0.8, 0.3],
    ]


def test_no_trapezoid_under_the_pr_curve():
    assert fm.average_precision([1] + [0] * 9, [0.5] * 10) == 0.1


def test_a_long_curve_shows_its_ends():
    assert "(91 more)" in fm.roc_curve([0, 1] * 50, range(100))._repr_html_()


@seeded
@given(samples)
def test_area_is_the_share_of_pairs_won(sample):
    y, s, _ = sample
    wins = (np.sign(s[y == 1, None] - s[y == 0]) + 1) / 2
    curve = fm.roc_curve(y, s)
    assert fm.roc_auc(y, s) == pytest.approx(wins.mean()) == np.trapezoid(curve.tpr, curve.fpr)


@seeded
@given(samples)
def test_each_point_is_the_matrix_at_its_threshold(sample):
    y, s, _ = sample
    for fpr, tpr, threshold in zip(*fm.roc_curve(y, s), strict=True):
        cm = fm.confusion_matrix(y, s >= threshold)
        assert (fpr, tpr) == (cm.fpr, cm.tpr)


@seeded
@given(samples)
def test_a_weight_is_a_number_of_copies(sample):
    y, s, w = sample
    for metric in (fm.roc_auc, fm.average_precision):
        assert metric(y, s, sample_weight=w) == pytest.approx(metric(y.repeat(w), s.repeat(w)))
    for curve in (fm.roc_curve, fm.pr_curve):
        assert np.array_equal(list(curve(y, s, sample_weight=w)), list(curve(y.repeat(w), s.repeat(w))))
