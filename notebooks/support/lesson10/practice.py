"""Practice for lesson 10: is the difference real."""

import math

from numpy.random import Generator

from fmlearn.language import tr
from fmlearn.practice import Question, calculate, choose, kind, number, pick, table


@kind(tr("The uncertainty of a recall"))
def margin_of_recall(rng: Generator) -> Question:
    m, r, n = (
        pick(rng, [50, 80, 100, 150, 200]),
        pick(rng, [0.5, 0.6, 0.7, 0.8]),
        pick(rng, [2000, 4000, 5000]),
    )
    k = round(m * r)
    variance = r * (1 - r)
    se = math.sqrt(variance / m)
    stories = [
        tr(
            "A test set has {n} payments, of which {m} are fraud. A detector finds {k} of the frauds.",
            n=n,
            m=m,
            k=k,
        ),
        tr(
            "A study screens {n} people, of whom {m} are ill. The test finds {k} of the ill people.",
            n=n,
            m=m,
            k=k,
        ),
    ]
    return calculate(
        text=pick(rng, stories)
        + "\n\n"
        + tr("How far does Wald's 95% interval reach on each side of the measured recall? Take $z = 1.96$."),
        given={"found": k, "positives": m},
        answer=1.96 * se,
        places=3,
        mistakes=[
            (se, tr("That is one standard error. A 95% interval reaches 1.96 of them on each side.")),
            (
                1.96 * math.sqrt(variance / n),
                tr("You divided by all the samples. Only the positives count in recall."),
            ),
            (2 * 1.96 * se, tr("That is the whole width of the interval. Each side is half of it.")),
        ],
        solution=tr(
            r"""The measured recall is ${k}/{m} = {r}$. It depends only on the {m} positives. So its standard
            error is

            $$\sqrt{{\frac{{{r} \times {rest}}}{{{m}}}}} \approx {se}.$$

            Multiply that by 1.96. The interval reaches about {answer} on each side.""",
            k=k,
            m=m,
            r=r,
            rest=number(1 - r),
            se=number(se, 5),
            answer=number(1.96 * se, 3),
        ),
    )


@kind(tr("McNemar's test by hand"))
def mcnemar_by_hand(rng: Generator) -> Question:
    c = pick(rng, [1, 1, 2])
    b = int(rng.integers(c + 3, 9))
    both, neither = 10 * int(rng.integers(8, 30)), int(rng.integers(9, 25))
    ways = [math.comb(b + c, i) for i in range(c + 1)]
    total = 2 ** (b + c)
    p = 2 * sum(ways) / total
    stories = [
        tr("An old spam filter and a new one are tested on the same messages."),
        tr("An old model and a new one judge the same answers from a chatbot."),
    ]
    counts = table(
        [tr("Samples"), tr("Old is right"), tr("Old is wrong")],
        [(tr("New is right"), both, b), (tr("New is wrong"), c, neither)],
    )
    verdict = (
        tr("That is below 0.05, so the difference is significant.")
        if p < 0.05
        else tr("That is above 0.05, so this test set cannot tell the two apart.")
    )
    return calculate(
        text=pick(rng, stories) + counts + tr("What is the two-tailed p-value of McNemar's test?"),
        given={"b": b, "c": c},
        answer=p,
        places=3,
        mistakes=[
            (
                p / 2,
                tr("That is one tail. Double it, because a result as uneven the other way is as extreme."),
            ),
            (
                2 * ways[-1] / total,
                tr("You counted only this exact result. Add the results that are more uneven."),
            ),
        ],
        solution=tr(
            r"""Only the samples on which the two disagree count: $b = {b}$ and $c = {c}$. Under the null
            hypothesis, these are {tosses} tosses of a fair coin. The tosses have $2^{{{tosses}}} = {total}$
            equally likely results.

            Count the results with a number of heads from 0 up to {c}. There are ${ways} = {tail}$. Double
            that for the other tail:

            $$p = \frac{{2 \times {tail}}}{{{total}}} \approx {answer}.$$

            {verdict}""",
            b=b,
            c=c,
            tosses=b + c,
            total=total,
            ways=" + ".join(map(str, ways)),
            tail=sum(ways),
            answer=number(p, 3),
            verdict=verdict,
        ),
    )


@kind(tr("What the intervals let you claim"))
def read_the_intervals(rng: Generator) -> Question:
    old, gain = int(rng.integers(66, 82)), pick(rng, [-4, -3, -2, 2, 3, 4])
    reach, paired = pick(rng, [5, 6, 7]), abs(gain) + pick(rng, [-1, -1, -1, 1, 2])
    low, high = (gain - paired) / 100, (gain + paired) / 100

    def row(name: str, centre: int, half: int) -> list[str]:
        return [name, *(f"${value / 100:.2f}$" for value in (centre, centre - half, centre + half))]

    rows = [
        row(tr("Old"), old, reach),
        row(tr("New"), old + gain, reach),
        row(tr("New minus old"), gain, paired),
    ]
    stories = [
        tr("Two fraud detectors are tested on the same payments. The table gives 95% intervals for $F_1$."),
        tr(
            "Two screening models are tested on the same patients. The table gives 95% intervals for the AUC."
        ),
    ]
    answer = "new" if low > 0 else "old" if high < 0 else "unknown"
    verdicts = {
        "new": tr("It lies wholly above zero, so the new model is significantly better."),
        "old": tr("It lies wholly below zero, so the old model is significantly better."),
        "unknown": tr(
            "It includes zero, so the difference is not significant. A real difference is still possible."
        ),
    }
    wrong_winner = (
        tr("The interval for the difference includes zero. So luck could explain the measured difference.")
        if answer == "unknown"
        else tr("Look at the sign. The difference is the new model's value minus the old model's.")
    )
    return choose(
        text=pick(rng, stories)
        + table([tr("Model"), tr("Estimate"), tr("From"), tr("To")], rows)
        + tr("The last interval is paired. Which claim do these results support?"),
        given={"gain": gain / 100, "reach": paired / 100},
        options={
            "new": tr("The new model is significantly better."),
            "old": tr("The old model is significantly better."),
            "unknown": tr("We cannot yet tell which is better."),
            "equal": tr("The two have been shown to be equal."),
        },
        answer=answer,
        mistakes={
            "new": wrong_winner,
            "old": wrong_winner,
            "unknown": tr(
                "The separate intervals overlap, but they share their luck. Read the paired interval."
            ),
            "equal": tr(
                "An interval cannot show that two models are equal. It always allows some real difference."
            ),
        },
        solution=tr(
            """Both models were tested on the same samples, so much of the luck cancels in their difference.
            The overlap of their separate intervals therefore settles nothing.

            The interval for the difference runs from ${low}$ to ${high}$. {verdict}""",
            low=number(low),
            high=number(high),
            verdict=verdicts[answer],
        ),
    )
