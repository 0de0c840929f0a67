"""How often the report's intervals for calibration cover, and how often it cautions, on simulated rows.

python -m benchmarks.calibration [--samples 1000]

The true log-odds are normal, and about one row in ten is positive. The honest model reports them; the extreme one
has a slope of 0.6. In a group of ten rows, half the variance of the log-odds and of the outcome's noise is shared.

Three more designs draw the rows from ten times as many. "By class" keeps one positive in 2 and one negative
in 18, and weights them. "Prevalence" keeps the same rows, and gives the true prevalence in place of weights.
"By score" keeps the highest twentieth of the scores and one in nineteen of the rest, and weights them.
"""

import argparse
from itertools import product

import numpy as np
from scipy.optimize import brentq
from scipy.special import expit, ndtr, ndtri

from fmlearn._report.calibration import calibrate
from fmlearn._report.cautions import _about_the_probabilities
from fmlearn._report.sample import Sample

CENTRE = -2.9
DESIGNS = ("independent", "groups", "by class", "prevalence", "by score")
Z, DENSITY = np.polynomial.hermite_e.hermegauss(100)
PREVALENCE = float(np.average(expit(CENTRE + 1.5 * Z), weights=DENSITY))


def draw(rng: np.random.Generator, n: int, design: str) -> tuple[Sample, np.ndarray]:
    """The rows, and the standard normal variable behind their log-odds."""
    sampled = design not in ("independent", "groups")
    z = rng.normal(size=(2, 10 * n if sampled else n))
    if design == "groups":
        z = (z + rng.normal(size=(2, n // 10)).repeat(10, axis=1)) / np.sqrt(2)
    y = ndtr(z[1]) < expit(CENTRE + 1.5 * z[0])
    if not sampled:
        return Sample(y, np.arange(n) // 10 if design == "groups" else None), z[0]
    weights = np.where(z[0] > ndtri(0.95), 1.0, 19.0) if design == "by score" else np.where(y, 2.0, 18.0)
    kept = rng.random(len(y)) < 1 / weights
    if design == "prevalence":
        return Sample(y[kept], prevalence=PREVALENCE), z[0, kept]
    return Sample(y[kept], weights=weights[kept]), z[0, kept]


def true_values(slope: float) -> dict[str, float]:
    true, log_odds = expit(CENTRE + 1.5 * Z), CENTRE + 1.5 * Z / slope
    losses = {
        "brier": true * expit(-log_odds) ** 2 + (1 - true) * expit(log_odds) ** 2,
        "log_loss": true * np.logaddexp(0, -log_odds) + (1 - true) * np.logaddexp(0, log_odds),
    }
    intercept = brentq(lambda a: DENSITY @ (expit(a + log_odds) - true), -9, 9)
    means = {name: float(np.average(loss, weights=DENSITY)) for name, loss in losses.items()}
    return means | {"slope": slope, "intercept": intercept}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--samples", type=int, default=1000)
    samples, rng = parser.parse_args().samples, np.random.default_rng(0)
    print("| Rows | Design | Model | Covered: Brier | log loss | slope | intercept | Cautioned |")
    print("|---" * 8 + "|")
    for design, n, (name, slope) in product(DESIGNS, (200, 2000), [("honest", 1), ("extreme", 0.6)]):
        true, tally = true_values(slope), []
        while len(tally) < samples:
            sample, z = draw(rng, n, design)
            if sample.positive.any():  # or else there is no report
                found = calibrate(sample, expit(CENTRE + 1.5 * z / slope))
                codes = [caution.code for caution in _about_the_probabilities(found, PREVALENCE)]
                covered = [(i := getattr(found, name)).low <= v <= i.high for name, v in true.items()]
                tally.append([*covered, "miscalibrated" in codes])
        shares = " | ".join(f"{share:.1%}" for share in np.mean(tally, axis=0))
        print(f"| {n:,} | {design} | {name} | {shares} |", flush=True)


if __name__ == "__main__":
    main()
