"""Leave one notebook for a lesson: its new edition, with the work from every copy that the learner has.

The order of the steps makes it safe to stop at any point. Every file with work in it is first copied to the
subfolder. The new notebook is then written, and lists those files. Only then are the others removed.
"""

from __future__ import annotations

import hashlib
import re
from collections.abc import Generator, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from fmlearn._learner import EARLIER
from fmlearn._learner.editions import MOVED, PAIRING, is_unchanged, recognise
from fmlearn._learner.files import Notebook, as_notebook, keep_copy, write_whole
from fmlearn._learner.migration import from_script, says_the_same
from fmlearn._learner.note import merged
from fmlearn.language import tr


@dataclass
class _File:
    path: Path
    content: bytes
    notebook: Notebook | None  # None if it is damaged
    edited: bool
    mirrors: bool = False  # it is a script that holds the same work as its notebook

    @classmethod
    def read(cls, path: Path, lesson: str, new: Notebook) -> _File:
        content = path.read_bytes()
        notebook = from_script(content) if path.suffix == ".py" else as_notebook(content)
        if notebook:
            recognise(notebook, lesson, new)
        return cls(path, content, notebook, edited=not (notebook and is_unchanged(notebook, lesson)))

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.content).hexdigest()[:16]

    def stamp(self, key: str) -> Any:
        return self.notebook["metadata"].get(key) if self.notebook else None

    def put_away(self, folder: Path) -> str:
        name = self.path.name if self.notebook else f"{self.path.stem}-damaged.txt"
        return keep_copy(folder / EARLIER / name, self.content).name

    def is_as_read(self) -> bool:
        return self.path.read_bytes() == self.content


def upgrade(path: Path, new: Notebook, fresh: bool = False) -> Generator[str, None, str]:
    """Bring one lesson up to date, or with ``fresh`` begin it again. Return what became of it."""
    main = _File.read(path, path.stem, new) if path.exists() else None
    files = list(_copies(path, main, new))
    others = [file for file in files if file is not main]
    taken_in = (main and main.stamp("fmlearn_merged")) or []
    waiting = [file for file in files if file.edited and file.digest not in taken_in]
    current = main and main.stamp("fmlearn_edition") == new["metadata"]["fmlearn_edition"]

    outcome = "kept"
    if fresh or not current or any(file is not main for file in waiting):
        work = yield from _put_away(waiting, path, new)
        if work and not fresh:
            new = merged(new, path.stem, work)
        if listed := [file.digest for file in others if file.edited]:
            new = new | {"metadata": new["metadata"] | {"fmlearn_merged": listed}}
        if not all(file.is_as_read() for file in files):
            yield tr(
                "{file} was saved just now, so it is left as it is. Close it, and start again.",
                file=path.name,
            )
            return outcome
        write_whole(path, new)
        if fresh:
            kept = [tr("Your old copy is {copy}.", copy=f"{EARLIER}/{name}") for name in work]
            yield " ".join([tr("{file} is as new.", file=path.name), *kept])
        else:
            outcome = "merged" if work else "updated" if main and main.notebook else "added"

    for file in filter(_File.is_as_read, others):
        if file.edited:
            file.put_away(path.parent)  # it is there already, unless the learner has since removed it
        file.path.unlink()
        if file.path.suffix == ".ipynb" and file.path.stem in MOVED:
            yield tr("{old} is now called {new}.", old=file.path.stem, new=path.stem)
    return outcome


def _put_away(files: list[_File], path: Path, new: Notebook) -> Generator[str, None, dict[str, Notebook]]:
    """Copy a lesson's files to the subfolder, and return the notebooks to merge, by their names there."""
    work = {}
    for file in files:
        name = file.put_away(path.parent)
        if file.notebook and not file.mirrors:
            work[name] = file.notebook
        elif not file.notebook:
            yield tr(
                "{file} cannot be read as a notebook. It is kept as {copy}.",
                file=file.path.name,
                copy=f"{EARLIER}/{name}",
            )
            checkpoint = path.parent / ".ipynb_checkpoints" / f"{path.stem}-checkpoint.ipynb"
            if file.path == path and checkpoint.is_file():
                saved = _File.read(checkpoint, path.stem, new)
                if saved.notebook and saved.edited:
                    work[saved.put_away(path.parent)] = saved.notebook
                    yield "  " + tr("Your work has been recovered from JupyterLab's last checkpoint of it.")
    return work


def _copies(path: Path, main: _File | None, new: Notebook) -> Iterator[_File]:
    """Every file that stands for this lesson, with those that are likely to hold later work first."""
    lesson = path.stem
    for name in [lesson, *(old for old, now in MOVED.items() if now == lesson)]:
        own = path.with_stem(name)
        yield from _beside(own, "new", new)
        file = main if name == lesson else _File.read(own, name, new) if own.is_file() else None
        if file:
            yield file
        yield from _beside(own, "recovered|from-py", new)
        script = own.with_suffix(".py")
        if script.is_file() and PAIRING.search(script.read_bytes()):
            twin = _File.read(script, name, new)
            if twin.edited and twin.notebook and file and file.notebook:
                twin.mirrors = says_the_same(file.notebook, twin.notebook)
            yield twin


def _beside(path: Path, tags: str, new: Notebook) -> Iterator[_File]:
    """The copies that version 0.2 put beside a lesson, such as ``NAME-new-2.ipynb``, the last one first."""
    pattern = re.compile(rf"{path.stem}-(?:{tags})(?:-(\d+))?\.ipynb")
    found = [
        (int(match[1] or 1), other)
        for other in path.parent.iterdir()
        if (match := pattern.fullmatch(other.name))
    ]
    for _, other in sorted(found, reverse=True):
        if other.is_file() and (file := _File.read(other, path.stem, new)).stamp("fmlearn_given"):
            yield file  # any other file of such a name is the learner's own
