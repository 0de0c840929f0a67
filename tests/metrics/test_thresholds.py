import math

import numpy as np
import pytest

import fmlearn as fm

METRICS = {
    "f1": "f1",
    "J": "youden_j",
    "mcc": "mcc",
    "ppv": "ppv",
    "f2": lambda cm: cm.fbeta(2),
    "J by subtraction": lambda cm: cm.tpr - cm.fpr,
    "cost": lambda cm: -(5 * cm.fn + cm.fp),
    "precision at recall": lambda cm: cm.precision if cm.recall >= 0.8 else -math.inf,
    "mean of a list": lambda cm: np.mean([cm.tpr, cm.tnr]),
    "share of the sum": lambda cm: (cm.tp + cm.tn) / np.sum(cm),
    "less the larger error": lambda cm: cm.f1 - np.max([cm.fpr, cm.fnr]),
    "own division": lambda cm: min(cm.tp / (cm.tp + cm.fp), 0.7),
}


def value_at(metric, y, s, threshold, weight):
    cm = fm.confusion_matrix(y, s >= threshold, sample_weight=weight)
    try:
        return getattr(cm, metric) if isinstance(metric, str) else metric(cm)
    except ZeroDivisionError:
        return math.nan


@pytest.mark.parametrize("metric", METRICS.values(), ids=METRICS)
def test_equals_trying_every_threshold(metric):
    for seed in range(30):
        rng = np.random.default_rng(seed)
        y = np.arange(20) < 10
        s, weight = rng.integers(0, 8, 20) + y, rng.integers(1, 4, 20) if seed % 2 else None
        thresholds = [math.inf, *np.unique(s)[::-1]]
        values = np.array([value_at(metric, y, s, t, weight) for t in thresholds])
        best = fm.best_threshold(y, s, metric, sample_weight=weight)
        assert best.threshold == thresholds[np.nanargmax(values.round(12))]
        assert best.value == pytest.approx(np.nanmax(values))
        assert best.matrix == fm.confusion_matrix(y, s >= best.threshold, sample_weight=weight)


def test_best_is_found_among_many_thresholds():
    s = np.arange(100_000)
    assert fm.best_threshold(s >= 10, s).threshold == 10


def test_flagging_nothing_can_be_best():
    assert fm.best_threshold([0, 0, 1], [3, 2, 1], "accuracy").threshold == math.inf


@pytest.mark.parametrize("s", [np.float32([0.1, 0.7]), np.array([2**60, 2**60 + 1])])
def test_threshold_is_the_score_itself(s):
    assert (s >= fm.best_threshold([0, 1], s).threshold).tolist() == [False, True]


@pytest.mark.parametrize(
    ("metric", "words"),
    [("auc", "no metric"), ("fpr", "maximises"), (lambda cm: math.nan, "every threshold")],
)
def test_useless_metrics_are_refused(metric, words):
    with pytest.raises(ValueError, match=words):
        fm.best_threshold([0, 1], [0, 1], metric)


@pytest.mark.parametrize("metric", [None, fm.ConfusionMatrix.f1, fm.roc_auc])
def test_a_metric_of_another_kind_is_refused(metric):
    with pytest.raises(ValueError, match="function of one ConfusionMatrix"):
        fm.best_threshold([1, 0, 1], [3, 2, 1], metric)
