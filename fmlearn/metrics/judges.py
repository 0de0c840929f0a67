"""The true share of positives behind the verdicts of a judge who makes mistakes."""

from __future__ import annotations

import math
from dataclasses import replace
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from fmlearn.metrics._distributions import mid_p
from fmlearn.metrics._inputs import positive_masks, rows
from fmlearn.metrics.confidence import Interval, _z
from fmlearn.metrics.counts import ConfusionMatrix, confusion_matrix
from fmlearn.metrics.plain_intervals import wilson_interval


def corrected_rate(
    judged: ArrayLike,
    audit_truth: ArrayLike,
    audit_judged: ArrayLike,
    *,
    audit: Literal["by class", "random"] = "by class",
    pos_label: Any = None,
    confidence: float = 0.95,
) -> Interval:
    """The true rate of positives among rows for which we have only a judge's verdicts, ``judged``.

    The audit is a few more rows, with both the true label and the verdict. Say how they were drawn:

    - ``audit="random"``: at random from the same source as the judged rows. The result is the tuned
      prediction-powered estimate, whose interval is no wider on average than that of the labels alone.
    - ``audit="by class"``: at random within each true class, or from another source on which the judge has the
      same TPR and FPR. The result is the Rogan-Gladen correction, whose interval is usually much wider.

    Never choose the audit's rows by the judge's verdict, which misleads both methods.

    >>> truth, verdicts = [1] * 50 + [0] * 50, [1] * 45 + [0] * 5 + [1] * 10 + [0] * 40
    >>> corrected_rate([1] * 410 + [0] * 590, truth, verdicts)
    0.300 (95% interval 0.136 to 0.410, Rogan-Gladen)
    >>> corrected_rate([1] * 530 + [0] * 470, truth, verdicts, audit="random")
    0.486 (95% interval 0.412 to 0.560, prediction-powered)
    """
    if not isinstance(audit, str) or audit not in ("by class", "random"):
        raise ValueError('audit says how the audited rows were drawn. It must be "random" or "by class".')
    (verdicts,), _ = rows(None, judged=judged)
    audited, _ = rows(None, audit_truth=audit_truth, audit_judged=audit_judged)
    positive, said, flagged = positive_masks(pos_label, *audited, verdicts)
    method = _prediction_powered if audit == "random" else _rogan_gladen
    return method(positive, said, flagged, confidence)


def _prediction_powered(y: np.ndarray, v: np.ndarray, judged: np.ndarray, confidence: float) -> Interval:
    """Start from the mean of the audit's labels y, and adjust it by how unusual the audit's verdicts v were.

    The estimate is mean(y) + weight (q - mean(v)), where q is the share of positives among the judged rows.
    The best weight is the slope of the line that predicts label from verdict.
    """
    n, N, q = len(y), len(judged), judged.mean()
    if n >= N or y.all() or not y.any() or v.all() or not v.any():
        why = (
            "the audit's labels or verdicts are all alike"
            if n < N
            else "there are too few judged rows to help"
        )
        alone = wilson_interval(int(y.sum()), n, confidence=confidence)
        return replace(alone, note=f"{why}, so only the labels were used", method="Wilson")

    weight = y[v].mean() - y[~v].mean()
    rate = float(np.clip(y.mean() + weight * (q - v.mean()), 0, 1))

    # The judge removes the share r^2 of the labels' variance, where r is the MCC, and the noise in q puts a little
    # back. One row is added to each count, so that a small audit cannot make the judge look perfect.
    r = (confusion_matrix(y, v) + ConfusionMatrix(1, 1, 1, 1)).mcc
    worth = n / (1 - r**2 + r**2 * n / N)

    # Wilson's interval, as if we had that many labels.
    z = _z(confidence)
    centre = (worth * rate + z**2 / 2) / (worth + z**2)
    half = z * math.sqrt(worth * rate * (1 - rate) + z**2 / 4) / (worth + z**2)
    return Interval(
        rate, max(centre - half, 0.0), min(centre + half, 1.0), confidence, "", "prediction-powered"
    )


def _rogan_gladen(positive: np.ndarray, said: np.ndarray, flagged: np.ndarray, confidence: float) -> Interval:
    """The judge flags a share q = rate * TPR + (1 - rate) * FPR, so rate = (q - FPR) / (TPR - FPR).

    The audit gives TPR and FPR. The interval counts the noise in all three shares.
    """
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
