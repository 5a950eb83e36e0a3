"""Words and references with nothing else. Many texts are so, and judging them in full is slow."""

from __future__ import annotations

import re

from merilo.notation.inline import TokenKind, tokens
from merilo.notation.text import Form

_PUNCTUATION = set(" \u00a0.,;:?!()'\"-–—‘’“”„«»")
#: The start of an address, of an emoji or of a box, and a minus sign before a reference.
_MEANINGFUL = re.compile(r"\.(?<=[wW]{3}\.)|:(?! |$)|-(?:$|(?<=^-))|!!|\?\?")


def is_only_reworded(source: str, translation: str, form: Form) -> bool:
    """Whether both are bare prose with the same references, so that no fact can differ."""
    references = _references(source, form)
    is_bare = bool(translation) and references is not None
    return is_bare and references == _references(translation, form)


def _references(text: str, form: Form) -> list[str] | None:
    """None unless the text is bare prose. Word forms differ by language, so they are not."""
    found = []
    for kind, part, _ in tokens(text, form):
        if kind is TokenKind.REFERENCE and "?" not in part:
            found.append(part)
        elif not _are_words(part):
            return None
    return sorted(found)


def _are_words(text: str) -> bool:
    return all(map(str.isalpha, set(text) - _PUNCTUATION)) and not _MEANINGFUL.search(text)
