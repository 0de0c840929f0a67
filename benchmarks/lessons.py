"""Each lesson in a cold kernel: the time of its cells, that with Jupyter's start and stop, and its memory.

python -m benchmarks.lessons
"""

import os
import subprocess
import tempfile
import time
from datetime import datetime
from pathlib import Path

import nbformat

from tools.lessons import SOURCES, find_gearbox
from tools.memory import peak_bytes


def execute(notebook: Path, *options: str) -> tuple[float, float]:
    """Run a notebook with the Jupyter on PATH. Return its seconds, and its kernel's peak megabytes."""
    start = time.perf_counter()
    command = ["jupyter", "execute", *options, notebook]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        log = process.stderr.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(f"{notebook.name} failed:\n{log}")
    return time.perf_counter() - start, peak_bytes(usage) / 1e6


def run_all_seconds(executed: Path) -> float:
    """The time from the start of an executed notebook's first cell, with its imports, to the end of its last."""
    stamps = [cell.metadata.get("execution", {}) for cell in nbformat.read(executed, 4).cells]
    times = [datetime.fromisoformat(stamp) for cell in stamps for stamp in cell.values()]
    return (max(times) - min(times)).total_seconds()


if __name__ == "__main__":
    find_gearbox()
    print("| Lesson | Run All, s | With Jupyter's start and stop, s | Peak MB |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for source in SOURCES:
            executed = Path(folder, f"{source.stem}.ipynb")
            seconds, megabytes = execute(source.with_suffix(".ipynb"), f"--output={executed}")
            cells = run_all_seconds(executed)
            print(f"| {source.stem} | {cells:.1f} | {seconds:.1f} | {megabytes:.0f} |", flush=True)
