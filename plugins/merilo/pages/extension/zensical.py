"""What the plugin would do for a site, as far as an extension can do it under Zensical."""

from __future__ import annotations

import atexit
import os
import posixpath
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urljoin

from merilo.notation.inline import TokenKind, tokens
from merilo.pages.links import links_in
from merilo.pages.outline import Outline
from merilo.pages.site import Site

_TARGET = re.compile(
    r"""(?m)(?:\]\(|^ {0,3}\[[^\]]+\]:|href=)\s*(?:[<"']([^>"'#?\n]+)|([^\s)#?]+))"""
)
_ENDING = re.compile(r"(?:/index)?(?:\.md|\.html)?$")


class ZensicalBuild:
    """Zensical tells an extension nothing of a build's end, so this acts as the process exits."""

    def __init__(self, root: Path, built: Path, url: str) -> None:
        self._cache, self._built, self._url = root / ".cache", built, url
        #: The data files that blocks have read, by their paths below the docs folder.
        self._data: set[Path] = set()
        atexit.register(self._forget_pages)
        atexit.register(self._withdraw_data)

    @staticmethod
    def of(config: Mapping[str, Any]) -> ZensicalBuild:
        root = Path(config["root_dir"]).absolute()
        return _build(root, root / config["site_dir"], config["site_url"] or "/")

    def note_data(self, site: Site) -> None:
        docs, settings = site.settings.docs, site.settings
        codes = [*settings.languages, *settings.languages_with_catalogues()]
        for path in [Path(os.path.normpath(each)) for each in [*site.library.data_paths]]:
            copies = (path.with_stem(f"{path.stem}.{code}") for code in codes)
            if path.is_relative_to(docs):
                self._data.update(each.relative_to(docs) for each in (path, *copies))

    def _forget_pages(self) -> None:
        """It keeps a page until its own text changes, but its numbers may come from elsewhere."""
        for path in self._cache.glob("*"):
            if path.name.isdigit() and path.is_file():
                path.unlink(missing_ok=True)

    def _withdraw_data(self) -> None:
        linked = set(self._linked()) if self._data else set()
        for path in sorted(self._data):
            copy = self._built / path
            is_copy = copy.parent.resolve().is_relative_to(self._built.resolve()) and copy.exists()
            if is_copy and unquote(self._url) + path.as_posix() not in linked:
                copy.unlink()
                _tell(f"{path.as_posix()} is not published, since no page links to it")

    def _linked(self) -> Iterator[str]:
        names = {path.name for path in self._data}
        for page in self._built.rglob("*.html"):
            html = page.read_text(encoding="utf-8", errors="replace")
            if any(name in unquote(html).replace("&amp;", "&") for name in names):
                here = self._url + page.relative_to(self._built).as_posix()
                for link in links_in(html):
                    with suppress(ValueError):
                        yield unquote(re.split("[#?]", urljoin(here, link))[0])


_build = cache(ZensicalBuild)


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
