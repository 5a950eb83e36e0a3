"""The other browser tests rely on these faults being noticed."""

from support.browser import serve_folder


def test_a_page_records_failed_requests_errors_and_other_origins(tmp_path, open_page):
    with serve_folder(tmp_path, "/course/") as url, serve_folder(tmp_path) as other:
        (tmp_path / "index.html").write_text(
            f'<img src="gone.png"><img src="{other}far.png"><img src="http://no.invalid/">'
            '<script>console.error("logged"); throw new Error("thrown")</script>',
            encoding="utf-8",
        )
        seen = open_page(url)
        assert seen.failed_requests == [f"404 {url}gone.png"]
        assert seen.console_errors == ["logged", "thrown"]
        assert sorted(seen.foreign_requests) == [f"{other}far.png", "http://no.invalid/"]
        assert open_page(url, javascript=False).console_errors == []


def test_a_profile_that_is_used_again_has_stored_nothing(tmp_path, profiles):
    (tmp_path / "index.html").write_text("Lesson", encoding="utf-8")
    counted = "[localStorage.length, sessionStorage.length, history.length]"
    with serve_folder(tmp_path) as url:
        visits = []
        for _ in range(2):
            with profiles.tab(url) as page:
                page.goto(url)
                visits.append((page.context, page.evaluate(counted)))
                page.evaluate("localStorage.a = sessionStorage.a = location.hash = 'a'")
    assert visits[0] == visits[1] and visits[0][1][:2] == [0, 0]


def test_the_server_answers_as_github_pages_does(tmp_path, open_page):
    (tmp_path / "404.html").write_text("Lost", encoding="utf-8")
    (tmp_path / "lesson").mkdir()
    (tmp_path / "lesson" / "index.html").write_text("Lesson", encoding="utf-8")
    with serve_folder(tmp_path, "/course") as url:
        page = open_page(f"{url}lesson").page
        assert (page.url, page.inner_text("body")) == (f"{url}lesson/", "Lesson")
        assert page.goto(f"{url}no/such/page/").status == 404
        assert page.inner_text("body") == "Lost"
        assert page.goto(url.replace("/course/", "/lesson/")).status == 404
