"""Exercises for lesson 16, when features depend on each other."""

from __future__ import annotations

from itertools import combinations
from typing import Any

import numpy as np

from fmlearn.exercises import Calculate, Choose, Construct, Derive
from fmlearn.language import tr

link_worth = Calculate(
    labels=[tr("Information of the edge")],
    answer=-np.log(0.36) / 2,
    places=3,
    mistakes=[
        (
            0,
            tr("You let the two correlations cancel. Find each class's information first, and then average."),
        ),
        (
            -np.log(0.36),
            tr("That is twice too large. Keep the factor ½, and weight each class by its share."),
        ),
        (-np.log10(0.36) / 2, tr("You used logarithms to base 10. Use natural ones, as `np.log` does.")),
        (np.log(0.36) / 2, tr("You lost the minus sign. An edge can never lower the training likelihood.")),
    ],
    hints=[
        tr(r"Work out $-\tfrac12\log(1 - \rho^2)$ for each class. Does the sign of $\rho$ matter?"),
        tr(r"In both classes $1 - \rho^2 = 0.36$, and each class has weight ½."),
    ],
    reasoning=tr(
        "Each class gains −½ log 0.36 = 0.511, so the average is 0.511 too. With the classes pooled "
        "the features could look uncorrelated, but each class has its own slope, and in each the "
        "edge is strong."
    ),
)


def _not_the_best_tree(answer: Any) -> str | None:
    possible = ["".join(pair) for pair in combinations("abcd", 2)]
    given = list(answer) if np.iterable(answer) else []
    edges = {"".join(sorted(filter(str.isalpha, str(edge).lower()))) for edge in given}
    if len(given) != 3 or len(edges) != 3 or not edges <= set(possible):
        return tr("Give three different edges from `{possible}`.", possible=possible)
    if set("".join(edges)) != set("abcd"):
        return tr("Those edges make a loop, and leave one feature out. A tree must reach all four.")
    if "cd" not in edges:
        return tr("There is a better edge for d. A negative correlation is as informative as a positive one.")
    if edges != {"ab", "ac", "cd"}:
        return tr(
            "That is a tree, but swapping one of its edges would raise its information. Look again at a, "
            "b and c."
        )
    return None


grow_a_tree = Construct(
    answer=["ab", "ac", "cd"],
    fault=_not_the_best_tree,
    mistakes=[
        (["ab", "ac", "bc"], "make a loop"),
        (["ab", "ac", "bd"], "negative correlation"),
        (["ab", "bc", "cd"], "would raise its information"),
    ],
    hints=[
        tr(r"Information grows with $\rho^2$, so you can rank the edges without taking any logarithms."),
        tr("Start from a. At each step, look only at edges from a feature in your tree to one outside it."),
    ],
    reasoning=tr(
        "From a we take b (0.9) and then c (0.8). The edge bc is the next most informative, but it "
        "would close a loop. That leaves d, whose strongest correlation is with c."
    ),
)

vote_weight = Derive(
    counts="d",
    symbols="d rho",
    answer="1 / (1 + (d - 1) * rho)",
    mistakes=[
        (
            "1 / (1 + rho)",
            tr("That is the weight for two features. Here each has $d - 1$ others repeating it."),
        ),
        ("1 / d", tr(r"That is right for exact copies, $\rho = 1$. At $\rho = 0$ the weight should be 1.")),
        ("1 / (1 + d * rho)", tr("You paired each feature with itself too. It has only $d - 1$ partners.")),
        ("1 + (d - 1) * rho", tr("That is how much naive Bayes exaggerates. The weight must undo it.")),
        (
            "1 / (d + d * (d - 1) * rho)",
            tr(
                "You divided by the sum's true variance. Naive Bayes had already divided by $d$, so take the "
                "ratio."
            ),
        ),
        (
            "1 / (1 + (d - 1) * rho / 2)",
            tr(r"You counted each pair once. It adds $2\rho$ to the variance of the sum, as in lesson 11."),
        ),
    ],
    hints=[
        tr(
            "The sum has mean $dm$ or 0 whatever the correlation, and its LLR is inversely proportional "
            "to its variance. What does naive Bayes take that variance to be?"
        ),
        tr(
            "The variance of a sum adds up every entry of the covariance matrix: $d$ ones, and $d(d - "
            r"1)$ times $\rho$."
        ),
    ],
    reasoning=tr(
        r"Naive Bayes takes the variance of the sum to be $d$, and it is really $d + d(d - 1)\rho$. "
        "The weight is their ratio. However many features there are, together they give as much "
        r"information as at most $1/\rho$ independent ones."
    ),
)

choose_a_model = Choose(
    answer="tree",
    mistakes=[
        (
            "naive",
            tr(
                "Naive Bayes sees only each sensor's mean and spread, and those are the same in both classes."
            ),
        ),
        (
            "generalized",
            tr(
                "Its log-odds are a sum of one function for each sensor, so they cannot depend on whether "
                "the two agree."
            ),
        ),
    ],
    hints=[
        tr("Could you tell the classes apart from a histogram of either sensor?"),
        tr("Which model has a number that describes two features at once, separately for each class?"),
    ],
    reasoning=tr(
        "The fault shows only as a change of slope, which the tree fits for each class, and there "
        "are plenty of samples to fit it. Giving a simpler model the difference of the sensors as a "
        "feature would also work."
    ),
)
