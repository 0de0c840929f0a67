"""Choose a quiz's kinds of question, and draw their versions."""

from __future__ import annotations

import hashlib
import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property

from fmlearn.language import tr
from fmlearn.practice import Kind, Question, kinds
from fmlearn.practice.catalogue import has_english_left
from fmlearn.practice.drawing import wording

_MOST_VERSIONS = 500


@dataclass(frozen=True)
class Quiz:
    title: str
    versions: dict[Kind, list[Question]]

    @cached_property
    def code(self) -> str:
        """It differs between quizzes. So a key is matched to its papers, and one import does not replace another."""
        shown = [(q.text, q.options, q.solution) for versions in self.versions.values() for q in versions]
        return _digest(shown)[:8]

    def repeating(self) -> list[Kind]:
        """The kinds that ran out of new versions."""
        return [kind for kind, own in self.versions.items() if len(set(map(wording, own))) < len(own)]

    def partly_english(self) -> list[str]:
        """The lessons whose questions are not wholly translated."""
        return sorted(filter(has_english_left, {kind.lesson for kind in self.versions}))


def _digest(*values: object) -> str:
    return hashlib.sha256(ascii(values).encode()).hexdigest()


def _ranges(typed: str, offered: list[str]) -> list[tuple[str, str]]:
    """The first and the last lesson of each part of a list such as ``2,05-07``."""
    ranges = []
    for part in re.split("[,、]", unicodedata.normalize("NFKC", typed)):
        match = re.fullmatch(r"([0-9]{1,2})(?: *[-–] *([0-9]{1,2}))?", part.strip())
        if not match:
            raise ValueError(f"{typed!r} is not a list of lessons. Write it as 04, 01-10 or 02,05-07.")
        first, last = match[1].zfill(2), (match[2] or match[1]).zfill(2)
        for lesson in (first, last):
            if lesson not in offered:
                raise ValueError(
                    f"There are no questions for {lesson}. Choose from {offered[0]}-{offered[-1]}."
                )
        if first > last:
            raise ValueError(f"The range {first}-{last} runs backwards. Write {last}-{first}.")
        ranges.append((first, last))
    return ranges


def _spread(offered: list[Kind], count: int, seed: str) -> list[Kind]:
    """Draw kinds so that no lesson has a second before each has one, and so on."""
    shuffled = sorted(offered, key=lambda kind: _digest(seed, kind.name))
    turn = {
        kind: sum(other.lesson == kind.lesson for other in shuffled[:k]) for k, kind in enumerate(shuffled)
    }
    chosen = sorted(shuffled, key=turn.__getitem__)[:count]
    return [kind for kind in offered if kind in chosen]


def draw(lessons: str, versions: int, questions: int | None, seed: str) -> Quiz:
    """The quiz that the command's arguments describe."""
    if not 1 <= versions <= _MOST_VERSIONS:
        raise ValueError(f"--versions must be from 1 to {_MOST_VERSIONS}, and it is {versions}.")
    if not seed.strip():
        raise ValueError("--seed is empty. Give a phrase that students cannot guess, or leave --seed out.")
    every = kinds()
    ranges = _ranges(lessons, [kind.lesson for kind in every])
    chosen = [kind for kind in every if any(first <= kind.lesson <= last for first, last in ranges)]
    if questions is not None:
        if not 1 <= questions <= len(chosen):
            raise ValueError(
                f"--questions must be from 1 to {len(chosen)} for these lessons, and it is {questions}."
            )
        chosen = _spread(chosen, questions, seed)
    listed = ", ".join(first if first == last else f"{first}–{last}" for first, last in ranges)
    title = (
        tr("Quiz on lesson {lesson}", lesson=listed)
        if listed.isdigit()
        else tr("Quiz on lessons {lessons}", lessons=listed)
    )
    # The digest keeps every phrase apart from the seed of the site's public versions.
    return Quiz(title, {kind: kind.versions(versions, _digest(seed)) for kind in chosen})
