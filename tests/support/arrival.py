"""Opens a page as a slow connection does, but step by step, so that no clock has a say."""

import re
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from queue import SimpleQueue
from threading import Event

from support.browser import serve_folder, without_search

_WATCH = """
window.shifts = [];
window.shifting = new PerformanceObserver(list => shifts.push(...list.getEntries()));
shifting.observe({ type: "layout-shift", buffered: true });
"""
PAINTED = "() => new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"
_HAS_ARRIVED = """mark => {
    const comments = document.createTreeWalker(document, NodeFilter.SHOW_COMMENT);
    while (comments.nextNode()) if (comments.currentNode.data === mark) return true;
}"""
_SHIFTS = """() => [...shifts, ...shifting.takeRecords()].map(each =>
    [each.value, each.sources.map(({ node }) => node?.cloneNode().outerHTML ?? node?.data)])"""


@contextmanager
def arriving(folder):
    """Gives the folder's address, and a function that loads a page from there.

    The page is painted after the first three of each tag in `cuts`, and once more when it is whole.
    Only then do its scripts, fonts and images come.
    """
    parts, is_painted = SimpleQueue(), Event()

    def send(path, body):
        if path.endswith("/"):
            return iter(parts.get, None)
        if not path.endswith(".css"):
            is_painted.wait()
        return without_search(path, body)

    def load(page, url, cuts):
        html = Path(folder, url.removeprefix(address), "index.html").read_bytes()
        # The theme's script stops the parser until it has come.
        end = html.rindex(b"<script src=", 0, html.index(b"javascripts/bundle"))
        found = (islice(re.finditer(cut, html[:end]), 3) for cut in cuts.split(b"|"))
        ends = sorted({end, *(match.end() for matches in found for match in matches)})
        is_painted.clear()
        page.add_init_script(_WATCH)
        try:
            for start, end in zip([0, *ends], ends, strict=False):
                parts.put(html[start:end] + b"<!--%d-->" % end)
                if not start:
                    page.goto(url, wait_until="commit")
                page.wait_for_function(_HAS_ARRIVED, arg=str(end))
                page.evaluate(PAINTED)
        finally:
            parts.put(html[end:])
            parts.put(None)
            is_painted.set()
        page.wait_for_load_state()
        page.evaluate("document.fonts.ready.then(() => {})")
        page.evaluate(PAINTED)

    with serve_folder(folder, send=send) as address:
        yield address, load


def assert_steady(page, limit):
    """A formula's font, which comes last here, may wrap a line anew. Below 0.1 counts as good."""
    shifts = page.evaluate(_SHIFTS)
    others = [distance for distance, moved in shifts if "<mrow></mrow>" not in moved]
    assert sum(others) < limit and sum(distance for distance, _ in shifts) < 0.1, shifts
