"""The time that ``nbgrader autograde`` takes over a class's right answers. Needs the teach extra.

python benchmarks/grading.py [ASSIGNMENT] [--submissions 30]
"""

import argparse
import os
import tempfile
import time
from pathlib import Path

from fmlearn.cli import main
from tools.classroom import answered, hand_in, marks, nbgrader, solutions

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assignment", nargs="?", default="a1_counts_and_metrics")
    parser.add_argument("--submissions", type=int, default=30)
    options = parser.parse_args()
    name, students = options.assignment, [f"student{k:02}" for k in range(options.submissions)]

    with tempfile.TemporaryDirectory() as scratch:
        course = Path(scratch)
        if main(["classroom", scratch]):
            raise SystemExit(1)
        for student in students:
            hand_in(course, name, student, answered(course, name, solutions(course, name)))
        cpu, wall = sum(os.times()[2:4]), time.perf_counter()  # children's time, kernels included
        nbgrader(course, "autograde", name)
        cpu, wall = sum(os.times()[2:4]) - cpu, time.perf_counter() - wall
        full = sum(all(got == most for got, most in marks(course, name, s).values()) for s in students)
    print(f"{name}: {len(students)} submissions, {full} with full automatic marks")
    print(f"{wall:.0f} s of wall time ({wall / len(students):.1f} s each), {cpu:.0f} s of CPU")
