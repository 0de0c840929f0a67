"""Tell which edition of a lesson a notebook began as, and which of its cells were handed out."""

from __future__ import annotations

import hashlib
import json
import re
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

import jupytext

from fmlearn._learner.files import Cell, Notebook
from fmlearn.exercises import Calculate, Choose, Derive
from fmlearn.language import current
from fmlearn.practice.invitation import invitation

#: The lines of a .py's header that pair it with the .ipynb.
PAIRING = re.compile(rb"^#   jupytext:\r?\n#     formats: .*\n(?:#     .*\n)*", re.MULTILINE)
#: The lessons that have been renamed.
MOVED = {"22_reference": "99_reference"}


class Given(NamedTuple):
    """A cell as it was handed out. For an exercise, the last two are digests of its code and its answer."""

    digest: str
    exercise: str = ""
    code: str = ""
    answer: str = ""


def text_of(cell: Cell) -> str:
    return "\n".join("".join(cell["source"]).strip().splitlines())


def short_hash(text: str) -> str:
    return hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()[:10]


def digest(cell: Cell) -> str:
    return short_hash(f"{cell['cell_type']}\n{text_of(cell)}")


def exercise_in(cell: Cell) -> str:
    """The name of the exercise that a cell checks, or an empty string."""
    check = re.search(r"^[^#\n]*\bex\.(\w+)\.check\(", text_of(cell), re.MULTILINE)
    return check[1] if check and cell["cell_type"] == "code" else ""


def exercise_of(lesson: str, name: str) -> Any:
    """The lesson's exercise of that name, or ``None``."""
    try:
        return getattr(import_module(f"fmlearn.exercises.lesson{lesson[:2]}"), name)
    except (ModuleNotFoundError, AttributeError):
        return None


def describe(cell: Cell, lesson: str) -> Given:
    if not (name := exercise_in(cell)):
        return Given(digest(cell))
    code = re.sub(r"#.*|\s", "", text_of(cell))  # a comment may be reworded
    exercise = exercise_of(lesson, name)
    # A function or an example can be written in many ways. If such a question changes, so does its name.
    answer = exercise._shown() if isinstance(exercise, Calculate | Choose | Derive) else ""
    return Given(digest(cell), name, short_hash(code), short_hash(answer))


def fingerprint(notebook: Notebook) -> str:
    """A digest of the cells' text. Running a notebook leaves it alone, though that may add an empty cell."""
    cells = [(cell["cell_type"], "".join(cell["source"]).strip().splitlines()) for cell in notebook["cells"]]
    return hashlib.sha256(json.dumps([cell for cell in cells if cell[1]]).encode()).hexdigest()[:16]


def stamp(notebook: Notebook, lesson: str) -> None:
    """Record in a notebook what it holds as it is handed out. The record then travels with the file."""
    notebook["metadata"]["fmlearn_edition"] = fingerprint(notebook)
    set_given(notebook, {cell["id"]: describe(cell, lesson) for cell in notebook["cells"]})


def set_given(notebook: Notebook, cells: dict[str, Given]) -> None:
    notebook["metadata"]["fmlearn_given"] = [" ".join([key, *cell]).strip() for key, cell in cells.items()]


def given(notebook: Notebook) -> dict[str, Given]:
    """The cells that the notebook's stamp says it was handed out with, by their ids. Empty if it has none."""
    try:
        return {key: Given(*rest) for key, *rest in map(str.split, notebook["metadata"]["fmlearn_given"])}
    except (KeyError, ValueError, TypeError):
        return {}


def recognise(notebook: Notebook, lesson: str, latest: Notebook) -> None:
    """Stamp a notebook of an early edition, or one that has lost its stamp, as the edition that it is most like."""
    if given(notebook):
        return
    digests = set(map(digest, notebook["cells"]))

    def shared(edition: dict[str, Given]) -> float:
        return sum(cell.digest in digests for cell in edition.values()) / len(edition)

    nearest = max([*_released(lesson), given(latest)], key=shared)
    if shared(nearest):
        set_given(notebook, nearest)


def is_unchanged(notebook: Notebook, lesson: str) -> bool:
    """Whether the notebook's cells are those of some edition, with nothing of the learner's."""
    digests = [digest(cell) for cell in notebook["cells"] if text_of(cell)]
    return fingerprint(notebook) == notebook["metadata"].get("fmlearn_edition") or any(
        digests == [cell.digest for cell in edition.values()]
        for edition in [given(notebook), *_released(lesson)]
        if edition
    )


def unpaired(notebook: Notebook) -> Notebook:
    return notebook | {"metadata": {k: v for k, v in notebook["metadata"].items() if k != "jupytext"}}


def translation_of(notebook: Path, language: str) -> Path:
    """One of the course's notebooks in a language, or in English if it has not been translated."""
    translated = notebook.parent / language / notebook.name
    return translated if translated.is_file() else notebook


def learners_copy(source: Path) -> tuple[Notebook, bytes]:
    """A lesson's notebook, stamped with its edition, and its script. Neither is paired with the other."""
    path = translation_of(source.with_suffix(".ipynb"), current())
    notebook = unpaired(json.loads(path.read_bytes()))
    if path.parent == source.parent:
        script = PAIRING.sub(b"", source.read_bytes(), count=1)
    else:
        script = jupytext.writes(jupytext.read(path), fmt="py:percent").encode()
    notebook["cells"] += invitation(source.name[:2])
    stamp(notebook, source.stem)
    return notebook, script


@cache
def _released(lesson: str) -> list[dict[str, Given]]:
    """The editions of a lesson that were handed out before notebooks recorded their own cells."""
    rows = Path(__file__).with_name("released.txt").read_text("utf-8").splitlines()
    editions = [row.split(",")[1:] for row in rows if row.startswith(f"{lesson},")]
    return [{f"cell-{at}": Given(*cell.split()) for at, cell in enumerate(cells)} for cells in editions]
