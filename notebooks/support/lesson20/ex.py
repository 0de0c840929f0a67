"""Exercises for lesson 20, on many classes, many labels and entities."""

from __future__ import annotations

import numpy as np

from fmlearn.exercises import Calculate, Construct, Implement
from fmlearn.exercises.kinds import _counts
from fmlearn.language import tr

one_class = Calculate(
    labels=["TP", "FN", "FP", "TN"],
    answer={"tp": 12, "fn": 8, "fp": 5, "tn": 75},
    mistakes=[
        (
            {"tp": 12, "fn": 5, "fp": 8, "tn": 75},
            tr("You swapped the row and the column. The rest of the rook *row* is rooks that were missed."),
        ),
        (
            {"tp": 12, "fn": 8, "fp": 5, "tn": 70},
            tr(
                "You took TN from the diagonal alone. A crow that is called a raven is a mistake, but it is "
                "correctly not called a rook, so for rooks it is a true negative."
            ),
        ),
        (
            {"tp": 12, "fn": 20, "fp": 17, "tn": 75},
            tr("20 and 17 are the totals of the row and the column. Take TP out of each."),
        ),
    ],
    hints=[
        tr("Outline the rook row and the rook column. Where do they cross?"),
        tr("Everything outside both outlines is TN. The four counts add up to 100."),
    ],
    reasoning=tr(
        "The crossing is TP = 12, the rest of the row is FN = 7 + 1, and the rest of the column is "
        "FP = 4 + 1. The other 75 birds neither were rooks nor were called rooks."
    ),
)


def _macro_f1(table: np.ndarray) -> float:
    tp = np.diag(table)
    f1 = 2 * tp / (table.sum(axis=1) + table.sum(axis=0))
    return f1.mean()


def _by_precision(table: np.ndarray) -> np.ndarray:
    """Each class's F1 as 2PR / (P + R), which is nan for a class with no true positives."""
    with np.errstate(invalid="ignore"):
        precision, recall = (np.diag(table) / table.sum(axis=axis) for axis in (0, 1))
        return 2 * precision * recall / (precision + recall)


def _f1_of_means(table: np.ndarray) -> float:
    precision, recall = (np.mean(np.diag(table) / np.maximum(table.sum(axis=axis), 1)) for axis in (0, 1))
    return 2 * precision * recall / (precision + recall)


macro_f1 = Implement(
    answer=_macro_f1,
    cases=[
        (np.array([[3, 0], [0, 1]]),),
        (np.array([[8, 0], [1, 1]]),),
        (np.array([[50, 4, 2], [7, 12, 1], [3, 1, 20]]),),
        (np.array([[5, 1, 0, 2], [0, 3, 1, 0], [4, 0, 0, 1], [1, 1, 0, 9]]),),
        (np.array([[9, 0], [1, 0]]),),
    ],
    mistakes=[
        (
            lambda table: np.trace(table) / table.sum(),
            tr("That is micro F1, the accuracy. Take each class's F1 first, and average afterwards."),
        ),
        (
            lambda table: np.average(2 * np.diag(table) / (table + table.T).sum(0), weights=table.sum(1)),
            tr("You weight the classes by their support. In the macro average they all count alike."),
        ),
        (
            lambda table: _by_precision(table).mean(),
            tr(
                "For a class that is never found, 2PR / (P + R) is 0/0. Take F1 from the counts, which give "
                "0."
            ),
        ),
        (
            lambda table: np.nanmean(_by_precision(table)),
            tr("You leave out a class that is never found. Its F1 is 0, and it must count in the mean."),
        ),
        (
            lambda table: _macro_f1(table) if table.sum(axis=0).all() else np.nan,
            tr(
                "A class that is never predicted has a precision of 0/0, which makes your mean `nan`. Its F1 "
                "is 0."
            ),
        ),
        (_f1_of_means, tr("That is the F1 of the mean precision and the mean recall. Average the F1s.")),
        (
            lambda table: np.mean(np.diag(table) / table.sum(axis=1)),
            tr("That is the mean recall. F1 also needs the false alarms, which are in the columns."),
        ),
    ],
    hints=[
        tr("`np.diag(table)` gives every class's TP. What do the row totals and the column totals give?"),
        tr("A row total is TP + FN and a column total is TP + FP, so their sum is the denominator of F1."),
    ],
    reasoning=tr(
        "A class's F1 is twice its diagonal cell over its row total plus its column total. Taken "
        "from the counts like this, it is 0 for a class that is never predicted, whose precision is "
        "undefined."
    ),
)


def _not_lopsided(answer: list[list[int]]) -> str | None:
    """Say why an answer is not a table whose micro F1 is 0.9 or more and whose macro F1 is under 0.5."""
    table = _counts(answer)
    if np.ndim(table) != 2 or len(table) != len(table.T):
        return tr("Give a square table of whole numbers, 0 or more, as a list of rows.")
    if not table.sum(axis=1).all():
        return tr("Every class needs at least one sample, so no row may be all zeros.")
    if (micro := np.trace(table) / table.sum()) < 0.9:
        return tr(
            "Its micro F1 is only {micro:.3f}. Nine samples in ten must lie on the diagonal.", micro=micro
        )
    if (macro := _macro_f1(table)) >= 0.5:
        return tr("Its macro F1 is still {macro:.3f}. How badly can the small class do?", macro=macro)
    return None


lopsided = Construct(
    labels=[tr("Row 1, column 1"), tr("Row 1, column 2"), tr("Row 2, column 1"), tr("Row 2, column 2")],
    answer=[[95, 0], [5, 0]],
    fault=_not_lopsided,
    mistakes=[
        ([[90, 0], [5, 5]], "macro F1 is still"),
        ([[50, 0], [50, 0]], "micro F1 is only"),
        ([[95, 5], [0, 0]], "at least one sample"),
    ],
    hints=[
        tr("Micro F1 is the accuracy. Which classifier of lesson 01 was very accurate and of no use?"),
        tr("Make one class large, and let the classifier never get the other one right."),
    ],
    reasoning=tr(
        "For example, always naming the class that holds 95 of 100 samples gives a micro F1 of 0.95. "
        "The classes have F1 values of 0.974 and 0, so macro F1 is 0.487."
    ),
)

three_articles = Calculate(
    labels=[tr("Hamming loss"), tr("Micro F1")],
    answer={"hamming": 0.1, "micro_f1": 2 / 3},
    places=2,
    mistakes=[
        (
            {"hamming": 1 / 15, "micro_f1": 2 / 3},
            tr(
                "You counted two mistakes. Hamming loss counts the missing tags and the wrong ones, and "
                "*film* for *music* is one of each."
            ),
        ),
        (
            {"hamming": 0.3, "micro_f1": 2 / 3},
            tr("You divided by the 10 tags. Each is decided for each of the 3 articles."),
        ),
        (
            {"hamming": 0.5, "micro_f1": 2 / 3},
            tr(
                "You divided by the tags that were true or given. Hamming loss divides by every decision, "
                "and there is one for each of the 10 tags on each of the 3 articles."
            ),
        ),
        (
            {"hamming": 0.9, "micro_f1": 2 / 3},
            tr("That is the share of decisions that are right. A loss counts the wrong ones."),
        ),
        (
            {"hamming": 0.1, "micro_f1": 5 / 9},
            tr("You took an F1 for each article and averaged those. Micro F1 adds up the counts first."),
        ),
    ],
    hints=[
        tr("Go through the articles, and count the tags that are in both lists, only true, and only given."),
        tr("TP = 3, FN = 2 and FP = 1. How many yes-or-no decisions were made in all?"),
    ],
    reasoning=tr(
        "There are 3 mistakes in 30 decisions, so the Hamming loss is 0.1. Micro F1 is 6 / (6 + 2 + "
        "1) = 0.667. With 100 tags on offer the same answers would have a loss of 0.01, and the same "
        "F1."
    ),
)

count_entities = Calculate(
    labels=["TP", "FN", "FP"],
    answer={"tp": 1, "fn": 2, "fp": 3},
    mistakes=[
        (
            {"tp": 2, "fn": 1, "fp": 2},
            tr(
                "You accepted one near match. *Elbury* has the wrong type, and *Last June* was cut in two: a "
                "true positive needs both ends and the type."
            ),
        ),
        (
            {"tp": 1, "fn": 2, "fp": 2},
            tr("Every B begins a new entity, so *Last* and *June* are two predictions, and both are false."),
        ),
        (
            {"tp": 1, "fn": 0, "fp": 3},
            tr("A true entity with no exact match is a miss, even when a false alarm lies on top of it."),
        ),
        ({"tp": 4, "fn": 1, "fp": 1}, tr("Those are the counts of tokens. Count whole entities.")),
    ],
    hints=[
        tr("List the entities of each row, with their words and their type. There are three true ones."),
        tr("The tagger names four entities. How many of them are in the true list, exactly?"),
    ],
    reasoning=tr(
        "Only *Tarn Mills* matches. *Last*, *June* and *Elbury* as an organisation are false alarms, "
        "and *Last June* and *Elbury* as a place are misses. F1 is 2/7, although five of the seven "
        "tags are right."
    ),
)
