"""Exercises for lesson 01, why we evaluate."""

from __future__ import annotations

import numpy as np

from fmlearn.exercises import Calculate, Choose, Construct, Implement
from fmlearn.exercises.kinds import _numbers
from fmlearn.language import tr

fair_estimate = Choose(
    answer="blue",
    letters=("red", "yellow", "green", "blue"),
    mistakes=[
        (
            "red",
            tr("That is training accuracy. However many records there are, a memoriser could do as well."),
        ),
        (
            "yellow",
            tr(
                "The 200 records were not used for fitting, but they were used to choose the model. The best "
                "of 200 models on a small set was partly lucky, and it will not have the same luck with new "
                "patients."
            ),
        ),
        (
            "green",
            tr("Picking records at random does not make them new. The model was fitted to those 2,000 too."),
        ),
    ],
    hints=[
        tr("For each team, ask whether the records used for the test had any influence on the model."),
        tr("Choosing among models is a kind of influence, just as fitting is."),
    ],
    reasoning=tr(
        "Only the blue team's test records played no part in fitting or choosing the model. Its "
        "accuracy is the lowest, but its detector may not be the worst. The other three results are "
        "optimistically biased, so we cannot compare them with it."
    ),
)

apply_a_threshold = Calculate(
    labels=[tr("Accuracy")],
    answer=6 / 8,
    places=2,
    mistakes=[
        (
            5 / 8,
            tr(
                r"Check the sample that scores exactly 0.60. The rule is $s \ge \theta$, so it is predicted "
                "positive."
            ),
        ),
        (4 / 8, tr("That is the accuracy at the usual threshold of 0.5. Here the threshold is 0.6.")),
        (2 / 8, tr("You counted the mistakes, or only the positives found. Count every correct prediction.")),
        (
            3 / 8,
            tr(
                "That is the share of samples predicted positive. Compare each prediction with its true "
                "label."
            ),
        ),
        (2 / 3, tr("You looked at only three of the samples. Accuracy is a share of all eight.")),
    ],
    hints=[
        tr("Write a third row, with a 1 under each score of 0.6 or more and a 0 under the rest."),
        tr("Count the columns in which your row agrees with the true label. Two 0s also count as agreement."),
    ],
    reasoning=tr(
        "The first three samples are predicted positive. So the negative at 0.70 is a false alarm, "
        "and the positive at 0.30 is a miss. The other six of the eight are right."
    ),
)


def _not_ordered_and_half_wrong(answer: list[float]) -> str | None:
    """Say why scores for the labels 1, 1, 0, 0 are not a perfect ranking with an accuracy of a half."""
    scores = _numbers(answer)
    if scores is None or scores.shape != (4,) or not all(0 <= score <= 1 for score in scores):
        return tr("Give four numbers between 0 and 1.")
    if scores[:2].min() <= scores[2:].max():
        return tr(
            "The order is not perfect: each of the first two scores must be above each of the last two."
        )
    right = np.sum((scores >= 0.5) == [1, 1, 0, 0])
    if right != 2:
        return tr(
            "The order is perfect, but the threshold 0.5 gets {right} of the four right. Aim for two.",
            right=right,
        )
    return None


perfect_order = Construct(
    labels=[
        tr("First positive's score"),
        tr("Second positive's score"),
        tr("First negative's score"),
        tr("Second negative's score"),
    ],
    answer=[0.4, 0.3, 0.2, 0.1],
    fault=_not_ordered_and_half_wrong,
    mistakes=[
        ([0.9, 0.8, 0.2, 0.1], "gets 4 of the four right"),
        ([0.9, 0.2, 0.8, 0.1], "The order is not perfect"),
        ([4, 3, 2, 1], "between 0 and 1"),
    ],
    hints=[
        tr("Nothing says that the threshold has to fall between the positives and the negatives."),
        tr("What is the accuracy if all four samples are predicted negative?"),
    ],
    reasoning=tr(
        "With all four scores on one side of 0.5, every sample gets the same prediction and half are "
        "wrong. A threshold between the classes would get them all right, so you need to move the "
        "threshold. You do not need a new model."
    ),
)


def _baseline_accuracy(y: np.ndarray) -> float:
    prevalence = np.mean(y)
    return max(prevalence, 1 - prevalence)


baseline_accuracy = Implement(
    answer=_baseline_accuracy,
    cases=[(np.array(y),) for y in ([1, 0, 0, 0], [1, 1, 0], [0, 1], [0, 0, 0], [1, 1], [0] * 99 + [1])],
    mistakes=[
        (
            lambda y: 1 - np.mean(y),
            tr("You always predict 0. When most labels are 1, the majority baseline predicts 1."),
        ),
        (np.mean, tr("That is the prevalence, which is the accuracy of always predicting 1.")),
        (
            lambda y: np.bincount(y).max(),
            tr("That is the size of the larger class. Divide by the number of samples."),
        ),
        (
            lambda y: np.bincount(y).argmax(),
            tr("That is the label that the baseline predicts. How often is it right?"),
        ),
    ],
    hints=[
        tr("The mean of an array of 0s and 1s is the share of 1s."),
        tr(
            "Find the accuracy of always predicting 1 and that of always predicting 0. Return the larger "
            "of the two."
        ),
    ],
    reasoning=tr(
        r"Always predicting 1 has the accuracy $\pi$, and always predicting 0 has $1 - \pi$. The "
        "larger of these is never below a half. So with two classes, an accuracy of 50% never beats "
        "the baseline."
    ),
)
