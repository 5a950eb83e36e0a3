"""Predicted amounts beside the actual ones, and their metrics."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from merilo.model.numerics.column import TINY, Column, Floats, Quotients
from merilo.model.numerics.numbers import Result, root, undefined_where
from merilo.model.sample import Sample, per_item
from merilo.notation.expressions.values import Number, Reason, Undefined, exact
from merilo.tables import Rows

#: The squares of larger amounts could not be added up in floats.
LARGEST = 1e100
TOO_LARGE = "is too large; an amount lies between -1e100 and 1e100"
MOST_WITH_OUTLIER = 100


@dataclass(frozen=True, eq=False, init=False)
class Regression(Sample):
    """Exact and immutable. An error is the predicted amount minus the actual one."""

    actual: Column
    predicted: Column

    def __init__(self, actual: Iterable[Number], predicted: Iterable[Number]) -> None:
        truth, output = Column.of(actual), Column.of(predicted)
        if len(truth) != len(output):
            raise ValueError(f"there are {len(truth)} actual amounts but {len(output)} predicted")
        if not len(truth):
            raise ValueError("there are no cases, so there is nothing to measure")
        if max(abs(truth.floats).max(), abs(output.floats).max()) > LARGEST:
            raise ValueError(f"a number {TOO_LARGE}")
        vars(self).update(actual=truth, predicted=output)

    @per_item
    def errors(self) -> Column:
        return self.predicted - self.actual

    @per_item
    def sizes(self) -> Column:
        return abs(self.errors)

    @property
    def n(self) -> Result:
        return self.weights.sum()

    @cached_property
    def sae(self) -> Result:
        return self.weights.sum(self.sizes)

    @cached_property
    def sse(self) -> Result:
        return self.weights.sum(self.errors, self.errors)

    @cached_property
    def sst(self) -> Result:
        return self.weights.variation(self.actual)

    @cached_property
    def _total_error(self) -> Result:
        return self.weights.sum(self.errors)

    def mae(self) -> Result:
        return self.sae / self.n

    def mse(self) -> Result:
        return self.sse / self.n

    def rmse(self) -> Result:
        return root(self.mse())

    def median_ae(self) -> Result:
        return self.weights.quantile(self.sizes, Fraction(1, 2))

    def max_error(self) -> Fraction:
        return self.sizes.take(self.exact.counts > 0).ends()[1]

    def mean_error(self) -> Result:
        """Above zero if the predictions are too high on the whole."""
        return self.weights.mean(self.errors)

    def mean_actual(self) -> Result:
        return self.weights.mean(self.actual)

    def r2(self) -> Result:
        why = Undefined(Reason.EQUAL_AMOUNTS)
        return undefined_where(self.sst == 0, lambda: 1 - self.sse / self.sst, why)

    def mape(self) -> Result:
        """A share, so a quarter is 25%."""
        is_zero, why = self.actual.tops == 0, Undefined(Reason.ZERO_AMOUNT)
        return self.weights.unless_any(is_zero, lambda: self.weights.mean(self._shares), why)

    def rmsle(self) -> Result:
        logs, why = self._logs, Undefined(Reason.LOW_AMOUNT)
        is_low = ~np.isfinite(logs)
        return self.weights.unless_any(is_low, lambda: root(self.weights.mean(logs, logs)), why)

    def pinball(self, q: Number) -> Result:
        """Each unit too low costs `q`, and each unit too high 1 - `q`."""
        quantile = exact(q)
        if not 0 <= quantile <= 1:
            raise ValueError(f"a quantile lies between 0 and 1, so it cannot be {q}")
        return (quantile * self.shortfall() + (1 - quantile) * self.excess()) / self.n

    def shortfall(self) -> Result:
        """By how much the predictions that are too low miss, in all."""
        return (self.sae - self._total_error) / 2

    def excess(self) -> Result:
        return self.sae - self.shortfall()

    def always_mean(self) -> Regression:
        mean = Column.of([self.exact.mean(self.actual)])
        return self.changed(predicted=mean.take(np.zeros(len(self), dtype=np.intp)))

    def with_outlier(self, size: Number) -> Regression:
        """The same cases, but the one that is missed by most is missed by this much instead."""
        miss, rows = exact(size), range(len(self))
        if miss < 0:
            raise ValueError("an outlier's error is given by its size, which is not negative")
        if len(self) > MOST_WITH_OUTLIER:
            raise ValueError(f"an outlier can be moved among at most {MOST_WITH_OUTLIER} rows")
        worst, predicted = (
            max(rows, key=self.sizes.__getitem__),
            [self.predicted[at] for at in rows],
        )
        predicted[worst] = self.actual[worst] + (-miss if self.errors[worst] < 0 else miss)
        return self.changed(predicted=Column.of(predicted))

    @per_item
    def _shares(self) -> Quotients:
        return self.sizes / abs(self.actual)

    @per_item
    def _logs(self) -> Floats:
        """The errors of ln(1 + x)."""
        actual = self.actual.log(plus=1)
        with np.errstate(invalid="ignore"):
            logs = self.predicted.log(plus=1) - actual
        # A difference of two close logarithms has lost digits that the error itself still has.
        close = np.flatnonzero((abs(logs) < 0.5) & (actual > math.log(TINY) / 2))
        logs[close] = np.log1p(self.errors.floats[close] / np.exp(actual[close]))
        return logs


def read(rows: Rows, values: Mapping[str, Any]) -> Regression:
    names = values["actual"], values["predicted"]
    rows.require_distinct(*names)
    with rows.together():
        texts = list(map(rows.decimals, names))
    actual, predicted = map(Column.from_decimals, texts)
    for name, column in zip(names, (actual, predicted), strict=True):
        rows.refuse(abs(column.floats) > LARGEST, name, TOO_LARGE)
    return Regression.of(actual=actual, predicted=predicted)
