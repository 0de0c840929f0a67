"""Each lesson, run once in this process so that tests can reach its explorers and exercises."""

from pathlib import Path
from types import SimpleNamespace

import jupytext
import nbformat
import pytest

from tests.lessons.typed import EXERCISES
from tools.lessons import SOURCES, checks_of
from tools.running import run_once


@pytest.fixture(scope="session", params=SOURCES, ids=lambda source: f"lesson{source.name[:2]}")
def lesson(request):
    source: Path = request.param
    number = source.name[:2]
    return SimpleNamespace(
        number=number,
        source=source,
        checks=checks_of(number),
        text=jupytext.read(source),
        stored=nbformat.read(source.with_suffix(".ipynb"), as_version=4),
        exercises={name: exercise for (of, name), exercise in EXERCISES.items() if of == number},
    )


@pytest.fixture(scope="session")
def ran(lesson, request):
    """What the lesson's cells showed, and the names that they defined."""
    if getattr(lesson.checks, "NEEDS_GEARBOX", False):
        request.getfixturevalue("gearbox")
    return run_once(lesson.source)
