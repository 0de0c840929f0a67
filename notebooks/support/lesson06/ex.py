"""Exercises for lesson 06, ROC and AUC."""

from __future__ import annotations

import numpy as np

from fmlearn.exercises import Construct, Derive, Implement
from fmlearn.exercises.kinds import _counts
from fmlearn.language import tr
from fmlearn.metrics import roc_auc

_CASES = [
    (np.array([1, 0]), np.array([0.8, 0.3])),
    (np.array([1, 0]), np.array([0.5, 0.5])),
    (np.array([1, 1, 0]), np.array([0.1, 0.2, 0.9])),
    (np.array([0, 0, 1, 1]), np.array([0.2, 0.6, 0.6, 0.9])),
    (np.array([0, 1, 1, 0, 1, 0, 0]), np.array([3.0, 3.0, 3.0, -1.0, 7.0, 2.0, -1.0])),
    (np.array([0, 1, 1]), np.array([1e-12, 2e-12, 3e-12])),
]
_NEAR_TIE = tr(
    "You treat scores that are merely close as tied. A threshold can pass between any two that "
    "differ, so only equal scores tie."
)


def _fast_roc(y: np.ndarray, scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    order = np.argsort(-scores, kind="stable")
    y, scores = y[order], scores[order]
    last_of_its_score = np.append(scores[:-1] != scores[1:], True)
    tp, fp = np.cumsum(y == 1)[last_of_its_score], np.cumsum(y == 0)[last_of_its_score]
    return np.append(0, fp / fp[-1]), np.append(0, tp / tp[-1])


def _row_by_row(y: np.ndarray, scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return _fast_roc(y[np.argsort(-scores, kind="stable")], -np.arange(len(y)))


def _first_of_each_tie(y: np.ndarray, scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    first = np.unique(np.sort(-scores), return_index=True)[1]
    y = y[np.argsort(-scores, kind="stable")]
    tp, fp = np.cumsum(y == 1)[first], np.cumsum(y == 0)[first]
    return np.append(0, fp / fp[-1]), np.append(0, tp / tp[-1])


def _without_the_last_row(y: np.ndarray, scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    fpr, tpr = _fast_roc(y, scores)
    return fpr[:-1], tpr[:-1]


def _first_rows_of_the_rates(y: np.ndarray, scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    keep = np.append(0, 1 + np.unique(np.sort(-scores), return_index=True)[1])
    fpr, tpr = _row_by_row(y, scores)
    return fpr[keep], tpr[keep]


fast_roc = Implement(
    answer=_fast_roc,
    starter=_row_by_row,
    cases=_CASES,
    mistakes=[
        (
            _first_of_each_tie,
            tr(
                "You keep the *first* row of each tie. A threshold predicts positive for all the tied rows, "
                "so use the totals at the last of them."
            ),
        ),
        (
            _first_rows_of_the_rates,
            tr(
                "You keep the point after the *first* row of each tie. A threshold predicts positive for all "
                "the tied rows, so keep the point after the last of them."
            ),
        ),
        (
            _without_the_last_row,
            tr(
                "Your curve does not reach (1, 1). The very last row has no next score to differ from, but "
                "it too must be kept."
            ),
        ),
        (
            lambda y, s: _row_by_row(y[np.argsort(-y)], s[np.argsort(-y)]),
            tr(
                "You put the positives first within a tie. That uses the true labels to improve the ranking. "
                "Tied samples must make one step together."
            ),
        ),
        (lambda y, s: _fast_roc(y, s)[::-1], tr("The two arrays have changed places. Return FPR first.")),
        (lambda y, s: _fast_roc(y, s.round(8)), _NEAR_TIE),
    ],
    hints=[
        tr(
            "The running totals are right. But some of them are in the middle of a tie, and no threshold "
            "gives those."
        ),
        tr(
            "Keep a row only if the next score is different, or if it is the very last. Compare "
            "`scores[:-1]` with `scores[1:]`."
        ),
    ],
    reasoning=tr(
        "Only the totals at the end of a tie belong to a threshold, and they are the same however "
        "the tied rows are ordered."
    ),
)


def _pair_auc(y: np.ndarray, scores: np.ndarray) -> float:
    positives, negatives = scores[y == 1], scores[y == 0]
    wins = positives[:, None] > negatives
    ties = positives[:, None] == negatives
    return wins.mean() + ties.mean() / 2


pair_auc = Implement(
    answer=_pair_auc,
    cases=_CASES,
    mistakes=[
        (
            lambda y, s: np.mean(s[y == 1, None] > s[y == 0]),
            tr("You count a tie as a loss. It is half a win."),
        ),
        (
            lambda y, s: np.mean(s[y == 1, None] >= s[y == 0]),
            tr("You count a tie as a whole win. It is half of one."),
        ),
        (
            lambda y, s: _pair_auc(y, -s),
            tr("You count the pairs that the *negative* wins, which gives 1 − AUC."),
        ),
        (
            lambda y, s: _pair_auc(y, s) * np.sum(y == 1) * np.sum(y == 0),
            tr("That is the number of wins, with ties as half. Divide it by the number of pairs, $AB$."),
        ),
        (lambda y, s: _pair_auc(y, s.round(8)), _NEAR_TIE),
    ],
    hints=[
        tr(
            "Split the scores into `positives` and `negatives`. Give each pair 1, 1/2 or 0, and take the "
            "mean."
        ),
        tr(
            "You can use two nested loops. Without loops, `positives[:, None] > negatives` is the whole "
            "grid of wins."
        ),
    ],
    reasoning=tr(
        "The two arrays are the grid of pairs, and the mean of an array of booleans is the share "
        "that are true."
    ),
)

one_point = Derive(
    symbols="TPR FPR",
    answer="(1 + TPR - FPR) / 2",
    mistakes=[
        (
            "TPR * (1 - FPR)",
            tr("That is the rectangle of wins. The ties add a triangle to its left and another above it."),
        ),
        (
            "(TPR - FPR) / 2",
            tr("That is the area between the curve and the diagonal. Add the half that lies below."),
        ),
        (
            "TPR - FPR",
            tr("That is $J$, the point's height above the diagonal. The area is closely related to it."),
        ),
    ],
    hints=[
        tr("Sketch the two straight pieces. Under them are a triangle and a trapezoid."),
        tr(
            "The triangle has width FPR and height TPR. The trapezoid has width 1 − FPR, and heights TPR "
            "and 1."
        ),
    ],
    reasoning=tr(
        r"The area is $\mathrm{FPR}\cdot\mathrm{TPR}/2 + (1 - \mathrm{FPR})(\mathrm{TPR} + 1)/2$, and "
        "the products cancel. What remains is $(1 + J)/2$, the mean of TPR and TNR, known as "
        "balanced accuracy. So the AUC of predictions is a fixed-threshold metric under another name."
    ),
)


def _why_not_a_bad_beginning(answer: list[int]) -> str | None:
    """Say why a list of labels is not a ranking that starts with three negatives and has an AUC of 0.9."""
    labels = _counts(answer)
    if np.ndim(labels) != 1 or set(labels) != {0, 1}:
        return tr("Give a list of 0s and 1s, with at least one of each.")
    if any(labels[:3]):
        return tr("There is a positive among the first three. Begin with 0, 0, 0.")
    auc = roc_auc(labels, -np.arange(len(labels)))
    if auc < 0.9:
        return tr(
            "That has an AUC of {auc:.4g}. What share of the negatives does each of your positives beat?",
            auc=auc,
        )
    return None


bad_beginning = Construct(
    answer=[0] * 3 + [1] + [0] * 27,
    fault=_why_not_a_bad_beginning,
    mistakes=[
        ([0] * 3 + [1] * 30 + [0] * 3, "What share of the negatives"),
        ([1] * 3 + [0] * 3, "a positive among the first three"),
    ],
    hints=[
        tr("Every positive loses to those three negatives. Adding more positives does not change that."),
        tr("Make the three a tenth of all the negatives, or less."),
    ],
    reasoning=tr(
        "With 30 negatives, a positive in fourth place beats 27 of them. With a million negatives, "
        "100,000 of them could rank above the positive, and the AUC would still be 0.9."
    ),
)
