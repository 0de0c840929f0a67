"""Exercises for lesson 25, subgroups and shift."""

from __future__ import annotations

import numpy as np

from fmlearn.exercises import Calculate, Choose, Derive, Implement
from fmlearn.language import tr

same_mix = Calculate(
    labels=[tr("Women's recall")],
    answer=(164 * 9 / 111 + 160 * 68 / 143 + 117 * 235 / 240) / 441,
    places=2,
    mistakes=[
        (312 / 494, tr("That is the women's recall with their own mix of ages. Weight by the men's deaths.")),
        (
            (9 / 111 + 68 / 143 + 235 / 240) / 3,
            tr("You gave the three bands equal weights. The men's deaths are not spread equally over them."),
        ),
        (
            (111 * 21 / 164 + 143 * 122 / 160 + 240) / 494,
            tr(
                "That is the men's recall with the women's mix. It is a fair comparison too, but the other "
                "way round."
            ),
        ),
    ],
    hints=[
        tr("Take the recalls from the women's rows, and the numbers of deaths from the men's."),
        tr(
            "Of 164 deaths under 70, the women's recall would find 164 × 9/111. Add the other bands, and "
            "divide by 441."
        ),
    ],
    reasoning=tr(
        "The women's recalls would find 13.3 + 76.1 + 114.6 of 441 deaths, which is 0.46, against "
        "the men's 0.59. The women were 4 percentage points higher, and are now 13 lower. At a given "
        "age a woman's risk is lower, so she less often reaches the threshold."
    ),
)

forced_fpr = Derive(
    symbols="PPV TPR prevalence",
    answer="TPR * prevalence / (1 - prevalence) * (1 - PPV) / PPV",
    mistakes=[
        (
            "TPR * prevalence / (1 - prevalence) * PPV / (1 - PPV)",
            tr(
                "The odds of the precision are upside down. A higher precision must allow fewer false alarms."
            ),
        ),
        (
            "TPR * prevalence * (1 - PPV) / PPV",
            tr("That is the false alarms' share of everyone. The FPR is their share of the negatives."),
        ),
        ("TPR * (1 - PPV) / PPV", tr("That holds only at a prevalence of a half. Keep the prior odds.")),
    ],
    hints=[
        tr("Start from the equation above, and multiply both sides by the FPR."),
        tr("Then divide both sides by the odds of the precision."),
    ],
    reasoning=tr(
        "With precision and recall fixed, the FPR is proportional to the group's prior odds. Those "
        "are 0.054 under 70 and 0.39 from 70 on, so older survivors would be flagged about seven "
        "times as often."
    ),
)


def _moved(s: np.ndarray, old: float, new: float) -> np.ndarray:
    factor = (new / (1 - new)) / (old / (1 - old))
    odds = factor * s / (1 - s)
    return odds / (1 + odds)


moved = Implement(
    answer=_moved,
    cases=[
        (np.array([0.25]), 0.1, 0.25),
        (np.array([0.1, 0.5, 0.9]), 0.5, 0.02),
        (np.array([0.01, 0.3, 0.99]), 0.3, 0.3),
    ],
    mistakes=[
        (
            lambda s, old, new: s * new / old,
            tr("You scaled the probability, which can pass 1. Scale the odds."),
        ),
        (
            lambda s, old, new: _moved(s, old, new) / (1 - _moved(s, old, new)),
            tr("Those are the new odds. Turn them back into a probability."),
        ),
        (
            lambda s, old, new: _moved(s, new, old),
            tr("You moved the wrong way. If positives become more common, every risk should rise."),
        ),
        (
            lambda s, old, new: s * new / (s * new + (1 - s) * old),
            tr("Your factor is the ratio of the prevalences. It should be the ratio of their odds."),
        ),
    ],
    hints=[
        tr("Turn all three into odds: `s / (1 - s)`, and likewise `old` and `new`."),
        tr(
            "Multiply by the new prior odds and divide by the old. Then `odds / (1 + odds)` is a probability."
        ),
    ],
    reasoning=tr(
        "In log-odds this adds one constant to everyone. It is the shift of lesson 22, found with no "
        "fitting, so it leaves the ranking alone. It also undoes oversampling, which is a prevalence "
        "shift of our own making."
    ),
)

three_years = Choose(
    answer="leave it",
    mistakes=[
        (
            "raise the risks",
            tr(
                "The intercept was measured on the women who have a label. Who are the other 131, and what "
                "does leaving them out do to the share of positives?"
            ),
        ),
        (
            "prior correction",
            tr(
                "The German women differ in their tumours, which the model has already counted. Correcting "
                "for the prevalence would count that twice."
            ),
        ),
        (
            "refit",
            tr(
                "That gives up nearly 3,000 women for 555, and those 555 hold too large a share of "
                "positives. The new model would learn that bias."
            ),
        ),
    ],
    hints=[
        tr("There are two comparisons of the predicted risk with the observed risk. Do they agree?"),
        tr("A woman who left in the second year has a label only if she relapsed before she left."),
    ],
    reasoning=tr(
        "Nearly a fifth of the women were censored, and dropping them lifts the share of positives "
        "from about 36% to 40%. On all 686, the model's mean risk is within a point of the "
        "Kaplan–Meier estimate. The fault was in our test set, and an interval allows for chance but "
        "not for bias. This checks only the overall level: to check the rest of the curve, take a "
        "Kaplan–Meier estimate in each bin."
    ),
)
