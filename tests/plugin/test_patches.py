"""What Merilo does with the private parts of MkDocs and Material, seen from outside.

The blog's dates, cards and images are in test_other_plugins.py, escaped titles in
test_text_stays_text.py, a page that is written again in test_reuse.py, and the watching of files
in test_serve.py.
"""

import json
import re
import threading
from wsgiref.util import setup_testing_defaults

import pytest
from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.livereload import LiveReloadServer

from merilo.plugin import patches
from merilo.plugin.theme import templates
from support.sites import GOLD, SiteFolder, block


@pytest.fixture
def server(tmp_path):
    (tmp_path / "index.html").write_text("<body>old</body>")
    server = LiveReloadServer(lambda: None, "127.0.0.1", 0, str(tmp_path))
    yield server
    server.server_close()


def get(server, path):
    request = {"PATH_INFO": path}
    setup_testing_defaults(request)
    return b"".join(server.serve_request(request, lambda *_: None)).decode()


def test_a_held_request_is_answered_on_release_and_browsers_reload(server, tmp_path):
    def version(page):
        return int(re.search(r"livereload\((\d+),", page)[1])

    server.watch(str(tmp_path))
    before, answers = get(server, "/"), []
    patches.hold_requests(server)
    request = threading.Thread(target=lambda: answers.append(get(server, "/")))
    request.start()
    # Only a request that is not held can end here.
    request.join(0.1)
    (tmp_path / "index.html").write_text("<body>new</body>")
    patches.release_requests(server)
    request.join()
    patches.wait_for_build(server)
    assert "new" in answers[0] and version(answers[0]) > version(before)


def test_what_the_server_watched_and_is_asked_to_watch_is_handed_over(server, tmp_path):
    watched = []
    server.watch(str(tmp_path))
    patches.hand_over_watching(server, watched.append)
    server.watch(str(tmp_path / "later"))
    assert watched == [str(tmp_path), str(tmp_path / "later")]
    assert not server.observer.emitters


@pytest.mark.parametrize(
    ("features", "as_folders"),
    [
        (["navigation.tabs", "navigation.sections", "navigation.indexes"], True),
        (["navigation.prune", "toc.integrate"], False),
    ],
)
def test_a_shared_menu_and_words_give_the_files_that_the_theme_would(
    tmp_path, monkeypatch, features, as_folders
):
    names = ["index", "top", "a/index", "a/b", "a/b/c", "a/d", "e/f", "e/g", "h/i", "e/unlisted"]
    nav = [
        "index.md",
        {"A": ["a/index.md", "a/b.md", {"Twice": "top.md"}, {"Deep": ["e/f.md"]}]},
        {"E": ["e/g.md", "a/b/c.md", "top.md"]},
        {"Links": [{"In": "h/i/"}, {"Out": "https://example.org/"}]},
        "a/d.md",
        "h/i.md",
    ]
    SiteFolder(
        tmp_path,
        {f"{name}.md": f"# {name}\n\n## Part\n" for name in names},
        {"languages": ["en"]},
        theme={"name": "material", "features": features},
        nav=nav,
        use_directory_urls=as_folders,
    )

    def files():
        build(load_config(str(tmp_path / "mkdocs.yml")))
        return {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}

    shared = files()
    assert sum(path.suffix == ".html" for path in shared) == len(names) + 1
    monkeypatch.setattr(templates, "_is_known", lambda config: False)
    assert shared == files()


@pytest.mark.parametrize("theme", ["material", "mkdocs", "readthedocs"])
def test_the_search_has_a_question_but_not_its_solution(tmp_path, theme):
    exercise = "show: exercise\nvalues: {a: 2}\nname: c\nquestion: Okapi?\nanswer: c.a\n"
    pages = {"index.md": block(f"{exercise}solution: Quagga.\nhint: Zebu.")}
    site = SiteFolder(tmp_path, pages, theme=theme)
    site.build()
    for folder in ("site", "site/sl"):
        index = str(json.loads(site.read(f"{folder}/search/search_index.json"))["docs"])
        assert "Quagga" in site.read(f"{folder}/index.html")
        assert "Okapi" in index and "Quagga" not in index and "Zebu" not in index


def test_a_theme_and_a_search_that_merilo_does_not_know(tmp_path):
    site = SiteFolder(
        tmp_path,
        {"index.md": f"{GOLD}\n@(gold.recall)"},
        theme={"name": None, "custom_dir": "bare"},
        hooks=["other.py"],
        plugins=[],
    )
    site.write("bare/main.html", "<html><body>{{ page.content }}</body></html>")
    site.write(
        "other.py",
        "from mkdocs.plugins import BasePlugin, event_priority\n"
        "@event_priority(100)\n"
        "def on_config(config):\n"
        "    config.plugins['other/search'] = plugin = BasePlugin()\n"
        "    plugin.load_config({})\n",
    )
    outcome = site.try_build("--strict")
    assert outcome.status == 0, outcome.output
    assert outcome.output.count("'other/search' is not a lunr search") == 1
    assert site.page("sl/index.html").select_one("[data-ref]").text == "62\xa0%"
    assert site.merilo("verify").status == 0


def test_a_blog_s_addresses_have_the_source_s_months(tmp_path):
    pages = {"index.md": "# Home\n", "blog/posts/a.md": "---\ndate: 2024-03-05\n---\n# Post\n"}
    blog = {"post_url_date_format": "MMMM", "archive_url_date_format": "MMMM"}
    built = SiteFolder(tmp_path, pages, plugins=[{"blog": blog}]).build()
    for name in ("blog/March/post", "blog/archive/March"):
        assert (built / name).is_dir() and (built / "sl" / name).is_dir()
