"""The column of actual classes and that of predicted ones, which must speak of the same things."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from decimal import Decimal

from merilo.faults import InputError, Location, quoted
from merilo.tables import limits
from merilo.tables.classes import Classes, Key, rivals, spelling_key
from merilo.tables.encoding import garbled
from merilo.tables.selection import CellColumn

#: More spellings than this are surely more classes than the limit, and slow to sort out.
_MOST_SPELLINGS = 20 * limits.CLASSES
#: More whole numbers than this, with fractions predicted for them, are amounts.
_MOST_NUMBERED_CLASSES = 20
_REGRESSION = "if numbers are to be predicted, say 'task: regression'"


class ClassColumns:
    """`is_binary` says that the case needs a positive class, as one of scores does."""

    def __init__(
        self,
        columns: Sequence[CellColumn],
        header: Location,
        labels: Sequence[str] | None,
        positive: str | None,
        *,
        is_binary: bool,
    ) -> None:
        self._columns, self._header, self._is_binary = columns, header, is_binary
        self._has_positive = positive is not None
        self._spellings = [column.spellings for column in columns]
        self._check_variety(list(map(len, self._spellings)), _MOST_SPELLINGS)
        self.classes = Classes(self._spellings, labels, positive)

    def cell_faults(self) -> list[dict[str, str]]:
        """For each column, what is wrong with each text that names no class."""
        classes = self.classes
        mixed = garbled(set[str]().union(*self._spellings))
        odd = classes.misspellings() | (classes.strays() if self._is_binary else {})
        return [
            {
                text: f"{quoted(text)} {odd[key]}"
                for text in texts
                if (key := classes.key(text)) in odd
            }
            | {text: fault for text in texts if (fault := classes.fault(text))}
            | mixed
            for texts in self._spellings
        ]

    def arranged(self) -> tuple[tuple[str, ...], bool, dict[str, int]]:
        """The labels in their final order, whether one is 'the rest', and each text's place."""
        classes = self.classes
        counts = [len(classes.sizes[0]), len(classes.labels)][: len(self._columns)]
        self._check_variety(counts, limits.CLASSES)
        if not classes.are_given:
            self._check_spellings()
            self._check_meaning()
        positive = classes.positive(is_needed=self._is_binary)
        names, places = _arranged(classes.labels, positive)
        place = {text: places[classes.key(text)] for texts in self._spellings for text in texts}
        return names, positive is not None and len(classes.labels) != 2, place

    def _check_variety(self, counts: list[int], most: int) -> None:
        for at, (column, count) in enumerate(zip(self._columns, counts, strict=True)):
            if count > most:
                are_numbers = isinstance(spelling_key(column.cells[0]), Decimal)
                advice = "if it holds scores, name it with 'score'"
                raise self._error(
                    f"column {quoted(column.name)} takes the classes over the limit of "
                    f"{limits.CLASSES:,}; {_REGRESSION if are_numbers and not at else advice}"
                )

    def _check_spellings(self) -> None:
        for column, spellings in zip(self._columns, self._spellings, strict=True):
            for first, second in rivals(spellings, self.classes.key):
                raise self._error(
                    f"column {quoted(column.name)} has both {quoted(first)} and {quoted(second)} "
                    "several times, so they may be one class or two; list the classes in "
                    "'labels', with both if they differ, and with one if they are the same"
                )

    def _check_meaning(self) -> None:
        labels = self.classes.labels
        actual, *others = (sizes.keys() for sizes in self.classes.sizes)
        name, last = quoted(self._columns[0].name), quoted(self._columns[-1].name)
        foreign = [key for key in labels if key not in actual]
        fractions = _fractions(foreign)
        are_amounts = all(isinstance(key, Decimal) for key in actual) and (
            len(actual) > _MOST_NUMBERED_CLASSES or (len(actual) > 2 and _fractions(actual))
        )
        if are_amounts and (fractions or (self._is_binary and not self._has_positive)):
            raise self._error(f"column {name} holds amounts, not classes; {_REGRESSION}")
        if not others:
            return
        predicted = others[0]
        if fractions or (actual.isdisjoint(predicted) and len(labels) > 2):
            advice = "write both columns alike"
            if fractions:
                advice = f"name a column of scores with 'score', or, {_REGRESSION}"
            raise self._error(
                f"column {last} has values such as {quoted(labels[(fractions or foreign)[0]])}, "
                f"which are not classes of column {name}; {advice}"
            )
        if _are_numbered_apart(set(actual), set(predicted)):
            raise self._error(
                f"the columns seem to number the classes differently, as R's factor codes do: "
                f"{name} has {_span(actual)}, and {last} has {_span(predicted)}; "
                "write both columns alike, or list all the classes in 'labels'"
            )

    def _error(self, message: str) -> InputError:
        return InputError.at(self._header, message)


def _fractions(keys: Collection[Key]) -> list[Key]:
    return [key for key in keys if isinstance(key, Decimal) and key != int(key)]


def _are_numbered_apart(actual: set[Key], predicted: set[Key]) -> bool:
    """One column counts from 0 and the other from 1, or they have two pairs such as 0/1, −1/1."""
    numbers = {key for key in predicted if isinstance(key, Decimal)}
    if len(actual) < 2 or numbers != predicted or any(isinstance(key, str) for key in actual):
        return False
    if predicted <= actual or actual <= predicted:
        return False
    is_shifted = any({number + step for number in numbers} <= actual for step in (1, -1))
    return is_shifted or len(actual) == len(predicted) == 2


def _span(keys: Collection[Key]) -> str:
    numbers = sorted(map(Decimal, keys))
    first, last = (f"{number.normalize():f}" for number in (numbers[0], numbers[-1]))
    return first if first == last else f"{first} {'and' if len(keys) == 2 else 'to'} {last}"


def _arranged(
    labels: Mapping[Key, str], positive: Key | None
) -> tuple[tuple[str, ...], dict[Key, int]]:
    if positive is None:
        return tuple(labels.values()), {key: at for at, key in enumerate(labels)}
    others = [label for key, label in labels.items() if key != positive]
    negative = others[0] if len(others) == 1 else f"not {labels[positive]}"
    return (labels[positive], negative), {key: int(key != positive) for key in labels}
