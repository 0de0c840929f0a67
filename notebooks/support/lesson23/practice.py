"""Practice for lesson 23: comparing across folds and data sets."""

import math

from numpy.random import Generator

from fmlearn.language import tr
from fmlearn.practice import Question, calculate, kind, number, pick, require, table


@kind(tr("The corrected resampled t-test"))
def corrected_t(rng: Generator) -> Question:
    folds, repeats = pick(rng, [3, 4, 5]), pick(rng, [4, 5, 10])
    mean, spread = pick(rng, [0.02, 0.03, 0.04, 0.05]), pick(rng, [0.02, 0.025, 0.04, 0.05])
    k = folds * repeats
    factor = 1 / k + 1 / (folds - 1)
    t = mean / spread / math.sqrt(factor)
    stories = [
        tr("You compare two methods for detecting fraud."),
        tr("You compare two methods for predicting relapse."),
        tr("You compare two spam filters."),
    ]
    return calculate(
        text=tr(
            r"""{story} You run {repeats} repeats of {folds}-fold cross-validation, with the same folds for both.
            The differences in AUC have the mean $\bar d = {mean}$ and the standard deviation $\sqrt v = {spread}$.
            What is the statistic $t$ of the corrected resampled t-test?""",
            story=pick(rng, stories),
            repeats=repeats,
            folds=folds,
            mean=mean,
            spread=spread,
        ),
        given={"folds": folds, "repeats": repeats, "mean": mean, "spread": spread},
        answer=t,
        mistakes=[
            (
                mean / spread * math.sqrt(k),
                tr(
                    """That is the ordinary paired test. It treats the folds as independent, but they share
                    their rows."""
                ),
            ),
            (
                mean / spread / math.sqrt(1 / k + 1 / folds),
                tr("You divided the test rows by all the rows. Divide them by the training rows."),
            ),
            (
                mean / spread / math.sqrt(1 / folds + 1 / (folds - 1)),
                tr(
                    "You counted the folds of one repeat. Here $k$ counts the differences from all the repeats."
                ),
            ),
        ],
        solution=tr(
            r"""There are $k = {repeats} \times {folds} = {k}$ differences. Each split tests on one fold and trains
            on {others}, so the ratio of test rows to training rows is $1/{others}$.

            The test multiplies $v$ by $1/{k} + 1/{others} \approx {factor}$. So

            $$t = \frac{{{mean}}}{{{spread} \times \sqrt{{{factor}}}}} \approx {t}.$$""",
            repeats=repeats,
            folds=folds,
            k=k,
            others=folds - 1,
            factor=number(factor),
            mean=mean,
            spread=spread,
            t=number(t, 2),
        ),
    )


@kind(tr("Holm's method by hand"))
def holm_count(rng: Generator) -> Question:
    passed = pick(rng, [2, 3, 4, 5, 6])
    tests = passed + pick(rng, [2, 3])
    levels = [0.05 / (tests - place) for place in range(tests)]
    # Each p-value is a little below its level, until one is above it.
    values = [round(level * pick(rng, [0.3, 0.6, 0.92]), 4) for level in levels[: passed - 1]]
    values += [round(0.96 * levels[passed - 1], 4), round(levels[passed] + pick(rng, [0.004, 0.008]), 3)]
    values += [pick(rng, [0.036, 0.041, 0.047, 0.12, 0.3]) for _ in range(tests - passed - 1)]
    values.sort()
    bonferroni, plain = sum(p < levels[0] for p in values), sum(p < 0.05 for p in values)
    require(all(abs(p - levels[0]) > 0.0001 for p in values))
    shuffled = rng.permutation(values).tolist()
    stories = [
        tr("You compare your fraud detector with {tests} rivals, by one test for each.", tests=tests),
        tr("You compare your screening method with {tests} rivals, by one test for each.", tests=tests),
    ]
    header = [tr("Sorted p-value"), tr("Level")]
    steps = [
        (p, rf"$0.05/{tests - place} \approx {number(levels[place])}$") for place, p in enumerate(values)
    ]
    return calculate(
        text=tr(
            """{story} These are the p-values: {values}.

            You want a family-wise error rate of at most 5%. How many of the differences are significant by Holm's
            method?""",
            story=pick(rng, stories),
            values=", ".join(map(number, shuffled)),
        ),
        given={"values": shuffled},
        answer=passed,
        places=0,
        mistakes=[
            (
                plain,
                tr(
                    "That many are below 0.05. Holm's method uses lower levels, and stops at the first failure."
                ),
            ),
            (
                bonferroni,
                tr(
                    "That is Bonferroni's rule. Holm's method raises the level after each significant result."
                ),
            ),
        ],
        solution=tr(
            """Sort the p-values. Compare each with 0.05 divided by the number of tests that remain.
            {table}
            The first p-value above its level is {failed}, so stop there. The {passed} results before it are
            significant.""",
            table=table(header, steps[: passed + 1]),
            failed=number(values[passed]),
            passed=passed,
        ),
    )
