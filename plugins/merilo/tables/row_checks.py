"""Rows that would be misread: shifted cells, totals, and data where none is looked for."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

from merilo.faults import quoted
from merilo.tables.classes import Classes, is_truth, spelling_key
from merilo.tables.header import SAMPLE_ROWS, Row
from merilo.tables.number_columns import is_score
from merilo.tables.report import Report
from merilo.tables.selection import CellColumn, Selection, follows_gap
from merilo.tables.text import fold

#: Whether a text could be a cell of some column.
Fits = Callable[[str], bool]

TOTAL = re.compile(
    r"(?:(?:grand |sub-?)?totals?|sum|summary|mean|average|avg|median|count|overall|all|std(?:ev)?"
    r"|skupaj|skupno|vsota|seštevek|povprečje|ukupno|summe|gesamt)(?: ?[:(=].*|\.)?"
)
_SUBTOTAL = re.compile(r"\s*(?:grand |sub-?)total", re.IGNORECASE)
#: A unit, a type, or the rule under a table's heading.
_DESCRIPTION = re.compile(
    r"\(.*\)|\[.*\]|units?|enota|<(?:fct|chr|dbl|int|lgl|ord)>|:?[-=]{3,}:?"
    r"|discrete|continuous|nominal|categorical|(?:u?int|float|[iuf])(?:16|32|64)"
)
_TYPE = re.compile(r"str(?:ing)?|object|category|factor|character|bool(?:ean)?|int(?:eger)?|text")
_WHOLE, _DECIMALS = re.compile(r"\s*[+-]?\d+"), re.compile(r"\d+(?:[eE][+-]?\d+)?\s*%?\s*")
_DECIMAL_COMMA = (
    'a decimal comma splits a number in two: write 0.75 or "0,75", or put semicolons between cells'
)
_TOTALS = "this looks like a row of totals, not a prediction; remove it"
_OR_LABELS = ", or list the classes in 'labels'"


class RowChecks:
    """Each method reports the rows that spoil one use of a column."""

    def __init__(self, selection: Selection, report: Report) -> None:
        self._selection, self._table, self._report = selection, selection.table, report
        self._needed = set(selection.indexes.values())
        self._last = max(self._needed)

    def table(self) -> None:
        """What is wrong whatever the columns are used for, and whichever rows."""
        self._hidden_rows()
        self._long_rows()
        self._totals(set(range(self._table.width)) - self._needed)
        if 0 not in self._needed and self._table.tail:
            self._subtotals()

    def numbers(self, column: int) -> None:
        self._split_numbers(column)
        self._totals({column})
        self._short_rows(column, is_score)

    def names(self, column: int) -> None:
        """For groups and identifiers, which any text could be."""
        self._totals({column})
        self._short_rows(column, bool)

    def filter(self, column: int) -> None:
        self._short_rows(column, bool)
        if column == self._table.width - 1:
            self._refuse_short()

    def classes(self, columns: Sequence[CellColumn], classes: Classes) -> None:
        actual = columns[0]
        lone = {text for text in actual.spellings if text.strip() and classes.is_stranger(text)}
        cells = zip(self._selection.positions, actual.cells, strict=True) if lone else ()
        strangers = {at: text for at, text in cells if text in lone}
        firsts = self._table.column(0) if strangers else []
        for at, text in strangers.items():
            if any(TOTAL.fullmatch(fold(cell)) for cell in (firsts[at], text)):
                self._refuse([at], _TOTALS + _OR_LABELS)
        self._notes(strangers, classes)
        self._second_headers(columns, classes)
        for column in columns:
            self._short_rows(column.index, lambda text: classes.key(text) in classes.labels)

    def _hidden_rows(self) -> None:
        header = self._table.header
        for line, row in self._table.above:
            if self._is_data(row):
                message = f"this row of data is above the header, on line {header.line}"
                self._report.add_row(line, message)
        if any(map(header.is_position, self._selection.indexes)) and self._is_data(header.names):
            message = "this row is data, so the header is missing; add a row of column names"
            self._report.add_row(header.line, message)
        for line, pieces in self._table.spanning:
            if sum(map(self._is_data, pieces)) > 1:
                self._report.add_row(line, "a quote opens here and swallows the next row; close it")
        for line in self._table.valueless:
            self._report.add_row(line, "this row has only errors, or formulas without a result")

    def _long_rows(self) -> None:
        table = self._table
        cause = (
            _DECIMAL_COMMA if table.delimiter == "," else "quote a cell that holds the delimiter"
        )
        message = f"this row has more cells than the {table.width} of the header; {cause}"
        self._refuse(table.long, message)
        # An empty cell too many is harmless, unless it is a last cell that was pushed along.
        if self._last < table.width - 1 and len(table.padded) < len(self._selection.body):
            self._refuse(table.padded, message)

    def _split_numbers(self, column: int) -> None:
        """The decimals of a number can also land in a column that has room for them."""
        table, after = self._table, column + 1
        if table.delimiter != "," or after == table.width:
            return
        is_spare = not table.header.names[after].strip() and after not in self._needed
        if suspects := range(len(table)) if is_spare else table.padded:
            wholes, nexts = table.column(column), table.column(after)
            is_split = (
                at
                for at in suspects
                if _DECIMALS.fullmatch(nexts[at]) and _WHOLE.fullmatch(wholes[at])
            )
            self._refuse(is_split, _DECIMAL_COMMA)

    def _short_rows(self, column: int, fits: Fits) -> None:
        """Empty last cells may be left off, unless a cell lost earlier would look the same."""
        table = self._table
        if not table.short or column != self._last:
            return
        if self._last == table.width - 1:
            # Between spaces, an empty cell anywhere in the row looks like a missing last one.
            is_unsure = table.delimiter == " "
        else:
            nexts = [cell for cell in table.column(self._last + 1) if cell]
            is_unsure = any(map(fits, nexts[:SAMPLE_ROWS]))
        if is_unsure:
            self._refuse_short()

    def _refuse_short(self) -> None:
        self._refuse(
            self._table.short,
            f"this row has fewer cells than the {self._table.width} of the header, "
            "so its values may be in the wrong columns",
        )

    def _totals(self, indexes: set[int]) -> None:
        """A last row that starts, in one of these columns, with a word such as 'Total'."""
        for at, row in self._selection.last_rows()[-1:]:
            index = next((index for index, cell in enumerate(row) if cell.strip()), 0)
            is_total = index in indexes and TOTAL.fullmatch(fold(row[index]))
            if is_total and self._table.column(index).count(row[index]) <= 1:
                self._refuse([at], _TOTALS)

    def _subtotals(self) -> None:
        if any("total" in run.lower() for run in self._table.runs(0)):
            firsts = enumerate(self._table.column(0))
            self._refuse((at for at, text in firsts if _SUBTOTAL.match(text)), _TOTALS)

    def _notes(self, strangers: dict[int, str], classes: Classes) -> None:
        """Under an empty row or right under the header, a lone word is likelier a note."""
        body = self._selection.body
        suspects: list[int] = []
        for at in body[:3]:
            if at not in strangers:
                break
            if _describes(strangers[at], classes):
                suspects += range(body.start, at + 1)
        for at, _ in reversed(self._selection.last_rows()):
            if at not in strangers:
                break
            if follows_gap(self._table, at) or ": " in strangers[at]:
                suspects += range(at, body.stop)
        for at in suspects:
            self._refuse(
                [at],
                f"this looks like a note, as no other row has the class {quoted(strangers[at])}; "
                f"remove it{_OR_LABELS}",
            )

    def _second_headers(self, columns: Sequence[CellColumn], classes: Classes) -> None:
        names = {fold(self._table.header.names[index]) for index in self._needed}
        if any(classes.key(name) in classes.sizes[0] for name in names):
            suspects = {text for text in columns[0].spellings if fold(text) in names}
            needed = zip(*map(self._selection.cells, self._needed), strict=True)
            rows = zip(self._selection.positions, columns[0].cells, needed, strict=True)
            self._refuse(
                (at for at, text, row in rows if text in suspects and set(map(fold, row)) == names),
                "this is a second header, and it differs from the first; make them the same",
            )

    def _is_data(self, row: Row) -> bool:
        """One cell that fits its column is chance, as in 'Threshold,0.5'."""
        if len(row) <= self._last:
            return False
        fitting = sum(fits(row[index]) for index, fits in self._fits.items())
        return fitting >= min(2, len(self._needed))

    @cached_property
    def _fits(self) -> dict[int, Fits]:
        return {index: _fitting(self._table.column(index)) for index in self._needed}

    def _refuse(self, rows: Iterable[int], message: str) -> None:
        for at in rows:
            if at in self._selection.body:
                self._report.add_row(self._table.lines[at], message)


def _fitting(cells: list[str]) -> Fits:
    """What a column holds, judged by its own cells: yes and no, numbers, or certain words."""
    sample = cells[: 10 * SAMPLE_ROWS]
    if all(map(is_truth, sample)):
        return is_truth
    if 2 * sum(map(is_score, sample)) >= len(sample):
        return is_score
    keys = set(map(spelling_key, set(cells))) - {""}
    return lambda text: spelling_key(text) in keys


def _describes(text: str, classes: Classes) -> bool:
    """Whether a text tells of its column: a unit, a type, or a list of the other classes."""
    others = classes.labels.keys() - {classes.key(text)}
    is_list = len(others) > 1 and set(map(classes.key, text.split())) == others
    is_type = _TYPE.fullmatch(fold(text)) and all(classes.sizes[0][key] > 1 for key in others)
    return bool(is_list or (is_type and len(others) > 1) or _DESCRIPTION.fullmatch(fold(text)))
