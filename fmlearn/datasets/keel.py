"""The course's twelve KEEL problems, and any other KEEL classification file."""

from __future__ import annotations

from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from fmlearn.datasets._keel_format import parse
from fmlearn.language import tr
from fmlearn.metrics._table import Table

_FOLDER = Path(__file__).with_name("keel_data")
_NAMES = (
    "wisconsin",
    "glass0",
    "yeast1",
    "haberman",
    "vehicle1",
    "new-thyroid1",
    "yeast3",
    "ecoli3",
    "page-blocks0",
    "ecoli4",
    "abalone9-18",
    "yeast6",
)


@dataclass(frozen=True, eq=False)
class KeelData:
    """A data set: its ``name``, a DataFrame ``X`` with one row a sample, and the labels ``y``."""

    name: str
    X: pd.DataFrame
    y: Any

    def _summary(self) -> Table:
        n, columns = len(self.X), list(map(str, self.X.columns))
        rows = [(tr("rows"), f"{n:,}")]
        if isinstance(self.y, pd.Series):  # a file's own labels, none of them known to be the positive one
            counts = self.y.value_counts(sort=False)
            rows.append((tr("classes"), _some([f"{label} ({count:,})" for label, count in counts.items()])))
        else:
            rows.append((tr("positives"), f"{self.y.sum():,} ({self.y.mean():.1%})"))
        rows.append((tr("attributes"), f"{len(columns)}: {_some(columns)}"))
        if missing := self.X.isna().to_numpy().sum() + pd.isna(self.y).sum():
            rows.append((tr("missing values"), f"{missing:,}"))
        return Table((tr("data set"), self.name), rows)

    def __repr__(self) -> str:
        return repr(self._summary())

    def _repr_html_(self) -> str:
        return self._summary()._repr_html_()


def _some(items: list[str], limit: int = 10) -> str:
    return ", ".join(items[:limit]) + ", ..." * (len(items) > limit)


def keel_names() -> list[str]:
    """List the data sets that ``load_keel`` knows, from the least imbalanced to the most.

    >>> keel_names()[:3]
    ['wisconsin', 'glass0', 'yeast1']
    """
    return list(_NAMES)


def load_keel(name: str) -> KeelData:
    """Load one of the course's data sets, ready to fit.

    ``X`` is all float, with a 0/1 column for each value of a nominal attribute. ``y`` is a NumPy array:
    1 for the positive class, which is the rarer, and 0 for the negative. The rows are in the file's order,
    which is not random, so shuffle when you split them.

    >>> load_keel("haberman")
    data set    haberman
    rows        306
    positives   81 (26.5%)
    attributes  3: Age, Year, Positive
    """
    if name not in _NAMES:
        raise ValueError(
            f"The course has no data set called {name!r}. Choose from {', '.join(_NAMES)}. "
            "For a file of your own, use read_keel(path)."
        )
    data = read_keel(_FOLDER / f"{name}.dat")
    X = pd.concat([pd.get_dummies(data.X[[column]]) for column in data.X], axis=1)  # numbers pass through
    return KeelData(name, X.astype(float), (data.y == "positive").to_numpy(dtype=int))


def read_keel(path: str | PathLike[str]) -> KeelData:
    """Read a KEEL classification file as it is written.

    ``X`` has a column for each input: nominal ones are categorical, and missing values are NaN. ``y`` is a
    categorical Series of the labels, as text. A broken file raises ``ValueError`` with its line and cause.

    >>> read_keel(_FOLDER / "haberman.dat").y.value_counts().to_dict()
    {'negative': 225, 'positive': 81}
    """
    file = Path(path).expanduser()
    relation, X, y = parse(file)
    return KeelData(relation or file.stem, X, y)
