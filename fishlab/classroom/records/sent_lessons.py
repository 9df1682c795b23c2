"""The lessons from links and files that the teacher has added. Only these grade anyone's work."""

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

import msgspec

from fishlab.classroom.records.database import Database
from fishlab.content.lessons import Lesson
from fishlab.learning.sent.source import LessonSource, lesson_from, source_of
from fishlab.refusal import Refusal


class SentLessons:
    """Each is kept whole, so it stays as it was when ours is reworded."""

    def __init__(self, db: Database) -> None:
        self._db = db

    def listed(self) -> list[tuple[str, int]]:
        """Each one's `edit` and row, the earliest first. One that is mended gets a new row."""
        return self._db.execute("SELECT edit, rowid FROM sent_lessons ORDER BY rowid").fetchall()

    def get(self, edit: str) -> Lesson | None:
        """None for a damaged one too, whose work then waits for it to be added again."""
        query = "SELECT CAST(source AS TEXT) FROM sent_lessons WHERE edit = ?"
        for (text,) in self._db.execute(query, [edit]).fetchall():
            with suppress(ValueError):
                return _restored(edit, text)
        return None

    def keep(self, lesson: Lesson) -> None:
        """It never takes the place of one that is here."""
        if not self.get(lesson.edit):
            row = [lesson.edit, msgspec.json.encode(source_of(lesson)).decode()]
            with self._db.transaction():
                self._db.execute("REPLACE INTO sent_lessons VALUES (?, ?)", row)
                self.choose(lesson.edit, None)

    def remove(self, edit: str) -> None:
        with self._db.transaction():
            today = (
                "SELECT 1 FROM assignment JOIN open_lessons USING (class, lesson) WHERE edit = ?"
            )
            if self._db.execute(today, [edit]).fetchone():
                raise Refusal("A class has that lesson open. End it under Live class first.")
            for query in (
                "DELETE FROM sent_lessons WHERE edit = ?",
                "DELETE FROM stand_ins WHERE graded_as = ?",
                "UPDATE open_lessons SET edit = '', is_open = FALSE WHERE edit = ?",
            ):
                self._db.execute(query, [edit])

    def stand_ins(self) -> dict[str, str]:
        return dict(self._db.execute("SELECT edit, graded_as FROM stand_ins").fetchall())

    def choose(self, edit: str, graded_as: str | None) -> None:
        """For work from that edit: another, or "" for the original lesson. None takes it back."""
        if graded_as in (None, edit):
            self._db.execute("DELETE FROM stand_ins WHERE edit = ?", [edit])
        else:
            self._db.execute("REPLACE INTO stand_ins VALUES (?, ?)", [edit, graded_as])


@lru_cache(maxsize=64)
def _restored(edit: str, text: str) -> Lesson:
    return replace(lesson_from(msgspec.json.decode(text, type=LessonSource)), edit=edit)
