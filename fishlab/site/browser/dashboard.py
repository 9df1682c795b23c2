"""The dashboard in a browser. Its classes are in memory, and `client/classes.js` stores a copy."""

from typing import Any

from fishlab.classroom.database import StorageError
from fishlab.classroom.store import Store
from fishlab.pages.page import StaticSite
from fishlab.pages.teacher.keeping import InBrowser, Trouble
from fishlab.pages.teacher.page import TeacherPage
from fishlab.site.browser import routes
from fishlab.site.browser.host import Host

RECORD_VERSION = 1


class _ReplaceableStore(Store):
    _replacements = 0

    def replace_with(self, image: bytes) -> None:
        self.db.replace_with(image)
        self._replacements += 1

    def stamp(self) -> tuple[int, int]:
        return self._replacements, self.db.total_changes


class DashboardHost(Host):
    """A record is the database's bytes, with whether the teacher has backed them up."""

    def __init__(self, site: StaticSite) -> None:
        # The one file shares its storage with whatever else is on that disk, or in that LMS.
        self._store, self._kept = _ReplaceableStore(), InBrowser(is_exposed=site.is_one_file)
        # The state that the browser last took or gave, and the classes that it then held.
        self._settled: object = self._state
        self._stored_at: object = None
        super().__init__(TeacherPage(self._store, routes.IN_THIS_SITE, in_browser=self._kept), site)

    def found(self, record: dict[str, Any] | None) -> None:
        """What the browser holds, on arrival and whenever another tab has changed it."""
        kept = self._kept
        self._settled = None
        # Where the teacher is asked, there is a record only while they agree.
        kept.may_expose = record is not None
        if record is None:
            self._stored_at = None
            if kept.trouble in ("overtaken", "unreadable"):
                kept.trouble = ""
            if not self._has_unstored:
                self._settled = self._state
        elif self._has_unstored:
            kept.trouble = "overtaken"
        else:
            self._take(record)

    def _take(self, record: dict[str, Any]) -> None:
        try:
            if record["version"] > RECORD_VERSION:
                raise StorageError
            self._store.replace_with(bytes(record["image"]))
        except (StorageError, LookupError, TypeError):
            self._kept.trouble = "unreadable"
        else:
            self._kept.backed_up_at = self._store.stamp() if record.get("isBackedUp") else None
            self.stored()

    def to_store(self) -> dict[str, Any] | None:
        """None leaves the browser's record alone, and an empty one deletes it."""
        if self._state == self._settled or self._kept.trouble == "forbidden":
            return None
        if not self._kept.may_store:
            return {}
        if self._kept.trouble in ("overtaken", "unreadable"):
            return None
        image = self._store.db.serialize()
        return {"version": RECORD_VERSION, "image": image, "isBackedUp": self._is_backed_up}

    def stored(self) -> None:
        self._kept.trouble, self._settled = "", self._state
        self._stored_at = self._store.stamp() if self._kept.may_store else None

    def not_stored(self, trouble: Trouble) -> None:
        self._kept.trouble = trouble

    def would_lose_work(self) -> bool:
        """If the tab were closed now."""
        return self._has_unstored and not self._is_backed_up

    @property
    def _has_unstored(self) -> bool:
        return self._store.stamp() != self._stored_at and bool(self._store.classes())

    @property
    def _is_backed_up(self) -> bool:
        return self._kept.backed_up_at == self._store.stamp()

    @property
    def _state(self) -> object:
        return self._store.stamp(), self._is_backed_up, self._kept.may_store
