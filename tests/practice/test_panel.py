"""The practice notebook's panel, and the file that it keeps."""

import json
import shutil
import time

import nbformat
import pytest

from fmlearn.exercises import Feedback
from fmlearn.practice import kinds
from fmlearn.practice.folder import Folder
from fmlearn.practice.panel import Panel
from fmlearn.practice.progress import DAY, FILE
from tests.practice import cases
from tools.lessons import SOURCES


def shown(area):
    return "".join(output["data"]["text/markdown"] for output in area.outputs)


def practising(folder, lesson="04"):
    panel = Panel(folder)
    panel.topic.value = (lesson,)
    panel.practise()
    return panel


def answer_all(panel):
    for _ in panel.round:
        panel.check(panel.question.key)
        panel.next()


def test_a_miss_is_named_and_comes_back_before_the_rest(tmp_path, monkeypatch):
    panel, count = practising(tmp_path), len(kinds(["04"]))
    missed, (value, message) = panel.round[0], panel.question.exercise.mistakes[0]
    panel.check("")
    assert not (tmp_path / FILE).exists()
    panel.check(str(value))
    assert message in shown(panel.feedback)
    answer_all(panel)
    assert f"You got {count - 1} of {count} right" in shown(panel.text)

    panel = Panel(tmp_path)
    panel.review()
    assert panel.round == [missed]
    answer_all(panel)
    panel.review()
    assert "Nothing is due until" in shown(panel.text)
    tomorrow = time.time() + DAY
    monkeypatch.setattr(time, "time", lambda: tomorrow)
    panel.review()
    assert len(panel.round) == count


def test_the_route_is_kept_for_the_next_visit(tmp_path):
    panel = Panel(tmp_path)
    panel.place()
    for kind in panel.round:
        panel.give_up() if kind.lesson == "14" else panel.check(panel.question.key)
        panel.next()
    route = shown(Panel(tmp_path).text)
    assert "(14_" in route and "(04_" not in route
    assert Folder(tmp_path).progress()["kinds"] == {}


def test_a_damaged_file_is_left_alone_and_no_answer_is_lost(tmp_path):
    (tmp_path / FILE).write_text(cases.SAVED[:60])
    panel = practising(tmp_path)
    panel.give_up()
    assert "cannot be read" in shown(panel.note) and (tmp_path / FILE).read_text() == cases.SAVED[:60]
    (tmp_path / FILE).rename(tmp_path / "old.json")
    panel.next()
    panel.give_up()
    assert not shown(panel.note) and len(Folder(tmp_path).progress()["kinds"]) == 2


def test_a_folder_that_cannot_be_written_is_reported(tmp_path):
    panel = practising(tmp_path / "gone")
    panel.give_up()
    assert "cannot be saved" in shown(panel.note)


def test_two_notebooks_share_one_file(tmp_path):
    panels = practising(tmp_path, "04"), practising(tmp_path, "14")
    for panel in panels:
        panel.give_up()
    assert json.loads((tmp_path / FILE).read_text())["kinds"].keys() == {p.round[0].name for p in panels}


@pytest.mark.parametrize(("status", "studied"), [("correct", {"04"}), ("wrong", set())])
def test_a_lesson_is_done_once_an_exercise_is_solved(tmp_path, status, studied):
    for source in SOURCES:
        shutil.copy(source.with_suffix(".ipynb"), tmp_path)
    output = nbformat.v4.new_output("display_data", {"text/markdown": Feedback(status, "")._repr_markdown_()})
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(outputs=[output])])
    nbformat.write(notebook, tmp_path / "04_mine.ipynb")
    assert Folder(tmp_path).studied() == studied


def test_enter_marks_text_that_comes_late_and_leaving_the_box_marks_none(tmp_path):
    panel = practising(tmp_path)
    panel.box.value = "-1"
    assert not panel.results
    panel.box.value = ""
    panel._entered()
    panel._after_enter.join()  # a slow connection
    panel.box.value = panel.question.key
    assert panel.results == {0: True}
