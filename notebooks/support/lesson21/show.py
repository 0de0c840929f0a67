"""Figures for lesson 21, your own model."""

from __future__ import annotations

import numpy as np
from matplotlib.ticker import PercentFormatter

from fmlearn.language import tr
from fmlearn.metrics import confusion_matrix, interval
from fmlearn.metrics._table import threshold_text
from fmlearn.views import parts
from fmlearn.views.explorer import Explorer, Slider
from fmlearn.views.picture import Picture
from fmlearn.views.style import GREY, INK, SERIES, styled, subplots


def _check(target: float) -> None:
    if not 0 < target <= 1:
        raise ValueError(f"The required recall is a share between 0 and 1, such as 0.9, and not {target}.")


# The reader runs these on a file of their own, so no title or description may assume what they will show.
@styled
def explore_threshold(
    y: np.ndarray, scores: np.ndarray, target: float, groups: np.ndarray | None = None
) -> Explorer:
    """Recall and precision with their intervals, for scores on any scale and in any number."""
    _check(target)
    figure, (left, right) = subplots(
        tr("What each step of recall costs"), 1, 2, height=3.5, width_ratios=[2.1, 1]
    )
    write_counts = parts.matrix(right)

    # Stops at the positives' own scores, since recall changes nowhere else.
    stops = np.unique(np.quantile(scores[y == 1], np.linspace(0, 1, 51), method="lower"))[::-1]
    matrices = [confusion_matrix(y, scores >= stop) for stop in stops]
    share = np.array([(cm.tp + cm.fp) / cm.n for cm in matrices])
    for name, label, line in [
        ("recall", tr("recall, with its 95% interval"), SERIES[1]),
        ("precision", tr("precision, with its 95% interval"), SERIES[2]),
    ]:
        rates = [interval(y, scores >= stop, name, groups=groups) for stop in stops]
        left.fill_between(share, *zip(*rates, strict=True), color=line["color"], alpha=0.15, lw=0)
        left.plot(share, [rate.value for rate in rates], label=label, **line)
    left.axhline(target, color=GREY, lw=1, ls=":", label=tr("required recall"))
    left.set(
        xscale="log", ylim=(0, 1.03), xlabel=tr("share of all rows flagged (log scale)"), ylabel=tr("rate")
    )
    left.xaxis.set_major_formatter(lambda share, _: f"{100 * share:g}%")
    left.xaxis.set_minor_formatter("")
    left.set_title(" ")
    figure.legend(loc="outside lower left", ncols=3)

    def draw(stop: int) -> str:
        cm, cut = matrices[stop - 1], stops.item(stop - 1)
        left.plot([share[stop - 1]] * 2, [0, 1.03], color=INK, lw=1.2)
        below = scores[scores < cut]
        shown = threshold_text(cut, below.max().item() if len(below) else -np.inf)
        text = tr(
            "θ = {shown}:  recall {recall:.2f}, precision {precision:.2f}",
            shown=shown,
            recall=cm.recall,
            precision=cm.precision,
        )
        left.text(0, 1.04, text, transform=left.transAxes)
        write_counts(cm)
        return f"{text}. {parts._counts(cm)}."

    start = 1 + int(np.argmax([cm.recall >= target for cm in matrices]))
    steps = range(1, len(stops) + 1)
    return Explorer(
        figure,
        tr(
            "Recall and precision against the share of rows flagged, each inside a band of uncertainty. "
            "A vertical line marks the chosen threshold, and a confusion matrix gives its counts."
        ),
        draw,
        stop=Slider(
            tr("Lower the threshold"),
            steps,
            start,
            tr("step {{}} of {stops}", stops=len(stops)),
            along=left,
            at=share,
        ),
    )


@styled
def promises(recalls: dict[str, np.ndarray], target: float) -> Picture:
    """The true recall that each rule delivers, over many samples."""
    _check(target)
    broken = {name: f"{np.mean(np.less(values, target)):.1%}" for name, values in recalls.items()}
    figure, ax = subplots(
        tr("How often each rule gives a recall below {target:g}", target=target), height=3.6
    )
    for (name, values), line in zip(recalls.items(), SERIES, strict=False):
        ax.ecdf(values, label=f"{tr(name)}: {broken[name]}", **line)
    ax.axvline(target, color=GREY, lw=1, ls=":", label=tr("required recall"))
    ax.set(xlabel=tr("true recall of the chosen threshold"), ylabel=tr("share of samples at or below"))
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    figure.legend(loc="outside lower left", ncols=2)
    shares = "; ".join(f"{tr(name)}, {share}" for name, share in broken.items())
    return Picture(
        figure,
        tr(
            "A rising curve for each rule shows the spread of the true recall that it delivers. The "
            "share of samples that fall short of the target is: {shares}.",
            shares=shares,
        ),
    )
