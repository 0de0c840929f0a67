"""The time and peak memory of each lesson, from a cold kernel to its last cell.

python -m benchmarks.lessons
"""

import os
import subprocess
import sys
import time
from pathlib import Path

from tools.lessons import SOURCES


def execute(notebook: Path) -> tuple[float, float]:
    """Run a notebook with the Jupyter on PATH. Return its seconds, and its kernel's peak megabytes."""
    start = time.perf_counter()
    with subprocess.Popen(["jupyter", "execute", notebook], stderr=subprocess.PIPE, text=True) as process:
        log = process.stderr.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(f"{notebook.name} failed:\n{log}")
    return time.perf_counter() - start, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)


if __name__ == "__main__":
    print("| Lesson | Seconds | Peak MB |\n|---|---|---|")
    for source in SOURCES:
        seconds, megabytes = execute(source.with_suffix(".ipynb"))
        print(f"| {source.stem} | {seconds:.1f} | {megabytes:.0f} |", flush=True)
