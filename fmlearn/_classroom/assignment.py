"""An assignment as it was released, and which of a student's files is the answer to it."""

from __future__ import annotations

import copy
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import nbformat
from nbgrader.utils import is_locked, is_solution

from fmlearn._classroom.course import Course, digest
from fmlearn._classroom.execution import answer_names
from fmlearn._classroom.matching import cell_name, resemblance
from fmlearn._classroom.points import written_for
from fmlearn._classroom.release import stored_cells
from fmlearn._classroom.restore import restore

#: nbgrader's own files in a submission, which its exchange needs beside the feedback too.
STAMPS = ("timestamp.txt", "submission_secret.txt")
#: Raise this when the way of marking changes, so that work marked in the earlier way is run again.
_RULES = 2
SEVERAL = "Several versions were handed in."


class NotGradable(ValueError):
    """A submission for which no mark can be given. Its message says why."""


class OtherAssignment(NotGradable):
    pass


@dataclass
class Work:
    """A student's notebook, restored, with the name of the file that it came from."""

    file: str
    notebook: Any
    notes: list[str]


class Assignment:
    def __init__(self, course: Course, name: str) -> None:
        self.course, self.name = course, name
        folder = course.folder("release", name)
        with course.book() as book:
            notebooks = {entry.name: [each.name for each in entry.notebooks] for entry in book.assignments}
        if len(notebooks[name]) != 1:
            raise ValueError(
                f"{name} has {len(notebooks[name])} notebooks, not one: {', '.join(notebooks[name])}. If one is a "
                f"backup copy, move it out of {course.folder('source', name)}. Otherwise use nbgrader autograde."
            )
        self.notebook: str = notebooks.pop(name)[0]
        self.file = f"{self.notebook}.ipynb"
        self.released = nbformat.read(folder / self.file, as_version=4)
        if self.released.metadata.get("kernelspec", {}).get("language", "python").lower() != "python":
            raise ValueError(f"{name} is not a Python notebook. Use nbgrader autograde.")
        source = course.folder("source", name) / self.file
        self.answers = answer_names(nbformat.read(source, 4) if source.exists() else self.released)
        self.written_for = written_for(course, name)
        self.earlier = [nbformat.read(path, 4) for path in course.replaced(folder).glob(f"*/{self.file}")]
        self._others = [
            (other, nbformat.read(path, 4))
            for other in notebooks
            for path in course.folder("release", other).glob("*.ipynb")
        ]
        self._stored = stored_cells(course, name)
        files = course.files(folder) | course.files(course.folder("source", name))
        self.data = {file: content for file, content in files.items() if not file.endswith(".ipynb")}
        #: It changes with anything on the teacher's side that could change a mark.
        self.version = digest(
            _RULES, sorted(self.answers), self._stored, self.data, course.settings.read_bytes()
        )

    def choose(self, files: Mapping[str, bytes], order: Mapping[str, int] | None = None) -> Work:
        """The file that holds this assignment. ``order`` is larger for a later upload, if this is a download.

        In a download, the last upload with any answer counts. Where the platform does not tell which that is, the
        one with most answers does, and then the one with the highest number in its name. Collecting gives the
        chosen file the assignment's name, so among the collected files that name counts.
        """
        works, faults = [], {}
        for file in [file for file in files if file not in (*STAMPS, *self.data)]:
            try:
                works.append(self._read(file, files[file]))
            except NotGradable as fault:
                faults[file] = fault
        if not works:
            kind = OtherAssignment if OtherAssignment in map(type, faults.values()) else NotGradable
            raise kind(" ".join(map(str, faults.values())) or "No notebook was handed in.")

        def rank(work: Work) -> tuple[object, ...]:
            answers, own = self._answered(work), work.file == self.file
            copy_number = re.search(r"[-( ](\d+)\)?\.ipynb$", work.file)
            rest = answers, int(copy_number[1]) if copy_number else 0, own
            if order is not None:
                return answers > 0, order[work.file], *rest
            copied = not own and files[work.file] == files.get(self.file)  # it has the student's name for it
            return copied, answers > 0, own, *rest

        work = max(reversed(works), key=rank)
        rivals = [other.file for other in works if other.notebook.cells != work.notebook.cells]
        if rivals:
            work.notes.append(f"{SEVERAL} {work.file} was graded, and not {', '.join(rivals)}.")
        if faults:
            work.notes.append(f"Also handed in, and not graded: {', '.join(faults)}.")
        return work

    def _read(self, file: str, content: bytes) -> Work:
        try:
            notebook = nbformat.convert(nbformat.reader.reads(content), 4)
            best, likeliest = resemblance(notebook, self.released), self.name
            for other, released in self._others if best < 0.8 else ():
                if (share := resemblance(notebook, released)) > best:
                    best, likeliest = share, other
            work = Work(file, *restore(notebook, self.released, self.earlier))
        except Exception as error:  # a damaged notebook can fail in any way
            fault = "empty" if not content else "damaged" if file.endswith(".ipynb") else "not a notebook"
            raise NotGradable(f"{file} is {fault}.") from error
        if best < 0.15:
            raise NotGradable(f"{file} has almost none of this assignment's cells.")
        if likeliest != self.name:
            raise OtherAssignment(f"{file} is the assignment {likeliest}.")
        return work

    def _answered(self, work: Work) -> int:
        stubs = {cell_name(cell): cell.source for cell in self.released.cells}
        return sum(
            is_solution(cell) and cell.source != stubs[cell_name(cell)] for cell in work.notebook.cells
        )

    def with_hidden_tests(self, notebook: Any) -> Any:
        notebook = copy.deepcopy(notebook)
        for cell in [cell for cell in notebook.cells if cell_name(cell) in self._stored]:
            text, cell.metadata.nbgrader["checksum"] = self._stored[cell_name(cell) or ""]
            if is_locked(cell):
                cell.source = text
        return notebook
