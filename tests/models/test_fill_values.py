"""A code such as 1e20 or -999999, standing for a missing value, must not silence its feature."""

from functools import cache

import numpy as np
import pytest

import fmlearn as fm
from fmlearn.models._scaling import wild_value_limits

X = np.random.default_rng(0).normal(size=(5000, 3))
Y = X[:, 0] > 1.3


@cache
def held_out_f1(kind, *fills):
    damaged = X[:2000].copy()
    for row, (column, value) in enumerate(fills):
        damaged[row, column] = value
    return fm.confusion_matrix(Y[2000:], kind().fit(damaged, Y[:2000]).predict(X[2000:])).f1


@pytest.mark.parametrize(
    "fills",
    [
        [(0, 1e20)],
        [(0, 9.97e36)],
        [(0, -999999)],
        [(2, 1e20)],
        [(0, 1e20), (0, -999999), (0, 9.97e36), (1, -1.7e308), (1, 1.7e308)],
        [(0, 1e20)] * 100,
    ],
)
def test_the_default_classifier(fills):
    kind = fm.BayesFMeasureClassifier
    assert held_out_f1(kind, *fills) > held_out_f1(kind) - 0.02


@pytest.mark.parametrize(
    "kind",
    [
        fm.BayesFMeasureClassifier.as_published,
        fm.FMeasurePerceptron,
        fm.NaiveBayes,
        fm.TreeAugmentedNaiveBayes,
        fm.GeneralizedNaiveBayes,
    ],
)
def test_the_other_classifiers(kind):
    assert held_out_f1(kind, (0, 1e20), (0, -999)) > held_out_f1(kind) - 0.05


def test_a_fill_value_that_tells_the_class_still_does():
    y = X[:400, 1] > 1
    x = np.where(y, -999999, X[:400, 0])[:, None]
    assert np.array_equal(fm.BayesFMeasureClassifier().fit(x, y).predict(x), y)


@pytest.mark.parametrize(
    "ordinary", [X[:100, 0], 101_325 + 500 * X[:100, 0], np.arange(100) % 2, 1e-9 * X[:100, 0]]
)
@pytest.mark.parametrize("count", [1, 300])
def test_the_limits_hold_the_ordinary_values_only(ordinary, count):
    (low,), (high,) = wild_value_limits(np.append(ordinary, [-999999] * count)[:, None])
    assert low < ordinary.min() < ordinary.max() < high < low + 1.3 * np.ptp(ordinary)


@pytest.mark.parametrize(
    "column", [[7], [0, 1e20], [0, 1, 500, 1000], [0] * 50 + [1e-17, *range(1, 9)], np.exp(3 * X[:, 0])]
)
def test_honest_columns_are_left_alone(column):
    assert wild_value_limits(np.array(column, dtype=float)[:, None]) is None


def test_no_data_set_of_the_course_is_clipped():
    for name in fm.datasets.keel_names():
        assert wild_value_limits(fm.datasets.load_keel(name).X.to_numpy(float)) is None, name
