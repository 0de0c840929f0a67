"""Rows that come in groups, such as one patient's, and are worth less than as many independent rows."""

from __future__ import annotations

import numpy as np

from fmlearn.metrics._distributions import widening

ONE_GROUP = "a class that the metric needs is all in one group, and an interval needs several"


def group_codes(names: np.ndarray) -> np.ndarray:
    """Number the groups from 0 with no gaps. Their names may be of any kinds, and need not sort."""
    if names.dtype.kind in "iu" and len(names) and names.min() >= 0 and names.max() < 8 * len(names):
        return (np.bincount(names.astype(np.intp, copy=False)) > 0).cumsum()[names] - 1
    if names.dtype.kind in "biuf":
        return np.unique(names, return_inverse=True)[1]
    listed = names.tolist()
    code = {name: k for k, name in enumerate(dict.fromkeys(listed))}
    return np.fromiter(map(code.__getitem__, listed), dtype=np.intp, count=len(listed))


def design_effect(
    by_group: np.ndarray, independent: float, added: float, members: np.ndarray, confidence: float
) -> float:
    """How many of these rows it takes to be worth one independent row. It is never less than 1.

    ``by_group`` is how far the metric moves without each group. ``independent`` is the variance that it would
    have if the rows were independent. ``members`` has a row for each class on which the metric rests, with how
    many of that class each group holds.

    Only mistakes can show how alike a group's rows are. So the variance of part of a mistake is ``added``, as
    if its whole group shared it. With no mistakes at all, a group is then worth one row.
    """
    totals, count = members.sum(axis=1), int(np.count_nonzero(members.any(axis=0)))
    worst = float(np.sum((members**2).sum(axis=1) / totals**2) / np.sum(1 / totals))
    squares = by_group**2
    grouped = float(squares.sum()) * (count - 1) / count + added * worst
    excess = max(grouped / (independent + added) - 1, 0) if added else 0
    # The excess is only as sure as the few groups that make most of it (Satterthwaite's degrees of freedom).
    freedom, fourth = int(np.count_nonzero(members, axis=1).min()) - 1, float(squares @ squares)
    telling = (
        min(2 * float(squares.sum()) ** 2 / fourth, freedom) if squares.sum() > 1e-9 * added else freedom
    )
    return widening(freedom, confidence) + excess * widening(round(telling, 1), confidence)
