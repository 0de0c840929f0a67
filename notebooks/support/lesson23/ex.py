"""Exercises for lesson 23, on comparing methods across folds and data sets."""

from __future__ import annotations

import numpy as np

from fmlearn.exercises import Calculate, Choose, Construct, Implement
from fmlearn.exercises.kinds import _numbers
from fmlearn.language import tr


def _corrected_t(d: np.ndarray, n_train: int, n_test: int) -> float:
    variance = (1 / len(d) + n_test / n_train) * d.var(ddof=1)
    return d.mean() / np.sqrt(variance)


corrected_t = Implement(
    answer=_corrected_t,
    cases=[
        (np.array([0.1, 0.3]), 50, 50),
        (np.array([0.03, 0.01, 0.04, 0.0, 0.03]), 80, 20),
        (np.array([-0.02, 0.01, -0.05] * 10), 200, 100),
    ],
    mistakes=[
        (
            lambda d, train, test: _corrected_t(d, 1, 0),
            tr("That is the ordinary paired t, with no correction."),
        ),
        (
            lambda d, train, test: _corrected_t(d, train + test, test),
            tr(
                "You divide the test rows by all of the rows. The correction divides them by the training "
                "rows."
            ),
        ),
        (
            lambda d, train, test: _corrected_t(d, test, train),
            tr("Your ratio is upside down: it is test rows over training rows."),
        ),
        (
            lambda d, train, test: _corrected_t(d, train, test) * d.std(ddof=1) / d.std(),
            tr("NumPy's variance divides by k unless told otherwise. Pass `ddof=1` to divide by k − 1."),
        ),
    ],
    hints=[
        tr("Find the variance of the mean first. Then divide the mean by its square root."),
        tr("The sample variance is `d.var(ddof=1)`, and $k$ is `len(d)`."),
    ],
    reasoning=tr(
        "More splits shrink only the $1/k$. The other term stays, because no amount of reshuffling "
        "adds a single new row."
    ),
)

rank_the_leads = Calculate(
    labels=[tr("Rank sum of the losses"), tr("Two-tailed p-value")],
    answer={"rank sum of the losses": 2, "p": 6 / 64},
    places=3,
    mistakes=[
        (
            {"rank sum of the losses": 2, "p": 3 / 64},
            tr("That is one tail. The other method might have won just as clearly, so double it."),
        ),
        (
            {"rank sum of the losses": 2, "p": 4 / 64},
            tr("Count every pattern that is at least as extreme, including the one with no loss at all."),
        ),
        (
            {"rank sum of the losses": 1, "p": 4 / 64},
            tr("Rank the differences by size, without their signs. The loss is not the smallest."),
        ),
        (
            {"rank sum of the losses": 1, "p": 14 / 64},
            tr("That is the sign test, which counts the losses. Add up their ranks instead."),
        ),
    ],
    hints=[
        tr("Without their signs, the sizes in order are 0.01, 0.02, 0.03, 0.05, 0.08 and 0.30."),
        tr("Which sets of losses have ranks that add up to 2 or less? There are $2^6 = 64$ sets in all."),
    ],
    reasoning=tr(
        "The loss has rank 2. Three of the 64 patterns do as well or better: no loss, rank 1 alone, "
        "and rank 2 alone. Doubling gives 6/64. The difference of 0.30 has rank 6. It would have the "
        "same rank if it were only 0.09."
    ),
)


def _why_holm_gains_nothing(answer: list[float]) -> str | None:
    p = _numbers(answer)
    if p is None or p.shape != (3,) or not np.all((p >= 0) & (p <= 1)):
        return tr("Give a list of three p-values, each from 0 to 1.")
    p = np.sort(p)
    for value, left in zip(p, (3, 2, 1), strict=True):
        if value >= 0.05 / left:
            return tr(
                "Holm's method stops at {value:g}, which is not below 0.05/{left}.", value=value, left=left
            )
    if (passed := np.sum(p < 0.05 / 3)) > 1:
        return tr(
            "Holm's method finds all three significant, but Bonferroni's rule finds {passed}, and not "
            "just one.",
            passed=passed,
        )
    return None


holm_gains = Construct(
    answer=[0.01, 0.02, 0.04],
    fault=_why_holm_gains_nothing,
    mistakes=[
        ([0.02, 0.02, 0.04], "not below 0.05/3"),
        ([0.01, 0.03, 0.04], "not below 0.05/2"),
        ([0.001, 0.002, 0.04], "Bonferroni's rule finds 2"),
    ],
    hints=[
        tr("Bonferroni's rule compares all three with 0.05/3. Which levels does Holm's method use?"),
        tr("The middle one must lie between 0.05/3 and 0.05/2."),
    ],
    reasoning=tr(
        "The smallest must be below 0.05/3, the next between that and 0.05/2, and the last below "
        "0.05. Holm's levels are never stricter than Bonferroni's, so it finds every result that "
        "Bonferroni's rule finds."
    ),
)

which_challenger = Choose(
    answer="none",
    mistakes=[
        (
            "neighbours",
            tr(
                "It has the largest difference, and the uncorrected t of 4.4 would be significant. But these "
                "twenty folds reuse the same 214 rows. Add the ratio of test rows to training rows."
            ),
        ),
        (
            "tree",
            tr(
                "Its mean difference is a fifth of its standard deviation. Even the uncorrected t is below 1."
            ),
        ),
        (
            "naive Bayes",
            tr("Look at the sign. Its mean difference is negative, so it did worse than the logistic model."),
        ),
    ],
    hints=[
        tr("There are $k = 20$ folds, and each tests on one fifth of the rows and trains on four fifths."),
        tr(r"The corrected standard error is the standard deviation times $\sqrt{1/20 + 1/4}$."),
    ],
    reasoning=tr(
        "The best corrected t is 0.048 / (0.049 × 0.55) = 1.8. That is below the critical value even "
        "for a single test. If you must choose today, choose the neighbours. But you may not write "
        "that they were shown to be better. With this mean and standard deviation, no number of "
        "repeats would raise t to 2."
    ),
)
