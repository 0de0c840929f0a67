"""The weeks after the first grading, on a quiz that is quick to run."""

import copy
import os
import shutil
import signal
import subprocess
import sys
import time
from functools import partial

import pytest
from nbformat.v4 import new_code_cell

from fmlearn.cli import main
from tests import released
from tests.classroom.teacher import editing, grade, gradebook, mark, page, place, scores, table
from tools.classroom import answered, hand_in, nbgrader, read, zipped

pytestmark = pytest.mark.classroom
QUIZ = """\
# %% given="setup"
TWO = 2

# %% answer="double"
def double(x):
    # BEGIN SOLUTION
    return TWO * x
    # END SOLUTION

# %% tests="double" points=2
assert double(2) == 4
# BEGIN HIDDEN TESTS
assert double(3) == 9
# END HIDDEN TESTS

# %% tests="two" points=1
assert TWO == 2

# %% [markdown] answer="why" points=3
# Because.
"""
TWICE, SQUARE = "def double(x): return x + x", "def double(x): return x * x"


def work(course, double=TWICE, why="It doubles."):
    return answered(course, "quiz", {"double": double, "why": why})


def contents(*folders):
    return {path: path.read_bytes() for folder in folders for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    """In the first edition's folder. The hidden test is wrong, so Ann has 1 + 2.5 and Bo has 3."""
    scratch = tmp_path_factory.mktemp("quiz")
    (scratch / "quiz.py").write_text(QUIZ)
    course = scratch / "course"
    released.python("-m", "fmlearn", "classroom", course, "--masters", scratch)
    files = {"ann--quiz.ipynb": work(course), "bo--quiz.ipynb": work(course, SQUARE, "")}
    grade(course, "quiz", zipped(course / "first.zip", files))
    mark(course, "quiz", "ann", "why", 2.5, "Nearly.")
    grade(course, "quiz")
    assert scores(course, "quiz") == {"ann": 3.5, "bo": 3}
    return course


@pytest.fixture
def course(marked, tmp_path):
    return shutil.copytree(marked, tmp_path / "course")


@pytest.fixture
def todays(tmp_path):
    (tmp_path / "quiz.py").write_text(QUIZ.replace("== 9", "== 6"))
    assert main(["classroom", str(tmp_path / "new"), "--masters", str(tmp_path)]) == 0
    return tmp_path / "new"


def add_question(course):
    with editing(course, "quiz") as notebook:
        for name, text in [
            ("double", "### BEGIN SOLUTION\nhalf = 0.5\n### END SOLUTION"),
            ("double_tests", "assert half == 0.5"),
        ]:
            metadata = copy.deepcopy(notebook.cells[place(notebook, name)].metadata)
            metadata.nbgrader.grade_id = name.replace("double", "half")
            notebook.cells.append(new_code_cell(text, metadata=metadata))


def test_a_corrected_hidden_test_regrades_and_keeps_manual_marks(course):
    mark(course, "quiz", "bo", "double_tests", 1)
    with editing(course, "quiz") as notebook:
        test = notebook.cells[place(notebook, "double_tests")]
        test.source = test.source.replace("== 9", "== 6")
    said = grade(course, "quiz")
    assert "hidden parts" in said and "2 run this time" in said
    assert scores(course, "quiz") == {"ann": 5.5, "bo": 1}
    assert table(course, "quiz")["ann"]["status"] == "graded" and "Nearly." in page(course, "quiz", "ann")
    assert "The automatic mark for double_tests changed after you gave it 1." in said


def test_a_resubmission_is_graded_and_a_changed_answer_is_pointed_out(course):
    second = zipped(course / "second.zip", {"ann--quiz.ipynb": work(course, SQUARE, "It squares.")})
    told = "The answer for why changed after you gave it 2.5."
    said = grade(course, "quiz", second)
    assert "1 run this time" in said and told in said and scores(course, "quiz")["ann"] == 3
    text = page(course, "quiz", "ann")
    assert "why: to be marked again, out of 3" in text and "2.5" not in text
    assert "Comment on your earlier answer Nearly." in text
    assert told in grade(course, "quiz") and table(course, "quiz")["ann"]["status"] == "needs marking"
    assert "It doubles." in (course / "replaced/submitted/ann/quiz/1/quiz.ipynb").read_text()
    mark(course, "quiz", "ann", "why", 1)
    assert "attention" not in grade(course, "quiz") and scores(course, "quiz")["ann"] == 4

    assert "older version" in grade(course, "quiz", course / "first.zip")
    assert "earlier version stands" in grade(course, "quiz", zipped(second, {"ann--quiz.ipynb": "{"}))
    assert scores(course, "quiz")["ann"] == 4


def test_a_warning_costs_nothing_and_a_half_written_graded_notebook_is_made_again(course):
    (course / "autograded/ann/quiz/quiz.ipynb").write_text("{")
    hand_in(
        course, "quiz", "cy", work(course, "def double(x): __import__('warnings').warn('hm'); return x * x")
    )
    assert "2 run this time" in grade(course, "quiz")
    assert scores(course, "quiz") == {"ann": 1, "bo": 3, "cy": 3}  # her essay may have changed


def test_a_question_is_added_after_grading(course):
    add_question(course)
    with pytest.raises(RuntimeError, match="Cannot add or remove"):  # under the first edition's settings
        nbgrader(course, "generate_assignment", "quiz", "--force")
    assert main(["classroom", str(course), "--release", "quiz"]) == 0
    again = answered(course, "quiz", {"double": TWICE, "why": "It doubles.", "half": "half = 1 / 2"})
    said = grade(course, "quiz", zipped(course / "second.zip", {"ann--quiz.ipynb": again}))
    assert scores(course, "quiz") == {"ann": 5.5, "bo": 3}
    rows = table(course, "quiz")
    assert (rows["ann"]["max_score"], rows["ann"]["status"], rows["ann"]["notes"]) == ("8.0", "graded", "")
    assert "half, which may have been added after" in said and "missing" not in said


def test_a_removed_question_is_blamed_on_nobody(course):
    mark(course, "quiz", "ann", "two_tests", 0.5)
    with editing(course, "quiz") as notebook:
        for name in ("double", "double_tests"):
            del notebook.cells[place(notebook, name)]
    assert "attention" not in grade(course, "quiz")
    assert scores(course, "quiz") == {"ann": 3, "bo": 1}
    assert table(course, "quiz")["ann"]["status"] == "graded"


def test_a_backup_copy_in_the_source_is_named_and_not_released(course):
    source = course / "source" / "quiz" / "quiz.ipynb"
    before = contents(course / "release")
    for name in ("quiz-Copy1.ipynb", "quiz.ipynb.bak"):
        backup = shutil.copy(source, source.with_name(name))
        assert f"backup copy: {name}." in grade(course, "quiz", status=1)
        backup.unlink()
    assert contents(course / "release") == before and "0 run this time" in grade(course, "quiz")


@pytest.mark.parametrize("fault", ["no end hidden tests", "you marked or commented on it for ann"])
def test_a_failed_release_changes_nothing(course, fault):
    from fmlearn._classroom.course import Course
    from fmlearn._classroom.release import stored_cells

    def state():
        folders = (course / step for step in ("release", "autograded", "feedback"))
        with gradebook(course) as book:
            return contents(*folders), stored_cells(Course(course), "quiz"), book.submission_dicts("quiz")

    before = state()
    add_question(course)
    with editing(course, "quiz") as notebook:
        if "hidden" in fault:
            notebook.cells[-1].source += "\n# BEGIN HIDDEN TESTS"
        else:
            del notebook.cells[place(notebook, "why")]
    assert fault in grade(course, "quiz", status=1).lower()
    assert state() == before


def test_with_todays_settings_plain_nbgrader_gains_the_same(todays):
    notebook = work(todays, "def double(x): print('SEEN', x); return 2 * x")
    notebook.cells.append(copy.deepcopy(notebook.cells[place(notebook, "double_tests")]))
    notebook.cells[-1].id = "pasted"
    hand_in(todays, "quiz", "ann", notebook)
    nbgrader(todays, "autograde", "quiz")
    nbgrader(todays, "generate_feedback", "quiz")
    text = page(todays, "quiz", "ann")
    assert "double: 2 of 2" in text and "SEEN 3" not in text
    add_question(todays)
    with editing(todays, "quiz") as source:
        del source.cells[place(source, "two_tests")]
    nbgrader(todays, "generate_assignment", "quiz", "--force")
    assert place(read(todays, "release", "quiz"), "half")
    grade(todays, "quiz")
    assert (scores(todays, "quiz"), table(todays, "quiz")["ann"]["max_score"]) == ({"ann": 2}, "7.0")


def test_loops_and_greed_cost_only_their_own_question(todays, monkeypatch):
    import psutil

    with (todays / "nbgrader_config.py").open("a") as settings:
        settings.write(
            "\nc.Execute.timeout_func = lambda cell: 2 if 'HIDDEN' in cell.source else 60"
            "\nc.Execute.iopub_timeout = 4"
        )
    monkeypatch.setattr("fmlearn._classroom.running.MEMORY_SHARE", 3e8 / psutil.virtual_memory().total)
    deaf = "import signal; signal.signal(signal.SIGINT, signal.SIG_IGN)\n    while True: pass"
    hand_in(todays, "quiz", "loop", work(todays, "def double(x):\n    while True: print(x)"))
    hand_in(todays, "quiz", "deaf", work(todays, f"def double(x):\n    {deaf}"))
    hand_in(todays, "quiz", "greedy", work(todays, "held = b'x' * 400_000_000\n__import__('time').sleep(30)"))
    grade(todays, "quiz", "--jobs", 1)
    assert scores(todays, "quiz") == {"loop": 1, "deaf": 1, "greedy": 1}
    notes = {student: row["notes"] for student, row in table(todays, "quiz").items()}
    assert notes["loop"] == "Time ran out in the cell double_tests."
    assert "could not be stopped" in notes["deaf"] and "too much memory" in notes["greedy"]


def test_a_notebook_that_failed_beside_another_is_run_again_alone(course, tmp_path):
    once = f"import os\nif not os.path.exists(p := {str(tmp_path / 'once')!r}): os.mkdir(p); os._exit(1)\n"
    for student, code in [("cy", once + SQUARE), ("di", SQUARE)]:
        hand_in(course, "quiz", student, work(course, code))
    assert "attention" not in grade(course, "quiz", "--jobs", 2, "--unconfined")
    assert scores(course, "quiz")["cy"] == 3 and (tmp_path / "once").exists()


def test_a_setup_that_fails_here_gives_no_mark(course):
    with editing(course, "quiz") as notebook:
        notebook.cells[place(notebook, "setup")].source += "\nimport not_installed"
    shutil.rmtree(course / "submitted" / "bo")
    assert "None of the student's code had run" in grade(course, "quiz")
    assert scores(course, "quiz") == {"bo": 3} and "Score" not in page(course, "quiz", "ann")


@pytest.mark.skipif(os.name == "nt", reason="sends signals")
@pytest.mark.parametrize("how", ["SIGINT", "SIGKILL"])
def test_stopped_halfway_it_loses_nothing(course, tmp_path, how):
    begun = tmp_path / "begun"
    wait = f"import os, time\nif not os.path.exists(p := {str(begun)!r}): os.mkdir(p); time.sleep(15)\n"
    files = {"ann--quiz.ipynb": work(course, SQUARE), "cy--quiz.ipynb": work(course, wait + SQUARE)}
    command = [
        sys.executable,
        "-m",
        "fmlearn",
        "grade",
        "quiz",
        zipped(course / "more.zip", files),
        "--jobs=1",
        "--unconfined",  # so that the notebook can say that it has begun
    ]
    # A shell starts a background job, such as this test run, with Ctrl-C ignored.
    hear = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(command, cwd=course, stdout=subprocess.DEVNULL, preexec_fn=hear) as first:
        while not begun.exists() and first.poll() is None:
            time.sleep(0.05)
        assert "Another fmlearn command" in grade(course, "quiz", status=1)
        first.send_signal(getattr(signal, how))
    assert first.returncode == (130 if how == "SIGINT" else -9)
    assert "1 run this time" in grade(course, "quiz", "--unconfined")
    assert scores(course, "quiz") == {"ann": 5.5, "bo": 3, "cy": 3}


def test_names_stay_text_and_a_late_penalty_agrees(course):
    with gradebook(course) as book:
        book.update_or_create_student("ann", first_name='=1+1, "x"', last_name="Ng\nLi")
        book.add_student("absent")
        book.update_or_create_assignment("quiz", duedate="2030-01-01 12:00:00 UTC")
    with (course / "nbgrader_config.py").open("a") as settings:
        settings.write("\nc.LateSubmissionPlugin.penalty_method = 'zero'")
    (course / "submitted/bo/quiz/timestamp.txt").write_text("2030-01-02 12:00:00 UTC")
    grade(course, "quiz", zipped(course / "odd.zip", {"=cmd--<b>&lt;.pdf": "%PDF"}))
    rows = table(course, "quiz")
    assert (rows["ann"]["first_name"], rows["ann"]["last_name"]) == ('\'=1+1, "x"', "Ng\nLi")
    assert (rows["absent"]["score"], rows["absent"]["status"]) == ("", "not handed in")
    assert rows["'=cmd"]["status"] == "not graded" and "&lt;.pdf" in page(course, "quiz", "=cmd")
    assert (rows["bo"]["raw_score"], scores(course, "quiz")["bo"]) == ("3.0", 0)
    assert (course / "feedback/bo/quiz/timestamp.txt").exists()  # which release_feedback reads
    with gradebook(course) as book:
        book.grant_extension("quiz", "bo", days=2)
    assert "1 run this time" in grade(course, "quiz") and scores(course, "quiz")["bo"] == 3


def test_mistakes_at_the_command_line(course, tmp_path):
    assert "has no nbgrader_config.py" in grade(tmp_path, "quiz", status=1)
    assert "This course has: quiz." in grade(course, "exam", status=1)
    assert "No such file" in grade(course, "quiz", "absent.zip", status=1)
    assert "not a zip file" in grade(course, "quiz", "grades.csv", status=1)
    assert "at least 1" in grade(course, "quiz", "--jobs", 0, status=1)
