"""Check one lesson, whole: its style and types, its stored outputs, and every test of it.

python -m tools.check NUMBER [OPTIONS FOR PYTEST]

This formats the lesson's files, and rewrites its .ipynb.
"""

import argparse
import os
import subprocess
import sys

import pytest

from tools.lessons import ROOT, folder_of, source_of
from tools.refresh import refresh

_OPTIONS = ["-q", "--tb=short", "-W", "ignore::pytest.PytestAssertRewriteWarning", "tests/lessons"]


def passes(*command: object) -> bool:
    return subprocess.run([sys.executable, "-m", *map(str, command)]).returncode == 0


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
    typed = [path for path in folder.glob("*.py") if path.name != "checks.py"]
    results = {
        "ruff format": passes("ruff", "format", "--quiet", source, folder),
        "ruff check": passes("ruff", "check", "--quiet", source, folder),
        "mypy": not typed or passes("mypy", "--no-error-summary", *typed),
    }
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    refresh(source)  # the tests use this same run
    results["tests"] = pytest.main([*_OPTIONS, "-k", folder.name, *for_pytest]) == 0
    if failed := [name for name, passed in results.items() if not passed]:
        sys.exit(f"Lesson {number} failed: {', '.join(failed)}.")
    print(f"Lesson {number} passes.")


if __name__ == "__main__":
    main()
