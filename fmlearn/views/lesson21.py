"""Figures for lesson 21, your own model."""

from __future__ import annotations

import numpy as np
from matplotlib.ticker import PercentFormatter

from fmlearn.metrics import confusion_matrix
from fmlearn.metrics.intervals import wilson_interval
from fmlearn.views import parts
from fmlearn.views.explorer import Explorer, Slider
from fmlearn.views.picture import Picture
from fmlearn.views.style import GREY, INK, SERIES, styled, subplots


@styled
def explore_threshold(y: np.ndarray, scores: np.ndarray, target: float) -> Explorer:
    """Recall and precision with their intervals, for scores on any scale and in any number."""
    title = "More recall means flagging more rows, and trusting each flag less"
    figure, (left, right) = subplots(title, 1, 2, height=3.5, width_ratios=[2.1, 1])
    write_counts = parts.matrix(right)

    # Stops at the positives' own scores, since recall changes nowhere else.
    stops = np.unique(np.quantile(scores[y == 1], np.linspace(0, 1, 51), method="lower"))[::-1]
    matrices = [confusion_matrix(y, scores >= stop) for stop in stops]
    tp, flagged = np.array([(cm.tp, cm.tp + cm.fp) for cm in matrices]).T
    share = flagged / len(y)
    for name, total, line in [("recall", y.sum(), SERIES[1]), ("precision", flagged, SERIES[2])]:
        rate = wilson_interval(tp, total + 0 * tp)
        left.fill_between(share, rate.low, rate.high, color=line["color"], alpha=0.15, lw=0)
        left.plot(share, rate.value, label=f"{name}, with its 95% interval", **line)
    left.axhline(target, color=GREY, lw=1, ls=":", label="required recall")
    left.set(xscale="log", ylim=(0, 1.03), xlabel="share of all rows flagged (log scale)", ylabel="rate")
    left.xaxis.set_major_formatter(lambda share, _: f"{100 * share:g}%")
    left.xaxis.set_minor_formatter("")
    left.set_title(" ")
    figure.legend(loc="outside lower left", ncols=3)

    def draw(stop: int) -> None:
        cm = matrices[stop - 1]
        left.plot([share[stop - 1]] * 2, [0, 1.03], color=INK, lw=1.2)
        text = f"θ = {stops[stop - 1]:.7g}:  recall {cm.recall:.2f}, precision {cm.precision:.2f}"
        left.text(0, 1.04, text, transform=left.transAxes)
        write_counts(cm)

    start = 1 + int(np.argmax(tp >= target * y.sum()))
    return Explorer(
        figure,
        "As more rows are flagged, recall climbs and precision falls, each inside a band of uncertainty. A "
        "vertical line marks the chosen threshold, and a confusion matrix gives its counts.",
        draw,
        stop=Slider("Lower the threshold", range(1, len(stops) + 1), start, f"step {{}} of {len(stops)}"),
    )


@styled
def promises(recalls: dict[str, np.ndarray], target: float) -> Picture:
    """The true recall that each rule delivers, over many samples."""
    title = "Aim at the target and you miss it half the time; a margin keeps the promise"
    figure, ax = subplots(title, height=3)
    for (name, values), line in zip(recalls.items(), SERIES, strict=False):
        ax.ecdf(values, label=name, **line)
    ax.axvline(target, color=GREY, lw=1, ls=":", label="required recall")
    ax.set(xlabel="true recall of the chosen threshold", ylabel="share of samples at or below")
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    ax.legend(loc="upper left")
    return Picture(
        figure,
        "Two rising curves show the spread of true recall. The curve for the rule that aims at the target is "
        "near its midpoint there. The curve for the rule with a margin has barely left zero.",
    )
