"""Turn a stored notebook into a page for a reader who has no kernel."""

import re
from pathlib import Path
from typing import Any

import jupytext
import nbformat
from nbformat.v4 import new_markdown_cell

from book import editions, exercises, figures, frames, hosted, practice
from book.browser.cells import task_in
from fmlearn._learner.files import write_whole
from fmlearn.language import current, tr


def links(name: str, repository: str) -> str:
    """The row of links under a lesson's title."""
    row = [
        f'<a href="{name}.ipynb" download>{tr("Download the notebook")}</a>',
        f'<a href="{name}.py" download>{tr("as .py")}</a>',
        f'<a href="../install.html">{tr("How to run it")}</a>',
        f'<a href="../fmlearn.pdf">{tr("The course as a PDF")}</a>',
    ]
    if repository:
        binder = (
            f"https://mybinder.org/v2/gh/{repository}/HEAD?labpath=notebooks/{editions.prefix()}{name}.ipynb"
        )
        row.insert(0, f'<a class="primary" href="{binder}">{tr("Run it on Binder")}</a>')
    return f'<p class="buttons downloads">{" ".join(row)}</p>'


def for_the_site(text: str) -> str:
    """Drop the words that are marked as the notebook's, and bring out those that are hidden for the site."""
    text = re.sub(r'<span class="notebook-only">.*?</span>', "", text, flags=re.DOTALL)
    if editions.prefix():  # only the English edition has the report's page
        text = text.replace('href="../report.html"', 'href="../../report.html"')
    return re.sub(r"<!-- site: (.*?) -->", r"\1", text, flags=re.DOTALL)


def page(source: Path, site: Path, repository: str) -> Any:
    """Return the notebook that Sphinx is to render, and put its downloads and images in the site."""
    stored, number = editions.stored(source, current()), source.name[:2]
    notebook = nbformat.read(stored, as_version=4)
    code = frames.code_cells(notebook)
    if list(code.values()) != list(frames.code_cells(jupytext.read(source)).values()):
        raise SystemExit(f"{stored.name} is out of date. Run: python -m tools.refresh {number}")
    images = site / "notebooks" / number
    images.mkdir(parents=True)
    copy, script = hosted.download(source)
    write_whole(images.parent / stored.name, copy)
    write_whole(images.parent / source.name, script)
    figures.embed(notebook, source, images)

    cells: list[Any] = []
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = for_the_site(cell.source)
            if editions.prefix():  # its page lies among its edition's as the English one does
                cell.source = cell.source.replace("](../", "](")
        elif task := task_in(cell.source):
            cell = new_markdown_cell(exercises.markdown(number, task, question=cells[-1].source))
        if "notebook-only" not in cell.metadata.get("tags", []):
            cells.append(cell)
    notebook.cells = cells + [new_markdown_cell(link) for link in practice.invitation(number)]

    title, _, opening = notebook.cells[0].source.partition("\n")
    notebook.cells[0].source = f"{title}\n\n{links(source.stem, repository)}\n\n{opening}"
    notebook.metadata.language_info.pygments_lexer = "python"
    return notebook
