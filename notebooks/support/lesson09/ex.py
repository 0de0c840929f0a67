"""Exercises for lesson 09, choosing a threshold."""

from __future__ import annotations

import numpy as np

from fmlearn.exercises import Choose, Derive, Implement
from fmlearn.language import tr

inspection = Derive(
    symbols="k m",
    ranges={"k": (1, 5), "m": (5, 25)},
    answer="k / m",
    mistakes=[
        (
            "k / (k + m)",
            tr(
                "That is the formula for when a TP is free. Here the factory pays for the inspection of a "
                "cracked part too."
            ),
        ),
        (
            "k / (m - k)",
            tr(
                "A miss does cost m − k more than a TP. But that is the ratio of the two errors' costs, and "
                "the threshold divides by their sum."
            ),
        ),
        (
            "m / k",
            tr(
                "That is the reciprocal, and it is more than 1. A costlier miss should *lower* the threshold."
            ),
        ),
        (
            "1 - k / m",
            tr("That is the probability that the part has no crack. Give the probability of a crack."),
        ),
    ],
    hints=[
        tr("Write down the expected cost of each action for a part whose probability of a crack is $p$."),
        tr(
            "Inspecting costs $k$ whatever $p$ is. When is that no more than the expected cost of not "
            "inspecting?"
        ),
    ],
    reasoning=tr(
        r"Inspect when $k \le pm$. The lesson's formula agrees if each cost is read as the *extra* "
        "cost of the wrong decision: a false alarm wastes $k$, and a miss costs $m - k$ more than a "
        "true positive."
    ),
)


def _threshold_for_recall(y: np.ndarray, scores: np.ndarray, target: float) -> float:
    from_the_top = np.sort(scores[y == 1])[::-1]
    recall = np.arange(1, len(from_the_top) + 1) / len(from_the_top)
    return from_the_top[recall >= target][0]


_Y = np.array([0, 1, 1, 0, 1, 0, 1, 0])
_SCORES = np.array([0.1, 0.9, 0.3, 0.8, 0.7, 0.5, 0.6, 0.2])

threshold_for_recall = Implement(
    answer=_threshold_for_recall,
    cases=[
        (np.array([1, 0]), np.array([0.8, 0.3]), 1.0),
        (_Y, _SCORES, 0.5),
        (_Y, _SCORES, 0.6),
        (_Y, _SCORES, 0.9),
        (np.array([1, 1, 1, 0, 1]), np.array([2.0, 2.0, 5.0, 3.0, -1.0]), 0.5),
        (np.array([1, 1, 1, 0, 1]), np.array([2.0, 2.0, 5.0, 3.0, -1.0]), 0.75),
        # In floating point, (1 - 0.8) * 10 is slightly under 2, and 0.28 * 25 is slightly over 7.
        (np.ones(10, dtype=int), np.arange(10.0), 0.8),
        (np.ones(25, dtype=int), np.arange(25.0), 0.28),
    ],
    mistakes=[
        (
            lambda y, s, target: np.quantile(s[y == 1], 1 - target),
            tr(
                "`np.quantile` interpolates between scores, so its result can be too high to meet the "
                "target. The answer is always one of the positives' own scores."
            ),
        ),
        (
            lambda y, s, target: np.sort(s[y == 1])[::-1][int(target * y.sum()) - 1],
            tr(
                "You rounded the number of positives to find *down*, so the recall can be too low. Go down "
                "the positives until `tp / positives` reaches the target."
            ),
        ),
        (
            lambda y, s, target: _threshold_for_recall(np.ones_like(y), s, target),
            tr(
                "You predict positive for that share of *all* the samples. Recall is a share of the "
                "positives."
            ),
        ),
        (
            lambda y, s, target: -_threshold_for_recall(y, -s, target),
            tr("You count from the lowest score. It is the highest scores that are predicted positive."),
        ),
        (
            lambda y, s, target: np.sort(s[y == 1])[-int(np.ceil(target * y.sum()))],
            tr(
                "Your method is right on paper, but in floating point `0.28 * 25` is 7.000000000000001, so "
                "you ask for 8 TP where 7 are enough. Divide instead: compare each recall, `tp / positives`, "
                "with the target."
            ),
        ),
        (
            lambda y, s, target: np.sort(s[y == 1])[int((1 - target) * y.sum())],
            tr(
                "Your method is right on paper, but in floating point `(1 - 0.8) * 10` is "
                "1.9999999999999996, so you allow 1 miss where you may have 2. Compare each recall, `tp / "
                "positives`, with the target itself."
            ),
        ),
    ],
    hints=[
        tr(
            "Sort the positives' scores from the highest down. What is the recall if the third of them "
            "is the threshold?"
        ),
        tr("With 4 positives and a target of 0.6, you need 2.4 true positives, which means 3."),
    ],
    reasoning=tr(
        "Recall changes only when the threshold reaches a positive's score, so stop at the first of "
        "those that gives enough. Going lower is not needed, and can only add to the false alarms."
    ),
)

what_to_report = Choose(
    answer="other folds",
    letters=("own fold", "all folds", "other folds", "many shuffles"),
    mistakes=[
        (
            "own fold",
            tr(
                "That tunes on the test rows ten times. Each fold has only three or four positives, so the "
                "bias is especially large."
            ),
        ),
        (
            "all folds",
            tr(
                "The models were not fitted to the rows that they scored, but the threshold was tuned on all "
                "of them. So this F1 is optimistically biased."
            ),
        ),
        (
            "many shuffles",
            tr("Each of the 100 results is optimistically biased, so their mean is too high as well."),
        ),
    ],
    hints=[
        tr("The threshold is a fitted parameter, like the model's weights."),
        tr("Follow one held-out row. Was its label used to choose the threshold that was applied to it?"),
    ],
    reasoning=tr(
        "Only with `other folds` is a row's label kept out of both the model and the threshold that "
        "are tested on it. Use `all folds` to *choose* your final threshold, and `other folds` to "
        "estimate how well it does."
    ),
)


def _unweighted(q: float, w: float) -> float:
    odds = q / (1 - q) / w
    return odds / (1 + odds)


unweighted = Implement(
    answer=_unweighted,
    cases=[(0.5, 1.0), (0.5, 9.0), (0.9, 9.0), (0.2, 4.0), (0.3, 0.5)],
    mistakes=[
        (
            lambda q, w: q / w,
            tr("You divided the probability by `w`. It is the *odds* that the weight multiplied."),
        ),
        (
            lambda q, w: _unweighted(q, 1 / w),
            tr("You applied the weight a second time. To undo it, divide the odds."),
        ),
        (
            lambda q, w: q / (1 - q) / w,
            tr("Those are the right odds. Now turn them back into a probability."),
        ),
        (
            lambda q, w: q - np.log(w),
            tr(r"The shift of $\log w$ is in the log-odds, and not in the probability."),
        ),
    ],
    hints=[
        tr("Turn `q` into odds, undo what the weight did, and turn the result back."),
        tr("Odds of $o$ are a probability of $o/(1+o)$. As a check, $q = 0.5$ should give $1/(1+w)$."),
    ],
    reasoning=tr(
        "The weight multiplied the odds by $w$, so we divide them by $w$. With $w = 9$, a "
        "confident-looking 0.9 is really an even chance. Check the result with a reliability "
        "diagram, since a real model may have done more than shift the log-odds."
    ),
)

make_the_call = Choose(
    answer="logistic 0.2",
    letters=("logistic 0.5", "logistic 0.2", "logistic 0.1", "naive Bayes 0.1"),
    mistakes=[
        (
            "logistic 0.5",
            tr(
                "The clerk would have enough time. But the threshold 0.5 gives both mistakes the same cost, "
                "as accuracy does. Work out 9 FN + FP for each candidate."
            ),
        ),
        (
            "logistic 0.1",
            tr(
                "That is the formula's threshold, and the cheapest of the four. But add up its positive "
                "predictions, TP + FP, and compare them with the clerk's 15% of 1,368 blocks."
            ),
        ),
        (
            "naive Bayes 0.1",
            tr(
                "0.1 is the right threshold for calibrated scores, and these are not calibrated. Count the "
                "misses, at 9 each."
            ),
        ),
    ],
    hints=[
        tr(
            "Each row adds up to 1,368 blocks, so the clerk can look at 205. Which candidates predict "
            "more positives?"
        ),
        tr("Among those that the clerk can manage, take the lowest 9 FN + FP."),
    ],
    reasoning=tr(
        "The logistic regression at 0.1 costs least, but it has more positive predictions than the "
        "clerk can look at. Of the rest, the threshold 0.2 costs least. Tell the archive what 0.1 "
        "would save, because that is the value of more time for the clerk. We chose on the "
        "validation set, so report the result on the test set."
    ),
)
