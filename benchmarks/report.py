"""CPU time and peak memory of ``fmlearn report --html`` on simulated files. Needs Linux or macOS.

python benchmarks/report.py [--rows 1000 1000000 10000000]

The smallest file shows the cost of starting. The peer reads the file with pandas and takes one AUC from
scikit-learn, which is far less than a report.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from tools.memory import peak_bytes

PEER = (
    "import sys, pandas, sklearn.metrics; table = pandas.read_csv(sys.argv[1]); "
    "sklearn.metrics.roc_auc_score(table.label, table.score)"
)


def write(path: Path, rows: int) -> None:
    """Write in blocks, since a child process's peak memory starts from its parent's."""
    rng = np.random.default_rng(0)
    with open(path, "w") as file:
        file.write("label,score\n")
        for start in range(0, rows, 100_000):
            y = (rng.random(min(100_000, rows - start)) < 0.1).astype(int)
            s = 1 / (1 + np.exp(2 - 2 * y - rng.normal(size=len(y))))
            file.writelines(map("{},{:.10f}\n".format, y.tolist(), s.tolist()))


def measure(*arguments: object) -> tuple[float, float]:
    """Run Python, and return its CPU seconds and peak megabytes."""
    command = [sys.executable, *map(str, arguments)]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"This failed: {' '.join(command)}")
    return usage.ru_utime + usage.ru_stime, peak_bytes(usage) / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, nargs="+", default=[1000, 1_000_000, 10_000_000])
    print("| Rows | CPU s | Peak MB | HTML kB | Our time / pandas and one AUC |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        table, page = Path(folder, "predictions.csv"), Path(folder, "report.html")
        for rows in parser.parse_args().rows:
            write(table, rows)
            seconds, megabytes = measure("-m", "fmlearn", "report", table, "--html", page)
            ratio, size = seconds / measure("-c", PEER, table)[0], page.stat().st_size / 1e3
            print(f"| {rows:,} | {seconds:.1f} | {megabytes:,.0f} | {size:.0f} | {ratio:.1f} |", flush=True)


if __name__ == "__main__":
    main()
