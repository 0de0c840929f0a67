"""``fmlearn validate``: a student's check before handing in. It needs neither nbgrader nor the course folder."""

from __future__ import annotations

import re
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import DeadKernelError

_SECONDS = 120


def validate(path: Path) -> Iterator[str]:
    """Run a notebook in a fresh kernel, and say which visible tests pass. The file is not changed."""
    content = path.read_bytes()
    try:
        notebook = nbformat.convert(nbformat.reader.reads(content), 4)
        cells = [cell for cell in notebook.cells if cell.source.strip()]
    except Exception as error:  # a damaged notebook can fail in any way
        raise ValueError(
            f"{path} cannot be read as a notebook. Name the .ipynb file that you will hand in."
        ) from error
    # Of the copies of a pasted test cell, the last one counts.
    names = _test_names(cells)
    tests = {name: index for index, name in names.items()}
    if not tests:
        raise ValueError(f"{path} has no test cells, so it is not an assignment.")
    results = _run(cells, path.resolve().parent)

    for name, index in sorted(tests.items(), key=lambda test: test[1]):
        yield f"FAILS   {name}: {results[index]}" if results[index] else f"passes  {name}"
    for index, cell in enumerate(cells):
        if results[index] and index not in names:
            first_line = cell.source.strip().splitlines()[0]
            yield f"The cell that begins {first_line[:40]!r} fails: {results[index]}"
    written = [
        cell for cell in notebook.cells if cell.cell_type == "markdown" and _nbgrader(cell).get("solution")
    ]
    done = {
        _nbgrader(cell).get("grade_id")
        for cell in written
        if cell.source.strip() not in ("", "YOUR ANSWER HERE")
    }
    for name in dict.fromkeys(_nbgrader(cell).get("grade_id") for cell in written):
        if name not in done:
            yield f"Nothing is written in the answer cell {name}."
    passed = sum(not results[index] for index in tests.values())
    yield f"{passed} of {len(tests)} visible tests pass. Grading also runs hidden tests, and they carry the marks."


def _nbgrader(cell: Any) -> Any:
    return cell.get("metadata", {}).get("nbgrader") or {}


def _test_names(cells: list[Any]) -> dict[int, str]:
    """The test cells by position. If an editor has dropped their names, they are known by their last line."""
    code = {index: cell for index, cell in enumerate(cells) if cell.cell_type == "code"}
    named = {
        cell.source: str(_nbgrader(cell).get("grade_id")).removesuffix("_tests")
        for cell in code.values()
        if _nbgrader(cell).get("grade") and not _nbgrader(cell).get("solution")
    }
    for cell in code.values():
        if "marking.visible_pass()" in cell.source:
            named.setdefault(cell.source, f"test {len(named) + 1}")
    return {index: named[cell.source] for index, cell in code.items() if cell.source in named}


def _run(cells: list[Any], folder: Path) -> list[str]:
    """Each cell's error, or an empty string. Only the code is kept, as in grading."""
    code = [nbformat.v4.new_code_cell(cell.source if cell.cell_type == "code" else "") for cell in cells]
    results = [""] * len(code)
    started: list[int] = []

    def note(cell_index: int, execute_reply: Any, **_: Any) -> None:
        if (reply := execute_reply["content"])["status"] != "ok":
            results[cell_index] = re.sub(r"\s+", " ", f"{reply['ename']}: {reply['evalue']}").strip(": ")[
                :200
            ]

    client = NotebookClient(
        nbformat.v4.new_notebook(cells=code),
        resources={"metadata": {"path": str(folder)}},
        allow_errors=True,
        timeout=_SECONDS,
        interrupt_on_timeout=True,
        error_on_timeout={"ename": "Stopped", "evalue": f"it ran for {_SECONDS} seconds", "traceback": []},
        on_cell_execute=lambda cell_index, **_: started.append(cell_index),
        on_cell_executed=note,
    )
    try:
        client.execute(stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    except DeadKernelError:
        results[started[-1] :] = ["the kernel died here"] + ["it was not run"] * (len(code) - started[-1] - 1)
    return results
