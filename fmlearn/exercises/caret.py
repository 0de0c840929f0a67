"""People write a power as ``x^2``. Python reads that as exclusive or, and its error does not say so."""

from __future__ import annotations

import ast
import sys
from typing import Any

from fmlearn.exercises.exercise import WRONG, Feedback
from fmlearn.language import tr


def advice() -> str:
    return tr("For a power, write `**`, as in `x**2`. In Python, `^` means exclusive or.")


def has_caret(code: str) -> bool:
    """Whether the code uses ``^`` as an operator. One in a string or a comment does not count."""
    try:
        return any(isinstance(node, ast.BitXor) for node in ast.walk(ast.parse(code)))
    except SyntaxError:
        return False


def advise_in_notebook() -> None:
    """Show the advice under a cell that uses ``^``, if it ends in a TypeError or in a wrong answer.

    The check cannot give it: a formula with ``^`` usually raises before the check is called.
    """
    ipython = sys.modules.get("IPython")
    if not ipython or not (shell := ipython.get_ipython()):
        return

    def after_cell(run: Any) -> None:
        wrong = isinstance(run.result, Feedback) and run.result.status == WRONG
        if (wrong or isinstance(run.error_in_exec, TypeError)) and has_caret(run.info.raw_cell):
            ipython.display.display(Feedback(tr("Tip."), advice()))

    shell.events.register("post_run_cell", after_cell)
