"""Exercises for lesson 11, the Bayes classifier."""

from __future__ import annotations

import numpy as np

from fmlearn.exercises import Calculate, Derive, Implement
from fmlearn.language import tr

posterior = Calculate(
    labels=[tr("Probability of a fault")],
    answer=0.4,
    places=2,
    mistakes=[
        (
            6 / 7,
            tr(
                "You compared the densities alone, as if the classes were equally common. Weight each by its "
                "size."
            ),
        ),
        (
            2 / 3,
            tr(
                "Those are the odds, positives over negatives. The probability is positives over *all* "
                "samples."
            ),
        ),
        (0.6, tr("That is the probability that the gear is healthy.")),
        (
            0.03,
            tr(
                "That is the prior times the density. Divide it by the same product summed over both classes."
            ),
        ),
    ],
    hints=[
        tr(
            "How many faulty gears, and how many healthy ones, do you expect per unit of $x$ at this reading?"
        ),
        tr("They are $A f_+$ and $B f_-$. What share of their total is faulty?"),
    ],
    reasoning=tr(
        "There are 20 × 0.30 = 6 faulty gears to 180 × 0.05 = 9 healthy ones, and 6/15 = 0.4. A "
        "likelihood ratio of 6 is not enough, because the prior odds are 1 to 9."
    ),
)

boundary = Derive(
    symbols="A B mu sigma",
    answer="mu / 2 + sigma**2 * log(B / A) / mu",
    mistakes=[
        ("mu / 2", tr("That is where the two densities cross. The prior term of the log-odds moves it.")),
        (
            "mu / 2 + sigma**2 * log(A / B) / mu",
            tr(
                "Your boundary moves towards the negatives as positives get rarer, so it predicts positive "
                "more often. Check the sign of the prior term."
            ),
        ),
        (
            "mu / 2 + log(B / A) / mu",
            tr(
                r"That holds only for $\sigma = 1$. The LLR is divided by $\sigma^2$, but the prior term is "
                "not."
            ),
        ),
    ],
    hints=[
        tr(r"The boundary is the $x$ at which $\ell$, the prior term plus the LLR, is 0."),
        tr(r"Solve $(\mu x - \mu^2/2)/\sigma^2 = -\log(A/B)$, and note that $-\log(A/B) = \log(B/A)$."),
    ],
    reasoning=tr(
        "The boundary starts midway between the means, and the prior pushes it towards the rarer "
        "class. The push is greatest when the feature is poor, with a large variance or a small gap "
        "between the means."
    ),
)

three_copies = Calculate(
    labels=[tr("True posterior"), tr("Naive Bayes posterior")],
    answer={"true": 4 / 13, "naive": 64 / 73},
    places=2,
    mistakes=[
        (
            {"true": 4 / 13, "naive": 12 / 21},
            tr(
                "You tripled the ratio. The terms that add are *logarithms*, so three copies multiply the "
                "odds by 4 × 4 × 4."
            ),
        ),
        (
            {"true": 4 / 14, "naive": 64 / 74},
            tr("You took the prior odds to be 1 to 10. One positive in ten samples is 1 to 9."),
        ),
        ({"true": 4 / 5, "naive": 64 / 65}, tr("You left out the prior. Start from the odds A/B.")),
        (
            {"true": 4 / 9, "naive": 64 / 9},
            tr("Those are odds. Odds of a to b are a probability of a/(a + b)."),
        ),
        (
            {"true": 4 / 13, "naive": 64 / 793},
            tr("You counted the prior three times too. It enters once, however many features there are."),
        ),
    ],
    hints=[
        tr("Work in odds. Begin with A to B, and multiply by $f_+/f_-$ for each independent feature."),
        tr("There is really one feature, but naive Bayes counts three."),
    ],
    reasoning=tr(
        "The true odds are 4 to 9, a posterior of 0.308. Naive Bayes gets 64 to 9, or 0.877. With no "
        "new information, a sample that is probably negative has become very probably positive."
    ),
)


def _beyond_repair(y: np.ndarray, log_odds: np.ndarray, tau: float) -> int:
    outside = np.abs(log_odds) > np.log(tau / (1 - tau))
    wrong = (log_odds > 0) != (y == 1)
    return np.sum(outside & wrong)


beyond_repair = Implement(
    answer=_beyond_repair,
    cases=[
        (np.array([0]), np.array([5.0]), 0.9),
        (np.array([1, 0]), np.array([-5.0, -5.0]), 0.9),
        (np.array([0, 1, 1]), np.array([1.5, -0.3, 8.0]), 0.9),
        (np.array([0, 0, 1, 1]), np.array([3.0, 6.0, -4.0, 400.0]), 0.99),
        (np.array([0, 1, 0]), np.array([0.2, -0.1, -2.0]), 0.5),
        # On the edge of the zone. Only at tau = 0.5 does every way of finding that edge round alike.
        (np.array([1]), np.array([0.0]), 0.5),
        (np.array([0]), np.array([0.0]), 0.5),
    ],
    mistakes=[
        (
            lambda y, ell, tau: np.sum((np.abs(ell) > tau) & ((ell > 0) != y)),
            tr(
                "You compared log-odds with `tau`, which is a probability. Put the two on the same scale "
                "first."
            ),
        ),
        (
            lambda y, ell, tau: _beyond_repair(y[ell > 0], ell[ell > 0], tau),
            tr(
                "You count only confident false alarms. The model can be just as sure that a sample is "
                "negative."
            ),
        ),
        (
            lambda y, ell, tau: np.sum((ell > 0) != y) - _beyond_repair(y, ell, tau),
            tr("You counted the mistakes *inside* the zone. The second stage can still correct those."),
        ),
        (
            lambda y, ell, tau: np.sum(np.abs(ell) > np.log(tau / (1 - tau))),
            tr("You counted every sample outside the zone. Keep only those that are wrong."),
        ),
        (
            lambda y, ell, tau: _beyond_repair(y, ell, 0.99),
            tr("Your function always asks for 99%. Use the `tau` that it is given."),
        ),
        (
            lambda y, ell, tau: np.sum((np.abs(ell) >= np.log(tau / (1 - tau))) & ((ell > 0) != y)),
            tr("Nearly. A sample whose posterior is exactly `tau` is still inside the zone, so use `>`."),
        ),
    ],
    hints=[
        tr(r"What log-odds go with a posterior of $\tau$? And with $1 - \tau$?"),
        tr(
            r"A sample is outside the zone when $|\ell| > \log(\tau/(1 - \tau))$. Combine that with being "
            "wrong."
        ),
    ],
    reasoning=tr(
        "The zone is an interval of log-odds centred on 0. However good the second stage is, the "
        "paper's classifier makes at least this many mistakes."
    ),
)
