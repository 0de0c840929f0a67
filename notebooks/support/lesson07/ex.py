"""Exercises for lesson 07, precision and recall curves."""

from __future__ import annotations

import numpy as np

from fmlearn.exercises import Calculate, Choose, Derive, Implement
from fmlearn.language import tr

weight_back = Calculate(
    labels=[tr("Recall"), tr("Precision")],
    answer={"recall": 0.6, "precision": 1 / 6},
    places=2,
    mistakes=[
        (
            {"recall": 0.6, "precision": 0.8},
            tr("The TPR and FPR would stay the same. But there would be 20 times as many false alarms."),
        ),
        (
            {"recall": 0.6, "precision": 0.04},
            tr(
                "You multiplied all the positive predictions by 20. Multiply only the false alarms, because "
                "no positive was left out."
            ),
        ),
        (
            {"recall": 0.6, "precision": 0.2},
            tr(
                "Nearly. Did you divide TP by FP? Precision divides by all the positive predictions, TP + FP."
            ),
        ),
        (
            {"recall": 0.03, "precision": 1 / 6},
            tr("Recall is a share of the positives, and they were all there already."),
        ),
    ],
    hints=[
        tr(
            "Imagine 10 of their positive predictions. How many are positives, and how many are false alarms?"
        ),
        tr("Which of TP, FN and FP grow when the other negatives come back, and by what factor?"),
    ],
    reasoning=tr(
        "For every 8 TP they saw 2 false alarms. With every negative, they would see 40, so the "
        "precision is 8/48 = 0.17. TP and FN do not change, and so neither does the recall: the "
        "point moves straight down."
    ),
)


def _best_recall(precision: np.ndarray, recall: np.ndarray, floor: float) -> float:
    return np.max(recall[precision >= floor], initial=0)


_PRECISION = np.array([1, 1 / 2, 2 / 3, 3 / 4, 3 / 5, 3 / 6, 4 / 7])
_RECALL = np.array([1, 1, 2, 3, 3, 3, 4]) / 4

best_recall = Implement(
    answer=_best_recall,
    cases=[
        (np.array([1, 0.5]), np.array([1.0, 1.0]), 0.9),
        (np.array([1, 1, 2 / 3]), np.array([0.5, 1.0, 1.0]), 0.9),
        (_PRECISION, _RECALL, 0.7),
        (_PRECISION, _RECALL, 0.75),
        (_PRECISION, _RECALL, 0.55),
        (_PRECISION, _RECALL, 0.5),
        (np.array([0, 0.5]), np.array([0.0, 1.0]), 0.8),
    ],
    mistakes=[
        (
            lambda p, r, floor: _best_recall(np.minimum.accumulate(p), r, floor),
            tr(
                "You stop the first time that precision dips below the floor. The curve is jagged, and may "
                "recover."
            ),
        ),
        (
            lambda p, r, floor: np.max(r[p > floor], initial=0),
            tr("You reject a precision that equals the floor. That is good enough: use `>=`."),
        ),
        (
            lambda p, r, floor: np.max(r[p >= floor]),
            tr("Your function fails when no threshold is precise enough. It should then return 0."),
        ),
    ],
    hints=[
        tr("Look at every point of the curve, and not only at those before the first dip."),
        tr("`recall[precision >= floor]` keeps the points that are precise enough. It may be empty."),
    ],
    reasoning=tr(
        "Precision does not fall steadily, so the thresholds that meet the floor need not be next to "
        "each other. Remember that a small peak in the curve is partly chance, so its precision may "
        "be lower on new samples."
    ),
)

halfway = Calculate(
    labels=[tr("Precision")],
    answer=0.125,
    places=2,
    mistakes=[
        (
            0.3,
            tr(
                "That is halfway along the straight line from 0.5 to 0.1. Average the *counts*, and then "
                "divide."
            ),
        ),
        (
            0.1,
            tr(
                "That is the precision of the lower threshold. Only half of the tied samples are predicted "
                "positive."
            ),
        ),
        (
            10 / 77.5,
            tr(
                "You halved all 135 false alarms. The first 5 are always predicted positive. Halve only the "
                "130 in the tie."
            ),
        ),
        (10 / 70, tr("You divided TP by FP. Precision divides by all the positive predictions, TP + FP.")),
    ],
    hints=[
        tr(
            "A recall of 0.5 means TP = 10. What share of the tied samples must be predicted positive to "
            "get there?"
        ),
        tr("The same share of the 130 tied negatives will be predicted positive."),
    ],
    reasoning=tr(
        "Half the tie adds 5 positives and 65 false alarms, so TP = 10, FP = 70 and the precision is "
        "10/80. The straight line gives 0.3, more than twice as much."
    ),
)

worst_curve = Derive(
    symbols="recall pi",
    answer="pi * recall / (pi * recall + 1 - pi)",
    mistakes=[
        (
            "pi",
            tr("That is the precision of random guessing. The worst model reaches it only at a recall of 1."),
        ),
        ("pi * recall", tr("That divides TP by all the samples. Divide by the positive predictions.")),
        (
            "0",
            tr(
                "Precision is 0 only until the first positive is found. To have any recall, it must find "
                "some."
            ),
        ),
    ],
    hints=[
        tr("By the time this model finds its first positive, what is its FPR?"),
        tr("Put TPR = recall and FPR = 1 into the formula that turns an ROC point into a precision."),
    ],
    reasoning=tr(
        "FPR cannot exceed 1, so no PR curve can go below this one, which rises from 0 to the "
        "prevalence. So when positives are common, even the worst model has a large area under its "
        "PR curve."
    ),
)

welds = Choose(
    answer="precision at 98% recall",
    mistakes=[
        (
            "auc",
            tr(
                "The AUC averages over all the cracks. A model can rank 45 of them perfectly, rank the other "
                "five very low, and still have a high AUC."
            ),
        ),
        (
            "average precision",
            tr(
                "The cracks are rare, but AP is mostly about the top of the list, and the inspector's work "
                "is set by the last cracks to be found."
            ),
        ),
        (
            "precision in the top 20",
            tr(
                "That suits someone who can open only 20 welds. This inspector must go on until nearly every "
                "crack is found."
            ),
        ),
    ],
    hints=[
        tr("How far down the list will the inspector have to go?"),
        tr("Do you need a summary of the whole curve?"),
    ],
    reasoning=tr(
        "The recall is fixed by the job, and the precision there says how many welds must be opened. "
        "That precision depends on the hardest one or two cracks in 50, so ask for a test set with "
        "many more cracks than this one has."
    ),
)
