"""Practice for lesson 19: the KEEL benchmark."""

from numpy.random import Generator

from fmlearn.language import tr
from fmlearn.practice import Question, calculate, choose, kind, number, pick


@kind(tr("What the imbalance ratio does to F1"))
def f1_at_a_ratio(rng: Generator) -> Question:
    tpr, fpr = pick(rng, [0.5, 0.6, 0.7, 0.8, 0.9]), pick(rng, [0.04, 0.05, 0.1, 0.2])
    ratio = pick(rng, [9, 15, 20, 30, 40])
    tp, fp = 100 * tpr, 100 * ratio * fpr
    f1, accuracy = 2 * tp / (tp + 100 + fp), (tpr + ratio * (1 - fpr)) / (1 + ratio)
    stories = [
        tr("A paper tests its method on a data set of card payments, in which the frauds are positive."),
        tr("A paper tests its method on a data set of proteins, in which one rare kind is positive."),
        tr("A paper tests its method on a data set of gears, in which the faulty ones are positive."),
    ]
    return calculate(
        text=tr(
            """{story} The imbalance ratio is {ratio}. The method has a TPR of {tpr} and an FPR of {fpr}. The paper
            reports only its accuracy. What is its $F_1$?""",
            story=pick(rng, stories),
            ratio=ratio,
            tpr=tpr,
            fpr=fpr,
        ),
        given={"tpr": tpr, "fpr": fpr, "ratio": ratio},
        answer=f1,
        places=3,
        mistakes=[
            (accuracy, tr("That is the accuracy. It is high because it counts the many true negatives.")),
            (
                2 * tpr / (tpr + 1 + fpr),
                tr(
                    """You left out the imbalance ratio. The FPR applies to the negatives, which are far more
                    common."""
                ),
            ),
            (tp / (tp + fp), tr("That is the precision. $F_1$ also counts the misses.")),
        ],
        solution=tr(
            r"""The imbalance ratio is the number of negatives for each positive. So imagine 100 positives and
            {negatives:,} negatives.

            The TPR gives {tp} true positives, which leaves {fn} misses. The FPR gives {fp} false alarms. So

            $$F_1 = \frac{{2 \times {tp}}}{{2 \times {tp} + {fn} + {fp}}} \approx {f1}.$$

            The accuracy of {accuracy} hides this.""",
            negatives=100 * ratio,
            tp=number(tp),
            fn=number(100 - tp),
            fp=number(fp),
            f1=number(f1, 3),
            accuracy=number(accuracy, 2),
        ),
    )


@kind(tr("The claim that a benchmark supports"))
def supported_claim(rng: Generator) -> Question:
    case = pick(rng, ["better", "worse", "equivalent", "unsettled"])
    means, spreads = {
        "better": ([0.04, 0.05, 0.06], [0.024, 0.03, 0.045]),
        "worse": ([-0.04, -0.05, -0.06], [0.024, 0.03, 0.045]),
        "equivalent": ([-0.004, 0.002, 0.005], [0.009, 0.012, 0.015]),
        "unsettled": ([-0.03, 0.005, 0.03, 0.04], [0.06, 0.075, 0.09]),
    }[case]
    mean, spread = pick(rng, means), pick(rng, spreads)
    margin = 2.31 * spread / 3
    readings = {
        "better": tr("The whole interval is above zero, so the new method is significantly better."),
        "worse": tr("The whole interval is below zero, so the new method is significantly worse."),
        "equivalent": tr(
            "The interval includes zero, and lies within 0.02 of it. So the methods are equivalent."
        ),
        "unsettled": tr("The interval includes zero, but it also includes differences larger than 0.02."),
    }
    return choose(
        text=tr(
            r"""You compare a new method with a rival on nine unrelated data sets. On each, you subtract the
            rival's $F_1$ from the new method's. The differences have the mean $\bar d = {mean}$ and the standard
            deviation $\sqrt v = {spread}$. A difference below 0.02 would not matter to you.

            Work out the 95% interval, with $t^* = 2.31$. Which claim does it support?""",
            mean=mean,
            spread=spread,
        ),
        given={"mean": mean, "spread": spread},
        options={
            "better": tr("The new method is better than its rival."),
            "worse": tr("The new method is worse than its rival."),
            "equivalent": tr("The two are equivalent, to within 0.02."),
            "unsettled": tr("The data support none of the other claims."),
            "identical": tr("The two have exactly the same true mean $F_1$."),
        },
        answer=case,
        mistakes={
            "better": tr(
                "That claim needs the whole interval to be above zero. A positive mean is not enough."
            ),
            "worse": tr(
                "That claim needs the whole interval to be below zero. A negative mean is not enough."
            ),
            "equivalent": tr(
                "That claim needs the whole interval to be within 0.02 of zero. This one is not."
            ),
            "unsettled": tr(
                r"The interval is narrow enough for a claim. Did you divide $\sqrt v$ by $\sqrt 9$?"
            ),
            "identical": tr("No interval shows that a difference is exactly zero, even if it includes zero."),
        },
        solution=tr(
            r"""Each data set is one observation. So the standard error is ${spread}/\sqrt 9 = {error}$.

            Multiply it by 2.31, to get a margin of about {margin}. The interval runs from ${low}$ to ${high}$.

            {reading}""",
            spread=spread,
            error=number(spread / 3),
            margin=number(margin, 3),
            low=number(mean - margin, 3),
            high=number(mean + margin, 3),
            reading=readings[case],
        ),
    )
