"""CSV files and their kin."""

from __future__ import annotations

import csv
import io
import re
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import accumulate, islice

from merilo.faults import Fault, InputError, Location
from merilo.tables import limits
from merilo.tables.header import (
    SAMPLE_ROWS,
    Header,
    Row,
    candidates,
    filled_width,
    refuse_late_header,
)
from merilo.tables.table import Table, refuse_sheet
from merilo.tables.trec import trec_columns, trec_table

#: In order of preference. R's write.table separates with spaces.
_DELIMITERS = ",;\t| "
_DECLARATION = re.compile(r'"?sep=(.)"?[,;\t ]*', re.IGNORECASE)
_HEAD_BYTES = 2 * limits.LINE_BYTES
#: Few enough rows at a time that they stay in the processor's cache.
_CHUNK_ROWS, _CHUNK_BYTES = 500, 2**16
#: Every visible character of ASCII but the quote.
_BARE = b"!" + bytes(range(ord("#"), ord("~") + 1))
_WEKA = re.compile(rb"inst#[, ][^\n]{0,200}\n +\d+ ")
_DOTTED = re.compile(r"\s*[+-]?\d*\.\d+(?:[eE][+-]?\d+)?\s*")


class DelimitedFile:
    def __init__(self, text: bytes, path: str) -> None:
        self._path, self._data, self._lines = path, text, limits.count_lines(text)
        limits.check_table(self._lines, 1, path)
        head = self._data[:_HEAD_BYTES].decode(errors="ignore")
        self._head = head.split("\n")[: limits.HEAD_LINES + SAMPLE_ROWS]
        self._headers = list(self._possible_headers())
        self._tables: dict[tuple[str, int], Table] = {}

    def table(self, names: Sequence[str], sheet: str | None) -> Table:
        """The table whose header has these names."""
        refuse_sheet(sheet, self._path)
        fitting = [pair for pair in self._headers if pair[1].has(names)] or self._headers
        found = max(fitting, key=lambda pair: pair[1].merit(names), default=None)
        if found is None or not found[1].has(names):
            columns = trec_columns(self._data)
            if any(Header(1, list(columns), ()).has([name]) for name in names):
                return self._as_trec
            self._refuse_known_causes(names)
        if found is None:
            raise self._error(1, "there is no header; expected a row of column names at the top")
        delimiter, header = found
        header.locate(names, self._path)
        if (delimiter, header.line) not in self._tables:
            self._tables[delimiter, header.line] = self._split(delimiter, header)
        return self._tables[delimiter, header.line]

    @cached_property
    def _as_trec(self) -> Table:
        return trec_table(self._data, trec_columns(self._data))

    def _refuse_known_causes(self, names: Sequence[str]) -> None:
        if cause := self._weka_report():
            raise InputError(cause)
        lines = self._data[:_HEAD_BYTES].decode(errors="ignore").split("\n")
        for delimiter in _DELIMITERS:
            rows = (_record([line], 0, delimiter) for line in lines)
            refuse_late_header(rows, names, self._path)

    def _weka_report(self) -> Fault | None:
        if not (found := _WEKA.search(self._data, 0, _HEAD_BYTES)):
            return None
        return Fault(
            Location(self._path, self._data.count(b"\n", 0, found.start()) + 1),
            "this is Weka's plain-text report, whose cells are lined up with spaces and can be "
            "empty; in Weka, choose CSV for 'Output predictions', and save only the table",
        )

    def _possible_headers(self) -> Iterator[tuple[str, Header]]:
        declared = _DECLARATION.fullmatch(self._head[0])
        delimiters = declared[1] if declared and declared[1] != '"' else _DELIMITERS
        for delimiter in delimiters:
            rows = (_record(self._head, at, delimiter) for at in range(len(self._head)))
            for header in candidates(rows):
                is_whole = len(header.names) > 1 or delimiter == delimiters[0]
                if is_whole and not (declared and header.line == 1):
                    yield delimiter, header

    def _split(self, delimiter: str, header: Header) -> Table:
        limits.check_table(self._lines, len(header.names), self._path, header.line)
        if self._has_row_names(delimiter, header):
            header = replace(header, names=["", *header.names], added=1)
        table = Table(header, delimiter)
        table.cause = self._weka_report()
        table.above = [
            (at + 1, _record(self._head, at, delimiter)) for at in range(header.line - 1)
        ]
        file, line = io.BytesIO(self._data), header.line
        deque(islice(file, line - 1), maxlen=0)
        names = next(
            csv.reader(map(bytes.decode, file), delimiter=delimiter, skipinitialspace=True)
        )
        line += _height(names)
        while columns := _bare_columns(file, delimiter, table.width):
            table.extend_by_columns(columns, range(line, line := line + len(columns[0])))
        for rows, lines in self._chunks(file, line, table, delimiter):
            table.extend(rows, lines)
        return table

    def _chunks(
        self, file: io.BytesIO, first: int, table: Table, delimiter: str
    ) -> Iterator[tuple[list[Row], Sequence[int]]]:
        """The remaining rows, each with the line where it starts."""
        line, text = first, io.TextIOWrapper(file, encoding="utf-8", newline="\n")
        reader = csv.reader(text, delimiter=delimiter, skipinitialspace=True)
        while True:
            rows: list[Row] = []
            try:
                rows.extend(islice(reader, _CHUNK_ROWS))
            except csv.Error:
                raise self._error(
                    line + sum(map(_height, rows)),
                    f"a cell is over {csv.field_size_limit():,} characters; is a quote left open?",
                ) from None
            if not rows:
                return
            lines: Sequence[int] = range(line, first + reader.line_num)
            if len(lines) != len(rows):
                lines = list(accumulate(map(_height, rows[:-1]), initial=line))
                table.spanning += _spanning(rows, lines, delimiter)
            yield rows, lines
            line = first + reader.line_num

    def _has_row_names(self, delimiter: str, header: Header) -> bool:
        """R writes a name before each row, and none for their column in the header."""
        rows = [row for row in header.below if row != header.names]
        if {(len(row), filled_width(row)) for row in rows} != {(len(header.names) + 1,) * 2}:
            return False
        if len({row[0] for row in rows}) < len(rows) and len(rows) == len(header.below):
            return False
        if delimiter != "," or re.match(r'"\d+",', self._head[header.line]):
            return True
        return not _may_be_split_numbers(rows)

    def _error(self, line: int, message: str) -> InputError:
        return InputError.at(Location(self._path, line), message)


def _bare_columns(file: io.BytesIO, delimiter: str, width: int) -> list[list[str]] | None:
    """The next rows, if they are full and have no quote or space. That is thrice as quick."""
    start, text = file.tell(), file.read(_CHUNK_BYTES) + file.readline()
    marks = text.translate(None, _BARE.replace(delimiter.encode(), b""))
    are_full = marks == f"{delimiter * (width - 1)}\n".encode() * (len(marks) // width)
    if not (are_full and text.endswith(b"\n")) or len(text) > 2 * _CHUNK_BYTES or delimiter == " ":
        file.seek(start)
        return None
    cells = text[:-1].decode().replace("\n", delimiter).split(delimiter)
    return [cells[at::width] for at in range(width)]


def _record(lines: Sequence[str], start: int, delimiter: str) -> Row:
    """The row that starts on a line. A name in a header may be wrapped over a few more."""
    reader = csv.reader(
        (f"{line}\n" for line in lines[start : start + 5]),
        delimiter=delimiter,
        skipinitialspace=True,
    )
    try:
        return next(reader)
    except csv.Error:
        return []


def _height(row: Row) -> int:
    return 1 + "".join(row).count("\n")


def _spanning(rows: list[Row], lines: Sequence[int], delimiter: str) -> list[tuple[int, list[Row]]]:
    """The rows of which several lines could be rows themselves, as after a stray quote."""
    found = []
    for row, line in zip(rows, lines, strict=True):
        pieces = [text.split(delimiter) for text in delimiter.join(row).split("\n")]
        if len(full := [piece for piece in pieces if len(piece) >= len(row)]) > 1:
            found.append((line, full))
    return found


def _may_be_split_numbers(rows: Sequence[Row]) -> bool:
    """Whether an unquoted decimal comma could be what gave each row a cell too many."""
    if any(_DOTTED.fullmatch(cell) for row in rows for cell in row):
        return False
    return all(re.search(r"(?:^|,)\s*[+-]?\d+,\d", ",".join(row)) for row in rows)
