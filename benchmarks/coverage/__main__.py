"""How often the intervals hold the true value, on simulated test sets, beside the plain methods.

    python -m benchmarks.coverage [--sets 500] [--seed 2] [--only FAMILY ...] [--no-plain] [--csv FILE]

A cell is one metric in one setting of ``grid``. The target is a coverage of at least 92% in every cell, a mean
of 94 to 97% on random samples, and at 300 positives no more than 1.1 times the plain width. "Plain" is DeLong
for AUC, Wilson for a rate, the delta method for a corrected rate, and otherwise the percentile bootstrap; none
of them knows of groups. A test set on which the metric is undefined is passed over. One with a value and no
interval is a miss. Chance alone puts a few cells under 92%, so each that falls there is also tried on 4,000
fresh test sets.

The methods were chosen on seeds 0 and 1. The default seed is kept for the published figures.
"""

from __future__ import annotations

import argparse
import math
import time
import zlib
from collections.abc import Iterator
from dataclasses import is_dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from benchmarks.coverage.grid import grid
from benchmarks.coverage.settings import Scores


def simulate(family: str, setting: Any, sets: int, seed: int, peers: bool = True) -> Iterator[dict]:
    """One row of results for each of the setting's metrics. To save time, the peers see only the first sets."""
    data, resampling = np.random.default_rng([seed, zlib.crc32(repr(setting).encode())]).spawn(2)
    positives = getattr(setting, "positives", 100)
    compared, resampled = (sets, sets) if family == "examples" else (250, np.clip(3000 // positives, 25, 100))
    ends = {name: np.full((3, sets, 2), np.nan) for name in setting.metrics}  # ours, formula, bootstrap
    tried = {name: np.zeros((3, sets), dtype=bool) for name in setting.metrics}
    for i in range(sets):
        sample = setting.draw(data)
        ours = {m: tuple(found) for m, found in setting.ours(*sample).items() if math.isfinite(found.value)}
        results = [ours]
        if (
            peers
            and hasattr(setting, "formula")
            and i < compared
            and ours
            and (not isinstance(setting, Scores) or 0 < sample[0].sum() < len(sample[0]))
        ):
            results += [
                setting.formula(*sample),
                setting.bootstrap(resampling, *sample) if i < resampled else {},
            ]
        for k, result in enumerate(results):
            for name in result.keys() & ours.keys():
                ends[name][k, i], tried[name][k, i] = result[name], True
    for name in setting.metrics:
        truth, (low, high), done = setting.truth(name), np.moveaxis(ends[name], 2, 0), tried[name]
        held, width, plain = (low <= truth) & (truth <= high), high - low, 1 if done[1].any() else 2
        covers = [100 * held[k][done[k]].mean() if done[k].any() else math.nan for k in (0, plain, 2)]
        both = np.isfinite(width[0] + width[plain])
        yield {
            "family": family,
            "metric": name,
            "sets": done[0].sum(),
            **dict(zip(("covers", "plain", "bootstrap"), covers, strict=True)),
            "too_high": 100 * (low[0] > truth).sum() / done[0].sum(),
            "excludes_0": 100 * ((low[0] > 0) | (high[0] < 0)).sum() / done[0].sum(),
            "width": np.nanmean(width[0]),
            "ratio": width[0][both].sum() / width[plain][both].sum() if both.any() else math.nan,
            "large": positives == 300 and not getattr(setting, "groups", None),
            "equal_models": abs(truth) < 1e-9,
            "setting": describe(setting),
        }


def again(cell: dict, setting: Any, seed: int) -> float:
    """The coverage on fresh test sets, if the cell missed the target."""
    if cell["covers"] >= 92:
        return math.nan
    alone = replace(setting, metrics=(cell["metric"],)) if len(setting.metrics) > 1 else setting
    return next(simulate(cell["family"], alone, 4000, seed + 1000, peers=False))["covers"]


def describe(setting: Any) -> str:
    parts = ((name, getattr(setting, name)) for name in setting.__dataclass_fields__ if name != "metrics")
    return " ".join(
        f"{name}=({describe(value)})" if is_dataclass(value) else f"{name}={value}"
        for name, value in parts
        if value
    )


def summarise(cells: pd.DataFrame) -> None:
    def show(title: str, table: pd.DataFrame, **options: Any) -> None:
        text = table.to_string(float_format="{:.1f}".format, formatters=formats, **options)
        print(f"\n{title}\n{text if len(table) else 'none'}")

    formats = {"ratio": "{:.3f}".format, "width": "{:.3f}".format}
    cells = cells.assign(missed=cells.covers < 92, large_ratio=cells.ratio.where(cells.large))
    columns = {
        "cells": ("covers", "size"),
        "mean": ("covers", "mean"),
        "lowest": ("covers", "min"),
        "under_92": ("missed", "sum"),
        "plain_mean": ("plain", "mean"),
        "plain_lowest": ("plain", "min"),
        "bootstrap_mean": ("bootstrap", "mean"),
        "ratio": ("large_ratio", "max"),
    }
    show(
        "Coverage in %, and the largest width ratio at 300 positives",
        cells.groupby("family", sort=False).agg(**columns),
    )
    print(f"All {len(cells)} cells: mean {cells.covers.mean():.1f}")
    equal = cells[cells.equal_models].assign(ours=100 - cells.covers, plain=100 - cells.plain)
    show(
        "Equal models called different, in %", equal.groupby("family")[["ours", "plain"]].agg(["mean", "max"])
    )
    listed = ["family", "metric", "covers", "again", "plain", "bootstrap", "width", "ratio", "setting"]
    show("Examples", cells.loc[cells.family == "examples", listed], index=False)
    show("Cells under 92%", cells.loc[cells.missed, listed], index=False)
    show("Cells too wide at 300 positives", cells.loc[cells.large_ratio > 1.1, listed], index=False)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--sets", type=int, default=500, help="test sets for each setting")
    parser.add_argument("--seed", type=int, default=2)
    parser.add_argument("--only", nargs="+", choices=list(dict(grid())), metavar="FAMILY")
    parser.add_argument(
        "--no-plain", action="store_true", help="leave out the plain methods, which is quicker"
    )
    parser.add_argument("--csv", help="write every cell to this file")
    args = parser.parse_args()
    chosen = [(family, setting) for family, setting in grid() if family in (args.only or [family])]
    cells = pd.DataFrame(
        cell | {"again": again(cell, setting, args.seed)}
        for family, setting in chosen
        for cell in simulate(family, setting, args.sets, args.seed, peers=not args.no_plain)
    )
    if args.csv:
        cells.to_csv(args.csv, index=False, float_format="%.4g")
    summarise(cells)
    print(f"\n{time.process_time():.0f} s of processor time")


if __name__ == "__main__":
    main()
