"""Whose work is whose, and how the marks and feedback go back to the platform. No notebook is run."""

import io
import shutil
import zipfile

import nbformat
import pytest

from fmlearn.cli import main
from tests.classroom.exports import (
    QUIZ,
    canvas_sheet,
    download,
    feedback,
    filled,
    moodle_download,
    moodle_sheet,
    save,
    take_their_word,
)
from tests.classroom.teacher import editing, grade, gradebook, mark, page, table
from tools.classroom import zipped

pytestmark = pytest.mark.classroom


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    scratch = tmp_path_factory.mktemp("quizzes")
    for name in ("quiz", "test"):
        (scratch / f"{name}.py").write_text(QUIZ)
    assert main(["classroom", str(scratch / "course"), "--masters", str(scratch)]) == 0
    return scratch / "course"


@pytest.fixture
def course(made, tmp_path, monkeypatch):
    monkeypatch.setattr("fmlearn._classroom.grading.grade_changed", take_their_word)
    return shutil.copytree(made, tmp_path / "course")


def marks(course, name="quiz"):
    return {
        who: float(row["score"]) if row["score"] else row["status"]
        for who, row in table(course, name).items()
    }


def enrol(course, **students):
    with gradebook(course) as book:
        for student, name in students.items():
            first, last = name.split()
            book.add_student(student, first_name=first, last_name=last, email=f"{student}@example.org")


def use_pattern(course, pattern):
    with (course / "nbgrader_config.py").open("a") as settings:
        settings.write(f"\nc.FileNameCollectorPlugin.named_regexp = {pattern!r}")


def test_the_last_upload_counts_until_the_teacher_chooses_another(course):
    files = download(course, {"roe_41_960_quiz.ipynb": 28, "roe_41_990_quiz-1.ipynb": 32})
    assert "quiz-1.ipynb was graded, and not quiz (as handed in).ipynb" in grade(course, "quiz", files)
    assert marks(course) == {"roe_41": 32}
    grade(course, "quiz", "--use", "roe_41", "quiz (as handed in).ipynb")
    grade(course, "quiz", files)
    assert marks(course) == {"roe_41": 28}
    grade(course, "quiz", "--use", "roe_41", "quiz-1.ipynb")
    assert marks(course) == {"roe_41": 32}
    assert "There are: " in grade(course, "quiz", "--use", "roe_41", "other.ipynb", status=1)


def test_the_last_upload_counts_whatever_its_name(course):
    files = {"a_1_10_quiz-1.ipynb": 1, "a_1_11_quiz.ipynb": 2, "b_2_9_quiz.ipynb": 3, "b_2_10_quiz.ipynb": 4}
    files |= {"C_3_assignsubmission_file/quiz (1).ipynb": 6, "C_3_assignsubmission_file/quiz.ipynb": 5}
    grade(course, "quiz", download(course, files))
    assert marks(course) == {"a_1": 2, "b_2": 4, "C_3": 6}


def test_a_canvas_quiz_keeps_its_students_apart(course):
    files = {"roe_al41_question_700_901_x.ipynb": 1, "poe_bo42_question_700_902_x.ipynb": 2}
    sheet = canvas_sheet(course, {41: ("Roe, Al", ""), 42: ("Poe, Bo", ""), 43: ("Agent, 7", "")})
    grade(
        course, "quiz", download(course, files | {"agent_743_question_700_903_x.ipynb": 3}), "--sheet", sheet
    )
    assert marks(course) == {"roeal_41": 1, "poebo_42": 2, "agent7_43": 3}
    assert not (course / "quiz-feedback.zip").exists()  # Canvas takes none back for a quiz


@pytest.mark.parametrize(
    ("pattern", "one", "other"),
    [
        (r".*_(?P<student_id>\d+)_\d+_(?P<file_id>.*)", "roe_al41_question_7_1_", "poe_bo42_question_7_2_"),
        (r".*/(?P<student_id>[a-z]+)\.[a-z]+\.(?P<file_id>.*)", "smith.john.", "smith.jane."),
        ("", "monday/ann--", "friday/ann--"),
        ("", "Ann--", "ann--"),
        ("", "roeal_5_1_", "poebo_5_2_"),
    ],
)
def test_two_people_are_never_collected_as_one(course, pattern, one, other):
    use_pattern(course, pattern)
    said = grade(
        course, "quiz", download(course, {f"{one}x.ipynb": 1, f"{other}x.ipynb": 2, "cy--x.ipynb": 3})
    )
    assert marks(course) == {"cy": 3}
    assert "may be different people's" in said and f"{one}x.ipynb" in said and f"{other}x.ipynb" in said


def test_a_pattern_that_merges_people_across_downloads_is_pointed_out(course):
    use_pattern(course, r".*/(?P<student_id>[a-z]+)\.[a-z]+\.(?P<file_id>.*)")
    grade(course, "quiz", download(course, {"smith.john.x.ipynb": 1}))
    assert "replaced work from smith.john" in grade(
        course, "quiz", download(course, {"smith.jane.x.ipynb": 2})
    )


def test_a_moodle_student_stays_one_person_with_no_roster(course):
    grade(course, "quiz", moodle_download(course, {"Jane Doe_1": 1, "Wei Li_2": 2, "Wei Li_3": 3}))
    said = grade(course, "test", moodle_download(course, {"Jane Doe_11": 4, "Wei Li_12": 5}, "test"))
    assert marks(course, "test")["Jane_Doe_1"] == 4 and "Jane_Doe_11" not in marks(course, "test")
    assert marks(course, "test")["Wei_Li_12"] == 5 and "This may be Wei_Li_2 or Wei_Li_3" in said
    assert "Another student has this name" in table(course, "quiz")["Wei_Li_2"]["notes"]


def test_rostered_namesakes_are_announced_and_the_sheet_places_them(course):
    enrol(course, li1="Wei Li", li2="Wei Li", on="Pat O'Neill", away="Ed Poe")
    said = grade(course, "quiz", moodle_download(course, {"Wei Li_1": "?", "Wei Li_2": 2, "Pat ONeill_3": 3}))
    assert "This may be li1 or li2" in said and "Not handed in 1 away" in said and marks(course)["on"] == 3
    mark(course, "quiz", "Wei_Li_1", "claim", 17, "Well argued.")
    rows = {1: ("Wei Li", "li2@example.org"), 2: ("Wei Li", "LI1@example.org"), 3: ("Pat O'Neill", "")}
    assert "attention" not in grade(course, "quiz", "--sheet", moodle_sheet(course, rows))
    assert marks(course) == {"away": "not handed in", "li1": 2, "li2": 17, "on": 3}
    assert "Well argued." in page(course, "quiz", "li2")


def test_a_namesake_who_hands_in_later_is_announced(course):
    enrol(course, li="Wei Li")
    grade(course, "quiz", moodle_download(course, {"Wei Li_1": 1}))
    assert "Another student has this name" in grade(course, "quiz", moodle_download(course, {"Wei Li_2": 2}))


def test_the_teacher_places_a_student_once(course):
    enrol(course, will="William Roe", wang="Fang Wang")
    files = moodle_download(course, {"Bill Roe_1": 1, "王芳_2": 2})
    said = grade(course, "quiz", files)
    assert "This may be will" in said and "Nobody on your roster matches" in said
    assert marks(course)["will"] == "not graded"
    assert "already has work" in grade(course, "quiz", "--move", "Bill_Roe_1", "王芳_2", status=1)
    assert "nothing to move" in grade(course, "quiz", "--move", "nobody", "will", status=1)
    grade(course, "quiz", "--move", "Bill_Roe_1", "will", "--move", "王芳_2", "wang")
    grade(course, "quiz", files)
    grade(course, "test", moodle_download(course, {"Bill Roe_11": 3}, "test"))
    assert marks(course) == {"wang": 2, "will": 1} and marks(course, "test")["will"] == 3


def test_canvas_sheet_and_zip(course):
    students = {1: ("Roe, Al", ""), 2: ("Poe, Bo", ""), 3: ("Doe, Cy", ""), 4: ("Away, Di", "")}
    students |= {
        5: ("Ill, Ed", "EX"),
        6: ("Zero, Fay", "12.00"),
        7: ("Zip, Gus", ""),
        8: ("Paper, Hal", "9.00"),
    }
    sheet = canvas_sheet(course, students)
    original, inner = sheet.read_bytes(), download(course, {"quiz.ipynb": 20}).read_bytes()
    files = {"roeal_1_11_a_2_3.ipynb": 31.5, "poebo_LATE_2_12_q.ipynb": "?", "doecy_3_13_q.pdf": b"%PDF"}
    files |= {"illed_5_15_q.ipynb": 5, "zerofay_6_16_q.ipynb": 0, "zipgus_7_17_q.zip": inner}
    files |= {"paperhal_8_18_q.ipynb": b"{", "gone_9_19_q.ipynb": 9}
    said = grade(course, "quiz", download(course, files), "--sheet", sheet)
    assert filled(sheet, 6)[2:] == ["31.50", "", "", "", "EX", "0.00", "20.00", "9.00"]
    assert sheet.read_bytes() == original and table(course, "quiz")["awaydi_4"]["last_name"] == "Away"
    assert "not found in the sheet (1): gone_9" in said and "zerofay_6 (12.00 to 0.00)" in said

    # Canvas takes the first two parts of a name that are numbers for the user and their upload.
    sent = {
        tuple(filter(str.isdigit, file.split("_"))): content for file, content in feedback(course).items()
    }
    assert set(sent) == {(str(k), str(10 + k)) for k in (1, 2, 5, 6, 7, 8, 9)}
    notebook = nbformat.reads(sent["1", "11"], 4)
    nbformat.validate(notebook)
    assert (
        "Score: 31.5 of 40" in notebook.cells[0].source and "claim: 31.5 of 40" in notebook.cells[-1].source
    )
    assert b"Score: 20 of 40" in zipfile.ZipFile(io.BytesIO(sent["7", "17"])).read("feedback.html")

    assert "not a download" in grade(course, "quiz", course / "quiz-feedback.zip", status=1)
    assert "two users of Canvas" in grade(course, "quiz", "--move", "roeal_1", "awaydi_4", status=1)

    mark(course, "quiz", "poebo_2", "claim", 22, "Is FN<TP or FP>TN?")
    assert "the sheet that you gave earlier" in grade(course, "quiz")
    assert filled(sheet, 6)[3] == "22.00" and "TP or FP>TN?" in page(course, "quiz", "poebo_2")


def test_an_old_download_does_not_hide_a_damaged_resubmission(course):
    for files in [{"roe_1_11_q.ipynb": 12}, {"roe_1_12_q.ipynb": b"{"}, {"roe_1_11_q.ipynb": 12}]:
        grade(course, "quiz", download(course, files))
    assert "The earlier version stands" in page(course, "quiz", "roe_1")
    assert list(feedback(course)) == ["to-roe_1_12_feedback.ipynb"]


def test_a_student_may_hand_in_the_feedback_notebook(course):
    grade(course, "quiz", download(course, {"roe_1_11_q.ipynb": "Much of it."}))
    [returned] = feedback(course).values()
    grade(course, "quiz", download(course, {"roe_1_12_q.ipynb": returned.replace(b"Much of it.", b"12")}))
    assert marks(course) == {"roe_1": 12}


def test_an_earlier_sheet_does_not_stop_grading_once_the_points_change(course):
    sheet = canvas_sheet(course, {1: ("Roe, Al", "")})
    grade(course, "quiz", download(course, {"roe_1_11_q.ipynb": 12}), "--sheet", sheet)
    with editing(course, "quiz") as notebook:
        notebook.cells[-1].metadata.nbgrader.points = 50
    assert "out of date. quiz has 50 points" in grade(course, "quiz")


def test_an_anonymous_canvas_download_goes_back_by_its_own_ids(course):
    grade(course, "quiz", download(course, {"LATE_anon_12345_901_q.ipynb": 1}))
    assert list(feedback(course)) == ["anon_12345_901_feedback.ipynb"]


@pytest.mark.parametrize(
    ("language", "most", "written"), [("en", "40.00", "31.50"), ("de", "40,00", "31,50")]
)
def test_moodle_sheet_and_zip(course, language, most, written):
    students = {7: ("Wei Li", "a@example.org"), 8: ("Wei Li", "b@example.org"), 9: ("R_2_D_2 O'Neill", "")}
    sheet = moodle_sheet(course, students | {10: ("Di Away", "")}, language, most)
    files = moodle_download(course, {"Wei Li_7": 31.5, "Wei Li_8": "?", "R 2 D 2 ONeill_9": 31.5})
    assert "attention" not in grade(course, "quiz", files, "--sheet", sheet)
    assert filled(sheet, 4) == [written, "", written, ""]
    # Moodle takes the second part of a name for the participant, and the next two for a plugin.
    sent = {tuple(file.split("_")[1:4]): content for file, content in feedback(course).items()}
    assert set(sent) == {(k, "assignsubmission", "file") for k in "789"}
    assert b"Score: 31.5" in sent["7", "assignsubmission", "file"]
    assert b"not marked yet" in sent["8", "assignsubmission", "file"]

    later = moodle_sheet(course, {21: students[8], 22: students[7]}, language, most)
    grade(course, "test", moodle_download(course, {"Wei Li_21": 1, "Wei Li_22": 2}, "test"), "--sheet", later)
    assert (marks(course, "test")["Wei_Li_7"], marks(course, "test")["Wei_Li_8"]) == (2, 1)


def test_moodle_with_anonymous_marking(course):
    lines = ["Identifier,Status,Grade,Maximum grade,Grade can be changed,Last modified (grade)"]
    sheet = save(course, lines + [f"Participant {k},Submitted,,40.00,Yes,-" for k in (1, 2, 3)])
    files = moodle_download(course, {"Participant_1": 5, "Participant_3": 6})
    assert "attention" not in grade(course, "quiz", files, "--sheet", sheet)
    assert filled(sheet, 2) == ["5.00", "", "6.00"]


@pytest.mark.parametrize("sheet_at_once", [True, False])
def test_each_member_of_a_moodle_group_gets_its_mark_and_page(course, sheet_at_once):
    """The number of the group Owls is also that of Cy, who is not in it."""
    students = {1: ("Al Roe", "", "Owls"), 2: ("Bo Poe", "", "Owls"), 3: ("Cy Doe", "", "Ann's team")}
    sheet = moodle_sheet(course, students | {4: ("Di Away", "", "Idle")})
    files = moodle_download(course, {"Owls_3": 30, "Anns team_8": 10})
    if not sheet_at_once:
        assert "add --sheet" in grade(course, "quiz", files)
        assert not (course / "quiz-feedback.zip").exists()
    said = grade(course, "quiz", *[files] * sheet_at_once, "--sheet", sheet)
    assert filled(sheet, 5) == ["30.00", "30.00", "10.00", ""] and "not found" not in said
    assert (marks(course)["Bo_Poe_2"], marks(course)["Cy_Doe_3"]) == (30, 10)
    pages = {file.split("_")[1]: b"Score: 30 of" in content for file, content in feedback(course).items()}
    assert pages == {"1": True, "2": True, "3": False}
    assert "Owls_3" not in marks(course, "test")


def test_each_member_of_a_canvas_group_gets_its_mark(course):
    sheet = canvas_sheet(course, {1: ("Roe, Al", ""), 2: ("Poe, Bo", ""), 3: ("Doe, Cy", "")})
    groups = save(course, ["name,canvas_user_id,group_name", "Al,1,Owls", "Bo,2,Owls", "Cy,3,"], "groups.csv")
    grade(course, "quiz", download(course, {"owls_2_9_q.ipynb": 30}), "--sheet", sheet, "--groups", groups)
    assert filled(sheet, 6)[2:] == ["30.00", "30.00", ""]
    assert len(feedback(course)) == 1  # Canvas itself passes it on to the group


@pytest.mark.parametrize(("delimiter", "encoding"), [(",", "utf-8-sig"), ("\t", "utf-16")])
def test_blackboard_sheet_with_a_group(course, delimiter, encoding):
    header = ["Last Name", "First Name", "Username", "Total [Total Pts: up to 40 Score] |1"]
    rows = [[*header, "Homework 1 [Total Pts: 40 Score] |2"], ["Müller", "Zoë", "zm", "", "Needs Grading"]]
    rows += [["Roe", "Al", "roe", "", ""], ["Poe", "Bo", "poe", "", ""], ["Away", "Di", "di", "", ""]]
    sheet = save(course, [delimiter.join(f'"{cell}"' for cell in row) for row in rows], encoding=encoding)
    groups = save(course, ["group_name,student_id", "Owls,roe", "Owls,poe"], "groups.csv")
    files = {f"HW_{who}_attempt_2030-01-31-16-05-09_q.ipynb": x for who, x in [("zm", 31.5), ("Owls", 7)]}
    grade(course, "quiz", download(course, files), "--sheet", sheet, "--groups", groups)
    assert filled(sheet, 4, delimiter=delimiter, encoding=encoding) == ["31.50", "7.00", "7.00", ""]


def test_the_column_and_its_maximum_are_never_guessed(course):
    sheet = canvas_sheet(course, {1: ("Roe, Al", "")}, title="Homework 1", most="100.00")
    command = ["quiz", download(course, {"roeal_1_2_q.ipynb": 30}), "--sheet", sheet]
    assert "It has: Essay (17); Homework 1 (18)." in grade(course, *command, status=1)
    assert "has 40 points, but" in grade(course, *command, "--column", "homework 1", status=1)
    assert not (course / "submitted").exists()
    grade(course, *command, "--column", "homework 1", "--scale")
    grade(course, *command)
    assert filled(sheet, 6)[2:] == ["75.00"]


def test_sheets_that_are_refused(course):
    grade(course, "quiz", moodle_download(course, {"Al Roe_1": 1}))
    for sheet, why in [
        (lambda: moodle_sheet(course, {11: ("Al Roe", "")}), "another course or assignment"),
        (
            lambda: moodle_sheet(course, {1: ("Al Roe", "")}, most="Pass\nFail"),
            "set the grade's type to Point",
        ),
        (lambda: course / "grades.csv", "it is not Canvas's gradebook"),
        (lambda: save(course, []), "it is not Canvas's gradebook"),
        (lambda: save(course, ["Student,ID,Quiz (1)", "Points Possible,,40", "A,1", "B,1"]), "has 2 rows"),
        (lambda: save(course, ["Student,ID,Section,Quiz (1)", "A,1,,"]), "lost its row of Points Possible"),
        (lambda: save(course, ["Student,ID", "Zoë,1"], encoding="cp1252"), "not a whole CSV file in UTF-8"),
        (lambda: zipped(course.parent / "book.xlsx", {"é" * 99: ""}), "not a whole CSV file in UTF-8"),
    ]:
        assert why in grade(course, "quiz", "--sheet", sheet(), status=1)
    assert "need --sheet" in grade(course, "quiz", "--scale", status=1)
    grade(course, "quiz")
    assert marks(course) == {"Al_Roe_1": 1} and not list(course.parent.glob("*filled*"))
