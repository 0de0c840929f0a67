"""A second way to the answer of each kind in practice.py, from what its question gives."""

from functools import cache

import numpy as np


def one_update(weights, x, positive, rate):
    """A step down the perceptron criterion, with its gradient from finite differences."""
    augmented = np.array([*x, 1])
    sample = augmented if positive else -augmented

    def loss(w):
        return (abs(w @ sample) - w @ sample) / 2

    gradient = np.array([loss(weights + h) - loss(weights - h) for h in np.eye(3) / 1024]) * 512
    return (weights - rate * gradient) @ augmented


def bound_on_updates(positive, negative, weights):
    samples = np.array([[positive, 1], [-negative, -1]])
    margin = (samples @ weights).min() / np.linalg.norm(weights)
    return (np.linalg.norm(samples, axis=1).max() / margin) ** 2


@cache
def step_of_the_proof(step, gamma, r):
    """Draw random vectors. A fact justifies the step if the step holds wherever that fact does."""
    w, x = np.random.default_rng(0).normal(0, r, (2, 5000, 2))
    star = np.array([0.6, 0.8])
    w_length, x_length, score = np.hypot(*w.T), np.hypot(*x.T), (w * x).sum(axis=1)
    holds = {
        "margin": (w + x) @ star >= w @ star + gamma,
        "mistake": np.hypot(*(w + x).T) ** 2 <= w_length**2 + x_length**2,
        "radius": w_length**2 + x_length**2 <= w_length**2 + r**2,
        "cosine": w @ star <= w_length,
    }[step]
    if holds.all():  # It needs no assumption about the samples, only geometry.
        return ["cosine"]
    facts = {
        "margin": x @ star >= gamma,
        "mistake": score <= 0,
        "radius": x_length <= r,
        "corrects": score + x_length**2 > 0,
    }
    return [name for name in facts if holds[facts[name]].all()]
