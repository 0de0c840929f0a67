"""Exercises for lesson 28, training for F today."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from fmlearn.exercises import Calculate, Choose, Derive, Implement
from fmlearn.language import tr

price_of_a_miss = Calculate(
    labels=[tr("Cost ratio"), tr("Threshold")],
    answer={"price": 7.0, "threshold": 0.125},
    places=3,
    mistakes=[
        ({"price": 4.0, "threshold": 0.2}, tr(r"That is $\beta^2$ alone. A miss costs $\beta^2 + E^*$.")),
        ({"price": 2.2, "threshold": 0.3125}, tr(r"Those are for $F_1$. Here $1 + \beta^2$ is 5.")),
        ({"price": 3.8, "threshold": 0.625 / 3}, tr(r"You used $1 + \beta$. Square $\beta$ first.")),
        (
            {"price": 8.0, "threshold": 0.125},
            tr("The threshold is right. It is $1/(1 + c)$, so $c$ is one less."),
        ),
    ],
    hints=[
        tr(r"Put $\beta = 2$ and $F^* = 0.625$ into the boxed formula."),
        tr("The threshold is $1/(1 + c)$."),
    ],
    reasoning=tr(
        r"$c = 5/0.625 - 1 = 7$, and the threshold is $1/8$. Of that cost ratio, $\beta^2 = 4$ comes "
        "from the metric. The other 3 is the energy, which would shrink if the model improved."
    ),
)


def _settle(p: np.ndarray) -> float:
    threshold = 0
    for _ in range(20):
        predicted = p >= threshold
        F = 2 * p[predicted].sum() / (p.sum() + predicted.sum())
        threshold = F / 2
    return threshold


def _repeat(step: Callable[[np.ndarray, np.ndarray], float]) -> Callable[[np.ndarray], float]:
    """The iteration, with another way to get the next threshold from all the p and those predicted positive."""

    def settle(p: np.ndarray) -> float:
        threshold = 0.0
        for _ in range(20):
            threshold = step(p, p[p >= threshold])
        return threshold

    return settle


settle = Implement(
    answer=_settle,
    cases=[
        (np.array([0.9, 0.1]),),
        (np.array([0.2, 0.2, 0.2]),),
        (np.array([0.9, 0.7, 0.33, 0.3, 0.1, 0.05, 0.02]),),
    ],
    mistakes=[
        (
            _repeat(lambda p, predicted: 2 * predicted.sum() / (p.sum() + len(predicted))),
            tr("You use $F_1$ itself as the next threshold. Take half of it."),
        ),
        (
            _repeat(lambda p, predicted: predicted.sum() / (predicted.sum() + len(predicted))),
            tr(
                "Your $A$ counts only the samples that are predicted positive. Add the misses among the "
                "other samples."
            ),
        ),
        (
            _repeat(lambda p, predicted: predicted.sum() / (p.sum() + len(p))),
            tr(
                "Your $M$ is the number of all the samples. Count only those at or above the current "
                "threshold."
            ),
        ),
    ],
    hints=[
        tr("In each round, start with `predicted = p >= threshold`."),
        tr("TP is `p[predicted].sum()`, $A$ is `p.sum()` and $M$ is `predicted.sum()`."),
    ],
    reasoning=tr(
        "Here step 1 is exact, since a threshold on true probabilities does give the lowest expected "
        "cost. So this finds the best of all thresholds. But it relies on calibrated probabilities, "
        "which lesson 22 tests."
    ),
)

tversky = Derive(
    symbols="a",
    answer="(1 - a) / a",
    mistakes=[
        (
            "a / (1 - a)",
            tr(r"That is upside down. $\beta^2$ is the weight of a miss, relative to a false alarm."),
        ),
        ("((1 - a) / a) ** 0.5", tr(r"That is $\beta$. The question asks for its square.")),
        ("1 / a", tr(r"That is $1 + \beta^2$, the weight of TP.")),
    ],
    hints=[
        tr(r"In $F_\beta$ from counts, FP has the weight 1, FN has $\beta^2$ and TP has $1 + \beta^2$."),
        tr("Divide the numerator and the denominator of the index by $a$."),
    ],
    reasoning=tr(
        "Dividing by $a$ gives FP the weight 1, FN the weight $(1 - a)/a$, and TP the weight $1/a$, "
        "which is one more than the weight of FN. So $a = 0.5$ is Dice, and $a = 0.2$ is $F_2$."
    ),
)

two_samples = Calculate(
    labels=[tr("Expected F1"), tr("F1 of the expected counts")],
    answer={"expected F1": 11 / 15, "F1 of expected counts": 26 / 33},
    places=3,
    mistakes=[
        (
            {"expected F1": 26 / 33, "F1 of expected counts": 26 / 33},
            tr(
                "The second is right. For the first, work out $F_1$ in each possible outcome, and only then "
                "average."
            ),
        ),
        (
            {"expected F1": 0.65, "F1 of expected counts": 26 / 33},
            tr("Your first number is the expected precision. With one positive of two, $F_1$ is 2/3."),
        ),
        (
            {"expected F1": 5 / 6, "F1 of expected counts": 26 / 33},
            tr("When neither is positive you have raised two false alarms, so $F_1$ is 0. It is not $0/0$."),
        ),
    ],
    hints=[
        tr(
            "Both are positive with probability 0.4, and neither with probability 0.1. What is $F_1$ in "
            "each case?"
        ),
        tr("The expected TP is 1.3, and so is the expected $A$. You predict two positives, so $M = 2$."),
    ],
    reasoning=tr(
        r"The expected $F_1$ is $0.4 \times 1 + 0.5 \times 2/3 + 0.1 \times 0 = 0.733$. The $F_1$ of "
        "the expected counts is $2.6/3.3 = 0.788$."
    ),
)

review = Choose(
    answer="validation",
    letters=("balanced weights", "validation", "accuracy", "test set"),
    mistakes=[
        (
            "balanced weights",
            tr("That sets the cost ratio to 499. An $F_1$ of 0.44 implies a ratio of about 3.5."),
        ),
        (
            "accuracy",
            tr("Always predicting negative is 99.8% accurate, so the two accuracies will hardly differ."),
        ),
        (
            "test set",
            tr(
                "That is the right baseline, but a threshold chosen on the test set makes its $F_1$ "
                "optimistically biased."
            ),
        ),
    ],
    hints=[
        tr("Which cost ratio does each of his two networks use?"),
        tr("If the best $F_1$ is about 0.44, where should a threshold on true probabilities be?"),
    ],
    reasoning=tr(
        "He has changed both the loss and the cost ratio. The plug-in rule would use a threshold "
        "near 0.22. That may give the whole gain with no retraining, and it keeps the probabilities."
    ),
)
