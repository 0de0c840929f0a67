"""Tie the decimals and percentages in a lesson's prose to its outputs and code.

A lesson prints so many numbers that almost any figure of two digits agrees with one of them. So such a figure
must agree with a cell near it, or repeat one that does. A longer figure, or one in the lesson's opening, may
agree with any cell. A fraction in the same paragraph counts too. Signs are not compared. ``FROM_OUTPUTS`` and
``NOT_MEASURED``, in the lesson's ``checks.py``, account for the rest.

python -m tools.prose    plants wrong digits in every figure, and prints the share that is noticed
"""

import ast
import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import nbformat

from tools.lessons import SOURCES, checks_of

#: How many code cells before a passage, and how many after it, are near it.
BEFORE, AFTER = 2, 1

# With re.ASCII, a Chinese character does not make the number after it part of a word.
_NUMBER = re.compile(r"(?<![\w.])(\d+(?:,\d{3})*(?:\.\d+)?(?:e[-+]?\d+)?)( ?\\?%)?", re.ASCII)
_FRACTION = re.compile(r"(?<![\w.])(\d+(?:\.\d+)?)/([1-9]\d*(?:\.\d+)?)", re.ASCII)
_ADDRESS = re.compile(r"\]\([^)]*\)|(?:https?|arXiv|doi):[^\s\]]+")
_EXEMPT = re.compile(r"^### (?:Exercise|练习).*|<!-- map: .*?<!-- end of map -->", re.DOTALL | re.MULTILINE)
_QUESTION = re.compile(r"<summary>.*?</summary>", re.DOTALL)


class Figure(NamedTuple):
    """A figure as it is written, the words round it, and the numbers that could vouch for it."""

    text: str
    context: str
    evidence: list[float]

    @property
    def value(self) -> float:
        return _numbers(self.text)[0]

    def agrees(self, numbers: Iterable[float]) -> bool:
        """Whether one of the numbers rounds to this figure."""
        places = len(self.text.rstrip("%").partition(".")[2]) + 2 * self.text.endswith("%")
        value, half = self.value, 0.5001 * 10.0**-places
        return any(abs(number - value) <= half for number in numbers)


def figures(notebook: Any) -> list[Figure]:
    """Every figure that the prose asserts. The givens of an exercise or of a folded question are not among them."""
    shown = [_shown(cell) for cell in notebook.cells if cell.cell_type == "code"]
    anywhere, passed = sum(shown, []), 0
    found: list[Figure] = []
    for cell in notebook.cells:
        passed += cell.cell_type == "code"
        if cell.cell_type == "markdown":
            near = sum(shown[max(passed - BEFORE, 0) : passed + AFTER], []) if passed else anywhere
            for passage in re.split(r"</?details>", _EXEMPT.sub("", _ADDRESS.sub("", cell.source))):
                found += _figures_in(passage, near, anywhere)
    return found


def untied(found: list[Figure], excepted: Iterable[str] = ()) -> list[Figure]:
    """The figures that agree with none of their evidence, repeat no figure that does, and are not excepted."""
    allowed = {figure.text for figure in found if figure.agrees(figure.evidence)} | set(excepted)
    return [figure for figure in found if figure.text not in allowed]


def excepted(checks: Any, notebook: Any) -> list[str]:
    """The lesson's stated figures, less any that no longer follows from the numbers in its outputs."""
    shown = {value for cell in notebook.cells if cell.cell_type == "code" for value in _shown(cell)}
    stated = " ".join(getattr(checks, "NOT_MEASURED", {})).split()
    for text, working in getattr(checks, "FROM_OUTPUTS", {}).items():
        first, *rest = _numbers(working)
        if {first, *rest} <= shown and Figure(text, "", []).agrees([first - sum(rest)]):
            stated.append(text)
    return stated


def _figures_in(passage: str, near: list[float], anywhere: list[float]) -> Iterator[Figure]:
    given = _numbers(" ".join(_QUESTION.findall(passage)))
    for paragraph in _QUESTION.sub("", passage).split("\n\n"):
        worked = [float(top) / float(bottom) for top, bottom in _FRACTION.findall(paragraph)]
        for match in _NUMBER.finditer(paragraph):
            if "." in match[1] or match[2]:
                context = " ".join(paragraph[max(match.start() - 40, 0) : match.end() + 20].split())
                cells = anywhere if len(match[1].replace(".", "").lstrip("0")) > 2 else near
                yield Figure(match[1] + "%" * bool(match[2]), context, cells + given + worked)


def _numbers(text: str) -> list[float]:
    return [float(digits.replace(",", "")) / (100 if sign else 1) for digits, sign in _NUMBER.findall(text)]


def _shown(cell: Any) -> list[float]:
    """The numbers in a code cell's outputs, alt text included, and its constants. A comment vouches for nothing."""
    printed = _numbers(
        " ".join(output.get("data", {}).get("text/plain", output.get("text", "")) for output in cell.outputs)
    )
    if "100 *" in cell.source:  # a table of percentages has no signs
        printed += [number / 100 for number in printed]
    constants = [node.value for node in ast.walk(ast.parse(cell.source)) if isinstance(node, ast.Constant)]
    return printed + [value for value in constants if isinstance(value, int | float)]


def planted(found: list[Figure], allowed: list[str], place: int) -> Iterator[bool]:
    """Put each wrong digit in turn at a ``place`` among each figure's significant digits. Was it noticed?"""
    tied = [figure.text if figure.agrees(figure.evidence) else None for figure in found]
    for at, figure in enumerate(found):
        others = {*tied[:at], *tied[at + 1 :], *allowed}
        start = len(figure.text) - len(figure.text.lstrip("0."))
        digit = ([i for i, c in enumerate(figure.text) if c.isdigit() and i >= start] or [0])[place]
        for wrong in set("0123456789") - {figure.text[digit]}:
            slip = figure._replace(text=figure.text[:digit] + wrong + figure.text[digit + 1 :])
            yield not slip.agrees(slip.evidence) and slip.text not in others


def main() -> None:
    stored = {s.name[:2]: nbformat.read(s.with_suffix(".ipynb"), as_version=4) for s in SOURCES}
    lessons = [
        (figures(notebook), excepted(checks_of(number), notebook)) for number, notebook in stored.items()
    ]
    loose = sum(len(untied(found)) for found, _ in lessons)
    print(f"{sum(len(found) for found, _ in lessons)} figures, of which {loose} are exceptions")
    for name, place in [("first", 0), ("last", -1)]:
        noticed = [hit for found, allowed in lessons for hit in planted(found, allowed, place)]
        print(f"a wrong {name} digit is noticed {sum(noticed) / len(noticed):.0%} of the time")


if __name__ == "__main__":
    main()
