"""A file of a model's predictions, as people save it: a true label and what the model said, in each row."""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from contextlib import closing
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

import numpy as np

from fmlearn._report.bystanders import Bystanders
from fmlearn._report.formats import blocks
from fmlearn._report.labels import Classes, Coded, Groups, Labels, Levels, class_key
from fmlearn._report.numerals import Numerals
from fmlearn._report.options import as_argument, naming
from fmlearn._report.rows import Rows, check_choices, checked, is_scored, levels, of_labels
from fmlearn._report.tables import Columns
from fmlearn._report.words import quote

if TYPE_CHECKING:
    import pandas as pd


class Predictions:
    """A file's columns as arrays. ``notes`` tell all that was skipped, merged or left out.

    ``y`` is 1 for the positive label and 0 for the other, and ``labels`` has the file's own words. ``groups``,
    ``by``, ``versus`` and ``weights`` are ``None`` unless their columns were named. With ``predicted`` labels
    there are no ``scores``, ``y`` has the file's own words too, and ``positive`` may be ``None``. With
    ``predicted_probability``, ``scores`` is the positive class's probability and ``predicted`` is ``None``.
    """

    def __init__(self, rows: Rows, file: str, positive: Any) -> None:
        self._rows = rows
        self.file, self.notes, self.positive = file, rows.notes, positive
        others = [name for name in rows.classes if name != positive]
        self.negative = others[0] if positive is not None and len(others) == 1 else None
        self.label = rows.names["label"]
        self.score = (
            rows.names.get("score") or rows.names.get("predicted_probability") or rows.names["predicted"]
        )
        self.scores: Any = rows.values if rows.scored else None
        self.weights = rows.weights

    # The other columns are spelled out only when they are asked for, since the command never needs them so.

    @cached_property
    def y(self) -> np.ndarray:
        """1 for the positive label and 0 for the other. With predicted labels, the same as ``labels``."""
        return self._rows.truth.astype(int) if self._rows.scored else self.labels

    @cached_property
    def labels(self) -> np.ndarray:
        """The true labels, as the file spells them."""
        return self._spelled(self._rows.truth.astype(int))

    @cached_property
    def predicted(self) -> np.ndarray | None:
        """The predicted labels, spelled as the true ones are."""
        return None if self._rows.scored else self._spelled(self._rows.values)

    @cached_property
    def versus(self) -> np.ndarray | None:
        """The rival's scores or predicted labels."""
        versus = self._rows.versus
        return versus if versus is None or self._rows.scored else self._spelled(versus)

    @cached_property
    def groups(self) -> np.ndarray | None:
        """Each row's group."""
        codes, names = self._rows.groups, self._rows.group_names
        return None if codes is None or names is None else Coded(codes, names).spelled()

    @cached_property
    def by(self) -> np.ndarray | None:
        """Each row's subgroup."""
        return None if self._rows.by is None else self._rows.by.spelled()

    def _spelled(self, codes: np.ndarray) -> np.ndarray:
        return Coded(codes, self._rows.classes).spelled()

    def to_frame(self) -> pd.DataFrame:
        """The columns that were read, under the names by which they were asked for.

        A predicted label and its probability become one column, such as ``"P(fault)"`` or ``"rival's P(fault)"``.
        """
        import pandas as pd

        names = dict(self._rows.names)
        if names.pop("versus_predicted", None):
            names["versus"] = f"rival's P({self.positive})"
        if names.pop("predicted_probability", None):
            del names["predicted"]
            names["score"] = f"P({self.positive})"
        attributes = {"label": "labels", "score": "scores", "group": "groups", "weight": "weights"}
        return pd.DataFrame({name: getattr(self, attributes.get(role, role)) for role, name in names.items()})

    def __repr__(self) -> str:
        rows, n = self._rows, len(self._rows.truth)
        if rows.scored:
            a = int(rows.truth.sum())
            counts = f"{a:,} positive ({quote(self.positive)}), {n - a:,} negative ({quote(self.negative)})"
        else:
            counts = f"{len(np.unique(rows.truth)):,} classes"
        if rows.group_names:
            counts += f", in {len(rows.group_names):,} groups"
        return "\n".join([f"{self.file}: {n:,} rows, {counts}", *self.notes])


def read_predictions(
    path: str | PathLike[str] | IO[bytes],
    label: str | None = None,
    score: str | None = None,
    *,
    positive: object = None,
    predicted: str | None = None,
    predicted_probability: str | None = None,
    group: str | None = None,
    independent: bool = False,
    by: str | None = None,
    versus: str | None = None,
    versus_predicted: str | None = None,
    weight: str | None = None,
    codes: str | None = None,
    decimal: str | None = None,
    encoding: str = "utf-8-sig",
    sheet: str | None = None,
    format: str | None = None,
    quotes: bool = True,
) -> Predictions:
    """Read the named columns from CSV, TSV, xlsx, JSON Lines or Parquet, packed with gzip or not.

    ``path`` may also be a file that is open for reading bytes. The columns are ``"label"`` and ``"score"`` unless
    ``label`` and ``score`` name others, or ``predicted`` names a column of predicted labels in place of scores.
    ``positive`` names the positive label, unless the labels are 0 and 1, -1 and 1, or false and true.
    ``decimal`` is ``"point"`` or ``"comma"``, and is needed only where a score could be read two ways.

    ``predicted_probability`` names the probability of the ``predicted`` class. For a rival of that kind, give its
    probability as ``versus`` and its labels as ``versus_predicted``. ``weight`` names sampling weights.

    A row that cannot be read raises ``ValueError`` with its line. So does a score such as -999 that looks like a
    failure code, unless ``codes`` is ``"drop"`` or ``"keep"``. So does a file that repeats its cases, unless you
    name their ``group`` or say that the rows are ``independent``.

    >>> import io
    >>> file = io.BytesIO(b"State;Risk\\nfault;0,9\\nok;0,2\\n")
    >>> data = read_predictions(file, "state", "risk", positive="fault")
    >>> data.y.tolist(), data.scores.tolist()
    ([1, 0], [0.9, 0.2])
    """
    if score is None and predicted is None and predicted_probability is None:
        score = "score"
    wanted = {
        "label": "label" if label is None else label,
        "score": score,
        "predicted": predicted,
        "predicted_probability": predicted_probability,
        "versus": versus,
        "versus_predicted": versus_predicted,
        "group": group,
        "by": by,
        "weight": weight,
    }
    names = {role: name for role, name in wanted.items() if name is not None}
    source = Path(path).expanduser() if isinstance(path, str | PathLike) else path
    with naming(as_argument):
        check_choices(set(names), codes, independent)
        file = _File(
            Columns(source, names, encoding, sheet, format, quotes),
            decimal,
            group is None and not independent,
        )
        if label is None and "score" in names:
            file.bystanders.refuse_doubtful_truth(file.truth, file.columns["score"])
        code = file.classes.positive(positive, file.truth)
        if code is not None and class_key(file.classes.names[code]) == "0":
            file.refuse_booleans()
        rows = file.rows(code)
        if code is not None and rows.scored and codes != "keep":
            for name, labels in ("values", "predicted"), ("versus", "versus_predicted"):
                if labels not in names and (scores := getattr(rows, name)) is not None:
                    file.bystanders.refuse_confidence(name, rows.truth, scores, code)
        file.bystanders.refuse_repeats(file.truth)
        rows, said = _weighed(rows, file.predicted_labels())
        rows = checked(rows, codes, independent, said)
    return Predictions(rows, file.table.file, None if code is None else file.classes.names[code])


class _File:
    """A file, read to its end: the wanted ``columns`` by their roles, and what the others showed."""

    def __init__(self, table: Columns, decimal: str | None, look_for_repeats: bool) -> None:
        self.table, self.scored = table, is_scored(set(table.names))
        self.classes = Classes(table, self.scored)
        readers = {role: self._reader(role, decimal) for role in table.names}
        lines = array("i")
        with closing(blocks(table)) as file:
            for numbers, column in file:
                if not lines:  # only now is the header known
                    self.bystanders = Bystanders(table, self.classes, look_for_repeats)
                for role, reader in readers.items():
                    reader.extend(column(table.places[role]), numbers)
                self.bystanders.extend(column, readers["label"].codes[len(lines) :])
                lines.fromlist(list(numbers))
        if not lines:
            raise ValueError(" ".join(["There are no rows under the header.", *table.notes]))
        unbroken = range(lines[0], lines[-1] + 1)  # which takes no memory
        self.lines: Sequence[int] = unbroken if len(unbroken) == len(lines) else lines
        self.columns = {role: reader.finish(lines) for role, reader in readers.items()}
        self._boolean = [role for role, r in readers.items() if isinstance(r, Labels) and r.boolean]
        self.truth: np.ndarray = self.columns["label"].codes
        merged = readers["by"].notes("subgroup") if "by" in readers else []
        self._notes = (*table.notes, *self.classes.notes("label"), *merged)

    def _reader(self, role: str, decimal: str | None) -> Any:
        if role in ("group", "by"):
            return Groups(self.table) if role == "group" else Levels(self.table)
        if role == "weight" or (self.scored and role in ("score", "predicted_probability", "versus")):
            return Numerals(self.table, role, decimal)
        if self.scored and role != "label":  # beside scores, the true labels alone must be two
            return Labels(Classes(self.table, scored=False), role)
        return Labels(self.classes, role)

    def refuse_booleans(self) -> None:
        """The positive label is 0, so a prediction of true may mean label 1, or that the row is positive."""
        if self._boolean and "label" not in self._boolean:
            raise ValueError(
                f"Column {quote(self.table.names[self._boolean[0]])} holds true and false, and the positive label "
                "is 0, so true has two possible meanings. If it means label 1, write it as 1 and false as 0. If it "
                "means predicted as the positive class, write it as 0 and false as 1."
            )

    def rows(self, positive: int | None) -> Rows:
        """``positive`` is a place among the classes."""
        columns, names = self.columns, self.classes.names
        if self.scored and positive is not None:
            scores = columns["score" if "score" in columns else "predicted_probability"]
            classes = [names[1 - positive], names[positive]]
            rows = Rows(
                self.truth == positive, classes, classes[1], scores, columns.get("versus"), scored=True
            )
        else:
            y, *said = (
                columns[r].take(slice(None)) for r in ("label", "predicted", "versus") if r in columns
            )
            rows = of_labels(y, said, None if positive is None else names[positive])
        if "group" in columns:
            rows.groups, rows.group_names = columns["group"].codes.astype(np.intp), columns["group"].names
        rows.by = levels(columns["by"]) if "by" in columns else None
        rows.weights, rows.notes, rows.names = columns.get("weight"), self._notes, self.table.names
        rows.unit, rows.lines = self.table.unit, self.lines
        return rows

    def predicted_labels(self) -> dict[str, Coded]:
        """The labels that go with a probability of the predicted class, spelled as the true labels are."""
        found = {}
        spelling = {class_key(name): name for name in self.classes.names}
        for name, role in ("values", "predicted"), ("versus", "versus_predicted"):
            if self.scored and role in self.columns:
                codes, labels = self.columns[role]
                found[name] = Coded(codes, [spelling.get(class_key(label), label) for label in labels])
        return found


def _weighed(rows: Rows, predicted: dict[str, Coded]) -> tuple[Rows, dict[str, Coded]]:
    """Refuse weights that no sample could have, and leave out the rows of weight 0."""
    if rows.weights is None or rows.weights.min() > 0:
        return rows, predicted
    if (negative := rows.weights < 0).any():
        raise ValueError(f"The weight is negative {rows.places(negative)}. Use weights of 0 or more.")
    if (zero := rows.weights == 0).all():
        raise ValueError(
            "Every weight is 0, so no row would count. Check that this is the column of weights."
        )
    return rows.without(zero, "for a weight of 0"), {name: c.take(~zero) for name, c in predicted.items()}
