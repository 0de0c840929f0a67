"""Put a learning platform's download into the course's folder of submissions."""

from __future__ import annotations

import io
import re
import unicodedata
import zipfile
from collections import defaultdict
from collections.abc import Container, Mapping
from dataclasses import dataclass, replace
from itertools import chain, count
from pathlib import Path
from typing import IO

from fmlearn._classroom.assignment import STAMPS, Assignment, NotGradable, OtherAssignment
from fmlearn._classroom.course import digest, safe_name
from fmlearn._classroom.platforms import Origin, origins
from fmlearn._classroom.roster import Roster

#: The most that a download, and a student's own zip within it, may hold when unpacked, in megabytes.
DOWNLOAD_MB, STUDENT_ZIP_MB = 1000, 100
_LITTER = re.compile(
    r"(^|/)(__MACOSX/|\.ipynb_checkpoints/|__pycache__/|\._|(\.DS_Store|Thumbs\.db|desktop\.ini)$)"
)


@dataclass
class _Bundle:
    """One student's files as they will be kept, the upload that counts, and the fault if none can be graded."""

    files: dict[str, bytes]
    notes: list[str]
    source: Origin
    fault: NotGradable | None = None


def collect(assignment: Assignment, download: Path, roster: Roster) -> dict[str, str]:
    """File each student's work, unless it has been collected before. Return each path left out, with the reason."""
    if download.name == f"{assignment.name}-feedback.zip":
        raise ValueError(f"{download} is the feedback that goes to the platform, and not a download from it.")
    course, files = assignment.course, _read(download)
    pattern = course.config.FileNameCollectorPlugin.get("named_regexp", "")
    found = origins(files, assignment.name, pattern)
    known = {path: origin for path, origin in found.items() if origin}
    if not known:
        example = f", such as {next(iter(files))}," if files else ""
        raise ValueError(
            f"No file in {download}{example} is named as Canvas, Moodle or Blackboard names them. "
            f"Name each STUDENT--{assignment.name}.ipynb."
        )
    nameless = f"their names do not say whose they are. Name them STUDENT--{assignment.file}"
    unplaced = {path: nameless for path in found if path not in known}
    students = roster.place(known)
    clashes = _clashes(known, students)
    uploads = defaultdict(list)
    for path, student in students.items():
        if student in clashes:
            unplaced[path] = (
                f"they may be different people's, and would share the id {student}. Rename them, remove the "
                "older version, or correct named_regexp in nbgrader_config.py"
            )
        else:
            uploads[student].append((known[path], files[path]))
    for student, theirs in uploads.items():  # a receipt is kept only where it is all that there is
        receipts = [(replace(origin, file="receipt.txt"), content) for origin, content in theirs]
        uploads[student] = [upload for upload in theirs if upload[0].file] or receipts
    bundles = {student: _bundle(assignment, theirs) for student, theirs in uploads.items()}
    faults = [bundle.fault for bundle in bundles.values()]
    if all(faults) and (other := next((f for f in faults if isinstance(f, OtherAssignment)), None)):
        raise ValueError(f"Nothing in {download} is {assignment.name}, and nothing was collected. {other}")
    for student in clashes:
        course.entry(assignment.name, student)["passed over"] = [
            "The last download had files from several senders for this id, and they were not collected."
        ]
    course.save()
    for student, bundle in bundles.items():
        _file(assignment, student, [origin for origin, _ in uploads[student]], bundle)
    course.save()
    return unplaced


def use_version(assignment: Assignment, student: str, file: str) -> None:
    """Grade this one of the student's files, until they hand in again."""
    course = assignment.course
    if student not in course.handed_in(assignment.name):
        raise ValueError(f"{student} has not handed in {assignment.name}. Give the id as the table has it.")
    folder = course.folder("submitted", assignment.name, student)
    files = course.files(folder, scripts=True)
    if file not in files:
        raise ValueError(f"{student} has no file {file}. There are: {', '.join(files)}.")
    assignment.choose({file: files[file]})
    if files[file] != files.get(assignment.file):
        course.replace(folder, _put_first(assignment, files, file))
        course.entry(assignment.name, student)["state"] = None
        course.save()


def _read(download: Path) -> dict[str, bytes]:
    if download.is_dir():
        paths = {
            f"{download.resolve().name}/{path.relative_to(download).as_posix()}": path
            for path in download.rglob("*")
        }
        paths = {
            name: path for name, path in sorted(paths.items()) if path.is_file() and not _LITTER.search(name)
        }
        _check_size(download, sum(path.stat().st_size for path in paths.values()), DOWNLOAD_MB)
        files = {name: path.read_bytes() for name, path in paths.items()}
    elif download.suffix == ".ipynb":
        files = {download.name: download.read_bytes()}
    else:
        try:
            with download.open("rb") as stream:  # Canvas and macOS write UTF-8 names without saying so
                files = _unzip(stream, download, DOWNLOAD_MB, "utf-8")
        except UnicodeDecodeError as error:
            raise ValueError(
                f"The names in {download} are not in UTF-8. Unzip it, and give the folder."
            ) from error
        except zipfile.BadZipFile as error:
            hint = " A sheet of marks goes after --sheet." if download.suffix == ".csv" else ""
            raise ValueError(f"{download} is not a zip file or a folder, or is incomplete.{hint}") from error
    return {unicodedata.normalize("NFC", name): content for name, content in files.items()}


def _unzip(stream: IO[bytes], label: object, limit: int, encoding: str | None = None) -> dict[str, bytes]:
    """A zip's files, in memory. No path in it is ever used as a path on disk."""
    files: dict[str, bytes] = {}
    with zipfile.ZipFile(stream, metadata_encoding=encoding) as archive:
        _check_size(label, sum(member.file_size for member in archive.infolist()), limit)
        for member in archive.infolist():
            name = member.filename.replace("\\", "/")
            if name.endswith("/") or _LITTER.search(name):
                continue
            if member.flag_bits & 1:
                raise ValueError(f"{label} needs a password. Unzip it, and give the folder.")
            try:
                with archive.open(member) as file:
                    content = file.read(member.file_size + 1)
            except (
                Exception
            ):  # each method of compression has its own error, and the other files may be sound
                content = b"damaged"
            files[_unused(name, files)] = content
    return files


def _check_size(label: object, size: int, limit: int) -> None:
    if size > limit * 1e6:
        raise ValueError(
            f"{label} holds {size / 1e6:,.0f} MB, and the limit is {limit:,} MB. Give it in parts."
        )


def _clashes(known: Mapping[str, Origin], students: Mapping[str, str]) -> set[str]:
    """The ids that notebooks from different senders would share. Some disks do not tell Ann from ann."""
    senders = defaultdict(set)
    for path, origin in known.items():
        if origin.number or origin.file.lower().endswith((".ipynb", ".zip")):
            senders[students[path].casefold()].add(origin.sender)
    return {student for student in students.values() if len(senders[student.casefold()]) > 1}


def _unused(name: str, taken: Container[str], tag: str = "") -> str:
    """``name``, or if that is taken then "name (tag)", "name (tag 2)" and so on."""
    stem, dot, suffix = name.rpartition(".") if "." in name else (name, "", "")
    tags = chain([tag] if tag else [], (f"{tag} {k}".strip() for k in count(2)))
    names = chain([name], (f"{stem} ({tag}){dot}{suffix}" for tag in tags))
    return next(name for name in names if name not in taken)


def _bundle(assignment: Assignment, uploads: list[tuple[Origin, bytes]]) -> _Bundle:
    files: dict[str, bytes] = {}
    sources: dict[str, Origin] = {}
    notes = []
    uploads = sorted(uploads, key=lambda upload: -upload[0].order)
    latest = uploads[0][0]
    for origin, content in uploads:
        inside = {origin.file: content}
        if origin.file.lower().endswith(".zip"):
            try:
                inside = _unzip(io.BytesIO(content), origin.file, STUDENT_ZIP_MB)
            except Exception:  # a damaged zip can fail in any way
                notes.append(f"{origin.file} is damaged, has a password, or holds over {STUDENT_ZIP_MB} MB.")
        for path, content in inside.items():
            name = safe_name(path.rpartition("/")[2])
            if files.get(name) != content:
                name = _unused(name, {*files, *STAMPS}, "earlier" if origin.order < latest.order else "")
                files[name], sources[name] = content, origin
    try:
        chosen = assignment.choose(files, {name: origin.order for name, origin in sources.items()}).file
    except NotGradable as fault:
        return _Bundle(files, notes, latest, fault)
    if sum(name.endswith(".ipynb") for name in files if name != chosen):
        return _Bundle(_put_first(assignment, files, chosen), notes, sources[chosen])
    files[assignment.file] = files.pop(chosen)
    return _Bundle(files, notes, sources[chosen])


def _put_first(assignment: Assignment, files: Mapping[str, bytes], chosen: str) -> dict[str, bytes]:
    """Copy one version to the assignment's name, by which nbgrader knows it, and lose no other."""
    kept = dict(files)
    if chosen != assignment.file:
        former = kept.pop(assignment.file, None)
        if former is not None and former not in kept.values():
            kept[_unused(assignment.file, files, "as handed in")] = former
    return kept | {assignment.file: files[chosen]}


def _file(assignment: Assignment, student: str, sent: list[Origin], bundle: _Bundle) -> None:
    course, files, source = assignment.course, bundle.files, bundle.source
    folder = course.folder("submitted", assignment.name, student)
    entry = course.entry(assignment.name, student)
    order, late = max(origin.order for origin in sent), any(origin.late for origin in sent)
    notes = bundle.notes + ["Canvas marks it late."] * late
    seen, mark, held = entry.setdefault("seen", []), digest(files, order), course.files(folder, scripts=True)
    same = bool(held) and seen[-1:] == [mark]
    behind = 0 < order < entry.get("order", 0) and source.platform == entry["platform"]
    entry["passed over"] = []
    if held and (behind or (mark in seen and not same)):
        entry["passed over"] = ["The last download held an older version, and was passed over."]
        return
    entry["refused"] = []
    if source.platform == "Canvas" and source.order and not source.quiz:  # where the feedback goes
        entry["upload"] = [source.number, source.order, Path(source.file).suffix.lower()]
    if same:  # so a file that the teacher has mended or chosen stays
        entry["collected"] = notes
        return
    if bundle.fault and any(name.endswith(".ipynb") for name in held) and "fault" not in entry:
        entry["refused"] = [f"The earlier version stands, since the new one cannot be graded: {bundle.fault}"]
        entry |= {"order": order, "platform": source.platform}
        return
    sender = source.sender.rpartition("/")[2]
    if held and not source.platform and entry.get("sender", sender) != sender:
        notes.append(
            f"This came from {sender}, and replaced work from {entry['sender']}. Is that one person?"
        )
    if files != {name: content for name, content in held.items() if name not in STAMPS}:
        course.replace(folder, files or {"empty": b""})
        entry["state"] = None
    seen.append(mark)
    entry |= {"order": order, "platform": source.platform, "sender": sender, "collected": notes}
