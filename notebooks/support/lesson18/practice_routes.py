"""A second way to the answer of each kind in practice.py, from what its question gives."""

import numpy as np


def overlapping_windows(length, hop):
    windows = [set(range(start, start + length)) for start in range(0, 4 * length, hop)]
    test = windows.pop(len(windows) // 2)
    return sum(bool(window & test) for window in windows)


def confounded_column(broken, columns):
    return [name for name in columns if abs(np.corrcoef(columns[name], broken)[0, 1]) > 0.999] or ["none"]
