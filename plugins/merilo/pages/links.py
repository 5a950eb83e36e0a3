"""Where a built page leads."""

from __future__ import annotations

from html.parser import HTMLParser

_LINKING = {"href", "src", "data"}


def links_in(html: str) -> set[str]:
    reader = _LinkReader()
    reader.feed(html)
    return reader.links


class _LinkReader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.links: set[str] = set()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.links.update(value.strip() for name, value in attrs if value and name in _LINKING)
