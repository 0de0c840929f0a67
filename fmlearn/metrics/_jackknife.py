"""An interval for a metric between 0 and 1, from how far it moves when each row or group is left out.

A share p of n trials has variance p (1 - p) / n. So a metric with value p and variance v is as good as
n = p (1 - p) / v trials, and gets Wilson's interval for that many. But a test set that lacks the model's rare
bad mistakes shows both a better value and a smaller variance, so part of one unseen mistake is added to v.
How large a part was chosen by simulation, in ``benchmarks/coverage``.
"""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np

from fmlearn.metrics._distributions import widening
from fmlearn.metrics._groups import ONE_GROUP, design_effect
from fmlearn.metrics.confidence import Interval, _z


def rows_lacking(confidence: float) -> float:
    """How many rows of some kind a sample can be expected to hold, and still hold none: 3 at 95%.

    The chance of none is exp(-expected). As in a mid-p interval, it counts half.
    """
    return -math.log(1 - confidence)


@dataclass(frozen=True)
class Jackknife:
    value: float
    by_row: np.ndarray  #: the value, less the value without that row
    fewest: float  #: how many trials the rows would be worth if each were all right or all wrong
    mistake: float  #: the variance that one of the worst mistakes in each class would add
    unseen: float  #: the part of that which is added
    freedom: float = math.inf  #: for Student's t, without groups
    by_group: np.ndarray | None = None
    members: np.ndarray | None = None  #: as for ``design_effect``
    hidden_bias: float = 0.0  #: how much too high the value may be, beyond what leaving rows out can show
    least: tuple[float, float] = (
        0.0,
        0.0,
    )  #: the margins below and above are no less, if rows are independent

    @property
    def _shifts(self) -> np.ndarray:
        return self.by_row - self.by_row.mean() if self.by_group is None else self.by_group

    def interval(
        self, confidence: float, versus: Jackknife | None = None, disagreement: tuple[float, float] = (0, 0)
    ) -> Interval:
        """``disagreement`` is how far down, and up, rows that the sample lacks could move a difference."""
        value = self.value - (versus.value if versus else 0)
        method = "jackknife" + ", by groups" * (self.members is not None)
        if self.members is not None and np.count_nonzero(self.members, axis=1).min() < 2:
            return Interval(value, math.nan, math.nan, confidence, ONE_GROUP, method)
        down, up = self._margins(confidence)
        if versus:
            # Each model's margin keeps its lopsidedness, and the part of the luck that they share cancels.
            their_down, their_up = versus._margins(confidence)
            a, b, floor = self._shifts, versus._shifts, self.unseen / 10 * self.mistake
            r = float(a @ b) / math.sqrt((a @ a + floor) * (b @ b + floor))
            if self.members is not None and r > 0:  # a few large groups cannot show how much is shared
                r *= 1 - float(np.sum((self.members / self.members.sum(axis=1, keepdims=True)) ** 2)) / 2
            shared = max(r, 0) * ((down + up - their_down - their_up) / 2) ** 2
            down, up = (
                math.sqrt((1 - r) * (ours**2 + theirs**2) + shared + min(r, 0) * (ours - theirs) ** 2)
                for ours, theirs in [(down, their_up), (up, their_down)]
            )
            # A margin that is already wide beside the disagreement comes from a sample that does show such rows.
            down, up = (
                max(margin, math.sqrt(0.6 * margin**2 + lacking**2))
                for margin, lacking in zip((down, up), disagreement, strict=True)
            )
        return Interval(value, max(value - down, -1.0), min(value + up, 1.0), confidence, "", method)

    def _margins(self, confidence: float) -> tuple[float, float]:
        """How far the interval reaches below the value, and above it."""
        rows, mistake, z = len(self.by_row), self.mistake, _z(confidence)
        variance = float(self.by_row.var()) * (rows - 1)
        if self.by_group is None or self.members is None:
            worth = 1 / widening(self.freedom, confidence)
        else:
            worth = 1 / design_effect(
                self.by_group, variance, self.unseen / 2 * mistake, self.members, confidence
            )

        def down(p: float, bias: float) -> float:
            if p <= 0:
                return 0.0
            added = self.unseen * p * mistake
            n = worth * (p * (1 - p) + added * self.fewest) / (variance + added)
            q = min(max(p - bias, 0), p)  # only the end towards which the value is biased needs correcting
            return p - max(n * q + z**2 / 2 - z * math.sqrt(n * q * (1 - q) + z**2 / 4), 0) / (n + z**2)

        bias = -float(self.by_row.sum())
        least_down, least_up = (margin / math.sqrt(worth) for margin in self.least)
        return (
            max(down(self.value, bias + self.hidden_bias), min(least_down, self.value)),
            max(down(1 - self.value, -bias), min(least_up, 1 - self.value)),
        )
