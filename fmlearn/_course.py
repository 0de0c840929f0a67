"""Give a learner their own copy of the lessons, keep it up to date, and open it."""

from __future__ import annotations

import hashlib
import json
import os
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from fmlearn._learner import EARLIER, PRACTICE, RECORD
from fmlearn._learner.editions import fingerprint, learners_copy, translation_of
from fmlearn._learner.files import as_notebook, write_whole
from fmlearn._learner.languages import for_jupyterlab, language_of
from fmlearn._learner.upgrade import upgrade
from fmlearn.language import LANGUAGES, MARKER, VARIABLE, current, tr

_PACKAGE = Path(__file__).resolve().parent
#: The notebooks are inside an installed package, and beside it in a checkout.
NOTEBOOKS = _PACKAGE / "_notebooks" if (_PACKAGE / "_notebooks").is_dir() else _PACKAGE.parent / "notebooks"
FORMAT = 3
DEFAULT_FOLDER = "fmlearn-course"


def choose_folder(asked: Path | None) -> Path:
    """The folder to use. Inside a course folder it is that one, unless the learner names another."""
    here, folder = Path.cwd(), asked or Path(DEFAULT_FOLDER)
    if _is_course(folder) and (asked or not _is_course(here)):
        return folder
    around = next(filter(_is_course, [here, *here.parents]), None)
    # A command that is repeated from the shell's history names the folder that the learner is now in.
    if around and (asked is None or str(asked) in (".", around.name)):
        return around
    return folder


def choose_language(folder: Path, asked: str | None) -> str:
    """The language that was asked for, or else the folder's own. A new folder takes that of the environment."""
    if asked:
        return asked
    return language_of(folder) if _is_course(folder) else os.environ.get(VARIABLE) or "en"


def _is_course(folder: Path) -> bool:
    if os.path.isfile(folder / RECORD):
        return True
    # Version 1 had no record. It had 23 pairs of files, as has a clone, which also has the assignments.
    pairs = [path for path in folder.glob("[0-9][0-9]_*.py") if (NOTEBOOKS / path.name).exists()]
    pairs = [path for path in pairs if path.with_suffix(".ipynb").exists()]
    return len(pairs) > 11 and folder.name != EARLIER and not (folder / "assignments").exists()


def copy_lessons(folder: Path, fresh: Sequence[str] = ()) -> Iterator[str]:
    """Bring ``folder`` up to date, with the ``fresh`` lessons begun again, and say what was done."""
    sources = sorted(NOTEBOOKS.glob("[0-9][0-9]_*.py"))
    again = {_named(name, sources) for name in fresh}
    if folder.exists() and folder.samefile(NOTEBOOKS):
        yield tr("{folder} holds the course's own notebooks, which are left as they are.", folder=folder)
        return
    folder.mkdir(parents=True, exist_ok=True)
    record = _read_record(folder / RECORD)
    if current() != "en" or (folder / MARKER).exists():
        write_whole(folder / MARKER, f"{current()}\n".encode())
    done: dict[str, list[str]] = defaultdict(list)
    for source in sources:
        notebook, script = learners_copy(source)
        before = json.dumps(record)
        try:
            outcome = yield from upgrade(folder / f"{source.stem}.ipynb", notebook, fresh=source in again)
            done[outcome].append(source.name[:2])
            _update_script(folder / source.name, script, record["scripts"])
        except PermissionError as error:  # as when another program on Windows has the file open
            if not (folder / f"{source.stem}.ipynb").exists():
                raise
            yield tr(
                "Lesson {number} must wait for the next start: {file} is in use or protected.",
                number=source.name[:2],
                file=error.filename,
            )
        record["format"] = FORMAT
        if json.dumps(record) != before:
            write_whole(folder / RECORD, record)
    _update_practice(folder / PRACTICE)
    yield from _summary(folder, done, len(sources))


def _update_practice(path: Path) -> None:
    """Add the practice notebook, or change its language. One that the learner has changed is left as it is."""
    ours = {language: translation_of(NOTEBOOKS / PRACTICE, language).read_bytes() for language in LANGUAGES}
    wanted = ours.pop(current())
    if os.path.lexists(path):
        theirs = as_notebook(path.read_bytes()) if path.is_file() else None
        in_other_languages = [fingerprint(json.loads(each)) for each in ours.values() if each != wanted]
        if not theirs or fingerprint(theirs) not in in_other_languages:
            return
    write_whole(path, wanted)


def _summary(folder: Path, done: dict[str, list[str]], lessons: int) -> Iterator[str]:
    updated, merged, added = (", ".join(done[outcome]) for outcome in ("updated", "merged", "added"))
    if updated:
        yield tr("Updated what you had not changed: {numbers}.", numbers=updated)
    if merged:
        yield tr("Moved your work into the new edition: {numbers}.", numbers=merged)
        yield "  " + tr(
            "Read the note at the top of each. Your earlier files are in {folder}.", folder=folder / EARLIER
        )
        yield "  " + tr("If one is still open in JupyterLab, choose File > Reload Notebook from Disk.")
    count = len(done["added"])
    if count == lessons:
        yield tr("Added {count} lessons to {folder}.", count=count, folder=folder)
    elif count > 1:
        yield tr("Added {count} lessons to {folder}: {numbers}.", count=count, folder=folder, numbers=added)
    elif count:
        yield tr("Added 1 lesson to {folder}: {number}.", folder=folder, number=added)
    else:
        yield tr("Your lessons are ready in {folder}.", folder=folder)
    if _is_course(inner := folder / DEFAULT_FOLDER):
        yield tr(
            "There is a second course folder inside it. To use that one, run: fmlearn start {folder}",
            folder=inner,
        )


def _named(name: str, sources: list[Path]) -> Path:
    for source in sources:
        if Path(name).stem.zfill(2) in (source.name[:2], source.stem):
            return source
    raise ValueError(tr("There is no lesson {name!r}. Give its number, as in --fresh 06.", name=name))


def _read_record(path: Path) -> dict[str, Any]:
    """The digest of each .py that we wrote. Format 2 also had a key that is no longer needed."""
    try:
        record = json.loads(path.read_bytes())
        if record["format"] <= FORMAT:
            return {"format": record["format"], "scripts": dict(record["scripts"])}
    except (FileNotFoundError, ValueError, TypeError, KeyError):  # it holds nothing of the learner's
        return {"format": FORMAT, "scripts": {}}
    raise ValueError(
        tr(
            "{folder} was made by a later fmlearn than this one. Upgrade, and start again.",
            folder=path.parent,
        )
    )


def _update_script(path: Path, new: bytes, written: dict[str, str]) -> None:
    """Write the lesson's .py, unless the learner has changed the one that is there."""
    old = path.read_bytes() if path.exists() else b""
    if old in (b"", new) or hashlib.sha256(old).hexdigest() == written.get(path.stem):
        if old != new:
            write_whole(path, new)
        written[path.stem] = hashlib.sha256(new).hexdigest()


def open_in_jupyterlab(folder: Path) -> None:
    """Run JupyterLab in ``folder``, on the first lesson, until the learner stops it."""
    first = min(NOTEBOOKS.glob("00_*.ipynb"))
    options, environment = for_jupyterlab(current())
    command = [
        *(sys.executable, "-m", "jupyterlab", f"--LabApp.default_url=/lab/tree/{first.name}"),
        # Installing turns the extension on, but an editable install may be older than the extension.
        "--ServerApp.contents_manager_class=fmlearn._learner.lab.Contents",
        *options,
    ]
    if hasattr(os, "geteuid") and os.geteuid() == 0:  # as in most containers
        command.append("--allow-root")
    with subprocess.Popen(command, cwd=folder, env=environment) as lab:
        while lab.returncode is None:
            try:
                lab.wait()
            except KeyboardInterrupt:  # JupyterLab hears Ctrl-C too, and asks before it stops
                continue
    if lab.returncode:
        raise OSError(
            tr(
                "JupyterLab stopped with status {status}. Your lessons are in {folder}.",
                status=lab.returncode,
                folder=folder,
            )
        )
