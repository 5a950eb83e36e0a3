"""Small sites for tests: rendered in this process, or built and checked by the real commands."""

import os
import subprocess
import sys
import textwrap
from dataclasses import dataclass, replace
from pathlib import Path

import yaml
from bs4 import BeautifulSoup
from click.testing import CliRunner
from markdown import Markdown

from merilo.cli import main
from merilo.pages.extension.site_renderer import SiteRenderer
from merilo.pages.parsing.parser import Parser
from merilo.pages.progress import progress_of
from merilo.pages.site import Settings, Site
from merilo.translation.po_reader import read_catalogue
from merilo.translation.po_writer import write_catalogue
from support.launcher import can_launch, launch

GOLD = """\
```metrics
name: gold
counts: {tp: 140, fp: 26, fn: 86, tn: 726}
labels: [Rise, Fall]
digits: 0
```
"""

#: What Material's authors usually turn on.
EXTENSIONS = [
    "toc",
    "tables",
    "abbr",
    "admonition",
    "attr_list",
    "def_list",
    "footnotes",
    "md_in_html",
    "pymdownx.blocks.caption",
    "pymdownx.details",
    "pymdownx.superfences",
    "pymdownx.tabbed",
    "pymdownx.tasklist",
]
EXTENSION_CONFIGS = {"pymdownx.tabbed": {"alternate_style": True}}


def block(body):
    return f"```metrics\n{textwrap.dedent(body).strip()}\n```\n\n"


_PAIRED_ROWS = """
columns:
  g: [a, a, a, a, b, b, b, b, b, b]
  y: [1, 1, 0, 0, 1, 1, 0, 0, 0, 0]
  new: [0.9, 0.6, 0.7, 0.2, 0.45, 0.3, 0.4, 0.35, 0.2, 0.1]
  old: [0.9, 0.4, 0.7, 0.6, 0.45, 0.6, 0.6, 0.35, 0.2, 0.1]
actual: y
by: g
"""
#: The cases `new` and `old`, which score the same rows of two groups.
TWO_MODELS = "".join(block(f"{_PAIRED_ROWS}name: {name}\nscore: {name}") for name in ("new", "old"))


def parse(html):
    return BeautifulSoup(html, "html.parser")


@dataclass
class Rendered:
    html: str
    faults: list[str]

    @property
    def soup(self):
        return parse(self.html)

    @property
    def text(self):
        return self.soup.get_text().strip()

    @property
    def numbers(self):
        """What the reader sees for each reference."""
        return {node["data-ref"]: node.get_text() for node in self.soup.select("[data-ref]")}


def render(markdown, code=None, *, root=Path("nowhere"), configs=EXTENSION_CONFIGS, languages=None):
    """One page, `docs/page.md`. By default `code` is its source language."""
    languages = languages or (code or "en",)
    code = code or languages[0]
    extensions = list(dict.fromkeys([*EXTENSIONS, *configs]))
    site = Site(Settings(root, root / "docs", tuple(languages)))
    parser = Parser(Markdown(extensions=extensions, extension_configs=configs))
    outline = site.read(site.settings.source("page.md", markdown), parser)
    renderer = SiteRenderer(site, code)
    renderer.expect(outline)
    md = Markdown(extensions=[*extensions, renderer], extension_configs=configs)
    html = "" if outline.unreadable else md.convert(outline.markdown)
    faults = [*sorted(renderer.faults), *progress_of(site, code).faults]
    return Rendered(html, [str(fault) for fault in faults])


@dataclass
class Outcome:
    status: int
    output: str


class SiteFolder:
    """A site on disk. `pages` are below docs/; `merilo` holds the plugin's options."""

    def __init__(self, root, pages, merilo=None, plugins=("search",), **config):
        self.root = root
        options = {"languages": ["en", "sl"]} if merilo is None else merilo
        settings = {
            "site_name": "Test",
            "theme": {"name": "material"},
            "markdown_extensions": [{name: EXTENSION_CONFIGS.get(name, {})} for name in EXTENSIONS],
            "plugins": [*plugins, {"merilo": options}],
            **config,
        }
        self.write("mkdocs.yml", yaml.safe_dump(settings, sort_keys=False, allow_unicode=True))
        for name, text in pages.items():
            self.write(f"docs/{name}", text)

    def write(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())

    def read(self, name):
        return (self.root / name).read_text(encoding="utf-8")

    def page(self, name="index.html"):
        return parse(self.read(f"site/{name}"))

    def catalogue(self, code="sl"):
        return self.root / "locales" / code / "LC_MESSAGES" / "messages.po"

    def entries(self, code="sl"):
        """The pages' messages, without the plugin's own words."""
        entries = read_catalogue(self.catalogue(code), code).entries
        return [entry for entry in entries if not (entry.context or "").startswith("merilo ")]

    def translate(self, translations, code="sl"):
        """Update the catalogue, then fill it from a dict by msgid, or its gaps by a function."""
        assert self.merilo("update").status == 0
        self.fill(translations, code)

    def fill(self, translations, code="sl"):
        catalogue = read_catalogue(self.catalogue(code), code)

        def filled(entry):
            if callable(translations):
                text = entry.translation or translations(entry.text)
            else:
                text = translations.get(entry.text)
            return entry if text is None else replace(entry, translation=text, fuzzy=False)

        entries = tuple(map(filled, catalogue.entries))
        write_catalogue(self.catalogue(code), replace(catalogue, entries=entries))

    def merilo(self, *arguments):
        return merilo(*arguments, "-f", self.root / "mkdocs.yml")

    def run(self, module, *arguments, env=os.environ, **options):
        if can_launch(module, env) and not options:
            return Outcome(*launch(module, list(map(str, arguments)), self.root, env))
        done = subprocess.run(
            [sys.executable, "-m", module, *map(str, arguments)],
            **{"cwd": self.root, **options},
            env=env,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            timeout=300,
        )
        return Outcome(done.returncode, done.stdout)

    def try_build(self, *arguments, **options):
        return self.run("mkdocs", "build", *arguments, **options)

    def build(self, *arguments, **options):
        """A strict build that must pass."""
        outcome = self.try_build("--strict", *arguments, **options)
        assert outcome.status == 0, outcome.output
        return self.root / "site"


def merilo(*arguments):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    return Outcome(result.exit_code, result.output)
