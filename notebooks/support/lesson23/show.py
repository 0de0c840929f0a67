"""Figures for lesson 23, on comparing methods across folds and data sets."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.ticker import PercentFormatter

from fmlearn.language import tr, tr_noop
from fmlearn.metrics import corrected_t_test, paired_t_test
from fmlearn.views.explorer import Explorer, Slider
from fmlearn.views.picture import Picture
from fmlearn.views.style import GREEN, GREY, INK, PURPLE, SERIES, styled, subplots


@styled
def p_by_rounds(p: pd.DataFrame) -> Picture:
    """Each test's p-value against the number of repeats of cross-validation."""
    figure, ax = subplots(tr("Only the corrected test allows for reusing the patients"), height=3.2)
    ax.plot(p["paired"], label=tr("paired"), marker="o", ms=4, **SERIES[2])
    ax.plot(p["corrected"], label=tr("corrected"), marker="s", ms=4, **SERIES[1])
    ax.axhline(0.05, color=INK, ls=":", lw=1, label="p = 0.05")
    ax.set(yscale="log", xlabel=tr("repeats of ten folds"), ylabel=tr("p-value"), xticks=p.index)
    ax.minorticks_off()
    ax.legend(loc="lower left")
    return Picture(
        figure,
        tr(
            "The paired test's p-value falls steadily with each repeat, to about one in ten million. The "
            "corrected test's stays level, above 0.05."
        ),
    )


@styled
def explore_winner(contests: Mapping[tuple[int, int], pd.DataFrame]) -> Explorer:
    """Change the number of models tried, and watch the winner's validation score leave its true one behind.

    ``contests`` is keyed by validation rows and models tried, and has the columns ``claimed`` and ``true``.
    """
    figure, (first, second) = subplots(
        tr("The more models you try, the larger the optimistic bias"), 1, 2, height=3.8
    )
    sizes, tries = (sorted(set(part)) for part in zip(*contests, strict=True))
    means = pd.DataFrame({key: table.mean() for key, table in contests.items()}).T
    shown = 20
    every = np.concatenate([table[:shown] for table in contests.values()])
    looks = {"claimed": (tr("validation"), "D", SERIES[2]), "true": (tr("true"), "o", SERIES[1])}
    for label, marker, line in looks.values():
        first.plot([], [], marker, ms=5, label=label, color=line["color"])
    first.set(xlim=(every.min() - 0.02, every.max() + 0.02), ylim=(0, shown + 4), yticks=[1, 10, shown])
    first.set(xlabel=tr("the winner's F1"), ylabel=tr("simulation number"))
    first.legend(loc="upper center", ncols=2, columnspacing=1, handletextpad=0.2)
    second.set(
        xscale="log",
        xlim=(0.85, 1.2 * tries[-1]),
        xlabel=tr("models tried"),
        ylabel=tr("the winner's mean F1"),
    )
    second.set_ylim(means.min().min() - 0.01, means.max().max() + 0.02)
    second.set_xticks(tries, tries)
    second.minorticks_off()

    def draw(tried: int, rows: int) -> str:
        table = contests[rows, tried]
        numbers = np.arange(1, shown + 1)
        first.hlines(numbers, table["true"][:shown], table["claimed"][:shown], color=GREY, lw=1)
        for name, (_, marker, line) in looks.items():
            first.plot(table[name][:shown], numbers, marker, ms=5, color=line["color"])
            second.plot(tries, means.loc[rows][name], **line)
        claimed, true = table["claimed"].mean(), table["true"].mean()
        second.plot([tried, tried], [true, claimed], "o-", color=INK, ms=5)
        second.text(
            1,
            second.get_ylim()[1],
            tr("validation {claimed:.3f}\ntrue {true:.3f}", claimed=claimed, true=true),
            va="top",
        )
        return tr(
            "The best of {tried} on {rows:,} rows: validation F1 {claimed:.3f}, true F1 {true:.3f}.",
            tried=tried,
            rows=rows,
            claimed=claimed,
            true=true,
        )

    return Explorer(
        figure,
        tr(
            "The winner's validation F1 and true F1 in twenty simulations, and their means against the "
            "number of models tried. The true F1 rises a little, and the validation F1 much more."
        ),
        draw,
        tried=Slider(tr("Models tried"), tries, 20, along=second),
        rows=Slider(tr("Validation rows"), sizes, sizes[0]),
    )


@styled
def leads(d: pd.Series) -> Picture:
    """The logistic model's difference from the tree on each data set, in order of size, with its rank."""
    figure, ax = subplots(tr("Eight wins, and one defeat of medium size"), height=3.4)
    d = d.sort_values(key=abs)
    bars = ax.barh(d.index, d, 0.65, color=np.where(d > 0, GREEN, PURPLE))
    for rank, bar in enumerate(bars):
        ax.text(max(bar.get_width(), 0) + 0.003, rank, tr("rank {rank}", rank=rank + 1), va="center", size=9)
    ax.axvline(0, color=GREY, lw=1)
    ax.set(xlabel=tr("AUC, logistic minus tree"), xlim=(d.min() - 0.01, 1.3 * d.max()))
    return Picture(
        figure,
        tr(
            "Nine bars, ranked by length. Only page-blocks0, of rank 4, points towards the tree. The "
            "longest by far is abalone9-18."
        ),
    )


def _predictions(learner: str, x: np.ndarray, labels: np.ndarray, held: np.ndarray) -> np.ndarray:
    """Fit to one feature on every split at once. ``held`` has a row for each split, True where it tests."""
    tested = np.nonzero(held)[1].reshape(len(held), -1)
    if learner == "nearest mean":
        means = [(~held @ (x * (labels == k))) / (~held & (labels == k)).sum(axis=1) for k in (0, 1)]
        return abs(x[tested] - means[1][:, None]) < abs(x[tested] - means[0][:, None])
    if learner == "nearest neighbour":
        # One more neighbour than a split holds out, so that a training row is among them.
        nearest = abs(x[:, None] - x).argsort(axis=1)[:, : tested.shape[1] + 1][tested]
        is_held = np.take_along_axis(held, nearest.reshape(len(held), -1), axis=1).reshape(nearest.shape)
        return labels[np.take_along_axis(nearest, is_held.argmin(axis=2, keepdims=True), axis=2)[..., 0]]
    raise ValueError(f"The learner is 'nearest mean' or 'nearest neighbour', not {learner!r}.")


_DESIGNS = {
    tr_noop("10 folds"): slice(10),
    tr_noop("30 random splits"): slice(100, 130),
    tr_noop("10 × 10 folds"): slice(100),
}


def _studies(learner: str, gaps: tuple[float, float], studies: int) -> np.ndarray:
    """Simulated accuracies, by study, feature and split. ``_DESIGNS`` says which splits belong together.

    A study has 100 samples and two features, whose class means are ``gaps`` apart. It runs the learner on each.
    """
    labels, rng = np.arange(100) % 2, np.random.default_rng(0)
    folds = [rng.permutation(100) % 10 == np.arange(10)[:, None] for _ in range(10)]
    held = np.vstack([*folds, *(rng.permutation(100) < 10 for _ in range(30))])
    truth = labels[np.nonzero(held)[1]].reshape(len(held), -1)

    def accuracies(gap: float) -> np.ndarray:
        return (_predictions(learner, rng.normal(gap * labels), labels, held) == truth).mean(axis=1)

    return np.array([[accuracies(gap) for gap in gaps] for _ in range(studies)])


def rejections(learner: str, gaps: tuple[float, float], studies: int = 1000) -> pd.DataFrame:
    """The share of simulated studies in which each t-test finds a difference, for three ways of splitting."""
    found = np.zeros((len(_DESIGNS), 2))
    for one, two in _studies(learner, gaps, studies):
        for row, part in zip(found, _DESIGNS.values(), strict=True):
            a, b = one[part], two[part]
            row += paired_t_test(a, b).pvalue < 0.05, corrected_t_test(a, b, test_fraction=0.1).pvalue < 0.05
    return pd.DataFrame(found / studies, index=list(_DESIGNS), columns=["paired", "corrected"])


def power_at_equal_false_alarms(learner: str, gaps: tuple[float, float], studies: int) -> pd.DataFrame:
    """Each design's power, when its critical value is set so that equal methods exceed it in 5% of studies."""
    equal, unequal = _studies(learner, (gaps[1], gaps[1]), studies), _studies(learner, gaps, studies)

    def size_of_t(accuracies: np.ndarray, part: slice) -> np.ndarray:
        """Within one design, both tests' statistics are constant multiples of this."""
        d = accuracies[:, 0, part] - accuracies[:, 1, part]
        return abs(d.mean(axis=1)) / d.std(axis=1)

    power = {
        design: np.mean(size_of_t(unequal, part) > np.quantile(size_of_t(equal, part), 0.95))
        for design, part in _DESIGNS.items()
    }
    return pd.Series(power).to_frame("power at 5% false alarms")


@styled
def false_alarms(rates: Mapping[str, pd.DataFrame]) -> Picture:
    """How often each t-test finds a difference between equal learners, in a panel for each learner."""
    title = tr("Reusing rows gives the paired t-test many false alarms (simulated)")
    figure, axes = subplots(title, 1, len(rates), height=3.6, sharey=True)
    for ax, (learner, table) in zip(axes, rates.items(), strict=True):
        at = np.arange(len(table))
        for name, shift, colour, hatch in [("paired", -0.2, PURPLE, ""), ("corrected", 0.2, GREEN, "//")]:
            bars = ax.bar(
                at + shift, table[name], 0.38, color=colour, ec="white", hatch=hatch, label=tr(name)
            )
            for x, rate in zip(at + shift, bars.datavalues, strict=True):
                ax.text(x, max(rate, 0.05) + 0.012, f"{rate:.1%}", ha="center", size=8.5)
        ax.axhline(0.05, color=INK, ls=":", lw=1, label=tr("the nominal 5%"))
        ax.set_xticks(at, [tr(design) for design in table.index], size=9)
        ax.set(title=tr(learner).capitalize(), xlabel=tr("how the rows were split"), ylim=(0, 0.75))
    axes[0].set_ylabel(tr("false-alarm rate"))
    axes[0].yaxis.set_major_formatter(PercentFormatter(1))
    axes[0].legend(loc="upper left")
    return Picture(
        figure,
        tr(
            "Bars of false-alarm rates for two learners. The paired test's rate grows from ten folds to "
            "repeated folds, where it passes one half. The corrected test's stays near a tenth, or lower."
        ),
    )
