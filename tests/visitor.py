"""Stands in for the browser's half of a panel."""

import html
import re
from itertools import count

_clock = count(1)


class Visitor:
    """A tab. It sees the panel's main screen and any `parts`, and stores as storage.js does.

    Tabs that are given one `storage` are in one browser. `kept` and `shelf` are bare texts, as
    stored by version 1.
    """

    def __init__(self, panel, parts=(), **arrival):
        self.panel = panel
        self.sit_at([panel._stage.screen(part) for part in ("main", *parts)], arrival)

    def sit_at(self, screens, arrival):
        self.screens = screens
        shelf = {owner: {"text": text} for owner, text in arrival.pop("shelf", {}).items()}
        self.storage = arrival.pop("storage", shelf)
        tab = arrival.pop("tab", {"text": arrival.pop("kept", None)})
        self.tab, self._seen, self._reports = None, {}, 0
        # While this is a list, replies wait in it.
        self.late = None
        self.send(type="arrive", arrival=arrival, tab=tab)

    @property
    def kept(self):
        return self.tab and self.tab["text"]

    @property
    def shelf(self):
        return {owner: copy["text"] for owner, copy in self.storage.items()}

    @property
    def _news(self):
        return {key: copy for key, copy in self.storage.items() if copy != self._seen.get(key)}

    def send(self, *buffers, screen=None, **message):
        screen = screen or self.screens[0]
        news = self._news
        self._seen |= news
        self._reports += bool(news)
        stamp = {"stored": news, "report": self._reports, "at": next(_clock)}
        before = screen._frame
        screen._handle_custom_msg(stamp | message, buffers)
        self.frame = screen._frame
        if self.frame is not before and (kept := self.frame.get("kept")):
            self._store(kept) if self.late is None else self.late.append(kept)

    def receive_late_replies(self):
        while self.late:
            self._store(self.late.pop(0))
        self.late = None

    def _store(self, kept):
        self.tab = kept["tab"]
        if self._news:
            self.send(type="poll")
        elif kept["report"] == self._reports:
            self.storage.update(kept["shelf"])
            self._seen.update(kept["shelf"])

    def act(self, action, value="", screen=None):
        """Sends the action whether or not the page offers it."""
        self.send(screen=screen, type="act", action=action, value=str(value), epoch=None)

    def press(self, action, value="", typed=None):
        wanted = f'data-value="{value}"' if value != "" else ""
        for screen in self.screens:
            controls = re.findall(rf'<[^>]*data-action="{action}"[^>]*>', screen._frame["html"])
            if any(wanted in tag and " disabled" not in tag for tag in controls):
                text = value if typed is None else f"{value}:{typed}".removeprefix(":")
                return self.act(action, text, screen)
        raise AssertionError(f"nothing offers {action} {value}")

    def take_device(self):
        """As the second of two people in a contest does."""
        if 'data-action="take-device"' in self.html:
            self.press("take-device")

    def settle(self):
        """Polls, as the browser would, until nothing is running."""
        while busy := [screen for screen in self.screens if screen._frame["poll_ms"] == 0]:
            self.send(screen=busy[0], type="poll")

    def download(self, action, value=""):
        sent = []
        self.panel.send = sent.append
        self.press(action, value)
        return sent[0]["text"]

    def upload(self, name, content, purpose="file"):
        self.send(memoryview(content), type="upload", purpose=purpose, names=[name])

    @property
    def html(self):
        return "".join(screen._frame["html"] for screen in self.screens)

    @property
    def notice(self):
        return self.frame["notice"]

    @property
    def text(self):
        return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", self.html)).split())

    @property
    def options(self):
        return re.findall(
            r'data-action="choose" data-value="([^"]*)"[^>]*fishlab-option', self.html
        )
