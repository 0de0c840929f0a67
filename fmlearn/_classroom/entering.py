"""Run the submissions that are new or changed, and enter their automatic marks in the gradebook."""

from __future__ import annotations

from contextlib import closing
from pathlib import Path
from typing import Any

import nbformat
from nbgrader.preprocessors import AssignLatePenalties
from nbgrader.utils import compute_checksum, determine_grade, is_grade, is_locked, is_solution
from sqlalchemy.exc import OperationalError
from tqdm import tqdm

from fmlearn._classroom.assignment import Assignment
from fmlearn._classroom.confinement import Confinement
from fmlearn._classroom.course import QUIET, Course, describe, digest, write
from fmlearn._classroom.matching import cell_name
from fmlearn._classroom.restore import restore
from fmlearn._classroom.running import Run, run_all


def grade_changed(assignment: Assignment, jobs: int, force: bool, unconfined: bool) -> int:
    """Grade each submission that is due, and return how many were graded."""
    course, name = assignment.course, assignment.name
    read = {}

    def files(student: str) -> dict[str, bytes]:
        found = course.files(course.folder("submitted", name, student), scripts=True)
        read[student] = digest(found)
        return found

    def state(student: str) -> str:
        """All that a mark rests on. The graded notebook is in it, since nbgrader too may have written that."""
        graded = course.folder("autograded", name, student) / assignment.file
        submission = book.find_submission(name, student)
        late = submission.total_seconds_late  # a penalty may depend on the score, manual marks included
        penalty = late and (late, submission.score)
        return digest(assignment.version, read[student], graded.exists() and graded.read_bytes(), penalty)

    with course.book() as book:
        entered = {submission.student_id for submission in book.assignment_submissions(name)}
        due = []
        for student in course.handed_in(name):
            entry = course.entry(name, student)
            if not files(student) or force or student not in entered or entry.get("state") != state(student):
                due.append(student)
        confinement = Confinement(_private_folders(course)) if due and not unconfined else None
        for student in due:
            course.entry(name, student)["state"] = None
        course.save()
        count = 0
        with closing(run_all(assignment, due, files, jobs, confinement)) as runs:
            for student, run in tqdm(
                runs, "Grading", len(due), leave=False, unit="notebook", disable=not due
            ):
                entry = course.entry(name, student)
                try:
                    if not run.fault:
                        _enter(assignment, book, student, run)
                except (OperationalError, OSError):
                    raise
                except Exception as error:  # this student's alone
                    book.db.rollback()
                    run.fault = f"nbgrader cannot enter the marks ({describe(error)})."
                entry.pop("fault", None)
                entry |= (
                    {"fault": run.fault, "notes": []}
                    if run.fault
                    else {"state": state(student), "notes": run.notes}
                )
                count += not run.fault
                course.save()
    return count


def _private_folders(course: Course) -> list[Path]:
    """The course folder, and those of its parts that the settings may have put elsewhere."""
    steps = ("source", "submitted", "autograded", "feedback")
    return [course.root, *(course.root / getattr(course.layout, f"{step}_directory") for step in steps)]


def _enter(assignment: Assignment, book: Any, student: str, run: Run) -> None:
    """Enter the automatic marks in one transaction, and then keep the notebook for Formgrader.

    nbgrader's own step asks for every manual mark again after a regrade. This asks only where something changed.
    """
    course, name = assignment.course, assignment.name
    folder = course.folder("autograded", name, student)
    cells = {cell_name(cell): cell for cell in run.notebook.cells}
    scores = {key: determine_grade(cell)[0] for key, cell in cells.items() if is_grade(cell)}
    content, changed = nbformat.writes(run.notebook).encode(), _changed(assignment, folder, run.notebook)

    if course.config.Autograde.get("create_student", True):
        book.update_or_create_student(student)
    time = course.layout.get_existing_timestamp(str(course.folder("submitted", name, student)))
    book.update_or_create_submission(name, student, **{"timestamp": time} if time else {})
    submission = book.find_submission_notebook(assignment.notebook, name, student)
    recheck = course.entry(name, student).setdefault("recheck", {})
    for grade in submission.grades:
        score = scores.get(grade.name)
        moved = score is not None and grade.auto_score is not None and abs(score - grade.auto_score) > 1e-4
        if grade.manual_score is None:
            grade.needs_manual_grade = score is None
        elif grade.name in changed or moved:
            why = "answer" if grade.name in changed else "automatic mark"
            if why == "answer" or not grade.needs_manual_grade:  # an earlier reason that still holds is kept
                recheck[f"mark {grade.name}"] = why
            grade.needs_manual_grade = True
        grade.auto_score = score
    for comment in submission.comments:
        cell = cells[comment.name]
        blank = is_solution(cell) and cell.metadata.nbgrader.checksum == compute_checksum(cell)
        comment.auto_comment = "No response." if blank else None
        if comment.manual_comment and comment.name in changed:
            recheck[f"comment {comment.name}"] = comment.manual_comment
    course.save()
    book.db.commit()
    if submission.assignment.total_seconds_late or submission.late_submission_penalty:
        names = {"assignment": name, "notebook": assignment.notebook, "student": student}
        resources = {"nbgrader": names | {"db_url": course.layout.db_url}}
        AssignLatePenalties(config=course.config, log=QUIET).preprocess(run.notebook, resources)
    for file, data in (run.files | {assignment.file: content}).items():
        write(folder / file, data)


def _changed(assignment: Assignment, folder: Path, notebook: Any) -> set[str | None]:
    """The cells whose answers differ from those in the notebook that was graded before."""
    if not (folder / assignment.file).exists():
        return set()
    releases = assignment.released, assignment.earlier
    now = _answers(restore(notebook, *releases)[0])
    try:
        before = _answers(restore(nbformat.read(folder / assignment.file, 4), *releases)[0])
    except ValueError:  # nbgrader was stopped as it wrote the file, so any answer may have changed
        return set(now)
    return {name for name in now if now[name] != before[name]}


def _answers(notebook: Any) -> dict[str | None, object]:
    """Each answer's words, and for each test those of the student's code since the test before."""
    answers: dict[str | None, object] = {}
    code: list[str] = []
    tested = code
    for cell in notebook.cells:
        if cell.cell_type == "code" and not is_locked(cell):
            code += cell.source.split()
        if is_solution(cell):
            answers[cell_name(cell)] = cell.source.split(), cell.get("attachments")
        elif is_grade(cell):
            answers[cell_name(cell)] = tested = code or tested
            code = []
    return answers
