"""Signs that the same case stands in several rows, which are then not independent."""

from __future__ import annotations

import math
import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from itertools import compress

import numpy as np

from fmlearn._report.options import option

_FOLLOWED = 1000  # values are followed from the first rows on, until there are this many
_FEWEST_CASES = 10  # fewer values than this are sites or folds
_FEWEST_SCORES = 30
_ROWS_PER_CASE = 1.25  # with this many copies of a row, a 95% interval covers 92%
_IDENTIFIER = re.compile(
    r"(?i:(.*[\W_])?(id|uuid)|(patient|subject|participant|person|customer|user|case)[\W_]?(id|no|number)?)"
    r"|.*[a-z](Id|ID)"
)


class Repeats:
    """Follows a column's first values through all the rows, and counts them with their labels.

    A column that is named like an identifier shows repeated cases just by repeating. Any other shows them only
    if each value always has the same label.
    """

    def __init__(self, name: str = "") -> None:
        self.is_identifier = bool(_IDENTIFIER.fullmatch(name.strip()))
        self.followed: set[Hashable] = set()
        self._pairs: Counter[tuple[Hashable, int]] = Counter()

    def extend(self, cells: Sequence[Hashable], labels: Sequence[int]) -> None:
        if len(self.followed) < _FOLLOWED:
            self.followed.update(cells)
        self._pairs.update(compress(zip(cells, labels, strict=True), map(self.followed.__contains__, cells)))

    @property
    def ruled_out(self) -> bool:
        return not self.is_identifier and len(self._pairs) > len(self.followed)

    def rows_per_case(self, shares: np.ndarray) -> float | None:
        """How many rows a case has on average, if the column shows repeated cases. ``shares`` are the classes'."""
        counts: Counter[Hashable] = Counter()
        for (value, _), count in self._pairs.items():
            counts[value] += count
        if self.ruled_out or len(counts) < _FEWEST_CASES or max(counts.values()) > counts.total() / 5:
            return None
        if (mean := counts.total() / len(counts)) < _ROWS_PER_CASE:
            return None
        if self.is_identifier:
            return mean
        log_chance = sum((count - 1) * math.log(shares[label]) for (_, label), count in self._pairs.items())
        if log_chance > math.log(1e-6):  # that the labels agree by luck
            return None
        return mean if self.is_even or not self._orders_the_labels() else None

    @property
    def is_even(self) -> bool:
        """Whether nearly every value comes equally often, as it does from repeated cross-validation."""
        return max(Counter(self._pairs.values()).values()) >= 0.9 * len(self._pairs)

    def _orders_the_labels(self) -> bool:
        """Whether the values are a measurement from which the labels were made, such as days overdue."""
        values = defaultdict(list)
        try:
            for value, label in self._pairs:
                values[label].append(float(str(value)))
        except ValueError:
            return False
        ranges = sorted((min(some), max(some)) for some in values.values())
        return len(ranges) > 1 and all(a[1] < b[0] for a, b in zip(ranges, ranges[1:], strict=False))


def _followed(values: np.ndarray, truth: np.ndarray) -> Repeats:
    """Follow the first values of an array of numbers."""
    repeats, first, step = Repeats(), np.unique(values[:_FOLLOWED]), 50 * _FOLLOWED
    for start in range(0, len(values), step):
        some, labels = values[start : start + step], truth[start : start + step]
        chosen = np.isin(some, first)
        repeats.extend(some[chosen].tolist(), labels[chosen].astype(int).tolist())
        if repeats.ruled_out:
            break
    return repeats


def class_shares(truth: np.ndarray) -> np.ndarray:
    if truth.dtype == bool:  # bincount would copy it at eight times the size
        return np.array([1 - truth.mean(), truth.mean()])
    return np.bincount(truth) / len(truth)


def refuse_copied_rows(scores: np.ndarray, truth: np.ndarray) -> None:
    """Ties are no sign by themselves. Many scores that all come equally often, each with one label, are."""
    repeats = _followed(scores, truth)
    copies = repeats.rows_per_case(class_shares(truth))
    if copies and repeats.is_even and len(repeats.followed) >= _FEWEST_SCORES:
        raise repeats_error(f"Each score comes {copies:.0f} times, always with the same label")


def refuse_repeated_index(index: np.ndarray, truth: np.ndarray) -> None:
    """pandas keeps each case's own index when the folds of several splits are put together."""
    if copies := _followed(index, truth).rows_per_case(class_shares(truth)):
        raise repeats_error(
            f"A value of y_true's index comes about {copies:.2g} times, always with the same label"
        )


def repeats_error(sign: str, column: str | None = None) -> ValueError:
    return ValueError(
        f"{sign}, so the same case seems to stand in several rows, as after repeated cross-validation. Taken as "
        f"independent, those rows would give intervals that are too narrow. Say which rows belong together with "
        f"{option('group', column)}. If the rows are independent, use {option('independent', True)}."
    )
