"""Practice for lesson 02: the confusion matrix."""

from numpy.random import Generator

from fmlearn.language import tr
from fmlearn.practice import Question, calculate, choose, kind, pick, require


@kind(tr("A confusion matrix from a report"))
def cell_from_report(rng: Generator) -> Question:
    tp, fn, fp = int(rng.integers(12, 45)), int(rng.integers(3, 20)), int(rng.integers(5, 60))
    require(len({tp, fn, fp, tp + fn, tp + fp}) == 5)
    n, a, m = pick(rng, [300, 400, 500, 800]), tp + fn, tp + fp
    tn = n - a - fp
    stories = [
        tr(
            """An alarm sounded for {m} of {n} gears. All the gears were then opened, and {a} were cracked.
            The alarm had sounded for {tp} of the cracked ones. Take a cracked gear as positive.""",
            m=m,
            n=n,
            a=a,
            tp=tp,
        ),
        tr(
            """Of {n} messages, {a} were spam. A filter blocked {m} messages, and {tp} of those were spam.
            Take spam as positive.""",
            m=m,
            n=n,
            a=a,
            tp=tp,
        ),
        tr(
            """A model judged {n} answers from a chatbot, and called {m} of them wrong. In fact {a} answers
            were wrong, and the judge had caught {tp} of them. Take a wrong answer as positive.""",
            m=m,
            n=n,
            a=a,
            tp=tp,
        ),
    ]
    cell = pick(rng, ["FN", "FP", "TN"])
    asks = {
        "FN": tr("How many false negatives are there?"),
        "FP": tr("How many false positives are there?"),
        "TN": tr("How many true negatives are there?"),
    }
    mistakes = {
        "FN": [
            (fp, tr("That is FP. A false negative is a positive sample that was predicted negative.")),
            (n - m, tr("Those are all the negative predictions. Count only the ones that are false.")),
        ],
        "FP": [
            (fn, tr("That is FN. A false positive is a negative sample that was predicted positive.")),
            (m, tr("Those are all the positive predictions. Take away the ones that are true.")),
        ],
        "TN": [
            (n - a, tr("Those are all the negatives. Take away the false positives.")),
            (n - m, tr("Those are all the negative predictions. Take away the false negatives.")),
            (n - a - m, tr("You took away the true positives twice. They are in both totals.")),
        ],
    }
    return calculate(
        text=pick(rng, stories) + "\n\n" + asks[cell],
        given={"n": n, "positives": a, "flagged": m, "both": tp, "cell": cell},
        answer={"FN": fn, "FP": fp, "TN": tn}[cell],
        places=0,
        mistakes=mistakes[cell],
        solution=tr(
            r"""The report gives $\mathrm{{TP}} = {tp}$. There are {a} positives, so
            $\mathrm{{FN}} = {a} - {tp} = {fn}$. There are {m} positive predictions, so
            $\mathrm{{FP}} = {m} - {tp} = {fp}$.

            All the other samples are true negatives: $\mathrm{{TN}} = {n} - {tp} - {fn} - {fp} = {tn}$.""",
            tp=tp,
            a=a,
            fn=fn,
            m=m,
            fp=fp,
            n=n,
            tn=tn,
        ),
    )


@kind(tr("Reading a matrix with no labels"))
def unlabelled_matrix(rng: Generator) -> Question:
    tp, tn = int(rng.integers(30, 70)), int(rng.integers(30, 90))
    fn, fp = int(rng.integers(2, 25)), int(rng.integers(2, 25))
    require(len({tp + fn, tp + fp, tn + fn, tn + fp}) == 4)
    rows = pick(rng, [[[tp, fn], [fp, tn]], [[tn, fp], [fn, tp]], [[tp, fp], [fn, tn]]])
    a = tp + fn
    stories = [
        tr(
            "A paper tests a classifier on biopsies. You know that {a} are malignant, which is positive.", a=a
        ),
        tr("A vendor tests a detector on payments. You know that {a} are fraud, which is positive.", a=a),
    ]
    return calculate(
        text=pick(rng, stories)
        + "\n\n"
        + tr(
            r"""The confusion matrix is printed with no labels. The correct predictions are on the diagonal
            that starts at the top left.

            $${matrix}$$

            How many positives were missed?""",
            matrix=rf"\begin{{pmatrix}} {rows[0][0]} & {rows[0][1]} \\ {rows[1][0]} & {rows[1][1]} \end{{pmatrix}}",
        ),
        given={"rows": rows, "positives": a},
        answer=fn,
        places=0,
        mistakes=[
            (
                fp,
                tr("Those are the false alarms. First find the row or column that adds up to the positives."),
            ),
            (fn + fp, tr("Those are all the mistakes. Only one of the two cells holds positives.")),
        ],
        solution=tr(
            """The positives are TP and FN, so look for a row or a column that adds up to {a}. Only one does:
            ${tp} + {fn} = {a}$.

            Of these two cells, {tp} is on the diagonal, so it is TP. The other cell is FN. So {fn} positives
            were missed.""",
            a=a,
            tp=tp,
            fn=fn,
        ),
    )


@kind(tr("What a new threshold can do"))
def after_moving_the_threshold(rng: Generator) -> Question:
    tp, fn, fp, tn = (int(rng.integers(low, low + 12)) for low in (20, 8, 10, 40))
    i, j = int(rng.integers(2, 7)), int(rng.integers(2, 9))
    raised = pick(rng, [True, False])
    sign = -1 if raised else 1
    matrices = {
        "raised": (tp - i, fn + i, fp - j, tn + j),
        "lowered": (tp + i, fn - i, fp + j, tn - j),
        "better": (tp + i, fn - i, fp - j, tn + j),
        "totals": (tp + sign * i, fn - sign * j, fp + sign * j, tn - sign * i),
    }
    require(i != j)

    def written(counts: tuple[int, ...]) -> str:
        return "TP = {}, FN = {}, FP = {}, TN = {}".format(*counts)

    before = written((tp, fn, fp, tn))
    if raised:
        text = tr(
            """A spam filter has {before}. You raise its threshold, and test it on the same messages. Which of
            these results is possible?""",
            before=before,
        )
        backwards = tr("That has more positive predictions. A higher threshold cannot add any.")
        solution = tr(
            """A higher threshold can only change a prediction from positive to negative. So TP and FP cannot
            rise. The row totals must stay at {a} and {b}.

            Only one result fits. In it, {i} true positives have become misses, and {j} false alarms have
            become true negatives.""",
            a=tp + fn,
            b=fp + tn,
            i=i,
            j=j,
        )
    else:
        text = tr(
            """A screening test has {before}. You lower its threshold, and test it on the same people. Which
            of these results is possible?""",
            before=before,
        )
        backwards = tr("That has fewer positive predictions. A lower threshold cannot remove any.")
        solution = tr(
            """A lower threshold can only change a prediction from negative to positive. So TP and FP cannot
            fall. The row totals must stay at {a} and {b}.

            Only one result fits. In it, {i} misses have become true positives, and {j} true negatives have
            become false alarms.""",
            a=tp + fn,
            b=fp + tn,
            i=i,
            j=j,
        )
    return choose(
        text=text,
        given={"before": (tp, fn, fp, tn), "raised": raised, "matrices": matrices},
        options={name: written(counts) for name, counts in matrices.items()},
        answer="raised" if raised else "lowered",
        mistakes={
            "raised": backwards,
            "lowered": backwards,
            "better": tr("That has fewer misses and fewer false alarms. Only better scores can give both."),
            "totals": tr(
                "Add up TP and FN. The number of positives has changed, and no threshold can do that."
            ),
        },
        solution=solution,
    )
