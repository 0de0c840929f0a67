"""What the columns that nobody asked for show about those that were asked for."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from fmlearn._report import repeats, scores
from fmlearn._report.labels import Classes, class_key
from fmlearn._report.options import option
from fmlearn._report.tables import Columns
from fmlearn._report.words import as_text, fold, quote
from fmlearn.metrics import roc_auc

_SAMPLE = 3000  # rows, in which to look for another column of labels
_FRACTION = re.compile(r"\s*[+-]?\d*[.,]\d*[1-9]\d*([eE][+-]?\d+)?\s*%?")


class Bystanders:
    """Watches a file's other columns for a second column of labels, and for one that names repeated cases."""

    def __init__(self, table: Columns, classes: Classes, look_for_repeats: bool) -> None:
        self._table, self._classes, self._rows = table, classes, 0
        others = [place for place in range(len(table.header)) if place not in table.places.values()]
        self._samples: dict[int, list[str]] = {place: [] for place in others}
        self._repeats = {place: repeats.Repeats(table.header[place]) for place in others if look_for_repeats}

    def extend(self, column: Callable[[int], Sequence[Any]], labels: Sequence[int]) -> None:
        for place in list(self._samples) if self._rows < _SAMPLE else []:
            self._samples[place] += map(as_text, column(place))
            if len(set(self._samples[place])) > 10:  # more than the spellings of two classes
                del self._samples[place]
        for place, seen in list(self._repeats.items()):
            cells = column(place)
            if self._table.format != "csv":  # a cell may be a list, which a set cannot hold
                cells = list(map(as_text, cells))
            seen.extend(cells, labels)
            if seen.ruled_out or (not self._rows and any(map(_FRACTION.fullmatch, cells))):
                del self._repeats[place]
        self._rows += len(labels)

    def refuse_repeats(self, truth: np.ndarray) -> None:
        shares = repeats.class_shares(truth) if self._repeats else np.ones(0)
        for place, seen in sorted(self._repeats.items(), key=lambda item: not item[1].is_identifier):
            if rows := seen.rows_per_case(shares):
                name = self._table.header[place].strip()
                sign = f"A value in column {quote(name)} comes about {rows:.2g} times"
                raise repeats.repeats_error(
                    sign if seen.is_identifier else f"{sign}, always with the same label", name
                )

    def refuse_doubtful_truth(self, labels: np.ndarray, values: np.ndarray) -> None:
        """Nobody named the truth. Refuse if the column called label may be a prediction, as it is in PyCaret's."""
        for name, twin in self._twins():
            if fold(name).startswith(("predict", "y_pred")):  # its name says that it is not the truth
                continue
            label, score = labels[: len(twin)] == 1, values[: len(twin)]
            both_common = 5 <= label.sum() <= len(label) - 5
            from_score = both_common and (scores.divides(score, label) or scores.divides(score, ~label))
            if (twin != label).any() and (from_score or _is_confidence(score, label, twin)):
                ours = self._table.header[self._table.places["label"]].strip()
                raise ValueError(
                    f"Which column is the truth, {quote(ours)} or {quote(name)}? They hold the same classes, and "
                    f"{quote(ours)} may be the model's prediction. Name the true labels with {option('label')}."
                )

    def refuse_confidence(self, role: str, truth: np.ndarray, values: np.ndarray, positive: int) -> None:
        """Refuse scores that rank the rows better as the probability of another column's labels."""
        for name, twin in self._twins():
            y, score, flagged = truth[: len(twin)], values[: len(twin)], twin == positive
            if score.min() < 0 or score.max() > 1 or len(set(score)) < 3 or y.all() or not y.any():
                continue
            converted = np.where(flagged, score, 1 - score)
            if not scores.divides(converted, flagged) or scores.divides(score, flagged):
                continue
            gain, enough = roc_auc(y, converted) - roc_auc(y, score), 10 <= y.sum() <= len(y) - 10
            if (gain > 0.05 and enough) or (gain > 0 and _is_confidence(score, flagged, y)):
                raise scores.confidence_error(role, name)

    def _twins(self) -> Iterator[tuple[str, np.ndarray]]:
        """Each column that holds the label's two classes, and its first rows: True for the second class."""
        keys = [class_key(name) for name in self._classes.names]
        for place, cells in self._samples.items():
            spellings = {cell: class_key(cell) for cell in set(cells)}
            if len(keys) == 2 and set(spellings.values()) == set(keys):
                yield self._table.header[place].strip(), np.array([spellings[c] == keys[1] for c in cells])


def _is_confidence(score: np.ndarray, predicted: np.ndarray, truth: np.ndarray) -> bool:
    """Whether the score behaves as the probability that ``predicted`` is right."""
    right = predicted == truth
    if not scores.in_upper_half(score) or right.mean() < score.mean() - 0.25:
        return False
    for said in predicted, ~predicted:  # whichever class it predicts, a model is no surer when it is wrong
        hits, misses = score[said & right], score[said & ~right]
        if len(hits) and len(misses) and misses.mean() > hits.mean() + 0.02:
            return False
    return True
