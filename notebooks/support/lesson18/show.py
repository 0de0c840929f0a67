"""Figures for lesson 18, a real gearbox."""

from __future__ import annotations

from typing import Any

import numpy as np
import pandas as pd
from scipy.signal import welch

from fmlearn.datasets import envelope_spectrum
from fmlearn.language import tr
from fmlearn.views.picture import Picture
from fmlearn.views.style import DOTS, GREY, INK, NEGATIVE, POSITIVE, SERIES, styled, subplots

_Recordings = dict[tuple[str, int], pd.DataFrame]
_TURN = 431  # readings, as estimated from the spectra
_LINES: dict[str, dict[str, Any]] = {
    "healthy": {"color": NEGATIVE},
    "broken": {"color": POSITIVE, "ls": "--"},
}
_NAMES = {"healthy": tr("healthy"), "broken": tr("broken")}


@styled
def first_look(recordings: _Recordings, sensor: str, load: int) -> Picture:
    """A few turns of each gearbox, and the loudness of every recording."""
    figure, axes = subplots(
        tr("The load changes the loudness more than the broken tooth does"), 2, 2, height=3.8
    )
    for ax in axes[:, 1]:
        ax.remove()
    right = figure.add_subplot(axes[0, 0].get_gridspec()[:, 1])
    for ax, condition, kind in zip(axes[:, 0], _LINES, ["negative", "positive"], strict=True):
        signal = recordings[condition, load][sensor].to_numpy()[: 4 * _TURN]
        ax.plot(signal, color=_LINES[condition]["color"], lw=0.4)
        ax.set(
            title=tr("{condition}, load {load}%", condition=_NAMES[condition].capitalize(), load=load),
            ylabel=tr("sensor {sensor}", sensor=sensor),
            ylim=(-22, 22),
        )
        loudness = {key[1]: frame[sensor].std() for key, frame in recordings.items() if key[0] == condition}
        style: dict[str, Any] = DOTS[kind] | {"ls": "-", "lw": 1}
        right.plot(list(loudness), list(loudness.values()), label=_NAMES[condition], **style)
    axes[1, 0].set_xlabel(tr("reading"))
    right.set(
        xlabel=tr("load (%)"),
        ylabel=tr("standard deviation of {sensor}", sensor=sensor),
        title=tr("All twenty recordings"),
    )
    right.legend()
    return Picture(
        figure,
        tr(
            "Two noisy traces that look alike. In a third panel, loudness rises with load for both "
            "gearboxes, and the broken one is never the louder."
        ),
    )


@styled
def draws(scores: pd.DataFrame) -> Picture:
    """Every draw's F1, for each classifier: a row of ``scores`` is a draw."""
    figure, ax = subplots(
        tr("The published hybrid beats naive Bayes, and linear models beat both"), height=3.3
    )
    spread = np.linspace(-0.18, 0.18, len(scores))
    for k, name in enumerate(scores):
        ax.plot(scores[name], k + spread, "o", color=GREY, ms=3.5, alpha=0.7, mew=0)
        ax.plot([scores[name].mean()] * 2, [k - 0.35, k + 0.35], color=INK)
    ax.set_yticks(range(scores.shape[1]), [tr(name) for name in scores.columns], color=INK)
    ax.set(xlabel=tr("F1 on unseen loads (a dot is one split, a bar is the mean)"), ylabel=tr("classifier"))
    ax.invert_yaxis()
    return Picture(
        figure,
        tr(
            "A row of dots for each classifier. Naive Bayes is lowest and widely spread, the published "
            "hybrid is higher, and the other classifiers are bunched near the top of the scale."
        ),
    )


@styled
def leak(accuracy: pd.DataFrame, length: int) -> Picture:
    """Accuracy against overlap: a row of ``accuracy`` is a hop, and a column is a way to split."""
    figure, ax = subplots(tr("More overlap adds no readings, but raises the accuracy on shuffled folds"))
    for name, line in zip(accuracy.columns, SERIES, strict=False):
        ax.plot(accuracy[name].to_numpy(), marker="o", ms=4, label=tr(name), **line)
    ax.axhline(0.5, color=GREY, lw=1, ls=":")
    ax.text(len(accuracy) - 1, 0.505, tr("guessing"), color=GREY, ha="right", va="bottom")
    ax.set_xticks(range(len(accuracy)), [f"{hop}\n{1 - hop / length:.0%}" for hop in accuracy.index])
    ax.set(
        xlabel=tr("hop in readings, and the share of a window that the next one repeats"),
        ylabel=tr("accuracy"),
    )
    ax.set_ylim(0.45, 1.02)
    ax.legend(loc="upper left")
    return Picture(
        figure,
        tr(
            "Two lines start close together where windows do not overlap. As the overlap grows, the "
            "accuracy of a shuffled split climbs towards 1, while that of a split by load levels off "
            "near 0.6."
        ),
    )


@styled
def envelopes(recordings: _Recordings, sensor: str, load: int) -> Picture:
    """The envelope spectra of the two gearboxes, against the speed of the shaft."""
    title = tr("The broken gearbox has no comb that the healthy one lacks")
    figure, axes = subplots(title, 1, 2, height=3, sharey=True)
    for ax, (condition, line) in zip(axes, _LINES.items(), strict=True):
        frequency, amplitude = envelope_spectrum(
            recordings[condition, load][sensor].to_numpy()[: 200 * _TURN]
        )
        shown = frequency * _TURN < 8.5
        ax.plot(frequency[shown] * _TURN, amplitude[shown], color=line["color"], lw=0.9)
        ax.set(
            title=tr(
                "{condition}, sensor {sensor}, load {load}%",
                condition=_NAMES[condition].capitalize(),
                sensor=sensor,
                load=load,
            ),
            xticks=range(9),
        )
        ax.set(xlabel=tr("shaft order (cycles per turn)"), ylabel=tr("amplitude"))
    return Picture(
        figure,
        tr(
            "Two envelope spectra that are much alike. Both have their tallest line at shaft order 3 and "
            "their next at 0.4, and neither has a strong line at order 1."
        ),
    )


@styled
def spectra(recordings: _Recordings, load: int) -> Picture:
    """The spectra of the two gearboxes, as each sensor hears them."""
    title = tr("Two sensors show a large difference, and one shows almost none")
    figure, axes = subplots(title, 2, 2, height=4.4, sharex=True, sharey=True)
    for ax, sensor in zip(axes.flat, recordings["healthy", load], strict=True):
        for condition, line in _LINES.items():
            frequency, power = welch(recordings[condition, load][sensor].to_numpy(), nperseg=256)
            ax.semilogy(frequency[1:-1], power[1:-1], lw=1.2, label=_NAMES[condition], **line)
        ax.set(
            title=tr("Sensor {sensor}", sensor=sensor),
            xlabel=tr("frequency (cycles a reading)"),
            ylabel=tr("power (log scale)"),
        )
        ax.label_outer()
    axes[1, 1].legend(loc="lower center", ncols=2)
    return Picture(
        figure,
        tr(
            "Four pairs of spectra. On sensors a1 and a2 the broken gearbox is tens of times weaker over "
            "a wide range of frequencies, a different range for each. On a3 the gap is small, and on a4 "
            "the curves coincide."
        ),
    )
