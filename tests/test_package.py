"""The package as users get it, in a clean environment outside the checkout."""

import json
import os
import re
import subprocess
import sys

import pytest

from benchmarks.lessons import execute
from tools.lessons import NOTEBOOKS, SOURCES, checks_of

ROOT = NOTEBOOKS.parent
pytestmark = pytest.mark.package


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    """One clean environment for both routes, so that the libraries under fmlearn are installed once."""
    folder = tmp_path_factory.mktemp("environment")
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    return folder


# Git goes first: its lessons must run before the other route's nbgrader brings in more libraries.
@pytest.mark.parametrize("route", ["git", "wheel"])
def test_installed_package_gives_a_whole_course(route, environment, tmp_path, monkeypatch):
    def run(*command):
        return subprocess.run(command, cwd=tmp_path, check=True, stdout=subprocess.PIPE, text=True).stdout

    monkeypatch.setenv("PATH", str(environment / "bin"), prepend=os.pathsep)
    if route == "wheel":
        run("pip", "wheel", "-q", "--no-deps", ROOT)
        (target,) = tmp_path.glob("fmlearn-*.whl")
    else:
        target = f"git+{ROOT.as_uri()}"
    run("pip", "uninstall", "-q", "-y", "fmlearn")
    run("pip", "install", "-q", "--no-compile", "-c", ROOT / "constraints.txt", target)
    assert str(environment) in run("python", "-c", "import fmlearn; print(fmlearn.__file__)")

    (tmp_path / "mine.csv").write_text("label,score\n0,0.2\n0,0.6\n1,0.6\n1,0.9\n")
    report = run("fmlearn", "report", "mine.csv", "--json", "--html", "mine.html")
    assert json.loads(report)["auc"] == 0.875 and "0.875" in (tmp_path / "mine.html").read_text("utf-8")

    run("fmlearn", "start", "course", "--no-launch")
    *lessons, practice = sorted((tmp_path / "course").glob("*.ipynb"))
    assert [lesson.stem for lesson in lessons] == [source.stem for source in SOURCES]
    assert practice.name == "practice.ipynb"
    assert not [path for path in (tmp_path / "course").iterdir() if path.is_dir()]
    assert not [*environment.glob("**/fmlearn/**/notes.md"), *environment.glob("**/_lessons/*/checks.py")]
    # Git has no file that the wheel lacks, so lessons that run from git run from the wheel too.
    for lesson in lessons if route == "git" else lessons[:1]:
        if hasattr(checks_of(lesson.name[:2]), "NEEDS_GEARBOX") and "FMLEARN_GEARBOX" not in os.environ:
            continue  # it would download its recordings
        _, megabytes = execute(lesson)
        assert megabytes < 1000, f"{lesson.name} is too large for Binder"

    if route == "wheel":
        run("pip", "install", "-q", "--no-compile", "-c", ROOT / "constraints.txt", f"{target}[teach]")
        run("fmlearn", "classroom", "class")
        masters = list(NOTEBOOKS.glob("assignments/a*.py"))
        assert len(list(tmp_path.glob("class/release/*/*.ipynb"))) == len(masters) > 0


def test_an_editable_install_offers_the_package_alone(tmp_path):
    code = "import importlib.util as u, sys; print(*(name for name in sys.argv[1:] if u.find_spec(name)))"
    command = [sys.executable, "-I", "-c", code, "fmlearn", "tools", "tests", "book", "benchmarks"]
    assert subprocess.check_output(command, cwd=tmp_path, text=True).split() == ["fmlearn"]


@pytest.mark.parametrize("platform", ["x86_64-pc-windows-msvc", "aarch64-apple-darwin"])
def test_the_learners_command_needs_no_compiler_on_any_python_that_the_readme_names(platform, uv):
    first, last = re.search(r"Python 3\.(\d+) to 3\.(\d+)", (ROOT / "README.md").read_text("utf-8")).groups()
    for minor in range(int(first), int(last) + 1):
        target = ["--only-binary", ":all:", "--python-platform", platform, "--python-version", f"3.{minor}"]
        command = [uv, "pip", "compile", "-q", "pyproject.toml", "-c", "constraints.txt", *target]
        result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
        assert result.returncode == 0 and "numpy==" in result.stdout, result.stderr


@pytest.fixture(scope="module")
def uv(tmp_path_factory):
    """Unlike pip's --platform, uv applies the other system's markers, such as those of pywinpty and appnope."""
    folder = tmp_path_factory.mktemp("uv")
    subprocess.run([sys.executable, "-m", "pip", "install", "-q", "--target", folder, "uv"], check=True)
    return folder / "bin/uv"
