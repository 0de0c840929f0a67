import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import jupytext
import pytest

import fmlearn as fm
from fmlearn import _course
from fmlearn.cli import main
from tests.learner.folders import LESSON, contents, edit, edit_in_lab, edit_script, opened, run_all
from tools.lessons import SOURCES


def test_copies_every_lesson_with_its_script(folder):
    expected = {source.stem + suffix for source in SOURCES for suffix in (".py", ".ipynb")}
    assert set(contents(folder)) == expected | {".fmlearn.json", "practice.ipynb"}
    for source in SOURCES:
        cells = [cell.source for cell in jupytext.read(source).cells]
        script = jupytext.read(folder / source.name)
        assert opened(folder, source.stem)[: len(cells)] == cells == [cell.source for cell in script.cells]
        assert "formats" not in script.metadata.get("jupytext", {})


def test_with_nothing_to_do_it_says_one_line_and_touches_nothing(folder, start):
    edit(folder)
    edit_script(folder)
    dates = {path: path.stat().st_mtime_ns for path in folder.iterdir()}
    assert len(start(folder)) == 1
    assert dates == {path: path.stat().st_mtime_ns for path in folder.iterdir()}


@pytest.mark.parametrize("seconds", [-3600, 3600])
def test_neither_script_nor_date_decides_the_cells(folder, start, seconds):
    edit_in_lab(folder, "# %% my scratch\nmy_answer = 42")
    edit_script(folder)
    os.utime(folder / f"{LESSON}.ipynb", (time.time() + seconds,) * 2)
    before = opened(folder)
    start(folder)
    assert opened(folder) == before
    assert before[1] == "# %% my scratch\nmy_answer = 42" and "in_script = 7" not in before


def test_a_deleted_notebook_comes_back(folder, start):
    before = contents(folder)
    (folder / f"{LESSON}.ipynb").unlink()
    assert start(folder) == [f"Added 1 lesson to {folder}: 02."] and contents(folder) == before


def test_a_correction_replaces_a_lesson_that_was_only_run(folder, start, correct):
    run_all(folder)
    correct(LESSON, "Corrected.")
    correct("98_new", "New.")
    assert start(folder) == ["Updated what you had not changed: 02.", f"Added 1 lesson to {folder}: 98."]
    assert "Corrected." in opened(folder) and opened(folder, "98_new")[-1] == "New."
    assert "Corrected." in (folder / f"{LESSON}.py").read_text("utf-8")


@pytest.mark.parametrize("name", ["02", "2", LESSON, f"{LESSON}.ipynb"])
def test_fresh_keeps_each_old_copy(folder, start, name):
    new = opened(folder)
    for text in ("first = 1", "second = 2"):
        edit(folder, text)
        start(folder, "--fresh", name)
    assert opened(folder) == new
    assert [opened(folder / "earlier-copies", LESSON + tag)[1] for tag in ("", "-2")] == [
        "first = 1",
        "second = 2",
    ]


@pytest.mark.parametrize("text", ["", "{ my notes", "[]", '{"cells": [{}], "nbformat": 4, "metadata": {}}'])
def test_a_damaged_notebook_is_set_aside_and_replaced(folder, start, text):
    new = opened(folder)
    (folder / f"{LESSON}.ipynb").write_text(text)
    assert f"{LESSON}-damaged.txt" in start(folder)[0]
    assert (folder / f"earlier-copies/{LESSON}-damaged.txt").read_text() == text and opened(folder) == new


def test_the_checkpoint_of_a_damaged_notebook_is_recovered(folder, start):
    edit_in_lab(folder)
    (folder / ".ipynb_checkpoints").mkdir(exist_ok=True)
    shutil.copy(folder / f"{LESSON}.ipynb", folder / f".ipynb_checkpoints/{LESSON}-checkpoint.ipynb")
    (folder / f"{LESSON}.ipynb").write_text("{")
    start(folder)
    assert "my_answer = 42" in opened(folder)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_notebook_as_windows_saves_it_is_not_damaged(folder, start, encoding):
    edit(folder)
    path = folder / f"{LESSON}.ipynb"
    path.write_text(path.read_text("utf-8"), encoding, newline="\r\n")
    before = contents(folder)
    assert len(start(folder)) == 1 and contents(folder) == before


@pytest.mark.skipif(os.name == "nt", reason="limits the size of a file through a POSIX shell")
def test_a_full_disk_leaves_whole_files_or_none(folder, start, tmp_path):
    half = tmp_path / "half"
    command = ["sh", "-c", 'ulimit -f 40; exec "$0" -m fmlearn start --no-launch "$1"', sys.executable, half]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 1 and "00_start_here.ipynb" in result.stderr
    assert contents(half) == {}
    start(half)
    assert contents(half) == contents(folder)


def test_the_courses_own_notebooks_stay_paired(start, correct):
    before = contents(_course.NOTEBOOKS)
    start(_course.NOTEBOOKS)
    assert contents(_course.NOTEBOOKS) == before


def test_mistakes_are_named_and_change_nothing(folder, capsys):
    (folder / ".fmlearn.json").write_text(json.dumps({"format": 4}))
    before = contents(folder)
    for arguments, cause in [
        ([folder], "a later fmlearn"),
        ([folder, "--fresh", "77"], "no lesson '77'"),
        ([folder / f"{LESSON}.py"], f"{LESSON}.py"),
    ]:
        assert main(["start", "--no-launch", *map(str, arguments)]) == 1
        assert cause in capsys.readouterr().err and contents(folder) == before


def test_version(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert capsys.readouterr().out == f"fmlearn {fm.__version__}\n"


@pytest.mark.parametrize("made", ["second_folder", "old_folder"])
def test_in_a_course_of_every_lesson_it_uses_that_folder(made, request, monkeypatch):
    course = request.getfixturevalue(made)
    (course / "my data/more").mkdir(parents=True)
    for inside in (course, course / "my data/more"):
        monkeypatch.chdir(inside)
        assert all(
            _course.choose_folder(asked).samefile(course) for asked in (None, Path(), Path(course.name))
        )
        assert _course.choose_folder(Path("another")) == Path("another")


def test_it_nests_no_blank_course_and_takes_no_stray_lesson_for_one(folder, tmp_path, monkeypatch):
    monkeypatch.chdir(folder)
    assert main(["start", "--no-launch"]) == 0 and not (folder / "fmlearn-course").exists()
    for half in folder.glob("00_*"):
        shutil.copy(half, tmp_path)
    monkeypatch.chdir(tmp_path)
    assert main(["start", "--no-launch"]) == 0 and (tmp_path / "fmlearn-course/.fmlearn.json").exists()
