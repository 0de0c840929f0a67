"""The stored Chinese notebooks follow from the English ones, and no English is left in what a lesson says."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import jupytext
import nbformat
import pytest

from fmlearn.language import MARKER, VARIABLE
from tools.chinese import catalogues, notebooks
from tools.chinese.faults import english_words
from tools.lessons import ROOT, SOURCES


def content(notebook):
    return [(cell.cell_type, cell.source, cell.metadata.get("tags")) for cell in notebook.cells]


def outputs(notebook):
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


def test_the_folder_holds_the_translated_lessons_and_names_its_language():
    made = [*catalogues.TRANSLATED, notebooks.PRACTICE]
    assert set(notebooks.FOLDER.glob("*.ipynb")) == set(map(notebooks.path_of, made))
    assert (notebooks.FOLDER / MARKER).read_text("utf-8").strip() == "zh"


def test_the_practice_notebook_is_up_to_date():
    english, stored = (
        nbformat.read(p, 4) for p in (notebooks.PRACTICE, notebooks.path_of(notebooks.PRACTICE))
    )
    assert stored == notebooks.translate(english, notebooks.PRACTICE), "run: python -m tools.chinese mark"


def test_the_cells_are_up_to_date(lesson):
    made = notebooks.translate(jupytext.read(lesson.source), lesson.source)
    assert content(lesson.stored) == content(made), lesson.advice
    assert lesson.stored.metadata.course == made.metadata.course, lesson.advice


def test_the_pictures_are_as_new_as_their_code_and_their_words(lesson):
    assert lesson.stored.metadata.drawn_by == notebooks.drawn_by(lesson.source), lesson.advice


def test_the_outputs_hold_no_warning_and_pictures_have_alt_text(lesson):
    for output in outputs(lesson.stored):
        assert output.get("name") != "stderr", output.text
        if "image/png" in output.get("data", {}):
            assert len(output.metadata["image/png"]["alt"]) > 15


def test_links_lead_somewhere(lesson):
    prose = "\n".join(cell.source for cell in lesson.stored.cells if cell.cell_type == "markdown")
    targets = set(re.findall(r"\]\((?!https?:)([^)#]+)", prose)) - {f"{s.stem}.ipynb" for s in SOURCES}
    assert [target for target in targets if not (notebooks.FOLDER / target).exists()] == []


def allowed(lesson):
    """Names that the translator kept, and the words of messages that are marked fuzzy."""
    entries = [entry for folder in (catalogues.PACKAGE, lesson.folder) for entry in catalogues.read(folder)]
    in_code = [entry for entry in entries if entry.occurrences[0][0] != lesson.source.name]
    shown = [entry.msgstr if entry.translated() else entry.msgid for entry in in_code]
    return set().union(*map(english_words, shown), getattr(lesson.checks, "STAY_ENGLISH", []))


ADVICE = "mark these with tr, or list them under LABELS or STAY_ENGLISH in the lesson's checks.py"


def test_no_english_is_left_in_a_figure(lesson):
    left = sorted(set(lesson.stored.metadata.latin_in_figures) - allowed(lesson))
    assert not left, f"{ADVICE}: {left}"


@pytest.fixture(scope="session")
def said(request):
    """What the selected lessons' exercises and practice questions say, from one process in Chinese."""
    selected = [
        getattr(item, "callspec", None) for item in request.session.items if item.path == Path(__file__)
    ]
    numbers = {spec.params["lesson"].name[:2] for spec in selected if spec}
    command = [sys.executable, "-m", "tests.chinese.said", *numbers]
    result = subprocess.run(
        command, cwd=ROOT, env=os.environ | {VARIABLE: "zh"}, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def test_no_english_is_left_in_exercises_or_practice(lesson, said):
    names = allowed(lesson)
    left = {" ".join(sorted(english_words(text) - names)): text for text in said[lesson.number]}
    left.pop("", None)
    assert not left, "\n".join([ADVICE, *(f"{words}\n  in: {text}" for words, text in left.items())])
