"""Where a built page leads."""

from __future__ import annotations

from collections.abc import Iterable
from html.parser import HTMLParser
from urllib.parse import unquote

_LINKING = {"href", "src", "data"}


def links_in(html: str, names: Iterable[str]) -> set[str]:
    """Empty unless the page has one of these names, which spares most pages the parsing."""
    readable = unquote(html).replace("&amp;", "&")
    if not any(name in readable for name in names):
        return set()
    reader = _LinkReader()
    reader.feed(html)
    return reader.links


class _LinkReader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.links: set[str] = set()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.links.update(value.strip() for name, value in attrs if value and name in _LINKING)
