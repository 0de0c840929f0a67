"""Whatever was done to the cells, right answers keep their marks. The code is run here, with no kernel."""

import contextlib
import copy
import random

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from fmlearn._classroom.folder import MASTERS
from tests.classroom.teacher import A1, place, strip
from tools.classroom import answered, cell_name, read, solutions

pytestmark = pytest.mark.classroom
ESSAY = "The audit saw every find.\n\nIt saw few of the misses."
QUESTIONS = ["tally", "summarise", "factory", "prevalence", "combine", "second"]


@pytest.fixture
def course(courses):
    return courses("public")


@pytest.fixture
def work(course):
    return answered(course, A1, solutions(course, A1) | {"note": ESSAY})


def restored(course, notebook, name=A1, earlier=()):
    from nbgrader.nbgraderformat import MetadataValidator

    from fmlearn._classroom.restore import restore

    released = read(course, "release", name)
    notebook, notes = restore(nbformat.from_dict(notebook), released, earlier)
    nbformat.validate(notebook)
    MetadataValidator().validate_nb(notebook)
    assert list(filter(None, map(cell_name, notebook.cells))) == list(
        filter(None, map(cell_name, released.cells))
    )
    return notebook, notes


def score(course, notebook):
    tests = {cell_name(cell): cell.source for cell in read(course, "source", A1).cells}
    names, total = {}, 0
    for cell in [cell for cell in notebook.cells if cell.cell_type == "code"]:
        is_test = str(cell_name(cell)).endswith("_tests")
        with contextlib.chdir(course / "source" / A1), contextlib.suppress(Exception):
            exec(tests[cell_name(cell)] if is_test else cell.source, names)
            total += names["_marks"].total() if is_test else 0
    return total


def paste(cells, k, rng):
    cells.insert(rng.choice([k, k + 1, len(cells)]), copy.deepcopy(cells[k]) | {"id": "pasted"})


def split(cells, k, rng):
    lines = cells[k].source.split("\n")
    at = rng.randrange(1, len(lines))
    second = copy.deepcopy(cells[k]) | {"id": "half", "source": "\n".join(lines[at:])}
    cells[k].source = "\n".join(lines[:at])
    cells.insert(k + 1, second | rng.choice([{}, {"metadata": {}}]))


def move(cells, k, rng):
    cells.insert(rng.randrange(len(cells)), cells.pop(k))


def retype(cells, k, rng):
    cells[k] = new_markdown_cell(cells[k].source, metadata=cells[k].metadata)


def write_in_a_fresh_cell(cells, k, rng):
    fresh = cells[k] | {"metadata": {}, "id": "fresh"}
    if rng.random() < 0.5 or cell_name(cells[k]).endswith(("_tests", "setup")):
        cells[k] = fresh
    else:
        cells[k].source = ""
        cells.insert(k + rng.randrange(3), fresh)


@pytest.mark.parametrize("edit", [paste, split, move, retype, write_in_a_fresh_cell])
def test_an_edit_to_any_cell_loses_no_work(course, work, edit):
    rng = random.Random(0)
    for name in ["setup", "note", *QUESTIONS, *(f"{question}_tests" for question in QUESTIONS[::2])]:
        notebook = copy.deepcopy(work)
        edit(notebook.cells, place(notebook, name), rng)
        notebook, notes = restored(course, notebook)
        essay = notebook.cells[place(notebook, "note")].source
        assert (score(course, notebook), essay.split(), notes) == (32, ESSAY.split(), []), name


@pytest.mark.parametrize("name", sorted(path.stem for path in MASTERS.glob("*.py")))
def test_a_stripped_notebook_comes_back_as_it_was(course, name):
    for answers in (solutions(course, name), {}):
        whole, notes = restored(course, answered(course, name, answers), name)
        assert restored(course, strip(answered(course, name, answers)), name) == (whole, notes) and not notes
    questions = [
        cell.metadata.question for cell in whole.cells if "points" in cell.metadata.get("nbgrader", {})
    ]
    assert len(set(questions)) == len(questions) and all(title[0].isdigit() for title in questions)


def test_a_notebook_of_nothing_but_answers(course, work):
    right = solutions(course, A1)
    work.cells = [new_code_cell(right[name]) for name in QUESTIONS] + [new_markdown_cell(ESSAY)]
    notebook, _ = restored(course, work)
    assert score(course, notebook) == 32 and notebook.cells[place(notebook, "note")].source == ESSAY


def test_a_question_moved_whole_takes_its_helper_along(course, work):
    k = place(work, "tally")
    work.cells[k].source = work.cells[k].source.replace("truth == positive", "same(truth, positive)")
    work.cells.insert(k, new_code_cell("def same(a, b): return a == b"))
    work.cells = work.cells[: k - 1] + work.cells[k + 3 :] + work.cells[k - 1 : k + 3]
    assert score(course, restored(course, work)[0]) == 32


def test_a_written_answer_keeps_its_pictures_and_is_found_in_a_code_cell(course, work):
    picture = {"proof.png": {"image/png": "AAAA"}}
    work.cells.append(new_markdown_cell("![](attachment:proof.png)", attachments=picture))
    assert restored(course, work)[0].cells[-1].attachments == picture
    work.cells[-2:] = [new_code_cell(ESSAY)]
    notebook, _ = restored(course, work)
    assert ESSAY in notebook.cells[place(notebook, "note")].source


def test_written_text_stays_text(course, work):
    from nbconvert.filters import markdown2html

    kept = 'F<sub>2</sub><br><img src="plot.png" width="300">'
    text = f"{kept} FN<TP and $p<q$ <script>alert(1)</script> <img src=x onerror=alert(1)> <!-- end"
    work.cells[-1].source = text
    work.cells.insert(0, new_markdown_cell(text))
    notebook, _ = restored(course, work)
    for cell in (notebook.cells[0], notebook.cells[-1]):
        shown = markdown2html(cell.source).replace("\u2060", "")
        assert kept in shown and "FN&lt;TP and $p&lt; q$ &lt;script&gt;" in shown
        assert "&lt;img src=x" in shown and "&lt;!-- end" in shown
    assert restored(course, notebook)[0] == notebook


def test_a_written_answer_that_is_elsewhere_is_pointed_out(course, work):
    work.cells.insert(0, new_markdown_cell(ESSAY * 3))
    work.cells[-1].source = "YOUR ANSWER HERE"
    assert "other text higher up" in restored(course, work)[1][0]
    work.cells[-2].source += "\n\nMy answer is typed into the question."
    notebook, notes = restored(course, work)
    assert "note_question was changed" in notes[0] and "typed into the question" in notebook.cells[-2].source


def test_neither_a_formatter_nor_the_teachers_correction_is_blamed_on_the_student(course, work):
    earlier = read(course, "release", A1)
    k = place(work, "tally_tests")
    work.cells[k].source = earlier.cells[k].source = earlier.cells[k].source.replace(
        "(2, 1, 0, 3)", "(2, 1, 0, 4)"
    )
    setup = work.cells[place(work, "setup")]
    setup.source = setup.source.replace('"', "'").replace("\n", "\r\n")
    assert restored(course, strip(work), earlier=[earlier])[1] == []
    assert len(restored(course, work)[1]) == 1


@pytest.mark.parametrize("name", ["combine", "note"])
def test_the_teachers_changes_are_not_blamed_on_the_student(course, work, name):
    from fmlearn._classroom.restore import restore

    def without(notebook):
        notebook, k = copy.deepcopy(notebook), place(notebook, name)
        del notebook.cells[k - 1 : k + 2]  # the question, the answer and any tests
        return notebook

    whole = read(course, "release", A1)
    for handed_in in (without(work), strip(without(work))):
        (note,) = restore(handed_in, whole, [without(whole)])[1]
        assert note.startswith(f"The question {name} was added after")

    notebook, notes = restore(work, without(whole), [whole])
    answers = {cell_name(cell): cell.source for cell in work.cells}
    assert notes == [] and answers[name] in [cell.source for cell in notebook.cells]
    assert len(notebook.cells) == len(without(whole).cells) + 1
    assert all(cell.source == answers[cell_name(cell)] for cell in notebook.cells if cell_name(cell))
    assert restore(notebook, without(whole), [whole]) == (notebook, [])


def test_a_renamed_question_keeps_its_answer(course, work):
    from fmlearn._classroom.restore import restore

    before, after = read(course, "release", A1), read(course, "release", A1)
    after.cells[-1].metadata.nbgrader.grade_id, after.cells[-1].id = "letter", "new"
    notebook, notes = restore(work, after, [before])
    assert (notebook.cells[place(notebook, "letter")].source, notes) == (ESSAY, [])
