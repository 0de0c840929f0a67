"""Macro F1 for any number of classes, with its interval."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from fmlearn.metrics._groups import group_codes
from fmlearn.metrics._jackknife import Jackknife
from fmlearn.metrics.confidence import Interval


def macro_f1_interval(
    truth: np.ndarray,
    predicted: np.ndarray,
    groups: np.ndarray | None = None,
    versus: np.ndarray | None = None,
    confidence: float = 0.95,
) -> Interval:
    """The mean F1 of the classes, numbered from 0, that occur. One that is only predicted has an F1 of 0."""
    groups = None if groups is None else group_codes(groups)
    theirs = None if versus is None else _jackknife(truth, versus, groups)
    return _jackknife(truth, predicted, groups).interval(confidence, theirs)


def _jackknife(truth: np.ndarray, predicted: np.ndarray, groups: np.ndarray | None) -> Jackknife:
    k, right = int(max(truth.max(), predicted.max())) + 1, truth == predicted
    size = np.bincount(truth, minlength=k) + np.bincount(predicted, minlength=k)
    f1, classes = 2 * np.bincount(truth, right, k) / np.maximum(size, 1), np.count_nonzero(size)
    # Without a right row its class has one TP fewer. Without a wrong one, two classes have one mistake fewer.
    gain, loss = 2 * (1 - f1) / np.maximum(size - 2, 1) / classes, f1 / np.maximum(size - 1, 1) / classes
    by_row = np.where(right, gain[truth], -loss[truth] - loss[predicted])
    pull = 1 / (classes * np.maximum(size[size > 0] / 2, 1))  # about how far one mistake in a class moves it
    of_rows = Jackknife(
        float(f1.sum() / classes), by_row, classes / float(pull.sum()), float(pull @ pull), 0.5
    )
    if groups is None:
        return of_rows
    members, n = np.bincount(groups).astype(float), len(truth)
    by_group = np.bincount(groups, by_row - by_row.mean()) * (n - 1) / np.maximum(n - members, 1)
    return replace(of_rows, by_group=by_group, members=members[None])
