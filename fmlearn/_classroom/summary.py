"""The table that ``fmlearn grade`` ends with: who is graded, and who needs the teacher."""

from __future__ import annotations

import os
import shutil
import textwrap
from collections import defaultdict
from collections.abc import Iterator, Mapping

from fmlearn._classroom.assignment import SEVERAL
from fmlearn._classroom.course import Course
from fmlearn._classroom.results import ABSENT, GRADED, NOT_GRADED, TO_MARK, Row


def summary(
    course: Course, name: str, rows: list[Row], count: int, unplaced: Mapping[str, str]
) -> Iterator[str]:
    yield f"{name}: {sum(row.own_work for row in rows)} handed in, {count} run this time.\n"
    members = [row.student for row in rows if row.work not in ("", row.student)]
    rows = [row for row in rows if row.student not in members]
    labels = {GRADED: "Graded", TO_MARK: "Needs your marking", NOT_GRADED: "Could not be graded"}
    for status, label in (labels | {ABSENT: "Not handed in"}).items():
        students = [row.student for row in rows if row.status == status]
        if students or status in labels:
            yield _line(f"{label:<20}{len(students):>4}  ", _some(students))
    if members:
        yield _line(f"{'Marked in a group':<20}{len(members):>4}  ", _some(members))

    told = defaultdict(list)
    for row in rows:
        for note in row.notes + row.private:
            told[note].append(row.student)
    common = {note: students for note, students in told.items() if len(students) > 3}
    if told:
        yield f"\nNeeds attention{len({student for students in told.values() for student in students}):>9}"
    for row in sorted(rows, key=lambda row: row.status != NOT_GRADED):
        if notes := [note for note in row.notes + row.private if note not in common]:
            yield _line("  ", f"{row.student} ({row.total() if row.marks else 'no mark'})")
            yield from (_line("      ", note) for note in notes)
    for note, students in common.items():
        yield _line("  ", f"{len(students)} students: {_some(students)}")
        yield _line("      ", note)
    if any(note.startswith(SEVERAL) for note in told):
        yield f'  To grade another version: fmlearn grade {name} --use STUDENT "FILE"'
    for reason in dict.fromkeys(unplaced.values()):
        yield "\n" + _line("", f"Not collected, since {reason}:")
        yield from (f"  {_plain(path)}" for path in unplaced if unplaced[path] == reason)

    pages = os.path.relpath(course.folder("feedback", name, "STUDENT"), course.root)
    yield f"\ngrades.csv and the pages in {pages} are up to date."
    if any(row.status == TO_MARK for row in rows):
        yield "To mark, run jupyter lab here and choose Nbgrader > Formgrader > Manual Grading. Then run this again."


def listed(label: str, students: list[str]) -> str:
    """Every one of these students, under a label."""
    return _line("  ", f"{label} ({len(students)}): {', '.join(students)}")


def _some(students: list[str]) -> str:
    return ", ".join(students[:8]) + (f" and {len(students) - 8} more" if len(students) > 8 else "")


def _line(head: str, text: str) -> str:
    width = max(60, min(shutil.get_terminal_size().columns, 110)) - len(head)
    lines = textwrap.wrap(_plain(text), width, break_long_words=False, break_on_hyphens=False)
    return (head + f"\n{' ' * len(head)}".join(lines)).rstrip()


def _plain(text: str) -> str:
    """Students' text, without the characters that steer a terminal."""
    return "".join(character if character.isprintable() else " " for character in text)
