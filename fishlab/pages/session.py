"""Runs one page for one tab: messages in, frames out. A host only carries them."""

import logging
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import msgspec

from fishlab.learning.newest import Copy
from fishlab.pages.actions import Action, Download, File, Remember, upload_name
from fishlab.pages.messages import (
    Act,
    Arrive,
    Message,
    Poll,
    Reply,
    Upload,
    read_message,
    refusing,
    unreadable,
)
from fishlab.pages.page import MAIN, Frame, Page
from fishlab.pages.stored_work import StoredWork
from fishlab.refusal import Refusal
from fishlab.words import ENGLISH, Phrase, _, languages, speaking

_log = logging.getLogger(__name__)

_RETRY_MS = 2000
_STALE = Phrase(
    "You were further ahead in another tab, so that click did not count. This is where you are now."
)


class Session:
    def __init__(self, page: Page) -> None:
        self.page, self._keeper = page, page.keeper
        self._frames: dict[str, Frame] = {}
        # How many once-only actions each part has taken. A repeated click quotes an old count.
        self._epochs = {MAIN: 0}
        # The same, as of when another tab's work last changed the page.
        self._overtaken_at: dict[str, int] = {}
        self._stored = StoredWork(work) if (work := self._keeper.work) else None
        self._tab_copy: Copy | None = None
        # The browser's count of its reports of other tabs' work, as far as they have been taken in.
        self._report = 0
        self._clock = 0
        self._has_arrived = False
        self._language = ENGLISH

    @property
    def settings(self) -> dict[str, Any]:
        """What the browser needs to know before its first message."""
        page, keeper = self.page, self._keeper
        return {
            "arrives": True,
            "storageKey": keeper.storage_key,
            "storagePerLink": keeper.storage_per_link,
            "storesWork": keeper.work is not None,
            "othersKey": page.reads_storage_of,
            "linkKeys": page.link_keys,
            "maxUpload": page.max_upload_bytes,
            "patience": page.patience_ms,
            "styles": "".join(_source(f"{name}.css") for name in page.own_styles),
            "script": page.own_script and _source(f"{page.own_script}.js"),
        }

    def add_part(self, part: str) -> list[Reply]:
        self._epochs[part] = 0
        return self._redrawn([part]) if self._has_arrived else []

    def receive(self, part: str, raw: object, contents: Sequence[bytes] = ()) -> list[Reply]:
        """`contents` are those of an upload's files."""
        with speaking(self._language):
            try:
                message = read_message(raw)
                self._check(message, contents)
            except Refusal as refusal:
                return [refusing(part, raw, refusal)]
        if isinstance(message, Arrive):
            asked = message.arrival.language
            self._language = asked if asked in languages() else ENGLISH
        with speaking(self._language):
            return self._handle(part, message, contents)

    def _handle(self, part: str, message: Message, contents: Sequence[bytes]) -> list[Reply]:
        self._clock = max(self._clock, message.at)
        answer = partial(self._answer, part, message)
        match message:
            # Only the first view sets the scene; a later one must not rewind it.
            case Arrive() if not self._has_arrived:
                replies = answer(partial(self._arrive, message))
                self._has_arrived = True
                return replies
            # A kernel outlives the tab, and the student, that it was started for.
            case Arrive(arrival=arrival) if not arrival.is_return:
                return answer(partial(self.page.meet_newcomer, arrival))
            case Act():
                return answer(partial(self._act, part, message))
            case Upload(purpose=purpose, names=names):
                files = list(map(File, names, contents))
                return answer(lambda: self._offered(part, upload_name(purpose)).method(files))
        if not self._has_arrived:
            return [_heard(part, message)]
        poll = self.page.poll if isinstance(message, Poll) else lambda: False
        # Nobody asked, so there is no notice, not even an empty one, and the last stays up.
        return answer(poll, notice=None)

    def news(self) -> list[Reply]:
        """A poll that no browser asked for, from a host that knows of a change outside the page."""
        replies = self.receive(MAIN, {"type": "poll"})
        frames = [one for one in replies if one.body["type"] == "frame"]
        for frame in frames:
            frame.body.pop("answers", None)
        return frames

    def changed_by_code(self) -> list[Reply]:
        """Shows and stores a change that no browser asked for."""
        if not self._has_arrived:
            return []
        self._epochs = {part: epoch + 1 for part, epoch in self._epochs.items()}
        self._clock += 1
        self._tab_copy = self._save(self._clock)
        return self._redrawn(self._epochs, work=self._work_to_store())

    def _redrawn(self, parts: Iterable[str], **reply: Any) -> list[Reply]:
        with speaking(self._language):
            return [self._showing(part, self.page.render(part), **reply) for part in parts]

    def _check(self, message: Message, contents: Sequence[bytes]) -> None:
        if isinstance(message, Act | Upload) and not self._has_arrived:
            raise Refusal(_("This page is out of date, so nothing was changed. Reload it."))
        if isinstance(message, Upload) and not 0 < len(contents) == len(message.names):
            raise unreadable("its files do not match their names")
        size = len(message.value) if isinstance(message, Act) else sum(map(len, contents))
        purpose = message.purpose if isinstance(message, Upload) else ""
        if size > (limit := self.page.larger_uploads.get(purpose, self.page.max_upload_bytes)):
            most = f"{limit / 1e6:g}"
            raise Refusal(_("That is over the limit of {most} MB. Nothing was changed.", most=most))

    def _arrive(self, message: Arrive) -> None:
        arrival, tab = message.arrival, message.tab
        self.page.host = self.page.host.reached_at(arrival.path, arrival.paged)
        arrival.parts, arrival.place = tuple(self._epochs), tab.place
        arrival.tab_work, arrival.stored = tab.text or None, {}
        if stored := self._stored:
            with suppress(Refusal):
                if tab.text:
                    stored.take(owner := self._keeper.owner_of(tab.text), Copy(tab.text, tab.times))
                    arrival.tab_work = stored.copies[owner].text
            arrival.stored = stored.texts
        self.page.arrive(arrival)

    def _act(self, part: str, message: Act) -> Download | Remember | None:
        if message.epoch is not None:
            if message.epoch < self._overtaken_at.get(part, 0):
                raise Refusal(_STALE)
            if message.epoch != self._epochs[part]:
                return None
            self._epochs[part] += 1
        return self._offered(part, message.action).perform(message.value)

    def _offered(self, part: str, name: str) -> Action:
        if not (action := self.page.actions(part).get(name)):
            raise Refusal(
                _("“{name}” is not available right now. Nothing was changed.", name=name[:40])
            )
        return action

    def _catch_up(self, message: Message) -> None:
        """Before anything is done, the page takes in what other tabs have stored."""
        if isinstance(message, Arrive):
            self.page.read_link(message.arrival.link)
            # A reloaded tab counts afresh.
            self._report = 0
        self._report = max(self._report, message.report)
        if not (self._stored and message.stored):
            return
        self._stored.take_from_browser(message.stored)
        if self._has_arrived and self._keeper.catch_up(self._stored.texts):
            self._epochs = {part: epoch + 1 for part, epoch in self._epochs.items()}
            self._overtaken_at = self._epochs.copy()
            self._frames.clear()

    def _answer(
        self, asking: str, message: Message, change: Callable[[], object], notice: str | None = ""
    ) -> list[Reply]:
        """`change` may return a download, or False if there is nothing new to draw."""
        known: dict[str, Copy] = {}
        replies, fault = [], None
        try:
            try:
                self._catch_up(message)
                known = self._stored.copies.copy() if self._stored else {}
                if (result := change()) is False and not message.stored:
                    return [_heard(asking, message)]
                if isinstance(result, Download):
                    replies.append(Reply(asking, {"type": "download", **result.as_sent()}))
                elif isinstance(result, Remember):
                    replies.append(Reply(asking, {"type": "remember", **vars(result)}))
            except Refusal as refusal:
                notice = str(refusal)
            copy = self._save(message.at)
            frames = {part: self.page.render(part) for part in self._epochs}
            self._tab_copy = copy
        except Exception as error:
            _log.exception("A page failed")
            fault = repr(error)
            notice = _(
                "Something went wrong, but your earlier work is safe. ({fault})",
                fault=fault,
            )
            last = self._frames.get(asking, Frame(""))
            # Or a poll that fails would be repeated without a pause.
            frames = {asking: replace(last, poll_ms=None if last.poll_ms is None else _RETRY_MS)}
            self._roll_back(known)
        answer = frames.pop(asking)
        replies += [
            self._showing(part, frame)
            for part, frame in frames.items()
            if frame != self._frames.get(part)
        ]
        work = self._work_to_store()
        about = {"answers": message.id, "notice": notice, "work": work, "fault": fault}
        return [*replies, self._showing(asking, answer, **about)]

    def _save(self, when: int) -> Copy | None:
        """Comes before any reply, so nothing acknowledged is lost. Gives the tab's own copy."""
        self.page.settle()
        self._keeper.save()
        if (work := self._keeper.to_store()) is None:
            return None
        if self._stored is None or work.owner is None:
            return Copy(work.text)
        copy = self._stored.note(work.owner, work.text, when)
        if copy.text != work.text:
            self._keeper.catch_up(self._stored.texts)
        return copy

    def _roll_back(self, known: dict[str, Copy]) -> None:
        if self._tab_copy:
            self._keeper.restore(self._tab_copy.text)
        if self._stored and known:
            self._stored.copies = known
            self._keeper.catch_up(self._stored.texts)

    def _work_to_store(self) -> dict[str, Any] | None:
        if self._tab_copy is None:
            return None
        tab = {**msgspec.structs.asdict(self._tab_copy), "place": self._keeper.place()}
        shared = msgspec.to_builtins(self._stored.not_in_browser) if self._stored else {}
        return {"tab": tab, "shared": shared, "report": self._report}

    def _showing(self, part: str, frame: Frame, **reply: Any) -> Reply:
        self._frames[part] = frame
        return Reply(part, {"type": "frame", **vars(frame), **reply, "epoch": self._epochs[part]})


def _source(name: str) -> str:
    return (Path(__file__).parent / name).read_text("utf-8")


def _heard(part: str, message: Message) -> Reply:
    """Any reply also counts as activity on Binder."""
    return Reply(part, {"type": "heard", "answers": message.id})
