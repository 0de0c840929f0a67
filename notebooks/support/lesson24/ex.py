"""Exercises for lesson 24, on planning a test set."""

from __future__ import annotations

from fmlearn.exercises import Calculate, Choose, Derive, Implement
from fmlearn.language import tr

fraud_budget = Calculate(
    labels=[tr("Frauds needed"), tr("Payments to label")],
    answer={"positives": 246, "labels": 49_200},
    tolerance=0.01,
    mistakes=[
        (
            {"positives": 62, "labels": 12_400},
            tr("You used the interval's whole width of 0.1. The margin is the distance each way."),
        ),
        ({"positives": 245, "labels": 49_000}, tr("Round up: 245 positives would fall just short.")),
        (
            {"positives": 385, "labels": 77_000},
            tr("That is the cautious plan for a recall of 0.5. Here you expect 0.8, which varies less."),
        ),
        (
            {"positives": 246, "labels": 246},
            tr(
                "Those would have to be all frauds. You do not know which payments are, until they are "
                "labelled."
            ),
        ),
    ],
    hints=[
        tr(r"Work out $1.96^2 \times 0.8 \times 0.2 / 0.05^2$."),
        tr("Each fraud comes with 199 honest payments. Multiply the rounded number of frauds by 200."),
    ],
    reasoning=tr(
        "It takes 245.9 frauds, so 246, and they are scattered among some 49,200 payments. At a "
        "minute each, that is about five months of one person's working time."
    ),
)

smallest_gain = Derive(
    symbols="q n",
    ranges={"n": (100, 5000)},
    answer="2.8 * sqrt(q / n)",
    mistakes=[
        (
            "1.96 * sqrt(q / n)",
            tr("A gain of that size is detected only half the time. The power must be 80%."),
        ),
        ("sqrt(q / n)", tr("That is the standard error. How many of them must the gain be?")),
        ("2.8**2 * q / n", tr("That is the square of the gain.")),
    ],
    hints=[
        tr("The true gain must be 2.8 standard errors."),
        tr("The mean of $n$ rows, each with variance $q$, has variance $q/n$."),
    ],
    reasoning=tr(
        "With 500 rows, and models that differ on a tenth of them, it is 0.04. If you hope for one "
        "point, you know before labelling anything that this test set will probably not show it."
    ),
)


def _effective_rows(groups: int, size: int, rho: float) -> float:
    return groups * size / (1 + (size - 1) * rho)


effective_rows = Implement(
    answer=_effective_rows,
    cases=[(100, 2, 0.25), (20, 50, 0.1), (30, 10, 1.0), (30, 10, 0.0), (7, 1, 0.6)],
    mistakes=[
        (
            lambda groups, size, rho: groups * size / (1 + size * rho),
            tr(
                "A row has `size - 1` others in its group, not `size`. Groups of one have a design effect of "
                "1."
            ),
        ),
        (
            lambda groups, size, rho: groups * size * (1 + (size - 1) * rho),
            tr(
                "That is how many you would need. For the effective sample size, divide by the design effect."
            ),
        ),
        (
            lambda groups, size, rho: groups * size / (1 + (groups - 1) * rho),
            tr(
                "The $g$ of the design effect is the number of rows in a group, `size`, not the number of "
                "groups."
            ),
        ),
        (
            lambda groups, size, rho: groups / (1 + (size - 1) * rho),
            tr("Start from the number of rows, which is `groups * size`."),
        ),
    ],
    hints=[
        tr("Count the rows, and then work out the design effect."),
        tr("Check the extremes. With `rho` 0 every row counts, and with `rho` 1 only the groups do."),
    ],
    reasoning=tr(
        "Twenty users with 50 messages each, at a correlation of only 0.1, count as 169 rows and not "
        "1,000. However much they write, they will never count as more than 20/0.1 = 200. Find more "
        "users."
    ),
)

which_targets = Choose(
    answer="precision only",
    mistakes=[
        (
            "both",
            tr(
                "That is what the labelled rows say as they stand. But each death in the lowest band stands "
                "for 20 people, and each in the next for 8."
            ),
        ),
        (
            "recall only",
            tr(
                "The rows with the largest weights are not flagged. So they add misses, which lower the "
                "recall, and they do not affect the precision."
            ),
        ),
        (
            "neither",
            tr(
                "Weighting lowers the precision too, but work it out: the two flagged bands have weights of "
                "4 and 1."
            ),
        ),
    ],
    hints=[
        tr("Multiply each band's counts by its weight. The last two bands are the flagged people."),
        tr("Recall is the weighted deaths in the last two bands, over the weighted deaths in all four."),
    ],
    reasoning=tr(
        "The flagged deaths stand for 72 × 4 + 165 = 453, and the missed ones for 5 × 20 + 27 × 8 = "
        "316. So the recall is 453/769 = 0.59, where the raw counts say 0.88. The flagged people "
        "stand for 258 × 4 + 235 = 1,267, so the precision is 0.36. Before you decide, get an "
        "interval for each, with `sample_weight=`."
    ),
)
