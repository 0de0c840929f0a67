"""Run a lesson in this process, and keep both its live objects and the outputs that a kernel would give.

So one run serves to store the outputs and to test the exercises and explorers. That a real kernel gives the same
outputs is checked by nbval, in Binder's environment.
"""

import ast
import io
import warnings
from contextlib import chdir, redirect_stderr, redirect_stdout
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple
from unittest.mock import patch

import jupytext
from IPython.core.formatters import DisplayFormatter
from nbformat import from_dict
from nbformat.v4 import new_output

from fmlearn._learner import STILL
from tools.lessons import find_gearbox

_WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


class Run(NamedTuple):
    """What a lesson made. All but ``names`` are keyed by the position of the code cell."""

    shown: dict[int, Any]  # the value that the cell ends on
    outputs: dict[int, list[Any]]  # as a notebook stores them
    before: dict[int, dict[str, Any]]  # the names as they stood when the cell began
    names: dict[str, Any]  # the names at the end

    def of_type(self, kind: type) -> dict[int, Any]:
        return {position: value for position, value in self.shown.items() if isinstance(value, kind)}


class _Stream(io.TextIOBase):
    """Adds what is printed to a cell's outputs."""

    def __init__(self, name: str, outputs: list[Any]) -> None:
        self.name, self.outputs = name, outputs

    def write(self, text: str) -> int:
        if self.outputs and self.outputs[-1].get("name") == self.name:
            self.outputs[-1].text += text
        elif text:
            self.outputs.append(new_output("stream", name=self.name, text=text))
        return len(text)


def _rendered(value: Any, kind: str, **more: Any) -> list[Any]:
    """With no kernel behind it a widget shows an error, so keep only its picture, and say that it is one."""
    data, metadata = DisplayFormatter().format(value)
    notice = [from_dict(STILL)] if data.pop(_WIDGET_VIEW, None) else []
    return [*notice, new_output(kind, data=data, metadata=metadata, **more)]


def _value_of(cell: str, label: str, names: dict[str, Any]) -> Any:
    """Run a cell, and return the value of its last line if that is an expression."""
    code = ast.parse(cell, label)
    last = code.body.pop() if code.body and isinstance(code.body[-1], ast.Expr) else None
    exec(compile(code, label, "exec"), names)
    return eval(compile(ast.Expression(last.value), label, "eval"), names) if last else None


def run(source: Path, render: bool = True) -> Run:
    """Run every cell. Without ``render``, the value that a cell ends on is left out of its outputs."""
    import pandas as pd

    find_gearbox()
    result, outputs = Run({}, {}, {}, {"__name__": "__main__"}), []
    cells = {
        at: cell.source for at, cell in enumerate(jupytext.read(source).cells) if cell.cell_type == "code"
    }
    stdout, stderr = _Stream("stdout", outputs), _Stream("stderr", outputs)
    with (
        chdir(source.parent),
        redirect_stdout(stdout),
        redirect_stderr(stderr),
        warnings.catch_warnings(),
        patch("IPython.display.display", lambda value: outputs.extend(_rendered(value, "display_data"))),
        pd.option_context("display.max_columns", 20),  # what pandas chooses in a notebook
    ):
        warnings.showwarning = lambda *warning: stderr.write(warnings.formatwarning(*warning[:4]))
        for count, (position, cell) in enumerate(cells.items(), start=1):
            result.before[position] = dict(result.names)
            value = _value_of(cell, f"{source.name}, cell {position}", result.names)
            if value is not None:
                result.shown[position] = value
                if render:
                    outputs.extend(_rendered(value, "execute_result", execution_count=count))
            result.outputs[position] = outputs.copy()
            outputs.clear()
    return result


#: The same, but a lesson that has just been run is not run again.
run_once = lru_cache(maxsize=1)(run)
