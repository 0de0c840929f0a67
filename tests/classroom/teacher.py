"""What a teacher does and reads, for the tests of ``fmlearn grade``."""

import contextlib
import csv
import html
import io
import re

import nbformat

from fmlearn.cli import main
from tools.classroom import cell_name, read

A1 = "a1_counts_and_metrics"


def grade(course, *arguments, status=0):
    """What the command prints, on one line."""
    out = io.StringIO()
    with contextlib.chdir(course), contextlib.redirect_stdout(out), contextlib.redirect_stderr(out):
        assert main(["grade", *map(str, arguments)]) == status, out.getvalue()
    print(out.getvalue())
    return " ".join(out.getvalue().split())


def table(course, name):
    with (course / "grades.csv").open(encoding="utf-8", newline="") as file:
        return {row["student_id"]: row for row in csv.DictReader(file) if row["assignment"] == name}


def page(course, name, student):
    """The words of a feedback page."""
    text = (course / "feedback" / student / name / f"{name}.html").read_text("utf-8")
    return " ".join(html.unescape(re.sub(r"(?s)<style.*?</style>|<[^>]+>", "", text)).split())


def scores(course, name):
    """Each student's score, once it is seen to be the same on the page as in the CSV."""
    rows = {student: row for student, row in table(course, name).items() if row["score"]}
    for student, row in rows.items():
        score = "Score" if row["status"] == "graded" else "Score so far"
        shown = f"{score}: {float(row['score']):g} of {float(row['max_score']):g}"
        assert shown in page(course, name, student.lstrip("'"))
    return {student: float(row["score"]) for student, row in rows.items()}


def gradebook(course):
    from nbgrader.api import Gradebook

    return Gradebook(f"sqlite:///{course / 'gradebook.db'}")


def mark(course, name, student, cell, points, comment=None):
    """What Formgrader does when a mark is typed in."""
    with gradebook(course) as book:
        entry = book.find_grade(cell, name, name, student)
        entry.manual_score, entry.needs_manual_grade = points, False
        if comment:
            book.find_comment(cell, name, name, student).manual_comment = comment
        book.db.commit()


def place(notebook, name):
    return [cell_name(cell) for cell in notebook.cells].index(name)


@contextlib.contextmanager
def editing(course, name):
    notebook = read(course, "source", name)
    yield notebook
    nbformat.write(notebook, course / "source" / name / f"{name}.ipynb")


def strip(notebook):
    """As an editor that keeps neither metadata nor ids leaves it."""
    notebook.metadata, notebook.nbformat_minor = {}, 0
    for cell in notebook.cells:
        cell.metadata = {}
        cell.pop("id", None)
    return notebook
