"""The rows of a case, whose columns are read as numbers, classes, categories or keys."""

from __future__ import annotations

from array import array
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from itertools import compress
from typing import Any, NamedTuple, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from merilo.faults import InputError, Location, quoted
from merilo.tables.categories import categories_of, name_faults, rival_groups, stray_spellings
from merilo.tables.class_columns import ClassColumns
from merilo.tables.classes import spelling_key
from merilo.tables.encoding import garbled
from merilo.tables.filters import Filter
from merilo.tables.header import Header
from merilo.tables.key_index import KeyIndex
from merilo.tables.number_columns import are_plain_runs, is_score, plain_decimals
from merilo.tables.report import Report
from merilo.tables.row_checks import RowChecks
from merilo.tables.selection import CellColumn, Selection
from merilo.tables.table import ColumnTable, integers
from merilo.tables.text import tidied

Result = TypeVar("Result")
#: For each row, the place of its value among some names.
Codes: TypeAlias = "NDArray[np.intp]"
#: A row is kept if, in each of these columns, it has one of the values and passes comparisons.
Where: TypeAlias = Mapping[str, Sequence[str]]


class Categories(NamedTuple):
    names: tuple[str, ...]
    codes: Codes


class ClassCodes(NamedTuple):
    #: With two classes, the first is the positive one.
    labels: tuple[str, ...]
    #: The negative class is everything else, and its label is 'not X', in English.
    rest: bool
    actual: Codes
    predicted: Codes | None


class Rows:
    """A fault in the rows is an InputError at its line, and one in the call a ValueError.

    Only what is passed to `once` is kept, so a million rows take little more than their file.
    """

    def __init__(self, selection: Selection, where: Where | None = None) -> None:
        self._selection = selection
        self._report: Report | None = None
        self._kept: dict[object, Any] = {}
        if where:
            self._keep(where)

    @classmethod
    def typed(
        cls,
        columns: Mapping[str, Sequence[str]],
        lines: Mapping[str, Sequence[int]],
        *,
        at: Location,
        needed: Sequence[str] | None = None,
        where: Where | None = None,
    ) -> Rows:
        """Rows written in a page, `at` the key that holds them, with a line for each cell."""
        sizes = {name: len(cells) for name, cells in columns.items()}
        if len(set(sizes.values())) > 1:
            listed = ", ".join(f"{quoted(name)} has {size}" for name, size in sizes.items())
            raise InputError.at(at, f"each column needs a value for every row, but {listed}")
        if not any(sizes.values()):
            raise InputError.at(at, "there are no rows; expected columns such as y: [1, 0]")
        cells = list(columns.values())
        own = [lines[name] for name in columns]
        header = Header(at.line, list(columns), ())
        table = ColumnTable(header, own[0], lambda index: list(cells[index]), own)
        return cls(Selection.of(table, [*(needed or columns), *(where or ())], at.path), where)

    def __len__(self) -> int:
        return len(self.positions)

    def only(self, rows: Codes) -> Rows:
        """Some of them, by their places."""
        positions = array("i", integers(self.positions)[rows].tolist())
        return Rows(replace(self._selection, positions=positions))

    def refuse(self, flags: NDArray[np.bool_], column: str, why: str) -> None:
        """Raises a fault for each flagged row, if there is any. `why` follows the quoted cell."""
        if flags.any():
            cells = self._selection.column(column).cells
            with self.together() as report:
                for row in np.flatnonzero(flags).tolist():
                    message = f"in column {quoted(column)}, {quoted(cells[row])} {why}"
                    report.add(self.line(row, column), message)

    def once(self, key: object, read: Callable[[], Result]) -> Result:
        """What is made of these rows lasts as long as they do: until their file changes."""
        if key not in self._kept:
            self._kept[key] = read()
        result: Result = self._kept[key]
        return result

    @property
    def positions(self) -> Sequence[int]:
        """The place of each row in its table, from 0. It is equal for the same rows of a file."""
        return self._selection.positions

    @property
    def header(self) -> Location:
        return self._selection.header

    @property
    def selection(self) -> Selection:
        return self._selection

    def line(self, row: int, column: str) -> int:
        """As a `Report` takes it."""
        return self._selection.table.lines_of(self._selection.indexes[column])[self.positions[row]]

    def location(self, row: int, column: str | None = None) -> Location:
        selection = self._selection
        lines = selection.table.lines_of(0 if column is None else selection.indexes[column])
        return selection.place(lines[self.positions[row]])

    def matching(self, pattern: str) -> dict[str, str]:
        """The columns that a name with a star asked for, by what stands for the star."""
        header = self._selection.table.header
        return {part: header.names[at] for at, part in header.matching(pattern).items()}

    def scores_matching(self, pattern: str) -> dict[str, str]:
        """Without a column such as tidymodels' .pred_class, whose cells name the others."""
        found = self.matching(pattern)
        if "*" in found:
            return found
        classes = set(map(spelling_key, found))

        def names_others(part: str) -> bool:
            cells = self._selection.column(found[part]).cells
            return not is_score(part) and all(spelling_key(cell) in classes for cell in cells)

        return {part: name for part, name in found.items() if not names_others(part)}

    def require_distinct(self, actual: str, *outputs: str) -> None:
        indexes = self._selection.indexes
        if any(indexes[actual] == indexes[name] for name in outputs):
            raise ValueError(f"the column {quoted(actual)} cannot be both truth and prediction")

    @contextmanager
    def together(self) -> Iterator[Report]:
        """Report the faults of several columns at once. Use what was read only after the block."""
        if self._report is not None:
            yield self._report
            return
        self._report = report = Report(self._selection.place, self._selection.table.cause)
        try:
            RowChecks(self._selection, report).table()
            yield report
        finally:
            self._report = None
        report.raise_any()

    def numbers(
        self,
        column: str,
        *,
        allow_empty: bool = False,
        noun: str = "number",
        words: Callable[[str], str] | None = None,
    ) -> list[str]:
        """Plain decimals, or '' for a missing one. A fault calls a cell by `noun`.

        `words` turns a word that stands for a number into that, and leaves any other text.
        """
        cells = self._selection.column(column)
        if words and any(map(str.isalpha, set("".join(cells.cells)) - set("eE"))):
            cells = replace(cells, cells=list(map(cache(words), cells.cells)))
        usual_mark = self._usual_mark
        with self.together() as report:
            RowChecks(self._selection, report).numbers(cells.index)
            numbers, faults = plain_decimals(cells.cells, usual_mark, noun, allow_empty=allow_empty)
            self._add(report, cells, faults)
        return numbers

    def decimals(self, column: str, *, noun: str = "number") -> list[str]:
        """As `numbers`, but a text may hold many, parted by NUL. A million are never split."""
        index = self._selection.indexes[column]
        if self._usual_mark != "." or not are_plain_runs(
            runs := self._selection.runs(index), len(self)
        ):
            return self.numbers(column, noun=noun)
        with self.together() as report:
            RowChecks(self._selection, report).numbers(index)
        return list(runs)

    def texts(self, column: str) -> Categories:
        """Each distinct cell as it stands, for a kind that reads them itself. Any may be empty."""
        cells = self._selection.column(column)
        with self.together() as report:
            RowChecks(self._selection, report).names(cells.index)
            self._add(report, cells, garbled(cells.spellings))
        return Categories(*cells.distinct)

    def mapped(self, column: str, read: Callable[[str], Result]) -> tuple[list[Result], Codes]:
        """What each distinct cell is read as, and each row's place among them.

        A ValueError from `read` becomes a fault at every row that has the cell.
        """
        (texts, codes), found, faults = self.texts(column), [], {}
        for text in texts:
            try:
                found.append(read(text))
            except ValueError as error:
                faults[text] = str(error)
        with self.together() as report:
            self._add(report, self._selection.column(column), faults)
        return found, codes

    def categories(self, column: str, *, as_text: bool = False) -> Categories:
        """Names in natural order. A slip in letter case is passed over, unless `as_text`."""
        checks = [name_faults] if as_text else [rival_groups, name_faults]
        return self._named(column, *checks, as_text=as_text)

    def units(self, column: str) -> Categories:
        """What rows belong to, such as queries. A slip in a name would split one in two."""
        return self._named(column, stray_spellings, name_faults, as_text=True)

    def _named(
        self, column: str, *checks: Callable[[Counter[str]], Mapping[str, str]], as_text: bool
    ) -> Categories:
        cells = self._selection.column(column)
        spellings = cells.spellings
        with self.together() as report:
            RowChecks(self._selection, report).names(cells.index)
            for check in (garbled, *checks):
                self._add(report, cells, check(spellings))
        names, places = categories_of(spellings, as_text=as_text)
        return Categories(names, cells.codes(places))

    def keys(self, column: str) -> list[str]:
        """An identifier for each row. They are texts, so 01 is not 1."""
        cells = self._selection.column(column)
        keys = tidied(cells.cells)
        with self.together() as report:
            RowChecks(self._selection, report).names(cells.index)
            missing = name_faults(keys)
            self._add(report, replace(cells, cells=keys), missing)
            for row, first in KeyIndex(keys).repeats():
                if keys[row] not in missing:
                    report.add(
                        self.line(row, column),
                        f"in column {quoted(column)}, {quoted(keys[row])} is already on line "
                        f"{self.location(first, column).line}; each row needs its own key",
                    )
        return keys

    def classes(
        self,
        actual: str,
        predicted: str | None = None,
        *,
        labels: Sequence[str] | None = None,
        positive: str | None = None,
        is_binary: bool = False,
    ) -> ClassCodes:
        """`is_binary` asks for a positive class and a negative one, as a case of scores does."""
        outputs = [] if predicted is None else [predicted]
        self.require_distinct(actual, *outputs)
        columns = list(map(self._selection.column, [actual, *outputs]))
        names: tuple[str, ...] = ()
        rest, places = False, dict[str, int]()
        with self.together() as report:
            found = ClassColumns(columns, self.header, labels, positive, is_binary=is_binary)
            RowChecks(self._selection, report).classes(columns, found.classes)
            for column, faults in zip(columns, found.cell_faults(), strict=True):
                self._add(report, column, faults)
            if not report:
                with report.as_last_resort():
                    names, rest, places = found.arranged()
        # Without places there are faults, which an outer `together` has yet to raise.
        codes = [column.codes(places) if places else np.empty(0, np.intp) for column in columns]
        return ClassCodes(names, rest, codes[0], codes[1] if outputs else None)

    def _keep(self, where: Where) -> None:
        whole = self._selection
        columns = list(map(whole.column, where))
        with self.together() as report:
            for column in columns:
                RowChecks(whole, report).filter(column.index)
        filters = [Filter(each, where[each.name], self._usual_mark) for each in columns]

        def passing() -> Iterator[bool]:
            tests = (map(each.passing.__contains__, each.column.cells) for each in filters)
            return map(all, zip(*tests, strict=True))

        # Only the rows that would otherwise be kept need a value that can be compared.
        faults = [each.compare(compress(each.column.cells, passing())) for each in filters]
        kept = array("i", compress(whole.positions, passing()))
        if len(kept) < len(whole.positions):
            self._selection = replace(whole, positions=kept)
        if any(faults):
            with self.together() as report:
                for name, found in zip(where, faults, strict=True):
                    self._add(report, self._selection.column(name), found)
        if not kept:
            asked = " and ".join(
                f"{' or '.join(map(quoted, values))} in column {quoted(name)}"
                for name, values in where.items()
            )
            raise ValueError(f"no row is left: none has {asked}")

    @property
    def _usual_mark(self) -> str:
        return "," if self._selection.table.delimiter == ";" else "."

    def _add(self, report: Report, column: CellColumn, faults: Mapping[str, str]) -> None:
        if faults:
            prefix = f"in column {quoted(column.name)}, "
            lines = self._selection.table.lines_of(column.index)
            for at, text in zip(self.positions, column.cells, strict=True):
                if text in faults:
                    report.add(lines[at], prefix + faults[text])
