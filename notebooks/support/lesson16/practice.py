"""Practice for lesson 16: when features depend on each other."""

from numpy.random import Generator

from fmlearn.language import tr
from fmlearn.practice import Question, calculate, choose, kind, number, pick, require, table


@kind(tr("The variance that a parent leaves"))
def residual_variance(rng: Generator) -> Question:
    parent, child = pick(rng, [1, 2, 4, 5]), pick(rng, [2, 3, 4, 5, 10])
    rho = pick(rng, [0.3, 0.4, 0.6, 0.7, 0.8, 0.9])
    slope, variance, cross = rho * child / parent, child**2 * (1 - rho**2), 2 * rho * parent * child
    stories = [
        tr(
            """Among healthy gears, a tree predicts the energy $x_j$ in one band from the energy $x_i$ in
            another."""
        ),
        tr("Among ill patients, a tree predicts one blood level $x_j$ from another, $x_i$."),
        tr("Among spam messages, a tree predicts the number of links $x_j$ from the length $x_i$."),
    ]
    return calculate(
        text=tr(
            r"""{story} The standard deviations are $\sigma_i = {parent}$ and $\sigma_j = {child}$, and the
            correlation is $\rho = {rho}$. A line with the slope $a$ leaves a residual whose variance is

            $$v(a) = \sigma_j^2 - 2a\,\rho\,\sigma_i\sigma_j + a^2\sigma_i^2.$$

            What is that variance at the best slope?""",
            story=pick(rng, stories),
            parent=parent,
            child=child,
            rho=rho,
        ),
        given={"parent": parent, "child": child, "rho": rho},
        answer=variance,
        mistakes=[
            (slope, tr("That is the best slope $a$. Now substitute it into $v$.")),
            (
                child**2 * rho**2,
                tr("That is the variance that the parent explains. The residual has the rest."),
            ),
            (
                child**2 * (1 - rho),
                tr(r"You took away a share $\rho$ of the variance. The parent explains a share $\rho^2$."),
            ),
        ],
        solution=tr(
            r"""Put in the numbers, to get $v(a) = {square} - {cross}\,a + {curve}\,a^2$.

            Its derivative is $-{cross} + {twice}\,a$. That is zero at $a = {slope}$.

            Substitute this slope, and you get $v = {variance}$. It agrees with the general result,
            $\sigma_j^2\,(1 - \rho^2) = {square} \times {left}$.""",
            square=child**2,
            cross=number(cross),
            curve=parent**2,
            twice=2 * parent**2,
            slope=number(slope),
            variance=number(variance),
            left=number(1 - rho**2),
        ),
    )


@kind(tr("Growing a Chow-Liu tree"))
def best_tree(rng: Generator) -> Question:
    a, b, c, d = rng.permutation(list("abcd")).tolist()
    ab, ac, bc, ad, bd, cd = ("".join(sorted(pair)) for pair in (a + b, a + c, b + c, a + d, b + d, c + d))
    # Three features form a loop of strong edges. The fourth has only negative correlations.
    rho = {
        ab: pick(rng, [0.85, 0.9]),
        ac: pick(rng, [0.75, 0.8]),
        bc: pick(rng, [0.65, 0.7]),
        ad: pick(rng, [-0.3, -0.35]),
        bd: pick(rng, [-0.2, -0.25]),
        cd: pick(rng, [-0.5, -0.55, -0.6]),
    }
    trees = {"best": [ab, ac, cd], "loop": [ab, ac, bc], "signed": [ab, ac, bd], "least": [bd, ad, cd]}
    stories = [
        tr("Four sensors on a gearbox give the features a, b, c and d."),
        tr("Four blood tests give the features a, b, c and d."),
        tr("A fraud detector has the four features a, b, c and d."),
    ]
    return choose(
        text=tr(
            """{story} The table gives their correlations, which are the same in both classes.
            {table}
            Which edges does tree-augmented naive Bayes choose?""",
            story=pick(rng, stories),
            table=table([tr("Edge"), r"$\rho$"], sorted(rho.items())),
        ),
        given={"rho": rho, "trees": trees},
        options={name: ", ".join(sorted(edges)) for name, edges in trees.items()},
        answer="best",
        mistakes={
            "loop": tr(
                "Those are the three strongest edges, but they form a loop and leave one feature out."
            ),
            "signed": tr(
                r"You ranked the edges by $\rho$. The information depends on $\rho^2$, so ignore the sign."
            ),
            "least": tr("That is the tree with the least information. We want the one with the most."),
        },
        solution=tr(
            r"""An edge's information is $-\tfrac12\log(1 - \rho^2)$, which grows with $|\rho|$. So we can compare
            the edges by $|\rho|$.

            Start from {a}. Its strongest edge is {ab}, so add that. The strongest edge to a new feature is now
            {ac}, so add that too.

            The edge {bc} would close a loop. Only {d} is still unconnected, and its strongest edge is {cd}, with
            $|\rho| = {size}$.""",
            a=a,
            d=d,
            ab=ab,
            ac=ac,
            bc=bc,
            cd=cd,
            size=-rho[cd],
        ),
    )


@kind(tr("The log-odds of generalized naive Bayes"))
def fourth_corner(rng: Generator) -> Question:
    low, first, second = (int(value) for value in rng.integers(-5, 6, size=3))
    answer, unbased, reversed_step = first + second - low, first + second, second - first + low
    require(len({answer, unbased, reversed_step}) == 3)
    stories = [
        tr("A generalized naive Bayes model finds faults from two sensor readings, $x_1$ and $x_2$."),
        tr("A generalized naive Bayes model screens patients by two test results, $x_1$ and $x_2$."),
    ]
    return calculate(
        text=tr(
            r"""{story} The table gives its log-odds $\ell$ at three points.
            {table}
            What must $\ell$ be at $x_1 = 1$ and $x_2 = 1$?""",
            story=pick(rng, stories),
            table=table(["$x_1$", "$x_2$", r"$\ell$"], [(-1, -1, low), (1, -1, first), (-1, 1, second)]),
        ),
        given={"points": [(-1, -1), (1, -1), (-1, 1)], "log_odds": [low, first, second]},
        answer=answer,
        places=0,
        mistakes=[
            (
                unbased,
                tr(
                    "You added the last two rows. That includes the first row once too often, so subtract it."
                ),
            ),
            (
                reversed_step,
                tr("You applied the effect of $x_1$ backwards. It goes from $-1$ to 1 in both cases."),
            ),
        ],
        solution=tr(
            r"""The model is additive: $\ell = h_1(x_1) + h_2(x_2)$. So the effect of $x_1$ cannot depend on $x_2$.

            In the first two rows, $x_1$ goes from $-1$ to 1, and $\ell$ goes from ${low}$ to ${first}$. That is a
            change of ${step}$.

            The same change applies to the third row. So $\ell(1, 1) = {second} {step} = {answer}$.""",
            low=low,
            first=first,
            second=second,
            step=f"{first - low:+d}",
            answer=answer,
        ),
    )
