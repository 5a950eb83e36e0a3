"""JSON Lines: an object on each line, whose keys are the columns."""

from __future__ import annotations

import io
import json
import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

from merilo.faults import InputError, Location, quoted
from merilo.tables import limits
from merilo.tables.header import Header
from merilo.tables.nested import cell_text, with_parts
from merilo.tables.report import Report
from merilo.tables.table import ColumnTable, Table, refuse_sheet

_COMMENTS = (b"#", b"//", b"```")
#: A title above a table may start with a bracket too, but hardly with a key.
JSON_START = re.compile(rb'(?:\s*+(?:#|//|```).*+)*+\s*+(?:\[\s*+)?\{\s*+"[^"\n]*"\s*:')

_CHUNK_ROWS = 500
_Record = dict[str, object]


class JsonLines:
    def __init__(self, text: bytes, path: str) -> None:
        limits.check_table(limits.count_lines(text), 1, path)
        self._path = path
        #: Each column's cells, joined in chunks as a `Table` keeps them.
        self._columns: dict[str, list[str]] = {}
        self._lines: list[int] = []
        report = Report(partial(Location, path))
        records = self._records(text, report)
        while chunk := list(islice(records, _CHUNK_ROWS)):
            self._extend(chunk)
        report.raise_any()
        chunks = list(self._columns.values())
        header = Header(self._lines[0], list(map(cell_text, self._columns)), ())
        self._table = ColumnTable(header, self._lines, lambda at: "\0".join(chunks[at]).split("\0"))
        self._lines = []

    def table(self, names: Sequence[str], sheet: str | None) -> Table:
        refuse_sheet(sheet, self._path)
        return with_parts(self._table, names, self._path)

    def _records(self, text: bytes, report: Report) -> Iterator[tuple[int, _Record]]:
        # A number stays as it is written: a float would lose digits.
        decoder = json.JSONDecoder(
            parse_float=str, parse_int=str, parse_constant=str, object_pairs_hook=_record
        )
        is_first = True
        for line, row in enumerate(io.BytesIO(text), 1):
            if row.isspace() or row.lstrip().startswith(_COMMENTS):
                continue
            try:
                record = decoder.decode(row.decode())
            except (json.JSONDecodeError, RecursionError):
                record = None
            except ValueError as error:
                report.add(line, str(error))
                continue
            if isinstance(record, dict):
                yield line, record
            elif is_first:
                raise InputError.at(
                    Location(self._path, line),
                    "this JSON does not have one object on each line; save the table as CSV, "
                    "in pandas with to_csv, or as JSON Lines",
                )
            else:
                report.add(line, 'this line is not a whole JSON object, such as {"y": 1, "p": 0.7}')
            is_first = False

    def _extend(self, chunk: list[tuple[int, _Record]]) -> None:
        before = len(self._lines)
        names = dict.fromkeys(name for _, record in chunk for name in record)
        new = [name for name in names if name not in self._columns]
        limits.check_table(before + len(chunk), len(self._columns) + len(new), self._path)
        for name in new:
            self._columns[name] = ["\0" * (before - 1)] if before else []
        for name, column in self._columns.items():
            column.append("\0".join([cell_text(record.get(name)) for _, record in chunk]))
        self._lines += (line for line, _ in chunk)


def _record(pairs: list[tuple[str, object]]) -> _Record:
    record = dict(pairs)
    if len(record) < len(pairs):
        twice = next(
            key for (key, _), kept in zip(pairs, [*record, None], strict=False) if key != kept
        )
        raise ValueError(f"the key {quoted(twice)} is on this line twice; keep one")
    return record
