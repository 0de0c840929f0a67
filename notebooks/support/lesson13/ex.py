"""Exercises for lesson 13, the F-optimal boundary."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from fmlearn.exercises import Calculate, Choose, Derive, Implement
from fmlearn.language import tr

break_even = Calculate(
    labels=[tr("Share of positives")],
    answer=20 / 145,
    places=3,
    mistakes=[
        (
            50 / 145,
            tr(r"You halved $F_2$. The 2 in $F_1/2$ was $1 + \beta^2$, the factor in the numerator."),
        ),
        (20 / 55, tr(r"That is the threshold for $F_1$. With $\beta = 2$, both $F$ and its divisor change.")),
        (8 / 55, tr("You divided $F_1$ by 5. The threshold now depends on $F_2$, and not on $F_1$.")),
        (100 / 145 / 3, tr(r"You divided by $1 + \beta$. The weight is $\beta$ *squared*.")),
        (
            100 / 145,
            tr(
                r"That is $F_2$ itself. Each positive adds $1 + \beta^2$ to the numerator, so divide by that."
            ),
        ),
        (0.5, tr("One half is the threshold for accuracy. The threshold for $F$ depends on $F$ itself.")),
    ],
    hints=[
        tr(r"A cell of $m$ samples adds $(1+\beta^2)\,p\,m$ to the numerator, and $m$ to the denominator."),
        tr(
            r"$F_2$ stays the same when $(1+\beta^2)\,p$ equals the present $F_2$. Here $A = 30$ and $M = "
            "25$."
        ),
    ],
    reasoning=tr(
        r"$F_2 = 5 \cdot 20 / (4 \cdot 30 + 25) = 0.690$. It stays the same when $5p = F_2$, that is, "
        r"at $p = 0.138$. In general the threshold is  $F_\beta / (1+\beta^2)$. When misses matter "
        "this much, one positive in seven is enough."
    ),
)

vary_the_mistakes = Derive(
    symbols="d A B f_pos f_neg TP",
    answer="d * (B * f_neg - A * f_pos)",
    mistakes=[
        (
            "d * (B * f_neg + A * f_pos)",
            tr(
                "You let FN grow with the region. A larger region turns misses into true positives, so FN "
                "falls as TP rises."
            ),
        ),
        (
            "d * (A * f_pos - B * f_neg)",
            tr("That is the direction of descent. The derivative has the opposite sign."),
        ),
        (
            "B * f_neg - A * f_pos",
            tr(r"One factor is missing. The chain rule also gives a factor $\delta(u)$."),
        ),
        (
            "d * (f_neg - f_pos)",
            tr("You left out the sizes of the classes. A count is $A$ or $B$ times a share."),
        ),
        (
            "d * (B * f_neg - A * f_pos) / TP",
            tr("The division by TP came from the quotient rule. The number of mistakes is not a ratio."),
        ),
    ],
    hints=[
        tr("There is no quotient this time, so you need only stage (b)."),
        tr(
            r"Add $D\,\mathrm{FN}$ to $D\,\mathrm{FP}$, write one integral, and see what multiplies "
            r"$\varphi$."
        ),
    ],
    reasoning=tr(
        "The derivative is zero where $A f_+ = B f_-$, so you have derived the Bayes boundary again. "
        r"For the number of mistakes, a true positive is worth one false alarm. For $F_\beta$, it is "
        r"worth $\beta^2 + E$."
    ),
)


def _run_flow(u: np.ndarray, variation: Callable, dt: float, steps: int) -> np.ndarray:
    for _ in range(steps):
        u = u - dt * variation(u)
    return u


class _Bowl:
    """The variation of a simple functional, which reads as a formula when a failing case is shown."""

    def __call__(self, u: np.ndarray, beta: float = 1) -> np.ndarray:
        return 2 * u - 1

    def __repr__(self) -> str:
        return "lambda u: 2 * u - 1"


run_flow = Implement(
    answer=_run_flow,
    cases=[
        (np.array([2.0]), _Bowl(), 0.1, 1),
        (np.array([2.0, -1.0]), _Bowl(), 0.25, 2),
        (np.array([0.0, 0.5, 3.0]), _Bowl(), 0.1, 20),
    ],
    mistakes=[
        (
            lambda u, variation, dt, steps: _run_flow(u, variation, -dt, steps),
            tr("Your steps raise the energy. Subtract the derivative, and do not add it."),
        ),
        (
            lambda u, variation, dt, steps: u - steps * dt * variation(u),
            tr(
                "You use the derivative at the *start* for every step. Compute it again from the current `u`."
            ),
        ),
        (
            lambda u, variation, dt, steps: _run_flow(u, variation, 1, steps),
            tr("You left out `dt`. The derivative gives a speed, so multiply it by the time step."),
        ),
    ],
    hints=[
        tr("`variation(u)` returns an array with one derivative for each value of `u`."),
        tr("The new `u` is the old one, minus `dt` times that array."),
    ],
    reasoning=tr(
        "Each value of $u$ moves against its own derivative. Every derivative contains $E$ and TP, "
        "which change at each step. So we must compute the derivatives again each time."
    ),
)

read_a_result = Choose(
    answer="calibration",
    letters=("ranking", "threshold", "calibration", "normality"),
    mistakes=[
        (
            "ranking",
            tr(
                "The threshold says nothing about the ranking. Take the square root of every score: the "
                "order stays as it was, and the best threshold moves."
            ),
        ),
        (
            "threshold",
            tr("0.30 is the best threshold on true posteriors. On these scores, lower thresholds did worse."),
        ),
        ("normality", tr("Look through the proof again. It never uses the shape of either density.")),
    ],
    hints=[
        tr("Where would the best threshold be if the scores were true posteriors?"),
        tr("The theorem has one assumption about the scores, and here its conclusion is false."),
    ],
    reasoning=tr(
        "On true posteriors the best threshold would be 0.30. So the samples that score about 0.90 "
        "are only about 30% positive. The model may still be useful at 0.90, but its scores are not "
        "probabilities."
    ),
)
