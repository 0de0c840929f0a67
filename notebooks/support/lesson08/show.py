"""Figures for lesson 08, honest splits."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np
import pandas as pd

from fmlearn.language import tr
from fmlearn.views.explorer import Explorer, Slider
from fmlearn.views.picture import Picture
from fmlearn.views.style import DOTS, GREY, INK, SERIES, styled, subplots


@styled
def overfitting(by_depth: pd.DataFrame) -> Picture:
    """F1 on the training and on the validation rows, against the depth of a tree."""
    figure, ax = subplots(tr("Deeper trees keep improving, but only on their training rows"))
    names = {"training": tr("training rows"), "validation": tr("validation rows")}
    for name, style in zip(by_depth.columns, SERIES, strict=False):
        ax.plot(by_depth[name], label=names[name], marker="o", ms=3, **style)
    best = by_depth["validation"].idxmax()
    top = by_depth["validation"].max()
    ax.plot(best, top, "o", ms=11, mfc="none", mec=INK)
    ax.text(best, top + 0.05, tr("best on validation"), ha="center", size=9)
    ax.set(xlabel=tr("greatest depth allowed"), ylabel="F1", ylim=(-0.03, 1.03), xticks=by_depth.index[1::2])
    ax.legend(loc="upper left")
    return Picture(
        figure,
        tr(
            "F1 against tree depth. The training curve climbs to 1. The validation curve stops climbing "
            "after a few levels and then moves up and down, far below it."
        ),
    )


@styled
def explore_leak(clinics: Mapping[int, tuple[np.ndarray, ...]], by_visits: pd.DataFrame) -> Explorer:
    """Give each simulated patient more rows, and watch two estimates of F1 move apart."""
    title = tr("A split by row overestimates F1 when patients have several visits (simulated)")
    figure, (left, right) = subplots(title, 1, 2, height=3.8)
    points = np.vstack([X for X, _, _ in clinics.values()])
    (x0, y0), (x1, y1) = points.min(axis=0) - 0.2, points.max(axis=0) + 0.2
    left.set(
        xlim=(x0, x1), ylim=(y0, y1 + 0.7), xlabel=tr("first measurement"), ylabel=tr("second measurement")
    )
    left.set_title(tr("One clinic of 60 patients"))
    left.plot([], [], label=tr("ill"), **DOTS["positive"])
    left.plot([], [], label=tr("well"), **DOTS["negative"])
    left.legend(loc="upper left", ncols=2)
    for name, style in zip(by_visits.columns, [SERIES[2], SERIES[1], SERIES[3]], strict=True):
        right.plot(by_visits[name], label=tr(name), **style)
    right.set(xlabel=tr("visits by each patient"), ylabel="F1", ylim=(0, 1.03), xticks=by_visits.index)
    right.set_title(tr("The average of many clinics"))
    right.legend(loc="lower left")

    def draw(visits: int) -> str:
        X, y, _ = clinics[visits]
        left.plot(*X[y == 0].T, **DOTS["negative"])
        left.plot(*X[y == 1].T, **DOTS["positive"])
        by_row, by_patient = by_visits["split by row"][visits], by_visits["split by patient"][visits]
        bias = by_row - by_patient
        right.plot([visits, visits], [by_patient, by_row], color=INK, marker="o", ms=5)
        right.text(
            0.98, 0.05, tr("bias {bias:+z.2f}", bias=bias), ha="right", size=13, transform=right.transAxes
        )
        return tr(
            "F1 is {by_row:.2f} split by row and {by_patient:.2f} by patient. The leak adds {bias:+z.2f}.",
            by_row=by_row,
            by_patient=by_patient,
            bias=bias,
        )

    return Explorer(
        figure,
        tr(
            "In one panel, each patient's visits form a tight clump, and clumps of ill and well patients "
            "are mixed. In the other, F1 split by row rises with the visits, while F1 split by patient "
            "stays level with F1 on new patients."
        ),
        draw,
        visits=Slider(tr("Visits by each patient"), by_visits.index, start=4, along=right),
    )


@styled
def time_splits(X: np.ndarray, y: np.ndarray, fold: np.ndarray, period: int = 60) -> Picture:
    """The start of a simulated history, above the days that each kind of split trains and tests on."""
    title = tr("In a shuffled split, a test day is surrounded by training days (simulated)")
    figure, (top, bottom) = subplots(title, 2, 1, height=4.2, sharex=True)
    day = np.arange(4 * period)
    top.plot(day, X[day, 1], color=GREY, lw=0.8)
    for label, name, dots in [(0, tr("working"), "negative"), (1, tr("faulty"), "positive")]:
        chosen = day[y[day] == label]
        top.plot(chosen, X[chosen, 1], label=name, **DOTS[dots])
    top.set_ylabel(tr("a drifting sensor"))
    top.legend(loc="lower right", bbox_to_anchor=(1, 0.98), ncols=2, borderpad=0, borderaxespad=0)
    splits = {tr("shuffled, one fold"): (fold[day] != 0, fold[day] == 0)}
    splits |= {tr("forward, step {k}", k=k): (day // period < k, day // period == k) for k in (1, 2, 3)}
    for row, (train, test) in enumerate(splits.values()):
        for days, colour, height, name in [
            (train, "#BBBBBB", 0.4, tr("training")),
            (test, INK, 0.75, tr("test")),
        ]:
            bars = [(d - 0.5, 1) for d in day[days]]
            entry = None if row else name
            bottom.broken_barh(bars, (row - height / 2, height), color=colour, lw=0, aa=False, label=entry)
    bottom.set_yticks(range(len(splits)), list(splits))
    bottom.set(xlabel=tr("day"), ylabel=tr("split"), ylim=(3.6, -0.6), xlim=(-2, len(day) + 1))
    bottom.legend(loc="center right", bbox_to_anchor=(1, 0.52))
    return Picture(
        figure,
        tr(
            "A sensor drifts over 240 days, and faulty days come in runs. Below, a shuffled fold "
            "scatters its test days among the training days, while each forward step tests on the period "
            "after its training."
        ),
    )
