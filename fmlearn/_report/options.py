"""How a message names an option: as an argument in Python, a flag of the command, or a field of the page.

A message calls ``option("group")``. A front end says how that is spelled, by doing its work under ``naming``.
"""

from __future__ import annotations

import shlex
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

#: From the name of an argument of ``read_predictions``, and a value or ``None``, to the words for them.
Spelling = Callable[[str, object], str]

_IN_REPORT = {
    "label": "y_true",
    "score": "scores",
    "positive": "pos_label",
    "group": "groups",
    "weight": "sample_weight",
}
_spelling: ContextVar[Spelling | None] = ContextVar("spelling", default=None)


def option(name: str, value: object = None) -> str:
    """Name an option, with a value if one is given, as the front end at work does. By default that is ``fm.report``."""
    return (_spelling.get() or _as_argument_of_report)(name, value)


@contextmanager
def naming(spelling: Spelling) -> Iterator[None]:
    """Spell options in this way. When one front end calls another, the outer one's way holds."""
    token = _spelling.set(_spelling.get() or spelling)
    try:
        yield
    finally:
        _spelling.reset(token)


def as_argument(name: str, value: object) -> str:
    return f"{name}=" if value is None else f"{name}={value!r}"


def _as_argument_of_report(name: str, value: object) -> str:
    return as_argument(_IN_REPORT.get(name, name), value)


def as_flag(name: str, value: object) -> str:
    flag = name.replace("_", "-")
    if value is None or isinstance(value, bool):
        return f"--no-{flag}" if value is False else f"--{flag}"
    return f"--{flag} {shlex.quote(str(value))}"
