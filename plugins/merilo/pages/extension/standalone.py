"""The extension by itself: in plain Python-Markdown, or under Zensical, which runs no plugins."""

from __future__ import annotations

import base64
import threading
from pathlib import Path
from typing import Any, ClassVar
from xml.etree.ElementTree import Element, SubElement

from markdown import Extension, Markdown

from merilo import assets
from merilo.faults import Fault, InputError, Location
from merilo.pages.extension.page import PageRenderer
from merilo.pages.extension.processors import Processors
from merilo.pages.extension.zensical import ZensicalBuild, withholds
from merilo.pages.outline import Outline
from merilo.pages.parsing.parser import Parser, TreeStep
from merilo.pages.site import Settings, Site


class MeriloExtension(Extension):
    """Converting raises `InputError` with every fault of the page."""

    # Zensical makes a new extension for every page, and all the pages must be read for each.
    _sites: ClassVar[dict[Settings, tuple[object, Site]]] = {}
    _reading = threading.Lock()

    def __init__(self, **options: Any) -> None:
        self.config = {
            "language": ["en", "The language to write in."],
            "source_language": ["", "The language of the pages, if it is another one."],
            "docs_dir": ["", "A folder of pages whose cases are known. `locales` is beside it."],
            "dollar_formulas": [True, "Whether $…$ and $$…$$ are formulas."],
            "assets": [True, "Put the style sheet, font and scripts into pages that need them."],
        }
        super().__init__(**options)

    def extendMarkdown(self, md: Markdown) -> None:
        faults: set[Fault] = set()
        current: list[tuple[Site, Outline]] = []

        def choose(parser: Parser, markdown: str) -> PageRenderer:
            with self._reading:
                site, outline = self._read(parser, markdown)
            current[:] = [(site, outline)]
            md.reset()
            language = site.language(self.getConfig("language"))
            faults.clear()
            faults.update(outline.faults, outline.unreadable, site.catalogue_faults[language.code])
            return PageRenderer(parser, site, outline, language, faults)

        def finish(root: Element) -> None:
            if faults:
                raise InputError(*sorted(faults))
            if zensical := _zensical_of(md):
                [(site, outline)] = current
                ZensicalBuild.of(zensical.config).note_data(site)
                if withholds(site, outline, zensical.config["nav"]):
                    root[:] = root.findall("h1")
                    vars(md).update(toc="", toc_tokens=[])
                    return
            if self.getConfig("assets") and (tags := _assets_for(md)):
                SubElement(root, "p").text = md.htmlStash.store(tags)

        Processors(md, choose)
        md.treeprocessors.register(TreeStep(finish), "merilo-finish", -10)

    def _read(self, parser: Parser, markdown: str) -> tuple[Site, Outline]:
        docs, uri = self.getConfig("docs_dir"), None
        if zensical := _zensical_of(parser.md):
            docs = Path(zensical.config["root_dir"], docs or zensical.config["docs_dir"])
            uri = zensical.page.path
            ZensicalBuild.of(zensical.config)
        languages = (self.getConfig("source_language") or self.getConfig("language"),)
        dollars = self.getConfig("dollar_formulas")
        if not docs:
            site = Site(Settings(Path.cwd(), Path.cwd(), languages, dollars=dollars))
        else:
            folder = Path(docs).absolute()
            site = self._site(Settings(folder.parent, folder, languages, dollars=dollars), parser)
        for page in site.outlines.values():
            if page.source.uri == uri or markdown.strip() in (
                page.source.text.strip(),
                page.markdown.strip(),
            ):
                return site, site.read(page.source, parser, markdown)
        # Text that is no page sees the pages' cases, and leaves none of its own behind.
        alone = Site(site.settings, site.files)
        alone.add(site.outlines.values())
        return alone, alone.read(site.settings.source("<text>", markdown), parser, markdown)

    def _site(self, settings: Settings, parser: Parser) -> Site:
        files = [*settings.docs.rglob("*"), *settings.root.glob(settings.catalogue_path("*"))]
        stamp = {
            path: (found.st_mtime_ns, found.st_size)
            for path in files
            if path.is_file() and (found := path.stat())
        }
        if settings not in self._sites or self._sites[settings][0] != stamp:
            site = Site(settings)
            for path in sorted(path for path in stamp if path.suffix == ".md"):
                uri = path.relative_to(settings.docs).as_posix()
                try:
                    site.read(settings.source(uri, path.read_text(encoding="utf-8-sig")), parser)
                except UnicodeDecodeError:
                    place = Location(settings.source(uri, "").path)
                    raise InputError.at(place, "this page is not in UTF-8") from None
            self._sites[settings] = stamp, site
        return self._sites[settings][1]


def _zensical_of(md: Markdown) -> Any:
    """What Zensical tells of the site and the page, if it is the one that converts."""
    name = "rendering_context"
    return md.preprocessors[name] if name in md.preprocessors else None  # noqa: SIM401


def embedded_style_sheet(*, with_font: bool) -> str:
    font = (assets.FOLDER / assets.MATH_FONT).read_bytes() if with_font else b""
    address = f"data:font/woff2;base64,{base64.b64encode(font).decode()}"
    return assets.style_sheet().replace(assets.MATH_FONT, address)


def _assets_for(md: Markdown) -> str:
    drawn = "".join(entry for entry in md.htmlStash.rawHtmlBlocks if isinstance(entry, str))
    if 'class="merilo' not in drawn and "data-ref" not in drawn:
        return ""
    styles = embedded_style_sheet(with_font="<math" in drawn)
    scripts = map(assets.widget_script, assets.scripts_for(drawn))
    return f"<style>{styles}</style>" + "".join(f"<script>{script}</script>" for script in scripts)
