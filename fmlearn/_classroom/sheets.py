"""Read the sheet of marks that Canvas, Moodle or Blackboard exports, and fill one column of a copy."""

from __future__ import annotations

import csv
import io
import json
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

_CANVAS_COLUMN = re.compile(r"(?s)(?P<title>.*) \(\d+\)")
_BLACKBOARD_COLUMN = re.compile(r"(?s)(?P<title>.*?) *(?:\[(?P<about>[^\[\]]*)\])? *\|\d+")
_PARTICIPANT = re.compile(r"\D+(\d+)")


@dataclass
class Person:
    """A row of a sheet."""

    line: int
    #: Canvas's number for the user, Moodle's for the participant, or Blackboard's user name.
    number: str
    first_name: str
    last_name: str
    #: The user names and emails that the sheet gives.
    logins: list[str]
    #: The cells that may name a group. Moodle's headers are in the site's language, so they do not tell.
    groups: list[str] = field(default_factory=list)

    @property
    def name(self) -> str:
        return f"{self.first_name} {self.last_name}".strip()


@dataclass
class Table:
    """A CSV file, with all that is needed to write it again as it came."""

    rows: list[list[str]]
    encoding: str
    delimiter: str
    newline: str
    quote_all: bool

    def cell(self, line: int, column: int) -> str:
        return "".join(self.rows[line][column : column + 1]).strip()

    def header(self) -> list[str]:
        return [cell.strip() for cell in self.rows[0]]

    def lines(self) -> list[int]:
        """The rows under the header that are not empty."""
        return [line for line, row in enumerate(self.rows) if line and "".join(row).strip()]


@dataclass
class Sheet:
    platform: str
    table: Table
    people: list[Person]
    column: int
    #: The column's maximum as the sheet writes it, which shows its decimal mark too. It may be empty.
    most: str

    @property
    def heading(self) -> str:
        return self.table.cell(0, self.column)

    def written(self, mark: float) -> str:
        text = f"{mark:.2f}"
        return text.replace(".", ",") if re.search(r",\d*$", self.most) else text

    def filled(self, marks: Mapping[int, float]) -> bytes:
        """The whole sheet, with a mark on each of these lines."""
        table, text = self.table, io.StringIO()
        writer = csv.writer(
            text,
            delimiter=table.delimiter,
            lineterminator=table.newline,
            quoting=csv.QUOTE_ALL if table.quote_all else csv.QUOTE_MINIMAL,
        )
        for line, row in enumerate(table.rows):
            if line in marks:
                row = row + [""] * (self.column + 1 - len(row))
                row[self.column] = self.written(marks[line])
            writer.writerow(row)
        return text.getvalue().encode(table.encoding)


def number(text: str) -> float | None:
    """A mark with a decimal point or comma, or None for any other text.

    >>> number("31,50"), number("1,000.00"), number("EX")
    (31.5, 1000.0, None)
    """
    if not re.fullmatch(r"-?\d+(?:[.,]\d+)*", text):
        return None
    return float(re.sub(r"[.,](?=.*[.,])", "", text).replace(",", "."))


def read_table(path: Path, content: bytes) -> Table:
    encoding = json.detect_encoding(content)  # Blackboard's tab-delimited file is UTF-16
    try:
        text = content.decode(encoding)
        first = (text.splitlines() or [""])[0]
        delimiter = max(",;\t", key=lambda mark: len(next(csv.reader([first], delimiter=mark))))
        csv.field_size_limit(max(len(text), csv.field_size_limit()))  # Moodle's holds whole online texts
        rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=True)) or [[]]
    except (UnicodeDecodeError, csv.Error) as error:
        raise ValueError(
            f"{path} is not a whole CSV file in UTF-8. Export it again, and do not save it from a spreadsheet."
        ) from error
    newline = "\r\n" if text.startswith(f"{first}\r\n") else "\n"
    return Table(rows, encoding, delimiter, newline, first.startswith('"'))


def read_sheet(path: Path, content: bytes, assignment: str, column: str = "") -> Sheet:
    """``column`` is a part of the heading to fill. It is needed only if the assignment's name does not tell."""
    table = read_table(path, content)
    header = table.header()
    try:
        if header[:2] == ["Student", "ID"] or header[:3] == ["LastName", "FirstName", "ID"]:
            sheet = _canvas(table, assignment, column)
        elif any(map(_BLACKBOARD_COLUMN.fullmatch, header)):
            sheet = _blackboard(table, assignment, column)
        elif _is_moodle(table):
            sheet = _moodle(table)
        else:
            raise ValueError(
                "it is not Canvas's gradebook, Moodle's grading worksheet or Blackboard's Grade Center. "
                "Give the file as it was exported, with its header on the first line."
            )
        for repeated, times in Counter(person.number for person in sheet.people).items():
            if times > 1:
                raise ValueError(f"the student {repeated} has {times} rows in it. Export it again.")
    except ValueError as error:
        raise ValueError(f"{path} cannot be filled: {error}") from error
    return sheet


def _canvas(table: Table, assignment: str, wanted: str) -> Sheet:
    header = table.header()
    points = next((line for line in table.lines() if "Points Possible" in table.cell(line, 0)), None)
    if points is None:
        raise ValueError("it has lost its row of Points Possible, which gives the maximum. Export it again.")
    titles = {
        k: match["title"]
        for k, heading in enumerate(header)
        if (match := _CANVAS_COLUMN.fullmatch(heading))
        and not re.search(r"(Current|Final|Override) (Score|Points|Grade)", heading)
    }
    user = header.index("ID")
    logins = [k for k, heading in enumerate(header) if heading in ("SIS User ID", "SIS Login ID")]
    people = []
    for line in [line for line in table.lines() if table.cell(line, user)]:
        if not table.cell(line, user).isdecimal():
            raise ValueError(f"the ID in row {line + 1} is {table.cell(line, user)}, not Canvas's number.")
        last, _, first = ", ".join(table.cell(line, k) for k in range(user)).partition(",")
        theirs = [table.cell(line, k) for k in logins]
        people.append(Person(line, table.cell(line, user), first.strip(), last, theirs))
    column = _column(table, people, titles, assignment, wanted)
    return Sheet("Canvas", table, people, column, table.cell(points, column))


def _blackboard(table: Table, assignment: str, wanted: str) -> Sheet:
    """The last name, first name and user name come first, in any language."""
    header = table.header()
    found = {k: match for k, heading in enumerate(header) if (match := _BLACKBOARD_COLUMN.fullmatch(heading))}
    english = ["Last Name", "First Name", "Username"]
    places = [header.index(name) if name in header else None for name in english]
    people = []
    for line in table.lines():
        last, first, user = (
            "" if k is None else table.cell(line, k) for k in (places if "Username" in header else range(3))
        )
        if user:
            people.append(Person(line, user, first, last, [user]))
    titles = {k: match["title"] for k, match in found.items() if "up to" not in (match["about"] or "")}
    column = _column(table, people, titles, assignment, wanted)
    about = found[column]["about"] or ""
    if kind := re.search("Percentage|Letter|Complete", about):
        raise ValueError(f"{header[column]} is shown as {kind[0]}. Show it as Score, and export it again.")
    most = re.search(r"\d+(?:[.,]\d+)*", about)
    return Sheet("Blackboard", table, people, column, most[0] if most else "")


def _column(table: Table, people: list[Person], titles: dict[int, str], assignment: str, wanted: str) -> int:
    """The one column that is named, or that has the assignment's name, or that is alone and has no marks."""

    def holds(heading: str, part: str) -> bool:
        heading, part = (" ".join(re.findall(r"[^\W_]+", text.casefold())) for text in (heading, part))
        return f" {part} " in f" {heading} "

    named = [k for k in titles if wanted in (titles[k], table.cell(0, k))]
    named = named or [k for k in titles if holds(table.cell(0, k), wanted or assignment)]
    if not named and not wanted and len(titles) == 1:
        named = [k for k in titles if all(number(table.cell(each.line, k)) is None for each in people)]
    if len(named) != 1:
        headings = "; ".join(table.cell(0, k) for k in named or titles) or "none"
        raise ValueError(f'say which column is for {assignment}, with --column "TITLE". It has: {headings}.')
    return named[0]


def _is_moodle(table: Table) -> bool:
    """Each row begins with the site's word for "Participant", and a number."""
    firsts = [table.cell(line, 0) for line in table.lines()]
    return all(map(_PARTICIPANT.fullmatch, firsts)) and len({re.sub(r"\d", "", x) for x in firsts}) == 1


def _moodle(table: Table) -> Sheet:
    """The columns are known by their order and content, since the headers are in the site's language.

    They are the identifier, name, email, status, group, marker, mark and maximum, and then some words.
    Anonymous marking leaves out the name and email, and the group and marker may be absent.
    """
    lines = table.lines()
    columns = [[table.cell(line, k) for line in lines] for k in range(len(table.rows[0]))]

    def is_mark(k: int) -> bool:
        marks, most, words = columns[k : k + 3]
        return (
            all(not mark or number(mark) is not None for mark in marks)
            and len(set(most)) == 1
            and number(most[0]) is not None
            and all(word and number(word) is None for word in words)
        )

    column = max(filter(is_mark, range(2, len(columns) - 2)), default=None)
    if column is None:
        raise ValueError(
            "it has no column of numbers followed by their maximum. If you have edited it, export it again. "
            "Otherwise set the grade's type to Point in Moodle."
        )
    named = column > 2 and 2 * len(set(columns[1])) >= len(lines)  # a status would repeat itself
    people = []
    for line in lines:
        cells = [table.cell(line, k) for k in range(column)]
        first, _, last = (cells[1] if named else "").rpartition(" ")
        emails = [cell for cell in cells if "@" in cell]
        people.append(Person(line, re.sub(r"\D", "", cells[0]), first, last, emails, cells[2:][-2:]))
    return Sheet("Moodle", table, people, column, columns[column + 1][0])


def read_groups(path: Path) -> dict[str, list[tuple[str, str]]]:
    """Each group's members, as a column's name and a value: from Canvas's list of groups, or the teacher's."""
    table = read_table(path, path.read_bytes())
    header = [heading.lower() for heading in table.header()]
    member = next((name for name in ("canvas_user_id", "student_id") if name in header), None)
    if member is None or "group_name" not in header:
        raise ValueError(f"{path} needs a column group_name, and a column canvas_user_id or student_id.")
    groups: dict[str, list[tuple[str, str]]] = {}
    for line in table.lines():
        group, student = (table.cell(line, header.index(name)) for name in ("group_name", member))
        if group and student:
            groups.setdefault(group, []).append((member, student))
    return groups
