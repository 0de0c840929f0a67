"""What each ingredient of the hybrid classifier is worth, in mean F1.

python benchmarks/classifier_ablation.py FOLDER remove   # the default, less one ingredient at a time
python benchmarks/classifier_ablation.py FOLDER noise    # relevance, with 40 useless features; one shuffle
python benchmarks/classifier_ablation.py FOLDER wide     # the same with 200
python benchmarks/classifier_ablation.py FOLDER wild     # squashing, with a few wild values; one shuffle
python benchmarks/classifier_ablation.py FOLDER add      # from the paper to the default; one shuffle
python benchmarks/classifier_ablation.py FOLDER others   # ideas that the default leaves out; one shuffle
python benchmarks/classifier_ablation.py FOLDER beta     # precision and recall against beta; one shuffle
"""

import argparse
from unittest.mock import patch

import numpy as np
import pandas as pd
from classifier import measure, read_folder, summary
from sklearn.ensemble import BaggingClassifier

import fmlearn as fm
from fmlearn.models import _kernels, hybrid

Hybrid, published = fm.BayesFMeasureClassifier, fm.BayesFMeasureClassifier.as_published
FITTED = {}  # most variants share their kernel scores, which are the slow part


def scores(columns=(0, 1, 2, 3), left_out=True, **changes):
    """Make a stand-in for KernelScores that keeps some columns, and is fitted with ``changes`` patched in."""

    class Scores:
        def fit(self, x, positive, landmarks, rng):
            key = x.tobytes(), *changes
            if key not in FITTED:
                with patch.dict(vars(_kernels), changes):
                    kernels = _kernels.KernelScores()
                    FITTED[key] = kernels, kernels.fit(x, positive, landmarks, rng), rng.get_state()
            self.kernels, honest, state = FITTED[key]
            self.relevance = self.kernels.relevance
            rng.set_state(state)
            return honest[:, columns] if left_out else self(x)

        def __call__(self, x):
            return self.kernels(x)[:, columns]

    return {"KernelScores": Scores}


def keep_start(X, positive, beta, outside, start):
    return start


def cut_at_zero(X, positive, beta):
    return np.append(np.ones(X.shape[1] - 1), 0)


NO_ZONE = Hybrid(share=1)
REMOVE = {
    "default": (Hybrid(), {}),
    "zone fixed at tau = 0.9": (Hybrid(tau=0.9), {}),
    "zone fixed at 3/4 of the rows": (Hybrid(share=0.75), {}),
    "no zone": (NO_ZONE, {}),
    # The rest have no zone either, and are compared with the row above.
    "no L-BFGS: the average, cut for F": (NO_ZONE, {"maximise": keep_start}),
    "no F at all: the average, cut at 0": (NO_ZONE, {"maximise": keep_start, "average_start": cut_at_zero}),
    "fitted scores, not left-out ones": (NO_ZONE, scores(left_out=False)),
    "Gaussian kernel only": (NO_ZONE, scores([0, 2])),
    "Laplacian kernel only": (NO_ZONE, scores([1, 3])),
    "equal relevance only": (NO_ZONE, scores([0, 1])),
    "learnt relevance only": (NO_ZONE, scores([2, 3])),
    "features only standardised": (NO_ZONE, scores(_Squash=lambda _: np.copy)),
}
ADD = {
    "naive Bayes": fm.NaiveBayes(),
    "zone with the ordinary perceptron": published(second_stage="perceptron"),
    "as published": published(),
    "+ share by cross-validation": published(tau=None),
    "+ counts outside the zone": published(tau=None, count_outside=True),
    "+ L-BFGS": Hybrid(landmarks=0),
    "+ kernel scores (default)": Hybrid(),
}

OTHERS = {
    "default": Hybrid(),
    "tree-augmented first stage": Hybrid(first_stage=fm.TreeAugmentedNaiveBayes()),
    # Without replacement, since a repeated row would leak into its twin's left-out score.
    "vote of five, each on 80% of the rows": BaggingClassifier(
        Hybrid(), 5, max_samples=0.8, bootstrap=False, random_state=0
    ),
}


def ablate(problems, methods, *shuffles):
    rows = []
    for name, problem in problems.items():
        FITTED.clear()
        for method in methods:
            model, changes = REMOVE[method]
            with patch.dict(vars(hybrid), scores() | changes):
                rows.append(measure({method: model}, {name: problem}, *shuffles))
    return summary(pd.concat(rows), "no zone")


def remove(problems):
    return ablate(problems, REMOVE)


def noise(problems, count=40):
    """Append useless features to each problem: its own, with their rows shuffled."""
    rng = np.random.default_rng(0)
    noisy = {
        name: (np.column_stack([X, *(rng.permutation(X[:, j % X.shape[1]]) for j in range(count))]), y)
        for name, (X, y) in problems.items()
    }
    return ablate(noisy, ["no zone", "equal relevance only"], [0])


def wide(problems):
    return noise(problems, 200)


def wild(problems):
    """Multiply one value in 200 by 100, as a slipped decimal point would."""
    rng = np.random.default_rng(0)
    spoilt = {
        name: (X * np.where(rng.random(X.shape) < 0.005, 100, 1), y) for name, (X, y) in problems.items()
    }
    return ablate(spoilt, ["no zone", "features only standardised"], [0])


def add(problems):
    return summary(measure(ADD, problems, [0]), "+ kernel scores (default)")


def others(problems):
    rows = measure(OTHERS, problems, [0])
    return summary(rows, "default").assign(seconds=rows.groupby("method").seconds.sum().round())


def beta(problems):
    rows = measure({f"beta = {b}": Hybrid(b) for b in (0.5, 1, 2)}, problems, [0])
    rows = rows.assign(precision=rows.tp / (rows.tp + rows.fp), recall=rows.tp / (rows.tp + rows.fn))
    print(f"Precision is undefined, and left out of its mean, in {rows.precision.isna().sum()} runs.")
    return rows.groupby("method")[["precision", "recall"]].mean().round(3)


if __name__ == "__main__":
    studies = {study.__name__: study for study in (remove, noise, wide, wild, add, others, beta)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder")
    parser.add_argument("study", choices=studies)
    arguments = parser.parse_args()
    print(studies[arguments.study](read_folder(arguments.folder)).to_string())
