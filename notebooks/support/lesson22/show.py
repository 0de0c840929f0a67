"""Figures for lesson 22, calibration."""

from __future__ import annotations

import numpy as np
from matplotlib.axes import Axes
from scipy.special import expit, logit

from fmlearn.language import tr
from fmlearn.metrics import roc_auc, roc_curve, wilson_interval
from fmlearn.views import parts
from fmlearn.views.explorer import Explorer, Slider
from fmlearn.views.picture import Picture
from fmlearn.views.style import GREY, INK, SERIES, styled, subplots


def _square(ax: Axes, top: float = 1) -> None:
    ax.plot([0, 1], [0, 1], color=GREY, ls=":", lw=1)
    limits = (-0.02 * top, 1.02 * top)
    ax.set(
        xlim=limits, ylim=limits, aspect="equal", xlabel=tr("mean probability"), ylabel=tr("share who died")
    )


def _tenths(s: np.ndarray) -> list[np.ndarray]:
    return np.array_split(np.argsort(s, kind="stable"), 10)


def _points(y: np.ndarray, s: np.ndarray) -> np.ndarray:
    return np.array([(s[rows].mean(), y[rows].mean()) for rows in _tenths(s)]).T


def _curve(ax: Axes, y: np.ndarray, s: np.ndarray) -> None:
    said, happened = _points(y, s)
    bars = [wilson_interval(y[rows].sum(), len(rows)) for rows in _tenths(s)]
    ax.vlines(said, [bar.low for bar in bars], [bar.high for bar in bars], color=INK, lw=1)
    ax.plot(said, happened, "o-", color=INK, ms=3.5, lw=1.2)


@styled
def reliability(y: np.ndarray, forecasts: dict[str, np.ndarray]) -> Picture:
    """A reliability curve for each model, in ten bins of equal size, with Wilson intervals."""
    figure, axes = subplots(
        tr("Equally good rankings, but very different calibration"), 1, len(forecasts), height=3.2
    )
    for ax, (name, s) in zip(axes, forecasts.items(), strict=True):
        _square(ax)
        _curve(ax, y, s)
        ax.set_title(tr(name))
    return Picture(
        figure,
        tr(
            "Three reliability curves. The logistic model's follows the diagonal. Naive Bayes falls "
            "below it at high probabilities. The oversampled model's lies far below it all the way."
        ),
    )


@styled
def noise(s: np.ndarray, sizes: list[int]) -> Picture:
    """Reliability curves of outcomes that are simulated from the probabilities themselves."""
    figure, axes = subplots(
        tr("Every one of these models is perfectly calibrated"), 1, len(sizes), height=3.8
    )
    rng = np.random.default_rng(0)
    for ax, size in zip(axes, sizes, strict=True):
        _square(ax, 0.8)
        for _ in range(20):
            chosen = rng.choice(s, size)
            ax.plot(*_points(rng.random(size) < chosen, chosen), color=INK, lw=0.8, alpha=0.45)
        ax.set_title(tr("20 simulated test sets of {size:,}", size=size))
    return Picture(
        figure,
        tr(
            "Twenty simulated reliability curves in each panel. With a small test set they zigzag far "
            "from the diagonal, and with a large one they lie in a narrow band around it."
        ),
    )


@styled
def explore_distortion(y: np.ndarray, s: np.ndarray) -> Explorer:
    """Shift and scale a model's log-odds, and watch its reliability curve and its ROC curve."""
    figure, (first, second) = subplots(
        tr("The calibration changes, but the ranking does not"), 1, 2, height=4
    )
    _square(first)
    parts.roc_square(second)
    curve = roc_curve(y, s)
    second.plot(curve.fpr, curve.tpr, **SERIES[0])
    first.set_title(tr("reliability curve"))
    second.set_title(tr("ROC curve, and threshold 0.2"))

    def draw(shift: float, stretch: float) -> str:
        bent = expit(shift + stretch * logit(s))
        brier, loss = np.mean((bent - y) ** 2), -np.log(np.where(y == 1, bent, 1 - bent)).mean()
        auc, flagged = roc_auc(y, bent), bent >= 0.2
        _curve(first, y, bent)
        first.text(0.03, 0.98, tr("Brier {brier:.3f}\nlog loss {loss:.3f}", brier=brier, loss=loss), va="top")
        second.plot(flagged[y == 0].mean(), flagged[y == 1].mean(), "s", color=SERIES[2]["color"], ms=8)
        second.text(
            0.98,
            0.03,
            tr("AUC {auc:.3f}\n{flagged:.0%} predicted positive", auc=auc, flagged=flagged.mean()),
            ha="right",
        )
        return tr(
            "Brier {brier:.3f}, log loss {loss:.3f}, AUC {auc:.3f}; {flagged:.0%} are predicted positive at a "
            "threshold of 0.2.",
            brier=brier,
            loss=loss,
            auc=auc,
            flagged=flagged.mean(),
        )

    return Explorer(
        figure,
        tr(
            "A reliability curve and an ROC curve. Shifting or scaling the log-odds moves the first off "
            "the diagonal. The second keeps its shape, while the point for a threshold of 0.2 slides "
            "along it."
        ),
        draw,
        shift=Slider(tr("Shift a"), np.arange(-6, 7) / 2, 0, "{:+.1f}"),
        stretch=Slider(tr("Scale b"), [0.25, 0.5, 0.75, 1, 1.25, 1.5, 2, 3], 1),
    )


@styled
def decision_curves(y: np.ndarray, forecasts: dict[str, np.ndarray]) -> Picture:
    """Net benefit against the threshold, for each model and for the two policies that need none."""
    figure, ax = subplots(tr("A miscalibrated model can be worse than no model"), height=3.8)
    thresholds = np.arange(1, 61) / 100

    def benefit(s: np.ndarray) -> list[float]:
        return [100 * np.mean((s >= t) * (y - (1 - y) * t / (1 - t))) for t in thresholds]

    for (name, s), line in zip(forecasts.items(), SERIES, strict=False):
        ax.plot(thresholds, benefit(s), label=tr(name), **line)
    ax.plot(thresholds, benefit(np.ones(len(y))), label=tr("visit everyone"), **SERIES[3])
    ax.axhline(0, color=GREY, lw=0.8, label=tr("visit no one"))
    ax.set(xlim=(0, 0.6), ylim=(-6, 13), xlabel=tr("threshold θ"), ylabel=tr("net benefit per 100 people"))
    ax.legend(loc="upper right")
    return Picture(
        figure,
        tr(
            "Net benefit falls as the threshold rises. The logistic model stays above zero. Naive Bayes "
            "keeps level with it at first and reaches zero near 0.5. The oversampled model goes below "
            "zero before 0.2."
        ),
    )
