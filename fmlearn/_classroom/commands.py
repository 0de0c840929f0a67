"""The arguments of ``fmlearn classroom`` and ``fmlearn grade``. nbgrader is imported only when one is run."""

from __future__ import annotations

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import Any


def add_classroom_commands(commands: Any, path: Callable[[str], Path]) -> None:
    classroom = commands.add_parser(
        "classroom",
        help="make an nbgrader course folder with the graded assignments",
        description="Make an nbgrader course folder and its student versions. Nothing is ever overwritten.",
    )
    classroom.set_defaults(run=_classroom)
    add = classroom.add_argument
    add("folder", type=path, metavar="FOLDER", help="the course folder, new or made earlier")
    add("--seed", metavar="SECRET", help="a phrase that changes the data and the numeric answers")
    add("--masters", type=path, metavar="DIR", help="use the masters in this folder, not the public six")
    add("--release", metavar="NAME", help="only release this assignment again, from its edited source")

    grade = commands.add_parser(
        "grade",
        help="grade an assignment, in the course folder",
        description="Collect a download, grade what is new or changed, and write feedback and grades.csv.",
    )
    grade.set_defaults(run=_grade)
    add = grade.add_argument
    add("name", metavar="NAME", help="the assignment's name, or its start, such as a1")
    add("download", type=path, nargs="?", metavar="DOWNLOAD", help="a learning platform's zip, or a folder")
    add("--jobs", type=int, metavar="N", help="notebooks to run at once (default: one a core, up to 8)")
    add("--force", action="store_true", help="run every notebook again, changed or not")


def _classroom(options: argparse.Namespace) -> None:
    from fmlearn._classroom.folder import make_course, release_again

    lines = make_course(options.folder, options.seed, options.masters)
    for line in release_again(options.folder, options.release) if options.release else lines:
        print(line, flush=True)


def _grade(options: argparse.Namespace) -> None:
    from fmlearn._classroom.folder import require_nbgrader

    require_nbgrader()
    from fmlearn._classroom.grading import grade

    for line in grade(Path.cwd(), options.name, options.download, options.jobs, options.force):
        print(line, flush=True)
