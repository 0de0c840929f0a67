"""Scores that can be judged as they are, but are probably not quite what their owner meant."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from fmlearn._report.figures import Oddity
from fmlearn._report.rows import Rows
from fmlearn._report.words import exact


def oddities(rows: Rows) -> Iterator[Oddity]:
    for whose, scores in ("The", rows.values), ("The rival's", rows.versus):
        if scores is None or scores.dtype.kind != "f":
            continue
        outside = (scores < 0) | (scores > 1)
        if not 0 < (count := np.count_nonzero(outside)) <= len(scores) / 2:
            continue
        if len(np.unique(scores[~outside])) >= 2 * len(np.unique(scores[outside])):
            first = int(outside.argmax())
            which = "It is" if count == 1 else f"The first of {count:,} rows is"
            yield Oddity(
                "odd_scores",
                f"{whose} scores look like probabilities, but for one outside 0 to 1.",
                f"{which} {exact(scores.item(first))}, {rows.places(outside[: first + 1])}. So they were "
                "not treated as probabilities: they have no usual threshold of 0.5, and no calibration. If it is a "
                "rounding error or a code for a missing score, mend it.",
            )
