"""Turn a stored notebook into a page for a reader who has no kernel."""

import json
import re
import shutil
from base64 import b64decode
from html import escape
from importlib import import_module
from inspect import cleandoc
from pathlib import Path
from typing import Any

import jupytext
import nbformat
from nbformat.v4 import new_markdown_cell
from PIL import Image

from book import frames
from fmlearn.exercises import Exercise


def links(name: str, repository: str) -> str:
    """The row of links under a lesson's title."""
    row = [
        f'<a href="{name}.ipynb" download>Download the notebook</a>',
        f'<a href="{name}.py" download>Download as .py</a>',
    ]
    if repository:
        binder = f"https://mybinder.org/v2/gh/{repository}/HEAD?labpath=notebooks/{name}.ipynb"
        row.insert(0, f'<a class="primary" href="{binder}">Run it on Binder</a>')
    return f'<p class="buttons">{" ".join(row)}</p>'


def folded_help(exercise: Exercise) -> str:
    """Markdown for each hint, and then the solution, each in a fold of its own."""
    folds = [("hint", f"Hint {number}", cleandoc(hint)) for number, hint in enumerate(exercise.hints, 1)]
    folds.append(("solution", "Solution", exercise.solution().message.strip()))
    return "\n\n".join(
        f'<details class="{kind}">\n<summary>{title}</summary>\n\n{text}\n\n</details>'
        for kind, title, text in folds
    )


def picture(output: Any, path: Path) -> str:
    """Save an output's image, and return the HTML that shows it from the folder above."""
    path.write_bytes(b64decode(output.data["image/png"]))
    about = output.metadata["image/png"]
    with Image.open(path) as image:
        height = round(about["width"] * image.height / image.width)
    return (
        f'<img class="picture" src="{path.parent.name}/{path.name}" alt="{escape(about["alt"])}" '
        f'width="{about["width"]}" height="{height}" loading="lazy">'
    )


def explorer(still: str, slider: dict[str, Any], folder: str) -> str:
    """The stored picture, under a slider that book.js reveals and connects to the frames in a folder."""
    texts, start = slider["texts"], slider["start"]
    fixed = ", ".join(f"“{label}” (here {text})" for label, text in slider["fixed"].items())
    note = f'<p class="aside">Run the live notebook to change {escape(fixed)}.</p>' if fixed else ""
    return (
        f'<div class="explorer" data-frames="{folder}" data-texts="{escape(json.dumps(texts))}">'
        f'<div class="control" hidden><label for="{folder}">{escape(slider["label"])}</label>'
        f'<input id="{folder}" type="range" min="0" max="{len(texts) - 1}" value="{start}" autocomplete="off">'
        f'<output for="{folder}" aria-live="off"></output></div>'
        f'{still}<p class="aside" role="status"></p>{note}'
        f'<noscript><p class="aside">With JavaScript on, a slider changes “{escape(slider["label"])}”. '
        f"Here it is {escape(texts[start])}.</p></noscript></div>"
    )


def page(source: Path, site: Path, repository: str) -> Any:
    """Return the notebook that Sphinx is to render, and put its downloads and images in the site."""
    stored, number = source.with_suffix(".ipynb"), source.name[:2]
    notebook = nbformat.read(stored, as_version=4)
    code = frames.code_cells(notebook)
    if list(code.values()) != list(frames.code_cells(jupytext.read(source)).values()):
        raise SystemExit(f"{stored.name} is out of date. Run: python tools/refresh.py {number}")
    images = site / "notebooks" / number
    images.mkdir(parents=True)
    for download in (source, stored):
        shutil.copy(download, images.parent)
    sliders = frames.sliders(source, images)

    for place, at in reversed(list(enumerate(code))):  # backwards, because cells are inserted
        cell = notebook.cells[at]
        for index, output in enumerate(cell.outputs):
            if "image/png" in output.get("data", {}):
                html = picture(output, images / f"{place}-{index}.png")
                if place in sliders and output.output_type == "execute_result":
                    html = explorer(html, sliders[place], f"{number}/{place}")
                output.data, output.metadata = {"text/html": html}, {}
        if check := re.search(r"^ex\.(\w+)\.check\(", cell.source, re.MULTILINE):
            exercise = getattr(import_module(f"fmlearn.exercises.lesson{number}"), check[1])
            cell.outputs = [
                output
                for output in cell.outputs
                if not output.get("data", {}).get("text/plain", "").startswith("Not attempted")
            ]
            notebook.cells.insert(at + 1, new_markdown_cell(folded_help(exercise)))

    title, _, opening = notebook.cells[0].source.partition("\n")
    notebook.cells[0].source = f"{title}\n\n{links(source.stem, repository)}\n\n{opening}"
    notebook.metadata.language_info.pygments_lexer = "python"
    return notebook
