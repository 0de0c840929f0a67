"""The arguments of ``fmlearn classroom``, ``grade`` and ``validate``. nbgrader is imported only when needed."""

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
    add("--unconfined", action="store_true", help="run the students' code with your own permissions")

    add = grade.add_argument_group("returning the marks").add_argument
    add(
        "--sheet",
        type=path,
        metavar="FILE",
        help="fill a copy of this export of Canvas, Moodle or Blackboard",
    )
    add("--column", default="", metavar="TITLE", help="the sheet's column, if it is not called NAME")
    add("--scale", action="store_true", help="scale the marks to that column's maximum")

    add = grade.add_argument_group("whose work is which").add_argument
    add("--groups", type=path, metavar="FILE", help="a list of groups, whose members share a mark")
    pairs = {"nargs": 2, "action": "append", "default": []}
    add("--use", metavar=("STUDENT", "FILE"), help="grade this version of a student's work", **pairs)
    add("--move", metavar=("ID", "STUDENT"), help="give the work under ID to this student", **pairs)

    validate = commands.add_parser(
        "validate",
        help="run an assignment's visible tests before you hand it in",
        description="Run a saved assignment afresh, and say which visible tests pass. The file is not changed.",
    )
    validate.set_defaults(run=_validate)
    validate.add_argument("notebook", type=path, metavar="NOTEBOOK", help="the .ipynb file to hand in")


def _validate(options: argparse.Namespace) -> None:
    from fmlearn._classroom.validate import validate

    for line in validate(options.notebook):
        print(line, flush=True)


def _classroom(options: argparse.Namespace) -> None:
    from fmlearn._classroom.folder import make_course, release_again

    lines = make_course(options.folder, options.seed, options.masters)
    for line in release_again(options.folder, options.release) if options.release else lines:
        print(line, flush=True)


def _grade(options: argparse.Namespace) -> None:
    from fmlearn._classroom.folder import require_nbgrader

    require_nbgrader()
    from fmlearn._classroom.grading import grade

    for line in grade(Path.cwd(), options):
        print(line, flush=True)
