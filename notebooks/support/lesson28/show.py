"""Figures for lesson 28, training for F today."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np
import pandas as pd

from fmlearn.language import tr
from fmlearn.metrics import ConfusionMatrix
from fmlearn.views.explorer import Choice, Explorer, Slider
from fmlearn.views.picture import Picture
from fmlearn.views.style import CELL, GREY, INK, PALE, SERIES, styled, subplots


@styled
def explore_batches(results: Mapping[float, Mapping[int, ConfusionMatrix]], plug_in: float) -> Explorer:
    """Shrink the batch. ``results`` has a test matrix for each smoothing constant and batch size."""
    figure, (curve, bars) = subplots(
        tr("In small batches, the Dice loss uses the wrong cost ratio"), 1, 2, height=3.5
    )
    by_name = {f"ε = {smoothing:g}": by_batch for smoothing, by_batch in results.items()}
    for (name, by_batch), line in zip(by_name.items(), SERIES, strict=False):
        curve.plot(np.log2(list(by_batch)), [cm.f1 for cm in by_batch.values()], label=name, **line)
    curve.axhline(plug_in, **SERIES[3], lw=1.2, label=tr("plug-in rule"))
    curve.set_xticks(range(0, 10, 3), [str(2**k) for k in range(0, 10, 3)])
    curve.set(xlabel=tr("samples in a batch"), ylabel=tr("F₁ on the test half"), ylim=(0, 0.9))
    curve.legend(loc="lower right")
    sizes = list(next(iter(by_name.values())))
    most = 2 * max(cm.tp + cm.fn for cm in next(iter(by_name.values())).values())
    bars.set_yticks([2, 1, 0], ["TP", "FN", "FP"])
    bars.set(xlim=(0, 1.25 * most), ylim=(-0.6, 3.2), xlabel=tr("test samples (long bars are cut off)"))

    def draw(batch: int, smoothing: str) -> str:
        cm = by_name[smoothing][batch]
        curve.plot(np.log2(batch), cm.f1, "o", mfc="none", mec=INK, mew=2, ms=11)
        for height, name in enumerate(["FP", "FN", "TP"]):
            count = getattr(cm, name.lower())
            bars.barh(height, min(count, most), 0.7, color=CELL[name])
            bars.text(min(count, most) + 0.02 * most, height, f"{count:,}", va="center")
        empty = tr("{share:.0%} of batches have no positive", share=(1 - cm.prevalence) ** batch)
        bars.text(0.02 * most, 2.75, empty)
        return tr(
            "TP {tp}, FN {fn}, FP {fp}, F1 {f1:.2f}. {empty}.",
            tp=cm.tp,
            fn=cm.fn,
            fp=cm.fp,
            f1=cm.f1,
            empty=empty,
        )

    return Explorer(
        figure,
        tr(
            "F1 against batch size, for each smoothing constant. All the curves level off above the "
            "plug-in rule. With a constant of zero or nearly zero, F1 collapses in small batches. A "
            "second panel has bars of true positives and both errors."
        ),
        draw,
        batch=Slider(tr("Batch size"), sizes, 4, along=curve, at=np.log2(sizes)),
        smoothing=Choice(tr("Smoothing constant"), by_name),
    )


@styled
def leads(lead: pd.DataFrame) -> Picture:
    """Each method's F1 minus the plug-in rule's, with a row for each data set and a column for each method."""
    figure, ax = subplots(tr("No method is reliably ahead of the plug-in rule"), height=3)
    rows = np.arange(lead.shape[1])
    ax.barh(rows, lead.mean(), 0.7, color=PALE, label=tr("mean"))
    spread = np.linspace(-0.25, 0.25, len(lead))[:, None]
    ax.plot(
        lead.to_numpy().ravel(), (rows + spread).ravel(), "o", color=INK, ms=3.5, label=tr("one data set")
    )
    ax.axvline(0, color=GREY, lw=0.8)
    ax.set_yticks(rows, [tr(method) for method in lead.columns])
    ax.invert_yaxis()
    ax.set(xlabel=tr("held-out F₁, minus that of the plug-in rule"))
    ax.legend(loc="lower left")
    return Picture(
        figure,
        tr(
            "A row of twelve dots for each of four methods. A threshold of 0.5 and balanced weights "
            "often fall far behind the plug-in rule. Dinkelbach's weights and the Dice loss scatter on "
            "both sides of it."
        ),
    )
