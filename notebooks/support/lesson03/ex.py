"""Exercises for lesson 03, accuracy and the four rates."""

from __future__ import annotations

import numpy as np

from fmlearn.exercises import Calculate, Choose, Construct, Derive, Implement
from fmlearn.exercises.kinds import _counts
from fmlearn.language import tr
from fmlearn.metrics import ConfusionMatrix

_ALARM = {"acc": 0.89, "tpr": 0.85, "fnr": 0.15, "tnr": 0.9, "fpr": 0.1}

smoke_alarm = Calculate(
    labels=[tr("Accuracy"), "TPR", "FNR", "TNR", "FPR"],
    answer=_ALARM,
    places=2,
    mistakes=[
        (
            _ALARM | {"fnr": 0.1, "fpr": 0.15},
            tr(
                "You swapped the error rates. A false positive is a harmless occasion on which the alarm "
                "sounded."
            ),
        ),
        (
            _ALARM | {"acc": 0.875},
            tr(
                "Your accuracy is the plain mean of TPR and TNR. Count the correct outcomes among all 200 "
                "tests."
            ),
        ),
        (
            {"acc": 0.89, "tpr": 0.17, "fnr": 0.03, "tnr": 0.72, "fpr": 0.08},
            tr(
                "You divided every cell by 200. A rate is a share of its own row: the 40 fires, or the other "
                "160."
            ),
        ),
        (
            {"acc": 0.89, "tpr": 0.68, "fnr": 0.04, "tnr": 0.96, "fpr": 0.32},
            tr(
                "You divided by the column totals. A rate is a share of a row, which holds the samples with "
                "one true label."
            ),
        ),
    ],
    hints=[
        tr("Write the matrix first. The top row adds up to 40 and the bottom row to 160."),
        tr("TP = 34 and FP = 16. Divide each cell by its row's total, and the diagonal by 200."),
    ],
    reasoning=tr(
        "The fires split into 34 and 6 of 40, and the harmless occasions into 16 and 144 of 160. "
        "Accuracy is 178/200, which is nearer to the TNR than to the TPR. We will see why shortly."
    ),
)


def _error_rates(tp: int, fn: int, fp: int, tn: int) -> tuple[float, float]:
    fpr = fp / (fp + tn)
    fnr = fn / (fn + tp)
    return fpr, fnr


error_rates = Implement(
    answer=_error_rates,
    starter=lambda tp, fn, fp, tn: (fp / (fp + tp), fn / (fn + tn)),
    cases=[(3, 1, 2, 8), (5, 0, 1, 3), (0, 4, 0, 6), (95, 25, 7, 215)],
    mistakes=[
        (
            lambda tp, fn, fp, tn: (fp / (fp + tn), fn / (fn + tn)),
            tr(
                "The FPR is now right, but the FNR is still a share of the negative predictions. Which row "
                "holds the misses?"
            ),
        ),
        (
            lambda tp, fn, fp, tn: (fp / (fp + tp), fn / (fn + tp)),
            tr(
                "The FNR is now right, but the FPR is still a share of the positive predictions. Which row "
                "holds FP?"
            ),
        ),
        (
            lambda tp, fn, fp, tn: (fp / (tp + fn), fn / (fp + tn)),
            tr(
                "Each error is divided by the wrong row. False positives are negative samples, and misses "
                "are positive samples."
            ),
        ),
        (
            lambda tp, fn, fp, tn: (fn / (fn + tp), fp / (fp + tn)),
            tr("Both rates are right, but in the wrong order. Return the FPR first."),
        ),
    ],
    hints=[
        tr("Say in words which samples `fp + tp` counts. Is that a row or a column?"),
        tr("Both lines are wrong. FP is in the same row as TN."),
    ],
    reasoning=tr(
        "The function divided by columns. In the author's test every row and column added up to 50, "
        "which hid the fault. Test a metric on a matrix whose four cells all differ."
    ),
)

blood_bank = Choose(
    answer="FNR",
    mistakes=[
        ("TPR", tr("That is the right row, but the rule puts a *lower* limit on the TPR, of 0.999.")),
        ("FPR", tr("The FPR counts clean donations that are thrown away. The rule is about infected ones.")),
        (
            "TNR",
            tr(
                "An undetected donation is predicted negative, but the TNR looks only at donations that "
                "really are clean."
            ),
        ),
        (
            "ACC",
            tr("If infection is rare, a test could miss every infected donation and still be very accurate."),
        ),
    ],
    hints=[
        tr('The words after "of every" name the total. Which row is that?'),
        tr("An infected donation that goes undetected is a positive that was predicted negative."),
    ],
    reasoning=tr(
        "The rule says FNR ≤ 0.001. Discarding every donation would satisfy it, so a complete "
        "requirement also needs a limit for the negatives, on the FPR."
    ),
)

break_even = Derive(
    symbols="TPR FPR",
    answer="FPR / (TPR + FPR)",
    mistakes=[
        (
            "TPR / (TPR + FPR)",
            tr(r"That is $1 - \pi$, the share of negatives. Solve for the share of positives."),
        ),
        (
            "FPR / TPR",
            tr(r"That is $\pi/(1 - \pi)$, the ratio of positives to negatives. One more step gives $\pi$."),
        ),
        (
            "(1 - FPR) / (1 + TPR - FPR)",
            tr(
                r"You used FPR where the formula for accuracy has TNR. Put $\mathrm{TNR} = 1 - \mathrm{FPR}$."
            ),
        ),
    ],
    hints=[
        tr(r"Always predicting negative has the accuracy $1 - \pi$. Set the boxed formula equal to that."),
        tr(
            r"Put $\mathrm{TNR} = 1 - \mathrm{FPR}$ and cancel $1 - \pi$ from both sides. Then collect "
            r"the terms in $\pi$."
        ),
    ],
    reasoning=tr(
        r"The equation reduces to $\pi \cdot \mathrm{TPR} = (1 - \pi) \cdot \mathrm{FPR}$. So the two "
        "accuracies are equal when the classifier has as many true positives as false alarms. For "
        "the biopsy model that is at 0.0315 / (0.7917 + 0.0315), or 3.8%."
    ),
)


def _no_reversal(answer: tuple[int, ...]) -> str | None:
    """Say why the first of two matrices is not better on both rates and worse on accuracy."""
    if np.shape(counts := _counts(answer)) != (8,):
        return tr("Give each hospital four whole numbers, 0 or more, in the order TP, FN, FP, TN.")
    first, second = ConfusionMatrix(*counts[:4]), ConfusionMatrix(*counts[4:])
    if not all(cm.positives and cm.negatives for cm in (first, second)):
        return tr("Each hospital needs some positives and some negatives, or one of its rates is undefined.")
    for name, ours, theirs in [("TPR", first.tpr, second.tpr), ("TNR", first.tnr, second.tnr)]:
        if ours <= theirs:
            return tr(
                "The first hospital's {name} must be the higher, but it is {ours:.3f} against {theirs:.3f}.",
                name=name,
                ours=ours,
                theirs=theirs,
            )
    if first.accuracy >= second.accuracy:
        return tr(
            "The rates are as asked, but the first is not less accurate: {first:.3f} against "
            "{second:.3f}. Give the two hospitals different prevalences.",
            first=first.accuracy,
            second=second.accuracy,
        )
    return None


two_hospitals = Construct(
    labels=[
        tr("First hospital's TP"),
        tr("First hospital's FN"),
        tr("First hospital's FP"),
        tr("First hospital's TN"),
        tr("Second hospital's TP"),
        tr("Second hospital's FN"),
        tr("Second hospital's FP"),
        tr("Second hospital's TN"),
    ],
    answer=(60, 40, 1, 19, 5, 5, 10, 90),
    fault=_no_reversal,
    mistakes=[
        ((9, 1, 1, 9, 8, 2, 2, 8), "not less accurate"),
        ((5, 5, 1, 9, 8, 2, 2, 8), "TPR must be the higher"),
        ((9, 1, 5, 5, 8, 2, 2, 8), "TNR must be the higher"),
    ],
    hints=[
        tr("It cannot be done if the two hospitals have the same prevalence."),
        tr(
            "Let both classifiers be poor on positives and good on negatives. Which hospital should see "
            "mostly positives?"
        ),
    ],
    reasoning=tr(
        "Take `first = (60, 40, 1, 19)` and `second = (5, 5, 10, 90)`. The first hospital has TPR "
        "0.60 and TNR 0.95. The second has only 0.50 and 0.90. But most patients of the first are "
        "positives, the harder class. So its accuracy is 0.66, against 0.86. This reversal is an "
        "example of Simpson's paradox. It is why you cannot compare accuracies from test sets with "
        "different prevalences."
    ),
)
