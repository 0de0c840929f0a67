"""Exercises for lesson 19, on the KEEL benchmark."""

from __future__ import annotations

import math

import numpy as np

from fmlearn.exercises import Calculate, Choose, Derive, Implement
from fmlearn.language import tr

shrinkage = Derive(
    symbols="k",
    counts="k",
    answer="((k - 1) / (2 * k - 1)) ** 0.5",
    mistakes=[
        (
            "(k - 1) / (2 * k - 1)",
            tr("That is the ratio of the variances. A t statistic divides by the square root of a variance."),
        ),
        (
            "((2 * k - 1) / (k - 1)) ** 0.5",
            tr("That is how much the standard error grows. It is in the denominator, so t shrinks."),
        ),
        (
            "0.5 ** 0.5",
            tr(
                "You took the test rows over *all* rows, which is 1/k. The correction takes them over the "
                "training rows."
            ),
        ),
    ],
    hints=[
        tr(
            "One fold is tested and the other $k - 1$ train. What is the ratio of test rows to training rows?"
        ),
        tr(r"The $\bar d$ and the $v$ cancel, which leaves the square root of $1/k$ over $1/k + 1/(k-1)$."),
    ],
    reasoning=tr(
        "The ratio of rows is $1/(k-1)$, and $1/k + 1/(k-1) = (2k-1)/(k(k-1))$. With ten folds the "
        r"factor is $\sqrt{9/19} = 0.69$. So you can correct any published ten-fold $t$ without its "
        "data: where 2.26 was enough for significance, it now takes 3.29."
    ),
)

free_accuracy = Calculate(
    labels=[tr("Imbalance ratio")],
    answer=0.9042 / 0.0958,
    places=1,
    mistakes=[
        (
            1 / 0.0958,
            tr("That is n/A, the rows for each positive. The imbalance ratio is B/A, which is one less."),
        ),
        (0.0958 / 0.9042, tr("That is A/B. The imbalance ratio has the negatives in the numerator.")),
    ],
    hints=[
        tr("Always predicting negative is right on the $B$ negatives, and on nothing else."),
        tr("If 90.42 of every 100 rows are negative, how many are positive?"),
    ],
    reasoning=tr(
        "The accuracy is $B/(A+B)$, so $B/A = 90.42/9.58 = 9.4$. Three of our twelve sets are more "
        "imbalanced than that, and on those a classifier with 90.42% makes more mistakes than one "
        "that does nothing."
    ),
)


def _sign_test(leads: np.ndarray) -> float:
    from math import comb

    won, lost = int(np.sum(leads > 0)), int(np.sum(leads < 0))
    tail = sum(comb(won + lost, heads) for heads in range(min(won, lost) + 1)) / 2 ** (won + lost)
    return min(1, 2 * tail)


def _tail(leads: np.ndarray) -> float:
    won, lost = int(np.sum(leads > 0)), int(np.sum(leads < 0))
    return sum(math.comb(won + lost, heads) for heads in range(min(won, lost) + 1)) / 2 ** (won + lost)


sign_test = Implement(
    answer=_sign_test,
    cases=[
        (np.array([0.1, 0.2, 0.1]),),
        (np.array([-0.1, -0.2, -0.1, -0.3, 0.9]),),
        (np.array([0.1, 0.0, 0.2, 0.0, 0.1, 0.3]),),
        (np.array([0.1, -0.1]),),
        (np.array([0.02, 0.01, -0.01, 0.2, 0.06, 0.05, 0.02, 0.05, 0.06]),),
    ],
    mistakes=[
        (_tail, tr("That is one tail. An equally lopsided result in the rival's favour counts too.")),
        (
            lambda leads: 2 * _tail(leads),
            tr("When wins and losses are equal, the two tails overlap. Cap p at 1."),
        ),
        (
            lambda leads: _sign_test(np.where(leads > 0, 1, -1)),
            tr("You count a tie as a loss. It says nothing about which method is better, so leave it out."),
        ),
        (
            lambda leads: _sign_test(np.where(leads >= 0, 1, -1)),
            tr("You count a tie as a win. It says nothing about which method is better, so leave it out."),
        ),
    ],
    hints=[
        tr(
            "Count the differences above 0 and those below 0. They play the parts of $b$ and $c$ in "
            "lesson 10."
        ),
        tr(
            "With `from math import comb`, the chance of `j` heads in `m` tosses is `comb(m, j) / 2**m`. "
            "Add those up from 0 to the smaller count."
        ),
    ],
    reasoning=tr(
        "Eight wins to one gives 0.039, and seven to two gives 0.18. With five data sets, as in the "
        "paper's figure 5, even five wins give only $2/2^5 = 0.0625$."
    ),
)

abstract = Choose(
    answer="unsettled",
    letters=("better", "equally good", "unsettled", "first stage helps"),
    mistakes=[
        (
            "better",
            tr(
                "The highest mean of one run is not a significant gain. Look at whether the intervals "
                "against the searched rivals include zero."
            ),
        ),
        (
            "equally good",
            tr(
                "Failing to find a difference does not show that there is none. The intervals leave room for "
                "a gap of 0.04 or more."
            ),
        ),
        (
            "first stage helps",
            tr(
                "That credits one part with the result of the whole. What did the variant in which naive "
                "Bayes decides no row lose?"
            ),
        ),
    ],
    hints=[
        tr("For each sentence, find the table that would have to support it."),
        tr(
            "One mistakes a mean for a test, one takes 'not significant' for 'equal', and one ignores "
            "the ablation."
        ),
    ],
    reasoning=tr(
        "It names the metric and the data, says no more than the intervals allow, and tells the "
        "reader that the data influenced the design."
    ),
)
