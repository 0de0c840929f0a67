import shutil

import pytest

from fmlearn.cli import main


@pytest.fixture(scope="session")
def secret():
    return "quince and 7 marmalade"


@pytest.fixture(scope="session")
def courses(tmp_path_factory, secret):
    """Two course folders, which tests read but do not change."""
    made = {kind: tmp_path_factory.mktemp(kind) / "my course" for kind in ("public", "secret")}
    assert main(["classroom", str(made["public"])]) == 0
    assert main(["classroom", str(made["secret"]), "--seed", secret]) == 0
    return made


@pytest.fixture
def copy_of(courses, tmp_path):
    return lambda kind: shutil.copytree(courses[kind], tmp_path / kind)
