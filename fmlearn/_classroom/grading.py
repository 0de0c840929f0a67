"""``fmlearn grade``: collect, run what is new or changed, enter the marks, and write the results."""

from __future__ import annotations

import warnings
from collections.abc import Iterator
from pathlib import Path

import joblib
from sqlalchemy.exc import OperationalError

from fmlearn._classroom.assignment import Assignment
from fmlearn._classroom.collecting import collect
from fmlearn._classroom.course import Course
from fmlearn._classroom.entering import grade_changed
from fmlearn._classroom.pages import write_pages
from fmlearn._classroom.release import follow_source
from fmlearn._classroom.results import results, summary, write_csv


def grade(
    root: Path,
    name: str,
    download: Path | None = None,
    jobs: int | None = None,
    force: bool = False,
    unconfined: bool = False,
) -> Iterator[str]:
    """Bring an assignment's marks, feedback pages and ``grades.csv`` up to date, and say how things stand."""
    course = Course(root)
    if jobs is not None and jobs < 1:
        raise ValueError("--jobs is the number of notebooks to run at once, so it must be at least 1.")
    try:
        with course.in_use(), warnings.catch_warnings():
            warnings.simplefilter("ignore")  # students' code and files, and nbgrader's queries, give many
            name = course.named(name)
            yield from follow_source(course, name)
            assignment = Assignment(course, name)
            unplaced = collect(assignment, download) if download else []
            if not course.handed_in(name):
                raise ValueError(
                    f"Nothing has been handed in. Name the download: fmlearn grade {name} DOWNLOAD"
                )
            count = grade_changed(assignment, jobs or min(joblib.cpu_count(), 8), force, unconfined)
            rows = results(course)
            write_pages(course, name, rows)
            write_csv(course.root / "grades.csv", rows)
            yield from summary(course, name, rows, count, unplaced)
    except KeyboardInterrupt:
        yield "\nStopped. What was graded is kept. Run this again to finish, and to update the pages and grades.csv."
        raise
    except OperationalError as error:
        raise ValueError(
            f"The gradebook cannot be used ({error.orig}). Run this again when it can."
        ) from error
