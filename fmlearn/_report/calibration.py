"""Whether scores that are probabilities can be believed."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from fmlearn._report.regression import blocks, sandwich, slope_and_intercept
from fmlearn._report.sample import Sample, take
from fmlearn.metrics import Interval
from fmlearn.metrics._count_intervals import Counts
from fmlearn.metrics._groups import ONE_GROUP

TOPS = (0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0)
METRICS = ("brier", "log_loss", "slope", "intercept")  # those that have intervals
_BINS = 10


class Bin(NamedTuple):
    """The rows whose probability is from ``start`` to ``end``: its mean, and the share that are positive."""

    start: float
    end: float
    n: int
    predicted: float
    observed: Interval


class Calibration(NamedTuple):
    """The constant is the share of positives. ``certain`` rows, at exactly 0 or 1, have no log-odds."""

    brier: Interval
    brier_constant: float
    log_loss: Interval
    log_loss_constant: float
    slope: Interval
    intercept: Interval
    mean_probability: float
    binned_error: float
    certain: int
    certain_and_wrong: int
    bins: list[Bin]


def calibrate(sample: Sample, probabilities: np.ndarray) -> Calibration:
    """Every mean is weighted, if the sample is. The numbers of rows are not."""
    y, p, weights = sample.positive, probabilities.astype(float, copy=False), sample.weights_in_use
    share, bins = float(np.average(y, weights=weights)), _bins(sample, p)
    found = intervals(sample, p)
    return Calibration(
        found["brier"],
        share * (1 - share),
        found["log_loss"],
        -share * math.log(share) - (1 - share) * math.log1p(-share),
        found["slope"],
        found["intercept"],
        float(np.average(p, weights=weights)),
        sum(bin_share * abs(b.observed.value - b.predicted) for b, bin_share in bins),
        int(np.count_nonzero((p == 0) | (p == 1))),
        int(np.count_nonzero(p == ~y)),
        [b for b, _ in bins],
    )


def intervals(sample: Sample, probabilities: np.ndarray) -> dict[str, Interval]:
    """Each of ``METRICS``, with its interval."""
    y, p = sample.positive, probabilities.astype(float, copy=False)
    brier = _mean_loss(sample, (p - y) ** 2, bad_mistake=1, most=1)
    losses = np.empty(len(y))
    for rows in blocks(len(y)):
        with np.errstate(divide="ignore"):
            losses[rows] = -np.where(y[rows], np.log(p[rows]), np.log1p(-p[rows]))
    log_loss = _mean_loss(sample, losses, bad_mistake=math.log(len(y) + 1), most=math.inf)
    del losses
    return dict(zip(METRICS, (brier, log_loss, *slope_and_intercept(sample, p)), strict=True))


def _mean_loss(sample: Sample, losses: np.ndarray, bad_mistake: float, most: float) -> Interval:
    """A few rows make most of a mean loss, so its interval is that of a gamma variable, which is skewed.

    The upper end also allows for half of one bad mistake that the sample may lack, in a row of the largest weight.
    """
    weights = sample.weights_in_use
    value = float(np.average(losses, weights=weights))
    if math.isinf(value):
        return Interval(value, math.nan, math.nan, note="a true class has a probability of 0")
    shifts = losses - value
    shifts *= 1 / len(losses) if weights is None else weights / weights.sum()
    unseen = bad_mistake * (1 / len(losses) if weights is None else float(weights.max() / weights.sum()))
    variance, z, method = sandwich(sample, shifts)
    if math.isnan(z):
        return Interval(value, math.nan, math.nan, note=ONE_GROUP)

    def quantile(mean: float, variance: float, z: float) -> float:
        """Of a gamma variable, by Wilson and Hilferty's cube root."""
        c = variance / mean / mean / 9 if mean else 0
        return mean * max(1 - c + z * math.sqrt(c), 0) ** 3

    high = quantile(value + unseen / 2, variance + unseen**2 / 2, z)
    return Interval(value, quantile(value, variance, -z), min(high, most), method="gamma" + method)


def _bins(sample: Sample, p: np.ndarray) -> list[tuple[Bin, float]]:
    """Each bin that has rows, and its share of the population.

    The widths are equal, up to a round number, so that the small probabilities of a rare event still spread out.
    """
    largest, weights = p.max(), sample.weights_in_use
    edges = np.linspace(0, next(top for top in TOPS if top >= largest), _BINS + 1).round(6)
    place, bins = edges[1:-1].searchsorted(p, side="right"), []
    sizes = np.bincount(place, weights)
    for k in np.flatnonzero(sizes):
        inside = place == k
        if weights is None:
            y = sample.positive[inside]
            observed = Counts(np.ones(len(y), bool), y, take(sample.groups, inside)).interval("recall")
        else:  # the rows outside the bin show what a row that it lacks might weigh
            observed = sample.counts(inside).interval("precision")
        mean = float(np.average(p[inside], weights=take(weights, inside)))
        found = Bin(edges.item(k), edges.item(k + 1), int(np.count_nonzero(inside)), mean, observed)
        bins.append((found, float(sizes[k] / sizes.sum())))
    return bins
