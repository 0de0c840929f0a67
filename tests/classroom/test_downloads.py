"""From a platform's download to the folder of submissions. No notebook is run."""

import json
import unicodedata
import zipfile

import pytest

from fmlearn._classroom.platforms import origins
from tests.classroom.teacher import A1, gradebook
from tools.classroom import answered, read, solutions, zipped

pytestmark = pytest.mark.classroom
FILE, WHEN = f"{A1}.ipynb", "attempt_2030-01-31-16-05-09"
SEVERAL = "Several versions were handed in."


@pytest.fixture
def course(copy_of):
    return copy_of("public")


@pytest.fixture
def work(course):
    return lambda note: answered(course, A1, solutions(course, A1) | {"note": note})


def collect(course, download):
    """The paths that name nobody, and each student's written answer or else the reason for having none."""
    from fmlearn._classroom import collecting
    from fmlearn._classroom.assignment import Assignment, NotGradable
    from fmlearn._classroom.course import Course
    from fmlearn._classroom.roster import Roster

    if isinstance(download, dict):
        download = zipped(course.parent / "download.zip", download)
    opened, answers = Course(course), {}
    with opened.in_use():
        assignment = Assignment(opened, A1)
        unplaced = list(collecting.collect(assignment, download, Roster(opened, A1)))
        for student in opened.handed_in(A1):
            try:
                work = assignment.choose(opened.files(opened.folder("submitted", A1, student), scripts=True))
                answers[student] = " ".join([work.notebook.cells[-1].source, *work.notes])
            except NotGradable as fault:
                answers[student] = str(fault)
    return unplaced, answers


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        (f"doejane_10231_5567812_{FILE}", ("Canvas", "doejane", "10231", False)),
        (f"submissions/doejane_LATE_10231_5567812_{A1}-2.ipynb", ("Canvas", "doejane", "10231", True)),
        ("王芳_10231_5567812_hw_1_2_final.ipynb", ("Canvas", "王芳", "10231", False)),
        (f"doejane_10231_5567812_jane--{FILE}", ("Canvas", "doejane", "10231", False)),
        (f"group2_10231_5567812_{FILE}", ("Canvas", "group2", "10231", False)),
        (f"สมศักดิ์ใจดี_10231_5567812_{FILE}", ("Canvas", "สมศักดิ์ใจดี", "10231", False)),
        (f"शर्माप्रिया_LATE_10231_5567812_{FILE}", ("Canvas", "शर्माप्रिया", "10231", True)),
        (f"roe_al41_question_700_901_{FILE}", ("Canvas", "roeal", "41", False)),
        (f"_41_question_700_901_{FILE}", ("Canvas", "", "41", False)),
        ("roeal_41_901_hw1_question_2_3_final.ipynb", ("Canvas", "roeal", "41", False)),
        (f"Default group_assignsubmission_file/{FILE}", ("Moodle", "Default group", "0", False)),
        ("doejane_10231_text.html", ("Canvas", "doejane", "10231", False)),
        (f"anon_x7Kp2_5567812_{FILE}", ("Canvas", "", "anon_x7Kp2", False)),
        (f"LATE_anon_x7Kp2_5567812_{FILE}", ("Canvas", "", "anon_x7Kp2", True)),
        (f"Jane Doe_10231_assignsubmission_file/{FILE}", ("Moodle", "Jane Doe", "10231", False)),
        ("Jane Doe_10231_assignsubmission_file_/a_1_2_b.ipynb", ("Moodle", "Jane Doe", "10231", False)),
        (f"x/Jane Doe_10231_assignsubmission_file_{FILE}", ("Moodle", "Jane Doe", "10231", False)),
        (f"Homework 1_jdoe2_{WHEN}_{FILE}", ("Blackboard", "jdoe2", "", False)),
        (f"{A1}_j_doe_{WHEN}_{FILE}", ("Blackboard", "j_doe", "", False)),
        (f"HW_1_2_20231_{WHEN}_{FILE}", ("Blackboard", "20231", "", False)),
        (f"O'Neil, J--{FILE}", ("", "O'Neil, J", "", False)),
        (f"ann--{A1}_1_2_final.ipynb", ("", "ann", "", False)),
        (f"{A1}_2030_01_31_final.ipynb", None),
        ("2030_01_31_final.ipynb", None),
        (FILE, None),
    ],
)
def test_whose_file(path, expected):
    origin = origins({path: b""}, A1)[path]
    assert (origin and (origin.platform, origin.name, origin.number, origin.late)) == expected


def test_an_id_with_numbers_in_it_is_not_taken_for_a_canvas_name():
    students = ["s_2030_17_b", "s_2030_18_b", "ann"]
    found = origins({f"{student}--{FILE}": b"" for student in students}, A1)
    assert [origin.name for origin in found.values()] == students


def test_moodle_namesakes_stay_two_and_others_find_their_place_on_the_roster(course, work):
    with gradebook(course) as book:
        book.add_student("wli", first_name="Wei", last_name="Li")
        book.add_student("zm", first_name="Zoë", last_name="Müller")
    names = ["Wei Li_1", "Wei Li_2", unicodedata.normalize("NFD", "Müller, Zoë_3")]
    files = {f"{name}_assignsubmission_file/{FILE}": work(name[-1]) for name in names}
    assert collect(course, files) == ([], {"Wei_Li_1": "1", "Wei_Li_2": "2", "zm": "3"})
    later = {f"Wei Li_2_assignsubmission_file/{FILE}": work("again")}
    assert collect(course, later)[1] == {"Wei_Li_1": "1", "Wei_Li_2": "again", "zm": "3"}


def test_canvas_goes_by_number(course, work):
    with gradebook(course) as book:
        book.add_student("listed", lms_user_id="3")
    files = {f"liwei_{k}_2{k}_{FILE}": work(str(k)) for k in (1, 2, 3)}
    assert collect(course, files)[1] == {"liwei_1": "1", "liwei_2": "2", "listed": "3"}
    files = {f"newname_1_31_{FILE}": work("later"), f"liwei_2_12_{FILE}": work("earlier")}
    assert collect(course, files)[1] == {"liwei_1": "later", "liwei_2": "2", "listed": "3"}


def test_blackboard_takes_the_last_attempt_with_a_notebook(course, work):
    files = {
        f"HW_1_j_doe_{WHEN}.txt": "Name: Jane Doe (j_doe)\r\nAssignment: HW_1",
        f"HW_1_j_doe_{WHEN}_{FILE}": work("first"),
        f"HW_1_j_doe_{WHEN.replace('-16-', '-17-')}_mine.ipynb": work("second"),
        f"HW_1_j_doe_{WHEN.replace('-16-', '-18-')}_scan.pdf": "%PDF",
        f"HW_1_j_roe_{WHEN}.txt": "Name: Jo Roe (j_roe)\r\nSubmission Field:\r\nI will email it.",
    }
    assert collect(course, files)[1] == {
        "j_doe": f"second {SEVERAL} mine.ipynb was graded, and not {A1} (as handed in).ipynb. "
        "Also handed in, and not graded: scan.pdf.",
        "j_roe": "receipt.txt is not a notebook.",
    }


def test_the_teachers_own_pattern_comes_first(course, work):
    with (course / "nbgrader_config.py").open("a") as settings:
        settings.write(
            r"c.FileNameCollectorPlugin.named_regexp = r'.*_(?P<student_id>\d+)_\d+_(?P<file_id>.*)'"
        )
    assert collect(course, {f"doe_7_8_{A1}-1.ipynb": work("mine")})[1] == {"7": "mine"}


def test_what_students_really_upload(course, work, tmp_path):
    inner = {
        f"{A1}/{FILE}": work("zipped"),
        f"{A1}/.ipynb_checkpoints/{FILE}": work("old"),
        f"{A1}/audit.csv": "",
    }
    files = {
        "a--work.zip": zipped(tmp_path / "inner.zip", inner).read_bytes(),
        f"b--{FILE}": read(course, "release", A1),
        f"b--{A1} (1).ipynb": work("filled"),
        f"c--{FILE}.json": b"\xef\xbb\xbf" + json.dumps(work("saved by Notepad")).encode(),
        f"d--{A1}.py": "def tally(): ...",
        f"e--{FILE}": "",
        f"f--{FILE}": {"nbformat": 4, "nbformat_minor": 5, "metadata": {}, "cells": []},
        "g--cut.zip": (tmp_path / "inner.zip").read_bytes()[:-30],
        f"h--{FILE}": json.dumps(work("odd metadata")).replace('"points": 5', '"points": null'),
        "folder/.DS_Store": "",
    }
    assert collect(course, files) == (
        [],
        {
            "a": "zipped",
            "b": f"filled {SEVERAL} {A1} (1).ipynb was graded, and not {A1} (as handed in).ipynb.",
            "c": "saved by Notepad",
            "d": f"{A1}.py is not a notebook.",
            "e": f"{FILE} is empty.",
            "f": f"{FILE} has almost none of this assignment's cells.",
            "g": "cut.zip is not a notebook.",
            "h": "odd metadata",
        },
    )


def test_a_folder_gives_what_its_zip_gives_and_a_mended_file_stays_mended(course, work, tmp_path):
    download = zipped(tmp_path / "d.zip", {f"zoë_1_2_{FILE}": "{", "notes.txt": ""})
    content = bytearray(download.read_bytes())
    content[7] = content[content.index(b"PK\1\2") + 9] = 0  # UTF-8 names without the flag that says so
    download.write_bytes(content)
    assert collect(course, download) == (["notes.txt"], {"zoë_1": f"{FILE} is damaged."})
    (course / "submitted" / "zoë_1" / A1 / FILE).write_text(json.dumps(work("mended")))
    zipfile.ZipFile(download, metadata_encoding="utf-8").extractall(tmp_path / "d")
    assert collect(course, tmp_path / "d") == (["d/notes.txt"], {"zoë_1": "mended"})


def test_a_zip_writes_only_among_the_submissions(course, work, tmp_path):
    names = [
        f"../../up--{FILE}",
        f"{tmp_path}/root--{FILE}",
        f"..--{FILE}",
        "A_1_assignsubmission_file/../../../x",
    ]
    download = zipped(tmp_path / "download.zip", dict.fromkeys(names, work("here")))
    before = set(tmp_path.rglob("*"))
    assert list(collect(course, download)[1].values()) == ["here"] * 4
    new = {path.relative_to(course).parts[0] for path in set(tmp_path.rglob("*")) - before}
    assert new == {"submitted", ".fmlearn"}


def test_downloads_that_are_refused_whole(course, work, monkeypatch):
    monkeypatch.setattr("fmlearn._classroom.collecting.DOWNLOAD_MB", 1)
    for files, why in [
        ({f"a--{FILE}": work(""), "b--big.csv": bytes(2_000_000)}, "holds 2 MB, and the limit is 1 MB"),
        ({FILE: work("")}, "is named as Canvas, Moodle or Blackboard"),
        ({f"a--{FILE}": read(course, "release", "a5_case_study")}, "is the assignment a5_case_study"),
    ]:
        with pytest.raises(ValueError, match=why):
            collect(course, files)
    assert not (course / "submitted").exists()
