"""Start German, translate a lesson in the editor alone, download, import and build."""

import pytest
from selenium.webdriver.common.by import By

from support import engines
from support.browser import visit
from support.sites import GOLD, SiteFolder, block

MISSED = "It missed @(gold.fn) @(gold.fn ? day / days)."
LESSON = f"# Rises\n\n{GOLD}\nRecall is @(gold.recall).\n\n{MISSED}\n\n" + block(
    "use: gold\nshow: table\nmetrics: [recall]"
)
GERMAN = {
    "Rises": "Anstiege",
    "Rise": "Anstieg",
    "Fall": "Rückgang",
    "Recall is @(gold.recall).": "Die Trefferquote ist @(gold.recall).",
    MISSED: "Es verpasste @(gold.fn) @(gold.fn ? Tag / Tage).",
    "Recall": "Trefferquote",
    "Metric": "Kennzahl",
    "Value": "Wert",
    "Permanent link": "Fester Link",
}
# Selenium cannot tell when a download is saved, so the page hands over the file that it offers.
OFFERED_FILE = """
    const done = arguments[0];
    URL.createObjectURL = (file) => (file.text().then(done), "#");
    HTMLAnchorElement.prototype.click = () => {};
    document.querySelector("[data-download]").click();
"""


def in_chromium(request, address):
    with request.getfixturevalue("browser").new_context() as context:
        page = visit(context.new_page(), address).page
        for box in page.locator("[data-msgid]").all():
            box.fill(GERMAN[box.get_attribute("data-msgid")])
        page.reload()
        with page.expect_download() as download:
            page.click("[data-download]")
        return download.value.path().read_bytes()


def in_another(engine, address):
    with engine() as driver:
        driver.get(address)
        for box in driver.find_elements(By.CSS_SELECTOR, "[data-msgid]"):
            box.send_keys(GERMAN[box.get_attribute("data-msgid")])
        driver.refresh()
        return driver.execute_async_script(OFFERED_FILE)


@pytest.mark.parametrize("engine", ["chromium", "firefox", "webkit"])
def test_a_lesson_is_translated_with_nothing_installed(tmp_path, request, engine):
    site = SiteFolder(tmp_path, {"index.md": LESSON}, {"languages": ["en", "de"]})
    assert site.merilo("add", "de").status == 0
    assert site.merilo("review", "de", "--html", tmp_path / "de.html").status == 0
    address = (tmp_path / "de.html").as_uri()
    if engine == "chromium":
        site.write("sent.po", in_chromium(request, address))
    else:
        site.write("sent.po", in_another(getattr(engines, engine), address))
    outcome = site.merilo("import", tmp_path / "sent.po")
    assert outcome.status == 0 and "0 refused; none doubted" in outcome.output
    site.build()
    lesson = site.page("de/index.html").article
    assert not lesson.select(".merilo-notice, [lang=en]")
    assert "Die Trefferquote ist 62\u00a0%." in lesson.text and "verpasste 86 Tage." in lesson.text
