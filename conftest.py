"""Settings for every test: the optional data folder, and which notebooks files are tests."""

import os
from pathlib import Path

import pytest

# nbval runs each lesson's .ipynb. Its .py twin and the assignment masters are not test modules.
collect_ignore_glob = ["notebooks/*.py", "notebooks/assignments"]


@pytest.fixture(scope="session")
def shared():
    """Data that the project may test on but not redistribute, in a folder beside the checkout."""
    folder = Path(__file__).resolve().parent.parent / "shared"
    if not (folder / "keel").is_dir():
        pytest.skip("needs the data in ../shared, which is not part of the project")
    return folder


def pytest_sessionfinish(session):
    """With FMLEARN_NO_SKIPS set, a skipped test fails the run."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("FMLEARN_NO_SKIPS") and reporter.stats.get("skipped"):
        reporter.write_line("\nFMLEARN_NO_SKIPS is set, and some tests were skipped.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
