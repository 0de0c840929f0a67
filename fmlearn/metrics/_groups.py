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


def fewest_groups(truth: np.ndarray, groups: np.ndarray) -> int:
    """The smallest number of groups in which any true class is found. Both are numbered from 0."""
    count = int(groups.max()) + 1
    pairs = np.sort(truth.astype(np.intp) * count + groups)
    found_in = np.bincount(pairs[np.append(True, pairs[1:] != pairs[:-1])] // count)
    return int(found_in[found_in > 0].min())


def design_effect(
    by_group: np.ndarray,
    independent: float,
    added: float,
    members: np.ndarray,
    confidence: float,
    repeats: np.ndarray | None = None,
) -> float:
    """How many of these rows it takes to be worth one independent row. It is never less than 1.

    ``by_group`` is how far the metric moves without each group. ``independent`` is the variance that it would
    have if the rows were independent. ``members`` has a row for each class on which the metric rests, with how
    many of that class each group holds. ``repeats`` says how many equal groups each one stands for.

    Only mistakes can show how alike a group's rows are. So the variance of part of a mistake is ``added``, as
    if its whole group shared it. With no mistakes at all, a group is then worth one row.
    """
    repeats = np.ones(len(by_group)) if repeats is None else repeats
    class_sizes, count = members @ repeats, float(members.any(axis=0) @ repeats)
    # The design effect if the rows of a group always agreed. For groups of one size, it is that size.
    worst = float(np.sum(members**2 @ repeats / class_sizes**2) / np.sum(1 / class_sizes))
    squares = by_group**2
    spread = float(squares @ repeats)
    grouped = spread * (count - 1) / count + added * worst
    excess = max(grouped / (independent + added) - 1, 0) if added else 0

    # The excess is only as sure as the few groups that make most of it (Satterthwaite's degrees of freedom).
    freedom = telling = float(((members > 0) @ repeats).min()) - 1
    if spread > 1e-9 * added:
        telling = min(2 * spread**2 / float(squares**2 @ repeats), freedom)
    return widening(freedom, confidence) + excess * widening(round(telling, 1), confidence)
