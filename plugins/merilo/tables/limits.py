"""How large a data file may be. Every limit is well above real use."""

import numpy as np

from merilo.faults import InputError, Location

FILE_BYTES = 500_000_000
LINE_BYTES = 1_000_000
LINES = 5_000_000
COLUMNS = 20_000
CELLS = 200_000_000
#: A sheet is held whole in memory, empty cells included.
SHEET_CELLS = 20_000_000
CLASSES = 1000
LABEL_CHARACTERS = 200
#: Of a group, a query or a key. A query may be a whole question.
NAME_CHARACTERS = 10_000
SCORE_CHARACTERS = 400
EXPONENT_DIGITS = 3
#: The header is looked for in so many lines at the top.
HEAD_LINES = 200
FAULTS_SHOWN = 20


def check_bytes(size: int, path: str) -> None:
    if size > FILE_BYTES:
        message = f"the file's content is over the limit of {FILE_BYTES:,} bytes"
        raise InputError.at(Location(path), message)


def count_lines(text: bytes) -> int:
    """Several times as quick as `bytes.count`."""
    pieces = np.array_split(np.frombuffer(text, np.uint8), len(text) // LINE_BYTES + 1)
    return sum(int(np.count_nonzero(piece == ord("\n"))) for piece in pieces)


def check_lines(text: bytes, path: str) -> None:
    start = 0
    while len(text) - start > LINE_BYTES:
        end = text.rfind(b"\n", start, start + LINE_BYTES + 1)
        if end < 0:
            location = Location(path, text.count(b"\n", 0, start) + 1)
            raise InputError.at(location, f"this line is over {LINE_BYTES:,} bytes, the limit")
        start = end + 1


def check_table(rows: int, columns: int, path: str, line: int = 1) -> None:
    if rows > LINES + HEAD_LINES:
        raise InputError.at(Location(path), f"the file has more than {LINES:,} rows, the limit")
    if columns > COLUMNS or rows * columns > CELLS:
        raise InputError.at(
            Location(path, line),
            f"the table is over the limit of {COLUMNS:,} columns or {CELLS:,} cells; "
            "leave out the columns that are not used",
        )
