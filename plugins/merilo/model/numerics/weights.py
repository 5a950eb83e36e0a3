"""How much each row counts. A metric asks its weights for sums, and so is written once.

Exact weights give the value. A user's weights, a group and a batch of resamples are only others.
"""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, reduce
from operator import mul
from typing import Any, Self, TypeAlias

import numpy as np

from merilo.model.numerics.column import ROOM, TINY, Array, Column, Flags, Floats, Quotients
from merilo.model.numerics.numbers import Result, quotient, sure, undefined_where
from merilo.notation.expressions.values import Infinite, Ratio, Reason, Undefined

#: A number for each row. An array of integers or flags is exact, and one of floats is not.
Terms: TypeAlias = Column | Quotients | Array
#: From the weight of two sorts of row at a rank, and at or above it, to a fraction's two parts.
RankTerm: TypeAlias = Callable[[Any, Any, Any, Any], tuple[Any, Any]]
#: From the weight that has each code, in a line for each, to sums over those lines.
TallyFormula: TypeAlias = Callable[[Array], Sequence[Array]]

#: Past so many quotients, the common denominator of a sum has thousands of digits.
_MOST_EXACT_QUOTIENTS = 1000
#: Past so many rows, weights with many digits are too slow in Python's integers.
_MOST_LONG_ROWS = 20_000
_KEPT_DIGITS = 45


class Weights(ABC):
    @abstractmethod
    def sum(self, *factors: Terms) -> Result:
        """Over the rows, of the weight times these factors. With none, the total weight."""

    @abstractmethod
    def take(self, rows: Array) -> Self:
        """Of these rows alone, in this order."""

    @abstractmethod
    def among(self, flags: Flags) -> Self:
        """The other rows count for nothing."""

    @abstractmethod
    def along(self, places: Array, is_first: Flags, term: RankTerm, degree: int = 1) -> Result:
        """The sum of a term over the places, from 0 up. It grows as this power of the weights."""

    @abstractmethod
    def quantile(self, column: Column, share: Fraction) -> Result:
        """Between equal weights it interpolates. Otherwise it is the number that passes the share,
        or the mean of two where the share falls exactly between them."""

    @abstractmethod
    def of_tallies(self, codes: Array, size: int, formula: TallyFormula) -> list[Result]:
        """For what ranks its rows, and so `jumps`. Its numbers are known but for a common scale."""

    @abstractmethod
    def of_one_case(self) -> Result:
        """The mean weight of a case: one, unless the user gave weights."""

    def totals(self, codes: Array, size: int) -> Callable[[int], Result]:
        """The total weight of the rows that have a code."""
        return lambda code: self.sum(codes == code)

    def mean(self, *factors: Terms) -> Result:
        return quotient(self.sum(*factors), self.sum(), Reason.NO_CASES)

    def share(self, flags: Flags) -> Ratio:
        """A metric that returns it gets the intervals and the test of a proportion."""
        return Ratio(self.sum(flags), self.sum())

    def variation(self, column: Column) -> Result:
        """The sum of the squared distances from the mean."""
        # Measured from one of the numbers, floats keep the differences of large ones.
        offsets = column - column[0]
        squares, total = self.sum(offsets, offsets), self.sum(offsets)
        found = squares - total * total / self.sum()
        return found * (found > squares * 1e-12)

    def unless_any(self, flags: Flags, number: Callable[[], Result], why: Undefined) -> Result:
        """The number, unless one of the flagged rows has weight."""
        return undefined_where(self.sum(flags) > 0, number, why) if flags.any() else number()


@dataclass(frozen=True, eq=False)
class Exact(Weights):
    """Sums are exact, but for logarithms and where the comments below say otherwise."""

    size: int
    #: How many equal rows each stands for. None is one each.
    repeats: Array | None = None
    #: The user's weights.
    importance: Column | None = None

    def take(self, rows: Array) -> Exact:
        repeats = None if self.repeats is None else self.repeats[rows]
        return Exact(len(rows), repeats, self.importance and self.importance.take(rows))

    def among(self, flags: Flags) -> Exact:
        return self if flags.all() else replace(self, repeats=self.counts * flags)

    @cached_property
    def counts(self) -> Array:
        """Of the rows that have any weight."""
        counts = np.ones(self.size, dtype=np.int64) if self.repeats is None else self.repeats
        return counts * (self.importance.tops != 0) if self.importance else counts

    @cached_property
    def relative(self) -> Floats | None:
        """The user's weights as shares of the largest, unless they are all alike."""
        given = self.importance.floats[self.counts > 0] if self.importance else ()
        if self.importance is None or not len(given) or np.ptp(given) <= 1e-14 * np.max(given):
            return None
        # In 40 bits, weights that are ten times others give the same shares.
        mantissas, exponents = np.frexp(self.importance.floats / np.max(given))
        return np.asarray(np.ldexp(np.round(mantissas * 2**40), exponents - 40))

    def sum(self, *factors: Terms) -> Result:
        if any(_is_inexact(each) for each in factors):
            return self._in_floats(factors)
        if factors and isinstance(factors[0], Quotients):
            return self._of_quotients(factors[0], factors[1:])
        if self._amounts.dtype == float or (
            self.importance and self.size > _MOST_LONG_ROWS and len(factors) > 1
        ):
            # Three long numbers multiplied in every row would take seconds.
            return self._in_floats(factors)
        if not factors:
            return self._total
        columns = [*map(_column, factors), *([] if self._are_ones else [self._column])]
        return reduce(mul, columns[1:]).total(columns[0]) if columns[1:] else columns[0].total()

    def totals(self, codes: Array, size: int) -> Callable[[int], Result]:
        sums = self.tally(codes, size)
        return lambda code: self.number(sums[code])

    def of_tallies(self, codes: Array, size: int, formula: TallyFormula) -> list[Result]:
        tallies = self.tally(codes, size)
        if tallies.dtype == float:
            return [sure(each[0]) for each in formula(tallies[:, None] / tallies.sum())]
        return [Fraction(each[0]) for each in formula(tallies.astype(object)[:, None])]

    def of_one_case(self) -> Result:
        return self.sum() / max(int(self.counts.sum()), 1)

    def tally(self, codes: Array, size: int) -> Array:
        """The weight that has each code, in a unit that `number` knows."""
        if self._are_ones:
            return np.bincount(codes, minlength=size)
        sums = np.zeros(size, dtype=self._amounts.dtype)
        np.add.at(sums, codes, self._amounts)
        return sums

    def by_place(self, places: Array, is_first: Flags) -> Array:
        """The tallies of the first sort of row at each place, and those of the second."""
        size = int(places.max()) + 1
        return self.tally(places + size * ~is_first, 2 * size).reshape(2, size)

    def number(self, tallied: Any) -> Fraction:
        whole = sure(tallied) if isinstance(tallied, float) else Fraction(int(tallied))
        return whole if self._scale == 1 else whole / self._scale

    def along(self, places: Array, is_first: Flags, term: RankTerm, degree: int = 1) -> Result:
        at = self.by_place(places, is_first)
        if at.dtype == np.int64 and 4 * int(at.max()) * int(at.sum()) >= ROOM:
            at = at.astype(object if at.shape[1] <= _MOST_LONG_ROWS else float)
        first, second = at
        tops, bottoms = term(first, second, np.cumsum(first), np.cumsum(second))
        kept, scale = np.flatnonzero(tops), self._scale**degree
        if at.dtype == float:
            tops, bottoms = np.broadcast_arrays(tops, bottoms)
            return sure(math.fsum((tops[kept] / bottoms[kept]).tolist())) / scale
        if not np.ndim(bottoms):
            return Column.whole(tops).total() / (int(bottoms) * scale)
        quotients = Column.whole(tops[kept]) / Column.whole(bottoms[kept])
        return Exact(len(kept))._of_quotients(quotients, (), Fraction(int(first.sum()))) / scale

    def quantile(self, column: Column, share: Fraction) -> Result:
        if self._are_ones and self.size:
            below, part = divmod(share * (self.size - 1), 1)
            low = column.nth(below)
            return low + part * (column.nth(below + 1) - low) if part else low
        is_even = self.relative is None
        weights = Exact(self.size, self.counts) if is_even else self
        reached = np.cumsum(weights.tally(column.ranks, len(column.distinct)))
        if not (total := Fraction(reached.item(-1))):
            return Undefined(Reason.NO_CASES)

        def passing(amount: Fraction | int, *, or_reaching: bool = False) -> Fraction:
            is_reached = (or_reaching and amount > 0) or amount >= total
            whole = math.ceil(amount) if is_reached else math.floor(amount)
            target = float(amount) if reached.dtype == float else whole
            place = np.searchsorted(reached, target, "left" if is_reached else "right")
            return column.distinct[int(place)]

        if not is_even:
            return (passing(share * total, or_reaching=True) + passing(share * total)) / 2
        below, part = divmod(share * (total - 1), 1)
        return passing(below) + part * (passing(below + 1) - passing(below))

    def variation(self, column: Column) -> Result:
        if self.importance and self.size > _MOST_LONG_ROWS:
            return super().variation(column)
        return self.sum(column, column) - self.sum(column) ** 2 / self.sum()

    @property
    def _are_ones(self) -> bool:
        return self.repeats is None and self.importance is None

    @cached_property
    def _scale(self) -> int:
        """The denominator of the amounts."""
        if self.importance is None:
            return 1
        used = np.flatnonzero(np.bincount(self.importance.codes)).tolist()
        return math.lcm(*(self.importance.bottoms[code] for code in used))

    @cached_property
    def _amounts(self) -> Array:
        """Whole numbers, unless many rows have so many digits that 64 bits cannot add them up."""
        if self.importance is None:
            return self.counts
        given, total = self.importance, Fraction(float(self.importance.floats @ self.counts))
        factors = [self._scale // bottom for bottom in given.bottoms]
        if max(total, Fraction(1)) * self._scale < ROOM:
            return np.asarray(given.tops * np.array(factors)[given.codes] * self.counts, np.int64)
        if self.size > _MOST_LONG_ROWS and total * self._scale < 1 / math.sqrt(TINY):
            return np.asarray(given.floats * self.counts * float(self._scale))
        return np.asarray(np.array(factors, dtype=object)[given.codes] * given.tops * self.counts)

    @cached_property
    def _column(self) -> Column:
        return Column.whole(self._amounts, self._scale)

    @cached_property
    def _total(self) -> Fraction:
        return Fraction(self.size) if self._are_ones else self.number(self._amounts.sum())

    def _in_floats(self, factors: tuple[Terms, ...]) -> Result:
        amounts = self.counts * self.importance.floats if self.importance else self.counts
        terms = weighted_terms(amounts, factors)
        # Added in order, the terms give the same digits however the rows stand.
        total = float(np.sort(terms).sum())
        if math.isinf(total):
            return Infinite(1 if total > 0 else -1)
        return sure(total, 15) if self.importance else Fraction(total)

    def _of_quotients(
        self, quotients: Quotients, others: tuple[Terms, ...], whole: Fraction | None = None
    ) -> Result:
        """Many are added in floats, and again exactly if their mean may be a short decimal."""
        if self.size > _MOST_EXACT_QUOTIENTS:
            estimate = self._in_floats((quotients, *others))
            if self._amounts.dtype == float or not _may_be_short(estimate, whole or self._total):
                return estimate
        tops = reduce(mul, map(_column, others), quotients.top * self._column)
        terms = (tops[row] / quotients.bottom[row] for row in np.flatnonzero(tops.tops).tolist())
        if self.size <= _MOST_EXACT_QUOTIENTS:
            return sum(terms, Fraction(0))
        # Rounding off the last digits restores any result that is a short decimal.
        scale = 10 ** (_KEPT_DIGITS + 10)
        digits = sum(term.numerator * scale // term.denominator for term in terms)
        return round(Fraction(digits, scale), _KEPT_DIGITS)


def weighted_terms(amounts: Array, factors: tuple[Terms, ...]) -> Floats:
    """A row without weight adds nothing, even where its term is infinite or has no value."""
    with np.errstate(invalid="ignore", over="ignore"):
        terms = reduce(mul, (getattr(each, "floats", each) for each in factors), amounts * 1.0)
    return np.where(amounts, terms, 0)


def _is_inexact(terms: Terms) -> bool:
    return isinstance(terms, np.ndarray) and terms.dtype == float


def _column(terms: Terms) -> Column:
    if isinstance(terms, Quotients):
        raise TypeError("quotients come first among the factors of a sum")
    return terms if isinstance(terms, Column) else Column.whole(terms)


def _may_be_short(estimate: Result, whole: Fraction) -> bool:
    """Whether rounding, or a comparison with a typed number, could need the exact value."""
    if not isinstance(estimate, Fraction) or not whole:
        return True
    mean = float(estimate / whole)
    return abs(mean) < TINY or math.isclose(mean, float(f"{mean:.11e}"), rel_tol=1e-14)
