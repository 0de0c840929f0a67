"""One call for an interval, by the method that held up best in simulation for each kind of metric."""

from __future__ import annotations

from typing import Any

from numpy.typing import ArrayLike

from fmlearn.metrics._count_intervals import Counts
from fmlearn.metrics._groups import group_codes
from fmlearn.metrics._inputs import _numbers, labelled_scores, positive_masks, rows
from fmlearn.metrics._rank_intervals import Ranking
from fmlearn.metrics.confidence import Interval, _tail
from fmlearn.metrics.plain_intervals import _RANKING, _check_name
from fmlearn.metrics.thresholds import Metric


def interval(
    y_true: ArrayLike,
    values: ArrayLike,
    metric: Metric,
    *,
    groups: ArrayLike | None = None,
    versus: ArrayLike | None = None,
    pos_label: Any = None,
    confidence: float = 0.95,
) -> Interval:
    """A metric and its confidence interval, made to hold with few positives and with grouped rows.

    For ``"roc_auc"`` and ``"average_precision"``, ``values`` are scores. For a metric of the counts (a name,
    or a function of a ``ConfusionMatrix``) they are predicted labels. ``groups`` names each row's independent
    unit, such as its patient. ``versus`` holds a second model's values on the same rows, and the result is
    then ours minus theirs.

    >>> y = [1] * 10 + [0] * 10
    >>> interval(y, y, "f1")
    1.000 (95% interval 0.851 to 1.000, mid-p binomial)
    """
    _tail(confidence)
    _check_name(metric)
    given = {"y_true": y_true, "values": values, "versus": versus, "groups": groups}
    given = {
        name: column for name, column in given.items() if column is not None or name in ("y_true", "values")
    }
    columns = dict(zip(given, rows(None, **given)[0], strict=True))  # type: ignore[arg-type]
    codes = group_codes(columns.pop("groups")) if groups is not None else None
    y = columns.pop("y_true")
    if isinstance(metric, str) and metric in _RANKING:
        scores = [_numbers(name, column) for name, column in columns.items()]
        positive, _, _ = labelled_scores(y, scores[0], pos_label)
        ours, *theirs = (Ranking(positive, s, codes) for s in scores)
        return ours.interval(_RANKING[metric].__name__, confidence, *theirs)
    positive, flagged, *rival = positive_masks(pos_label, y, *columns.values())
    return Counts(positive, flagged, codes, *rival).interval(metric, confidence)
