"""The distinct scores of a set of cases, in order, with the counts at each."""

from __future__ import annotations

from bisect import bisect_left
from fractions import Fraction

import numpy as np

from merilo.kinds.counts.cells import Counts
from merilo.model.numerics.column import Array, Column
from merilo.model.numerics.weights import Exact

_LARGEST = Fraction(10**308)


class SortedScores:
    """Scores are numbered from the highest. `tp[k]` and `fp[k]` tally the cases of the first k."""

    def __init__(self, scores: Column, tallies: Array, weights: Exact) -> None:
        """`tallies` has the weight of the positives at each score, and that of the negatives."""
        has_weight = np.logical_or(*tallies)
        kept = slice(None) if has_weight.all() else has_weight
        self.scores, self._number = scores.take(kept), weights.number
        self.tp, self.fp = (np.append(0, np.cumsum(each[kept])) for each in tallies)
        self._counts: dict[int, Counts] = {}
        self._rising = self.scores.floats[::-1].copy()

    def __len__(self) -> int:
        return len(self.scores)

    def counts(self, flagged: int) -> Counts:
        """Where so many of the distinct scores are predicted positive."""
        if flagged not in self._counts:
            tp, fp, positives, negatives = (
                self._number(each[at]) for at in (flagged, -1) for each in (self.tp, self.fp)
            )
            self._counts[flagged] = Counts.of(tp=tp, fp=fp, fn=positives - tp, tn=negatives - fp)
        return self._counts[flagged]

    def in_floats(self, tallies: Array) -> Array:
        return np.asarray(tallies.astype(float) * float(self._number(1)))

    def count_from(self, threshold: Fraction) -> int:
        """How many distinct scores are at least `threshold`. Floats narrow the search."""
        near = float(min(max(threshold, -_LARGEST), _LARGEST))
        margin = abs(near) * 1e-13 + 1e-270
        stop, start = len(self) - self._rising.searchsorted((near - margin, near + margin))
        return bisect_left(
            range(len(self)), True, start, stop, key=lambda at: self.scores[at] < threshold
        )
