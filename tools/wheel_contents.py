"""Hatch's build hook: a wheel carries the lessons, while an editable install finds them in the checkout."""

from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class Notebooks(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        folder = Path(self.root, "notebooks")
        for path in [
            *folder.glob("[0-9][0-9]_*.*"),
            *folder.glob("zh/*.ipynb"),
            *folder.glob("assignments/*.*"),
            folder / "practice.ipynb",
        ]:
            build_data["force_include"][str(path)] = (
                f"fmlearn/_notebooks/{path.relative_to(folder).as_posix()}"
            )
        for path in folder.glob("support/lesson*/*.*"):
            if path.name not in ("checks.py", "practice_routes.py", "notes.md"):  # for tests and teachers
                build_data["force_include"][str(path)] = f"fmlearn/_lessons/{path.parent.name}/{path.name}"
