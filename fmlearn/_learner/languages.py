"""The language of a learner's folder, and how JupyterLab is made to follow it."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from fmlearn.language import FONTS, LANGUAGES, MARKER, VARIABLE

#: JupyterLab's settings for Chinese, and a style sheet that offers it our font.
_CHINESE = Path(__file__).with_name("chinese")


def language_of(folder: Path) -> str:
    """The language that a folder remembers."""
    marker = folder / MARKER
    if not marker.is_file():
        return "en"
    language = marker.read_text("utf-8-sig", errors="replace").strip()
    if language not in LANGUAGES:
        raise ValueError(f"{marker} names no language of the course. Give --language en or --language zh.")
    return language


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Use this language for the messages, for the lessons that are handed out, and in any program that is run."""
    before = os.environ.get(VARIABLE)
    os.environ[VARIABLE] = language
    try:
        yield
    finally:
        del os.environ[VARIABLE]
        if before is not None:
            os.environ[VARIABLE] = before


def for_jupyterlab(language: str) -> tuple[list[str], dict[str, str]]:
    """The options and the environment that give JupyterLab this language. The learner's own settings still win."""
    if language == "en":
        return [], dict(os.environ)
    served = {"static_custom_path": [str(_CHINESE), str(FONTS)]}
    options = ["--custom-css", f"--ServerApp.tornado_settings={served!r}"]
    folders = filter(None, [os.environ.get("JUPYTER_CONFIG_PATH"), str(_CHINESE)])
    return options, os.environ | {"JUPYTER_CONFIG_PATH": os.pathsep.join(folders)}
