"""What the plugin would do for a site, as far as an extension can do it under Zensical."""

from __future__ import annotations

import atexit
import os
import posixpath
import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urljoin

from merilo.notation.inline import TokenKind, tokens
from merilo.pages.links import links_in
from merilo.pages.outline import Outline
from merilo.pages.site import Settings, Site

_TARGET = re.compile(
    r"""(?m)(?:\]\(|^ {0,3}\[[^\]]+\]:|href=)\s*(?:[<"']([^>"'#?\n]+)|([^\s)#?]+))"""
)
_ENDING = re.compile(r"(?:/index)?(?:\.md|\.html)?$")


class ZensicalBuild:
    """Zensical tells an extension nothing of a build's end, so this acts as the process exits."""

    def __init__(self, root: Path, built: Path, url: str) -> None:
        self._cache, self._built, self._url = root / ".cache", built, url
        #: The data files that blocks have read.
        self._read: dict[Settings, set[Path]] = {}
        atexit.register(self._forget_pages)
        atexit.register(self._withdraw_data)

    @staticmethod
    def of(config: Mapping[str, Any]) -> ZensicalBuild:
        root = Path(config["root_dir"]).absolute()
        return _build(root, root / config["site_dir"], config["site_url"] or "/")

    def note_data(self, site: Site) -> None:
        # A copy, since another thread may be adding to them.
        self._read.setdefault(site.settings, set()).update([*site.library.data_paths])

    def _forget_pages(self) -> None:
        """It keeps a page until its own text changes, but its numbers may come from elsewhere."""
        for path in self._cache.glob("*"):
            if path.name.isdigit() and path.is_file():
                path.unlink(missing_ok=True)

    def _withdraw_data(self) -> None:
        data = {path for each in self._read.items() for path in _within_docs(*each)}
        linked = set(self._linked({path.name for path in data})) if data else set()
        for path in sorted(data):
            copy = self._built / path
            is_copy = copy.parent.resolve().is_relative_to(self._built.resolve()) and copy.exists()
            if is_copy and unquote(self._url) + path.as_posix() not in linked:
                copy.unlink()
                _tell(f"{path.as_posix()} is not published, since no page links to it")

    def _linked(self, names: set[str]) -> Iterator[str]:
        for page in self._built.rglob("*.html"):
            here = self._url + page.relative_to(self._built).as_posix()
            for link in links_in(page.read_text(encoding="utf-8", errors="replace"), names):
                with suppress(ValueError):
                    yield unquote(re.split("[#?]", urljoin(here, link))[0])


_build = cache(ZensicalBuild)


def _within_docs(settings: Settings, paths: Iterable[Path]) -> Iterator[Path]:
    """Those below the docs folder, and each language's copy of them, by their paths from it."""
    codes = [*settings.languages, *settings.languages_with_catalogues()]
    for path in (Path(os.path.normpath(each)) for each in paths):
        if path.is_relative_to(settings.docs):
            yield (below := path.relative_to(settings.docs))
            yield from (below.with_stem(f"{below.stem}.{code}") for code in codes)


def withholds(site: Site, page: Outline, nav: list[Any]) -> bool:
    """Whether it has solutions that neither `nav` nor a link in another page's text leads to."""
    if not page.shows_solutions:
        return False
    pages = {_address(uri): each for uri, each in site.outlines.items()}
    reached = {address for address, each in pages.items() if not each.shows_solutions}
    pending = [*reached, *map(_address, _listed(nav))]
    while pending:
        reached.add(address := pending.pop())
        if address in pages:
            pending += set(_linked_by(pages[address])) - reached
    if is_held := _address(page.source.uri) not in reached:
        _tell(f"{page.source.uri} is left empty, since no page links to its solutions")
    return is_held


def _listed(nav: list[Any]) -> Iterator[str]:
    for item in nav:
        yield from _listed(item) if isinstance(item, list) else _listed(item["children"])
        yield from [item["url"]] if isinstance(item, dict) and item["url"] else ()


def _linked_by(page: Outline) -> Iterator[str]:
    """A link may name a file, from the page's folder, or an address, from the page's own."""
    hidden = TokenKind.CODE, TokenKind.COMMENT
    text = "".join(token.text for token in tokens(page.markdown) if token.kind not in hidden)
    for target in (unquote("".join(each)) for each in _TARGET.findall(text)):
        for start in (posixpath.dirname(page.source.uri), _address(page.source.uri)):
            yield _address(posixpath.join(start, target))


def _address(path: str) -> str:
    return _ENDING.sub("", posixpath.normpath(path).lstrip("/"), count=1)


def _tell(message: str) -> None:
    print(f"merilo: {message}", file=sys.stderr)
