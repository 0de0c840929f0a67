"""Practice for lesson 07: precision and recall curves."""

from numpy.random import Generator

from fmlearn.language import tr
from fmlearn.practice import Question, calculate, kind, number, pick, require, table


@kind(tr("The average precision of a ranking"))
def average_precision(rng: Generator) -> Question:
    n, a = pick(rng, [6, 7, 8]), pick(rng, [2, 3, 3])
    places = sorted(rng.choice(range(1, n + 1), a, replace=False).tolist())
    require(places[0] <= 3 and places[-1] > a and places[-1] - places[0] >= a)
    labels = [int(place in places) for place in range(1, n + 1)]
    answer = sum(tp / place for tp, place in enumerate(places, 1)) / a
    listed = ", ".join(map(str, labels))
    stories = [
        tr(
            """A search engine ranks {n} documents. From the highest score to the lowest, their true labels
            are {listed}. A relevant document has the label 1.""",
            n=n,
            listed=listed,
        ),
        tr(
            """A model ranks {n} payments. From the highest score to the lowest, their true labels are
            {listed}. A fraud has the label 1.""",
            n=n,
            listed=listed,
        ),
    ]
    return calculate(
        text=pick(rng, stories) + "\n\n" + tr("No scores are tied. What is the average precision?"),
        given={"labels": labels},
        answer=answer,
        places=3,
        mistakes=[
            (
                sum(sum(labels[:k]) / k for k in range(1, n + 1)) / n,
                tr("You averaged the precision over every place. Stop only at the positives."),
            ),
            (
                sum(1 / place for place in places) / a,
                tr("You used 1 in every numerator. The precision counts all the positives so far."),
            ),
            (answer * a / n, tr("You divided by the number of samples. Divide by the number of positives.")),
        ],
        solution=tr(
            r"""The positives are in the places {places}. Stop at each one, and divide the number of positives
            so far by its place. That gives the precisions {precisions}.

            The average precision is their mean:

            $$\frac{{{total}}}{{{a}}} \approx {answer}.$$""",
            places=", ".join(map(str, places)),
            precisions=", ".join(f"${tp}/{place}$" for tp, place in enumerate(places, 1)),
            total=" + ".join(f"{tp}/{place}" for tp, place in enumerate(places, 1)),
            a=a,
            answer=number(answer, 3),
        ),
    )


@kind(tr("Precision on a test set with too few negatives"))
def missing_negatives(rng: Generator) -> Question:
    tp, fp, step = pick(rng, [30, 40, 45, 60, 80]), pick(rng, [4, 5, 8, 10, 15]), pick(rng, [5, 10, 20])
    stories = [
        tr(
            """A bank's test set holds all of last month's frauds, but only a random one in {step} of the
            honest payments. On this set, a detector has {tp} true positives and {fp} false positives.""",
            step=step,
            tp=tp,
            fp=fp,
        ),
        tr(
            """A factory's test set holds all of its cracked gears, but only a random one in {step} of the
            sound gears. On this set, an alarm has {tp} true positives and {fp} false positives.""",
            step=step,
            tp=tp,
            fp=fp,
        ),
    ]
    answer = tp / (tp + step * fp)
    return calculate(
        text=pick(rng, stories)
        + "\n\n"
        + tr("What precision would you expect if every negative had been kept?"),
        given={"tp": tp, "fp": fp, "step": step},
        answer=answer,
        mistakes=[
            (
                tp / (tp + fp),
                tr("That is the precision on the test set. More negatives give more false positives."),
            ),
            (tp / (tp + fp) / step, tr("You scaled the whole denominator. Only the false positives grow.")),
        ],
        solution=tr(
            r"""All the positives were kept, so TP stays at {tp}. Each negative in the test set stands for
            {step} negatives. So FP becomes ${step} \times {fp} = {all_fp}$.

            The precision is ${tp}/({tp} + {all_fp}) \approx {answer}$.""",
            tp=tp,
            step=step,
            fp=fp,
            all_fp=step * fp,
            answer=number(answer, 2),
        ),
    )


@kind(tr("Between two points of a PR curve"))
def between_two_points(rng: Generator) -> Question:
    tp, fp = pick(rng, [6, 8, 10, 12]), pick(rng, [2, 4, 6])
    more_tp, more_fp, t = pick(rng, [8, 12, 16]), pick(rng, [40, 60, 80, 120]), pick(rng, [0.25, 0.5])
    new_tp, new_fp = round(tp + t * more_tp), round(fp + t * more_fp)
    high, low = tp / (tp + fp), (tp + more_tp) / (tp + more_tp + fp + more_fp)
    answer = new_tp / (new_tp + new_fp)
    stories = [
        tr("A small decision tree looks for spam. It gives few distinct scores, so many messages are tied."),
        tr("A model grades a chatbot's answers from 1 to 5, to find the wrong ones. Many answers are tied."),
    ]
    rows = [(tr("High"), tp, fp), (tr("Low"), tp + more_tp, fp + more_fp)]
    return calculate(
        text=pick(rng, stories)
        + table([tr("Threshold"), "TP", "FP"], rows)
        + tr(
            """A randomised classifier keeps the positive predictions of the high threshold. For each sample
            between the two thresholds, it predicts positive with probability {t}. What precision do its
            expected counts give?""",
            t=t,
        ),
        given={"high": (tp, fp), "low": (tp + more_tp, fp + more_fp), "t": t},
        answer=answer,
        places=3,
        mistakes=[
            (
                (1 - t) * high + t * low,
                tr("You joined the two precisions by a straight line. Only the counts change linearly."),
            ),
            (
                low,
                tr("That is the precision at the low threshold. Only some of the extra samples are added."),
            ),
        ],
        solution=tr(
            r"""Between the thresholds lie {more_tp} positives and {more_fp} negatives. On average, a share
            {t} of each is predicted positive.

            So TP is ${tp} + {t} \times {more_tp} = {new_tp}$, and FP is
            ${fp} + {t} \times {more_fp} = {new_fp}$. The precision is
            ${new_tp}/({new_tp} + {new_fp}) \approx {answer}$.""",
            more_tp=more_tp,
            more_fp=more_fp,
            t=t,
            tp=tp,
            fp=fp,
            new_tp=new_tp,
            new_fp=new_fp,
            answer=number(answer, 3),
        ),
    )
