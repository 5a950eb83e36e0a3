"""The whole course, pseudo-translated into a right-to-left script and into one without spaces."""

import re
import shutil
from collections import Counter

import pytest

from support.browser import serve_folder, without_search
from support.pseudo import arabic, japanese, pseudo_fill
from support.sites import SiteFolder
from support.tools import ROOT

#: Each with its number of word forms.
SCRIPTS = {"ar": (6, arabic), "ja": (1, japanese)}
PHONE = 360
# Between them they have formulas, matrices, charts, sliders and exercises.
PAGES = ["lessons/f-scores/", "lessons/thresholds/", "lessons/many-classes/", "calculator/"]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site = SiteFolder(tmp_path_factory.mktemp("scripts"), {})
    shutil.copytree(ROOT / "docs", site.root / "docs")
    # The manual is not translated, and would take half of the time.
    for page in (site.root / "docs/manual").glob("*.md"):
        page.write_text("# Manual\n", encoding="utf-8")
    config = (ROOT / "mkdocs.yml").read_text(encoding="utf-8")
    config = config.replace("[en, sl]", "[en, ar, ja]").replace("[sl]", "[ar, ja]")
    site.write("mkdocs.yml", config.replace("anchors: warn", "anchors: ignore"))
    assert site.merilo("update").status == 0
    for code, (forms, word) in SCRIPTS.items():
        pseudo_fill(site, code, forms, word=word)
    site.build()
    return site


@pytest.fixture(scope="module")
def address(site):
    with serve_folder(site.root / "site", send=without_search) as address:
        yield address


@pytest.mark.parametrize("code", SCRIPTS)
def test_every_lesson_keeps_its_numbers_and_its_markup(site, code):
    def marks(path):
        article = path.read_text(encoding="utf-8").partition("<article")[2].split("</article>")[0]
        article = article.partition('<p class="merilo-suggest"')[0]
        tags = Counter(re.findall(r"<(math|em|strong|a|svg|aside)[ >]", article))
        numbers = re.findall(r'data-ref="([^"]*)" data-value="([^"]*)"', article)
        assert tags and numbers
        return tags, numbers

    built = site.root / "site"
    lessons = sorted(built.glob("lessons/*/index.html"))
    assert lessons
    for path in lessons:
        assert marks(built / code / path.relative_to(built)) == marks(path), path


@pytest.mark.parametrize("code", SCRIPTS)
def test_pages_fit_a_phone_and_mathematics_runs_from_the_left(address, open_page, code):
    for path in PAGES:
        visit = open_page(f"{address}{code}/{path}", width=PHONE)
        assert visit.page.evaluate("document.documentElement.scrollWidth") <= PHONE, path
        directions = visit.page.locator("math, .merilo-canvas, .merilo [type=range]").evaluate_all(
            "all => all.map(each => getComputedStyle(each).direction)"
        )
        assert set(directions) <= {"ltr"} and visit.problems == [], path


def test_the_arrow_of_a_mirrored_matrix_points_at_its_columns(site):
    for code, arrow in (("ar", "←"), ("ja", "→")):
        corner = site.page(f"{code}/lessons/many-classes/index.html").select_one(".merilo thead td")
        assert arrow in corner.text


@pytest.mark.parametrize("code", SCRIPTS)
def test_a_slider_gives_the_source_s_numbers(address, open_page, code):
    def moved(language):
        page = open_page(f"{address}{language}lessons/thresholds/").page
        widget = page.locator(".merilo-threshold").first

        def values():
            return widget.locator("[data-value]").evaluate_all(
                "all => all.map(e => e.dataset.value)"
            )

        before = values()
        widget.locator("[type=range]").first.press("End")
        assert values() != before
        return values()

    assert moved(f"{code}/") == moved("")


@pytest.mark.parametrize("code", SCRIPTS)
def test_search_finds_a_lesson_by_a_word_within_a_sentence(site, open_page, code):
    with serve_folder(site.root / "site") as address:
        page = open_page(f"{address}{code}/").page
        page.locator(".md-search__input").press_sequentially(SCRIPTS[code][1]("fishing"))
        page.locator(
            f".md-search-result__link[href*='/{code}/lessons/precision-and-recall/']"
        ).first.wait_for(state="attached")
