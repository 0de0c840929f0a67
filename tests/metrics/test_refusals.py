"""Input with two possible meanings is refused wherever it can be given."""

import numpy as np
import pandas as pd
import pytest

import fmlearn as fm
from fmlearn.metrics._inputs import positive_label

Y = pd.Series([1, 0] * 6)
X = pd.DataFrame({"x": np.arange(12.0)})
FLAGS = Y.to_numpy() == 1


@pytest.mark.parametrize(
    "call",
    [
        lambda y: fm.confusion_matrix(Y, y),
        lambda y: fm.best_threshold(y, X.x),
        lambda y: fm.threshold_for(y, X.x, recall=0.1),
        lambda y: fm.delong_test(Y, X.x, y),
        lambda y: fm.bootstrap_interval(Y, y, "f1"),
        lambda y: fm.mcnemar_test(Y, Y, y),
        lambda y: fm.paired_t_test(Y, y),
        lambda y: fm.corrected_rate([0, 1], Y, y),
        lambda y: fm.NaiveBayes().fit(X, y),
        lambda y: fm.models.level_set_from_samples(X, y),
        lambda y: fm.experiments.compare({"Bayes": fm.NaiveBayes()}, {"toy": (X, y)}, n_splits=2),
    ],
)
def test_the_same_index_in_another_order(call):
    with pytest.raises(ValueError, match=r"same index.*\.reindex\(.*\.to_numpy\(\)"):
        call(Y[::-1])
    call(Y[::-1].reindex(Y.index))


@pytest.mark.parametrize(
    "call",
    [
        lambda said: fm.confusion_matrix(Y, said, pos_label=0),
        lambda said: fm.interval(Y, said, "f1", pos_label=0),
        lambda said: fm.bootstrap_interval(Y, said, "f1", pos_label=0),
        lambda said: fm.mcnemar_test(Y, Y, said, pos_label=0),
        lambda said: fm.corrected_rate(said, Y, Y, pos_label=0),
        lambda said: fm.report(Y, predicted=said, pos_label=0),
    ],
)
def test_true_may_mean_label_1(call):
    with pytest.raises(ValueError, match=r"astype\(int\).*np\.where"):
        call(FLAGS)
    call(FLAGS.astype(int))


def test_more_than_ten_results_need_the_test_fraction():
    a, b = np.tile([0.03, -0.02, 0.04, 0, 0.01], 10), np.zeros(50)
    with pytest.raises(ValueError, match=r"test_fraction=0\.1.*test_fraction=1/50"):
        fm.corrected_t_test(a, b)
    assert fm.corrected_t_test(a, b, test_fraction=1 / 50).pvalue == pytest.approx(0.008, abs=5e-4)
    assert fm.corrected_t_test(a, b, test_fraction=0.2).pvalue > 0.05
    assert fm.corrected_t_test(a[:10], b[:10]) == fm.corrected_t_test(a[:10], b[:10], test_fraction=0.1)


def test_the_positive_label():
    assert positive_label([0]) == positive_label([0.0, 1.0]) == 1
    assert positive_label([False, True], 0) is False
    assert positive_label(["ok"], "fault") == "fault"
    assert positive_label([1, 2]) is positive_label([-1, 0, 1]) is None
    for labels in ["ok"], ["a", "b"], [1, 2, 3]:
        with pytest.raises(ValueError, match="pos_label=0 is not among"):
            positive_label(labels, 0)
