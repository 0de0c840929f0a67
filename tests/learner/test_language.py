"""A folder in Chinese, and a change of language in a folder that holds work."""

import re
import shutil
import subprocess
import sys

import pytest
from nbformat.v4 import new_markdown_cell

from fmlearn import _course
from fmlearn._learner.editions import exercise_in
from tests.learner.folders import changing, contents, edit, opened
from tools.lessons import NOTEBOOKS

FOUR = "04_predictive_values"


@pytest.fixture
def folder(tmp_path):
    start(tmp_path / "课程")
    return tmp_path / "课程"


@pytest.fixture(autouse=True)
def _with_chinese(_course_notebooks):
    (_course.NOTEBOOKS / "zh").mkdir(exist_ok=True)
    for name in [f"{FOUR}.py", f"{FOUR}.ipynb", f"zh/{FOUR}.ipynb", "zh/practice.ipynb"]:
        shutil.copy(NOTEBOOKS / name, _course.NOTEBOOKS / name)


def run(folder, *options):
    """`fmlearn start` in a process of its own, because the exercises are translated as they are imported."""
    code = (
        "import sys, pathlib; from fmlearn import _course, cli; _course.NOTEBOOKS = pathlib.Path(sys.argv[1])"
    )
    arguments = [_course.NOTEBOOKS, "start", folder, "--no-launch", *options]
    command = [sys.executable, "-X", "utf8", "-c", f"{code}; sys.exit(cli.main(sys.argv[2:]))", *arguments]
    return subprocess.run(command, capture_output=True, encoding="utf-8")


def start(folder, *options):
    result = run(folder, *options)
    assert result.returncode == 0, result.stderr
    return result.stdout.splitlines()


def is_chinese(text):
    return bool(re.search(r"[\u4e00-\u9fff]", text))


def test_the_folder_remembers_and_corrections_arrive(tmp_path):
    assert all(map(is_chinese, start(course := tmp_path / "course", "--language", "zh")))
    before = contents(course)
    assert all(map(is_chinese, start(course))) and contents(course) == before
    assert is_chinese(opened(course, FOUR)[0]) and is_chinese(opened(course, "practice")[0])

    with changing(course, FOUR) as cells:
        cells.insert(1, new_markdown_cell("我的笔记"))
    with changing(_course.NOTEBOOKS / "zh", FOUR) as cells:
        cells[0].source += "\n\n更正。"
    start(course)
    note, title, mine, *_ = opened(course, FOUR)
    assert is_chinese(note) and "lesson" not in note and title.endswith("更正。") and mine == "我的笔记"


def test_a_change_of_language_and_back_keeps_all_the_work(tmp_path):
    def switch(language):
        start(course, "--language", language)
        return opened(course, FOUR)

    course = tmp_path / "course"
    switch("en")
    (course / "practice-progress.json").write_text("{}")
    with changing(course, FOUR) as cells:
        for k in reversed(range(len(cells))):
            if exercise_in(cells[k]):
                cells[k].source = f"# my answer\n{cells[k].source}"
            if cells[k].cell_type == "code":
                cells.insert(k + 1, new_markdown_cell(f"my note {k}"))
    english, before = opened(course, FOUR), contents(course)

    note, *chinese = switch("zh")
    assert [
        old for old, new in zip(english, chinese, strict=True) if old != new and not is_chinese(new)
    ] == []
    assert [cell for cell in chinese if "my " in cell[:5]] == [cell for cell in english if "my " in cell[:5]]
    assert is_chinese(chinese[0]) and is_chinese(note) and "> - " not in note  # no question has changed
    assert switch("en")[1:] == english
    changed = {name for name, content in contents(course).items() if before.get(name, content) != content}
    assert changed == {f"{FOUR}.ipynb"}


def test_a_changed_practice_notebook_is_left(folder):
    edit(folder, name="practice")
    before = contents(folder)["practice.ipynb"]
    start(folder, "--language", "zh")
    assert contents(folder)["practice.ipynb"] == before


def test_only_a_new_folder_takes_the_language_of_the_environment(folder, tmp_path, monkeypatch):
    monkeypatch.setenv("FMLEARN_LANGUAGE", "zh")
    assert not is_chinese(start(folder)[0].replace("课程", "")) and is_chinese(start(tmp_path / "new")[0])


def test_a_spoilt_mark_is_named_and_can_be_mended(folder):
    (folder / ".fmlearn-language").write_bytes(b"\xff")
    refused = run(folder)
    assert refused.returncode and "--language zh" in refused.stderr
    start(folder, "--language", "zh")
    assert is_chinese(opened(folder, FOUR)[0])
