"""Figures for lesson 09, choosing a threshold."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
import pandas as pd
from matplotlib.ticker import LogLocator

from fmlearn.language import tr
from fmlearn.metrics import ConfusionMatrix, best_threshold, confusion_matrix, wilson_interval
from fmlearn.views.explorer import Explorer, Slider
from fmlearn.views.picture import Picture
from fmlearn.views.style import DOTS, GREEN, GREY, INK, PURPLE, SERIES, styled, subplots

_MISS_COSTS = [0.5, 0.7, 1, 1.5, 2, 3, 4, 5, 6, 7, 9, 12, 15, 19, 25, 35, 49]


@styled
def explore_costs(y: np.ndarray, scores: np.ndarray) -> Explorer:
    """Change the cost of a miss, and watch the cheapest threshold move."""
    title = tr("The more a miss costs, the lower the best threshold")
    figure, (ax, key) = subplots(title, 1, 2, height=3.7, width_ratios=[1.6, 1])
    thresholds = np.r_[0, np.unique(scores), 1]
    matrices = [confusion_matrix(y, scores >= threshold) for threshold in thresholds]
    fn, fp = np.array([[cm.fn, cm.fp] for cm in matrices]).T
    ax.set(xlim=(-0.01, 1.01), xlabel=tr("threshold θ"), ylabel=tr("total cost, in false alarms (log scale)"))
    least, most = (_MISS_COSTS[0] * fn + fp).min(), (_MISS_COSTS[-1] * fn + fp).max()
    ax.set(yscale="log", ylim=(max(least, _MISS_COSTS[0]) / 1.25, 1.15 * most))
    ax.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    ax.yaxis.set_major_formatter("{x:,g}")
    ax.yaxis.set_minor_formatter("")
    marks = [
        (tr("formula θ*"), "D", PURPLE),
        (tr("best in hindsight"), "o", GREEN),
        (tr("default"), "s", GREY),
    ]
    key.set(xlim=(0, 1), ylim=(-3, 1))
    key.set_axis_off()
    key.text(0.8, 0.5, "θ", ha="right", weight="bold")
    key.text(1, 0.5, tr("cost"), ha="right", weight="bold")
    for row, (name, marker, colour) in enumerate(marks):
        key.plot(0.03, 0.05 - row / 2, marker, color=colour)
        key.text(0.08, -row / 2, name)

    def draw(miss: float) -> str:
        cost = miss * fn + fp
        ax.plot(thresholds, cost, color=INK, drawstyle="steps-pre")
        readings = []
        for row, place in enumerate([1 / (1 + miss), thresholds[cost.argmin()], 0.5]):
            name, marker, colour = marks[row]
            paid = cost[thresholds.searchsorted(place)]
            ax.plot(place, paid, marker, color=colour, ms=9 - row)
            # Costs such as 27.5 and thresholds such as 0.125 are shown whole, so that no half is rounded.
            key.text(0.8, -row / 2, f"{place:.3g}", ha="right")
            key.text(1, -row / 2, f"{paid:,g}", ha="right")
            readings.append(tr("{name} {place:.3g} costs {paid:,g}", name=name, place=place, paid=paid))
        formula, best, default = readings
        return tr("Thresholds: {formula}; {best}; {default}.", formula=formula, best=best, default=default)

    return Explorer(
        figure,
        tr(
            "Total cost against the threshold falls and then rises. Its lowest point moves left as a "
            "miss costs more. Marks show the threshold from the formula, the best threshold in "
            "hindsight, and the default of one half."
        ),
        draw,
        miss=Slider(tr("Cost of a miss"), _MISS_COSTS, start=9),
    )


@styled
def reliability(tables: dict[str, pd.DataFrame]) -> Picture:
    """A reliability diagram for each table, whose columns are a bin's size, mean score and share of positives."""
    title = tr("Calibrated scores lie along the diagonal (bars: 95% intervals)")
    figure, axes = subplots(title, 1, len(tables), height=3.3, sharey=True)
    for ax, (name, table) in zip(axes, tables.items(), strict=True):
        ax.plot([0, 1], [0, 1], color=GREY, ls=":", lw=1)
        for samples, score, share in table.to_numpy():
            interval = wilson_interval(round(share * samples), int(samples))
            ax.plot([score, score], [interval.low, interval.high], color=GREY, lw=1)
        ax.plot(table.iloc[:, 1], table.iloc[:, 2], "D-", color=INK, ms=4, lw=1)
        ax.set(xlim=(-0.03, 1.03), ylim=(-0.03, 1.03), aspect="equal", xlabel=tr("mean score in the bin"))
        ax.set_title(tr(name))
    axes[0].set_ylabel(tr("share that were positive"))
    return Picture(
        figure,
        tr(
            "A reliability diagram for each model. Logistic regression runs near the diagonal. Naive "
            "Bayes zigzags, far above the diagonal at low scores and far below at high ones."
        ),
    )


@styled
def goals(
    y: np.ndarray, scores: np.ndarray, measures: dict[str, Callable[[ConfusionMatrix], float]]
) -> Picture:
    """Several metrics against the threshold, with the peak of each."""
    figure, ax = subplots(tr("The best threshold depends on the metric"), height=3.4)
    peaks = {name: best_threshold(y, scores, measure) for name, measure in measures.items()}
    thresholds = np.sort(np.r_[np.linspace(0, 0.99, 199), [peak.threshold for peak in peaks.values()]])
    matrices = [confusion_matrix(y, scores >= threshold) for threshold in thresholds]
    for (name, measure), line in zip(measures.items(), SERIES, strict=False):
        peak = peaks[name]
        label = tr(
            "{name}: {value:.2f} at {threshold:.2f}", name=name, value=peak.value, threshold=peak.threshold
        )
        ax.plot(thresholds, [measure(cm) for cm in matrices], label=label, **line)
        ax.plot(peak.threshold, peak.value, "D", color=line["color"], ms=6)
    ax.set(xlim=(0, 1), ylim=(0, 0.9), xlabel=tr("threshold θ"), ylabel=tr("value on the validation set"))
    ax.legend(loc="lower center", ncols=2)
    return Picture(
        figure,
        tr(
            "Four metrics rise and fall as the threshold grows. J and F2 peak near 0.1, F1 has a broad "
            "top near 0.4, and F0.5 peaks further to the right."
        ),
    )


@styled
def optimism(gaps: dict[str, pd.Series]) -> Picture:
    """How much tuning on the test rows added to F1, split by split."""
    title = tr("Tuning on the test set overestimates F1, especially with few positives")
    figure, axes = subplots(title, 1, len(gaps), height=3, sharex=True, sharey=True)
    edges = np.arange(0, max(gap.max() for gap in gaps.values()) + 0.02, 0.02)
    for ax, (name, gap) in zip(axes, gaps.items(), strict=True):
        ax.hist(gap, edges, color=GREY, edgecolor="white")
        ax.axvline(gap.mean(), color=PURPLE, ls="--", label=tr("mean {mean:.3f}", mean=gap.mean()))
        ax.set(xlabel=tr("F1 tuned on test − F1 tuned on validation"), title=name)
        ax.legend(loc="upper right")
    axes[0].set_ylabel(tr("number of splits"))
    return Picture(
        figure,
        tr(
            "Two histograms of the gap in F1, both wholly at or above zero. For yeast3 it is bunched "
            "below 0.1, and for yeast6, with few positives, it has a long tail to the right."
        ),
    )


@styled
def shift(pairs: dict[str, tuple[np.ndarray, np.ndarray, np.ndarray, float]]) -> Picture:
    """Weighted against plain log-odds. Each entry holds the true labels, those two, and the weight."""
    figure, axes = subplots(
        tr("Class weights shift the log-odds, and can also change the ranking"), 1, len(pairs), height=3.9
    )
    for ax, (name, (y, plain, weighted, w)) in zip(axes, pairs.items(), strict=True):
        ends = np.array([-7, 7])
        for label, kind, words in [(0, "negative", tr("negative")), (1, "positive", tr("positive"))]:
            ax.plot(plain[y == label], weighted[y == label], label=words, **DOTS[kind] | {"ms": 4})
        ax.plot(ends, ends + np.log(w), color=INK, lw=1, label=tr("shift by log w"))
        ax.plot(ends, ends, color=GREY, ls=":", lw=1, label=tr("no change"))
        unseen = np.sum((np.abs(plain) > 7) | (np.abs(weighted) > 10))
        ax.set(xlim=ends, ylim=(-10, 10), xlabel=tr("log-odds, plain"), ylabel=tr("log-odds, weighted"))
        if unseen:
            ax.set_title(tr("{name}, w = {w:.1f} ({unseen} off the plot)", name=name, w=w, unseen=unseen))
        else:
            ax.set_title(tr("{name}, w = {w:.1f}", name=name, w=w))
    axes[0].legend(loc="upper left")
    return Picture(
        figure,
        tr(
            "Weighted log-odds against plain log-odds. For yeast1 the samples lie tightly along the line "
            "shifted by log w. For the page blocks they form a wide cloud around it."
        ),
    )
