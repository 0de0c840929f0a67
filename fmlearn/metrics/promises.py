"""A threshold that keeps a promised recall on new rows (lesson 21)."""

from __future__ import annotations

import math
from bisect import bisect_left
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from fmlearn.metrics._distributions import _beta_cdf
from fmlearn.metrics._groups import group_codes
from fmlearn.metrics._inputs import _numbers, positive_masks, rows
from fmlearn.metrics.counts import confusion_matrix
from fmlearn.metrics.thresholds import BestThreshold


def threshold_for(
    y_true: ArrayLike,
    scores: ArrayLike,
    *,
    recall: float,
    groups: ArrayLike | None = None,
    pos_label: Any = None,
    sample_weight: ArrayLike | None = None,
    confidence: float = 0.95,
) -> BestThreshold:
    """Find the highest threshold at which we can promise ``recall`` on new rows, with that ``confidence``.

    A threshold that only just reaches the recall on these rows falls short on new ones about half the time.
    This one leaves a margin. Its ``value`` and ``matrix`` are the recall and the counts on these rows. If even
    the lowest positive's score is not safe, a ``ValueError`` says how many positives are needed.

    ``groups`` names each row's independent unit, such as its patient. ``sample_weight`` is one over each
    row's chance of having been sampled. Either one widens the margin.

    >>> y, scores = [0] * 100 + [1] * 100, range(200)
    >>> threshold_for(y, scores, recall=0.9)
    BestThreshold(threshold=104, value=0.96)
    """
    for name, share in ("recall", recall), ("confidence", confidence):
        if not 0 < share < 1:
            raise ValueError(f"{name} must be above 0 and below 1, as in 0.95, but is {share}.")
    grouping = {} if groups is None else {"groups": groups}
    (y, s, *group_names), weight = rows(sample_weight, y_true=y_true, scores=scores, **grouping)
    (positive,), s = positive_masks(pos_label, y), _numbers("scores", s)

    if not positive.any() or (groups is None and weight is None):
        threshold = _for_independent_rows(s[positive], recall, confidence)
    else:
        unit = group_codes(group_names[0][positive]) if group_names else np.arange(positive.sum())
        own_weight = np.ones(len(unit)) if weight is None else weight[positive]
        heaviest = 1.0 if weight is None else _heaviest_possible_positive(positive, s, weight)
        noun = "groups with a positive" if group_names else "positives"
        threshold = _for_unequal_units(s[positive], unit, own_weight, heaviest, recall, confidence, noun)
    matrix = confusion_matrix(positive, s >= threshold, sample_weight=weight)
    return BestThreshold(threshold, matrix.recall, matrix)


def _for_independent_rows(found: np.ndarray, r: float, confidence: float) -> float:
    """Allow m misses among the A positives, whose scores are ``found``, by taking the (m + 1)-th lowest.

    The promise is broken when K <= m, where K is binomial: A tosses, each with chance 1 - r. So m is the
    largest for which that risk is at most 1 - confidence.
    """
    A = len(found)
    k = np.arange(A)
    log_ways = np.append(0, np.log((A - k) / (k + 1)).cumsum())[:A]  # of choosing k among A
    risk = np.exp(log_ways + k * math.log(1 - r) + (A - k) * math.log(r)).cumsum()
    m = int(np.count_nonzero(risk <= 1 - confidence)) - 1
    if m < 0:
        needed = math.ceil(math.log(1 - confidence) / math.log(r))  # with m = 0, the risk is r ** A
        raise _too_few("positives", A, f"at least {needed:,}", r, confidence)
    return np.partition(found, m).item(m)


def _for_unequal_units(
    found: np.ndarray,
    unit: np.ndarray,
    weight: np.ndarray,
    heaviest: float,
    r: float,
    confidence: float,
    noun: str,
) -> float:
    """The same rule where the independent units are groups of positives, or positives of unequal weight.

    A unit's surplus is its hits less r times its size, so the recall is r when the surpluses add up to 0.
    The sample may lack a bad kind of unit. So we add one, as large as the largest and missed entirely.
    """
    size = np.bincount(unit, weight)
    largest = max(size.max(), heaviest)

    def is_too_risky(threshold: float) -> bool:
        hits = np.bincount(unit, weight * (found >= threshold))
        return _risk_of_deficit(np.append(hits - r * size, -r * largest)) > 1 - confidence

    candidates = np.unique(found)
    safe = bisect_left(candidates, True, key=is_too_risky)
    if safe == 0:
        log_risk = -np.log1p((1 - r) * size / (r * largest)).sum()  # with no misses
        needed = max(math.ceil(len(size) * math.log(1 - confidence) / log_risk), len(size) + 1)
        advice = "" if size.min() == largest else " So many are needed because their sizes or weights differ."
        raise _too_few(noun, len(size), f"about {needed:,}", r, confidence, advice)
    return candidates.item(safe - 1)


def _risk_of_deficit(surplus: np.ndarray) -> float:
    """The chance that the surpluses add up to less than 0, if each gets a random exponential weight.

    That is the Bayesian bootstrap. The gains then add up to nearly a gamma variable, and so do the losses, so
    their odds follow a beta distribution. For single rows of equal weight this is exactly the binomial risk.
    """
    gains, losses = surplus[surplus > 0], -surplus[surplus < 0]
    if not len(gains):
        return 1.0
    gain_scale, loss_scale = gains @ gains / gains.sum(), losses @ losses / losses.sum()
    log_odds, cdf = _beta_cdf(gains.sum() / gain_scale, losses.sum() / loss_scale)
    return float(np.interp(math.log(loss_scale / gain_scale), log_odds, cdf))


def _heaviest_possible_positive(positive: np.ndarray, scores: np.ndarray, weight: np.ndarray) -> float:
    """The largest weight that a positive outside the sample might have had.

    Rows sampled by score may hold no positive from the thinly sampled low scores, so the negatives' weights
    count too. They do not if the rows were sampled by class. Then every negative outweighs every positive, even
    where their scores overlap.
    """
    negative = ~positive
    by_class = (
        negative.any()
        and weight[negative].min() > weight[positive].max()
        and scores[negative].max() > scores[positive].min()
    )
    return float(weight[positive].max() if by_class else weight.max())


def _too_few(noun: str, count: int, needed: str, r: float, confidence: float, advice: str = "") -> ValueError:
    return ValueError(
        f"There are too few {noun} to promise a recall of {r:g} with {100 * confidence:g}% confidence: you have "
        f"{count:,}, and {needed} are needed.{advice} Label more rows, or promise a lower recall."
    )
