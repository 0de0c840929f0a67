import dataclasses
import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import metrics as sk

import fmlearn as fm
from fmlearn.metrics.counts import _SweptMatrices

NAMES = [
    "accuracy",
    "recall",
    "specificity",
    "fpr",
    "fnr",
    "precision",
    "npv",
    "f1",
    "youden_j",
    "kappa",
    "mcc",
]
matrices = st.builds(fm.ConfusionMatrix, *[st.integers(0, 6) | st.integers(0, 10**12)] * 4)
seeded = settings(derandomize=True, max_examples=100, deadline=None)


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("seed", range(4))
def test_metrics_equal_scikit_learns(seed, weighted):
    rng = np.random.default_rng(seed)
    y, p = rng.random((2, 200)) < [[0.2], [0.4]]
    w = {"sample_weight": rng.random(200) if weighted else None}
    cm = fm.confusion_matrix(y, p, **w)
    assert np.asarray(cm) == pytest.approx(sk.confusion_matrix(y, p, **w)[::-1, ::-1])
    assert cm.accuracy == pytest.approx(sk.accuracy_score(y, p, **w))
    assert cm.precision == cm.ppv == pytest.approx(sk.precision_score(y, p, **w))
    assert cm.npv == pytest.approx(sk.precision_score(~y, ~p, **w))
    assert cm.recall == cm.tpr == pytest.approx(sk.recall_score(y, p, **w)) == 1 - cm.fnr
    assert cm.specificity == cm.tnr == pytest.approx(sk.recall_score(~y, ~p, **w)) == 1 - cm.fpr
    assert cm.f1 == pytest.approx(sk.f1_score(y, p, **w))
    for beta in (0, 0.5, 2):
        assert cm.fbeta(beta) == pytest.approx(sk.fbeta_score(y, p, beta=beta, **w))
    assert cm.youden_j == pytest.approx(sk.balanced_accuracy_score(y, p, adjusted=True, **w))
    assert cm.kappa == pytest.approx(sk.cohen_kappa_score(y, p, **w))
    assert cm.mcc == pytest.approx(sk.matthews_corrcoef(y, p, **w))


def test_matrix_stays_two_by_two():
    cm = fm.confusion_matrix([0, 0, 0], [0, 0, 0])
    assert cm == fm.ConfusionMatrix(0, 0, 0, 3)
    assert np.isnan([cm.precision, cm.recall, cm.f1]).all()


def test_f_comes_from_counts():
    cm = fm.confusion_matrix([1, 1, 0], [0, 0, 0])
    assert math.isnan(cm.precision) and cm.f1 == 0
    assert "nothing was predicted positive" in cm.table()._repr_html_()


@pytest.mark.parametrize("threshold", [0.6, 0.63])
def test_five_scores(threshold):
    scores = np.array([0.91, 0.72, 0.63, 0.41, 0.18])
    assert fm.confusion_matrix([1, 1, 1, 0, 0], scores >= threshold) == fm.ConfusionMatrix(3, 0, 0, 2)


def test_matrices_are_frozen_and_add():
    cm = fm.ConfusionMatrix(1, 2, 3, 4)
    assert sum([cm, cm, cm]) == cm + cm + cm == fm.ConfusionMatrix(3, 6, 9, 12)
    with pytest.raises(dataclasses.FrozenInstanceError):
        cm.tp = 5


def test_small_integer_types_do_not_overflow():
    assert fm.ConfusionMatrix(*np.array([200, 100, 100, 200], dtype=np.uint8)).mcc == pytest.approx(1 / 3)


@pytest.mark.parametrize("count", [-1, math.nan, math.inf, np.array([1, -1])])
def test_impossible_counts_are_refused(count):
    with pytest.raises(ValueError, match="fn is"):
        fm.ConfusionMatrix(1, count, 1, 1)


def test_bad_beta_and_unknown_metric_are_refused():
    with pytest.raises(ValueError, match="beta"):
        fm.ConfusionMatrix(1, 1, 1, 1).fbeta(-1)
    with pytest.raises(ValueError, match="Choose from accuracy"):
        fm.ConfusionMatrix(1, 1, 1, 1).table("f2")


@seeded
@given(matrices)
def test_metrics_are_in_range_and_the_same_for_arrays(cm):
    many = fm.ConfusionMatrix(*(np.array([count]) for count in dataclasses.astuple(cm)))
    for name in NAMES:
        value = getattr(cm, name)
        assert math.isnan(value) or (-1 if name in NAMES[-3:] else 0) - 1e-12 <= value <= 1 + 1e-12
        assert getattr(many, name)[0] == pytest.approx(value, nan_ok=True, abs=1e-9)


@seeded
@given(matrices)
def test_swapping_the_classes_leaves_symmetric_metrics_alone(cm):
    swapped = fm.ConfusionMatrix(cm.tn, cm.fp, cm.fn, cm.tp)
    for name in ("accuracy", "youden_j", "kappa", "mcc"):
        assert getattr(swapped, name) == pytest.approx(getattr(cm, name), nan_ok=True)


@pytest.mark.parametrize("column", [list, np.array, pd.Series])
def test_counts_may_be_any_kind_of_column(column):
    many = fm.ConfusionMatrix(column([1, 3]), column([1, 1]), 2, 4)
    assert many.recall.tolist() == [0.5, 0.75]
    assert np.asarray(many)[..., 1].tolist() == [[3, 1], [2, 4]]
    with pytest.raises(ValueError, match="holds many"):
        many.table()
    with pytest.raises(ValueError, match="finite"):
        fm.ConfusionMatrix(column([1, math.inf]), 1, 2, 4)


@pytest.mark.parametrize("name", ["f1", "youden_j", "kappa"])
def test_the_fast_path_agrees_with_the_definition(name):
    cells = np.array(np.meshgrid(*[[0, 1, 2, 7, 1000]] * 4)).reshape(4, -1)
    defined = [getattr(fm.ConfusionMatrix(*counts), name) for counts in cells.T]
    fast = getattr(_SweptMatrices.unchecked(*cells.astype(float)), name)
    assert fast == pytest.approx(defined, abs=1e-12, nan_ok=True)
