"""The SQLite file of classes: opening it, upgrading it, and saying plainly when it fails."""

import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from fishlab.classroom.records.migrations.upgrades import SCHEMA_VERSION, upgrade_from
from fishlab.refusal import Refusal

FILE_NAME = "classes.sqlite3"
# The first with ON CONFLICT ... DO UPDATE.
OLDEST_SQLITE = 3, 24
PATIENCE_SECONDS = 20
# A deleted class takes its rows with it, and leaves no names in the file's free pages.
CAREFUL_DELETION = "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON"


class StorageError(Refusal):
    def _render_traceback_(self) -> list[str]:
        """IPython shows this in place of a traceback, since the fault is not in the code."""
        return [str(self)]


class Database(sqlite3.Connection):
    path: Path | None = None

    def execute(self, sql: str, parameters: Any = (), /) -> sqlite3.Cursor:
        try:
            return super().execute(sql, parameters)
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode & 0xFF in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
                raise StorageError(
                    "The computer that keeps the classes could not save that: its disk is full or"
                    " failing. Free some space there, then try again."
                ) from error
            raise StorageError(f"The classes in {self.path} cannot be used: {error}.") from error

    def pragma(self, name: str) -> int:
        return int(self.execute(f"PRAGMA {name}").fetchone()[0])

    def transaction(self) -> AbstractContextManager[None]:
        return self._within("BEGIN IMMEDIATE")

    def snapshot(self) -> AbstractContextManager[None]:
        """For reading several tables as of one moment. It holds up nobody's writing."""
        return self._within("BEGIN")

    @contextmanager
    def _within(self, beginning: str) -> Iterator[None]:
        if self.in_transaction:
            yield
            return
        self.execute(beginning)
        try:
            yield
            self.execute("COMMIT")
        finally:
            self.rollback()


def open_database(folder: Path | None) -> Database:
    """Without a folder, it lives in memory. `safekeeping` checks a file before it comes here."""
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise StorageError(
            "Keeping classes needs SQLite {}.{} or later, and this Python has {}."
            " Install a newer Python.".format(*OLDEST_SQLITE, sqlite3.sqlite_version)
        )
    path = folder / FILE_NAME if folder else None
    with explaining_failure_to_open(path):
        if path:
            # Not by opening one that exists, which would drop this process's locks on it.
            with suppress(FileExistsError):
                path.touch(mode=0o600, exist_ok=False)
        # A kernel may run cells and widget messages on different threads, though never at once.
        db = Database(
            path or ":memory:", PATIENCE_SECONDS, isolation_level=None, check_same_thread=False
        )
        db.path = path
        # A damaged code is then one that does not open, and not an error in every query.
        db.text_factory = lambda raw: raw.decode(errors="replace")
        db.executescript(CAREFUL_DELETION)
        bring_up_to_date(db)
    return db


@contextmanager
def explaining_failure_to_open(path: Path | None) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error, StorageError) as error:
        cause = error.__cause__ or error
        raise StorageError(f"The classes in {path} cannot be opened: {cause}") from None


def columns_by_table(db: sqlite3.Connection) -> dict[str, list[str]]:
    query = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
    return {
        table: [name for (name,) in db.execute("SELECT name FROM pragma_table_info(?)", [table])]
        for (table,) in db.execute(query).fetchall()
    }


def backup_of(path: Path, version: int) -> Path:
    return path.with_suffix(f".version-{version}.sqlite3")


def bring_up_to_date(db: Database) -> None:
    if (version := db.pragma("user_version")) > SCHEMA_VERSION:
        raise StorageError("they are from a newer fishlab. Update fishlab to open them.")
    db.execute("PRAGMA journal_mode = WAL")
    if version == SCHEMA_VERSION:
        return
    with db.transaction():
        # Another process may have got here first.
        if 0 < (version := db.pragma("user_version")) < SCHEMA_VERSION and db.path:
            _back_up(db.path, version)
        upgrade_from(version, db)


def _back_up(path: Path, version: int) -> None:
    """Through a second connection, while the first keeps everyone else from writing."""
    (copy := backup_of(path, version)).touch(mode=0o600)
    with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(copy)) as target:
        source.backup(target)
