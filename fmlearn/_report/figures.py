"""Everything that a report says, as data. It holds no rows, so it is small however many were judged."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from fmlearn._report.calibration import Calibration
from fmlearn._report.requirements import Requirement
from fmlearn.metrics import ConfusionMatrix, Interval
from fmlearn.metrics.counts import _METRICS

RANKING = {"auc": "roc_auc", "average_precision": "average_precision"}  # the report's names, and the metrics'
TITLES = {"auc": "ROC AUC", "average_precision": "average precision", "macro_f1": "macro F1"} | {
    name: title for name, (title, _) in _METRICS.items()
}


class Estimate(NamedTuple):
    """A metric's name in a table, its value and interval, and how the interval was found."""

    title: str
    interval: Interval
    method: str


def estimates(intervals: dict[str, Interval]) -> dict[str, Estimate]:
    return {name: Estimate(TITLES[name], interval, interval.method) for name, interval in intervals.items()}


class Candidate(NamedTuple):
    """The best threshold for a goal. ``rounded`` is a short number that flags the very same rows."""

    goal: str
    threshold: float
    rounded: float
    matrix: ConfusionMatrix


class Part(NamedTuple):
    """A subgroup, or one class against the rest. A subgroup has no matrix unless some class is positive."""

    name: str
    n: int
    matrix: ConfusionMatrix | None
    metrics: dict[str, Interval]


class Rival(NamedTuple):
    """A second model on the same rows. The ``differences`` are ours minus theirs."""

    values: dict[str, float]
    differences: dict[str, Interval]
    threshold: float | None = None
    basis: str = "predicted"
    curve: ConfusionMatrix | None = None
    distinct_scores: int = 0


class Oddity(NamedTuple):
    """A fault in a column of scores, found while the rows were at hand."""

    code: str
    headline: str
    text: str


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class Figures:
    """What any report may have. A report pickled before a field existed takes its default."""

    metrics: dict[str, Estimate]
    positive: Any = None
    groups: tuple[int, int] | None = None  # how many there are, and the fewest that any class is found in
    by: tuple[Part, ...] = ()
    rival: Rival | None = None
    names: tuple[tuple[str, str], ...] = ()  # each column's role and name, where it has one
    oddities: tuple[Oddity, ...] = ()
    requirements: tuple[Requirement, ...] = ()

    def __getitem__(self, metric: str) -> Interval:
        return self.metrics[metric].interval


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class Assessment(Figures):
    """The figures for scores. ``basis`` says where the threshold came from."""

    threshold: float
    basis: str
    matrix: ConfusionMatrix
    candidates: list[Candidate]
    curve: ConfusionMatrix  # of arrays: the counts along the curves, starting where nothing is flagged
    distinct_scores: int
    calibration: Calibration | None = None


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class LabelAssessment(Figures):
    """The figures for predicted labels. There is a ``matrix`` if one of two classes is the positive."""

    classes: list[Part]
    counts: np.ndarray  # a row for each true class, and a column for each predicted one
    matrix: ConfusionMatrix | None
