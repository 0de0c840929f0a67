"""What goes back to the learning platform: a filled copy of its sheet, and a zip of the feedback."""

from __future__ import annotations

import io
import re
import zipfile
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from fmlearn._classroom.assignment import Assignment
from fmlearn._classroom.course import Course, write
from fmlearn._classroom.pages import as_notebook
from fmlearn._classroom.results import ABSENT, GRADED, TO_MARK, Row
from fmlearn._classroom.sheets import Person, Sheet, number, read_sheet
from fmlearn._classroom.summary import listed

#: What Canvas writes for a student who is excused, and for one to whom the assignment is not set.
_NOT_TO_FILL = ("EX", "N/A")


@dataclass
class Export:
    """A sheet that the teacher gave, and how it is to be filled."""

    path: Path
    content: bytes
    sheet: Sheet
    #: What each mark is multiplied by.
    scale: float
    #: It was given on an earlier run.
    earlier: bool


def open_export(course: Course, name: str, path: Path | None, column: str, scale: bool) -> Export | None:
    """The sheet that is given, or else the one given last, so that its filled copy never falls behind."""
    kept, last = course.own / "sheets" / name, course.record.get("sheets", {}).get(name)
    if path:
        content, earlier = path.read_bytes(), False
    elif last and kept.exists():
        path, content, earlier = Path(last["path"]), kept.read_bytes(), True
    elif column or scale:
        raise ValueError("--column and --scale say how to fill a sheet, so they need --sheet.")
    else:
        return None
    if last and not column and last["heading"] in content.decode(last["encoding"], "replace"):
        column = last["heading"]
    sheet = read_sheet(path, content, name, column)
    with course.book() as book:
        ours = book.find_assignment(name).max_score
    theirs = number(sheet.most) or ours
    if theirs != ours and not (scale or (last and last["scaled"])):
        raise ValueError(
            f"{name} has {ours:g} points, but {sheet.heading} in {path} has {theirs:g}. Set it to {ours:g} on "
            "the platform and export it again, or add --scale to scale the marks."
        )
    return Export(path, content, sheet, theirs / ours if ours else 1, earlier)


def keep_export(course: Course, name: str, export: Export) -> None:
    write(course.own / "sheets" / name, export.content)
    course.record.setdefault("sheets", {})[name] = {
        "path": str(export.path.resolve()),
        "heading": export.sheet.heading,
        "encoding": export.sheet.table.encoding,
        "scaled": export.scale != 1,
    }
    course.save()


def fill_sheet(
    course: Course, name: str, export: Export, people: Mapping[str, Person], rows: Mapping[str, Row]
) -> Iterator[str]:
    """Write the final marks into a copy of the sheet. Every other cell stays as it is."""
    sheet, marks = export.sheet, {}
    most = number(sheet.most)
    waiting, replaced, left, over = [], [], [], []
    for student, person in people.items():
        row, before = rows[student], sheet.table.cell(person.line, sheet.column)
        if row.status == GRADED and before.upper() not in _NOT_TO_FILL:
            marks[person.line] = mark = round(row.columns["score"] * export.scale, 2)
            if number(before) not in (None, mark):
                replaced.append(f"{student} ({before} to {sheet.written(mark)})")
            if sheet.platform == "Moodle" and most and mark > most:
                over.append(student)
        elif row.status != ABSENT and (row.status == GRADED or number(before) is not None):
            left.append(f"{student} ({before})")
        elif row.status != ABSENT:
            waiting.append(student)
    shared = {row.work for student, row in rows.items() if student in people}
    unmatched = [student for student, row in rows.items() if row.own_work and student not in shared]

    folder = export.path.parent if export.path.parent.is_dir() else course.root
    copy = folder / f"{export.path.stem}-filled-{name}{export.path.suffix}"
    write(copy, sheet.filled(marks))
    scaled = f", scaled to {most:g} points," if export.scale != 1 else ""
    yield f"\nFor {sheet.platform}: {len(marks)} of {len(people)} marks{scaled} are under {sheet.heading} in {copy}"
    for label, students in [
        ("Left empty until they have a final mark", waiting),
        ("Left as the sheet had them, being excused or not final", left),
        ("Changed from the sheet's mark", replaced),
        ("Above the maximum, which Moodle will skip", over),
        ("Handed in, but not found in the sheet", unmatched),
    ]:
        if students:
            yield listed(label, students)
    if not most:
        yield "  The sheet gives no maximum for this column, so check it on the platform."
    if export.earlier:
        yield "  This is the sheet that you gave earlier. If it has changed on the platform, give a new --sheet."


def zip_feedback(
    assignment: Assignment, people: Mapping[str, Person], platform: str, rows: Mapping[str, Row]
) -> Iterator[str]:
    """Write the zip that Canvas or Moodle takes back. ``people`` are the rows of a sheet from ``platform``."""
    course, name = assignment.course, assignment.name
    entries = {student: course.entry(name, student) for student, row in rows.items() if row.own_work}
    files: dict[str, bytes] = {}
    sent: set[str] = set()

    def page(student: str) -> bytes:
        return next(course.folder("feedback", name, student).glob("*.html")).read_bytes()

    if platform == "Moodle":
        # Only the sheet's numbers are used. One in a download may be a group's, and also somebody else's.
        for student, person in people.items():
            if (work := rows[student].work) in entries:
                who = (
                    re.sub(r"[\W_]+", " ", person.name).strip() or "Participant"
                )  # the number follows the first _
                files[f"{who}_{person.number}_assignsubmission_file_feedback.html"] = page(work)
                sent.add(work)
    else:
        # Canvas reads the first two numbers as the user and their upload, and gives the file that upload's name.
        for student in [student for student, entry in entries.items() if entry.get("upload")]:
            user, upload, suffix = entries[student]["upload"]
            if suffix == ".ipynb":
                content = as_notebook(course, rows[student], assignment.notebook)
            elif suffix == ".zip":
                content = _zipped({"feedback.html": page(student)})
            else:
                continue
            who = "" if user.startswith("anon") else f"to-{re.sub('[^A-Za-z]', '', student)}_"
            files[f"{who}{user}_{upload}_feedback{suffix}"] = content
            sent.add(student)
        platform = "Canvas"

    path = course.root / f"{name}-feedback.zip"
    if not files:
        path.unlink(missing_ok=True)
        if any(entry.get("platform") == "Moodle" for entry in entries.values()):
            yield "\nTo return marks and feedback to Moodle, add --sheet with its grading worksheet."
        return
    write(path, _zipped(files))
    yield f"\nFor {platform}: the feedback on {len(sent)} of {len(entries)} submissions is in {path}"
    if unfinished := [student for student in entries if student in sent and rows[student].status == TO_MARK]:
        yield listed("Not final yet", unfinished)
    if missing := [student for student in entries if student not in sent]:
        yield listed("Not in it, so send their pages yourself", missing)


def _zipped(files: Mapping[str, bytes]) -> bytes:
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return stream.getvalue()
