"""A lesson's figures and explorers, as HTML."""

import json
from base64 import b64decode
from html import escape
from pathlib import Path
from typing import Any

from PIL import Image

from book import frames
from fmlearn._learner import STILL
from fmlearn.language import current, tr

_NARROW = "screen and (max-width: 719px)"  # as in figures.css


def picture(output: Any, path: Path, narrow: str = "") -> str:
    """Save an output's image, and return the HTML that shows it from the folder above."""
    path.write_bytes(b64decode(output.data["image/png"]))
    about = output.metadata["image/png"]
    with Image.open(path) as image:
        height = round(about["width"] * image.height / image.width)
    return (
        f'<picture>{narrow}<img class="picture" src="{path.parent.name}/{path.name}" '
        f'alt="{escape(about["alt"])}" width="{about["width"]}" height="{height}" loading="lazy"></picture>'
    )


def _control(control: dict[str, Any], name: str) -> str:
    texts, start = control["texts"], control["start"]
    if control["slider"]:
        field = (
            f'<input id="{name}" type="range" min="0" max="{len(texts) - 1}" value="{start}" autocomplete="off" '
            f'data-texts="{escape(json.dumps(texts))}"><span class="value" aria-hidden="true"></span>'
        )
    else:
        options = "".join(f'<option value="{at}">{escape(text)}</option>' for at, text in enumerate(texts))
        field = f'<select id="{name}" autocomplete="off">{options}</select>'
    return f'<div class="control"><label for="{name}">{escape(control["label"])}</label>{field}</div>'


def _handle(drags: dict[str, Any]) -> str:
    """The part of the picture on which a slider can be dragged."""
    if not (drag := drags["wide"]):
        return ""
    insets = "; ".join(f"--{layout}: {each['inset']}" for layout, each in drags.items())
    return f'<div class="handle" style="{insets}" data-control="{drag["control"]}" data-stops="{drag["stops"]}"></div>'


def explorer(still: str, about: dict[str, Any], stem: str) -> str:
    """The first picture, under controls that explorer.js reveals and connects to the frames."""
    controls = about["controls"]
    settings = (", " if current() == "en" else "、").join(
        tr("“{control}” at {value}", control=each["label"], value=each["texts"][each["start"]])
        for each in controls
    )
    caption = escape(tr("This is the picture with {settings}.", settings=settings))
    reading, dragging = escape(about["reading"]), tr("You can also drag across the plot.")
    fields = "".join(_control(control, f"{stem}/{at}") for at, control in enumerate(controls))
    handle = _handle(about["drags"])
    invitation = f'<p class="aside invitation">{dragging}</p>' if handle else ""
    return (
        f'<div class="explorer" data-frames="{stem}"><div class="controls">{fields}</div>'
        f'<div class="stage">{still}<canvas aria-hidden="true"></canvas>{handle}</div>'
        f'<p class="aside reading" role="status">{reading}</p>{invitation}'
        f'<p class="aside on-paper">{caption} {reading}</p>'
        f'<noscript><p class="aside">{caption} {tr("With JavaScript on, you can change it.")}</p></noscript></div>'
    )


def embed(notebook: Any, source: Path, images: Path) -> None:
    """Replace each picture among a notebook's outputs with HTML, whose files go in the folder ``images``."""
    drawn = frames.pictures(source, images)
    for place, at in enumerate(frames.code_cells(notebook)):
        cell = notebook.cells[at]
        cell.outputs = [output for output in cell.outputs if output != STILL]  # here an explorer moves
        for index, output in enumerate(cell.outputs):
            if "image/png" not in output.get("data", {}):
                continue
            about = drawn.get(place, {}) if output.output_type == "execute_result" else {}
            stem, narrow = f"{images.name}/{place}", ""
            if about:
                width, height = about["size"]
                narrow = f'<source media="{_NARROW}" srcset="{stem}-narrow.webp" width="{width}" height="{height}">'
            html = picture(output, images / f"{place}-{index}.png", narrow)
            if "controls" in about:
                html = explorer(html, about, stem)
            output.data, output.metadata = {"text/html": html}, {}
