"""Whether what the report concludes holds for new rows, on simulated test sets.

python -m benchmarks.verdicts [--samples 1000] [--seed 1] [--only thresholds rivals subgroups]

A score is normal, with mean 0 for a negative and a higher mean for a positive, so the true rates at any threshold
are known. Where there are groups, a group has ten rows, which share half the variance of their scores.
The methods were chosen on seed 0. The default seed is kept for the published figures.
"""

import argparse

import numpy as np
from scipy.special import ndtr, ndtri

from fmlearn import ConfusionMatrix
from fmlearn._report import thresholds
from fmlearn._report.rows import Coded
from fmlearn._report.sample import Sample
from fmlearn._report.subgroups import find_gap

RATES = ("precision", "recall", "f1")
# Positives and negatives expected, the positives' mean score, and how the rows are drawn.
SETTINGS = [
    (20, 380, 1.2, "independent"),
    (20, 1980, 2.0, "independent"),
    (100, 900, 1.5, "independent"),
    (500, 500, 1.0, "independent"),
    (100, 900, 1.5, "groups"),
    (100, 900, 1.5, "weights"),
]


def noise(rng: np.random.Generator, n: int, groups: np.ndarray | None) -> np.ndarray:
    own = rng.normal(size=n)
    return own if groups is None else (own + rng.normal(size=groups.max() + 1)[groups]) / np.sqrt(2)


def draw(rng: np.random.Generator, positives: int, negatives: int, design: str) -> Sample:
    """With weights, the positives are oversampled: each negative stands for five."""
    n = positives + negatives
    groups = np.arange(n) // 10 if design == "groups" else None
    y = noise(rng, n, groups) < ndtri(positives / n)
    return Sample(y, groups, np.where(y, 1.0, 5.0) if design == "weights" else None)


def truth(threshold: float, positives: int, negatives: int, mean: float, design: str) -> ConfusionMatrix:
    negatives *= 5 if design == "weights" else 1
    tp, fp = positives * ndtr(mean - threshold), negatives * ndtr(-threshold)
    return ConfusionMatrix(tp, positives - tp, fp, negatives - fp)


def table(*header: str) -> None:
    print(f"\n| {' | '.join(header)} |\n{'|---' * len(header)}|")


def row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def chosen_thresholds(rng: np.random.Generator, samples: int) -> None:
    """The default beside the threshold of best F1, each judged on the rows that chose it; then the candidates."""
    table(
        "Positives",
        "Negatives",
        "Rows",
        "Threshold",
        "F1 on new rows",
        "Bias of F1",
        "Covered: precision",
        "recall",
        "F1",
    )
    biases = []
    for setting in SETTINGS:
        positives, negatives, mean, design = setting
        found: dict[str, list] = {"break-even": [], "best F1": []}
        errors: dict[str, list] = {}
        for _ in range(samples):
            sample = draw(rng, positives, negatives, design)
            scores = noise(rng, len(sample.positive), sample.groups) + mean * sample.positive
            model = thresholds.survey(sample, scores)
            candidates = thresholds.candidates(sample, model)[0]
            for rule, threshold in zip(
                found, (thresholds.default(model)[0], candidates[0].rounded), strict=True
            ):
                counts, true = sample.counts(scores >= threshold), truth(threshold, *setting)
                covered = [
                    (i := counts.interval(name)).low <= getattr(true, name) <= i.high for name in RATES
                ]
                found[rule].append([true.f1, counts.matrix.f1 - true.f1, *covered])
            for c in candidates:
                true, here = truth(c.rounded, *setting), sample.counts(scores >= c.rounded).matrix
                errors.setdefault(c.goal, []).append(
                    [[getattr(cm, name) - getattr(true, name) for name in RATES] for cm in (c.held_out, here)]
                )
        for rule, results in found.items():
            f1, bias, *covered = np.mean(results, axis=0)
            row(
                positives,
                negatives,
                design,
                rule,
                f"{f1:.3f}",
                f"{bias:+.3f}",
                *(f"{c:.1%}" for c in covered),
            )
        means = np.array([np.nanmean(e, axis=0) for e in errors.values() if len(e) > samples / 2])
        spans = [f"{means[:, k].min():+.3f} to {means[:, k].max():+.3f}" for k in (0, 1)]
        biases.append([positives, negatives, design, f"{means[0, 0, 2]:+.3f}", *spans])
    table(
        "Positives",
        "Negatives",
        "Rows",
        "Bias of the best F1",
        "Of all cells",
        "The same without holding out",
    )
    for cells in biases:
        row(*cells)


def rivals(rng: np.random.Generator, samples: int) -> None:
    """The rival's noise correlates 0.7 with ours. The worse rival has 0.6 times our separation of the classes."""
    table(
        "Positives",
        "Negatives",
        "Rows",
        "Our threshold",
        "Equal rival: a verdict on F1",
        "Worse rival: we are ahead",
        "Difference covered: precision",
        "recall",
        "F1",
    )
    for positives, negatives, mean, design in SETTINGS:
        for given in None, mean:
            results = []
            for _ in range(samples):
                sample = draw(rng, positives, negatives, design)
                ours, other = (noise(rng, len(sample.positive), sample.groups) for _ in range(2))
                models = [ours + mean * sample.positive]
                models += [0.7 * ours + np.sqrt(0.51) * other + k * mean * sample.positive for k in (1, 0.6)]
                model, *others = (thresholds.survey(sample, scores) for scores in models)
                counts = []
                for rival in others:
                    a, b, _ = thresholds.for_comparison(model, rival, given, None)
                    counts.append(sample.counts(model.scores >= a, rival.scores >= b))
                equal, worse = (both.interval("f1") for both in counts)
                true = [truth(t, positives, negatives, k * mean, design) for t, k in ((a, 1), (b, 0.6))]
                gaps = {name: getattr(true[0], name) - getattr(true[1], name) for name in RATES}
                covered = [(i := counts[1].interval(name)).low <= gap <= i.high for name, gap in gaps.items()]
                results.append([not equal.low <= 0 <= equal.high, worse.low > 0, *covered])
            shares = (f"{share:.1%}" for share in np.mean(results, axis=0))
            row(positives, negatives, design, "given" if given else "none", *shares)


def subgroups(rng: np.random.Generator, samples: int) -> None:
    """Three rows in ten are positive, recall is 0.8 and FPR is 0.1. The real gap is one subgroup's recall of 0.5.

    Subgroups of uneven size have from a fifth of the stated rows to five times as many. A group lies within one
    subgroup, unless the groups cross them. Weights are 1 or 5, at random.
    """
    table("Subgroups", "Rows in each", "Rows", "Samples", "Alike: cautioned", "A real gap: found")
    settings = [(k, 200, design) for design in ("independent", "groups") for k in (2, 10, 50, 200)]
    settings += [
        (2, 2000, "independent"),
        (10, 2000, "independent"),
        (50, 30, "independent"),
        (10, 1000, "groups"),
    ]
    settings += [(10, 200, design) for design in ("uneven", "crossing groups", "weights")]
    for k, size, design in settings:
        sizes = size * (np.geomspace(5, 0.2, k) if design == "uneven" else np.ones(k))
        by = Coded(np.repeat(np.arange(k), sizes.round().astype(int)), list(map(str, range(k))))
        n, results = len(by.codes), []
        groups = {"groups": np.arange(n) // 10, "crossing groups": np.arange(n) % (n // 10)}.get(design)
        for trial in range(trials := samples * {200: 1, 50: 2}.get(k, 4) // 2):
            y, z = noise(rng, n, groups) < ndtri(0.3), noise(rng, n, groups)
            sample = Sample(y, groups, rng.choice([1.0, 5.0], n) if design == "weights" else None)
            alike = z < np.where(y, ndtri(0.8), ndtri(0.1))
            alarm, found = find_gap(by, sample, alike, ("recall", "fpr")) is not None, np.nan
            if trial % 4 == 0:  # power needs less precision
                gap = find_gap(
                    by, sample, np.where(y & (by.codes == k // 2), z < 0, alike), ("recall", "fpr")
                )
                found = gap is not None and gap.metric == "recall" and (k == 2 or gap.name == str(k // 2))
            results.append([alarm, found])
        alarms, power = np.nanmean(results, axis=0)
        row(k, f"{size:,}", design, f"{trials:,}", f"{alarms:.1%}", f"{power:.0%}")


def main() -> None:
    parts = {"thresholds": chosen_thresholds, "rivals": rivals, "subgroups": subgroups}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--samples", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    options = parser.parse_args()
    for name in options.only:
        parts[name](np.random.default_rng(options.seed), options.samples)


if __name__ == "__main__":
    main()
