import contextlib
import functools
import io
import shutil

import pytest

from fmlearn.cli import main


@pytest.fixture(scope="session")
def secret():
    return "quince and 7 marmalade"


@pytest.fixture(scope="session")
def courses(tmp_path_factory, secret):
    """The "public" or the "secret" course folder. Each is made when it is first asked for, and is only read."""

    @functools.cache
    def made(kind):
        folder = tmp_path_factory.mktemp(kind) / "my course"
        options = {"public": [], "secret": ["--seed", secret]}[kind]
        with contextlib.redirect_stdout(io.StringIO()):
            assert main(["classroom", str(folder), *options]) == 0
        return folder

    return made


@pytest.fixture
def copy_of(courses, tmp_path):
    return lambda kind: shutil.copytree(courses(kind), tmp_path / kind)
