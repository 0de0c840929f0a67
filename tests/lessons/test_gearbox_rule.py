"""Lesson 18 runs from a folder or is skipped, so that no test downloads its recordings."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat


def test_lesson_18_is_skipped_where_there_are_no_recordings(tmp_path):
    checkout = tmp_path / "checkout"
    checkout.mkdir()
    shutil.copy(Path(__file__).parents[2] / "conftest.py", checkout)
    stand_in = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell("1 / 0")])
    nbformat.write(stand_in, checkout / "18_real_gearbox.ipynb")
    env = {name: value for name, value in os.environ.items() if not name.startswith("FMLEARN_")}
    command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", "-rs"]
    result = subprocess.run(command, cwd=checkout, env=env, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout
    assert "1 skipped" in result.stdout and "needs the gearbox recordings" in result.stdout
