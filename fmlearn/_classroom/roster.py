"""Which student of the gradebook a platform's name or number stands for, and who is in which group.

The course's record keeps, under "ids", the id that each number was first given, and under "names", the name that
came with it. Under "unsure" it keeps each id that had to be made up, with the students whom it may really be,
or else a note for the teacher.
"""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache

from fmlearn._classroom.course import Course, safe_name
from fmlearn._classroom.platforms import Origin
from fmlearn._classroom.sheets import Person, Sheet

_STEPS = ("submitted", "autograded", "feedback")
_NAMESAKE = (
    "Another student has this name. Only Moodle's numbers tell them apart, and only in this assignment."
)
_UNLISTED = "Nobody on your roster matches. If it is one of them, say which with --move."


def words(name: str) -> tuple[str, ...]:
    """A name's words in any order, less the characters that Moodle drops from a file's name.

    >>> words("O'Neill, Zoë") == words("Zoë ONeill")
    True
    """
    return tuple(sorted(_as_in_a_file(name).casefold().replace(",", " ").replace(".", " ").split()))


@cache
def _as_in_a_file(name: str) -> str:
    return re.sub(r"""[&<>"`|'’:\\/]""", "", unicodedata.normalize("NFC", name)).replace("_", " ").strip()


@dataclass
class _Known:
    """What is known of one id."""

    names: set[tuple[str, ...]] = field(default_factory=set)
    logins: set[str] = field(default_factory=set)
    canvas: str = ""
    #: The teacher or a sheet gave the name. Otherwise it is known only from a download.
    listed: bool = False


class Roster:
    def __init__(self, course: Course, assignment: str, sheet: Sheet | None = None) -> None:
        self.course, self.assignment, self.sheet = course, assignment, sheet
        self.ids: dict[str, str] = course.record.setdefault("ids", {})
        self.names: dict[str, str] = course.record.setdefault("names", {})
        self.unsure: dict[str, list[str] | str] = course.record.setdefault("unsure", {}).setdefault(
            assignment, {}
        )
        # Canvas numbers a person. Moodle numbers a person's part in one assignment, or else a group.
        self.scopes = {
            "Canvas": "Canvas/",
            "Moodle": f"Moodle {assignment}/",
            "group": f"Group {assignment}/",
        }
        self.people = {(sheet.platform, each.number): each for each in sheet.people} if sheet else {}
        self.known: dict[str, _Known] = defaultdict(_Known)
        #: For each name, the numbers that go by it in this assignment.
        self.bearers: dict[tuple[str, ...], set[str]] = defaultdict(set)
        for person in self.people.values():
            self.bearers[words(person.name)].add(person.number)
        self._learn()

    def _learn(self) -> None:
        for student in self.course.handed_in(self.assignment):
            self.known[student].logins.add(student.casefold())
        with self.course.book() as book:
            for student in book.students:
                known, name = self.known[student.id], f"{student.first_name or ''} {student.last_name or ''}"
                known.logins |= {login.casefold() for login in (student.id, student.email) if login}
                known.canvas, known.listed = student.lms_user_id or "", bool(name.strip())
                known.names.add(words(name))
        for key, student in list(self.ids.items()):
            scope, _, number = key.rpartition("/")
            if scope.startswith("Moodle"):
                name = self.names.setdefault(key, student.removesuffix(f"_{number}"))
                self.known[student].names.add(words(name))
                if key == self.scopes["Moodle"] + number and self._is_group(name, number):
                    group = self.scopes["group"] + number  # only the sheet shows it to be one
                    self.ids[group], self.names[group] = self.ids.pop(key), self.names.pop(key)
                    self.unsure.pop(student, None)
                elif key == self.scopes["Moodle"] + number:
                    self.bearers[words(name)].add(number)

    def _is_group(self, name: str, number: str) -> bool:
        if self.names.get(self.scopes["group"] + number) == name:
            return True
        person = self.people.get(("Moodle", number))
        return bool(self._members(name)) and not (person and words(person.name) == words(name))

    def _members(self, group: str) -> list[Person]:
        group = _as_in_a_file(group)
        return [person for person in self.people.values() if group in map(_as_in_a_file, person.groups)]

    def place(self, origins: Mapping[str, Origin]) -> dict[str, str]:
        """The id for each path of a download."""
        for origin in origins.values():
            if origin.quiz:
                self._split_quiz_number(origin)
            if origin.platform == "Moodle" and (origin.platform, origin.number) not in self.people:
                self.bearers[words(origin.name)].add(origin.number)
        return {path: self._student(origin) for path, origin in origins.items()}

    def _split_quiz_number(self, origin: Origin) -> None:
        """A name that ends in digits runs into the user's number. The sheet tells where one ends."""
        for person in self.people.values():
            name = re.sub("[^a-z0-9]", "", f"{person.last_name}{person.first_name}".lower())
            if name + person.number == origin.name + origin.number:
                origin.name, origin.number = name, person.number

    def _student(self, origin: Origin) -> str:
        if not origin.number:
            return self._by_login(origin.name)
        if origin.platform == "Moodle" and self._is_group(origin.name, origin.number):
            key = self.scopes["group"] + origin.number
            self.names[key] = origin.name
            return self.ids.setdefault(key, _made_up(origin.name, origin.number))
        person = self.people.get((origin.platform, origin.number))
        if person and person.name:
            return self._listed(origin.platform, person)
        return self._by_number(origin.platform, Person(0, origin.number, "", origin.name, []), origin.name)

    def _by_login(self, login: str) -> str:
        return self.ids.get(f"Name/{safe_name(login)}", safe_name(login))

    def _by_number(self, platform: str, person: Person, made_from: str) -> str:
        """A number keeps the id that it is first given: that of a student whom it matches, or else a new one."""
        key = self.scopes[platform] + person.number
        if key in self.ids:
            return self.ids[key]
        free, name = self._free(platform, person.number), words(person.name)
        namesakes = [student for student in free if name and name in self.known[student].names]
        shared = len(self.bearers[name]) > 1
        student = self._certain(platform, person, free)
        if not student and namesakes and not shared and self._are_one(namesakes):
            student = max(namesakes, key=lambda student: self.known[student].listed)
        if not student:
            student = _made_up(made_from, person.number)
            listed = [other for other in free if self.known[other].listed]
            alike = namesakes or [other for other in listed if self._shares_a_word(other, person.name)]
            in_sheet = bool(person.line)
            if alike:
                self.unsure[student] = alike
            elif shared and not in_sheet:
                self.unsure[student] = _NAMESAKE
            elif listed and not in_sheet:
                self.unsure[student] = _UNLISTED
        self.ids[key], self.names[key] = student, person.name
        return student

    def _free(self, platform: str, number: str) -> list[str]:
        """The ids that no other number of this platform has."""
        scopes = (self.scopes[platform], "Group ")
        taken = {student for key, student in self.ids.items() if key.startswith(scopes)}
        if platform == "Canvas":
            taken |= {student for student, known in self.known.items() if known.canvas not in ("", number)}
        return [student for student in self.known if student not in taken]

    def _certain(self, platform: str, person: Person, free: Iterable[str]) -> str | None:
        """The one student who has this number, user name or email."""
        logins = {login.casefold() for login in person.logins}
        numbered = [each for each in free if person.number == (self.known[each].canvas or each)]
        found = (platform == "Canvas" and numbered) or [
            each for each in free if logins & self.known[each].logins
        ]
        return found[0] if len(found) == 1 else None

    def _are_one(self, namesakes: list[str]) -> bool:
        """Ids with one name are one person's, unless two are listed or took part in the same assignment."""
        scopes = [key.rpartition("/")[0] for key, student in self.ids.items() if student in namesakes]
        return sum(self.known[each].listed for each in namesakes) < 2 and len(scopes) == len(set(scopes))

    def _shares_a_word(self, student: str, name: str) -> bool:
        theirs = [other for other in self.known[student].names if other]
        run_together = "".join(words(name))  # as Canvas writes a name
        return any(set(other) & set(words(name)) or all(w in run_together for w in other) for other in theirs)

    def enrol(self) -> dict[str, Person]:
        """Make the sheet the roster, and return its rows by id."""
        assert self.sheet
        platform, handed_in = self.sheet.platform, set(self.course.handed_in(self.assignment))
        rows = {self._listed(platform, person): person for person in self.sheet.people}
        if twice := [person.name for person in self.sheet.people if person not in rows.values()]:
            raise ValueError(
                f"{twice[0]} has the same id as another row of the sheet. Part them with --move."
            )
        groups = {key: group for key, group in self.ids.items() if key.startswith(self.scopes["group"])}
        if not handed_in & {
            *rows,
            *(group for key, group in groups.items() if self._members(self.names[key])),
        }:
            raise ValueError(
                f"Nobody who handed in {self.assignment} is in this sheet from {platform}. "
                "Is it the sheet of another course or assignment, or was the download anonymous?"
            )
        for student in [student for student in rows if student in self.unsure]:
            person = rows[student]
            if certain := self._certain(platform, person, self._free(platform, person.number)):
                self.move(student, certain)
                rows[certain] = rows.pop(student)
            elif isinstance(self.unsure[student], str):  # the sheet has settled it
                del self.unsure[student]
        names = [_as_in_a_file(self.names[key]) for key in groups]
        for key, group in groups.items():
            members = (
                self._members(self.names[key]) if names.count(_as_in_a_file(self.names[key])) == 1 else []
            )
            self._groups()[group] = [student for student, person in rows.items() if person in members]
        with self.course.book() as book:
            entered = {student.id: student for student in book.students}
            for student, person in rows.items():
                entry = entered.get(student) or book.add_student(student)
                if not (entry.first_name or entry.last_name):
                    entry.first_name, entry.last_name = person.first_name, person.last_name
                entry.email = entry.email or next((login for login in person.logins if "@" in login), None)
            book.db.commit()
        self.course.save()
        return rows

    def _listed(self, platform: str, person: Person) -> str:
        if platform == "Blackboard":
            student = self._by_login(person.number)
            return student if student in self.known else self._certain("", person, self.known) or student
        as_in_canvas = re.sub(r"[\s,.'-]", "", f"{person.last_name}{person.first_name}".lower())
        return self._by_number(platform, person, as_in_canvas if platform == "Canvas" else person.name)

    def _groups(self) -> dict[str, list[str]]:
        """For each id under which a group's work is graded, the students who share its mark."""
        return self.course.record.setdefault("groups", {}).setdefault(self.assignment, {})

    def set_groups(self, groups: Mapping[str, list[tuple[str, str]]]) -> list[str]:
        """Share each group's mark among its members, and say where that cannot be done."""
        handed_in, said = self.course.handed_in(self.assignment), []
        self._groups().clear()
        for group, listed in groups.items():
            members = [
                self._by_number("Canvas", Person(0, value, "", "", []), "student")
                if column == "canvas_user_id"
                else self._by_login(value)
                for column, value in listed
            ]
            work = [student for student in handed_in if words(student) == words(group)]
            work = work or [student for student in members if student in handed_in]
            if len(work) == 1:
                self._groups()[work[0]] = members
            elif 1 < len(work) < len(members):
                said.append(f"The mark of {group} was not shared, since each of {', '.join(work)} handed in.")
        self.course.save()
        return said

    def move(self, old: str, new: str) -> None:
        """Give one id's work, marks and comments to another, and collect it under that id from now on."""
        course, new = self.course, safe_name(new)
        keys = [key for key, student in self.ids.items() if student == old]
        here = [key for key in keys if key.startswith(self.scopes["Moodle"])]
        on_canvas = [student for key, student in self.ids.items() if re.fullmatch(r"Canvas/\d+", key)]
        if old != new and old in on_canvas and new in on_canvas:
            raise ValueError(f"{old} and {new} are two users of Canvas, so nothing was moved.")
        with course.book() as book:
            # A Moodle id may have been matched rightly in another assignment.
            names = [self.assignment] if here else [assignment.name for assignment in book.assignments]
            names = [name for name in names if old in course.handed_in(name)]
            if not names and not here and not keys:
                raise ValueError(f"{old} has handed in nothing, so there is nothing to move.")
            for name in names:
                if any(course.folder(step, name, new).exists() for step in _STEPS):
                    raise ValueError(f"{new} already has work for {name}, so nothing was moved.")
            book.update_or_create_student(new)
            for student in [student for student in book.students if student.id == old]:
                for submission in [each for each in student.submissions if each.assignment.name in names]:
                    submission.student = book.find_student(new)
                book.db.commit()
                if not student.submissions and (old in self.unsure or not self.known[old].listed):
                    book.remove_student(old)
        for name in names:
            for step in [step for step in _STEPS if course.folder(step, name, old).exists()]:
                course.folder(step, name, new).parent.mkdir(parents=True, exist_ok=True)
                course.folder(step, name, old).rename(course.folder(step, name, new))
            course.record["work"][name][new] = course.entry(name, old)
            del course.record["work"][name][old]
            groups = course.record.get("groups", {}).get(name, {})
            if old in groups:
                groups[new] = groups.pop(old)
        for key in [key for key, student in self.ids.items() if student == new and here]:
            if key.startswith(self.scopes["Moodle"]):  # the sheet's row that had this id takes the other
                self.ids[key] = old
        self.ids |= dict.fromkeys(here or keys or [f"Name/{old}"], new)
        self.unsure.pop(old, None)
        self.known.clear()
        self._learn()
        course.save()


def _made_up(name: str, number: str) -> str:
    return safe_name("_".join([*re.findall(r"[^\s,.]+", _as_in_a_file(name)), number]))


def doubts(course: Course, assignment: str) -> dict[str, str]:
    """What to tell the teacher of each id whose work may be another's, and of each student whose it may be."""
    record, handed_in, said = course.record, course.handed_in(assignment), {}
    scopes = ("Canvas/", f"Moodle {assignment}/")
    placed = {student for key, student in record.get("ids", {}).items() if key.startswith(scopes)}
    maybe = defaultdict(list)
    for student, others in record.get("unsure", {}).get(assignment, {}).items():
        if student not in handed_in:
            continue
        if isinstance(others, str):
            said[student] = others
        elif free := [other for other in others if other not in placed and other not in handed_in]:
            said[student] = (
                f"This may be {' or '.join(free)}, and the name does not tell. "
                f"Give a --sheet that has their emails, or say who it is: --move {student} STUDENT"
            )
            for other in free:
                maybe[other].append(student)
    return said | {other: f"Their work may be under {' or '.join(ids)}." for other, ids in maybe.items()}
