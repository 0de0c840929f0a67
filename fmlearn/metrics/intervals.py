"""One call for an interval, by the method that held up best in simulation for each kind of metric."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from fmlearn.metrics._count_intervals import Counts
from fmlearn.metrics._groups import group_codes
from fmlearn.metrics._inputs import _numbers, labelled_scores, positive_masks, rows
from fmlearn.metrics._macro_f1 import macro_f1_interval, macro_f1_of_two
from fmlearn.metrics._rank_intervals import Ranking
from fmlearn.metrics._weights import check_prevalence
from fmlearn.metrics.confidence import Interval, _tail  # pickles may name Interval as a part of this module
from fmlearn.metrics.plain_intervals import _RANKING, _check_name
from fmlearn.metrics.thresholds import Metric


def interval(
    y_true: ArrayLike,
    values: ArrayLike,
    metric: Metric,
    *,
    groups: ArrayLike | None = None,
    versus: ArrayLike | None = None,
    sample_weight: ArrayLike | None = None,
    prevalence: float | None = None,
    pos_label: Any = None,
    confidence: float = 0.95,
) -> Interval:
    """A metric and its confidence interval, made to hold with few positives and with grouped rows.

    For ``"roc_auc"`` and ``"average_precision"``, ``values`` are scores. For a metric of the counts (a name,
    or a function of a ``ConfusionMatrix``) and for ``"macro_f1"``, they are predicted labels.

    ``groups`` names each row's independent unit, such as its patient. ``versus`` holds a second model's values
    on the same rows, and the result is then ours minus theirs. ``sample_weight`` is one over each row's chance
    of being in the test set; only the ratios of the weights matter. ``prevalence`` is the known share of
    positives where the model will be used, and the result is then the metric at that prevalence.

    >>> y = [1] * 10 + [0] * 10
    >>> interval(y, y, "f1")
    1.000 (95% interval 0.851 to 1.000, mid-p binomial)
    >>> predicted = [1] * 8 + [0] * 2 + [1] * 2 + [0] * 8
    >>> round(interval(y, predicted, "precision", sample_weight=[1] * 10 + [9] * 10).value, 3)
    0.308
    >>> round(interval(y, predicted, "precision", prevalence=0.1).value, 3)
    0.308
    """
    _tail(confidence)
    _check_name(metric, "macro_f1")
    check_prevalence(prevalence)
    given = {"y_true": y_true, "values": values}
    given |= {name: column for name, column in [("versus", versus), ("groups", groups)] if column is not None}
    checked, weight = rows(sample_weight, **given)
    columns = dict(zip(given, checked, strict=True))
    codes = group_codes(columns.pop("groups")) if groups is not None else None
    y, weight = columns.pop("y_true"), _with_mean_one(weight)

    if isinstance(metric, str) and metric in _RANKING:
        scores = [_numbers(name, column) for name, column in columns.items()]
        positive, _, _ = labelled_scores(y, scores[0], pos_label)
        ours, *theirs = (Ranking(positive, s, codes, weight=weight, prevalence=prevalence) for s in scores)
        return ours.interval(_RANKING[metric].__name__, confidence, *theirs)
    if metric == "macro_f1":
        if prevalence is None:
            return _macro_f1(y, columns, codes, weight, confidence)
        metric = macro_f1_of_two
    positive, flagged, *rival = positive_masks(pos_label, y, *columns.values())
    counts = Counts(positive, flagged, codes, *rival, weight=weight, prevalence=prevalence)
    return counts.interval(metric, confidence)


def _with_mean_one(weight: np.ndarray | None) -> np.ndarray | None:
    """Equal weights are no weights."""
    if weight is None or weight.min() == weight.max():
        return None
    return weight / weight.mean()


def _macro_f1(
    y: np.ndarray,
    models: dict[str, np.ndarray],
    groups: np.ndarray | None,
    weight: np.ndarray | None,
    confidence: float,
) -> Interval:
    """Number the true classes from 0, and give any other answer the next number."""
    code = {label: k for k, label in enumerate(dict.fromkeys(y.tolist()))}
    truth, coded, note = np.array([code[label] for label in y.tolist()]), {}, ""
    for name, answers in models.items():
        coded[name] = np.array([code.get(label, len(code)) for label in answers.tolist()])
        strays = answers[coded[name] == len(code)].tolist()
        if len(strays) == len(y) or any(isinstance(stray, float) and stray % 1 for stray in strays):
            raise ValueError(
                f"Macro F1 needs predicted labels, but {name} holds {strays[0]!r} where y_true holds labels "
                f"such as {next(iter(code))!r}. Spell them alike, or turn scores into labels first."
            )
        if strays:
            note = f"an answer that is no true class, such as {strays[0]!r}, counts as a miss"
    found = macro_f1_interval(truth, coded["values"], groups, coded.get("versus"), confidence, weight=weight)
    return replace(found, note=found.note or note)
