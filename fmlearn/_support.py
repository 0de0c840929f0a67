"""Import a lesson's figures and exercises from its folder, ``notebooks/support/lessonNN``.

``show.py`` is imported as ``fmlearn.views.lessonNN``, and ``ex.py`` as ``fmlearn.exercises.lessonNN``. Either may
import another file of its folder, with ``from . import name``.
"""

from __future__ import annotations

import sys
from collections.abc import Callable
from dataclasses import dataclass
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import NoReturn

from fmlearn.language import tr

_PACKAGE = Path(__file__).resolve().parent
#: The lessons' folders are inside an installed package, and beside the notebooks in a checkout.
SUPPORT = _PACKAGE / "_lessons" if (_PACKAGE / "_lessons").is_dir() else _PACKAGE.parent / "notebooks/support"


def offer_lessons(package: str, file: str, finish: Callable[[ModuleType], None] | None = None) -> None:
    """Let ``package.lessonNN`` stand for this file of each lesson. ``finish`` is given each new module."""
    sys.meta_path.append(_Finder(package, file, finish))


@dataclass
class _Finder:
    package: str
    file: str
    finish: Callable[[ModuleType], None] | None

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        package, _, lesson = name.rpartition(".")
        file = SUPPORT / lesson / self.file
        if package != self.package or not file.is_file():
            return None
        loader = _Loader(name, str(file))
        loader.finish = self.finish
        return spec_from_file_location(
            name, file, loader=loader, submodule_search_locations=[str(file.parent)]
        )


class _Loader(SourceFileLoader):
    finish: Callable[[ModuleType], None] | None

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        if self.finish:
            self.finish(module)
        vars(module)["__getattr__"] = self._no_such_name

    def _no_such_name(self, name: str) -> NoReturn:
        raise AttributeError(
            tr(
                "Lesson {number} has no {name!r}. If the name is spelt correctly, this cell is from an earlier "
                "edition of the lesson. `fmlearn start` moves your work into the new edition. If it has done so "
                "already, you can delete this cell.",
                number=self.name[-2:],
                name=name,
            )
        )
