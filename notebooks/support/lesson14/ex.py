"""Exercises for lesson 14, the F-measure perceptron."""

from __future__ import annotations

import numpy as np

from fmlearn.exercises import Calculate, Choose, Derive, Implement
from fmlearn.language import tr

one_step = Calculate(
    labels=[tr("Weight of x"), tr("Intercept")],
    answer=(4.5, 1.0),
    places=2,
    mistakes=[
        ((-4.5, -1.0), tr("That is the gradient. The step goes against it.")),
        (
            (2.25, 0.5),
            tr("You did not divide by TP. It is 1/2 here, because the one positive has $H = 1/2$."),
        ),
        ((1.5, -0.5), tr(r"You weighted the positive by $\beta^2$ alone. Its weight is $\beta^2 + E$.")),
        (
            (18.0, 4.0),
            tr(r"You took $\delta(0) = 1$. For the logistic step, $\delta(0) = \frac12 \cdot \frac12$."),
        ),
        ((9.0, 2.0), tr(r"You multiplied the samples by $H(0) = 1/2$. The factor is $\delta(0) = 1/4$.")),
    ],
    hints=[
        tr(r"At $W = 0$ every sample has $H = 1/2$ and $\delta = 1/4$. Find TP, FN and FP, and then $E$."),
        tr("$E = 3$. The augmented positive is $(2, 1)$, and the augmented negatives add up to $(-1, 2)$."),
    ],
    reasoning=tr(
        r"TP = FN = 1/2 and FP = 1, so $E = 3$. The gradient is $[\frac14 (-1, 2) - 4 \cdot \frac14 "
        r"(2, 1)] / \frac12 = (-4.5, -1)$, and we subtract it. The boundary is now at $x = -0.22$, so "
        "the negative at 0 is still predicted positive."
    ),
)


def gradient(W: np.ndarray, X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """The lesson's function of the same name, for the solution to call. Like every check, it needs only NumPy."""
    H = np.exp(-np.logaddexp(0, -X @ W))  # the logistic step, in a form that cannot overflow
    tp, fn, fp = H[y == 1].sum(), (1 - H[y == 1]).sum(), H[y == 0].sum()
    rate = 1 + (fn + fp) / tp
    return (np.where(y == 1, -rate, 1) * H * (1 - H)) @ X / tp


def _train(X: np.ndarray, y: np.ndarray, C: float, steps: int) -> np.ndarray:
    W = np.zeros(X.shape[1])
    for _ in range(steps):
        W = W - C * gradient(W, X, y)
    return W


def _from_ones(X: np.ndarray, y: np.ndarray, C: float, steps: int) -> np.ndarray:
    W = np.ones(X.shape[1])
    for _ in range(steps):
        W = W - C * gradient(W, X, y)
    return W


_LINE = np.array([[2.0, 1], [0, 1], [-1, 1]])
_PLANE = np.array([[1.0, 0, 1], [0, 1, 1], [-1, 0, 1], [0, -1, 1], [1, 1, 1]])

train = Implement(
    answer=_train,
    cases=[
        (_LINE, np.array([1, 0, 0]), 1.0, 1),
        (_LINE, np.array([1, 0, 0]), 0.1, 2),
        (_PLANE, np.array([1, 0, 0, 0, 1]), 0.05, 5),
    ],
    mistakes=[
        (
            lambda X, y, C, steps: _train(X, y, -C, steps),
            tr(
                "Your steps raise the energy. We want a high $F$, which is a *low* $E$, so subtract the "
                "gradient."
            ),
        ),
        (lambda X, y, C, steps: _train(X, y, 1, steps), tr("You left out the learning rate `C`.")),
        (
            lambda X, y, C, steps: steps * _train(X, y, C, 1),
            tr("You use the gradient at the start for every step. Compute it again at the current `W`."),
        ),
        (_from_ones, tr("You start with weights of 1. Step 1 sets them all to 0.")),
    ],
    hints=[
        tr("`W` needs one weight for each column of `X`, and there are `X.shape[1]` of them."),
        tr("Each step replaces `W` with `W` minus `C` times `gradient(W, X, y)`."),
    ],
    reasoning=tr(
        "That is the whole algorithm. Unlike the ordinary perceptron, it looks at every sample "
        "before each step, so the order of the samples does not matter."
    ),
)

width_or_step = Derive(
    symbols="C sigma",
    answer="C / sigma**2",
    mistakes=[
        (
            "C / sigma",
            tr(
                r"You found one factor of $1/\sigma$. One comes from the chain rule in the gradient, and "
                "another from turning a change in $W$ into a change in $V$."
            ),
        ),
        (
            "C * sigma**2",
            tr(
                "You multiplied where you should divide. A wider $H$ has a smaller derivative, like a "
                "smaller $C$."
            ),
        ),
        ("C", tr(r"The two factors of $\sigma$ do not cancel. Both of them divide.")),
    ],
    hints=[
        tr(r"Since $V = W/\sigma$, the chain rule gives $\nabla_W E = \nabla_V E / \sigma$."),
        tr(r"Write the update $W \leftarrow W - C\,\nabla_W E$, and divide all of it by $\sigma$."),
    ],
    reasoning=tr(
        r"The update is $V \leftarrow V - (C/\sigma^2)\,\nabla_V E$. Both runs start at 0, and $V$ "
        "has the same boundary as $W$. So the width and the learning rate are really one "
        "hyperparameter. Multiplying the width by 10 is the same as dividing the learning rate by "
        "100."
    ),
)

diagnose = Choose(
    answer="smaller C",
    letters=("more steps", "larger C", "smaller C", "nothing"),
    mistakes=[
        (
            "more steps",
            tr(
                "With no sample in the box, the gradient is exactly 0. More steps will not change the "
                "weights."
            ),
        ),
        (
            "larger C",
            tr("That makes the first step longer still, and moves the samples even further from the box."),
        ),
        (
            "nothing",
            tr(
                "A gradient is 0 at a minimum, but also when no sample is inside the box. That is the case "
                "here."
            ),
        ),
    ],
    hints=[
        tr("How long is the first step when $B/A = 99$?"),
        tr("With weights in the hundreds, how many samples have $u$ between $-1/2$ and $1/2$?"),
    ],
    reasoning=tr(
        "The gradient has vanished. The imbalance made the first step so long that the box emptied. "
        "A smaller $C$ keeps samples inside it, and so does a greater width."
    ),
)

stray_pull = Calculate(
    labels=[tr("Ratio for logistic regression"), tr("Ratio for the F-measure perceptron")],
    answer={"logistic": 1.98, "F-measure": 0.0396},
    places=2,
    mistakes=[
        (
            {"logistic": 0.99, "F-measure": 0.0099},
            tr(
                "Those are the outlier's own factors. Divide each by the factor of the sample on the "
                "boundary."
            ),
        ),
        (
            {"logistic": 0.02, "F-measure": 0.0396},
            tr(
                "The logistic factor is $H - y$. These are negatives, so $y = 0$ and the factor is $H$ "
                "itself."
            ),
        ),
        (
            {"logistic": 1.98, "F-measure": 1.98},
            tr(r"The F-measure perceptron's factor is $\delta = H(1 - H)$."),
        ),
    ],
    hints=[
        tr(
            r"A negative's factor is $H - 0$ in logistic regression, and $\delta = H(1 - H)$ in the "
            "perceptron."
        ),
        tr("On the boundary those are 0.5 and 0.25."),
    ],
    reasoning=tr(
        "$0.99/0.5 = 1.98$, and $0.0099/0.25 = 0.04$. In logistic regression, the worst mistakes "
        "have the largest factors. A distant sample also has a large $X$, which makes its term of "
        "the gradient larger still."
    ),
)
