"""The parts of the course, and what each lesson's header says of it."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import jupytext

from fmlearn.language import tr

PARTS = {
    "start": tr("Start"),
    "I": tr("Part I: Measuring a classifier"),
    "II": tr("Part II: Designing a classifier for F"),
    "III": tr("Part III: Putting it to work"),
    "IV": tr("Part IV: Harder questions"),
    "reference": tr("Reference"),
}


class Heading(NamedTuple):
    """A lesson's file name and title, and the ``course`` block of its header."""

    name: str
    number: str
    title: str
    part: str
    question: str
    minutes: int | str = ""
    needs: Sequence[str] = ()
    spine: bool = False


def heading(source: Path) -> Heading:
    opening = "\n# %%".join(source.read_text("utf-8").split("\n# %%")[:2])  # the rest is slow to parse
    notebook = jupytext.reads(opening, "py:percent")
    title = notebook.cells[0].source.split("\n")[0].partition(" · ")[2]
    return Heading(source.stem, source.name[:2], title, **notebook.metadata.course)
