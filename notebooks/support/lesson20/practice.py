"""Practice for lesson 20: beyond two classes."""

from numpy.random import Generator

from fmlearn.language import tr
from fmlearn.practice import Question, calculate, choose, kind, number, percent, pick, require, table


@kind(tr("Macro F1 from a confusion matrix"))
def macro_f1(rng: Generator) -> Question:
    matrix = rng.integers(0, 5, size=(3, 3))
    matrix[range(3), range(3)] = pick(rng, [30, 40, 50]), int(rng.integers(6, 15)), int(rng.integers(1, 5))
    hits, true, predicted = matrix.diagonal(), matrix.sum(axis=1), matrix.sum(axis=0)
    each = 2 * hits / (true + predicted)
    stories = [
        tr("A model sorts the faults of gears into three kinds, A, B and C."),
        tr("A model sorts customers' messages into three topics, A, B and C."),
        tr("A model gives each patient one of three diagnoses, A, B and C."),
    ]
    header = [tr("True class"), *(tr("Predicted {name}", name=name) for name in "ABC")]
    steps = [
        rf"$$F_{name} = \frac{{{2 * tp}}}{{{2 * tp} + {row - tp} + {column - tp}}} \approx {number(f)}$$"
        for name, tp, row, column, f in zip("ABC", hits, true, predicted, each, strict=True)
    ]
    return calculate(
        text=tr(
            """{story} Here is its confusion matrix.
            {table}
            What is its macro $F_1$?""",
            story=pick(rng, stories),
            table=table(header, [(name, *row) for name, row in zip("ABC", matrix.tolist(), strict=True)]),
        ),
        given={"matrix": matrix.tolist()},
        answer=each.mean(),
        places=3,
        mistakes=[
            (
                hits.sum() / true.sum(),
                tr(
                    "That is micro $F_1$, which is the accuracy. Macro $F_1$ averages the classes' own values."
                ),
            ),
            (
                (hits / true).mean(),
                tr("That is the mean recall. Each class's $F_1$ also counts the false alarms in its column."),
            ),
        ],
        solution=tr(
            r"""Take one class at a time. Its TP is its diagonal cell. Its FN is the rest of its row, and its FP is
            the rest of its column. Then compute $2\,\mathrm{{TP}}/(2\,\mathrm{{TP}} + \mathrm{{FN}} + \mathrm{{FP}})$:

            {steps}

            Macro $F_1$ is the plain mean of these three values, which is about {macro}.""",
            steps="\n\n".join(steps),
            macro=number(each.mean(), 3),
        ),
    )


@kind(tr("F1 at the entity level"))
def entity_f1(rng: Generator) -> Question:
    true: list[str] = []
    tagged: list[str] = []
    fates = [
        pick(rng, ["exact", "exact", "clipped", "retyped", "missed"]) for _ in range(pick(rng, [3, 4, 5]))
    ]
    for fate in fates:
        name, other = rng.permutation(["ORG", "LOC", "DATE"]).tolist()[:2]
        tags = [f"B-{name}"] + [f"I-{name}"] * (1 if fate == "clipped" else pick(rng, [0, 0, 1]))
        given_tags = {
            "exact": tags,
            "clipped": [*tags[:-1], "O"],
            "retyped": [tag.replace(name, other) for tag in tags],
            "missed": ["O"] * len(tags),
        }
        gap = ["O"] * pick(rng, [0, 1])
        true += tags + gap
        tagged += given_tags[fate] + gap
    tp, fp = fates.count("exact"), fates.count("clipped") + fates.count("retyped")
    fn = len(fates) - tp
    f1, lenient = 2 * tp / (2 * tp + fn + fp), 2 * tp / (2 * tp + fn)
    matches = sum(a == b != "O" for a, b in zip(true, tagged, strict=True))
    by_token = 2 * matches / sum(tag != "O" for tag in true + tagged)
    require(tp and "clipped" in fates and len(true) <= 10 and abs(by_token - lenient) > 0.02)
    rows = zip(range(1, len(true) + 1), true, tagged, strict=True)
    return calculate(
        text=tr(
            """A tagger marks the organisations, places and dates in a sentence, with BIO tags.
            {table}
            What is its $F_1$ at the entity level?""",
            table=table([tr("Token"), tr("True tag"), tr("Predicted tag")], rows),
        ),
        given={"true": true, "tagged": tagged},
        answer=f1,
        mistakes=[
            (by_token, tr("That is the token level. At the entity level, only a whole entity can be right.")),
            (lenient, tr("You counted a nearly right entity only as a miss. It is a false alarm too.")),
        ],
        solution=tr(
            r"""Each `B-` tag begins an entity. So there are {true} true entities, and {predicted} predicted ones.

            A predicted entity is right only if its start, its end and its type all match. That gives TP = {tp}.

            The other true entities are misses, so FN = {fn}. The other predicted entities are false alarms, so
            FP = {fp}. Then

            $$F_1 = \frac{{2 \times {tp}}}{{2 \times {tp} + {fn} + {fp}}} \approx {f1}.$$""",
            true=len(fates),
            predicted=tp + fp,
            tp=tp,
            fn=fn,
            fp=fp,
            f1=number(f1, 2),
        ),
    )


@kind(tr("Choosing an average"))
def average_for_a_goal(rng: Generator) -> Question:
    supports = [pick(rng, [700, 800, 900]), pick(rng, [80, 120, 150]), pick(rng, [15, 20, 30])]
    cases = [
        (
            "class",
            tr(
                """A model gives each patient one of three diagnoses. The clinic cares as much about doing
                well on the rarest diagnosis as on the commonest."""
            ),
        ),
        (
            "class",
            tr(
                """A model names one of three faults for each gear. The factory wants each kind of fault to
                count equally in the result."""
            ),
        ),
        (
            "sample",
            tr(
                """A model sends each message to one of three teams. Every message that goes to a wrong team
                wastes the same five minutes."""
            ),
        ),
        (
            "sample",
            tr(
                """A model sends each parcel to one of three depots. Every parcel that goes to a wrong depot
                costs the same to fetch back."""
            ),
        ),
    ]
    goal, story = pick(rng, cases)
    share = percent(round(supports[2] / sum(supports), 3))
    solutions = {
        "class": tr(
            """Every class matters equally here. Macro $F_1$ is the plain mean of the classes' values, so class C
            has a third of the weight.

            Class C has only {share} of the samples. So it would hardly affect the micro or the weighted average.""",
            share=share,
        ),
        "sample": tr(
            """Every sample matters equally here, so we need the share of the {total:,} samples that are right.
            That share is the accuracy.

            With one label for each sample, micro $F_1$ equals the accuracy.""",
            total=sum(supports),
        ),
    }
    return choose(
        text=tr(
            """{story} The table describes the test set.
            {table}
            Which single number fits this goal best?""",
            story=story,
            table=table([tr("Class"), tr("Support")], zip("ABC", supports, strict=True)),
        ),
        given={"goal": goal, "supports": supports},
        options={
            "macro": tr("Macro $F_1$"),
            "micro": tr("Micro $F_1$"),
            "weighted": tr("Weighted $F_1$"),
            "rarest": tr("The $F_1$ of class C"),
        },
        answer="macro" if goal == "class" else "micro",
        mistakes={
            "macro": tr(
                "Macro $F_1$ makes a mistake on class C count far more. Here all mistakes cost the same."
            ),
            "micro": tr(
                "Micro $F_1$ is the accuracy here. It would hardly notice if class C were never found."
            ),
            "weighted": tr(
                """Weighted $F_1$ gives class C only {share} of the weight, so it does not treat the classes
                equally. It does not count every mistake equally, either.""",
                share=share,
            ),
            "rarest": tr("That ignores every mistake between classes A and B."),
        },
        solution=solutions[goal],
    )
