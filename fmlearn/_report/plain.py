"""A report's figures as plain values: a dictionary for JSON, and the rows of its tables."""

from __future__ import annotations

import math
from dataclasses import asdict
from typing import Any

import numpy as np

from fmlearn._report.calibration import METRICS
from fmlearn._report.cautions import cautions
from fmlearn._report.figures import Assessment, Figures, LabelAssessment, Part
from fmlearn._report.requirements import Requirement
from fmlearn._report.verdict import verdict
from fmlearn.metrics import ConfusionMatrix, Interval


def as_dict(figures: Assessment | LabelAssessment) -> dict[str, Any]:
    """Values that are undefined or infinite are still ``nan`` and ``inf`` here."""
    found = _of_scores(figures) if isinstance(figures, Assessment) else _of_labels(figures)
    found["metrics"] = {name: asdict(interval) for name, interval in figures.metrics.items()}
    if figures.groups:
        found["groups"] = figures.groups[0]
    if figures.by:
        found["by"] = {part.name: _part(part) for part in figures.by}
    if rival := figures.rival:
        found["versus"] = {
            name: asdict(gap) | {"ours": rival.our_values[name], "theirs": rival.values[name]}
            for name, gap in rival.differences.items()
        }
        if rival.threshold is not None:
            found |= {"versus_threshold": rival.threshold, "versus_threshold_basis": rival.basis}
            found["versus_our_threshold"] = rival.our_threshold
    if weighting := figures.weighting:
        found["weighted"] = weighting.sampled
        if weighting.matrix is not None:
            found["prevalence"] = weighting.prevalence or weighting.matrix.prevalence
            found["population_matrix"] = {
                k: v / weighting.matrix.n for k, v in asdict(weighting.matrix).items()
            }
    if figures.requirements:
        found["requirements_met"] = figures.requirements_met
        found["requirements"] = [_requirement(requirement, figures) for requirement in figures.requirements]
    warned = [caution._asdict() for caution in cautions(figures)]
    return {"verdict": " ".join(verdict(figures)), "cautions": warned, "notes": list(figures.notes)} | found


def _requirement(requirement: Requirement, figures: Figures) -> dict[str, Any]:
    def judged(interval: Interval) -> dict[str, Any]:
        standing = requirement.standing(interval)
        ends = {"value": interval.value, "low": interval.low, "high": interval.high}
        return {"met": standing == "met", "standing": standing} | ends

    found = {"requirement": str(requirement), **requirement._asdict(), **judged(figures[requirement.metric])}
    if figures.by:
        found["by"] = {part.name: judged(part.metrics[requirement.metric]) for part in figures.by}
    return found


def _counts(cm: ConfusionMatrix | None) -> dict[str, Any]:
    if cm is None:
        return {}
    return {"positives": cm.positives, "negatives": cm.negatives, "confusion_matrix": asdict(cm)}


def _measured(intervals: dict[str, Interval]) -> dict[str, Any]:
    """As at the top of a report: each value under its own name, and the intervals under "metrics"."""
    values = {name: interval.value for name, interval in intervals.items()}
    return values | {"metrics": {name: asdict(interval) for name, interval in intervals.items()}}


def _part(part: Part) -> dict[str, Any]:
    return {"n": part.n} | _counts(part.matrix) | _measured(part.metrics)


def _of_scores(figures: Assessment) -> dict[str, Any]:
    curve = figures.curve
    found = {
        "n": figures.matrix.n,
        **_counts(figures.matrix),
        "positive_label": figures.positive,
        "auc": figures["auc"].value,
        "average_precision": figures["average_precision"].value,
        "threshold": figures.threshold,
        "threshold_basis": figures.basis,
        "candidate_thresholds": [
            {"goal": c.goal, "threshold": c.threshold, **asdict(c.matrix), **c.rates()}
            for c in figures.candidates
        ],
        "roc_curve": {"fpr": curve.fpr.tolist(), "tpr": curve.tpr.tolist()},
        "pr_curve": {"recall": curve.recall[1:].tolist(), "precision": curve.precision[1:].tolist()},
    }
    if c := figures.calibration:
        bins = [
            b._asdict() | {"observed": b.observed.value, "low": b.observed.low, "high": b.observed.high}
            for b in c.bins
        ]
        found["calibration"] = c._asdict() | _measured({name: getattr(c, name) for name in METRICS})
        found["calibration"]["bins"] = bins
    return found


def _of_labels(figures: LabelAssessment) -> dict[str, Any]:
    return {
        "n": figures.counts.sum(),
        **_counts(figures.matrix),
        "positive_label": figures.positive,
        "classes": {part.name: _part(part) for part in figures.classes},
        "matrix": {"labels": [part.name for part in figures.classes], "counts": figures.counts.tolist()},
    }


def for_json(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: for_json(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(for_json, value))
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    return value if value is None or isinstance(value, int | str) else str(value)


def tables(found: dict[str, Any]) -> dict[str, dict[Any, dict[str, Any]]]:
    """The tables that a report has, each as a row for each name."""

    def flat(part: dict[str, Any]) -> dict[str, Any]:
        row = {"n": part["n"], **part.get("confusion_matrix", {})}
        for name, interval in part["metrics"].items():
            row |= {name: interval["value"], f"{name}_low": interval["low"], f"{name}_high": interval["high"]}
        return row

    made: dict[str, Any] = {name: found[name] for name in ("metrics", "versus") if name in found}
    made |= {
        name: {k: flat(part) for k, part in found[name].items()}
        for name in ("by", "classes")
        if name in found
    }
    if "candidate_thresholds" in found:
        made["candidate_thresholds"] = {row.pop("goal"): row for row in found["candidate_thresholds"]}
    if "requirements" in found:
        columns = ("met", "standing", "value", "low", "high")
        made["requirements"] = {r["requirement"]: {c: r[c] for c in columns} for r in found["requirements"]}
    if "calibration" in found:
        made["calibration"] = dict(enumerate(found["calibration"]["bins"]))
    return made
