"""Figures for lesson 01, why we evaluate."""

from __future__ import annotations

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.ticker import PercentFormatter

from fmlearn.language import tr
from fmlearn.metrics import confusion_matrix
from fmlearn.views import parts
from fmlearn.views.explorer import Explorer, Slider
from fmlearn.views.picture import Picture
from fmlearn.views.style import DOTS, GREY, INK, SERIES, _when_narrow, styled, subplots


@styled
def training_and_held_out(results: pd.DataFrame) -> Picture:
    """Each model's accuracy (a row) on the training set and on the held-out set (the two columns)."""
    figure, ax = subplots(
        tr("The best model on the training set is the worst on new samples"), width=7, height=3.1
    )
    for (name, (before, after)), line in zip(results.iterrows(), [SERIES[2], SERIES[0]], strict=True):
        ax.plot([0, 1], [before, after], marker="s", **line)
        ax.text(-0.04, before, f"{before:.1%}", ha="right", va="center", color=line["color"])
        label = ax.text(1.04, after, f"{after:.1%}  {tr(str(name))}", va="center", color=line["color"])
        _when_narrow(label, text=f"{after:.1%}\n{tr(str(name))}")
    _when_narrow(ax, xlim=(-0.5, 1.7))
    ax.set(
        xlim=(-0.3, 1.6), ylim=(0.6, 1.03), xlabel=tr("samples used for evaluation"), ylabel=tr("accuracy")
    )
    ax.set_xticks([0, 1], [tr(part) for part in results.columns])
    ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    return Picture(
        figure,
        tr(
            "Two lines from training accuracy to held-out accuracy. The memoriser's starts at the top "
            "and falls steeply, crossing the biopsy model's, which falls only slightly."
        ),
    )


@styled
def score_map(model: Any, X: pd.DataFrame, y: np.ndarray, thresholds: list[float]) -> Picture:
    """Samples in the plane of two features, with the line along which the score equals each threshold."""
    figure, ax = subplots(tr("Each threshold gives a different decision boundary"), width=7, height=4.2)
    spread = X.to_numpy() + np.random.default_rng(0).uniform(-0.3, 0.3, X.shape)
    ax.plot(*spread[y == 0].T, label=tr("benign"), **DOTS["negative"])
    ax.plot(*spread[y == 1].T, label=tr("malignant"), **DOTS["positive"])
    across, up = np.meshgrid(*[np.linspace(0.4, 10.6, 60)] * 2)
    grid = pd.DataFrame(np.c_[across.ravel(), up.ravel()], columns=X.columns)
    scores = model.predict_proba(grid)[:, 1].reshape(across.shape)
    for threshold, line in zip(thresholds, [SERIES[1], SERIES[0], *SERIES[2:]], strict=False):
        ax.contour(across, up, scores, [threshold], colors=line["color"], linestyles=[line["ls"]])
        ax.plot([], [], label=f"θ = {threshold:g}", **line)
    ax.set(
        xlabel=tr("clump thickness"), ylabel=tr("marginal adhesion"), xticks=range(1, 11), yticks=range(1, 11)
    )
    ax.set_title(tr("Held-out samples, moved slightly apart where their grades are equal"))
    ax.legend(loc="upper left", bbox_to_anchor=(1, 1))
    return Picture(
        figure,
        tr(
            "Benign samples crowd the corner where both grades are low, and malignant ones spread over "
            "the rest. Three parallel decision boundaries run between them. A higher threshold lies "
            "further from the corner."
        ),
    )


@styled
def same_order(y: np.ndarray, scores: np.ndarray, shrunk: np.ndarray, threshold: float) -> Picture:
    """Two sets of scores that rank the samples alike, at one threshold."""
    figure, axes = subplots(
        tr("The same order, but different predictions at the same threshold"), 1, 2, height=3
    )
    for ax, values, name in zip(axes, [scores, shrunk], [tr("our score"), tr("shrunk score")], strict=True):
        parts.score_strips(ax, y, values, name)(threshold)
        ax.set_title(tr("{count} mistakes (outlined)", count=np.sum((values >= threshold) != y)))
    return Picture(
        figure,
        tr(
            "Two panels of scores, with positives above negatives. In the second, the dots have slid to "
            "the left without changing order, and many more positives lie on the wrong side of the "
            "threshold."
        ),
    )


@styled
def explore_prevalence(y: np.ndarray, predicted: np.ndarray) -> Explorer:
    """Change the mix of the classes, while a classifier stays as good as it is on each."""
    cm = confusion_matrix(y, predicted)
    title = tr("Accuracy depends on the population as well as on the model")
    figure, (left, right) = subplots(title, 1, 2, width_ratios=[1.5, 1])

    def accuracies(prevalence: Any) -> tuple[Any, Any]:
        return prevalence * cm.tpr + (1 - prevalence) * cm.tnr, 1 - prevalence

    names, ends = [tr("biopsy model"), tr('always "benign"')], np.array([0, 0.4])
    for name, values, line in zip(names, accuracies(ends), SERIES, strict=False):
        left.plot(ends, values, label=name, **line)
    left.set(xlim=(0, 0.405), ylim=(0.58, 1.01), xlabel=tr("prevalence"), ylabel=tr("accuracy"))
    for axis in (left.xaxis, left.yaxis):
        axis.set_major_formatter(PercentFormatter(1, decimals=0))
    left.legend(loc="lower center")
    right.set(xlim=(0, 1), ylim=(0, 1))
    right.axis("off")
    right.text(0.05, 0.95, tr("Among 10,000 people"), color=GREY)
    for name, height, line in zip(names, [0.75, 0.35], SERIES, strict=False):
        right.text(0.05, height, name, weight="bold", size=12, color=line["color"])
        right.text(0.05, height - 0.1, tr("accuracy"))
        right.text(0.05, height - 0.2, tr("cancers found"))

    def draw(prevalence: float) -> str:
        ill = 10_000 * prevalence
        left.plot([prevalence] * 2, [0.58, 1.01], color=GREY, lw=0.8)
        left.plot([prevalence] * 2, accuracies(prevalence), "s", color=INK)
        for value, found, height in zip(accuracies(prevalence), [ill * cm.tpr, 0], [0.65, 0.25], strict=True):
            right.text(0.5, height, f"{value:.1%}")
            right.text(0.5, height - 0.1, tr("{found:,.0f} of {ill:,.0f}", found=found, ill=ill))
        model, benign = accuracies(prevalence)
        return tr(
            "The model is {model:.1%} accurate and finds {found:,.0f} of {ill:,.0f} cancers. Always "
            "saying benign is {benign:.1%} accurate and finds none.",
            model=model,
            found=ill * cm.tpr,
            ill=ill,
            benign=benign,
        )

    return Explorer(
        figure,
        tr(
            "Accuracy against prevalence. The line for always saying benign starts at 100% and falls "
            "steeply. The model's line starts a little lower and falls gently, so the two cross at a low "
            "prevalence."
        ),
        draw,
        prevalence=Slider(tr("Prevalence π"), np.arange(1, 41) / 100, start=0.01, text="{:.0%}", along=left),
    )
