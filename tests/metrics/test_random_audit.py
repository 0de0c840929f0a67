import numpy as np
import pytest

import fmlearn as fm


def trial(rng, n, judged=2000, tpr=0.82, fpr=0.31):
    y = (rng.random(n + judged) < 0.85).astype(int)
    verdicts = (rng.random(len(y)) < np.where(y, tpr, fpr)).astype(int)
    return verdicts[n:], y[:n], verdicts[:n]


@pytest.mark.parametrize("n", [200, 5000])
def test_it_is_the_hand_calculation_of_lesson_26(n):
    verdicts, audit_y, audit_verdicts = trial(np.random.default_rng(0), n, judged=20_000)
    weight = np.polyfit(audit_verdicts, audit_y, 1)[0]
    left_over = audit_y - weight * audit_verdicts
    error = np.sqrt(left_over.var() / n + weight**2 * verdicts.var() / len(verdicts))
    found = fm.corrected_rate(verdicts, audit_y, audit_verdicts, audit="random")
    assert found.value == pytest.approx(left_over.mean() + weight * verdicts.mean(), abs=1e-12)
    assert (found.high - found.low) / 2 == pytest.approx(1.96 * error, rel=n**-0.5)


@pytest.mark.parametrize(("tpr", "fpr", "most"), [(0.5, 0.5, 1.005), (0.82, 0.31, 0.97), (0.98, 0.02, 0.7)])
def test_it_covers_and_is_no_wider_than_the_labels_alone(tpr, fpr, most):
    rng = np.random.default_rng(0)
    trials = [trial(rng, 100, tpr=tpr, fpr=fpr) for _ in range(400)]
    low, high = np.transpose([tuple(fm.corrected_rate(*one, audit="random")) for one in trials])
    alone = fm.wilson_interval([y.sum() for _, y, _ in trials], 100)
    assert np.mean((low <= 0.85) & (high >= 0.85)) >= 0.92
    assert np.mean(high - low) <= most * np.mean(alone.high - alone.low)


@pytest.mark.parametrize(
    ("judged", "y", "said"),
    [([0, 1] * 9, [1, 1, 1], [1, 0, 1]), ([0, 1] * 9, [1, 0, 1], [1, 1, 1]), ([1], [1, 0, 1], [1, 0, 1])],
)
def test_where_the_judge_cannot_help_the_labels_stand_alone(judged, y, said):
    found = fm.corrected_rate(judged, y, said, audit="random", confidence=0.9)
    assert tuple(found) == tuple(fm.wilson_interval(sum(y), 3, confidence=0.9))
    assert "only the labels were used" in found.note


def test_the_other_class_has_the_mirrored_rate():
    columns = [np.where(column, "pass", "fail") for column in trial(np.random.default_rng(0), 100)]
    passed, failed = (fm.corrected_rate(*columns, audit="random", pos_label=k) for k in ("pass", "fail"))
    assert (failed.value, *failed) == pytest.approx((1 - passed.value, 1 - passed.high, 1 - passed.low))


def test_an_unknown_kind_of_audit():
    with pytest.raises(ValueError, match='"random" or "by class"'):
        fm.corrected_rate([0, 1], [0, 1], [0, 1], audit="Random")
