"""What the practice notebook reads and writes in the learner's folder."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from fmlearn._learner.files import as_notebook, write_whole
from fmlearn.language import tr
from fmlearn.practice.progress import FILE, Progress, empty, merged, parse


class Folder:
    """The file is read again at each use, so that two notebooks can share it. One that is unreadable is left alone."""

    def __init__(self, path: Path) -> None:
        self.path, self.file = path, path / FILE
        #: Why the progress is not being saved, if it is not. It then lasts as long as the kernel.
        self.trouble = ""
        self._unsaved = empty()

    def progress(self) -> Progress:
        try:
            return merged(self._unsaved, self._stored())
        except (OSError, ValueError):
            return self._unsaved

    def change(self, how: Callable[[Progress], Progress]) -> None:
        self._unsaved = how(self.progress())
        try:
            self._stored()
            write_whole(self.file, self._unsaved)
            self._unsaved, self.trouble = empty(), ""
        except OSError as error:
            self.trouble = tr(
                "Your progress cannot be saved in `{file}`: {reason}.", file=FILE, reason=error.strerror
            )
        except ValueError:
            pass

    def _stored(self) -> Progress:
        try:
            return parse(self.file.read_bytes())
        except FileNotFoundError:
            return empty()
        except ValueError as error:
            self.trouble = tr(
                """
                `{file}` cannot be read. {reason} It is left as it is, so your progress is not being saved.
                Rename it to start a new one.
                """,
                file=FILE,
                reason=error,
            )
            raise

    def studied(self) -> set[str]:
        """The lessons whose saved notebooks show a solved exercise."""
        return {path.name[:2] for path in self.path.glob("[0-9][0-9]_*.ipynb") if _has_a_solution(path)}


def _has_a_solution(path: Path) -> bool:
    cells = (as_notebook(path.read_bytes()) or {}).get("cells", [])
    return any("**✓ " in str(cell.get("outputs")) for cell in cells)  # how a right answer is headed
