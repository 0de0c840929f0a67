"""A step before autograding that undoes whatever a student did to the locked cells."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import nbformat
from nbgrader.preprocessors import NbGraderPreprocessor
from nbgrader.utils import is_locked


class RestoreLockedCells(NbGraderPreprocessor):
    """Replace each locked cell by the released one, and put back any that was deleted.

    nbgrader restores a locked cell's text but not its tags, and a test tagged ``skip-execution`` would pass.
    Its own ``add_missing_cells`` does not restore the cell of imports.
    """

    def preprocess(self, nb: Any, resources: Any) -> tuple[Any, Any]:
        course, names = self.parent.parent.coursedir, resources["nbgrader"]
        folder = course.format_path(course.release_directory, ".", names["assignment"])
        released = nbformat.read(Path(folder, f"{names['notebook']}.ipynb"), as_version=4)
        place = len(nb.cells)  # working upwards, a deleted cell goes just above the next that survives
        for cell in reversed([cell for cell in released.cells if _name(cell)]):
            found = [k for k, theirs in enumerate(nb.cells) if _name(theirs) == _name(cell)]
            place = found[-1] if found else place
            if is_locked(cell):
                nb.cells[place : place + bool(found)] = [cell]
        return nb, resources


def _name(cell: Any) -> str | None:
    return cell.metadata.get("nbgrader", {}).get("grade_id")
