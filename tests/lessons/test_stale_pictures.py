"""A stored picture must be no older than the code that draws it."""

import shutil

import jupytext
import nbformat
import pytest

from tools.fingerprints import ROOT, fingerprint, fingerprints
from tools.refresh import refresh


def changed_since(stored, text, root=ROOT):
    """What has changed since the notebook's pictures were drawn."""
    outputs = [output for cell in stored.cells for output in cell.get("outputs", [])]
    if not any(kind.startswith("image/") for output in outputs for kind in output.get("data", {})):
        return []
    then, now = stored.metadata.get("drawn_by", {}), fingerprints(text, root)
    return [name for name in now if now[name] != then.get(name)]


def test_pictures_are_as_new_as_their_code(lesson):
    assert changed_since(lesson.stored, lesson.text) == [], f"run: python -m tools.refresh {lesson.number}"


@pytest.fixture(scope="module")
def refreshed(tmp_path_factory):
    source = tmp_path_factory.mktemp("lesson") / "02_small.py"
    source.write_text(
        "# ---\n# jupyter:\n#   course:\n#     part: I\n# ---\n\n"
        "# %%\nfrom fmlearn.views import lesson02 as show\nfrom fmlearn.views.picture import Picture\n"
        "from fmlearn.views.style import subplots\n\nPicture(subplots('Empty', width=2)[0], 'Empty axes.')\n"
    )
    refresh(source)
    return source


@pytest.mark.parametrize(
    ("file", "old", "new", "stale"),
    [
        ("notebooks/support/lesson02/show.py", "\ndef ", "\n@styled\ndef ", True),
        ("fmlearn/views/parts.py", "\ndef ", "\n@styled\ndef ", True),  # reached only through show.py
        ("fmlearn/views/style.py", "#D55E00", "#D55E01", True),
        ("cells", "width=2", "width=3", True),
        ("notebooks/support/lesson03/show.py", "\ndef ", "\n@styled\ndef ", False),
        ("fmlearn/views/style.py", "\ndef ", "\n# A comment.\n\ndef ", False),
        ("fmlearn/views/style.py", '"""The ', '"""Reworded: the ', False),
        ("fmlearn/views/style.py", "\n", "\r\n", False),
        ("cells", "\n\n", "\n\n# %% [markdown]\n# New prose.\n\n# %%\n", False),
    ],
    ids=["show", "parts", "style", "cells", "another lesson", "comment", "docstring", "line ends", "prose"],
)
def test_an_edit_makes_a_picture_stale_only_if_it_could_change_it(refreshed, tmp_path, file, old, new, stale):
    for folder in ("fmlearn/views", "notebooks/support"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(refreshed, tmp_path / "cells")
    before = (tmp_path / file).read_text("utf-8")
    assert old in before
    (tmp_path / file).write_bytes(before.replace(old, new).encode())
    stored = nbformat.read(refreshed.with_suffix(".ipynb"), as_version=4)
    text = jupytext.reads((tmp_path / "cells").read_text("utf-8"), "py:percent")
    assert changed_since(stored, text, tmp_path) == [file] * stale


def test_a_fingerprint_is_the_same_on_every_python():
    source = '''
class Shape:
    def title(self, x: float = 0.1, *, places=None) -> str:
        return f"θ = {x:.{places}f}, {x!r:>{places}}" "and" f"{x=} {{}}" + """two
lines"""[::-1]
'''
    assert fingerprint(source) == fingerprint(source.replace("\n", "\r\n")) == "b1cbec9dfd3d"
