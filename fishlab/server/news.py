"""Who must be told, without having asked, that something has changed."""

from collections.abc import Iterable
from contextlib import suppress

from fishlab.classroom.live.class_session import Assignment
from fishlab.classroom.live.tables.store import TableStore
from fishlab.classroom.records.database import StorageError


class News:
    """It reads the database, since the dashboard and any kernels are other processes."""

    def __init__(self, tables: TableStore) -> None:
        self._tables, self._tables_seen = tables, 0
        self._assignment: Assignment | None = None
        self._seated: set[str] = set()

    def for_tables(self) -> set[str]:
        """The return codes of those whose table has changed since this was last asked."""
        with suppress(StorageError):
            self._tables_seen, members = self._tables.changed_since(self._tables_seen)
            self._seated |= members
            return members
        return set()

    def for_anyone(self, everyone: Iterable[str]) -> Iterable[str]:
        """Also any who have lost their seat, or everyone if the teacher has paused or the like."""
        assignment, seated = self._assignment, self._seated
        with suppress(StorageError):
            self._assignment, self._seated = self._tables.live.assignment(), self._tables.seated()
        if self._assignment != assignment:
            return everyone
        return self.for_tables() | (seated - self._seated)
