"""The ``fmlearn`` command. Each subcommand imports what it needs, so that ``--help`` is instant."""

from __future__ import annotations

import argparse
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NoReturn

from fmlearn import __version__
from fmlearn._classroom.commands import add_classroom_commands
from fmlearn._quiz.command import add_quiz_command
from fmlearn._report.unsupported import ONE_FILE
from fmlearn._report.words import printable
from fmlearn.language import LANGUAGES

_INSTEAD_OF_TWICE = {
    "score": "To compare two models, give the second with --versus. For per-class probabilities, use scikit-learn",
    "predicted": "To compare two models, give the second with --versus",
    "by": "To cross two columns, join their values in one column first",
}


class _Once(argparse.Action):
    """Refuse an option that is given two values, where argparse would keep the last in silence."""

    given = False

    def __call__(self, parser: Any, namespace: Any, value: Any, option: str | None = None) -> None:
        if self.given and value != getattr(namespace, self.dest):
            parser.error(f"{option} was given twice. {_INSTEAD_OF_TWICE.get(self.dest, 'Give it once')}")
        self.given = True
        setattr(namespace, self.dest, value)


class _Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.register("action", None, _Once)

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {printable(message)}. See {self.prog} --help.\n")


def _path(text: str) -> Path:
    return Path(os.path.expanduser(text))  # not every shell expands ~


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="fmlearn", description="A course on judging a classifier, and its tools.")
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    start = commands.add_parser(
        "start",
        help="copy the lessons to a folder of yours, and open the first",
        description="Copy the lessons to a folder, or bring it up to date, and open JupyterLab there. "
        "Your work moves into each lesson's new edition, and your earlier file is kept.",
    )
    start.set_defaults(run=_start)
    start.add_argument(
        "folder",
        type=_path,
        nargs="?",
        metavar="FOLDER",
        help="default: the course folder that you are in, or else fmlearn-course",
    )
    start.add_argument(
        "--language",
        choices=LANGUAGES,
        help="en for English, or zh for Simplified Chinese; the folder remembers it",
    )
    start.add_argument("--no-launch", action="store_true", help="copy the lessons, and stop there")
    start.add_argument(
        "--fresh",
        action="append",
        default=[],
        metavar="NN",
        help="begin lesson NN again, and keep your old copy in earlier-copies; may be repeated",
    )

    report = commands.add_parser(
        "report",
        help="judge a model from a file of its predictions",
        description="Judge a model from a table with a true label and a score, or a predicted label, in each row.",
    )
    report.set_defaults(run=_report)
    add = report.add_argument
    add(
        "file", type=_path, metavar="FILE", help="CSV, TSV, xlsx, JSON Lines or Parquet; .gz too; - for stdin"
    )
    add = report.add_argument_group("columns").add_argument
    add("--label", metavar="COLUMN", help="the true labels (default: label)")
    add("--score", metavar="COLUMN", help="the scores, high for the positive class (default: score)")
    add("--predicted", metavar="COLUMN", help="predicted labels, of two or more classes, in place of scores")
    add(
        "--predicted-probability",
        metavar="COLUMN",
        help="with --predicted, the probability of the predicted class",
    )
    add("--group", metavar="COLUMN", help="the independent units, such as patients; intervals respect them")
    add("--by", metavar="COLUMN", help="subgroups, each of which gets a row of figures")
    add("--weight", metavar="COLUMN", help="sampling weights: how many cases each row stands for")
    add("--versus", metavar="COLUMN", help="a rival's scores or predicted labels, to compare with")
    add("--versus-predicted", metavar="COLUMN", help="the rival's labels, if --versus is their probability")
    add = report.add_argument_group("judging").add_argument
    add("--positive", metavar="VALUE", help="the positive label, unless it is 1 or true")
    add("--threshold", type=float, metavar="T", help="predict positive when the score is T or more")
    add("--versus-threshold", type=float, metavar="T", help="the rival's threshold")
    add("--prevalence", type=float, metavar="P", help="the share of positives in use, such as 0.02")
    add(
        "--require",
        action="append",
        metavar="EXPR",
        help='such as "auc>=0.7": exit with status 3 unless the whole interval meets it; may be repeated',
    )
    add("--independent", action="store_true", help="the rows are independent, though some seem to repeat")
    add(
        "--codes",
        choices=["drop", "keep"],
        help="drop the rows with a failure code such as -1 or -999, or keep every score as it stands",
    )
    add = report.add_argument_group("output").add_argument
    add("--json", action="store_true", help="print JSON instead of text")
    add("--html", type=_path, metavar="OUT", help="also write the report as one HTML file")
    add = report.add_argument_group("reading the file").add_argument
    add("--format", choices=["csv", "xlsx", "jsonl", "parquet"], help="where the file's name does not tell")
    add("--decimal", choices=["point", "comma"], help="the decimal mark, where 1,234 could be read two ways")
    add("--encoding", default="utf-8-sig", metavar="NAME", help="the text's encoding, if it is not UTF-8")
    add("--sheet", metavar="NAME", help="the sheet to read, if several have the columns")
    add("--no-quotes", dest="quotes", action="store_false", help="take quotation marks for ordinary text")

    add_classroom_commands(commands, _path)
    add_quiz_command(commands, _path)
    return parser


def _start(options: argparse.Namespace) -> None:
    from fmlearn._course import choose_folder, choose_language, copy_lessons, open_in_jupyterlab
    from fmlearn._learner.languages import speaking

    folder = choose_folder(options.folder)
    with speaking(choose_language(folder, options.language)):
        for line in copy_lessons(folder, options.fresh):
            print(line, flush=True)
        if not options.no_launch:
            open_in_jupyterlab(folder)


def _report(options: argparse.Namespace) -> int:
    from fmlearn._report.command import run

    return run(options)


def main(argv: Sequence[str] | None = None) -> int:
    """Run a subcommand and return the exit status. A user's mistake ends in one line on stderr."""
    parser = _parser()
    options, extra = parser.parse_known_args(argv)
    if extra and options.run is _report and os.path.isfile(extra[0]):
        parser.error(ONE_FILE.removesuffix("."))
    if extra:
        parser.error(f"unrecognized arguments: {' '.join(extra)}")
    if isinstance(sys.stdout, io.TextIOWrapper):  # a label may hold characters that the terminal lacks
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        return options.run(options) or 0
    except BrokenPipeError:  # the reader, such as head, has seen enough
        return 1
    except (ValueError, OSError) as error:
        message = str(error)
        if isinstance(error, OSError) and error.filename:
            message = f"{error.filename}: {error.strerror}."
        print("fmlearn:", printable(" ".join(message.splitlines())), file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
