"""What the tests need for lesson 20. CONTRIBUTING.md explains each part."""

from itertools import count, product

import numpy as np
from sklearn import metrics as sk
from sklearn.preprocessing import MultiLabelBinarizer

from tests.lessons.routes import cells, route

#: Strings from the lesson's cells that its figures show.
LABELS = ["other", "nucleus", "membrane", "outside", "true tags", "clipper", "skipper"]

#: The words of the sentence that is tagged.
STAY_ENGLISH = ["The", "Royal", "Bank", "Elbury", "opened", "North", "May"]

#: Settings of the first explorer that the prose asks for, by part of each label, and words of the reading there.
SETTINGS_ASKED = [
    ({"Positive class": "nucleus"}, "TP 176, FN 253"),
]

#: For each function to write: a mistaken body as a reader would type it, and how its message starts.
TYPED_MISTAKES = {
    "macro_f1": ("return np.diag(table).sum() / table.sum()", "That is micro F1"),
}

#: Answers that are nearly right, and words that the feedback must hold. A function is given by its body.
CARELESS = [
    (
        "macro_f1",
        """
        P, R = np.diag(table) / table.sum(axis=0), np.diag(table) / table.sum(axis=1)
        return np.mean([0 if p + r == 0 else 2 * p * r / (p + r) for p, r in zip(P, R)])
        """,
        "never predicted",
    ),
    (
        "macro_f1",
        """
        P, R = np.mean(np.diag(table) / table.sum(axis=0)), np.mean(np.diag(table) / table.sum(axis=1))
        return 2 * P * R / (P + R)
        """,
        "the mean precision and the mean recall",
    ),
]

#: Figures in the prose that are printed further off, or are the difference of two that are printed.
FROM_OUTPUTS = {
    "0.003": "0.712 - 0.709",
    "0.010": "0.694 - 0.684",
    "0.100": "0.615 - 0.515",
    "95%": "1 - 0.047100",
}


def _many_classes(table):
    """The truths and the predictions behind a square table."""
    return np.repeat(np.indices(np.shape(table)).reshape(2, -1), np.ravel(table), axis=1)


@route
def one_class():
    y, said = _many_classes([[50, 4, 2], [7, 12, 1], [3, 1, 20]])
    return cells(y == 1, said == 1)


@route
def macro_f1():
    def draw(rng):
        return (rng.choice([0, 0, 2, 9], (3, 3)) + [1, 0, 0],)

    return lambda table: sk.f1_score(*_many_classes(table), average="macro"), draw


@route
def lopsided():
    def meets(table):
        micro, macro = (sk.f1_score(*_many_classes(table), average=how) for how in ("micro", "macro"))
        return micro >= 0.9 and macro < 0.5

    tables = [[[a, b], [c, d]] for a, b, c, d in product([8, 9, 95], [0, 1], [1, 5, 10], [0, 1])]
    return [(table, meets(table)) for table in tables]


@route
def three_articles():
    tags = MultiLabelBinarizer(classes=["trade", "farming", "sport", "health", "music", "film", *"abcd"])
    true = tags.fit_transform([["trade", "farming"], ["sport", "health"], ["music"]])
    given = tags.transform([["trade", "farming"], ["sport"], ["film"]])
    return {"hamming": sk.hamming_loss(true, given), "micro_f1": sk.f1_score(true, given, average="micro")}


@route
def count_entities():
    def entities(row):
        tags = [*row.split(), "O"]
        return {
            (start, next(end for end in count(start + 1) if tags[end] != f"I{tag[1:]}"), tag[2:])
            for start, tag in enumerate(tags)
            if tag.startswith("B")
        }

    true = entities("B-DATE I-DATE O B-ORG I-ORG O B-LOC")
    given = entities("B-DATE B-DATE O B-ORG I-ORG O B-ORG")
    return {"tp": len(true & given), "fn": len(true - given), "fp": len(given - true)}
