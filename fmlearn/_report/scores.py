"""Columns that are given as scores but hold something else: failure codes, labels, or a model's confidence."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from fmlearn._report.labels import Coded, class_key
from fmlearn._report.options import option
from fmlearn._report.words import counted, exact, listed, quote

if TYPE_CHECKING:
    from fmlearn._report.rows import Rows

_NINES = re.compile(r"-?9+[6-9](\.9+)?")  # such as -999, 99, 998 and 999.9
_SMALL_CODES = {-1, -2, -8, -9}
_WHOSE = {"values": "The", "versus": "The rival's"}


def screened(rows: Rows, codes: str | None, predicted: dict[str, Coded]) -> Rows:
    """The rows with scores that can be trusted to be the positive class's, or else an error.

    Where ``predicted`` has labels for "values" or "versus", that column is the probability of those labels.
    """
    columns = [name for name in _WHOSE if getattr(rows, name) is not None]
    failed = np.zeros(len(rows.truth), dtype=bool)
    for name in columns if codes != "keep" else []:
        scores = getattr(rows, name)
        if found := failure_codes(scores, rows.truth):
            failed |= np.isin(scores, found)
            if codes is None:
                raise _codes_error(rows, _WHOSE[name], found, failed)
    if failed.any():
        positives = np.count_nonzero(rows.truth & failed)
        rows = rows.without(
            failed, f"for a failure code in place of a score ({positives:,} of them positive)"
        )
        predicted = {name: labels.take(~failed) for name, labels in predicted.items()}
    for name in columns:
        if name in predicted:
            rows = _from_confidence(rows, name, predicted[name])
        elif codes != "keep":
            _refuse_labels(rows, name)
            if looks_like_confidence(getattr(rows, name), rows.truth):
                raise confidence_error(name)
    return rows


def failure_codes(scores: np.ndarray, truth: np.ndarray) -> list[Any]:
    """The values that stand apart from the other scores in the way that codes such as -1 and -999 do."""
    low, high = scores.min().item(), scores.max().item()
    if not any(_NINES.fullmatch(exact(end)) or (end % 1 == 0 and end not in (0, 1)) for end in (low, high)):
        return []
    values = np.unique(scores).astype(float)
    inside = (values >= 0) & (values <= 1)
    if np.count_nonzero(inside) >= 10 and len(outside := values[~inside]) <= 3 and not (outside % 1).any():
        return outside.tolist()  # whole numbers among probabilities

    ends = {*values[:3].tolist(), *values[-3:].tolist()}
    nines = [value for value in sorted(ends) if _NINES.fullmatch(exact(value))]
    rest = values[~np.isin(values, nines)]
    if len(rest) < 2:
        return []
    low, high = rest.item(0), rest.item(-1)
    found = [v for v in nines if v < 2 * low - high or v > 2 * high - low or v < 0 <= low]
    negative, scale = rest[rest < 0], rest[rest >= 0]
    small = len(negative) and set(negative.tolist()) <= _SMALL_CODES
    if small and len(scale) > len(negative) and _are_off_the_scale(negative, scale, scores, truth):
        found += negative.tolist()
    return found


def _are_off_the_scale(
    negative: np.ndarray, scale: np.ndarray, scores: np.ndarray, truth: np.ndarray
) -> bool:
    """Whether the negative values are no part of the others' scale, as -1 is in the ratings -1, 0 and 1."""
    lowest, following = negative[0], scale[0]
    if following - negative[-1] > 1.5 * np.diff(scale).max():
        return True
    if len(negative) > 1:
        return False
    if scale[-1] >= -4 * lowest:
        return True
    # On a true scale the lowest rating has the fewest positives. Failures strike both classes.
    a, b = truth[scores == lowest], truth[scores == following]
    pooled = (a.sum() + b.sum()) / (len(a) + len(b))
    return bool(a.mean() - b.mean() > 2.5 * np.sqrt(pooled * (1 - pooled) * (1 / len(a) + 1 / len(b))))


def _codes_error(rows: Rows, whose: str, found: list[Any], failed: np.ndarray) -> ValueError:
    return ValueError(
        f"{whose} scores hold {' and '.join(map(exact, found))} {rows.places(failed)}. That looks like a code for "
        f"a missing score or a failure, and would be ranked as a real score. Use {option('codes', 'drop')} to leave "
        f"those rows out, or {option('codes', 'keep')} if it is a real score."
    )


def _refuse_labels(rows: Rows, name: str) -> None:
    """Predicted labels pass for scores only if the positive label is the higher."""
    scores = getattr(rows, name)
    negative, positive = (_number(label) for label in rows.classes)
    if not positive < negative or (scores.min(), scores.max()) != (positive, negative):
        return
    if ((scores == positive) | (scores == negative)).all():
        raise ValueError(
            f"{_WHOSE[name]} scores take the labels' own two values, so they look like predicted labels. The "
            f"positive label, {quote(rows.positive)}, is the lower, so as scores they would be read backwards. "
            f"Use {option('predicted')} in place of {option('score')}. If the higher value does mean "
            f"{quote(rows.positive)}, use {option('codes', 'keep')}."
        )


def _number(label: Any) -> float:
    try:
        return float(class_key(label))
    except ValueError:
        return np.nan


def in_upper_half(scores: np.ndarray) -> bool:
    """Whether the scores vary between 0.5 and 1, as the probability of the likelier of two classes must."""
    low, high = scores.min(), scores.max()
    return bool(0.5 <= low < high <= 1 and ((scores > low) & (scores < high)).any())


def looks_like_confidence(scores: np.ndarray, truth: np.ndarray) -> bool:
    """Whether the scores and labels alone show the scores to be the probability of the predicted class.

    Two ordinary kinds of score also stay above 0.5, and are let through.
    """
    if not in_upper_half(scores) or scores.min() > 0.99 or np.count_nonzero(~truth) < 10:
        return False
    share = truth.mean()
    if scores.mean() - share < max(0.03, 2.5 * np.sqrt(share * (1 - share) / len(truth))):
        return False  # a probability, where most rows are positive
    # A similarity or the like: its low end is negative. A model that is unsure may have either class before it.
    low_end, quartile = np.quantile(scores, [0.01, 0.25])
    lowest = truth[scores <= quartile].mean()
    return not (lowest < share and (lowest < 0.3 or low_end > 0.6))


def confidence_error(name: str, predicted: str | None = None) -> ValueError:
    """``predicted`` is the column that seems to hold the predicted labels, if one does."""
    if name == "values":
        both = f"{option('predicted', predicted)} and {option('predicted_probability')}"
        remedy = f"Use {both} in place of {option('score')}"
    else:
        remedy = f"Name the rival's predicted labels too, with {option('versus_predicted', predicted)}"
    return ValueError(
        f"{_WHOSE[name]} scores look like the probability of the predicted class, which PyCaret, Weka and Hugging "
        f"Face's pipelines write: they are high for confident negatives as well as for confident positives. "
        f"{remedy}. If a high score does mean positive, use {option('codes', 'keep')}."
    )


def _from_confidence(rows: Rows, name: str, predicted: Coded) -> Rows:
    """Turn the probability of the predicted class into that of the positive class."""
    whose, confidence = _WHOSE[name], getattr(rows, name).astype(float)
    if strange := [label for label in predicted.names if label not in rows.classes]:
        raise ValueError(
            f"{whose} predicted labels hold {listed(strange, 3)}, but the true labels are {listed(rows.classes)}. "
            "Spell the two classes alike in both."
        )
    if (outside := (confidence < 0) | (confidence > 1)).any():
        raise ValueError(
            f"{whose} probability of the predicted class lies outside 0 to 1 {rows.places(outside)}. If these are "
            "percentages, divide them by 100."
        )
    flagged = np.array([label == rows.positive for label in predicted.names])[predicted.codes]
    scores = np.where(flagged, confidence, np.round(1 - confidence, 15))  # 1 - 0.9 is then 0.1 exactly
    one_sided = divides(confidence, flagged) or divides(confidence, ~flagged)
    if one_sided and not divides(scores, flagged):
        raise ValueError(
            f"{whose} probabilities are low for one predicted class and high for the other, so they are one "
            "class's probability, and not the predicted class's. Give the positive class's probability as "
            f"scores, without {option('predicted' if name == 'values' else 'versus_predicted')}."
        )
    notes = [f"{whose} scores are p where the predicted class is positive and 1 - p where it is not."]
    if differ := int(np.count_nonzero((scores >= 0.5) != flagged)):
        notes.append(f"In {counted(differ, 'row')} the predicted label is not what a threshold of 0.5 gives.")
    changes: dict[str, Any] = {name: scores, "notes": (*rows.notes, *notes)}
    return replace(rows, **changes)


def divides(scores: np.ndarray, flagged: np.ndarray) -> bool:
    """Whether some rows are flagged and some are not, and no unflagged row outscores a flagged one."""
    return bool(flagged.any() and not flagged.all() and scores[flagged].min() >= scores[~flagged].max())
