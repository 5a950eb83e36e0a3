"""The spellings of a word as one."""

from __future__ import annotations

import re
import unicodedata

#: Terminal colours, control characters, soft hyphens, zero-width spaces and direction marks.
_INVISIBLE = re.compile(
    r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u200e\u200f\u2060\ufeff]"
)
_RUN = 4096


def tidy(text: str) -> str:
    """A text as it is shown: composed, with single spaces and nothing invisible."""
    if text.isascii() and text.isalnum():
        return text
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


def tidied(texts: list[str]) -> list[str]:
    """A million identifiers seldom need it, which one look at them all shows."""
    whole = "".join(texts)
    is_plain = whole.isascii() and whole.isprintable() and " " not in whole
    return texts if is_plain else list(map(tidy, texts))


def in_runs(cells: list[str]) -> list[str]:
    """Texts of many cells, parted by NUL, that are short enough to stay in a processor's cache."""
    return ["\0".join(cells[at : at + _RUN]) for at in range(0, len(cells), _RUN)]


def fold(text: str) -> str:
    """What a text's spellings have in common."""
    return tidy(unicodedata.normalize("NFKC", text).casefold())
