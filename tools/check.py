"""Check one lesson, whole: its style and types, its stored outputs, its tests, and its figures on a phone.

python -m tools.check NUMBER [OPTIONS FOR PYTEST]

This formats the lesson's files, and rewrites its .ipynb. It saves the phone's figures in build/narrow.
Then it checks the Chinese edition of the lesson, in which any English that has changed is marked as not translated.
"""

import argparse
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from fmlearn import language
from tools.chinese.catalogues import TRANSLATED
from tools.lessons import ROOT, folder_of, source_of
from tools.refresh import refresh
from tools.running import run_once

_OPTIONS = ["-q", "--tb=short", "-W", "ignore::pytest.PytestAssertRewriteWarning", "tests/lessons"]


def passes(*command: object) -> bool:
    return subprocess.run([sys.executable, "-m", *map(str, command)]).returncode == 0


def reads_on_a_phone(source: Path) -> bool:
    """Lay the lesson's figures out as the site does for a phone, which changes them for good."""
    from book import BUILD, frames
    from fmlearn.views.picture import Picture

    folder = BUILD / "narrow" / language.current() / source.name[:2]
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    faults = [
        f"On a phone, in {folder.relative_to(ROOT)}/cell{position}-narrow.webp: {fault}"
        for position, picture in run_once(source).of_type(Picture).items()
        for fault in frames.preview(picture, folder / f"cell{position}")
    ]
    for fault in faults:
        print(fault)
    return not faults


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("number", help="a lesson's number, such as 06")
    arguments, for_pytest = parser.parse_known_args()
    number = arguments.number.zfill(2)
    try:
        source, folder = source_of(number), folder_of(number)
    except ValueError as error:
        parser.error(str(error))

    os.chdir(ROOT)
    typed = [path for path in folder.glob("*.py") if path.name not in ("checks.py", "practice_routes.py")]
    results = {
        "ruff format": passes("ruff", "format", "--quiet", source, folder),
        "ruff check": passes("ruff", "check", "--quiet", source, folder),
        "mypy": not typed or passes("mypy", "--no-error-summary", *typed),
    }
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    refresh(source)  # the tests use this same run
    results["tests"] = pytest.main([*_OPTIONS, "-k", folder.name, *for_pytest]) == 0
    results["figures on a phone"] = reads_on_a_phone(source)
    results["Chinese"] = source not in TRANSLATED or passes("tools.chinese", "check", number)
    if failed := [name for name, passed in results.items() if not passed]:
        sys.exit(f"Lesson {number} failed: {', '.join(failed)}.")
    print(f"Lesson {number} passes.")


if __name__ == "__main__":
    main()
