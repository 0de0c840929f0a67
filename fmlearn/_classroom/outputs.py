"""Make a notebook's outputs safe to show in Formgrader, where a script would run with the teacher's permissions."""

from __future__ import annotations

import base64
import re
from typing import Any

import nh3

from fmlearn._classroom.celltext import inert


def disarm(notebook: Any) -> None:
    """Keep text, tables and pictures, and drop whatever a browser could run."""
    for cell in [cell for cell in notebook.cells if cell.cell_type == "code"]:
        if not isinstance(cell.execution_count, int):
            cell.execution_count = None
        for output in [output for output in cell.outputs if "data" in output]:
            texts = {kind: content for kind, content in output.data.items() if isinstance(content, str)}
            output.data, output.metadata = _harmless(texts), {}


def _harmless(data: dict[str, str]) -> dict[str, str]:
    kept = {"text/plain": data.get("text/plain", "")}
    for kind, content in data.items():
        if kind in ("image/png", "image/jpeg") and re.fullmatch(r"[A-Za-z0-9+/=\s]*", content):
            kept[kind] = content
        elif kind in ("text/markdown", "text/latex"):
            kept[kind] = inert(content)
        elif kind == "text/html":
            kept[kind] = nh3.clean(content)
        elif kind == "image/svg+xml":  # a browser runs no script in a picture that an img element shows
            picture = base64.b64encode(content.encode(errors="replace")).decode()
            kept.setdefault("text/html", f'<img alt="A figure" src="data:image/svg+xml;base64,{picture}">')
    return kept
