"""A teacher's classes, in one SQLite file that the server and every kernel share."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Literal

from msgspec import Struct
from msgspec.structs import astuple

from fishlab.classroom.people import Person
from fishlab.classroom.records import safekeeping
from fishlab.classroom.records.database import columns_by_table, open_database
from fishlab.classroom.records.sent_lessons import SentLessons
from fishlab.content.lessons import Lesson
from fishlab.learning.earlier import dump_lesson, kept_key, restore_lesson


class HandIn(Struct, frozen=True, forbid_unknown_fields=True):
    class_name: str
    alias: str
    code: str
    person: Person
    # The kept row of a form that it was read from, if any.
    form_row: int | None = None
    # 1 for the second sender, where the row's columns name two.
    reading: int = 0
    sent_at: str = ""
    # Whether it came before its lesson, so that its games could not be checked.
    has_waited: bool = False


class Unread(Struct, frozen=True, forbid_unknown_fields=True):
    """A rejected row whose sender is known."""

    origin: str
    reason: str
    person: Person
    # The id of the lesson that it was meant for, if that is known.
    lesson: str = ""


class Pairing(Struct, frozen=True, forbid_unknown_fields=True):
    """The teacher's word on an attempt: whose it is, or that it is not to be graded."""

    kind: Literal["student", "stranger", "retake"]
    person: Person = Person()


class Store:
    def __init__(self, folder: Path | None = None, check: bool = True) -> None:
        """Without a folder, it lives in memory. Only a file that is in use can skip the `check`."""
        self.folder = folder
        self.db = safekeeping.open_checked(folder) if folder and check else open_database(folder)
        self.transaction = self.db.transaction
        self.sent_lessons = SentLessons(self.db)

    def stamp(self) -> tuple[int, int]:
        """Differs after any change, by this process or another."""
        return self.db.pragma("data_version"), self.db.total_changes

    def classes(self) -> list[str]:
        return [name for (name,) in self.db.execute("SELECT name FROM classes ORDER BY name")]

    def class_like(self, name: str) -> str:
        """That of a class that differs only in case, if there is one."""
        return next((one for one in self.classes() if one.casefold() == name.casefold()), name)

    def add_class(self, name: str) -> None:
        self.db.execute("INSERT OR IGNORE INTO classes VALUES (?)", [name])

    def rename_class(self, old: str, typed: str) -> str:
        """Into another class that exists already, in any case of letters, this merges the two."""
        others = (one for one in self.classes() if one != old)
        new = next((one for one in others if one.casefold() == typed.casefold()), typed)
        with self.transaction():
            if new != old and new in self.classes():
                # The grades of the class that it joins stay as they are.
                self.db.execute("DELETE FROM class_schemes WHERE class = ?", [old])
            self.add_class(new)
            roster = dict.fromkeys(self.roster(new) + self.roster(old))
            for table in self._class_tables():
                self.db.execute(
                    f"UPDATE OR IGNORE {table} SET class = ? WHERE class = ?", [new, old]
                )
            self.set_roster(new, roster)
            self.db.execute("DELETE FROM classes WHERE name = ? AND name != ?", [old, new])
        return new

    def is_empty(self, class_name: str) -> bool:
        queries = (f"SELECT 1 FROM {table} WHERE class = ?" for table in self._class_tables())
        return not any(self.db.execute(query, [class_name]).fetchone() for query in queries)

    def _class_tables(self) -> list[str]:
        return [table for table, columns in columns_by_table(self.db).items() if "class" in columns]

    def delete_class(self, name: str) -> None:
        """Also from the copies that are kept beside the file."""
        aliases = {one.alias for one in self.hand_ins(name)}
        self.db.execute("DELETE FROM classes WHERE name = ?", [name])
        if self.folder:
            safekeeping.forget_class(self.folder, name, aliases, others=self.classes())

    def lessons(self) -> list[Lesson]:
        """Those that still open, other than sent ones. The codes of any other wait for it."""
        lessons = []
        for (text,) in self.db.execute("SELECT content FROM lessons").fetchall():
            with suppress(ValueError):
                lessons.append(restore_lesson(text))
        return lessons

    def keep_lesson(self, lesson: Lesson) -> None:
        """So that its codes still open after the teacher's folder has been edited or lost."""
        if lesson.edit:
            self.sent_lessons.keep(lesson)
            return
        self.db.execute(
            "INSERT INTO lessons VALUES (?, ?) ON CONFLICT (key) DO UPDATE"
            " SET content = excluded.content WHERE content != excluded.content",
            [kept_key(lesson), dump_lesson(lesson)],
        )

    def wordings_together(self, class_name: str, lesson_key: str) -> set[str]:
        query = "SELECT wording FROM wordings_together WHERE class = ? AND lesson = ?"
        return {wording for (wording,) in self.db.execute(query, [class_name, lesson_key])}

    def set_wordings_together(self, classes: set[str], key: str, wordings: set[str]) -> None:
        with self.transaction():
            for name in classes:
                query = "DELETE FROM wordings_together WHERE class = ? AND lesson = ?"
                self.db.execute(query, [name, key])
                for one in sorted(wordings):
                    query = "INSERT INTO wordings_together VALUES (?, ?, ?)"
                    self.db.execute(query, [name, key, one])

    def hand_ins(self, class_name: str | None = None) -> list[HandIn]:
        """Of one class or of them all, in the order that they came in."""
        rows = self.db.execute(
            "SELECT class, alias, CAST(code AS TEXT), name, email, number, login, account,"
            " form_row, reading, sent_at, has_waited"
            " FROM hand_ins WHERE class = coalesce(?, class) ORDER BY id",
            [class_name],
        )
        return [
            HandIn(row[0], row[1], row[2], Person(*row[3:8]), row[8], row[9], row[10], row[11] == 1)
            for row in rows
        ]

    def add(self, hand_in: HandIn) -> None:
        """One that is read again from the same row keeps its turn, and takes the new reading."""
        self.add_class(hand_in.class_name)
        fields = astuple(hand_in)
        self.db.execute(
            "INSERT OR IGNORE INTO hand_ins (class, alias, code, name, email, number, login,"
            " account, form_row, reading, sent_at, has_waited)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
            " ON CONFLICT (form_row, code, reading) WHERE form_row IS NOT NULL DO UPDATE"
            " SET name = excluded.name, email = excluded.email, number = excluded.number,"
            " login = excluded.login, account = excluded.account",
            [*fields[:3], *astuple(hand_in.person), *fields[4:]],
        )

    def forget_reading(self, form_row: int, except_codes: Sequence[str]) -> None:
        """Whatever else was made of a form's row."""
        self.db.execute("DELETE FROM unread WHERE form_row = ?", [form_row])
        marks = ", ".join("?" * len(except_codes))
        query = f"DELETE FROM hand_ins WHERE form_row = ? AND (reading OR code NOT IN ({marks}))"
        self.db.execute(query, [form_row, *except_codes])

    def unread(self, class_name: str | None) -> list[Unread]:
        """Of one class or, for None, of them all."""
        rows = self.db.execute(
            "SELECT origin, reason, name, email, number, login, lesson FROM unread"
            " WHERE class = coalesce(?, class) ORDER BY rowid",
            [class_name],
        )
        return [Unread(row[0], row[1], Person(*row[2:6]), row[6]) for row in rows]

    def add_unread(self, class_name: str, one: Unread, form_row: int | None = None) -> None:
        row = [class_name, one.origin, one.reason, *astuple(one.person)[:4], form_row, one.lesson]
        self.db.execute("INSERT OR IGNORE INTO unread VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", row)

    def roster(self, class_name: str | None) -> list[Person]:
        """Of one class or, for None, of them all."""
        rows = self.db.execute(
            "SELECT name, email, number, login, account FROM rosters"
            " WHERE class = coalesce(?, class) ORDER BY rowid",
            [class_name],
        )
        return [Person(*row) for row in rows]

    def set_roster(self, class_name: str, people: Iterable[Person]) -> None:
        with self.transaction():
            self.db.execute("DELETE FROM rosters WHERE class = ?", [class_name])
            for person in people:
                row = [class_name, *astuple(person)]
                self.db.execute("INSERT INTO rosters VALUES (?, ?, ?, ?, ?, ?)", row)

    def pairings(self, class_name: str) -> dict[str, Pairing]:
        """By alias."""
        rows = self.db.execute(
            "SELECT alias, kind, name, email, number, login, account FROM pairings WHERE class = ?",
            [class_name],
        )
        return {alias: Pairing(kind, Person(*rest)) for alias, kind, *rest in rows}

    def pair(self, class_name: str, alias: str, pairing: Pairing | None) -> None:
        """None goes back to the evidence."""
        if pairing is None:
            self.db.execute(
                "DELETE FROM pairings WHERE class = ? AND alias = ?", [class_name, alias]
            )
        else:
            row = [class_name, alias, *astuple(pairing.person), pairing.kind]
            self.db.execute("REPLACE INTO pairings VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)
