"""DeLong's interval for an AUC, and his test of two AUCs on the same rows.

AUC is a mean over all A x B pairs of a positive and a negative. Give each sample the share of its own
pairs that are ranked correctly, V. Then Var(AUC) = Var(V of positives) / A + Var(V of negatives) / B.
"""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from fmlearn.metrics._inputs import labelled_scores, rows
from fmlearn.metrics._sweep import sorted_scores
from fmlearn.metrics.confidence import Interval, _tail, _z
from fmlearn.metrics.significance import Significance

_TOO_FEW = "a variance needs at least two samples of each class"


def auc_interval(
    y_true: ArrayLike, scores: ArrayLike, *, pos_label: Any = None, confidence: float = 0.95
) -> Interval:
    """The AUC, give or take z of DeLong's standard errors, kept within 0 and 1.

    At an AUC of 1 that variance is 0, which would claim certainty. The samples hold m = min(A, B)
    independent pairs, all won with chance AUC**m, so the low end is then the AUC that makes this chance
    as small as the tail. An AUC of 0 is its mirror image.

    >>> auc_interval([1, 1, 0, 0] * 25, [0.9, 0.4, 0.6, 0.1] * 25)
    0.750 (95% interval 0.651 to 0.849)
    >>> auc_interval([1, 0] * 10, [0.9, 0.1] * 10).low  # doctest: +ELLIPSIS
    0.6915...
    """
    positive, s, _ = labelled_scores(y_true, scores, pos_label)
    positives, negatives = sorted_scores(s, positive), sorted_scores(s, ~positive)
    pairs, m, z = len(positives) * len(negatives), min(len(positives), len(negatives)), _z(confidence)
    wins, losses = _beaten(positives, negatives), _beaten(negatives, positives)
    auc = float(wins.sum()) / pairs
    if auc in (0, 1):
        bound = _tail(confidence) ** (1 / m)
        low, high = (bound, 1.0) if auc else (0.0, 1 - bound)
        return Interval(auc, low, high, confidence, "the classes do not overlap, so this is a cautious bound")
    if m < 2:
        return Interval(auc, math.nan, math.nan, confidence, _TOO_FEW)
    half = z * _standard_error(wins, losses)
    return Interval(
        auc, max(auc - half, 0.0), min(auc + half, 1.0), confidence, "" if half else "all scores tie"
    )


def delong_test(
    y_true: ArrayLike, scores_a: ArrayLike, scores_b: ArrayLike, *, pos_label: Any = None
) -> Significance:
    """Do two models' AUCs on the same rows differ? The test is paired and two-sided.

    >>> y = [1, 1, 0, 0] * 25
    >>> delong_test(y, [0.9, 0.4, 0.6, 0.1] * 25, [0.9, 0.1, 0.6, 0.4] * 25)
    DeLong's test: difference +0.250, z = 4.95, p = 7.43e-07
    """
    (y, *both), _ = rows(None, y_true=y_true, scores_a=scores_a, scores_b=scores_b)
    (wins_a, losses_a), (wins_b, losses_b) = (_by_row(y, s, pos_label) for s in both)
    wins, losses = wins_a - wins_b, losses_a - losses_b
    difference = float(wins.sum()) / (len(wins) * len(losses))
    if not wins.any() and not losses.any():
        z, note = 0.0, "the two rank the classes alike"
    elif min(len(wins), len(losses)) < 2:
        z, note = math.nan, _TOO_FEW
    elif error := _standard_error(wins, losses):
        z, note = difference / error, ""
    else:
        z, note = math.nan, "the difference is the same for every sample, so it has no variance to judge by"
    return Significance("DeLong's test", difference, "z", z, math.erfc(abs(z) / math.sqrt(2)), note)


def _beaten(these: np.ndarray, others: np.ndarray) -> np.ndarray:
    """How many of the sorted ``others`` each of ``these`` outscores, a tie counting half."""
    return (others.searchsorted(these, side="left") + others.searchsorted(these, side="right")) / 2


def _by_row(y_true: ArrayLike, scores: ArrayLike, pos_label: Any) -> tuple[np.ndarray, np.ndarray]:
    """``_beaten`` for the positives and for the negatives, in row order, so that two models pair up."""
    positive, s, _ = labelled_scores(y_true, scores, pos_label)
    order = s.argsort()
    up, down = order[positive[order]], order[~positive[order]]
    beaten = np.empty(len(s))
    beaten[up], beaten[down] = _beaten(s[up], s[down]), _beaten(s[down], s[up])
    return beaten[positive], beaten[~positive]


def _standard_error(wins: np.ndarray, losses: np.ndarray) -> float:
    """A positive's V is wins / B. A negative's is 1 - losses / A."""
    a, b = len(wins), len(losses)
    return math.sqrt(wins.var(ddof=1) / b**2 / a + losses.var(ddof=1) / a**2 / b)
