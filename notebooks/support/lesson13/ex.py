"""Exercises for lesson 13, the F-optimal boundary."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from fmlearn.exercises import Calculate, Choose, Derive, Implement

break_even = Calculate(
    answer=20 / 145,
    places=3,
    mistakes=[
        (
            50 / 145,
            r"You halved $F_2$. The 2 in $F_1/2$ was $1 + \beta^2$, the factor on top of the fraction.",
        ),
        (20 / 55, r"That is the bar for $F_1$. With $\beta = 2$, both the score and its divisor change."),
        (8 / 55, r"You divided $F_1$ by 5. The average that the cell must beat is now $F_2$."),
        (100 / 145 / 3, r"You divided by $1 + \beta$. The weight is $\beta$ *squared*."),
        (
            100 / 145,
            r"That is $F_2$ itself. Each positive adds $1 + \beta^2$ to the top, so fewer are needed.",
        ),
        (0.5, "One half is the bar for accuracy, which does not depend on how well the rest is going."),
    ],
    hints=[
        r"A cell of $m$ samples adds $(1+\beta^2)\,p\,m$ to the top of the fraction, and $m$ to the bottom.",
        r"It breaks even when $(1+\beta^2)\,p$ equals the present $F_2$. Here $A = 30$ and $M = 25$.",
    ],
    reasoning=r"$F_2 = 5 \cdot 20 / (4 \cdot 30 + 25) = 0.690$, and the cell breaks even when $5p = F_2$, at "
    r"$p = 0.138$. In general the bar is $F_\beta / (1+\beta^2)$. When misses matter this much, one positive "
    "in seven is enough.",
)

vary_the_mistakes = Derive(
    symbols="d A B f_pos f_neg TP",
    answer="d * (B * f_neg - A * f_pos)",
    mistakes=[
        (
            "d * (B * f_neg + A * f_pos)",
            "You let FN grow with the region. Flagging more turns misses into true positives, so FN falls as TP rises.",
        ),
        (
            "d * (A * f_pos - B * f_neg)",
            "That is the direction of descent. The variation is the slope itself, which has the other sign.",
        ),
        (
            "B * f_neg - A * f_pos",
            r"That is the bracket alone. The chain rule also gives a factor $\delta(u)$.",
        ),
        (
            "d * (f_neg - f_pos)",
            "You left out the sizes of the classes. A count is $A$ or $B$ times a share.",
        ),
        (
            "d * (B * f_neg - A * f_pos) / TP",
            "The division by TP came from the quotient rule. This is no ratio.",
        ),
    ],
    hints=[
        "There is no quotient this time, so you need only part (b).",
        r"Add $D\,\mathrm{FN}$ to $D\,\mathrm{FP}$, write one integral, and see what multiplies $\varphi$.",
    ],
    reasoning="The bracket is zero where $A f_+ = B f_-$, so you have derived the Bayes boundary again. For "
    r"the number of mistakes, a true positive is worth one false alarm. For $F_\beta$, it is worth $\beta^2 + E$.",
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
            "You are climbing. The variation points uphill, so subtract it.",
        ),
        (
            lambda u, variation, dt, steps: u - steps * dt * variation(u),
            "You use the first variation of the *start* at every step. Work it out afresh from the current `u`.",
        ),
        (
            lambda u, variation, dt, steps: _run_flow(u, variation, 1, steps),
            "You left out `dt`. The variation gives a speed, and a distance is a speed times a time.",
        ),
    ],
    hints=[
        "`variation(u)` returns an array with one slope for each height.",
        "The new `u` is the old one, less `dt` times that array.",
    ],
    reasoning="Every height moves against its own slope. The cells affect one another only through $E$ and TP, "
    "which is why the variation must be worked out again after each step.",
)

read_a_result = Choose(
    answer="c",
    mistakes=[
        (
            "a",
            "The threshold says nothing about the ranking. Take the square root of every score: the order "
            "stays as it was, and the best threshold moves.",
        ),
        (
            "b",
            "0.30 is the best threshold on true posteriors. On these scores it has been tried, and did worse.",
        ),
        ("d", "Look through the proof again. It never uses the shape of either density."),
    ],
    hints=[
        "Where would the best threshold be if the scores were true posteriors?",
        "The theorem has one assumption about the scores, and here its conclusion is false.",
    ],
    reasoning="On true posteriors the best threshold would be 0.30. So the samples that score about 0.90 are "
    "only about 30% positive. The model may still be useful at 0.90, but its scores are not probabilities.",
)
