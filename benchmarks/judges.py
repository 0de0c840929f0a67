"""Coverage and width of ``corrected_rate`` on a simulated random audit, beside those of the labels alone.

python benchmarks/judges.py [samples]
"""

from __future__ import annotations

import sys
from itertools import product

import numpy as np

import fmlearn as fm

JUDGED = 5000
AUDITS = 20, 40, 200, 1000
RATES = 0.03, 0.5, 0.85
JUDGES = (0.5, 0.5), (0.82, 0.31), (0.98, 0.8), (0.8, 0.0), (0.98, 0.02)  # TPR and FPR


def simulate(n: int, rate: float, tpr: float, fpr: float, samples: int) -> tuple[float, float, float]:
    """Return our coverage, that of the labels alone, and our mean width as a share of theirs."""
    rng, ends = np.random.default_rng(0), []
    for _ in range(samples):
        y = rng.random(n + JUDGED) < rate
        verdicts = rng.random(len(y)) < np.where(y, tpr, fpr)
        ours = fm.corrected_rate(verdicts[n:], y[:n], verdicts[:n], audit="random")
        ends.append([tuple(ours), tuple(fm.wilson_interval(y[:n].sum(), n))])
    low, high = np.transpose(ends)
    covers, width = np.mean((low <= rate) & (rate <= high), axis=1), np.mean(high - low, axis=1)
    return covers[0], covers[1], width[0] / width[1]


def main(samples: int = 2000) -> None:
    print("| Audit | Rate | TPR | FPR | Covers | Labels alone cover | Width over theirs |")
    print("|--:" * 7 + "|")
    for n, rate, (tpr, fpr) in product(AUDITS, RATES, JUDGES):
        ours, theirs, width = simulate(n, rate, tpr, fpr, samples)
        print(f"| {n} | {rate} | {tpr} | {fpr} | {ours:.1%} | {theirs:.1%} | {width:.3f} |", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
