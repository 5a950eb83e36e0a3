"""Spares Material's templates the work that is the same for every page."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from glob import glob
from itertools import chain
from pathlib import Path
from typing import Any

from jinja2 import Environment, TemplateNotFound
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.theme import Theme

from merilo.plugin.config import has_only_known_plugins, has_stock_theme
from merilo.plugin.theme.menu import Menu
from merilo.plugin.theme.settings import is_material

_LARGEST = ("base.html", "partials/nav-item.html", "partials/header.html", "partials/footer.html")


def keep_environment(config: MkDocsConfig) -> None:
    """The search plugin makes one for each word that it looks up, and compiles them all anew."""
    if _is_known(config):
        vars(config.theme)["get_env"] = cache(partial(_environment, config.theme))


def _environment(theme: Theme) -> Environment:
    """MkDocs would list all the theme's icons, only to drop them as hidden files."""

    def list_templates(filter_func: Callable[[str], bool]) -> list[str]:
        found = (glob("**", root_dir=folder, recursive=True) for folder in theme.dirs)  # noqa: PTH207
        return sorted(filter(filter_func, {Path(name).as_posix() for name in chain(*found)}))

    env = type(theme).get_env(theme)
    vars(env)["list_templates"] = list_templates
    return env


def compile_ahead(config: MkDocsConfig) -> None:
    """For a process that would otherwise wait."""
    for name in _LARGEST if _is_known(config) else ():
        with suppress(TemplateNotFound):
            config.theme.get_env().get_template(name)


def share_between_pages(env: Environment, config: MkDocsConfig) -> None:
    changes = {"partials/nav-item.html": Menu().share, "partials/language.html": _words()}
    for name, change in changes.items() if _is_known(config) else ():
        with suppress(TemplateNotFound):
            template = env.get_template(name)
            vars(template)["make_module"] = partial(change, template.make_module)


def _words() -> Callable[..., Any]:
    """The theme would build its whole dictionary for each word that it shows."""
    made: list[Any] = []

    def once(make: Callable[..., Any], *arguments: Any) -> Any:
        if not made:
            made.append(module := make(*arguments))
            module.t = cache(module.t)
        return made[0]

    return once


def _is_known(config: MkDocsConfig) -> bool:
    """Another template or plugin might make these depend on the page in other ways."""
    return is_material(config.theme) and has_stock_theme(config) and has_only_known_plugins(config)
