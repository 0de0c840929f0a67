"""Exercises for lesson 05, one number."""

from __future__ import annotations

import numpy as np

from fmlearn.exercises import Calculate, Choose, Construct, Derive
from fmlearn.exercises.kinds import _counts
from fmlearn.language import tr
from fmlearn.metrics import ConfusionMatrix

lean_each_way = Calculate(
    labels=[tr("F with β = 0.5"), tr("F with β = 1"), tr("F with β = 2")],
    answer=(4 / 9, 8 / 15, 2 / 3),
    places=2,
    mistakes=[
        (
            (2 / 3, 8 / 15, 4 / 9),
            tr(
                r"You gave the weight $\beta^2$ to precision. A large $\beta$ should move $F$ towards the "
                "recall."
            ),
        ),
        ((0.48, 8 / 15, 0.6), tr(r"You used $\beta$ where the formula has $\beta^2$.")),
        (
            (0.48, 0.6, 0.72),
            tr("Those are ordinary weighted means. Average the reciprocals, and then take the reciprocal."),
        ),
    ],
    hints=[
        tr(r"The three values of $\beta^2$ are 0.25, 1 and 4."),
        tr(
            r"For $\beta = 2$, the numerator is $5 \times 0.4 \times 0.8$ and the denominator is $4 "
            r"\times 0.4 + 0.8$."
        ),
    ],
    reasoning=tr(
        "They are 0.4/0.9, 0.64/1.2 and 1.6/2.4. All lie between $P$ and $R$, and they move from the "
        r"precision towards the recall as $\beta$ grows."
    ),
)

energy = Derive(
    symbols="TP FN FP beta",
    answer="(beta**2 * FN + FP) / TP",
    mistakes=[
        (
            "(FN + beta**2 * FP) / TP",
            tr(r"The weight $\beta^2$ belongs to the misses, because they lower the recall."),
        ),
        (
            "beta**2 * FN + FP",
            tr(
                "When you divide the numerator and the denominator by TP, you must divide FN and FP by it "
                "too."
            ),
        ),
        ("(beta * FN + FP) / TP", tr(r"The weight of a miss is $\beta^2$, not $\beta$.")),
        ("(FN + FP) / TP", tr(r"That is right for $\beta = 1$. Keep the weight on the misses.")),
    ],
    hints=[
        tr(r"Start from the boxed formula. What must you divide its numerator by, to leave $1 + \beta^2$?"),
        tr(r"Divide the numerator and the denominator by TP. The new denominator is $1 + \beta^2 + E$."),
    ],
    reasoning=tr(
        r"$E$ is the weighted number of errors for each TP. $F_\beta$ falls whenever $E$ rises. So to "
        r"maximise $F_\beta$ is to minimise $E$. That is how Part II will train a classifier."
    ),
)


def _not_flattered(answer: tuple[int, int, int, int]) -> str | None:
    """Say why an answer is not a matrix with an F1 of 0.9 or more and a negative J."""
    if np.shape(counts := _counts(answer)) != (4,):
        return tr("Give four whole numbers, 0 or more, in the order TP, FN, FP, TN.")
    cm = ConfusionMatrix(*counts)
    if not (cm.positives and cm.negatives):
        return tr("J is undefined unless there are both positives and negatives.")
    if cm.f1 < 0.9:
        return tr("F1 is only {f1:.3f}. It needs TP to be large beside both kinds of error.", f1=cm.f1)
    if cm.youden_j == 0:
        return tr("J is exactly 0, which is as good as guessing. Make the classifier a little worse.")
    if cm.youden_j > 0:
        return tr(
            "J is {youden_j:.3f}, which is better than guessing. Which cell can shrink without hurting F1?",
            youden_j=cm.youden_j,
        )
    return None


flattered_by_f1 = Construct(
    labels=["TP", "FN", "FP", "TN"],
    answer=(90, 5, 5, 0),
    fault=_not_flattered,
    mistakes=[
        ((90, 5, 5, 90), "better than guessing"),
        ((95, 0, 5, 0), "exactly 0"),
        ((5, 10, 10, 5), "F1 is only"),
        ((90, 5, 0, 0), "undefined"),
    ],
    hints=[
        tr("At what sort of prevalence does always predicting positive give a high F1?"),
        tr("Take 95 positives and 5 negatives. Predict positive for all of them, and then add a few misses."),
    ],
    reasoning=tr(
        "With (90, 5, 5, 0), every negative is predicted positive, and five positives are missed. F1 "
        "is 0.95 and J is −0.05.  When positives are the large majority, F1 says little about "
        "telling the classes apart."
    ),
)

choose_a_judge = Choose(
    answer="F2",
    mistakes=[
        ("accuracy", tr("Millions of true negatives would push every candidate's accuracy towards 1.")),
        (
            "F0.5",
            tr(
                r"F does ignore the extra files, but $\beta < 1$ favours precision, and here a miss is worse."
            ),
        ),
        ("F1", tr("F1 does ignore the extra files, but it weighs a miss and a false alarm alike.")),
        (
            "J",
            tr(
                "The extra files would drive every FPR towards 0. J would become plain recall, and the "
                "lawyer's time would count for nothing."
            ),
        ),
        ("MCC", tr("MCC changes with TN, and it has no way to say that a miss is the worse error.")),
    ],
    hints=[
        tr("Which cell do the irrelevant files go into, and which metrics leave that cell out?"),
        tr(r"Does a large or a small $\beta$ put more weight on misses?"),
    ],
    reasoning=tr(
        "Only the F measures ignore the true negatives. Among them, only F2 weighs a miss more than "
        "a false alarm.  Whether 2 is the right β is a question for the lawyer."
    ),
)
