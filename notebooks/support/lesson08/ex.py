"""Exercises for lesson 08, honest splits."""

from __future__ import annotations

import numpy as np

from fmlearn.exercises import Calculate, Choose, Implement
from fmlearn.language import tr

what_to_report = Choose(
    answer="test",
    mistakes=[
        ("training", tr("The model was fitted to those rows, so 0.93 says how well it remembers them.")),
        (
            "validation",
            tr(
                "The model was not fitted to those rows, but it was *chosen* on them. The best of 50 results "
                "is partly luck, so it is optimistically biased."
            ),
        ),
        (
            "best test",
            tr(
                "Picking the model with the best test result turns the test set into a second validation "
                "set. So 0.76 suffers from the winner's curse too, and no rows are left to check it."
            ),
        ),
    ],
    hints=[
        tr("For each number, ask whether its rows were used to fit the model or to choose it."),
        tr(
            "Choosing among models is a kind of fitting. Only one of the four numbers played no part in "
            "a choice."
        ),
    ],
    reasoning=tr(
        "Only 0.71 comes from rows that were used neither to fit the model nor to choose it. It is "
        "still a noisy estimate, but it is as likely to be too low as too high."
    ),
)

pool_or_average = Calculate(
    labels=[tr("Averaged F1"), tr("Pooled F1")],
    answer={"averaged": 5 / 12, "pooled": 8 / 22},
    places=2,
    mistakes=[
        (
            {"averaged": 8 / 22, "pooled": 5 / 12},
            tr("You have them the wrong way round. Pooling adds up the counts first, and takes F1 once."),
        ),
        (
            {"averaged": 5 / 8, "pooled": 8 / 22},
            tr(
                "You left the second fold out. Its precision is undefined, but its F1 from the counts is 0 / "
                "(0 + 2 + 0) = 0. If you drop the folds where a model fails, you overestimate its F1."
            ),
        ),
        (
            {"averaged": 8 / 21, "pooled": 4 / 18},
            tr("Both of your numbers count TP once. In F1 it is doubled: 2 TP / (2 TP + FN + FP)."),
        ),
    ],
    hints=[
        tr("F1 = 2 TP / (2 TP + FN + FP). Work it out for each row, and then for the column totals."),
        tr("The first fold has an F1 of 1. The totals are TP = 4, FN = 2 and FP = 12."),
    ],
    reasoning=tr(
        "The folds have F1 values of 1, 0 and 4/16, which average 0.417. The totals give 8/22 = "
        "0.364. Here the average is the higher of the two, because all 12 false alarms fell in one "
        "fold. That fold makes up only a third of the average."
    ),
)


def _fill_gaps(train: np.ndarray, test: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    usual = np.nanmean(train)
    return np.where(np.isnan(train), usual, train), np.where(np.isnan(test), usual, test)


def _filled(column: np.ndarray, *sources: np.ndarray) -> np.ndarray:
    return np.where(np.isnan(column), np.nanmean(np.concatenate(sources)), column)


fill_gaps = Implement(
    answer=_fill_gaps,
    starter=lambda train, test: (_filled(train, train, test), _filled(test, train, test)),
    cases=[
        (np.array([1.0, 3.0]), np.array([np.nan, 8.0])),
        (np.array([1.0, np.nan, 2.0, 9.0]), np.array([20.0])),
        (np.array([np.nan, -2.0, 0.0]), np.array([5.0, np.nan, 7.0])),
    ],
    mistakes=[
        (
            lambda train, test: (_filled(train, train), _filled(test, test)),
            tr(
                "You fill each part with its own mean. Then a gap means one thing in training and another in "
                "testing, and a single new row with a gap has no mean at all. Use the training mean for both."
            ),
        ),
        (
            lambda train, test: (_filled(train, test), _filled(test, test)),
            tr("Your mean comes from the test rows. Nothing may be learned from those."),
        ),
        (
            lambda train, test: (_filled(train, train), test),
            tr(
                "The test rows still have their gaps. Do not learn the mean from them, but do fill their "
                "gaps with it."
            ),
        ),
    ],
    hints=[
        tr("Imagine changing a test value. Does anything that the model will be trained on change?"),
        tr("`usual` is a thing learned from data, just like a weight. Which rows may it be learned from?"),
    ],
    reasoning=tr(
        "The mean is learned from the training rows and then applied to both parts, exactly as it "
        "would be to a row that arrives next year."
    ),
)


def _leaking_rows(user: np.ndarray, fold: np.ndarray) -> int:
    same_user = user[:, None] == user
    other_fold = fold[:, None] != fold
    return int(np.sum((same_user & other_fold).any(axis=1)))


leaking_rows = Implement(
    answer=_leaking_rows,
    cases=[
        (np.array([7, 8]), np.array([0, 1])),
        (np.array([7, 7]), np.array([0, 1])),
        (np.array([7, 7, 8]), np.array([0, 0, 1])),
        (np.array([3, 5, 3, 3, 5, 9]), np.array([0, 1, 0, 2, 1, 2])),
        (np.array([4, 2, 4, 2, 4, 1, 1]), np.array([0, 0, 1, 1, 2, 2, 2])),
    ],
    mistakes=[
        (
            lambda user, fold: sum(len(set(fold[user == name])) > 1 for name in set(user)),
            tr("You count the users who are spread over several folds. Count their rows."),
        ),
        (
            lambda user, fold: sum(np.sum(user == name) > 1 for name in user),
            tr(
                "You count every row whose user has another row. Rows that share a fold are held out "
                "together, so they do no harm."
            ),
        ),
        (
            lambda user, fold: np.sum((user[:, None] == user) & (fold[:, None] != fold)),
            tr(
                "You count pairs of rows. A row leaks once, however many of its user's rows are in other "
                "folds."
            ),
        ),
    ],
    hints=[
        tr("For row `i`, `fold[user == user[i]]` lists the folds in which its user appears."),
        tr("A row leaks when that list holds any fold other than its own. A plain loop will do."),
    ],
    reasoning=tr(
        "When a row is tested, every other fold is training data. So one row of the same user in any "
        "other fold is enough, and a split by user is one for which this count is 0."
    ),
)

which_split = Choose(
    answer="by date",
    mistakes=[
        (
            "shuffled",
            tr("Shuffling trains the model on the end of a wave of fraud, and then tests it on the start."),
        ),
        (
            "stratified",
            tr(
                "Stratifying evens out the frauds between the folds, but it still shuffles, so the model "
                "learns from payments that came after the ones that it is tested on."
            ),
        ),
        (
            "by customer",
            tr(
                "That would measure the model on strangers, and the bank will use it on customers whom it "
                "knows. The model would also learn each new trick from other customers' payments on the same "
                "dates."
            ),
        ),
    ],
    hints=[
        tr("When the model is in real use, what will it have seen, and what will be new to it?"),
        tr(
            "Knowing a customer's past is fair here, since the real model will know it too. What will it "
            "not know?"
        ),
    ],
    reasoning=tr(
        "In use, the model knows the past and predicts the future, for mostly the same people. A "
        "split by date copies that. It is not a leak to have the same customer in both sets, because "
        "the real model will also know its customers."
    ),
)
