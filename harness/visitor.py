"""Stands in for the browser's half of a page."""

import html
import re
from base64 import b64decode
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import count
from typing import Any

from fishlab.pages.page import MAIN, Page
from fishlab.pages.session import Session

Json = dict[str, Any]
# Each with the part that it is for.
Replies = Sequence[tuple[str, Any]]
Carry = Callable[[str, Json, Sequence[bytes]], Replies]

_clock = count(1)


def straight_to(page: Page, parts: Iterable[str]) -> Carry:
    """No host at all."""
    session = Session(page)
    for part in parts:
        session.add_part(part)
    return session.receive


def through_widgets(screens: Mapping[str, Any]) -> Carry:
    """`screens` are by part."""
    replies: list[tuple[str, Json]] = []
    for part, screen in screens.items():
        screen.send = lambda body, *_, part=part: replies.append((part, body))
        screen.observe(lambda change, part=part: replies.append((part, change.new)), "_frame")

    def carry(part: str, message: Json, contents: Sequence[bytes]) -> Replies:
        screens[part]._handle_custom_msg(message, [memoryview(one) for one in contents])
        return [replies.pop(0) for _ in range(len(replies))]

    return carry


class Visitor:
    """A tab on a page or panel. It sees the main part and any `parts`, and stores as ours do.

    Tabs that are given one `storage` are in one browser. `kept` and `stored` are bare texts, as
    stored by version 1.
    """

    def __init__(self, shown: Any, parts: Any = (), **arrival: Any) -> None:
        if isinstance(shown, Page):
            self.page, carry = shown, straight_to(shown, parts)
        else:
            self.page, self.panel = shown._session.page, shown
            carry = through_widgets({MAIN: shown} | dict(parts))
        self.arrive(carry, arrival)

    def arrive(self, carry: Carry, arrival: Json) -> None:
        self._carry = carry
        self.frames: dict[str, Json] = {}
        self.downloads: list[Any] = []
        stored = {owner: {"text": text} for owner, text in arrival.pop("stored", {}).items()}
        self.preferences = arrival.get("preferences")
        self.storage = arrival.pop("storage", stored)
        tab = arrival.pop("tab", {"text": arrival.pop("kept", None)})
        self.tab: Json | None = None
        self.notice: str | None = None
        self._seen: Json = {}
        self._reports = 0
        # While this is a list, replies wait in it.
        self.late: list[Json] | None = None
        self.send(type="arrive", arrival=arrival, tab=tab)

    @property
    def kept(self) -> Any:
        return self.tab and self.tab["text"]

    @property
    def stored(self) -> dict[str, str]:
        return {owner: copy["text"] for owner, copy in self.storage.items()}

    @property
    def _news(self) -> Json:
        return {key: copy for key, copy in self.storage.items() if copy != self._seen.get(key)}

    def send(self, *contents: bytes, part: str = MAIN, **message: Any) -> None:
        news = self._news
        self._seen |= news
        self._reports += bool(news)
        stamp = {"stored": news, "report": self._reports, "at": next(_clock)}
        self.take(self._carry(part, stamp | message, contents), part)

    def take(self, replies: Iterable[tuple[str, Json]], part: str = MAIN) -> None:
        for shown, reply in replies:
            self.notice = reply.get("notice", self.notice)
            if reply["type"] == "download":
                self.downloads.append(
                    reply["text"] if "text" in reply else b64decode(reply["base64"])
                )
            elif reply["type"] == "remember":
                self.preferences = reply["preferences"]
            elif reply["type"] == "frame":
                self.frames[shown] = reply
                self.frame = self.frames.get(part)
                if work := reply.get("work"):
                    self._store(work) if self.late is None else self.late.append(work)

    def receive_late_replies(self) -> None:
        while self.late:
            self._store(self.late.pop(0))
        self.late = None

    def _store(self, work: Json) -> None:
        self.tab = work["tab"]
        if self._news:
            self.send(type="poll")
        elif work["report"] == self._reports:
            self.storage.update(work["shared"])
            self._seen.update(work["shared"])

    def act(self, action: str, value: object = "", part: str = MAIN) -> None:
        """Sends the action whether or not the page offers it."""
        self.send(part=part, type="act", action=action, value=str(value))

    def press(self, action: str, value: object = "", typed: object = None) -> None:
        wanted = f'data-value="{value}"' if value != "" else ""
        for part, frame in self.frames.items():
            controls = re.findall(rf'<[^>]*data-action="{action}"[^>]*>', frame["html"])
            if any(wanted in tag and " disabled" not in tag for tag in controls):
                text = value if typed is None else f"{value}:{typed}".removeprefix(":")
                return self.act(action, text, part)
        raise AssertionError(f"nothing offers {action} {value}")

    def take_device(self) -> None:
        """As the second of two people in a contest does."""
        if 'data-action="take-device"' in self.html:
            self.press("take-device")

    @property
    def busy_parts(self) -> list[str]:
        return [part for part, frame in self.frames.items() if frame["poll_ms"] == 0]

    def settle(self) -> None:
        """Polls, as the browser would, until nothing is running."""
        while busy := self.busy_parts:
            self.send(part=busy[0], type="poll")

    def download(self, action: str, value: object = "") -> Any:
        self.press(action, value)
        return self.downloads.pop()

    def upload(self, name: str, content: bytes, purpose: str = "file") -> None:
        self.send(content, type="upload", purpose=purpose, names=[name])

    @property
    def html(self) -> str:
        return "".join(self.frames[part]["html"] for part in sorted(self.frames, key=MAIN.__ne__))

    @property
    def text(self) -> str:
        return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", self.html)).split())

    @property
    def options(self) -> list[str]:
        return re.findall(
            r'data-action="choose" data-value="([^"]*)"[^>]*fishlab-option', self.html
        )
