"""An interval for average precision that costs one pass, where a bootstrap would cost thousands."""

from __future__ import annotations

import math

import numpy as np

from fmlearn.metrics._sweep import Sweep
from fmlearn.metrics.intervals import Interval, _z


def average_precision_interval(counts: Sweep, confidence: float = 0.95) -> Interval:
    """The delta method: the variance is the sum, over the rows, of (d AP / d the row's weight) squared.

    The interval is laid out on the log-odds scale, which keeps it between 0 and 1.
    """
    gains = np.flatnonzero(np.diff(counts.tp)) + 1  # only thresholds that add a positive enter the sum
    tp, fp = counts.tp[gains].astype(float), counts.fp[gains].astype(float)
    new_tp, new_fp, precision = np.diff(tp, prepend=0), np.diff(fp, prepend=0), tp / (tp + fp)
    ap = float(new_tp @ precision / tp[-1])
    if not fp[-1]:
        return Interval(1.0, math.nan, math.nan, confidence, "the classes do not overlap")
    if tp[-1] < 2:
        return Interval(ap, math.nan, math.nan, confidence, "a variance needs at least two positives")

    def from_here_down(terms: np.ndarray) -> np.ndarray:
        return np.cumsum((terms * new_tp / (tp + fp) ** 2)[::-1])[::-1]

    # A row changes the precision at its own threshold and all lower ones. A positive also adds its own term.
    of_positive, of_negative = precision - ap + from_here_down(fp), -from_here_down(tp)
    error = math.sqrt(new_tp @ of_positive**2 + new_fp @ of_negative**2) / tp[-1]
    odds, factor = ap / (1 - ap), math.exp(_z(confidence) * error / (ap * (1 - ap)))
    return Interval(ap, odds / (odds + factor), odds / (odds + 1 / factor), confidence)
