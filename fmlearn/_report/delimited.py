"""Text whose cells are separated by commas, semicolons, tabs, bars or spaces."""

from __future__ import annotations

import csv
from collections.abc import Iterator
from itertools import islice
from typing import IO

from fmlearn._report import header, tables
from fmlearn._report.options import option
from fmlearn._report.tables import Block, Columns, head_of, whole
from fmlearn._report.words import key

#: The first and last of some lines that are one quoted row but could each be a row, and their labels if so.
_Joined = tuple[int, int, set[str]]


def splits_of(table: Columns, head: list[str]) -> header.Heads:
    """The first lines, split in each possible way."""
    return {d: list(csv.reader(head, delimiter=d, **table.dialect)) for d in ",;\t| "}


def read(table: Columns, file: IO[str]) -> Iterator[Block]:
    head = head_of(file)
    start = _find_header(table, head)
    text = whole(head, file)
    top = csv.reader(text, delimiter=table.delimiter, **table.dialect)
    next(islice(top, start, None))
    reader = csv.reader(text, delimiter=table.delimiter, strict=True, **table.dialect)
    above = line = top.line_num
    width, label = len(table.header), table.places["label"]
    labels: set[str] = set()
    joined: list[_Joined] = []
    while True:
        lines, rows, before = [], [], line
        try:
            for row in islice(reader, tables.BLOCK):
                first, line = line + 1, above + reader.line_num
                if line > first:
                    table.note("Rows in which a quoted cell runs over several lines", first)
                    if theirs := _labels_in_each_line(table, row):
                        joined.append((first, line, theirs))
                if (len(row) == width and row[label].strip()) or _fit(table, row, first):
                    lines.append(first)
                    rows.append(row)
        except csv.Error as error:
            raise _quotes_error(
                f"The quotation marks from line {line + 1:,} on are broken ({error})."
            ) from None
        if line == before:
            break
        labels.update([row[label] for row in rows])
        yield tables.block_of(lines, rows)
    _refuse_stray_quotes(table, joined, set(map(key, labels)))


def _find_header(table: Columns, head: list[str]) -> int:
    """Settle the table's delimiter and header, and return how many rows stand above the header."""
    splits = splits_of(table, head)
    found = header.find(splits, table.names)
    # Spaces are the last resort, since a title may well have the columns' names among its words.
    table.delimiter = min(found, key=lambda delimiter: (delimiter == " ", found[delimiter]))
    start = found[table.delimiter]
    names, *rows = splits[table.delimiter][start:]
    if _has_row_names(table, names, rows, head[-1]):
        table.note("Headers that are one name short, so the first column was taken for row names", start + 1)
        names = [header.ROW_NAMES, *names]
    table.set_header(names, start)
    return start


def _has_row_names(table: Columns, names: list[str], rows: list[list[str]], last_line: str) -> bool:
    """R's write.table begins each row with a name of its own, and has no name for that column."""
    if table.delimiter == "," and not last_line.startswith('"'):  # decimal commas would add a cell too
        return False
    rows = [row for row in rows[: tables.HEAD_LINES // 2] if row]
    return (
        {len(row) for row in rows} == {len(names) + 1}
        and len({row[0] for row in rows}) == len(rows)
        and any(row[-1].strip() for row in rows)
    )


def _labels_in_each_line(table: Columns, row: list[str]) -> set[str]:
    """The labels of a quoted row's lines, if each of those lines could be a row by itself."""
    lines = [line.split(table.delimiter) for line in table.delimiter.join(row).splitlines() if line.strip()]
    label = table.places["label"]
    if all(len(cells) >= len(table.header) and cells[label].strip() for cells in lines):
        return {key(cells[label]) for cells in lines}
    return set()


def _refuse_stray_quotes(table: Columns, joined: list[_Joined], labels: set[str]) -> None:
    """Prose may have as many commas in each line as a row has, but not one of the file's labels in its place."""
    for first, last, theirs in joined:
        any_label = table.delimiter == "\t" and "predicted" in table.names  # a class may be lost altogether
        if any_label or len(labels | theirs) <= max(len(labels), 2):
            raise _quotes_error(
                f"Lines {first:,} to {last:,} each look like a row, but quotation marks join them into one."
            )


def _quotes_error(fault: str) -> ValueError:
    return ValueError(f"{fault} If the marks are only part of the text, use {option('quotes', False)}.")


def _fit(table: Columns, row: list[str], line: int) -> bool:
    """Pad a row to the header's width, unless its cells have shifted. Return False for a blank row."""
    if not "".join(row).strip():
        table.note("Blank rows skipped", line)
        return False
    width = len(table.header)
    named = max(k for k, name in enumerate(table.header) if name.strip()) + 1
    if len(row) > width and "".join(row[named:]).strip():
        raise ValueError(
            f"Line {line:,} has {len(row)} cells, but the header has {width}. Name every column, and "
            f"put quotation marks round any value that holds {table.delimiter!r}, a number included."
        )
    if len(row) < named and table.delimiter == " ":
        raise ValueError(
            f"Line {line:,} has too few cells, and spaces do not show which is missing. Save the table as CSV."
        )
    if len(row) < named:
        table.note("Rows with fewer cells than the header, taken to lack their last ones", line)
    row += [""] * (width - len(row))
    return True
