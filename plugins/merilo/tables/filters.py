"""Which rows `where` keeps."""

from __future__ import annotations

import operator
import re
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from typing import Any

from merilo.faults import quoted
from merilo.tables.categories import spellings_of
from merilo.tables.missing import is_missing
from merilo.tables.number_columns import as_number, plain_decimals
from merilo.tables.selection import CellColumn
from merilo.tables.text import tidy

COMPARISON = re.compile(r"(>=|<=|!=|[<>≥≤≠])\s*(.*)", re.DOTALL)
_UNEQUAL = ("!=", "≠")
_ORDERS: dict[str, Callable[[Any, Any], bool]] = {
    **dict.fromkeys((">=", "≥"), operator.ge),
    **dict.fromkeys(("<=", "≤"), operator.le),
    ">": operator.gt,
    "<": operator.lt,
}
_DATE = re.compile(r"[0-9]{4}-[0-9]{2}(?:-[0-9]{2}(?:[ T][0-9]{2}:[0-9]{2}(?::[0-9.]+)?Z?)?)?")


class Filter:
    """A cell must be one of the plain values, if there are any, and pass every comparison."""

    def __init__(self, column: CellColumn, wanted: Sequence[str], usual_mark: str) -> None:
        self.column, self._usual_mark = column, usual_mark
        spellings = column.spellings
        # A class such as >50K is a value, with or without a space after its sign.
        written = {"".join(text.casefold().split()): text for text in spellings}
        values, excluded, self._bounds = [], [], []
        for typed in wanted:
            parts = COMPARISON.fullmatch(typed)
            if not parts:
                values.append(typed)
            elif cell := written.get("".join(typed.casefold().split())):
                values.append(cell)
            elif parts[1] in _UNEQUAL:
                excluded.append(parts[2])
            else:
                self._bounds.append((_ORDERS[parts[1]], parts[2]))
        #: The texts that pass, as far as is known without putting them in order.
        self.passing = spellings_of(values, column.name, spellings) if values else set(spellings)
        if excluded:
            self.passing -= spellings_of(excluded, column.name, spellings)

    def compare(self, cells: Iterable[str]) -> dict[str, str]:
        """Drops those that are out of bounds, and says why any cannot be compared."""
        texts = list(set(cells)) if self._bounds else []
        faults: dict[str, str] = {}
        for holds, bound in self._bounds:
            places, limit = self._places(texts, bound, faults)
            self.passing -= {text for text, place in places.items() if not holds(place, limit)}
        for text in filter(is_missing, faults):
            exclusion = quoted(f"!= {tidy(text)}")
            faults[text] = (
                f"the value is missing, so it cannot be compared; fill it in, "
                f"or leave such rows out by adding {exclusion} to 'where'"
            )
        return faults

    def _places(
        self, texts: list[str], bound: str, faults: dict[str, str]
    ) -> tuple[dict[str, Any], Any]:
        if _DATE.fullmatch(bound):
            dates = {text: tidy(text) for text in texts if _DATE.fullmatch(tidy(text))}
            others = (text for text in texts if text not in dates)
            faults |= {text: f"{quoted(text)} is not a date such as 2024-12-31" for text in others}
            # Any hour of a day is on that day.
            size = len(bound)
            places = {text: date[:size].replace("T", " ") for text, date in dates.items()}
            return places, bound.replace("T", " ")
        (limit,), wrong = plain_decimals([bound], ".")
        if wrong:
            raise ValueError(
                wrong[bound]
                if as_number(bound) is not None
                else f"'where' compares with a number, or a date such as 2024-12-31, not with "
                f"{quoted(bound)}; no row has that text in column {quoted(self.column.name)}"
            )
        numbers, wrong = plain_decimals(texts, self._usual_mark)
        faults |= wrong
        pairs = zip(texts, numbers, strict=True)
        return {text: Decimal(each) for text, each in pairs if text not in wrong}, Decimal(limit)
