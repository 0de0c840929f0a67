"""Every exercise's solution and known mistakes, as a reader would type them.

``SOLUTIONS`` and ``MISTAKES`` are keyed by lesson and name, such as ``("06", "pair_auc")``. Numbers, options
and formulas are made from the exercise's own list. A function is written out in the lesson's ``TYPED_MISTAKES``,
apart from the one that the exercise compares it with, since no reader types ours.
"""

import ast
import re
from functools import cache
from importlib import import_module
from inspect import cleandoc
from typing import NamedTuple

import jupytext

from fmlearn.exercises import Choose, Derive, Exercise, Implement
from tools.lessons import SOURCES, checks_of, folder_of, source_of

NUMBERS = [source.name[:2] for source in SOURCES]
EXERCISES = {
    (number, name): value
    for number in NUMBERS
    if (folder_of(number) / "ex.py").exists()
    for name, value in vars(import_module(f"fmlearn.exercises.lesson{number}")).items()
    if isinstance(value, Exercise)
}
ROUTES = {
    (number, name): cache(value)
    for number in NUMBERS
    for name, value in vars(checks_of(number)).items()
    if getattr(value, "is_route", False) is True
}


def label(key: tuple[str, str]) -> str:
    """An exercise's name in a test's id, by which ``-k lesson06`` finds it."""
    return f"lesson{key[0]}.{key[1]}"


class Typed(NamedTuple):
    """An answer as ``text``, and the Markdown ``message`` that the feedback on it must contain.

    The text is a ``def``, a bare option, a formula, or a Python literal with its numbers rounded.
    """

    key: tuple[str, str]
    text: str
    message: str

    @property
    def words(self) -> str:
        """The longest stretch of the message that reads the same once it is rendered."""
        plain = re.split(r"\$[^$]*\$|[`*\"'\n]", self.message)
        return max(plain, key=len).strip()

    @property
    def cell(self) -> str:
        """The lesson's cell for the exercise, with this answer in place of the starter."""
        exercise, starter = EXERCISES[self.key], starter_cell(*self.key)
        *setting, check = ast.parse(starter).body
        if isinstance(exercise, Implement):
            return f"{self.text}\n\n\n{ast.unparse(check)}"
        blanks = [line for line in setting if "..." in ast.unparse(line)]
        values = [repr(self.text) if isinstance(exercise, Choose) else self.text]
        if len(blanks) > 1:  # the starter takes the answer in equal parts
            whole = ast.literal_eval(self.text)
            size = len(whole) // len(blanks)
            values = [repr(whole[at : at + size]) for at in range(0, len(whole), size)]
        lines = [ast.unparse(line) for line in setting if line not in blanks]
        lines += [f"{line.targets[0].id} = {value}" for line, value in zip(blanks, values, strict=True)]
        return "\n".join([*lines, "", ast.unparse(check)])


@cache
def starter_cell(number: str, name: str) -> str:
    code = [cell.source for cell in jupytext.read(source_of(number)).cells if cell.cell_type == "code"]
    return next(cell for cell in code if f"ex.{name}.check(" in cell)


def function(key: tuple[str, str], body: str) -> str:
    """The exercise's ``def`` line over this body."""
    return "\n    ".join([_solution(key).splitlines()[0], *cleandoc(body).splitlines()])


def _solution(key):
    return EXERCISES[key].solution().message.split("```")[1].removeprefix("python\n").strip()


def _literal(value):
    if isinstance(value, dict):
        return {name: _literal(part) for name, part in value.items()}
    if isinstance(value, list | tuple):
        return type(value)(map(_literal, value))
    return float(f"{value:.4g}") if isinstance(value, float) else value


def _text(key, value):
    return value if isinstance(EXERCISES[key], Choose | Derive) else repr(_literal(value))


def _mistakes(key):
    exercise = EXERCISES[key]
    if not isinstance(exercise, Implement):
        return [Typed(key, _text(key, mistake), message) for mistake, message in exercise.mistakes]
    number, name = key
    typed = getattr(checks_of(number), "TYPED_MISTAKES", {})
    if name not in typed:
        return []
    body, start = typed[name]
    return [Typed(key, function(key, body), said) for _, said in exercise.mistakes if said.startswith(start)]


MISTAKES = {key: _mistakes(key) for key in EXERCISES}
SOLUTIONS = {
    key: Typed(
        key,
        _solution(key) if isinstance(exercise, Implement) else _text(key, exercise.answer),
        cleandoc(exercise.reasoning),
    )
    for key, exercise in EXERCISES.items()
}
