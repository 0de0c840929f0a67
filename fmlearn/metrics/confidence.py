"""The result that every interval returns, and what a confidence level means in numbers."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from fmlearn.metrics.counts import Value


@dataclass(frozen=True)
class Interval:
    """An estimate and its confidence interval. It unpacks as ``low, high``.

    ``note`` is empty unless the interval needs a warning, which is then shown with it. ``method``
    names the method where it was chosen for you, as by ``interval``.
    """

    value: Value
    low: Value
    high: Value
    confidence: float = 0.95
    note: str = ""
    method: str = ""

    def __iter__(self) -> Iterator[Value]:
        return iter((self.low, self.high))

    def __repr__(self) -> str:
        if np.ndim(self.value):
            return f"{np.size(self.value):,} intervals at {100 * self.confidence:g}%: see .low and .high"
        value, low, high = self._rounded()
        span = "no interval" if low == "nan" else f"{100 * self.confidence:g}% interval {low} to {high}"
        if self.method and low != "nan":
            span += f", {self.method}"
        return f"{value} ({span}{'; ' if self.note else ''}{self.note})"

    def _rounded(self) -> list[str]:
        """The value and the ends to three decimals, or as many as it takes to tell the ends apart."""
        width = self.high - self.low
        digits = min(math.ceil(-math.log10(width)), 7) if 1e-9 < width < 0.001 else 3
        return [f"{x:z.{digits}f}" for x in (self.value, self.low, self.high)]


def _tail(confidence: float) -> float:
    """The probability left out on each side."""
    if not 0 < confidence < 1:
        raise ValueError(f"confidence must lie between 0 and 1, as in 0.95, but is {confidence}.")
    return (1 - confidence) / 2


def _z(confidence: float) -> float:
    """How many standard errors reach that confidence: 1.96 for 0.95."""
    return -NormalDist().inv_cdf(_tail(confidence))
