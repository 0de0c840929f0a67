"""Fit a student's work back into the released notebook, whatever an editor or the student did to its cells."""

from __future__ import annotations

import copy
import re
from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path
from typing import Any

import nbformat
from nbgrader.api import Gradebook
from nbgrader.preprocessors import NbGraderPreprocessor
from nbgrader.utils import is_grade, is_locked, is_solution, is_task

from fmlearn._classroom.celltext import gist, inert, new_imports, quoted, syntax
from fmlearn._classroom.matching import NOTICE, SPARE, Piece, anchors, cell_name, is_blank, pieces, sections


class RestoreLockedCells(NbGraderPreprocessor):
    """``restore`` as a step of ``nbgrader autograde``. Course folders name this class in their settings."""

    def preprocess(self, nb: Any, resources: Any) -> tuple[Any, Any]:
        course, names = self.parent.parent.coursedir, resources["nbgrader"]
        release, source = (
            Path(course.format_path(step, ".", names["assignment"]), f"{names['notebook']}.ipynb")
            for step in (course.release_directory, course.source_directory)
        )
        released = nbformat.read(release if release.exists() else source, as_version=4)
        if not release.exists():  # a failed generate_assignment deletes it
            with Gradebook(names["db_url"]) as book:
                stored = book.find_notebook(names["notebook"], names["assignment"]).source_cells
                texts = {cell.name: cell.source for cell in stored}
            released.cells = [cell for cell in released.cells if cell_name(cell) in texts]
            for cell in released.cells:
                cell.source = texts[cell_name(cell)]
        nb, notes = restore(nb, released)
        for note in notes:
            self.log.warning("%s: %s", names["student"], note)
        return nb, resources


def restore(notebook: Any, released: Any, earlier: Sequence[Any] = ()) -> tuple[Any, list[str]]:
    """A notebook with every released cell once and in order, and notes on any work that may have been lost.

    ``earlier`` holds the releases that ``released`` replaced, so that the teacher's edits are not blamed on
    the student.
    """
    work = _Restoration(notebook, released, earlier)
    cells = [_cell(piece) if isinstance(piece, Piece) else piece for piece in work.run()]
    for k, cell in enumerate(cells):
        cell["id"] = f"{NOTICE if cell.get('id') == NOTICE else 'cell'}-{k}"
    _name_questions(cells, released)
    kernel = {key: value for key, value in released.metadata.items() if key == "kernelspec"}
    restored = {"nbformat": 4, "nbformat_minor": 5, "metadata": kernel, "cells": cells}
    return nbformat.from_dict(restored), work.notes


class _Restoration:
    """Walk down the released cells. ``waiting`` holds the student's cells from here to the next one found."""

    def __init__(self, notebook: Any, released: Any, earlier: Sequence[Any]) -> None:
        self.given = released.cells
        self.versions = [cell for version in (released, *earlier) for cell in version.cells]
        self.theirs = max((released, *earlier), key=lambda version: _fit(notebook, version))
        self.found = self._without_removed(pieces(notebook, released))
        self.anchors = anchors(self.found, released)
        outdated = {cell.source for cell in self.versions} - {cell.source for cell in self.given}
        self.found = [
            piece
            for piece in self.found
            if piece.kind == "code" or piece.text not in outdated or piece in self.anchors.values()
        ]
        self.sections = {k: self._tidy(part) for k, part in sections(self.found, self.anchors).items()}
        self.waiting = self.sections[-1]
        self.cells: list[Any] = []
        self.notes: list[str] = []

    def run(self) -> list[Any]:
        for k, given in enumerate(self.given):
            if is_solution(given):
                self._answer(k, given)
                continue
            if k in self.sections:
                self.cells += self.waiting
                self.waiting = self.sections[k]
            elif is_grade(given):
                self.cells += self._take([piece for piece in self._free(k) if piece.kind == "code"])
            if is_locked(given) or is_task(given):
                self._locked(given, self.anchors.get(k))
            elif k in self.anchors and (given.cell_type == "code" or not self._is_ours(self.anchors[k])):
                self.cells.append(self.anchors[k])
            elif given.cell_type == "markdown":
                self.cells.append(copy.deepcopy(given))
        return self.cells + self.waiting

    def _is_ours(self, piece: Piece) -> bool:
        return any(piece.text == cell.source for cell in self.versions)

    def _without_removed(self, found: list[Piece]) -> list[Piece]:
        """Leave out the questions that the teacher has removed, but keep the student's answers to them."""
        released_once = {cell_name(cell) for cell in self.versions}
        kept = []
        for piece in found:
            removed = piece.origin is None and piece.name and (piece.name in released_once or piece.untouched)
            if not removed:
                kept.append(piece)
            elif piece.is_answer and not piece.untouched:
                piece.is_spare = True
                kept.append(piece)
        return kept

    def _is_new(self, k: int) -> bool:
        return cell_name(self.given[k]) not in map(cell_name, self.theirs.cells)

    def _may_answer(self, piece: Piece, k: int) -> bool:
        """An answer to a removed question can serve only a new one, which may be the same one renamed."""
        return bool(piece.text.strip()) and (self._is_new(k) or not piece.is_spare)

    def _why_missing(self, k: int) -> str:
        name = cell_name(self.given[k])
        if self._is_new(k):
            return (
                f"The question {name} was added after this copy of the assignment was handed out. "
                "It can be answered in the new release."
            )
        rest = k + 1 if self.given[k].cell_type == "code" else k - 1  # its tests, or its question
        if rest not in self.anchors:  # nbgrader's own command keeps no earlier release to tell by
            return f"This copy does not have the question {name}, which may have been added after it was handed out."
        return f"The answer cell {name} is missing, and no work was found in its place."

    def _tidy(self, section: list[Piece]) -> list[Piece]:
        """Drop mere copies of locked cells, and rejoin code that was split in the middle of a statement."""
        kept: list[Piece] = []
        for piece in section:
            if piece.origin is not None and not is_solution(self.given[piece.origin]):
                piece.origin = None
                if piece.untouched:
                    continue
            if kept and kept[-1].kind == piece.kind == "code":
                first, whole = kept[-1], f"{kept[-1].text}\n{piece.text}"
                if not (syntax(first.text) and syntax(piece.text)) and syntax(whole):
                    first.text, first.untouched = whole, False
                    first.origin = piece.origin if first.origin is None else first.origin
                    continue
            kept.append(piece)
        return kept

    def _free(self, k: int, section: list[Piece] | None = None) -> list[Piece]:
        """The cells that come before the next of a later answer."""
        section = self.waiting if section is None else section
        return list(takewhile(lambda piece: piece.origin is None or piece.origin <= k, section))

    def _take(self, taken: list[Piece]) -> list[Piece]:
        for section in self.sections.values():
            section[:] = [piece for piece in section if piece not in taken]
        return taken

    def _answer(self, k: int, given: Any) -> None:
        everything = [piece for section in self.sections.values() for piece in section]
        own = [
            piece
            for piece in self.found
            if piece.origin == k and (piece in everything or piece in self.cells)
        ]
        stubs = [
            piece
            for piece in self._free(k)
            if piece.origin is None and piece.text.split() == given.source.split()
        ]
        self._take([piece for piece in own + stubs if is_blank(piece, given)])
        written = [piece for piece in own if not is_blank(piece, given)]
        answer = (self._code if given.cell_type == "code" else self._prose)(k, written)
        if answer is None and not own + stubs:
            self.notes.append(self._why_missing(k))
            answer = Piece(
                given.cell_type, "# " * (given.cell_type == "code") + "This cell was not handed in."
            )
        cell = copy.deepcopy(given)
        if answer:
            cell.source = answer.text if given.cell_type == "code" else inert(answer.text)
            if answer.attachments and given.cell_type == "markdown":
                cell["attachments"] = answer.attachments
        self.cells.append(cell)

    def _code(self, k: int, written: list[Piece]) -> Piece | None:
        """The last cell of the answer. Its other cells are placed before it, and run as they stand."""
        written = [piece for piece in written if piece.kind == "code"] or written
        if here := [piece for piece in self.waiting if piece in written]:
            upto = self.waiting[: self.waiting.index(here[-1])]
            parts = [piece for piece in upto if piece.origin is None or piece.origin <= k] + here[-1:]
        elif written:  # It was moved. If upwards it has run there too, as a cell in between may need it.
            parts = [piece for piece in self._free(k) if piece.kind == "code"] + written
        else:
            tested = k + 1 in self.sections and is_grade(self.given[k + 1])
            near = self._free(k) + (self._free(k, self.sections[k + 1]) if tested else [])
            parts = [piece for piece in near if piece.kind == "code" and self._may_answer(piece, k)]
        self.cells += self._take(parts)[:-1]
        return parts[-1] if parts else None

    def _prose(self, k: int, written: list[Piece]) -> Piece | None:
        """All the text under the question as one cell, since only that cell has a box for the mark."""
        near = [piece for piece in self._free(k) if self._may_answer(piece, k)]
        parts = [
            piece for piece in self.found if piece in written or (piece in near and piece.kind != "code")
        ]
        self.cells = [piece for piece in self.cells if piece not in parts]
        if parts:
            text = "\n\n".join(dict.fromkeys(piece.text for piece in self._take(parts)))
            return Piece(
                "markdown", text, {key: file for part in parts for key, file in part.attachments.items()}
            )
        if near:  # a new cell is a code cell, unless the student changes it
            return Piece("markdown", quoted("\n\n".join(piece.text for piece in near)))
        if any(isinstance(piece, Piece) and self._is_long_text(piece) for piece in self.cells):
            name = cell_name(self.given[k])
            self.notes.append(
                f"Nothing is written in {name}, but there is other text higher up the notebook."
            )
        return None

    def _is_long_text(self, piece: Piece) -> bool:
        is_loose = piece not in self.anchors.values() and not piece.is_spare
        return piece.kind != "code" and is_loose and len(piece.text.split()) > 20

    def _locked(self, given: Any, theirs: Piece | None) -> None:
        """The released cell. Imports that the student added to it are kept, and any other change is quoted."""
        name, cell = cell_name(given), copy.deepcopy(given)
        versions = [version.source for version in self.versions if cell_name(version) == name]
        if theirs is None or theirs.untouched or gist(theirs.text) in map(gist, versions):
            self.cells.append(cell)
            return
        known = {line.strip() for version in versions for line in version.splitlines()}
        added = [line for line in theirs.text.splitlines() if line.strip() not in known | {""}]
        present = {line.strip() for piece in self.found for line in piece.text.splitlines()}
        if not added and present >= {line.strip() for line in given.source.strip().splitlines()} - {""}:
            self.cells.append(cell)  # it was only split
            return
        imports = new_imports(theirs.text, given.source) if given.cell_type == "code" else []
        note = f"The locked cell {name} was changed, and has been put back as it was."
        if imports:
            note += f" Only its new imports were kept: {'; '.join(imports)}."
        self.notes.append(note)
        notice = inert(f"**Note from grading.** {note}".replace("_", r"\_"))
        if added:
            notice += " The new or changed lines were:\n\n" + quoted("\n".join(added))
        self.cells += [Piece("code", line) for line in imports]  # apart, since one may fail
        self.cells += [cell, nbformat.v4.new_markdown_cell(notice, id=NOTICE)]


def _fit(notebook: Any, version: Any) -> int:
    """How well a release explains a notebook. Of equals, the present release is taken to be the student's."""
    theirs, ours = ({cell_name(cell) for cell in each.cells} - {None} for each in (notebook, version))
    if not theirs:  # its editor dropped the metadata
        theirs, ours = (
            {cell.source for cell in notebook.cells},
            {cell.source for cell in version.cells if not is_solution(cell)},
        )
    return len(theirs & ours) - len(ours - theirs)


def _cell(piece: Piece) -> dict[str, Any]:
    cell: dict[str, Any] = {"cell_type": piece.kind, "metadata": {}, "source": piece.text}
    if piece.is_spare:
        cell["metadata"][SPARE] = True
    if piece.kind == "code":
        return cell | {"outputs": [], "execution_count": None}
    return (
        cell
        | {"source": inert(piece.text)}
        | ({"attachments": piece.attachments} if piece.attachments else {})
    )


def _name_questions(cells: list[Any], released: Any) -> None:
    """Note on each graded cell the heading of its question, for the links on the feedback page."""
    groups: list[tuple[list[str], list[str | None]]] = [([], [])]
    for cell in released.cells:
        if cell.cell_type == "markdown" and (
            headings := re.findall(r"^##+ +(.+)", cell.source, re.MULTILINE)
        ):
            if groups[-1][1]:
                groups.append(([], []))
            groups[-1][0].extend(re.sub(r" \([^()]*point[^()]*\)$|[`*$]", "", text) for text in headings)
        if is_grade(cell) or is_task(cell):
            groups[-1][1].append(cell_name(cell))
    titles: dict[str | None, str] = {}
    for headings, names in [group for group in groups if all(group)]:
        shared = [f"{headings[-1]}: {str(name).removesuffix('_tests')}" for name in names]
        titles |= dict(
            zip(names, headings[-len(names) :] if len(headings) >= len(names) else shared, strict=True)
        )
    for cell in [cell for cell in cells if cell_name(cell) in titles]:
        cell["metadata"]["question"] = titles[cell_name(cell)]
