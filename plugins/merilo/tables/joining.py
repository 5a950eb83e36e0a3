"""A model's rows with their truth, which stands in a file of its own."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

import numpy as np

from merilo.faults import InputError, quoted
from merilo.tables.header import Header
from merilo.tables.key_index import NOWHERE, KeyIndex
from merilo.tables.row_checks import RowChecks
from merilo.tables.rows import Codes, Rows, Where
from merilo.tables.selection import SECOND_FILE, Selection
from merilo.tables.table import ColumnTable, integers
from merilo.tables.text import tidied

#: With these columns, and filtered. The same call gives the same object.
Open = Callable[[Sequence[str], Where | None], Rows]


class _Pairs(NamedTuple):
    """For each joined row, in the model's table and in the truth: its own row, or NOWHERE."""

    rows: tuple[Codes, Codes]
    #: Where it has none: another row of the same query, or NOWHERE.
    stand_ins: tuple[Codes, Codes]


@dataclass(frozen=True)
class Join:
    own: Open
    truth: Open
    #: The columns that pair the rows. Of two, the first is a query.
    keys: tuple[str, ...]
    #: Columns that are the truth's whatever the model's file has, by their names when joined.
    actual: Mapping[str, str]
    #: What a cell holds in a row that has no partner. Without any, such a row is a fault.
    missing: Mapping[str, str]
    #: Whether a query stays although the truth has none of its rows.
    keeps_unjudged: bool = True

    def rows(self, columns: Sequence[str], where: Where | None) -> Rows:
        names = list(dict.fromkeys([*columns, *(where or ())]))
        sides = self.own(self.keys, None), self.truth(self.keys, None)
        sources = {name: self._source(name) for name in names}
        key = (sides[1], self.keys, self.keeps_unjudged, bool(self.missing))

        def joined() -> Rows:
            pairs = sides[0].once(key, lambda: self._pairs(*sides))
            if not self.missing:
                self._refuse_lone(pairs, sides, sources, where or {})
                kept = (pairs.rows[0] != NOWHERE) & (pairs.rows[1] != NOWHERE)
                pairs = _Pairs(*[(pairs.rows[0][kept], pairs.rows[1][kept])] * 2)
            return Rows(self._selection(pairs, sides, sources), where)

        return sides[0].once((key, tuple(sources.items()), repr(where)), joined)

    def _source(self, name: str) -> tuple[int, Rows]:
        """Which file has a column, and its rows with that column."""
        if name in self.actual:
            return 1, self.truth([*self.keys, self.actual[name]], None)
        try:
            return 0, self.own([*self.keys, name], None)
        except InputError:
            with suppress(InputError):
                return 1, self.truth([*self.keys, name], None)
            raise

    def _pairs(self, own: Rows, truth: Rows) -> _Pairs:
        keys = [_names(own, _key_cells(own, key)) for key in self.keys]
        others = [_names(truth, truth.selection.column(key).cells) for key in self.keys]
        known = _index(others)
        _refuse_repeats(known, others[-1], truth, self.keys[-1])
        partners = _index(keys).places_in(known)
        lone = np.flatnonzero(np.bincount(partners + 1, minlength=len(truth) + 1)[1:] == 0)
        rows = (
            np.append(np.arange(len(own)), np.full(len(lone), NOWHERE)),
            np.append(partners, lone),
        )
        if len(self.keys) == 1:
            return _Pairs(rows, rows)
        queries = KeyIndex([*keys[0], *map(others[0].__getitem__, lone.tolist())])
        mine, theirs = (
            np.where(own_rows == NOWHERE, queries.places_in(KeyIndex(names[0])), own_rows)
            for own_rows, names in zip(rows, (keys, others), strict=True)
        )
        kept = (theirs != NOWHERE) | self.keeps_unjudged
        return _Pairs((rows[0][kept], rows[1][kept]), (mine[kept], theirs[kept]))

    def _refuse_lone(
        self,
        pairs: _Pairs,
        sides: Sequence[Rows],
        sources: Mapping[str, tuple[int, Rows]],
        where: Where,
    ) -> None:
        """A row that `where` leaves out needs no partner."""
        for side, (rows, opened) in enumerate(zip(sides, (self.own, self.truth), strict=True)):
            is_lone = np.zeros(len(rows), dtype=bool)
            is_lone[pairs.rows[side][pairs.rows[1 - side] == NOWHERE]] = True
            own = {
                self.actual.get(name, name): values
                for name, values in where.items()
                if sources[name][0] == side
            }
            if own and is_lone.any():
                is_lone &= np.isin(rows.positions, opened(self.keys, own).positions)
            other = sides[1 - side].header.path
            rows.refuse(is_lone, self.keys[0], f"is not in {other}; each row needs a partner there")

    def _selection(
        self, pairs: _Pairs, sides: Sequence[Rows], sources: Mapping[str, tuple[int, Rows]]
    ) -> Selection:
        own_lines, truth_lines = (
            np.asarray(rows.selection.table.lines)[integers(rows.positions)] for rows in sides
        )
        own_lines, truth_lines = own_lines[pairs.rows[0]], truth_lines[pairs.rows[1]] + SECOND_FILE
        lines = [
            np.where(pairs.rows[side] == NOWHERE, *each)
            for side, each in enumerate(((truth_lines, own_lines), (own_lines, truth_lines)))
        ]
        columns: dict[str, tuple[Callable[[], list[str]], Codes]] = {}
        for name, (side, rows) in sources.items():
            typed = self.actual.get(name, name)
            with rows.together() as report:
                found = (
                    rows.matching(typed)
                    if rows.selection.table.header.is_pattern(typed)
                    else {"*": typed}
                )
                for part, column in found.items():
                    RowChecks(rows.selection, report).numbers(rows.selection.indexes[column])
                    if typed in self.keys and name not in self.actual:
                        read = partial(_keys, sides, typed, pairs.rows)
                    else:
                        at = pairs.rows if name in self.missing else pairs.stand_ins
                        read = partial(_cells, rows, column, at[side], self.missing.get(name, ""))
                    columns[name.replace("*", part)] = read, lines[side]
        table = ColumnTable(
            Header(sides[0].header.line, list(columns), ()),
            lines[0],  # type: ignore[arg-type]
            partial(_called, [read for read, _ in columns.values()]),
            [each for _, each in columns.values()],  # type: ignore[misc]
        )
        table.delimiter = (
            sides[0].selection.table.delimiter
            if sides[0].selection.table.delimiter == ";"
            else None
        )
        selection = Selection.of(table, list(sources), sides[0].header.path)
        return replace(selection, second_path=sides[1].header.path)


def _key_cells(own: Rows, column: str) -> list[str]:
    """The joined case keeps them too, so they are split and hashed only once."""
    return own.once(("cells", column), lambda: own.selection.column(column).cells)


def _names(rows: Rows, cells: list[str]) -> list[str]:
    with rows.together():
        names = tidied(cells)
    # pandas writes whole numbers so, once their column has had a gap.
    if all(name.endswith(".0") for name in names):
        return [name.removesuffix(".0") for name in names]
    return names


def _index(columns: Sequence[list[str]]) -> KeyIndex:
    return KeyIndex(columns[0] if len(columns) == 1 else list(zip(*columns, strict=True)))


def _refuse_repeats(index: KeyIndex, names: Sequence[str], truth: Rows, column: str) -> None:
    with truth.together() as report:
        for row, first in index.repeats():
            report.add(
                truth.line(row, column),
                f"in column {quoted(column)}, {quoted(names[row])} "
                f"is already on line {truth.line(first, column)}; the truth has each once",
            )


def _cells(rows: Rows, column: str, places: Codes, missing: str) -> list[str]:
    return _taken(rows.selection.column(column).cells, places, missing)


def _taken(cells: list[str], places: Codes, missing: str) -> list[str]:
    if len(places) == len(cells) and (places == np.arange(len(cells))).all():
        return cells
    return list(map([*cells, missing].__getitem__, places.tolist()))


def _keys(sides: Sequence[Rows], column: str, places: tuple[Codes, Codes]) -> list[str]:
    own = _taken(_key_cells(sides[0], column), places[0], "")
    if (places[0] != NOWHERE).all():
        return own
    return [
        one or other
        for one, other in zip(own, _cells(sides[1], column, places[1], ""), strict=True)
    ]


def _called(readers: Sequence[Callable[[], list[str]]], index: int) -> list[str]:
    return readers[index]()
