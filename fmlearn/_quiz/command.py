"""The arguments of ``fmlearn quiz``, and the writing of its output."""

from __future__ import annotations

import argparse
import os
import secrets
import shutil
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

from fmlearn import language

#: For each format: the module that writes it, how the output's name must end, and what to do with the output.
_FORMATS = {
    "moodle": ("moodle", ".xml", "In Moodle, import it into the question bank as Moodle XML."),
    "qti": ("qti", ".zip", "In Canvas, import it as a QTI .zip file."),
    "print": ("paper", "", "Print the papers from a browser. Keep key.html to yourself."),
}


def add_quiz_command(commands: Any, path: Callable[[str], Path]) -> None:
    quiz = commands.add_parser(
        "quiz",
        help="make a quiz for Moodle, for Canvas or on paper",
        description="Make a quiz from the practice questions, with fresh numbers. Nothing is ever overwritten.",
    )
    quiz.set_defaults(run=_run)
    add = quiz.add_argument
    add("lessons", metavar="LESSONS", help="such as 04, 01-10 or 02,05-07")
    add("--format", required=True, choices=list(_FORMATS), help="qti is for Canvas")
    add("--out", required=True, type=path, metavar="PATH", help="a new .xml, .zip or folder, by the format")
    add(
        "--versions",
        type=int,
        default=10,
        metavar="N",
        help="versions of each question, or papers (default: 10)",
    )
    add("--questions", type=int, metavar="K", help="draw this many kinds of question (default: take all)")
    add("--seed", metavar="PHRASE", help="a secret that decides the numbers (default: a new one)")
    add("--language", choices=language.LANGUAGES, help="of the quiz; zh is Simplified Chinese (default: en)")


def _check_place(out: Path, form: str) -> None:
    ending = _FORMATS[form][1]
    if os.path.lexists(out):
        raise ValueError(f"{out} exists already, and nothing is overwritten. Give --out a new name.")
    if not out.parent.is_dir():
        raise ValueError(f"There is no folder {out.parent} to write {out.name} in.")
    if ending and out.suffix.lower() != ending:
        raise ValueError(f"With --format {form}, the name after --out must end in {ending}.")
    if not ending and out.suffix.lower() in (".pdf", ".html", ".docx", ".zip", ".xml"):
        raise ValueError(f"--format print writes a folder of pages to print. Leave out the {out.suffix}.")


def _write_new(out: Path, content: bytes | dict[str, bytes]) -> None:
    """Write a file, or a folder of files. A failure leaves no part of it behind."""
    if isinstance(content, bytes):
        out.touch(exist_ok=False)
    else:
        out.mkdir()
    try:
        for name, data in ({"": content} if isinstance(content, bytes) else content).items():
            (out / name).write_bytes(data)
    except BaseException:
        shutil.rmtree(out) if out.is_dir() else out.unlink()
        raise


def _run(options: argparse.Namespace) -> None:
    if options.language:  # before the questions are imported, since their titles are translated then
        os.environ[language.VARIABLE] = options.language
    from fmlearn._quiz.quiz import draw

    module, _, advice = _FORMATS[options.format]
    _check_place(options.out, options.format)
    try:
        writer = import_module(f"fmlearn._quiz.{module}")
    except ModuleNotFoundError as error:
        raise ValueError(
            f'This needs {error.name}. Install it with: pip install "PATH[teach]", '
            "where PATH is your copy of fmlearn's repository, or its wheel."
        ) from error
    seed = secrets.token_hex(8) if options.seed is None else options.seed
    quiz = draw(options.lessons, options.versions, options.questions, seed)
    _write_new(options.out, writer.write(quiz))
    print(f"Wrote {options.out}. Questions: {len(quiz.versions)}. Versions of each: {options.versions}.")
    print(advice)
    for kind in quiz.repeating():
        print(f"Some versions of this question are the same: {kind.lesson} {kind.title}.")
    if language.current() != "en" and (lessons := quiz.partly_english()):
        print(f"Some or all of the questions of these lessons are still in English: {', '.join(lessons)}.")
    if options.seed is None:
        print(f"To make the same quiz again, add --seed {seed}")
