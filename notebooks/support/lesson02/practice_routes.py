"""A second way to the answer of each kind in practice.py, from what its question gives."""

import numpy as np


def cell_from_report(n, positives, flagged, both, cell):
    truth, predicted = set(range(positives)), set(range(positives - both, positives - both + flagged))
    return len(
        {"FN": truth - predicted, "FP": predicted - truth, "TN": set(range(n)) - truth - predicted}[cell]
    )


def unlabelled_matrix(rows, positives):
    """Try every layout, and keep the one with the right number of positives."""
    matrix = np.array(rows)
    layouts = [matrix, matrix.T, np.flip(matrix), np.flip(matrix).T]
    (fitting,) = [layout for layout in layouts if layout[0].sum() == positives]
    return fitting[0, 1]


def after_moving_the_threshold(before, raised, matrices):
    """List every matrix that comes from changing predictions in the one direction."""
    tp, fn, fp, tn = before
    tps, fps = (range(tp + 1), range(fp + 1)) if raised else (range(tp, tp + fn + 1), range(fp, fp + tn + 1))
    possible = {(t, tp + fn - t, f, fp + tn - f) for t in tps for f in fps}
    return [name for name in matrices if matrices[name] in possible]
