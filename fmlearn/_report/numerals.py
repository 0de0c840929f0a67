"""Numbers as people write them: 0.85, 0,85, 85% or 1,234.5. One that reads two ways is never guessed."""

from __future__ import annotations

import re
from array import array
from collections.abc import Sequence
from decimal import Decimal
from math import isfinite, nan
from typing import Any

import numpy as np

from fmlearn._report.options import option
from fmlearn._report.tables import Columns
from fmlearn._report.unsupported import several_scores
from fmlearn._report.words import MISSING, as_text, exact, fold, quote

_MARKS = {"point": ".", "comma": ","}
_TWO_WAYS = re.compile(r"\s*[+-]?[1-9]\d{0,2}[.,]\d{3}\s*")
_MAY_BE_THOUSANDS = re.compile(r"\.(?<!\D0\.)\d{3}(?!\d)")  # 1.234, but not 0.234 or 1.2345
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([.,' ])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?")
_NOUNS = {
    "score": "score",
    "versus": "rival's score",
    "predicted_probability": "probability",
    "weight": "weight",
}


class Numerals:
    """Reads one column's numbers. Call ``finish`` after the last, to learn whether any is still in doubt."""

    def __init__(self, table: Columns, role: str, decimal: str | None) -> None:
        if decimal is not None and decimal not in _MARKS:
            raise ValueError(f"decimal must be 'point' or 'comma', not {decimal!r}.")
        self.table, self.column, self.decimal = table, quote(table.names[role]), _MARKS.get(decimal or "")
        self.noun = _NOUNS[role]
        self.values = array("d")
        self.proven: set[str] = set()  # marks that some value can only be using as its decimal mark
        self.doubtful: dict[str, tuple[int, str]] = {}  # the first value like 1,234 for each mark
        self.signed = array("i")  # the lines that have a per cent sign

    def extend(self, cells: Sequence[Any], lines: Sequence[int]) -> None:
        self.values.fromlist(self._plain(cells) or list(map(self._read, cells, lines)))

    def _plain(self, cells: Sequence[Any]) -> list[float] | None:
        """Read a block in one call, which is much faster, unless some cell needs a closer look."""
        try:
            text, values = " ".join(["", *cells]), list(map(float, cells))
        except (TypeError, ValueError):
            return None
        if "_" in text or not isfinite(sum(values)) or _MAY_BE_THOUSANDS.search(text):
            return None
        if "." in text:
            self.proven.add(".")
        return values

    def _read(self, cell: Any, line: int, bare: str | None = None) -> float:
        """Read a cell, or the ``bare`` number that is left of it once its formatting is off."""
        text = cell if bare is None else bare
        if type(text) is not str:
            if type(cell) is float and isfinite(cell):
                return cell
            text = as_text(cell)
        mark = "." if "." in text else "," if "," in text else None
        try:
            value = float(text.replace(",", ".") if mark == "," else text)
        except ValueError:
            if bare is None:
                return self._formatted(text, line)
            value = nan
        if "_" in text or not isfinite(value):  # Python would take 1_2 for 12
            raise self._refusal(as_text(cell), line)
        if mark is None:
            return value
        if -1.0 < value < 1.0 or not _TWO_WAYS.fullmatch(text):
            self.proven.add(mark)
        elif self.decimal is None:
            self.doubtful.setdefault(mark, (line, text))
        elif self.decimal != mark:
            return float(text.replace(mark, ""))
        return value

    def _formatted(self, text: str, line: int) -> float:
        """Read true and false, or take off a list's brackets, a per cent sign and the like."""
        bare = fold(text).replace("\N{MINUS SIGN}", "-").replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
        if bare in ("false", "true"):  # a saved column of scores >= threshold
            return float(bare == "true")
        if bare.startswith("[") and bare.endswith("]"):
            bare = bare.strip("[ ]")
            if (count := len(re.split("[,; ]+", bare))) > 1:
                place = f"In {self.table.unit} {line:,} the {self.noun} {quote(text)}"
                raise ValueError(f"{place} is a list of {count} values. {several_scores(count)}")
        bare = bare.removeprefix("*")  # Weka marks the predicted class's probability so
        percent, bare = bare.endswith("%"), bare.removesuffix("%").strip()
        if not _TWO_WAYS.fullmatch(bare) and (grouped := _GROUPED.fullmatch(bare)):
            bare = bare.replace(grouped[1], "")
        value = self._read(text, line, bare)
        if percent:
            self.table.note("Percentages read as fractions, 85% as 0.85", line)
            self.signed.append(line)
            return float(Decimal(repr(value)) / 100)
        return value

    def _refusal(self, text: str, line: int) -> ValueError:
        fault = f"{quote(text)} is not a finite number" if text.strip() else "is missing"
        remedy = f"Correct or remove that row, or check that {self.column} is the right column."
        if self.noun.endswith("score") and not self.values and fold(text) not in MISSING:
            remedy += (
                f" If it holds predicted labels, use {option('predicted')} in place of {option('score')}."
            )
        return ValueError(f"In {self.table.unit} {line:,} the {self.noun} {fault}. {remedy}")

    def finish(self, lines: Sequence[int]) -> np.ndarray:
        """The numbers. 1,234 was read as a decimal, which stands only if the column's other values agree."""
        by_machine = self.table.delimiter == "," or self.table.format in ("jsonl", "parquet")
        settled = self.proven or ({"."} if by_machine else set())
        for mark, (line, text) in self.doubtful.items():
            if settled != {mark}:
                small, large = text.strip().replace(mark, "."), text.strip().replace(mark, "")
                raise ValueError(
                    f"In {self.table.unit} {line:,} the {self.noun} {quote(text)} could mean {small} or {large}. "
                    f"Say whether the decimal mark is a point or a comma, with {option('decimal')}."
                )
        values = np.frombuffer(self.values)
        if self.signed and (unsigned := (values > 1) & ~np.isin(lines, self.signed)).any():
            row = int(unsigned.argmax())
            raise ValueError(
                f"In {self.table.unit} {lines[row]:,} the {self.noun} {exact(values.item(row))} has no per cent sign, "
                f"but the one in {self.table.unit} {self.signed[0]:,} has. 85% is read as 0.85 and 85 as 85, so "
                "write them all in one way."
            )
        return values
