"""The true share of positives behind the verdicts of a judge who makes mistakes."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from fmlearn.metrics._distributions import mid_p
from fmlearn.metrics._inputs import positive_masks, rows
from fmlearn.metrics.confidence import Interval


def corrected_rate(
    judged: ArrayLike,
    audit_truth: ArrayLike,
    audit_judged: ArrayLike,
    *,
    pos_label: Any = None,
    confidence: float = 0.95,
) -> Interval:
    """The true rate of positives among rows for which we have only a judge's verdicts, ``judged``.

    The audit is a few rows with both the truth and the verdict, and gives the judge's TPR and FPR. The judge
    flags a share q = rate * TPR + (1 - rate) * FPR, so rate = (q - FPR) / (TPR - FPR). The interval counts the
    noise in all three. Draw the audit at random, or at random within each true class. Never choose its rows
    by the judge's verdict, which distorts TPR and FPR.

    >>> truth, verdicts = [1] * 50 + [0] * 50, [1] * 45 + [0] * 5 + [1] * 10 + [0] * 40
    >>> corrected_rate([1] * 410 + [0] * 590, truth, verdicts)
    0.300 (95% interval 0.136 to 0.410, Rogan-Gladen)
    """
    (verdicts,), _ = rows(None, judged=judged)
    audit, _ = rows(None, audit_truth=audit_truth, audit_judged=audit_judged)
    positive, said, flagged = positive_masks(pos_label, *audit, verdicts)
    if positive.all() or not positive.any():
        raise ValueError(
            "audit_truth holds only one class, and both are needed to measure the judge. Audit more rows."
        )
    parts = said[positive], said[~positive], flagged
    tpr, fpr, q = shares = [float(part.mean()) for part in parts]
    ends = np.array([mid_p(int(part.sum()), int((~part).sum()), confidence) for part in parts])
    down, up = shares - ends[:, 0], ends[:, 1] - shares
    record = (
        f"In the audit the judge flags {parts[0].sum():,} of {len(parts[0]):,} positives and "
        f"{parts[1].sum():,} of {len(parts[1]):,} negatives"
    )
    if tpr <= fpr:
        raise ValueError(
            f"{record}, which is no better than chance, so its verdicts cannot give the rate. Check that the "
            "labels are not swapped, or use a better judge."
        )
    j = tpr - fpr
    rate = min(max((q - fpr) / j, 0.0), 1.0)
    low = 1 - _highest(1 - rate, j, up[1], up[0], down[2])
    high = _highest(rate, j, down[0], down[1], up[2])

    notes = []
    if j <= math.hypot(down[0], up[1]):
        if (low, high) == (0, 1):
            raise ValueError(
                f"{record}, which may be no better than chance, so every rate from 0 to 1 fits its verdicts. "
                "Audit more rows, or use a better judge."
            )
        notes.append("the audit does not show that the judge beats chance")
    if not fpr <= q <= tpr:
        notes.append(
            f"the judge flags {q:.1%} of the rows, outside its audited range of {fpr:.1%} to {tpr:.1%}, so the "
            "estimate is cut off: check that the audit is like the other rows"
        )
    return Interval(rate, min(low, rate), high, confidence, "; ".join(notes), "Rogan-Gladen")


def _highest(rate: float, j: float, of_tpr: float, of_fpr: float, of_q: float) -> float:
    """The highest true rate r at which the gap between the expected and the seen q is within the noise.

    The gap is (r - rate) j. The three shares' margins of error add in squares, with weights r, 1 - r and 1.
    """
    low, high = rate, 1.0
    middle = high
    for _ in range(50):
        fits = (middle - rate) * j <= math.hypot(middle * of_tpr, (1 - middle) * of_fpr, of_q)
        low, high = (middle, high) if fits else (low, middle)
        middle = (low + high) / 2
    return low
