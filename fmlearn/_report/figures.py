"""Everything that a report says, as data. It holds no rows, so it is small however many were judged."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from fmlearn._report.calibration import METRICS, Calibration
from fmlearn._report.requirements import Requirement
from fmlearn.metrics import ConfusionMatrix, Interval
from fmlearn.metrics.counts import _METRICS

RANKING = {"auc": "roc_auc", "average_precision": "average_precision"}  # the report's names, and the metrics'
TITLES = {"auc": "ROC AUC", "average_precision": "average precision", "macro_f1": "macro F1"}
TITLES |= {name: title for name, (title, _) in _METRICS.items()}


class Candidate(NamedTuple):
    """The best threshold for a goal. ``rounded`` is a short number that gives the very same predictions.

    ``matrix`` counts these rows. ``held_out`` estimates what new rows would give. It is all zeros if there are too
    few rows to tell.
    """

    goal: str
    threshold: float
    rounded: float
    matrix: ConfusionMatrix
    held_out: ConfusionMatrix

    def rates(self) -> dict[str, float]:
        return {name: getattr(self.held_out, name) for name in ("precision", "recall", "f1")}


class Part(NamedTuple):
    """A subgroup, or one class against the rest. A subgroup has no matrix unless some class is positive."""

    name: str
    n: int
    matrix: ConfusionMatrix | None
    metrics: dict[str, Interval]


class Rival(NamedTuple):
    """A second model on the same rows. The ``differences`` are ours minus theirs.

    With scores, ``basis`` names the rule that chose the rival's ``threshold`` and ``our_threshold``. Ours may
    differ from the one in the rest of the report, and so may ``our_values``.
    """

    our_values: dict[str, float]
    values: dict[str, float]
    differences: dict[str, Interval]
    threshold: float | None = None
    basis: str = "predicted"
    curve: ConfusionMatrix | None = None
    distinct_scores: int = 0
    our_threshold: float | None = None
    predicted_positive: tuple[int, int] | None = None  # how many rows, by us and by the rival


class Gap(NamedTuple):
    """A subgroup whose rate differs from that of all the other rows by more than chance explains."""

    name: str
    metric: str
    inside: float
    outside: float


class Weighting(NamedTuple):
    """How the rows were made to stand for a population: by sampling weights, by a prevalence, or by both."""

    sampled: bool
    prevalence: float | None
    matrix: ConfusionMatrix | None  # of weights, on any scale
    shares: list[float]  # of each true class in the population
    effective_rows: float  # the least that any class's rows are worth, by Kish's formula


class Oddity(NamedTuple):
    """A fault in a column of scores, found while the rows were at hand."""

    code: str
    headline: str
    text: str


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class Figures:
    """What any report may have."""

    metrics: dict[str, Interval]
    positive: Any = None
    groups: tuple[int, int] | None = None  # how many there are, and the fewest that any class is found in
    by: tuple[Part, ...] = ()
    rival: Rival | None = None
    names: tuple[tuple[str, str], ...] = ()  # each column's role and name, where it has one
    oddities: tuple[Oddity, ...] = ()
    notes: tuple[str, ...] = ()
    requirements: tuple[Requirement, ...] = ()
    weighting: Weighting | None = None
    gap: Gap | None = None

    @property
    def intervals(self) -> dict[str, Interval]:
        """Every figure that a requirement may name."""
        return self.metrics

    @property
    def requirements_met(self) -> bool:
        return all(r.standing(self[r.metric]) == "met" for r in self.requirements)

    def __getitem__(self, metric: str) -> Interval:
        return self.intervals[metric]

    def in_use(self, rows: ConfusionMatrix) -> ConfusionMatrix:
        """The matrix from which the metrics follow: the weighted one if there is one, or else that of ``rows``."""
        return self.weighting.matrix if self.weighting and self.weighting.matrix else rows


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class Assessment(Figures):
    """The figures for scores. ``basis`` says where the threshold came from. ``matrix`` counts rows."""

    threshold: float
    basis: str
    matrix: ConfusionMatrix
    candidates: list[Candidate]
    curve: ConfusionMatrix  # of arrays: the counts along the curves, starting where nothing is predicted positive
    distinct_scores: int
    calibration: Calibration | None = None
    no_safe_threshold: str = ""  # why no candidate promises the recall

    @property
    def intervals(self) -> dict[str, Interval]:
        found = self.calibration
        return self.metrics | {name: getattr(found, name) for name in METRICS if found}


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class LabelAssessment(Figures):
    """The figures for predicted labels. There is a ``matrix`` if one of two classes is the positive."""

    classes: list[Part]
    counts: np.ndarray  # a row for each true class, and a column for each predicted one
    matrix: ConfusionMatrix | None
