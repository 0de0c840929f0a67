"""Sampling weights, as in lesson 24: a row stands for as many as its weight, and is still one row.

An interval must allow for rows that the sample happens to lack. With weights it must also know how heavy such a
row would be. A file does not say how its rows were chosen, so that is read from the weights themselves.
"""

from __future__ import annotations

import numpy as np


def check_prevalence(prevalence: float | None) -> None:
    if prevalence is not None and not 0 < prevalence < 1:
        raise ValueError(f"prevalence must lie between 0 and 1, as in 0.02 for 2%, but is {prevalence}.")


def weights_at(prevalence: float, positive: np.ndarray, weight: np.ndarray | None = None) -> np.ndarray:
    """Weights under which the positives make up that share of the rows. The total stays the same."""
    totals = np.bincount(positive, weight, minlength=2)
    wanted = totals.sum() * np.array([1 - prevalence, prevalence])
    factor = divide(wanted, totals)[positive.view(np.uint8)]
    return factor if weight is None else factor * weight


def drawn_by_class(truth: np.ndarray, weight: np.ndarray) -> bool:
    """Do the weights follow the true class? They do if each class has one weight, or a range of its own."""
    classes = truth.astype(np.intp, copy=False)
    lightest, heaviest = np.full(classes.max() + 1, np.inf), np.zeros(classes.max() + 1)
    np.minimum.at(lightest, classes, weight)
    np.maximum.at(heaviest, classes, weight)
    lightest, heaviest = np.sort(lightest[heaviest > 0]), np.sort(heaviest[heaviest > 0])
    return bool((lightest == heaviest).all() or (heaviest[:-1] < lightest[1:]).all())


def unseen_weights(totals: np.ndarray, squares: np.ndarray, by_class: bool) -> np.ndarray:
    """What one more row would weigh in each cell, from the cells' sums of weights and of squared weights.

    The first half of the cells are the positives', and the second half the negatives', with the predictions in
    the same order. If rows were drawn by class, a missed positive weighs what the other positives do. Otherwise
    they may have been drawn by score, and it weighs what the other rows that were predicted negative do.
    """
    totals, squares = totals.reshape(2, -1), squares.reshape(2, -1)
    overall = squares.sum() / totals.sum()

    def typical(axis: int) -> np.ndarray:
        """The mean weight, in which each row counts for its weight."""
        found = divide(squares.sum(axis, keepdims=True), totals.sum(axis, keepdims=True))
        return np.broadcast_to(np.where(found > 0, found, overall), totals.shape).ravel()

    of_prediction, of_class = typical(axis=0), typical(axis=1)
    if not by_class:
        return of_prediction
    if (totals > 0).all(axis=0).any():
        return of_class
    return np.maximum(of_class, of_prediction)  # with no mistakes, the two ways of drawing look the same


def divide(numerator: np.ndarray | float, denominator: np.ndarray) -> np.ndarray:
    """Divide, and give 0 where there is nothing to divide by."""
    return numerator / np.where(denominator > 0, denominator, np.inf)
