"""Exercises for lesson 22, calibration."""

from __future__ import annotations

import numpy as np

from fmlearn.exercises import Calculate, Choose, Construct, Derive, Implement
from fmlearn.exercises.kinds import _numbers
from fmlearn.language import tr

_LOG_LOSS = -float(np.log(0.9 * 0.5 * 0.8 * 0.01)) / 4

four_fines = Calculate(
    labels=[tr("Brier score"), tr("Log loss")],
    answer={"brier": 1.2801 / 4, "log_loss": _LOG_LOSS},
    places=2,
    mistakes=[
        ({"brier": 1.2801, "log_loss": 4 * _LOG_LOSS}, tr("Those are the totals. Each metric is a mean.")),
        (
            {"brier": 1.2801 / 4, "log_loss": _LOG_LOSS / np.log(10).item()},
            tr("You took logarithms to base 10. The log loss uses the natural logarithm."),
        ),
        (
            {"brier": 1.2801 / 4, "log_loss": -float(np.log(0.9 * 0.5 * 0.2 * 0.01)) / 4},
            tr("The third person lived, and the forecast gave that outcome a probability of 0.8, not 0.2."),
        ),
        ({"brier": 1.79 / 4, "log_loss": _LOG_LOSS}, tr("Square each distance before you take the mean.")),
    ],
    hints=[
        tr("The outcomes are 1, 0, 0, 1. How far is each forecast from its outcome?"),
        tr("The probabilities given to what happened are 0.9, 0.5, 0.8 and 0.01."),
    ],
    reasoning=tr(
        "The squared losses are 0.01, 0.25, 0.04 and 0.98, and the log losses are 0.11, 0.69, 0.22 "
        "and 4.61. The last person adds the most to both. A squared loss is at most 1, but the log "
        "loss has no limit."
    ),
)

copied_positives = Derive(
    symbols="w p",
    ranges={"w": (2, 12)},
    answer="w * p / (w * p + 1 - p)",
    mistakes=[
        ("p", tr("That is the true risk, which is best only when $w = 1$.")),
        ("w * p", tr("That can exceed 1. When you collect the terms in $s$, both losses contribute.")),
        ("w * p / (1 - p)", tr("Those are the odds of the best forecast. Turn them into a probability.")),
        ("p / (p + w * (1 - p))", tr("That copies the negatives. The factor $w$ belongs with $p$.")),
    ],
    hints=[
        tr("Differentiate with respect to $s$, and set the result to zero."),
        tr(r"You should reach $w\,p\,(1 - s) = (1 - p)\,s$. Collect the terms in $s$."),
    ],
    reasoning=tr(
        r"The derivative is zero where $s/(1-s) = w\,p/(1-p)$, so the best forecast has $w$ times the "
        "true odds. With $w = 7$, a risk of 0.28 is reported as 0.73, close to what the man was told."
    ),
)


def _why_not_fooled(answer: list[float]) -> str | None:
    s = _numbers(answer)
    if s is None or s.shape != (4,) or not np.all((s >= 0) & (s < 0.5)):
        return tr("Give a list of four probabilities, each at least 0 and below 0.5.")
    if abs(s.mean() - 0.25) > 1e-9:
        return tr(
            "The bin's mean probability is {mean:.6g}, and a quarter died, so the ECE is not zero.",
            mean=s.mean(),
        )
    brier = np.mean((s - [1, 0, 0, 0]) ** 2)
    if brier <= 0.1875 + 1e-9:
        return tr(
            "The ECE is zero, but the Brier score is {brier:.4f}, which is no worse than the constant's.",
            brier=brier,
        )
    return None


fool_ece = Construct(
    answer=[0.1, 0.3, 0.3, 0.3],
    fault=_why_not_fooled,
    mistakes=[([0.1, 0.4, 0.4, 0.4], "the ECE is not zero"), ([0.4, 0.2, 0.2, 0.2], "no worse than")],
    hints=[
        tr("With everyone in one bin, the ECE sees only the mean of your four numbers. What must that be?"),
        tr("Keep the total at 1, and give the least to the person who dies."),
    ],
    reasoning=tr(
        "Inside a bin, errors cancel. For example, 0.1, 0.3, 0.3, 0.3 gives the lowest risk to the "
        "person who dies, and the ECE is still zero. Wide bins hide real faults, and narrow bins add "
        "noise."
    ),
)


def _net_benefit(y: np.ndarray, s: np.ndarray, threshold: float) -> float:
    predicted = s >= threshold
    tp, fp = np.sum(predicted & (y == 1)), np.sum(predicted & (y == 0))
    return (tp - fp * threshold / (1 - threshold)) / len(y)


def _with_cost(y: np.ndarray, predicted: np.ndarray, cost: float) -> float:
    return np.mean(predicted * (y - (1 - y) * cost))


net_benefit = Implement(
    answer=_net_benefit,
    cases=[
        (np.array([1, 0, 1, 0]), np.array([0.9, 0.6, 0.1, 0.1]), 0.2),
        (np.array([1, 1, 0, 0, 0]), np.array([0.8, 0.4, 0.4, 0.7, 0.1]), 0.4),
        (np.array([0, 0, 1]), np.array([0.9, 0.8, 0.3]), 0.75),
        (np.array([1, 0]), np.array([0.3, 0.1]), 0.5),
    ],
    mistakes=[
        (
            lambda y, s, t: _with_cost(y, s >= t, t),
            tr(
                "You used the threshold as the cost of a false positive. The cost is θ/(1 − θ), which is 1/4 "
                "at 0.2."
            ),
        ),
        (
            lambda y, s, t: _with_cost(y, s >= t, (1 - t) / t),
            tr("Your cost ratio is upside down. A low threshold means that false alarms are cheap."),
        ),
        (
            lambda y, s, t: _with_cost(y, s >= t, 1 / 4),
            tr("The cost is 1/4 only at a threshold of 0.2. In general it is θ/(1 − θ)."),
        ),
        (
            lambda y, s, t: len(y) * _net_benefit(y, s, t),
            tr("That is the total. Divide by the number of people."),
        ),
        (
            lambda y, s, t: _with_cost(y, s > t, t / (1 - t)),
            tr("Nearly. A probability exactly at the threshold is predicted positive too."),
        ),
    ],
    hints=[
        tr("Start with `predicted = s >= threshold`, and count TP and FP."),
        tr("Each false positive costs `threshold / (1 - threshold)`. Divide the net gain by `len(y)`."),
    ],
    reasoning=tr(
        "The highest possible net benefit is the prevalence, which a perfect classifier reaches. "
        "There is no such limit below zero, because a false positive can cost any amount."
    ),
)

who_to_scan = Choose(
    answer="everyone",
    mistakes=[
        (
            "cut at 0.05",
            tr(
                "That is the right threshold for probabilities that can be believed. But work out its net "
                "benefit, and compare it with the first line of the table."
            ),
        ),
        (
            "cut at 0.2",
            tr(
                "That misses 267 positives to save 1,697 scans, about 6 scans for each miss. The hospital "
                "would accept 19 needless scans to avoid one miss."
            ),
        ),
        (
            "cut at 0.5",
            tr("That has the best precision, but a miss costs the hospital far more than a scan."),
        ),
        (
            "no one",
            tr(
                "That has a net benefit of zero. A needless scan costs 1/19, so every other policy is better."
            ),
        ),
    ],
    hints=[
        tr(
            "One positive in twenty is worth 19 needless scans, so a false positive costs 1/19, whatever "
            "the policy."
        ),
        tr("Work out TP − FP/19 for each line. A threshold of 0 scans everyone."),
    ],
    reasoning=tr(
        "Scanning everyone gives a net gain of 641 − 2,319/19 = 519. The model at 0.05 gives 593 − "
        "1,825/19 = 497. The model tells 542 women that their risk is under 5%, but 48 of them, or "
        "9%, are positive. It ranks better than chance, but it is overconfident near this threshold. "
        "Recalibrate it first."
    ),
)
