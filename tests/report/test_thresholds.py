"""The default threshold and the candidates, whose figures must hold for new rows."""

import numpy as np
import pytest
from scipy.special import ndtr

import fmlearn as fm
from fmlearn._report import thresholds
from fmlearn._report.sample import Sample

RNG = np.random.default_rng(0)
Y = RNG.random(800) < 0.3
S = RNG.normal(size=800) + 1.5 * Y
GROUPS, WEIGHTS = np.arange(800) // 4, RNG.uniform(1, 4, 800)


def candidates(y, s, **options):
    return fm.report(y, s, **options).to_frame("candidate_thresholds")


def test_figures_at_chosen_thresholds_are_not_optimistic():
    def true_f1(t):
        return fm.ConfusionMatrix(20 * ndtr(1.2 - t), 20 * ndtr(t - 1.2), 380 * ndtr(-t), 0).f1

    rng, y, errors = np.random.default_rng(0), np.arange(400) < 20, []
    for _ in range(150):
        model = thresholds.survey(Sample(y), s := rng.normal(size=400) + 1.2 * y)
        default, best = thresholds.default(model)[0], thresholds.candidates(Sample(y), model)[0][0]
        errors.append(
            [
                fm.confusion_matrix(y, s >= default).f1 - true_f1(default),
                best.held_out.f1 - true_f1(best.threshold),
                best.matrix.f1 - true_f1(best.threshold),
            ]
        )
    at_default, cross_validated, on_the_same_rows = np.mean(errors, axis=0)
    assert abs(at_default) < 0.025 and abs(cross_validated) < 0.025 and on_the_same_rows > 0.05


def test_the_default_predicts_as_many_positives_as_there_are():
    cm = fm.report(Y, S).to_dict()["confusion_matrix"]
    assert cm["fp"] == cm["fn"] > 0


@pytest.mark.parametrize("weights", [None, WEIGHTS], ids=["plain", "weighted"])
def test_the_candidates_are_the_librarys(weights):
    table, options = candidates(Y, S, sample_weight=weights, groups=GROUPS), {"sample_weight": weights}
    goals = ["f1", lambda cm: cm.fbeta(2), lambda cm: cm.fbeta(0.5), "youden_j"]
    expected = [fm.best_threshold(Y, S, goal, **options) for goal in goals]
    expected.append(fm.threshold_for(Y, S, recall=0.9, groups=GROUPS, **options))
    assert table.threshold.tolist() == [found.threshold for found in expected]
    assert table.tp.tolist() == [sum(S[Y] >= found.threshold) for found in expected]


@pytest.mark.parametrize("seed", range(20))
def test_ties_are_settled_as_the_library_settles_them(seed):
    rng = np.random.default_rng(seed)
    y, s = np.append([True, False], rng.random(10) < 0.5), rng.integers(2, 8, 12)
    found = thresholds.candidates(Sample(y), thresholds.survey(Sample(y), s))[0]
    assert [c.threshold for c in found] == [
        fm.best_threshold(y, s, g).threshold for g in thresholds._GOALS.values()
    ]


def test_the_cross_validation_equals_one_done_by_hand(monkeypatch):
    folds = GROUPS % 10
    monkeypatch.setattr(thresholds, "_folds", lambda *_: folds)
    chosen = [
        fm.best_threshold(Y[folds != k], S[folds != k], sample_weight=WEIGHTS[folds != k]).threshold
        for k in range(10)
    ]
    cm = fm.confusion_matrix(Y, np.array(chosen)[folds] <= S, sample_weight=WEIGHTS)
    found = candidates(Y, S, sample_weight=WEIGHTS).loc["best F1", ["precision", "recall", "f1"]]
    assert found.tolist() == pytest.approx([cm.precision, cm.recall, cm.f1])


def test_a_group_is_never_split_between_folds():
    folds = thresholds._folds(Sample(Y, GROUPS), (~Y).astype(int))
    assert (folds[::4] == folds.reshape(-1, 4).T).all() and len(set(folds)) == 10


def test_with_too_few_positives_no_threshold_promises_the_recall():
    report = fm.report(Y[:40], S[:40])
    assert "keeps 90% recall" not in report.to_frame("candidate_thresholds").index
    assert "too few positives to promise a recall of 0.9" in " ".join(repr(report).split())


def test_one_positive_cannot_be_cross_validated():
    assert candidates([1, 0, 0], [3.5, 2, 1]).f1.isna().all()
