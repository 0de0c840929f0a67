import numpy as np
import pytest
from sklearn.naive_bayes import GaussianNB
from sklearn.preprocessing import scale

import fmlearn as fm

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize("floor", [1e-9, 0.01, 1])
@pytest.mark.parametrize("labels", [(1, 0), ("fault", "ok")])
def test_it_matches_scikit_learn_on_standardised_features(floor, labels):
    positive = np.arange(80) < 20
    X = np.random.default_rng(0).normal(positive[:, None], [1, 5, 0.3], size=(80, 3))
    y = np.where(positive, *labels)
    expected = GaussianNB(var_smoothing=floor).fit(scale(X), y).predict_proba(scale(X))
    assert fm.NaiveBayes(variance_floor=floor).fit(X, y).predict_proba(X) == pytest.approx(expected)


def test_without_a_floor_a_feature_constant_in_one_class_outvotes_the_rest():
    y = np.arange(200) < 40
    X = np.column_stack([np.random.default_rng(0).normal(2 * y), np.arange(200) >= 197])
    typical_negative = [[0, 0]]
    assert fm.NaiveBayes(variance_floor=1e-9).fit(X, y).predict(typical_negative)[0]
    assert not fm.NaiveBayes().fit(X, y).predict(typical_negative)[0]


def test_log_odds_keep_their_order_where_probabilities_saturate():
    model = fm.NaiveBayes().fit([[0], [1], [5], [6]], [0, 0, 1, 1])
    far = [[20], [30], [40]]
    assert (model.predict_proba(far)[:, 1] == 1).all()
    assert (np.diff(model.decision_function(far)) > 0).all()
