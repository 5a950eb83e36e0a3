"""Every page of the course in Chromium, in both languages and colour schemes."""

import gzip
import re
from functools import partial
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from support.arrival import PAINTED, arriving, assert_steady
from support.axe import violations
from support.browser import serve_folder, without_search
from support.phone import flaws_on
from support.sites import parse
from support.tools import ROOT

PAGES = sorted(
    path.relative_to(ROOT / "docs").with_suffix("").as_posix().removesuffix("index").rstrip("/")
    for path in (ROOT / "docs").rglob("*.md")
)
PHONE = 360
# An untranslated copy differs from its source only in what stands around the text.
COPIES = {"manual", "manual/commands"}
DISTINCT = [
    f"{language}{name}/".lstrip("/").replace("//", "/")
    for name in PAGES
    for language in ("", "sl/")
    if not language or not name.startswith("manual") or name in COPIES
]
# The header, the menu and the footer are the same on every page, so only these check them.
CHECKED_WHOLE = ("", "lessons/accuracy/", "manual/")
BROKEN_WORDS = """() => {
    const article = document.querySelector("article");
    const texts = document.createTreeWalker(article, NodeFilter.SHOW_TEXT);
    const range = new Range(), broken = [];
    while (texts.nextNode()) {
        if (texts.currentNode.parentElement.closest("code, a")) continue;
        for (const word of texts.currentNode.data.matchAll(/\\p{L}{2,}/gu)) {
            range.setStart(texts.currentNode, word.index);
            range.setEnd(texts.currentNode, word.index + word[0].length);
            const tops = new Set([...range.getClientRects()].map(box => box.top));
            if (tops.size > 1) broken.push(word[0]);
        }
    }
    return broken;
}"""


@pytest.fixture(scope="module")
def address(course):
    with serve_folder(course, send=without_search) as address:
        yield address


@pytest.fixture(scope="module")
def searchable(course):
    with serve_folder(course) as address:
        yield address


@pytest.fixture(scope="module")
def slowly(course):
    with arriving(course) as found:
        yield found


@pytest.mark.parametrize("path", DISTINCT)
def test_a_page_serves_everyone(open_page, slowly, path):
    address, load = slowly
    within = "html" if path.removeprefix("sl/") in CHECKED_WHOLE else ".md-content"
    # Between them, the two languages try each scheme at each width.
    first, second = (PHONE, 1280) if path.startswith("sl/") else (1280, PHONE)
    visit = open_page(address + path, width=first, load=partial(load, cuts=b"</footer>"))
    page = visit.page

    def check(width):
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        assert page.evaluate(BROKEN_WORDS) == []
        assert violations(page, within) == []

    assert_steady(page, 0.01)
    check(first)
    # Loading the page and axe once more would cost three times as much.
    page.add_style_tag(content="*, ::before, ::after { transition: none !important }")
    page.emulate_media(color_scheme="dark")
    page.set_viewport_size({"width": second, "height": 800})
    page.locator("[name=__palette][data-md-color-scheme=slate]").dispatch_event("click")
    expect(page.locator("body")).to_have_attribute("data-md-color-scheme", "slate")
    page.evaluate(PAINTED)
    check(second)
    page.set_viewport_size({"width": PHONE, "height": 800})
    assert flaws_on(page) == []
    assert visit.problems == []


@pytest.mark.parametrize("width", [PHONE, 1280])
@pytest.mark.parametrize(
    "path", ["lessons/many-classes/", "chooser/", "sl/glossary/", "sl/manual/", "manual/commands/"]
)
def test_nothing_shifts_on_a_slow_connection(open_page, slowly, path, width):
    address, load = slowly
    cuts = b"</header>|</tr>|</main>|</footer>"
    assert_steady(
        open_page(address + path, width=width, load=partial(load, cuts=cuts)).page, 0.0005
    )


@pytest.mark.parametrize("javascript", [True, False])
@pytest.mark.parametrize("path", ["", "sl/lessons/accuracy/", "404.html"])
def test_a_page_is_seen_once_it_has_arrived(open_page, address, path, javascript):
    page = open_page(address + path, javascript=javascript).page
    assert page.locator("h1").is_visible()
    assert page.locator(".md-search__input").is_visible() == javascript


@pytest.mark.parametrize("language", ["", "sl/"])
def test_the_summary_prints_on_one_page(open_page, address, language):
    printed = open_page(f"{address}{language}summary/").page.pdf(format="A4")
    assert printed.count(b"/Type /Page\n") == 1


@pytest.mark.parametrize(
    ("language", "query", "page"),
    [
        ("sl/", "priklica", "precision-and-recall"),
        ("sl/", "matriki", "glossary"),
        ("sl/", "tocnost", "accuracy"),
        ("", "calibration", "calibration"),
    ],
)
def test_search_finds_a_page_of_its_own_language(open_page, searchable, language, query, page):
    tab = open_page(searchable + language).page
    tab.locator(".md-search__input").press_sequentially(query)
    tab.locator(f".md-search-result__link[href*='/{page}/']").first.wait_for(state="attached")
    found = tab.locator(".md-search-result__link").evaluate_all("links => links.map(a => a.href)")
    assert all(("/sl/" in link) == bool(language) for link in found)


@pytest.mark.parametrize("language", ["", "sl/"])
def test_the_lesson_that_teaches_a_term_leads_the_search(open_page, searchable, language):
    tab = open_page(searchable + language, width=PHONE).page
    tab.locator(".md-header__button[for=__search]").click()
    box, results = tab.locator(".md-search__input"), tab.locator(".md-search-result__link")
    for query, lesson in {
        "recall": "precision-and-recall",
        "threshold": "thresholds",
        "precision": "precision-and-recall",
        "lažno pozitivni": "confusion-matrix",
        "baselines": "accuracy",
        "false positives": "confusion-matrix",
        "F-beta": "f-scores",
        "spregled": "confusion-matrix",
        "F2": "f-scores",
        "average precision": "curves",
    }.items():
        box.fill(query)
        box.press("End")
        expect(results.first).to_have_attribute("href", re.compile(f"/lessons/{lesson}/"))
        assert max(results.evaluate_all("links => links.map(a => a.offsetHeight)")) < 300


def test_only_the_manual_s_own_pages_have_it_in_the_menu(open_page, address):
    for path, is_shown in {"": False, "sl/lessons/curves/": False, "manual/data/": True}.items():
        menu = open_page(address + path).page.locator(".md-nav--primary")
        assert menu.get_by_role("link", name="Publishing").is_visible() == is_shown


def test_text_shows_before_the_rest_of_its_page_arrives(open_page, address, course):
    whole = (course / "lessons/accuracy/index.html").read_text(encoding="utf-8")
    page = open_page(address + "lessons/accuracy/").page
    page.evaluate("start => { document.open().write(start) }", whole.partition("</tr>")[0])
    expect(page.locator(".opening")).to_be_visible()
    expect(page.locator("article table")).to_be_hidden()


def test_the_analyser_s_scripts_are_under_40_kb_gzipped_and_only_on_its_page(course):
    pages = [path for path in course.rglob("*.html") if b"papaparse.min.js" in path.read_bytes()]
    assert sorted(pages) == [course / "analyser/index.html", course / "sl/analyser/index.html"]
    tags = parse(pages[0].read_text(encoding="utf-8")).select("script[src*='assets/merilo/']")
    scripts = [(pages[0].parent / tag["src"]).read_bytes() for tag in tags]
    assert sum(len(gzip.compress(each)) for each in scripts) < 40_000
    assert any(
        b"Papa Parse" in each and b"Permission is hereby granted" in each for each in scripts
    )


def test_a_lesson_s_scripts_are_at_most_20_kb_gzipped(course):
    """All but the theme's own: those that it links, those within it, and its search's language."""
    search = (course / "sl/assets/javascripts/lunr/min/lunr.sl.min.js").read_bytes()
    lessons = list(course.glob("sl/lessons/*/index.html"))
    assert lessons
    for path in lessons:
        page = parse(path.read_text(encoding="utf-8"))
        linked = [(path.parent / tag["src"]).read_bytes() for tag in page.select("[src*=merilo]")]
        within = "".join(tag.text for tag in page.select("script:not([src], [type])")).encode()
        assert sum(len(gzip.compress(each)) for each in (*linked, within, search)) <= 20_000, path


@pytest.mark.parametrize("language", ["", "sl/"])
def test_the_home_page_makes_its_point_on_a_phone_s_first_screen(open_page, address, language):
    page = open_page(address + language, width=PHONE, has_touch=True).page
    control, readings = page.get_by_role("slider"), page.locator(".merilo-readings strong")
    expect(control).to_be_in_viewport(ratio=1)
    control.tap(position={"x": control.bounding_box()["width"] - 12, "y": 22})
    expect(readings).to_have_text(["99\xa0%", "0 od 1"] if language else ["99%", "0 of 1"])
    expect(page.locator(".merilo-rarity g:visible")).to_have_count(1)


@pytest.mark.parametrize("lesson", ["f-scores", "base-rates", "thresholds", "curves"])
def test_words_and_ticks_have_room_on_the_narrowest_phone(open_page, address, lesson):
    page = open_page(f"{address}sl/lessons/{lesson}/", width=320).page
    assert page.evaluate(BROKEN_WORDS) == []
    for picture in page.locator(".merilo-canvas > svg").all():
        ticks = picture.locator("> text:not(.merilo-beside):visible").all()
        boxes = [tick.bounding_box() for tick in ticks]
        assert all(a["x"] + a["width"] < b["x"] for a, b in pairwise(boxes))
