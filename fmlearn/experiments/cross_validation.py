"""Cross-validate several classifiers over several data sets, every classifier on the same folds."""

from __future__ import annotations

import time
import warnings
from collections.abc import Iterable, Mapping
from numbers import Integral
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.model_selection import StratifiedGroupKFold, StratifiedKFold
from sklearn.utils import check_random_state, indexable
from sklearn.utils.parallel import Parallel, delayed
from tqdm.auto import tqdm

from fmlearn.datasets.keel import KeelData, load_keel
from fmlearn.experiments.comparison import _COLUMNS, Comparison
from fmlearn.metrics._groups import group_codes
from fmlearn.metrics._inputs import positive_masks, refuse_shuffled_indexes, rows
from fmlearn.metrics.counts import confusion_matrix


class _Fold(NamedTuple):
    dataset: str
    repeat: int
    number: int
    X: Any
    y: np.ndarray
    pos_label: Any
    train: np.ndarray
    test: np.ndarray


def compare(
    models: Mapping[str, Any],
    datasets: str | Iterable[str] | Mapping[str, Any],
    *,
    n_splits: int = 10,
    repeats: int = 1,
    seed: int = 0,
    pos_label: Any = None,
    n_jobs: int | None = None,
    progress: bool = True,
) -> Comparison:
    """Cross-validate each of ``models``, a dict of name to classifier, on shared stratified folds.

    ``datasets`` is KEEL names, or a dict of name to ``(X, y)`` or ``(X, y, groups)``; ``pos_label`` is for
    the labels of the latter. The rows of a group, such as one patient's, stay in one fold. A fresh clone is
    fitted to each training part, so a ``Pipeline`` learns its preprocessing there too. ``seed`` fixes the
    folds only: give a random model a ``random_state`` of its own.

    >>> from sklearn.dummy import DummyClassifier
    >>> from sklearn.naive_bayes import GaussianNB
    >>> models = {"majority": DummyClassifier(), "Bayes": GaussianNB()}
    >>> compare(models, ["wisconsin", "haberman"], progress=False)
    pooled F1  majority  Bayes
    wisconsin  0.000     0.949
    haberman   0.000     0.288
    """
    for name, value, least in ("n_splits", n_splits, 2), ("repeats", repeats, 1), ("seed", seed, 0):
        if not isinstance(value, Integral) or value < least:
            raise ValueError(f"{name} must be a whole number, {least} or more, not {value!r}.")
    _check_models(models)
    folds = {}
    for name, data, label in _named(datasets, pos_label):
        try:
            folds[name] = _folds(name, data, label, n_splits, repeats, seed)
        except ValueError as error:
            raise ValueError(f"Data set {name!r}: {error}") from None

    jobs = [
        delayed(_fit_and_count)(name, model, fold)
        for shared in folds.values()
        for name, model in models.items()
        for fold in shared
    ]
    results = Parallel(n_jobs=n_jobs, return_as="generator")(jobs)
    counts = list(tqdm(results, total=len(jobs), unit="fit", leave=False, disable=not progress))
    return Comparison(pd.DataFrame(counts, columns=_COLUMNS))


def _check_models(models: Any) -> None:
    if not isinstance(models, Mapping) or not models:
        raise ValueError('models must be a dict of name to classifier, as in {"Bayes": fm.NaiveBayes()}.')
    for name, model in models.items():
        if isinstance(model, type):
            raise ValueError(f"Model {name!r} is a class. Add the brackets: {model.__name__}().")
        if not all(hasattr(model, method) for method in ("get_params", "fit", "predict")):
            raise ValueError(f"Model {name!r} is not a classifier: it needs get_params, fit and predict.")


def _named(datasets: Any, pos_label: Any) -> list[tuple[str, Any, Any]]:
    """Return each data set's name, data and positive label."""
    if isinstance(datasets, Mapping):
        named = [(name, data, pos_label) for name, data in datasets.items()]
    else:
        several = isinstance(datasets, Iterable) and not isinstance(datasets, str)
        names = list(datasets) if several else [datasets]
        if not all(isinstance(name, str) for name in names):
            raise ValueError('datasets must be KEEL names, or a dict such as {"my data": (X, y)}.')
        named = [(name, load_keel(name), 1) for name in names]
    if not named:
        raise ValueError("datasets is empty. Give at least one.")
    return named


def _folds(name: str, data: Any, pos_label: Any, k: int, repeats: int, seed: int) -> list[_Fold]:
    if isinstance(data, KeelData):
        data = data.X, data.y
    if not isinstance(data, tuple | list) or len(data) not in (2, 3):
        raise ValueError("give it as a pair, (X, y), or as (X, y, groups).")
    refuse_shuffled_indexes(**dict(zip(("X", "y", "groups"), data, strict=False)))
    (y,), _ = rows(None, y=data[1])
    X, y = indexable(data[0], np.array(y.tolist()))  # scikit-learn refuses numbers held as objects
    (positive,) = positive_masks(pos_label, y)
    A, B = int(positive.sum()), int((~positive).sum())
    if min(A, B) < 2:
        raise ValueError(
            f"it has {A} positive and {B} negative rows. Each class needs 2 or more, so that every training "
            "part holds both."
        )
    if max(A, B) < k:
        raise ValueError(f"its larger class has only {max(A, B)} rows. Use n_splits={max(A, B)} or fewer.")
    groups = group_codes(rows(None, y=y, groups=data[2])[0][1]) if len(data) == 3 else None
    if groups is not None and (count := groups.max() + 1) < k:
        raise ValueError(f"it has {count} group{'s' * int(count > 1)}, too few for n_splits={k}.")
    kind = StratifiedKFold if groups is None else StratifiedGroupKFold
    splitter = kind(k, shuffle=True, random_state=check_random_state(seed))  # each repeat draws afresh
    with warnings.catch_warnings():  # a test part with no positives still adds its FP and TN to the pool
        warnings.filterwarnings("ignore", "The least populated class")
        splits = [split for _ in range(repeats) for split in splitter.split(X, positive, groups)]
    for train, test in splits:
        if positive[train].all() or not positive[train].any():
            raise ValueError("one fold's groups hold all of a class, which leaves none to train on.")
        if not len(test):
            raise ValueError(f"its groups do not fill {k} folds. Use a smaller n_splits.")
    return [_Fold(name, i // k, i % k, X, y, pos_label, *split) for i, split in enumerate(splits)]


def _take(X: Any, positions: np.ndarray) -> Any:
    """Some rows, in the kind of container that the model was given."""
    if isinstance(X, list | tuple):
        return [X[i] for i in positions]
    return X[positions] if isinstance(X, np.ndarray) or not hasattr(X, "take") else X.take(positions)


def _fit_and_count(name: str, model: Any, fold: _Fold) -> tuple[Any, ...]:
    try:
        fresh = clone(model)
        start = time.perf_counter()
        fresh.fit(_take(fold.X, fold.train), fold.y[fold.train])
        seconds = round(time.perf_counter() - start, 6)
        predicted = fresh.predict(_take(fold.X, fold.test))
        if strangers := set(np.ravel(predicted).tolist()) - set(fold.y.tolist()):
            raise ValueError(f"it predicted {strangers.pop()!r}, which is not a label. Is it a classifier?")
        cm = confusion_matrix(fold.y[fold.test], predicted, pos_label=fold.pos_label)
    except Exception as error:
        raise RuntimeError(
            f"Model {name!r} failed on data set {fold.dataset!r} (repeat {fold.repeat}, fold {fold.number}). "
            f"{type(error).__name__}: {error}"
        ) from error
    return fold.dataset, name, fold.repeat, fold.number, cm.tp, cm.fn, cm.fp, cm.tn, seconds
