"""Exercises for lesson 12, the perceptron."""

from __future__ import annotations

import numpy as np

from fmlearn.exercises import Calculate, Choose, Derive, Implement
from fmlearn.language import tr

safe_step = Derive(
    symbols="a",
    ranges={"a": (0.2, 5.8)},
    answer="1 / a",
    mistakes=[
        (
            "1 / (2 * a)",
            tr(
                "That learning rate lands exactly on the minimum. A larger one jumps past it, but may still "
                "end nearer than it began."
            ),
        ),
        ("2 / a", tr("You took the derivative to be $aw$. It is $2aw$.")),
        (
            "1",
            tr(
                "That is the limit for $a = 1$. A larger $a$ gives a larger gradient, so it needs a smaller "
                "learning rate."
            ),
        ),
    ],
    hints=[
        tr("Write the weight after one move as $w$ times a factor that involves $C$ and $a$."),
        tr("The factor is $1 - 2aC$. Its powers go to 0 when it lies strictly between −1 and 1."),
    ],
    reasoning=tr(
        "Each move multiplies $w$ by $1 - 2aC$, which is above −1 when $C < 1/a$. The safe learning "
        "rate depends on how sharply the loss curves, so no single value suits every problem."
    ),
)

one_update = Calculate(
    labels=[tr("First weight"), tr("Second weight"), tr("Intercept")],
    answer=(-2, 1, -2),
    mistakes=[
        ((4, 3, 0), tr("You added the sample as it stands. It is a negative, so negate it first.")),
        (
            (-2, 1, 0),
            tr("You negated the features but not the appended 1. The whole augmented sample changes sign."),
        ),
        (
            (-2, 1, -1),
            tr("You left the intercept alone. It is the weight of the appended 1, and is updated too."),
        ),
        (
            (1, 2, -1),
            tr("Here $u = 4$, so the sample is predicted positive. For a negative, that is a mistake."),
        ),
    ],
    hints=[
        tr("Augment the sample, and then sign-normalise it. Is its dot product with $W$ above 0?"),
        tr("The normalised sample is (−3, −1, −1), and the dot product is −4."),
    ],
    reasoning=tr(
        r"$X = (-3, -1, -1)$ has $W^\top X = -4$, a mistake, so we add it to $W$. Its score rises by "
        "its squared length, 11, to 7."
    ),
)


def _train(samples: np.ndarray, C: float, passes: int) -> np.ndarray:
    W = np.zeros(samples.shape[1])
    for _ in range(passes):
        for X in samples:
            if W @ X <= 0:
                W = W + C * X
    return W


def _all_at_once(samples: np.ndarray, C: float, passes: int) -> np.ndarray:
    W = np.zeros(samples.shape[1])
    for _ in range(passes):
        W = W + C * samples[samples @ W <= 0].sum(axis=0)
    return W


train = Implement(
    answer=_train,
    cases=[
        (np.array([[2.0, 1]]), 1, 1),
        (np.array([[2.0, 1], [3, 1]]), 1, 1),
        (np.array([[2.0, 1], [-1, -1]]), 1, 3),
        (np.array([[2.0, 1], [-1, -1]]), 0.5, 20),
        (np.array([[0.0, 0, -1], [0, -1, -1], [-1, 0, -1], [1, 1, 1]]), 2, 4),
    ],
    mistakes=[
        (
            lambda samples, C, passes: np.zeros(samples.shape[1]),
            tr(
                "Your weights never leave 0. There every score is exactly 0, which must count as a mistake: "
                "use `<=`."
            ),
        ),
        (
            lambda samples, C, passes: _train(samples, -C, passes),
            tr("You subtract the sample. Descent subtracts the *gradient*, and that is $-X$."),
        ),
        (
            lambda samples, C, passes: C * passes * samples.sum(axis=0),
            tr("You add every sample. One that is already correct must leave the weights alone."),
        ),
        (
            _all_at_once,
            tr(
                "You find all of a pass's mistakes with the same weights. Update at once, so that the next "
                "sample is tested with the new weights."
            ),
        ),
        (lambda samples, C, passes: _train(samples, 1, passes), tr("You left out the learning rate `C`.")),
        (
            lambda samples, C, passes: _train(samples, C, 1),
            tr("You stop after one pass. Make `passes` passes."),
        ),
    ],
    hints=[
        tr("There is one weight for each column: `np.zeros(samples.shape[1])`."),
        tr("Use one loop over the passes and, inside it, one over the rows. Test `W @ X` for each row."),
    ],
    reasoning=tr(
        "No labels appear, since the signs of the rows carry them. After a pass with no mistake "
        "nothing changes again, so stopping early would only save time."
    ),
)

bound = Calculate(
    labels=[tr("Bound on the updates")],
    answer=54290,
    tolerance=100,  # enough for an r of four figures and a margin of three
    mistakes=[
        (
            122,
            tr(
                r"That is far too few. Did you scale the weights to length 1, and square $r/\gamma$ at the "
                "end?"
            ),
        ),
        (44945, tr("You took the shorter sample. The bound needs the longest.")),
        (
            53845,
            tr("Did you leave the appended 1 out of $r$? It is the length of the whole augmented sample."),
        ),
        (
            122 / 0.047**2,
            tr(
                r"Your method is right, but $\gamma$ was rounded, and squaring doubles the error. Keep "
                r"$\gamma^2$ as a fraction."
            ),
        ),
    ],
    hints=[
        tr("The normalised samples are (11, 1) and (−10, −1). Find the dot product of each with (2, −21)."),
        tr(
            r"Both are 1, so $\gamma$ is 1 over the length of (2, −21). Work with $r^2$ and $\gamma^2$, "
            "to avoid roots."
        ),
    ],
    reasoning=tr(
        r"$r^2 = 122$ and $\gamma^2 = 1/445$, so the bound is 54,290, up from 65. The gap between the "
        "samples is the same, but seen from the origin they now lie in almost the same direction, "
        "and the wedge of solutions is very thin."
    ),
)

recommend = Choose(
    answer="balanced",
    mistakes=[
        (
            "averaged",
            tr(
                "It is the steadiest and has the best $F_1$, but the laboratory did not ask for $F_1$. Count "
                "each miss as ten false alarms, for all three versions."
            ),
        ),
        (
            "plain",
            tr(
                "One of its five orders has a low cost, but the laboratory cannot choose its order. Compare "
                "the mean costs."
            ),
        ),
    ],
    hints=[
        tr("The cost of one run is ten times its misses, plus its false alarms."),
        tr("Any order may come up, so take the mean of the five costs for each version."),
    ],
    reasoning=tr(
        "The mean costs are about 270 for the plain perceptron, 234 for the averaged and 188 for the "
        "balanced. Every balanced run costs less than every averaged run. So the version with the "
        "lowest $F_1$ is best at this cost ratio. If the laboratory could move the threshold, as in "
        "lesson 09, the averaged one would deserve another look."
    ),
)
