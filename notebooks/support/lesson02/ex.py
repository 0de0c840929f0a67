"""Exercises for lesson 02, the confusion matrix."""

from __future__ import annotations

import numpy as np

from fmlearn.exercises import Calculate, Construct, Implement
from fmlearn.exercises.kinds import _counts
from fmlearn.language import tr
from fmlearn.metrics import ConfusionMatrix

by_hand = Calculate(
    labels=["TP", "FN", "FP", "TN"],
    answer={"tp": 3, "fn": 1, "fp": 2, "tn": 4},
    mistakes=[
        (
            {"tp": 3, "fn": 2, "fp": 1, "tn": 4},
            tr(
                "You swapped FN and FP. The second word is what the classifier *predicted*. So a false "
                "positive is a negative sample that was predicted positive."
            ),
        ),
        (
            {"tp": 2, "fn": 2, "fp": 2, "tn": 4},
            tr(
                r"Check the sample that scores exactly 0.50. The rule is $s \ge \theta$, so it is predicted "
                "positive."
            ),
        ),
        (
            {"tp": 4, "fn": 2, "fp": 1, "tn": 3},
            tr(
                "You took 0 for the positive class. Here the positives are the samples whose true label is 1."
            ),
        ),
    ],
    hints=[
        tr("Draw a line between the positive and the negative predictions. Which side is 0.50 on?"),
        tr(
            "Five samples are predicted positive. Among them, each true label 1 is a TP, and each 0 is "
            "an FP. Then look at the other five."
        ),
    ],
    reasoning=tr(
        "The five scores from 0.50 up are predicted positive: three positives (TP) and two negatives "
        "(FP). The five below are predicted negative: one positive (FN) and four negatives (TN). The "
        "counts add up to ten."
    ),
)


def _count_outcomes(y: np.ndarray, scores: np.ndarray, threshold: float) -> tuple[int, int, int, int]:
    positive, predicted = y == 1, scores >= threshold
    tp = np.sum(positive & predicted)
    fn = np.sum(positive & ~predicted)
    fp = np.sum(~positive & predicted)
    tn = np.sum(~positive & ~predicted)
    return tp, fn, fp, tn


count_outcomes = Implement(
    answer=_count_outcomes,
    cases=[
        (np.array([1]), np.array([0.9]), 0.5),
        (np.array([1, 0]), np.array([0.2, 0.1]), 0.5),
        (np.array([1, 0, 0]), np.array([0.7, 0.7, 0.3]), 0.7),
        (np.array([0, 0, 0]), np.array([0.1, 0.6, 0.3]), 0.5),
        (np.array([1, 0, 1, 1, 0, 0, 0]), np.array([4.0, 3.0, 2.5, -1.0, 2.0, 0.5, -2.0]), 1.0),
        (np.array([0, 1, 0, 1, 0, 0, 1, 0, 0, 1, 0, 1, 0, 0]), np.arange(14.0), 6.0),
    ],
    mistakes=[
        (
            lambda y, s, t: _count_outcomes(y, s > t, 1),
            tr(
                "You predict positive only when the score is *above* the threshold. A score that equals the "
                "threshold is predicted positive too, so use `>=`."
            ),
        ),
        (
            lambda y, s, t: _count_outcomes(s >= t, y, 1),
            tr(
                "Your second and third counts have changed places. FN (the misses) comes before FP (the "
                "false alarms)."
            ),
        ),
        (
            lambda y, s, t: _count_outcomes(y, s < t, 1),
            tr("You predict positive for the low scores. It is the high scores that suggest a positive."),
        ),
        (
            lambda y, s, t: _count_outcomes(y, s, 0.5),
            tr("Your function always uses 0.5. Use the `threshold` that it is given."),
        ),
        (
            lambda y, s, t: tuple((y == label) & ((s >= t) == said) for label in (1, 0) for said in (1, 0)),
            tr("Those are the right samples, but as arrays of `True` and `False`. Count each with `np.sum`."),
        ),
    ],
    hints=[
        tr("Make two arrays of booleans: `y == 1`, and one that says which samples are predicted positive."),
        tr(
            "On such arrays `&` is *and*, `~` is *not*, and `np.sum` counts the `True`s. Put each "
            "comparison in brackets, as in `(a == 1) & (b > 2)`, or Python does the `&` first."
        ),
    ],
    reasoning=tr("Each cell is one combination of two yes-or-no questions, so every sample is counted once."),
)

from_a_report = Calculate(
    labels=["TP", "FN", "FP", "TN"],
    answer={"tp": 18, "fn": 12, "fp": 32, "tn": 938},
    mistakes=[
        (
            {"tp": 18, "fn": 32, "fp": 12, "tn": 938},
            tr(
                "You swapped the two errors. The parts that were rejected but had no crack are false alarms, "
                "FP."
            ),
        ),
        (
            {"tp": 18, "fn": 12, "fp": 32, "tn": 950},
            tr(
                "950 parts were passed, but that is a column total: it includes the cracked ones that were "
                "missed."
            ),
        ),
        (
            {"tp": 18, "fn": 12, "fp": 32, "tn": 970},
            tr(
                "970 parts had no crack, but that is a row total: it includes the good parts that were "
                "rejected."
            ),
        ),
    ],
    hints=[
        tr("Draw the table with its totals. Is 30 the total of a row, or of a column? And 50?"),
        tr("TP + FN = 30 and TP + FP = 50, and all four cells add up to 1,000."),
    ],
    reasoning=tr(
        "The 30 cracked parts give FN = 30 − 18 = 12. The 50 rejected parts give FP = 50 − 18 = 32. "
        "TN is the rest of the 1,000. Once you know the totals, one cell determines the other three."
    ),
)


def _could_not_follow(answer: tuple[int, int, int, int]) -> str | None:
    """Say why an answer is not a matrix that no higher threshold can make of TP 6, FN 2, FP 5, TN 7."""
    if np.shape(counts := _counts(answer)) != (4,):
        return tr("Give four whole numbers, 0 or more, in the order TP, FN, FP, TN.")
    cm = ConfusionMatrix(*counts)
    if (cm.positives, cm.negatives) != (8, 12):
        return tr("That changes the row totals. Keep the same 8 positives and 12 negatives.")
    if cm.tp + cm.fp >= 11:
        return tr(
            "That has {count} positive predictions, and the task asks for fewer than 11.", count=cm.tp + cm.fp
        )
    if cm.tp <= 6 and cm.fp <= 5:
        return tr(
            "A higher threshold could do that, by changing {tp} TP to FN and {fp} FP to TN. Which "
            "change can a higher threshold never make?",
            tp=6 - cm.tp,
            fp=5 - cm.fp,
        )
    return None


impossible_matrix = Construct(
    labels=["TP", "FN", "FP", "TN"],
    answer=(7, 1, 2, 10),
    fault=_could_not_follow,
    mistakes=[
        ((6, 2, 0, 12), "A higher threshold could do that"),
        ((7, 2, 2, 7), "changes the row totals"),
        ((7, 1, 5, 7), "asks for fewer than 11"),
    ],
    hints=[
        tr("When the threshold rises, can a prediction change from negative to positive?"),
        tr("Make one of TP and FP larger. Then reduce the other one by more."),
    ],
    reasoning=tr(
        "A higher threshold only changes predictions from positive to negative, so neither TP nor FP "
        "can grow. To gain true positives *and* lose false ones, you need different scores."
    ),
)
