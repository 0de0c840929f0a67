"""Find where the cells of one edition of a lesson have gone in another, and which names a cell needs."""

from __future__ import annotations

import re
import symtable
import warnings
from collections.abc import Iterator

import numpy as np

from fmlearn._learner.editions import text_of
from fmlearn._learner.files import Cell

#: Two cells that share less of their words than this are not versions of one cell.
_LEAST_LIKENESS = 0.2


def counterparts(old: dict[int, Cell], new: list[Cell]) -> dict[int, int]:
    """Pair old cells with new ones, in order, so that the pairs share as many words as they can.

    Both are given by position. A cell with no counterpart is left out.
    """
    positions = list(old)
    likeness = _likeness(list(old.values()), new)
    best = np.zeros((len(old) + 1, len(new) + 1))  # best[i, j] is the most that the first i and j can share
    for i, row in enumerate(likeness):
        best[i + 1, 1:] = np.maximum.accumulate(np.maximum(best[i, 1:], best[i, :-1] + row))

    pairs, i, j = {}, len(old), len(new)
    while i and j:
        if best[i, j] == best[i - 1, j]:
            i -= 1
        elif best[i, j] == best[i, j - 1]:
            j -= 1
        else:
            i, j = i - 1, j - 1
            pairs[positions[i]] = j
    return pairs


def _likeness(old: list[Cell], new: list[Cell]) -> np.ndarray:
    """For each old and each new cell of the same type, the share of their words that both have."""
    old_words, new_words = (
        [set(re.findall(r"\w+", text_of(cell))) for cell in cells] for cells in (old, new)
    )
    shares = np.zeros((len(old), len(new)))
    for i, j in np.ndindex(shares.shape):
        if old[i]["cell_type"] == new[j]["cell_type"]:
            shares[i, j] = len(old_words[i] & new_words[j]) / max(len(old_words[i] | new_words[j]), 1)
    return np.where(shares >= _LEAST_LIKENESS, shares, 0)


def names_defined(cell: Cell) -> set[str]:
    return {s.get_name() for s in _globals(cell) if s.is_assigned() or s.is_imported()}


def names_needed(cell: Cell) -> set[str]:
    """The names that a cell uses and does not define."""
    return {s.get_name() for s in _globals(cell) if s.is_referenced()} - names_defined(cell)


def _globals(cell: Cell) -> Iterator[symtable.Symbol]:
    if cell["cell_type"] != "code":
        return
    python = re.sub(r"^[%!].*", "", text_of(cell), flags=re.MULTILINE)  # without IPython's own commands
    try:
        with warnings.catch_warnings(action="ignore"):
            scopes = [symtable.symtable(python, "cell", "exec")]
    except (SyntaxError, ValueError):  # unfinished work, which cannot run in either edition
        return
    while scopes:
        scope = scopes.pop()
        scopes += scope.get_children()
        yield from (symbol for symbol in scope.get_symbols() if symbol.is_global())
