"""Which questions to ask, and which lessons to read. ``book/static/practice-rounds.js`` follows the same rules."""

from __future__ import annotations

import random
from collections.abc import Collection, Sequence

from fmlearn._outline import Heading
from fmlearn.practice.drawing import Kind, kinds
from fmlearn.practice.progress import Progress

#: The most questions in one round.
ROUND = 10
#: "Where should I start?" asks one question on each of these lessons of the short route.
PLACEMENT = ["02", "03", "04", "05", "06", "08", "09", "10", "11", "12", "13", "14"]


def _mixed(offered: Sequence[Kind]) -> list[Kind]:
    return random.sample(offered, len(offered))


def practice_round(offered: Sequence[Kind], progress: Progress) -> list[Kind]:
    """The kinds that have gone longest without an answer."""
    answered_at = {name: entry["at"] for name, entry in progress["kinds"].items()}
    return _mixed(sorted(_mixed(offered), key=lambda kind: answered_at.get(kind.name, 0))[:ROUND])


def review_round(
    offered: Sequence[Kind], progress: Progress, studied: Collection[str], now: int
) -> list[Kind]:
    """The kinds that are due, lowest level first, and then the untried kinds of the lessons done so far."""
    records = progress["kinds"]
    done = {*studied, *(name[:2] for name in records), *(progress["start"] or {}).get("known", [])}
    due = [kind for kind in _mixed(offered) if kind.name in records and records[kind.name]["due"] <= now]
    due.sort(key=lambda kind: records[kind.name]["level"])
    untried = [kind for kind in _mixed(offered) if kind.name not in records and kind.lesson in done]
    return _mixed((due + untried)[:ROUND])


def placement_round() -> list[Kind]:
    """Each lesson's first kind that asks for a number, since an option can be guessed."""
    lessons = filter(None, (kinds([lesson]) for lesson in PLACEMENT))
    return [min(own, key=lambda kind: bool(kind.versions(1, seed=0)[0].options)) for own in lessons]


def route(lessons: Sequence[Heading], known: Collection[str]) -> list[Heading]:
    """The lessons of the short route that are still to read. Each needs only earlier ones, or known ones.

    A lesson that had no question is skipped if a known lesson needs it.
    """
    implied = {need for lesson in lessons if lesson.number in known for need in lesson.needs} - {*PLACEMENT}
    skipped = {"00", *known, *implied}
    return [lesson for lesson in lessons if lesson.spine and lesson.number not in skipped]
