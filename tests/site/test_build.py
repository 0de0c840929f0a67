"""The parts of the build, each by itself."""

import inspect
import os
import shutil
import subprocess
import sys

import pytest
from nbformat.v4 import new_code_cell, new_notebook

import fmlearn as fm
from book import ROOT, api, frames, lesson, maths, pages

pytestmark = pytest.mark.site


def test_binder_link_comes_only_from_the_setting():
    assert "http" not in lesson.links("02_confusion_matrix", "")
    address = "https://mybinder.org/v2/gh/OWNER/REPO/HEAD?labpath=notebooks/02_confusion_matrix.ipynb"
    assert f'href="{address}"' in lesson.links("02_confusion_matrix", "OWNER/REPO")


@pytest.mark.parametrize(
    ("arguments", "repository", "message"),
    [(["77"], "", "no lesson 77"), ([], "REPO", "owner/repo, not 'REPO'")],
)
def test_bad_input_is_named(arguments, repository, message):
    env = os.environ | {"FMLEARN_REPOSITORY": repository}
    command = [sys.executable, "-m", "book", *arguments]
    result = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)
    assert result.returncode == 2 and message in result.stderr


def test_links_to_masters_become_text_and_other_files_are_copied(tmp_path, monkeypatch):
    root, out = tmp_path / "root", tmp_path / "out"
    for name in ("LICENSE", "docs/data.md", "tools/tool.py", "notebooks/assignments/master.py"):
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).touch()
    monkeypatch.setattr(pages, "ROOT", root)
    kept = "[licence](../LICENSE), [absent](absent.md), [data](data.md#top)"
    text = f"[master](../notebooks/assignments/master.py), [folder](../tools), {kept}"
    result = pages.relink(text, root / "docs/page.md", {root / "docs/data.md"}, out)
    assert result == f"master, folder, {kept}"
    assert [path.name for path in out.rglob("*")] == ["LICENSE"]


@pytest.mark.parametrize(
    ("changed", "redrawn"),
    [
        ("notebooks/support/lesson02/show.py", True),
        ("fmlearn/views/style.py", True),
        ("fmlearn/metrics/counts.py", True),
        ("notebooks/support/lesson20/show.py", False),
        ("notebooks/support/lesson02/ex.py", False),
    ],
)
def test_frames_are_redrawn_when_their_inputs_change(changed, redrawn, tmp_path):
    for folder in ("fmlearn", "notebooks/support"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    notebook = new_notebook(cells=[new_code_cell("from fmlearn.views import lesson02")])
    before = frames.cache_key(notebook, tmp_path)
    (tmp_path / changed).write_text("changed = True")
    after = frames.cache_key(notebook, tmp_path)
    assert (after != before) == redrawn
    notebook.cells.append(new_code_cell("x = 1"))
    assert frames.cache_key(notebook, tmp_path) != after


@pytest.mark.parametrize("tex", [r"\frac{1}", r"\misspelt"])
def test_bad_tex_fails_the_build(tex, tmp_path):
    (tmp_path / "page.html").write_text(f'<span class="math">{tex}</span>')
    with pytest.raises(SystemExit, match="page.html"):
        maths.typeset(tmp_path, maths.npm_install(maths.MATHJAX))


def test_a_warning_fails_the_build(tmp_path, capfd):
    from book.__main__ import sphinx

    (tmp_path / "source").mkdir()
    (tmp_path / "source/index.md").write_text("# Title\n\n[a link](absent.md)")
    assert sphinx(tmp_path / "source", tmp_path / "site") != 0
    assert "absent.md" in capfd.readouterr().err


def test_every_argument_of_the_api_is_explained():
    def planted(scores, mystery):
        """Explains neither."""

    functions = [planted, fm.report]
    for module in (getattr(fm, name) for name in api.PAGES):
        for public in (getattr(module, name) for name in module.__all__):
            members = inspect.getmembers(public, inspect.isroutine) if isinstance(public, type) else []
            ours = [
                m for name, m in members if name[0] != "_" and "fmlearn" in str(getattr(m, "__module__", ""))
            ]
            functions += [public, *ours]
    missing = {
        (f.__name__, name) for f in functions for name, text in api.arguments(f).items() if text is None
    }
    assert missing == {("planted", "mystery")}


def test_words_for_one_medium_are_kept_to_it():
    text = 'Then <span class="notebook-only">run\nthe cell.</span><!-- site: press\nCheck. --> Go on.'
    assert lesson.for_the_site(text) == "Then press\nCheck. Go on."
