"""Holds back data files and pages of solutions, unless a published page or `nav` leads to them."""

from __future__ import annotations

import posixpath
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote, urljoin, urlsplit

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure import StructureItem
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.nav import Link, Navigation, Section
from mkdocs.structure.pages import Page

from merilo.faults import InputError
from merilo.pages.links import links_in
from merilo.pages.outline import read_outline
from merilo.pages.parsing.parser import Parser
from merilo.pages.site import Site
from merilo.plugin import patches
from merilo.plugin.site_words import menu_items


class Publication:
    """One language's. A build calls its methods in their order."""

    def __init__(self, site: Site, config: MkDocsConfig, files: Files, nav: Navigation) -> None:
        self._site, self._config, self._files, self._nav = site, config, files, nav
        self._root = urlsplit((config.site_url or "").rstrip("/") + "/")
        self._paths = {file.dest_uri for file in files}
        items = list(menu_items(nav.items))
        links = (self._target("", each.url) for each in items if isinstance(each, Link))
        listed = (each.file.dest_uri for each in items if isinstance(each, Page) and config.nav)
        self._listed = {*filter(None, links), *listed}
        #: By their paths in the built site.
        self._held: dict[str, File] = {}
        self._postponed: list[tuple[File, InclusionLevel]] = []

    @property
    def held_back(self) -> list[str]:
        return sorted(file.src_uri for file in self._held.values())

    def postpone_solutions(self) -> None:
        """MkDocs leaves them out of its pages, so no other plugin gets to copy their text."""
        self._postponed = [(file, file.inclusion) for file in self._solutions()]
        for file, _ in self._postponed:
            file.inclusion = InclusionLevel.DRAFT

    def allow_links(self) -> None:
        """Once MkDocs has listed its pages. It would remark on each link to a draft."""
        while self._postponed:
            file, inclusion = self._postponed.pop()
            file.inclusion = inclusion

    def convert_linked_solutions(self) -> None:
        """When all the other pages are converted."""
        self.allow_links()
        self._held = {file.dest_uri: file for file in self._solutions()}
        pending = [file for file in self._published_pages() if file.dest_uri not in self._held]
        while pending and self._held:
            file = pending.pop()
            text = file.page.content if file.page else _text_of(file.abs_src_path)
            for linked in self._release(file, text or ""):
                if linked.page and linked.page.content is None:
                    patches.convert_again(linked.page, self._config, self._files)
                pending.append(linked)
        for file in self._held.values():
            _withdraw(file)
        if self._held:
            _prune(self._nav)

    def hold_data(self, parser: Parser) -> None:
        """Before MkDocs copies files. Which of them are linked shows only in the finished pages."""
        paths = {*self._site.library.data_paths, *self._read_by_drafts(parser)}
        for site in map(self._site.in_language, self._site.own_pages):
            site.library.read_all()
            paths.update(site.library.data_paths)
        read = set(map(_identity, paths)) - {None}
        docs, codes = self._site.settings.docs, self._site.settings.languages
        found = [
            file
            for file in (self._files if read else ())
            if not file.is_documentation_page()
            # A language's own copy may have taken its place.
            and read & {_identity(docs / file.src_uri), _identity(Path(file.abs_src_path or ""))}
        ]
        for file in list(found):
            stem, extension = posixpath.splitext(file.src_uri)
            spellings = {code.replace(*marks) for code in codes for marks in ("-_", "_-")}
            copies = (self._files.src_uris.get(f"{stem}.{each}{extension}") for each in spellings)
            found += filter(None, copies)
        for file in found:
            if file.inclusion.is_included() and file.dest_uri not in self._listed:
                self._held[file.dest_uri] = file
                _withdraw(file)

    def copy_linked_data(self) -> None:
        """When the pages are written."""
        solutions = {uri: file for uri, file in self._held.items() if file.is_documentation_page()}
        self._held = {uri: file for uri, file in self._held.items() if uri not in solutions}
        for file in self._published_pages():
            if self._held:
                for linked in self._release(file, _text_of(file.abs_dest_path)):
                    linked.inclusion = InclusionLevel.INCLUDED
                    linked.copy_file()
        self._held |= solutions

    def _solutions(self) -> Iterator[File]:
        for file in self._files.documentation_pages():
            outline = self._site.outlines.get(file.src_uri)
            # A blog lists each of its posts.
            is_listed = file.dest_uri in self._listed or type(file.page).__name__ == "Post"
            if outline and outline.shows_solutions and not is_listed:
                yield file

    def _published_pages(self) -> list[File]:
        static = (each for each in self._files.static_pages() if each.inclusion.is_included())
        return [*self._files.documentation_pages(), *static]

    def _release(self, page: File, html: str) -> list[File]:
        """What this page links to, of all that is held."""
        names = {Path(uri.removesuffix("index.html")).name for uri in self._held}
        targets = {self._target(page.url, link) for link in links_in(html, names)}
        return [self._held.pop(target) for target in sorted(targets & self._held.keys())]

    def _target(self, page_url: str, link: str) -> str:
        """Its path in the built site; empty if it leads out of that."""
        with suppress(ValueError):
            found = urlsplit(urljoin(urljoin(self._root.geturl(), page_url), link))
            if found.netloc == self._root.netloc and found.path.startswith(self._root.path):
                path = unquote(found.path.removeprefix(self._root.path))
                index = posixpath.join(path, "index.html")
                return index if index in self._paths else path
        return ""

    def _read_by_drafts(self, parser: Parser) -> Iterator[Path]:
        """The data of a page that the build leaves out is as private as that page."""
        site, settings = self._site, self._site.settings
        for file in self._files.documentation_pages(inclusion=InclusionLevel.is_excluded):
            if file.src_uri not in site.outlines and "metrics" in _text_of(file.abs_src_path):
                source = settings.source(file.src_uri, _text_of(file.abs_src_path))
                draft, beside = (
                    read_outline(source, parser, settings.root),
                    Site(settings, site.files),
                )
                beside.add([draft, *site.outlines.values()])
                for block, _ in draft.blocks:
                    with suppress(InputError, ValueError):
                        beside.library.case(block.name or "")
                yield from beside.library.data_paths


def _text_of(path: str | None) -> str:
    with suppress(OSError):
        return Path(path or "").read_text(encoding="utf-8-sig", errors="replace")
    return ""


def _identity(path: Path) -> tuple[int, int] | None:
    """The same for each name of a file: through a link, or in another letter case."""
    with suppress(OSError):
        found = path.stat()
        return found.st_dev, found.st_ino
    return None


def _withdraw(file: File) -> None:
    file.inclusion = InclusionLevel.DRAFT
    # A dirty build finds the last one's copy.
    Path(file.abs_dest_path).unlink(missing_ok=True)


def _prune(nav: Navigation) -> None:
    """A menu that MkDocs has made up lists every page."""

    def kept(items: Iterable[StructureItem]) -> Iterator[StructureItem]:
        for item in items:
            if isinstance(item, Section):
                item.children[:] = kept(item.children)
            is_held = isinstance(item, Page) and item.file.inclusion.is_excluded()
            if not is_held and not (isinstance(item, Section) and not item.children):
                yield item

    nav.items[:] = kept(list(nav.items))
    nav.pages[:] = [page for page in nav.pages if page.file.inclusion.is_included()]
    around = [None, *nav.pages, None]
    for before, page, after in zip(around, nav.pages, around[2:], strict=False):
        page.previous_page, page.next_page = before, after
