"""An IPython extension that some course folders name in their settings, for nbgrader's own way of running tests."""

from __future__ import annotations

import sys
from typing import Any

HIDDEN = "BEGIN HIDDEN TESTS"


def load_ipython_extension(shell: Any) -> None:
    """While hidden tests run, show only what they print themselves. A student's print would show their inputs."""
    testing, tests = False, set()
    write = sys.stdout.write

    def before_cell(info: Any) -> None:
        nonlocal testing
        if testing := HIDDEN in info.raw_cell:
            tests.add(shell.compile.get_code_name(info.raw_cell, "", 0))
            shell.ast_node_interactivity = "last_expr"  # the first value shown is taken for the score

    def filtered(text: str) -> int | None:
        caller = sys._getframe(1)
        while caller.f_back and str(caller.f_globals.get("__name__")).startswith("IPython."):
            caller = caller.f_back  # IPython wraps this function in one of its own
        ours = (
            caller.f_code.co_filename in tests or caller.f_globals.get("__name__") == f"{__package__}.marking"
        )
        return write(text) if ours or not testing else len(text)

    sys.stdout.write = filtered  # type: ignore[method-assign]
    shell.events.register("pre_run_cell", before_cell)
    shell.ask_exit = lambda: (
        None
    )  # exit() would end the kernel during the next cell, and that would be blamed
