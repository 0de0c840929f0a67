"""A second way to the answer of each kind in practice.py, from what its question gives."""

from scipy.special import expit


def derivative(function, at, h=1e-6):
    return (function(at + h) - function(at - h)) / (2 * h)


def smoothed_energy(beta, positives, negatives):
    """From the smoothed precision and recall, through F = (1 + β²) / (1 + β² + E)."""
    precision, recall = sum(positives) / sum(positives + negatives), sum(positives) / len(positives)
    f = (1 + beta**2) * precision * recall / (beta**2 * precision + recall)
    return (1 + beta**2) * (1 / f - 1)


def one_weight_step(counts, derivatives, weight, rate):
    def energy(w):
        tp, fn, fp = (count + slope * (w - weight) for count, slope in zip(counts, derivatives, strict=True))
        return (fn + fp) / tp

    return weight - rate * derivative(energy, weight)


def largest_delta(boundary, x):
    slopes = {name: derivative(expit, x[name] - boundary) for name in x}
    return [name for name in x if slopes[name] > max(slopes.values()) - 1e-6]
