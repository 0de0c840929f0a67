"""A learner's work follows a lesson into its new edition."""

import json
import shutil

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from fmlearn import _course
from fmlearn._learner import files, upgrade
from fmlearn._learner.editions import exercise_in, learners_copy
from fmlearn.exercises import lesson05
from tests import released
from tests.learner.folders import LESSON, changing, contents, edit, edit_in_lab, edit_script, opened, run_all

FIVE = "05_one_number"
ANSWER = "three_fs = (0.44, 0.53, 0.67)\n\nex.lean_each_way.check(three_fs)"


def at(cells, text):
    return next(k for k, cell in enumerate(cells) if text in getattr(cell, "source", cell))


def answer(folder, text=ANSWER, name=FIVE):
    with changing(folder, name) as cells:
        cells[at(cells, "ex.lean_each_way.check")].source = text


def add(folder, text, after, name=FIVE):
    with changing(folder, name) as cells:
        cells.insert(at(cells, after) + 1, new_code_cell(text))


def edition(lesson):
    notebook, _ = learners_copy(_course.NOTEBOOKS / f"{lesson}.py")
    return ["".join(cell["source"]) for cell in notebook["cells"]]


def run(folder, name):
    """Run the cells that Run All would reach. Return their names, and the cells whose errors it goes past."""
    names, failed = {}, []
    for cell in nbformat.read(folder / f"{name}.ipynb", 4).cells:
        if cell.cell_type == "code" and not cell.source.startswith("show."):
            try:
                exec(cell.source, names)
            except Exception:
                assert "raises-exception" in cell.metadata.get("tags", []), cell.source
                failed.append(cell.source)
    return names, failed


@pytest.mark.parametrize("release", ["old_folder", "second_folder"])
def test_every_lesson_of_a_release_keeps_the_work_and_drops_the_old_text(release, request, start):
    folder, written = request.getfixturevalue(release), {}
    for path in sorted(folder.glob("*.ipynb")):
        with changing(folder, path.stem) as cells:
            for k in reversed(range(len(cells))):
                if exercise_in(cells[k]):
                    cells[k].source = f"# my answer {k}\n{cells[k].source}"
                cells.insert(k + 1, new_markdown_cell(f"my note {k}"))
            written[path] = [cell.source for cell in cells if cell.source.startswith(("# my ", "my note"))]
    before = contents(folder)
    start(folder)

    alarms = []
    for path, mine in written.items():
        lesson = path.stem.replace("22_reference", "99_reference")
        if path.exists() and path.read_bytes() == before[path.name]:
            assert [cell for cell in opened(folder, lesson) if cell not in mine][0] == edition(lesson)[0]
            continue  # it has no new edition
        assert (folder / "earlier-copies" / path.name).read_bytes() == before[path.name]
        nbformat.validate(nbformat.read(folder / f"{lesson}.ipynb", 4))
        note, *cells = opened(folder, lesson)
        assert sorted(cell for cell in cells if cell in mine) == sorted(mine)
        answered = [cell.split("\n")[-1] for cell in mine if cell.startswith("# my ")]
        ours = [cell for cell in cells if cell not in mine and "your answer to an exercise" not in cell]
        assert ours == [cell for cell in edition(lesson) if cell.split("\n")[-1] not in answered]
        alarms += [lesson[:2]] * (note.count("has changed") + note.count("has gone"))
    assert alarms == (["10", "15", "19"] if release == "old_folder" else [])
    assert len(list(folder.glob("[0-9]*.ipynb"))) == len(list(_course.NOTEBOOKS.glob("[0-9]*.ipynb")))
    assert json.loads((folder / ".fmlearn.json").read_text())["format"] == 3
    assert len(start(folder)) == 1


def test_the_merged_lesson_runs_with_the_learners_cells_where_they_were(second_folder, start):
    answer(second_folder)
    add(second_folder, "def helper():\n    return 1", after="Exercise 1")
    add(second_folder, "mine = flagged.sum()", after="flagged = scores")  # the new edition has no such name
    add(second_folder, "broken = 1 / 0", after="show.two_means()")
    with changing(second_folder, FIVE) as cells:
        cells[at(cells, "more_tn =")].source = cells[at(cells, "more_tn =")].source.replace("1_000_000", "5")
        cells[at(cells, "for recall_weight in")].source += "\ntried = True"
    start(second_folder)

    cells = opened(second_folder, FIVE)
    assert at(cells, "Exercise 1") + 2 == at(cells, "def helper") + 1 == cells.index(ANSWER)
    assert at(cells, "broken") == at(cells, "show.two_means()") + 1
    assert at(cells, "You had changed") + 2 == at(cells, "tn=5)") + 1 == at(cells, "tn=1_000_000)")
    assert sum("for recall_weight in" in cell for cell in cells) == 1
    names, failed = run(second_folder, FIVE)
    assert failed == ["broken = 1 / 0"] and names["mine"] == 235 and names["tried"]
    assert names["more_tn"].tn > 1_000_000 and names["three_fs"] == (0.44, 0.53, 0.67)


def test_a_lettered_answer_is_explained(second_folder, start):
    with changing(second_folder, "01_why_evaluate") as cells:
        cells[at(cells, "team = ...")].source = cells[at(cells, "team = ...")].source.replace("...", '"B"')
    start(second_folder)
    assert 'Your `"B"` still works, and means `"yellow"`' in opened(second_folder, "01_why_evaluate")[0]


def test_later_editions_keep_one_note_and_one_of_each_cell(second_folder, start, correct):
    answer(second_folder)
    add(second_folder, "first = flagged.sum()", after="flagged = scores")
    start(second_folder)
    once = opened(second_folder, FIVE)
    for number in (2, 3):
        correct(FIVE, f"Edition {number}.")
        before = contents(second_folder)[f"{FIVE}.ipynb"]
        start(second_folder)
        note, *cells = opened(second_folder, FIVE)
        assert [a for a, b in zip(cells, once[1:], strict=True) if a != b] == [f"Edition {number}."]
        assert f"{FIVE}-{number}.ipynb" in note
        assert contents(second_folder / "earlier-copies")[f"{FIVE}-{number}.ipynb"] == before


def test_the_note_names_a_changed_or_dropped_question_and_no_other(folder, start, correct, monkeypatch):
    answer(folder)
    with changing(folder, FIVE) as cells:
        cells[at(cells, "ex.energy.check")].source = "E = FP / TP\n\nex.energy.check(E)"
    with changing(_course.NOTEBOOKS, FIVE) as cells:
        cells[at(cells, "Exercise 1")].source += "\n\nTake your time."
    start(folder)
    assert "Exercise" not in opened(folder, FIVE)[0]

    monkeypatch.setattr(lesson05.lean_each_way, "answer", (0.1, 0.2, 0.3))
    with changing(_course.NOTEBOOKS, FIVE) as cells:
        del cells[at(cells, "ex.energy.check")]
    start(folder)
    note = opened(folder, FIVE)[0]
    assert "Exercise 1 (three values of beta) has changed" in note
    assert "Exercise 2 (the part that matters) has gone" in note

    correct(FIVE, "Another edition, before the note was read.")
    start(folder)
    note, *cells = opened(folder, FIVE)
    assert "has changed" in note and ANSWER in cells and "E = FP / TP" in "".join(cells)
    assert sum("no longer has" in cell for cell in cells) == 1


@pytest.fixture
def twice(old_folder):
    """A folder of the first release that the second has upgraded, with work in a lesson and in its -new file."""
    answer(old_folder, "three_fs = (1, 1, 1)\n\nex.lean_each_way.check(three_fs)")
    for text in ("only_old = 1", "in_both = 2"):
        add(old_folder, text, after="show.two_means()")
    edit(old_folder)
    released.python("-m", "fmlearn", "start", old_folder, "--no-launch", commit="9410796")
    answer(old_folder, name=f"{FIVE}-new")
    for text in ("only_new = 3", "in_both = 2"):
        add(old_folder, text, after="show.two_means()", name=f"{FIVE}-new")
    return old_folder


def test_work_in_a_new_file_joins_the_rest_wherever_the_upgrade_is_stopped(
    twice, start, monkeypatch, tmp_path
):
    whole, before = shutil.copytree(twice, tmp_path / "whole"), contents(twice)
    start(whole)
    note, *cells = opened(whole, FIVE)
    assert [cells.count(text) for text in ("only_old = 1", "in_both = 2", "only_new = 3")] == [1, 1, 1]
    assert at(cells, "(1, 1, 1)") + 1 == cells.index(ANSWER) and "different answers" in note
    assert not list(whole.glob("0[25]*-new*"))
    assert contents(whole / "earlier-copies").items() <= before.items()

    # Stop after each change to the folder in turn, until a run has none left to make.
    def stopping(step):
        def stop(*arguments, **options):
            step(*arguments, **options)
            if not options:
                raise KeyboardInterrupt

        return stop

    stops = 0
    with monkeypatch.context() as patch:
        for owner, name in [(files, "write_whole"), (upgrade, "write_whole"), (type(twice), "unlink")]:
            patch.setattr(owner, name, stopping(getattr(owner, name)))
        for stops in range(30):  # noqa: B007
            try:
                list(_course.copy_lessons(twice))
                break
            except KeyboardInterrupt:
                continue
    assert 6 < stops < 29 and contents(twice) == contents(whole)
    assert contents(twice / "earlier-copies") == contents(whole / "earlier-copies")


def test_an_old_edition_that_is_saved_from_an_open_tab_is_merged_again(second_folder, start):
    answer(second_folder)
    tab = contents(second_folder)[f"{FIVE}.ipynb"]
    start(second_folder)
    (second_folder / f"{FIVE}.ipynb").write_bytes(tab)
    add(second_folder, "later = 1", after="show.two_means()")
    start(second_folder)
    assert set(opened(second_folder, FIVE)[1:]) - set(edition(FIVE)) == {ANSWER, "later = 1"}


def test_a_lesson_that_is_saved_during_the_merge_is_left(second_folder, start, monkeypatch):
    answer(second_folder)
    merged = upgrade.merged
    monkeypatch.setattr(
        upgrade, "merged", lambda *given: add(second_folder, "later = 1", "Exercise 1") or merged(*given)
    )
    assert any("saved just now" in line for line in start(second_folder))
    assert {ANSWER, "later = 1"} <= set(opened(second_folder, FIVE))


def test_a_locked_lesson_waits_and_the_rest_go_on(second_folder, start, monkeypatch):
    def write(path, content):
        if path.stem == LESSON:
            raise PermissionError(13, "Permission denied", str(path))
        files.write_whole(path, content)

    edit(second_folder)
    before = contents(second_folder)[f"{LESSON}.ipynb"]
    monkeypatch.setattr(upgrade, "write_whole", write)
    assert any("Lesson 02 must wait" in line for line in start(second_folder))
    assert contents(second_folder)[f"{LESSON}.ipynb"] == before and opened(second_folder, FIVE) == edition(
        FIVE
    )


def test_an_editor_may_drop_the_stamp_and_the_ids(second_folder, start):
    answer(second_folder)
    path = second_folder / f"{FIVE}.ipynb"
    notebook = json.loads(path.read_bytes()) | {"metadata": {}, "nbformat_minor": 4}
    for cell in notebook["cells"]:
        del cell["id"]
    path.write_text(json.dumps(notebook))
    start(second_folder)
    assert opened(second_folder, FIVE)[1:] == [
        ANSWER if "three_fs" in cell else cell for cell in edition(FIVE)
    ]


def test_a_lesson_that_was_only_run_is_replaced_without_a_note(second_folder, start):
    run_all(second_folder)
    start(second_folder)
    assert opened(second_folder) == edition(LESSON) and not (second_folder / "earlier-copies").exists()


def test_the_learners_other_files_are_untouched(second_folder, start):
    edit_in_lab(second_folder)
    edit_script(second_folder)
    own = nbformat.writes(nbformat.v4.new_notebook(cells=[new_code_cell("mine = 1")]))
    names = ["practice.ipynb", "practice-progress.json", f"{FIVE}-new.ipynb", f"{LESSON}-Copy1.ipynb"]
    for name in names:
        (second_folder / name).write_text(own)
    before = contents(second_folder)
    start(second_folder)
    start(second_folder, "--fresh", "02", "--fresh", "05")
    assert all(contents(second_folder)[name] == before[name] for name in [*names, f"{LESSON}.py"])
