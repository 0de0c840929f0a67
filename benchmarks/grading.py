"""``fmlearn grade`` beside plain nbgrader, on a class's right answers. Needs the teach extra.

python -m benchmarks.grading [ASSIGNMENT] [--submissions 30 300]

The peer only autogrades, from files that are already in place. fmlearn also unpacks a Canvas zip, confines each
notebook, and writes the feedback pages and grades.csv.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from fmlearn.cli import main
from tools.classroom import answered, hand_in, marks, solutions, zipped

#: The course's settings give nbgrader two of fmlearn's steps, which would slow it down.
WITHOUT_OUR_STEPS = """
c.Autograde.sanitize_preprocessors.remove("fmlearn._classroom.restore.RestoreLockedCells")
c.Autograde.autograde_preprocessors[0] = "nbgrader.preprocessors.Execute"
"""


def timed(course: Path, *command: object) -> float:
    """Seconds of wall time. Processor time would leave out the confined kernels', which is not reported to us."""
    start = time.perf_counter()
    subprocess.run([sys.executable, "-m", *map(str, command)], cwd=course, check=True, capture_output=True)
    return time.perf_counter() - start


def compare(scratch: Path, name: str, size: int) -> None:
    plain, ours = scratch / "plain", scratch / "ours"
    if main(["classroom", str(plain)]):
        raise SystemExit(1)
    shutil.copytree(plain, ours)
    with (plain / "nbgrader_config.py").open("a") as settings:
        settings.write(WITHOUT_OUR_STEPS)
    notebook = answered(plain, name, solutions(plain, name))
    students = [f"student_{k}" for k in range(1, size + 1)]
    for student in students:
        hand_in(plain, name, student, notebook)
    download = zipped(scratch / "class.zip", {f"{student}_77_{name}.ipynb": notebook for student in students})

    times = {
        "nbgrader autograde": timed(plain, "nbgrader", "autograde", name),
        "fmlearn grade": timed(ours, "fmlearn", "grade", name, download),
        "fmlearn grade, nothing new": timed(ours, "fmlearn", "grade", name, download),
    }
    for course in (plain, ours):
        if any(got != most for student in students for got, most in marks(course, name, student).values()):
            raise SystemExit(f"In the {course.name} course, a right answer did not get full marks.")
    print(f"\n{name}, {size} submissions, {os.cpu_count()} cores")
    peer = times["nbgrader autograde"]
    for label, wall in times.items():
        print(f"{label:<28}{wall:6.0f} s wall, {wall / peer:.2f} times the peer's", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assignment", nargs="?", default="a1_counts_and_metrics")
    parser.add_argument("--submissions", type=int, nargs="+", default=[30, 300])
    options = parser.parse_args()
    for size in options.submissions:
        with tempfile.TemporaryDirectory() as scratch:
            compare(Path(scratch), options.assignment, size)
