"""The user's columns, from arrays or from a file, checked and in the one form that the report works on."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

import numpy as np

from fmlearn._report import repeats, tables
from fmlearn._report.labels import MAX_CLASSES, MAX_LEVELS, Coded, too_many_classes, too_many_levels
from fmlearn._report.options import option
from fmlearn._report.scores import screened
from fmlearn._report.unsupported import multi_label, per_class, refuse_tags, several_scores
from fmlearn._report.words import BLANK, counted, in_order, listed, quote
from fmlearn.metrics import _inputs
from fmlearn.metrics._groups import group_codes

if TYPE_CHECKING:
    from fmlearn._report.predictions import Predictions

_ROLES = {"y_true": "label", "scores": "score", "groups": "group", "sample_weight": "weight"}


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
    groups: np.ndarray | None = None  # numbered from 0, with no gaps
    group_names: list[str] | None = None  # if they came from a file
    by: Coded | None = None
    weights: np.ndarray | None = None  # sampling weights, all above 0
    notes: tuple[str, ...] = ()  # all that was skipped, merged or left out
    names: dict[str, str] = field(default_factory=dict)  # of the columns, where they have any
    unit: str = "position"  # or the "line" or "row" of a file
    lines: Sequence[int] | np.ndarray = ()  # where each row stood

    def places(self, marked: np.ndarray) -> str:
        """Where the marked rows stood, as in "in lines 4, 9 and 12"."""
        found = np.flatnonzero(marked)
        items = [str(self.lines[row]) for row in found[:5]]
        if len(found) > 5:
            items.append(f"{len(found) - 5:,} more")
        where = (
            f"{self.unit} {items[0]}"
            if len(found) == 1
            else f"{self.unit}s {', '.join(items[:-1])} and {items[-1]}"
        )
        return f"at {where} (counting from 0)" if self.unit == "position" else f"in {where}"

    def without(self, marked: np.ndarray, why: str) -> Rows:
        """The other rows, with a note of those that were left out."""
        kept, note = ~marked, f"{counted(int(marked.sum()), 'row')} left out {why}, {self.places(marked)}"
        if len(np.unique(self.truth[kept])) < 2:
            raise ValueError(f"With {note}, fewer than two classes remain.")
        rows = replace(self, lines=np.asarray(self.lines)[kept], notes=(*self.notes, f"{note}."))
        for name in "truth", "values", "versus", "weights":
            if (column := getattr(self, name)) is not None:
                setattr(rows, name, column[kept])
        if self.groups is not None:
            present, rows.groups = np.unique(self.groups[kept], return_inverse=True)
            rows.group_names = self.group_names and [self.group_names[k] for k in present]
        rows.by = self.by and self.by.take(kept)
        return rows


def check_choices(roles: set[str], codes: str | None, independent: bool) -> None:
    """Refuse options that do not go together. ``roles`` are those of the columns that were given."""
    if codes not in (None, "drop", "keep"):
        raise ValueError(f"codes must be 'drop' or 'keep', not {codes!r}.")
    if "predicted_probability" in roles and ("predicted" not in roles or "score" in roles):
        raise ValueError(
            f"{option('predicted_probability')} is the probability of the predicted class. Use it with "
            f"{option('predicted')}, and without {option('score')}."
        )
    if ("score" in roles) == ("predicted" in roles):
        raise ValueError(
            f"Give the model's scores, or else its predicted labels with {option('predicted')}, but not both. If the "
            f"score is the probability of the predicted class, give it with {option('predicted_probability')}."
        )
    if "versus_predicted" in roles and ("versus" not in roles or not is_scored(roles)):
        raise ValueError(
            f"{option('versus_predicted')} is for a rival that gives the probability of its predicted class. Give "
            f"that probability with {option('versus')}, and scores or probabilities for your own model too."
        )
    if independent and "group" in roles:
        raise ValueError(f"Use {option('group')} or {option('independent', True)}, but not both.")


def is_scored(roles: set[str]) -> bool:
    return bool(roles & {"score", "predicted_probability"})


def checked(rows: Rows, codes: str | None, independent: bool, predicted: dict[str, Coded]) -> Rows:
    """The checks that arrays and files share. ``predicted`` is as in ``screened``."""
    if rows.scored:
        rows = screened(rows, codes, predicted)
        if rows.groups is None and not independent:
            repeats.refuse_copied_rows(rows.values, rows.truth)
    return rows


def from_file(data: Predictions) -> Rows:
    return data._rows


def from_arrays(pos_label: Any, codes: str | None = None, independent: bool = False, **given: Any) -> Rows:
    """``given`` is the columns that ``report`` takes, each of which but ``y_true`` may be ``None``."""
    given = {role: column for role, column in given.items() if column is not None or role == "y_true"}
    check_choices(roles := {_ROLES.get(role, role) for role in given}, codes, independent)
    names = {_ROLES.get(r, r): c.name for r, c in given.items() if isinstance(getattr(c, "name", None), str)}
    index = getattr(given["y_true"], "index", None)
    numbers = {"scores", "predicted_probability", "versus"} if is_scored(roles) else set()
    for role in given.keys() - {"groups", "by", "sample_weight"}:
        given[role] = _one_in_each_row(role, given[role], role in numbers)
    by = None
    if "by" in given:  # it alone may have gaps, so a stand-in has its length and its index checked
        by = levels(_coded(_inputs._column("by", given["by"])))
        given["by"] = given["by"].isna() if hasattr(given["by"], "isna") else by.codes
    sample_weight = given.pop("sample_weight", None)
    arrays, weights = _inputs.rows(sample_weight, **given)
    columns = dict(zip(given, arrays, strict=True))
    if (n := len(y := columns["y_true"])) > tables.MAX_ROWS:
        raise ValueError(f"{n:,} rows are over the limit of {tables.MAX_ROWS:,}. Use a random sample.")

    def labels(role: str) -> Coded:
        return _coded(_as_labels(y, columns[role], pos_label))

    predicted = {}
    if numbers:
        ours = "scores" if "scores" in columns else "predicted_probability"
        rows = _scored(y, columns[ours], columns.get("versus"), pos_label)
        said = {"values": "predicted", "versus": "versus_predicted"}
        predicted = {name: labels(role) for name, role in said.items() if role in columns}
    else:
        rows = of_labels(_coded(y), [labels(r) for r in ("predicted", "versus") if r in columns], pos_label)
    rows.groups = group_codes(columns["groups"]) if "groups" in columns else None
    rows.by, rows.names, rows.weights, rows.lines = by, names, weights, range(n)
    if sample_weight is not None and n < len(sample_weight):  # the rows of weight 0 are gone
        rows.lines = np.flatnonzero(np.asarray(sample_weight, dtype=float).ravel() > 0)
        rows.by, index = by and by.take(rows.lines), None
        rows.notes = (f"{counted(len(sample_weight) - n, 'row')} left out for a weight of 0.",)
    if rows.groups is None and not independent and not getattr(index, "is_unique", True):
        repeats.refuse_repeated_index(group_codes(np.asarray(index)), rows.truth)
    return checked(rows, codes, independent, predicted)


def _one_in_each_row(role: str, column: Any, numbers: bool) -> Any:
    """Refuse a column with several values in a row. A score that is alone in a list is taken out of it."""
    shape = getattr(column, "shape", ())
    cells: list[Any]
    if len(shape) == 2:
        cells = [np.asarray(column[:1].toarray() if hasattr(column, "toarray") else column)[:1].ravel()]
    elif isinstance(column, list | tuple) or (len(shape) == 1 and column.dtype == object):
        cells = [cell for cell in column if isinstance(cell, list | set | frozenset | np.ndarray)]
    else:
        return column
    longest: Any = max((cell for cell in cells if getattr(cell, "ndim", 1)), key=len, default=None)
    if longest is not None and len(longest) > 1:
        if numbers:
            raise ValueError(f"{role} has {len(longest)} values in a row. {several_scores(len(longest))}")
        raise multi_label(role, longest)
    if longest is not None and len(shape) == 1 and hasattr(column, "explode"):
        return column.explode()
    return np.array(column.tolist()) if longest is not None and len(shape) == 1 else column


def _scored(y: np.ndarray, scores: np.ndarray, versus: np.ndarray | None, pos_label: Any) -> Rows:
    if len(labels := _inputs._first_labels(y)) > 2:
        refuse_tags(labels, "y_true")
        raise ValueError(
            f"y_true has more than two labels, among them {listed(labels)}, and a score tells two classes apart. "
            f"Check the spelling. {per_class()}"
        )
    if isinstance(scores[0], str) and scores[0] in labels:
        raise ValueError(
            f"The scores hold the label {quote(scores[0])}. Give predicted labels with predicted=."
        )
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


def of_labels(y: Coded, said: list[Coded], pos_label: Any) -> Rows:
    """The rows of a model that predicts labels. ``said`` is its labels, and then the rival's if there is one."""
    columns, true = [y, *said], y.names
    if len(true) == 1:
        raise ValueError(f"y_true holds only one class, {true[0]!r}, and a model is judged on two or more.")
    classes = sorted(dict.fromkeys(name for column in columns for name in column.names), key=in_order)
    refuse_tags(classes, "A column of labels")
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
                f"{listed(true, 5)}. Spell the classes alike in both, or give scores with {option('score')}."
            )
    pos_label = _inputs.positive_label(classes, pos_label)
    truth, ours, *theirs = (_recoded(column, classes) for column in columns)
    positive = pos_label if len(classes) == 2 else None
    return Rows(truth, classes, positive, ours, theirs[0] if theirs else None, scored=False)


def levels(column: Coded) -> Coded:
    """The subgroups, named by text and in order."""
    codes, values = column
    names = [str(value).strip() or BLANK if _inputs._is_usable(value) else BLANK for value in values]
    if len(ordered := sorted(dict.fromkeys(names), key=in_order)) > MAX_LEVELS:
        raise too_many_levels("by")
    return Coded(_recoded(Coded(codes, names), ordered), ordered)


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
