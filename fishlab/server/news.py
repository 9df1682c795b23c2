"""Who must be told, without having asked, that something has changed."""

from contextlib import suppress

from fishlab.classroom.database import StorageError
from fishlab.classroom.live import Assignment
from fishlab.classroom.tables.store import TableStore


class News:
    """It reads the database, since the dashboard and any kernels are other processes."""

    def __init__(self, tables: TableStore) -> None:
        self._tables, self._tables_seen = tables, 0
        self._assignment: Assignment | None = None

    def for_tables(self) -> set[str]:
        """The return codes of those whose table has changed since this was last asked."""
        with suppress(StorageError):
            self._tables_seen, members = self._tables.changed_since(self._tables_seen)
            return members
        return set()

    def is_for_everyone(self) -> bool:
        """Whether the teacher has paused, resumed or changed the lesson since then."""
        before = self._assignment
        with suppress(StorageError):
            self._assignment = self._tables.live.assignment()
        return self._assignment != before
