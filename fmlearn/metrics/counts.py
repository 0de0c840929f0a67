"""The confusion matrix, and every metric that is a function of its four counts.

The formulas come first, one to a function, in the symbols of lessons 02 to 05. As there, A is the number of
positives and B the number of negatives. What follows them is for showing, checking and counting.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from fmlearn.language import tr, tr_noop
from fmlearn.metrics._inputs import labelled_predictions
from fmlearn.metrics._table import Table

#: A number, or an array that holds one number for each of many matrices.
Value = Any


def _ratio(numerator: Value, denominator: Value) -> Value:
    """Divide. In every metric the numerator is 0 where the denominator is, and 0/0 is nan."""
    if isinstance(denominator, np.ndarray):
        with np.errstate(invalid="ignore"):
            return numerator / denominator
    return numerator / denominator if denominator else math.nan


@dataclass(frozen=True)
class ConfusionMatrix:
    """The four outcomes of a two-class prediction, laid out as ``[[TP, FN], [FP, TN]]``.

    Each metric is an attribute, and is ``nan`` where its denominator is zero. Matrices add with ``+``.
    The counts may also be arrays, which gives each metric for many matrices at once.

    >>> cm = ConfusionMatrix(tp=8, fn=2, fp=24, tn=66)
    >>> cm.recall, cm.precision
    (0.8, 0.25)
    >>> (cm + cm).tp
    16
    """

    tp: Value
    fn: Value
    fp: Value
    tn: Value

    @property
    def positives(self) -> Value:
        """How many samples are truly positive: A = TP + FN."""
        return self.tp + self.fn

    @property
    def negatives(self) -> Value:
        """How many samples are truly negative: B = FP + TN."""
        return self.fp + self.tn

    @property
    def n(self) -> Value:
        """How many samples there are."""
        return self.positives + self.negatives

    @property
    def prevalence(self) -> Value:
        """The share of samples that are truly positive, π."""
        return _ratio(self.positives, self.n)

    @property
    def accuracy(self) -> Value:
        """The share of all samples that were classified correctly."""
        return _ratio(self.tp + self.tn, self.n)

    @property
    def recall(self) -> Value:
        """The share of positives that were flagged; also ``tpr``."""
        return _ratio(self.tp, self.tp + self.fn)

    @property
    def specificity(self) -> Value:
        """The share of negatives that were cleared; also ``tnr``."""
        return _ratio(self.tn, self.fp + self.tn)

    @property
    def fpr(self) -> Value:
        """The share of negatives that were flagged."""
        return _ratio(self.fp, self.fp + self.tn)

    @property
    def fnr(self) -> Value:
        """The share of positives that were missed."""
        return _ratio(self.fn, self.tp + self.fn)

    @property
    def precision(self) -> Value:
        """The share of flagged samples that are positive; also ``ppv``."""
        return _ratio(self.tp, self.tp + self.fp)

    @property
    def npv(self) -> Value:
        """The share of cleared samples that are negative."""
        return _ratio(self.tn, self.tn + self.fn)

    tpr, tnr, ppv = recall, specificity, precision

    @property
    def f1(self) -> Value:
        """The harmonic mean of precision and recall. From the counts, it is defined even if precision is not."""
        TP, FN, FP = self.tp, self.fn, self.fp
        return _ratio(2 * TP, 2 * TP + FN + FP)

    def fbeta(self, beta: float) -> Value:
        """The F-measure, in which a miss weighs ``beta**2`` times as much as a false alarm."""
        if not 0 <= beta < math.inf:
            raise ValueError(f"beta must be a finite number, 0 or more, not {beta}.")
        TP, FN, FP, beta = self.tp, self.fn, self.fp, float(beta)
        return _ratio((1 + beta**2) * TP, (1 + beta**2) * TP + beta**2 * FN + FP)

    @property
    def youden_j(self) -> Value:
        """Youden's J: how much more often a positive is flagged than a negative."""
        return self.tpr - self.fpr

    @property
    def kappa(self) -> Value:
        """Cohen's kappa: how far the accuracy has come from that of chance, as a share of the way to 1."""
        chance = self._chance_accuracy
        return _ratio(self.accuracy - chance, 1 - chance)

    @property
    def _chance_accuracy(self) -> Value:
        """The accuracy of flagging the same share q of the samples at random: π q + (1 - π)(1 - q).

        It is written in counts, with π = A / n and q = flagged / n, so that it is rounded only once.
        """
        A, B, flagged, cleared = self.positives, self.negatives, self.tp + self.fp, self.fn + self.tn
        return _ratio(A * flagged + B * cleared, self.n**2)

    @property
    def mcc(self) -> Value:
        """Matthews' coefficient: the correlation between the true and the predicted labels."""
        TP, FN, FP, TN, A, B = self.tp, self.fn, self.fp, self.tn, self.positives, self.negatives
        return _ratio(TP * TN - FP * FN, (A * B * (TP + FP) * (FN + TN)) ** 0.5)

    def table(self, *metrics: str) -> Table:
        """Show the named metrics, or all of them, with the reason for any that is undefined.

        >>> ConfusionMatrix(tp=0, fn=2, fp=0, tn=1).table("precision", "f1")
        metric           value
        precision (PPV)  undefined: nothing was predicted positive
        F1               0.000
        """
        if np.ndim(self.n):
            raise ValueError("A table shows one matrix, and this holds many. Ask for a metric, as in cm.f1.")
        rows = []
        for name in metrics or _METRICS:
            key = _metric_name(name)
            (title, reason), value = _METRICS[key], getattr(self, key)
            shown = tr("undefined: {reason}", reason=tr(reason)) if math.isnan(value) else f"{value:z.3f}"
            rows.append((tr(title), shown))
        return Table((tr("metric"), tr("value")), rows)

    def __post_init__(self) -> None:
        for name, count in vars(self).items():
            if type(count) is int and count >= 0:
                continue
            if isinstance(count, (int, float, np.generic)) or not np.ndim(count):
                count = count.item() if isinstance(count, (np.generic, np.ndarray)) else count
                valid = 0 <= count < math.inf
            else:  # float64, so that products cannot overflow
                count = np.asarray(count, dtype=np.float64)
                valid = count.min() >= 0 and count.max() < math.inf
            if not valid:
                raise ValueError(f"A count must be a finite number, 0 or more, but {name} is {count}.")
            object.__setattr__(self, name, count)

    def __add__(self, other: ConfusionMatrix) -> ConfusionMatrix:
        if not isinstance(other, ConfusionMatrix):
            return NotImplemented
        return ConfusionMatrix(self.tp + other.tp, self.fn + other.fn, self.fp + other.fp, self.tn + other.tn)

    def __radd__(self, other: int) -> ConfusionMatrix:
        return self if other == 0 else NotImplemented  # sum() starts from 0

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> np.ndarray:
        tp, fn, fp, tn = np.broadcast_arrays(self.tp, self.fn, self.fp, self.tn)
        return np.array([[tp, fn], [fp, tn]], dtype=dtype)

    def _repr_html_(self) -> str | None:
        if np.ndim(self.n):
            return None
        tp, fn, fp, tn, positives, negatives = (
            f"{count:,.10g}" for count in (self.tp, self.fn, self.fp, self.tn, self.positives, self.negatives)
        )
        rows = [
            (tr("truly positive"), f"TP = {tp}", f"FN = {fn}", positives),
            (tr("truly negative"), f"FP = {fp}", f"TN = {tn}", negatives),
        ]
        return Table(
            ("", tr("predicted positive"), tr("predicted negative"), tr("total")), rows
        )._repr_html_()


def confusion_matrix(
    y_true: ArrayLike, y_pred: ArrayLike, *, pos_label: Any = None, sample_weight: ArrayLike | None = None
) -> ConfusionMatrix:
    """Count the four outcomes. With ``sample_weight``, each row counts for its weight.

    >>> confusion_matrix([1, 1, 1, 0, 0], [1, 1, 0, 1, 0])
    ConfusionMatrix(tp=2, fn=1, fp=1, tn=1)
    """
    positive, flagged, weight = labelled_predictions(y_true, y_pred, pos_label, sample_weight)
    if weight is not None:
        tn, fp, fn, tp = np.bincount(2 * positive + flagged, weight, minlength=4)
        return _matrix(weight, tp, fn, fp, tn)
    tp = int(np.count_nonzero(positive & flagged))
    fn = int(np.count_nonzero(positive)) - tp
    fp = int(np.count_nonzero(flagged)) - tp
    return ConfusionMatrix(tp, fn, fp, len(positive) - tp - fn - fp)


class _SweptMatrices(ConfusionMatrix):
    """The fast path: the matrices at many thresholds, with an array for each count.

    Three formulas are rearranged to take fewer passes over the arrays. With a single division each, they also
    give exactly equal values to thresholds that tie.
    """

    @classmethod
    def unchecked(cls, tp: np.ndarray, fn: np.ndarray, fp: np.ndarray, tn: np.ndarray) -> _SweptMatrices:
        """Skip the check of the counts, which are float64 and known to be valid."""
        many = object.__new__(cls)
        vars(many).update(tp=tp, fn=fn, fp=fp, tn=tn)
        return many

    @property
    def f1(self) -> Value:
        return _ratio(self.tp, self.tp + 0.5 * (self.fn + self.fp))

    @property
    def youden_j(self) -> Value:
        TP, FN, FP, TN, A, B = self.tp, self.fn, self.fp, self.tn, self.positives, self.negatives
        return _ratio(TP * TN - FP * FN, A * B)

    @property
    def kappa(self) -> Value:
        TP, FN, FP, TN, A, B = self.tp, self.fn, self.fp, self.tn, self.positives, self.negatives
        return _ratio(2 * (TP * TN - FP * FN), (TP + FP) * B + (FN + TN) * A)


class _Weight(float):
    """A sum of weights. Even when it is whole it is no count of rows, so an interval must not rest on it."""

    def __add__(self, other: Value) -> Value:
        total = float(self) + other
        return _Weight(total) if isinstance(total, float) else total

    __radd__ = __add__


def _matrix(weight: np.ndarray | None, *cells: float) -> ConfusionMatrix:
    """Make the matrix, and mark its counts if they are sums of weights."""
    if weight is None or (weight == 1).all():
        return ConfusionMatrix(*cells)
    return ConfusionMatrix(*map(_Weight, cells))


# For each metric: its name in a table, and the one way for its denominator to be zero.
_METRICS = {
    "accuracy": (tr_noop("accuracy (ACC)"), tr_noop("there are no samples")),
    "recall": (tr_noop("recall (TPR)"), tr_noop("there are no positives")),
    "specificity": (tr_noop("specificity (TNR)"), tr_noop("there are no negatives")),
    "fpr": (tr_noop("false positive rate (FPR)"), tr_noop("there are no negatives")),
    "fnr": (tr_noop("false negative rate (FNR)"), tr_noop("there are no positives")),
    "precision": (tr_noop("precision (PPV)"), tr_noop("nothing was predicted positive")),
    "npv": (tr_noop("negative predictive value (NPV)"), tr_noop("nothing was predicted negative")),
    "f1": ("F1", tr_noop("there are no positives, and nothing was predicted positive")),
    "youden_j": (tr_noop("Youden's J"), tr_noop("one of the classes is absent")),
    "kappa": (tr_noop("Cohen's kappa"), tr_noop("truth and prediction are all one class")),
    "mcc": (tr_noop("Matthews correlation (MCC)"), tr_noop("the truth or the prediction is all one class")),
}
_ALIASES = {"ppv": "precision", "tpr": "recall", "tnr": "specificity"}


def _metric_name(name: str) -> str:
    key = _ALIASES.get(name, name)
    if key not in _METRICS:
        raise ValueError(f"There is no metric called {name!r}. Choose from {', '.join(_METRICS)}.")
    return key
