"""The hybrid: the paper's version, each improvement, and awkward data."""

import warnings

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import cdist
from scipy.special import expit
from scipy.stats import norm
from sklearn.base import clone
from sklearn.calibration import CalibratedClassifierCV
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler
from sklearn.utils.estimator_checks import parametrize_with_checks
from threadpoolctl import threadpool_info, threadpool_limits

import fmlearn as fm
from fmlearn.models import _boundary, _kernels

Hybrid, published = fm.BayesFMeasureClassifier, fm.BayesFMeasureClassifier.as_published
VERSIONS = {
    "default": Hybrid(),
    "smoothed F": Hybrid(second_stage="lbfgs"),
    "linear": Hybrid(landmarks=0),
    "published": published(),
    "perceptron": published(second_stage="perceptron"),
}
pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(params=VERSIONS)
def model(request):
    return clone(VERSIONS[request.param])


def blobs(A=40, B=160, gap=1.2, seed=0):
    y = np.repeat([1, 0], [A, B])
    return np.random.default_rng(seed).normal(size=(A + B, 3)) + gap * y[:, None], y


def product(rows, features, seed):
    """Positive where two features agree strongly: no straight boundary helps, nor does either alone."""
    X = np.random.default_rng(seed).normal(size=(rows, features))
    return X, X[:, 0] * X[:, 1] > 0.8


def f1(model, X, y):
    return fm.confusion_matrix(y, model.predict(X)).f1


@parametrize_with_checks([Hybrid(), published()])
def test_estimator_checks(estimator, check, monkeypatch):
    monkeypatch.setenv("SCIPY_ARRAY_API", "1")  # or one check skips itself
    warnings.filterwarnings("ignore", ".* are about equally common")  # as the checks' labels are
    check(estimator)


@pytest.mark.parametrize(
    ("name", "second"),
    [
        ("descent", fm.FMeasurePerceptron(2, restart=False, standardise=False)),
        ("perceptron", fm.Perceptron(standardise=False)),
    ],
)
def test_the_published_hybrid_is_its_two_parts(name, second):
    X, y = blobs()
    x = (X - X.mean(axis=0)) / X.std(axis=0)
    bayes = fm.NaiveBayes().fit(X, y)
    zone = bayes.predict_proba(X).max(axis=1) <= 0.9
    second.fit(x[zone], y[zone])
    model = published(2, second_stage=name).fit(X, y)
    assert model.status_ == "trained"
    assert np.array_equal(model.in_zone(X), zone)
    assert (model.zone_width_, model.zone_share_) == pytest.approx((np.log(9), zone.mean()))
    assert model.weights_ == pytest.approx(second.weights_)
    assert np.array_equal(model.predict(X), np.where(zone, second.predict(x), bayes.predict(X)))


@pytest.mark.parametrize("share", [0, 0.25, 0.5, 1])
def test_a_share_fixes_the_zone(share):
    X, y = blobs()
    model = published(share=share).fit(X, y)
    assert model.zone_share_ == model.in_zone(X).mean() == share


def test_bayes_decides_when_the_zone_cannot_teach():
    X, y = blobs(gap=10)
    for model, status in (published(), "empty zone"), (published(share=0.005), "one-class zone"):
        assert model.fit(X, y).status_ == status
        assert model.weights_ is None
        assert model.decision_function(X) == pytest.approx(fm.NaiveBayes().fit(X, y).decision_function(X))


def test_the_zone_ranks_between_the_rows_that_bayes_decides():
    X, y = blobs()
    model = published().fit(X, y)
    score, zone = model.decision_function(X), model.in_zone(X)
    assert np.abs(score[zone]).max() < np.abs(score[~zone]).min()


def test_cross_validation_narrows_the_zone_only_where_bayes_helps():
    y = np.repeat([1, 0], [100, 300])
    ring = np.random.default_rng(0).normal(size=(400, 3)) * np.where(y, 0.3, 2)[:, None]
    assert Hybrid(landmarks=0).fit(ring, y).zone_share_ < 1  # Bayes draws a circle, which a line cannot
    assert Hybrid().fit(*product(400, 2, 0)).zone_share_ == 1  # naive Bayes is blind to a product


def test_misses_outside_the_zone_make_the_boundary_flag_more():
    x, y = blobs()
    X, positive = np.column_stack([x, np.ones(len(x))]), y == 1
    start = _boundary.logistic_start(X, positive)

    def descend(X, positive, beta, outside):
        return fm.FMeasurePerceptron(beta)._descend(np.zeros(4), X, positive, outside)[0].W[-1]

    fit = _boundary.logistic_fit(X, positive)
    for train in descend, lambda *a: _boundary.maximise(*a, start), lambda *a: _boundary.plug_in(*a, fit):
        flagged = [(X @ train(X, positive, 1, outside) > 0).sum() for outside in [(0, 0, 0), (0, 200, 0)]]
        assert flagged[0] < flagged[1]
    assert not np.allclose(*(published(count_outside=c).fit(x, y).weights_ for c in (False, True)))


@pytest.mark.parametrize("features", [2, 8])
def test_stray_positives_do_not_tie_the_line_to_its_logistic_start(features):
    def strays(seed):
        X, y = np.random.default_rng(seed).normal(size=(1000, features)), np.arange(1000) < 100
        X[:30] -= 7 / features**0.5
        X[30:100] += 3 / features**0.5
        return X, y

    assert f1(Hybrid(landmarks=0, share=1).fit(*strays(0)), *strays(1)) > 0.6


@pytest.mark.parametrize("distance", ["sqeuclidean", "cityblock"])
def test_left_out_scores_equal_those_of_refitting(distance, monkeypatch):
    monkeypatch.setattr(_kernels, "_BLOCK", 7)
    z, labels = blobs(8, 22)
    t, weight, chosen = 2.0 * labels - 1, 1.0 + labels, np.arange(29, 0, -3)
    ridge = _kernels._Ridge(distance, np.ones(3))
    left_out = ridge.fit(z, t, weight, chosen)
    K = np.column_stack([np.exp(-cdist(z, z[chosen], distance) / ridge.reach), np.ones(len(z))])
    penalty = np.diag([1e-6] * len(chosen) + [0.01])
    penalty[:-1, :-1] += K[chosen, :-1]

    def refitted(i, r):
        weighted = K.T * weight * (np.arange(len(z)) != i)
        return K[i] @ np.linalg.solve(weighted @ K + r * penalty, weighted @ t)

    each = [np.array([refitted(i, r) for i in range(len(z))]) for r in _kernels._RIDGES]
    assert left_out == pytest.approx(min(each, key=lambda s: (s - t) ** 2 @ weight))


def test_the_quick_leverage_is_that_of_the_definition():
    rng = np.random.default_rng(0)
    Phi, v = rng.random((20, 6)), rng.random(20)
    N = Phi.T @ (v[:, None] * Phi) + np.eye(6)
    expected = v * np.diag(Phi @ np.linalg.inv(N) @ Phi.T)
    assert _kernels._leverage(Phi, v, _kernels._root_of_inverse(N)) == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(8))
def test_two_positives_do_not_reverse_the_ranking(seed):
    y, truth = np.repeat([1, 0], [2, 60]), np.repeat([1, 0], [50, 200])
    X, new = (np.random.default_rng(seed).normal(size=(len(t), 4)) + t[:, None] for t in (y, truth))
    assert fm.roc_auc(truth, Hybrid(share=1).fit(X, y).decision_function(new)) > 0.5


def test_with_nothing_to_learn_the_best_f_is_to_flag_everything():
    X = np.ones((30, 2))
    assert Hybrid().fit(X, np.arange(30) < 8).predict(X).all()


def test_a_tiny_beta_gives_finite_scores():
    X, y = blobs(gap=5)
    assert np.isfinite(Hybrid(1e-9).fit(X, y).decision_function(X)).all()


def test_noisier_labels_get_the_larger_ridge():
    clean, noisy = (Hybrid().fit(*data)._kernels.ridges[1] for data in (product(300, 2, 0), blobs(gap=0.3)))
    assert (clean.ridge, noisy.ridge) == (0.3, 3)


@pytest.mark.parametrize(("beta", "best"), [(0.5, 1.8267), (1, 1.3238), (2, 0.7665)])
@pytest.mark.parametrize("landmarks", [0, 30])
def test_the_plug_in_rule_reaches_the_best_f_of_two_gaussians(beta, best, landmarks):
    y = np.repeat([1, 0], [1500, 5000])
    model = Hybrid(beta, second_stage="plug-in", landmarks=landmarks, share=1)
    grid = np.linspace(0, 3, 301)
    flagged = model.fit(np.random.default_rng(0).normal(2 * y)[:, None], y).predict(grid[:, None])
    cuts = np.array([grid[flagged.argmax()], best])
    tp, fp = 30 * norm.sf(cuts - 2), 100 * norm.sf(cuts)
    ours, optimum = (1 + beta**2) * tp / (30 * beta**2 + tp + fp)
    assert ours > optimum - 0.005


def test_it_finds_a_curved_boundary_among_useless_features():
    train, test = product(600, 15, 0), product(2000, 15, 1)
    model = Hybrid().fit(*train)
    assert set(np.argsort(model.relevance_)[-2:]) == {0, 1}
    assert f1(model, *test) > 0.8
    assert f1(Hybrid(landmarks=0).fit(*train), *test) < 0.6


def test_a_wild_value_does_not_silence_its_feature():
    (X, y), test = product(400, 2, 0), product(2000, 2, 1)
    X[0] = -999_999
    assert f1(Hybrid().fit(X, y), *test) > 0.85


@pytest.mark.parametrize("landmarks", [0, 100])
def test_beta_trades_precision_for_recall(landmarks):
    train, (X, y) = blobs(150, 600, gap=0.9), blobs(1000, 4000, gap=0.9, seed=1)
    cms = [fm.confusion_matrix(y, Hybrid(b, landmarks=landmarks).fit(*train).predict(X)) for b in (0.5, 1, 2)]
    assert cms[0].recall < cms[1].recall < cms[2].recall
    assert cms[0].precision > cms[1].precision > cms[2].precision


def test_the_seed_fixes_the_model_and_has_a_default():
    X, y = blobs(100, 400)
    first, again, other = (
        m.fit(X, y).decision_function(X) for m in (Hybrid(), Hybrid(), Hybrid(random_state=1))
    )
    assert np.array_equal(first, again)
    assert not np.allclose(first, other)


def test_units_rounding_and_constant_features_change_nothing(model):
    X, y = blobs()
    X[:, 2] = X[:, 2] > 1
    other = np.column_stack([X * [1e-9, 1e9, 3] + [0, 7, 0.1], np.full(len(X), 0.1)])
    expected = clone(model).fit(X, y).decision_function(X)
    assert model.fit(other, y).decision_function(other) == pytest.approx(expected, abs=1e-3)


def test_text_labels(model):
    X, y = blobs()
    X, words = pd.DataFrame(X, columns=list("abc")), np.where(y, "fault", "ok")
    assert model.fit(X, words).pos_label_ == "fault"
    assert np.array_equal(model.predict(X) == "ok", model.decision_function(X) > 0)
    assert np.array_equal(model.predict(X) == "fault", clone(model).fit(X, y).predict(X))
    assert cross_val_score(model, X, words, scoring="roc_auc", cv=3).mean() > 0.85


def test_calibration_gives_the_positive_classs_probability():
    (X, y), (new, _) = blobs(100, 400), blobs(200, 800, seed=1)
    model = CalibratedClassifierCV(Hybrid()).fit(X, np.where(y, "fault", "ok"))
    true = expit(np.log(1 / 4) + 1.2 * (new - 0.6).sum(axis=1))
    assert np.abs(model.predict_proba(new)[:, 0] - true).mean() < 0.06


def test_grid_search_in_a_pipeline():
    pipeline = make_pipeline(MinMaxScaler(), Hybrid(first_stage=fm.NaiveBayes()))
    name = "bayesfmeasureclassifier__"
    grid = {name + "landmarks": [0, 50], name + "first_stage__variance_floor": [0.01, 0.1]}
    search = GridSearchCV(pipeline, grid, scoring="f1", cv=2).fit(*product(300, 2, 0))
    assert search.best_params_[name + "landmarks"] == 50


@pytest.mark.parametrize("first", [fm.TreeAugmentedNaiveBayes(), GaussianNB(), LogisticRegression()])
def test_another_first_stage_draws_the_zone(first):
    X, y = blobs()
    x = (X - X.mean(axis=0)) / X.std(axis=0)
    model = published(first_stage=first).fit(X, y)
    assert not hasattr(first, "classes_")
    assert np.array_equal(model.in_zone(X), clone(first).fit(x, y).predict_proba(x).max(axis=1) <= 0.9)


@pytest.mark.parametrize(("A", "B"), [(1, 50), (2, 50), (3, 50), (6, 500), (50, 50), (50, 1), (1, 1)])
def test_separable_data_however_few_of_a_class(model, A, B):
    X, y = blobs(A, B, gap=10)
    assert np.array_equal(model.fit(X, y).predict(X), y)


def test_features_that_say_nothing(model):
    y = np.repeat([1, 0], [10, 30])
    score = model.fit(np.ones((40, 2)), y).decision_function([[1, 1], [5, -5]])
    assert np.isfinite(score).all()
    assert score[0] == score[1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"beta": 0}, "beta must be"),
        ({"tau": 0.3}, "tau must be from 0.5 to 1"),
        ({"share": 50}, "share must be from 0 to 1"),
        ({"share": "auto"}, "share must be"),
        ({"tau": 0.9, "share": 0.5}, "two ways to fix the zone"),
        ({"landmarks": 2.5}, "landmarks must be a whole number"),
        ({"count_outside": "no"}, "True or False"),
        ({"second_stage": "newton"}, "second_stage must be one of"),
        ({"first_stage": fm.Perceptron()}, "with predict_proba"),
    ],
)
def test_bad_arguments(arguments, message):
    with pytest.raises(ValueError, match=message):
        Hybrid(**arguments).fit(*blobs())


def test_a_fit_uses_one_thread_and_gives_the_others_back():
    def threads():
        return {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"}

    class Witness(GaussianNB):
        def fit(self, X, y):
            self.threads_ = threads()
            return super().fit(X, y)

    X = np.random.default_rng(0).normal(size=(60, 2))
    with threadpool_limits(2):
        before = threads()
        if before <= {1}:
            pytest.skip("this BLAS has no threads to limit")
        model = Hybrid(first_stage=Witness()).fit(X, X[:, 0] > 1)
        assert model.first_stage_.threads_ == {1} and threads() == before
