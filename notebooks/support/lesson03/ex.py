"""Exercises for lesson 03, accuracy and the four rates."""

from __future__ import annotations

import numpy as np

from fmlearn.exercises import Calculate, Choose, Construct, Derive, Implement
from fmlearn.exercises.kinds import _counts
from fmlearn.metrics import ConfusionMatrix

_ALARM = {"acc": 0.89, "tpr": 0.85, "fnr": 0.15, "tnr": 0.9, "fpr": 0.1}

smoke_alarm = Calculate(
    answer=_ALARM,
    places=2,
    mistakes=[
        (
            _ALARM | {"fnr": 0.1, "fpr": 0.15},
            "You swapped the error rates. A false positive is a harmless occasion on which the alarm sounded.",
        ),
        (
            _ALARM | {"acc": 0.875},
            "Your accuracy is the plain mean of TPR and TNR. Count the correct outcomes among all 200 tests.",
        ),
        (
            {"acc": 0.89, "tpr": 0.17, "fnr": 0.03, "tnr": 0.72, "fpr": 0.08},
            "You divided every cell by 200. A rate is a share of its own row: the 40 fires, or the other 160.",
        ),
        (
            {"acc": 0.89, "tpr": 0.68, "fnr": 0.04, "tnr": 0.96, "fpr": 0.32},
            "You divided by the column totals. A rate is a share of its row, which counts the truth.",
        ),
    ],
    hints=[
        "Write the matrix first. The top row adds up to 40 and the bottom row to 160.",
        "TP = 34 and FP = 16. Divide each cell by its row's total, and the diagonal by 200.",
    ],
    reasoning="The fires split into 34 and 6 of 40, and the harmless occasions into 16 and 144 of 160. Accuracy "
    "is 178/200, which is nearer to the TNR than to the TPR. We will see why shortly.",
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
            "The FPR is mended, but the FNR is still a share of the cleared samples. Which row holds the misses?",
        ),
        (
            lambda tp, fn, fp, tn: (fp / (fp + tp), fn / (fn + tp)),
            "The FNR is mended, but the FPR is still a share of the flagged samples. Which row holds FP?",
        ),
        (
            lambda tp, fn, fp, tn: (fp / (tp + fn), fn / (fp + tn)),
            "Each error is divided by the other's row. False positives are negatives, and misses are positives.",
        ),
        (
            lambda tp, fn, fp, tn: (fn / (fn + tp), fp / (fp + tn)),
            "Both rates are right, but in the wrong order. Return the FPR first.",
        ),
    ],
    hints=[
        "Say in words which samples `fp + tp` counts. Is that a row or a column?",
        "Both lines are wrong. A false alarm shares its row with TN.",
    ],
    reasoning="The function divided by columns. In the author's test every row and column added up to 50, which "
    "hid the fault. Test a metric on a matrix whose four cells all differ.",
)

blood_bank = Choose(
    answer="FNR",
    mistakes=[
        ("TPR", "That is the right row, but the rule puts a *lower* limit on the TPR, of 0.999."),
        ("FPR", "The FPR counts clean donations that are thrown away. The rule is about infected ones."),
        (
            "TNR",
            "A donation that gets through is cleared, but the TNR looks only at those that really are clean.",
        ),
        (
            "ACC",
            "If infection is rare, a test could let every infected donation through and be very accurate.",
        ),
    ],
    hints=[
        'The words after "of every" name the total. Which row is that?',
        "An infected donation that gets through is a positive that was cleared.",
    ],
    reasoning="The rule says FNR ≤ 0.001. Discarding every donation would satisfy it, so a complete requirement "
    "also needs a limit from the other row, on the FPR.",
)

break_even = Derive(
    symbols="TPR FPR",
    answer="FPR / (TPR + FPR)",
    mistakes=[
        (
            "TPR / (TPR + FPR)",
            r"That is $1 - \pi$, the share of negatives. Solve for the share of positives.",
        ),
        (
            "FPR / TPR",
            r"That is $\pi/(1 - \pi)$, the ratio of positives to negatives. One more step gives $\pi$.",
        ),
        (
            "(1 - FPR) / (1 + TPR - FPR)",
            r"You used FPR where the formula for accuracy has TNR. Put $\mathrm{TNR} = 1 - \mathrm{FPR}$.",
        ),
    ],
    hints=[
        r"Clearing everyone has accuracy $1 - \pi$. Set the boxed formula equal to that.",
        r"Put $\mathrm{TNR} = 1 - \mathrm{FPR}$ and cancel $1 - \pi$ from both sides. Then collect the terms in $\pi$.",
    ],
    reasoning=r"The equation reduces to $\pi \cdot \mathrm{TPR} = (1 - \pi) \cdot \mathrm{FPR}$: the classifier "
    "breaks even when its true positives equal its false alarms. For the biopsy model that is at "
    "0.0315 / (0.7917 + 0.0315), or 3.8%.",
)


def _no_reversal(answer: tuple[int, ...]) -> str | None:
    """Say why the first of two matrices is not better on both rates and worse on accuracy."""
    if np.shape(counts := _counts(answer)) != (8,):
        return "Give each hospital four whole numbers, 0 or more, in the order TP, FN, FP, TN."
    first, second = ConfusionMatrix(*counts[:4]), ConfusionMatrix(*counts[4:])
    if not all(cm.positives and cm.negatives for cm in (first, second)):
        return "Each hospital needs some positives and some negatives, or one of its rates is undefined."
    for name, ours, theirs in [("TPR", first.tpr, second.tpr), ("TNR", first.tnr, second.tnr)]:
        if ours <= theirs:
            return (
                f"The first hospital's {name} must be the higher, but it is {ours:.3f} against {theirs:.3f}."
            )
    if first.accuracy >= second.accuracy:
        return (
            f"The rates are as asked, but the first is no less accurate: {first.accuracy:.3f} against "
            f"{second.accuracy:.3f}. Give each hospital a different mix, so that the weights favour the second."
        )
    return None


two_hospitals = Construct(
    answer=(60, 40, 1, 19, 5, 5, 10, 90),
    fault=_no_reversal,
    mistakes=[
        ((9, 1, 1, 9, 8, 2, 2, 8), "no less accurate"),
        ((5, 5, 1, 9, 8, 2, 2, 8), "TPR must be the higher"),
        ((9, 1, 5, 5, 8, 2, 2, 8), "TNR must be the higher"),
    ],
    hints=[
        "It cannot be done if the two hospitals have the same prevalence.",
        "Let both classifiers be poor on positives and good on negatives. Which hospital should see mostly positives?",
    ],
    reasoning="Take `first = (60, 40, 1, 19)` and `second = (5, 5, 10, 90)`. The first has rates of 0.60 and "
    "0.95 against 0.50 and 0.90, but most of its patients are in the hard class, so its accuracy is 0.66 "
    "against 0.86. This reversal is a case of Simpson's paradox, and it is why accuracies from test sets with "
    "different prevalences cannot be compared.",
)
