"""A column of numbers, in any of the ways that people write numbers."""

from __future__ import annotations

import re
from collections.abc import Iterable
from decimal import Decimal

import numpy as np

from merilo.faults import quoted
from merilo.tables import limits
from merilo.tables.missing import NESTED, is_empty, is_missing, why_missing, why_nested
from merilo.tables.text import in_runs, tidy

_EXPONENT = rf"(?:[eE][+-]?+[0-9]{{1,{limits.EXPONENT_DIGITS}}}+)?+"
_PLAIN_NUMBER = re.compile(rf"[+-]?+(?:[0-9]++\.?+[0-9]*+|\.[0-9]++){_EXPONENT}")
_LAST_EXPONENT = re.compile(rb"e[+-]?[0-9]{1,%d}\0" % limits.EXPONENT_DIGITS)
#: On either side of the point, so that a whole number is within the limit.
_MOST_DIGITS = limits.SCORE_CHARACTERS // 2 - 10
_LONG_EXPONENT = re.compile(rf"[+-]?[0-9.,]+[eE][+-]?[0-9]{{{limits.EXPONENT_DIGITS + 1},}}")
#: 1,234 is a little over one in Slovenia, and over a thousand in Britain.
_TWO_WAY = re.compile(r"[+-]?[1-9][0-9]{0,2}([.,])[0-9]{3}")
_GROUPED = re.compile(r"[+-]?[1-9][0-9]{0,2}([., '’])[0-9]{3}(?:\1[0-9]{3})*(?:(?!\1)[.,][0-9]+)?")
_SAMPLE = 100
_TYPED = str.maketrans("０１２３４５６７８９．，％＋－−–", "0123456789.,%+---")


def plain_decimals(
    cells: list[str], usual_mark: str, noun: str = "number", *, allow_empty: bool = False
) -> tuple[list[str], dict[str, str]]:
    """Each cell as a plain decimal, and what is wrong with each text that is not one.

    `usual_mark` is the decimal mark to assume if the column does not show its own.
    """
    if (plain := _all_plain(cells, usual_mark)) is not None:
        return plain, {}
    if allow_empty and "" in cells:
        numbers, faults = plain_decimals(
            list(filter(None, cells)), usual_mark, noun, allow_empty=True
        )
        remaining = iter(numbers)
        return [cell and next(remaining) for cell in cells], faults
    typed = {cell: _typed(cell) for cell in set(cells)}
    marks = _decimal_marks(typed.values()) or {usual_mark}
    has_percent = any(text.endswith("%") for text in typed.values())
    faults = {}
    for cell, text in typed.items():
        try:
            typed[cell] = (
                "" if allow_empty and is_empty(text) else _plain(text, marks, has_percent, noun)
            )
        except ValueError as error:
            faults[cell] = str(error)
    return list(map(typed.__getitem__, cells)), faults


def are_plain_runs(runs: Iterable[str], size: int) -> bool:
    """Whether texts of so many cells in all, parted by NUL, are short decimals with a point."""
    for run in runs:
        # A pattern would take thrice as long as this look at what stands between the digits.
        text = f"\0{run}\0".encode("ascii", "replace").replace(b"E", b"e")
        characters = np.frombuffer(
            _LAST_EXPONENT.sub(b"\0", text) if b"e" in text else text, np.uint8
        )
        places = np.flatnonzero(characters - np.uint8(ord("0")) > 9)
        before, mark, digits = characters[places[:-1]], characters[places[1:]], np.diff(places) - 1
        is_end = (mark == 0) & (digits > 0)
        is_point = (mark == ord(".")) & (before != ord("."))
        is_sign = ((mark == ord("-")) | (mark == ord("+"))) & (before == 0) & (digits == 0)
        if not (is_end | is_point | is_sign).all() or digits.max() > _MOST_DIGITS:
            return False
        size -= int(np.count_nonzero(is_end))
    return not size


def as_number(text: str) -> Decimal | None:
    """The number that a text is, with either decimal mark."""
    text = _typed(text).replace(",", ".")
    is_number = len(text) <= limits.SCORE_CHARACTERS and _PLAIN_NUMBER.fullmatch(text)
    return Decimal(text) if is_number else None


def is_score(text: str) -> bool:
    return not plain_decimals([text], ".")[1] or as_number(text) is not None


def _all_plain(cells: list[str], usual_mark: str) -> list[str] | None:
    """The quick way, for a column that has only plain numbers with one decimal mark."""
    (mark, *others) = _decimal_marks(cells[:_SAMPLE]) or {usual_mark}
    if others:
        return None
    runs = in_runs(cells)
    if mark == ".":
        return cells if are_plain_runs(runs, len(cells)) else None
    pointed = [run.replace(mark, ".") for run in runs]
    if any("." in run for run in runs) or not are_plain_runs(pointed, len(cells)):
        return None
    return [cell for run in pointed for cell in run.split("\0")]


def _typed(cell: str) -> str:
    text = cell.strip(" ")
    if text.isascii() and text.isprintable():
        return text
    return tidy(text.translate(_TYPED))


def _decimal_marks(texts: Iterable[str]) -> set[str]:
    """The marks that a column's numbers show to be decimal."""
    marks: set[str] = set()
    for text in texts:
        bare = text.removesuffix("%").strip()
        mark = "," if bare.rfind(",") > bare.rfind(".") else "."
        is_new = mark not in marks and bare.count(mark) == 1
        if is_new and bare[-1].isdigit() and not _TWO_WAY.fullmatch(bare):
            marks.add(mark)
    return marks


def _plain(text: str, marks: set[str], has_percent: bool, noun: str) -> str:
    if len(text) > limits.SCORE_CHARACTERS:
        raise ValueError(f"{quoted(text)} is over the limit of {limits.SCORE_CHARACTERS} digits")
    number = _with_point(text.removesuffix("%").rstrip(), marks)
    if not _PLAIN_NUMBER.fullmatch(number):
        raise ValueError(_why_not(text, noun))
    if text.endswith("%"):
        sign, digits, exponent = Decimal(number).as_tuple()
        return str(Decimal((sign, digits, int(exponent) - 2)))
    if has_percent and abs(float(number)) > 1:
        raise ValueError(f"{quoted(text)} has no % sign, but other {noun}s do; write all alike")
    return number


def _with_point(text: str, marks: set[str]) -> str:
    if two_way := _TWO_WAY.fullmatch(text):
        if marks != {two_way[1]}:
            raise ValueError(
                f"{quoted(text)} may have a decimal mark or a thousands separator; "
                "write every number with the same decimal mark, and without separators"
            )
    elif grouped := _GROUPED.fullmatch(text):
        text = text.replace(grouped[1], "")
    return text.replace(",", ".")


def _why_not(text: str, noun: str) -> str:
    if is_missing(text):
        return why_missing(text, noun)
    if NESTED.fullmatch(text):
        return why_nested(text)
    if _LONG_EXPONENT.fullmatch(text):
        return (
            f"the exponent of {quoted(text)} is over the limit of {limits.EXPONENT_DIGITS} digits"
        )
    example = "3" if noun in ("count", "rank", "grade") else "0.75"
    return f"{quoted(text)} is not a number; expected a {noun} such as {example}"
