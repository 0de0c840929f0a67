import numpy as np
import pytest
from scipy.stats import binom, norm

import fmlearn as fm


@pytest.mark.parametrize("count", [59, 60, 185, 5000])
@pytest.mark.parametrize(("recall", "confidence"), [(0.9, 0.95), (0.95, 0.95), (0.5, 0.8)])
def test_it_allows_the_misses_of_the_binomial_rule(count, recall, confidence):
    misses = np.sum(binom.cdf(np.arange(count), count, 1 - recall) <= 1 - confidence) - 1
    y, scores = np.ones(count), np.random.default_rng(0).permutation(count)
    for same in {}, {"groups": scores}, {"sample_weight": 7 * y}:
        found = fm.threshold_for(y, scores, recall=recall, confidence=confidence, **same)
        assert found.threshold == misses
        assert found.value == pytest.approx(1 - misses / count)


def test_copies_of_a_row_count_once_when_grouped():
    scores = np.repeat(np.arange(100), 5)
    assert fm.threshold_for(np.ones(500), scores, recall=0.9, groups=scores).threshold == 4
    assert fm.threshold_for(np.ones(500), scores, recall=0.9).threshold == 7


def test_tied_scores_are_flagged_together():
    found = fm.threshold_for(["ill"] * 100 + ["well"], [1] * 5 + [2] * 95 + [0], recall=0.9, pos_label="ill")
    assert (found.threshold, found.matrix) == (1, fm.ConfusionMatrix(100, 0, 0, 1))


def test_too_few_says_how_many_are_needed():
    assert fm.threshold_for([1] * 29, range(29), recall=0.9).threshold == 0
    with pytest.raises(ValueError, match=r"too few positives .* you have 28, and at least 29"):
        fm.threshold_for([1] * 28, range(28), recall=0.9)
    with pytest.raises(ValueError, match="you have 0, and at least 299"):
        fm.threshold_for([0, 0], [1, 2], recall=0.99, groups=[1, 2])
    with pytest.raises(ValueError, match=r"too few groups .* you have 13, and about 29"):
        fm.threshold_for([1] * 130, range(130), recall=0.9, groups=np.arange(130) % 13)


def test_a_thinly_sampled_band_may_hide_positives_but_a_thinly_sampled_class_cannot():
    y = np.repeat([0, 1], 100)
    weight = np.where(y, 1, 25)
    with pytest.raises(ValueError, match="too few positives"):
        fm.threshold_for(y, np.arange(200), recall=0.9, sample_weight=weight)
    assert fm.threshold_for(y, np.arange(200) % 100, recall=0.9, sample_weight=weight).threshold == 4


def test_the_promise_is_kept_when_misses_come_in_groups():
    rng, groups = np.random.default_rng(0), np.repeat(np.arange(60), 8)
    samples = 0.8 * rng.normal(size=(300, 60))[:, groups] + 0.6 * rng.normal(size=(300, 480))

    def broken(**options):
        found = [fm.threshold_for(np.ones(480), s, recall=0.9, **options).threshold for s in samples]
        return np.mean(norm.sf(found) < 0.9)

    assert broken(groups=groups) <= 0.05 < 0.1 < broken()


@pytest.mark.parametrize("options", [{"recall": 90}, {"recall": 1}, {"recall": 0.9, "confidence": 95}])
def test_shares_are_checked(options):
    with pytest.raises(ValueError, match="above 0 and below 1"):
        fm.threshold_for([0, 1], [0, 1], **options)
