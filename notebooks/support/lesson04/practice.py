"""Practice for lesson 04: predictive values."""

from typing import Any

from numpy.random import Generator

from fmlearn.language import tr
from fmlearn.practice import Figure, Question, calculate, choose, kind, number, percent, pick
from fmlearn.views.style import SERIES


@kind(tr("A predictive value from three rates"))
def ppv_from_rates(rng: Generator) -> Question:
    prevalence = pick(rng, [0.02, 0.04, 0.05, 0.1, 0.2])
    tpr = pick(rng, [0.6, 0.7, 0.75, 0.8, 0.9])
    fpr = pick(rng, [0.02, 0.04, 0.05, 0.1, 0.15])
    common, found, false = percent(prevalence), percent(tpr), percent(fpr)
    stories = [
        tr(
            """In a clinic, {common} of the patients have a disease. A test is positive for {found} of the
            patients who have it, and for {false} of those who do not. A patient tests positive. What is the
            probability that this patient has the disease?""",
            common=common,
            found=found,
            false=false,
        ),
        tr(
            """In a factory, {common} of the gears are cracked. An alarm sounds for {found} of the cracked
            gears, and for {false} of the sound ones. The alarm sounds for a gear. What is the probability
            that this gear is cracked?""",
            common=common,
            found=found,
            false=false,
        ),
        tr(
            """Of the messages that reach an office, {common} are spam. A filter blocks {found} of the spam,
            and {false} of the other messages. What share of the blocked messages are spam?""",
            common=common,
            found=found,
            false=false,
        ),
    ]
    positives, negatives = 10_000 * prevalence, 10_000 * (1 - prevalence)
    tp, fp = positives * tpr, negatives * fpr
    return calculate(
        text=pick(rng, stories),
        given={"prevalence": prevalence, "tpr": tpr, "fpr": fpr},
        answer=tp / (tp + fp),
        places=3,
        mistakes=[
            (
                tpr,
                tr(
                    "That is the recall, a share of the positives. We need a share of the positive "
                    "predictions."
                ),
            ),
            (
                tpr / (tpr + fpr),
                tr("You left out the prevalence. That would be the PPV if half were positive."),
            ),
            (
                tp / 10_000,
                tr("You divided TP by all the samples. Divide it by the positive predictions, TP + FP."),
            ),
        ],
        solution=tr(
            r"""Imagine 10,000 samples. Of these, {positives:,.0f} are positive and {negatives:,.0f} are
            negative.

            The true positives are {found} of {positives:,.0f}, which is {tp:,.0f}. The false positives are
            {false} of {negatives:,.0f}, which is {fp:,.0f}. The question asks for the PPV:

            $$\frac{{{tp:.0f}}}{{{tp:.0f} + {fp:.0f}}} \approx {ppv}.$$""",
            positives=positives,
            negatives=negatives,
            found=found,
            tp=tp,
            false=false,
            fp=fp,
            ppv=number(tp / (tp + fp), 3),
        ),
    )


@kind(tr("Reading the PPV from a curve"))
def false_alarms_from_curve(rng: Generator) -> Question:
    # The curve passes through two crossings of the grid, so that both can be read exactly.
    ratio, points = pick(
        rng,
        [
            (2.25, [(0.1, 0.2), (0.4, 0.6)]),
            (6, [(0.1, 0.4), (0.4, 0.8)]),
            (6, [(0.2, 0.6), (0.4, 0.8)]),
            (13.5, [(0.1, 0.6), (0.4, 0.9)]),
            (21, [(0.1, 0.7), (0.3, 0.9)]),
        ],
    )
    (prevalence, ppv), (tested_at, tested_ppv) = points
    flagged = 50 * int(rng.integers(2, 13))

    def draw(ax: Any) -> None:
        shares = [step / 200 for step in range(121)]
        ax.plot(shares, [ratio * p / (ratio * p + 1 - p) for p in shares], **SERIES[0])
        ax.set(xlabel=tr("prevalence"), xlim=(0, 0.6), xticks=[step / 10 for step in range(7)])
        ax.set(ylabel="PPV", ylim=(0, 1), yticks=[step / 10 for step in range(11)])
        ax.grid()

    stories = [
        tr(
            """A model looks for wrong answers from a chatbot. It was tested on a set in which {tested_at} of
            the answers were wrong. In use, only {prevalence} are wrong. One day it predicts positive for
            {flagged} answers.""",
            tested_at=percent(tested_at),
            prevalence=percent(prevalence),
            flagged=flagged,
        ),
        tr(
            """A model looks for false insurance claims. It was tested on a set in which {tested_at} of the
            claims were false. In use, only {prevalence} are false. One month it predicts positive for
            {flagged} claims.""",
            tested_at=percent(tested_at),
            prevalence=percent(prevalence),
            flagged=flagged,
        ),
    ]
    return calculate(
        text=tr(
            """{story}

            The figure shows the model's PPV at each prevalence. Read it to the nearest 0.1. How many of the
            {flagged} positive predictions do you expect to be false?""",
            story=pick(rng, stories),
            flagged=flagged,
        ),
        figure=Figure(
            draw,
            alt=tr(
                """The PPV rises with the prevalence. It is {ppv} at a prevalence of {prevalence}, and
                {tested_ppv} at a prevalence of {tested_at}.""",
                ppv=ppv,
                prevalence=prevalence,
                tested_ppv=tested_ppv,
                tested_at=tested_at,
            ),
        ),
        given={"ratio": ratio, "prevalence": prevalence, "flagged": flagged},
        answer=flagged * (1 - ppv),
        places=0,
        mistakes=[
            (flagged * ppv, tr("Those are the true positives. The false ones are the rest.")),
            (
                flagged * (1 - tested_ppv),
                tr("You read the PPV at the test set's prevalence. Read it at the prevalence in use."),
            ),
        ],
        solution=tr(
            r"""The PPV depends on the prevalence, so read it where the model is used. At a prevalence of
            {prevalence}, the curve gives a PPV of {ppv}.

            The other {false_percent} of the positive predictions are false. That makes ${false_share}
            \times {flagged} = {false_alarms}$.""",
            prevalence=prevalence,
            ppv=ppv,
            false_percent=percent(1 - ppv),
            false_share=number(1 - ppv),
            flagged=flagged,
            false_alarms=number(flagged * (1 - ppv)),
        ),
    )


@kind(tr("The same classifier in a new population"))
def new_population(rng: Generator) -> Question:
    before, after = pick(rng, [0.02, 0.05, 0.1, 0.2, 0.4]), pick(rng, [0.01, 0.03, 0.15, 0.3, 0.5])
    old, new = percent(before), percent(after)
    stories = [
        tr(
            "A test was studied in a hospital where {old} of the patients were ill. It moves to one where "
            "{new} are.",
            old=old,
            new=new,
        ),
        tr(
            "A detector was built for a shop where {old} of the orders were fraud. It moves to one where "
            "{new} are.",
            old=old,
            new=new,
        ),
        tr(
            "An alarm was tried in a plant where {old} of the gears were worn. It moves to one where {new} "
            "are.",
            old=old,
            new=new,
        ),
    ]
    rarer = after < before
    if rarer:
        backwards = tr(
            "Look again at the direction. Positives become rarer, so TP and FN fall, and FP and TN rise."
        )
        solution = tr(
            """The prevalence falls from {old} to {new}. In the same number of samples, there are now fewer
            positives and more negatives.

            So TP falls and FP rises, which lowers the PPV. Also TN rises and FN falls, which raises the
            NPV.""",
            old=old,
            new=new,
        )
    else:
        backwards = tr(
            "Look again at the direction. Positives become commoner, so TP and FN rise, and FP and TN fall."
        )
        solution = tr(
            """The prevalence rises from {old} to {new}. In the same number of samples, there are now more
            positives and fewer negatives.

            So TP rises and FP falls, which raises the PPV. Also TN falls and FN rises, which lowers the
            NPV.""",
            old=old,
            new=new,
        )
    return choose(
        text=tr(
            """{story} Its recall and its false positive rate stay the same. What happens to its predictive
            values?""",
            story=pick(rng, stories),
        ),
        given={"before": before, "after": after},
        options={
            "down, up": tr("The PPV falls, and the NPV rises."),
            "up, down": tr("The PPV rises, and the NPV falls."),
            "together": tr("They both move in the same direction."),
            "same, same": tr("They both stay as they were before."),
        },
        answer="down, up" if rarer else "up, down",
        mistakes={
            "down, up": backwards,
            "up, down": backwards,
            "together": tr(
                "They move apart. More positives would raise the PPV, but they would lower the NPV."
            ),
            "same, same": tr(
                "The rates stay the same. But a predictive value also depends on the prevalence."
            ),
        },
        solution=solution,
    )
