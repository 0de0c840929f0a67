"""A course folder in which the second edition graded a class. For the first edition's, see ``test_real_class``."""

import shutil

import pytest

from tests import released
from tests.classroom.teacher import A1, grade, gradebook, mark, page, scores, table
from tools.classroom import answered, solutions, zipped

pytestmark = pytest.mark.classroom
SECOND = "9410796"


def test_it_opens_with_every_mark_and_comment_and_grades_again(tmp_path):
    course, masters = tmp_path / "course", tmp_path / "masters"
    masters.mkdir()
    shutil.copy(released.tree(SECOND) / "notebooks" / "assignments" / f"{A1}.py", masters)
    released.python("-m", "fmlearn", "classroom", course, "--masters", masters, commit=SECOND)
    right = solutions(course, A1) | {"note": "Few of the misses were audited."}
    files = {
        "Jane Doe_7_assignsubmission_file/mine.ipynb": answered(course, A1, right),
        "Al Roe_8_assignsubmission_file/mine.ipynb": answered(course, A1, right | {"combine": "pass"}),
    }
    download = zipped(tmp_path / "download.zip", files)
    released.python("-m", "fmlearn", "grade", "a1", download, commit=SECOND, cwd=course)
    mark(course, A1, "Jane_Doe_7", "note", 6.5, "Say which figure is least certain.")
    mark(course, A1, "Al_Roe_8", "combine_tests", 2)
    with gradebook(course) as book:
        book.find_comment("combine", A1, A1, "Al_Roe_8").manual_comment = "You were close on paper."
        book.db.commit()

    for again in ([download], ["--force"]):
        assert "attention" not in grade(course, "a1", *again)
        assert scores(course, A1) == {"Jane_Doe_7": 38.5, "Al_Roe_8": 29}
        assert table(course, A1)["Jane_Doe_7"]["status"] == "graded"
        assert "Comment Say which figure is least certain." in page(course, A1, "Jane_Doe_7")
        assert "Comment You were close on paper." in page(course, A1, "Al_Roe_8")
    assert not (course / "replaced").exists()
