"""A second way to the answer of each kind in practice.py, from what its question gives."""

from statistics import harmonic_mean

import numpy as np
from sklearn.model_selection import GroupKFold, StratifiedKFold, TimeSeriesSplit


def pooled_f1(folds):
    truth = np.concatenate([np.repeat([1, 1, 0], fold) for fold in folds])
    predicted = np.concatenate([np.repeat([1, 0, 1], fold) for fold in folds])
    return harmonic_mean([truth[predicted == 1].mean(), predicted[truth == 1].mean()])


def choose_a_split(sources, rows_each, drifts, same_sources):
    """Split the story's table in each way. Keep the splits whose test rows are as new as in real use.

    If several are, keep those that spread the positives most evenly.
    """
    rng = np.random.default_rng(0)
    date = np.arange(sources * rows_each)  # also the row's number
    source, y = rng.permutation(date) % sources, rng.permutation(date) < len(date) // 10
    copied, shuffled = np.r_[date, date[y]], StratifiedKFold(10, shuffle=True, random_state=0)
    splits = {
        "stratified": list(shuffled.split(date, y)),
        "forward": list(TimeSeriesSplit(10).split(date)),
        "copied": [(copied[fit], copied[held]) for fit, held in shuffled.split(copied, y[copied])],
    }
    if sources > 1:
        splits["groups"] = list(GroupKFold(10).split(date, groups=source))

    def like_real_use(fit, held):
        knows_the_row = np.isin(held, fit).any()
        knows_the_future = drifts and fit.max() > held.min()
        knows_the_source = np.isin(source[held], source[fit]).any()
        return not knows_the_row and not knows_the_future and knows_the_source == same_sources

    unevenness = {
        name: np.ptp([y[held].sum() for _, held in folds])
        for name, folds in splits.items()
        if all(like_real_use(*fold) for fold in folds)
    }
    return [name for name in unevenness if unevenness[name] == min(unevenness.values())]


def find_the_flaw(selected_on, chosen_on, features):
    """Run each step on noise. It leaks if other test labels change what it picks."""
    rng = np.random.default_rng(0)
    columns, predictions = rng.random((2, 200, 300)) < 0.5
    y = rng.random(300) < 0.5
    rows = dict(zip(["training", "validation", "test"], np.split(np.arange(300), 3), strict=True))
    rows["all"] = np.arange(300)
    relabelled = y ^ np.isin(rows["all"], rows["test"])

    def leaks(candidates, used):
        first, second = ((candidates == labels)[:, used].sum(axis=1).argmax() for labels in (y, relabelled))
        return first != second

    events = ["account opened", "order arrives", "fraud discovered", "money returned"]
    known_at = {"account age": "account opened", "order size": "order arrives", "refund": "money returned"}
    flaws = {
        "features": leaks(columns, rows[selected_on]),
        "model": leaks(predictions, rows[chosen_on]),
        "target": any(events.index(known_at[name]) > events.index("order arrives") for name in features),
    }
    return [step for step in flaws if flaws[step]] or ["no flaw"]
