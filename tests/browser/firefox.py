"""Just enough WebDriver BiDi to take a lesson in Firefox."""

import json
import subprocess
from contextlib import contextmanager
from itertools import count

from websockets.sync.client import connect

from harness.servers import serving, wait_until
from tests.browser.tab import Tab
from tests.faults import note

_QUIET = {
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "toolkit.telemetry.enabled": False,
}


@contextmanager
def firefox(program, profile):
    settings = (f"user_pref({json.dumps(k)}, {json.dumps(v)});" for k, v in _QUIET.items())
    (profile / "user.js").write_text("\n".join(settings))
    command = [program, "--headless", "--profile", profile, "--remote-debugging-port", "{port}"]
    with (
        serving(
            *command, env={"HOME": str(profile)}, stdout=subprocess.DEVNULL, is_ours=False
        ) as running,
        _socket(f"ws{running.url[4:]}/session") as socket,
    ):
        yield FirefoxTab(socket)


def _socket(address):
    def opened():
        try:
            return connect(address, proxy=None, max_size=None)
        # The port is open a moment before the route is.
        except Exception:
            return None

    return wait_until(opened)


class FirefoxTab(Tab):
    def __init__(self, socket):
        self._socket, self._ids = socket, count(1)
        self._ask("session.new", capabilities={})
        self._ask("session.subscribe", events=["log.entryAdded"])
        self._context = self._ask("browsingContext.create", type="tab")["context"]
        self._do("browsingContext.setViewport", viewport={"width": 1366, "height": 657})

    def _ask(self, method, **params):
        number = next(self._ids)
        self._socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (reply := json.loads(self._socket.recv(120))).get("id") != number:
            if reply.get("params", {}).get("type") == "javascript":
                note(f"browser: {reply['params']['text']}")
        assert reply["type"] == "success", reply
        return reply["result"]

    def _do(self, method, **params):
        return self._ask(method, context=self._context, **params)

    def _run(self, script):
        target = {"context": self._context}
        reply = self._ask("script.evaluate", expression=script, target=target, awaitPromise=True)
        assert reply["type"] == "success", reply
        return reply["result"]

    def goto(self, url):
        self._do("browsingContext.navigate", url=url, wait="complete")

    def reload(self):
        self._do("browsingContext.reload", wait="complete")

    def value(self, script):
        return self._run(script).get("value")

    def _origin(self, element):
        return {"type": "element", "element": {"sharedId": self._run(element)["sharedId"]}}

    def _send(self, actions):
        self._do("input.performActions", actions=actions)
        # Or two clicks in one place would be a double click.
        self._do("input.releaseActions")
