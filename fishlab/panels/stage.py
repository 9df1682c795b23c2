"""Runs a page: passes it what the user does, and keeps each of its screens up to date."""

import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import anywidget
import msgspec
import traitlets

from fishlab.learning.newest import Copy
from fishlab.panels import assets
from fishlab.panels.keeper import Keeper
from fishlab.panels.page import MAIN, Arrival, Download, Frame, Page

_log = logging.getLogger(__name__)

Message = dict[str, Any]


class Screen(anywidget.AnyWidget):
    """The one widget. `static/screen.js` is its other half."""

    _esm = assets.joined(".js")
    _settings: Any = traitlets.Dict().tag(sync=True)
    _frame: Any = traitlets.Dict().tag(sync=True)

    def __repr__(self) -> str:
        # The Voilà template knows a screen by the start of this text.
        return "<fishlab panel: open this notebook in JupyterLab or Voilà to use it>"


class Stage:
    def __init__(self, page: Page, main: Screen) -> None:
        self._page = page
        self._screens: dict[str, Screen] = {}
        self._frames: dict[str, Frame] = {}
        # How many once-only actions each part has taken. A repeated click quotes an old count.
        self._epochs: dict[str, int] = {}
        self._keeper = Keeper(page.work) if page.work else None
        self._kept: Copy | None = None
        # The browser's count of its reports of other tabs' work, as far as they have been taken in.
        self._report = 0
        self._arrived = False
        self._attach(MAIN, main)

    def screen(self, part: str) -> Screen:
        if part not in self._screens:
            self._attach(part, Screen())
        return self._screens[part]

    def _attach(self, part: str, screen: Screen) -> None:
        self._screens[part], self._epochs[part] = screen, 0
        screen._settings = {
            "isMain": part == MAIN,
            "slot": self._page.slot,
            "slotPerLink": self._page.slot_per_link,
            "linkKeys": self._page.link_keys,
            "maxUpload": self._page.max_upload_bytes,
            "patience": self._page.patience_ms,
        }
        screen.on_msg(partial(self._receive, part))
        if self._arrived:
            self._show(part, self._page.render(part))

    def _receive(
        self, part: str, screen: Screen, message: Message, buffers: list[memoryview]
    ) -> None:
        page, answer = self._page, partial(self._answer, part, message)
        match message:
            case {"type": "asset", "name": name}:
                screen.send(message, [assets.compressed_asset(name)])
            # Only the first view sets the scene; a later one must not rewind it.
            case {"type": "arrive"} if not self._arrived:
                answer(lambda: self._arrive(message))
                self._arrived = True
            case {"type": "act", "action": action, "value": value, "epoch": epoch}:
                answer(lambda: self._act(part, action, value, epoch))
            case {"type": "upload", "purpose": purpose, "names": names}:
                files = list(zip(names, map(bytes, buffers), strict=True))
                answer(lambda: page.uploads()[purpose](files))
            # Other tabs' work is taken in first, or it would overwrite what the poll finishes.
            # Neither gives a notice, not even an empty one, so that the last stays up.
            case _ if self._arrived and message.get("stored"):
                answer(lambda: self._poll(message), notice=None)
            case _ if self._arrived and self._poll(message):
                answer(lambda: None, notice=None)
            case _:
                # Any reply also counts as activity on Binder.
                screen.send({"type": "heard", "id": message.get("id")})

    def _poll(self, message: Message) -> bool:
        try:
            return bool(message["type"] == "poll" and self._page.poll())
        except Exception:
            _log.exception("A panel's poll failed")
            return False

    def _arrive(self, message: Message) -> None:
        tab = message.get("tab", {})
        arrival = Arrival(**message["arrival"], parts=tuple(self._screens))
        arrival.kept, arrival.place = tab.get("text") or None, tab.get("place", "")
        if keeper := self._keeper:
            with suppress(ValueError):
                if arrival.kept:
                    owner = self._page.owner_of(arrival.kept)
                    keeper.take(owner, Copy(arrival.kept, tab.get("times", {})))
                    arrival.kept = keeper.copies[owner].text
            arrival.shelf = keeper.texts
        self._page.arrive(arrival)

    def _act(self, part: str, action: str, value: str, epoch: int | None) -> Download | None:
        """A click may be a repeat, or aimed at a frame that another tab has left behind."""
        handler = self._page.handlers().get(action)
        if handler is None or epoch not in (None, self._epochs[part]):
            return None
        self._epochs[part] += epoch is not None
        return handler(value)

    def _catch_up(self, message: Message) -> None:
        """Before anything is done, the page takes in what other tabs have stored."""
        self._report = max(self._report, message.get("report", 0))
        if not (self._keeper and (stored := message.get("stored"))):
            return
        self._keeper.take_stored(msgspec.convert(stored, dict[str, Copy]))
        if self._arrived and self._page.catch_up(self._keeper.texts):
            self._epochs = {part: epoch + 1 for part, epoch in self._epochs.items()}
            self._frames.clear()

    def _keep(self, when: int) -> Copy | None:
        if (kept := self._page.kept()) is None:
            return None
        if self._keeper is None or kept.owner is None:
            return Copy(kept.text)
        copy = self._keeper.note(kept.owner, kept.text, when)
        if copy.text != kept.text:
            self._page.catch_up(self._keeper.texts)
        return copy

    def _answer(
        self,
        asking: str,
        message: Message,
        change: Callable[[], object],
        notice: str | None = "",
    ) -> None:
        """Jupyter hides an exception in a handler, so each one is turned into a message."""
        known: dict[str, Copy] = {}
        try:
            try:
                self._catch_up(message)
                known = self._keeper.copies.copy() if self._keeper else {}
                if isinstance(download := change(), Download):
                    self._screens[asking].send({"type": "download", **vars(download)})
            except ValueError as refusal:
                notice = str(refusal)
            kept = self._keep(message.get("at", 0))
            frames = {part: self._page.render(part) for part in self._screens}
            self._kept = kept
        except Exception as error:
            _log.exception("A panel's handler failed")
            notice = f"Something went wrong, and your work is as it was before that. ({error!r})"
            frames = {asking: self._frames.get(asking, Frame(""))}
            self._roll_back(known)
        answer = frames.pop(asking)
        for part, frame in frames.items():
            if frame != self._frames.get(part):
                self._show(part, frame)
        self._show(asking, answer, answers=message.get("id"), notice=notice, kept=self._to_store())

    def _roll_back(self, known: dict[str, Copy]) -> None:
        if self._kept:
            self._page.restore(self._kept.text)
        if self._keeper and known:
            self._keeper.copies = known
            self._page.catch_up(self._keeper.texts)

    def _to_store(self) -> Message | None:
        if self._kept is None:
            return None
        tab = {**msgspec.structs.asdict(self._kept), "place": self._page.place()}
        shelf = msgspec.to_builtins(self._keeper.to_store) if self._keeper else {}
        return {"tab": tab, "shelf": shelf, "report": self._report}

    def _show(self, part: str, frame: Frame, **reply: Any) -> None:
        screen = self._screens[part]
        self._frames[part] = frame
        number = screen._frame.get("number", 0) + 1
        screen._frame = {**vars(frame), **reply, "number": number, "epoch": self._epochs[part]}


class Panel(Screen):
    """A page's main screen, which a notebook cell displays. Its styles serve the other screens."""

    _css = assets.joined(".css")

    def __init__(self, page: Page) -> None:
        super().__init__()
        self._stage = Stage(page, self)
