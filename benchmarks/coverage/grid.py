"""Which settings are simulated."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import Any

from benchmarks.coverage.rare import FewRows, RareClass
from benchmarks.coverage.settings import COUNTS, RANKS, Classes, Groups, Judge, Matrix, Model, Scores
from benchmarks.coverage.weighted import AtPrevalence, Audit, Thinned, ThinnedClasses


def grid() -> Iterator[tuple[str, Any]]:
    """Every setting, with its family."""
    yield from _random_samples()
    yield from _rare_rows()
    yield from _weighted_samples()


def _random_samples() -> Iterator[tuple[str, Any]]:
    aucs = 0.7, 0.85, 0.95, 0.98
    for p, auc, shape in product((10, 20, 30, 100, 300), aucs, ("equal", "wide", "narrow", "ties", "hidden")):
        yield "auc", Scores(("roc_auc",), p, max(200, 5 * p), Model(auc, shape))
    for p, auc in product((10, 30, 300), aucs):
        yield "auc", Scores(("roc_auc",), p, p, Model(auc))
    for p, auc, shape in product((10, 30, 100, 300), aucs, ("equal", "wide", "narrow", "ties")):
        yield "ap", Scores(("average_precision",), p, 9 * p, Model(auc, shape))
    for p, auc in product((10, 30), aucs):
        yield "ap", Scores(("average_precision",), p, 99 * p, Model(auc))
    models = (0.2, 0.95, 0.02), (0.1, 0.9, 0.01), (0.1, 0.7, 0.1), (0.02, 0.5, 0.01), (0.5, 0.8, 0.3)
    for p, model in product((10, 30, 100, 300), models):
        yield "counts", Matrix(COUNTS, p, *model)
    pairs = (0.8, 0.8), (0.95, 0.95), (0.9, 0.8), (0.98, 0.95)
    for p, (a, b), alike in product((10, 30, 100, 300), pairs, (0.5, 0.9)):
        metrics = (*RANKS, "accuracy", "recall", "f1", "mcc")
        yield "paired", Scores(metrics, p, 9 * p, Model(a), Model(b), alike)
    layouts = list(product((20, 50, 200), (False, True), (False, True), (0.1, 0.7)))
    for (g, *layout), auc in product(layouts, (0.8, 0.95)):
        metrics = (*RANKS, "recall", "f1", "mcc")
        yield "groups", Scores(metrics, 3 * g, 7 * g, Model(auc), groups=Groups(g, *layout))
    for k, (g, *layout) in enumerate(layouts):
        a, b = ((0.9, 0.9), (0.95, 0.85))[(k + k // 2) % 2]
        metrics = (*RANKS, "f1")
        yield "paired groups", Scores(metrics, 3 * g, 7 * g, Model(a), Model(b), 0.5, Groups(g, *layout))
    for k, rarest, right, even in product((3, 10), (5, 30), (0.7, 0.95), (True, False)):
        yield "macro f1", Classes(k, rarest, right, even)
        yield "macro f1", Classes(k, rarest, right, even, rival=right if even else right - 0.1)
    for k, g, right in product((3, 10), (20, 100), (0.7, 0.95)):
        yield "macro f1", Classes(k, 30, right, False, groups=g)
    judges, audits = ((0.9, 0.95), (0.75, 0.8), (0.98, 0.98)), ("random", "by truth", "among the judged")
    for rate, judge, audited, n, how in product((0.05, 0.3, 0.7), judges, (50, 200), (500, 10_000), audits):
        yield "corrected rate", Judge(rate, *judge, audited, n, how)
    yield "examples", Scores(("roc_auc",), 10, 200, Model(0.95))
    yield "examples", Scores(("roc_auc",), 20, 200, Model(0.98))
    yield "examples", Matrix(("f1",), 10, 0.2, 0.95, 0.02)
    yield "examples", Matrix(("f1",), 10, 0.1, 0.9, 0.01)
    patients = Groups(100, False, True, 0.7)
    yield "examples", Scores(("roc_auc",), 300, 700, Model(0.8), groups=patients)
    yield "examples", Scores(("roc_auc",), 300, 700, Model(0.8), Model(0.8), 0.5, patients)
    yield "examples", Matrix(("precision",), 40, 0.2, 0.8, 0.1, heaviest=60)


def _rare_rows() -> Iterator[tuple[str, Any]]:
    yield "examples", FewRows("roc_auc", 100, 1900, Model(0.8556), "bottom", 1)
    metrics = (*RANKS, "accuracy", "f1", "mcc")
    for metric, p, auc, to, harmed in product(
        metrics, (30, 100), (0.8, 0.95), ("bottom", "top"), (1, 2.5, 5, 10)
    ):
        setting = FewRows(metric, p, 19 * p, Model(auc), to, harmed)
        if setting.can_be_equal:
            yield "few rows", setting
    for metric, to, harmed in product(metrics, ("bottom", "top"), (1, 2.5, 5)):
        yield "few rows, unequal", FewRows(metric, 100, 1900, Model(0.9), to, harmed, equal=False)
    for n, share, recall in product((100, 300), (0.01, 0.03), (0.2, 0.5, 0.9)):
        shares, recalls = (0.6, 0.4 - share, share), (0.9, 0.9, recall)
        yield "rare class", RareClass(n, shares, recalls)
        yield "rare class", RareClass(n, shares, recalls, rival=(0.9, 0.9, 0.5))
    for k, rows, recall in product((10, 50), (3, 10), (0.5, 0.9)):  # two common classes and many rare ones
        n = 2 * k * rows
        shares, recalls = (0.25, 0.25, *[0.5 / k] * k), (0.9, 0.9, *[recall] * k)
        yield "rare class", RareClass(n, shares, recalls)
        yield "rare class", RareClass(n, shares, recalls, rival=(0.9, 0.9, *[0.7] * k))
    for n, stray in product((100, 300), (0.005, 0.05)):
        shares, recalls = (0.5, 0.3, 0.2), (0.9, 0.9, 0.9)
        yield "stray answers", RareClass(n, shares, recalls, stray=(stray, 0))
        yield "stray answers", RareClass(n, shares, recalls, rival=recalls, stray=(0, stray))


def _weighted_samples() -> Iterator[tuple[str, Any]]:
    metrics = (*RANKS, "accuracy", "recall", "specificity", "precision", "f1", "mcc", "macro_f1")
    for pool, paired in product(("page-blocks0", "flchain"), (False, True)):
        yield "lesson 24", Audit(metrics, pool, paired)
    designs = "by class", "by band", "by score", "unrelated"
    for p, auc, design in product((100, 500), (0.8, 0.95), designs):
        yield "weights", Thinned(metrics, Scores(RANKS, p, 19 * p, Model(auc)), design)
    for design in designs:
        paired = Scores(RANKS, 300, 5700, Model(0.9), Model(0.9), 0.8)
        grouped = Scores(RANKS, 600, 2400, Model(0.9), groups=Groups(300, True, False, 0.5))
        for whole in paired, grouped, replace(grouped, rival=Model(0.85), alike=0.5):
            yield "weights", Thinned(metrics, whole, design)
    for k, right, by in product((3, 10), (0.7, 0.95), ("truth", "prediction")):
        yield "weights", ThinnedClasses(Classes(k, 30, right, False), by)
    moved = (*RANKS[1:], "accuracy", "precision", "npv", "f1", "mcc", "macro_f1")
    for p, auc, known in product((30, 100, 1000), (0.8, 0.95), (0.01, 0.1, 0.8)):
        yield "prevalence", AtPrevalence(moved, Scores(RANKS, p, p, Model(auc)), known)
    for known in 0.01, 0.1:
        paired = Scores(RANKS, 200, 200, Model(0.9), Model(0.9), 0.8)
        grouped = Scores(RANKS, 500, 500, Model(0.9), groups=Groups(100, True, False, 0.5))
        for sample in paired, grouped:
            yield "prevalence", AtPrevalence(moved, sample, known)
