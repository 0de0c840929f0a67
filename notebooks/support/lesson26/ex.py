"""Exercises for lesson 26, a model as the judge."""

from __future__ import annotations

import numpy as np

from fmlearn.exercises import Calculate, Choose, Derive, Implement
from fmlearn.language import tr

lenient_judge = Calculate(
    labels=[tr("Agreement with people"), tr("Reported pass rate")],
    answer={"agreement": 0.902, "reported": 0.962},
    places=3,
    mistakes=[
        (
            {"agreement": 0.59, "reported": 0.962},
            tr("You gave the two classes equal weight. Nine claims in ten are supported."),
        ),
        (
            {"agreement": 0.962, "reported": 0.902},
            tr("Those are the wrong way round. An unsupported claim that passes is a disagreement."),
        ),
        (
            {"agreement": 0.902, "reported": 0.882},
            tr("The judge cannot tell which of its passes are mistakes. It reports the false ones too."),
        ),
    ],
    hints=[
        tr("Imagine 1,000 claims, of which 900 are supported. Fill in the four counts."),
        tr("Agreement counts TP and TN. The reported pass rate counts TP and FP."),
    ],
    reasoning=tr(
        "Of 1,000 claims it passes 882 good ones and 80 bad ones, and fails 20 bad ones. So it "
        "agrees with people on 902, only two more than passing every claim would. It reports 38 bad "
        "claims, but there are 100."
    ),
)


def _corrected(verdicts: np.ndarray, audit_y: np.ndarray, audit_verdicts: np.ndarray) -> float:
    tpr = audit_verdicts[audit_y == 1].mean()
    fpr = audit_verdicts[audit_y == 0].mean()
    return np.clip((verdicts.mean() - fpr) / (tpr - fpr), 0, 1)


def _solve(q: float, of_passes: np.ndarray, of_fails: np.ndarray) -> float:
    return (q - of_fails.mean()) / (of_passes.mean() - of_fails.mean())


_AUDIT = np.array([1, 1, 1, 1, 1, 0, 0, 0, 0]), np.array([1, 1, 1, 1, 0, 1, 0, 0, 0])

corrected = Implement(
    answer=_corrected,
    cases=[
        (np.array([1, 1, 0]), *_AUDIT),
        (np.array([1, 0, 0, 1, 0]), np.array([1, 1, 0, 0, 0, 0]), np.array([1, 1, 1, 0, 0, 0])),
        (np.array([1, 0]), np.array([1, 1, 1, 0]), np.array([1, 1, 0, 0])),
        (np.array([1, 1, 1]), *_AUDIT),
        (np.array([0, 0, 0, 0, 1]), *_AUDIT),
    ],
    mistakes=[
        (
            lambda v, y, a: _solve(v.mean(), a[y == 1], a[y == 0]),
            tr("Your answer can leave the range from 0 to 1. Limit it with `np.clip`."),
        ),
        (
            lambda v, y, a: _corrected(a, y, a),
            tr(
                "You took $q$ from the audit, which gives back the audit's own pass rate. Take it from "
                "`verdicts`."
            ),
        ),
        (
            lambda v, y, a: _corrected(v, a, y),
            tr("You split the audit by the verdict. TPR and FPR split it by the people's label."),
        ),
    ],
    hints=[
        tr(
            "The TPR is the mean of `audit_verdicts` where `audit_y == 1`. The FPR is its mean on the "
            "other rows."
        ),
        tr(
            "Subtract the FPR from `verdicts.mean()`, divide by TPR minus FPR, and pass the result to "
            "`np.clip`."
        ),
    ],
    reasoning=tr(
        "Treat a clipped result as a warning. On average, a judge's pass rate lies between its FPR "
        "and its TPR. So either the audit was unlucky, or the judge behaves differently on these "
        "claims."
    ),
)

best_weight = Derive(
    symbols="V_y V_v C",
    answer="C / V_v",
    mistakes=[
        ("C / V_y", tr(r"The variance that goes with $\lambda^2$ is that of the verdicts.")),
        ("2 * C / V_v", tr(r"The derivative of $\lambda^2$ has a factor of 2 as well.")),
        ("V_y - C**2 / V_v", tr(r"That is the smallest variance. Give the $\lambda$ that reaches it.")),
    ],
    hints=[
        tr(r"This is a parabola in $\lambda$ that opens upwards. Where is its slope zero?"),
        tr(r"The derivative is $-2C + 2\lambda V_v$."),
    ],
    reasoning=tr(
        "It is the slope of the least-squares line that predicts the label from the verdict. A judge "
        "that knows nothing has $C = 0$, and is ignored."
    ),
)

which_system = Choose(
    answer="keep the old",
    mistakes=[
        (
            "ship the new",
            tr(
                "The judge does prefer it. But look at the two audits: does the judge treat the systems "
                "alike?"
            ),
        ),
        (
            "cannot tell",
            tr(
                "The Rogan-Gladen intervals are too wide to tell. But each system has its own random audit, "
                "so you can start from the labels."
            ),
        ),
    ],
    hints=[
        tr(
            "People passed TP + FN of each 400. The judge passed about its usual share of both audits, "
            "so PPI would hardly move those estimates."
        ),
        tr("A share $p$ of 400 has the variance $p(1 - p)/400$. Add the two, and take the square root."),
    ],
    reasoning=tr(
        "People passed 80% of the old system's claims and 70% of the new one's. The difference is "
        "0.10, give or take 0.06 by the labels alone, and PPI only narrows that interval. The judge "
        "prefers the worse system because it passes more of that system's claims, both good and bad. "
        "Its TPR rises from 78% to 86%, and its FPR from 24% to 42%. Each change adds between 5 and "
        "6 points to the new system's reported pass rate."
    ),
)
