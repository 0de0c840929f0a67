"""Make an nbgrader course folder, or add to one, and overwrite nothing."""

from __future__ import annotations

import hashlib
import logging
import shutil
import tempfile
from collections.abc import Iterator
from importlib.util import find_spec
from logging.handlers import BufferingHandler
from pathlib import Path
from typing import Any

from fmlearn._classroom.masters import find_masters, source_files
from fmlearn._course import NOTEBOOKS

MASTERS = NOTEBOOKS / "assignments"
_SETTINGS = Path(__file__).with_name("nbgrader_config.txt")


def make_course(folder: Path, secret: str | None = None, masters: Path | None = None) -> Iterator[str]:
    """Add and release the assignments that ``folder`` lacks, and say what was done."""
    if find_spec("nbgrader") is None:
        raise ValueError(
            'This needs nbgrader. Install it with: pip install "PATH[teach]", '
            "where PATH is your copy of fmlearn's repository, or its wheel."
        )
    if secret is not None and not secret.strip():
        raise ValueError("The seed is empty. Give a secret phrase, or leave out --seed for the public data.")
    secret = secret or ""
    record, digest = folder / ".seed-digest", hashlib.sha256(f"seed:{secret}".encode()).hexdigest()
    if record.exists() and record.read_text().strip() != digest:
        raise ValueError(
            f"{folder} was made with a different --seed, and its data and marks depend on that. "
            "Nothing was changed. Repeat the first choice of seed, or name a new folder."
        )
    # Every master is read before anything is written.
    sources = {name: source_files(path, secret) for name, path in find_masters(masters or MASTERS).items()}

    folder.mkdir(parents=True, exist_ok=True)
    settings = folder / "nbgrader_config.py"
    if not settings.exists():
        shutil.copyfile(_SETTINGS, settings)
    elif settings.read_bytes() != _SETTINGS.read_bytes():
        yield f"Kept your {settings.name}. The settings that the assignments expect are in {_SETTINGS}."
    course = _course(settings.resolve())
    for name, files in sources.items():
        report = _add(course, name, files)
        if not record.exists():
            record.write_text(digest)
        yield report
    yield f"The students' files are in {folder / course.release_directory}. Keep the rest of {folder} private."
    if not secret and not masters:
        yield "With no --seed, the data and the numeric answers are those that anyone can make."


def _course(settings: Path) -> Any:
    from nbgrader.coursedir import CourseDirectory
    from traitlets.config import PyFileConfigLoader

    try:
        config = PyFileConfigLoader(str(settings)).load_config()
    except Exception as error:  # the teacher's own code
        raise ValueError(f"{settings} cannot be read: {type(error).__name__}: {error}") from error
    config.CourseDirectory.root = str(settings.parent)
    return CourseDirectory(config=config)


def _add(course: Any, name: str, files: dict[Path, bytes]) -> str:
    from nbgrader.api import Gradebook

    source, release = (
        Path(course.format_path(step, ".", name))
        for step in (course.source_directory, course.release_directory)
    )
    with Gradebook(course.db_url, course.course_id) as book:
        entry = next((entry for entry in book.assignments if entry.name == name), None)
        known, graded = bool(entry and entry.notebooks), bool(entry and entry.submissions)

    new = not source.exists()
    if new and (known or release.exists()):
        return f"Left {name} alone: it was released before, and its source has been removed."
    if release.exists() or graded:
        if known and release.exists():
            return f"Kept {name}."
        lack = "it has no student version" if known else "the gradebook does not know it"
        return f"Kept {name}, but {lack}. To mend that: nbgrader generate_assignment {name} --force"

    if new:
        _write_whole(source, files)
    try:
        _release(course, name)
    except BaseException:  # take back only what this run made, so that the next can start afresh
        shutil.rmtree(release, ignore_errors=True)
        if new:
            shutil.rmtree(source)
        with Gradebook(course.db_url, course.course_id) as book:
            if entry is None and name in [entry.name for entry in book.assignments]:
                book.remove_assignment(name)
        raise
    return f"Released {name}." if new else f"Released {name} from your source."


def _write_whole(folder: Path, files: dict[Path, bytes]) -> None:
    """An interrupted run leaves no half-written folder to be taken for the teacher's."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".") as scratch:
        for name, content in files.items():
            path = Path(scratch, folder.name, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        Path(scratch, folder.name).rename(folder)


def _release(course: Any, name: str) -> None:
    """Do what ``nbgrader generate_assignment`` does, and turn its log of a failure into one line."""
    from nbgrader.converters import GenerateAssignment, NbGraderException

    log, errors = logging.Logger(name, logging.ERROR), BufferingHandler(1000)
    log.addHandler(errors)
    course.assignment_id = name
    try:
        GenerateAssignment(coursedir=course, config=course.config, log=log).start()
    except NbGraderException as error:
        traces = [text for record in errors.buffer if (text := record.getMessage()).startswith("Traceback")]
        cause = traces[0].strip().splitlines()[-1] if traces else error
        raise ValueError(f"nbgrader cannot release {name}: {cause}") from error
