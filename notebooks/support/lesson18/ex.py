"""Exercises for lesson 18, a real gearbox."""

from __future__ import annotations

import numpy as np

from fmlearn.exercises import Calculate, Choose, Construct, Implement
from fmlearn.language import tr

count_windows = Calculate(
    labels=[tr("Windows"), tr("Other windows that overlap it")],
    answer={"windows": 57, "overlapping": 14},
    mistakes=[
        (
            {"windows": 64, "overlapping": 14},
            tr("4,096 / 64 counts starts whose windows would run off the end."),
        ),
        (
            {"windows": 56, "overlapping": 14},
            tr("There are 56 hops, and one more window than there are hops."),
        ),
        (
            {"windows": 57, "overlapping": 7},
            tr("Seven later windows overlap it, and so do seven earlier ones."),
        ),
        (
            {"windows": 57, "overlapping": 15},
            tr("You have counted the window itself. We want the *other* windows."),
        ),
        (
            {"windows": 57, "overlapping": 16},
            tr("A window eight hops on starts just after this one has ended."),
        ),
    ],
    hints=[
        tr("The first window starts at reading 0. Where does the last one start?"),
        tr("Two windows share readings when their starts are fewer than 512 apart, in either direction."),
    ],
    reasoning=tr(
        "The starts are 0, 64, ..., 3,584, which makes 57. Windows up to seven hops away on either "
        "side overlap, which makes 14. The stretch still holds only 8 windows' worth of readings."
    ),
)


def _split_in_time(starts: np.ndarray, length: int, boundary: int) -> tuple[np.ndarray, np.ndarray]:
    train = starts[starts + length <= boundary]
    test = starts[starts >= boundary]
    return train, test


split_in_time = Implement(
    answer=_split_in_time,
    starter=lambda starts, length, boundary: (starts[starts < boundary], starts[starts >= boundary]),
    cases=[
        (np.arange(0, 16, 4), 4, 8),
        (np.arange(0, 14, 2), 4, 8),
        (np.arange(0, 20, 3), 6, 10),
        (np.arange(8), 3, 5),
    ],
    mistakes=[
        (
            lambda s, length, b: (s[s + length < b], s[s >= b]),
            tr(
                "That is safe, but it wastes a window. One that starts at `boundary - length` ends on the "
                "reading just before the boundary."
            ),
        ),
        (
            lambda s, length, b: (s[s + length - 1 <= b], s[s >= b]),
            tr(
                "Nearly. The reading at `boundary` belongs to the test side, and one of your training "
                "windows ends on it."
            ),
        ),
        (
            lambda s, length, b: (s[s + length <= b], s[s + length > b]),
            tr(
                "The windows that straddle the boundary have moved to the test set, where they overlap the "
                "last training windows. They belong to neither side."
            ),
        ),
        (
            lambda s, length, b: (s[s < b], s[s >= b + length]),
            tr("That does leave a gap, but your training windows still use readings from the boundary on."),
        ),
    ],
    hints=[
        tr("A window that starts just before the boundary ends well after it."),
        tr("A window's last reading is `start + length - 1`. Some windows must be left out of both sets."),
    ],
    reasoning=tr(
        "The windows that straddle the boundary are dropped. No reading is now on both sides, though "
        "the two sets still share a recording, so this is a weaker test than a split by load."
    ),
)

what_next = Choose(
    answer="rebuild",
    mistakes=[
        (
            "longer",
            tr("More windows would measure the same F1 more exactly, and say no more about its cause."),
        ),
        (
            "loads",
            tr(
                "Every new load would come from the same two assemblies, so the tooth would still be "
                "confounded with the assembly."
            ),
        ),
        ("model", tr("A better model would find the difference more surely, whatever its cause.")),
    ],
    hints=[
        tr("Which two things always change together in these recordings?"),
        tr("Look for the choice that changes one of them while the other stays the same."),
    ],
    reasoning=tr(
        "Only rebuilding lets the mounting vary while the tooth does not. With several assemblies in "
        "each class you can hold out whole assemblies, as we held out whole loads."
    ),
)


def _flaw(plan: list[tuple[str, str]]) -> str | None:
    """Say why holding out the gearbox "C" would not test the tooth."""
    if (
        not isinstance(plan, list | tuple)
        or [len(pair) if isinstance(pair, list | tuple) else 0 for pair in plan] != [2] * 6
        or any(box not in ("A", "B", "C") or state not in ("healthy", "broken") for box, state in plan)
    ):
        return tr('Give six pairs such as `("A", "healthy")`, of "A", "B" or "C" and "healthy" or "broken".')
    states = {name: [state for box, state in plan if box == name] for name in "ABC"}
    if len(set(states["C"])) < 2:
        return tr(
            "The test gearbox C needs both conditions, or you cannot count both misses and false alarms."
        )
    if not states["A"] or not states["B"]:
        return tr(
            "Train on both A and B. From one gearbox a model cannot learn what differs between gearboxes."
        )
    if len(set(states["A"])) < 2 or len(set(states["B"])) < 2:
        return tr(
            "A training gearbox appears in one condition only, so recognising that gearbox predicts the "
            "label."
        )
    return None


plan = Construct(
    answer=[(box, state) for box in "ABC" for state in ("healthy", "broken")],
    fault=_flaw,
    mistakes=[
        (
            [("A", "healthy")] * 2 + [("B", "broken")] * 2 + [("C", "healthy"), ("C", "broken")],
            "recognising that gearbox",
        ),
        (
            [("A", "healthy"), ("A", "broken"), ("B", "healthy")] + [("C", "broken")] * 3,
            "needs both conditions",
        ),
        ([("A", "healthy"), ("A", "broken")] * 2 + [("C", "healthy"), ("C", "broken")], "both A and B"),
    ],
    hints=[
        tr("Knowing which gearbox a recording came from should tell you nothing about its label."),
        tr("The same gearbox can be recorded before and after its tooth is broken."),
    ],
    reasoning=tr(
        "Each gearbox appears once in each class, so recognising it does not help the classifier. "
        "Breaking the tooth still means opening the casing, so open and close it before the healthy "
        "recording too, and vary which condition is recorded first by swapping gears."
    ),
)
