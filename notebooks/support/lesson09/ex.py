"""Exercises for lesson 09, choosing a threshold."""

from __future__ import annotations

import numpy as np

from fmlearn.exercises import Choose, Derive, Implement

inspection = Derive(
    symbols="k m",
    ranges={"k": (1, 5), "m": (5, 25)},
    answer="k / m",
    mistakes=[
        (
            "k / (k + m)",
            "That is the formula for when a TP is free. Here the factory pays for the inspection of a cracked "
            "part too.",
        ),
        (
            "k / (m - k)",
            "A miss does cost m − k more than a TP. But that is the ratio of the two errors' costs, and "
            "the threshold divides by their sum.",
        ),
        ("m / k", "That is upside down, and more than 1. A costlier miss should *lower* the threshold."),
        ("1 - k / m", "That is the probability that the part is sound. Give the probability of a crack."),
    ],
    hints=[
        "Write down the expected cost of each action for a part whose probability of a crack is $p$.",
        "Inspecting costs $k$ whatever $p$ is. When is that no more than the expected cost of not inspecting?",
    ],
    reasoning=r"Inspect when $k \le pm$. The lesson's formula agrees if each cost is read as the *extra* cost of "
    "the wrong decision: a false alarm wastes $k$, and a miss costs $m - k$ more than a true positive.",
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
        # In floating point, (1 - 0.8) * 10 is a shade under 2, and 0.28 * 25 is a shade over 7.
        (np.ones(10, dtype=int), np.arange(10.0), 0.8),
        (np.ones(25, dtype=int), np.arange(25.0), 0.28),
    ],
    mistakes=[
        (
            lambda y, s, target: np.quantile(s[y == 1], 1 - target),
            "`np.quantile` interpolates between scores, and can land too high to meet the target. The answer is "
            "always one of the positives' own scores.",
        ),
        (
            lambda y, s, target: np.sort(s[y == 1])[::-1][int(target * y.sum()) - 1],
            "You rounded the number of positives to find *down*, so the recall can fall short. Go down the "
            "positives until `tp / positives` reaches the target.",
        ),
        (
            lambda y, s, target: _threshold_for_recall(np.ones_like(y), s, target),
            "You flag that share of *all* the samples. Recall is a share of the positives.",
        ),
        (
            lambda y, s, target: -_threshold_for_recall(y, -s, target),
            "You count from the lowest score. A threshold flags from the top down.",
        ),
        (
            lambda y, s, target: np.sort(s[y == 1])[-int(np.ceil(target * y.sum()))],
            "Your method is right on paper, but in floating point `0.28 * 25` is 7.000000000000001, so you ask "
            "for 8 TP where 7 will do. Divide instead: compare each recall, `tp / positives`, with the target.",
        ),
        (
            lambda y, s, target: np.sort(s[y == 1])[int((1 - target) * y.sum())],
            "Your method is right on paper, but in floating point `(1 - 0.8) * 10` is 1.9999999999999996, so you "
            "allow 1 miss where you may have 2. Compare each recall, `tp / positives`, with the target itself.",
        ),
    ],
    hints=[
        "Sort the positives' scores from the highest down. What is the recall if you cut at the third of them?",
        "With 4 positives and a target of 0.6, you need 2.4 true positives, which means 3.",
    ],
    reasoning="Recall changes only when the threshold reaches a positive's score, so stop at the first of those "
    "that gives enough. Going lower is not needed, and can only add to the false alarms.",
)

what_to_report = Choose(
    answer="C",
    mistakes=[
        (
            "A",
            "That tunes on the test rows ten times over, each time on only three or four positives, "
            "where luck counts for most.",
        ),
        (
            "B",
            "The models never saw the rows that they scored, but the threshold saw them all. "
            "Its F1 is the peak of a search.",
        ),
        ("D", "Every one of the 100 figures is the peak of a search, so their mean is too high as well."),
    ],
    hints=[
        "The threshold is a fitted parameter, like the model's weights.",
        "Follow one held-out row. Did its label have any say in the threshold that was applied to it?",
    ],
    reasoning="Only in C does a row's label play no part in the model or the threshold that judges it. B is a "
    "good way to *choose* the threshold that you will use, and C tells you how well such a choice does.",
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
            "You divided the probability by `w`. It is the *odds* that the weight multiplied.",
        ),
        (
            lambda q, w: _unweighted(q, 1 / w),
            "You applied the weight a second time. To undo it, divide the odds.",
        ),
        (lambda q, w: q / (1 - q) / w, "Those are the right odds. Now turn them back into a probability."),
        (
            lambda q, w: q - np.log(w),
            r"The shift of $\log w$ is in the log-odds, and not in the probability.",
        ),
    ],
    hints=[
        "Turn `q` into odds, undo what the weight did, and turn the result back.",
        "Odds of $o$ are a probability of $o/(1+o)$. As a check, $q = 0.5$ should give $1/(1+w)$.",
    ],
    reasoning="The weight multiplied the odds by $w$, so we divide them by $w$. With $w = 9$, a confident-looking "
    "0.9 is really an even chance. Check the result with a reliability diagram, since a real model may have "
    "done more than shift.",
)

make_the_call = Choose(
    answer="B",
    mistakes=[
        (
            "A",
            "The clerk could cope, but 0.5 prices a miss like a false alarm, and so does accuracy. Work out "
            "9 FN + FP for each candidate.",
        ),
        (
            "C",
            "That is the formula's threshold, and the cheapest of the four. But add up its flags, TP + FP, and "
            "compare them with the clerk's 15% of 1,368 blocks.",
        ),
        (
            "D",
            "0.1 is the right threshold for calibrated scores, and these are not calibrated. Count the misses, "
            "at 9 each.",
        ),
    ],
    hints=[
        "Each row adds up to 1,368 blocks, so the clerk can look at 205. Which candidates flag more?",
        "Among those that the clerk can manage, take the lowest 9 FN + FP.",
    ],
    reasoning="C costs least, but flags more blocks than the clerk can look at. Of the rest, B is the cheapest. "
    "Tell the archive what C would save, since that is what more of the clerk's time is worth. And as B was "
    "chosen on these rows, measure it on the test rows before you promise a figure.",
)
