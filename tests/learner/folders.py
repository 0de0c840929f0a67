"""What the tests do to a learner's folder, and how they look into it."""

from contextlib import contextmanager

import nbformat
from jupytext import TextFileContentsManager

LESSON = "02_confusion_matrix"


def opened(folder, name=LESSON):
    """The cells that a JupyterLab with jupytext, and without our extension, would show."""
    model = TextFileContentsManager(root_dir=str(folder)).get(f"{name}.ipynb")
    return [cell.source for cell in model["content"].cells]


@contextmanager
def changing(folder, name):
    """The cells of a notebook, which is saved afterwards."""
    notebook = nbformat.read(folder / f"{name}.ipynb", 4)
    yield notebook.cells
    nbformat.write(notebook, folder / f"{name}.ipynb")


def edit(folder, text="my_answer = 42", name=LESSON):
    """Change the .ipynb alone, as an editor that knows no pairs does."""
    with changing(folder, name) as cells:
        cells[1].source = text


def edit_in_lab(folder, text="my_answer = 42"):
    manager = TextFileContentsManager(root_dir=str(folder))
    model = manager.get(f"{LESSON}.ipynb")
    model["content"].cells[1].source = text
    manager.save(model, f"{LESSON}.ipynb")


def edit_script(folder, text="in_script = 7"):
    with (folder / f"{LESSON}.py").open("a", encoding="utf-8") as script:
        script.write(f"\n# %%\n{text}\n")


def run_all(folder):
    """Leave the traces of running a lesson: other outputs and metadata, and an empty last cell."""
    notebook = nbformat.read(folder / f"{LESSON}.ipynb", 4)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.update(execution_count=99, outputs=[nbformat.v4.new_output("stream", text="ran")])
    notebook.cells.append(nbformat.v4.new_code_cell(""))
    notebook.metadata.language_info.version = "3.13.1"
    nbformat.write(notebook, folder / f"{LESSON}.ipynb")


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}
