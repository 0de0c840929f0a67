"""How each student stands, read from the gradebook: as rows, and as ``grades.csv``."""

from __future__ import annotations

import csv
import io
from collections import defaultdict
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from nbgrader.api import Comment, Grade, SubmittedNotebook
from sqlalchemy.orm import selectinload

from fmlearn._classroom.course import Course, write
from fmlearn._classroom.roster import doubts

GRADED, TO_MARK, NOT_GRADED, ABSENT = "graded", "needs marking", "not graded", "not handed in"
_PERSON = ("last_name", "first_name", "email")
#: nbgrader's columns, and then ours.
_COLUMNS = [
    *("assignment", "duedate", "timestamp", "student_id", *_PERSON),
    *("raw_score", "late_submission_penalty", "score", "max_score", "status", "notes"),
]


@dataclass
class Row:
    assignment: str
    student: str
    #: What the feedback calls the student.
    name: str
    status: str = NOT_GRADED
    #: The id under which the work is kept: the student's own, or their group's. It is empty if there is none.
    work: str = ""
    columns: dict[str, Any] = field(default_factory=dict)
    #: What both the student and the teacher are told, and what only the teacher is.
    notes: list[str] = field(default_factory=list)
    private: list[str] = field(default_factory=list)
    #: For each notebook, each cell's mark in words, and each cell's comment.
    marks: dict[str, dict[str, str]] = field(default_factory=dict)
    comments: dict[str, dict[str, str]] = field(default_factory=dict)
    #: The cells whose comment was written on an earlier answer.
    outdated: list[str] = field(default_factory=list)

    @property
    def own_work(self) -> bool:
        return self.work == self.student

    def total(self) -> str:
        return f"{self.columns['score']:g} of {self.columns['max_score']:g}"


def results(course: Course) -> list[Row]:
    """A row for each assignment and student. Only work that has been graded has a score."""
    rows: list[Row] = []
    groups = {group for key, group in course.record.get("ids", {}).items() if key.startswith("Group ")}
    with course.book() as book:
        roster = {student.id: student for student in book.students}
        parts = [selectinload(SubmittedNotebook.grades).joinedload(Grade.cell)]
        parts += [selectinload(SubmittedNotebook.comments).joinedload(Comment.cell)]
        notebooks = defaultdict(list)
        for notebook in book.db.query(SubmittedNotebook).options(*parts):
            notebooks[notebook.assignment.name, notebook.assignment.student_id].append(notebook)
        for assignment in book.assignments:
            name, handed_in = assignment.name, set(course.handed_in(assignment.name))
            teams = course.record.get("groups", {}).get(name, {})
            members = {member: work for work, team in teams.items() for member in team}
            unsure, found = doubts(course, name), {}
            for student in sorted((roster.keys() - groups) | handed_in | members.keys(), key=str.casefold):
                person = {key: getattr(roster.get(student), key, None) for key in _PERSON}
                called = f"{person['first_name'] or ''} {person['last_name'] or ''}".strip()
                row = found[student] = Row(name, student, called or student)
                row.columns = person | {"duedate": assignment.duedate, "max_score": assignment.max_score}
                row.private = [unsure[student]] if student in unsure else []
                _add_work(course, row, notebooks[name, student], student in handed_in)
            for member, work in members.items():
                if not found[member].work and work in found:
                    found[member] = _as_member(found[member], found[work])
            rows += found.values()
    return rows


def _add_work(course: Course, row: Row, notebooks: list[Any], handed_in: bool) -> None:
    entry = course.record.get("work", {}).get(row.assignment, {}).get(row.student, {})
    folder = course.folder("autograded", row.assignment, row.student)
    row.private += (entry.get("collected", []) if handed_in else []) + entry.get("passed over", [])
    if not handed_in and not notebooks:
        row.status = NOT_GRADED if row.private else ABSENT  # if it has a note, the work may be elsewhere
        return
    row.work = row.student
    waiting = handed_in and entry.get("state", "") is None  # any marks are those of an earlier run
    if handed_in and "fault" in entry:
        row.notes = [entry["fault"]]
    elif not waiting and any((folder / f"{notebook.name}.ipynb").exists() for notebook in notebooks):
        row.notes = entry.get("refused", []) + entry.get("notes", [])
        add_marks(row, notebooks, entry.get("recheck", {}))


def _as_member(member: Row, group: Row) -> Row:
    columns = group.columns | {key: member.columns[key] for key in _PERSON}
    private = [f"The group's work is under {group.student}."]
    return replace(group, student=member.student, name=member.name, columns=columns, private=private)


def add_marks(row: Row, notebooks: list[Any], recheck: dict[str, str]) -> None:
    """A mark that the teacher must look at again is not shown to the student, and is in no total."""
    grades = [grade for notebook in notebooks for grade in notebook.grades]
    settled = [grade for grade in grades if not grade.needs_manual_grade]
    raw = round(sum((grade.score for grade in settled), 0.0), 6)
    penalty = sum((notebook.late_submission_penalty or 0.0 for notebook in notebooks), 0.0)
    row.columns |= {"timestamp": notebooks[0].assignment.timestamp, "late_submission_penalty": penalty}
    row.columns |= {"raw_score": raw, "score": max(0.0, round(raw - penalty, 6))}
    row.status = GRADED if len(settled) == len(grades) else TO_MARK
    for grade in [grade for grade in grades if grade.needs_manual_grade and grade.manual_score is not None]:
        what = recheck.get(f"mark {grade.name}")
        change = f"The {what} for {grade.name} changed" if what else f"{grade.name} was graded again"
        remedy = "change it" if grade.manual_score > grade.max_score else "change it or click Resolve"
        row.private.append(
            f"{change} after you gave it {grade.manual_score:g}. Your mark does not count until you {remedy}."
        )
        if what == "answer":
            row.outdated.append(grade.name)
    for notebook in notebooks:
        row.marks[notebook.name] = {grade.name: _in_words(grade) for grade in notebook.grades}
        row.comments[notebook.name] = {each.name: each.comment for each in notebook.comments if each.comment}
        for name, text in row.comments[notebook.name].items():
            if recheck.get(f"comment {name}") == text:
                row.outdated.append(name)
                if not any(grade.name == name and grade.manual_score is not None for grade in grades):
                    row.private.append(f"The answer for {name} changed after you commented on it.")


def _in_words(grade: Any) -> str:
    if not grade.needs_manual_grade:
        return f"{round(grade.score, 6):g} of {grade.max_score:g}"
    state = "not marked yet" if grade.manual_score is None else "to be marked again"
    return f"{state}, out of {grade.max_score:g}"


def write_csv(path: Path, rows: list[Row]) -> None:
    """nbgrader's export, but quoted, and with no score where it would write a 0 for work that has none."""
    text = io.StringIO()
    writer = csv.DictWriter(text, _COLUMNS, lineterminator="\n")
    writer.writeheader()
    for row in rows:
        cells = {"assignment": row.assignment, "student_id": row.student, "status": row.status}
        cells |= row.columns | {"notes": " ".join(row.notes + row.private)}
        writer.writerow({key: _not_a_formula(value) for key, value in cells.items()})
    write(path, text.getvalue().encode(errors="replace"))


def _not_a_formula(value: Any) -> Any:
    return f"'{value}" if isinstance(value, str) and value.lstrip().startswith(tuple("=+-@")) else value
