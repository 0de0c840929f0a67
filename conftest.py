"""Settings for every test: the optional data folder, and which notebooks files are tests."""

import os
from pathlib import Path

import pytest

from tools.lessons import checks_of, find_gearbox

pytest.register_assert_rewrite("notebooks.support")  # a lesson's checks.py may hold tests of its own

# nbval runs each lesson's .ipynb. Its .py twin and the assignment masters are not test modules.
collect_ignore_glob = ["notebooks/*.py", "notebooks/assignments", "notebooks/support"]
# The rest of the classroom package has no doctest, and needs the teach extra.
collect_ignore = [
    str(path) for path in Path(__file__).parent.glob("fmlearn/_classroom/*.py") if path.stem != "marking"
]
collect_ignore.append("fmlearn/_quiz")  # the same holds for it
NO_GEARBOX = "needs the gearbox recordings, in ../shared/gearbox or in the folder that FMLEARN_GEARBOX names"


@pytest.fixture(scope="session")
def shared():
    """Data that the project may test on but not redistribute, in a folder beside the checkout."""
    folder = Path(__file__).resolve().parent.parent / "shared"
    if not (folder / "keel").is_dir():
        pytest.skip("needs the data in ../shared, which is not part of the project")
    return folder


def pytest_configure():
    find_gearbox()


@pytest.fixture(scope="session")
def gearbox():
    """The folder of real gearbox recordings. Without one a test skips, because no test may download them."""
    if not os.environ.get("FMLEARN_GEARBOX"):
        pytest.skip(NO_GEARBOX)
    return Path(os.environ["FMLEARN_GEARBOX"])


def pytest_collectstart(collector):
    """A stored explorer says in Markdown that it is a still picture, and a live one does not.

    All other Markdown outputs are compared through their plain text.
    """
    if hasattr(collector, "skip_compare"):  # nbval's collector
        collector.skip_compare += ("text/markdown",)


def pytest_collection_modifyitems(items):
    """The same rule for a lesson's cells, which nbval runs without fixtures."""
    if os.environ.get("FMLEARN_GEARBOX"):
        return
    for item in items:
        if item.path.suffix == ".ipynb" and hasattr(checks_of(item.path.name[:2]), "NEEDS_GEARBOX"):
            item.add_marker(pytest.mark.skip(reason=NO_GEARBOX))


def pytest_sessionfinish(session):
    """With FMLEARN_NO_SKIPS set, a skipped test fails the run."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("FMLEARN_NO_SKIPS") and reporter.stats.get("skipped"):
        reporter.write_line("\nFMLEARN_NO_SKIPS is set, and some tests were skipped.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
