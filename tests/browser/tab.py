"""A tab in a browser that Playwright cannot drive, with a real pointer and keys."""

import json

from harness.browser import IDLE
from harness.servers import wait_until


class Tab:
    """A subclass has `goto`, `reload`, `value`, a pointer's `_origin`, and `_send` for actions."""

    _offset = 6

    def count(self, selector):
        return self.value(f"{_all(selector)}.length")

    def text(self, selector):
        return self.value(f"{_all(selector)}[0]?.textContent")

    def click(self, selector, index=0):
        found = f"{_all(selector)}[{index}]"
        wait_until(lambda: self.value(f"{found}?.checkVisibility()"))
        # After the page's own scrolling, which follows each frame.
        self.value("new Promise((done) => requestAnimationFrame(() => setTimeout(done, 20)))")
        self.value(f"{found}.scrollIntoView({{block: 'center'}})")
        # Or WebKit takes two quick clicks in the middle of the screen for a double click.
        self._offset *= -1
        move = {"type": "pointerMove", "x": self._offset, "y": 0, "origin": self._origin(found)}
        press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._perform("pointer", [move, *press])

    def type(self, text):
        keys = [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
        self._perform("key", keys)

    def _perform(self, device, actions):
        self._send([{"type": device, "id": device, "actions": actions}])
        wait_until(lambda: self.value(IDLE))


def _all(selector):
    return f"document.querySelectorAll({json.dumps(selector)})"
