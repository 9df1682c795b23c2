"""The static host: one session in a browser's worker. `client/transport.js` is the other half."""

import json
import pickle
from collections.abc import Sequence

from jinja2 import FileSystemBytecodeCache

from fishlab.content import parsed_once
from fishlab.pages import markup
from fishlab.pages.messages import Reply
from fishlab.pages.page import MAIN, Page, StaticSite
from fishlab.pages.session import Session
from fishlab.paths import PACKAGE
from fishlab.site.browser import routes

# Written when the site is built.
COMPILED_TEMPLATES, PARSED = PACKAGE / "compiled-templates", PACKAGE / "parsed.pickle"


class Host:
    """Its methods are called from JavaScript, and take and give JSON."""

    def __init__(self, page: Page, site: StaticSite) -> None:
        self._session = Session(page, site)

    def settings(self) -> str:
        return json.dumps(self._session.settings | {"arrives": True})

    def receive(self, message: str, files: Sequence[memoryview]) -> str:
        return _as_json(self._session.receive(MAIN, json.loads(message), list(map(bytes, files))))

    def news(self) -> str:
        return _as_json(self._session.news())

    def first_screen(self) -> str:
        """The HTML that a visitor with nothing stored and nothing in their link is shown."""
        arrival = {"type": "arrive", "arrival": {"paged": True}, "tab": {}}
        [(_, frame)] = self._session.receive(MAIN, arrival)
        if frame["notice"]:
            raise RuntimeError(frame["notice"])
        return str(frame["html"])


def start(route: str, site: str, is_exposed: bool) -> Host:
    """`is_exposed` if other files on the visitor's computer can read what this one stores."""
    markup.templates.bytecode_cache = FileSystemBytecodeCache(str(COMPILED_TEMPLATES))
    parsed_once.RESULTS.update(pickle.loads(PARSED.read_bytes()))
    opened_from = StaticSite(**json.loads(site))
    if route == routes.TEACHER:
        from fishlab.site.browser.dashboard import DashboardHost

        return DashboardHost(opened_from, is_exposed)
    return Host(routes.page_at(route), opened_from)


def _as_json(replies: list[Reply]) -> str:
    return json.dumps([reply.body for reply in replies])
