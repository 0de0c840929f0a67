"""Exercises for lesson 10, on intervals and tests."""

from __future__ import annotations

from math import comb

import numpy as np

from fmlearn.exercises import Calculate, Choose, Construct, Implement
from fmlearn.exercises.kinds import _counts
from fmlearn.language import tr

perfect_record = Calculate(
    labels=[tr("Positives needed")],
    answer=381,
    tolerance=0.01,
    mistakes=[
        (380, tr("Very nearly: with 380 the lower end is 0.98999. A number of samples must be rounded up.")),
        (380.3, tr("That solves the equation. Now round up to a whole number of positives.")),
        (
            100,
            tr("With 100 positives you can *see* a recall of 0.99, but 100 of 100 has a lower end of 0.963."),
        ),
        (1, tr("That holds for Wald's interval, which has no width when there is no miss. Use Wilson's.")),
    ],
    hints=[
        tr("With $k = m$, the square root in Wilson's formula is $z/2$. What is left of the lower end?"),
        tr(r"The lower end is $m / (m + z^2)$. Solve $m / (m + 3.8416) \ge 0.99$."),
    ],
    reasoning=tr(
        r"The lower end is $m / (m + z^2)$, which reaches 0.99 when $m \ge 99 z^2 = 380.3$. So it "
        "takes 381 positives without a miss. If one sample in a hundred is positive, that is about "
        "38,000 samples."
    ),
)


def _redrawn_accuracy(right: np.ndarray, patient: np.ndarray, drawn: np.ndarray) -> float:
    rows = np.concatenate([np.flatnonzero(patient == name) for name in drawn])
    return right[rows].mean()


redrawn_accuracy = Implement(
    answer=_redrawn_accuracy,
    starter=lambda right, patient, drawn: right[np.isin(patient, drawn)].mean(),
    cases=[
        (np.array([1, 0]), np.array([0, 1]), np.array([1, 0])),
        (np.array([1, 0, 0]), np.array([0, 1, 2]), np.array([0, 0, 2])),
        (np.array([1, 1, 0, 0, 1, 0]), np.array([0, 0, 0, 1, 2, 2]), np.array([0, 1, 0])),
        (np.array([0, 1, 1, 1, 0]), np.array([2, 0, 1, 0, 1]), np.array([2, 0, 2])),
    ],
    mistakes=[
        (
            lambda right, patient, drawn: right[drawn].mean(),
            tr("You use `drawn` as row numbers. It names patients, and a patient may have several rows."),
        ),
        (
            lambda right, patient, drawn: np.mean([right[patient == name].mean() for name in drawn]),
            tr(
                "You now count the repeats, but you average the patients' accuracies. That is another "
                "metric: ours is the share of *rows* that are right, so gather the rows first."
            ),
        ),
    ],
    hints=[
        tr("Suppose that `drawn` is `[0, 0, 2]`. How many times should patient 0's rows count, and do they?"),
        tr("Collect the rows of each entry of `drawn` in turn, and join them with `np.concatenate`."),
    ],
    reasoning=tr(
        "`np.isin` asks only whether a patient was drawn, and forgets how often. The repeats are "
        "what make a replicate vary as much as a fresh sample would, so without them the interval is "
        "too narrow."
    ),
)


def _not_convincing(answer: tuple[int, int]) -> str | None:
    """Say why an answer is not a pair of counts that differ by 8 and pass McNemar's test."""
    if np.shape(counts := _counts(answer)) != (2,) or max(counts) > 342:
        return tr("Give two whole numbers from 0 to 342: b, then c.")
    b, c = counts
    if b - c != 8:
        return tr("The new model must still gain 8 rows, but your b − c is {gain}.", gain=b - c)
    p = 2 * sum(comb(b + c, heads) for heads in range(c + 1)) / 2 ** (b + c)
    if p >= 0.05:
        return tr(
            "That gives p = {p:.3f}. Is a difference of 8 more surprising after many tosses, or after few?",
            p=p,
        )
    return None


same_gain = Construct(
    labels=[tr("Count b"), tr("Count c")],
    answer=(9, 1),
    fault=_not_convincing,
    mistakes=[((30, 22), "after many tosses"), ((11, 3), "p = 0.057"), ((15, 2), "must still gain 8")],
    hints=[
        tr(
            "The test asks whether $b$ heads and $c$ tails could come from a fair coin. Keep $b - c$ at "
            "8, and vary $c$."
        ),
        tr("Which would make you doubt a coin more: 8 heads in 8 tosses, or 54 in 100?"),
    ],
    reasoning=tr(
        "(8, 0), (9, 1) and (10, 2) all work. The less two models disagree, the less noise there is "
        "in their difference. That is why two accuracies alone cannot tell you whether a gap is "
        "significant."
    ),
)


which_test = Choose(
    answer="McNemar",
    mistakes=[
        (
            "Wilson",
            tr(
                "An interval for each accuracy ignores that both filters were tested on the same messages. "
                "The two intervals can overlap although the difference is clear."
            ),
        ),
        (
            "DeLong",
            tr("DeLong's test compares AUCs, which need scores. These filters give only predictions."),
        ),
        (
            "corrected t",
            tr(
                "That compares ways of *training*, over many splits. You cannot retrain these filters, and "
                "the question is about the two as they stand."
            ),
        ),
    ],
    hints=[
        tr("Are you comparing two finished models, or two methods of making one?"),
        tr("You have predictions but no scores, and both filters saw the same messages."),
    ],
    reasoning=tr(
        "Two fixed classifiers, one shared test set and a question about accuracy: count the "
        "messages that only one of them gets right."
    ),
)
