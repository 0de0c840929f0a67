import numpy as np
import pytest
from sklearn import linear_model

import fmlearn as fm

pytestmark = pytest.mark.filterwarnings("error")
Y = np.arange(60) < 20
X = np.random.default_rng(0).normal(Y[:, None], size=(60, 2))


def test_it_matches_scikit_learn():
    ours = fm.Perceptron(step=0.5, max_iter=7, shuffle=False, standardise=False).fit(X, Y)
    theirs = linear_model.Perceptron(eta0=0.5, max_iter=7, shuffle=False, tol=None).fit(X, Y)
    assert ours.coef_ == pytest.approx(theirs.coef_)
    assert ours.intercept_ == pytest.approx(theirs.intercept_)
    assert (ours.status_, ours.n_iter_) == ("max_iter", 7)


def test_the_history_replays_every_update():
    model = fm.Perceptron(max_iter=5, standardise=False).fit(X, Y)
    W, rows = model.history_.W, model.history_.sample
    normalised = (np.column_stack([X, np.ones(60)]) * np.where(Y, 1, -1)[:, None])[rows]
    assert np.diff(W, axis=0) == pytest.approx(normalised)
    assert ((W[:-1] * normalised).sum(axis=1) <= 0).all()
    assert not W[0].any() and np.array_equal(W[-1], model.weights_)
    assert np.array_equal(np.bincount(model.history_.epoch), model.mistakes_)


@pytest.mark.parametrize("limit", [0, 10])
def test_a_short_history_does_not_shorten_training(limit):
    model = fm.Perceptron(max_history=limit).fit(X, Y)
    assert len(model.history_.W) == len(model.history_.sample) + 1 == limit + 1
    assert np.array_equal(model.weights_, fm.Perceptron().fit(X, Y).weights_)


def test_it_converges_when_separable_and_cycles_on_exclusive_or():
    model = fm.Perceptron().fit(X + 5 * Y[:, None], Y)
    assert model.status_ == "converged" and model.mistakes_[-1] == 0
    model.fit([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0])
    assert model.status_ == "cycling" and model.mistakes_[-1] > 0


def test_the_seed_sets_the_order():
    first, again, other = (fm.Perceptron(random_state=seed).fit(X, Y).weights_ for seed in (1, 1, 2))
    assert np.array_equal(first, again) and not np.array_equal(first, other)
