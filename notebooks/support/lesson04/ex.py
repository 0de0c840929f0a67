"""Exercises for lesson 04, predictive values."""

from __future__ import annotations

from fmlearn.exercises import Calculate, Implement
from fmlearn.language import tr


def _alerts(frauds: float, honest: float, share: float) -> dict[str, float]:
    return {"frauds flagged": frauds, "honest flagged": honest, "share of flags that are fraud": share}


fraud_alert = Calculate(
    labels=[tr("Frauds flagged"), tr("Honest payments flagged"), tr("Share of flags that are fraud")],
    answer=_alerts(80, 998, 80 / 1078),
    places=2,
    mistakes=[
        (
            _alerts(80, 998, 0.8),
            tr(
                "The counts are right, but 0.8 is the share of frauds that are flagged. Start from all the "
                "flags."
            ),
        ),
        (
            _alerts(80, 1000, 80 / 1080),
            tr(
                "Very close, but you took 2% of all 50,000 payments. Only the honest ones can be false "
                "alarms."
            ),
        ),
        (
            _alerts(80, 998, 80 / 998),
            tr(
                "You divided by the honest payments that were flagged. The denominator must include the "
                "flagged frauds too."
            ),
        ),
    ],
    hints=[
        tr("Split the 50,000 by the true label first. How many are fraudulent, and how many honest?"),
        tr("Take 80% of the 100 frauds and 2% of the rest. Together, those are all the flags."),
    ],
    reasoning=tr(
        "There are 100 frauds, and 80 of them are flagged. There are 49,900 honest payments, and 998 of them "
        "are flagged. So 80 of 1,078 flags are fraud, which is 7.4%."
    ),
)


def _npv(prevalence: float, tpr: float, fpr: float) -> float:
    true_negatives = (1 - prevalence) * (1 - fpr)
    misses = prevalence * (1 - tpr)
    return true_negatives / (true_negatives + misses)


npv = Implement(
    answer=_npv,
    cases=[(0.5, 0.8, 0.4), (0.01, 0.9, 0.1), (0.2, 1.0, 0.3), (0.9, 0.6, 0.0), (0.3, 0.0, 0.0)],
    mistakes=[
        (
            lambda p, tpr, fpr: 1 - fpr,
            tr(
                "That is the TNR, the share of negatives that are predicted negative. The NPV is a share of "
                "the negative predictions."
            ),
        ),
        (
            lambda p, tpr, fpr: 1 - p * tpr / (p * tpr + (1 - p) * fpr),
            tr(
                "That is 1 − PPV, the share of positive predictions that are false. The NPV comes from the "
                "other column."
            ),
        ),
        (
            lambda p, tpr, fpr: 1 - _npv(p, tpr, fpr),
            tr(
                "That is the chance of being positive in spite of a negative result. Put the true negatives "
                "in the numerator."
            ),
        ),
        (
            lambda p, tpr, fpr: _npv(1 - p, tpr, fpr),
            tr(
                "Your weights have changed places. The negatives are a share `1 - prevalence` of the "
                "population."
            ),
        ),
        (
            lambda p, tpr, fpr: _npv(0.5, tpr, fpr),
            tr("You left out the prevalence, which treats the two classes as equally common."),
        ),
    ],
    hints=[
        tr("A negative prediction is either a true negative or a miss. What share of everyone is each?"),
        tr(
            "A share `1 - prevalence` are negative, and `1 - fpr` of those test negative. Do the same for "
            "the misses."
        ),
    ],
    reasoning=tr(
        r"$\mathrm{TN} = n(1 - \pi)(1 - \mathrm{FPR})$ and $\mathrm{FN} = n\pi(1 - \mathrm{TPR})$, and $n$ "
        r"cancels. As $\pi$ shrinks the misses vanish, so the NPV tends to 1 even for a poor test."
    ),
)

allowed_fpr = Calculate(
    labels=[tr("Highest false positive rate")],
    answer=0.9 / 999,
    places=5,
    mistakes=[
        (
            0.5,
            tr(
                "Half of the *positive predictions* may be false. The FPR is a share of the negatives, who "
                "are far more numerous."
            ),
        ),
        (
            0.001,
            tr(
                "That is the right size, but it assumes that every positive is found. The recall is only 0.9."
            ),
        ),
        (0.00045, tr("That allows half as many FP as TP. For a PPV of a half, they may be equal.")),
        (0.09, tr("That is a percentage, 0.09%. Divide it by 100.")),
        (0.9991, tr("That is the specificity that you need. The FPR is 1 minus that.")),
    ],
    hints=[
        tr("A PPV of a half means exactly as many false alarms as true positives."),
        tr("Imagine 10,000 people. How many true positives are there? How many people are healthy?"),
    ],
    reasoning=tr(
        "Among 10,000 people there are 9 TP, so you can afford 9 false alarms among the 9,990 who are well: "
        "an FPR of 0.00090. A specificity of 99.9% would be slightly too low."
    ),
)

second_opinion = Calculate(
    labels=[tr("Probability that you are ill")],
    answer=20 / 31,
    places=2,
    mistakes=[
        (20 / 119, tr("You started again from 1%. After the first result, your odds are already 1 to 11.")),
        (20 / 11, tr("Those are the odds. Turn odds of $a$ to $b$ into the probability $a/(a + b)$.")),
        (20 / 12, tr("You multiplied the probability by the likelihood ratio. It multiplies the odds.")),
        (29 / 128, tr("You added the two likelihood ratios. Each one multiplies the odds in turn.")),
        (20 / 32, tr("A chance of 1 in 12 is odds of 1 to 11, not 1 to 12.")),
        (40 / 63, tr("Your method is right, but 8% was rounded. Start from exactly 1 in 12.")),
    ],
    hints=[
        tr("What is the second test's likelihood ratio, and what were your odds before you took it?"),
        tr("Or count people: apply the second test to the 9 ill and the 99 well who tested positive."),
    ],
    reasoning=tr(
        "The likelihood ratio is 0.8/0.04 = 20, so odds of 1 to 11 become 20 to 11, a probability of 20/31, "
        "or 65%. The second test alone would have given only 17%, because its prior would have been much "
        "lower."
    ),
)
