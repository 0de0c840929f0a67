"""Turn a master into the files of an nbgrader source folder."""

from __future__ import annotations

import hashlib
import re
from pathlib import Path
from typing import Any

import jupytext
import nbformat
import numpy as np

_KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}
#: A master's short cell markers, as in ``# %% tests="tally" points=5``, and what each means to nbgrader.
_ROLES = {
    "given": {"locked": True},
    "answer": {"solution": True},
    "tests": {"grade": True, "locked": True},
}


def find_masters(folder: Path) -> dict[str, Path]:
    """The masters in a folder, by assignment name. Of a jupytext pair, the .py is taken."""
    if not folder.is_dir():
        raise ValueError(f"{folder} is not a folder. --masters takes the folder that holds your masters.")
    found = {path.stem: path for pattern in ("*.ipynb", "*.py") for path in folder.glob(pattern)}
    if not found:
        raise ValueError(f"{folder} holds no master: no .py or .ipynb file.")
    for name, path in found.items():
        if not re.fullmatch(r"\w[\w.-]*", name):
            raise ValueError(
                f"Rename {path}: an assignment's name takes only letters, digits, _, - and dots."
            )
    return dict(sorted(found.items()))


def source_files(master: Path, secret: str) -> dict[Path, bytes]:
    """The notebook, the files in the folder named after it, and the tables that its data cell makes.

    The data cell runs here and is then dropped, so no notebook holds the secret or a seed made from it.
    """
    support = master.with_suffix("")
    files = {path.relative_to(support): path.read_bytes() for path in support.rglob("*") if path.is_file()}
    try:
        notebook = jupytext.read(master)
        for cell in [cell for cell in notebook.cells if cell.metadata.get("make_data")]:
            notebook.cells.remove(cell)
            files |= _tables(cell.source, f"{master.stem}/{secret}")
        for cell in notebook.cells:
            _expand_marker(cell.metadata)
    except Exception as error:  # the data cell is the teacher's own code
        raise ValueError(f"{master} cannot be used: {type(error).__name__}: {error}") from error
    if not any("points" in cell.metadata.get("nbgrader", {}) for cell in notebook.cells):
        raise ValueError(f"{master} is not a master, since none of its cells carries points. Move it away.")
    # Without jupytext's metadata, saving the notebook cannot write a paired .py with the solutions in it.
    notebook.metadata = {"kernelspec": notebook.metadata.get("kernelspec", _KERNEL)}
    return files | {Path(f"{master.stem}.ipynb"): nbformat.writes(nbformat.from_dict(notebook)).encode()}


def _tables(code: str, key: str) -> dict[Path, bytes]:
    names: dict[str, Any] = {}
    exec(code, names)
    rng = np.random.default_rng(list(hashlib.sha256(key.encode()).digest()))
    return {Path(name): table.to_csv(index=False).encode() for name, table in names["make_data"](rng).items()}


def _expand_marker(metadata: dict[str, Any]) -> None:
    metadata.pop("lines_to_next_cell", None)
    for role in _ROLES.keys() & metadata.keys():
        name = metadata.pop(role) + ("_tests" if role == "tests" else "")
        plain = {"schema_version": 3, "grade": False, "solution": False, "locked": False, "task": False}
        metadata["nbgrader"] = plain | _ROLES[role] | {"grade_id": name}
        if role == "tests" or "points" in metadata:  # an answer with points is marked by the teacher
            metadata["nbgrader"] |= {"grade": True, "points": metadata.pop("points", 0)}
