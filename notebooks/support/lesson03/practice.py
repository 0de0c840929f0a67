"""Practice for lesson 03: accuracy and the four rates."""

from numpy.random import Generator

from fmlearn.language import tr
from fmlearn.practice import Question, calculate, choose, kind, number, percent, pick, table


@kind(tr("A rate from a confusion matrix"))
def rate_from_matrix(rng: Generator) -> Question:
    a, b = pick(rng, [20, 25, 40, 50]), pick(rng, [80, 100, 125, 200])
    fn, fp = int(rng.integers(2, a // 2)), int(rng.integers(4, 30))
    tp, tn = a - fn, b - fp
    # The cell in the numerator, the total of its row, and the total of its column.
    rate, cell, row, column, ask = pick(
        rng,
        [
            ("TPR", tp, a, tp + fp, tr("What is the sensitivity, or true positive rate?")),
            ("FNR", fn, a, fn + tn, tr("What is the false negative rate?")),
            ("FPR", fp, b, tp + fp, tr("What is the false positive rate?")),
            ("TNR", tn, b, fn + tn, tr("What is the specificity, or true negative rate?")),
        ],
    )
    stories = [
        tr("A screening test gave these counts. An ill person is a positive."),
        tr("A gearbox alarm gave these counts. A worn gear is a positive."),
        tr("A model that judges a chatbot's answers gave these counts. A wrong answer is a positive."),
    ]
    matrix = table(
        [tr("True label"), tr("Predicted positive"), tr("Predicted negative")],
        [(tr("Positive"), tp, fn), (tr("Negative"), fp, tn)],
    )
    return calculate(
        text=pick(rng, stories) + matrix + ask,
        given={"counts": (tp, fn, fp, tn), "rate": rate},
        answer=cell / row,
        places=3,
        mistakes=[
            (
                cell / column,
                tr("You divided by the total of the column. A rate divides by the total of the row."),
            ),
            (cell / (a + b), tr("You divided by all the samples. A rate is a share of one class.")),
            (1 - cell / row, tr("You took the other cell of the row. A rate is named after its numerator.")),
        ],
        solution=tr(
            r"""A rate is named after the cell in its numerator. Here that cell is {name}, which holds {cell}
            samples.

            The denominator is the total of that cell's row: ${cell} + {other} = {row}$. So the {rate} is
            ${cell}/{row} = {answer}$.""",
            name=rate[:2],
            cell=cell,
            other=row - cell,
            row=row,
            rate=rate,
            answer=number(cell / row),
        ),
    )


@kind(tr("Accuracy at another prevalence"))
def accuracy_elsewhere(rng: Generator) -> Question:
    tpr, fpr = pick(rng, [0.5, 0.6, 0.7, 0.75]), pick(rng, [0.02, 0.05, 0.1])
    before, after = pick(rng, [0.3, 0.4, 0.5]), pick(rng, [0.02, 0.05, 0.1, 0.2])
    old, new, tnr = percent(before), percent(after), 1 - fpr
    stories = [
        tr(
            """A test has a recall of {tpr} and a false positive rate of {fpr}. It was studied in a clinic
            where {old} of the patients were ill. It will screen a town where {new} are.""",
            tpr=tpr,
            fpr=fpr,
            old=old,
            new=new,
        ),
        tr(
            """A filter has a recall of {tpr} and a false positive rate of {fpr}. In its test set, {old} of
            the messages were spam. In your inbox, {new} are.""",
            tpr=tpr,
            fpr=fpr,
            old=old,
            new=new,
        ),
    ]
    answer = after * tpr + (1 - after) * tnr
    return calculate(
        text=pick(rng, stories)
        + "\n\n"
        + tr("Assume that the two rates stay the same. What will the accuracy be?"),
        given={"tpr": tpr, "fpr": fpr, "prevalence": after},
        answer=answer,
        places=3,
        mistakes=[
            (
                before * tpr + (1 - before) * tnr,
                tr("That is the old accuracy. It changes with the prevalence."),
            ),
            (
                (1 - after) * tpr + after * tnr,
                tr("You swapped the weights. The prevalence is the weight of the TPR."),
            ),
            (
                after * tpr + (1 - after) * fpr,
                tr("You used the FPR. The correct negatives are given by the TNR."),
            ),
        ],
        solution=tr(
            r"""First find the true negative rate: $1 - {fpr} = {tnr}$.

            Accuracy is a weighted mean of the TPR and the TNR. The weights are the shares of the two classes,
            which are now {after} and {rest}. So the accuracy is

            $${after} \times {tpr} + {rest} \times {tnr} = {answer}.$$""",
            fpr=fpr,
            tnr=number(tnr),
            after=after,
            rest=number(1 - after),
            tpr=tpr,
            answer=number(answer),
        ),
    )


@kind(tr("Which rate a requirement is about"))
def rate_in_requirement(rng: Generator) -> Question:
    few = int(rng.integers(2, 10))
    most = 100 - few
    # The true label of the samples that the rule is about, and the prediction that it counts.
    label, prediction, rule = pick(
        rng,
        [
            (
                1,
                1,
                tr(
                    """A cracked gear is a positive. A factory's rule says: "The alarm must sound for at least
                    {most} of every 100 cracked gears".""",
                    most=most,
                ),
            ),
            (
                1,
                1,
                tr(
                    """A fraud is a positive. A bank's rule says: "Of every 100 frauds, we must stop at least
                    {most}".""",
                    most=most,
                ),
            ),
            (
                1,
                0,
                tr(
                    """An ill person is a positive. A clinic's rule says: "Of every 100 ill people, at most
                    {few} may be told that they are well".""",
                    few=few,
                ),
            ),
            (
                1,
                0,
                tr(
                    """A model judges a chatbot's answers, and a wrong answer is a positive. The rule says:
                    "At most {few} of every 100 wrong answers may be approved".""",
                    few=few,
                ),
            ),
            (
                0,
                1,
                tr(
                    """Spam is positive. An office's rule says: "At most {few} of every 1,000 real emails may
                    go to the junk folder".""",
                    few=few,
                ),
            ),
            (
                0,
                1,
                tr(
                    """A fraud is a positive. A shop's rule says: "Of every 1,000 honest orders, we may refuse
                    at most {few}".""",
                    few=few,
                ),
            ),
            (
                0,
                0,
                tr(
                    """An ill person is a positive. A clinic's rule says: "Of every 100 healthy people, at
                    least {most} must be told that they are well".""",
                    most=most,
                ),
            ),
            (
                0,
                0,
                tr(
                    """A cracked gear is a positive. A factory's rule says: "At least {most} of every 100
                    sound gears must pass the inspection".""",
                    most=most,
                ),
            ),
        ],
    )
    answer = [["TNR", "FPR"], ["FNR", "TPR"]][label][prediction]
    solutions = {
        "TPR": tr("""The rule is about the positives, so the denominator is TP + FN. It counts those that are
            predicted positive, which are the true positives. That share is the TPR."""),
        "FNR": tr("""The rule is about the positives, so the denominator is TP + FN. It counts those that are
            predicted negative, which are the false negatives. That share is the FNR."""),
        "FPR": tr("""The rule is about the negatives, so the denominator is FP + TN. It counts those that are
            predicted positive, which are the false positives. That share is the FPR."""),
        "TNR": tr("""The rule is about the negatives, so the denominator is FP + TN. It counts those that are
            predicted negative, which are the true negatives. That share is the TNR."""),
    }
    other_class = (
        tr("That rate is a share of the negatives. This rule is about the positives.")
        if label
        else tr("That rate is a share of the positives. This rule is about the negatives.")
    )
    other_cell = tr("You have the right class, but the other cell. Ask which prediction the rule counts.")
    return choose(
        text=rule + "\n\n" + tr("The rule states a share. Which rate is that share?"),
        given={"label": label, "prediction": prediction},
        options={
            "TPR": tr("The true positive rate"),
            "FNR": tr("The false negative rate"),
            "FPR": tr("The false positive rate"),
            "TNR": tr("The true negative rate"),
        },
        answer=answer,
        mistakes={
            name: other_cell if (name in ("TPR", "FNR")) == label else other_class for name in solutions
        },
        solution=solutions[answer],
    )
