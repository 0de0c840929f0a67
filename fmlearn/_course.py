"""Give a learner their own copy of the lessons, and open it."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from itertools import count
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
#: The notebooks are inside an installed package, and beside it in a checkout.
NOTEBOOKS = _PACKAGE / "_notebooks" if (_PACKAGE / "_notebooks").is_dir() else _PACKAGE.parent / "notebooks"


def copy_lessons(folder: Path) -> Iterator[str]:
    """Copy the lessons that ``folder`` lacks, and say what was added and what was kept."""
    folder.mkdir(parents=True, exist_ok=True)
    added = 0
    for source in sorted(NOTEBOOKS.glob("[0-9][0-9]_*.py")):
        # The .py goes last, since jupytext will not open a pair whose .ipynb is the newer.
        pair = {original: folder / original.name for original in (source.with_suffix(".ipynb"), source)}
        present = {original: copy for original, copy in pair.items() if os.path.lexists(copy)}
        if not present:
            for original, copy in pair.items():
                shutil.copyfile(original, copy)
            added += 1
            continue
        # A missing half is not filled in: jupytext would let a fresh .py replace the learner's cells.
        same = all(
            copy.is_file() and copy.read_bytes() == original.read_bytes()
            for original, copy in present.items()
        )
        yield f"Kept {source.stem} ({'unchanged' if same else 'your copy differs from the installed one'})."
        yield from _reconcile(*pair.values())
    yield f"Added {added} lesson{'s' * (added != 1)} to {folder}."


def _reconcile(notebook: Path, script: Path) -> Iterator[str]:
    """Let jupytext open a pair whose .ipynb was saved later, as it is by an editor that knows no pairs."""
    if (
        not (notebook.is_file() and script.is_file())
        or notebook.stat().st_mtime <= script.stat().st_mtime + 1
    ):
        return
    import jupytext

    try:
        newer, older = jupytext.read(notebook), jupytext.read(script)
    except Exception as error:  # a damaged notebook can fail in any way, and must not stop the others
        yield f"  It cannot be read, and was left as it is: {error}"
        return
    if [cell.source for cell in newer.cells] != [cell.source for cell in older.cells]:
        backup = next(path for k in count(1) if not (path := script.with_suffix(f".py.{k}.bak")).exists())
        script.rename(backup)
        jupytext.write(newer, script, fmt="py:percent")
        yield f"  Its .ipynb was the newer, so the .py was made again from it. The old .py is {backup.name}."
    os.utime(script, ns=(notebook.stat().st_atime_ns, notebook.stat().st_mtime_ns))


def open_in_jupyterlab(folder: Path) -> None:
    """Run JupyterLab in ``folder``, on the first lesson, until the learner stops it."""
    first = min(folder.glob("00_*"))
    command = [sys.executable, "-m", "jupyterlab", f"--LabApp.default_url=/lab/tree/{first.name}"]
    if hasattr(os, "geteuid") and os.geteuid() == 0:  # as in most containers
        command.append("--allow-root")
    with subprocess.Popen(command, cwd=folder) as lab:
        while lab.returncode is None:
            try:
                lab.wait()
            except KeyboardInterrupt:  # JupyterLab hears Ctrl-C too, and asks before it stops
                continue
    if lab.returncode:
        raise OSError(f"JupyterLab stopped with status {lab.returncode}. Your lessons are in {folder}.")
