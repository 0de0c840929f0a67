"""The report laid out for a terminal."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from textwrap import fill

from fmlearn._report.content import Block, Grid, Pictures, Points, Section, Small
from fmlearn._report.words import printable
from fmlearn.metrics._table import Table

_WIDTH = 88


def as_text(sections: Iterable[Section]) -> str:
    parts = []
    for title, blocks in sections:
        words, mark, name = title.partition(" of ")  # a column's name keeps its case
        text = words.upper() + mark.upper() + printable(name)
        for k, block in enumerate(blocks):
            if shown := _block(block):
                text += "\n" * (1 if k == 0 or isinstance(block, Small) else 2) + shown
        parts.append(text.lstrip("\n"))
    return "\n\n".join(parts)


def _fill(text: str, indent: str = "") -> str:
    return fill(printable(text), _WIDTH, subsequent_indent=indent, break_on_hyphens=False)


def _block(block: Block) -> str:
    match block:
        case Small(text):
            return _fill(text)
        case Points(items):
            points = (item if isinstance(item, str) else f"{item.headline} {item.text}" for item in items)
            return "\n".join(_fill(f"- {point}", "  ") for point in points)
        case Pictures(_, instead):
            return _grid(instead) if instead else ""
        case Grid():
            return _grid(block)
    return _fill(block)


def _grid(grid: Grid) -> str:
    """The cells' second lines make a row of their own."""
    lines: list[Sequence[str]] = []
    for row in grid.rows:
        first, _, second = zip(*(cell.partition("\n") for cell in row), strict=True)
        lines += [first, (f"  {second[0]}", *second[1:])] if any(second) else [first]
    return repr(Table(grid.header, lines))
