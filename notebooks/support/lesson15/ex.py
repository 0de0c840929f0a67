"""Exercises for lesson 15, the hybrid of Bayes and the F-measure perceptron."""

from __future__ import annotations

import numpy as np

from fmlearn.exercises import Calculate, Choose, Derive, Implement
from fmlearn.language import tr

wide_enough = Derive(
    symbols="F beta",
    ranges={"beta": (1, 3)},
    answer="1 - F / (1 + beta**2)",
    mistakes=[
        (
            "F / (1 + beta**2)",
            tr(
                r"That is the positive class's posterior on the best boundary. It is below 1/2, and $\tau$ "
                "limits the *larger* of the two posteriors."
            ),
        ),
        ("1 - F / 2", tr(r"That is right for $\beta = 1$ only. The best threshold is $F^*/(1 + \beta^2)$.")),
        (
            "log((1 + beta**2 - F) / F)",
            tr(
                r"That is the width in log-odds, $\operatorname{logit} \tau$. Give $\tau$ itself, a "
                "probability."
            ),
        ),
    ],
    hints=[
        tr(r"In terms of the posterior, the zone is $1 - \tau \le p \le \tau$. Which end matters here?"),
        tr(r"The lower end, $1 - \tau$, must reach down to the best threshold of lesson 13."),
    ],
    reasoning=tr(
        r"We need $1 - \tau \le F^*/(1+\beta^2)$. So hard problems, with a low $F^*$, need a wide "
        r"zone, and so does a large $\beta$. With $\tau = 0.9$ the zone is wide enough when $F_1^* "
        r"\ge 0.2$, or $F_2^* \ge 0.5$."
    ),
)


def _ceiling(y: np.ndarray, log_odds: np.ndarray, width: float) -> float:
    predicted = np.where(np.abs(log_odds) <= width, y == 1, log_odds > 0)
    return 2 * np.sum(predicted & (y == 1)) / (np.sum(predicted) + np.sum(y == 1))


def _f1(y: np.ndarray, predicted: np.ndarray) -> float:
    return 2 * np.sum(predicted * y) / (np.sum(predicted) + np.sum(y))


ceiling = Implement(
    answer=_ceiling,
    cases=[
        (np.array([1, 1, 0, 0]), np.array([5.0, -1.0, 4.0, -6.0]), 2.0),
        (np.array([1, 1, 1, 0, 0]), np.array([5.0, -1.0, -7.0, 1.0, -3.0]), 2.0),
        (np.array([1, 1, 0, 0]), np.array([5.0, -3.0, 3.0, -6.0]), 1.0),
        (np.array([1, 1, 0, 0]), np.array([5.0, -2.0, 2.0, -6.0]), 2.0),
        (np.array([1, 1, 0, 0]), np.array([0.4, -0.1, 0.1, -6.0]), 0.2),
        (np.array([1, 1, 0, 0]), np.array([5.0, -2.1, 2.1, -6.0]), 2.0),
    ],
    mistakes=[
        (
            lambda y, log_odds, width: _f1(y, log_odds > 0),
            tr(
                "That is the $F_1$ of naive Bayes alone. Inside the zone, let every sample be decided "
                "correctly."
            ),
        ),
        (
            lambda y, log_odds, width: _f1(y, np.where(log_odds <= width, y, log_odds > 0)),
            tr(
                "Your zone has no lower end, so it also corrects confident misses. Take the absolute "
                "log-odds."
            ),
        ),
        (
            lambda y, log_odds, width: _f1(y, np.where(np.abs(log_odds) > width, y, log_odds > 0)),
            tr("You corrected the samples outside the zone. Naive Bayes decides those."),
        ),
        (
            lambda y, log_odds, width: _f1(y, np.where(np.abs(log_odds) < width, y, log_odds > 0)),
            tr("Nearly. A sample exactly on the edge belongs to the zone, so use `<=`."),
        ),
    ],
    hints=[
        tr("A perfect second stage predicts `y` itself, but only for the samples that it is given."),
        tr("Build the predictions with `np.where`, and pass them to `fm.confusion_matrix`."),
    ],
    reasoning=tr(
        "No second stage can do better than this. Compute such a bound before you spend effort on "
        "improving one stage of a method."
    ),
)

whole_or_part = Calculate(
    labels=[tr("F1 in the zone"), tr("F1 of the whole classifier")],
    answer={"zone": 0.56, "whole": 92 / 113},
    places=2,
    mistakes=[
        (
            {"zone": 0.5, "whole": 86 / 104},
            tr(
                "Those are the values before the change. The three positives move from FN to TP, and FP "
                "rises by 6."
            ),
        ),
        (
            {"zone": 0.56, "whole": (0.56 + 78 / 88) / 2},
            tr("You averaged the $F_1$ of the two parts. Add their counts, and then work out one $F_1$."),
        ),
        (
            {"zone": 0.5, "whole": 92 / 116},
            tr("You added three true positives, but kept them as misses too. FN falls by 3."),
        ),
    ],
    hints=[
        tr("After the change, the zone has TP = 7, FN = 3 and FP = 8."),
        tr("For the whole, add the counts of naive Bayes to those. Then $F_1$ is 2 TP / (2 TP + FN + FP)."),
    ],
    reasoning=tr(
        "The zone's $F_1$ rises from 0.50 to 14/25 = 0.56, while the whole falls from 0.83 to 92/113 "
        "= 0.81. A third of the nine samples are positive. That share is above half of 0.50, so it "
        "helps the zone. It is below half of 0.83, so it harms the whole."
    ),
)

what_helped = Choose(
    answer="share=1",
    letters=("perceptron", "naive Bayes", "share=1", "nothing"),
    mistakes=[
        (
            "perceptron",
            tr("That changes two things at once, the zone and the second stage. Either could be the cause."),
        ),
        (
            "naive Bayes",
            tr("That tests whether the second stage helps. Her claim is that the first stage helps."),
        ),
        (
            "nothing",
            tr(
                "Overfitting can give a high $F_1$ on the training samples. And one model alone is no "
                "comparison."
            ),
        ),
    ],
    hints=[
        tr("To learn what a part is worth, take away that part and nothing else."),
        tr("Which zone leaves naive Bayes with nothing to decide?"),
    ],
    reasoning=tr(
        "With `share=1` everything else stays the same, so any difference is due to the samples that "
        "naive Bayes decides. Taking out one part at a time is called an **ablation**."
    ),
)
