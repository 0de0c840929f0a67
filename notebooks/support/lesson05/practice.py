"""Practice for lesson 05: one number."""

from numpy.random import Generator

from fmlearn.language import tr
from fmlearn.practice import Question, calculate, choose, kind, number, pick, require, table


@kind(tr("The F-measure from the counts"))
def f_from_counts(rng: Generator) -> Question:
    beta = pick(rng, [0.5, 2, 2, 3])
    tp, fn, fp = 2 * int(rng.integers(4, 16)), 4 * int(rng.integers(1, 7)), int(rng.integers(2, 31))
    require(max(fn, fp) >= 2 * min(fn, fp))

    def f(weight: float) -> float:
        return (1 + weight) * tp / ((1 + weight) * tp + weight * fn + fp)

    stories = [
        tr(
            "A detector stops {tp} frauds and misses {fn}. It also stops {fp} honest payments.",
            tp=tp,
            fn=fn,
            fp=fp,
        ),
        tr(
            "An alarm sounds for {fp} good gears and {tp} cracked ones. It misses {fn} cracks.",
            tp=tp,
            fn=fn,
            fp=fp,
        ),
        tr(
            """A search returns {tp} relevant documents and {fp} useless ones. It fails to return {fn} other
            relevant documents.""",
            tp=tp,
            fn=fn,
            fp=fp,
        ),
    ]
    weight = beta**2
    numerator = (1 + weight) * tp
    return calculate(
        text=pick(rng, stories) + "\n\n" + tr(r"What is its $F_\beta$, with $\beta = {beta}$?", beta=beta),
        given={"tp": tp, "fn": fn, "fp": fp, "beta": beta},
        answer=f(weight),
        places=3,
        mistakes=[
            (f(1 / weight), tr(r"You put $\beta^2$ on the false alarms. It is the weight of the misses.")),
            (f(beta), tr(r"You used $\beta$ as the weight. The weight of a miss is $\beta^2$.")),
            (f(1), tr(r"That is $F_1$. Here a miss weighs $\beta^2$ times as much as a false alarm.")),
        ],
        solution=tr(
            r"""The counts are TP = {tp}, FN = {fn} and FP = {fp}. A miss has the weight $\beta^2 = {weight}$.

            The numerator is $(1 + \beta^2)\,\mathrm{{TP}} = {factor} \times {tp} = {numerator}$. The
            denominator adds the weighted mistakes to that:
            ${numerator} + {weight} \times {fn} + {fp} = {denominator}$.

            So $F_\beta = {numerator}/{denominator} \approx {answer}$.""",
            tp=tp,
            fn=fn,
            fp=fp,
            weight=number(weight),
            factor=number(1 + weight),
            numerator=number(numerator),
            denominator=number(numerator + weight * fn + fp),
            answer=number(f(weight), 3),
        ),
    )


@kind(tr("Cohen's kappa by hand"))
def kappa_by_hand(rng: Generator) -> Question:
    a, m = pick(rng, [10, 20, 30, 40]), pick(rng, [10, 20, 30, 40])
    tp = min(a, m) - int(rng.integers(1, 7))
    fn, fp = a - tp, m - tp
    tn = 100 - a - fp
    accuracy, chance = (tp + tn) / 100, (a * m + (100 - a) * (100 - m)) / 10_000
    kappa = (accuracy - chance) / (1 - chance)
    require(kappa > 0.15 and chance > 0.55)
    stories = [
        tr("A model judges 100 answers from a chatbot. A wrong answer is a positive."),
        tr("A scanner inspects 100 welds. A cracked weld is a positive."),
    ]
    matrix = table(
        [tr("True label"), tr("Predicted positive"), tr("Predicted negative")],
        [(tr("Positive"), tp, fn), (tr("Negative"), fp, tn)],
    )
    return calculate(
        text=pick(rng, stories) + matrix + tr(r"What is Cohen's $\kappa$?"),
        given={"counts": (tp, fn, fp, tn)},
        answer=kappa,
        mistakes=[
            (accuracy, tr("That is the accuracy. Kappa compares it with the accuracy of random guessing.")),
            (
                accuracy - chance,
                tr("That is the gain over guessing. Divide it by the largest possible gain."),
            ),
            (2 * accuracy - 1, tr("You took the guesser's accuracy as 0.5. Work it out from the totals.")),
        ],
        solution=tr(
            r"""The accuracy is $({tp} + {tn})/100 = {accuracy}$. The prevalence is $\pi = {pi}$, and the
            share of positive predictions is $q = {q}$.

            A random guesser with the same $q$ has the accuracy $\pi q + (1 - \pi)(1 - q) = {chance}$. Divide
            the gain over that by the largest possible gain:

            $$\kappa = \frac{{{accuracy} - {chance}}}{{1 - {chance}}} \approx {answer}.$$""",
            tp=tp,
            tn=tn,
            accuracy=accuracy,
            pi=a / 100,
            q=m / 100,
            chance=chance,
            answer=number(kappa, 2),
        ),
    )


@kind(tr("Which metrics favour a lower threshold"))
def lower_the_threshold(rng: Generator) -> Question:
    a, b = pick(rng, [20, 40, 50]), pick(rng, [200, 300, 400])
    tp, fp = a * pick(rng, [4, 5, 6]) // 10, pick(rng, [4, 6, 10])
    gain = pick(rng, [4, 5, 6])
    f_limit, j_limit = (a + fp) / tp, b / a
    band = int(rng.integers(4))
    limits = [0, 1, f_limit, j_limit, j_limit + 5]
    extra = round(gain * rng.uniform(limits[band], limits[band + 1]))
    k = extra / gain
    require(limits[band] + 0.15 < k < limits[band + 1] - 0.15 and f_limit < j_limit)
    names = ["all", "F1 J", "J", "neither"]
    stories = [
        tr("A fraud detector is tested on {a} frauds and {b} honest payments, at two thresholds.", a=a, b=b),
        tr("A screening test is tried on {a} ill people and {b} healthy ones, at two thresholds.", a=a, b=b),
    ]
    verdicts = [
        tr("The ratio is below all three limits, so all three metrics improve."),
        tr("The ratio is above the limit of accuracy only. So $F_1$ and $J$ improve."),
        tr("The ratio is below the limit of $J$ only. So only $J$ improves."),
        tr("The ratio is above all three limits, so no metric improves."),
    ]
    # An option further down the list leaves out one more metric.
    too_many = [
        tr("Accuracy falls. It improves only if you gain more true positives than false alarms."),
        tr("$F_1$ falls. It accepts fewer than $2/F_1 - 1$ false alarms for each true positive."),
        tr("$J$ falls too. It accepts fewer than $B/A$ false alarms for each true positive."),
    ]
    too_few = [
        tr("Accuracy improves too, because you gain more true positives than false alarms."),
        tr("$F_1$ improves too. It accepts up to $2/F_1 - 1$ false alarms for each true positive."),
        tr("$J$ improves. It accepts up to $B/A$ false alarms for each true positive."),
    ]
    rows = [(tr("Strict"), tp, fp), (tr("Lenient"), tp + gain, fp + extra)]
    return choose(
        text=pick(rng, stories)
        + table([tr("Threshold"), "TP", "FP"], rows)
        + tr(
            "You move from the strict threshold to the lenient one. Which of accuracy, $F_1$ and $J$ improve?"
        ),
        given={"a": a, "b": b, "strict": (tp, fp), "lenient": (tp + gain, fp + extra)},
        options={
            "all": tr("All three metrics improve."),
            "F1 J": tr("Only $F_1$ and $J$ improve."),
            "J": tr("Only $J$ improves."),
            "neither": tr("None of the three improves."),
        },
        answer=names[band],
        mistakes={name: too_many[i] if i < band else too_few[i - 1] for i, name in enumerate(names)},
        solution=tr(
            r"""The move gains {gain} true positives, and the false alarms rise by {extra}. The ratio is
            $k = {extra}/{gain} \approx {k}$.

            Accuracy improves if $k < 1$. At the strict threshold $F_1 = {top}/{bottom}$, so $F_1$ improves if
            $k < 2/F_1 - 1 \approx {f_limit}$. Youden's $J$ improves if $k < B/A = {j_limit}$.

            {verdict}""",
            gain=gain,
            extra=extra,
            k=number(k, 2),
            top=2 * tp,
            bottom=a + tp + fp,
            f_limit=number(f_limit, 2),
            j_limit=number(j_limit),
            verdict=verdicts[band],
        ),
    )
