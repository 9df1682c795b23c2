"""The static host: one session in a browser's worker. `client/transport.js` is the other half."""

import json
from collections.abc import Sequence

from fishlab.pages.messages import Reply
from fishlab.pages.page import MAIN, Page, StaticSite
from fishlab.pages.session import Session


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


def _as_json(replies: list[Reply]) -> str:
    return json.dumps([reply.body for reply in replies])
