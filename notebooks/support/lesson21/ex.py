"""Exercises for lesson 21, your own model."""

from __future__ import annotations

import numpy as np

from fmlearn.exercises import Calculate, Choose, Implement
from fmlearn.language import tr

backwards = Choose(
    answer="check the columns",
    mistakes=[
        (
            "train for longer",
            tr(
                "A model that had learned too little would be near 0.5. This one is far from 0.5, so it has "
                "learned a great deal."
            ),
        ),
        (
            "move the threshold",
            tr("The AUC does not depend on the threshold, and no threshold can mend a reversed order."),
        ),
        (
            "collect more positives",
            tr("More positives would narrow the interval, but it is already narrow, and nowhere near 0.5."),
        ),
    ],
    hints=[tr("What AUC does guessing get?"), tr("What would the AUC be if every score changed its sign?")],
    reasoning=tr(
        "An AUC of 0.06 is an AUC of 0.94 read backwards. Most likely the file holds the probability "
        "of the other class, or the wrong label was named as positive. Find out which, since the "
        "remedies differ."
    ),
)

fewest_positives = Calculate(
    labels=[tr("Positives needed")],
    answer=299,
    mistakes=[
        (298, tr("You rounded down. With 298 positives the risk is still slightly over 5%.")),
        (
            381,
            tr(
                "That is lesson 10's answer. Wilson's interval allows only 2.5% of its risk on each side, "
                "and here all 5% may go on one. Use this lesson's formula."
            ),
        ),
        (100, tr("With 100 positives you *expect* one score below t, but there is none 37% of the time.")),
        (
            29,
            tr(
                "That is the number for a recall of 0.9. Here each positive is above t with probability 0.99."
            ),
        ),
    ],
    hints=[
        tr("With m = 0, the promise fails only when every one of the A positives has a score above $t$."),
        tr(r"Solve $0.99^A \le 0.05$ by taking logarithms, and round to the safe side."),
    ],
    reasoning=tr(
        r"$0.99^A \le 0.05$ needs $A \ge \log 0.05 / \log 0.99 = 298.07$. It is the positives that "
        "count: at a prevalence of 1%, that is some 30,000 rows. Lesson 10 needed 381, because a "
        "two-sided interval allows only 2.5% of risk on the low side."
    ),
)


def _safe_threshold(y: np.ndarray, scores: np.ndarray, misses: int) -> float:
    return np.sort(scores[y == 1])[misses]


safe_threshold = Implement(
    answer=_safe_threshold,
    starter=lambda y, scores, misses: np.sort(scores)[misses],
    cases=[
        (np.array([0, 1, 1]), np.array([0.1, 0.4, 0.8]), 0),
        (np.array([1, 0, 1, 1, 0]), np.array([0.9, 0.2, 0.3, 0.6, 0.5]), 1),
        (np.array([1, 1, 0, 1, 1, 1, 0]), np.array([5.0, -2.0, 0.0, 3.0, 3.0, 8.0, 4.0]), 3),
    ],
    mistakes=[
        (
            lambda y, scores, misses: np.sort(scores[y == 1])[misses - 1],
            tr(
                "One place too low. A score equal to the threshold is flagged, so to leave m positives below "
                "it, take position m, counting from 0."
            ),
        ),
        (
            lambda y, scores, misses: scores[y == 1][misses],
            tr("You picked out the positives, but they are still in the order of the file. Sort them."),
        ),
        (
            lambda y, scores, misses: np.sort(scores[y == 0])[min(misses, np.sum(y == 0) - 1)],
            tr("Those are the negatives' scores. A miss is a positive that falls below the threshold."),
        ),
    ],
    hints=[tr("Which samples can be misses?"), tr("The function never looks at `y`.")],
    reasoning=tr(
        "Recall concerns the positives alone. Counting up from the lowest of *all* the scores mostly "
        "counts negatives, and gives a threshold so low that nearly everything is flagged."
    ),
)

second_customer = Choose(
    answer="label more documents",
    mistakes=[
        (
            "promise it",
            tr(
                "Most of our positives were thin blocks, which this library lacks. Among medium ones the "
                "forest caught 36 of 38, and the interval reaches down to 0.78."
            ),
        ),
        (
            "turn them down",
            tr(
                "Nothing shows that the forest fails. It caught 36 of 38 medium blocks, and the interval "
                "reaches nearly to 1."
            ),
        ),
        (
            "lower the threshold",
            tr(
                "You could catch the last two, but you would be choosing on the test set, and would have no "
                "rows left to test the choice."
            ),
        ),
    ],
    hints=[
        tr("Which row of the last table describes the library's blocks?"),
        tr("Does that row's interval lie above 0.9, below it, or on both sides?"),
    ],
    reasoning=tr(
        "Among medium blocks the recall is 0.95, with an interval from 0.78 to nearly 1, so these "
        "rows can neither support the promise nor refute it. Label more documents, and take them "
        "from the library, whose pages may differ from the archive's in more than height."
    ),
)
