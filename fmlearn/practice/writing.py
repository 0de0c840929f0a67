"""Helpers for writing a question: a random pick, numbers as text, and a table."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from decimal import ROUND_HALF_UP, Decimal
from typing import TypeVar

import numpy as np

_T = TypeVar("_T")


def pick(rng: np.random.Generator, options: Sequence[_T]) -> _T:
    """One of the options. Unlike ``rng.choice``, this leaves its type as it is."""
    return options[int(rng.integers(len(options)))]


def fixed(value: float, places: int) -> str:
    """Round as people do on paper, with a half going up.

    >>> fixed(0.125, 2), fixed(0.5, 2), fixed(-0.001, 2)
    ('0.13', '0.50', '0.00')
    """
    rounded = Decimal(f"{float(value):.12g}").quantize(Decimal(10) ** -places, ROUND_HALF_UP)
    return f"{rounded:zf}"


def number(value: float, places: int = 4) -> str:
    """A number to at most ``places`` decimal places, with no zeros at its end.

    >>> number(0.1 + 0.2), number(2 / 3, 2), number(40.0)
    ('0.3', '0.67', '40')
    """
    text = fixed(value, places)
    return text.rstrip("0").rstrip(".") if "." in text else text


def percent(share: float) -> str:
    """A share as a percentage, for use outside maths.

    >>> percent(0.07), percent(0.005)
    ('7%', '0.5%')
    """
    return f"{number(100 * share, 2)}%"


def tidy(text: str) -> str:
    """Take away the indentation that the text has in its source."""
    return re.sub(r"\n{3,}", "\n\n", "\n".join(line.strip() for line in text.strip().splitlines()))


def table(header: Sequence[object], rows: Iterable[Sequence[object]]) -> str:
    """A Markdown table, with a blank line on each side."""

    def line(cells: Sequence[object]) -> str:
        return f"| {' | '.join(number(cell) if isinstance(cell, float) else str(cell) for cell in cells)} |"

    rule = line([":--"] + ["--:"] * (len(header) - 1))
    return "\n".join(["", "", line(header), rule, *map(line, rows), "", ""])
