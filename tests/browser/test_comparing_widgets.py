"""Drawing resamples and moving two groups' thresholds, in Chromium."""

import pytest

from support.axe import violations
from support.browser import serve_folder
from support.charts import PALETTE
from support.sites import TWO_MODELS, SiteFolder, block

VIEWS = (
    "resample\nuse: [new, old]",
    "parity\nuse: new",
    "comparison\nuse: [new, old]",
    "groups\nuse: new",
)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    page = f"# Models\n\n{TWO_MODELS}" + "".join(block(f"show: {view}") for view in VIEWS)
    theme = {"name": "material", "font": False, "palette": PALETTE}
    folder = SiteFolder(tmp_path_factory.mktemp("site"), {"index.md": page}, theme=theme)
    with serve_folder(folder.build()) as folder.url:
        yield folder


def test_the_resamples_pile_up_into_the_build_s_own_figure(site, open_page):
    visit = open_page(f"{site.url}sl/", reduced_motion="reduce")
    live, still = (visit.page.locator(f".merilo-resample > .merilo-{x}") for x in ("live", "still"))
    one, hundred, every, again = live.locator("button").all()
    for button, count in ((one, "21"), (hundred, "121"), (again, "0"), (one, "1")):
        button.press("Enter")
        assert live.locator("[data-part=count]").inner_text() == count
    assert live.locator(".merilo-pile").get_attribute("d").count("M") == 1
    assert not live.locator(".merilo-interval").is_visible()
    every.click()
    assert live.locator(".merilo-interval").is_visible()
    assert "2.000 od 2.000" in live.locator("[role=status]").text_content()
    assert live.locator(".merilo-pile").get_attribute("d") == still.locator(
        ".merilo-pile"
    ).get_attribute("d")
    below = [each.locator("[data-part=below]").all_text_contents() for each in (live, still)]
    assert below[0] == below[1]
    assert live.locator("text").all_text_contents() == still.locator("text").all_text_contents()
    assert visit.problems == []


def test_matching_one_rate_leaves_others_unequal(site, open_page):
    page = open_page(site.url, width=360).page

    def equal():
        return [
            each.is_visible()
            for each in page.locator(".merilo-equality .merilo-one-of > :first-child").all()
        ]

    assert equal() == [False] * 4
    # From 0.21 to 0.3, group b has both positives and two of its four negatives above the cut.
    page.get_by_label("Match: True positive rate").click()
    assert page.get_by_label("Threshold for b").get_attribute("aria-valuetext") == "0.3"
    assert equal() == [False, True, True, False]
    readings = page.locator(".merilo-reading [data-ref]").all_inner_texts()
    assert readings == ["75.0%", "100.0%", "50.0%", "66.7%", "66.7%", "100.0%", "50.0%", "50.0%"]
    page.get_by_label("Threshold for a").press("End")
    assert equal() == [False] * 4


@pytest.mark.parametrize(("path", "scheme"), [("", "light"), ("sl/", "dark")])
def test_all_fit_a_phone_and_pass_axe(site, open_page, path, scheme):
    page = open_page(site.url + path, width=360, colour_scheme=scheme).page
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert violations(page, "article") == []


def test_without_scripts_they_are_figures(site, open_page):
    page = open_page(site.url, javascript=False).page
    assert not page.locator(".merilo :is(button, input):visible").count()
    assert page.locator(".merilo-pile:visible").count() == 1
    assert page.locator(".merilo-reading:visible").count() == 8


def test_verify_passes(site):
    assert site.merilo("verify").status == 0


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("&#34;resamples&#34;:[[0,", "&#34;resamples&#34;:[[1,", "a widget with these numbers"),
        ("&#34;values&#34;:[[[1.0,", "&#34;values&#34;:[[[0.5,", "a widget with these numbers"),
        ('"0.33333333333333333"', '"0.3"', "of the slider"),
        (">No clear difference<", ">Better: new<", "Better: new"),
    ],
)
def test_verify_sees_a_changed_number_or_verdict(site, right, wrong, message):
    page = site.read("site/index.html")
    site.write("site/index.html", page.replace(right, wrong))
    outcome = site.merilo("verify")
    site.write("site/index.html", page)
    assert outcome.status == 1 and message in outcome.output
