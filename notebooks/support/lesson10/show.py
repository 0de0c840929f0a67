"""Figures for lesson 10, on intervals and tests. Lessons 23 and 24 borrow some."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from matplotlib.ticker import PercentFormatter

from fmlearn.language import tr
from fmlearn.views.explorer import Explorer, Slider
from fmlearn.views.picture import Picture
from fmlearn.views.style import GREEN, GREY, INK, PALE, PURPLE, SERIES, styled, subplots

_COVERAGE = tr("coverage")


@styled
def bell(found: np.ndarray, positives: int, recall: float) -> Picture:
    """The recalls of simulated test sets under the normal curve, with 1 and 1.96 standard errors marked."""
    figure, ax = subplots(tr("One model, many test sets: the recalls are nearly normal (simulated)"))
    se = np.sqrt(recall * (1 - recall) / positives)
    counts, sets = np.unique(found, return_counts=True)
    inside = abs(counts / positives - recall) <= 1.96 * se
    ax.bar(counts / positives, sets, 0.85 / positives, color=np.where(inside, "#A8A8A8", PALE))
    x = recall + se * np.linspace(-4, 4, 200)
    peak = len(found) / positives / (se * np.sqrt(2 * np.pi))
    ax.plot(x, peak * np.exp(-(((x - recall) / se) ** 2) / 2), color=INK)
    for start, end, height, words, colour in [
        (0, 1, 1.1, tr("1 standard error"), PURPLE),
        (-1.96, 1.96, 1.32, tr("1.96 each way: 95% of test sets"), GREEN),
    ]:
        ends, level = recall + se * np.array([start, end]), height * peak
        arrow = {"arrowstyle": "<->", "color": colour, "lw": 1.6, "shrinkA": 0, "shrinkB": 0}
        ax.annotate("", (ends[0], level), (ends[1], level), arrowprops=arrow)
        ax.vlines(ends, 0, level, color=colour, ls=":", lw=1.2)
        ax.text(ends.mean(), level + 0.04 * peak, words, ha="center")
    ax.set(xlim=(x[0], x[-1]), ylim=(0, 1.5 * peak), xlabel=tr("measured recall"), ylabel=tr("test sets"))
    return Picture(
        figure,
        tr(
            "A histogram of measured recalls around the true one, closely followed by the normal curve. "
            "A short arrow spans one standard error. A long one spans 1.96 each way, and takes in all "
            "but the thin tails."
        ),
    )


@styled
def rate_coverage(rates: pd.DataFrame) -> Picture:
    """How often each interval holds the true recall."""
    figure, ax = subplots(tr("Wald's interval fails when recall is high (20 positives, simulated)"))
    ax.axhline(0.95, color=GREY, ls=":", lw=1, label=tr("nominal coverage, 95%"))
    ax.plot(rates["Wald"], label="Wald", **SERIES[2])
    ax.plot(rates["Wilson"], label="Wilson", **SERIES[0])
    ax.set(xlabel=tr("true recall"), ylabel=_COVERAGE, xlim=(0.5, 1), ylim=(0, 1.02))
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    ax.legend(loc="lower left")
    return Picture(
        figure,
        tr(
            "Two jagged curves of coverage against true recall. Wilson's stays near 95 per cent. Wald's "
            "is mostly below it, and plunges as the recall nears 1."
        ),
    )


@styled
def replicates(values: Sequence[float], observed: float) -> Picture:
    """The bootstrap replicates of F1, with their middle 95% marked."""
    figure, ax = subplots(tr("Another test set might have moved F1 by as much as 0.05"), height=2.8)
    low, high = np.quantile(values, [0.025, 0.975])
    ax.axvspan(low, high, color=PALE, lw=0, label=tr("middle 95%"))
    ax.hist(values, bins=40, color=GREY)
    ax.axvline(observed, color=INK, ls="--", label=tr("our test set"))
    ax.set(xlabel=tr("F1 on the resampled rows"), ylabel=tr("replicates"))
    ax.legend(loc="upper left")
    return Picture(
        figure, tr("A bell-shaped histogram of F1 around the observed value, its middle 95% shaded.")
    )


@styled
def explore_size(trials: Mapping[int, pd.DataFrame], true_gain: float) -> Explorer:
    """Change the size of the test set, and watch the measured gains and the power of the test."""
    title = tr("A real gain is usually missed on a small test set (simulated)")
    figure, (left, right) = subplots(title, 1, 2, height=3.7, width_ratios=[1.3, 1])
    shown = 100
    detected = {n: ((t["p"] < 0.05) & (t["gain"] > 0)).to_numpy() for n, t in trials.items()}
    gains = {n: t["gain"].to_numpy()[:shown] for n, t in trials.items()}
    power = {n: found.mean() for n, found in detected.items()}
    marks = {
        False: {"ls": "", "marker": "o", "ms": 4, "mfc": "none", "color": GREY},
        True: {"ls": "", "marker": "D", "ms": 4, "color": GREEN},
    }
    left.vlines(0, -3, shown, color=PALE, lw=1.5)
    left.vlines(true_gain, 0, shown, color=INK, ls="--", lw=1, label=tr("true gain"))
    left.plot([], [], label=tr("detected"), **marks[True])
    left.plot([], [], label=tr("missed"), **marks[False])
    every = np.concatenate(list(gains.values()))
    left.set(xlim=(every.min() - 0.01, every.max() + 0.01), ylim=(-3, 118), yticks=[1, 50, 100])
    left.set(xlabel=tr("measured gain in accuracy"), ylabel=tr("test set number"))
    left.locator_params(axis="x", nbins=5)
    left.legend(loc="upper center", ncols=3, columnspacing=1, handletextpad=0.4)
    right.plot(list(power), list(power.values()), color=GREY)
    right.set(
        xscale="log",
        xlabel=tr("rows in the test set"),
        ylabel=tr("power (chance of detection)"),
        ylim=(-0.03, 1.03),
    )
    right.set_xticks([50, 100, 300, 1000, 3000], ["50", "100", "300", "1,000", "3,000"])
    right.minorticks_off()
    right.yaxis.set_major_formatter(PercentFormatter(1))

    def draw(n: int) -> str:
        for outcome, mark in marks.items():
            chosen = np.flatnonzero(detected[n][:shown] == outcome)
            left.plot(gains[n][chosen], chosen + 1, **mark)
        right.plot(n, power[n], "D", ms=8, color=GREEN)
        right.text(52, 0.92, tr("{n:,} rows: {power:.0%}", n=n, power=power[n]), size=11)
        return tr("The gain is detected on {power:.0%} of test sets with {n:,} rows.", power=power[n], n=n)

    return Explorer(
        figure,
        tr(
            "The gains measured on 100 test sets scatter around the true gain, and those that reach "
            "significance are green diamonds. In a second panel, the chance of detection rises with the "
            "size of the test set."
        ),
        draw,
        n=Slider(tr("Rows in the test set"), trials, start=342, along=right),
    )
