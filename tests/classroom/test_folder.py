"""The command: what it hands to students, and what it leaves alone."""

import re
import shutil
import sys

import pytest

from fmlearn._classroom.folder import MASTERS
from fmlearn.cli import main
from tests import released
from tests.classroom.teacher import A1, grade, mark, scores
from tools.classroom import answered, hand_in, read, solutions

NAMES = sorted(path.stem for path in MASTERS.glob("*.py"))
SECRET_PART = re.compile(r"BEGIN (SOLUTION|HIDDEN TESTS|MARK SCHEME)(.*?)END \1", re.DOTALL)
PRIVATE = """
# %% answer="double"
def double(x):
    # BEGIN SOLUTION
    return x + x
    # END SOLUTION

# %% tests="double" points=2
assert double(1) == 2
"""


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def text_of(folder):
    """Every file's text, with a notebook's JSON escapes undone."""
    text = "\n".join(content.decode() for content in contents(folder).values())
    return text.replace('\\"', '"').replace("\\\\", "\\")


def telling_lines(name):
    """The longer lines that occur only in a master's solutions, hidden tests, schemes and data cell."""
    text, _, data = (MASTERS / f"{name}.py").read_text("utf-8").partition("# %% make_data")
    text, _, model_answer = text.partition("# %% [markdown] answer=")
    hidden = "\n".join([data, model_answer, *(part for _, part in SECRET_PART.findall(text))])
    shown = SECRET_PART.sub("", text)
    lines = {line.strip("# ") for line in hidden.splitlines()}
    return {line for line in lines if len(line) > 30 and line not in shown and "import " not in line}


def test_start_copies_nothing_of_the_assignments(tmp_path):
    assert main(["start", str(tmp_path), "--no-launch"]) == 0
    text = text_of(tmp_path)
    assert len(NAMES) == 6 and "confusion matrix" in text
    assert not re.search("BEGIN (SOLUTION|HIDDEN)", text)
    assert [line for name in NAMES for line in telling_lines(name) if line in text] == []


def test_without_nbgrader_it_says_how_to_install(tmp_path, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "nbgrader", None)
    assert main(["classroom", str(tmp_path / "course")]) == 1
    assert '"PATH[teach]"' in capsys.readouterr().err
    assert not (tmp_path / "course").exists()


@pytest.mark.classroom
def test_no_student_file_holds_a_solution_a_hidden_test_or_the_secret(courses, secret):
    course = courses("secret")
    handed_out, source = text_of(course / "release"), text_of(course / "source")
    for name in NAMES:
        lines = telling_lines(name)
        assert sum(line in source for line in lines) > 30  # so the search can find them
        assert [line for line in lines if line in handed_out] == []
    assert not re.search("BEGIN |make_data|default_rng|jupytext", handed_out)
    assert {path.suffix for path in contents(course / "release")} == {".ipynb", ".csv"}
    assert not any(secret.encode() in content for content in contents(course).values())


@pytest.mark.classroom
@pytest.mark.parametrize("name", NAMES)
def test_a_seed_changes_all_the_data_and_none_of_the_text(courses, name):
    both = courses("public"), courses("secret")
    public, secret = (contents(course / "release" / name) for course in both)
    tables = [path for path in public if path.suffix == ".csv"]
    assert tables and all(public[path] != secret[path] for path in tables)
    first, second = (read(course, "release", name).cells for course in both)
    assert [cell.source for cell in first] == [cell.source for cell in second]
    assert sum(cell.metadata.get("nbgrader", {}).get("points", 0) for cell in first) == 40


@pytest.mark.classroom
def test_a_second_run_changes_nothing(copy_of, secret, capsys):
    course = copy_of("secret")
    for path in (course / "nbgrader_config.py", *course.glob(f"*/{NAMES[0]}/*.ipynb")):
        path.write_bytes(path.read_bytes() + b"\n")
    shutil.rmtree(course / "source" / NAMES[1])
    before = contents(course)
    assert main(["classroom", str(course), "--seed", secret]) == 0
    assert f"Left {NAMES[1]} alone" in capsys.readouterr().out
    for other in ([], ["--seed", "another"]):
        assert main(["classroom", str(course), *other]) == 1
        assert "different --seed" in capsys.readouterr().err
    assert contents(course) == before


@pytest.mark.classroom
def test_a_first_edition_folder_gains_the_sixth_assignment_and_loses_nothing(tmp_path, secret, capsys):
    course, new = tmp_path / "course", "a6_before_release"
    released.python("-m", "fmlearn", "classroom", course, "--seed", secret)
    hand_in(course, A1, "ann", answered(course, A1, solutions(course, A1)))
    released.python("-m", "nbgrader", "autograde", A1, "--log-level=ERROR", cwd=course)
    mark(course, A1, "ann", "note", 6.5)
    before = contents(course)
    assert main(["classroom", str(course), "--seed", secret]) == 0
    said, after = capsys.readouterr().out, contents(course)
    assert re.findall(r"Released (\w+)", said) == [new]
    assert [path.name for path in before if after[path] != before[path]] == ["gradebook.db"]
    hand_in(course, new, "ann", answered(course, new, solutions(course, new)))
    for name, earned in [(new, 32), (A1, 38.5)]:
        grade(course, name)
        assert scores(course, name) == {"ann": earned}


@pytest.mark.classroom
def test_private_masters_and_a_faulty_one_mended(tmp_path, capsys):
    masters, course = tmp_path / "masters", tmp_path / "course"
    (masters / "quiz").mkdir(parents=True)
    (masters / "quiz" / "notes.txt").write_text("read me")
    command = ["classroom", str(course), "--masters", str(masters)]
    for text, complaint in [
        ("x = 1", "none of its cells carries points"),
        (PRIVATE + "\n# %% make_data=true\n1 / 0", "ZeroDivisionError"),
        (PRIVATE.replace("# END SOLUTION", ""), "no end solution"),
    ]:
        (masters / "quiz.py").write_text(text)
        assert main(command) == 1
        assert complaint in capsys.readouterr().err
        assert not list(course.glob("*/quiz"))
    (masters / "quiz.py").write_text(PRIVATE)
    assert main(command) == 0

    # Released afresh from the teacher's edited source, and without a paired script.
    (course / "source" / "quiz" / "notes.txt").write_text("edited")
    (course / "source" / "quiz" / "quiz.py").write_text(PRIVATE)
    shutil.rmtree(course / "release")
    assert main(command) == 0
    assert sorted(path.name for path in contents(course / "release")) == ["notes.txt", "quiz.ipynb"]
    assert "edited" in text_of(course / "release") and "x + x" not in text_of(course / "release")
