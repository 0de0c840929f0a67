"""A file's columns of names: its labels, its groups and its subgroups."""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from fmlearn._report.options import option
from fmlearn._report.tables import Columns
from fmlearn._report.unsupported import per_class, refuse_tags
from fmlearn._report.words import BLANK, MISSING, as_text, counted, key, listed, quote
from fmlearn.metrics._inputs import positive_label

MAX_CLASSES, MAX_LEVELS = 1000, 200


class Coded(NamedTuple):
    """A column of names, as each row's place among the ``names``."""

    codes: np.ndarray
    names: list[Any]

    def spelled(self) -> np.ndarray:
        return np.array(self.names, dtype=object)[self.codes]

    def take(self, kept: np.ndarray | slice) -> Coded:
        """These rows, less any name that none of them has."""
        present = np.bincount(codes := self.codes[kept]) > 0
        return Coded((present.cumsum() - 1)[codes], [self.names[k] for k in np.flatnonzero(present)])


def class_key(label: object) -> str:
    """One spelling for each class. Predictions are often saved as true and false, beside labels that are 1 and 0."""
    return {"true": "1", "false": "0"}.get(key(label), key(label))


def usual_positive(keys: list[str]) -> str | None:
    """The key of the positive class, if the rule that every metric follows tells which it is."""
    positive = positive_label([int(k) if k in ("-1", "0", "1") else k for k in keys])
    return None if positive is None else str(positive)


class _Names:
    """Numbers names in the order in which they appear. Spellings with the same key are one name."""

    def __init__(self, table: Columns) -> None:
        self.table = table
        self.names: list[str] = []  # each one's first spelling
        self.lines: list[int] = []  # and where it stands
        self._of_key: dict[str, int] = {}
        self._of_spelling: dict[str, int] = {}

    def code(self, cells: Sequence[Any], lines: Sequence[int], role: str) -> array[int]:
        if self.table.format != "csv":
            cells = list(map(as_text, cells))
        if not self._of_spelling.keys() >= set(cells):
            for spelling, line in zip(cells, lines, strict=True):
                if spelling not in self._of_spelling:
                    if (name := self._key(spelling, line, role)) not in self._of_key:
                        self._of_key[name] = len(self.names)
                        self.names.append(spelling.strip() or BLANK)
                        self.lines.append(line)
                    self._of_spelling[spelling] = self._of_key[name]
        return array("i", [self._of_spelling[spelling] for spelling in cells])

    def _key(self, spelling: str, line: int, role: str) -> str:
        """The key of a new spelling, which may be refused here."""
        raise NotImplementedError

    def notes(self, noun: str) -> list[str]:
        spellings: list[set[str]] = [set() for _ in self.names]
        for spelling, code in self._of_spelling.items():
            spellings[code].add(spelling.strip())
        return [f"Read as one {noun}: {listed(sorted(s), 10)}." for s in spellings if len(s) > 1]


class Classes(_Names):
    """The classes, which the true and the predicted labels share. Beside scores there must be two."""

    def __init__(self, table: Columns, scored: bool) -> None:
        super().__init__(table)
        self._scored, self._column = scored, quote(table.names["label"])

    def _key(self, spelling: str, line: int, role: str) -> str:
        name, place = class_key(spelling), f"In {self.table.unit} {line:,}"
        if name in MISSING:
            noun = {"label": "label", "predicted": "predicted label"}.get(role, "rival's label")
            shown = f" ({quote(spelling)})" if name else ""
            raise ValueError(f"{place} the {noun} is missing{shown}. Fill in or remove that row.")
        if name not in self._of_key and self._scored and len(self.names) == 2:
            refuse_tags([*self.names, spelling], self._column)
            a, b = (f"{quote(self.names[k])} ({self.table.unit} {self.lines[k]:,})" for k in (0, 1))
            raise ValueError(
                f"{place} there is a third label, {quote(spelling)}, after {a} and {b}. A score tells two classes "
                f"apart. Check the spelling, and that {self._column} is the column of true labels. {per_class()}"
            )
        if name not in self._of_key and len(self.names) == MAX_CLASSES:
            refuse_tags(self.names, quote(self.table.names[role]))
            raise too_many_classes(quote(self.table.names[role]))
        return name

    def positive(self, chosen: object, truth: np.ndarray) -> int | None:
        """Which class is positive. Predicted labels can be judged without one."""
        keys = list(self._of_key)
        if truth.min() == truth.max():
            raise ValueError(
                f"Column {self._column} holds only one class, {quote(self.names[truth[0]])}, and both classes are "
                "needed to judge a model."
            )
        if chosen is None:
            chosen = usual_positive(keys)
        if chosen is not None and class_key(chosen) in keys:
            return keys.index(class_key(chosen))
        if chosen is None and not self._scored:
            return None
        found, counts = listed(self.names), np.bincount(truth, minlength=len(self.names))
        if len(keys) == 2:
            found = " and ".join(f"{quote(self.names[k])} ({counted(counts[k], 'row')})" for k in (0, 1))
        if chosen is not None:
            raise ValueError(f"The positive label {quote(chosen)} is not among the labels, {found}.")
        rarer = f"The rarer would be {option('positive', self.names[counts.argmin()])}"
        how = rarer if counts[0] != counts[1] else f"Name it with {option('positive')}"
        raise ValueError(f"The labels are {found}. Say which one a high score stands for. {how}.")


class Labels:
    """One column of true or predicted labels."""

    def __init__(self, classes: Classes, role: str) -> None:
        self._classes, self._role, self.codes = classes, role, array("i")
        self.boolean = False  # whether the column is written as true and false

    def extend(self, cells: Sequence[Any], lines: Sequence[int]) -> None:
        if not self.codes:
            self.boolean = any(key(as_text(cell)) in ("true", "false") for cell in cells[:1])
        self.codes += self._classes.code(cells, lines, self._role)

    def finish(self, lines: Sequence[int]) -> Coded:
        return Coded(np.asarray(self.codes), self._classes.names)


class Levels(_Names):
    """The subgroups. A blank cell is a subgroup of its own."""

    def __init__(self, table: Columns) -> None:
        super().__init__(table)
        self._codes = array("i")

    def extend(self, cells: Sequence[Any], lines: Sequence[int]) -> None:
        self._codes += self.code(cells, lines, "")

    def finish(self, lines: Sequence[int]) -> Coded:
        return Coded(np.asarray(self._codes), self.names)

    def _key(self, spelling: str, line: int, role: str) -> str:
        if key(spelling) not in self._of_key and len(self.names) == MAX_LEVELS:
            raise too_many_levels(quote(self.table.names["by"]))
        return key(spelling)


class Groups(Levels):
    """The groups. Their names are identifiers, so 007 is not 7 and a1 is not A1."""

    def _key(self, spelling: str, line: int, role: str) -> str:
        if not (name := spelling.strip()):
            raise ValueError(
                f"In {self.table.unit} {line:,} the group is missing. Fill it in, with a name of its own if the "
                "row belongs with no other."
            )
        if name.lower() in MISSING:
            self.table.note(f"Groups whose name, such as {quote(name)}, may mean that it is missing", line)
        return name


def too_many_classes(column: str) -> ValueError:
    return ValueError(
        f"With {column} there are over {MAX_CLASSES:,} classes. Check that it holds labels. Scores are given "
        f"with {option('score')}."
    )


def too_many_levels(column: str) -> ValueError:
    return ValueError(
        f"{column} has over {MAX_LEVELS} different values, too many for a table of subgroups. Put them in bands "
        f"first. If they name patients or the like, you want {option('group')}."
    )
