"""Practice for lesson 25: subgroups and distribution shift."""

from numpy.random import Generator

from fmlearn.language import tr
from fmlearn.practice import Question, choose, kind, number, pick, require, table


@kind(tr("Which fairness criterion holds"))
def fairness_criterion(rng: Generator) -> Question:
    case = pick(rng, ["flagged", "recall", "precision"])
    # The counts TP, FN and FP of two groups of 100. The second group has twice as many positives.
    tp, fn, fp = 2 * int(rng.integers(3, 8)), int(rng.integers(3, 7)), 2 * int(rng.integers(4, 9))
    second_tp, second_fp = {
        "flagged": (tp + 4, fp - 4),
        "recall": (2 * tp, fp // 2),
        "precision": (3 * tp // 2, 3 * fp // 2),
    }[case]
    groups = [(tp, fn, fp), (second_tp, 2 * (tp + fn) - second_tp, second_fp)]
    groups = groups[:: pick(rng, [1, -1])]
    shares = {
        "flagged": [(tp + fp, 100) for tp, _, fp in groups],
        "recall": [(tp, tp + fn) for tp, fn, _ in groups],
        "precision": [(tp, tp + fp) for tp, _, fp in groups],
        "odds": [(fp, 100 - tp - fn) for tp, fn, fp in groups],
    }
    require(all(abs(a / b - c / d) > 0.03 for name, ((a, b), (c, d)) in shares.items() if name != case))
    shown = {
        name: {
            key: rf"${a}/{b} \approx {number(a / b, 2)}$" if 100 * a % b else f"${a}/{b} = {number(a / b)}$"
            for key, (a, b) in zip("ab", pair, strict=True)
        }
        for name, pair in shares.items()
    }
    checks = {
        "flagged": tr(
            "Demographic parity needs equal shares predicted positive. They are {a} and {b}.",
            a=shown["flagged"]["a"],
            b=shown["flagged"]["b"],
        ),
        "recall": tr(
            "Equal opportunity needs equal recalls. They are {a} and {b}.",
            a=shown["recall"]["a"],
            b=shown["recall"]["b"],
        ),
        "precision": tr(
            "Predictive parity needs equal precisions. They are {a} and {b}.",
            a=shown["precision"]["a"],
            b=shown["precision"]["b"],
        ),
        "odds": tr(
            "Equalised odds needs equal FPRs, as well as equal recalls. The FPRs are {a} and {b}.",
            a=shown["odds"]["a"],
            b=shown["odds"]["b"],
        ),
    }
    stories = [
        tr("A screening model is tested on 100 patients from each of two age groups, A and B."),
        tr("A fraud detector is tested on 100 customers from each of two regions, A and B."),
    ]
    rows = [(name, *counts, 100 - sum(counts)) for name, counts in zip("AB", groups, strict=True)]
    return choose(
        text=tr(
            """{story}
            {table}
            Which fairness criterion do these counts meet?""",
            story=pick(rng, stories),
            table=table([tr("Subgroup"), "TP", "FN", "FP", "TN"], rows),
        ),
        given={"counts": [row[1:] for row in rows]},
        options={
            "flagged": tr("Demographic parity"),
            "recall": tr("Equal opportunity"),
            "precision": tr("Predictive parity"),
            "odds": tr("Equalised odds (both rates)"),
        },
        answer=case,
        mistakes=checks,
        solution=tr(
            """Compute each criterion's quantity for A, and then for B. The criterion holds if the two are equal.

            {checks}""",
            checks="\n\n".join(checks.values()),
        ),
    )


@kind(tr("Recognising a distribution shift"))
def kind_of_shift(rng: Generator) -> Question:
    case = pick(rng, ["prevalence", "covariate", "concept"])
    # A population of low, middle and high risk. The model knows these risks, and flags all but the lowest.
    risks = [pick(rng, [0.05, 0.1]), pick(rng, [0.25, 0.3]), pick(rng, [0.5, 0.6, 0.7])]
    sizes = [pick(rng, [60, 70, 80]), 20, pick(rng, [10, 15])]
    before = [(n * risk, n * (1 - risk)) for n, risk in zip(sizes, risks, strict=True)]
    factor = pick(rng, [2, 3])
    after = {
        "prevalence": [(factor * ill, well) for ill, well in before],
        "covariate": [before[0], *((2 * factor * ill, 2 * factor * well) for ill, well in before[1:])],
        "concept": [(ill + 0.1 * factor * well, (1 - 0.1 * factor) * well) for ill, well in before],
    }[case]

    def measure(cells: list[tuple[float, float]]) -> list[float]:
        positives, negatives = (sum(column) for column in zip(*cells, strict=True))
        predicted = sum(risk * sum(cell) for risk, cell in zip(risks, cells, strict=True))
        total = positives + negatives
        values = (
            positives / total,
            predicted / total,
            1 - cells[0][0] / positives,
            1 - cells[0][1] / negatives,
        )
        return [round(value, 2) for value in values]

    old, new = measure(before), measure(after)
    require(old[0] == old[1] and (case != "covariate" or new[0] == new[1]))
    require(old[1] == new[1] if case == "concept" else new[1] - old[1] > 0.025)
    require(case != "prevalence" or old[2:] == new[2:])
    stories = [
        tr("A risk model moves to a new hospital, and keeps its threshold."),
        tr("A fraud detector moves to a new country, and keeps its threshold."),
        tr("A fault detector moves to a new factory, and keeps its threshold."),
    ]
    readings = {
        "prevalence": tr(
            """The TPR and the FPR have not changed, so each class looks as it did. Only the share of
            positives is new. That is prevalence shift."""
        ),
        "covariate": tr(
            """The mean predicted risk has risen just as much, so it is still right. The TPR and the FPR have
            changed. That is covariate shift."""
        ),
        "concept": tr(
            """The mean predicted risk has not moved, so the features seem to be as they were. The same
            features now carry a higher risk. That is concept shift."""
        ),
    }
    names = [tr("Share of positives"), tr("Mean predicted risk"), "TPR", "FPR"]
    return choose(
        text=tr(
            """{story} Both test sets are very large.
            {table}
            Which one explanation fits this table?""",
            story=pick(rng, stories),
            table=table([tr("Measure"), tr("Before"), tr("After")], zip(names, old, new, strict=True)),
        ),
        given={"old": old, "new": new},
        options={
            "prevalence": tr("Prevalence shift"),
            "covariate": tr("Covariate shift"),
            "concept": tr("Concept shift"),
            "chance": tr("Chance, with no shift"),
        },
        answer=case,
        mistakes={
            "prevalence": tr(
                "The prevalence did rise. But prevalence shift would leave the TPR and the FPR unchanged."
            ),
            "covariate": tr(
                "Under covariate shift, the mean predicted risk would still match the share of positives."
            ),
            "concept": tr(
                "A pure concept shift does not change the scores. Here the mean predicted risk has moved."
            ),
            "chance": tr("With very large test sets, chance cannot move the share of positives this far."),
        },
        solution=tr(
            """The share of positives has risen from {old} to {new}. Any of the three shifts could cause that, so
            look at the other rows.

            {reading}""",
            old=old[0],
            new=new[0],
            reading=readings[case],
        ),
    )
