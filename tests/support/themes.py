"""Spares the tests' builds the compiling of their theme, which is half of a small one."""

from jinja2 import FileSystemBytecodeCache
from mkdocs.theme import Theme


def keep_templates_in(folder):
    """Jinja notices a template that has changed."""
    make = Theme.get_env

    def get_env(theme):
        env = make(theme)
        env.bytecode_cache = FileSystemBytecodeCache(str(folder))
        return env

    Theme.get_env = get_env
