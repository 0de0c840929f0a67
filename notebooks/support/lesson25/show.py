"""Figures for lesson 25, subgroups and shift."""

from __future__ import annotations

import numpy as np

from fmlearn.language import tr
from fmlearn.metrics import confusion_matrix, interval, roc_curve, wilson_interval
from fmlearn.views import parts
from fmlearn.views.explorer import Explorer, Slider
from fmlearn.views.picture import Picture
from fmlearn.views.style import GREY, SERIES, styled, subplots

_MARKS = [{"color": line["color"], "marker": marker} for line, marker in zip(SERIES, "sD", strict=False)]
_RATES = {"recall": tr("recall"), "fpr": "FPR", "precision": tr("precision")}


@styled
def subgroups(y: np.ndarray, flagged: np.ndarray, members: dict[str, np.ndarray]) -> Picture:
    """Recall, FPR and precision with their intervals, for each named mask of rows."""
    figure, axes = subplots(tr("At first sight, age matters greatly and sex hardly at all"), 1, 3, height=2.7)
    for ax, (metric, title) in zip(axes, _RATES.items(), strict=True):
        for place, rows in enumerate(members.values()):
            found = interval(y[rows], flagged[rows], metric)
            ax.plot([found.low, found.high], [place, place], **SERIES[0])
            ax.plot(found.value, place, ms=4, **_MARKS[0])
        ax.axvline(getattr(confusion_matrix(y, flagged), metric), color=GREY, ls=":", lw=1)
        ax.set_yticks(range(len(members)), [tr(name) for name in members])
        ax.set(xlim=(-0.03, 1), ylim=(len(members) - 0.5, -0.5), xlabel=title)
    return Picture(
        figure,
        tr(
            "Recall, false positive rate and precision by subgroup. Women and men lie near the overall "
            "values. People under 70 have a far lower recall and false positive rate than older people, "
            "and about the same precision."
        ),
    )


@styled
def explore_thresholds(y: np.ndarray, s: np.ndarray, older: np.ndarray) -> Explorer:
    """A threshold for each of two age groups, and the three metrics that cannot all be made equal."""
    figure, (bars, roc) = subplots(
        tr("Recall, FPR and precision cannot all be equal in both groups"), 1, 2, height=3.8
    )
    members = {tr("under 70"): ~older, tr("70 and over"): older}
    parts.roc_square(roc)
    for (name, rows), line, mark in zip(members.items(), SERIES, _MARKS, strict=False):
        curve = roc_curve(y[rows], s[rows])
        roc.plot(curve.fpr, curve.tpr, lw=1.2, **line)
        roc.plot([], [], label=name, **line | mark)
    roc.legend(loc="lower right")
    bars.set_yticks(range(3), list(_RATES.values()))
    bars.set(xlim=(-0.08, 1.08), ylim=(2.6, -0.6), xlabel=tr("value in each group"))

    def draw(young: float, old: float) -> str:
        said = []
        for (name, rows), cut, mark, side in zip(members.items(), (young, old), _MARKS, (-1, 1), strict=True):
            cm = confusion_matrix(y[rows], s[rows] >= cut)
            values = [getattr(cm, metric) for metric in _RATES]
            roc.plot(cm.fpr, cm.tpr, ms=8, **mark)
            bars.plot(values, np.arange(3) + 0.07 * side, ls="", ms=8, **mark)
            for place, value in enumerate(values):
                bars.text(value, place + 0.28 * side, f"{value:.0%}", ha="center", va="center")
            said.append(
                tr(
                    "{group}: recall {recall:.0%}, FPR {fpr:.0%}, precision {precision:.0%}.",
                    group=name.capitalize(),
                    recall=cm.recall,
                    fpr=cm.fpr,
                    precision=cm.precision,
                )
            )
        return " ".join(said)

    stops = [0.02, 0.03, 0.04, 0.05, 0.07, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5]
    return Explorer(
        figure,
        tr(
            "Recall, false positive rate and precision for two age groups, and each group's place on its "
            "own ROC curve. When the two places are close, the precisions are far apart."
        ),
        draw,
        young=Slider(tr("θ, under 70"), stops, 0.2, "{:.2f}"),
        old=Slider(tr("θ, 70 and over"), stops, 0.2, "{:.2f}"),
    )


@styled
def two_sites(sites: dict[str, tuple[np.ndarray, np.ndarray]]) -> Picture:
    """For each site's labels and probabilities: how they are spread, and a reliability curve in five bins."""
    figure, (spread, ax) = subplots(
        tr("Sicker patients, and the probabilities are still calibrated"), 1, 2, height=3.6
    )
    ax.plot([0, 1], [0, 1], color=GREY, ls=":", lw=1)
    for (name, (y, s)), line, mark in zip(sites.items(), SERIES, _MARKS, strict=False):
        counts, edges = np.histogram(s, np.linspace(0, 1, 21))
        spread.stairs(100 * counts / len(s), edges, label=tr(name), lw=1.8, **line)
        fifths = np.array_split(np.argsort(s, kind="stable"), 5)
        said = [s[rows].mean() for rows in fifths]
        found = [wilson_interval(y[rows].sum(), len(rows)) for rows in fifths]
        ax.vlines(said, [f.low for f in found], [f.high for f in found], color=line["color"], lw=1)
        ax.plot(said, [f.value for f in found], ms=4, lw=1.2, **line | mark)
    spread.set(xlim=(0, 0.9), xlabel=tr("probability"), ylabel=tr("% of patients"))
    spread.legend(loc="upper right")
    ax.set(
        xlim=(0, 0.7),
        ylim=(0, 0.7),
        aspect="equal",
        xlabel=tr("mean probability"),
        ylabel=tr("share positive"),
    )
    return Picture(
        figure,
        tr(
            "Two histograms show that fewer German than Dutch patients get low probabilities. The "
            "reliability curves of both sites follow the diagonal, the German one with longer error bars."
        ),
    )
