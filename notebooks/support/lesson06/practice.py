"""Practice for lesson 06: ROC and AUC."""

from typing import Any

from numpy.random import Generator

from fmlearn.language import tr
from fmlearn.practice import Figure, Question, calculate, choose, kind, number, pick, require, table
from fmlearn.views.style import SERIES


@kind(tr("The AUC from pairs"))
def auc_from_pairs(rng: Generator) -> Question:
    positives = sorted((int(rng.integers(3, 10)) for _ in range(pick(rng, [3, 4]))), reverse=True)
    negatives = sorted((int(rng.integers(1, 8)) for _ in range(pick(rng, [3, 4, 5]))), reverse=True)
    beaten = [sum(p > n for n in negatives) for p in positives]
    wins, ties = sum(beaten), sum(p == n for p in positives for n in negatives)
    pairs = len(positives) * len(negatives)
    auc = (wins + ties / 2) / pairs
    require(ties > 0 and wins > pairs / 2)
    stories = [
        tr("A pathologist grades biopsies from 1 to 10. A malignant biopsy is a positive."),
        tr("A model grades a chatbot's answers from 1 to 10. A correct answer is a positive."),
        tr("A filter counts the suspicious words in each message. Spam is positive."),
    ]
    rows = [
        (tr("Positive"), ", ".join(map(str, positives))),
        (tr("Negative"), ", ".join(map(str, negatives))),
    ]
    return calculate(
        text=pick(rng, stories) + table([tr("True label"), tr("Scores")], rows) + tr("What is the AUC?"),
        given={"positives": positives, "negatives": negatives},
        answer=auc,
        places=3,
        mistakes=[
            (wins / pairs, tr("You left out the ties. A tie counts as half a win.")),
            ((wins + ties) / pairs, tr("You counted a tie as a win. It counts as half a win.")),
            (
                1 - auc,
                tr("You counted the pairs that the negative wins. Count those that the positive wins."),
            ),
        ],
        solution=tr(
            r"""Pair each positive with each negative. That makes ${a} \times {b} = {pairs}$ pairs.

            For each positive, count the negatives with a lower score. The wins add up to ${beaten} = {wins}$.
            The number of tied pairs is {ties}, and a tie counts as half a win. So the AUC is

            $$\frac{{{wins} + {ties}/2}}{{{pairs}}} \approx {answer}.$$""",
            a=len(positives),
            b=len(negatives),
            pairs=pairs,
            beaten=" + ".join(map(str, beaten)),
            wins=wins,
            ties=ties,
            answer=number(auc, 3),
        ),
    )


@kind(tr("Choosing between ROC curves that cross"))
def crossing_curves(rng: Generator) -> Question:
    fprs = [0, 0.1, 0.3, 0.5, 1]
    lift = pick(rng, [0, 0.05])
    # Each curve is the highest at one of the three limits.
    shapes = [(0.5, 0.55, 0.65), (0.35, 0.7, 0.8), (0.2, 0.55, 0.95)]
    tprs = {
        name: [0, *(round(tpr + lift, 2) for tpr in shapes[i]), 1]
        for name, i in zip("PQR", rng.permutation(3), strict=True)
    }
    at, negatives = int(rng.integers(1, 4)), pick(rng, [200, 400, 500, 1000])
    limit = fprs[at]
    alarms = round(limit * negatives)
    best = max(tprs, key=lambda name: tprs[name][at])

    def draw(ax: Any) -> None:
        for (name, curve), style in zip(tprs.items(), SERIES, strict=False):
            ax.plot(fprs, curve, marker="o", ms=3, label=name, **style)
        ax.set(xlabel=tr("false positive rate"), xlim=(0, 1), ylabel=tr("true positive rate"), ylim=(0, 1.03))
        ax.set_xticks([step / 10 for step in range(11)], minor=True)
        ax.grid(which="both")
        ax.legend(loc="lower right")

    described = [
        tr(
            "Model {name} has a TPR of {low} at an FPR of 0.1, {middle} at 0.3, and {high} at 0.5.",
            name=name,
            low=curve[1],
            middle=curve[2],
            high=curve[3],
        )
        for name, curve in tprs.items()
    ]
    stories = [
        tr(
            """A factory tests {negatives} sound gears a day, along with some cracked ones. It can accept at
            most {alarms} false alarms a day.""",
            negatives=negatives,
            alarms=alarms,
        ),
        tr(
            """A clinic screens {negatives} healthy people a month, along with some ill ones. It can accept at
            most {alarms} false alarms a month.""",
            negatives=negatives,
            alarms=alarms,
        ),
    ]
    return choose(
        text=pick(rng, stories)
        + "\n\n"
        + tr("The figure shows three ROC curves. Which model finds the most positives within that limit?"),
        figure=Figure(draw, alt=" ".join(described)),
        given={"fprs": fprs, "tprs": tprs, "negatives": negatives, "alarms": alarms},
        options={name: tr("Model {name}", name=name) for name in tprs},
        answer=best,
        mistakes={
            name: tr(
                """That curve is the highest at another FPR. At your limit of {limit}, its TPR is only {tpr}.
                When curves cross, compare them where you will use them.""",
                limit=limit,
                tpr=curve[at],
            )
            for name, curve in tprs.items()
        },
        solution=tr(
            """The highest FPR that you can accept is ${alarms}/{negatives} = {limit}$. Read the three curves
            there.

            The TPR is {p} for P, {q} for Q, and {r} for R. So model {best} finds the most positives. The
            areas under the curves do not matter for this choice.""",
            alarms=alarms,
            negatives=negatives,
            limit=limit,
            p=tprs["P"][at],
            q=tprs["Q"][at],
            r=tprs["R"][at],
            best=best,
        ),
    )


@kind(tr("What changes the AUC"))
def auc_after_a_change(rng: Generator) -> Question:
    auc = pick(rng, [0.72, 0.76, 0.78, 0.82, 0.84, 0.88, 0.92, 0.94])
    change, answer, story, reason = pick(
        rng,
        [
            (
                "halve",
                "same",
                tr("A colleague divides every score by 2."),
                tr("Halving keeps the order of the scores. So every pair has the same winner as before."),
            ),
            (
                "copy",
                "same",
                tr("A colleague copies every negative in the test set, so that each appears twice."),
                tr("The wins, the ties and the pairs all double. So the share of wins stays the same."),
            ),
            (
                "both",
                "same",
                tr("A colleague calls the other class positive, and also negates every score."),
                tr("Each change alone turns every win into a loss. Together, the two changes cancel."),
            ),
            (
                "negate",
                "flipped",
                tr("A colleague replaces every score $s$ by $1 - s$."),
                tr("The order of the scores is reversed. So every win becomes a loss, and every loss a win."),
            ),
            (
                "swap",
                "flipped",
                tr("A colleague calls the other class positive, and keeps the scores as they are."),
                tr(
                    "In each pair, the two samples swap roles. So every win becomes a loss, and every loss a win."
                ),
            ),
            (
                "round",
                "chance",
                tr("A colleague divides every score by 10, and rounds it to a whole number."),
                tr("Every score becomes 0. So every pair is a tie, and a tie counts as half a win."),
            ),
        ],
    )
    values = {"same": auc, "flipped": 1 - auc, "chance": 0.5, "half": auc / 2}
    stories = [
        tr("A spam filter gives scores between 0 and 1. Its AUC is {auc}.", auc=auc),
        tr("A fraud detector gives scores between 0 and 1. Its AUC is {auc}.", auc=auc),
    ]
    return choose(
        text="\n\n".join([pick(rng, stories), story, tr("What is the AUC now?")]),
        given={"auc": auc, "change": change, "values": values},
        options={name: f"{value:.2f}" for name, value in values.items()},
        answer=answer,
        mistakes={
            "same": tr("The AUC stays the same if every pair keeps its winner. Try this change on one pair."),
            "flipped": tr("That needs every win to become a loss. Try this change on one pair."),
            "chance": tr(
                "That needs as many losses as wins. This change does not destroy what the order tells you."
            ),
            "half": tr(
                "The AUC is a share of pairs. It does not scale with the scores or with the size of a class."
            ),
        },
        solution=tr(
            """The AUC is the share of pairs in which the positive has the higher score. {reason}

            The new AUC is {answer}.""",
            reason=reason,
            answer=number(values[answer]),
        ),
    )
