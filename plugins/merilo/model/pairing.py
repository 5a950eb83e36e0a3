"""Which item of one case is which of another. Two models are compared on the same cases only."""

from __future__ import annotations

from typing import NoReturn

import numpy as np

from merilo.faults import InputError, quoted
from merilo.model.case import Case
from merilo.model.case_rows import CaseRows
from merilo.model.numerics.column import Array, Integers
from merilo.tables.classes import keying
from merilo.tables.key_index import NOWHERE, KeyIndex


def pairing(first: Case, second: Case) -> Integers:
    """For each item of the first, its place in the second."""
    one, other = _rows_of(first), _rows_of(second)
    if other not in one.cache:
        if _task(first) != _task(second):
            raise ValueError(
                f"{first.described} has {first.kind.described} and {second.described} has "
                f"{second.kind.described}, so they cannot be compared"
            )
        keys = _keys(one), _keys(other)
        if keys[0] is None or keys[1] is None:
            order = _same_rows(first, second)
        else:
            order = _joined(first, second, keys[0], keys[1])
        _check_truth(first, second, order)
        _check_clusters(first, second, order)
        _check_weights(first, second, order)
        one.cache[other] = order
    found: Integers = one.cache[other]
    return found


def _rows_of(case: Case) -> CaseRows:
    if not (case.rows and case.rows.origin):
        raise ValueError(
            f"{case.described} has no rows, so nothing tells which cases both models get right; "
            "give both a 'file' or 'columns', or subtract them, as in new.recall - old.recall"
        )
    return case.rows


def _task(case: Case) -> str | None:
    return case.kind.rows.task if case.kind.rows else "classification"


def _keys(rows: CaseRows) -> Array | None:
    assert rows.origin is not None
    units = rows.origin.sample.units
    keys = np.array(units.names, dtype=object) if units else rows.keys
    return None if keys is None else rows.own(keys)


def _same_rows(first: Case, second: Case) -> Integers:
    one, other = _rows_of(first), _rows_of(second)
    assert one.origin is not None and other.origin is not None
    advice = "give both a 'key', the column that identifies a row"
    if one.origin.table != other.origin.table:
        raise ValueError(
            f"{first.described} and {second.described} come from different tables, so their "
            f"rows cannot be paired by their order; {advice}"
        )
    own, others = one.own(one.origin.positions), other.own(other.origin.positions)
    if not np.array_equal(own, others):
        case, lone = first, np.flatnonzero(~np.isin(own, others))
        if not len(lone):
            case, lone = second, np.flatnonzero(~np.isin(others, own))
        raise ValueError(
            f"{first.described} and {second.described} are not the same rows: only "
            f"{case.described} has {_rows_of(case).location(lone[0])}; "
            f"filter both alike, or {advice}"
        )
    return np.arange(len(own))


def _joined(first: Case, second: Case, keys: Array, other_keys: Array) -> Integers:
    order = KeyIndex(keys).places_in(KeyIndex(other_keys))
    if (order == NOWHERE).any():
        _refuse_unpaired(first, second, keys, np.flatnonzero(order == NOWHERE))
    if len(keys) < len(other_keys):
        _refuse_unpaired(second, first, other_keys, np.setdiff1d(np.arange(len(other_keys)), order))
    return order


def _refuse_unpaired(case: Case, other: Case, keys: Array, items: Integers) -> NoReturn:
    more = f", and neither are {len(items) - 1:,} more" if len(items) > 1 else ""
    raise InputError.at(
        _rows_of(case).location(items[0]),
        f"{quoted(keys[items[0]])} of {case.described} is not in {other.described}{more}; "
        "a comparison needs the same cases in both",
    )


def _check_truth(first: Case, second: Case, order: Integers) -> None:
    one, other = _rows_of(first).sample, _rows_of(second).sample
    truth = other.truth()[order]
    key = keying((), one.classes)
    labels, other_labels = (list(map(key, each.classes)) for each in (one, other))
    if truth.ndim > 1 and labels != other_labels:
        raise ValueError(
            f"{first.described} and {second.described} have different labels; "
            "list them all in 'labels'"
        )
    if len(labels) == 2 == len(other_labels) and truth.ndim == 1:
        if labels[0] != other_labels[0]:
            raise ValueError(
                f"the positive class is {quoted(one.classes[0])} in {first.described}, but "
                f"{quoted(other.classes[0])} in {second.described}; name the same in both"
            )
    elif labels and truth.ndim == 1:
        places = {label: at for at, label in enumerate(labels)}
        truth = np.array([places.get(label, -1) for label in other_labels])[truth]
    _require_equal(
        first,
        second,
        order,
        (one.truth() != truth).reshape(len(order), -1).any(axis=1),
        "the actual value",
    )


def _check_clusters(first: Case, second: Case, order: Integers) -> None:
    one, other = _rows_of(first), _rows_of(second)
    if one.cluster and other.cluster:
        names = np.array(one.cluster.names, dtype=object)[one.own(one.cluster.codes)]
        others = np.array(other.cluster.names, dtype=object)[other.own(other.cluster.codes)]
        _require_equal(first, second, order, names != others[order], "the cluster")


def _check_weights(first: Case, second: Case, order: Integers) -> None:
    one, other = (_rows_of(each).sample.exact for each in (first, second))
    if one.repeats is not None or other.repeats is not None:
        _require_equal(first, second, order, one.counts != other.counts[order], "the count")
    if one.importance or other.importance:
        own, theirs = (
            each.counts.clip(0, 1) if each.relative is None else each.relative
            for each in (one, other)
        )
        _require_equal(first, second, order, ~np.isclose(own, theirs[order], atol=0), "the weight")


def _require_equal(first: Case, second: Case, order: Integers, differs: Array, what: str) -> None:
    for item in np.flatnonzero(differs)[:1]:
        count = int(differs.sum())
        raise InputError.at(
            _rows_of(first).location(item),
            f"{first.described} and {second.described} disagree on {what} here and at "
            f"{_rows_of(second).location(order[item])}"
            f"{f', and in {count - 1:,} more' if count > 1 else ''}; "
            "a comparison needs the same in both",
        )
