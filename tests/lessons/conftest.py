"""Each lesson, run once in this process so that tests can reach its explorers and exercises."""

from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import jupytext
import nbformat
import pytest

from fmlearn.exercises import Exercise
from tools.lessons import SOURCES, run


@pytest.fixture(scope="session", params=SOURCES, ids=lambda source: f"lesson{source.name[:2]}")
def lesson(request):
    source: Path = request.param
    number = source.name[:2]
    module = {} if number == "22" else vars(import_module(f"fmlearn.exercises.lesson{number}"))
    return SimpleNamespace(
        number=number,
        source=source,
        text=jupytext.read(source),
        stored=nbformat.read(source.with_suffix(".ipynb"), as_version=4),
        exercises={name: value for name, value in module.items() if isinstance(value, Exercise)},
    )


@pytest.fixture(scope="session")
def ran(lesson, request):
    """What the lesson's cells showed, and the names that they defined."""
    if lesson.number == "18":
        request.getfixturevalue("gearbox")
    return run(lesson.source)
