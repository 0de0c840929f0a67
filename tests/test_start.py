import os
import shutil
import time

import jupytext
import nbformat
import pytest
from jupytext import TextFileContentsManager

from fmlearn import _course
from fmlearn.cli import main
from tools.lessons import SOURCES

LESSON = "02_confusion_matrix"


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "my course" / "课程"
    start(folder)
    return folder


def start(folder):
    assert main(["start", str(folder), "--no-launch"]) == 0


def opened(folder, name=LESSON):
    """The cells that JupyterLab would show. Raises if jupytext refuses the pair."""
    model = TextFileContentsManager(root_dir=str(folder)).get(f"{name}.ipynb")
    return [cell.source for cell in model["content"].cells]


def age(path):
    os.utime(path, (time.time() - 60,) * 2)


def edit_notebook_alone(folder):
    notebook = nbformat.read(folder / f"{LESSON}.ipynb", 4)
    notebook.cells[1].source = "my_answer = 42"
    nbformat.write(notebook, folder / f"{LESSON}.ipynb")
    age(folder / f"{LESSON}.py")


def test_copies_every_pair_and_nothing_else(folder):
    expected = {source.stem + suffix for source in SOURCES for suffix in (".py", ".ipynb")}
    assert {path.name for path in folder.iterdir()} == expected
    for source in SOURCES:
        assert opened(folder, source.stem) == [cell.source for cell in jupytext.read(source).cells]


def test_an_upgrade_adds_new_lessons_and_keeps_edited_ones(folder, tmp_path, monkeypatch, capsys):
    script = folder / f"{LESSON}.py"
    script.write_text(script.read_text("utf-8") + "\n# %%\nmy_answer = 42\n", "utf-8")
    before = {path: path.read_bytes() for path in folder.iterdir()}
    upgraded = shutil.copytree(_course.NOTEBOOKS, tmp_path / "upgraded")
    for suffix in (".py", ".ipynb"):
        shutil.copy(upgraded / f"{LESSON}{suffix}", upgraded / f"99_new{suffix}")
        shutil.copy(SOURCES[-1].with_suffix(suffix), upgraded / f"{LESSON}{suffix}")
    monkeypatch.setattr(_course, "NOTEBOOKS", upgraded)
    start(folder)
    said = capsys.readouterr().out
    assert f"Kept {LESSON} (your copy differs" in said and "Added 1 lesson to" in said
    assert all(path.read_bytes() == content for path, content in before.items())
    assert opened(folder)[-1] == "my_answer = 42"
    assert opened(folder, "99_new") == opened(folder)[:-1]


def test_a_notebook_saved_without_its_twin_still_opens(folder):
    edit_notebook_alone(folder)
    old_script = (folder / f"{LESSON}.py").read_bytes()
    with pytest.raises(Exception, match="more recent"):
        opened(folder)
    start(folder)
    assert opened(folder)[1] == "my_answer = 42"
    assert (folder / f"{LESSON}.py.1.bak").read_bytes() == old_script


def test_a_pair_that_differs_only_in_age_opens_with_no_backup(folder):
    age(folder / f"{LESSON}.py")
    start(folder)
    assert opened(folder) and not list(folder.glob("*.bak"))


def test_a_deleted_script_does_not_come_back_over_the_notebook(folder):
    edit_notebook_alone(folder)
    (folder / f"{LESSON}.py").unlink()
    start(folder)
    assert opened(folder)[1] == "my_answer = 42"


def test_a_damaged_notebook_is_named_and_left(folder, capsys):
    (folder / f"{LESSON}.ipynb").write_text("{ my notes")
    age(folder / f"{LESSON}.py")
    start(folder)
    assert "cannot be read" in capsys.readouterr().out
    assert (folder / f"{LESSON}.ipynb").read_text() == "{ my notes"


def test_a_file_in_the_folders_place_is_an_error(tmp_path, capsys):
    (tmp_path / "notes").write_text("mine")
    assert main(["start", str(tmp_path / "notes"), "--no-launch"]) == 1
    assert "notes" in capsys.readouterr().err


@pytest.mark.parametrize("text", ["{}", "[]", '{"cells": [{}], "nbformat": 4, "metadata": {}}'])
def test_json_that_is_no_notebook_is_left_alone(folder, capsys, text):
    notebook = folder / f"{LESSON}.ipynb"
    notebook.write_text(text)
    os.utime(notebook, (time.time() + 60,) * 2)
    start(folder)
    assert "cannot be read" in capsys.readouterr().out and notebook.read_text() == text
