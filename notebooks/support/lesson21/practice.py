"""Practice for lesson 21: your own model."""

from numpy.random import Generator

from fmlearn.language import tr
from fmlearn.practice import Question, calculate, choose, kind, number, pick, require, table


@kind(tr("The risk of breaking a promised recall"))
def risk_of_a_promise(rng: Generator) -> Question:
    recall = pick(rng, [0.8, 0.85, 0.9, 0.95])
    positives = pick(rng, [10, 12, 15, 20] if recall < 0.9 else [15, 25, 30, 40, 50])
    power = recall ** (positives - 1)
    none, one = recall * power, positives * (1 - recall) * power
    require(none > 0.025)
    stories = [
        tr("A clinic wants to promise a recall of at least {recall} for its screening model.", recall=recall),
        tr("A bank wants to promise a recall of at least {recall} for its fraud detector.", recall=recall),
        tr("A factory wants to promise a recall of at least {recall} for its crack detector.", recall=recall),
    ]
    return calculate(
        text=tr(
            r"""{story} Its validation set has {positives} independent positives, with no tied scores. It allows
            one miss among them, so its threshold is their second lowest score.

            What is the probability that the true recall is below {recall}? You may use
            ${recall}^{{{fewer}}} \approx {power}$.""",
            story=pick(rng, stories),
            positives=positives,
            recall=recall,
            fewer=positives - 1,
            power=number(power),
        ),
        given={"recall": recall, "positives": positives},
        answer=none + one,
        mistakes=[
            (none, tr("That is the risk when no miss is allowed. With one miss, add the term for $K = 1$.")),
            (one, tr("That is only the term for $K = 1$. The promise is also broken when $K = 0$.")),
            (1 - none - one, tr("That is the probability that the promise is kept. We need the rest.")),
        ],
        solution=tr(
            r"""Let $t$ be the threshold whose true recall is exactly {recall}. Each positive scores below $t$ with
            probability {rest}. Let $K$ be the number that do.

            The promise is broken if the second lowest score is above $t$, which means that $K \le 1$.

            The probability of $K = 0$ is ${recall} \times {power} \approx {none}$. The probability of $K = 1$ is
            ${positives} \times {rest} \times {power} \approx {one}$. Their sum is about {risk}.""",
            recall=recall,
            rest=number(1 - recall),
            power=number(power),
            positives=positives,
            none=number(none, 3),
            one=number(one, 3),
            risk=number(none + one, 2),
        ),
    )


@kind(tr("Confirming two requirements"))
def requirements_met(rng: Generator) -> Question:
    case = pick(rng, ["both", "recall", "fpr"] * 2 + ["neither"])
    need, limit = pick(rng, [0.75, 0.8, 0.85, 0.9]), pick(rng, [0.15, 0.2, 0.25])
    recall_met, fpr_met = case in ("both", "recall"), case in ("both", "fpr")
    # Both estimates are on the right side of their limits, so only the intervals can decide.
    recall, fpr = need + pick(rng, [0.04, 0.05, 0.06]), limit - pick(rng, [0.04, 0.05, 0.06])
    low = need + pick(rng, [0.01, 0.02] if recall_met else [-0.02, -0.04])
    high = limit - pick(rng, [0.01, 0.02] if fpr_met else [-0.02, -0.04])
    recalls, fprs = (recall, low, recall + 0.02), (fpr, fpr - 0.03, high)
    stories = [
        tr("An archive tests a model that flags pictures among scanned blocks."),
        tr("A clinic tests a model that flags patients for a second examination."),
        tr("A shop tests a model that flags orders as fraud."),
    ]
    on_recall = (
        tr(
            "The low end for recall is {low}, which is above {need}. So that requirement is met.",
            low=number(low),
            need=need,
        )
        if recall_met
        else tr(
            "The interval for recall includes {need}. So the test set cannot decide that requirement.",
            need=need,
        )
    )
    on_fpr = (
        tr(
            "The high end for FPR is {high}, which is below {limit}. So that requirement is met.",
            high=number(high),
            limit=limit,
        )
        if fpr_met
        else tr(
            "The interval for FPR includes {limit}. So the test set cannot decide that requirement.",
            limit=limit,
        )
    )
    claims = {"both": (True, True), "recall": (True, False), "fpr": (False, True), "neither": (False, False)}
    mistakes = {}
    for name, (says_recall, says_fpr) in claims.items():
        if says_recall and not recall_met:
            mistakes[name] = tr(
                "You judged the recall by its estimate. The low end of its interval is too low."
            )
        elif says_fpr and not fpr_met:
            mistakes[name] = tr(
                "The estimate of the FPR is low enough, but the high end of its interval is not."
            )
        elif says_recall != recall_met:
            mistakes[name] = tr("You overlooked the recall. Its whole interval is above the required value.")
        else:
            mistakes[name] = tr(
                "You overlooked the FPR. It must be low, and its whole interval is below the limit."
            )
    header = [tr("Metric"), tr("Estimate"), tr("Low end"), tr("High end")]
    return choose(
        text=tr(
            """{story} It requires a recall of at least {need}, and an FPR of at most {limit}. The table gives the
            results on the test set, with their 95% intervals.
            {table}
            Which requirements has the model been shown to meet?""",
            story=pick(rng, stories),
            need=need,
            limit=limit,
            table=table(header, [(tr("Recall"), *recalls), ("FPR", *fprs)]),
        ),
        given={"need": need, "limit": limit, "recalls": recalls, "fprs": fprs},
        options={
            "both": tr("Both of the requirements"),
            "recall": tr("Only the one on recall"),
            "fpr": tr("Only the one on FPR"),
            "neither": tr("Neither of the requirements"),
        },
        answer=case,
        mistakes=mistakes,
        solution=tr(
            """A requirement is met only if the whole interval is on the right side of its limit.

            {on_recall}

            {on_fpr}""",
            on_recall=on_recall,
            on_fpr=on_fpr,
        ),
    )
