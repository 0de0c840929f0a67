"""A learner's progress, and when each kind of question is due again.

docs/practice.md gives the format. ``book/static/practice-progress.js`` keeps the same record on the site.
"""

from __future__ import annotations

import json
from typing import Any

from fmlearn.language import tr

Progress = dict[str, Any]

FORMAT = 1
FILE = "practice-progress.json"
DAY = 86_400
#: The days until a kind is due again, at each level.
GAPS = [0, 1, 3, 7, 21, 60]
_LATEST = 10**11  # seconds. A time beyond this is no date.


def empty() -> Progress:
    return {"fmlearn_practice": FORMAT, "kinds": {}, "start": None}


def after_answer(progress: Progress, kind: str, right: bool, now: int) -> Progress:
    """A miss is due again at once. A right answer earns a longer gap, but only if the kind was due."""
    old = progress["kinds"].get(kind, {"level": 0, "due": 0, "tries": 0})
    level, due = old["level"], old["due"]
    if not right or due <= now:
        level = min(level + 1, len(GAPS) - 1) if right else 0
        due = now + GAPS[level] * DAY
    entry = {"level": level, "due": due, "tries": old["tries"] + 1, "at": now}
    return progress | {"kinds": progress["kinds"] | {kind: entry}}


def merged(ours: Progress, theirs: Progress) -> Progress:
    """Keep the later record of each kind, and the later result of "Where should I start?"."""

    def later(*records: Any) -> Any:
        return max(filter(None, records), key=lambda record: record["at"], default=None)

    names = ours["kinds"] | theirs["kinds"]
    kinds = {name: later(ours["kinds"].get(name), theirs["kinds"].get(name)) for name in names}
    return empty() | {"kinds": kinds, "start": later(ours["start"], theirs["start"])}


def _has_counts(record: Any, *keys: str) -> bool:
    return isinstance(record, dict) and all(
        type(record.get(key)) is int and 0 <= record[key] < _LATEST for key in keys
    )


def parse(content: bytes) -> Progress:
    """Read a file of progress. A ``ValueError`` says why it cannot be used."""
    try:
        found = json.loads(content)
    except (ValueError, RecursionError):
        found = None
    if not _has_counts(found, "fmlearn_practice"):
        raise ValueError(tr("It is not a file of fmlearn's practice progress, or it has been cut short."))
    if found["fmlearn_practice"] > FORMAT:
        raise ValueError(tr("It was saved by a later version of fmlearn."))
    kinds, start = found.get("kinds"), found.get("start")
    kinds_are_whole = isinstance(kinds, dict) and all(
        _has_counts(entry, "level", "due", "tries", "at") for entry in kinds.values()
    )
    start_is_whole = start is None or (
        _has_counts(start, "at")
        and isinstance(start.get("known"), list)
        and all(isinstance(lesson, str) for lesson in start["known"])
    )
    if not (kinds_are_whole and start_is_whole):
        raise ValueError(tr("Some of its records are damaged."))
    return empty() | {"kinds": kinds, "start": start}
