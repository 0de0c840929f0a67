"""Exercises for lesson 17, diagnosing a gear."""

from __future__ import annotations

import numpy as np

from fmlearn.exercises import Calculate, Choose, Derive, Implement
from fmlearn.language import tr


def _split(x: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    first, second = x[0::2], x[1::2]
    slow = (first + second) / np.sqrt(2)
    fast = (first - second) / np.sqrt(2)
    return slow, fast


split = Implement(
    answer=_split,
    cases=[
        (np.array([3.0, 1.0]),),
        (np.array([1.0, -1.0, 1.0, -1.0]),),
        (np.array([4.0, 4.0, 0.0, 2.0, -3.0, 5.0]),),
    ],
    mistakes=[
        (
            lambda x: tuple(half / np.sqrt(2) for half in _split(x)),
            tr(
                r"You divided by 2, which gives the average but loses half of the energy. Divide by $\sqrt 2$."
            ),
        ),
        (
            lambda x: tuple(half * np.sqrt(2) for half in _split(x)),
            tr(r"Plain sums and differences double the energy. Divide each by $\sqrt 2$."),
        ),
        (
            lambda x: (_split(x)[0], -_split(x)[1]),
            tr(
                "Your differences have the other sign. That keeps the energy too, but our rule is first "
                "minus second."
            ),
        ),
        (
            lambda x: _split(x.reshape(2, -1).T.ravel()),
            tr(
                "You paired the first half of the signal with the second. Pair each reading with its "
                "neighbour."
            ),
        ),
    ],
    hints=[
        tr("The pairs do not overlap: readings 0 and 1, then 2 and 3. Each result is half as long as `x`."),
        tr("`x[0::2]` holds the first reading of every pair, and `x[1::2]` the second."),
    ],
    reasoning=tr(
        "The alternating signal 1, −1, 1, −1 goes wholly into the details, and they are constant. "
        "Remember that when we come to put the bands in order."
    ),
)


def _shrink(details: np.ndarray, cut: float) -> np.ndarray:
    return np.sign(details) * np.maximum(np.abs(details) - cut, 0)


shrink = Implement(
    answer=_shrink,
    starter=lambda details, cut: np.maximum(details - cut, 0),
    cases=[
        (np.array([3.0, 0.5]), 1.0),
        (np.array([-3.0, -0.5]), 1.0),
        (np.array([2.0, -2.0, 0.0, 6.5, -2.5]), 2.0),
    ],
    mistakes=[
        (
            lambda d, cut: d * (np.abs(d) > cut),
            tr(
                "You keep the large details whole. That is *hard* thresholding; the soft kind also moves "
                "them towards zero by `cut`."
            ),
        ),
        (
            lambda d, cut: np.maximum(np.abs(d) - cut, 0),
            tr("The sizes are right, but negative details have come out positive. Give each its sign back."),
        ),
        (
            lambda d, cut: (d - cut) * (np.abs(d) > cut),
            tr(
                "Subtracting `cut` pushes a negative detail *away* from zero. Shrink its size, and keep its "
                "sign."
            ),
        ),
    ],
    hints=[
        tr("What should −3 become when the threshold is 1? What does the function make of it?"),
        tr("Shrink `np.abs(details)`, and then multiply by `np.sign(details)`."),
    ],
    reasoning=tr("A vibration swings both ways, so a detail of −3 is as much evidence as one of 3."),
)

which_band = Calculate(
    labels=[tr("Mesh frequency, in Hz"), tr("Band")],
    answer={"mesh_hz": 1380, "band": 2},
    mistakes=[
        (
            {"mesh_hz": 1380, "band": 1},
            tr("The eight bands share 0 to *half* the sampling rate, and count from 1."),
        ),
        (
            {"mesh_hz": 1380, "band": 3},
            tr("640 Hz was the width at our sampling rate. Work it out for this one."),
        ),
        ({"mesh_hz": 82800, "band": 8}, tr("1,800 is turns a *minute*, and Hz counts events a second.")),
        (
            {"mesh_hz": 30, "band": 1},
            tr("30 Hz is the shaft. Every one of the 46 teeth meshes once in each turn."),
        ),
    ],
    hints=[
        tr("The mesh frequency is the turns a second times the number of teeth."),
        tr("The highest frequency is 8,000 Hz, and it is shared equally among eight bands."),
    ],
    reasoning=tr(
        "The shaft turns 30 times a second, so teeth meet at 30 × 46 = 1,380 Hz. Each band is 8,000 "
        "/ 8 = 1,000 Hz wide, and band 2 runs from 1,000 to 2,000 Hz."
    ),
)

which_gear = Choose(
    answer="large",
    mistakes=[
        (
            "small",
            tr(
                "A bad tooth on the small gear would cause an impulse 30 times a second, with lines at 30, "
                "60, 90 Hz."
            ),
        ),
        ("both", tr("Two damaged gears would give two combs, and there is no line at 30 Hz.")),
        (
            "cannot tell",
            tr(
                "The gears share a mesh frequency, but they turn at different speeds. Find the speed of the "
                "large gear."
            ),
        ),
    ],
    hints=[
        tr("A damaged tooth causes one impulse in each turn of *its own* gear."),
        tr("Teeth meet 20 × 30 times a second, on both gears. How fast must a gear of 50 teeth turn?"),
    ],
    reasoning=tr(
        "Teeth meet 600 times a second, so the large gear turns 600 / 50 = 12 times a second, which "
        "is the spacing of the comb. Band energies cannot say this, since either gear would ring the "
        "same casing."
    ),
)

cancel_the_load = Derive(
    symbols="x2 x6 h2 h6 g k",
    answer="x6 - h6 / h2 * x2",
    mistakes=[
        (
            "x6 - x2",
            tr("That leaves $g^2(h_6 - h_2)$ for a healthy gear. Scale $x_2$ before you subtract it."),
        ),
        ("x6 - h2 / h6 * x2", tr("The ratio is upside down: the multiple of $x_2$ has to equal $g^2 h_6$.")),
        ("h6 / h2", tr(r"That is the right $w$. Now give the whole score, $x_6 - w\,x_2$.")),
        ("x6 - h6", tr("That is zero only when $g = 1$. Use $x_2$ to find out what $g^2$ is.")),
        ("x6 - g**2 * h6", tr("True, but a classifier is not told the load. Get $g^2$ from $x_2$.")),
    ],
    hints=[
        tr("Band 2 does not depend on the fault, so it measures the load: solve its equation for $g^2$."),
        tr(
            "Put that into $g^2 h_6$, which is what band 6 would hold if the gear were healthy, and subtract."
        ),
    ],
    reasoning=tr(
        "What is left is $g^2 k$, which is zero for a healthy gear at any load. It is a weighted "
        "sum, so a perceptron can learn it. It gives weight to a feature that is useless alone, and "
        "naive Bayes cannot do that: a feature with the same density in both classes adds nothing to "
        "its log-odds."
    ),
)
