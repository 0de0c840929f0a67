import shutil
from functools import cache

import jupytext
import nbformat
import pytest

from fmlearn import _course
from fmlearn.cli import main
from tests import released


def few(request):
    """What to leave out of a copy of the lessons. To be quick, a test has five unless its name asks for all."""
    if "every_lesson" in request.node.name:
        return shutil.ignore_patterns("support", "assignments")
    kept = ("00", "01", "02", "05", "99", "22_reference", "practice", ".fmlearn")
    return lambda _, names: [name for name in names if not name.startswith(kept)]


@pytest.fixture(autouse=True)
def _course_notebooks(request, tmp_path, monkeypatch):
    later = shutil.copytree(_course.NOTEBOOKS, tmp_path / "later", ignore=few(request))
    monkeypatch.setattr(_course, "NOTEBOOKS", later)


@pytest.fixture
def start(capsys):
    """Run `fmlearn start` on a folder, and return the lines that it printed."""

    def run(folder, *options):
        capsys.readouterr()
        assert main(["start", str(folder), "--no-launch", *options]) == 0
        return capsys.readouterr().out.splitlines()

    return run


@pytest.fixture
def folder(tmp_path, start):
    start(tmp_path / "my course" / "课程")
    return tmp_path / "my course" / "课程"


@cache
def made_by(commit):
    folder = released.tree(commit) / "learner"
    released.python("-m", "fmlearn", "start", folder, "--no-launch", commit=commit)
    return folder


@pytest.fixture
def old_folder(request, tmp_path):
    """A folder as the first release made it."""
    return shutil.copytree(made_by(released.FIRST), tmp_path / "old", ignore=few(request))


@pytest.fixture
def second_folder(request, tmp_path):
    """A folder as the second release made it."""
    return shutil.copytree(made_by("9410796"), tmp_path / "second", ignore=few(request))


@pytest.fixture
def correct():
    """Install a later edition, in which a lesson ends on the given text. An unknown lesson is a new one."""
    later = _course.NOTEBOOKS

    def publish(lesson, text):
        path = later / f"{lesson}.ipynb"
        notebook = nbformat.read(path if path.exists() else min(later.glob("00_*.ipynb")), 4)
        notebook.cells[-1].source = text
        nbformat.write(notebook, path)
        jupytext.write(notebook, path.with_suffix(".py"), fmt="py:percent")

    return publish
