"""Find the lessons and their folders, and read what their sources say of them."""

import ast
import os
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import get_type_hints

import jupytext

from fmlearn._outline import PARTS as PARTS
from fmlearn._outline import Heading as Heading
from fmlearn._outline import heading as heading

ROOT = Path(__file__).resolve().parent.parent
NOTEBOOKS = ROOT / "notebooks"
SOURCES = sorted(NOTEBOOKS.glob("[0-9][0-9]_*.py"))


def source_of(number: str) -> Path:
    for source in SOURCES:
        if source.name[:2] == number:
            return source
    raise ValueError(f"there is no lesson {number}")


def folder_of(number: str) -> Path:
    return NOTEBOOKS / "support" / f"lesson{number}"


def checks_of(number: str) -> ModuleType:
    """The lesson's ``checks.py``."""
    return import_module(f"notebooks.support.lesson{number}.checks")


def find_gearbox() -> None:
    """The gearbox recordings are read from the folder that FMLEARN_GEARBOX names: ../shared/gearbox by default."""
    folder = ROOT.parent / "shared/gearbox"
    if folder.is_dir() and not os.environ.get("FMLEARN_GEARBOX"):
        os.environ["FMLEARN_GEARBOX"] = str(folder)


def explorer_calls(source: Path) -> dict[int, ast.Call]:
    """By position, the cells that end on a view whose declared type is ``Explorer``. This runs none of them."""
    from fmlearn.views.explorer import Explorer

    found = {}
    for position, cell in enumerate(jupytext.read(source).cells):
        match ast.parse(cell.source).body if cell.cell_type == "code" else []:
            case [*_, ast.Expr(ast.Call(ast.Attribute(ast.Name("show"), name)) as call)]:
                view = getattr(import_module(f"fmlearn.views.lesson{source.name[:2]}"), name)
                if get_type_hints(view)["return"] is Explorer:
                    found[position] = call
    return found
