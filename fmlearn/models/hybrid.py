"""The hybrid: Bayes decides where it is sure, and a boundary placed for the F-measure decides the rest.

Lesson 15 builds the two stages and the zone, and lesson 27 the kernel scores, which are in ``_kernels.py``. As in
those lessons, x is the standardised features, X is the second stage's inputs with a 1 appended, and u = W'X.
"""

from __future__ import annotations

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import logit
from sklearn.base import clone
from sklearn.model_selection import StratifiedKFold
from sklearn.utils import check_random_state
from threadpoolctl import ThreadpoolController

from fmlearn.models._base import BinaryClassifier, LogOddsClassifier, check_flag, check_number
from fmlearn.models._boundary import (
    average_start,
    clearly_best,
    logistic_fit,
    logistic_start,
    maximise,
    plug_in,
    simple_start,
)
from fmlearn.models._kernels import KernelScores
from fmlearn.models.bayes import NaiveBayes
from fmlearn.models.energy import _counts, augment
from fmlearn.models.fmeasure import FMeasurePerceptron
from fmlearn.models.perceptron import Perceptron

_SHARES = (1.0, 0.75, 0.5, 0.25, 0.0)
_INNER_FOLDS = 3
_SECOND_STAGES = ("auto", "plug-in", "lbfgs", "descent", "perceptron")
_THREADS = ThreadpoolController()


class BayesFMeasureClassifier(BinaryClassifier):
    """Bayes decides the rows it is sure of. In the zone, abs(log-odds) <= ``zone_width_``, u does.

    ``as_published()`` is our reconstruction of Ma and Yang (2019). The defaults depart from it in four ways.

    - Cross-validation picks the zone's share of the rows. Give ``share`` or ``tau`` to fix the zone instead.
      As published, it is the rows whose larger posterior is at most ``tau=0.9``.
    - With ``count_outside``, the second stage maximises the F of all the rows. As published, it sees only the
      zone's.
    - u averages two kernel scores, each built on ``landmarks`` rows. As published, ``landmarks=0``, and u is
      linear in the features.
    - ``second_stage="auto"`` is ``"plug-in"`` over kernel scores, and ``"lbfgs"`` over the features. As
      published, it is ``"descent"``, with fixed steps.

    ``"plug-in"`` thresholds a logistic regression at F* / (1 + beta^2). ``"lbfgs"`` maximises the smoothed F
    from a warm start. ``"perceptron"`` is the paper's baseline, the ordinary perceptron. ``first_stage`` is any
    classifier with ``predict_proba``, and ``NaiveBayes()`` if None.

    After ``fit``: ``in_zone(X)``, ``zone_width_``, ``zone_share_``, ``first_stage_``, ``weights_`` (W),
    ``relevance_`` (of each feature to the kernels) and ``status_``. That is ``"trained"``, or else
    ``"empty zone"`` or ``"one-class zone"``, and then Bayes decides every row.

    >>> X = [[x] for x in range(-10, 11)]
    >>> y = [abs(x) <= 2 for (x,) in X]
    >>> BayesFMeasureClassifier().fit(X, y).predict([[-8], [0], [8]]).tolist()
    [False, True, False]
    >>> published = BayesFMeasureClassifier.as_published().fit(X, y)
    >>> published.status_, published.in_zone([[2], [8]]).tolist()
    ('trained', [True, False])
    """

    def __init__(
        self,
        beta: float = 1.0,
        *,
        first_stage: Any = None,
        tau: float | None = None,
        share: float | None = None,
        count_outside: bool = True,
        second_stage: str = "auto",
        landmarks: int = 300,
        random_state: Any = 0,
        pos_label: Any = None,
    ) -> None:
        self.beta = beta
        self.first_stage = first_stage
        self.tau = tau
        self.share = share
        self.count_outside = count_outside
        self.second_stage = second_stage
        self.landmarks = landmarks
        self.random_state = random_state
        self.pos_label = pos_label

    @classmethod
    def as_published(cls, beta: float = 1.0, **changes: Any) -> Self:
        """Return the paper's classifier, with any ``changes`` to its arguments. A ``share`` replaces tau."""
        paper: dict[str, Any] = {"count_outside": False, "second_stage": "descent", "landmarks": 0}
        paper["tau"] = 0.9 if changes.get("share") is None else None
        return cls(beta, **paper | changes)

    def in_zone(self, X: ArrayLike) -> np.ndarray:
        """Mark the rows in the error-prone zone. The second stage decides them if it was trained."""
        return _in_zone(_log_odds(self.first_stage_, self._features(X)), self.zone_width_)

    def _fit(self, x: np.ndarray, positive: np.ndarray) -> None:
        self._check_arguments()
        # The matrices are small, and NumPy's and SciPy's threads would take the cores from each other.
        with _THREADS.limit(limits=1, user_api="blas"):
            self._fit_stages(x, positive)

    def _fit_stages(self, x: np.ndarray, positive: np.ndarray) -> None:
        rng = check_random_state(self.random_state)

        # 1. Fit Bayes to all the rows.
        self.first_stage_ = self._bayes(x, positive)
        log_odds = _log_odds(self.first_stage_, x)

        # 2. Make the second stage's inputs: each row's two left-out kernel scores, or else its features.
        self._kernels, self.relevance_, X = None, None, augment(x)
        if self.landmarks:
            self._kernels = KernelScores()
            X = augment(self._kernels.fit(x, positive, self.landmarks, rng))
            self.relevance_ = self._kernels.relevance

        # 3. Find the zone.
        if self.tau is not None:
            self.zone_width_ = float(logit(self.tau))
        else:
            share = self._choose_share(x, X, positive, rng) if self.share is None else self.share
            self.zone_width_ = _width(log_odds, share)
        zone = _in_zone(log_odds, self.zone_width_)
        self.zone_share_ = float(zone.mean())

        # 4. Place the boundary inside it.
        self.weights_ = self._train(X, positive, log_odds, self.zone_width_, self._starts(X, positive))
        if self.weights_ is not None:
            self.status_ = "trained"
        else:
            self.status_ = "one-class zone" if zone.any() else "empty zone"

    def _score(self, x: np.ndarray) -> np.ndarray:
        X = augment(self._kernels(x) if self._kernels else x)
        return _combine(_log_odds(self.first_stage_, x), self.zone_width_, X, self.weights_)

    def _bayes(self, x: np.ndarray, positive: np.ndarray) -> Any:
        model = NaiveBayes() if self.first_stage is None else clone(self.first_stage)
        return model.fit(x, positive.astype(int))

    def _stage(self) -> str:
        if self.second_stage != "auto":
            return self.second_stage
        return "plug-in" if self.landmarks else "lbfgs"

    def _starts(self, X: np.ndarray, positive: np.ndarray) -> list[np.ndarray]:
        """Return the weights from which the second stage starts. They are the same for every zone."""
        if self._stage() == "plug-in":
            return [logistic_fit(X, positive, average=bool(self.landmarks))]
        if self._stage() != "lbfgs":
            return [np.zeros(X.shape[1])]
        if self.landmarks:
            return [average_start(X, positive, self.beta)]
        # Outliers tilt a logistic fit, and can leave it near a poor local optimum of F.
        return [logistic_start(X, positive), simple_start(X, positive, self.beta)]

    def _train(
        self,
        X: np.ndarray,
        positive: np.ndarray,
        log_odds: np.ndarray,
        width: float,
        starts: list[np.ndarray],
    ) -> np.ndarray | None:
        """Return W for the zone of this width, or None if the zone lacks a class."""
        zone = _in_zone(log_odds, width)
        # Bayes' counts outside the zone, which lesson 15 calls TP0, FN0 and FP0.
        outside = _counts(log_odds[~zone] > 0, positive[~zone]) if self.count_outside else (0, 0, 0)
        X, positive = X[zone], positive[zone]
        if positive.all() or not positive.any():
            return None
        if self._stage() == "plug-in":
            return plug_in(X, positive, self.beta, outside, starts[0])
        if self._stage() == "lbfgs":
            ends = np.array([maximise(X, positive, self.beta, outside, start) for start in starts])
            return ends[clearly_best(ends @ X.T > 0, positive, self.beta, outside)]
        if self._stage() == "descent":
            history, _ = FMeasurePerceptron(self.beta)._descend(starts[0], X, positive, outside)
            return history.W[-1]
        perceptron = Perceptron(standardise=False, random_state=self.random_state)
        return perceptron.fit(X[:, :-1], positive).weights_

    def _choose_share(self, x: np.ndarray, X: np.ndarray, positive: np.ndarray, rng: Any) -> float:
        """Cross-validate each share. A narrower zone is chosen only if it beats "all" by more than noise."""
        folds = min(_INNER_FOLDS, positive.sum(), (~positive).sum())
        if folds < 2:
            return 1.0
        flagged = np.empty((len(_SHARES), len(x)), dtype=bool)
        for train, test in StratifiedKFold(folds, shuffle=True, random_state=rng).split(x, positive):
            log_odds = _log_odds(self._bayes(x[train], positive[train]), x)
            starts = self._starts(X[train], positive[train])
            for k, share in enumerate(_SHARES):
                width = _width(log_odds[train], share)
                W = self._train(X[train], positive[train], log_odds[train], width, starts)
                flagged[k, test] = _combine(log_odds[test], width, X[test], W) > 0
        return _SHARES[clearly_best(flagged, positive, self.beta)]

    def _check_arguments(self) -> None:
        check_number("beta", self.beta)
        check_number("landmarks", self.landmarks, whole=True, zero=True)
        check_flag("count_outside", self.count_outside)
        if self.second_stage not in _SECOND_STAGES:
            raise ValueError(f"second_stage must be one of {_SECOND_STAGES}, but is {self.second_stage!r}.")
        if self.first_stage is not None and not hasattr(self.first_stage, "predict_proba"):
            raise ValueError(
                f"first_stage must be a classifier with predict_proba, but is {self.first_stage!r}."
            )
        if self.tau is not None and self.share is not None:
            raise ValueError("tau and share are two ways to fix the zone. Set one of them to None.")
        for name, value, low in ("tau", self.tau, 0.5), ("share", self.share, 0):
            if value is not None:
                check_number(name, value, zero=True)
                if not low <= value <= 1:
                    raise ValueError(f"{name} must be from {low} to 1, but is {value!r}.")


def _log_odds(model: Any, x: np.ndarray) -> np.ndarray:
    """Ask for log-odds where the model has them, because posteriors round to 0 and 1."""
    if isinstance(model, LogOddsClassifier):
        return model.decision_function(x)
    if hasattr(model, "predict_joint_log_proba"):
        logs = model.predict_joint_log_proba(x)
    else:
        logs = np.log(np.maximum(model.predict_proba(x), np.finfo(float).tiny))
    return logs[:, 1] - logs[:, 0]


def _in_zone(log_odds: np.ndarray, width: float) -> np.ndarray:
    """Mark the rows on which Bayes is in doubt. A confidence limit tau gives the width logit(tau)."""
    return np.abs(log_odds) <= width


def _width(log_odds: np.ndarray, share: float) -> float:
    """Return the |log-odds| within which that share of the rows lies."""
    if share in (0, 1):
        return np.inf if share else -np.inf
    return float(np.quantile(np.abs(log_odds), share)) * (1 + 1e-9)  # rounding must not split equal rows


def _combine(log_odds: np.ndarray, width: float, X: np.ndarray, W: np.ndarray | None) -> np.ndarray:
    """Return the whole classifier's score. Its sign is that of u inside the zone, and of the log-odds outside."""
    if W is None:
        return log_odds
    u = X @ W
    if width == np.inf:
        return u
    # Squeezed to within the width, u ranks the zone between Bayes' sure negatives and its sure positives.
    squeezed = (width or 1) * u / (1 + np.abs(u))
    return np.where(_in_zone(log_odds, width), squeezed, log_odds)
