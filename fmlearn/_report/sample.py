"""The true labels of some rows, with all that an interval must know about how the rows were drawn."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from fmlearn.metrics._count_intervals import Counts
from fmlearn.metrics._rank_intervals import Ranking
from fmlearn.metrics._weights import weights_at


@dataclass(frozen=True)
class Sample:
    """``positive`` marks the positive rows. ``prevalence`` is their share in use, if the user gave it."""

    positive: np.ndarray
    groups: np.ndarray | None = None
    weights: np.ndarray | None = None
    prevalence: float | None = None

    @cached_property
    def weights_in_use(self) -> np.ndarray | None:
        """The weights under which these rows stand for the population. ``None`` if they do so as they are."""
        if self.prevalence is None:
            return self.weights
        return weights_at(self.prevalence, self.positive, self.weights)

    def subset(self, rows: np.ndarray) -> Sample:
        """Some of the rows. They keep their weights, since a subgroup has a prevalence of its own."""
        return Sample(self.positive[rows], take(self.groups, rows), take(self.weights_in_use, rows))

    def counts(self, predicted: np.ndarray, versus: np.ndarray | None = None) -> Counts:
        return Counts(
            self.positive, predicted, self.groups, versus, weight=self.weights, prevalence=self.prevalence
        )

    def ranking(self, scores: np.ndarray) -> Ranking:
        return Ranking(self.positive, scores, self.groups, weight=self.weights, prevalence=self.prevalence)


def take(column: np.ndarray | None, rows: np.ndarray | slice) -> np.ndarray | None:
    """Some rows of a column that may be absent."""
    return None if column is None else column[rows]
