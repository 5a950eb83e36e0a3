"""Cases that a model scored, and the metrics that need more than one threshold."""

from __future__ import annotations

import math
from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from merilo.kinds.counts.cells import Costs, Counts, formula_of
from merilo.kinds.counts.metrics import BY_NAME
from merilo.kinds.matrix.sample import Classified
from merilo.kinds.scores.calibration import Bin, calibration_error
from merilo.kinds.scores.curves import outline
from merilo.kinds.scores.optimum import best_cut
from merilo.kinds.scores.sorted_scores import SortedScores
from merilo.model.case import Case
from merilo.model.metric import Metric
from merilo.model.numerics.column import Array, Column, Flags, Floats
from merilo.model.numerics.numbers import Result, quotient, undefined_where
from merilo.model.numerics.weights import Exact
from merilo.model.sample import Sample, per_item
from merilo.notation.expressions.tree import Constant, Expression, apply, with_values
from merilo.notation.expressions.values import Number, Reason, Undefined, exact
from merilo.notation.rounding import as_typed
from merilo.tables import Rows

MOST_BINS = 1000
USUAL_THRESHOLD, USUAL_BINS = Fraction(1, 2), 10
ALWAYS: Expression = Constant(Fraction(1))


@dataclass(frozen=True, eq=False, init=False)
class Scores(Sample):
    """Exact and immutable. Ties are one point, and a score equal to a threshold is positive."""

    actual: Flags
    score: Column
    classes: tuple[str, ...] = ("positive", "negative")
    has_rest: bool = False

    def __init__(self, actual: Iterable[bool | int], scores: Iterable[Number]) -> None:
        flags, column = np.array(list(map(_flag, actual)), dtype=bool), Column.of(scores)
        _check_sizes(len(flags), len(column))
        vars(self).update(actual=flags, score=column)

    @classmethod
    def from_decimals(cls, actual: ArrayLike, scores: Sequence[str]) -> Scores:
        """The fast way in, for booleans and for texts that are known to be plain decimals."""
        flags = np.asarray(actual, dtype=bool)
        column = Column.from_decimals(scores) if scores else Column.of([])
        _check_sizes(len(flags), len(column))
        return cls.of(actual=flags, score=column)

    @property
    def n(self) -> Result:
        return self.weights.sum()

    @cached_property
    def positives(self) -> Result:
        return self.weights.sum(self.actual)

    @cached_property
    def negatives(self) -> Result:
        return self.weights.sum(~self.actual)

    @property
    def lowest(self) -> Fraction:
        return self._ends[0]

    @property
    def highest(self) -> Fraction:
        return self._ends[1]

    @property
    def are_probabilities(self) -> bool:
        return self.lowest >= 0 and self.highest <= 1

    def counts_at(self, threshold: Number) -> Counts:
        lowest = threshold if type(threshold) is Fraction else exact(threshold)
        if isinstance(self.weights, Exact):
            # A chart asks for hundreds, which one sorting gives.
            return self._ordered.counts(self._ordered.count_from(lowest))
        counts = self.simpler({"threshold": lowest}).data
        assert isinstance(counts, Counts)
        return counts

    def roc_auc(self) -> Result:
        """Each negative counts the positives above it, and half of those that tie with it."""
        pairs = self.weights.along(
            self._places, self.actual, lambda pos, neg, tp, fp: (neg * (2 * tp - pos), 2), degree=2
        )
        area = quotient(pairs, self.positives * self.negatives, Reason.NO_NEGATIVES)
        return undefined_where(self.positives == 0, lambda: area, Undefined(Reason.NO_POSITIVES))

    def average_precision(self) -> Result:
        """The step sum: each gain in recall, times the precision at which it is made."""
        steps = self.weights.along(
            self._places, self.actual, lambda pos, neg, tp, fp: (pos * tp, tp + fp)
        )
        return quotient(steps, self.positives, Reason.NO_POSITIVES)

    def brier(self) -> Result:
        self._require_probabilities("the Brier score")
        return self.weights.mean(self._misses, self._misses)

    def log_loss(self) -> Result:
        """Infinite if a score is certain and wrong: nothing is clipped."""
        self._require_probabilities("log loss")
        return self.weights.mean(self._surprises)

    def ece(self, bins: int = USUAL_BINS) -> Result:
        return calibration_error(self.calibration(bins))

    def calibration(self, bins: int = USUAL_BINS) -> Sequence[Bin]:
        """Bins of equal width. A score on an edge is in the lower bin, and 0 is in the first."""
        if not isinstance(bins, int) or not 1 <= bins <= MOST_BINS:
            raise ValueError(f"the number of bins must be a whole number from 1 to {MOST_BINS}")
        self._require_probabilities("calibration")
        if (key := ("bins", bins)) not in self._results:
            self._results[key] = tuple(
                Bin(
                    Fraction(at, bins),
                    Fraction(at + 1, bins),
                    (weights := self.weights.take(rows)).sum(),
                    weights.sum(self.actual[rows]),
                    weights.sum(self.score.take(rows)),
                )
                for at, rows in enumerate(self.once(key, lambda: self._binned(bins)))
            )
        found: Sequence[Bin] = self._results[key]
        return found

    def thresholds(self, most: int) -> list[Fraction]:
        """At most so many distinct scores, descending, that keep the shape of the curves."""
        if most < 2:
            raise ValueError("a curve needs at least two thresholds")
        if most not in self._results:
            self._results[most] = [self._ordered.scores[at] for at in outline(self._ordered, most)]
        return list(self._results[most])

    def best_threshold(
        self, name: str, *, beta: Number | None = None, costs: Costs | None = None
    ) -> Fraction:
        """The highest of the thresholds at which a metric of counts is best.

        It is one of the scores or, if flagging nobody is best, the next whole number above them.
        """
        given = (
            {**BY_NAME[name].arguments(beta), **(costs.variables() if costs else {})}
            if name in BY_NAME
            else {}
        )
        goal = as_goal(with_values(formula_of(name, beta, costs), given), BY_NAME[name])
        threshold = self.best_for(goal)
        if threshold is None:
            raise ValueError(f"'{name}' is undefined at every threshold")
        return threshold

    def best_for(self, goal: Expression, condition: Expression = ALWAYS) -> Fraction | None:
        """The same for any expression over the four counts, of which more is better."""
        if (key := (goal, condition)) not in self._results:
            self._results[key] = best_cut(self._ordered, goal, condition)
        if (flagged := self._results[key]) is None:
            return None
        scores = self._ordered.scores
        return scores[flagged - 1] if flagged else Fraction(math.floor(scores[0]) + 1)

    @cached_property
    def placements(self) -> Floats:
        """For each case, the share of the other class that it is rightly ordered with."""
        positive, negative = (
            (each.cumsum() - each / 2) / each.sum() for each in self._tallies.astype(float)
        )
        return np.asarray(np.where(self.actual, 1 - negative[self._places], positive[self._places]))

    def truth(self) -> Array:
        return (~self.actual).astype(np.int8)

    def simpler(self, settings: Mapping[str, Any]) -> Classified:
        threshold = settings.get("threshold", USUAL_THRESHOLD)
        cut = Classified(
            self.truth(), (self.score < threshold).astype(np.int8), self.classes, self.has_rest
        )
        return cut.reweighted(self.weights)

    @cached_property
    def _ordered(self) -> SortedScores:
        highest_first = self.score.distinct.take(slice(None, None, -1))
        return SortedScores(highest_first, self._tallies, self.exact)

    @cached_property
    def _tallies(self) -> Array:
        return self.exact.by_place(self._places, self.actual)

    @cached_property
    def _results(self) -> dict[object, Any]:
        return {}

    @per_item
    def _ends(self) -> tuple[Fraction, Fraction]:
        return self.score.ends()

    @per_item
    def _places(self) -> Array:
        """Of each score among the distinct ones, from the highest down."""
        return len(self.score.distinct) - 1 - self.score.ranks

    @per_item
    def _misses(self) -> Column:
        return self.score - Column.whole(self.actual)

    @per_item
    def _surprises(self) -> Floats:
        logs = np.empty(len(self))
        logs[self.actual] = self.score.take(self.actual).log()
        logs[~self.actual] = (-self.score.take(~self.actual)).log(plus=1)
        return -logs

    def _binned(self, bins: int) -> list[Array]:
        distinct, ranks = self.score.distinct, self.score.ranks
        cuts = [
            bisect_right(range(len(distinct)), Fraction(edge, bins), key=distinct.__getitem__)
            for edge in range(1, bins)
        ]
        codes = np.searchsorted(cuts, ranks, "right").astype(np.int16)
        return np.split(
            codes.argsort(kind="stable"), np.bincount(codes, minlength=bins).cumsum()[:-1]
        )

    def _require_probabilities(self, subject: str) -> None:
        if not self.are_probabilities:
            score = as_typed(self.highest if self.highest > 1 else self.lowest)
            raise ValueError(
                f"{subject} needs probabilities between 0 and 1, but one score is {score}"
            )


def threshold_of(case: Case) -> Fraction:
    threshold: Fraction = case.settings.get("threshold", USUAL_THRESHOLD)
    return threshold


def bins_of(case: Case) -> int:
    return int(case.settings.get("bins", USUAL_BINS))


def read(rows: Rows, values: Mapping[str, Any]) -> Scores:
    rows.require_distinct(values["actual"], values["score"])
    with rows.together():
        labels, rest, actual, _ = rows.classes(
            values["actual"],
            labels=values.get("labels"),
            positive=values.get("positive"),
            is_binary=True,
        )
        scores = rows.decimals(values["score"], noun="score")
    return Scores.from_decimals(actual == 0, scores).changed(classes=labels, has_rest=rest)


def _check_sizes(classes: int, scores: int) -> None:
    if classes != scores:
        raise ValueError(f"there are {classes} actual classes but {scores} scores")
    if not scores:
        raise ValueError("there are no cases, so there is nothing to measure")


def as_goal(tree: Expression, metric: Metric) -> Expression:
    if metric.higher_is_better is None:
        why = "has no 'better'" if metric.written_at else "describes the data"
        raise ValueError(f"'{metric.name}' {why}, so no threshold is best for it")
    return tree if metric.higher_is_better else apply("negate", tree)


def _flag(value: object) -> bool:
    if value not in (0, 1):
        raise ValueError(f"an actual class must be true or false (1 or 0), not {value!r}")
    return bool(value)
