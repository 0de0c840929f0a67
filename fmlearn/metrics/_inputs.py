"""The rules for input, checked here for every metric, classifier and report."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from itertools import combinations
from numbers import Number
from typing import Any

import numpy as np
from numpy.typing import ArrayLike


def labelled_predictions(
    y_true: ArrayLike, y_pred: ArrayLike, pos_label: Any = None, sample_weight: ArrayLike | None = None
) -> tuple[np.ndarray, np.ndarray, np.ndarray | None]:
    """Return which rows are positive, which are flagged, and their weights."""
    (y, predicted), weight = rows(sample_weight, y_true=y_true, y_pred=y_pred)
    positive, flagged = positive_masks(pos_label, y, predicted)
    return positive, flagged, weight


def labelled_scores(
    y_true: ArrayLike, scores: ArrayLike, pos_label: Any = None, sample_weight: ArrayLike | None = None
) -> tuple[np.ndarray, np.ndarray, np.ndarray | None]:
    """Return which rows are positive, their scores and their weights. Both classes must be present."""
    (y, s), weight = rows(sample_weight, y_true=y_true, scores=scores)
    (positive,) = positive_masks(pos_label, y)
    if np.count_nonzero(positive) in (0, len(y)):
        raise ValueError(
            f"y_true holds only one class, {y[:1].tolist()[0]!r}, and both classes are needed to judge a "
            "ranking. Use more rows, or a stratified split."
        )
    return positive, _numbers("scores", s), weight


def rows(sample_weight: ArrayLike | None, **named: ArrayLike) -> tuple[list[np.ndarray], np.ndarray | None]:
    """Return equally long columns with no gaps, and the weights, less any rows of weight 0."""
    if sample_weight is not None:
        named["sample_weight"] = sample_weight
    columns = {name: _column(name, values) for name, values in named.items()}
    lengths = {len(column) for column in columns.values()}
    if len(lengths) > 1:
        found = ", ".join(f"{name} has {len(column)}" for name, column in columns.items())
        raise ValueError(f"The lengths differ: {found}. Give one value for each sample.")
    if lengths == {0}:
        raise ValueError("The input is empty. Give at least one sample.")
    refuse_shuffled_indexes(**named)

    weight = None if sample_weight is None else _weights(columns.pop("sample_weight"))
    present = None if weight is None else weight > 0
    for name, column in columns.items():
        _refuse_gaps(name, column, present)
    if weight is None:
        return list(columns.values()), None
    return [column[present] for column in columns.values()], weight[present]


def positive_masks(pos_label: Any, *columns: np.ndarray) -> list[np.ndarray]:
    """Mark the positive rows of the truth, and then of each column of predictions.

    Predictions use the truth's two labels, or else True for "flagged as positive".
    """
    if pos_label is None and all(column.dtype.kind in "biu" for column in columns):
        masks = [column == 1 if column.dtype.kind != "b" else column for column in columns]
        # The usual case, settled without a search for labels: whatever is not 1 is 0.
        if all(np.count_nonzero(m) == np.count_nonzero(c) for m, c in zip(masks, columns, strict=True)):
            return masks

    seen = [_first_labels(column) for column in columns]
    flags = [all(isinstance(label, bool) for label in labels) for labels in seen]
    if flags[0]:  # True and False are the labels themselves
        flags = [False] * len(columns)
    elif any(flags) and pos_label == 0 and set(seen[0]) <= {0, 1}:
        raise ValueError(
            "The predictions are True and False, and pos_label is 0, so True has two possible meanings. If it "
            "means label 1, pass predictions.astype(int). If it means predicted as the positive class, pass "
            "np.where(predictions, 0, 1)."
        )
    labels = list(dict.fromkeys(x for some, flag in zip(seen, flags, strict=True) if not flag for x in some))
    if len(labels) > 2:
        raise ValueError(
            f"Found more than two labels, among them {_listed(labels)}. These metrics compare two classes. Check "
            "the spelling of the labels, and if you passed scores as labels, apply a threshold first: "
            "scores >= threshold. If there really are more classes, use fm.report(y_true, predicted=...), and "
            "see lesson 20 of the fmlearn course."
        )
    pos_label = positive_label(labels, pos_label)
    if pos_label is None:
        raise ValueError(
            f"The labels are {_listed(labels)}. Say which is the positive class, with pos_label=."
        )
    return [c.astype(bool) if flag else c == pos_label for c, flag in zip(columns, flags, strict=True)]


def positive_label(labels: Sequence[Any], pos_label: Any = None) -> Any:
    """Say which of the distinct ``labels`` is the positive class, or ``None`` if nothing settles it.

    It is ``pos_label``, which must be one of them. Without that, it is 1 for the labels 0 and 1 or -1 and 1,
    and True for False and True. A sample with only one label may lack its positive class.

    >>> positive_label([-1, 1]), positive_label([False, True]), positive_label(["fault", "ok"])
    (1, True, None)
    """
    if pos_label is None:
        if not (set(labels) <= {0, 1} or set(labels) <= {-1, 1}):
            return None
        pos_label = 1
    if pos_label in labels:
        return labels[labels.index(pos_label)]
    if len(labels) == 1 and isinstance(pos_label, str) == isinstance(labels[0], str):
        return pos_label
    raise ValueError(f"pos_label={pos_label!r} is not among the labels. Choose from {_listed(labels)}.")


def refuse_shuffled_indexes(**named: Any) -> None:
    """We match rows by position and pandas matches them by index. Refuse where the two would disagree."""
    indexes = {name: v.index for name, v in named.items() if hasattr(getattr(v, "index", None), "equals")}
    for (first, a), (second, b) in combinations(indexes.items(), 2):
        comparable = len(a) == len(b) and a.nlevels == b.nlevels
        if comparable and not a.equals(b) and a.isin(b).all() and b.isin(a).all():
            raise ValueError(
                f"{first} and {second} have the same index in different orders, so it is not clear which rows "
                f"belong together. To match them by index, pass {second}.reindex({first}.index). To match them "
                f"by position, pass {second}.to_numpy()."
            )


def _listed(labels: Sequence[Any], most: int = 20) -> str:
    return ", ".join(sorted(map(repr, labels))[:most]) + ", ..." * (len(labels) > most)


def _first_labels(column: np.ndarray) -> list[Any]:
    """Return up to three distinct labels, which is enough to tell whether there are too many."""
    labels: list[Any] = []
    unseen = np.ones(len(column), dtype=bool)
    while len(labels) < 3 and unseen.any():
        label = column[unseen.argmax()]
        labels.append(label.item() if isinstance(label, np.generic) else label)
        unseen &= column != label
    return labels


def _column(name: str, values: Any) -> np.ndarray:
    if type(values) is np.ndarray and values.ndim == 1 and values.dtype.kind != "T":
        return values
    column = np.asarray(values)
    if column.dtype.kind in "UST":  # a NaN among strings would pass for a label
        column = np.asarray(values, dtype=object)
    if isinstance(values, np.ma.MaskedArray) and np.ma.is_masked(values):
        column = np.where(values.mask, np.array(None), column)
    if column.ndim == 2 and column.shape[1] == 1:
        return column[:, 0]
    if column.ndim == 0:
        raise ValueError(
            f"{name} must be one column of values, such as a list or an array, but is of type "
            f"{type(values).__name__}."
        )
    if column.ndim != 1:
        raise ValueError(
            f"{name} must be one column of values, but has shape {column.shape}. "
            "From predict_proba, take the positive class's column, usually [:, 1]."
        )
    return column


def _refuse_gaps(name: str, column: np.ndarray, present: np.ndarray | None = None) -> None:
    if column.dtype.kind in "fmM":
        usable = np.isfinite(column)
    elif column.dtype.kind == "O":
        with suppress(TypeError):  # labels repeat, so it is much quicker to look at each once, if they hash
            if all(map(_is_usable, set(column.tolist()))):
                return
        usable = np.fromiter(map(_is_usable, column), dtype=bool, count=len(column))
    else:
        return
    if present is not None:
        usable |= ~present
    if gaps := len(column) - int(np.count_nonzero(usable)):
        raise ValueError(
            f"{name} has {gaps} missing (NaN) or infinite value{'s' * (gaps > 1)}, the first at position "
            f"{usable.argmin()} (counting from 0). Fill in or remove those rows."
        )


def _is_usable(value: Any) -> bool:
    try:
        return value is not None and bool(value == value) and value not in (np.inf, -np.inf)
    except TypeError:  # pandas' NA is neither equal nor unequal to itself
        return False


def _numbers(name: str, column: np.ndarray) -> np.ndarray:
    """Return the column as real numbers. Integers stay integers, so that large ones do not merge."""
    if column.dtype.kind == "O" and all(isinstance(value, Number | np.bool_) for value in column):
        column = np.array(column.tolist())
        if column.dtype.kind == "O":  # fractions and decimals
            column = column.astype(float)
    if column.dtype.kind not in "biuf":
        example = next((value for value in column.tolist() if not isinstance(value, int | float)), column[0])
        raise ValueError(f"{name} must be real numbers, but holds {example!r}. Convert the column first.")
    return column.astype(np.uint8) if column.dtype.kind == "b" else column


def _weights(column: np.ndarray) -> np.ndarray:
    _refuse_gaps("sample_weight", column)
    weight = _numbers("sample_weight", column).astype(np.float64)
    if weight.min() < 0:
        raise ValueError(
            f"sample_weight is negative at position {weight.argmin()}. Use weights of 0 or more."
        )
    if weight.max() == 0:
        raise ValueError("Every sample_weight is 0, so the input is empty. Give some row a positive weight.")
    return weight
