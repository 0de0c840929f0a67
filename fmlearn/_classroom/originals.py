"""What the tests rely on, kept as the teacher left it: their names, the libraries and the data files.

This runs in the student's own process. It undoes accidents and simple tricks, and is no barrier to an attack.
"""

from __future__ import annotations

import inspect
import operator
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from types import ModuleType
from typing import Any

import fmlearn

LIBRARIES = ("builtins", "math", "numpy", "pandas", "scipy", "sklearn", "sympy", "fmlearn")
_ABSENT = object()
# The functions below use this copy of the built-in names, so that they work while those are replaced.
__builtins__ = dict(vars(sys.modules["builtins"]))  # type: ignore[assignment]


class TestNames(dict[str, Any]):
    """The global variables of the test cells.

    Python's built-in names, names that begin with an underscore, and the modules, functions and classes of
    the teacher's cells are the tests' own. Every other name is shared with the student's cells, in both
    directions, so that a test can still delete a function to see whether another one calls it.
    """

    def __init__(self, student: dict[str, Any], answers: set[str], builtins: dict[str, Any]) -> None:
        super().__init__(__name__="__main__", __builtins__=builtins)
        self._student, self._answers, self._builtins = student, answers, builtins
        self._own: set[str] = set()
        self._copied: dict[str, Any] = {}

    def _is_shared(self, name: str) -> bool:
        own = name in self._own or name in self._builtins or name.startswith("_")
        return name in self._answers or not own

    def adopt(self, name: str, value: Any) -> None:
        """Take a value that the teacher's code has given to a name."""
        if inspect.ismodule(value) or inspect.isroutine(value) or inspect.isclass(value):
            self._own.add(name)
        else:
            self._own.discard(name)
        super().__setitem__(name, value)
        self._copied[name] = value

    def refresh(self) -> None:
        """Copy the shared names in, for ``dir()`` and for class bodies, which do not call ``__getitem__``."""
        for name in [name for name in self if self._is_shared(name)]:
            self.pop(name)
        self._copied = {name: value for name, value in self._student.items() if self._is_shared(name)}
        self.update(self._copied)

    def __getitem__(self, name: str) -> Any:
        # A test's ``global`` statement writes to this dictionary without calling ``__setitem__``.
        if self._is_shared(name) and self.get(name, _ABSENT) is self._copied.get(name, _ABSENT):
            return self._student[name]
        return super().__getitem__(name)

    def __setitem__(self, name: str, value: Any) -> None:
        self.adopt(name, value)
        if name in self._answers or not name.startswith("_"):
            self._student[name] = value

    def __delitem__(self, name: str) -> None:
        super().__delitem__(name)
        self._copied.pop(name, None)
        if name in self._answers or not name.startswith("_"):
            self._student.pop(name, None)


class Libraries:
    """The functions, classes and methods of the ``LIBRARIES``, as far as the teacher's cells import them."""

    def __init__(self, imports: list[str]) -> None:
        path = sys.path.copy()
        sys.path[:] = [entry for entry in path if entry not in ("", os.getcwd())]  # not a file handed in
        for statement in imports:
            with suppress(Exception):  # its own cell will report the error
                exec(statement, {})
        sys.path[:] = path
        self.remember()

    def remember(self) -> None:
        loaded = sys.modules.copy().items()
        self._modules = {name: module for name, module in loaded if name.partition(".")[0] in LIBRARIES}
        self._not_loaded = set(dir(fmlearn)) - vars(fmlearn).keys()
        self._members = {id(owner): (owner, dict(vars(owner))) for owner in self._owners()}

    def _owners(self) -> Iterator[Any]:
        for name, module in self._modules.items():
            if isinstance(module, ModuleType):
                yield module
                classes = [member for member in vars(module).values() if issubclass(type(member), type)]
                yield from (
                    each for each in classes if name != "builtins" and each.__module__ in self._modules
                )

    def put_back(self, blame: dict[str, Any] | None = None) -> list[str]:
        """Undo each replacement. Name those made with a function whose global variables are ``blame``."""
        blamed = []
        for owner, members in self._members.values():
            present = vars(owner)
            if len(present) == len(members) and all(map(operator.is_, present.values(), members.values())):
                continue
            for name in [*members, *(present.keys() - members.keys())]:
                original, found = members.get(name, _ABSENT), present.get(name, _ABSENT)
                if found is original:
                    continue
                if original is not _ABSENT and _is_code(original):
                    setattr(owner, name, original)
                elif original is _ABSENT and _is_code(found) and _hides_another(owner, name):
                    delattr(owner, name)
                else:
                    continue
                if blame is not None and getattr(found, "__globals__", None) is blame:
                    blamed.append(f"{owner.__name__}.{name}")
        sys.modules.update(self._modules)
        for name in self._not_loaded:  # fmlearn loads these on first use
            vars(fmlearn).pop(name, None)
        return blamed


def _is_code(member: object) -> bool:
    return callable(member) or isinstance(member, ModuleType | property | classmethod)


def _hides_another(owner: Any, name: str) -> bool:
    """Would this new member be found in place of an inherited method, or of a built-in function?"""
    others = owner.__mro__[1:] if isinstance(owner, type) else [sys.modules["builtins"]]
    return any(name in vars(other) for other in others if other is not owner)


class DataFiles:
    """The assignment's files in the working folder, from which hidden tests compute the right answers."""

    def __init__(self, names: list[str]) -> None:
        self._folder = Path.cwd()
        self._contents = {name: (self._folder / name).read_bytes() for name in names}

    def spoilt(self) -> list[str]:
        return [name for name in self._contents if not self._is_intact(name)]

    def _is_intact(self, name: str) -> bool:
        path, content = self._folder / name, self._contents[name]
        try:
            return path.stat().st_size == len(content) and path.read_bytes() == content
        except OSError:
            return False

    def put_back(self) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)
        os.chdir(self._folder)
        for name in self.spoilt():
            path = self._folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.unlink(missing_ok=True)  # it may be a link to another file
            path.write_bytes(self._contents[name])
