"""The columns and rows that a case asks for, without the notes under them."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count

import numpy as np
from numpy.typing import NDArray

from merilo.faults import InputError, Location, quoted
from merilo.tables.header import Row
from merilo.tables.table import Table
from merilo.tables.text import in_runs

SECOND_FILE = 2**30

_COMMENT = re.compile(r"#\s|```\s*$")
_SENTENCE = re.compile(r"[^\W\d_][.:]?\s+\S")
_ORANGE_TYPE = re.compile(r"|[cdst]|continuous|discrete|string|text|time|.+ .+")
_ORANGE_ROLES = re.compile(r"(?:(?:class|meta|ignore|weight|[cmiw]|[^\s=]+=\S*)(?: +|$))*")


@dataclass(frozen=True)
class CellColumn:
    """The cells of the selected rows."""

    name: str
    index: int
    cells: list[str]

    @cached_property
    def spellings(self) -> Counter[str]:
        """How often each text stands, in the order of their first rows."""
        texts, codes = self.distinct
        return Counter(dict(zip(texts, np.bincount(codes).tolist(), strict=True)))

    def codes(self, places: Mapping[str, int]) -> NDArray[np.intp]:
        """The place of each row's text."""
        texts, codes = self.distinct
        return np.fromiter(map(places.__getitem__, texts), np.intp, len(texts))[codes]

    @cached_property
    def distinct(self) -> tuple[tuple[str, ...], NDArray[np.intp]]:
        """Each text once, and the place of each row's text among them."""
        places: dict[str, int] = defaultdict(count().__next__)
        codes = np.fromiter(map(places.__getitem__, self.cells), np.intp, len(self.cells))
        return tuple(places), codes


@dataclass(frozen=True)
class Selection:
    table: Table
    path: str
    #: The place in the table of each column that is needed, by the name that it was asked by.
    indexes: dict[str, int]
    #: The table's rows that are data.
    body: range
    #: Those of them that `where` leaves.
    positions: Sequence[int]
    #: Of a table that joins two files: the second, whose lines are counted from SECOND_FILE.
    second_path: str = ""

    @classmethod
    def of(cls, table: Table, names: Sequence[str], path: str) -> Selection:
        indexes = table.header.locate(names, path)
        body = range(_rows_of_types(table), _rows_above_notes(table, indexes[names[0]][0]))
        if not body and not table.valueless:
            raise InputError.at(
                Location(path, table.header.line), "there are no rows under this header"
            )
        names = [name for name in indexes if not table.header.is_pattern(name)]
        matched = {
            table.header.names[at]: at
            for name, found in indexes.items()
            for at in found
            if name not in names
        }
        named = {name: indexes[name][0] for name in names}
        return cls(table, path, matched | named, body, body)

    @property
    def header(self) -> Location:
        return Location(self.path, self.table.header.line)

    def place(self, line: int) -> Location:
        if line < SECOND_FILE:
            return Location(self.path, int(line))
        return Location(self.second_path, int(line) - SECOND_FILE)

    def column(self, name: str) -> CellColumn:
        if name not in self.indexes:
            raise LookupError(f"the column {quoted(name)} was not asked for")
        return CellColumn(name, self.indexes[name], self.cells(self.indexes[name]))

    def cells(self, index: int) -> list[str]:
        cells = self.table.column(index)
        if len(cells) == len(self.positions):
            return cells
        return list(map(cells.__getitem__, self.positions))

    def runs(self, index: int) -> Sequence[str]:
        """The cells in texts of many, parted by NUL. A million need never be split."""
        is_whole = len(self.positions) == len(self.table)
        return self.table.runs(index) if is_whole else in_runs(self.cells(index))

    def last_rows(self) -> list[tuple[int, Row]]:
        return [(at, row) for at, row in _tail(self.table) if at in self.body]


def follows_gap(table: Table, at: int) -> bool:
    return at > 0 and table.lines[at] - table.lines[at - 1] > 1


def _tail(table: Table) -> Iterator[tuple[int, Row]]:
    return enumerate(table.tail, len(table) - len(table.tail))


def _rows_of_types(table: Table) -> int:
    """Orange writes each column's type under its name, and its role under that."""
    if len(table.top) < 2:
        return 0
    types, roles = table.top
    has_role = not {"class", "meta"}.isdisjoint(" ".join(roles).split())
    is_orange = all(map(_ORANGE_TYPE.fullmatch, types)) and all(map(_ORANGE_ROLES.fullmatch, roles))
    return 2 if has_role and is_orange else 0


def _rows_above_notes(table: Table, index: int) -> int:
    """A note is a comment, or a lone sentence that an empty row sets apart from the table."""
    size = len(table)
    for at, row in reversed(list(_tail(table))):
        first, *others = [cell.strip() for cell in row if cell.strip()] or [""]
        is_comment = _COMMENT.match(first)
        if others or at in table.long or not (is_comment or _SENTENCE.search(first)):
            break
        if row[index] and table.column(index).count(row[index]) > 1:
            break
        if is_comment or follows_gap(table, at):
            size = at
    return size
