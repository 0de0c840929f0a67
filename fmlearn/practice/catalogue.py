"""What a lesson's own catalogue says of it, in the language of this process."""

from __future__ import annotations

from typing import TYPE_CHECKING

import polib

from fmlearn import _support, language

if TYPE_CHECKING:
    from fmlearn._outline import Heading


def _entries(lesson: str) -> list[polib.POEntry]:
    path = _support.SUPPORT / f"lesson{lesson}/{language.current()}.po"
    return polib.pofile(str(path), encoding="utf-8") if path.is_file() else []


def titled(lesson: Heading) -> Heading:
    """The heading with its title translated, if there is a translation."""
    english = f"{lesson.number} · {lesson.title}"
    found = (e.msgstr for e in _entries(lesson.number) if e.msgid == english and e.translated())
    return lesson._replace(title=next(found, english).partition(" · ")[2])


def has_english_left(lesson: str) -> bool:
    """Whether any words of the lesson's questions are not translated."""
    own = [entry for entry in _entries(lesson) if ("practice.py", "") in entry.occurrences]
    return not own or not all(entry.translated() for entry in own)
