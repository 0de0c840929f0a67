"""Figures for lesson 04, predictive values."""

from __future__ import annotations

import numpy as np

from fmlearn.language import tr
from fmlearn.metrics import ConfusionMatrix
from fmlearn.views import parts
from fmlearn.views.explorer import Explorer, Slider
from fmlearn.views.picture import Picture
from fmlearn.views.style import (
    CELL,
    DOTS,
    GREY,
    INK,
    NEGATIVE,
    PALE,
    POSITIVE,
    SERIES,
    _when_narrow,
    styled,
    subplots,
)


@styled
def frequency_tree(cm: ConfusionMatrix) -> Picture:
    """A population split by the true label and then by the test, with the positive results brought together."""
    figure, ax = subplots(tr("Most of the people who test positive are healthy"), height=3.6)
    nodes = {
        "all": (2.5, 3, tr("{n:,.0f} people", n=cm.n), GREY),
        "ill": (1.5, 2, tr("{positives:,.0f} ill", positives=cm.positives), POSITIVE),
        "well": (3.5, 2, tr("{negatives:,.0f} well", negatives=cm.negatives), NEGATIVE),
        "FN": (1, 1, tr("{fn:,.0f} tested\nnegative (FN)", fn=cm.fn), CELL["FN"]),
        "TP": (2, 1, tr("{tp:,.0f} tested\npositive (TP)", tp=cm.tp), CELL["TP"]),
        "FP": (3, 1, tr("{fp:,.0f} tested\npositive (FP)", fp=cm.fp), CELL["FP"]),
        "TN": (4, 1, tr("{tn:,.0f} tested\nnegative (TN)", tn=cm.tn), CELL["TN"]),
        "positive": (
            2.5,
            0,
            tr("{total:,.0f} tested positive, of whom {tp:,.0f} are ill", total=cm.tp + cm.fp, tp=cm.tp),
            INK,
        ),
    }
    branches = [("all", "ill", cm.prevalence), ("all", "well", 1 - cm.prevalence)]
    branches += [("ill", "FN", cm.fnr), ("ill", "TP", cm.tpr), ("well", "FP", cm.fpr), ("well", "TN", cm.tnr)]
    for start, end, share in [*branches, ("TP", "positive", None), ("FP", "positive", None)]:
        xs, ys = zip(nodes[start][:2], nodes[end][:2], strict=True)
        ax.plot(xs, ys, color=GREY, lw=1, ls="--" if share is None else "-")
        if share is not None:
            box = {"fc": "white", "lw": 0, "pad": 1.5}
            ax.text(np.mean(xs), np.mean(ys), f"{share:.0%}", ha="center", va="center", color=GREY, bbox=box)
    for x, y, text, colour in nodes.values():
        box = {"boxstyle": "round,pad=0.4", "fc": "white", "ec": colour, "lw": 2}
        node = ax.text(x, y, text, ha="center", va="center", size=11, bbox=box)
        if y == 1:
            _when_narrow(node, text=text.replace(" (", "\n("), size=10)
    _when_narrow(ax, inches=3.6)
    ax.set(xlim=(0.5, 4.5), ylim=(-0.3, 3.3))
    ax.axis("off")
    return Picture(
        figure,
        tr(
            "A tree splits a population into a few ill and many well, and each of those into positive and "
            "negative results. The two positive branches join at the bottom, where the well far outnumber "
            "the ill."
        ),
    )


@styled
def explore_population() -> Explorer:
    """A thousand people, sorted by the result of a test with chosen rates."""
    figure, ax = subplots(tr("What a positive result means depends on who else tests positive"), height=4.2)
    ax.set(xlim=(-1, 53), ylim=(20, -4.2), xticks=[], yticks=[])
    ax.set_xlabel(tr("1,000 people, positive results on the left (counts rounded to whole people)"))
    ax.spines[:].set_visible(False)
    names = {
        "TP": tr("ill, positive"),
        "FP": tr("well, positive"),
        "FN": tr("ill, negative"),
        "TN": tr("well, negative"),
    }
    for cell, name in names.items():
        ax.plot([], [], label=f"{cell}: {name}", **DOTS[cell])
    figure.legend(loc="outside lower center", ncols=4)

    _when_narrow(ax, ylim=(20, -5), inches=3.2)
    _when_narrow(ax.text(-0.4, -2, "PPV =", size=12, weight="bold"), y=-3.5)
    _when_narrow(ax.text(34, -2, "NPV =", size=12, weight="bold"), position=(-0.4, -1.6))

    def draw(prevalence: float, tpr: float, fpr: float) -> str:
        ill = round(1000 * prevalence)
        tp, fp = (int(count + 0.5 + 1e-9) for count in (ill * tpr, (1000 - ill) * fpr))  # a half rounds up
        cm = ConfusionMatrix(tp, ill - tp, fp, 1000 - ill - fp)
        positive, negative = tp + fp, cm.fn + cm.tn
        gap = 20 * (-(-positive // 20) + 2)  # negative results start after two empty columns
        for cell, start in {"TP": 0, "FP": tp, "FN": gap, "TN": gap + cm.fn}.items():
            ax.plot(*np.divmod(start + np.arange(getattr(cm, cell.lower())), 20), **DOTS[cell])
        _when_narrow(ax.text(4, -2, f"{tp} / {positive} = {cm.ppv:.1%}", size=12), position=(8.5, -3.5))
        _when_narrow(ax.text(38.5, -2, f"{cm.tn} / {negative} = {cm.npv:.1%}", size=12), position=(8.5, -1.6))
        return f"PPV {cm.ppv:.1%}, NPV {cm.npv:.1%}. {parts._counts(cm)}."

    prevalences = np.r_[0.002, 0.005, np.arange(1, 21) / 100, np.arange(25, 95, 5) / 100]
    fprs = np.r_[0.001, 0.005, np.arange(1, 31) / 100]
    coarse = {
        "prevalence": [0.002, 0.005, 0.01, 0.02, 0.03, 0.05, 0.07, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.7, 0.9],
        "tpr": [0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 1],
        "fpr": [0.001, 0.005, 0.01, 0.02, 0.03, 0.05, 0.1, 0.15, 0.2, 0.3],
    }
    return Explorer(
        figure,
        tr(
            "A thousand marks in two blocks, for positive and negative results, with triangles for the ill "
            "and circles for the well. At a low prevalence the positive block is nearly all circles. PPV and "
            "NPV are written above."
        ),
        draw,
        prevalence=Slider(tr("Prevalence π"), prevalences, 0.01, "{:.1%}", coarse=coarse["prevalence"]),
        tpr=Slider(tr("Recall (TPR)"), np.arange(50, 105, 5) / 100, 0.9, "{:.0%}", coarse=coarse["tpr"]),
        fpr=Slider(tr("False positive rate"), fprs, 0.1, "{:.1%}", coarse=coarse["fpr"]),
    )


@styled
def values_by_prevalence(cm: ConfusionMatrix) -> Picture:
    """The predictive values that a classifier's rates would give at every prevalence."""
    figure, ax = subplots(
        tr("With the rates held fixed, precision collapses as positives become rare"), height=3.2
    )
    share = np.geomspace(0.001, 0.999, 400)
    moved = ConfusionMatrix(share * cm.tpr, share * cm.fnr, (1 - share) * cm.fpr, (1 - share) * cm.tnr)
    ax.plot(share, moved.ppv, label="PPV", **SERIES[0])
    ax.plot(share, moved.npv, label="NPV", **SERIES[1])
    ax.plot(share, share, label=tr("PPV of random guessing"), **SERIES[3])
    ax.plot([cm.prevalence] * 2, [cm.ppv, cm.npv], "s", color=INK, ms=5, label=tr("as measured"))
    ax.set(xscale="log", xlim=(0.001, 1), ylim=(0, 1.04), ylabel=tr("predictive value"))
    ax.set_xticks([0.001, 0.01, 0.1, 1], ["0.1%", "1%", "10%", "100%"])
    ax.set_xlabel(tr("prevalence π (logarithmic scale)"))
    ax.legend(loc="center left")
    return Picture(
        figure,
        tr(
            "Predictive values against prevalence. PPV climbs in an S from near zero at one in a thousand to "
            "near one. NPV stays close to one until positives are common, and then falls."
        ),
    )


@styled
def odds_steps(priors: list[float], lr_flagged: float, lr_cleared: float) -> Picture:
    """Where each result of a test takes each prior, on a logarithmic scale of odds."""
    figure, ax = subplots(tr("A result multiplies the odds by the same factor, whatever the prior"), height=3)
    for row, prior in enumerate(priors):
        before = prior / (1 - prior)
        for factor, line in [(lr_flagged, SERIES[0]), (lr_cleared, SERIES[1])]:
            after = before * factor
            ax.plot([before, after], [row, row], **line)
            ax.plot(after, row, ">" if factor > 1 else "<", color=line["color"], ms=8)
            ax.text(after, row + 0.17, f"{after / (1 + after):.1%}", ha="center", color=line["color"])
        ax.plot(before, row, "s", color=GREY)
        ax.text(before, row + 0.17, f"{prior:.0%}", ha="center", color=GREY)
    ax.plot([], [], label=tr("positive: odds × {lr_flagged:.3g}", lr_flagged=lr_flagged), **SERIES[0])
    ax.plot([], [], label=tr("negative: odds ÷ {lr_cleared:.3g}", lr_cleared=1 / lr_cleared), **SERIES[1])
    ax.set(xscale="log", xlim=(6e-4, 20), ylim=(-0.4, len(priors) - 0.4), ylabel=tr("prevalence"))
    ax.set_xlabel(tr("odds of being ill (logarithmic scale), with each point's probability above it"))
    ax.set_xticks(
        [0.001, 0.01, 0.1, 1, 10],
        [tr("1 to 1,000"), tr("1 to 100"), tr("1 to 10"), tr("1 to 1"), tr("10 to 1")],
    )
    ax.set_yticks(range(len(priors)), [f"{prior:.0%}" for prior in priors])
    ax.minorticks_off()
    ax.grid(axis="x", color=PALE)
    ax.legend(loc="upper left")
    return Picture(
        figure,
        tr(
            "Priors on a logarithmic scale of odds. From each, one arrow leads right for a positive result "
            "and another left for a negative result. The arrows are equally long in every row, but end at "
            "very different probabilities."
        ),
    )
