"""The course's sheets and their solutions, printed."""

import re

import pytest

from support.browser import serve_folder, without_search
from support.paper import printed
from support.tools import ROOT

SHEETS = sorted(path.stem for path in (ROOT / "docs/sheets").glob("*.md"))
#: Puts a word, which takes no room, at the top and at the foot of each part.
MARK = """(parts) => parts.map((part, at) => {
    part.style.position = "relative";
    for (const side of ["top", "bottom"]) {
        const mark = part.appendChild(document.createElement("span"));
        mark.style = `position: absolute; ${side}: 2px; font: 3px/1 monospace`;
        mark.textContent = `#${at}#`;
    }
}).length"""


@pytest.fixture(scope="module")
def address(course):
    with serve_folder(course, send=without_search) as address:
        yield address


@pytest.mark.parametrize("name", SHEETS)
def test_each_version_starts_a_page_and_no_part_is_split(open_page, address, name):
    page = open_page(f"{address}sl/sheets/{name}/").page
    parts = page.locator(".merilo-parts > li, .merilo-problems > li:not(:has(.merilo-parts))")
    count, pages = parts.evaluate_all(MARK), printed(page)
    on_pages = [[text.count(f"#{at}#") for text in pages] for at in range(count)]
    assert count and [at for at, marks in enumerate(on_pages) if 2 not in marks] == []
    first, second = ([f"Različica {each}" in text for text in pages].index(True) for each in "AB")
    assert first == 0 < second
    assert min(map(int, re.findall(r"#(\d+)#", pages[second]))) == count // 2
