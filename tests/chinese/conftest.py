"""Each lesson that has a Chinese catalogue. No test here runs a lesson: nbval does that."""

from types import SimpleNamespace

import nbformat
import pytest

from tools.chinese import catalogues, notebooks
from tools.lessons import checks_of, folder_of


@pytest.fixture(scope="session", params=catalogues.TRANSLATED, ids=lambda source: f"lesson{source.name[:2]}")
def lesson(request):
    source = request.param
    number = source.name[:2]
    return SimpleNamespace(
        number=number,
        source=source,
        folder=folder_of(number),
        checks=checks_of(number),
        stored=nbformat.read(notebooks.path_of(source), as_version=4),
        advice=f"run: python -m tools.refresh {number}",
    )
