"""The thresholds that the report chooses: the default, those for a comparison, and the candidates.

A threshold that maximises a metric on some rows looks better on them than it will on new rows. So the default
and the comparison only count rows, and the candidates, which do maximise, are cross-validated.
"""

from __future__ import annotations

import math
from bisect import bisect_left
from collections.abc import Callable
from decimal import ROUND_FLOOR, ROUND_HALF_EVEN, Context
from typing import NamedTuple

import numpy as np

from fmlearn._report.figures import Candidate
from fmlearn._report.sample import Sample
from fmlearn.metrics import ConfusionMatrix, confusion_matrix, threshold_for
from fmlearn.metrics._sweep import Sweep, sweep

Goal = Callable[[ConfusionMatrix], np.ndarray]
_GOALS: dict[str, Goal] = {
    "best F1": lambda cm: cm.f1,
    "best F2 (favours recall)": lambda cm: cm.fbeta(2),
    "best F0.5 (favours precision)": lambda cm: cm.fbeta(0.5),
    "best Youden's J": lambda cm: cm.youden_j,
}
_RECALL = 0.9
RECALL_GOAL = f"keeps {_RECALL:.0%} recall"
FOLDS = 10
_MOST_TRIED = 2000  # thresholds in each fold of the cross-validation
_GRID = 250  # a long curve keeps a point for each 1/250 of either rate


class Model(NamedTuple):
    """A column of scores, the counts at each of its thresholds, and what kind of scores they are."""

    scores: np.ndarray
    sweep: Sweep
    kind: str  # "labels", "probabilities" or "other"

    @property
    def distinct(self) -> int:
        return len(self.sweep.thresholds) - 1


def survey(sample: Sample, scores: np.ndarray) -> Model:
    counts = sweep(sample.positive, scores, sample.weights)
    distinct = counts.thresholds[1:]
    if len(distinct) <= 2 and (set(distinct) <= {0, 1} or set(distinct) <= {-1, 1}):
        return Model(scores, counts, "labels")
    if distinct[-1] >= 0 and distinct[0] <= 1:
        return Model(scores, counts, "probabilities")
    return Model(scores, counts, "labels" if len(distinct) == 2 else "other")


def default(model: Model) -> tuple[float, str]:
    """The threshold to use when none is given, and its basis."""
    if model.kind == "probabilities":
        return 0.5, model.kind
    if model.kind == "labels":
        return (model.sweep.thresholds.item(1) if model.distinct == 2 else 1), model.kind
    # No value is natural on an unknown scale: 0 suits log-odds, but not a temperature.
    return _nearest(model, model.sweep.tp[-1]), "break_even"


def for_comparison(
    ours: Model, theirs: Model, our_threshold: float | None, their_threshold: float | None
) -> tuple[float, float, str]:
    """A threshold for each model, from those that the user gave, and the name of the rule that chose them.

    The same number means different things on two scales. So unless both thresholds are settled, both models
    predict positive equally often. That depends on nothing but the order of their scores.
    """
    if our_threshold is not None and their_threshold is not None:
        return our_threshold, their_threshold, "given"
    if max(ours.distinct, theirs.distinct) <= 2:
        return ours.sweep.thresholds.item(1), theirs.sweep.thresholds.item(1), "labels"
    if our_threshold is None and ours.kind == "labels":
        our_threshold = default(ours)[0]
    if their_threshold is None and theirs.kind == "labels":
        their_threshold = default(theirs)[0]
    if our_threshold is not None and their_threshold is not None:
        return our_threshold, their_threshold, "labels"

    target, rule = ours.sweep.tp[-1], "break_even"
    for model, threshold in (ours, our_threshold), (theirs, their_threshold):
        if threshold is not None:
            target, rule = _how_many(model, threshold), "matched"

    few_rows = 3 * (ours.sweep.tp[-1] + ours.sweep.fp[-1]) / len(ours.scores)

    def matched(model: Model, given: float | None, count: float) -> float:
        if given is not None and abs(_how_many(model, given) - count) <= few_rows:
            return given
        return _nearest(model, count)

    # Ties let only some counts occur. The model with more ties goes first, and the other follows it.
    if theirs.distinct < ours.distinct:
        their_threshold = matched(theirs, their_threshold, target)
        return matched(ours, our_threshold, _how_many(theirs, their_threshold)), their_threshold, rule
    our_threshold = matched(ours, our_threshold, target)
    return our_threshold, matched(theirs, their_threshold, _how_many(ours, our_threshold)), rule


def _how_many(model: Model, threshold: float) -> float:
    """The number of rows, or their weight, that a threshold predicts positive."""
    thresholds, tp, fp = model.sweep
    k = np.count_nonzero(thresholds[1:].astype(model.scores.dtype) >= threshold)
    return tp[k] + fp[k]


def _nearest(model: Model, count: float) -> float:
    """The threshold that comes nearest to predicting positive for ``count`` rows."""
    thresholds, tp, fp = model.sweep
    if not count:
        return math.inf
    k = max(bisect_left(range(len(tp) - 1), count, key=lambda k: tp[k] + fp[k]), 1)
    if k > 1 and count - (tp[k - 1] + fp[k - 1]) <= (tp[k] + fp[k]) - count:
        k -= 1
    return _shortened(model.scores, thresholds.item(k))


def _shortened(scores: np.ndarray, threshold: float) -> float:
    """A number with few digits that predicts positive for the very same rows."""
    shorter = (
        float(Context(digits, rounding).create_decimal(threshold))
        for digits in range(4, 17)
        for rounding in (ROUND_HALF_EVEN, ROUND_FLOOR)
    )
    count = np.count_nonzero(scores >= threshold)
    return next((t for t in shorter if np.count_nonzero(scores >= t) == count), threshold)


def curve(model: Model, prevalence: float | None) -> ConfusionMatrix:
    """Enough points to draw the curves, so that a report is small however many rows it judges."""
    _, tp, fp = model.sweep
    if len(tp) > 4 * _GRID:
        shares = np.arange(1, _GRID + 1) / _GRID
        levels = [
            np.ceil(shares * c[-1]).astype(c.dtype) if c.dtype.kind == "i" else shares * c[-1]
            for c in (tp, fp)
        ]
        crossings = np.concatenate([tp.searchsorted(levels[0]), fp.searchsorted(levels[1])])
        keep = np.unique(np.concatenate([[0, 1, len(tp) - 1], crossings, crossings[:_GRID] - 1]))
        tp, fp = tp[keep], fp[keep]
    return _matrices(tp, fp, model.sweep.tp[-1], model.sweep.fp[-1], prevalence)


def _matrices(
    tp: np.ndarray, fp: np.ndarray, positives: float, negatives: float, prevalence: float | None
) -> ConfusionMatrix:
    if prevalence is not None:
        tp, fp = tp / positives * prevalence, fp / negatives * (1 - prevalence)
        positives, negatives = prevalence, 1 - prevalence
    return ConfusionMatrix(tp, positives - tp, fp, negatives - fp)


def _best(matrices: ConfusionMatrix) -> list[int]:
    """For each goal, the place of the best matrix. As in ``best_threshold``, the first wins a tie."""
    values = (goal(matrices) for goal in _GOALS.values())
    return [int((v >= v.max() - 1e-14 * abs(v.max())).argmax()) for v in values]


def _best_thresholds(counts: Sweep, prevalence: float | None) -> list[float]:
    """Only infinity can be best, or a threshold that adds a positive and is followed by one that adds a negative."""
    thresholds, tp, fp = counts
    corner = np.append(True, (tp[1:] > tp[:-1]) & np.append(fp[2:] > fp[1:-1], True))
    best = _best(_matrices(tp[corner], fp[corner], tp[-1], fp[-1], prevalence))
    return thresholds[corner][best].tolist()


def _to_try(model: Model) -> np.ndarray:
    """The positives' distinct scores, falling. If there are very many, an even spread of them."""
    thresholds, tp, _ = model.sweep
    places = np.flatnonzero(tp[1:] > tp[:-1]) + 1
    spread = np.linspace(0, len(places) - 1, min(len(places), _MOST_TRIED)).round().astype(int)
    return thresholds[places[spread]].astype(model.scores.dtype)


def candidates(sample: Sample, model: Model) -> tuple[list[Candidate], str]:
    """The candidate for each goal, and the reason if there is none that keeps the recall."""
    y, s = sample.positive, model.scores
    best, held_out = (
        _best_thresholds(model.sweep, sample.prevalence),
        _cross_validate(sample, s, _to_try(model)),
    )

    def candidate(goal: str, threshold: float, on_new_rows: ConfusionMatrix) -> Candidate:
        matrix = confusion_matrix(y, s >= threshold)
        return Candidate(goal, threshold, _shortened(s, threshold), matrix, on_new_rows)

    found = list(map(candidate, _GOALS, best, held_out))
    try:
        safe = threshold_for(
            y, s, recall=_RECALL, groups=sample.groups, sample_weight=sample.weights
        ).threshold
    except ValueError as too_few:
        return found, str(too_few)
    # The positive that sets this threshold is found by construction. Had it been held out, it would be missed.
    predicted, at_threshold = s >= safe, np.flatnonzero(y & (s == safe))
    if len(at_threshold) == 1:
        predicted[at_threshold] = False
    on_new_rows = confusion_matrix(y, predicted, sample_weight=sample.weights_in_use)
    return [*found, candidate(RECALL_GOAL, safe, on_new_rows)], ""


def _cross_validate(sample: Sample, scores: np.ndarray, tried: np.ndarray) -> list[ConfusionMatrix]:
    """For each goal, the counts when each fold is judged at the threshold that is best on the other folds.

    ``tried`` is falling. The counts are all 0 if some fold holds all of a class.
    """
    size = len(tried) + 2
    # A row's step is that of the first threshold to predict it positive. Step 0 is infinity, and has no rows.
    steps = (size - 1 - tried[::-1].searchsorted(scores, side="right")).astype(np.int16)
    cells = steps + np.int16(size) * ~sample.positive
    folds = _folds(sample, cells)
    table = np.bincount(folds * np.int32(2 * size) + cells, sample.weights, FOLDS * 2 * size)
    table = table.reshape(FOLDS, 2, size).cumsum(
        axis=2
    )  # for each fold, TP and FP at each step and then in all

    found, totals = np.zeros((2, len(_GOALS))), np.zeros(2)
    for fold, held_out in enumerate(table):
        tp, fp = np.delete(table, fold, axis=0).sum(axis=0)
        if not (tp[-1] and fp[-1]):
            return [ConfusionMatrix(0, 0, 0, 0)] * len(_GOALS)
        found += held_out[:, _best(_matrices(tp[:-1], fp[:-1], tp[-1], fp[-1], sample.prevalence))]
        totals += held_out[:, -1]
    many = _matrices(found[0], found[1], totals[0], totals[1], sample.prevalence)
    return list(map(ConfusionMatrix, many.tp, many.fn, many.fp, many.tn))


def _folds(sample: Sample, cells: np.ndarray) -> np.ndarray:
    """Deal the rows, or whole groups, into folds at random. The order of the file makes no difference."""
    rng = np.random.RandomState(0)  # its stream is the same in every version of NumPy

    def dealt(count: int) -> np.ndarray:
        folds = np.resize(np.arange(FOLDS, dtype=np.int8), count)
        rng.shuffle(folds)
        return folds

    if sample.groups is None:
        has_positive = sample.positive
        order = (
            cells.argsort(kind="stable") if sample.weights is None else np.lexsort((sample.weights, cells))
        )
    else:
        has_positive = np.bincount(sample.groups, sample.positive) > 0
        order = np.lexsort((np.bincount(sample.groups, cells), ~has_positive))
    count = int(np.count_nonzero(has_positive))  # these come first in the order, and are spread evenly
    folds = np.empty(len(order), dtype=np.int8)
    folds[order] = np.concatenate([dealt(count), dealt(len(order) - count)])
    return folds if sample.groups is None else folds[sample.groups]
