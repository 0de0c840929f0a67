"""Read and write a learner's files so that none is ever left half written, or lost."""

from __future__ import annotations

import json
import os
from itertools import count
from pathlib import Path
from typing import Any

Notebook = dict[str, Any]
Cell = dict[str, Any]


def as_notebook(content: bytes) -> Notebook | None:
    """The notebook that a file holds, or ``None`` if it holds something else."""
    try:
        notebook = json.loads(content)
        for cell in notebook["cells"]:
            cell["cell_type"].strip(), "".join(cell["source"])
        return notebook if isinstance(notebook["metadata"], dict) and notebook["nbformat"] == 4 else None
    except (ValueError, TypeError, KeyError, AttributeError):
        return None


def write_whole(path: Path, content: bytes | dict[str, Any]) -> None:
    """Write bytes, or JSON. After a failure or an interruption the file is as it was."""
    if not isinstance(content, bytes):
        content = (json.dumps(content, indent=1, ensure_ascii=False) + "\n").encode(errors="backslashreplace")
    target = path.resolve()
    partial = target.with_name(f".{target.name}.{os.getpid()}.partial")
    try:
        partial.write_bytes(content)
        partial.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        partial.unlink(missing_ok=True)


def keep_copy(path: Path, content: bytes) -> Path:
    """Write ``content`` under this name, or with a number after it if another file has the name."""
    path.parent.mkdir(exist_ok=True)
    names = (path.with_stem(f"{path.stem}-{k}") if k > 1 else path for k in count(1))
    kept = next(p for p in names if not os.path.lexists(p) or (p.is_file() and p.read_bytes() == content))
    if not kept.exists():
        write_whole(kept, content)
    return kept
