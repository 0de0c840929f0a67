"""Each student's feedback: the graded notebook with its marks and comments, and nothing of the hidden tests."""

from __future__ import annotations

import copy
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import jinja2
import nbformat
from nbconvert.exporters import Exporter
from nbgrader.api import Gradebook
from nbgrader.preprocessors import ClearHiddenTests, ClearMarkScheme
from nbgrader.utils import is_grade, is_locked, is_task
from tqdm import tqdm

from fmlearn._classroom import markup
from fmlearn._classroom.assignment import STAMPS
from fmlearn._classroom.celltext import inert
from fmlearn._classroom.course import QUIET, Course, describe, digest, write
from fmlearn._classroom.matching import NOTICE, cell_name
from fmlearn._classroom.results import TO_MARK, Row, add_marks

_TEMPLATE = Path(__file__).with_name("feedback.html.jinja").read_text("utf-8")
_JINJA = jinja2.Environment(autoescape=True, trim_blocks=True)
_JINJA.filters |= {"prose": markup.prose, "code": markup.code, "output": markup.output}
_PAGE = _JINJA.from_string(_TEMPLATE, {"code_style": markup.CODE_STYLE})
#: The errors whose words are grading's own. The message of any other could quote a hidden test's values.
_OUR_ERRORS = ("NotYourOwn", "KernelFailure")
_STOPPED = "The tests stopped here. If a visible test failed, fmlearn validate shows why."


@dataclass
class Part:
    """A cell as the student may see it, with what the gradebook says of it."""

    cell: Any
    title: str
    mark: str
    comment: str
    comment_heading: str


def _parts(row: Row, name: str, notebook: Any, config: Any) -> list[Part]:
    clear_tests = ClearHiddenTests(config=config, log=QUIET, enforce_metadata=False)
    clear_scheme = ClearMarkScheme(config=config, log=QUIET, enforce_metadata=False)
    titles = {cell_name(cell): cell.metadata.get("question") for cell in notebook.cells}
    parts = []
    for cell in notebook.cells:
        if is_locked(cell) or is_task(cell):
            whole = cell.source
            clear_tests.preprocess_cell(cell, {}, 0)
            if cell.cell_type == "code" and cell.source != whole:
                cell.outputs = _without_hidden_values(cell.outputs)
            clear_scheme.preprocess_cell(cell, {}, 0)
        if cell.cell_type == "code" and is_grade(cell) and is_locked(cell):  # its value is only the mark
            cell.outputs = [shown for shown in cell.outputs if shown.output_type != "execute_result"]
        key = cell_name(cell) or ""
        title = titles.get(key) or titles.get(f"{key}_tests") or key.removesuffix("_tests")
        heading = "Comment on your earlier answer" if key in row.outdated else "Comment"
        mark, comment = row.marks[name].get(key, ""), row.comments[name].get(key, "")
        parts.append(Part(cell, title, mark, inert(comment), heading))
    return parts


def _without_hidden_values(outputs: list[Any]) -> list[Any]:
    """What the tests printed, and which error ended them. A figure or a warning is made from hidden inputs."""
    kept = [shown for shown in outputs if shown.get("name") == "stdout"]
    for error in [shown for shown in outputs if shown.output_type == "error"]:
        line = error.evalue if error.ename in _OUR_ERRORS else _STOPPED
        error.evalue, error.traceback = line, [f"{error.ename}: {line}"]
        kept.append(error)
    return kept


def _headline(row: Row) -> str:
    if not row.marks:
        return "Your work has no mark yet."
    return f"{'Score so far' if row.status == TO_MARK else 'Score'}: {row.total()}"


def _notes(row: Row) -> list[str]:
    notes = ["The score is not final: some marking remains."] if row.status == TO_MARK else []
    if penalty := row.columns.get("late_submission_penalty"):
        notes.append(f"A late penalty of {penalty:g} has been taken off.")
    return notes + row.notes


def _page(row: Row, parts: list[Part]) -> str:
    return _PAGE.render(row=row, headline=_headline(row), notes=_notes(row), parts=parts)


def _graded_parts(course: Course, row: Row, name: str) -> list[Part]:
    if not row.marks:
        return []
    path = course.folder("autograded", row.assignment, row.student) / f"{name}.ipynb"
    return _parts(row, name, nbformat.reader.reads(path.read_bytes()), course.config)


def as_notebook(course: Course, row: Row, name: str) -> bytes:
    """What the page says, for a platform that will hand it over under a notebook's name."""
    text, parts = nbformat.v4.new_markdown_cell, _graded_parts(course, row, name)
    lines = [f"# Feedback on {row.assignment}", f"**{_headline(row)}**"]
    lines += [f"    {' '.join(note.split())}" for note in _notes(row)]
    lines += ["\n".join(f"- {part.title}: {part.mark}" for part in parts if part.mark)]
    # Grading leaves out a cell with such an id, so the student can go on working in this notebook.
    cells = [text("\n\n".join(lines), id=f"{NOTICE}-score")]
    for place, part in enumerate(parts):
        part.cell.setdefault("id", f"shown-{place}")
        cells.append(part.cell)
        said = [f"**{part.title}: {part.mark}**"] if part.mark else []
        said += [f"**{part.comment_heading}:** {part.comment}"] if part.comment else []
        if said:
            cells.append(text("> " + "\n\n".join(said).replace("\n", "\n> "), id=f"{NOTICE}-mark-{place}"))
    notebook = {"nbformat": 4, "nbformat_minor": 5, "metadata": {}, "cells": cells}
    return nbformat.v4.writes(nbformat.from_dict(notebook)).encode(errors="replace")


class FeedbackPage(Exporter):
    """The same page for ``nbgrader generate_feedback``. Course folders name this class in their settings."""

    def __init__(self, **options: Any) -> None:
        super().__init__(file_extension=".html", **options)

    def from_notebook_node(self, nb: Any, resources: Any = None, **options: Any) -> Any:
        names = resources["nbgrader"]
        row = Row(names["assignment"], names["student"], names["student"])
        with Gradebook(names["db_url"]) as book:
            graded = book.find_submission_notebook(names["notebook"], row.assignment, row.student)
            row.columns["max_score"] = graded.max_score
            add_marks(row, [graded], {})
        page = _page(row, _parts(row, names["notebook"], copy.deepcopy(nb), self.config))
        return page, resources | {"output_extension": ".html"}


def write_pages(course: Course, name: str, rows: list[Row]) -> None:
    """Write the pages that are out of date: this assignment's, and any other's that ``grades.csv`` would belie."""
    settings = course.settings.read_bytes()

    def folder(row: Row) -> Path:
        return course.folder("feedback", row.assignment, row.student)

    def state(row: Row) -> str:
        graded = course.files(course.folder("autograded", row.assignment, row.student))
        pages = {path.name: path.read_bytes() for path in folder(row).glob("*.html")}
        said = row.name, _headline(row), _notes(row), row.marks, row.comments, row.outdated
        return digest(said, _TEMPLATE, settings, pages, graded)

    wanted = [row for row in rows if row.own_work and (row.assignment == name or folder(row).exists())]
    due = [row for row in wanted if course.entry(row.assignment, row.student).get("page") != state(row)]
    for row in tqdm(due, "Feedback", leave=False, unit="page", disable=not due):
        graded, whole = course.folder("autograded", row.assignment, row.student), True
        for stamp in [stamp for stamp in STAMPS if (graded / stamp).exists()]:
            write(folder(row) / stamp, (graded / stamp).read_bytes())
        for notebook in row.marks or [path.stem for path in folder(row).glob("*.html")] or [row.assignment]:
            try:
                page = _page(row, _graded_parts(course, row, notebook))
            except Exception as error:  # the student's cells are in it, and the other pages must be written
                page, whole = _page(row, []), False
                row.private.append(f"The feedback page shows only the score ({describe(error)}).")
            write(folder(row) / f"{notebook}.html", page.encode(errors="replace"))
        course.entry(row.assignment, row.student)["page"] = state(row) if whole else None
    course.save()
