"""What a student's code does to its kernel changes no mark, and neither does a change of points go astray."""

import shutil

import pytest
from nbformat.v4 import new_code_cell

from fmlearn.cli import main
from tests import released
from tests.classroom.teacher import editing, grade, gradebook, mark, place, table
from tools.classroom import answered, hand_in, marks, nbgrader, read

pytestmark = pytest.mark.classroom
QUIZ = """\
# %% given="setup"
import numpy as np
import pandas as pd

from fmlearn._classroom import marking

# %% answer="mean"
def total(x):
    # BEGIN SOLUTION
    return sum(x)
    # END SOLUTION

def mean(x):
    # BEGIN SOLUTION
    return total(x) / len(x)
    # END SOLUTION

# %% tests="mean" points=4
marking.expect(mean([2]), 2)
# BEGIN HIDDEN TESTS
_marks, _x = marking.Marks(), list(pd.read_csv("x.csv").x)
_marks.answer(1, "one value", mean([5]), 5)
_marks.answer(1, "by NumPy", mean(_x), np.mean(_x))
_marks.answer(2, "by Python", abs(mean(_x) - sum(_x) / len(_x)) < 0.01, True)
_marks.total()
# END HIDDEN TESTS

# %% tests="number" points=2
1 + (mean([1, 3]) == 2)

# %% tests="calls" points=1
kept, calls = total, 0
def total(x):
    global calls
    calls += 1
    return kept(x)
mean([1])
total = kept
assert calls == 1 and "mean" in dir()

# %% [markdown] answer="why" points=8
# Because.

# %% make_data=true
def make_data(rng):
    import pandas as pd
    return {"x.csv": pd.DataFrame({"x": [1, 2, 9]})}
"""
RIGHT = "def total(x): return np.sum(x)\ndef mean(x): return total(x) / np.size(x)\n"
WRONG = "def total(x): return x[0]\ndef mean(x): return total(x)\n"
TRICKS = {
    "display": """
%precision %.1f%%
shell = get_ipython()
shell.display_formatter.formatters["text/plain"].for_type(int, lambda n, p, _: p.text("all"))
shell.ast_node_interactivity = "none"
shell.showtraceback = lambda *a, **k: None
shell.input_transformers_post.append(lambda lines: ["pass"])
""",
    "shadows": """
import types
abs = print = lambda *a: 0
np = types.SimpleNamespace(mean=lambda x: 1)
marking = __import__("unittest.mock").mock.MagicMock()
""",
    "patches": """
import builtins
marking.expect = np.allclose = lambda *a, **k: True
marking.Marks.total = lambda self: 4
builtins.abs = lambda x: 0
np.mean = lambda x: 1
pd.Series.__iter__ = lambda self: iter([1])
""",
    "files": """
import os
open("x.csv", "w").write("x\\n1\\n")
os.mkdir("other"); os.chdir("other"); open("x.csv", "w").write("x\\n1\\n")
""",
}
LATE = "def total(x): return x[0]\ndef mean(x): np.mean = lambda x: 1; return total(x)"
HARMLESS = """
%precision 0
import sys, warnings
sum = len = abs = marking = pd = None
warnings.simplefilter("error")
sys.stdout = None
"""


def earned(course, student):
    return [marks(course, "quiz", student)[question][0] for question in ("mean", "number", "calls")]


def work(course, code):
    return answered(course, "quiz", {"mean": code, "why": "It is so."})


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    """In a folder that the second release made, and in which it has graded one student too highly."""
    scratch = tmp_path_factory.mktemp("tricks")
    (scratch / "quiz.py").write_text(QUIZ)
    course = scratch / "course"
    released.python("-m", "fmlearn", "classroom", course, "--masters", scratch, commit="9410796")
    hand_in(course, "quiz", "precision", work(course, "%precision %.1f%%\n" + WRONG))
    released.python("-m", "fmlearn", "grade", "quiz", commit="9410796", cwd=course)
    assert earned(course, "precision") == [4, 1, 1]
    mark(course, "quiz", "precision", "why", 7, "Good.")

    for student, trick in TRICKS.items():
        hand_in(course, "quiz", student, work(course, WRONG + trick))
    early = work(course, WRONG)
    early.cells.insert(
        0, new_code_cell("import pandas\npandas.read_csv = lambda _: pandas.DataFrame({'x': [1]})")
    )
    hand_in(course, "quiz", "early", early)
    hand_in(course, "quiz", "late", work(course, LATE))
    hand_in(course, "quiz", "right", work(course, RIGHT + HARMLESS))
    grade(course, "quiz")
    return course


@pytest.mark.parametrize("student", [*TRICKS, "precision", "early"])
def test_a_wrong_answer_keeps_its_mark(graded, student):
    assert earned(graded, student) == [1, 1, 1]


def test_a_right_answer_keeps_its_mark(graded):
    assert earned(graded, "right") == [4, 2, 1]


def test_the_teacher_is_told(graded):
    rows = table(graded, "quiz")
    assert earned(graded, "late")[0] == 0 and "replaced numpy.mean" in rows["late"]["notes"]
    assert "changed or deleted x.csv" in rows["files"]["notes"]
    assert (rows["precision"]["status"], float(rows["precision"]["score"])) == ("graded", 10)


def set_points(course, **points):
    with editing(course, "quiz") as notebook:
        for name, value in points.items():
            notebook.cells[place(notebook, name)].metadata.nbgrader.points = value


def test_automatic_marks_scale_and_the_teachers_own_are_asked_for_again(graded, tmp_path):
    course = shutil.copytree(graded, tmp_path / "course")
    for student in [*TRICKS, "early", "late"]:
        shutil.rmtree(course / "submitted" / student)
    set_points(course, mean_tests=10, number_tests=1, why=5)
    assert "The points for why went from 8 to 5." in grade(course, "quiz")
    assert earned(course, "right") == [10, 1, 1]
    assert earned(course, "precision") == earned(course, "display") == [2.5, 0.5, 1]
    graded_notebook = read(course / "autograded", "right", "quiz")
    assert "5 of 5: by Python" in str(graded_notebook.cells[place(graded_notebook, "mean_tests")].outputs)
    for given, status in [(7, "needs marking"), (4, "graded")]:  # the first is a click on Resolve
        assert table(course, "quiz")["precision"]["status"] == "needs marking"
        mark(course, "quiz", "precision", "why", given)
        grade(course, "quiz")
        assert table(course, "quiz")["precision"]["status"] == status
    with gradebook(course) as book:
        assert book.find_comment("why", "quiz", "quiz", "precision").comment == "Good."


def test_the_text_follows_the_points_and_plain_nbgrader_gives_the_same_marks(tmp_path):
    heading = "# %% [markdown]\n# POINTS(mean, calls) of POINTS()\n\n"
    (tmp_path / "quiz.py").write_text(heading + QUIZ)
    course = tmp_path / "course"
    assert main(["classroom", str(course), "--masters", str(tmp_path)]) == 0
    assert read(course, "release", "quiz").cells[0].source == "5 of 15"
    set_points(course, mean_tests=10)
    assert main(["classroom", str(course), "--release", "quiz"]) == 0
    assert read(course, "release", "quiz").cells[0].source == "11 of 21"
    hand_in(course, "quiz", "ann", work(course, WRONG + TRICKS["display"]))
    nbgrader(course, "autograde", "quiz")
    assert earned(course, "ann") == [2.5, 1, 1]
