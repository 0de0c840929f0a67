"""How the user's own words are compared, and how they are shown in a message."""

from __future__ import annotations

import math
import re
import unicodedata
from collections.abc import Iterable
from typing import Any

MISSING = {"", "na", "n/a", "#n/a", "<na>", "nan", "null", "?"}
BLANK = "(missing)"  # the subgroup of rows that name none


def fold(text: str) -> str:
    """Drop what a reader would not count as a difference: case, stray spaces and invisible characters."""
    if not text.isascii():
        text = "".join(c for c in unicodedata.normalize("NFKC", text) if unicodedata.category(c) != "Cf")
    return " ".join(text.casefold().split())


def key(label: object) -> str:
    """One spelling for all the ways to write a label: ' Fault' is 'fault', and '1.0' is '1'."""
    text = fold(str(label)).replace("\N{MINUS SIGN}", "-")
    whole = re.fullmatch(r"([+-]?\d{1,99})([.,]0+)?(e\+00)?", text)
    return str(int(whole[1])) if whole else text


def as_text(cell: object) -> str:
    return "" if cell is None else str(cell)


def quote(text: object) -> str:
    """Show a user's text in a message, on one line and not at any length."""
    text = str(text).strip()
    return repr(text if len(text) <= 40 else text[:40] + "...")


def listed(names: Iterable[object], most: int = 20) -> str:
    names = list(names)
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(map(quote, names[:most])) + more


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def printable(text: str) -> str:
    """Show control characters as text, so that a file's name cannot send commands to a terminal."""
    return "".join(repr(c)[1:-1] if unicodedata.category(c) in ("Cc", "Cs") else c for c in text)


def in_order(name: object) -> tuple[float, list[Any]]:
    """A key that sorts as people do: -1 before 0, ward 9 before ward 10, and the missing last."""
    text = str(name)
    if re.fullmatch(r"-?\d+(\.\d+)?", text):
        return float(text), []
    parts = re.split(r"(\d+)", text.casefold())
    return math.inf, [text == BLANK, *(float(part) if k % 2 else part for k, part in enumerate(parts))]


def exact(value: float) -> str:
    """A score or a threshold, with every digit that it takes to type it back."""
    return str(value).removesuffix(".0")


def number(value: float, sign: str = "") -> str:
    return "undefined" if math.isnan(value) else f"{value:{sign}z.3f}".replace("inf", "infinite")
