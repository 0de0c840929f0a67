"""Practice for lesson 18: a real gearbox."""

from numpy.random import Generator

from fmlearn.language import tr
from fmlearn.practice import Question, calculate, choose, kind, pick, require, table


@kind(tr("Windows that share readings"))
def overlapping_windows(rng: Generator) -> Question:
    hop, ratio = pick(rng, [20, 25, 32, 50, 64, 100]), pick(rng, [3, 4, 5, 6, 8, 10, 16])
    length = hop * ratio
    stories = [
        tr("A colleague has one long recording of a gearbox's vibration."),
        tr("A colleague has one long recording of a patient's heartbeat."),
        tr("A colleague has one long recording of the sound of a pump."),
    ]
    return calculate(
        text=tr(
            """{story} He cuts it into windows of {length} readings, with a hop of {hop}. He holds out one window
            from the middle for testing, and trains on all the others. How many of the training windows share
            readings with the test window?""",
            story=pick(rng, stories),
            length=length,
            hop=hop,
        ),
        given={"length": length, "hop": hop},
        answer=2 * (ratio - 1),
        places=0,
        mistakes=[
            (
                ratio - 1,
                tr("You counted one side only. Both earlier and later windows overlap the test window."),
            ),
            (2 * ratio - 1, tr("You counted the test window itself. Count only the training windows.")),
            (
                2 * ratio,
                tr(
                    "A window that starts a whole length away only touches the test window. It shares nothing."
                ),
            ),
        ],
        solution=tr(
            r"""Two windows share readings if their starts are less than {length} readings apart. That distance is
            ${length}/{hop} = {ratio}$ hops.

            So the windows that start up to {side} hops later overlap the test window. So do those that start up
            to {side} hops earlier. That makes $2 \times {side} = {total}$ windows.

            This is data leakage. He should split the recording first, and cut it into windows afterwards.""",
            length=length,
            hop=hop,
            ratio=ratio,
            side=ratio - 1,
            total=2 * (ratio - 1),
        ),
    )


@kind(tr("Finding a possible shortcut"))
def confounded_column(rng: Generator) -> Question:
    broken = rng.permutation([0, 0, 0, 1, 1, 1]).tolist()
    case = pick(rng, ["load", "sensor", "assembly"] * 2 + ["none"])
    columns = {}
    for name in ("load", "sensor", "assembly"):
        first = pick(rng, [0, 1])
        values = [label ^ first for label in broken] if name == case else rng.permutation(broken).tolist()
        require(name == case or len(set(zip(values, broken, strict=True))) == 4)
        columns[name] = values
    labels, loads = [tr("healthy"), tr("broken")], [tr("light"), tr("heavy")]
    rows = [
        (labels[label], loads[load], f"a{sensor + 1}", "AB"[assembly])
        for label, load, sensor, assembly in zip(broken, *columns.values(), strict=True)
    ]
    findings = {
        "load": tr("Here the healthy recordings all have one load, and the broken ones all have the other."),
        "sensor": tr(
            "Here the healthy recordings all come from one sensor, and the broken ones from the other."
        ),
        "assembly": tr(
            "Here the healthy recordings all come from one assembly, and the broken ones from the other."
        ),
        "none": tr("Here each load, each sensor and each assembly occurs with both labels."),
    }
    both = tr(
        "Each value in that column occurs with both labels. So the column does not give the label away."
    )
    return choose(
        text=tr(
            """A team makes the six recordings in the table. Its classifier separates the healthy recordings from
            the broken ones perfectly. The team says that it must be detecting the broken tooth.
            {table}
            Which column is completely confounded with the label, so that it could explain this result?""",
            table=table([tr("Label"), tr("Load"), tr("Sensor"), tr("Assembly")], rows),
        ),
        given={"broken": broken, "columns": columns},
        options={
            "load": tr("The load"),
            "sensor": tr("The sensor"),
            "assembly": tr("The assembly"),
            "none": tr("None of the three"),
        },
        answer=case,
        mistakes={
            **dict.fromkeys(columns, both),
            "none": tr(
                "One column always changes together with the label. Compare each column with the first."
            ),
        },
        solution=tr(
            """A column is confounded with the label if the two always change together. A classifier could then
            recognise that column, and never detect the tooth. No split of the recordings would reveal this
            shortcut.

            {finding}""",
            finding=findings[case],
        ),
    )
