"""Practice for lesson 11: the Bayes classifier."""

import math
from typing import Any

from numpy.random import Generator

from fmlearn.language import tr
from fmlearn.practice import Figure, Question, calculate, kind, number, pick, require
from fmlearn.views.style import SERIES


@kind(tr("A posterior from two densities"))
def posterior_from_densities(rng: Generator) -> Question:
    a, b = pick(rng, [10, 20, 30, 40]), pick(rng, [60, 80, 100, 150])
    x = pick(rng, [3, 4, 5])
    # Two triangular densities. Their areas are 1, and their heights at whole x fall on the grid.
    peak_plus, peak_minus = x + pick(rng, [0, 1, 2, 3]), x - pick(rng, [1, 2, 3])
    plus, minus = (4 - (peak_plus - x)) / 16, (4 - (x - peak_minus)) / 16
    require(plus != minus and a * plus != b * minus)
    answer = a * plus / (a * plus + b * minus)

    def draw(ax: Any) -> None:
        for peak, label, style in [(peak_plus, "$f_+$", SERIES[0]), (peak_minus, "$f_-$", SERIES[1])]:
            ax.plot([peak - 4, peak, peak + 4], [0, 0.25, 0], label=label, **style)
        ax.set(xlabel=tr("feature x"), xticks=range(x - 4, x + 5), xlim=(x - 4, x + 4))
        ax.set(ylabel=tr("density"), ylim=(0, 0.32))
        ax.set_yticks([step / 16 for step in range(5)], ["0", "1/16", "2/16", "3/16", "4/16"])
        ax.grid()
        ax.legend(loc="upper center", ncols=2)

    stories = [
        tr(
            """A factory has {a} faulty gears for every {b} healthy ones. A faulty gear is a positive. The
            figure shows the density of a reading $x$ in each class. A gear has $x = {x}$.""",
            a=a,
            b=b,
            x=x,
        ),
        tr(
            """A clinic sees {a} ill patients for every {b} healthy ones. An ill patient is a positive. The
            figure shows the density of a test result $x$ in each class. A patient has $x = {x}$.""",
            a=a,
            b=b,
            x=x,
        ),
    ]
    up, down = round(16 * plus), round(16 * minus)
    return calculate(
        text=pick(rng, stories) + "\n\n" + tr("What is the posterior probability of the positive class?"),
        figure=Figure(
            draw,
            alt=tr(
                "At x = {x}, the density of the positives is {up}/16, and that of the negatives is {down}/16.",
                x=x,
                up=up,
                down=down,
            ),
        ),
        given={"a": a, "b": b, "x": x, "peaks": (peak_plus, peak_minus)},
        answer=answer,
        places=3,
        mistakes=[
            (
                plus / (plus + minus),
                tr("You left out the prior. Multiply each density by the size of its class."),
            ),
            (
                a * plus / (b * minus),
                tr("Those are the odds. Divide by all the samples at $x$, of both classes."),
            ),
            (a / (a + b), tr("That is the prior. The posterior also uses the two densities at $x$.")),
        ],
        solution=tr(
            r"""At $x = {x}$, the figure gives $f_+ = {up}/16$ and $f_- = {down}/16$. Multiply each density by
            the size of its class. The posterior is the positives' share of the total, and the 16 cancels:

            $$\frac{{{a} \times {up}}}{{{a} \times {up} + {b} \times {down}}} \approx {answer}.$$""",
            x=x,
            up=up,
            down=down,
            a=a,
            b=b,
            answer=number(answer, 3),
        ),
    )


@kind(tr("Finding the Bayes boundary"))
def bayes_boundary(rng: Generator) -> Question:
    mu, variance, ratio = pick(rng, [2, 3, 4, 5]), pick(rng, [2, 3, 4]), pick(rng, [2, 3, 4, 5, 9])
    log = math.log(ratio)
    shift = variance * log / mu
    stories = [
        tr(
            """The vibration $x$ of a faulty gear is normal with mean {mu}. For a healthy gear, it is normal
            with mean 0. There are {ratio} healthy gears for each faulty one.""",
            mu=mu,
            ratio=ratio,
        ),
        tr(
            """A blood test's result $x$ is normal with mean {mu} in ill people. In healthy people, it is
            normal with mean 0. There are {ratio} healthy people for each ill one.""",
            mu=mu,
            ratio=ratio,
        ),
    ]
    return calculate(
        text=tr(
            r"""{story} Both classes have the variance $\sigma^2 = {variance}$. The log-odds are

            $$\ell(x) = \log\frac{{A}}{{B}} + \frac{{\mu x - \mu^2/2}}{{\sigma^2}}.$$

            The positives are the rarer class. Their mean is $\mu$, and there are $A$ of them for every $B$
            negatives. At which $x$ is the Bayes boundary? Take $\log {ratio} = {log}$.""",
            story=pick(rng, stories),
            variance=variance,
            ratio=ratio,
            log=number(log, 4),
        ),
        given={"mu": mu, "variance": variance, "ratio": ratio},
        answer=mu / 2 + shift,
        mistakes=[
            (mu / 2, tr("That is halfway between the means. The prior term moves the boundary from there.")),
            (mu / 2 - shift, tr(r"Check the sign of $\log(A/B)$. Positives are rarer, so it is below zero.")),
            (mu / 2 + log / mu, tr(r"You left out the variance. Multiply both terms by $\sigma^2$.")),
        ],
        solution=tr(
            r"""The boundary is where $\ell = 0$. The prior term is $\log(1/{ratio}) = -{log}$, so the second
            term must be ${log}$:

            $$\frac{{{mu}x - {half}}}{{{variance}}} = {log}.$$

            Multiply by {variance} and add {half}, which gives ${mu}x \approx {total}$. So
            $x \approx {answer}$.""",
            ratio=ratio,
            log=number(log, 4),
            mu=mu,
            half=number(mu**2 / 2),
            variance=variance,
            total=number(variance * log + mu**2 / 2, 3),
            answer=number(mu / 2 + shift, 2),
        ),
    )


@kind(tr("Naive Bayes with a repeated feature"))
def repeated_feature(rng: Generator) -> Question:
    b, ratio, copies = pick(rng, [3, 4, 5, 9, 19]), pick(rng, [2, 3, 4, 5]), pick(rng, [2, 3])
    require(ratio != b and ratio**copies != ratio * copies)
    product = ratio**copies
    stories = [
        tr(
            """An office gets {b} real letters for each spam message. A certain word is {ratio} times as
            likely in spam as in a real letter. A message contains that word.""",
            b=b,
            ratio=ratio,
        ),
        tr(
            """A shop gets {b} honest orders for each fraud. A new address is {ratio} times as likely in a
            fraud as in an honest order. An order has a new address.""",
            b=b,
            ratio=ratio,
        ),
    ]
    return calculate(
        text=pick(rng, stories)
        + "\n\n"
        + tr(
            """By accident, this one feature fills {copies} identical columns of the table. There are no other
            features. What posterior does naive Bayes report for the rarer class?""",
            copies=copies,
        ),
        given={"b": b, "ratio": ratio, "copies": copies},
        answer=product / (product + b),
        places=3,
        mistakes=[
            (
                ratio / (ratio + b),
                tr("That is the true posterior. Naive Bayes counts each copy as new evidence."),
            ),
            (
                ratio * copies / (ratio * copies + b),
                tr("You added the likelihood ratios. Their logarithms add, so the ratios multiply."),
            ),
            (product / (product + 1), tr("You left out the prior. Start from the odds $A/B$.")),
        ],
        solution=tr(
            r"""The prior odds are 1 to {b}. Naive Bayes treats the columns as independent, so each one
            multiplies the odds by {ratio}. Together they multiply them by ${ratio}^{copies} = {product}$.

            The odds become {product} to {b}. So it reports ${product}/({product} + {b}) \approx {answer}$.
            The true posterior counts the feature once, and is only about {true}.""",
            b=b,
            ratio=ratio,
            copies=copies,
            product=product,
            answer=number(product / (product + b), 3),
            true=number(ratio / (ratio + b), 3),
        ),
    )
