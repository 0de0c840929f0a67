"""Figures for lesson 00, start here. Each fetches its own data, so that the reader has no code to read."""

from __future__ import annotations

import numpy as np
from matplotlib.axes import Axes

from fmlearn.experiments import held_out_scores
from fmlearn.language import tr
from fmlearn.metrics import confusion_matrix
from fmlearn.views.explorer import Explorer, Slider
from fmlearn.views.picture import Picture
from fmlearn.views.style import DOTS, GREY, INK, NEGATIVE, POSITIVE, _when_narrow, styled, subplots

_DATA = "yeast6"
_SCORE = tr("the model's score (proteins on the shaded side go to the lab)")


def _threshold_slider(ax: Axes) -> Slider:
    return Slider(tr("Threshold"), np.linspace(0, 1, 51), start=0.5, text="{:.2f}", along=ax)


def _mark_threshold(ax: Axes, threshold: float) -> None:
    bottom, top = ax.get_ylim()
    ax.fill([threshold, 1.03, 1.03, threshold], [bottom, bottom, top, top], color=GREY, alpha=0.13, lw=0)
    ax.plot([threshold, threshold], [bottom, top], color=INK, lw=1.8)


def _spread(count: int) -> np.ndarray:
    """Random heights, which keep the dots from hiding one another."""
    return np.random.default_rng(0).uniform(-0.4, 0.4, count)


@styled
def explore_accuracy() -> Explorer:
    """The scores and the accuracy, with the proteins' true classes kept from view."""
    y, scores = held_out_scores(_DATA)
    title = tr("Each dot is one of {n} proteins. Where would you put the threshold?", n=len(y))
    figure, (ax, side) = subplots(title, 1, 2, height=2.7, width_ratios=[3, 1])
    ax.plot(scores, _spread(len(y)), "o", color=GREY, mec="white", mew=0.3, ms=5)
    ax.set(xlim=(-0.03, 1.03), ylim=(-0.5, 0.5), xlabel=_SCORE, yticks=[])
    ax.spines["left"].set_visible(False)
    side.axis("off")
    _when_narrow(side, inches=0.75)
    _when_narrow(side.text(0.05, 0.65, tr("accuracy"), size=12), y=0.75)

    def draw(threshold: float) -> str:
        _mark_threshold(ax, threshold)
        accuracy = confusion_matrix(y, scores >= threshold).accuracy
        _when_narrow(side.text(0.05, 0.38, f"{accuracy:.1%}", size=26, weight="bold"), y=0.15)
        return tr("Accuracy {accuracy:.1%}.", accuracy=accuracy)

    return Explorer(
        figure,
        tr(
            "Grey dots along a scale of scores from 0 to 1, most of them crowded near 0. A vertical line "
            "marks the threshold, and the accuracy is written beside the plot. It is about 98% over most "
            "of the scale."
        ),
        draw,
        threshold=_threshold_slider(ax),
    )


@styled
def explore_found() -> Explorer:
    """The same scores with the true classes shown, and a count of the wanted proteins that are found."""
    y, scores = held_out_scores(_DATA)
    wanted, height = y == 1, y + _spread(len(y))
    title = tr("The accuracy can stay at 98% while the model finds nothing")
    figure, (ax, side) = subplots(title, 1, 2, height=3.3, width_ratios=[3, 1])
    ax.plot(scores[~wanted], height[~wanted], **DOTS["negative"])
    ax.plot(scores[wanted], height[wanted], **DOTS["positive"] | {"ms": 8})
    ax.axhline(0.5, color=GREY, lw=0.5)
    ax.set(xlim=(-0.03, 1.03), ylim=(-0.5, 1.5), xlabel=_SCORE)
    ax.set_yticks(
        [1, 0], [tr("{wanted}\nwanted", wanted=wanted.sum()), tr("{others}\nothers", others=(~wanted).sum())]
    )
    ax.tick_params(axis="y", length=0)
    side.axis("off")
    _when_narrow(side, inches=0.6)
    across = [0, 0.29, 0.76]  # on a phone, the three numbers stand side by side
    for row, name in enumerate([tr("accuracy"), tr("wanted proteins found"), tr("false alarms")]):
        _when_narrow(side.text(0.05, 0.92 - 0.35 * row, name, size=10.5), x=across[row], y=0.72)

    def draw(threshold: float) -> str:
        _mark_threshold(ax, threshold)
        cm = confusion_matrix(y, scores >= threshold)
        figures = [
            (f"{cm.accuracy:.1%}", INK),
            (tr("{tp} of {positives}", tp=cm.tp, positives=cm.positives), POSITIVE),
            (f"{cm.fp}", NEGATIVE),
        ]
        for row, (text, colour) in enumerate(figures):
            number = side.text(0.05, 0.77 - 0.35 * row, text, size=19, weight="bold", color=colour)
            _when_narrow(number, x=across[row], y=0.15, fontsize=17)
        return tr(
            "Accuracy {accuracy:.1%}. Found {tp} of {positives}. False alarms: {fp}.",
            accuracy=cm.accuracy,
            tp=cm.tp,
            positives=cm.positives,
            fp=cm.fp,
        )

    return Explorer(
        figure,
        tr(
            "The same scores in two rows: a few triangles for the wanted proteins, and many circles for "
            "the others. At the threshold 0.5, most of the triangles are below the threshold, so they "
            "are missed."
        ),
        draw,
        threshold=_threshold_slider(ax),
    )


@styled
def always_no() -> Picture:
    """A mark for every protein, to show how little of the whole the wanted ones are."""
    y, _ = held_out_scores(_DATA)
    wanted, others = int(np.sum(y == 1)), int(np.sum(y == 0))
    figure, ax = subplots(
        tr("Say no to every protein, and you are {accuracy:.1%} accurate", accuracy=others / len(y)), height=3
    )
    column, row = np.divmod(np.arange(len(y)), 14)
    ax.plot(
        column[wanted:],
        -row[wanted:],
        **DOTS["negative"],
        label=tr("{others} others: “no” is right", others=others),
    )
    ax.plot(
        column[:wanted],
        -row[:wanted],
        **DOTS["positive"],
        label=tr("{wanted} wanted: “no” is wrong", wanted=wanted),
    )
    ax.margins(x=0.01)
    ax.set_axis_off()
    figure.legend(loc="outside lower left", ncols=2, fontsize=10, reverse=True, markerscale=1.4)
    return Picture(
        figure,
        tr(
            "A grid of {n} marks. Only {wanted} triangles, at one edge, stand for the wanted proteins. "
            "All the rest are circles. Saying no to every protein is right for the circles, which are "
            "{accuracy:.1%}.",
            n=len(y),
            wanted=wanted,
            accuracy=others / len(y),
        ),
    )
