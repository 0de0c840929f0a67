"""What the report leaves to other tools, and how it says so."""

from __future__ import annotations

import re
from collections.abc import Iterable

from fmlearn._report.options import option
from fmlearn._report.words import quote

ONE_FILE = (
    "The report reads one file, and does not join two. Join them on the column that identifies a row, as "
    "pandas.merge(a, b, on='id', validate='one_to_one') does, and save the result."
)


def per_class() -> str:
    return (
        f"For more than two classes, give only the predicted labels, with {option('predicted')}. The report does not "
        "take per-class probabilities; scikit-learn's roc_auc_score and log_loss do."
    )


def several_scores(count: int) -> str:
    """What to do when each row has ``count`` scores."""
    if count > 2:
        return per_class()
    return (
        "Which place is the positive class's? Give that one alone, as a column of its own. From predict_proba it "
        "is usually the second, [:, 1]."
    )


def refuse_tags(classes: Iterable[object], column: str) -> None:
    """Refuse classes that are really lists of tags, whether written as ['a', 'b'] or as a;b."""
    names = {str(name).strip() for name in classes}
    bracketed = {name for name in names if re.fullmatch(r"\[.*]|\{.*}|\(.*\)", name)}
    if 2 * len(bracketed) <= len(names):  # a band of ages may be written [0,10], beside (10,20]
        bracketed = set()
    seen = set()
    for name in sorted(names):
        tags = frozenset(tag.strip() for tag in re.split("[,;|]", name))
        in_a_list = name in bracketed and re.search(r""",|['"\d] +['"\d]""", name)
        if in_a_list or (len(tags) > 1 and (tags <= names or tags in seen)):
            raise multi_label(column, name)
        seen.add(tags)


def multi_label(column: str, example: object) -> ValueError:
    return ValueError(
        f"{column} holds several labels in one row, such as {quote(example)}. That is multi-label data, and the "
        "report takes one class for each row. Make a report for each tag, or use scikit-learn's "
        "MultiLabelBinarizer and classification_report. See lesson 20 of the fmlearn course."
    )
