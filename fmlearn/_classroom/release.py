"""Release an assignment from its source, for the first time or again, with the marks kept."""

from __future__ import annotations

import logging
import re
import tempfile
from collections.abc import Iterator
from logging.handlers import BufferingHandler
from pathlib import Path
from typing import Any

import nbformat
from nbgrader import api
from nbgrader.converters import GenerateAssignment, NbGraderException
from nbgrader.coursedir import CourseDirectory
from nbgrader.preprocessors import SaveCells
from traitlets import import_item

from fmlearn._classroom.course import Course, digest
from fmlearn._classroom.points import WritePoints, follow_points


class SaveCellsKeepingMarks(SaveCells):
    """nbgrader's step, which refuses to add or remove a question once any work has been graded."""

    def _create_notebook(self, nb: Any) -> None:
        for notebook in self.gradebook.find_assignment(self.assignment_id).notebooks:
            if notebook.name == self.notebook_id and notebook.submissions:
                self._reshape(notebook)
        super()._create_notebook(nb)

    def _reshape(self, notebook: Any) -> None:
        session = self.gradebook.db
        for kind, old, new, rows in [
            (api.GradeCell, notebook.grade_cells, self.new_grade_cells, [api.Grade]),
            (api.SolutionCell, notebook.solution_cells, self.new_solution_cells, [api.Comment]),
            (api.TaskCell, notebook.task_cells, self.new_task_cells, [api.Grade, api.Comment]),
            (api.SourceCell, list(notebook.source_cells), self.new_source_cells, []),
        ]:
            for cell in [cell for cell in old if cell.name not in new]:
                for entry in [
                    entry for row in rows for entry in session.query(row).filter_by(cell_id=cell.id)
                ]:
                    by_hand = ("manual_score", "extra_credit", "manual_comment")
                    if any(getattr(entry, field, None) not in (None, "") for field in by_hand):
                        raise ValueError(
                            f"the cell {cell.name} is gone, but you marked or commented on it for "
                            f"{entry.student.id}. Put it back, or clear those marks and comments first"
                        )
                    session.delete(entry)
                session.delete(cell)
            for name in [name for name in new if name not in {cell.name for cell in old}]:
                cell = kind(name=name, notebook=notebook, **new[name])
                session.add(cell)
                for submission in notebook.submissions:
                    session.add_all([row(cell=cell, notebook=submission) for row in rows])
        session.commit()


def release(course: Course, name: str) -> bool:
    """Bring the students' version and the gradebook's tests up to date, and say whether the former changed."""
    _refuse_copies(course, name)
    _generate(course, name, trial=True)  # nbgrader finds some faults only after it has changed the gradebook
    files, folder = _generate(course, name, trial=False), course.folder("release", name)
    changed = _substance(files) != _substance(course.files(folder))
    if changed:
        course.replace(folder, files)
    return changed


def _refuse_copies(course: Course, name: str) -> None:
    """nbgrader takes a backup copy for a second notebook, or under another ending hands it out whole."""
    folder = course.folder("source", name)
    present = {path.stem for path in folder.glob("*.ipynb")}
    files = course.files(folder)
    with course.book() as book:
        notebooks = [each for entry in book.assignments if entry.name == name for each in entry.notebooks]
        known = {each.name for each in notebooks}
        copies = [
            file
            for file, content in files.items()
            if (
                known & present and Path(file).stem not in known
                if Path(file).parent == Path() and file.endswith(".ipynb")
                else re.search(rb"BEGIN (SOLUTION|HIDDEN TESTS|MARK SCHEME)", content)
            )
        ]
        if copies:
            raise ValueError(
                f"{folder} holds what looks like a backup copy: {', '.join(copies)}. Move it out of that folder, "
                "or it would be handed out to the students. The release and the marks are as they were."
            )
        for gone in [each.name for each in notebooks if each.name not in present and not each.submissions]:
            if known & present:  # a copy that was released by mistake, and has been moved away since
                book.remove_notebook(gone, name)


def follow_source(course: Course, name: str) -> Iterator[str]:
    """Release again if the source has been edited or the release is gone, and say so."""
    yield from follow_points(course, name)  # nbgrader's own command may have changed them
    source = course.files(course.folder("source", name))
    known, mark = course.record.setdefault("sources", {}), digest(source)
    if not source or (known.get(name) == mark and course.folder("release", name).exists()):
        return
    tests = stored_cells(course, name)
    if release(course, name):
        yield f"Released {name} again from its source. The students' files are in {course.folder('release', name)}."
    elif tests != stored_cells(course, name):
        yield f"Took the changes to the hidden parts of {name} from its source. The students' files are as they were."
    known[name] = mark
    yield from follow_points(course, name)
    course.save()


def stored_cells(course: Course, name: str) -> dict[str, tuple[str, str]]:
    """The gradebook's text and checksum of each named cell, with its hidden tests or mark scheme."""
    with course.book() as book:
        notebooks = [
            notebook for entry in book.assignments if entry.name == name for notebook in entry.notebooks
        ]
        return {cell.name: (cell.source, cell.checksum) for each in notebooks for cell in each.source_cells}


def _generate(course: Course, name: str, trial: bool) -> dict[str, bytes]:
    """Do what ``nbgrader generate_assignment`` does, but aside, and turn its log of a failure into one line."""
    log, errors = logging.Logger(name, logging.ERROR), BufferingHandler(1000)
    log.addHandler(errors)
    with tempfile.TemporaryDirectory(dir=course.root, prefix=".") as scratch:
        aside = Path(scratch).name
        layout = CourseDirectory(config=course.config, assignment_id=name, release_directory=aside)
        converter = GenerateAssignment(coursedir=layout, config=course.config, log=log, no_database=trial)
        steps = [import_item(step) if isinstance(step, str) else step for step in converter.preprocessors]
        steps = [SaveCellsKeepingMarks if step is SaveCells else step for step in steps]
        if WritePoints not in steps:
            steps.insert(0, WritePoints)
        converter.preprocessors = [step for step in steps if not (trial and step is SaveCellsKeepingMarks)]
        try:
            converter.start()
        except NbGraderException as error:
            traces = [
                text for record in errors.buffer if (text := record.getMessage()).startswith("Traceback")
            ]
            cause = traces[0].strip().splitlines()[-1].split(": ", 1)[-1] if traces else str(error)
            raise ValueError(
                f"{name} cannot be released from {course.folder('source', name)}: {cause.rstrip('.')}. "
                "The release and the marks are as they were."
            ) from error
        return course.files(Path(layout.format_path(aside, ".", name)))


def _substance(files: dict[str, bytes]) -> dict[str, object]:
    """A release, less what merely opening and saving its source would change."""
    substance: dict[str, object] = dict(files)
    for name in [name for name in files if name.endswith(".ipynb")]:
        cells = nbformat.reads(files[name], as_version=4).cells
        substance[name] = [(cell.source, cell.metadata.get("nbgrader")) for cell in cells if cell.source]
    return substance
