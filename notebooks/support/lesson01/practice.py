"""Practice for lesson 01: why evaluate."""

from numpy.random import Generator

from fmlearn.language import tr
from fmlearn.practice import Question, calculate, choose, kind, number, percent, pick, require, table


@kind(tr("From scores to an accuracy"))
def accuracy_at_threshold(rng: Generator) -> Question:
    n = int(rng.integers(6, 11))
    scores = sorted((rng.choice(range(1, 20), n, replace=False) / 20).tolist(), reverse=True)
    labels = [int(rng.random() < 0.2 + 0.6 * score) for score in scores]
    theta = pick(rng, scores[1:-1])
    predictions = [int(score >= theta) for score in scores]
    right = sum(y == guess for y, guess in zip(labels, predictions, strict=True))
    strict = sum(y == (score > theta) for y, score in zip(labels, scores, strict=True))
    require(0 < sum(labels) < n and len({right, strict, n - right}) == 3)
    stories = [
        tr("A spam filter gives each message a score. A spam message has the true label 1."),
        tr("A model gives each gear a score. A cracked gear has the true label 1."),
        tr("A bank's model gives each payment a score. A fraud has the true label 1."),
    ]
    return calculate(
        text=pick(rng, stories)
        + table([tr("Score $s$"), tr("True label $y$")], zip(scores, labels, strict=True))
        + tr(r"What is the accuracy at the threshold $\theta = {theta}$?", theta=theta),
        given={"scores": scores, "labels": labels, "theta": theta},
        answer=right / n,
        mistakes=[
            (strict / n, tr("Look at the score that equals the threshold. It is predicted positive.")),
            (
                1 - right / n,
                tr("That is the share of wrong predictions. Accuracy is the share of right ones."),
            ),
        ],
        solution=tr(
            r"""Predict positive when $s \ge {theta}$. From the top of the table, the predictions are
            {predictions}.

            Compare each prediction with its true label. They agree for {right} of the {n} samples. So the
            accuracy is ${right}/{n} \approx {answer}$.""",
            theta=theta,
            predictions=", ".join(map(str, predictions)),
            right=right,
            n=n,
            answer=number(right / n, 2),
        ),
    )


@kind(tr("The accuracy to beat"))
def majority_baseline(rng: Generator) -> Question:
    n, share = pick(rng, [200, 400, 500, 1000]), pick(rng, [2, 4, 5, 8, 10, 12, 15, 20, 25, 30])
    rare = n * share // 100
    common, claim = n - rare, percent((100 - share + pick(rng, [-3, -2, -1, 1])) / 100)
    positives, story = pick(
        rng,
        [
            (
                rare,
                tr(
                    """A test screens {n} people, of whom {rare} are ill. The ill people are the positives.
                    Its maker is proud of its accuracy of {claim}.""",
                    n=n,
                    rare=rare,
                    claim=claim,
                ),
            ),
            (
                rare,
                tr(
                    """A fraud detector is tried on {n} orders, of which {rare} are fraud. The frauds are the
                    positives. Its maker is proud of its accuracy of {claim}.""",
                    n=n,
                    rare=rare,
                    claim=claim,
                ),
            ),
            (
                common,
                tr(
                    """A model judges {n} answers from a chatbot, of which {common} are correct. The correct
                    answers are the positives. The judge's maker is proud of its accuracy of {claim}.""",
                    n=n,
                    common=common,
                    claim=claim,
                ),
            ),
        ],
    )
    return calculate(
        text=story + "\n\n" + tr("What accuracy does the majority baseline have on these samples?"),
        given={"n": n, "positives": positives},
        answer=common / n,
        mistakes=[
            (
                rare / n,
                tr("That rule always predicts the rarer class. The baseline predicts the more common one."),
            ),
            (
                0.5,
                tr(
                    "That is the accuracy of tossing a coin. Always predicting the more common class does better."
                ),
            ),
        ],
        solution=tr(
            """There are {positives} positives and {negatives} negatives. The majority baseline always
            predicts the more common class, so it is right about {common} samples.

            Its accuracy is ${common}/{n} = {answer}$. The maker's {claim} is close to that, and the baseline
            does not even look at the samples.""",
            positives=positives,
            negatives=n - positives,
            common=common,
            n=n,
            answer=number(common / n),
            claim=claim,
        ),
    )


@kind(tr("Which kind of metric fits the job"))
def kind_of_metric(rng: Generator) -> Question:
    n, theta = 100 * int(rng.integers(2, 10)), pick(rng, [0.2, 0.3, 0.6, 0.8])
    use, story = pick(
        rng,
        [
            (
                "predictions",
                tr(
                    """A filter deletes every message whose score is at least {theta}. That setting cannot be
                    changed. You want to know how well it will treat tomorrow's {n} messages.""",
                    theta=theta,
                    n=n,
                ),
            ),
            (
                "predictions",
                tr(
                    """A machine scraps every gear whose score is at least {theta}. Nobody sees the scores.
                    You want to know how well it will treat the next {n} gears.""",
                    theta=theta,
                    n=n,
                ),
            ),
            (
                "order",
                tr(
                    """A doctor reads all {n} scans of the week, starting with the highest score. She never
                    sees the scores. You want to know whether the ill patients will come early.""",
                    n=n,
                ),
            ),
            (
                "order",
                tr(
                    """A bank sorts {n} payments by their scores. Its staff work down the list for as long as
                    they have time. You want to know whether the frauds will be near the top.""",
                    n=n,
                ),
            ),
            (
                "values",
                tr(
                    """An insurer adds up the scores of {n} customers, to estimate how many will make a claim.
                    You want to know whether the scores are fit for that.""",
                    n=n,
                ),
            ),
            (
                "values",
                tr(
                    """A clinic shows each of its {n} patients their score, as their risk of a disease. You
                    want to know whether the patients can believe it.""",
                    n=n,
                ),
            ),
        ],
    )
    solutions = {
        "predictions": tr(
            """The threshold has already been chosen. All that matters is the side of it on which each sample
            falls. A fixed-threshold metric evaluates those predictions."""
        ),
        "order": tr(
            """No threshold has been chosen, and nobody reads the scores as probabilities. Only their order is
            used. A ranking metric evaluates that order."""
        ),
        "values": tr(
            """Each score is read as a probability. So its value must be right, and not only its place in the
            order. A probability metric evaluates those values."""
        ),
    }
    return choose(
        text=story + "\n\n" + tr("Which kind of metric answers your question most directly?"),
        given={"use": use},
        options={
            "predictions": tr("A fixed-threshold metric"),
            "order": tr("A ranking metric"),
            "values": tr("A probability metric"),
            "training": tr("The accuracy on the training set"),
        },
        answer=use,
        mistakes={
            "predictions": tr(
                "That evaluates the predictions at one threshold. This job has no fixed threshold."
            ),
            "order": tr(
                """That sees only the order of the scores. Halving every score would change the result of this
                job, but it would not change a ranking metric."""
            ),
            "values": tr("That checks the scores as probabilities. In this job, nobody reads them that way."),
            "training": tr(
                "A model can memorise its training set. That result says little about new samples."
            ),
        },
        solution=solutions[use],
    )
