"""Figures for lesson 15, the hybrid of Bayes and the F-measure perceptron."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.contour import ContourSet
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from scipy.special import expit, logit

from fmlearn.language import tr
from fmlearn.metrics import confusion_matrix
from fmlearn.models.energy import augment
from fmlearn.views.explorer import Explorer, Slider
from fmlearn.views.parts import score_strips
from fmlearn.views.picture import Picture
from fmlearn.views.style import DOTS, GREEN, GREY, INK, PALE, PURPLE, SERIES, _when_narrow, styled, subplots


def _outline(contours: ContourSet) -> Path:
    """Take a contour off its axes and keep its path, which is quick to draw again."""
    contours.remove()
    return contours.get_paths()[0]


@styled
def explore_zone(
    hybrids: Mapping[float, Any], x: np.ndarray, y: np.ndarray, names: Sequence[str]
) -> Explorer:
    """Widen the zone. ``hybrids`` has a fitted linear hybrid for each width, and ``x`` holds new samples."""
    title = tr("Naive Bayes decides outside the zone, and the perceptron inside it")
    figure, (plane, curve) = subplots(title, 1, 2, height=3.9, width_ratios=[1.6, 1])
    axes = [np.linspace(column.min() - 0.02, column.max() + 0.02, 110) for column in x.T]
    grid = np.stack(np.meshgrid(*axes), axis=-1).reshape(-1, 2)
    first = next(iter(hybrids.values()))
    log_odds = first.first_stage_.decision_function((grid - first.mean_) / first.scale_).reshape(110, 110)
    X = augment((grid - first.mean_) / first.scale_)

    frames = {}
    for width, model in hybrids.items():
        u = log_odds if model.weights_ is None else (X @ model.weights_).reshape(110, 110)
        height = np.clip(u, log_odds - width, log_odds + width)  # has the hybrid's sign, and no jumps
        zone = _outline(plane.contourf(*axes, log_odds, [-width - 1e-9, width + 1e-9]))
        boundary = _outline(plane.contour(*axes, height, [0]))
        frames[round(width, 10)] = zone, boundary, confusion_matrix(y, model.predict(x)), model.in_zone(x)

    plane.plot(*x[y == 0].T, **DOTS["negative"] | {"ms": 3.5}, alpha=0.6, label=tr("negative"))
    plane.plot(*x[y == 1].T, **DOTS["positive"] | {"ms": 5}, label=tr("positive"))
    plane.contour(*axes, log_odds, [0], colors=GREEN, linestyles="--", linewidths=1.5)
    plane.plot([], [], **SERIES[1], label=tr("naive Bayes"))
    plane.plot([], [], color=INK, label=tr("hybrid"))
    plane.fill([], [], color=GREY, alpha=0.22, lw=0, label=tr("zone"))
    plane.set(xlabel=names[0], ylabel=names[1], xlim=axes[0][[0, -1]], ylim=axes[1][[0, -1]])
    plane.legend(
        loc="lower left",
        bbox_to_anchor=(0, 1),
        ncols=5,
        columnspacing=0.8,
        handletextpad=0.4,
        handlelength=1.5,
    )
    curve.plot(list(frames), [frame[2].f1 for frame in frames.values()], ".-", color=INK, lw=1.2)
    curve.axvline(logit(0.9), ymax=0.66, color=GREY, ls=":", lw=1)
    curve.text(logit(0.9) + 0.2, 0.61, "τ = 0.9", color=GREY)
    curve.set(xlabel=tr("zone width, logit τ"), ylabel=tr("F₁ on the test half"), ylim=(0.6, 0.9))

    def draw(width: float) -> str:
        zone, boundary, cm, inside = frames[width]
        plane.add_artist(PathPatch(zone, color=GREY, alpha=0.22, lw=0))
        plane.add_artist(PathPatch(boundary, fill=False, color=INK, lw=1.8))
        curve.plot(width, cm.f1, "o", color=PURPLE, ms=9)
        tau = f"τ = {expit(width):.{2 + int(width / 2.3)}f}"  # one more digit for each leading 9
        values = {"tau": tau, "share": inside.mean(), "fn": cm.fn, "fp": cm.fp, "f1": cm.f1}
        lines = tr("{tau}\n{share:.0%} in the zone\nFN {fn}, FP {fp}, F₁ {f1:.2f}", **values)
        curve.text(0.04, 0.98, lines, va="top", transform=curve.transAxes)
        return tr("{tau}, {share:.0%} in the zone, FN {fn}, FP {fp}, F1 {f1:.2f}.", **values)

    return Explorer(
        figure,
        tr(
            "Proteins in a plane, with the curved Bayes boundary, a grey zone around it, and the "
            "hybrid's boundary, which is straight inside the zone and otherwise follows the zone's edge. "
            "Then F1 against width."
        ),
        draw,
        width=Slider(tr("Zone width"), frames, 3, "{:.2f}", along=curve),
    )


@styled
def sensitivity(f1: pd.DataFrame) -> Picture:
    """F1 with a row for each tau and a column for each data set."""
    figure, axes = subplots(
        tr("No choice of τ is clearly better than the perceptron alone"), 1, f1.shape[1], height=2.9
    )
    for ax, name in zip(axes, f1.columns, strict=True):
        ax.plot(range(len(f1)), f1[name], "o-", color=INK, ms=4)
        ax.axhline(f1[name].iloc[0], **SERIES[1], lw=1.2, label=tr("naive Bayes alone"))
        ax.axhline(f1[name].iloc[-1], **SERIES[2], lw=1.2, label=tr("F-measure perceptron alone"))
        middle = (f1[name].min() + f1[name].max()) / 2
        ax.set(title=name, xlabel="τ", ylim=(middle - 0.075, middle + 0.075))
        ax.set_xticks(range(len(f1)), [f"{tau:g}" for tau in f1.index], rotation=90)
        _when_narrow(ax, ylabel=tr("held-out F₁"), inches=1.3)
        for label in ax.get_xticklabels():
            _when_narrow(label, rotation=0)
    axes[0].set_ylabel(tr("held-out F₁"))
    figure.legend(*axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=2)
    return Picture(
        figure,
        tr(
            "F1 against tau on four data sets. On each, it climbs from the level of naive Bayes alone "
            "towards the level of the F-measure perceptron alone, and never gets clearly above that."
        ),
    )


@styled
def emptied(log_odds: Mapping[str, np.ndarray], y: np.ndarray) -> Picture:
    """The log-odds of the same samples under several first stages, with the zone of tau = 0.9."""
    title = tr("Overconfidence moves the mistakes out of the zone")
    figure, axes = subplots(title, len(log_odds), height=4.8, sharex=True)
    for ax, (name, values) in zip(axes, log_odds.items(), strict=True):
        score_strips(ax, y, np.clip(values, -30, 30), "")(0)
        for dots in ax.lines:
            dots.set(markersize=0.7 * dots.get_markersize(), markeredgewidth=0.3)
        ax.axvspan(-logit(0.9), logit(0.9), color=PALE, zorder=0)
        ax.set(title=tr(name), xlim=(-31, 31))
        ax.set_yticks([1, 0], [tr("positive"), tr("negative")], rotation=0)
    axes[-1].set_xlabel(tr("log-odds ℓ, clipped to ±30 (the grey band is the zone)"))
    return Picture(
        figure,
        tr(
            "Three strips of log-odds. In the first, most mistakes lie in the grey zone. With copied "
            "features the dots spread far beyond it. With no variance floor, most negatives move to its "
            "right, as false alarms."
        ),
    )


@styled
def ladder(f1: pd.DataFrame) -> Picture:
    """Each step's gain in F1 over the first row, with a column for each data set."""
    figure, ax = subplots(tr("On these four sets, most of the gain comes from a larger zone"), height=3.3)
    gain, rows = f1 - f1.iloc[0], np.arange(len(f1))
    ax.barh(rows, gain.mean(axis=1), 0.7, color=PALE, label=tr("mean"))
    for k, (name, line, marker) in enumerate(zip(f1.columns, SERIES, "sDPX", strict=False)):
        ax.plot(gain[name], rows + 0.14 * (k - 1.5), marker, color=line["color"], ms=5.5, label=name)
    ax.axvline(0, color=GREY, lw=0.8)
    ax.set_yticks(rows, [tr(step) for step in f1.index])
    ax.invert_yaxis()
    ax.set(xlabel=tr("gain in held-out F₁ over the published hybrid"), ylabel=tr("improvements so far"))
    ax.legend(loc="upper right")
    return Picture(
        figure,
        tr(
            "Bars of the mean gain in F1 as the improvements are added, with a marker for each data set. "
            "The first two change little, and choosing the zone's share brings most of the gain."
        ),
    )
