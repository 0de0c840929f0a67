"""Folders that the first release made, in which each lesson was a pair."""

import os
import shutil
import time

import nbformat
import pytest

from tests.learner.folders import LESSON, contents, edit, edit_in_lab, edit_script, opened, run_all


def test_an_untouched_folder_becomes_a_new_one(old_folder, folder, start, correct):
    run_all(old_folder)
    correct(LESSON, "Corrected.")
    start(folder)
    assert "22_reference is now called 99_reference." in start(old_folder)
    assert len(start(old_folder)) == 1
    assert set(contents(old_folder)) == set(contents(folder))
    for path in folder.glob("[0-9]*.ipynb"):
        assert opened(old_folder, path.stem) == opened(folder, path.stem)
        assert contents(old_folder)[f"{path.stem}.py"] == contents(folder)[f"{path.stem}.py"]


@pytest.mark.parametrize("seconds", [-3600, 3600])
@pytest.mark.parametrize("change", [edit, edit_in_lab])
def test_an_edited_notebook_is_kept_whatever_its_date(old_folder, start, correct, change, seconds):
    change(old_folder, "# %% my scratch\nmy_answer = 42")
    os.utime(old_folder / f"{LESSON}.ipynb", (time.time() + seconds,) * 2)
    before = contents(old_folder)[f"{LESSON}.ipynb"]
    correct(LESSON, "Corrected.")
    start(old_folder)
    assert contents(old_folder / "earlier-copies")[f"{LESSON}.ipynb"] == before
    cells = opened(old_folder)
    assert [cell for cell in cells if "my_answer" in cell] == ["# %% my scratch\nmy_answer = 42"]
    assert "Corrected." in cells and "Corrected." in (old_folder / f"{LESSON}.py").read_text("utf-8")


@pytest.mark.parametrize("notebook", ["as it came", "deleted", "damaged"])
def test_work_that_is_only_in_the_script_moves_into_the_notebook(old_folder, start, notebook):
    edit_script(old_folder)
    script, path = old_folder / f"{LESSON}.py", old_folder / f"{LESSON}.ipynb"
    script.write_text(script.read_text("utf-8"), "utf-8-sig", newline="\r\n")
    os.utime(script, (0, 0))
    {"as it came": path.touch, "deleted": path.unlink, "damaged": lambda: path.write_text("{")}[notebook]()
    before = script.read_bytes()
    start(old_folder)
    assert "in_script = 7" in opened(old_folder) and "image/png" in path.read_text("utf-8")
    assert (old_folder / "earlier-copies" / script.name).read_bytes() == before
    nbformat.validate(nbformat.read(path, 4))
    edit_script(old_folder, "later = 8")
    assert len(start(old_folder)) == 1 and "later = 8" not in opened(old_folder)


def test_different_work_in_each_half_is_all_kept(old_folder, start):
    edit(old_folder)
    edit_script(old_folder)
    start(old_folder)
    assert {"my_answer = 42", "in_script = 7"} <= set(opened(old_folder))


def test_an_old_notebook_restored_over_a_fresh_one_keeps_its_answers(old_folder, folder, start):
    edit_in_lab(old_folder)
    os.utime(old_folder / f"{LESSON}.ipynb", (0, 0))
    shutil.copy2(old_folder / f"{LESSON}.ipynb", folder)
    start(folder)
    assert "my_answer = 42" in opened(folder)


def test_the_work_in_a_renamed_lesson_follows_it(old_folder, start):
    edit(old_folder, name="22_reference")
    start(old_folder)
    assert "my_answer = 42" in opened(old_folder, "99_reference") and not list(old_folder.glob("22_ref*"))
