"""Version 1 of the folder paired each .ipynb with its .py, and either could hold the learner's work."""

from __future__ import annotations

from fmlearn._learner.editions import fingerprint
from fmlearn._learner.files import Notebook


def from_script(text: bytes) -> Notebook | None:
    """The cells of a .py. They have no ids, since a script does not keep them."""
    import jupytext

    try:
        notebook = jupytext.reads(text.decode("utf-8-sig"), "py:percent")
    except Exception:  # it can fail in any way, and Jupyter could not open this file either
        return None
    for cell in notebook.cells:
        del cell["id"]
    return notebook


def says_the_same(notebook: Notebook, scripted: Notebook) -> bool:
    """Whether the script is what saving the notebook wrote. A script cannot hold every cell exactly."""
    import jupytext
    import nbformat

    if fingerprint(notebook) == fingerprint(scripted):
        return True
    new = {"code": nbformat.v4.new_code_cell, "markdown": nbformat.v4.new_markdown_cell}
    cells = [
        new.get(c["cell_type"], nbformat.v4.new_raw_cell)("".join(c["source"])) for c in notebook["cells"]
    ]
    saved = from_script(jupytext.writes(nbformat.v4.new_notebook(cells=cells), "py:percent").encode())
    return saved is not None and fingerprint(saved) == fingerprint(scripted)
