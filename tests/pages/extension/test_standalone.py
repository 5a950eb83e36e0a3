"""The extension without the plugin."""

from pathlib import Path

import pytest
from markdown import Markdown, markdown

from merilo.faults import InputError
from merilo.pages.extension.zensical import withholds
from merilo.pages.parsing.parser import Parser
from merilo.pages.site import Settings, Site
from support.sites import GOLD, SiteFolder, block, parse


def convert(text, **options):
    return parse(markdown(text, extensions=["merilo"], extension_configs={"merilo": options}))


def test_a_document_by_itself():
    soup = convert("@(gold.recall)\n\n" + GOLD + block("use: gold\nshow: matrix"), language="sl")
    assert soup.p.get_text() == "62\u00a0%"
    assert "Priklic" in soup.table.get_text()
    assert "data:font/woff2;base64,d09GMg" in soup.style.string


def test_expressions_values_and_definitions(tmp_path):
    (tmp_path / "run.json").write_text('{"test": {"n": 40}}')
    (tmp_path / "own.md").write_text(block("define: nns\nformula: n / tp"))
    (tmp_path / "run.md").write_text(block("name: run\nvalues: run.json"))
    plan = block("name: plan\nvalues: {more: 2 * run.test.n}\nshow: formula\nmetric: more")
    text = "@(gold.fp + gold.fn) @(plan.more) @(gold.nns:dec1)\n\n" + GOLD + plan
    soup = convert(text, docs_dir=str(tmp_path), language="sl")
    assert soup.p.get_text() == "112 80 7,0"
    assert soup.select_one(".merilo-formula").get_text().endswith("=2⋅40=80")
    # Nothing that one text defines reaches the next.
    assert convert("@(gold.own)\n\n" + GOLD + block("define: own\nformula: 2 * tp")).p.text == "280"
    with pytest.raises(InputError, match="unknown name 'own'"):
        convert("@(gold.own)\n\n" + GOLD)


def test_assets_go_only_where_they_are_needed():
    assert str(convert("Plain")) == "<p>Plain</p>"
    assert not convert("$x$", assets=False).style


def test_faults_are_raised_together():
    with pytest.raises(InputError) as raised:
        convert("One\n\n@(a.b)\n\n$\\fract$")
    assert [str(fault.location) for fault in raised.value.faults] == ["<text>:3", "<text>:5"]


def test_a_folder_of_pages_with_a_catalogue(tmp_path):
    site = SiteFolder(tmp_path, {"index.md": "It is @(gold.tp).", "cases.md": GOLD})
    site.translate({"It is @(gold.tp).": "Je @(gold.tp)."})
    options = {"docs_dir": str(tmp_path / "docs"), "language": "sl", "source_language": "en"}
    assert convert("It is @(gold.tp).", **options).p.get_text() == "Je 140."
    site.write("docs/cases.md", GOLD.replace("140", "1400"))
    assert convert("It is @(gold.tp).", **options).p.get_text() == "Je 1.400."


def test_under_zensical(tmp_path):
    pages = {
        "index.md": "# Home\n\n@(gold.recall), table @(#gold)\n",
        "part/cases.md": GOLD + block("use: gold\nshow: matrix\nid: gold\ncaption: Gold"),
    }
    site = SiteFolder(tmp_path, pages, markdown_extensions=["merilo"])
    assert site.run("zensical", "build").status == 0
    assert site.page().select_one("[data-ref]").get_text() == "62%"
    assert site.page().select_one("[data-item]")["href"].endswith("part/cases/#gold")
    assert site.page("part/cases/index.html").select_one("#gold table")
    site.write("docs/part/cases.md", pages["part/cases.md"].replace("fn: 86", "fn: 140"))
    assert site.run("zensical", "build").status == 0
    assert site.page().select_one("[data-ref]").get_text() == "50%"
    # The same configuration serves MkDocs, with the plugin.
    site.build()
    assert not site.page().select("article style")

    site.write("docs/index.md", "# Home\n\n@(gold.recal)\n")
    failed = site.run("zensical", "build", "--clean")
    assert failed.status != 0
    assert "docs/index.md:3: unknown name 'recal'" in failed.output


def test_zensical_publishes_data_and_solutions_only_if_something_leads_to_them(tmp_path):
    rows = "name: m\nfile: ../data/my rows.csv\nactual: y\npredicted: p"
    task = "show: exercise\nname: c\nvalues: {a: 4321}\nquestion: Twice it?\nanswer: 2 * c.a"
    sheet = block(rows) + block(task) + block("show: sheet\nid: exam\nexercises: [c]")
    pages = {
        "index.md": "# Home\n\nLater. <!-- [Solved](exam/solved.md) --> `[a](exam/solved.md)`\n",
        "exam/sheet.md": f"# Sheet\n\n{sheet}",
        "exam/solved.md": "# Solved\n\n## An okapi\n\n" + block("show: solutions\nof: exam"),
        "data/my rows.csv": "y,p\n1,1\n0,0\n",
        "data/my rows.en.csv": "y,p\n1,1\n0,0\n",
        "far.md": '<a href="http://[yours]/">a</a> [b](https://example.com/data/my%20rows.csv)',
    }

    def published(**config):
        site = SiteFolder(tmp_path, pages, markdown_extensions=["merilo"], **config)
        outcome = site.run("zensical", "build")
        assert outcome.status == 0, outcome.output
        files = filter(Path.is_file, (tmp_path / "site").rglob("*"))
        has_solutions = any(b"okapi" in file.read_bytes() for file in files)
        assert has_solutions == ("8,642" in site.read("site/exam/solved/index.html"))
        assert has_solutions == ("exam/solved.md is left empty" not in outcome.output)
        assert site.read("docs/data/my rows.csv")
        assert not (tmp_path / "site/data/my rows.en.csv").exists()
        return has_solutions, (tmp_path / "site/data/my rows.csv").exists()

    assert published() == (False, False)
    assert published(nav=["index.md", {"Exam": ["./exam/solved.md"]}]) == (True, False)
    pages["exam/sheet.md"] += "[Solved](solved.md#solved), [rows](<../data/my rows.csv>)\n"
    assert published(site_url="https://example.org/course/") == (True, True)


@pytest.mark.parametrize(
    ("text", "is_held"),
    [
        ("[a][s]\n\n[s]: solved.md", False),
        ("[a](../solved/#a)", False),
        ('<div><a href="/exam/solved.html">a</a></div>', False),
        ("[a](<./solved.md>)", False),
        ("[a](unsolved.md), solved.md, [b](https://example.org/exam/solved/)", True),
        ("```\n[a](solved.md)\n```\n\n<!--\n[s]: solved.md\n-->", True),
    ],
)
def test_each_way_of_linking_to_solutions(tmp_path, text, is_held):
    site, parser = Site(Settings(tmp_path, tmp_path)), Parser(Markdown())
    site.read(site.settings.source("exam/sheet.md", text), parser)
    solved = site.settings.source("exam/solved.md", block("show: solutions\nof: exam"))
    assert withholds(site, site.read(solved, parser), []) == is_held
