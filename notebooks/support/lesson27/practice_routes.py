"""A second way to the answer of each kind in practice.py, from what its question gives."""

from sklearn.kernel_ridge import KernelRidge


def two_landmarks(similarity, ridge, new):
    model = KernelRidge(alpha=ridge, kernel="precomputed").fit([[1, similarity], [similarity, 1]], [1, -1])
    return model.predict([new])[0]


def leave_one_out(score, leverage, target):
    """Keep replacing the target with the score that it gives, until the two agree."""
    for _ in range(100):
        score, target = score + leverage * (score - target), score
    return score
