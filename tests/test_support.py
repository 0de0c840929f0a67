"""A lesson's figures and exercises are imported from its folder."""

import sys
from importlib import import_module

import pytest

from fmlearn import _support


@pytest.fixture
def lesson77(tmp_path, monkeypatch):
    """A new lesson's exercises, which take a number from another file of their folder."""
    (tmp_path / "lesson77").mkdir()
    (tmp_path / "lesson77/data.py").write_text("MISSED = 2")
    (tmp_path / "lesson77/ex.py").write_text(
        "from fmlearn.exercises import Calculate\n"
        "from . import data\n"
        "missed = Calculate(answer=data.MISSED, mistakes=[], hints=['Count.'], reasoning='Two.')"
    )
    monkeypatch.setattr(_support, "SUPPORT", tmp_path)
    yield import_module("fmlearn.exercises.lesson77")
    del sys.modules["fmlearn.exercises.lesson77"], sys.modules["fmlearn.exercises.lesson77.data"]


def test_an_exercise_takes_the_name_of_its_variable(lesson77):
    assert lesson77.missed.check(2).status == "correct"
    assert "ex.missed.hint()" in lesson77.missed.check(...).message


def test_a_name_that_has_gone_points_to_the_new_edition(lesson77):
    with pytest.raises(AttributeError, match="Lesson 77 has no 'gone'.*fmlearn start"):
        lesson77.gone.check(1)


def test_a_file_that_the_folder_lacks_is_not_found(lesson77):
    with pytest.raises(ModuleNotFoundError):
        import_module("fmlearn.views.lesson77")
