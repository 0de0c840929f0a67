"""What a comparison of classifiers leaves: the four counts of every fold, and tables made from them."""

from __future__ import annotations

import re
from dataclasses import dataclass
from os import PathLike
from typing import Any

import numpy as np
import pandas as pd

from fmlearn.language import tr
from fmlearn.metrics._table import Table
from fmlearn.metrics.counts import ConfusionMatrix
from fmlearn.metrics.thresholds import Metric, _evaluate

_KEYS = ["dataset", "model", "repeat", "fold"]
_CELLS = ["tp", "fn", "fp", "tn"]
_COLUMNS = [*_KEYS, *_CELLS, "fit_seconds"]
_FORMULA = r"\s*[=+@-]"


@dataclass(frozen=True, eq=False)
class Comparison:
    """The result of ``compare``. ``counts`` has a row for each data set, model, repeat and fold.

    Its columns are dataset, model, repeat, fold, tp, fn, fp, tn and fit_seconds. Any such DataFrame makes a
    ``Comparison``, so results can be filtered, or joined with ``pd.concat``.

    >>> rows = [("toy", "tree", 0, 0, 1, 0, 0, 9, 0.1), ("toy", "tree", 0, 1, 0, 1, 2, 7, 0.1)]
    >>> result = Comparison(pd.DataFrame(rows, columns=_COLUMNS))
    >>> result.table("f1")["tree"].tolist()
    [0.4]
    >>> result.table("f1", per_fold=True)["tree"].tolist()
    [1.0, 0.0]
    """

    counts: pd.DataFrame

    def __post_init__(self) -> None:
        object.__setattr__(self, "counts", _checked(self.counts))

    def table(self, metric: Metric = "f1", *, per_fold: bool = False) -> pd.DataFrame:
        """Tabulate a metric, a name or a function of a ``ConfusionMatrix``, with a column for each model.

        A row is a data set: the counts of its folds are added up, the metric is taken of the sum, and the
        repeats are averaged. With ``per_fold``, a row is one (dataset, repeat, fold). An undefined value is
        ``nan``, and so is an average that includes one.
        """
        index = ["dataset", "repeat", "fold"] if per_fold else ["dataset", "repeat"]
        cells = self.counts.groupby([*index, "model"], sort=False)[_CELLS].sum()
        values = pd.Series(_evaluate(metric, ConfusionMatrix(*cells.to_numpy().T)), index=cells.index)
        rows = cells.droplevel("model").index.unique()
        table = values.unstack("model").reindex(index=rows, columns=self._names("model"))
        if per_fold:
            return table
        repeats = table.groupby("dataset", sort=False)
        return repeats.mean().where(repeats.count().eq(repeats.size(), axis=0))

    def to_csv(self, path: str | PathLike[str]) -> None:
        """Save the counts, for ``Comparison.from_csv``.

        Text that a spreadsheet would run as a formula gets an apostrophe in front, which ``from_csv`` removes.
        """
        _substituted(self.counts, f"^(?='*{_FORMULA})", "'").to_csv(path, index=False, lineterminator="\n")

    @classmethod
    def from_csv(cls, path: str | PathLike[str]) -> Comparison:
        """Rebuild a comparison that ``to_csv`` saved."""
        try:  # as text, so that a model called "NA" or "0.50" keeps its name
            saved = pd.read_csv(path, dtype=str, keep_default_na=False)
            return cls(_substituted(saved, f"^'(?='*{_FORMULA})", ""))
        except ValueError as error:
            raise ValueError(f"{path}: {error}") from None

    def _names(self, column: str) -> list[str]:
        return self.counts[column].unique().tolist()

    def _summary(self) -> Table:
        f1 = self.table("f1")
        rows = [(str(name), *(f"{value:.3f}" for value in row)) for name, row in f1.iterrows()]
        return Table((tr("pooled F1"), *f1.columns), rows)

    def __repr__(self) -> str:
        return repr(self._summary())

    def _repr_html_(self) -> str:
        return self._summary()._repr_html_()


def _substituted(table: pd.DataFrame, pattern: str, replacement: str) -> pd.DataFrame:
    """Apply a regular expression to every piece of text in a table, its header included."""

    def change(cell: Any) -> Any:
        return re.sub(pattern, replacement, cell) if isinstance(cell, str) else cell

    return table.map(change).rename(columns=change)


def _checked(counts: pd.DataFrame) -> pd.DataFrame:
    """Return a typed copy of the counts, if they can be those of models that met the same folds."""
    if lacking := [column for column in _COLUMNS if column not in counts]:
        raise ValueError(
            f"The counts lack the columns {', '.join(lacking)}. Found {', '.join(map(repr, counts))}."
        )
    if counts.empty:
        raise ValueError("The counts have no rows.")
    counts = counts.reset_index(drop=True).astype({"dataset": str, "model": str})
    for column in _COLUMNS[2:]:
        whole = column != "fit_seconds"
        numbers = pd.to_numeric(counts[column], errors="coerce").astype(float)
        valid = np.isfinite(numbers) & (numbers >= 0) & ((numbers % 1 == 0) | (not whole))
        if not valid.all():
            row = int(np.argmin(valid))
            raise ValueError(
                f"{column} must be a {'whole ' * whole}number, 0 or more, but row {row + 1} of the counts "
                f"has {str(counts[column][row])!r}."
            )
        counts[column] = numbers.astype("int64") if whole else numbers

    for dataset, model, repeat, fold in counts.loc[counts.duplicated(_KEYS), _KEYS].to_numpy():
        raise ValueError(
            f"Model {model!r} has fold {fold} of repeat {repeat} of {dataset!r} twice. Keep one."
        )
    classes = counts.assign(A=counts.tp + counts.fn, B=counts.fp + counts.tn)
    models = classes.groupby(["dataset", "repeat", "fold", "A", "B"], sort=False).size()
    for dataset, repeat, fold, _, _ in models.index[models < counts.model.nunique()]:
        raise ValueError(
            f"The models do not share fold {fold} of repeat {repeat} of {dataset!r}: one lacks it, or met "
            "other numbers of positives and negatives there. Rows may have been lost, or runs mixed."
        )
    return counts
