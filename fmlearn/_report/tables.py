"""A file that holds a table: how it is opened, how large it may be, and what was met in reading it."""

from __future__ import annotations

import csv
import gzip
import io
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import chain
from pathlib import Path
from typing import IO, Any

from fmlearn._report import header
from fmlearn._report.options import option
from fmlearn._report.words import listed, printable

MAX_ROWS, MAX_BYTES = 20_000_000, 2 * 10**9
FORMATS = ("csv", "xlsx", "jsonl", "parquet")
_SUFFIXES = {".xlsm": "xlsx", ".ndjson": "jsonl", ".pq": "parquet"} | {f".{name}": name for name in FORMATS}
_UNREAD = (".xls", ".xlsb", ".ods", ".numbers", ".zip", ".bz2", ".xz", ".zst", ".feather")
HEAD_LINES, HEAD_CHARACTERS = 100, 2**22  # the header is looked for this far
BLOCK = 300  # rows: enough to convert a column in one call, and too few to rouse the garbage collector

#: Some rows' line numbers, and a function from a place in the header to those rows' cells in that column.
#: A cell is text unless the file has types.
Block = tuple[Sequence[int], Callable[[int], Sequence[Any]]]


def block_of(lines: Sequence[int], rows: Sequence[Sequence[Any]]) -> Block:
    return lines, lambda place: [row[place] for row in rows]


class Columns:
    """The columns of a file. ``names`` gives the name of the wanted column for each role, such as "label".

    The format's reader fills in the ``delimiter``, the ``header``, the ``places`` of the wanted columns in it,
    and ``notes`` of what it met.
    """

    def __init__(
        self,
        source: Path | IO[bytes],
        names: dict[str, str],
        encoding: str = "utf-8-sig",
        sheet: str | None = None,
        format: str | None = None,
        quotes: bool = True,
    ) -> None:
        self.source, self.names, self.encoding, self.sheet = source, names, encoding, sheet
        self.file = printable(Path(str(getattr(source, "name", "<stream>"))).name)
        self._packed = self.file.lower().endswith(".gz")
        suffix = Path(self.file.lower().removesuffix(".gz")).suffix
        if format is None and suffix in _UNREAD:
            raise ValueError(f"{suffix} files cannot be read. Save the table as CSV.")
        self.format = format or _SUFFIXES.get(suffix, "csv")
        if self.format not in FORMATS:
            raise ValueError(f"format must be one of {listed(FORMATS)}, not {format!r}.")
        if sheet is not None and self.format != "xlsx":
            raise ValueError("Only an xlsx file has sheets. Leave the sheet out.")
        self.unit = "line" if self.format in ("csv", "jsonl") else "row"
        self.delimiter = ""
        self.header: list[str] = []
        self.places: dict[str, int] = {}
        self.dialect: Any = {"skipinitialspace": True} | ({} if quotes else {"quoting": csv.QUOTE_NONE})
        self._met: dict[str, tuple[int, int]] = {}

    def note(self, what: str, line: int) -> None:
        count, first = self._met.get(what, (0, line))
        self._met[what] = count + 1, min(first, line)

    @property
    def notes(self) -> list[str]:
        in_order = sorted(self._met.items(), key=lambda note: note[1][1])
        return [f"{what}: {n:,} (first at {self.unit} {line:,})." for what, (n, line) in in_order]

    @contextmanager
    def opened(self) -> Iterator[Any]:
        """The file, unpacked, and decoded if it is text. A stream that the caller opened stays open."""
        with ExitStack() as stack:
            file: Any = self.source
            if isinstance(file, Path):
                file = stack.enter_context(open(file, "rb"))
                if self.source.is_file():  # type: ignore[union-attr]
                    _refuse_large(file, count_lines=self.unit == "line" and not self._packed)
            if self._packed:
                file = stack.enter_context(gzip.open(file))
            if self.unit == "line":
                try:
                    file = io.TextIOWrapper(file, self.encoding, newline="")
                except LookupError:
                    raise ValueError(f"There is no text encoding called {self.encoding!r}.") from None
                stack.callback(file.detach)
                stack.callback(csv.field_size_limit, csv.field_size_limit(MAX_BYTES))  # for whole documents
            try:
                jumps_about = self.unit == "row" and (self._packed or not file.seekable())
                yield io.BytesIO(file.read(MAX_BYTES)) if jumps_about else file
            except UnicodeError:
                raise ValueError(
                    f"The file is not {self.encoding.upper().removesuffix('-SIG')} text. Save it as 'CSV UTF-8', "
                    f"or give its encoding, such as cp1252, gb18030 or utf-16, with {option('encoding')}."
                ) from None
            except (gzip.BadGzipFile, EOFError, zlib.error) as error:
                raise ValueError(f"The file is damaged, or is not packed with gzip ({error}).") from None

    def set_header(self, names: list[str], rows_above: int = 0) -> None:
        for index in range(rows_above):
            self.note("Rows above the header skipped", index + 1)
        self.header, self.places = names, header.places(names, self.names)


def head_of(file: IO[str]) -> list[str]:
    """The first lines, of which the last may be cut short."""
    head: list[str] = []
    room = HEAD_CHARACTERS
    while len(head) < HEAD_LINES and (line := file.readline(room)):
        head.append(line)
        room -= len(line)
    return head


def whole(head: list[str], rest: IO[str]) -> Iterator[str]:
    """Every line of a file whose head has been read."""
    if not head[-1].endswith(("\r", "\n")):
        head[-1] += rest.readline()
    return chain(head, rest)


def _refuse_large(file: IO[bytes], count_lines: bool) -> None:
    """Refuse before any parsing, which would take a hundred times as long."""
    refuse_bytes(size := file.seek(0, io.SEEK_END))
    file.seek(0)
    lines = -HEAD_LINES
    while count_lines and size > MAX_ROWS and (block := file.read(2**22)):
        refuse_rows(lines := lines + (block.count(b"\n") or block.count(b"\r")))
    file.seek(0)


def refuse_rows(rows: int) -> None:
    if rows > MAX_ROWS:
        raise ValueError(f"The file is over the limit of {MAX_ROWS:,} rows. Use a random sample.")


def refuse_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise ValueError(
            f"The file holds {size / 1e9:.1f} GB, over the limit of {MAX_BYTES / 1e9:g} GB. Keep only the "
            "columns that the report needs, or a random sample of the rows."
        )
