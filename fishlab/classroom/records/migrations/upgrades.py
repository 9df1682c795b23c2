"""Brings a database of any earlier version up to date."""

from contextlib import suppress
from pathlib import Path
from sqlite3 import Connection

from fishlab.learning import code
from fishlab.learning.earlier import restore_lesson
from fishlab.learning.migrations.fingerprints import upgrade
from fishlab.refusal import Refusal

SCHEMA_VERSION = 7


def upgrade_from(version: int, db: Connection) -> None:
    """A new database has version 0."""
    for number in range(version + 1, SCHEMA_VERSION + 1):
        script = Path(__file__).with_name(f"upgrade-{number}.sql" if number > 1 else "schema.sql")
        for statement in script.read_text("utf-8").split(";"):
            db.execute(statement)
    if version < 6:
        replace_fingerprints(db)


def replace_fingerprints(db: Connection) -> None:
    """In the work that goes on at the class server. Codes that were handed in stay as they came."""
    lessons = []
    for key, text in db.execute("SELECT key, content FROM lessons").fetchall():
        with suppress(ValueError):
            lessons.append(lesson := restore_lesson(text))
            db.execute("UPDATE game_tables SET record = replace(record, ?, ?)", [key, lesson.key])
    # Of a student's two rows that now have one key, the later is the one that carries on.
    query = "SELECT id, CAST(code AS TEXT) FROM hand_ins WHERE member NOT NULL"
    for row, text in db.execute(f"{query} ORDER BY changed_at DESC").fetchall():
        with suppress(Refusal):
            upgrade(progress := code.decode(text), lessons)
            db.execute(
                "UPDATE OR IGNORE hand_ins SET lesson = ?, code = ? WHERE id = ?",
                [progress.key, code.encode(progress), row],
            )
