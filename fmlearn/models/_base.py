"""What every classifier here shares: input checks, the positive class, standardising and the sign rule."""

from __future__ import annotations

import warnings
from numbers import Integral, Real
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import expit
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from fmlearn.metrics._inputs import _listed, positive_label, refuse_shuffled_indexes, rows
from fmlearn.models._scaling import mean_and_scale, wild_value_limits

_NEARLY_HALF = 0.45  # the folds of balanced data differ by a few rows, so an exact tie is too narrow a test


class BinaryClassifier(ClassifierMixin, BaseEstimator):
    """A subclass writes ``_fit`` and ``_score``, and sees only standardised features and a positive mask."""

    pos_label: Any
    standardise = True

    def _fit(self, x: np.ndarray, positive: np.ndarray) -> None:
        raise NotImplementedError

    def _score(self, x: np.ndarray) -> np.ndarray:
        """Return u(x), which is above 0 where the sample is flagged as ``pos_label_``."""
        raise NotImplementedError

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn from the features ``X``, a row for each sample, and their labels ``y``."""
        before = vars(self).copy()
        try:
            self._fit(*self._training_data(X, y))
        except BaseException:  # an error or an interrupt must not leave half of one model and half of another
            self.__dict__ = before
            raise
        return self

    def _training_data(self, X: ArrayLike, y: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
        """Learn the classes and the scale, and return the standardised features and the positive mask."""
        check_flag("standardise", self.standardise)
        refuse_shuffled_indexes(X=X, y=y)
        x, labels = validate_data(self, X, _labels(y), dtype=np.float64)
        self.classes_ = _two_classes(labels)
        self.pos_label_ = positive_label(self.classes_.tolist(), self.pos_label)
        if self.pos_label_ is None:
            self.pos_label_ = self._rarer_class(labels)
        self.limits_ = wild_value_limits(x) if self.standardise else None
        if self.standardise:
            self.mean_, self.scale_ = mean_and_scale(self._clipped(x))
        else:
            self.mean_, self.scale_ = np.zeros(x.shape[1]), np.ones(x.shape[1])
        return self._standardised(x), labels == self.pos_label_

    def _rarer_class(self, labels: np.ndarray) -> Any:
        """A metric would ask for ``pos_label``. A scikit-learn classifier has to accept any two labels."""
        common, rare = self.classes_.tolist()
        if np.mean(labels == rare) > 0.5:
            common, rare = rare, common
        if hasattr(self, "beta") and np.mean(labels == rare) > _NEARLY_HALF:
            warnings.warn(
                f"{rare!r} and {common!r} are about equally common, so neither is clearly the rare class. F is "
                f"being maximised for {rare!r}. Choose with pos_label={common!r} or pos_label={rare!r}.",
                stacklevel=4,
            )
        return rare

    def positive_score(self, X: ArrayLike) -> np.ndarray:
        """Return a score for each row that is above 0 for ``pos_label_``, however the labels sort."""
        return self._score(self._features(X))

    def decision_function(self, X: ArrayLike) -> np.ndarray:
        """Return a score for each row. As in scikit-learn, above 0 always means ``classes_[1]``."""
        u = self.positive_score(X)
        if self.pos_label_ == self.classes_[1]:
            return u
        return np.where(u == 0, np.finfo(float).tiny, -u)  # a tie is cleared, however the labels sort

    def predict(self, X: ArrayLike) -> np.ndarray:
        """Return a label for each row. A sample exactly on the boundary is cleared."""
        second = self.decision_function(X) > 0
        return self.classes_[second.astype(int)]

    def _features(self, X: ArrayLike) -> np.ndarray:
        """Check new rows against those seen in ``fit``, and standardise them in the same way."""
        check_is_fitted(self)
        return self._standardised(validate_data(self, X, dtype=np.float64, reset=False))

    def _clipped(self, x: np.ndarray) -> np.ndarray:
        limits = getattr(self, "limits_", None)  # a model pickled by an earlier release has none
        return x if limits is None else np.clip(x, *limits)

    def _standardised(self, x: np.ndarray) -> np.ndarray:
        centred = self._clipped(x) - self.mean_
        centred /= self.scale_
        return centred

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags


class LogOddsClassifier(BinaryClassifier):
    """A classifier whose score is the log-odds, so that it has probabilities too."""

    def predict_proba(self, X: ArrayLike) -> np.ndarray:
        """Return the posterior of each class, in the order of ``classes_``."""
        log_odds = self.decision_function(X)
        second = expit(log_odds)
        second[(log_odds > 0) & (second == 0.5)] = np.nextafter(0.5, 1)  # rounding must not undo predict
        return np.column_stack([expit(-log_odds), second])


class LinearClassifier(BinaryClassifier):
    """A classifier whose score is u = W'X, with the weight of the appended 1 last in ``weights_``."""

    weights_: np.ndarray

    def _score(self, x: np.ndarray) -> np.ndarray:
        return x @ self.weights_[:-1] + self.weights_[-1]

    @property
    def coef_(self) -> np.ndarray:
        """The weights in the features' own units: the decision function is ``X @ coef_[0] + intercept_``."""
        return self._sign() * self.weights_[None, :-1] / self.scale_

    @property
    def intercept_(self) -> np.ndarray:
        """The constant that goes with ``coef_``."""
        return self._sign() * self.weights_[-1] - self.coef_ @ self.mean_

    def _sign(self) -> int:
        check_is_fitted(self)
        return 1 if self.pos_label_ == self.classes_[1] else -1


def check_number(name: str, value: Any, *, whole: bool = False, zero: bool = False) -> None:
    """Refuse anything but a finite number above 0, or 0 itself if ``zero``."""
    is_number = isinstance(value, Integral if whole else Real) and not isinstance(value, bool)
    if not (is_number and (0 < value < np.inf or (zero and value == 0))):
        kind, bound = "whole" if whole else "finite", "of 0 or more" if zero else "above 0"
        raise ValueError(f"{name} must be a {kind} number {bound}, but is {value!r}.")


def check_flag(name: str, value: Any) -> None:
    """Refuse anything but True or False."""
    if not isinstance(value, bool | np.bool_):
        raise ValueError(f"{name} must be True or False, but is {value!r}.")


def _labels(y: Any) -> Any:
    """Hold labels kept as text or objects to the metrics' rules. scikit-learn checks all others."""
    if y is None or np.asarray(y).dtype.kind not in "OUT":
        return y
    (column,), _ = rows(None, y=y)
    labels = column.tolist()
    if len({isinstance(label, str) for label in labels}) > 1:  # NumPy would turn the label 0 into "0"
        raise ValueError("y mixes text and numbers. Write all the labels as one or the other.")
    return np.array(labels)


def _two_classes(y: np.ndarray) -> np.ndarray:
    """Return the two labels, sorted."""
    check_classification_targets(y)
    classes = np.unique(y)
    labels = classes.tolist()
    found = _listed(labels, most=5)
    if len(labels) == 1:
        raise ValueError(
            f"y holds only one class, {found}, and a classifier needs both to learn from. "
            "Use more rows, or a stratified split."
        )
    if len(labels) > 2:
        raise ValueError(
            f"Only binary classification is supported, and y holds {len(labels)} labels: {found}. "
            f"Check their spelling, or set one class against the rest, as in y == {labels[0]!r}."
        )
    return classes
