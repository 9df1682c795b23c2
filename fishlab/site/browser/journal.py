"""A store in memory that can say what has changed, so that a mark is kept at about its own size.

A journal is a list of entries. It starts with the whole database, and each later entry holds the
rows that have changed since the one before.
"""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from typing import Any

import msgspec

from fishlab.classroom.records.database import (
    CAREFUL_DELETION,
    Database,
    StorageError,
    bring_up_to_date,
    columns_by_table,
    open_database,
)
from fishlab.classroom.records.migrations.upgrades import SCHEMA_VERSION
from fishlab.classroom.records.safekeeping import is_whole
from fishlab.classroom.records.store import Store

# Past this many changed rows, a journal is started afresh.
_MOST_ROWS = 2000
# Chromium can refuse a record of over 133 MB.
_PIECE_BYTES = 20_000_000


class Entry(msgspec.Struct, omit_defaults=True):
    is_backed_up: bool = False
    # A piece of the database.
    image: bytes = b""
    # By table and rowid. None for one that has been deleted.
    rows: list[tuple[str, int, list[Any] | None]] = []


class JournaledStore(Store):
    def __init__(self) -> None:
        super().__init__()
        self._changed: dict[tuple[str, int], None] = {}
        self.must_start_afresh = False
        self._loads = 0
        self.db.create_function("note_change", 2, lambda *row: self._changed.setdefault(row))
        self._watch()

    def stamp(self) -> tuple[int, int]:
        return self._loads, self.db.total_changes

    def load(self, entries: Sequence[Entry]) -> None:
        """A whole journal. One that does not open changes nothing."""
        with closing(open_database(None)) as opened:
            try:
                opened.deserialize(b"".join(entry.image for entry in entries))
                _apply(entries, opened)
                version = opened.pragma("user_version")
                bring_up_to_date(opened)
                if not (version and is_whole(opened)):
                    raise StorageError("The classes are damaged.")
                # Not by `deserialize`, which can crash a connection that has been in use.
                opened.backup(self.db)
            # The second is what an empty image raises.
            except (sqlite3.Error, MemoryError) as error:
                raise StorageError(f"The classes cannot be opened: {error}") from None
        self._watch()
        self._changed.clear()
        self._loads += 1
        is_long = sum(len(entry.rows) for entry in entries) > _MOST_ROWS
        self.must_start_afresh = is_long or version < SCHEMA_VERSION

    def catch_up(self, entries: Sequence[Entry]) -> None:
        """With those that another tab has added to the same journal."""
        _apply(entries, self.db)
        self._changed.clear()

    def next_entries(self, is_backed_up: bool) -> list[Entry]:
        """One to add, or the start of a new journal. Rows are given again until `settle`."""
        rows = [(table, rowid, self._row(table, rowid)) for table, rowid in self._changed]
        # Earlier entries would still hold a deleted student's work.
        has_deleted = any(table in ("classes", "hand_ins") and not row for table, _, row in rows)
        if not (self.must_start_afresh or has_deleted or len(rows) > _MOST_ROWS):
            return [Entry(is_backed_up, rows=rows)]
        image = self.db.serialize()
        starts = range(0, len(image), _PIECE_BYTES)
        return [Entry(is_backed_up, image[start : start + _PIECE_BYTES]) for start in starts]

    def settle(self) -> None:
        self._changed.clear()
        self.must_start_afresh = False

    def _row(self, table: str, rowid: int) -> list[Any] | None:
        row = self.db.execute(f"SELECT * FROM {table} WHERE rowid = ?", [rowid]).fetchone()
        return row and list(row)

    def _watch(self) -> None:
        # Without the second, a row that REPLACE pushes out would go unnoticed.
        self.db.executescript(f"{CAREFUL_DELETION}; PRAGMA recursive_triggers = ON")
        for table in columns_by_table(self.db):
            for event, rows in ("INSERT", ["new"]), ("UPDATE", ["old", "new"]), ("DELETE", ["old"]):
                notes = ", ".join(f"note_change('{table}', {row}.rowid)" for row in rows)
                self.db.execute(
                    f"CREATE TEMP TRIGGER IF NOT EXISTS note_{table}_{event}"
                    f" AFTER {event} ON main.{table} BEGIN SELECT {notes}; END"
                )


def _apply(entries: Sequence[Entry], db: Database) -> None:
    columns = columns_by_table(db)
    latest = {(table, rowid): row for entry in entries for table, rowid, row in entry.rows}
    # What a deletion took with it is in the entries already.
    db.execute("PRAGMA foreign_keys = OFF")
    with db.transaction():
        for table, rowid in latest:
            db.execute(f"DELETE FROM {table} WHERE rowid = ?", [rowid])
        for (table, rowid), row in latest.items():
            if row:
                names, places = ", ".join(columns[table]), ", ?" * len(row)
                query = f"INSERT INTO {table} (rowid, {names}) VALUES (?{places})"
                db.execute(query, [rowid, *row])
    db.execute("PRAGMA foreign_keys = ON")
