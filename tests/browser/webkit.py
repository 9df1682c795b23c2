"""Just enough WebDriver for WebKitGTK, which has the engine of Safari and of every iPad browser."""

from contextlib import contextmanager

import requests

from harness.servers import serving
from tests.browser.tab import Tab
from tests.faults import note

# This driver reports no errors, so the page collects them from the moment that it has loaded.
_TAKE_ERRORS = """
    if (!window.thrown) {
      window.thrown = [];
      addEventListener("error", (event) => thrown.push(`${event.message} ${event.error?.stack}`));
      addEventListener("unhandledrejection", (event) => thrown.push(String(event.reason)));
    }
    return thrown.splice(0);"""


@contextmanager
def webkit(folder):
    env = {"HOME": str(folder), "TMPDIR": str(folder), "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    command = "xvfb-run", "--auto-servernum", "WebKitWebDriver", "--host=127.0.0.1", "--port={port}"
    with serving(*command, env=env, is_ours=False) as driver, requests.Session() as connection:
        connection.trust_env = False
        yield (tab := WebKitTab(connection, driver.url))
        tab.note_errors()


class WebKitTab(Tab):
    def __init__(self, connection, address):
        self._connection, self._address = connection, f"{address}/session"
        self._address += "/" + self._ask("", capabilities={})["sessionId"]
        self._ask("/window/rect", width=1180, height=820)

    def _ask(self, path, **body):
        reply = self._connection.post(self._address + path, json=body, timeout=120)
        assert reply.ok, reply.text
        return reply.json()["value"]

    def note_errors(self):
        for error in self._ask("/execute/sync", script=_TAKE_ERRORS, args=[]):
            note(f"browser: {error}")

    def _load(self, path, **body):
        self.note_errors()
        self._ask(path, **body)
        self.note_errors()

    def goto(self, url):
        self._load("/url", url=url)

    def reload(self):
        self._load("/refresh")

    def value(self, script):
        return self._ask("/execute/sync", script=f"return {script}", args=[])

    def _origin(self, element):
        return self.value(element)

    def _send(self, actions):
        self._ask("/actions", actions=actions)
        self._connection.delete(f"{self._address}/actions", timeout=120)
