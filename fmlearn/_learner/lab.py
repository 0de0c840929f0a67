"""A Jupyter server extension, so that a learner who comes back finds their notebook as they left it."""

from __future__ import annotations

import os
import re
from typing import Any

from jupyter_server.services.contents.largefilemanager import AsyncLargeFileManager
from nbformat import from_dict

from fmlearn._learner import EARLIER, PRACTICE, RECORD, STILL

_WIDGET = "application/vnd.jupyter.widget-view+json"


class Contents(AsyncLargeFileManager):
    """Serves files as usual, but for explorers' outputs and for the folders that ``fmlearn start`` made."""

    async def get(self, path: str, *args: Any, **kwargs: Any) -> dict[str, Any]:
        model = await super().get(path, *args, **kwargs)
        if model["content"] is None:
            return model
        if model["type"] == "directory" and self._is_learners(path):
            names = {entry["name"] for entry in model["content"]}
            twins = {name[:-5] + "py" for name in names if re.fullmatch(r"\d\d_\w+\.ipynb", name)}
            model["content"] = [entry for entry in model["content"] if entry["name"] not in twins]
        if model["type"] == "notebook":
            # One that was uploaded, or put away, may still ask for its .py.
            if self._is_learners(os.path.dirname(path).removesuffix(EARLIER)):
                model["content"]["metadata"].pop("jupytext", None)
            for cell in model["content"]["cells"]:
                if os.path.basename(path) == PRACTICE:  # its panel has no picture, and leaves its plain text
                    for output in cell.get("outputs", []):
                        output.get("data", {}).pop(_WIDGET, None)
                if cell.get("outputs"):
                    cell["outputs"] = [
                        shown for output in cell["outputs"] for shown in _without_kernel(output)
                    ]
        return model

    def _is_learners(self, folder: str) -> bool:
        return os.path.exists(os.path.join(self.root_dir, folder.strip("/"), RECORD))


def _without_kernel(output: dict[str, Any]) -> list[dict[str, Any]]:
    """A saved explorer's widget died with its kernel, and would show an error. Its picture is still good."""
    data = output.get("data", {})
    if _WIDGET not in data or "alt" not in output.get("metadata", {}).get("image/png", {}):
        return [output]
    del data[_WIDGET]
    return [from_dict(STILL), output]


def _link_jupyter_server_extension(server: Any) -> None:
    if server.contents_manager_class is AsyncLargeFileManager:  # someone's own choice stands
        server.contents_manager_class = Contents


def _load_jupyter_server_extension(_server: Any) -> None:
    """Jupyter asks for this hook, but the contents manager is made before it is called."""


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]
