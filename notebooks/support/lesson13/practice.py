"""Practice for lesson 13: the F-optimal boundary."""

from numpy.random import Generator

from fmlearn.language import tr
from fmlearn.practice import Question, calculate, choose, kind, number, pick, require, table


@kind(tr("When a cell should join the region"))
def break_even_share(rng: Generator) -> Question:
    tp, fn, fp = pick(rng, [10, 15, 20, 30, 40]), pick(rng, [5, 10, 15, 20]), pick(rng, [4, 8, 12, 25])
    beta = pick(rng, [1, 2, 2, 0.5])
    weight = beta**2
    numerator = (1 + weight) * tp
    denominator = numerator + weight * fn + fp
    f = numerator / denominator
    mistakes = [
        (f, tr(r"That is $F_\beta$ itself. Divide it by $1 + \beta^2$.")),
        (
            0.5,
            tr(
                "That is the threshold for accuracy. The threshold for $F$ depends on the present value of $F$."
            ),
        ),
    ]
    if beta != 1:
        mistakes.append((f / 2, tr(r"Halving is the rule for $F_1$. In general, divide by $1 + \beta^2$.")))
    stories = [
        tr("A detector of faulty gears has TP = {tp}, FN = {fn} and FP = {fp}.", tp=tp, fn=fn, fp=fp),
        tr("A detector of fraud has TP = {tp}, FN = {fn} and FP = {fp}.", tp=tp, fn=fn, fp=fp),
    ]
    return calculate(
        text=tr(
            r"""{story} You may add one more small cell to its positive region. Above what share of positives
            does the cell raise $F_\beta$, with $\beta = {beta}$?""",
            story=pick(rng, stories),
            beta=beta,
        ),
        given={"tp": tp, "fn": fn, "fp": fp, "beta": beta},
        answer=f / (1 + weight),
        places=3,
        mistakes=mistakes,
        solution=tr(
            r"""With $\beta^2 = {weight}$, the present value is
            $F_\beta = {numerator}/{denominator} \approx {f}$.

            Take a cell of $m$ samples, of which a share $p$ are positive. It adds ${factor}\,pm$ to the
            numerator, and $m$ to the denominator. The fraction rises if the ratio of these additions,
            ${factor}\,p$, is above $F_\beta$.

            So $p$ must be above ${f}/{factor} \approx {answer}$.""",
            weight=number(weight),
            numerator=number(numerator),
            denominator=number(denominator),
            f=number(f),
            factor=number(1 + weight),
            answer=number(f / (1 + weight), 3),
        ),
    )


@kind(tr("Differentiating a functional"))
def functional_derivative(rng: Generator) -> Question:
    i, j = rng.choice(range(2, 10), 2, replace=False).tolist()
    # The signs with which TP and FP enter the functional, once FN and TN have been replaced.
    first, second, plus, minus, story = pick(
        rng,
        [
            ("FN", "FP", -1, 1, tr("A bank counts its total cost $G$.")),
            ("TP", "TN", 1, -1, tr("A factory counts its total reward $G$ for correct predictions.")),
            ("TP", "FP", 1, 1, tr("A clinic counts the hours $G$ that it spends on positive predictions.")),
            (
                "FN",
                "TN",
                -1,
                -1,
                tr(
                    "An office counts the minutes $G$ that it spends on mail that its spam filter lets through."
                ),
            ),
        ],
    )

    def formula(p: int, m: int) -> str:
        return rf"\delta(u)\,[{p * i}\,A f_+ {'+' if m > 0 else '-'} {j}\,B f_-]"

    signs = {f"{p} {m}": (p, m) for p in (1, -1) for m in (1, -1)}
    about_positives = {
        "TP": tr(r"Raising $u$ adds true positives, so TP has the derivative $\delta(u)\,A f_+$."),
        "FN": tr(r"FN is $A$ minus TP, so it has the derivative $-\delta(u)\,A f_+$."),
    }[first]
    about_negatives = {
        "FP": tr(r"Raising $u$ adds false positives, so FP has the derivative $\delta(u)\,B f_-$."),
        "TN": tr(r"TN is $B$ minus FP, so it has the derivative $-\delta(u)\,B f_-$."),
    }[second]
    return choose(
        text=tr(
            """{story} With the smoothed counts, it is a functional of the level-set function $u$:

            $$G = {functional}.$$

            The positive region is where $u > 0$. What is the functional derivative $G'(u)$?""",
            story=story,
            functional=rf"{i}\,\mathrm{{{first}}} + {j}\,\mathrm{{{second}}}",
        ),
        given={
            "weights": {first: i, second: j},
            "options": {name: (p * i, m * j) for name, (p, m) in signs.items()},
        },
        options={name: f"${formula(*pair)}$" for name, pair in signs.items()},
        answer=f"{plus} {minus}",
        mistakes={
            name: tr("Both signs are wrong. That is $-G'(u)$, the direction in which $G$ falls.")
            if (p, m) == (-plus, -minus)
            else tr("Check the sign of the positives' term. {fact}", fact=about_positives)
            if p != plus
            else tr("Check the sign of the negatives' term. {fact}", fact=about_negatives)
            for name, (p, m) in signs.items()
        },
        solution=tr(
            """Differentiate one count at a time. {positives} {negatives}

            Multiply the first by {i} and the second by {j}, and add them:

            $$G'(u) = {formula}.$$""",
            positives=about_positives,
            negatives=about_negatives,
            i=i,
            j=j,
            formula=formula(plus, minus),
        ),
    )


@kind(tr("The best region from four cells"))
def best_region(rng: Generator) -> Question:
    size = pick(rng, [10, 20])
    shares = [pick(rng, choices) for choices in ([0.7, 0.8, 0.9], [0.4, 0.6, 0.7], [0.3, 0.4], [0.1, 0.2])]
    require(shares[0] > shares[1] > shares[2])
    positives = [round(size * share) for share in shares]
    a = sum(positives)
    f1 = [2 * sum(positives[:k]) / (a + k * size) for k in range(1, 5)]
    best, bayes = f1.index(max(f1)), sum(share > 0.5 for share in shares) - 1
    require(best != bayes and sorted(f1)[-1] - sorted(f1)[-2] > 0.003)
    letters = rng.permutation(list("PQRS")).tolist()
    rows = sorted((letter, count, size - count) for letter, count in zip(letters, positives, strict=True))
    working = [
        (", ".join(letters[:k]), sum(positives[:k]), k * size, number(f1[k - 1], 3)) for k in range(1, 5)
    ]
    stories = [
        tr("Two yes-or-no features put each payment in one of four cells. A fraud is a positive."),
        tr("Two yes-or-no symptoms put each patient in one of four cells. An ill patient is a positive."),
    ]
    return calculate(
        text=pick(rng, stories)
        + table([tr("Cell"), tr("Positives"), tr("Negatives")], rows)
        + tr(
            "The positive region may be any set of these cells. What is the highest $F_1$ that it can reach?"
        ),
        given={"cells": [row[1:] for row in rows]},
        answer=f1[best],
        places=3,
        mistakes=[
            (
                f1[bayes],
                tr("""That is the Bayes classifier's region. A cell with fewer than half positives still raises
                $F_1$, if its share is above $F_1/2$."""),
            ),
            (
                f1[3],
                tr(
                    "That region holds every cell. Leave out any cell whose share of positives is below $F_1/2$."
                ),
            ),
        ],
        solution=tr(
            """By the threshold theorem, the best region holds the cells with the highest shares of positives.
            So add the cells in that order. There are $A = {a}$ positives. With $M$ positive predictions,
            $F_1$ is twice TP, divided by $A + M$. {working} The highest $F_1$ is {answer}. As a check, half
            of it is about {half}, and the region holds just the cells whose share is above that.""",
            a=a,
            working=table([tr("Region"), "TP", "$M$", "$F_1$"], working),
            answer=number(f1[best], 3),
            half=number(f1[best] / 2, 3),
        ),
    )
