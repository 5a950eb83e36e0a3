"""Finds keys that repeat, and one table's keys among another's."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Iterator

import numpy as np
from numpy.typing import NDArray

#: The place of a key that is not there.
NOWHERE = -1


class KeyIndex:
    """With a million keys, sorting their hashes is several times as quick as a dictionary."""

    def __init__(self, keys: Collection[Hashable]) -> None:
        self._keys = np.fromiter(keys, object, len(keys))
        hashes = np.fromiter(map(hash, keys), np.int64, len(keys))
        self._order = hashes.argsort()
        self._hashes = hashes[self._order]

    def repeats(self) -> Iterator[tuple[int, int]]:
        """Each row whose key stood before, with the first row that had it."""
        alike = np.flatnonzero(self._hashes[1:] == self._hashes[:-1])
        firsts: dict[Hashable, int] = {}
        for row in np.union1d(self._order[alike], self._order[alike + 1]).tolist():
            if (first := firsts.setdefault(self._keys[row], row)) != row:
                yield row, first

    def places_in(self, other: KeyIndex) -> NDArray[np.intp]:
        """For each key, a row of the other that has it, or NOWHERE. The other has some keys."""
        near = other._hashes.searchsorted(self._hashes).clip(max=len(other._hashes) - 1)
        places = np.empty_like(self._order)
        places[self._order] = np.where(
            other._hashes[near] == self._hashes, other._order[near], NOWHERE
        )
        # Two keys can have one hash.
        for row in np.flatnonzero((places != NOWHERE) & (self._keys != other._keys[places])):
            twins = (at for at, key in enumerate(other._keys) if key == self._keys[row])
            places[row] = next(twins, NOWHERE)
        return places
