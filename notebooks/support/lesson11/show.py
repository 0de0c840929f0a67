"""Figures for lesson 11, the Bayes classifier."""

from __future__ import annotations

import numpy as np
import pandas as pd
from matplotlib.patches import Patch, Polygon
from scipy.special import expit, logit, ndtr

from fmlearn.language import tr
from fmlearn.metrics import ConfusionMatrix
from fmlearn.views.explorer import Explorer, Slider
from fmlearn.views.picture import Picture
from fmlearn.views.style import CELL, DOTS, GREEN, GREY, INK, NEGATIVE, PALE, POSITIVE, styled, subplots


@styled
def anatomy(x: np.ndarray, f_pos: np.ndarray, f_neg: np.ndarray, A: int, B: int, at: float) -> Picture:
    """From two densities, by way of the class sizes, to the posterior."""
    title = tr("A reading of {at:g} is typical of positives, yet more often comes from a negative", at=at)
    figure, axes = subplots(title, 1, 3, height=2.9, sharex=True)
    panels = [
        (tr("Each class on its own"), tr("density"), f_pos, f_neg, "$f_+$", "$f_-$"),
        (
            tr("Weighted by class size"),
            tr("samples per unit of x"),
            A * f_pos,
            B * f_neg,
            "$A f_+$",
            "$B f_-$",
        ),
    ]
    for ax, (name, unit, pos, neg, pos_label, neg_label) in zip(axes, panels, strict=False):
        ax.plot(x, pos, color=POSITIVE, label=pos_label)
        ax.plot(x, neg, color=NEGATIVE, ls="--", label=neg_label)
        ax.plot(at, np.interp(at, x, pos), **DOTS["positive"] | {"ms": 9})
        ax.plot(at, np.interp(at, x, neg), **DOTS["negative"] | {"ms": 8})
        ax.set(title=name, ylabel=unit, ylim=(0, 1.3 * neg.max()))
        ax.legend(ncols=2, loc="upper left", borderaxespad=0, columnspacing=3)
    posterior = A * f_pos / (A * f_pos + B * f_neg)
    axes[2].plot(x, posterior, color=INK)
    axes[2].plot(at, np.interp(at, x, posterior), "s", color=INK)
    axes[2].axhline(0.5, color=GREY, lw=0.8, ls=":")
    axes[2].set(title=tr("The positives' share"), ylabel=tr("posterior"))
    for ax in axes:
        ax.axvline(at, ymax=0.83, color=GREY, lw=0.8, zorder=0)
        ax.set(xlabel=tr("vibration x"), xlim=(-3, 5))
    return Picture(
        figure,
        tr(
            "Three panels. At the marked reading the positive density is the higher of two bell curves. "
            "Once each is multiplied by its class size the negative curve is higher, so the posterior is "
            "just under a half."
        ),
    )


@styled
def explore_overlap() -> Explorer:
    """Move the classes of 130 samples apart, change their sizes, and watch the Bayes classifier."""
    figure, ax = subplots(tr("The Bayes boundary is where the curves cross; the mistakes are their overlap"))
    ax.set(xlim=(-3.5, 7), ylim=(0, 60), xlabel=tr("vibration x"), ylabel=tr("samples per unit of x"))
    ax.plot([], [], color=POSITIVE, label=tr("positives"))
    ax.plot([], [], color=NEGATIVE, ls="--", label=tr("negatives"))
    patches = [
        Patch(fc=CELL["FN"], label=tr("misses (left)")),
        Patch(fc=CELL["FP"], label=tr("false alarms (right)")),
    ]
    ax.legend(handles=[*ax.lines, *patches], loc="upper left", borderaxespad=0)
    x = np.linspace(-3.5, 7, 160)

    def bell(z: np.ndarray) -> np.ndarray:
        return np.exp(-(z**2) / 2) / np.sqrt(2 * np.pi)

    def draw(mean: float, A: int) -> str:
        B = 130 - A
        boundary = mean / 2 + np.log(B / A) / mean
        edge = min(boundary, 7)
        for cell, start, count, centre in ("FN", -3.5, A, mean), ("FP", 7, B, 0):
            z = np.linspace(start, edge, 80)
            outline = np.r_[start, z, edge], np.r_[0, count * bell(z - centre), 0]
            ax.add_artist(Polygon(np.column_stack(outline), fc=CELL[cell], lw=0))  # quicker than ax.fill
        ax.plot(x, A * bell(x - mean), color=POSITIVE)
        ax.plot(x, B * bell(x), color=NEGATIVE, ls="--")
        ax.plot([boundary, boundary], [0, 50], color=INK, lw=1.2)
        cm = ConfusionMatrix(
            A * ndtr(mean - boundary), A * ndtr(boundary - mean), B * ndtr(-boundary), B * ndtr(boundary)
        )
        text = tr(
            "boundary {boundary:.2f}    mistakes {mistakes:.1f}    F1 {f1:.3f}",
            boundary=boundary,
            mistakes=cm.fn + cm.fp,
            f1=cm.f1,
        )
        ax.text(7, 59, text, ha="right", va="top")
        return tr(
            "Boundary {boundary:.2f}, expected mistakes {mistakes:.1f}, F1 {f1:.3f}.",
            boundary=boundary,
            mistakes=cm.fn + cm.fp,
            f1=cm.f1,
        )

    return Explorer(
        figure,
        tr(
            "Two weighted bell curves, with a vertical line where they cross. The positives' tail to its "
            "left is shaded as misses, and the negatives' tail to its right as false alarms."
        ),
        draw,
        mean=Slider(tr("Positives' mean"), np.linspace(0.5, 4, 36), start=2, text="{:.1f}", along=ax),
        A=Slider(tr("Positives in 130"), [1, 2, 3, *range(5, 70, 5)], start=30),
    )


@styled
def error_against_f(thresholds: np.ndarray, mistakes: np.ndarray, f1: np.ndarray) -> Picture:
    """Expected mistakes and F1 at every threshold, with the best of each marked on both."""
    figure, axes = subplots(
        tr("The threshold with the fewest mistakes does not have the best F1"), 1, 2, height=3
    )
    shown = (thresholds >= 0.8) & (thresholds <= 2.2)
    marks = [
        (mistakes.argmin(), INK, "o", "-", tr("Bayes")),
        (f1.argmax(), GREEN, "D", "--", tr("best F1")),
    ]
    for ax, values, name in zip(axes, [mistakes, f1], [tr("expected mistakes"), "F1"], strict=True):
        ax.plot(thresholds[shown], values[shown], color=GREY)
        for k, colour, marker, line, label in marks:
            ax.axvline(thresholds[k], color=colour, ls=line, lw=0.8)
            ax.plot(thresholds[k], values[k], marker, color=colour, label=label)
        ax.set(xlabel=tr("threshold on x"), ylabel=name)
    axes[0].legend(loc="upper right")
    return Picture(
        figure,
        tr(
            "The expected number of mistakes is lowest at the Bayes boundary. F1 is highest further to "
            "the left, where more samples are predicted positive."
        ),
    )


@styled
def explore_correlation(m: float) -> Explorer:
    """Correlate two simulated features within each class, and watch mistakes leave the zone."""
    title = tr("Correlation changes the true posterior, but not naive Bayes' estimate")
    figure, (left, right) = subplots(title, 1, 2, height=3.9, width_ratios=[1.25, 1])
    ends, y = np.array([-3.5, 5]), np.arange(600) % 2 == 1
    noise = np.random.default_rng(0).normal(size=(2, 600))
    half = logit(0.9) / m  # of the zone's width, along x1 + x2
    left.fill_between(ends, m - half - ends, m + half - ends, color=PALE, lw=0)
    left.plot(ends, m - ends, color=INK, lw=1)
    left.set(xlim=ends, ylim=ends, xlabel=tr("feature $x_1$"), ylabel=tr("feature $x_2$"))
    left.set_title(" ")  # room for the count
    right.plot([0.5, 1], [0.5, 1], color=GREY, ls=":", lw=1)
    right.set(
        xlim=(0.5, 1),
        ylim=(0.5, 1.005),
        xlabel=tr("confidence claimed"),
        ylabel=tr("true chance of being right"),
    )
    right.set_title(tr("Below the diagonal is overconfident"))
    claimed = np.linspace(0, 9, 60)

    def draw(rho: float) -> str:
        x1, x2 = m * y + noise[0], m * y + rho * noise[0] + np.sqrt(1 - rho**2) * noise[1]
        naive = m * (x1 + x2) - m**2
        lost = (np.abs(naive) > logit(0.9)) & ((naive > 0) != y)
        for name, chosen in ("negative", ~y & ~lost), ("positive", y & ~lost):
            left.plot(x1[chosen], x2[chosen], **DOTS[name] | {"ms": 3, "mew": 0, "alpha": 0.6})
        for name, chosen in ("FP", ~y & lost), ("FN", y & lost):
            left.plot(x1[chosen], x2[chosen], **DOTS[name])
        for side in -1, 1:
            left.plot(ends, m + side * half * (1 + rho) - ends, color=INK, ls="--", lw=1)
        left.text(-3.5, 5.25, tr("Outlined: {lost} mistakes outside the zone", lost=lost.sum()), size=10.5)
        right.plot(expit(claimed), expit(claimed / (1 + rho)), color=INK)
        truly = expit(logit(0.9) / (1 + rho))
        right.plot(0.9, truly, "o", color=INK)
        right.text(0.99, 0.52, tr("90% sure, {truly:.0%} right", truly=truly), ha="right")
        return tr(
            "Mistakes outside the zone: {lost}. Predictions that are 90% sure are right {truly:.0%} of "
            "the time.",
            lost=lost.sum(),
            truly=truly,
        )

    return Explorer(
        figure,
        tr(
            "Two simulated clouds stretch along the diagonal as their correlation grows, and mistakes "
            "appear outside a fixed grey band. In a second panel, the true chance of being right sags "
            "below the claimed one."
        ),
        draw,
        rho=Slider(tr("Correlation ρ"), np.linspace(-0.5, 1, 31), start=0.9, text="{:.2f}"),
    )


@styled
def votes(median_terms: pd.DataFrame) -> Picture:
    """A bar for each feature's term of the log-odds, in a panel for each variance floor."""
    title = tr("With almost no floor, one nearly constant feature outweighs the rest")
    figure, axes = subplots(title, 1, median_terms.shape[1], height=3, sharex=True, sharey=True)
    for ax, (floor, column) in zip(axes, median_terms.items(), strict=True):
        ax.barh(column.index, column, color=np.where(column > 0, POSITIVE, NEGATIVE))
        ax.axvline(0, color=INK, lw=0.8)
        ax.set(title=tr("floor {floor:g}", floor=floor), xlabel=tr("median term (above 0 favours positive)"))
    axes[0].set_ylabel(tr("feature"))
    axes[0].invert_yaxis()
    return Picture(
        figure,
        tr(
            "Two bar charts of each feature's term for the negative yeast proteins. With a tiny floor "
            "the feature Pox has a term of about ten, far larger than the others. With a floor of 0.03 "
            "its term is under two."
        ),
    )
