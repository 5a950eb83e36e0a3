"""Any formula of a few counts: its interval from draws of the shares that may lie behind them.

Jeffreys's prior adds two cases in all, so a cell that happens to be empty still has its doubt.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from itertools import product

import numpy as np

from merilo.model.intervals.bootstrap import Distribution, within_reach
from merilo.model.intervals.reweighting import rows_of, simplest, spread, under
from merilo.model.numerics.batches import Draws
from merilo.model.numerics.column import Array, Floats
from merilo.model.numerics.numbers import sure
from merilo.model.pairing import pairing
from merilo.model.quantity import Quantity
from merilo.model.sample import Cells
from merilo.notation.expressions.values import Value

DRAWS = 4000
_PRIOR_CASES = 2


def cells_of(sides: Sequence[Quantity]) -> list[Cells] | None:
    """Those of each side, if every side is a formula of them."""
    cases = [simplest(side)[0] for side in sides]
    found = [None if case.groups else rows_of(case).sample.cells for case in cases]
    cells = [each for each in found if each and each.are_all]
    return cells if len(cells) == len(sides) else None


def dirichlet_interval(
    sides: Sequence[Quantity], cells: Sequence[Cells], z: float, stretch: float
) -> tuple[Value, Value]:
    """To `stretch` it is to take the cases for fewer."""
    level, beyond = within_reach(z)
    truths = [each.sorts.truth() for each in cells]
    joint = np.array(
        [
            sorts
            for sorts in product(*(range(len(each)) for each in truths))
            if len({truth[sort] for truth, sort in zip(truths, sorts, strict=True)}) == 1
        ]
    )
    sums = _sums(sides, cells, joint)
    # The draws follow the cells' order, and exchanging two models should only mirror the interval.
    mirror = np.lexsort(joint.T)
    mirror = mirror[np.argsort(truths[0][joint[mirror, 0]], kind="stable")]
    if sums[0][mirror].tolist() < sums[0].tolist():
        joint, sums = joint[mirror], sums[:, mirror]
    shares = _shares(sums, truths[0][joint[:, 0]], (beyond * stretch) ** 2)
    values = []
    for at, (side, own) in enumerate(zip(sides, cells, strict=True)):
        case, path = simplest(side)
        exact = rows_of(case).sample.exact
        weights = Draws(shares * float(exact.sum()), float(exact.counts.sum()))
        found = under(case, path, weights, own.sorts.subset(joint[:, at]))
        values.append(spread(found.value, DRAWS))
    return Distribution.of(*values).ends(level)


def _sums(sides: Sequence[Quantity], cells: Sequence[Cells], joint: Array) -> Floats:
    """Of the weights in each cell, and of their squares."""
    whole = [side.case for side in sides if side.case]
    codes, places = cells[0].codes, joint[:, 0]
    if len(whole) == 2:
        size = len(cells[1].sorts)
        codes = codes * size + cells[1].codes[pairing(*whole)]
        places = places * size + joint[:, 1]
    weights = rows_of(simplest(sides[0])[0]).sample.exact
    counts, each, size = weights.counts, weights.relative, places.max() + 1
    if each is None:
        sums = [np.bincount(codes, counts, size)] * 2
    else:
        sums = [np.bincount(codes, counts * power, size) for power in (each, each**2)]
    return np.array([[float(sure(total)) for total in line[places]] for line in sums])


def _shares(sums: Floats, truth: Array, shrinking: float) -> Floats:
    totals, squares = sums
    # A case of the prior weighs what those with the same truth do.
    own, own_squares = (np.bincount(truth, each)[truth] for each in sums)
    usual = np.where(own, own_squares, squares.sum()) / np.where(own, own, totals.sum()) * shrinking
    prior = _PRIOR_CASES / len(totals)
    means, variances = totals + prior * usual, squares * shrinking + prior * usual**2
    drawn = _gammas(tuple(float(sure(each)) for each in means**2 / variances)) * (variances / means)
    return np.asarray(drawn / drawn.sum(axis=1, keepdims=True))


@lru_cache(maxsize=16)
def _gammas(shapes: tuple[float, ...]) -> Floats:
    return np.random.RandomState(0).standard_gamma(shapes, (DRAWS, len(shapes)))
