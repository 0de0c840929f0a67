"""Downloads and sheets laid out as the platforms write them, and a quiz that is graded without being run."""

import csv
import io
import zipfile

import nbformat

from tools.classroom import answered, zipped

QUIZ = """\
# %% [markdown] given="question"
# Say what mark you deserve, and the tests will take your word for it.

# %% [markdown] answer="claim" points=40
# All of it.
"""
MOODLE = {
    "en": 'Identifier,"Full name","Email address",Status,{group}Grade,"Maximum grade","Grade can be changed",'
    '"Last modified (submission)","Last modified (grade)","Feedback comments"',
    "de": 'ID,"Vollständiger Name",E-Mail-Adresse,Status,{group}Bewertung,Bestwertung,"Bewertung kann geändert '
    'werden","Zuletzt geändert (Abgabe)","Zuletzt geändert (Bewertung)","Feedback als Kommentar"',
}


def take_their_word(assignment, *_):
    """In place of running the notebooks. A number is the mark, and any other answer is left to the teacher."""
    from fmlearn._classroom.assignment import NotGradable
    from fmlearn._classroom.course import write

    course, name = assignment.course, assignment.name
    with course.book() as book:
        for student in course.handed_in(name):
            entry = course.entry(name, student)
            try:
                work = assignment.choose(course.files(course.folder("submitted", name, student)))
            except NotGradable as fault:
                entry["fault"] = str(fault)
                continue
            book.update_or_create_student(student)
            book.update_or_create_submission(name, student)
            claim, grade = work.notebook.cells[-1].source, book.find_grade("claim", name, name, student)
            if claim[0].isdigit():
                grade.manual_score, grade.needs_manual_grade = float(claim), False
            book.db.commit()
            content = nbformat.writes(work.notebook).encode()
            write(course.folder("autograded", name, student) / assignment.file, content)
            entry |= {"state": "run", "notes": work.notes}
    course.save()
    return 0


def download(course, claims, name="quiz"):
    """A zip with a notebook for each claim. Bytes are left as they are."""
    files = {
        path: claim if isinstance(claim, bytes) else answered(course, name, {"claim": str(claim)})
        for path, claim in claims.items()
    }
    return zipped(course.parent / "download.zip", files)


def moodle_download(course, claims, name="quiz"):
    return download(course, {f"{who}_assignsubmission_file/x.ipynb": x for who, x in claims.items()}, name)


def save(course, lines, file="sheet.csv", encoding="utf-8-sig"):
    path = course.parent / file
    path.write_text("".join(f"{line}\n" for line in lines), encoding)
    return path


def canvas_sheet(course, students, title="Quiz", most="40.00"):
    """``students`` maps each number to a name, and the mark that the sheet already has."""
    return save(
        course,
        [
            f"Student,ID,SIS User ID,SIS Login ID,Section,Essay (17),{title} (18),Current Score (2030)",
            ",,,,,,Manual Posting,",
            f"    Points Possible,,,,,10.00,{most},(read only)",
            *(f'"{name}",{k},00{k},u{k},A,7.50,{mark},75.00' for k, (name, mark) in students.items()),
        ],
    )


def moodle_sheet(course, students, language="en", most="40.00"):
    """``students`` maps each number to a name, an email, and perhaps a group."""
    grouped = len(next(iter(students.values()))) > 2
    word, yes = {"en": ("Participant ", "Yes"), "de": ("Teilnehmer/in", "Ja")}[language]
    lines = [MOODLE[language].format(group="Group," * grouped)]
    for k, (name, email, *group) in students.items():
        cells = [f"{word}{k}", name, email, "Submitted", *group, "", most, yes, "-", "-", "Two\nlines"]
        lines.append(",".join(f'"{cell}"' for cell in cells))
    return save(course, lines)


def cells(path, delimiter=",", encoding="utf-8-sig"):
    return list(csv.reader(io.StringIO(path.read_bytes().decode(encoding)), delimiter=delimiter))


def filled(sheet, column, name="quiz", **how):
    """One column of the filled copy, once all the rest is seen to be as in the original."""
    before, after = cells(sheet, **how), cells(sheet.with_stem(f"{sheet.stem}-filled-{name}"), **how)
    assert [row[:column] + row[column + 1 :] for row in after] == [
        row[:column] + row[column + 1 :] for row in before
    ]
    return [row[column] for row in after[1:] if row]


def feedback(course, name="quiz"):
    with zipfile.ZipFile(course / f"{name}-feedback.zip") as archive:
        return {file: archive.read(file) for file in archive.namelist()}
