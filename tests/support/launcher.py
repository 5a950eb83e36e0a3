"""Runs `python -m MODULE` in a copy of a process that has already loaded MkDocs and Merilo.

The tests start hundreds of builds, and loading would be most of each.
"""

import atexit
import gc
import json
import os
import runpy
import shutil
import signal
import subprocess
import sys
import tempfile
from functools import cache
from importlib import import_module
from pathlib import Path

import chardet

from merilo.drawing.views.registry import view_names, vocabularies_of
from merilo.notation.number_style import style_of
from support.themes import keep_templates_in

IMPORTED = (
    "mkdocs.commands.build",
    "mkdocs.contrib.search",
    *(f"material.plugins.{name}.plugin" for name in ("search", "blog", "tags")),
    *(f"markdown.extensions.{name}" for name in ("extra", "admonition", "toc", "md_in_html")),
    *(f"pymdownx.{name}" for name in ("blocks.caption", "details", "superfences", "tabbed")),
    "merilo.cli.checks",
    "merilo.plugin.processes.worker",
)
PATIENCE = 300
_TESTS = Path(__file__).parent.parent
_STARTED_WITH = dict(os.environ)


def can_launch(module, environment):
    """Python reads its own variables only as it starts."""
    changed = {name for name, _ in environment.items() ^ _STARTED_WITH.items()}
    is_alike = not any(name.startswith("PYTHON") for name in changed)
    return sys.platform == "linux" and module in ("mkdocs", "merilo") and is_alike


def launch(module, arguments, folder, environment):
    """Gives its status, and all that it has printed."""
    launcher = _launcher()
    with tempfile.NamedTemporaryFile() as log:
        order = [module, arguments, str(folder), dict(environment), log.name]
        print(json.dumps(order), file=launcher.stdin, flush=True)
        return int(launcher.stdout.readline()), Path(log.name).read_text(encoding="utf-8")


@cache
def _launcher():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    launcher = subprocess.Popen(
        [sys.executable, "-m", __name__], cwd=_TESTS, text=True, env=_STARTED_WITH, **pipes
    )
    atexit.register(launcher.communicate)
    return launcher


def _load():
    for name in IMPORTED:
        import_module(name)
    for code in ("en", "sl"):
        style_of(code)
        for vocabulary in vocabularies_of(view_names()):
            for word in vocabulary.words:
                word.bundled(code)
    chardet.detect("Točnost".encode())


def _run(module, arguments, folder, environment, log):
    signal.alarm(PATIENCE)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(os.open(log, os.O_WRONLY | os.O_APPEND), 1)
    os.dup2(1, 2)
    sys.path[0] = folder
    sys.argv[1:] = arguments
    runpy.run_module(module, run_name="__main__", alter_sys=True)


if __name__ == "__main__":
    _load()
    keep_templates_in(compiled := tempfile.mkdtemp())
    gc.freeze()
    for line in sys.stdin:
        if not (child := os.fork()):
            _run(*json.loads(line))
            sys.exit()
        print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)
    shutil.rmtree(compiled)
