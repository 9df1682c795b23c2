"""The dashboard in a browser. Its classes are in memory, and `client/classes.js` stores a copy."""

from collections.abc import Sequence
from typing import Any

import msgspec

from fishlab.pages.host import Host
from fishlab.pages.teacher.keeping import InBrowser, Trouble
from fishlab.pages.teacher.page import TeacherPage
from fishlab.site.browser import routes
from fishlab.site.browser.host import Bridge
from fishlab.site.browser.journal import Entry, JournaledStore


class DashboardBridge(Bridge):
    """It is told what the browser holds, on arrival and whenever another tab has changed that."""

    def __init__(self, host: Host) -> None:
        self._store, self._kept = JournaledStore(), InBrowser()
        # The classes, and whether they had been backed up, when the browser last took or gave them.
        self._stored_at: object = None
        self._was_backed_up = False
        super().__init__(TeacherPage(self._store, routes.IN_THIS_SITE, host, self._kept))

    def found_nothing(self) -> None:
        self._kept.change_to("nothing")
        self._stored_at = None

    def found_locked(self, after_a_try: bool = False) -> None:
        self._kept.change_to("locked")
        self._kept.is_passphrase_wrong = after_a_try

    def found_plain(self, record: Any) -> None:
        """Version 1 was the database's bytes, with whether the teacher had backed them up."""
        self._kept.change_to("plain")
        match record:
            case {"version": 1, "image": bytes() | memoryview() as image}:
                self._take([Entry(bool(record.get("isBackedUp")), bytes(image))], is_whole=True)
            case _:
                self._kept.trouble = "unreadable"

    def found(self, entries: Sequence[memoryview], is_whole: bool) -> None:
        """A journal, decrypted, or else what has been added to the last one."""
        if is_whole:
            self._kept.change_to("encrypted")
        elif self._kept.trouble in ("overtaken", "unreadable"):
            return
        try:
            read = [msgspec.msgpack.decode(entry, type=Entry) for entry in entries]
        except ValueError:
            read = []
        self._take(read, is_whole)

    def _take(self, entries: list[Entry], is_whole: bool) -> None:
        if self._has_unstored:
            self._kept.trouble = "overtaken"
            return
        try:
            is_backed_up = entries[-1].is_backed_up
            self._store.load(entries) if is_whole else self._store.catch_up(entries)
        except (ValueError, LookupError):
            self._kept.trouble = "unreadable"
        else:
            self._kept.change_to(self._kept.held)
            self._kept.backed_up_at = self._store.stamp() if is_backed_up else None
            self._settle()

    def take_passphrase(self) -> str:
        """One that the teacher has just given. Only the key that is made from it is kept."""
        return self._kept.take_passphrase()

    def made_key(self) -> None:
        self._kept.has_key = self._store.must_start_afresh = True

    def to_store(self) -> dict[str, Any] | None:
        """None leaves what the browser holds alone, and an empty one deletes it."""
        kept = self._kept
        if kept.take_wish_to_remove():
            return {}
        if not kept.has_key or kept.trouble not in ("", "full"):
            return None
        state = self._store.stamp(), self._is_backed_up
        if state == (self._stored_at, self._was_backed_up) and not self._store.must_start_afresh:
            return None
        entries = self._store.next_entries(self._is_backed_up)
        encoded = list(map(msgspec.msgpack.encode, entries))
        return {"entries": encoded, "startsAfresh": bool(entries[0].image)}

    def stored(self) -> None:
        self._store.settle()
        self._kept.change_to("encrypted")
        self._settle()

    def not_stored(self, trouble: Trouble) -> None:
        self._kept.trouble = trouble

    def made_persistent(self) -> None:
        self._kept.is_persistent = True

    def would_lose_work(self) -> bool:
        """If the tab were closed now."""
        return self._has_unstored and not self._is_backed_up

    def _settle(self) -> None:
        self._stored_at, self._was_backed_up = self._store.stamp(), self._is_backed_up

    @property
    def _has_unstored(self) -> bool:
        return self._store.stamp() != self._stored_at and bool(self._store.classes())

    @property
    def _is_backed_up(self) -> bool:
        return self._kept.backed_up_at == self._store.stamp()
