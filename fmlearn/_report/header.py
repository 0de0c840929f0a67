"""Finding the header among a table's first rows, and the wanted columns in it."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence

from fmlearn._report.options import option
from fmlearn._report.unsupported import ONE_FILE, per_class
from fmlearn._report.words import fold, listed, quote

#: The first rows of each sheet, or of each way to split a text.
Heads = dict[str, list[list[str]]]
ROW_NAMES = "row.names"  # R's own name for the column that its header leaves out


def find(heads: Heads, names: dict[str, str]) -> dict[str, int]:
    """For each table that has a row with all the names, which row that is."""
    wanted = set(map(fold, names.values()))
    found, nearest, most = {}, [], 0
    for table, rows in heads.items():
        for index, row in enumerate(rows):
            present = len(wanted.intersection(fold(cell) for cell in set(row) if len(cell) < 1000))
            if present == len(wanted):
                found[table] = index
                break
            if present > most and table != " ":
                nearest, most = row, present
    if found:
        return found
    header = [cell for cell in nearest or likeliest(heads) if cell.strip()]
    if header[0].lstrip().startswith(("{", "[{", "[[")) or header[0].strip() == "[":
        raise ValueError(
            "The file looks like JSON. It can be read if each line is one object, and its name ends in .jsonl or "
            f"you use {option('format', 'jsonl')}. Otherwise save the table as CSV."
        )
    present_names = set(map(fold, header))
    absent = {role: name for role, name in names.items() if fold(name) not in present_names}
    for name in absent.values():
        if re.search(r"\.(csv|tsv|txt|xlsx|jsonl|parquet|gz)\b", name.lower()):
            raise ValueError(f"{quote(name)} is not a column. {ONE_FILE}")
        if "," in name and present_names >= set(map(fold, name.split(","))):
            raise ValueError(f"{quote(name)} names several columns. {per_class()}")
    raise ValueError(
        f"Found no column {' or '.join(map(quote, absent.values()))}. The header seems to be {listed(header)}. "
        f"Choose among these with {' and '.join(map(option, absent))}."
    )


def likeliest(heads: Heads) -> list[str]:
    """The header, when no name gives it away: the first full row of the table that is most even in width."""
    best, header = (False, 0, 0), []
    for table, rows in heads.items():
        if table == " " and best[0]:  # spaces separate cells only where nothing else does
            continue
        if filled := [row for row in rows if "".join(row).strip()]:
            evenness = max((width > 1, n, width) for width, n in Counter(map(len, filled)).items())
            if evenness > best:
                cells = [sum(bool(cell.strip()) for cell in row) for row in filled]
                enough = min(max(cells), max(2, evenness[2] // 2 + 1))
                best, header = evenness, next(r for r, n in zip(filled, cells, strict=True) if n >= enough)
    if not header:
        raise ValueError("The file is empty. It needs a header, and then a row for each sample.")
    return header


def places(header: Sequence[str], names: dict[str, str]) -> dict[str, int]:
    """Find each name in the header. An exact spelling beats a near one."""
    found: dict[str, int] = {}
    for role, name in names.items():
        near = [k for k, cell in enumerate(header) if fold(cell) == fold(name)]
        matches = [k for k in near if header[k].strip() == name.strip()] or near
        if len(matches) > 1:
            raise ValueError(f"{len(matches)} columns are called {quote(name)}. Rename all but one.")
        for other, place in found.items():
            if place == matches[0] and not {role, other} & {"group", "by"}:
                raise ValueError(
                    f"{option(other)} and {option(role)} are both column {quote(name)}. Name two columns."
                )
        found[role] = matches[0]
    return found
