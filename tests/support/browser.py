"""A real Chromium, a server for built sites, and pages that record what goes wrong."""

import json
import os
import shutil
import threading
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import Page

from support.tools import missing

# The shell has the same engine but no windows, and opens a page in a third of the time.
_NAMES = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
)
# Without these, Chromium calls its maker's servers as it starts.
_FLAGS = (
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
)


def launch_chromium(playwright, *flags):
    """Chromium from $MERILO_CHROMIUM, else from PATH, else Playwright's own."""
    path = (
        os.environ.get("MERILO_CHROMIUM")
        or next(filter(None, map(shutil.which, _NAMES)), None)
        or playwright.chromium.executable_path
    )
    executable = shutil.which(path) or missing(f"Chromium ({path})")
    return playwright.chromium.launch(executable_path=executable, args=[*_FLAGS, *flags])


@contextmanager
def serve_folder(folder, mount="/", *, send=None):
    """Serve a folder under a path, as GitHub Pages does. Gives its address, ending in a slash.

    `send` takes a file's path and bytes, and gives the parts in which it is sent.
    """
    prefix = f"/{mount.strip('/')}".rstrip("/")
    with _Server(("127.0.0.1", 0), partial(_Handler, folder, prefix, send)) as server:
        thread = threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True)
        thread.start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{prefix}/"
        finally:
            server.shutdown()
            thread.join()


def without_search(path, body):
    """A `send` for pages that are not searched. Indexing a site takes longer than loading one."""
    is_index = path.endswith("search_index.json")
    return [json.dumps(json.loads(body) | {"docs": []}).encode() if is_index else body]


class _Handler(SimpleHTTPRequestHandler):
    def __init__(self, folder, prefix, send, *arguments):
        self._prefix, self._send = prefix, send
        super().__init__(*arguments, directory=folder)

    def send_head(self):
        if not f"{urlsplit(self.path).path}/".startswith(f"{self._prefix}/"):
            return super().send_error(HTTPStatus.NOT_FOUND)
        return super().send_head()

    def translate_path(self, path):
        return super().translate_path(path.removeprefix(self._prefix))

    def copyfile(self, source, target):
        body = source.read()
        target.writelines(self._send(self.path, body) if self._send else [body])

    def send_header(self, keyword, value):
        if not self._send or keyword != "Content-Length":
            super().send_header(keyword, value)

    def end_headers(self):
        # A site may be built anew within the second, and another may get its port.
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def list_directory(self, path):
        self.send_error(HTTPStatus.NOT_FOUND)

    def send_error(self, code, message=None, explain=None):
        not_found = Path(self.directory, "404.html")
        if code != HTTPStatus.NOT_FOUND or not not_found.is_file():
            super().send_error(code, message, explain)
            return
        body = not_found.read_bytes()
        self.send_response(code)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)

    def handle(self):
        # A page that is left drops its connections.
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, *arguments):
        """Keep quiet: the page records the requests that fail."""


class _Server(ThreadingHTTPServer):
    # A browser opens more connections at once than the default queue holds.
    request_queue_size = 64


@dataclass
class Visit:
    """An open page, and what has gone wrong in it so far."""

    page: Page
    failed_requests: list[str] = field(default_factory=list)
    console_errors: list[str] = field(default_factory=list)
    foreign_requests: list[str] = field(default_factory=list)

    @property
    def problems(self):
        return [*self.failed_requests, *self.console_errors, *self.foreign_requests]


def visit(page, url, load=Page.goto):
    """Open an address. Requests to any other origin are recorded; none can leave this machine."""
    seen = Visit(page)
    origin = urlsplit(url)[:2]

    def is_foreign(address):
        parts = urlsplit(address)
        return parts.scheme in ("http", "https") and parts[:2] != origin

    def on_response(response):
        if is_foreign(response.url):
            seen.foreign_requests.append(response.url)
        elif response.status >= HTTPStatus.BAD_REQUEST:
            seen.failed_requests.append(f"{response.status} {response.url}")

    def on_failure(request):
        if is_foreign(request.url):
            # What the page's own policy forbids is not even tried.
            seen.foreign_requests += [request.url] * (request.failure != "csp")
        # The browser itself aborts what a page was still loading when it is left.
        elif request.failure != "net::ERR_ABORTED":
            seen.failed_requests.append(f"{request.failure} {request.url}")

    def on_console(message):
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            seen.console_errors.append(message.text)

    page.on("response", on_response)
    page.on("requestfailed", on_failure)
    page.on("console", on_console)
    page.on("pageerror", lambda error: seen.console_errors.append(str(error)))
    load(page, url)
    return seen
