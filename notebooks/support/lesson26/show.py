"""Figures for lesson 26, a model as the judge."""

from __future__ import annotations

import numpy as np

from fmlearn.language import tr
from fmlearn.metrics import ConfusionMatrix, wilson_interval
from fmlearn.views.explorer import Explorer, Slider
from fmlearn.views.picture import Picture
from fmlearn.views.style import DOTS, GREY, INK, SERIES, styled, subplots

_RATE, _JUDGED, _AUDITS = 0.85, 5000, 4000


@styled
def reported(judges: dict[str, ConfusionMatrix]) -> Picture:
    """The pass rate that each judge would report, against the true one."""
    figure, ax = subplots(tr("A judge overrates bad systems and underrates good ones"), height=4)
    ax.plot([0, 1], [0, 1], label=tr("a perfect judge"), **SERIES[3])
    for (name, cm), line in zip(judges.items(), SERIES, strict=False):
        ax.plot(
            [0, 1],
            [cm.fpr, cm.tpr],
            label=tr("{name}, from {fpr:.2f} to {tpr:.2f}", name=name, fpr=cm.fpr, tpr=cm.tpr),
            **line,
        )
    ax.set(xlim=(0, 1), ylim=(0, 1), xlabel=tr("true pass rate π"), ylabel=tr("reported pass rate q"))
    ax.legend(loc="lower right")
    return Picture(
        figure,
        tr(
            "Reported against true pass rate. A perfect judge follows the diagonal. Each real judge is a "
            "flatter straight line, which starts above the diagonal at its FPR and ends below it at its "
            "TPR."
        ),
    )


def _estimates(tpr: float, fpr: float, n: int) -> list[np.ndarray]:
    """Four estimates of the pass rate, from each of many simulated audits."""
    rng = np.random.default_rng(0)
    chances = np.array([_RATE * tpr, _RATE * (1 - tpr), (1 - _RATE) * fpr, (1 - _RATE) * (1 - fpr)])
    tp, fn, fp, tn = rng.multinomial(n, chances, _AUDITS).T
    q = rng.binomial(_JUDGED, chances[0] + chances[2], _AUDITS) / _JUDGED
    labels, verdicts = (tp + fn) / n, (tp + fp) / n
    with np.errstate(divide="ignore", invalid="ignore"):
        seen_tpr, seen_fpr = tp / (tp + fn), fp / (fp + tn)
        corrected = ((q - seen_fpr) / (seen_tpr - seen_fpr))[seen_tpr > seen_fpr]
        slope = np.nan_to_num(tp / (tp + fp) - fn / (fn + tn))
    return [q, labels, corrected.clip(0, 1), labels + slope * (q - verdicts)]


@styled
def explore_audit() -> Explorer:
    """Where four estimates of a pass rate land, for a simulated judge and an audit of any size."""
    figure, ax = subplots(tr("Where 95% of the estimates land, in simulated audits"), height=3.6)
    names = [tr("judge alone"), tr("labels alone"), "Rogan–Gladen", tr("tuned PPI")]
    ax.axvline(_RATE, color=GREY, ls=":", lw=1)
    ax.set(
        xlim=(0.45, 1.04),
        ylim=(3.5, -0.7),
        xlabel=tr("estimated pass rate (the true rate is {rate})", rate=_RATE),
    )
    ax.set_yticks(range(4), [name.replace(" ", "\n").replace("–", "–\n") for name in names])

    def draw(fpr: float, tpr: float, labels: float) -> str:
        said = []
        for row, estimates in enumerate(_estimates(tpr, fpr, int(labels))):
            low, middle, high = np.quantile(estimates, [0.025, 0.5, 0.975])
            ax.plot([low, high], [row, row], color=INK, lw=3, solid_capstyle="butt")
            ax.plot(middle, row, "o", color=INK, mfc="white", ms=6)
            span = tr("{low:.2f} to {high:.2f}", low=low, high=high)
            ax.text(middle, row - 0.2, span, ha="center")
            said.append(f"{names[row]} {span}")
        return tr(
            "The true rate is {rate}. Estimates: {judge}; {labels}; {corrected}; {ppi}.",
            rate=_RATE,
            judge=said[0],
            labels=said[1],
            corrected=said[2],
            ppi=said[3],
        )

    return Explorer(
        figure,
        tr(
            "Four bars show the spread of four estimates of a pass rate of 0.85. The judge's own is "
            "narrow and far from 0.85. The other three contain it: Rogan and Gladen's is the widest, and "
            "tuned PPI the narrowest."
        ),
        draw,
        fpr=Slider(tr("Judge's FPR"), [0.01, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5], 0.3),
        tpr=Slider(tr("Judge's TPR"), [0.7, 0.8, 0.85, 0.9, 0.95, 0.99], 0.8),
        labels=Slider(tr("Audit's size"), [50, 100, 200, 400, 800], 200),
    )


@styled
def rates_by_style(styles: dict[str, ConfusionMatrix]) -> Picture:
    """The judge's TPR and FPR on each style of claim, with Wilson intervals."""
    figure, ax = subplots(tr("The judge passes more claims that reuse the text's words"), height=3)
    for row, cm in enumerate(styles.values()):
        for kind, label, passed, failed in [
            ("FP", tr("unsupported (FPR)"), cm.fp, cm.tn),
            ("TP", tr("supported (TPR)"), cm.tp, cm.fn),
        ]:
            rate = wilson_interval(passed, passed + failed)
            ax.plot([rate.low, rate.high], [row, row], color=INK, lw=1)
            ax.plot(rate.value, row, label=None if row else label, **(DOTS[kind] | {"ms": 9}))
    ax.set(xlim=(0, 1), ylim=(len(styles) - 0.5, -1.1), xlabel=tr("share passed, with its 95% interval"))
    ax.set_yticks(range(len(styles)), [tr(name) for name in styles])
    ax.legend(loc="upper left", ncols=2)
    return Picture(
        figure,
        tr(
            "The share of claims that the judge passes, for reworded claims and for copied ones. It "
            "passes more of the copied claims, whether or not the text supports them."
        ),
    )
