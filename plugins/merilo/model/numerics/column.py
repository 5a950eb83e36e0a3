"""A column of exact numbers, of which a million can be added up in a moment."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import product
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from merilo.notation.expressions.values import Number, exact

Integers: TypeAlias = NDArray[np.int64]
Floats: TypeAlias = NDArray[np.float64]
Flags: TypeAlias = NDArray[np.bool_]
Array: TypeAlias = NDArray[Any]

#: Floats that are closer than this share, or this amount, may be in the wrong order.
_CLOSE, TINY = 1e-14, 1e-280
_RUN, _LIMB = 2**16, 2**21 - 1
_EXPONENT = re.compile(rb"e([^\0]+)")
_AS_SPACES = bytes.maketrans(b"\0", b" ")
#: Integers below this can be subtracted in 64 bits.
ROOM = 2**62


@dataclass(frozen=True, eq=False)
class Column:
    """Number i is `tops[i] / bottoms[codes[i]]`. Decimals have few denominators among them.

    Sums, differences and products of columns are exact, and so are the flags of a comparison.
    """

    #: Of 64 bits if they all fit, and otherwise Python's own integers.
    tops: Array
    codes: Array
    bottoms: tuple[int, ...]

    @classmethod
    def of(cls, numbers: Iterable[Number]) -> Column:
        listed = list(numbers)
        if listed and all(isinstance(each, float) and math.isfinite(each) for each in listed):
            return cls.from_decimals(list(map(str, listed)))
        fractions, codes = list(map(exact, listed)), dict[int, int]()
        places = [codes.setdefault(each.denominator, len(codes)) for each in fractions]
        tops = _packed([each.numerator for each in fractions])
        return cls(tops, np.array(places, dtype=np.int32), tuple(codes))

    @classmethod
    def from_decimals(cls, texts: Sequence[str]) -> Column:
        """The texts are known to be plain decimals, as `Rows.numbers` or `decimals` gives them."""
        step = max(_RUN // (texts[0].count("\0") + 1), 1)
        pieces = [_digits("\0".join(texts[at : at + step])) for at in range(0, len(texts), step)]
        tops, places = map(np.concatenate, zip(*pieces, strict=True))
        return cls(tops, places, tuple(10**power for power in range(int(places.max()) + 1)))

    @classmethod
    def whole(cls, tops: Array, bottom: int = 1) -> Column:
        """Integers or flags, over one denominator."""
        tops = tops if tops.dtype == object else tops.astype(np.int64, copy=False)
        return cls(tops, np.zeros(len(tops), dtype=np.int32), (bottom,))

    @classmethod
    def ratios(cls, tops: Array, bottoms: Array, factor: int = 1) -> Column:
        """Of integers. Adding up many different denominators is quicker as `Quotients`."""
        distinct, codes = np.unique(bottoms, return_inverse=True)
        return cls(tops, codes, tuple(factor * each for each in distinct.tolist()))

    def __len__(self) -> int:
        return len(self.tops)

    def __getitem__(self, row: int) -> Fraction:
        return Fraction(int(self.tops[row]), self.bottoms[self.codes[row]])

    def __abs__(self) -> Column:
        return replace(self, tops=abs(self.tops))

    def __neg__(self) -> Column:
        return replace(self, tops=-self.tops)

    def __add__(self, other: Operand) -> Column:
        return self - -other

    def __sub__(self, operand: Operand) -> Column:
        other = self._beside(operand)
        tops, codes = np.empty(len(self), dtype=np.int64), np.empty(len(self), dtype=np.int32)
        bottoms: dict[int, int] = {}
        for own, theirs, rows in self._pairs(other):
            common = math.lcm(own, theirs)
            part = _times(self.tops[rows], common // own) - _times(
                other.tops[rows], common // theirs
            )
            part = part if part.dtype == object or _largest(part) < ROOM else part.astype(object)
            tops = tops.astype(np.result_type(tops, part), copy=False)
            tops[rows], codes[rows] = part, bottoms.setdefault(common, len(bottoms))
        return Column(tops, codes, tuple(bottoms))

    def __mul__(self, operand: Operand) -> Column:
        other, codes = self._beside(operand), np.empty(len(self), dtype=np.int32)
        bottoms: dict[int, int] = {}
        for own, theirs, rows in self._pairs(other):
            codes[rows] = bottoms.setdefault(own * theirs, len(bottoms))
        fits = _largest(self.tops) * _largest(other.tops) < ROOM
        tops = (self.tops if fits else self.tops.astype(object)) * other.tops
        return Column(tops, codes, tuple(bottoms))

    __radd__, __rmul__ = __add__, __mul__

    def __rsub__(self, other: Operand) -> Column:
        return -self + other

    def __truediv__(self, other: Operand) -> Quotients:
        return Quotients(self, self._beside(other))

    def __lt__(self, other: Operand) -> Flags:
        return self.compared(other) < 0

    def __le__(self, other: Operand) -> Flags:
        return self.compared(other) <= 0

    def __gt__(self, other: Operand) -> Flags:
        return self.compared(other) > 0

    def __ge__(self, other: Operand) -> Flags:
        return self.compared(other) >= 0

    def compared(self, operand: Operand) -> Integers:
        """For each row, 1 if this column is the higher, -1 if the other is, and 0 in a tie."""
        other = operand if isinstance(operand, Column) else Column.of([operand])
        signs = np.where(self.floats > other.floats, 1, -1)
        doubtful = np.flatnonzero(_are_close(self.floats, other.floats))
        theirs = operand.take(doubtful) if isinstance(operand, Column) else operand
        signs[doubtful] = np.sign((self.take(doubtful) - theirs).tops)
        return signs

    def take(self, rows: Array | slice) -> Column:
        return Column(self.tops[rows], self.codes[rows], self.bottoms)

    @cached_property
    def floats(self) -> Floats:
        """Right but for their last bit or two."""
        try:
            return np.asarray(self.tops.astype(float) / np.array(self.bottoms, float)[self.codes])
        except OverflowError:
            return self.nearest_floats

    @cached_property
    def nearest_floats(self) -> Floats:
        """Slower to find, but equal for equal numbers, however they were written."""
        if max(_largest(self.tops), *self.bottoms) < 2**53 and self.tops.dtype != object:
            return self.floats
        floats = np.empty(len(self))
        for code, rows in _groups(self.codes):
            floats[rows] = _quotients(self.tops[rows].tolist(), self.bottoms[code])
        return floats

    @property
    def ranks(self) -> Integers:
        """The place of each number among the distinct ones, from the lowest up."""
        return self._sorted[0]

    @cached_property
    def distinct(self) -> Column:
        """Each number once, from the lowest up."""
        return self.take(self._sorted[1])

    def nth(self, place: int) -> Fraction:
        """The number that would stand at this place, from 0, if they were sorted."""
        near = np.partition(self.floats, place)[place]
        is_close = _are_close(self.floats, near)
        close, below = self.take(is_close), np.count_nonzero((self.floats < near) & ~is_close)
        return close.distinct[int(np.sort(close.ranks)[place - below])]

    def ends(self) -> tuple[Fraction, Fraction]:
        lowest, highest = (
            self.take(_are_close(self.floats, end)).distinct
            for end in (self.floats.min(), self.floats.max())
        )
        return lowest[0], highest[-1]

    def log(self, plus: int = 0) -> Floats:
        """The natural logarithm of each number, or of 1 `plus` it, to fourteen digits."""
        with np.errstate(divide="ignore", invalid="ignore"):
            logs: Floats = np.log1p(self.floats) if plus else np.log(self.floats)
        # Beside 1 a float has lost the digits that matter, and beside 0 it may have lost all.
        near = np.flatnonzero(abs(self.floats + (1 if plus else -1)) < 1 / 16)
        moved = self.take(near) + (1 if plus else -1)
        logs[near] = moved.log() if plus and len(near) else np.log1p(moved.floats)
        for row in () if plus else np.flatnonzero((self.floats < TINY) & (self.tops > 0)).tolist():
            logs[row] = math.log(self[row].numerator) - math.log(self[row].denominator)
        return logs

    def total(self, times: Column | None = None) -> Fraction:
        """The sum of its numbers, or of their products with another column's."""
        sums: dict[int, int] = {}
        if times is None:
            for code, rows in self._by_code:
                bottom = self.bottoms[code]
                sums[bottom] = sums.get(bottom, 0) + _sum(self.tops[rows])
        else:
            for own, theirs, rows in self._pairs(times):
                part = _sum_of_products(self.tops[rows], times.tops[rows])
                sums[own * theirs] = sums.get(own * theirs, 0) + part
        return sum((Fraction(top, bottom) for bottom, top in sums.items()), Fraction(0))

    def means(self, groups: Array) -> Column:
        """Of the numbers in each group. The groups are numbered from 0, and none is empty."""
        common, sizes = math.lcm(*self.bottoms), np.bincount(groups)
        fits = (_largest(self.tops) + 1) * common * int(sizes.max()) < ROOM
        factors = np.array([common // each for each in self.bottoms], np.int64 if fits else object)
        sums = np.zeros(len(sizes), factors.dtype)
        np.add.at(sums, groups, self.tops.astype(factors.dtype) * factors[self.codes])
        return Column.ratios(sums, sizes, common)

    @cached_property
    def _sorted(self) -> tuple[Integers, Array]:
        """The ranks, and a row that has each."""
        order = np.argsort(self.floats)
        floats = self.floats[order]
        is_new = np.append(True, ~_are_close(floats[1:], floats[:-1]))
        close = np.flatnonzero(~is_new)
        these, those = self.take(order[close]), self.take(order[close - 1])
        if len(unlike := close[(these.tops != those.tops) | (these.codes != those.codes)]):
            # One float written in several ways, as 0.5 and 0.50, or numbers too close for floats.
            run = np.cumsum(is_new)
            doubtful = np.flatnonzero(np.isin(run, run[unlike]))
            places = self.take(order[doubtful])._places()
            within = np.argsort(places, kind="stable")
            order[doubtful] = order[doubtful[within]]
            is_new[doubtful] = np.diff(places[within], prepend=-1) != 0
        ranks = np.empty_like(order)
        ranks[order] = np.cumsum(is_new) - 1
        return ranks, order[is_new].astype(np.int32)

    @cached_property
    def _by_code(self) -> list[tuple[int, Array | slice]]:
        return list(_groups(self.codes))

    def _beside(self, other: Operand) -> Column:
        if isinstance(other, Column):
            return other
        return Column.of([other]).take(np.zeros(len(self), dtype=np.intp))

    def _pairs(self, other: Column) -> Iterator[tuple[int, int, Array | slice]]:
        """Two denominators, and rows that have them."""
        if other.codes is self.codes:
            yield from ((self.bottoms[at], other.bottoms[at], rows) for at, rows in self._by_code)
            return
        for pair, rows in _groups(self.codes.astype(np.int64) * len(other.bottoms) + other.codes):
            own, theirs = divmod(pair, len(other.bottoms))
            yield self.bottoms[own], other.bottoms[theirs], rows

    def _places(self) -> Integers:
        pairs = list(zip(self.tops.tolist(), self.codes.tolist(), strict=True))
        values = {pair: Fraction(pair[0], self.bottoms[pair[1]]) for pair in set(pairs)}
        place = {value: at for at, value in enumerate(sorted(set(values.values())))}
        by_pair = {pair: place[value] for pair, value in values.items()}
        return np.fromiter(map(by_pair.__getitem__, pairs), np.int64, len(pairs))


Operand: TypeAlias = Column | Fraction | int


@dataclass(frozen=True, eq=False)
class Quotients:
    """One column over another, left undivided: nearly every row has a denominator of its own."""

    top: Column
    bottom: Column

    def __len__(self) -> int:
        return len(self.top)

    def __getitem__(self, row: int) -> Fraction:
        return self.top[row] / self.bottom[row]

    def take(self, rows: Array | slice) -> Quotients:
        return Quotients(self.top.take(rows), self.bottom.take(rows))

    @cached_property
    def floats(self) -> Floats:
        """Zero where the denominator is."""
        floats, is_usual = np.zeros(len(self)), abs(self.bottom.floats) > math.sqrt(TINY)
        np.divide(self.top.floats, self.bottom.floats, out=floats, where=is_usual)
        for row in np.flatnonzero(~is_usual & (self.bottom.tops != 0)).tolist():
            [floats[row]] = _quotients([self[row].numerator], self[row].denominator)
        return floats


def _digits(text: str) -> tuple[Array, Array]:
    """Each decimal as an integer, and how many of its digits follow the point."""
    # The pieces are the text up to an exponent, that exponent, and so on.
    pieces = _EXPONENT.split(f"{text}\0".encode("ascii").replace(b"E", b"e"))
    plain = b"".join(pieces[::2])
    characters = np.frombuffer(plain, dtype=np.uint8)
    marks = np.flatnonzero(characters < ord("0"))
    ends, points = (marks[characters[marks] == mark] for mark in b"\0.")
    places = np.zeros(len(ends), dtype=np.int64)
    pointed = slice(None) if len(points) == len(ends) else ends.searchsorted(points)
    places[pointed] = ends[pointed] - points - 1
    if exponents := list(map(int, pieces[1::2])):
        places[ends.searchsorted(np.cumsum(list(map(len, pieces[:-1:2]))))] -= exponents
    digits = plain.translate(_AS_SPACES, b".")
    # An integer that is too long is read as the largest that there is.
    tops = np.fromstring(digits, dtype=np.int64, sep=" ")
    if places.min() < 0 or abs(tops.astype(float)).max() >= ROOM:
        pairs = zip(digits.split(), places.tolist(), strict=True)
        tops = _packed([int(top) * 10 ** max(-place, 0) for top, place in pairs])
    return tops, places.clip(0).astype(np.int32)


def _limbs(tops: Array) -> dict[int, Array]:
    """Pieces, by the place of their lowest bit, of which a run's products fit in 64 bits."""
    if tops.dtype == object or _largest(tops) <= _LIMB:
        return {0: tops}
    return {0: tops & _LIMB, 21: tops >> 21 & _LIMB, 42: tops >> 42}


def _sum(tops: Array) -> int:
    return sum(int(limb.sum()) << place for place, limb in _limbs(tops).items())


def _sum_of_products(left: Array, right: Array) -> int:
    pairs = product(_limbs(left).items(), _limbs(right).items())
    return sum(int(first @ second) << (one + other) for (one, first), (other, second) in pairs)


def _largest(tops: Array) -> int:
    return max(int(tops.max(initial=0)), -int(tops.min(initial=0)))


def _packed(tops: list[int]) -> Array:
    fits = max(map(abs, tops), default=0) < ROOM
    return np.array(tops, dtype=np.int64 if fits else object)


def _times(tops: Array, factor: int) -> Array:
    fits = tops.dtype != object and (_largest(tops) + 1) * factor < ROOM
    return np.asarray((tops if fits else tops.astype(object)) * factor)


def _quotients(tops: list[int], bottom: int) -> list[float]:
    limit = bottom * 10**308
    return [top / bottom if abs(top) < limit else 1e308 * (top // abs(top)) for top in tops]


def _groups(codes: Array) -> Iterator[tuple[int, Array | slice]]:
    """Each code with its rows, in runs that are short enough to hold as Python's integers."""
    for start in range(0, len(codes), _RUN):
        run = codes[start : start + _RUN]
        if run.min() == run.max():
            yield int(run[0]), slice(start, start + _RUN)
            continue
        # NumPy sorts short integers by counting them.
        run = run.astype(np.min_scalar_type(run.max()))
        order = np.argsort(run, kind="stable")
        for rows in np.split(order + start, np.flatnonzero(np.diff(run[order])) + 1):
            yield int(codes[rows[0]]), rows


def _are_close(first: Floats, second: Floats) -> Flags:
    with np.errstate(over="ignore"):
        return np.asarray(abs(first - second) <= _CLOSE * abs(second) + TINY)
