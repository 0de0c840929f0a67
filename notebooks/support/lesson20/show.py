"""Figures for lesson 20, on many classes, many labels and entities."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from matplotlib.collections import PolyCollection
from matplotlib.patches import Rectangle
from matplotlib.textpath import TextPath

from fmlearn.language import tr, tr_noop
from fmlearn.metrics import ConfusionMatrix, confusion_matrix
from fmlearn.views import parts
from fmlearn.views.explorer import Choice, Explorer
from fmlearn.views.picture import Picture
from fmlearn.views.style import CELL, GREY, INK, PALE, SERIES, _when_narrow, styled, subplots


@styled
def one_against_the_rest(table: pd.DataFrame, start: str) -> Explorer:
    """Pick a class, and see the table of all classes fold into its four counts."""
    title = tr("Call one class positive, and the big table reduces to four counts")
    figure, (left, right) = subplots(title, 1, 2, height=3.7, width_ratios=[1.5, 1])
    classes, counts, size = list(table.index), table.to_numpy(), len(table)
    for (row, column), count in np.ndenumerate(counts):
        left.text(column, row, count, ha="center", va="center", size=12)
    left.set(
        xlim=(-0.5, size - 0.5), ylim=(size - 0.5, -0.5), xlabel=tr("prediction"), ylabel=tr("true label")
    )
    names = {name: tr(name) for name in classes}
    left.set_xticks(range(size), list(names.values()))
    left.set_yticks(range(size), list(names.values()))
    left.tick_params(length=0)
    left.spines[:].set_visible(False)
    write_counts = parts.matrix(right)
    rows, columns = np.indices(counts.shape).reshape(2, -1)
    corners = 0.475 * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
    squares = [corners + centre for centre in zip(columns, rows, strict=True)]

    def draw(positive: str) -> str:
        k = classes.index(positive)
        outcomes = np.array(["TN", "FP", "FN", "TP"])[2 * (rows == k) + (columns == k)]
        colours = [CELL[outcome] for outcome in outcomes]
        left.add_collection(PolyCollection(squares, facecolors=colours, alpha=0.25, lw=0), autolim=False)
        for corner, width, height in [((-0.5, k - 0.5), size, 1), ((k - 0.5, -0.5), 1, size)]:
            left.add_artist(Rectangle(corner, width, height, fill=False, ec=INK, lw=1.2, clip_on=False))
        cm = confusion_matrix(rows == k, columns == k, sample_weight=counts.ravel())
        write_counts(cm)
        return f"{parts._counts(cm)}."

    return Explorer(
        figure,
        tr(
            "A table of true against predicted classes, with one class's row and column outlined. Their "
            "crossing is TP, the rest of the row FN, the rest of the column FP, and all else TN, as a "
            "small matrix shows."
        ),
        draw,
        positive=Choice(
            tr("Positive class"), sorted(classes, key=lambda name: name != start), names.__getitem__
        ),
    )


@styled
def votes(matrices: Mapping[str, ConfusionMatrix]) -> Picture:
    """Each average as the mean height of the classes' F1 bars, whose widths are their weights."""
    figure, axes = subplots(tr("The same four F1 values, given three sets of weights"), 1, 3, sharey=True)
    f1 = np.array([cm.f1 for cm in matrices.values()])
    weights = {
        tr("micro"): np.array([2 * cm.tp + cm.fn + cm.fp for cm in matrices.values()]),
        tr("weighted"): np.array([cm.positives for cm in matrices.values()]),
        tr("macro"): np.ones(len(f1)),
    }
    for ax, (name, weight) in zip(axes, weights.items(), strict=True):
        share = weight / weight.sum()
        colours = [PALE, "#B0B0B0", *(style["color"] for style in SERIES[1:3])]
        bars = ax.bar(share.cumsum() - share, f1, share, align="edge", color=colours, ec=GREY, lw=0.5)
        ax.axhline(share @ f1, color=INK, ls="--", lw=1.3)
        ax.set(title=f"{name}: {share @ f1:.3f}", xlabel=tr("share of the weight"), xlim=(0, 1), ylim=(0, 1))
        ax.set_xticks([0, 0.5, 1])
    axes[0].set_ylabel(tr("F1 of the class"))
    figure.legend(bars, [tr(name) for name in matrices], loc="outside lower center", ncols=len(f1))
    return Picture(
        figure,
        tr(
            "Three bar charts of the same four F1 values. In the micro and weighted charts the rare "
            "class is a sliver. In the macro chart it is a quarter of the width, and the dashed mean is "
            "lower."
        ),
    )


@styled
def hamming_against_f(sweep: pd.DataFrame) -> Picture:
    """Hamming loss and F1 against the threshold, each with its best point."""
    title = tr("Hamming loss and F1 have different best thresholds (simulated)")
    figure, (left, right) = subplots(title, 1, 2, height=3.2, sharex=True)
    loss = sweep["Hamming loss"]
    left.axhline(loss.iloc[-1], color=GREY, ls=":", lw=1, label=tr("no tags at all"))
    left.plot(loss, label=tr("the tagger"), **SERIES[0])
    left.plot(loss.idxmin(), loss.min(), "o", color=INK)
    left.set(
        xlabel=tr("threshold θ"), ylabel=tr("Hamming loss (lower is better)"), ylim=(0, None), xlim=(0, 1)
    )
    for name, style in zip([tr_noop("micro F1"), tr_noop("macro F1")], SERIES[1:], strict=False):
        right.plot(sweep[name], label=tr(name), **style)
        right.plot(sweep[name].idxmax(), sweep[name].max(), "o", color=style["color"])
    right.set(xlabel=tr("threshold θ"), ylabel=tr("F1 (higher is better)"), ylim=(0, None))
    left.legend(loc="upper right")
    right.legend(loc="upper right")
    return Picture(
        figure,
        tr(
            "Hamming loss is least near a threshold of one half, only just under the loss of giving no "
            "tags. Micro and macro F1 peak at much lower thresholds, and fall to zero when no tags are "
            "given."
        ),
    )


@styled
def spans(words: Sequence[str], entities: Mapping[str, set[tuple[int, int, str]]]) -> Picture:
    """A sentence written once for each row, with its entities boxed. The first row is the truth."""
    figure, ax = subplots(
        tr("An entity is found only if both of its ends and its type are right"), height=2.9
    )
    widths = [TextPath((0, 0), word, size=1).get_extents().width + 0.4 for word in words]  # in ems
    edges = np.cumsum([0, *widths])
    truth = next(iter(entities.values()))
    for row, (name, found) in enumerate(entities.items()):
        _when_narrow(ax.text(0, row - 0.48, tr(name), color=GREY, visible=False), visible=True)
        for word, middle in zip(words, (edges[:-1] + edges[1:]) / 2, strict=True):
            _when_narrow(ax.text(middle, row, word, ha="center", va="center"), size=9.5)
        for start, end, kind in sorted(found):
            cell = "TP" if (start, end, kind) in truth else "FP"
            colour, label = (CELL[cell], f"{kind}: {cell}") if row else (GREY, kind)
            corner, width = (edges[start], row - 0.2), edges[end] - edges[start]
            ax.add_patch(Rectangle(corner, width, 0.4, color=colour, alpha=0.25, lw=0))
            tag = ax.text(edges[start], row - 0.25, label, size=8.5, weight="bold")
            _when_narrow(tag, x=edges[start] + width / 2, ha="center")
        for start, end, _ in sorted(truth - found):
            ax.plot(edges[[start, end]], [row + 0.3] * 2, color=CELL["FN"], ls="--")
            ax.text(edges[end] + 0.2, row + 0.32, "FN", size=8.5, weight="bold", va="center")
    ax.set(xlim=(-0.3, edges[-1]), ylim=(len(entities) - 0.5, -0.5), xticks=[])
    ax.set(xlabel=tr("the words of a made-up sentence"), ylabel=tr("tags"))
    ax.set_yticks(range(len(entities)), [tr(name) for name in entities])
    _when_narrow(ax, yticks=[], ylabel="", xlim=(0, edges[-1]), ylim=(len(entities) - 0.5, -0.7), inches=3)
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    return Picture(
        figure,
        tr(
            "One sentence three times. The true tags have three boxed entities. The clipper boxes two of "
            "them too short, and each counts as a false alarm and a miss. The skipper leaves one out and "
            "gets two exactly."
        ),
    )
