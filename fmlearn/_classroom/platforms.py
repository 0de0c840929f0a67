"""Whose a downloaded file is, from the name that a learning platform gave it."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

# The number is a participant's or a group's. Those in no group hand in together, with no number.
_MOODLE = re.compile(
    r"(?:^|/)(?P<name>[^/]+?)(?:_(?P<number>\d+))?_assignsubmission_[a-z]+(?:_?/|_)(?P<file>.+)"
)
# The word before the time is "attempt" in English.
_BLACKBOARD = re.compile(r"(?P<stem>.+?_.+?)_[^\W\d_]+_(?P<time>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)")
# A name keeps its combining marks, which Python's \w does not match.
_CANVAS = re.compile(
    r"(?:(?P<name>[\w\x80-\U0010ffff-]*?)_)??(?:(?P<late>LATE|late)_)?"
    r"(?P<number>anon_[A-Za-z0-9]{5}|(?<=_)[1-9]\d*)_"
    r"(?:(?P<upload>[1-9]\d*)_(?P<file>.+)|(?P<entry>(?:text|link)\.html))"
)
# In a quiz the user's number follows the name with nothing between, and then comes the question's.
_CANVAS_QUIZ = re.compile(
    r"(?P<name>(?:(?!--|_\d+_\d+_)[a-z0-9_-])*?)(?P<number>\d+)_question_\d+_(?P<upload>\d+)_(?P<file>.+)"
)
#: The pattern in the settings that fmlearn writes. Any other there is the teacher's, and is tried first.
_USUAL = r".*[/\\](?P<student_id>[^/\\]+)--(?P<file_id>[^/\\]+)\.ipynb"


@dataclass
class Origin:
    platform: str
    #: The student's name or user name, and the platform's number for them if it gives one.
    name: str
    number: str
    #: What the student called the file. It is empty for Blackboard's receipt.
    file: str
    #: Larger for a later upload, where the platform tells.
    order: int = 0
    late: bool = False
    quiz: bool = False
    #: All that the path says of who sent it. Files that differ in this may be different people's.
    sender: str = ""


def origins(files: Mapping[str, bytes], assignment: str, pattern: str = "") -> dict[str, Origin | None]:
    """The origin of each path in a download, or None where its name does not tell."""
    users = _blackboard_users(files, assignment)
    bases = [path.rpartition("/")[2] for path in files]
    canvas = {base: origin for base in bases if (origin := _canvas(base, assignment))}
    # s_2030_17_b--NAME could be either kind of name. It is taken for the kind that the download has more of.
    if sum("--" in base for base in bases) > len(canvas):
        canvas = {base: origin for base, origin in canvas.items() if "--" not in base}

    def usual(path: str) -> Origin | None:
        folder, _, base = path.rpartition("/")
        if match := _MOODLE.search(path):
            name, number = match["name"], match["number"] or "0"
            return Origin("Moodle", name, number, match["file"], sender=f"{name}_{number}")
        if match := _BLACKBOARD.fullmatch(base):
            time, stem = int(match["time"].replace("-", "")), match["stem"]
            return Origin("Blackboard", users[stem], "", match["file"] or "", time, sender=stem)
        if base in canvas:
            return canvas[base]
        if match := re.fullmatch("(.+)--(.+)", base):
            return Origin("", match[1], "", match[2], sender=f"{folder}/{match[1]}")
        return None

    found = {path: usual(path) for path in files}
    if pattern not in ("", _USUAL):
        found = {path: _by_pattern(pattern, path, origin) or origin for path, origin in found.items()}
    return found


def _by_pattern(pattern: str, path: str, usual: Origin | None) -> Origin | None:
    """The teacher's pattern gives the id. A form that we know still tells the sender, and the order."""
    match = re.match(pattern, f"/{path}")
    if match and "student_id" not in match.groupdict():
        raise ValueError("named_regexp in nbgrader_config.py needs a group (?P<student_id>...).")
    if not match or not match["student_id"]:
        return None
    base = path.rpartition("/")[2]
    if usual:
        return replace(usual, platform="", name=match["student_id"], number="", file=usual.file and base)
    sender = path[: match.start("file_id") - 1] if match.groupdict().get("file_id") else path
    return Origin("", match["student_id"], "", base, sender=sender)


def _canvas(base: str, assignment: str) -> Origin | None:
    if match := _CANVAS_QUIZ.fullmatch(base):
        name, number, upload = re.sub("[_-]", "", match["name"]), match["number"], int(match["upload"])
        return Origin("Canvas", name, number, match["file"], upload, quiz=True, sender=f"{name}_{number}")
    match = _CANVAS.fullmatch(base)
    if not match or "--" in (name := match["name"] or "") or name == assignment:
        return None
    file, number, upload = match["file"] or match["entry"], match["number"], int(match["upload"] or 0)
    return Origin("Canvas", name, number, file, upload, bool(match["late"]), sender=f"{name}_{number}")


def _blackboard_users(files: Mapping[str, bytes], assignment: str) -> dict[str, str]:
    """The user name in each TITLE_USER, where both may hold underscores."""
    matches = {path: match for path in files if (match := _BLACKBOARD.fullmatch(path.rpartition("/")[2]))}
    stems = [match["stem"] for match in matches.values()]
    shared = os.path.commonprefix(stems).rpartition("_")[0]
    title = assignment if shared.startswith(f"{assignment}_") else shared
    users = {stem: stem.removeprefix(f"{title}_") for stem in stems}
    for path, match in matches.items():  # a receipt begins "Name: Full Name (USER)"
        stated = not match["file"] and re.match(r".*\((.+)\)", files[path].decode(errors="replace"))
        if stated and match["stem"].endswith(f"_{stated[1]}"):
            users[match["stem"]] = stated[1]
    return users
