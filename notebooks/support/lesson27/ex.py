"""Exercises for lesson 27, bending the boundary."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from fmlearn.exercises import Calculate, Choose, Derive, Implement

two_bumps = Calculate(
    answer={"height": 1.25, "score": 0.625},
    places=3,
    mistakes=[
        ({"height": 2.0, "score": 1.0}, "You left out the ridge. Add $r$ to each diagonal entry of $K$."),
        ({"height": 1.25, "score": 1.0}, "The height is right. The scores are $Ka$, with no $r$ in them."),
        (
            {"height": 1.25, "score": 1.25},
            "The height is right. The negative's bump reaches the positive too, and pulls its score down.",
        ),
        ({"height": 1 / 1.8, "score": 1.5 / 1.8}, "The negative's target is $-1$, so its bump points down."),
    ],
    hints=[
        "By symmetry, the two heights are $a$ and $-a$.",
        "The first equation is $1.3a - 0.5a = 1$. The score adds up both bumps at the positive.",
    ],
    reasoning="$0.8a = 1$, so $a = 1.25$, and the score is $1.25 - 0.625 = 0.625$. The bump is taller than its "
    "target because it is fighting its neighbour, and the ridge stops the fight before the target is met.",
)

lonely = Derive(
    symbols="v r",
    answer="v / (v + r)",
    mistakes=[
        ("1 / (1 + r)", "That is right for a weight of 1. The squared gap is multiplied by $v$."),
        ("r / (v + r)", "That is $1 - h$, the share of its target by which the score falls short."),
        ("1 / (v + r)", "That is $N^{-1}$. The target is multiplied by $v$ too."),
    ],
    hints=[
        "Its score is just its own height $a$, so its part of $J$ is $v(a - t)^2 + ra^2$.",
        "Set the slope in $a$ to 0. The leverage is what multiplies $t$.",
    ],
    reasoning="$v(a - t) + ra = 0$ gives $s = a = t\\,v/(v + r)$. With $v = 1$ and $r = 0.3$ the leverage is 0.77, "
    "and no sample of that weight can have more. Its fitted score is only its own label, shrunk. Its left-out "
    "score is 0, which is the kernel's way of saying that it does not know.",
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
            "That is the error of the fitted scores, which would always choose the smallest ridge.",
        ),
        (
            _error_of(lambda s, h, t: s - h * t),
            "You took away what each sample told itself. Now divide by $1 - h$.",
        ),
        (_error_of(lambda s, h, t: s / (1 - h)), "Take away $ht$ before you divide by $1 - h$."),
        (
            lambda K, t, r: len(t) * _left_out_error(K, t, r),
            "That is the sum of the squared gaps. Return their mean.",
        ),
    ],
    hints=[
        "Make `S` with `np.linalg.inv` and `np.eye(len(t))`. The fitted scores are `S @ t`.",
        "A sample's own target is multiplied by its entry on the diagonal, so the leverages are `np.diag(S)`.",
    ],
    reasoning="Subtract $t$ from the boxed formula, and the left-out gap is the fitted gap divided by $1 - h$. "
    "Statisticians call the sum of its squares PRESS.",
)

symptoms = Choose(
    answer="a",
    mistakes=[
        ("b", "That brings the fitted scores still closer to their targets. It lets no sample hear another."),
        ("c", "A cut cannot help scores that rank no better than a coin."),
        (
            "d",
            "New samples will be scored as the left-out ones are. The fitted scores only repeat the labels.",
        ),
    ],
    hints=[
        "Which sample in this lesson had a good fitted score and an empty left-out one?",
        "What is left of a score when no other landmark's bump reaches the sample?",
    ],
    reasoning="Every sample is the lonely one of exercise 2, and left out it gets only the intercept. The line "
    "shows that there is a pattern to find, once the bumps are wide enough to overlap.",
)
