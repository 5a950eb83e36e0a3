"""Many weightings at once, in floats: the bootstrap's draws, and each row left out in turn."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np

from merilo.model.numerics.column import Array, Column, Flags, Floats
from merilo.model.numerics.numbers import Result, batch
from merilo.model.numerics.weights import RankTerm, TallyFormula, Terms, Weights, weighted_terms

#: A quantile needs enough rows that some lie beyond it in all but this share of test sets.
_UNREACHED = 0.025


@dataclass(frozen=True, eq=False)
class Draws(Weights):
    #: A line for each weighting, and a column for each row.
    amounts: Floats
    #: How many cases there are.
    cases: float = math.inf

    def sum(self, *factors: Terms) -> Result:
        # Not a matrix product, whose last digits depend on the processor.
        return batch(weighted_terms(self.amounts, factors).sum(axis=1))

    def take(self, rows: Array) -> Draws:
        return Draws(self.amounts[:, rows], self.cases * len(rows) / self.amounts.shape[1])

    def among(self, flags: Flags) -> Draws:
        return Draws(self.amounts * flags, self.cases * float(flags.mean()))

    def totals(self, codes: Array, size: int) -> Callable[[int], Result]:
        sums = self._tally(codes, size)
        return lambda code: batch(sums[:, code])

    def along(self, places: Array, is_first: Flags, term: RankTerm, degree: int = 1) -> Result:
        at = self._tally(2 * places + ~is_first, 2 * int(places.max()) + 2)
        first, second = at[:, ::2].T, at[:, 1::2].T
        tops, bottoms = term(first, second, first.cumsum(axis=0), second.cumsum(axis=0))
        return batch((tops / np.where(bottoms, bottoms, 1)).sum(axis=0))

    def quantile(self, column: Column, share: Fraction) -> Result:
        reached = self._tally(column.ranks, len(column.distinct)).cumsum(axis=1)
        target, last = float(share) * reached[:, -1:], len(column.distinct) - 1
        places = (
            (reached < target * (1 + slack)).sum(axis=1).clip(0, last) for slack in (-1e-12, 1e-12)
        )
        found = sum(column.distinct.floats[each] for each in places) / 2
        is_too_few = float(max(share, 1 - share)) ** self.cases > _UNREACHED
        return batch(np.where((reached[:, -1] > 0) & (not is_too_few), found, math.nan))

    def of_tallies(self, codes: Array, size: int, formula: TallyFormula) -> list[Result]:
        return list(map(batch, formula(self._tally(codes, size).T)))

    def of_one_case(self) -> Result:
        return self.sum() / self.cases

    def _tally(self, codes: Array, size: int) -> Floats:
        lines = len(self.amounts)
        places = codes + size * np.arange(lines)[:, None]
        sums = np.bincount(places.ravel(), self.amounts.ravel(), lines * size)
        return np.asarray(sums, dtype=np.float64).reshape(lines, size)


@dataclass(frozen=True, eq=False)
class LeftOut(Weights):
    """A weighting for each row, which lacks one copy of it. All of them cost one pass."""

    amounts: Floats
    #: The weight of one copy.
    removed: Floats
    #: Which weighting lacks each row, and how many there are. A group has only some of the rows.
    weightings: Array
    count: int

    @classmethod
    def each(cls, amounts: Array, removed: Array) -> LeftOut:
        return cls(amounts, removed, np.arange(len(amounts)), len(amounts))

    def sum(self, *factors: Terms) -> Result:
        if not factors:
            return self._total
        whole, parts = (weighted_terms(each, factors) for each in (self.amounts, self.removed))
        return self._less(whole.sum(), parts)

    def take(self, rows: Array) -> LeftOut:
        return LeftOut(self.amounts[rows], self.removed[rows], self.weightings[rows], self.count)

    def among(self, flags: Flags) -> LeftOut:
        return LeftOut(self.amounts * flags, self.removed * flags, self.weightings, self.count)

    def along(self, places: Array, is_first: Flags, term: RankTerm, degree: int = 1) -> Result:
        """To the first order. A row's weight is in its own term, and in those of later places."""
        at = np.bincount(2 * places + ~is_first, self.amounts, 2 * int(places.max()) + 2)
        given = [at[::2], at[1::2], at[::2].cumsum(), at[1::2].cumsum()]
        step = 1e-20 * self.removed.max()

        def terms(nudged: int) -> Array:
            # An imaginary step gives a derivative without the digits that a subtraction loses.
            tops, bottoms = term(
                *(each + 1j * step if i == nudged else each for i, each in enumerate(given))
            )
            return np.asarray(tops / np.where(np.real(bottoms), bottoms, 1))

        first, second = (
            terms(own).imag + terms(own + 2).imag[::-1].cumsum()[::-1] for own in (0, 1)
        )
        slopes = np.where(is_first, first[places], second[places]) / step
        return self._less(terms(-1).real.sum(), slopes * self.removed)

    def quantile(self, column: Column, share: Fraction) -> Result:
        """One row tells nothing about a quantile, so a metric that takes one says `jumps`."""
        return batch(np.full(self.count, math.nan))

    def of_tallies(self, codes: Array, size: int, formula: TallyFormula) -> list[Result]:
        return [batch(np.full(self.count, math.nan)) for _ in formula(np.ones((size, 1)))]

    def of_one_case(self) -> Result:
        is_there = self.removed > 0
        copies = (self.amounts[is_there] / self.removed[is_there]).sum()
        return batch(np.full(self.count, self.amounts.sum() / max(copies, 1)))

    @cached_property
    def _total(self) -> Result:
        return self._less(self.amounts.sum(), self.removed)

    def _less(self, whole: float, parts: Floats) -> Result:
        rest = np.full(self.count, whole)
        with np.errstate(invalid="ignore"):
            rest[self.weightings] -= parts
            # What is left when the only row goes is nothing, and not a rounding error.
            return batch(np.where(abs(rest) < 1e-14 * abs(whole), 0, rest))
