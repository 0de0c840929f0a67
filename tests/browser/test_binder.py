"""What a reader meets on Binder: a copy of the repository after postBuild, served by JupyterLab."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tools.lessons import NOTEBOOKS

POST_BUILD = NOTEBOOKS.parent / "postBuild"
pytestmark = pytest.mark.skipif(os.name == "nt" or not shutil.which("bash"), reason="postBuild needs bash")


def test_opens_on_the_first_lesson_with_live_explorers_and_no_masters(lab, tmp_path, monkeypatch):
    shutil.copytree(NOTEBOOKS, tmp_path / "notebooks")
    assert (tmp_path / "notebooks/assignments").is_dir()
    (tmp_path / "fmlearn").mkdir()
    for script in (tmp_path / "notebooks").glob("*.py"):
        script.touch()
    monkeypatch.setenv("REPO_DIR", str(tmp_path))
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    command = ["bash", "-c", 'bash "$0" && exec jupyter lab', str(POST_BUILD)]
    with lab.lab_server(command, tmp_path) as url, lab.browser_page() as page:
        page.goto(url)
        lab.wait_for_notebook(page, "00_start_here.ipynb")
        lab.run_notebook(page, "notebooks/02_confusion_matrix.py")
        picture = page.locator("img.widget-image")
        before = picture.get_attribute("src")
        page.locator(".noUi-handle").press("ArrowLeft")
        page.locator(f'img.widget-image:not([src="{before}"])').wait_for()
    assert not (tmp_path / "notebooks/assignments").exists() and not (tmp_path / "notebooks/support").exists()


def test_post_build_deletes_nothing_outside_binder(tmp_path):
    (tmp_path / ".git").mkdir()
    result = subprocess.run(["bash", POST_BUILD], cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 1 and "only for" in result.stderr
    assert (tmp_path / ".git").exists()
