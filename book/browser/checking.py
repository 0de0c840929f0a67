"""Run a reader's answer, and hand it to the lesson's own checker."""

import ast
import io
import json
import math
import sys
import traceback
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from functools import cache, wraps
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np

import fmlearn as fm
from book.browser.cells import Task, task_in
from book.browser.earlier import Earlier, globals_of, supply, trace
from fmlearn.exercises import Derive, Feedback, caret, exercise
from fmlearn.language import tr

FILE = "your answer"
MOST_PRINTED = 4000
_MORE = tr("… and more, which is not shown.")
DIRECTIONS = {"hint": tr("There are hints below."), "blank": tr("Replace each `...` with your answer.")}


class _Printed(io.StringIO):
    """Keeps only the first of what is printed, since a loop may print for ever."""

    def write(self, text: str) -> int:
        if (room := MOST_PRINTED - self.tell()) >= 0:
            super().write(text if len(text) <= room else f"{text[:room]}\n{_MORE}")
        return len(text)


@cache
def _context(lesson: str, name: str) -> tuple[Task, Earlier]:
    cells = json.loads(Path(__file__).with_name("cells.json").read_text("utf-8"))[lesson]
    at, task = next((at, task) for at, task in enumerate(map(task_in, cells)) if task and task.name == name)
    return task, trace(cells[:at])


def prepare(lesson: str, name: str) -> None:
    """Do the slow part of a first check, while the reader is still typing."""
    _context(lesson, name)
    judge = getattr(import_module(f"fmlearn.exercises.lesson{lesson}"), name)
    if isinstance(judge, Derive):  # this fetches SymPy, and the parts that it imports only when first used
        judge.check(judge.answer)


def check(lesson: str, name: str, code: str) -> dict[str, str]:
    """The status, the feedback in Markdown, what the code printed, and the first error that it raised."""
    task, earlier = _context(lesson, name)
    exercise._DIRECTIONS.update(DIRECTIONS)
    ex, printed, errors = import_module(f"fmlearn.exercises.lesson{lesson}"), _Printed(), []
    judge = getattr(ex, name)
    sys.stdin = io.StringIO()
    with redirect_stdout(printed), redirect_stderr(printed):
        try:
            names = {"__name__": "__main__", "np": np, "fm": fm, "math": math, "ex": ex}
            if isinstance(judge, Derive):  # its symbols serve even if the reader has deleted their line
                names |= {s: import_module("sympy").Symbol(s, positive=True) for s in judge.symbols.split()}
            _run(code, names, earlier)
            if absent := globals_of(task.answer)[0] - names.keys():
                advice = tr("Keep the name `{name}`: the check looks for it.", name=min(absent))
                feedback = Feedback(exercise.WRONG, advice)
            else:
                answer = eval(task.answer, names)
                feedback = judge.check(_watched(answer, errors) if callable(answer) else answer)
        except (Exception, SystemExit) as error:
            feedback, errors = Feedback(exercise.WRONG, tr("Your code stopped with an error.")), [error]
    if feedback.status == exercise.WRONG and caret.has_caret(code):
        feedback = Feedback(exercise.WRONG, f"{caret.advice()}\n\n{feedback.message}")
    wrong = errors and feedback.status == exercise.WRONG
    return {
        "status": feedback.status,
        "markdown": feedback._repr_markdown_(),
        "printed": printed.getvalue(),
        "error": _describe(errors[0], code, earlier) if wrong else "",
    }


def _run(code: str, names: dict[str, Any], earlier: Earlier) -> None:
    """Run the code as a notebook would, with the names that it takes from the lesson, and show its last value."""
    tree = ast.parse(code, FILE)
    compile(tree, FILE, "exec")  # some mistakes, such as a stray return, show only now
    read, bound = globals_of(code)
    names |= supply(earlier, read - bound - {"ex"})
    last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
    exec(compile(tree, FILE, "exec"), names)
    if isinstance(last, ast.Expr):
        value = eval(compile(ast.Expression(last.value), FILE, "eval"), names)
        if value is not None and not isinstance(value, Feedback):
            print(repr(value))


def _watched(function: Callable[..., Any], errors: list[BaseException]) -> Callable[..., Any]:
    """The checker catches what the reader's function raises. This keeps the error, for its line."""

    @wraps(function)
    def call(*args: Any, **kwargs: Any) -> Any:
        try:
            return function(*args, **kwargs)
        except Exception as error:
            errors.append(error)
            raise

    return call


def _describe(error: BaseException, code: str, earlier: Earlier) -> str:
    numbers = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == FILE]
    text = traceback.format_exception_only(error)[-1].strip()
    if isinstance(error, SyntaxError) and error.filename == FILE:
        numbers.append(error.lineno)
    elif isinstance(error, ModuleNotFoundError):
        text = tr("{error}. This page has NumPy, SymPy and Python's own modules.", error=text)
    elif isinstance(error, NameError) and error.name in earlier.recipes:
        text = tr(
            "{error}. The lesson's {name} cannot be made on this page, and your answer does not need it.",
            error=text,
            name=error.name,
        )
    lines = code.splitlines()
    if numbers and numbers[-1] and numbers[-1] <= len(lines):
        line = tr("Line {number}: {code}", number=numbers[-1], code=lines[numbers[-1] - 1].strip())
        return f"{line}\n{text}"
    return text
