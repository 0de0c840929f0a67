"""Fingerprints of the code that draws a lesson's pictures, which is its cells and the views that they import.

nbval compares no image, and pixels differ between builds of matplotlib. So ``tools.refresh`` stores these beside
the pictures, and a test compares them with today's. They are taken from the syntax tree, so comments, docstrings,
layout and line endings do not count.
"""

import ast
import hashlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent


def fingerprints(notebook: Any, root: Path = ROOT) -> dict[str, str]:
    """Return a fingerprint for the notebook's code cells, and one for each file of the views that they reach."""
    cells = "\n".join(cell["source"] for cell in notebook["cells"] if cell["cell_type"] == "code")
    sources, waiting = {"cells": cells}, [(cells, "")]
    while waiting:
        for file in _views_imported(*waiting.pop()):
            if file not in sources and (root / file).is_file():
                sources[file] = (root / file).read_text("utf-8")
                waiting.append((sources[file], file.rpartition("/")[0]))
    return {name: fingerprint(sources[name]) for name in sorted(sources)}


def fingerprint(source: str) -> str:
    return hashlib.sha256(ascii(_essence(ast.parse(source))).encode()).hexdigest()[:12]


def _views_imported(source: str, folder: str) -> Iterator[str]:
    """Every file of views that an import in this source, which lies in ``folder``, might mean."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.ImportFrom) and node.level:
            names = [node.module] if node.module else [alias.name for alias in node.names]
            yield from (f"{folder}/{name}.py" for name in names)
        elif isinstance(node, ast.Import | ast.ImportFrom):
            package = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for alias in node.names:
                match f"{package}{alias.name}".split("."):
                    case ["fmlearn", "views", name, *_] if name.startswith("lesson"):
                        yield f"notebooks/support/{name}/show.py"
                    case ["fmlearn", "views", name, *_]:
                        yield f"fmlearn/views/{name}.py"


def _essence(node: Any) -> Any:
    """The tree as lists. ``ast.dump`` will not do: each Python adds fields, and prints empty ones in its own way."""
    if isinstance(node, ast.Constant):
        return [node.value]
    if isinstance(node, ast.JoinedStr):  # some versions pad an f-string with empty pieces
        return ["JoinedStr", [piece for piece in _essence(node.values) if piece != [""]]]
    if isinstance(node, list):
        return [_essence(part) for part in node if not _is_docstring(part)]
    if isinstance(node, ast.AST):
        fields = sorted((name, _essence(value)) for name, value in ast.iter_fields(node))
        return [type(node).__name__, [field for field in fields if field[1] not in (None, [])]]
    return node


def _is_docstring(node: Any) -> bool:
    return isinstance(node, ast.Expr) and isinstance(getattr(node.value, "value", None), str)
