"""CPU time and peak memory of ``fmlearn report --html`` on simulated files. Needs Linux or macOS, and git.

python -m benchmarks.report [--rows 1000 1000000 10000000] [--only plain full classes]

The plain report reads a file of two columns. The full one reads five, with groups of ten rows, eight subgroups
and a rival. Each is set against the same command in the released version. The peer reads the two columns with
pandas and takes one AUC from scikit-learn, which is far less than a report. The smallest file shows the cost of
starting. Last comes a million rows of predicted labels in 1,000 classes, without groups and with them.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from tests import released
from tools.memory import peak_bytes

PEER = (
    "import sys, pandas, sklearn.metrics; table = pandas.read_csv(sys.argv[1]); "
    "sklearn.metrics.roc_auc_score(table.label, table.score)"
)
PARTS = ("plain", "full", "classes")
RELEASED = "9410796"
EVERY_OPTION = ["--group", "patient", "--by", "site", "--versus", "old"]


def write(narrow: Path, wide: Path, rows: int) -> None:
    """Write in blocks, since a child process's peak memory starts from its parent's."""
    rng = np.random.default_rng(0)
    with open(narrow, "w") as two, open(wide, "w") as five:
        two.write("label,score\n")
        five.write("label,score,old,patient,site\n")
        for start in range(0, rows, 100_000):
            y = (rng.random(min(100_000, rows - start)) < 0.1).astype(int)
            s, old = (1 / (1 + np.exp(2 - gap * y - rng.normal(size=len(y)))) for gap in (2, 1.5))
            patient = (start + np.arange(len(y))) // 10
            columns = [column.tolist() for column in (y, s, old, patient, patient % 8)]
            two.writelines(map("{},{:.10f}\n".format, *columns[:2]))
            five.writelines(map("{},{:.10f},{:.10f},p{},site {}\n".format, *columns))


def write_classes(narrow: Path, wide: Path, rows: int = 1_000_000) -> None:
    """Only the wide file names the patients. The report would refuse it without ``--group``."""
    rng = np.random.default_rng(0)
    with open(narrow, "w") as two, open(wide, "w") as three:
        two.write("label,guess\n")
        three.write("label,guess,patient\n")
        for start in range(0, rows, 100_000):
            y, other = rng.integers(1000, size=(2, 100_000))
            guess, patient = np.where(rng.random(len(y)) < 0.8, y, other), (start + np.arange(len(y))) // 10
            columns = [column.tolist() for column in (y, guess, patient)]
            two.writelines(map("c{},c{}\n".format, *columns[:2]))
            three.writelines(map("c{},c{},p{}\n".format, *columns))


def measure(*arguments: object, cwd: Path | None = None) -> tuple[float, float]:
    """Run Python, and return its CPU seconds and peak megabytes."""
    command = [sys.executable, *map(str, arguments)]
    process = subprocess.Popen(command, cwd=cwd, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"This failed: {' '.join(command)}")
    return usage.ru_utime + usage.ru_stime, peak_bytes(usage) / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, nargs="+", default=[1000, 1_000_000, 10_000_000])
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    options, old = parser.parse_args(), released.tree(RELEASED)
    for tree in None, old:
        measure("-m", "compileall", "fmlearn", cwd=tree)
    print(
        "| Rows | Report | Processor time, s | Times the release's | Times the peer's | Peak MB | The release's |"
    )
    print("|---" * 7 + "|")

    def compare(rows: int, name: str, peer: float | None, file: Path, *arguments: str) -> None:
        command = ["-m", "fmlearn", "report", "--html", file.with_suffix(".html"), file, *arguments]
        (seconds, megabytes), (old_seconds, old_megabytes) = measure(*command), measure(*command, cwd=old)
        print(
            f"| {rows:,} | {name} | {seconds:.1f} | {seconds / old_seconds:.2f} | "
            f"{f'{seconds / peer:.1f}' if peer else ''} | {megabytes:,.0f} | {old_megabytes:,.0f} |",
            flush=True,
        )

    with tempfile.TemporaryDirectory() as folder:
        narrow, wide = Path(folder, "narrow.csv"), Path(folder, "wide.csv")
        for rows in options.rows if {"plain", "full"} & set(options.only) else []:
            write(narrow, wide, rows)
            peer = measure("-c", PEER, narrow)[0]
            if "plain" in options.only:
                compare(rows, "plain", peer, narrow)
            if "full" in options.only:
                compare(rows, "full", peer, wide, *EVERY_OPTION)
        if "classes" in options.only:
            write_classes(narrow, wide)
            compare(1_000_000, "1,000 classes", None, narrow, "--predicted", "guess")
            compare(
                1_000_000, "the same, in groups", None, wide, "--predicted", "guess", "--group", "patient"
            )


if __name__ == "__main__":
    main()
