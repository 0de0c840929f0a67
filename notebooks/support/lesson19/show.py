"""Figures for lesson 19, on the KEEL benchmark."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.ticker import NullLocator

from fmlearn.language import tr
from fmlearn.views.explorer import Explorer, Slider
from fmlearn.views.picture import Picture
from fmlearn.views.style import GREEN, GREY, INK, PALE, PURPLE, SERIES, styled, subplots

_METHODS: dict[str, dict[str, Any]] = {
    "Bayes": {"color": GREEN, "marker": "s", "mfc": "none", "ms": 6, "ls": ""},
    "perceptron": {"color": PURPLE, "marker": "x", "ms": 6, "ls": ""},
    "Bayes + perceptron": {"color": SERIES[4]["color"], "marker": "+", "ms": 8, "ls": ""},
    "published": {"color": INK, "marker": "D", "ms": 4.5, "ls": ""},
}


@styled
def five_sets(means: pd.DataFrame, reported: float) -> Picture:
    """Mean accuracy, in per cent, over every choice of five data sets."""
    figure, ax = subplots(
        tr("A mean accuracy says more about the data sets than about the method"), height=3.2
    )
    bins = np.arange(69, 97).tolist()
    ax.hist(means["published"], bins, color=PALE, ec=GREY, lw=0.5, label=tr("the published hybrid"))
    ax.hist(means["majority"], bins, histtype="step", lw=1.8, label=tr("always the majority"), **SERIES[2])
    ax.axvline(reported, color=INK, label=tr("the paper's {reported}%", reported=reported))
    ax.set(xlabel=tr("mean accuracy on five of our twelve sets (%)"), ylabel=tr("choices of five sets"))
    ax.legend(loc="upper left")
    return Picture(
        figure,
        tr(
            "Two wide histograms of mean accuracy that mostly overlap, one for the published hybrid and "
            "one for always predicting the majority. The paper's figure lies in the upper tail of both."
        ),
    )


@styled
def explore_beta(tables: Mapping[float, pd.DataFrame]) -> Explorer:
    """F-beta of the paper's four methods on each data set, from a table for each beta."""
    figure, ax = subplots(tr("No method is best on every set, and β changes the order"), height=4.0)
    names = tables[1].index
    x = np.arange(len(names))
    for left in x[::2]:
        ax.axvspan(left - 0.5, left + 0.5, color=PALE, alpha=0.5, lw=0)
    for method, look in _METHODS.items():
        ax.plot([], [], label=tr(method), **look)
    ax.set_xticks(x, names, rotation=30, ha="right")
    ax.set(xlabel=tr("data set, from the least imbalanced to the most"), ylabel=tr("pooled Fβ"))
    ax.set(xlim=(-0.5, len(x) - 0.5), ylim=(0, 1.03))
    figure.legend(loc="outside lower center", ncols=4)

    def draw(beta: float) -> str:
        for offset, (method, look) in zip([-0.3, -0.1, 0.1, 0.3], _METHODS.items(), strict=True):
            ax.plot(x + offset, tables[beta][method].to_numpy(), **look)
        ax.text(-0.35, 0.05, f"β = {beta:g}", weight="bold")
        means = ", ".join(f"{tr(method)} {tables[beta][method].mean():.3f}" for method in _METHODS)
        return tr("Mean F over the sets: {means}.", means=means)

    return Explorer(
        figure,
        tr(
            "F-beta of four methods on twelve data sets, with a slider for beta. At beta 1 the values "
            "differ far more between data sets than between methods, and the highest marker changes from "
            "set to set."
        ),
        draw,
        beta=Slider("β", tables, 1),
    )


@styled
def imbalance(ratio: pd.Series, accuracy: pd.DataFrame, f1: pd.DataFrame) -> Picture:
    """Accuracy and F1 of the paper's four methods against the imbalance ratio."""
    title = tr("With rarer positives, accuracy tends to rise while F1 tends to fall")
    figure, axes = subplots(title, 1, 2, height=3.8)
    for ax, table, label in zip(axes, [accuracy, f1], [tr("accuracy"), tr("pooled F1")], strict=True):
        for method, look in _METHODS.items():
            ax.plot(ratio, table[method], label=tr(method), **look)
        ax.set(xscale="log", xlabel=tr("imbalance ratio B / A"), ylabel=label, ylim=(0.2, 1.02))
        ax.set_xticks([2, 5, 10, 20, 40], ["2", "5", "10", "20", "40"])
        ax.xaxis.set_minor_locator(NullLocator())
    axes[0].plot(ratio, accuracy["majority"], label=tr("majority"), **SERIES[3])
    figure.legend(*axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=5)
    return Picture(
        figure,
        tr(
            "Two scatter plots against imbalance ratio. In the first, most accuracies climb along the "
            "dotted curve of always predicting the majority. In the second, F1 is widely scattered and "
            "drifts downwards."
        ),
    )


def _leads(title: str, leads: pd.DataFrame, summary: pd.DataFrame, xlabel: str, alt: str) -> Picture:
    """A row for each rival: a dot for each source, and under them the mean with its interval."""
    figure, ax = subplots(title, height=1.6 + 0.42 * len(summary))
    row = np.arange(len(summary))
    mean = summary.iloc[:, 0]  # by position, since older copies of the lesson name it differently
    ax.axvline(0, color=GREY, ls=":", lw=1)
    dots = leads[summary.index].to_numpy()
    heights = np.tile(row - 0.14, len(dots))
    ax.plot(dots.ravel(), heights, "|", color=GREEN, ms=8, mew=1.4, label=tr("one source of data"))
    ax.hlines(row + 0.14, summary["low"], summary["high"], color=INK, label=tr("95% interval"))
    ax.plot(mean, row + 0.14, "D", color=INK, ms=4.5, label=tr("mean"))
    ax.set_yticks(row, [tr(name) for name in summary.index])
    ax.set(xlabel=xlabel, ylabel=tr("compared with"), ylim=(len(row) - 0.5, -0.5))
    figure.legend(loc="outside lower center", ncols=3)
    return Picture(figure, alt)


@styled
def peers(leads: pd.DataFrame, summary: pd.DataFrame) -> Picture:
    """The default hybrid's gain in F1 over each rival."""
    return _leads(
        tr("The default has the best mean, but its gains over searched rivals are uncertain"),
        leads,
        summary,
        tr("the default's gain in F1"),
        tr(
            "The default hybrid's gain in F1 over each rival, on nine sources of data, with the mean and "
            "its interval. The gain over the published hybrid is large. Those over the searched SVM and "
            "the extra trees are the smallest, with intervals that include zero."
        ),
    )


@styled
def ablation(leads: pd.DataFrame, summary: pd.DataFrame) -> Picture:
    """What the default hybrid loses in F1 when one part of it is changed."""
    return _leads(
        tr("A fixed zone loses the most, and the naive Bayes stage adds nothing"),
        leads,
        summary,
        tr("the default's gain in F1"),
        tr(
            "The default hybrid's gain in F1 over five variants of itself, on nine sources of data, with "
            "the mean and its interval. The gain over the variant with a fixed zone is the largest."
        ),
    )
