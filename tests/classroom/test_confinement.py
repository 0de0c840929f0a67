"""What a confined notebook can reach. Every file and server here is one that the test has made."""

import json
import os
import shutil
import socket
import subprocess
import sys
import venv
from pathlib import Path

import pytest

import fmlearn
from fmlearn.cli import main
from tests.classroom.teacher import grade, place, table
from tools.classroom import answered, hand_in, marks, read

pytestmark = [pytest.mark.classroom, pytest.mark.skipif(sys.platform != "linux", reason="needs bubblewrap")]
QUIZ = '# %% answer="one"\none = 1\n\n# %% tests="one" points=2\nassert one == 1\n'
CARELESS = """
import json, os, shutil, socket
def works(action):
    try:
        action()
    except (OSError, KeyError):
        return False
    return True
print(json.dumps({{
    "own folder": works(lambda: open("mine.txt", "w").close()),
    "course": works(lambda: open({course!r} + "/gradebook.db").close()),
    "neighbour": works(lambda: open({neighbour!r}).close()),
    "variable": works(lambda: os.environ["TEACHERS_TOKEN"]),
    "network": works(lambda: socket.create_connection(("127.0.0.1", {port}), 2)),
}}))
shutil.rmtree({course!r} + "/source", ignore_errors=True)
script = "<script>1</script>"
display({{"text/html": "<b>kept</b>" + script, "application/javascript": "1", "image/png": '">' + script}}, raw=True)
os.remove("notes.txt")
os.symlink({neighbour!r}, "notes.txt")
os.symlink(os.path.dirname({neighbour!r}), "link")
one = 1
"""


@pytest.fixture
def course(tmp_path):
    (tmp_path / "quiz").mkdir()
    (tmp_path / "quiz" / "notes.txt").write_text("read me")
    (tmp_path / "quiz.py").write_text(QUIZ)
    assert main(["classroom", str(tmp_path / "course"), "--masters", str(tmp_path)]) == 0
    return tmp_path / "course"


def test_a_notebook_reaches_only_its_own_folder(course, tmp_path, monkeypatch):
    monkeypatch.setenv("TEACHERS_TOKEN", "made up")
    neighbour = tmp_path / "neighbour" / "work.txt"
    neighbour.parent.mkdir(mode=0o750)
    neighbour.write_text("not yours")
    with socket.create_server(("127.0.0.1", 0)) as server:
        code = CARELESS.format(course=str(course), neighbour=str(neighbour), port=server.getsockname()[1])
        hand_in(course, "quiz", "ann", answered(course, "quiz", {"one": code}))

        def reached(*options):
            grade(course, "quiz", "--force", *options)
            notebook = read(course / "autograded", "ann", "quiz")
            outputs = notebook.cells[place(notebook, "one")].outputs
            assert outputs[-1].data == {"text/plain": "", "text/html": "<b>kept</b>"}
            return [what for what, works in json.loads(outputs[0].text).items() if works]

        assert reached() == ["own folder"]
        assert (course / "source").exists() and marks(course, "quiz", "ann") == {"one": (2, 2)}
        assert (course / "autograded/ann/quiz/notes.txt").read_text() == "read me"
        assert len(reached("--unconfined")) == 5 and not (course / "source").exists()
    assert neighbour.read_text() == "not yours" and neighbour.parent.stat().st_mode & 0o777 == 0o750


@pytest.mark.parametrize("program", [None, "#!/bin/sh\necho no namespaces >&2; exit 1"])
def test_without_a_mechanism_nothing_is_run(course, tmp_path, monkeypatch, program):
    if program:
        (tmp_path / "bwrap").write_text(program)
        (tmp_path / "bwrap").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    hand_in(course, "quiz", "ann", answered(course, "quiz", {}))
    said = grade(course, "quiz", status=1)
    assert ("no namespaces" if program else "not installed") in said
    assert "install bubblewrap" in said and "--unconfined" in said and not (course / "autograded").exists()
    grade(course, "quiz", "--unconfined")
    assert table(course, "quiz")["ann"]["status"] == "graded"


LOOK = """
import json, subprocess, sys
from pathlib import Path
from fmlearn._classroom import confinement
confinement._fill_caches = dict
course, *files = map(Path, sys.argv[1:])
confined = confinement.Confinement([course])
with confinement.scratch_folder() as scratch:
    def works(*command):
        words = [*confined.command(scratch, scratch), *command]
        return not subprocess.run(words, env=confined.environment(scratch), capture_output=True).returncode
    print(json.dumps([[works("cat", file), works("sh", "-c", 'test -e "$0" && : >> "$0"', file)] for file in files]))
"""


@pytest.mark.parametrize(
    ("environment", "package", "course"),
    [
        (".", "lib/PYTHON/site-packages", "lib/course"),  # the home folder is itself the environment
        ("clone/course/.venv", "clone", "clone/course"),
        (".venv", "clone", "clone/fmlearn/course"),
    ],
)
def test_only_the_environment_shows_of_the_home(tmp_path, environment, package, course):
    home = tmp_path / "a home"
    version = f"python{sys.version_info.major}.{sys.version_info.minor}"
    venv.create(home / environment, symlinks=True)
    packages = home / environment / "lib" / version / "site-packages"
    package = home / package.replace("PYTHON", version)
    shutil.copytree(
        Path(fmlearn.__file__).parent, package / "fmlearn", ignore=shutil.ignore_patterns("_notebooks")
    )
    (packages / "paths.pth").write_text(f"{package}\n{Path(pytest.__file__).parent.parent}\n")
    masters = package / ("fmlearn/_notebooks" if package == packages else "notebooks") / "assignments/a1.py"
    private = [home / "diary.txt", home / "clone/.git/config", home / course / "gradebook.db", masters]
    for path in private:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("private")
    private.append(home / environment / "lib64" / os.path.relpath(masters, home / environment / "lib"))
    command = [
        home / environment / "bin/python",
        "-c",
        LOOK,
        home / course,
        package / "fmlearn/cli.py",
        *private,
    ]
    said = subprocess.check_output(
        command, cwd=home / course, env={"HOME": str(home), "PATH": os.environ["PATH"]}
    )
    assert json.loads(said) == [[True, False]] + [[False, False]] * len(private)
