"""A second way to the answer of each kind in practice.py, from what its question gives."""

from itertools import combinations

import numpy as np


def residual_variance(parent, child, rho):
    """The conditional variance, from the inverse of the covariance matrix."""
    covariance = rho * parent * child
    return 1 / np.linalg.inv([[parent**2, covariance], [covariance, child**2]])[1, 1]


def best_tree(rho, trees):
    """Try all sixteen trees. The correlations must also be ones that real features can have."""
    matrix = [[rho.get("".join(sorted(i + j)), 1) for j in "abcd"] for i in "abcd"]
    assert np.linalg.eigvalsh(matrix).min() > 0
    spanning = [edges for edges in combinations(rho, 3) if len(set("".join(edges))) == 4]
    best = max(spanning, key=lambda edges: sum(-np.log(1 - rho[edge] ** 2) / 2 for edge in edges))
    return [name for name, edges in trees.items() if set(edges) == set(best)]


def fourth_corner(points, log_odds):
    """With two values for each feature, an additive model is a plane."""
    return np.linalg.solve([(1, *point) for point in points], log_odds).sum()
