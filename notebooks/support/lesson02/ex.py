"""Exercises for lesson 02, the confusion matrix."""

from __future__ import annotations

import numpy as np

from fmlearn.exercises import Calculate, Construct, Implement
from fmlearn.exercises.kinds import _counts
from fmlearn.metrics import ConfusionMatrix

by_hand = Calculate(
    answer={"tp": 3, "fn": 1, "fp": 2, "tn": 4},
    mistakes=[
        (
            {"tp": 3, "fn": 2, "fp": 1, "tn": 4},
            "You swapped FN and FP. The second word is what the classifier *said*, so a false positive is a "
            "negative that was flagged.",
        ),
        (
            {"tp": 2, "fn": 2, "fp": 2, "tn": 4},
            r"You cleared the sample that scores exactly 0.50. The rule is $s \ge \theta$, so it is flagged.",
        ),
        (
            {"tp": 4, "fn": 2, "fp": 1, "tn": 3},
            "You took 0 for the positive class. Here the positives are the samples whose truth is 1.",
        ),
    ],
    hints=[
        "Draw a line between the flagged samples and the cleared ones. Which side is 0.50 on?",
        "Five samples are flagged. Their 1s are TP and their 0s are FP. Do the same for the other five.",
    ],
    reasoning="The five scores from 0.50 up are flagged: three positives (TP) and two negatives (FP). The "
    "five below are cleared: one positive (FN) and four negatives (TN). The counts add up to ten.",
)


def _count_outcomes(y: np.ndarray, scores: np.ndarray, threshold: float) -> tuple[int, int, int, int]:
    positive, flagged = y == 1, scores >= threshold
    tp = np.sum(positive & flagged)
    fn = np.sum(positive & ~flagged)
    fp = np.sum(~positive & flagged)
    tn = np.sum(~positive & ~flagged)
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
            "You flag a sample only when its score is *above* the threshold. One that equals it is flagged "
            "too: use `>=`.",
        ),
        (
            lambda y, s, t: _count_outcomes(s >= t, y, 1),
            "Your second and third counts have changed places. FN, the positives that were cleared, comes "
            "before FP, the negatives that were flagged.",
        ),
        (
            lambda y, s, t: _count_outcomes(y, s < t, 1),
            "You flag the low scores. A high score speaks for the positive class.",
        ),
        (
            lambda y, s, t: _count_outcomes(y, s, 0.5),
            "Your function always cuts at 0.5. Use the `threshold` that it is given.",
        ),
        (
            lambda y, s, t: tuple((y == truth) & ((s >= t) == said) for truth in (1, 0) for said in (1, 0)),
            "Those are the right samples, but as arrays of `True` and `False`. Count each with `np.sum`.",
        ),
    ],
    hints=[
        "Make two arrays of booleans: `y == 1`, and one that says which samples are flagged.",
        "On such arrays `&` is *and*, `~` is *not*, and `np.sum` counts the `True`s. Put each comparison in "
        "brackets, as in `(a == 1) & (b > 2)`, or Python does the `&` first.",
    ],
    reasoning="Each cell is one combination of two yes-or-no questions, so every sample is counted once.",
)

from_a_report = Calculate(
    answer={"tp": 18, "fn": 12, "fp": 32, "tn": 938},
    mistakes=[
        (
            {"tp": 18, "fn": 32, "fp": 12, "tn": 938},
            "You swapped the two errors. The parts that were pulled but sound are false alarms, FP.",
        ),
        (
            {"tp": 18, "fn": 12, "fp": 32, "tn": 950},
            "950 parts were passed, but that is a column total: it includes the cracked ones that were missed.",
        ),
        (
            {"tp": 18, "fn": 12, "fp": 32, "tn": 970},
            "970 parts were sound, but that is a row total: it includes the sound ones that were pulled.",
        ),
    ],
    hints=[
        "Draw the table with its totals. Is 30 the total of a row, or of a column? And 50?",
        "TP + FN = 30 and TP + FP = 50, and all four cells add up to 1,000.",
    ],
    reasoning="The cracked row gives FN = 30 − 18 = 12, the pulled column gives FP = 50 − 18 = 32, and TN is "
    "what is left of 1,000. Once the totals are known, one cell settles the other three.",
)


def _could_not_follow(answer: tuple[int, int, int, int]) -> str | None:
    """Say why an answer is not a matrix that no higher threshold can make of TP 6, FN 2, FP 5, TN 7."""
    if np.shape(counts := _counts(answer)) != (4,):
        return "Give four whole numbers, 0 or more, in the order TP, FN, FP, TN."
    cm = ConfusionMatrix(*counts)
    if (cm.positives, cm.negatives) != (8, 12):
        return "That changes the row totals. Keep the same 8 positives and 12 negatives."
    if cm.tp + cm.fp >= 11:
        return f"That flags {cm.tp + cm.fp} samples, and the task asks for fewer than 11."
    if cm.tp <= 6 and cm.fp <= 5:
        return (
            f"A higher threshold could do that, by clearing {6 - cm.tp} of the flagged positives and "
            f"{5 - cm.fp} of the flagged negatives. Which move can it never make?"
        )
    return None


impossible_matrix = Construct(
    answer=(7, 1, 2, 10),
    fault=_could_not_follow,
    mistakes=[
        ((6, 2, 0, 12), "A higher threshold could do that"),
        ((7, 2, 2, 7), "changes the row totals"),
        ((7, 1, 5, 7), "asks for fewer than 11"),
    ],
    hints=[
        "When the threshold rises, can a sample that was cleared become flagged?",
        "Let one cell of the flagged column grow, and shrink the other by more.",
    ],
    reasoning="A higher threshold only moves samples from the flagged column to the cleared one, so neither TP "
    "nor FP can grow. To gain true positives *and* lose false ones, you need different scores.",
)
