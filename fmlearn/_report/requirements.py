"""Requirements such as ``auc>=0.7``, and whether an interval meets one."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable
from typing import NamedTuple

from fmlearn._report.words import exact, quote
from fmlearn.metrics import Interval
from fmlearn.metrics.counts import _ALIASES, _METRICS

_SYNONYMS = _ALIASES | {"roc_auc": "auc", "sensitivity": "recall", "brier_score": "brier"}
_SHARES = ("auc", "average_precision", *_METRICS, "macro_f1", "brier")
_RANGES: dict[str, tuple[float, float]] = (
    dict.fromkeys(_SHARES, (0, 1))
    | dict.fromkeys(("youden_j", "kappa", "mcc"), (-1, 1))
    | dict.fromkeys(("slope", "intercept"), (-math.inf, math.inf))
    | {"log_loss": (0, math.inf)}
)
_FORM = re.compile(r"([a-z][\w -]*?) *(>=|<=) *([+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?) *(%?)")


class Requirement(NamedTuple):
    """A metric must be at least (``sign`` is ">=") or at most ("<=") the ``bound``."""

    metric: str
    sign: str
    bound: float

    def __str__(self) -> str:
        return f"{self.metric}{self.sign}{exact(self.bound)}"

    def standing(self, interval: Interval) -> str:
        """Where the interval lies: "met", "failed", "undecided" if on both sides, or else "undefined"."""
        if math.isnan(interval.low):
            return "undefined"
        ends = [end >= self.bound if self.sign == ">=" else end <= self.bound for end in interval]
        return "met" if all(ends) else "undecided" if any(ends) else "failed"


def parse(texts: str | Iterable[str] | None) -> tuple[Requirement, ...]:
    """Read one requirement or several, and drop repeats."""
    if texts is None:
        return ()
    if isinstance(texts, str) or not isinstance(texts, Iterable):
        texts = [texts]
    return tuple(dict.fromkeys(_parse(str(text)) for text in texts))


def _parse(text: str) -> Requirement:
    match = _FORM.fullmatch(text.strip().lower().replace("≥", ">=").replace("≤", "<="))
    if not match:
        raise ValueError(
            f"The requirement {quote(text)} cannot be read. Write one metric, then >= or <=, then a number, as "
            'in "auc>=0.7". On a command line keep the quotation marks, or the shell takes > and < for its own.'
        )
    name, sign, digits, percent = match.groups()
    name = re.sub("[ -]+", "_", name)
    name = _SYNONYMS.get(name, name)
    if name not in _RANGES:
        raise ValueError(
            f"The requirement {quote(text)} names no metric of the report. Choose from {', '.join(_RANGES)}."
        )
    bound = round(float(digits) / 100, 12) if percent else float(digits)
    lowest, highest = _RANGES[name]
    if not lowest <= bound <= highest:
        raise ValueError(
            f"In the requirement {quote(text)} the number is out of range, since {name} lies between {lowest} "
            f"and {highest}. Write 70 per cent as 0.7 or 70%."
        )
    return Requirement(name, sign, bound)
