import gc
import subprocess
import sys
from contextlib import ExitStack

import pytest
from playwright.sync_api import Page, sync_playwright

from support.browser import launch_chromium, visit
from support.profiles import ONE_PROCESS, Profiles
from support.server import wait_for
from support.themes import keep_templates_in
from support.tools import ROOT

# A test's page lives for a second or two, too briefly to repay optimising or collecting.
V8 = "--js-flags=--max-optimized-bytecode-size=0 --single-threaded-gc --min-semi-space-size=64"


def pytest_collection_finish():
    # As the plugin and the command do. The collector would search every imported library anew.
    gc.freeze()
    gc.set_threshold(200_000)


@pytest.fixture(scope="session", autouse=True)
def compiled_templates(tmp_path_factory):
    keep_templates_in(tmp_path_factory.mktemp("templates"))


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright, launch_chromium(playwright, V8, ONE_PROCESS) as chromium:
        yield chromium


@pytest.fixture(scope="session")
def profiles(browser):
    return Profiles(browser)


@pytest.fixture
def open_page(profiles):
    """Opens an address in an empty profile and gives a `Visit`. Other options go to Playwright."""
    with ExitStack() as tabs:

        def open_page(
            url, *, javascript=True, colour_scheme="light", width=1280, load=Page.goto, **options
        ):
            options |= {} if javascript else {"java_script_enabled": False}
            page = tabs.enter_context(profiles.tab(url, **options))
            page.emulate_media(color_scheme=colour_scheme)
            page.set_viewport_size({"width": width, "height": 800})
            return visit(page, url, load)

        yield open_page


@pytest.fixture(scope="session")
def course(tmp_path_factory, worker_id):
    """The whole site, built strictly as it is published. The workers of one run share it."""
    own = tmp_path_factory.getbasetemp()
    shared = (own if worker_id == "master" else own.parent) / "course"
    log = shared.with_suffix(".log")
    try:
        shared.mkdir()
    except FileExistsError:
        wait_for(log.exists, patience=900)
    else:
        command = [sys.executable, "-m", "mkdocs", "build", "--strict", "--site-dir", shared]
        done = subprocess.run(command, cwd=ROOT, capture_output=True)
        (own / "log").write_bytes(b"failed: " + done.stderr if done.returncode else b"")
        (own / "log").rename(log)
    assert not log.read_text(encoding="utf-8")
    return shared
