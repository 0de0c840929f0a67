"""Exercises for lesson 27, bending the boundary."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from fmlearn.exercises import Calculate, Choose, Derive, Implement
from fmlearn.language import tr

two_bumps = Calculate(
    labels=[tr("The positive's coefficient"), tr("The positive's score")],
    answer={"height": 1.25, "score": 0.625},
    places=3,
    mistakes=[
        (
            {"height": 2.0, "score": 1.0},
            tr("You left out the penalty. Add $r$ to each diagonal entry of $K$."),
        ),
        (
            {"height": 1.25, "score": 1.0},
            tr("The coefficient is right. The scores are $Ka$, with no $r$ in them."),
        ),
        (
            {"height": 1.25, "score": 1.25},
            tr(
                "The coefficient is right. But the negative's kernel also adds a term, which lowers the "
                "score."
            ),
        ),
        (
            {"height": 1 / 1.8, "score": 1.5 / 1.8},
            tr("The negative's target is $-1$, so its coefficient is negative."),
        ),
    ],
    hints=[
        tr("By symmetry, the two coefficients are $a$ and $-a$."),
        tr("The first equation is $1.3a - 0.5a = 1$. The score adds up both kernels' terms at the positive."),
    ],
    reasoning=tr(
        "$0.8a = 1$, so $a = 1.25$, and the score is $1.25 - 0.625 = 0.625$. The coefficient is "
        "above the target, because it must offset the neighbour's negative term. The penalty keeps "
        "the score below the target."
    ),
)

lonely = Derive(
    symbols="v r",
    answer="v / (v + r)",
    mistakes=[
        ("1 / (1 + r)", tr("That is right for a weight of 1. The squared error is multiplied by $v$.")),
        ("r / (v + r)", tr("That is $1 - h$, the share of its target by which the score falls short.")),
        ("1 / (v + r)", tr("That is $N^{-1}$. The target is multiplied by $v$ too.")),
    ],
    hints=[
        tr("Its score is just its own coefficient $a$, so its part of $J$ is $v(a - t)^2 + ra^2$."),
        tr("Set the derivative with respect to $a$ to 0. The leverage is what multiplies $t$."),
    ],
    reasoning=tr(
        r"$v(a - t) + ra = 0$ gives $s = a = t\,v/(v + r)$. With $v = 1$ and $r = 0.3$ the leverage "
        "is 0.77, and no sample of that weight can have more. Its fitted score is just a fraction of "
        "its own target. Its leave-one-out score is 0, because no other sample gives any information "
        "about it."
    ),
)


def _left_out_error(K: np.ndarray, t: np.ndarray, r: float) -> float:
    S = K @ np.linalg.inv(K + r * np.eye(len(t)))
    s, h = S @ t, np.diag(S)
    left_out = (s - h * t) / (1 - h)
    return np.mean((left_out - t) ** 2)


def _error_of(scores: Callable[..., np.ndarray]) -> Callable[..., float]:
    """The error of other scores, made from the fitted ones, the leverages and the targets."""

    def error(K: np.ndarray, t: np.ndarray, r: float) -> float:
        S = K @ np.linalg.inv(K + r * np.eye(len(t)))
        return np.mean((scores(S @ t, np.diag(S), t) - t) ** 2)

    return error


_THREE = np.array([[1, 0.8, 0.1], [0.8, 1, 0.3], [0.1, 0.3, 1]])

left_out_error = Implement(
    answer=_left_out_error,
    cases=[
        (np.array([[1, 0.5], [0.5, 1]]), np.array([1.0, -1]), 0.3),
        (_THREE, np.array([1.0, 1, -1]), 0.3),
        (_THREE, np.array([1.0, -1, -1]), 2.0),
    ],
    mistakes=[
        (
            _error_of(lambda s, h, t: s),
            tr("That is the error of the fitted scores, which would always choose the smallest $r$."),
        ),
        (
            _error_of(lambda s, h, t: s - h * t),
            tr("You removed the part that came from each sample's own target. Now divide by $1 - h$."),
        ),
        (_error_of(lambda s, h, t: s / (1 - h)), tr("Take away $ht$ before you divide by $1 - h$.")),
        (
            lambda K, t, r: len(t) * _left_out_error(K, t, r),
            tr("That is the sum of the squared errors. Return their mean."),
        ),
    ],
    hints=[
        tr("Make `S` with `np.linalg.inv` and `np.eye(len(t))`. The fitted scores are `S @ t`."),
        tr(
            "A sample's own target is multiplied by its entry on the diagonal, so the leverages are "
            "`np.diag(S)`."
        ),
    ],
    reasoning=tr(
        "Subtract $t$ from the boxed formula, and you find that the leave-one-out error is the "
        "fitted error divided by $1 - h$. Statisticians call the sum of the squared leave-one-out "
        "errors PRESS."
    ),
)

symptoms = Choose(
    answer="wider kernel",
    letters=("wider kernel", "smaller r", "new threshold", "fitted scores"),
    mistakes=[
        (
            "smaller r",
            tr(
                "That brings the fitted scores even closer to their targets, but no sample becomes similar "
                "to another."
            ),
        ),
        ("new threshold", tr("No threshold can help scores that rank no better than chance.")),
        (
            "fitted scores",
            tr(
                "New samples will get scores like the leave-one-out scores. The fitted scores only repeat "
                "the labels."
            ),
        ),
    ],
    hints=[
        tr("Which sample in this lesson had a good fitted score and a leave-one-out score of 0?"),
        tr("What is left of a score when the sample's similarity to every other landmark is 0?"),
    ],
    reasoning=tr(
        "Every sample is isolated, as in exercise 2, so its leave-one-out score is only the "
        "intercept. The linear model shows that there is a pattern. The kernels can find it once "
        "they are wide enough to overlap."
    ),
)
