"""The rows under a header, kept by column in little more memory than the file takes."""

from __future__ import annotations

from array import array
from collections import deque
from collections.abc import Callable, Sequence
from operator import itemgetter

import numpy as np
from numpy.typing import NDArray

from merilo.faults import Fault
from merilo.tables.header import Header, Row, filled_width
from merilo.tables.text import in_runs

_JOIN = "\0"
_TOP_ROWS, _TAIL_ROWS = 2, 20


class Table:
    """Empty rows and repeats of the header are left out, and every other row is kept."""

    def __init__(self, header: Header, delimiter: str | None = None) -> None:
        self.header = header
        self.delimiter = delimiter
        self.width = len(header.names)
        #: The line on which each row starts.
        self.lines = array("i")
        #: Rows with too few cells, with empty cells too many, and with filled cells too many.
        self.short, self.padded, self.long = array("i"), array("i"), array("i")
        #: Rows that stand above the header, by their lines.
        self.above: list[tuple[int, Row]] = []
        #: The lines of rows that run over several of them, each split as if it were a row.
        self.spanning: list[tuple[int, list[Row]]] = []
        #: The lines of rows that look empty, but hold errors or formulas without a result.
        self.valueless: list[int] = []
        #: The lines of rows that have all their cells, and nothing in them.
        self.blank = array("i")
        #: What is known to be behind any fault in this table.
        self.cause: Fault | None = None
        self.top: list[Row] = []
        self.tail: deque[Row] = deque(maxlen=_TAIL_ROWS)
        self._columns: list[list[str]] = [[] for _ in header.names]
        self._title = _trimmed(header.names)

    def __len__(self) -> int:
        return len(self.lines)

    def column(self, index: int) -> list[str]:
        return _JOIN.join(self._columns[index]).split(_JOIN) if self.lines else []

    def runs(self, index: int) -> Sequence[str]:
        """A column as it is kept, in texts of many cells parted by NUL."""
        return self._columns[index]

    def lines_of(self, index: int) -> Sequence[int]:
        """The line of each cell in a column."""
        return self.lines

    def extend(self, rows: Sequence[Row], lines: Sequence[int]) -> None:
        if not self._are_plain(rows):
            rows, lines = self._sifted(rows, lines)
        if rows:
            self._add(list(zip(*rows, strict=True)), lines)

    def extend_by_columns(self, columns: Sequence[Sequence[str]], lines: Sequence[int]) -> None:
        """Rows that are all full, and have no space around a cell."""
        if not all(columns[0]) or self._title[0] in columns[0]:
            self.extend(list(map(list, zip(*columns, strict=True))), lines)
        else:
            self._add(columns, lines)

    def _add(self, columns: Sequence[Sequence[str]], lines: Sequence[int]) -> None:
        for column, cells in zip(self._columns, columns, strict=True):
            column.append(_JOIN.join(cells))
        self._add_lines(lines)
        for at in range(min(_TOP_ROWS - len(self.top), len(lines))):
            self.top.append([cells[at] for cells in columns])
        self.tail.extend(map(list, zip(*(cells[-_TAIL_ROWS:] for cells in columns), strict=True)))

    def _add_lines(self, lines: Sequence[int]) -> None:
        self.lines.frombytes(integers(lines).astype(np.intc).tobytes())

    def _are_plain(self, rows: Sequence[Row]) -> bool:
        """Whether all are full, and none starts as an empty row or the header does."""
        firsts = map(str.strip, map(itemgetter(0), rows))
        return set(map(len, rows)) == {self.width} and {"", self._title[0]}.isdisjoint(firsts)

    def _sifted(self, rows: Sequence[Row], lines: Sequence[int]) -> tuple[list[Row], list[int]]:
        kept_rows: list[Row] = []
        kept_lines: list[int] = []
        for row, line in zip(rows, lines, strict=True):
            if (filled := _trimmed(row)) in ([], self._title):
                if not filled and len(row) == self.width > 1:
                    self.blank.append(line)
                continue
            if len(row) != self.width:
                self._kind_of(row).append(len(self) + len(kept_rows))
            kept_rows.append(row[: self.width] + [""] * (self.width - len(row)))
            kept_lines.append(line)
        return kept_rows, kept_lines

    def _kind_of(self, row: Row) -> array[int]:
        if len(row) < self.width:
            return self.short
        return self.long if filled_width(row) > self.width else self.padded


class ColumnTable(Table):
    """A table from a source that has columns, and no titles, notes or ragged rows."""

    def __init__(
        self,
        header: Header,
        lines: Sequence[int],
        read: Callable[[int], list[str]],
        cell_lines: Sequence[Sequence[int]] = (),
    ) -> None:
        super().__init__(header)
        self._add_lines(lines)
        self._read, self._cell_lines = read, cell_lines

    def column(self, index: int) -> list[str]:
        return self._read(index)

    def runs(self, index: int) -> Sequence[str]:
        return in_runs(self.column(index))

    def lines_of(self, index: int) -> Sequence[int]:
        return self._cell_lines[index] if self._cell_lines else self.lines


def integers(numbers: Sequence[int]) -> NDArray[np.intp]:
    """NumPy would take a range one number at a time."""
    if isinstance(numbers, range):
        return np.arange(numbers.start, numbers.stop, numbers.step)
    return np.asarray(numbers, dtype=np.intp)


def refuse_sheet(sheet: str | None, path: str) -> None:
    if sheet is not None:
        raise ValueError(f"{path} is not a workbook, so it has no sheets")


def _trimmed(row: Row) -> Row:
    return list(filter(None, map(str.strip, row)))
