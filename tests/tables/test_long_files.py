"""Bare rows are split many at a time. An odd row anywhere must be read as `csv` reads it."""

import csv
import io
import random
import re
from fractions import Fraction
from itertools import product

import pytest

from merilo.model.numerics.column import Column
from merilo.tables.delimited import DelimitedFile
from merilo.tables.number_columns import are_plain_runs

ODD_ROWS = [
    '7,"a,b",1',
    "7, b,1",
    "7,č,1",
    "7,a",
    "7,a,1,2",
    ",a,1",
    '7,"a\nb",1',
    "",
    ",,",
    "id,y,s",
]


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("at", [300, 9000, 15_000])
@pytest.mark.parametrize("odd", ODD_ROWS)
def test_an_odd_row_among_bare_ones(odd, at, delimiter):
    lines = [f"{row},{'ab'[row % 2]},0.{row}" for row in range(15_000)]
    lines.insert(at, odd)
    text = "\n".join(["A title", "id,y,s", *lines]).replace(",", delimiter) + "\n" * (at % 9 > 0)
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    expected = [
        (reader.line_num - "".join(row).count("\n"), *[*row, ""][:3])
        for row in reader
        if any(row) and row[0] not in ("A title", "id")
    ]
    table = DelimitedFile(text.encode(), "a.csv").table(["id", "y", "s"], None)
    assert list(zip(table.lines, *map(table.column, range(3)), strict=True)) == expected
    assert (len(table.short), len(table.long)) == (odd == "7,a", odd == "7,a,1,2")
    assert [tuple(row) for row in table.tail] == [row[1:] for row in expected[-20:]]


def test_many_decimals_in_one_text_are_each_exact():
    texts = ["1e-5", "-2.50", "7", "3.E+2", "12345678901234567890.5e-3", "0.1"] * 3
    column = Column.from_decimals(["\0".join(texts[:7]), *texts[7:]])
    assert list(map(column.__getitem__, range(len(column)))) == list(map(Fraction, texts))


def test_a_run_is_plain_only_if_each_of_its_cells_is_a_decimal():
    usual = re.compile(r"[+-]?(?:[0-9]*\.)?[0-9]+(?:[eE][+-]?[0-9]{1,3})?")
    cells = ["".join(each) for size in range(6) for each in product("1.-+eE ٣", repeat=size)]
    cells = [*random.Random(0).sample(cells, 3000), *filter(usual.fullmatch, cells), "1e1000", ""]
    for cell in cells:
        assert are_plain_runs(["1", f"-2.5\0{cell}\0.5"], 4) == bool(usual.fullmatch(cell)), cell
    assert not are_plain_runs(["1\0" + "2"], 1) and not are_plain_runs(["1" * 401], 1)


def test_the_nth_number_is_exact_where_floats_tie():
    texts = ["0.5", "0.50", "0.5000000000000000001", "0.4999999999999999999", "-3", "1e-320", "0"]
    texts = random.Random(0).choices(texts, k=40)
    assert list(map(Column.from_decimals(texts).nth, range(40))) == sorted(map(Fraction, texts))
