"""Finish a merged lesson, with a note at its top that tells the learner what has happened."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from urllib.parse import quote

from fmlearn._learner import EARLIER
from fmlearn._learner.editions import Given, digest, exercise_in, exercise_of, given, set_given, text_of
from fmlearn._learner.files import Cell, Notebook
from fmlearn._learner.merging import Merge, aside
from fmlearn.language import tr


def merged(new: Notebook, lesson: str, copies: dict[str, Notebook]) -> Notebook:
    """The new edition with the work in ``copies``, which go from latest to earliest, by their files' names."""
    merge = Merge(new, lesson)
    for copy in copies.values():
        merge.carry(copy)
    changed = _changed(merge)
    note = aside(_note(merge, changed, list(copies)))
    note = note | {"id": "fmlearn-note", "metadata": {"fmlearn_changed": sorted(changed)}}
    cells = [{"id": f"yours-{at}"} | cell for at, cell in enumerate(merge.cells())]
    notebook = new | {"cells": [note, *cells], "metadata": dict(new["metadata"])}
    # The note counts as handed out, so the next edition's note takes its place unless the learner writes in it.
    set_given(notebook, given(new) | {note["id"]: Given(digest(note))})
    return notebook


def _changed(merge: Merge) -> set[str]:
    """The answered exercises whose right answer has changed, now or since a note that is still there."""
    now = {each.exercise: each.answer for each in given(merge.new).values()}
    notes = [cell for copy in merge.copies for cell in copy.cells if cell.get("id") == "fmlearn-note"]
    unread = {name for note in notes for name in note.get("metadata", {}).get("fmlearn_changed", [])}
    return {
        name
        for name, (asked, _) in merge.answers.items()
        if name in now and (asked.answer != now[name] or name in unread)
    }


def _note(merge: Merge, changed: set[str], put_away: Sequence[str]) -> str:
    opening = [tr("**This lesson has a new edition.**")]
    answers = sum(bool(exercise_in(merge.new["cells"][place])) for place in merge.instead)
    if answers == 1:
        opening.append(tr("Your answer is in its exercise."))
    elif answers:
        opening.append(tr("Your answers are in their exercises."))
    if len(merge.instead) > answers or any(merge.before.values()):
        opening.append(tr("The cells that you added or changed are near where they were."))
    paragraphs = [" ".join(opening)]
    if not all(copy.is_known for copy in merge.copies):
        paragraphs.append(
            tr(
                "Your file did not say which edition it was. So every cell that differs from the new edition has "
                "been kept, and some of the lesson may appear twice."
            )
        )
    if remarks := [f"- {remark}" for remark in _remarks(merge, changed)]:
        paragraphs.append("\n".join(remarks))
    links = ", ".join(f"[{EARLIER}/{name}]({EARLIER}/{quote(name)})" for name in put_away)
    paragraphs.append(
        tr("What you had before is untouched in {files}. You can delete this note.", files=links)
    )
    return "\n".join(f"> {line}".rstrip() for line in "\n\n".join(paragraphs).splitlines())


def _remarks(merge: Merge, changed: set[str]) -> Iterator[str]:
    now = {each.exercise: each for each in given(merge.new).values()}
    for name, (asked, answer) in merge.answers.items():
        if name not in now:
            title = _title(name, [cell for copy in merge.copies for cell in copy.cells])
            yield tr(
                "**The earlier {title} has gone.** Your answer to it is kept near where it was.", title=title
            )
            continue
        title = _title(name, merge.new["cells"])
        if name in changed:
            yield tr("**{title} has changed.** Read the question again, and check your answer.", title=title)
        if asked.code != now[name].code:
            starter = next(cell for cell in merge.new["cells"] if exercise_in(cell) == name)
            code = "".join(f"\n  {line}" for line in ["```python", *text_of(starter).splitlines(), "```"])
            yield (
                tr("{title} has your own code. For comparison, it now starts from this:", title=title) + code
            )
        options = getattr(exercise_of(merge.lesson, name), "by_letter", {})
        letter = re.search(r"""^[^#\n]*["']([a-dA-D])["']""", text_of(answer), re.MULTILINE)
        if letter and (option := options.get(letter[1].lower())):
            yield tr(
                '{title} now names its options. Your `"{letter}"` still works, and means `"{option}"`.',
                title=title,
                letter=letter[1],
                option=option,
            )
        if name in merge.answered_twice:
            yield tr(
                "{title} had different answers in your copies of the lesson. Each of them is kept.",
                title=title,
            )


def _title(name: str, cells: list[Cell]) -> str:
    """An exercise as its heading names it in either language, such as "Exercise 2 (the part that matters)"."""
    at = next((at for at, cell in enumerate(cells) if exercise_in(cell) == name), 0)
    headings = re.findall(r"^#+ \w+ ?(\d+)[:：] ?(.+)", "\n".join(map(text_of, cells[:at])), re.MULTILINE)
    if not headings:
        return tr("Exercise `{name}`", name=name)
    return tr("Exercise {number} ({subject})", number=headings[-1][0], subject=headings[-1][1])
