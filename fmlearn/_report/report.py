"""The report on a reader's own model, for a notebook, a terminal, JSON or an HTML file."""

from __future__ import annotations

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from numpy.typing import ArrayLike

from fmlearn._report import charts, page, plain
from fmlearn._report.assessment import assess
from fmlearn._report.content import sections
from fmlearn._report.drawing import on_axes
from fmlearn._report.figures import Assessment, LabelAssessment
from fmlearn._report.predictions import Predictions
from fmlearn._report.rows import from_arrays, from_file
from fmlearn._report.text import as_text
from fmlearn._report.words import listed

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes


class _Page(str):
    """A page's text, which does not pour into a notebook when it is a cell's last value."""

    def __repr__(self) -> str:
        return f"<a page of HTML, {len(self) / 1000:.0f} kB>"


class Report:
    """What ``report`` returns. It shows itself in a notebook, and prints as text."""

    def __init__(self, figures: Assessment | LabelAssessment, source: Predictions | None = None) -> None:
        self._figures, self._source = figures, source

    @property
    def requirements_met(self) -> bool:
        """Whether the worse end of each interval meets what ``require=`` asked. True if nothing was asked."""
        return self._figures.requirements_met

    def to_dict(self) -> dict[str, Any]:
        """The figures as plain values, ready for ``json.dumps``. Whatever is undefined is ``None``."""
        return plain.for_json(plain.as_dict(self._figures))

    def to_frame(self, table: str = "metrics") -> pd.DataFrame:
        """One of the report's tables, as a DataFrame.

        ``table`` is ``"metrics"``, ``"versus"``, ``"by"``, ``"classes"``, ``"requirements"``,
        ``"candidate_thresholds"`` or ``"calibration"``, which is the bins of the reliability curve.

        >>> report([1, 1, 0, 0], [0.9, 0.4, 0.6, 0.1]).to_frame().loc[["auc", "recall"], "value"].tolist()
        [0.75, 0.5]
        """
        import pandas as pd

        tables = plain.tables(plain.as_dict(self._figures))
        if table not in tables:
            raise ValueError(f"This report has no table {table!r}. Choose from {listed(tables)}.")
        return pd.DataFrame.from_dict(tables[table], orient="index")

    def to_html(self, path: str | PathLike[str] | None = None) -> str:
        """Return one self-contained page. Given a ``path``, write it there too, over nothing but a report."""
        text = page.as_page(
            sections(self._figures, self._source), self._source.file if self._source else None
        )
        if path is not None:
            page.refuse_to_overwrite(path := Path(path).expanduser())
            path.write_text(text, encoding="utf-8", errors="replace")
        return _Page(text)

    def plot_roc(self, ax: Axes | None = None, **style: Any) -> Axes:
        """Draw the ROC curve on your axes, or the current ones. ``style`` is for its line, as in ``label=``."""
        return on_axes(charts.roc(self._scored()), ax, style)

    def plot_pr(self, ax: Axes | None = None, **style: Any) -> Axes:
        """Draw the precision-recall curve, as ``plot_roc`` does."""
        return on_axes(charts.pr(self._scored()), ax, style)

    def plot_reliability(self, ax: Axes | None = None, **style: Any) -> Axes:
        """Draw the reliability curve of scores that are probabilities, as ``plot_roc`` does."""
        if (calibration := self._scored().calibration) is None:
            raise ValueError("A reliability curve needs probabilities, and these scores are not.")
        return on_axes(charts.reliability(calibration), ax, style)

    def _scored(self) -> Assessment:
        if not isinstance(self._figures, Assessment):
            raise ValueError("A curve needs scores, and this report is on predicted labels.")
        return self._figures

    def __repr__(self) -> str:
        return as_text(sections(self._figures, self._source))

    def _repr_html_(self) -> str:
        return page.as_fragment(sections(self._figures, self._source))


def report(
    y_true: ArrayLike,
    scores: ArrayLike | None = None,
    *,
    pos_label: Any = None,
    threshold: float | None = None,
    predicted: ArrayLike | None = None,
    groups: ArrayLike | None = None,
    by: ArrayLike | None = None,
    versus: ArrayLike | None = None,
    versus_threshold: float | None = None,
    sample_weight: ArrayLike | None = None,
    prevalence: float | None = None,
    require: str | Iterable[str] | None = None,
    predicted_probability: ArrayLike | None = None,
    versus_predicted: ArrayLike | None = None,
    codes: str | None = None,
    independent: bool = False,
) -> Report:
    """Judge a model: a verdict, cautions, every metric with an interval, curves and calibration.

    Give ``scores``, or else ``predicted`` labels of two or more classes. If the model gives the probability of
    the class that it predicted, give that as ``predicted_probability``, together with ``predicted``.

    A row is predicted positive when its score is ``threshold`` or more. The default is 0.5 for scores between 0
    and 1. For other scores it is the break-even threshold, which predicts as many positives as there are.

    ``groups`` names each row's independent unit, such as its patient, and every interval then respects it.
    ``by`` names each row's subgroup. ``sample_weight`` is one over each row's chance of having been sampled.
    ``prevalence`` is the share of positives where the model will be used, if it differs from that here.

    ``versus`` is a rival's scores or labels for the same rows. Unless you give both ``threshold`` and
    ``versus_threshold``, the two are compared where they predict positive equally often. With
    ``versus_predicted``, the rival's labels, ``versus`` is the probability of each of those.

    ``require`` is one or more conditions such as ``"auc>=0.7"``. The report's ``requirements_met`` is true if
    the worse end of each interval meets its condition.

    Two arguments answer refusals. ``codes`` is ``"drop"`` or ``"keep"``, for rows whose score looks like a code
    for failure, such as -999. ``independent=True`` says that rows which look like repeats are separate cases.

    >>> figures = report([1, 1, 1, 0, 0], [0.91, 0.72, 0.43, 0.61, 0.18]).to_dict()
    >>> figures["n"], figures["positives"], figures["confusion_matrix"]
    (5, 3, {'tp': 2, 'fn': 1, 'fp': 1, 'tn': 1})
    """
    rows = from_arrays(
        pos_label,
        codes=codes,
        independent=independent,
        y_true=y_true,
        scores=scores,
        predicted=predicted,
        predicted_probability=predicted_probability,
        versus=versus,
        versus_predicted=versus_predicted,
        groups=groups,
        by=by,
        sample_weight=sample_weight,
    )
    return Report(assess(rows, threshold, versus_threshold, prevalence, require))


def report_on_file(
    data: Predictions,
    threshold: float | None = None,
    versus_threshold: float | None = None,
    *,
    prevalence: float | None = None,
    require: str | Iterable[str] | None = None,
) -> Report:
    """The same report, naming the file's own labels, columns and lines."""
    return Report(assess(from_file(data), threshold, versus_threshold, prevalence, require), data)
