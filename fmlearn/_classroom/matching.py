"""Read a student's notebook as plain pieces, and tell which released cell each piece is."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from functools import lru_cache
from typing import Any

from nbgrader.utils import compute_checksum, is_solution

#: The id of each cell that grading itself adds to a notebook begins so.
NOTICE = "fmlearn-notice"
#: The metadata key that grading gives to an answer whose question has been removed.
SPARE = "question_removed"
_ALIKE = 0.7


@dataclass(eq=False)
class Piece:
    """A student's cell. Its outputs, tags and settings are left behind, so none can change how it runs."""

    kind: str
    text: str
    attachments: dict[str, Any] = field(default_factory=dict)
    #: The index of the released cell that it says it is, or is a copy or a part of.
    origin: int | None = None
    #: Its checksum shows it to be as released, if perhaps in an earlier version.
    untouched: bool = False
    #: Its name in the release that the student had, and whether that was an answer cell.
    name: str | None = None
    is_answer: bool = False
    #: It answers a question that has been removed, so it is no answer to another.
    is_spare: bool = False


def cell_name(cell: Any) -> str | None:
    return (cell.get("metadata", {}).get("nbgrader") or {}).get("grade_id")


def pieces(notebook: Any, released: Any) -> list[Piece]:
    """The notebook's cells, each traced to its origin by nbgrader's metadata or else by its id."""
    names = {cell_name(cell): k for k, cell in enumerate(released.cells) if cell_name(cell)}
    ids = {cell.id: k for k, cell in enumerate(released.cells) if "id" in cell}
    found = []
    for cell in [cell for cell in notebook.cells if not str(cell.get("id")).startswith(NOTICE)]:
        kind = cell.cell_type if cell.cell_type in ("code", "raw") else "markdown"
        origin = names.get(cell_name(cell) or "", ids.get(cell.get("id")))
        piece = Piece(kind, cell.source.replace("\r\n", "\n"), cell.get("attachments") or {}, origin)
        piece.name = cell_name(cell)
        piece.is_answer = bool(piece.name and is_solution(cell))
        piece.is_spare = SPARE in cell.get("metadata", {})
        with suppress(AttributeError, KeyError, TypeError, ValueError):  # it has no sound metadata
            piece.untouched = cell.metadata.nbgrader.get("checksum") == compute_checksum(cell)
        found.append(piece)
    return found


def anchors(found: list[Piece], released: Any) -> dict[int, Piece]:
    """The student's copy of each released cell that is not an answer, by its origin or else by its words."""
    fixed = {k: cell for k, cell in enumerate(released.cells) if not is_solution(cell)}
    ranked = [
        (piece.origin == k, alike, place, k)
        for place, piece in enumerate(found)
        for k, cell in fixed.items()
        if piece.origin in (k, None)
        and ((alike := _likeness(piece.text, cell.source)) >= _ALIKE or piece.origin == k)
    ]
    chosen: dict[int, Piece] = {}
    for *_, place, k in sorted(ranked, reverse=True):
        if k not in chosen and found[place] not in chosen.values():
            chosen[k] = found[place]
    return chosen


def sections(found: list[Piece], chosen: dict[int, Piece]) -> dict[int, list[Piece]]:
    """The student's other cells, under the index of the released cell that they follow, or -1 at the top.

    A released cell that has strayed alone gets no section. Several that moved together take theirs along.
    """
    index = {piece: k for k, piece in chosen.items()}
    theirs, ours = [index[piece] for piece in found if piece in index], sorted(chosen)
    blocks = SequenceMatcher(None, ours, theirs, autojunk=False).get_matching_blocks()
    settled = {k for start, _, size in blocks for k in ours[start : start + size]}
    settled |= {
        k for k, _ in set(zip(ours, ours[1:], strict=False)) & set(zip(theirs, theirs[1:], strict=False))
    }
    under: dict[int, list[Piece]] = {-1: []}
    current = under[-1]
    for piece in found:
        if piece not in index:
            current.append(piece)
        elif index[piece] in settled:
            current = under[index[piece]] = []
    return under


def resemblance(notebook: Any, released: Any) -> float:
    """The share of the released cells that a notebook has, or whose functions it defines."""
    texts = [cell.source for cell in notebook.cells]
    defined = _functions("\n".join(texts))
    sums = {(cell.get("metadata", {}).get("nbgrader") or {}).get("checksum") for cell in notebook.cells}

    def present(cell: Any) -> bool:
        if is_solution(cell):
            return (
                bool(_functions(cell.source) & defined) or cell.metadata.nbgrader.get("checksum", 0) in sums
            )
        return any(_likeness(text, cell.source) >= _ALIKE for text in texts)

    return sum(map(present, released.cells)) / len(released.cells)


def is_blank(piece: Piece, stub: Any) -> bool:
    untouched = piece.untouched or piece.text.split() in ([], stub.source.split())
    return untouched and not piece.attachments


def _functions(code: str) -> set[str]:
    return set(re.findall(r"^def (\w+)", code, re.MULTILINE))


def _likeness(one: str, other: str) -> float:
    a, b = _words(one), _words(other)
    return 2 * len(a & b) / (len(a) + len(b) or 1)


@lru_cache(1000)
def _words(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", text))
