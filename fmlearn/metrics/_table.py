"""A small table that reads well in a terminal and in a notebook of either theme."""

from __future__ import annotations

import math
from collections.abc import Sequence
from decimal import ROUND_FLOOR, ROUND_HALF_EVEN, Context
from html import escape
from typing import NamedTuple
from unicodedata import east_asian_width


class Table(NamedTuple):
    """Rows of text under a header. The first column names the rows."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]

    def __repr__(self) -> str:
        lines = [self.header, *self.rows]
        widths = [max(map(_width, column)) for column in zip(*lines, strict=True)]
        return "\n".join("  ".join(map(_padded, line, widths)).rstrip() for line in lines)

    def _repr_html_(self) -> str:
        def cell(tag: str, text: str) -> str:
            return f'<{tag} style="text-align:left">{escape(text)}</{tag}>'

        head = "".join(cell("th" if text else "td", text) for text in self.header)
        body = "".join(
            f"<tr>{cell('th', name)}{''.join(cell('td', text) for text in rest)}</tr>"
            for name, *rest in self.rows
        )
        return f'<table class="dataframe"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>'


def _width(text: str) -> int:
    """In a terminal, a Chinese character is two columns wide."""
    return len(text) + sum(east_asian_width(c) in "WF" for c in text)


def _padded(text: str, width: int) -> str:
    return text + " " * (width - _width(text))


def threshold_text(threshold: float, next_lower: float = math.nan) -> str:
    """The threshold in enough digits that, typed back, it flags the very same rows.

    It is exact, unless the next lower score leaves room to round it down to six digits or more.

    >>> threshold_text(2 / 3, 0.1), threshold_text(2 / 3), threshold_text(3.0)
    ('0.666666', '0.6666666666666666', '3')
    """
    if isinstance(threshold, float) and math.isfinite(threshold):
        halfway = threshold / 2 + next_lower / 2  # float32 scores may round a lower number to the next score
        for digits in range(6, 17):
            for rounding in ROUND_HALF_EVEN, ROUND_FLOOR:
                short = float(Context(digits, rounding).create_decimal(threshold))
                if short == threshold or halfway < short < threshold:
                    return f"{short:.{digits}g}"
    return str(threshold)
