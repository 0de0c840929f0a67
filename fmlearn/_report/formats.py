"""The rows of a file in any format, a block at a time."""

from __future__ import annotations

import json
import re
import warnings
import zlib
from collections.abc import Generator, Iterator
from contextlib import closing
from functools import partial
from itertools import islice
from typing import IO, Any
from zipfile import BadZipFile, ZipFile

from fmlearn._report import delimited, header, tables
from fmlearn._report.options import option
from fmlearn._report.tables import Block, Columns, head_of, refuse_bytes, refuse_rows, whole
from fmlearn._report.words import as_text, fold, listed, quote

#: In a sheet's XML, a range of merged cells: its first column and row, and its last row.
_MERGED = re.compile(rb"""<(?:\w+:)?mergeCell\s+ref=["']([A-Z]+)(\d+):[A-Z]+(\d+)["']""")


def blocks(table: Columns) -> Generator[Block]:
    readers: dict[str, Any] = {"csv": delimited.read, "xlsx": _xlsx, "jsonl": _jsonl, "parquet": _parquet}
    rows = 0
    with table.opened() as file:
        for block in readers[table.format](table, file):
            refuse_rows(rows := rows + len(block[0]))
            yield block


def likeliest_header(table: Columns) -> list[str]:
    """The names of a text file's columns, for a reader who has yet to choose among them."""
    with table.opened() as file:
        head = head_of(file)
        if table.format == "jsonl":
            return _keys(head)
        return [name.strip() for name in header.likeliest(delimited.splits_of(table, head)) if name.strip()]


def _jsonl(table: Columns, file: IO[str]) -> Iterator[Block]:
    def rows() -> Iterator[tuple[int, dict[str, Any]]]:
        for line, text in enumerate(whole(head, file), 1):
            if text.strip():
                yield line, _object(text, line)
            else:
                table.note("Blank rows skipped", line)

    def cells(objects: list[dict[str, Any]], place: int) -> list[Any]:
        name = table.header[place]
        return [row[name] if name in row else _near(row, name) for row in objects]

    head = head_of(file)
    _set_known_header(table, _keys(head))
    for lines, objects in _gathered(rows()):
        yield lines, partial(cells, objects)


def _set_known_header(table: Columns, names: list[str]) -> None:
    header.find({"": [names]}, table.names)  # for its message, if a column is absent
    table.set_header(names)


def _parquet(table: Columns, file: IO[bytes]) -> Iterator[Block]:
    try:
        import pyarrow as pa
        from pyarrow.parquet import ParquetFile
    except ImportError:
        raise ValueError("Reading Parquet needs pyarrow. Install it with: pip install pyarrow") from None

    def cells(batch: Any, place: int) -> list[Any]:
        if table.header[place] not in names:
            return [None] * len(batch)
        column = batch[table.header[place]]
        if column.type == pa.float32():  # through its digits, so that 0.7 is flagged at a threshold of 0.7
            column = column.cast(pa.string()).cast(pa.float64())
        return column.to_pylist()

    try:
        parquet = ParquetFile(file)
        refuse_rows(parquet.metadata.num_rows)
        schema, done = parquet.schema_arrow, 0
        _set_known_header(table, schema.names)
        # Other columns are looked at only for identifiers and labels, so pictures and embeddings stay unread.
        names = {
            field.name for field in schema if re.match("u?int|bool|(large_)?string|dict", str(field.type))
        }
        names = {name for name in names if schema.names.count(name) == 1}
        names |= {table.header[place] for place in table.places.values()}
        for batch in parquet.iter_batches(10 * tables.BLOCK, columns=sorted(names)):
            yield range(done + 1, (done := done + len(batch)) + 1), partial(cells, batch)
    except (pa.ArrowException, OSError) as error:
        raise ValueError(f"The file is not readable Parquet: {error}") from None


def _xlsx(table: Columns, file: IO[bytes]) -> Iterator[Block]:
    from openpyxl import load_workbook

    try:
        refuse_bytes(sum(part.file_size for part in ZipFile(file).infolist()))
        with warnings.catch_warnings(action="ignore"):  # about styles, which do not matter here
            book = load_workbook(file, read_only=True, data_only=True)
        with closing(book):
            for lines, rows in _gathered(_sheet(table, {sheet.title: sheet for sheet in book.worksheets})):
                yield tables.block_of(lines, rows)
    except (BadZipFile, zlib.error, EOFError, LookupError, OSError, SyntaxError, TypeError):
        raise ValueError(
            "The file is not a readable xlsx workbook: it is damaged, has a password, or is of another "
            "kind. Save it again as xlsx or CSV."
        ) from None


def _sheet(table: Columns, sheets: dict[str, Any]) -> Iterator[tuple[int, list[Any]]]:
    wanted = [name for name in sheets if table.sheet is None or fold(name) == fold(table.sheet)]
    if not wanted:
        raise ValueError(f"There is no sheet {quote(table.sheet)}. Choose from {listed(sheets)}.")
    for name in wanted:
        sheets[name].reset_dimensions()  # some programs record too small a size, which would hide rows
    heads = {
        n: [list(map(as_text, row)) for row in islice(sheets[n].values, tables.HEAD_LINES)] for n in wanted
    }
    (name, start), *others = (found := header.find(heads, table.names)).items()
    if others:
        raise ValueError(f"Sheets {listed(found)} have these columns. Choose one: {option('sheet', name)}.")
    table.set_header(heads[name][start], start)
    merged = _merged_downwards(sheets[name])
    carried: dict[
        int, tuple[Any, int]
    ] = {}  # for a column, a merged cell's value and the last row that it covers
    for line, row in enumerate(islice(sheets[name].values, start + 1, None), start + 2):
        cells = [*row, *[None] * (len(table.header) - len(row))]
        for place, last in merged.get(line, []):
            if place < len(table.header):
                carried[place] = cells[place], last
        if not any(as_text(cell).strip() for cell in row):
            table.note("Blank rows skipped (a formula with no saved result is blank)", line)
            continue
        for place, (value, last) in carried.items():
            if line <= last:
                cells[place] = value
        yield line, cells


def _merged_downwards(sheet: Any) -> dict[int, list[tuple[int, int]]]:
    """For each row in which merged cells begin, their places in the row and their last rows.

    openpyxl lists merged cells only when it holds the whole workbook in memory, so this searches the sheet's XML.
    """
    from openpyxl.utils import column_index_from_string

    merged: dict[int, list[tuple[int, int]]] = {}
    with sheet._get_source() as xml:
        text = b""
        while more := xml.read(2**20):
            text = text[-100:] + more  # a tag may lie across two pieces
            for column, first, last in _MERGED.findall(text):
                place = column_index_from_string(column.decode()) - 1
                merged.setdefault(int(first), []).append((place, int(last)))
    return merged


def _keys(head: list[str]) -> list[str]:
    """The names in the first objects, each as it is first spelled. One whose value is null may be left out."""
    if sum(map(len, head)) == tables.HEAD_CHARACTERS and len(head) > 1:
        head = head[:-1]
    rows = [_object(text, line) for line, text in enumerate(head, 1) if text.strip()]
    names = list(rows[0]) if rows else []
    later = {fold(name): name for row in reversed(rows) for name in row}
    return names + [later[name] for name in sorted(later.keys() - set(map(fold, names)))]


def _near(row: dict[str, Any], name: str) -> Any:
    return next((cell for other, cell in row.items() if fold(other) == fold(name)), None)


def _object(text: str, line: int) -> dict[str, Any]:
    try:
        if text.lstrip().startswith("{"):
            return json.loads(text)
    except (ValueError, RecursionError):
        pass
    raise ValueError(
        f"Line {line:,} is not one JSON object. JSON Lines has an object for each row, each on a line of its "
        'own, as in {"label": 1, "score": 0.9}.'
    )


def _gathered(rows: Iterator[tuple[int, Any]]) -> Iterator[tuple[list[int], list[Any]]]:
    """Gather numbered rows into blocks."""
    while block := list(islice(rows, tables.BLOCK)):
        yield [line for line, _ in block], [row for _, row in block]
