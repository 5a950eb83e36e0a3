"""Browser profiles that are emptied and used again, since starting one takes most of a visit."""

from contextlib import contextmanager
from urllib.parse import urlsplit

#: With this, a profile's tabs share a process, and so the scripts that it has compiled.
ONE_PROCESS = "--renderer-process-limit=1"


class Profiles:
    def __init__(self, browser):
        self._browser, self._idle = browser, []

    @contextmanager
    def tab(self, url, **options):
        """In a profile that no other tab is using, and that has stored nothing for `url`."""
        scheme, host, *_ = urlsplit(url)
        if options or scheme != "http":
            with self._browser.new_context(**options) as context:
                yield context.new_page()
            return
        context, session = self._idle.pop() if self._idle else self._start()
        stored = {"origin": f"{scheme}://{host}", "storageTypes": "all"}
        session.send("Storage.clearDataForOrigin", stored)
        yield context.new_page()
        for page in context.pages[1:]:
            page.close()
        self._idle.append((context, session))

    def _start(self):
        context = self._browser.new_context()
        # This empty tab keeps the process alive.
        return context, context.new_cdp_session(context.new_page())
