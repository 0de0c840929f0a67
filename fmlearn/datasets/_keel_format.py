"""KEEL's file format: a header of @ lines that declares the attributes, then one row a line."""

from __future__ import annotations

import math
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd

_MISSING = ("?", "<null>")
_QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
# A quote opens only at the start of a word, so the apostrophe in 5'UTR is plain text. So is the % in 50%.
_QUOTED_OR_COMMENT = re.compile(rf"((?<![^\s,{{])(?:{_QUOTED}))|(?<!\S)%.*")
_FIELD = re.compile(rf"""\s*({_QUOTED}|[^,'"\s][^,]*|)\s*(,|$)""")
_KEYWORD = re.compile(r"(@[a-z]*)\s*(.*)", re.IGNORECASE)
_ATTRIBUTE = re.compile(
    rf"""(?P<name>{_QUOTED}|[^'"{{][^{{]*?)
    (?: \s*\{{(?P<values>.*)\}} | \s+(?P<type>real|integer|numeric)\s*(?:\[[^\]]*\])? )""",
    re.IGNORECASE | re.VERBOSE,
)
_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?")


class _Broken(ValueError):
    """What is wrong with a line. ``parse`` adds the file and, unless one is given, the current line."""

    def __init__(self, cause: str, line: int = 0) -> None:
        super().__init__(cause)
        self.line = line


@dataclass
class _Attribute:
    """One declared column, and the cells read into it so far."""

    name: str
    line: int
    values: list[str] | None  # None for a number
    integer: bool
    cells: list[Any] = field(default_factory=list)

    def read(self, text: str) -> None:
        value = _unquote(text)
        if text.lower() in _MISSING:
            self.cells.append(math.nan)
        elif self.values is not None and value in self.values:
            self.cells.append(value)
        elif not text:
            raise _Broken(f"the value of {self.name!r} is empty. Write ? for a missing value.")
        elif self.values is not None:
            raise _Broken(
                f"{value!r} is not a value of {self.name!r}. Line {self.line} declares "
                f"{', '.join(map(repr, self.values))}."
            )
        elif _NUMBER.fullmatch(value) and math.isfinite(float(value)):
            self.cells.append(float(value))
        else:
            raise _Broken(
                f"{self.name!r} must be a finite number, but is {value!r}. Write ? for a missing value."
            )

    def column(self) -> pd.Series:
        if self.values is not None:
            return pd.Series(pd.Categorical(self.cells, categories=self.values), name=self.name)
        whole = self.integer and all(cell.is_integer() and abs(cell) < 2**53 for cell in self.cells)
        return pd.Series(self.cells, name=self.name).astype("int64" if whole else "float64")


@dataclass
class _Header:
    """What the lines before @data have declared."""

    relation: str = ""
    attributes: dict[str, _Attribute] = field(default_factory=dict)
    roles: dict[str, tuple[int, list[str]]] = field(default_factory=dict)  # "@inputs": its line and names

    def read(self, keyword: str, rest: str, line: int) -> None:
        if keyword == "@relation":
            self.relation = _unquote(rest)
        elif keyword == "@attribute":
            self._declare(rest, line)
        elif keyword in ("@input", "@inputs", "@output", "@outputs"):
            role = keyword.removesuffix("s") + "s"
            if role in self.roles:
                raise _Broken(f"{role} was already given on line {self.roles[role][0]}. Keep one.")
            self.roles[role] = line, _distinct(rest, role)
        else:
            raise _Broken(f"{keyword} is not one of @relation, @attribute, @inputs, @outputs and @data.")

    def _declare(self, text: str, line: int) -> None:
        match = _ATTRIBUTE.fullmatch(text)
        if not match:
            raise _Broken(
                f"cannot read the attribute {text[:60]!r}. Give a name, then real [low, high], "
                "integer [low, high] or {a, list, of, values}."
            )
        name = _unquote(match["name"])
        if name in self.attributes:
            raise _Broken(f"{name!r} was already declared on line {self.attributes[name].line}. Rename one.")
        values = None if match["type"] else _distinct(match["values"], repr(name))
        self.attributes[name] = _Attribute(name, line, values, (match["type"] or "").lower() == "integer")

    def inputs_and_output(self) -> tuple[list[_Attribute], _Attribute]:
        """Without @outputs, the class is the attribute that @inputs leaves out, or else the last one."""
        if not self.attributes:
            raise _Broken("no @attribute line comes before @data.")
        for role, (line, names) in self.roles.items():
            for name in names:
                if name not in self.attributes:
                    raise _Broken(f"{role} lists {name!r}, which no @attribute line declares.", line)
        declared = list(self.attributes)
        inputs_line, inputs = self.roles.get("@inputs", (0, declared))
        left_out = [name for name in declared if name not in inputs]
        line, outputs = self.roles.get("@outputs", (inputs_line, left_out or declared[-1:]))
        if len(outputs) > 1:
            raise _Broken(f"the class could be any of {', '.join(outputs)}. Name one in @outputs.", line)
        output = self.attributes[outputs[0]]
        if output.values is None:
            raise _Broken(
                f"the output {output.name!r} is a number, as in a regression file. If it is a class, declare "
                "its values, as in {0, 1}; if another attribute is the class, name that one in @outputs.",
                output.line,
            )
        chosen = [self.attributes[name] for name in declared if name in inputs and name != output.name]
        if not chosen:
            raise _Broken(f"there is no input besides the class, {output.name!r}.", inputs_line)
        return chosen, output


def parse(file: Path) -> tuple[str, pd.DataFrame, pd.Series]:
    """Return the relation's name, the inputs and the labels."""
    try:
        lines = file.read_text(encoding="utf-8-sig").removesuffix("\n").split("\n")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise ValueError(
            f"{file}, line {line}: this is not UTF-8 text. Unpack it, or save it as UTF-8."
        ) from None

    header, output = _Header(), None
    try:
        for line, written in enumerate(lines, start=1):
            text = (_QUOTED_OR_COMMENT.sub(r"\1", written) if "%" in written else written).strip()
            if not text:
                continue
            if output is not None:
                _read_row(text, list(header.attributes.values()))
            elif not (match := _KEYWORD.fullmatch(text)):
                raise _Broken(
                    f"expected a line that starts with @, but found {text[:40]!r}. Rows come after @data, "
                    "and a comment starts with %."
                )
            elif match[1].lower() != "@data":
                header.read(match[1].lower(), match[2], line)
            elif match[2]:
                raise _Broken(f"@data must stand alone on its line, but {match[2][:40]!r} follows it.")
            else:
                inputs, output = header.inputs_and_output()
        if output is None or not output.cells:
            lacking = "an @data line" if output is None else "any rows"
            raise _Broken(f"the file ends without {lacking}. It may have been cut off.")
    except _Broken as error:
        raise ValueError(f"{file}, line {error.line or line}: {error}") from None
    return header.relation, pd.concat([attribute.column() for attribute in inputs], axis=1), output.column()


def _read_row(text: str, attributes: list[_Attribute]) -> None:
    fields = _split(text)
    if len(fields) != len(attributes):
        if text.startswith("@"):
            raise _Broken(f"{text.split()[0]} comes after @data, where only rows belong.")
        raise _Broken(
            f"expected {len(attributes)} values, one for each attribute, but found {len(fields)}. Values are "
            "separated by commas, decimals take a point, and a missing value is ?."
        )
    for attribute, value in zip(attributes, fields, strict=True):
        attribute.read(value)


def _split(text: str) -> list[str]:
    """Split at the commas that are outside quotes. The fields keep their quotes."""
    fields, position = [], 0
    while match := _FIELD.match(text, position):
        fields.append(match[1].rstrip())
        if not match[2]:
            return fields
        position = match.end()
    raise _Broken(f"a quote is not closed, or no comma follows it, in {text[position:].strip()[:40]!r}.")


def _unquote(text: str) -> str:
    if text.startswith(("'", '"')) and text.endswith(text[0]):
        return re.sub(r"""\\(['"\\%])""", r"\1", text[1:-1])
    return text


def _distinct(text: str, owner: str) -> list[str]:
    """Read a list of names or values from the header."""
    fields = _split(text)
    if "" in fields:
        raise _Broken(f"the list for {owner} has an empty entry. Look for a stray comma.")
    return list(dict.fromkeys(map(_unquote, fields)))
