"""The user's columns, from arrays or from a file, checked and in the one form that the report works on."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from fmlearn._report import tables
from fmlearn._report.labels import MAX_CLASSES, MAX_LEVELS, too_many_classes, too_many_levels
from fmlearn._report.predictions import Origin, Predictions
from fmlearn._report.words import BLANK, PREDICTED, in_order, listed, quote
from fmlearn.metrics import _inputs
from fmlearn.metrics._groups import group_codes


class Coded(NamedTuple):
    """A column of names, as each row's place among the ``names``."""

    codes: np.ndarray
    names: list[Any]


@dataclass
class Rows:
    """With scores, ``truth`` marks the positives and ``classes`` is the negative label and the positive.

    With predicted labels, ``truth``, ``values`` and ``versus`` are places among the ``classes``.
    """

    truth: np.ndarray
    classes: list[Any]
    positive: Any
    values: np.ndarray
    versus: np.ndarray | None
    scored: bool
    groups: np.ndarray | None = None
    by: Coded | None = None
    weights: np.ndarray | None = None  # sampling weights, all above 0
    notes: tuple[str, ...] = ()  # all that was skipped, merged or left out
    names: dict[str, str] = field(default_factory=dict)  # of the columns, where they have any
    origin: Origin | None = None

    def place(self, row: int) -> str:
        if self.origin and len(self.origin.lines) == len(self.truth):
            return f"in {self.origin.unit} {self.origin.lines[row]:,}"
        return f"at position {row:,} (counting from 0)"


def from_arrays(pos_label: Any, codes: str | None = None, independent: bool = False, **given: Any) -> Rows:
    """``given`` is the columns that ``report`` takes, each of which but ``y_true`` may be ``None``."""
    given = {role: column for role, column in given.items() if column is not None or role == "y_true"}
    if ("scores" in given) == ("predicted" in given):
        raise ValueError("Give the model's scores, or else its predicted labels as predicted=, but not both.")
    names = {role: c.name for role, c in given.items() if isinstance(getattr(c, "name", None), str)}
    by = None
    if "by" in given:  # it alone may have gaps, so a stand-in has its length and its index checked
        by = _levels(_inputs._column("by", given["by"]))
        given["by"] = given["by"].isna() if hasattr(given["by"], "isna") else by.codes
    sample_weight = given.pop("sample_weight", None)
    checked, weights = _inputs.rows(sample_weight, **given)
    columns = dict(zip(given, checked, strict=True))
    if by and weights is not None:
        by = Coded(by.codes[np.asarray(sample_weight, dtype=float).ravel() > 0], by.names)
    if (n := len(y := columns["y_true"])) > tables.MAX_ROWS:
        raise ValueError(f"{n:,} rows are over the limit of {tables.MAX_ROWS:,}. Use a random sample.")
    if "scores" in given:
        rows = _scored(y, columns["scores"], columns.get("versus"), pos_label)
    else:
        said = [_as_labels(y, columns[role], pos_label) for role in ("predicted", "versus") if role in given]
        rows = _predicted(y, said, pos_label)
    rows.groups = group_codes(columns["groups"]) if "groups" in given else None
    rows.weights = weights
    rows.by, rows.names = by, {{"groups": "group"}.get(role, role): name for role, name in names.items()}
    return rows


def from_file(data: Predictions) -> Rows:
    if data.predicted is None:
        rows = _scored(data.y, data.scores, data.versus, None)
        rows.classes, rows.positive = [data.negative, data.positive], data.positive
    else:
        rows = _predicted(data.y, [c for c in (data.predicted, data.versus) if c is not None], data.positive)
    rows.groups = None if data.groups is None else group_codes(data.groups)
    rows.by = None if data.by is None else _levels(data.by)
    rows.origin, rows.names, rows.notes = data._origin, data._names, data.notes
    return rows


def _scored(y: np.ndarray, scores: np.ndarray, versus: np.ndarray | None, pos_label: Any) -> Rows:
    if len(labels := _inputs._first_labels(y)) > 2:
        raise ValueError(
            f"y_true has more than two labels, among them {listed(labels)}, and a score tells two classes apart. "
            "Check the spelling. For more classes, give predicted labels, as in report(y_true, predicted=...)."
        )
    if isinstance(scores[0], str) and scores[0] in labels:
        raise ValueError(f"The scores hold the label {quote(scores[0])}. Predicted labels need {PREDICTED}.")
    positive, scores, _ = _inputs.labelled_scores(y, scores, pos_label)
    versus = None if versus is None else _inputs._numbers("versus", versus)
    for s in scores, versus:
        if s is not None and s.itemsize > 8:
            raise ValueError(
                f"A report cannot write {s.dtype} scores exactly. Convert them with .astype(float)."
            )
    classes = labels[::-1] if positive[0] else labels
    return Rows(positive, classes, 1 if pos_label is None else pos_label, scores, versus, scored=True)


def _as_labels(y: np.ndarray, said: np.ndarray, pos_label: Any) -> np.ndarray:
    """Spell ``scores >= threshold`` with the true labels' own words, by the rule that every metric follows."""
    if said.dtype.kind != "b" or len(labels := _inputs._first_labels(y)) != 2:
        return said
    positive, flagged = _inputs.positive_masks(pos_label, y, said)
    return np.array(labels[::-1] if positive[0] else labels, dtype=object)[flagged.astype(int)]


def _predicted(y: np.ndarray, said: list[np.ndarray], pos_label: Any) -> Rows:
    columns = [_coded(column) for column in (y, *said)]
    true = columns[0].names
    if len(true) == 1:
        raise ValueError(f"y_true holds only one class, {true[0]!r}, and a model is judged on two or more.")
    classes = sorted(dict.fromkeys(name for column in columns for name in column.names), key=in_order)
    if len(classes) > MAX_CLASSES:
        raise too_many_classes("these columns")
    if len(set(map(str, classes))) < len(classes):
        raise ValueError(
            "Some labels are numbers, and others the same numbers as text. Convert them to one type."
        )
    for whose, (_, names) in zip(("predicted labels", "rival's labels"), columns[1:], strict=False):
        strange = [
            name for name in set(names) - set(true) if re.fullmatch(r"-?\d*[.,]\d*[1-9]\d*", str(name))
        ]
        if strange or set(names).isdisjoint(true):
            raise ValueError(
                f"The {whose} hold {listed(sorted(strange or names, key=in_order), 3)}, but the true labels are "
                f"{listed(true, 5)}. Spell the classes alike in both, or give scores with --score (in Python, "
                "scores=)."
            )
    if pos_label is None and set(classes) in ({0, 1}, {-1, 1}):
        pos_label = classes[1]
    if pos_label is not None and pos_label not in classes:
        raise ValueError(f"pos_label={pos_label!r} is not among the labels. Choose from {listed(classes)}.")
    truth, ours, *theirs = (_recoded(column, classes) for column in columns)
    positive = pos_label if len(classes) == 2 else None
    return Rows(truth, classes, positive, ours, theirs[0] if theirs else None, scored=False)


def _levels(column: np.ndarray) -> Coded:
    codes, values = _coded(column)
    names = [str(value).strip() or BLANK if _inputs._is_usable(value) else BLANK for value in values]
    if len(levels := sorted(dict.fromkeys(names), key=in_order)) > MAX_LEVELS:
        raise too_many_levels("by")
    return Coded(_recoded(Coded(codes, names), levels), levels)


def _coded(column: np.ndarray) -> Coded:
    if column.dtype.kind == "M":  # as dates, and not as counts of nanoseconds
        column = np.where(np.isnat(column), "", np.datetime_as_string(column, "auto"))
    codes = group_codes(column)
    example = np.zeros(codes.max(initial=-1) + 1, dtype=int)
    example[codes] = np.arange(len(codes))
    return Coded(codes, [v.item() if isinstance(v, np.generic) else v for v in column[example]])


def _recoded(column: Coded, names: list[Any]) -> np.ndarray:
    place = {name: k for k, name in enumerate(names)}
    return np.array([place[name] for name in column.names], dtype=int)[column.codes]
