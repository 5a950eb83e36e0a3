"""Browser profiles that are emptied and used again, since starting one takes most of a visit."""

from collections import defaultdict
from contextlib import contextmanager
from urllib.parse import urlsplit

#: With this, a profile's tabs share a process, and so the scripts that it has compiled.
ONE_PROCESS = "--renderer-process-limit=1"


class Profiles:
    def __init__(self, browser):
        self._browser, self._idle = browser, defaultdict(list)

    @contextmanager
    def tab(self, url, **options):
        """In a profile that no other tab is using, and that has stored nothing for `url`."""
        scheme, host, *_ = urlsplit(url)
        if scheme != "http":
            with self._browser.new_context(**options) as context:
                yield context.new_page()
            return
        idle = self._idle[repr(options)]
        context, session = idle.pop() if idle else self._start(options)
        stored = {"origin": f"{scheme}://{host}", "storageTypes": "all"}
        session.send("Storage.clearDataForOrigin", stored)
        yield context.new_page()
        for page in context.pages[1:]:
            page.close()
        idle.append((context, session))

    def _start(self, options):
        context = self._browser.new_context(**options)
        # This empty tab keeps the process alive.
        return context, context.new_cdp_session(context.new_page())
