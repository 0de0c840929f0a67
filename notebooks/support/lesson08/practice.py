"""Practice for lesson 08: honest splits."""

from numpy.random import Generator

from fmlearn.language import tr
from fmlearn.practice import Question, calculate, choose, kind, number, pick, require, table


@kind(tr("One F1 from three folds"))
def pooled_f1(rng: Generator) -> Question:
    size = pick(rng, [3, 4, 5])
    found = [int(rng.integers(0, size + 1)) for _ in range(3)]
    folds = [(hits, size - hits, pick(rng, [0, 0, 1, 2, 6, 9])) for hits in found]
    tp, fn, fp = (sum(column) for column in zip(*folds, strict=True))
    pooled = 2 * tp / (2 * tp + fn + fp)
    averaged = sum(2 * t / (2 * t + n + p) for t, n, p in folds) / 3
    require(tp >= 3 and abs(pooled - averaged) > 0.03)
    stories = [
        tr("A detector of cracked gears is cross-validated on three stratified folds."),
        tr("A test for a rare disease is cross-validated on three stratified folds."),
    ]
    return calculate(
        text=pick(rng, stories)
        + table([tr("Fold"), "TP", "FN", "FP"], [(i, *fold) for i, fold in enumerate(folds, 1)])
        + tr("What is the pooled $F_1$?"),
        given={"folds": folds},
        answer=pooled,
        mistakes=[
            (averaged, tr("That is the averaged $F_1$. To pool, add up the counts first.")),
            (
                tp / (tp + fn + fp),
                tr("You pooled the counts, but left out the 2. In $F_1$, TP counts twice."),
            ),
        ],
        solution=tr(
            r"""Add up each column. That gives TP = {tp}, FN = {fn} and FP = {fp}. Then compute one $F_1$ from
            these totals:

            $$\frac{{2 \times {tp}}}{{2 \times {tp} + {fn} + {fp}}} \approx {answer}.$$""",
            tp=tp,
            fn=fn,
            fp=fp,
            answer=number(pooled, 2),
        ),
    )


@kind(tr("Choosing a split"))
def choose_a_split(rng: Generator) -> Question:
    n, k = 10 * int(rng.integers(4, 13)), int(rng.integers(5, 13))
    answer, facts, story = pick(
        rng,
        [
            (
                "groups",
                {"sources": n, "rows_each": k, "drifts": False, "same_sources": False},
                tr(
                    """A clinic has {k} scans from each of {n} patients, all taken in one week. Each scan is a
                    row. The model will be used on new patients.""",
                    n=n,
                    k=k,
                ),
            ),
            (
                "groups",
                {"sources": n, "rows_each": k, "drifts": False, "same_sources": False},
                tr(
                    """A lab has {k} recordings of each of {n} gearboxes, all made on one day. Each recording
                    is a row. The model will be used on other gearboxes.""",
                    n=n,
                    k=k,
                ),
            ),
            (
                "forward",
                {"sources": 1, "rows_each": 7 * n, "drifts": True, "same_sources": True},
                tr(
                    """An office has {n} weeks of its mail, and each message is a row. Spam comes in waves,
                    each with a new trick. The filter will be used next month, in the same office.""",
                    n=n,
                ),
            ),
            (
                "forward",
                {"sources": 1, "rows_each": 7 * n, "drifts": True, "same_sources": True},
                tr(
                    """A plant has {n} weeks of daily readings from one pump, and each day is a row. The
                    sensors drift slowly. The model will watch the same pump next month.""",
                    n=n,
                ),
            ),
            (
                "stratified",
                {"sources": 2000, "rows_each": 1, "drifts": False, "same_sources": False},
                tr(
                    """A study has one blood sample from each of 2,000 unrelated people, of whom {n} are ill.
                    The model will be used on similar people, and nothing changes over time.""",
                    n=n,
                ),
            ),
            (
                "stratified",
                {"sources": 3000, "rows_each": 1, "drifts": False, "same_sources": False},
                tr(
                    """A team has 3,000 unrelated answers from a chatbot, of which {n} are wrong. They were
                    drawn at random from an archive. The model will judge the rest of that archive.""",
                    n=n,
                ),
            ),
        ],
    )
    solutions = {
        "groups": tr("""In real use, the model will meet a source that it has never seen. Rows from one source are
            much alike, so a model could recognise the source and look up its label. To prevent that, keep all the
            rows of a group in the same fold."""),
        "forward": tr("""In real use, the model knows the past and must predict the future. Rows that are close in
            time are much alike, so shuffled folds would leak. A time-series split tests each period with a model
            that has seen only earlier ones."""),
        "stratified": tr("""The rows are independent, and the order of time does not matter. So any held-out row is
            new in the right way. Positives are scarce, so stratify, and every fold gets its share of them."""),
    }
    return choose(
        text=story + "\n\n" + tr("How should the rows be split, to estimate the $F_1$ in real use?"),
        given=facts,
        options={
            "stratified": tr("Shuffle the rows into stratified folds."),
            "groups": tr("Keep all the rows of each source in one fold."),
            "forward": tr("Train on earlier rows, and test on later ones."),
            "copied": tr("Copy the positives, and then shuffle into folds."),
        },
        answer=answer,
        mistakes={
            "stratified": tr(
                "Shuffling puts close relatives of each test row in the training set. That is a leak."
            ),
            "groups": tr(
                "That split is for sources with many rows each, when real use brings new sources. That is not so here."
            ),
            "forward": tr(
                "That guards against learning from the future. In this case, nothing depends on the date."
            ),
            "copied": tr(
                "Copies of a test row would be in the training set. Oversample only after the split."
            ),
        },
        solution=solutions[answer],
    )


@kind(tr("Finding the flaw in an evaluation"))
def find_the_flaw(rng: Generator) -> Question:
    n, f1 = pick(rng, [20, 30, 40, 50]), pick(rng, [0.88, 0.91, 0.94, 0.97])
    flaw = pick(rng, ["features", "model", "target", "no flaw"])
    selected_on = "all" if flaw == "features" else "training"
    chosen_on = "test" if flaw == "model" else "validation"
    feature = "refund" if flaw == "target" else "account age"
    features = {
        "account age": tr("Among them are the size of the order and the age of the customer's account."),
        "refund": tr("Among them are the size of the order and whether it was refunded."),
    }
    selection = {
        "training": tr("It keeps the {n} features that best match the labels of the training rows.", n=n),
        "all": tr("It keeps the {n} features that best match the labels of the whole table.", n=n),
    }
    choice = {
        "validation": tr(
            "The team then fits many models, and keeps the one with the best $F_1$ on the validation set."
        ),
        "test": tr("The team then fits many models, and keeps the one with the best $F_1$ on the test set."),
    }
    solutions = {
        "features": tr("""The whole table includes the test rows. So their labels helped to choose the features. The
            features must be selected from the training rows alone."""),
        "model": tr("""The test set chose the model, so it has become a validation set. The best of many results is
            partly luck. That is the winner's curse."""),
        "target": tr("""A refund comes after the fraud has been discovered. The model must decide when the order
            arrives, and that feature is not known then. This is target leakage."""),
        "no flaw": tr("""Both named features are known when the order arrives. The selection uses only the training
            rows. The validation set chooses the model. So the test set took no part in making it."""),
    }
    return choose(
        text=tr(
            """A team builds a model to stop fraudulent orders as they arrive. It splits its independent
            rows into training, validation and test sets. {selection} {features}

            {choice} It reports an $F_1$ of {f1} on the test set. Which of these is true?""",
            features=features[feature],
            selection=selection[selected_on],
            choice=choice[chosen_on],
            f1=f1,
        ),
        given={"selected_on": selected_on, "chosen_on": chosen_on, "features": ["order size", feature]},
        options={
            "features": tr("The feature selection inflates the result."),
            "model": tr("The choice of model inflates the result."),
            "target": tr("A feature will not be known in time for use."),
            "no flaw": tr("The steps described give an honest estimate."),
        },
        answer=flaw,
        mistakes={
            "features": tr(
                "The features were selected on the training rows alone, so that step does not leak."
            ),
            "model": tr(
                "The model was chosen on the validation set. That biases its validation result only."
            ),
            "target": tr(
                "The size of an order and the age of an account are both known when the order arrives."
            ),
            "no flaw": tr("One step uses something that it should not. Check each step, and each feature."),
        },
        solution=solutions[flaw],
    )
