import numpy as np
import pytest
from scipy.sparse.csgraph import minimum_spanning_tree
from scipy.special import expit
from scipy.stats import multivariate_normal
from sklearn.metrics import log_loss
from sklearn.preprocessing import scale

import fmlearn as fm

pytestmark = pytest.mark.filterwarnings("error")


def correlated(n, d, seed=0):
    rng = np.random.default_rng(seed)
    y = np.arange(n) % 4 == 0
    return rng.normal(size=(n, d)) + 1.5 * rng.normal(size=(n, 1)) + 2 * y[:, None], y


def test_with_two_features_the_tree_is_the_full_gaussian():
    X, y = correlated(100, 2)
    X[y, 1] *= -2
    x = scale(X)
    log_f = [
        multivariate_normal(part.mean(axis=0), np.cov(part.T, bias=True) + 0.05 * np.eye(2)).logpdf(x)
        for part in (x[y], x[~y])
    ]
    scores = fm.TreeAugmentedNaiveBayes(variance_floor=0.05).fit(X, y).decision_function(X)
    assert scores == pytest.approx(np.log(25 / 75) + log_f[0] - log_f[1])


def test_with_one_feature_the_tree_is_naive_bayes():
    X, y = correlated(100, 1)
    expected = fm.NaiveBayes().fit(X, y).decision_function(X)
    assert fm.TreeAugmentedNaiveBayes().fit(X, y).decision_function(X) == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(3))
def test_the_tree_holds_the_most_information_whatever_the_order_of_columns(seed):
    X, y = correlated(60, 7, seed)
    model = fm.TreeAugmentedNaiveBayes(variance_floor=1e-12).fit(X, y)
    information = sum(
        -0.5 * rows.mean() * np.log(1 - (np.corrcoef(X[rows].T) - np.eye(7)) ** 2) for rows in (y, ~y)
    )
    held = information[np.arange(1, 7), model.parents_[1:]].sum()
    assert held == pytest.approx(-minimum_spanning_tree(-information).sum())
    expected = model.decision_function(X)
    assert model.fit(X[:, ::-1], y).decision_function(X[:, ::-1]) == pytest.approx(expected)


@pytest.mark.parametrize("model", [fm.TreeAugmentedNaiveBayes(), fm.GeneralizedNaiveBayes()])
def test_copies_of_a_feature_do_not_make_it_overconfident(model):
    y = np.arange(4000) % 4 == 0
    x = np.random.default_rng(0).normal(2 * y)
    X, truth = np.tile(x[:, None], 4), expit(np.log(1 / 3) + 2 * x - 2)
    assert np.abs(model.fit(X, y).predict_proba(X)[:, 1] - truth).mean() < 0.02
    assert np.abs(fm.NaiveBayes().fit(X, y).predict_proba(X)[:, 1] - truth).mean() > 0.08


def test_a_large_penalty_gives_naive_bayes_back():
    X, y = correlated(200, 3)
    expected = fm.NaiveBayes().fit(X, y).decision_function(X)
    scores = fm.GeneralizedNaiveBayes(penalty=1e10).fit(X, y).decision_function(X)
    assert scores == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("n", [300, 9000])
def test_the_fit_is_a_stationary_point_of_the_penalised_loss(n):
    X, y = correlated(n, 3)
    model = fm.GeneralizedNaiveBayes(penalty=2).fit(X, y)
    error = model.predict_proba(X)[:, 1] - y
    assert error.sum() == pytest.approx(-2 * model.shift_, abs=1e-6)
    for j in range(3):
        alone = fm.NaiveBayes().fit(X[:, [j]], y)
        g = alone.decision_function(X[:, [j]]) - alone.prior_log_odds_
        assert error @ g == pytest.approx(-2 * (model.ratio_weights_[j] - 1), abs=1e-6)


def test_splines_find_a_shape_that_no_gaussian_has():
    rng = np.random.default_rng(0)
    X = rng.uniform(-6, 6, size=(2000, 1))
    truth = expit(3 * np.cos(1.5 * X[:, 0]))
    y = rng.random(2000) < truth
    model = fm.GeneralizedNaiveBayes(n_knots=12).fit(X[:1000], y[:1000])
    assert log_loss(y[1000:], model.predict_proba(X[1000:])) < log_loss(y[1000:], truth[1000:]) + 0.03


@pytest.mark.parametrize("model", [fm.TreeAugmentedNaiveBayes, fm.GeneralizedNaiveBayes])
@pytest.mark.parametrize("floor", [1e-20, 0.01])
def test_more_features_than_rows_with_one_hot_columns(model, floor):
    X, y = correlated(12, 20)
    X = np.column_stack([X, np.eye(12), y, ~y])
    assert np.array_equal(model(variance_floor=floor).fit(X, y).predict(X), y)


def test_one_knot_is_refused():
    with pytest.raises(ValueError, match="2 or more"):
        fm.GeneralizedNaiveBayes(n_knots=1).fit(*correlated(20, 2))
