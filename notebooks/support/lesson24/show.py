"""Figures for lesson 24, on planning a test set."""

from __future__ import annotations

import numpy as np
import pandas as pd
from matplotlib.ticker import PercentFormatter

from fmlearn.language import tr
from fmlearn.metrics import wilson_interval
from fmlearn.views.explorer import Explorer, Slider
from fmlearn.views.picture import Picture
from fmlearn.views.style import GREY, INK, NEGATIVE, POSITIVE, SERIES, styled, subplots

_BUDGETS = [100, 200, 500, 1000, 2000, 5000, 10_000, 20_000, 35_500, 50_000]


def _ends(right: int, rows: int) -> tuple[float, float]:
    low, high = wilson_interval(right, rows) if rows else (0, 1)
    return low, high


@styled
def explore_budget(recall: float, specificity: float) -> Explorer:
    """Change the number of labels and the prevalence, and watch the intervals of 25 simulated test sets."""
    figure, axes = subplots(
        tr("Each rate's margin depends on the size of its own class (simulated)"), 1, 2, height=3.8
    )
    names = [tr("recall"), tr("specificity")]
    panels = list(zip(axes, names, [recall, specificity], [POSITIVE, NEGATIVE], strict=True))
    for ax, name, truth, _ in panels:
        ax.vlines(truth, 0, 26, color=INK, ls="--", lw=1)
        ax.set(xlim=(-0.02, 1.02), ylim=(0, 30), yticks=[1, 25], ylabel=tr("test set number"))
        ax.set_xlabel(tr("95% interval for {metric}", metric=name))

    def draw(labels: int, prevalence: float) -> str:
        rng = np.random.default_rng(0)
        positives = rng.binomial(labels, prevalence, 25)
        said = []
        classes = {tr("positives"): positives, tr("negatives"): labels - positives}
        for (ax, name, truth, colour), (kind, rows) in zip(panels, classes.items(), strict=True):
            low, high = np.transpose([_ends(rng.binomial(m, truth), m) for m in rows])
            ax.hlines(np.arange(1, 26), low, high, color=colour, lw=2.5)
            margin = np.mean(high - low) / 2
            words = tr(
                "{kind}: about {count:,.0f}, margin {margin:.3f}", kind=kind, count=rows.mean(), margin=margin
            )
            ax.text(0, 27.5, words)
            said.append(tr("For {metric}, {reading}.", metric=name, reading=words))
        return " ".join(said)

    return Explorer(
        figure,
        tr(
            "Twenty-five intervals for recall, and twenty-five for specificity. Both narrow as the "
            "labels grow. As positives get rarer, those for recall widen until they span nearly "
            "everything."
        ),
        draw,
        labels=Slider(tr("Labels"), _BUDGETS, 1000, "{:,}"),
        prevalence=Slider(
            tr("Prevalence"), [0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.37, 0.5], 0.37, "{:.1%}"
        ),
    )


@styled
def power_curves(power: pd.DataFrame) -> Picture:
    """The chance of detecting one gain against the number of rows, for each share of disagreements."""
    figure, ax = subplots(tr("A gain of two points is easier to see between similar models (simulated)"))
    for share, line in zip(power, SERIES, strict=False):
        ax.plot(power[share], label=tr("differ on {share:.0%}", share=share), **line)
    ax.axhline(0.8, color=GREY, ls=":", lw=1)
    ax.set(xscale="log", xlabel=tr("rows in the test set"), ylabel=tr("power"), ylim=(0, 1.02))
    ax.set_xticks([100, 300, 1000, 3000, 10_000], ["100", "300", "1,000", "3,000", "10,000"])
    ax.minorticks_off()
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    ax.legend(loc="lower right")
    return Picture(
        figure,
        tr(
            "Three rising curves of power against rows. The more often the models disagree, the more "
            "rows it takes to reach 80 per cent."
        ),
    )


@styled
def designs(audits: pd.DataFrame, truth: dict[str, float]) -> Picture:
    """The spread of each way of sampling's estimates, in a panel for each metric."""
    figure, axes = subplots(
        tr("Sampling by score helps to estimate precision, but hardly recall"), 1, 2, height=3.4
    )
    bins = np.linspace(0.4, 1, 31)
    ways = {"at random": tr("at random"), "weighted, grouped": tr("by score")}
    estimated = {"recall": tr("estimated recall"), "precision": tr("estimated precision")}
    for ax, (metric, value) in zip(axes, truth.items(), strict=True):
        rows = audits[audits["metric"] == metric]
        for (way, label), line in zip(ways.items(), SERIES, strict=False):
            estimates = rows.loc[rows["way"] == way, "estimate"].clip(0.4, 1)
            ax.stairs(np.histogram(estimates, bins)[0], bins, lw=1.8, label=label, **line)
        ax.axvline(value, color=GREY, ls=":", lw=1.2, label=tr("true value"))
        ax.set(xlabel=estimated[metric], ylabel=tr("simulated studies"))
    axes[1].legend(loc="upper left")
    return Picture(
        figure,
        tr(
            "Histograms of the estimates from many studies, centred on the true value. For precision, "
            "sampling by score halves the spread. For recall it narrows it only a little."
        ),
    )


@styled
def auc_coverage(aucs: pd.DataFrame) -> Picture:
    """How often each interval holds the true AUC, in a panel for each AUC."""
    title = tr("With few positives or an AUC near 1, DeLong's coverage is too low (simulated)")
    figure, axes = subplots(title, 1, 2, height=3.2, sharey=True)
    for ax, auc in zip(axes, aucs.index.unique(0), strict=True):
        part = aucs.loc[auc]
        ax.axhline(0.95, color=GREY, ls=":", lw=1, label=tr("nominal 95%"))
        for name, style, marker in zip(part, SERIES, "os^", strict=False):
            ax.plot(part[name], label=name, marker=marker, ms=4, **style)
        ax.set(
            xscale="log",
            xlabel=tr("positives in the test set"),
            ylim=(0.55, 1),
            title=tr("True AUC {auc}", auc=auc),
        )
        ax.set_xticks(part.index, part.index)
        ax.minorticks_off()
    axes[0].set_ylabel(tr("coverage"))
    axes[0].yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes[0].legend(loc="lower right")
    return Picture(
        figure,
        tr(
            "Coverage against the number of positives. At a true AUC of 0.8 DeLong's interval comes "
            "close to 95 per cent from 30 positives on. At 0.98 it starts much lower and is still short "
            "with 100."
        ),
    )
