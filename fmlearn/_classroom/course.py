"""A course folder: nbgrader's settings, folders and gradebook, and fmlearn's own record beside them."""

from __future__ import annotations

import glob
import hashlib
import json
import logging
import os
import re
import sysconfig
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any

import filelock
from nbgrader.api import Gradebook
from nbgrader.coursedir import CourseDirectory
from nbgrader.utils import find_all_files, rmtree
from traitlets.config import PyFileConfigLoader

from fmlearn._learner.files import write_whole

#: For nbgrader's classes, whose failures reach us as exceptions.
QUIET = logging.Logger("fmlearn", logging.CRITICAL)


class Course:
    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        self.settings = self.root / "nbgrader_config.py"
        if not self.settings.is_file():
            raise ValueError(
                f"{self.root} has no {self.settings.name}. Go to the folder that fmlearn classroom made."
            )
        try:
            self.config = PyFileConfigLoader(str(self.settings)).load_config()
        except Exception as error:  # the teacher's own code
            raise ValueError(f"{self.settings} cannot be read: {describe(error)}") from error
        self.config.CourseDirectory.root = str(self.root)
        self.layout = CourseDirectory(config=self.config)
        self.own = self.root / ".fmlearn"
        self.record: dict[str, Any] = {}

    def folder(self, step: str, name: str, student: str = ".") -> Path:
        """Where ``step``, such as "release" or "submitted", keeps an assignment."""
        return Path(self.layout.format_path(getattr(self.layout, f"{step}_directory"), student, name))

    def files(self, folder: Path, scripts: bool = False) -> dict[str, bytes]:
        """What a folder holds, less what the settings ignore. ``scripts`` includes .py files even so."""
        ignored = [pattern for pattern in self.layout.ignore if not (scripts and pattern == "*.py")]
        paths = sorted(map(Path, find_all_files(str(folder), ignored)))
        return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}

    def handed_in(self, name: str) -> list[str]:
        """The students who have a folder of work for an assignment."""
        before, after = str(self.folder("submitted", name, "\0")).split("\0")
        found = filter(os.path.isdir, glob.glob(f"{glob.escape(before)}*{glob.escape(after)}"))
        students = {path.removeprefix(before).removesuffix(after) for path in found}
        return sorted(students - set(self.layout.student_id_exclude.split(",")))

    def named(self, name: str) -> str:
        """An assignment's full name, from that or from its start, such as "a1"."""
        with self.book() as book:
            names = [entry.name for entry in book.assignments]
        if name in names or (Path(name).name == name and any(self.folder("source", name).glob("*.ipynb"))):
            return name
        if len(begun := [full for full in names if name and full.startswith(name)]) != 1:
            raise ValueError(
                f"{name} is not the name of one assignment. This course has: {', '.join(names)}."
            )
        return begun[0]

    def book(self) -> Any:
        # For a new gradebook nbgrader runs alembic, which is off the PATH unless the environment is active.
        scripts = sysconfig.get_path("scripts")
        if scripts not in os.get_exec_path():
            os.environ["PATH"] = os.pathsep.join([*os.get_exec_path(), scripts])
        return Gradebook(self.layout.db_url, self.layout.course_id)

    @contextmanager
    def in_use(self) -> Iterator[None]:
        """Keep a second run out, by a lock that ends with the process, and read the record."""
        self.own.mkdir(exist_ok=True)
        try:
            lock = filelock.FileLock(self.own / "lock").acquire(blocking=False)
        except filelock.Timeout as error:
            raise ValueError(f"Another fmlearn command is at work in {self.root}. Let it end.") from error
        with lock:
            path = self.own / "record.json"
            try:
                self.record = json.loads(path.read_bytes()) if path.exists() else {}
            except ValueError as error:
                raise ValueError(f"{path} is damaged. Delete it: the marks are not in it.") from error
            yield

    def entry(self, name: str, student: str) -> dict[str, Any]:
        """What has been collected, graded and written for one student, and what there was to say of it."""
        return self.record.setdefault("work", {}).setdefault(name, {}).setdefault(student, {})

    def save(self) -> None:
        write(self.own / "record.json", json.dumps(self.record).encode())

    def replace(self, folder: Path, files: Mapping[str, bytes]) -> None:
        """Give a folder new contents all at once, and keep the old ones under ``replaced``."""
        staged = self.own / "staged"
        if staged.exists():
            rmtree(str(staged))
        for name, content in files.items():
            write(staged / name, content)
        folder.parent.mkdir(parents=True, exist_ok=True)
        if folder.exists():
            kept = self.replaced(folder)
            kept.mkdir(parents=True, exist_ok=True)
            folder.rename(next(path for k in count(1) if not (path := kept / str(k)).exists()))
        staged.rename(folder)

    def replaced(self, folder: Path) -> Path:
        return self.root / "replaced" / os.path.relpath(folder, self.root).replace("..", "up")


def write(path: Path, content: bytes) -> None:
    """Write a file whole, in a folder that may be new."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.exists():
        path.chmod(0o644)  # nbgrader leaves files read-only, and Windows will not replace those
    write_whole(path, content)


def safe_name(name: str) -> str:
    """A name that any system allows for one file. Different names stay different."""
    name = re.sub(
        r'[\x00-\x1f<>:"/\\|?*\[\]~\ud800-\udfff]|^[. ]|[. ]$', lambda bad: f"~{ord(bad[0]):02X}", name
    )
    return name if len(name.encode()) < 200 else f"{name[:20]}~{digest(name)[:8]}~{name[-20:]}"


def digest(*parts: object) -> str:
    """A fingerprint of texts, numbers and bytes, and of lists and dictionaries of them."""
    text = json.dumps(parts, sort_keys=True, default=lambda content: hashlib.sha256(content).hexdigest())
    return hashlib.sha256(text.encode()).hexdigest()[:24]


def describe(error: BaseException) -> str:
    """An exception in one line."""
    return ": ".join([type(error).__name__, *str(error).strip().splitlines()[:1]])
