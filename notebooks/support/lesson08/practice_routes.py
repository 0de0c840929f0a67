"""A second way to the answer of each kind in practice.py, from what its question gives."""

from statistics import harmonic_mean

import numpy as np


def pooled_f1(folds):
    truth = np.concatenate([np.repeat([1, 1, 0], fold) for fold in folds])
    predicted = np.concatenate([np.repeat([1, 0, 1], fold) for fold in folds])
    return harmonic_mean([truth[predicted == 1].mean(), predicted[truth == 1].mean()])


def choose_a_split(new):
    """Split a table of sources by days in each way, and see what is new about the test rows."""
    rows = [(source, day) for source in range(4) for day in range(4)]
    mixed = [row for row in rows if row[0] == row[1]]
    tests = {"stratified": mixed, "groups": rows[:4], "forward": rows[3::4], "copied": mixed}

    def novelty(name):
        test = tests[name]
        train = rows if name == "copied" else [row for row in rows if row not in test]
        if not {source for source, _ in test} & {source for source, _ in train}:
            return "source"
        if min(day for _, day in test) > max(day for _, day in train):
            return "time"
        return "nothing" if set(test) & set(train) else "row"

    return [name for name in tests if novelty(name) == new]


def find_the_flaw(selected_on, chosen_on, known):
    """A step is flawed if it reads the test rows, or something that is known only afterwards."""
    reads = {"features": selected_on, "model": chosen_on, "target": known}
    return [step for step in reads if reads[step] in {"all", "test", "after"}] or ["no flaw"]
