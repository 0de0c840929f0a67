"""Any number of classes: macro F1, and each class against the rest, with their intervals."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from fmlearn.metrics._cells import Cells, GroupCells, group_cells
from fmlearn.metrics._count_intervals import FN, FP, TN, TP, CountIntervals, rate_interval
from fmlearn.metrics._groups import group_codes
from fmlearn.metrics._jackknife import Jackknife, rows_lacking
from fmlearn.metrics._weights import divide, drawn_by_class, unseen_weights
from fmlearn.metrics.confidence import Interval
from fmlearn.metrics.counts import ConfusionMatrix, Value

RARE = 20  #: a class with fewer rows than this may well show no hit, or no miss


def macro_f1_of_two(cm: ConfusionMatrix) -> Value:
    """The mean of the positive class's F1 and the negative class's."""
    return (cm.f1 + ConfusionMatrix(tp=cm.tn, fn=cm.fp, fp=cm.fn, tn=cm.tp).f1) / 2


def macro_f1_interval(
    truth: np.ndarray,
    predicted: np.ndarray,
    groups: np.ndarray | None = None,
    versus: np.ndarray | None = None,
    confidence: float = 0.95,
    *,
    weight: np.ndarray | None = None,
) -> Interval:
    """The mean F1 of the classes, numbered from 0, that occur in ``truth``. Any other answer is a miss."""
    groups = None if groups is None else group_codes(groups)

    def of(answers: np.ndarray) -> Jackknife:
        least = _margins_of_rare_classes(truth, answers, weight, confidence)
        return replace(_jackknife(truth, answers, groups, weight), least=least)

    if versus is None:
        return of(predicted).interval(confidence)
    # The models may disagree on rows that the sample lacks, and those count for most in the rarest class.
    sizes = np.bincount(truth, weight)
    sizes, lacking = sizes[sizes > 0], rows_lacking(confidence) * _typical(weight)
    disagreement = float(lacking / (sizes.min() + lacking)) / len(sizes)
    return of(predicted).interval(confidence, of(versus), (disagreement, disagreement))


def _margins_of_rare_classes(
    truth: np.ndarray, predicted: np.ndarray, weight: np.ndarray | None, confidence: float
) -> tuple[float, float]:
    """How far down, and up, the rare classes alone could move the mean.

    The jackknife sees no variance in a class whose few rows are all wrong. Its own interval of F1 does.
    """
    rows = np.bincount(truth)
    rare = set(np.flatnonzero((rows > 0) & (rows < RARE)).tolist())
    if not rare:
        return 0.0, 0.0
    margins = [
        np.subtract(rate_interval("f1", cells, confidence), ConfusionMatrix(*cells.totals).f1)
        for c, cells in _cells_of_each_class(truth, predicted, None, weight)
        if c in rare
    ]
    down, up = np.linalg.norm(margins, axis=0) / np.count_nonzero(rows)
    return float(down), float(up)


def _typical(weight: np.ndarray | None) -> float:
    """What a further row would weigh."""
    return 1.0 if weight is None else float(weight @ weight / weight.sum())


def _jackknife(
    truth: np.ndarray, predicted: np.ndarray, groups: np.ndarray | None, weight: np.ndarray | None
) -> Jackknife:
    k, right = int(max(truth.max(), predicted.max())) + 1, truth == predicted
    w = 1.0 if weight is None else weight
    true = np.bincount(truth, weight, k)
    size = true + np.bincount(predicted, weight, k)  # 2 TP + FN + FP, the denominator of F1
    f1, classes = divide(2 * np.bincount(truth, right * w, k), size), int(np.count_nonzero(true))

    # Without a right row its class has one TP fewer. Without a wrong one, two classes have one mistake fewer.
    gain = divide(2 * w * (1 - f1)[truth], size[truth] - 2 * w)
    loss = divide(w * f1[truth], size[truth] - w) + divide(w * f1[predicted], size[predicted] - w)
    by_row = np.where(right, gain, -loss) / classes
    # About how far one mistake in each class moves the mean.
    pull = 1 / (classes * np.maximum(size[true > 0] / (2 * _typical(weight)), 1))
    of_rows = Jackknife(
        float(f1.sum() / classes), by_row, classes / float(pull.sum()), float(pull @ pull), 0.5
    )
    if groups is None:
        return of_rows
    members, n = np.bincount(groups).astype(float), len(truth)
    by_group = np.bincount(groups, by_row - by_row.mean()) * (n - 1) / np.maximum(n - members, 1)
    return replace(of_rows, by_group=by_group, members=members[None])


def class_intervals(
    truth: np.ndarray,
    predicted: np.ndarray,
    groups: np.ndarray | None = None,
    *,
    weight: np.ndarray | None = None,
) -> dict[int, tuple[ConfusionMatrix, dict[str, Interval]]]:
    """The matrix, precision, recall and F1 of each class that is true or predicted in some row.

    They are those of ``Counts(truth == c, predicted == c, groups)``, without a pass over all rows for each class.
    With weights they can differ a little, since all the classes are used to tell how the rows were drawn.
    """
    found = {}
    for c, cells in _cells_of_each_class(truth, predicted, groups, weight):
        counts = CountIntervals(cells)
        found[c] = counts.matrix, {name: counts.interval(name) for name in ("precision", "recall", "f1")}
    return found


def _cells_of_each_class(
    truth: np.ndarray, predicted: np.ndarray, groups: np.ndarray | None, weight: np.ndarray | None
) -> Iterator[tuple[int, Cells]]:
    """A row is a TP or an FN of its true class, and if wrong, an FP of one other. The rest is TN."""
    wrong = np.flatnonzero(truth != predicted)
    row = np.append(np.arange(len(truth)), wrong)
    of_class = np.append(truth, predicted[wrong]).astype(np.intp)
    cell = np.append(np.where(truth == predicted, TP, FN), np.full(len(wrong), FP))
    k = int(of_class.max()) + 1

    def add_up(values: np.ndarray | None) -> np.ndarray:
        sums = np.bincount(4 * of_class + cell, None if values is None else values[row], 4 * k).reshape(k, 4)
        everything = len(truth) if values is None else values.sum()
        sums[:, TN] = np.maximum(everything - sums.sum(axis=1), 0)
        return sums

    totals = add_up(weight)
    squares = totals if weight is None else add_up(weight**2)
    by_class = weight is not None and drawn_by_class(truth, weight)
    present = np.flatnonzero(totals[:, :TN].any(axis=1)).tolist()

    if groups is not None:
        tables = _GroupsOfAClass(group_codes(groups), weight)
        order = of_class.astype(np.min_scalar_type(k)).argsort(kind="stable")  # small integers sort fastest
        entries = np.split(order, np.bincount(of_class).cumsum()[:-1])
    for c in present:
        unseen = np.ones(4) if weight is None else unseen_weights(totals[c], squares[c], by_class)
        by_group = None if groups is None else tables.of(row[entries[c]], cell[entries[c]])
        yield c, Cells(totals[c], squares[c], unseen, by_group)


class _GroupsOfAClass:
    """Most groups hold only TN of a given class. They differ only in size, so each size is listed once."""

    def __init__(self, codes: np.ndarray, weight: np.ndarray | None) -> None:
        self._codes, self._weight = codes, weight
        self._sizes, self._size_of, self._repeats = np.unique(
            np.bincount(codes), return_inverse=True, return_counts=True
        )

    def of(self, rows: np.ndarray, cell: np.ndarray) -> GroupCells:
        """From the class's TP, FN and FP. No metric here uses TN, so with weights its total is left at 0."""
        touched, codes = np.unique(self._codes[rows], return_inverse=True)
        weight = None if self._weight is None else self._weight[rows]
        table = group_cells(codes, len(touched), cell, 4, weight)
        size_of = self._size_of[touched]
        table.rows[:, TN] = self._sizes[size_of] - np.bincount(codes)

        left = self._repeats - np.bincount(size_of, minlength=len(self._sizes))
        others = np.zeros((np.count_nonzero(left), 4))
        others[:, TN] = self._sizes[left > 0]
        counts = np.vstack([table.rows, others])
        totals = counts if weight is None else np.vstack([table.totals, 0 * others])
        return GroupCells(totals, counts, np.append(np.ones(len(touched)), left[left > 0]))
