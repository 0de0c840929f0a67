"""Practice for lesson 24: how many labels you need."""

from numpy.random import Generator

from fmlearn.language import tr
from fmlearn.practice import Question, calculate, kind, number, percent, pick, table


@kind(tr("The labels for a margin of error"))
def labels_for_recall(rng: Generator) -> Question:
    recall, margin = pick(rng, [0.5, 0.6, 0.7, 0.8, 0.9]), pick(rng, [0.02, 0.04, 0.05, 0.1])
    prevalence = pick(rng, [0.01, 0.02, 0.05, 0.1, 0.2])
    positives = round(4 * recall * (1 - recall) / margin**2)
    labels = round(positives / prevalence)
    stories = [
        tr(
            "A clinic is planning to test a screening rule. The disease affects {share} of its patients.",
            share=percent(prevalence),
        ),
        tr(
            "An insurer is planning to test a fraud detector. Of its claims, {share} are fraudulent.",
            share=percent(prevalence),
        ),
        tr(
            "A factory is planning to test a crack detector. Of its gears, {share} are cracked.",
            share=percent(prevalence),
        ),
    ]
    return calculate(
        text=tr(
            """{story} It expects a recall near {recall}, and wants a margin of error of {margin} for that recall.
            It will label independent rows at random.

            How many rows must it label, on average? Take $z = 2$ in place of 1.96, and add no extra labels.""",
            story=pick(rng, stories),
            recall=recall,
            margin=margin,
        ),
        given={"recall": recall, "margin": margin, "prevalence": prevalence},
        answer=labels,
        places=0,
        mistakes=[
            (positives, tr("That is the number of positives. It takes many more labels to collect them.")),
            (labels / 2, tr("You multiplied by $z$. The formula needs $z^2$.")),
            (labels * 4, tr("You halved the margin. The margin is already half of the interval's width.")),
        ],
        solution=tr(
            r"""Recall is measured on the positives alone. The number of positives that we need is

            $$m = \frac{{2^2 \times {recall} \times {rest}}}{{{margin}^2}} = {positives}.$$

            Only a share {prevalence} of the rows are positive. So it takes ${positives}/{prevalence} = {labels}$
            labels to collect them.""",
            recall=recall,
            rest=number(1 - recall),
            margin=margin,
            positives=positives,
            prevalence=prevalence,
            labels=labels,
        ),
    )


@kind(tr("Recall from a stratified sample"))
def weighted_recall(rng: Generator) -> Question:
    steps = [pick(rng, [20, 25, 40, 50]), pick(rng, [5, 8, 10]), pick(rng, [2, 3, 4])]
    found = [int(rng.integers(1, 5)), int(rng.integers(6, 16)), 5 * int(rng.integers(12, 19))]
    low, middle, tp = (step * count for step, count in zip(steps, found, strict=True))
    recall = tp / (low + middle + tp)
    stories = [
        tr("A bank labels some payments, to measure its fraud detector."),
        tr("A hospital traces some patients, to measure its risk model."),
        tr("A mail service labels some messages, to measure its spam filter."),
    ]
    bands = [tr("Low"), tr("Middle"), tr("High")]
    rows = zip(bands, [f"1/{step}" for step in steps], found, strict=True)
    return calculate(
        text=tr(
            """{story} It divides the rows into three bands by score, and samples each band at its own rate. The
            model predicts positive only in the high band.
            {table}
            What is your estimate of the recall among all the rows?""",
            story=pick(rng, stories),
            table=table([tr("Band"), tr("Share labelled"), tr("Positives found")], rows),
        ),
        given={"steps": steps, "found": found},
        answer=recall,
        mistakes=[
            (
                found[2] / sum(found),
                tr(
                    """You left out the weights. The sample is thinnest where the misses are, so that figure
                    is too high."""
                ),
            ),
            (
                found[2] / (low + middle + found[2]),
                tr("You weighted only the misses. Each true positive also represents several rows."),
            ),
            (tp / (middle + tp), tr("You left out the low band. Its few misses have the largest weight.")),
        ],
        solution=tr(
            r"""Give each labelled row a weight of one over its probability of being chosen.

            The positives in the high band represent ${high} = {tp}$ true positives. Those in the other two bands
            represent ${others} = {fn}$ misses.

            So the recall is about ${tp}/({tp} + {fn}) \approx {recall}$.""",
            high=rf"{found[2]} \times {steps[2]}",
            tp=tp,
            fn=low + middle,
            recall=number(recall, 2),
            others=rf"{found[0]} \times {steps[0]} + {found[1]} \times {steps[1]}",
        ),
    )
