"""Splitting the rows into subgroups, and testing whether the model treats one of them differently."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

import numpy as np

from fmlearn._report.figures import Gap
from fmlearn._report.rows import Coded
from fmlearn._report.sample import Sample, take
from fmlearn.metrics import Interval

# The chance of a false alarm that all the tests share. It is under 5% because the intervals are approximate.
_RISK = 0.04


def split(by: Coded | None) -> Iterator[tuple[str, np.ndarray]]:
    """Each subgroup's name and the places of its rows."""
    if by is not None:
        order = by.codes.astype(np.int16).argsort(kind="stable")
        yield from zip(by.names, np.split(order, np.bincount(by.codes).cumsum()[:-1]), strict=True)


def find_gap(by: Coded | None, sample: Sample, predicted: np.ndarray, metrics: Sequence[str]) -> Gap | None:
    """The subgroup whose rate most surely differs from that of all the other rows, if any does.

    Each subgroup is tested on each of the ``metrics``, and the tests share the risk equally (Bonferroni's
    correction). With two subgroups, each is the other's remainder, so there is one test for each metric.
    """
    if by is None or len(by.names) < 2:
        return None
    confidence = 1 - _RISK / (len(metrics) * (len(by.names) if len(by.names) > 2 else 1))

    def rates(rows: np.ndarray) -> dict[str, Interval]:
        # Recall and FPR do not depend on the prevalence.
        part = Sample(sample.positive[rows], take(sample.groups, rows), take(sample.weights, rows))
        counts = part.counts(predicted[rows])
        return {metric: counts.interval(metric, confidence) for metric in metrics}

    # The other rows' interval takes a pass over the file, so it is found only for subgroups that stand out.
    suspects = []
    cells = np.bincount(4 * by.codes + 2 * sample.positive + predicted, sample.weights, 4 * len(by.names))
    table = cells.reshape(-1, 2, 2)  # by subgroup, true label and predicted label
    for k, (name, rows) in enumerate(split(by)):
        others = np.delete(table, k, axis=0).sum(axis=0)
        for metric, inside in rates(rows).items():
            negative, positive = others[int(metric == "recall")]
            if negative + positive > 0:
                rate = positive / (negative + positive)
                if (distance := _distance(inside, Interval(rate, rate, rate))) > 1:
                    suspects.append((distance, name, k, metric, inside))
    for _, name, k, metric, inside in sorted(suspects, key=lambda suspect: -suspect[0]):
        outside = rates(by.codes != k)[metric]
        if _distance(inside, outside) > 1:
            return Gap(name, metric, inside.value, outside.value)
    return None


def _distance(a: Interval, b: Interval) -> float:
    """Two values' difference, over the margin of its interval by Newcombe's method. Above 1 it excludes 0."""
    lower, higher = (a, b) if a.value < b.value else (b, a)
    margin = math.hypot(lower.high - lower.value, higher.value - higher.low)
    return (higher.value - lower.value) / margin if margin > 0 else 0.0
