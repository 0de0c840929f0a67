"""The rules for input, checked here for every metric."""

from __future__ import annotations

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

    weight = None if sample_weight is None else _weights(columns.pop("sample_weight"))
    present = None if weight is None else weight > 0
    for name, column in columns.items():
        _refuse_gaps(name, column, present)
    if weight is None:
        return list(columns.values()), None
    return [column[present] for column in columns.values()], weight[present]


def positive_masks(pos_label: Any, *columns: np.ndarray) -> list[np.ndarray]:
    """Mark the positive rows of each column. The columns together may use two labels at most."""
    if pos_label is None and all(column.dtype.kind in "biu" for column in columns):
        masks = [column == 1 if column.dtype.kind != "b" else column for column in columns]
        # The usual case, settled without a search for labels: whatever is not 1 is 0.
        if all(np.count_nonzero(m) == np.count_nonzero(c) for m, c in zip(masks, columns, strict=True)):
            return masks

    labels = list(dict.fromkeys(label for column in columns for label in _first_labels(column)))
    found = ", ".join(sorted(map(repr, labels)))
    if len(labels) > 2:
        raise ValueError(
            f"Found more than two labels, among them {found}. These metrics compare two classes. Check the "
            "spelling of the labels, and if you passed scores as labels, apply a threshold first: "
            "scores >= threshold."
        )
    if pos_label is None:
        if not (set(labels) <= {0, 1} or set(labels) <= {-1, 1}):
            raise ValueError(f"The labels are {found}. Say which is the positive class, with pos_label=.")
        pos_label = 1
    elif pos_label not in labels:
        same_kind = isinstance(pos_label, str) == isinstance(labels[0], str)
        if len(labels) == 2 or not same_kind:
            raise ValueError(f"pos_label={pos_label!r} is not among the labels. Choose from {found}.")
    return [column == pos_label for column in columns]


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
    if type(values) is np.ndarray and values.ndim == 1:
        return values
    column = np.asarray(values)
    if column.dtype.kind == "U":  # NumPy would spell a NaN among strings as the label "nan"
        column = np.asarray(values, dtype=object)
    if np.ma.is_masked(values):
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
    if column.dtype.kind == "f":
        usable = np.isfinite(column)
    elif column.dtype.kind == "O":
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
