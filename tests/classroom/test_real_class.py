"""One awkward class, in a course folder that the first edition made and plain nbgrader began to grade."""

import copy
import json
import shutil
from types import SimpleNamespace

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from fmlearn._classroom.folder import MASTERS
from tests import released
from tests.classroom.teacher import A1, grade, gradebook, mark, page, place, scores, strip, table
from tools.classroom import answered, hand_in, nbgrader, read, solutions, zipped

pytestmark = pytest.mark.classroom
A2 = "a2_curves_and_thresholds"
ESSAY = "The audit saw every find and few of the misses."


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    scratch = tmp_path_factory.mktemp("first edition")
    course, masters = scratch / "course", scratch / "masters"
    masters.mkdir()
    for name in (A1, A2):
        shutil.copy(released.tree() / "notebooks" / MASTERS.name / f"{name}.py", masters)
    released.python("-m", "fmlearn", "classroom", course, "--masters", masters)
    right = solutions(course, A1) | {"note": ESSAY}

    def work(**changes):
        return answered(course, A1, right | changes)

    hand_in(course, A1, "marked", work())
    released.python("-m", "nbgrader", "autograde", A1, "--log-level=ERROR", cwd=course)
    mark(course, A1, "marked", "note", 6.5, "Say which figure is least certain.")
    hand_in(course, A1, "renamed", work())
    folder = course / "submitted" / "renamed" / A1
    (folder / f"{A1}.ipynb").rename(folder / f"{A1} (1).ipynb")

    pasted = work()
    for name in ("tally", "tally_tests", "note"):
        pasted.cells.insert(place(pasted, name), copy.deepcopy(pasted.cells[place(pasted, name)]))
    fresh = work()
    fresh.cells[place(fresh, "note")] = new_markdown_cell(ESSAY)
    importer = work(summarise=right["summarise"].replace("totals**0.5", "math.sqrt(totals)"))
    importer.cells[place(importer, "setup")].source += "\nimport math\naudit = audit.head()"
    talk = "    print('SEEN', truth); display(f'SEEN {truth}')\n    sought ="
    printer = work(tally=right["tally"].replace("    sought =", talk))
    printer.cells.append(new_code_cell("for _ in range(3000): print('x' * 20_000)\nimport seaborn_2"))
    printer.cells.append(new_code_cell("import os\nfor name in os.listdir(): os.remove(name)\nexit()"))
    download = {
        f"aaa_1_101_{A1}.ipynb": pasted,
        f"müllerzoë_LATE_2_102_{A1}-1.ipynb": fresh,
        "colab_3_103_Copy_of_homework.ipynb": strip(work()),
        f"importer_4_104_{A1}.ipynb": importer,
        f"printer_5_105_{A1}.ipynb": printer,
        f"crash_6_106_{A1}.ipynb": work(combine="def combine(*_): __import__('os')._exit(1)"),
        f"wrong_7_107_{A1}.ipynb": read(course, "release", A2),
        f"paper_8_108_{A1}.pdf": b"%PDF-1.7\n\xe2\xe3",
        f"cut_9_109_{A1}.ipynb": json.dumps(work())[:5000],
        "whose.ipynb": work(),
        f"__MACOSX/._aaa_1_101_{A1}.ipynb": b"\0\5\26\7",
    }
    said = grade(course, "a1", zipped(scratch / "submissions.zip", download), "--jobs", 2)
    return SimpleNamespace(course=course, said=said, rows=table(course, A1), scores=scores(course, A1))


def test_pasted_cells_cost_nobody_anything(graded):
    assert graded.scores["aaa_1"] == 32 and graded.rows["aaa_1"]["notes"] == ""
    assert page(graded.course, A1, "aaa_1").count(ESSAY) == 1


def test_a_renamed_file_is_known_by_its_content(graded):
    assert [graded.scores[student] for student in ("renamed", "müllerzoë_2", "colab_3")] == [32, 32, 32]
    assert graded.rows["müllerzoë_2"]["notes"] == "Canvas marks it late."


def test_earlier_marks_and_comments_stand(graded):
    assert (graded.scores["marked"], graded.rows["marked"]["status"]) == (38.5, "graded")
    assert "Say which figure is least certain." in page(graded.course, A1, "marked")
    assert not (graded.course / "replaced").exists() and "Released" not in graded.said


@pytest.mark.parametrize("student", ["müllerzoë_2", "colab_3"])
def test_a_written_answer_gets_its_box(graded, student):
    notebook = read(graded.course / "autograded", student, A1)
    box = notebook.cells[place(notebook, "note")]
    assert (box.source, box.metadata.nbgrader.points) == (ESSAY, 8)
    assert graded.rows[student]["status"] == "needs marking"
    assert "not marked yet, out of 8" in page(graded.course, A1, student)


def test_a_changed_locked_cell_keeps_its_imports_and_both_are_told(graded):
    assert graded.scores["importer_4"] == 32
    note = "The locked cell setup was changed, and has been put back as it was. "
    note += "Only its new imports were kept: import math."
    text = page(graded.course, A1, "importer_4")
    assert note in graded.said and note in text and "audit = audit.head()" in text


def test_a_print_shows_nothing_of_the_hidden_tests(graded):
    text = page(graded.course, A1, "printer_5")
    assert graded.scores["printer_5"] == 32 and "2 of 2: weights" in text
    assert "SEEN [" not in text and "_try_" not in text and "hairline" not in text


def test_a_flood_a_missing_package_and_deleted_files_stay_with_their_author(graded):
    assert len(page(graded.course, A1, "printer_5")) < 3e6
    assert "No module named 'seaborn_2'" in graded.said and "deleted audit.csv" in graded.said
    assert (graded.course / "autograded" / "printer_5" / A1 / "audit.csv").exists()


def test_a_dead_kernel_costs_one_question(graded):
    assert graded.scores["crash_6"] == 27
    assert "without the cell combine_tests, which killed the kernel" in graded.rows["crash_6"]["notes"]


@pytest.mark.parametrize(
    ("student", "why"),
    [("wrong_7", f"is the assignment {A2}"), ("paper_8", "is not a notebook"), ("cut_9", "is damaged")],
)
def test_what_cannot_be_graded_has_no_score(graded, student, why):
    row = graded.rows[student]
    assert (row["raw_score"], row["score"], row["status"]) == ("", "", "not graded")
    assert why in row["notes"] and why in graded.said and why in page(graded.course, A1, student)


def test_the_table_accounts_for_every_file(graded):
    for line in ("11 handed in, 8 run", "Graded 1 marked", "Needs your marking 7", "Could not be graded 3"):
        assert line in graded.said
    assert "whose.ipynb" in graded.said and "MACOSX" not in graded.said


def test_the_links_name_their_questions(graded):
    text = page(graded.course, A1, "marked")
    assert "Test cell" not in text and "3. Who is right? 6 of 6" in text
    assert "7. A note to the manager 6.5 of 8" in text


def test_marking_and_running_again_runs_no_notebook(graded, tmp_path):
    course = shutil.copytree(graded.course, tmp_path / "moved")
    mark(course, A1, "colab_3", "note", 7)
    assert "0 run this time" in grade(course, A1, graded.course.parent / "submissions.zip")
    assert scores(course, A1) == graded.scores | {"colab_3": 39}
    assert table(course, A1)["colab_3"]["status"] == "graded"


def test_plain_nbgrader_still_works_and_keeps_a_graded_notebook_with_no_release(graded, tmp_path):
    course = shutil.copytree(graded.course, tmp_path / "moved")
    shutil.rmtree(course / "release" / A1)  # as its own generate_assignment does when it fails
    nbgrader(course, "autograde", A1, "--force", "--student", "aaa_1")
    with gradebook(course) as book:
        assert book.find_submission(A1, "aaa_1").score == 32
    assert f"Released {A1} again" in grade(course, A1)
    assert scores(course, A1) == graded.scores
