"""``fmlearn grade``: collect, run what is new or changed, enter the marks, and write the results."""

from __future__ import annotations

import warnings
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

import joblib
from sqlalchemy.exc import OperationalError

from fmlearn._classroom.assignment import Assignment
from fmlearn._classroom.collecting import collect, use_version
from fmlearn._classroom.course import Course
from fmlearn._classroom.entering import grade_changed
from fmlearn._classroom.pages import write_pages
from fmlearn._classroom.release import follow_source
from fmlearn._classroom.results import results, write_csv
from fmlearn._classroom.returning import fill_sheet, keep_export, open_export, zip_feedback
from fmlearn._classroom.roster import Roster
from fmlearn._classroom.sheets import read_groups
from fmlearn._classroom.summary import summary


def grade(root: Path, options: Namespace) -> Iterator[str]:
    """Bring an assignment's marks and feedback up to date, and say how things stand. See ``commands`` for options."""
    course = Course(root)
    if options.jobs is not None and options.jobs < 1:
        raise ValueError("--jobs is the number of notebooks to run at once, so it must be at least 1.")
    try:
        with course.in_use(), warnings.catch_warnings():
            warnings.simplefilter("ignore")  # students' code and files, and nbgrader's queries, give many
            yield from _round(course, course.named(options.name), options)
    except KeyboardInterrupt:
        yield "\nStopped. What was graded is kept. Run this again to finish, and to update the pages and grades.csv."
        raise
    except OperationalError as error:
        raise ValueError(
            f"The gradebook cannot be used ({error.orig}). Run this again when it can."
        ) from error


def _round(course: Course, name: str, options: Namespace) -> Iterator[str]:
    yield from follow_source(course, name)
    assignment = Assignment(course, name)
    try:
        export = open_export(course, name, options.sheet, options.column, options.scale)
    except ValueError as error:
        if options.sheet or options.column or options.scale:
            raise
        export = None  # a change of points must not stop the grading
        yield f"The filled copy of your earlier sheet is now out of date. {error}"
    groups = read_groups(options.groups) if options.groups else None

    roster = Roster(course, name, export.sheet if export else None)
    unplaced = collect(assignment, options.download, roster) if options.download else {}
    if not course.handed_in(name):
        if unplaced:
            path, reason = unplaced.popitem()
            raise ValueError(f"Files such as {path} were not collected, since {reason}.")
        raise ValueError(f"Nothing has been handed in. Name the download: fmlearn grade {name} DOWNLOAD")
    for old, new in options.move:
        roster.move(old, new)
    for student, file in options.use:
        use_version(assignment, student, file)
    people = roster.enrol() if export else {}
    if export:
        keep_export(course, name, export)
    if groups is not None:
        yield from roster.set_groups(groups)

    jobs = options.jobs or min(joblib.cpu_count(), 8)
    count = grade_changed(assignment, jobs, options.force, options.unconfined)

    everything = results(course)
    write_pages(course, name, everything)
    write_csv(course.root / "grades.csv", everything)
    rows = {row.student: row for row in everything if row.assignment == name}
    yield from summary(course, name, list(rows.values()), count, unplaced)
    if export:
        yield from fill_sheet(course, name, export, people, rows)
    yield from zip_feedback(assignment, people, export.sheet.platform if export else "", rows)
