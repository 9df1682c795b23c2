"""A class in session: what is assigned, who has joined, and their work as it happens."""

import re
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from hashlib import sha256

from fishlab.classroom.people import tidy, words
from fishlab.classroom.records.database import StorageError
from fishlab.classroom.records.library import Library
from fishlab.classroom.records.marks import Mark, MarkBook
from fishlab.classroom.records.store import Store
from fishlab.classroom.records.students import own_class_name
from fishlab.content.lessons import Lesson
from fishlab.game.match import checked_seed
from fishlab.learning.attempt import Attempt
from fishlab.learning.earlier import kept_key
from fishlab.learning.progress import random_tag
from fishlab.refusal import Refusal

MAX_MEMBERS = 300
STUCK_AFTER_MINUTES = 3
_UNSAVED = ".unsaved"
# With their lengths.
SECRETS = {"join code": 6, "teacher's key": 12, "cookie": 56}


@dataclass(frozen=True)
class Assignment:
    class_name: str
    lesson_id: str
    seed: int
    paused: bool
    revealed: bool
    resumed_at: float
    has_starters: bool
    # For every table on a living reef.
    same_weather: bool
    # That of the sent lesson which the teacher opened, if any.
    edit: str
    # For an earlier lesson, taken while the class does another.
    is_make_up: bool = False


@dataclass(frozen=True)
class Member:
    # Typed in place of the join code, it brings the student back to their work on any device.
    return_code: str
    class_name: str
    name: str

    @property
    def tag(self) -> str:
        """For a page to carry. It is too short to give away the code that it is made from."""
        return sha256(self.return_code.encode()).hexdigest()[:6]


@dataclass(frozen=True)
class StudentAtWork:
    member: Member
    alias: str
    code: str
    quiet_minutes: int


def typed_code(text: str) -> str:
    return re.sub(r"[\W_]", "", text[:100]).upper()


class LiveClass:
    def __init__(self, store: Store) -> None:
        self._store, self.db, self.sent_lessons = store, store.db, store.sent_lessons
        self._lessons_kept: set[str] = set()

    def secret(self, name: str) -> str:
        """Made on first use and then kept, so that a restarted server knows everyone."""
        query = "SELECT value FROM secrets WHERE name = ?"
        if not (row := self.db.execute(query, [name]).fetchone()):
            value = random_tag(SECRETS[name])
            self.db.execute("INSERT OR IGNORE INTO secrets VALUES (?, ?)", [name, value])
            row = self.db.execute(query, [name]).fetchone()
        if not (row and isinstance(row[0], str) and row[0].isascii() and row[0].isalnum()):
            raise StorageError(f"The {name} in {self.db.path} is damaged.")
        return row[0]

    def renew(self, name: str) -> None:
        self.db.execute("DELETE FROM secrets WHERE name = ?", [name])

    def assignment(self) -> Assignment | None:
        query = (
            "SELECT class, lesson, seed, paused, revealed, resumed_at, has_starters, same_weather,"
            " edit FROM assignment JOIN open_lessons USING (class, lesson)"
        )
        row = self.db.execute(query).fetchone()
        return Assignment(*row) if row else None

    def assignment_for(self, member: Member) -> Assignment | None:
        """None unless their class, which may have been renamed since they came, is in session."""
        today, now = self.assignment(), self.member(member.return_code)
        return today if today and now and today.class_name == now.class_name else None

    def assign(self, class_name: str, lesson: Lesson) -> None:
        """One that the class has had before is set up as it was, but in this version."""
        name, now = self._store.class_like(own_class_name(class_name)), time.time()
        with self._store.transaction():
            self._store.add_class(name)
            self._store.keep_lesson(lesson)
            self.allow_make_up(name, lesson.id, is_allowed=True)
            self.db.execute(
                "REPLACE INTO assignment VALUES (1, ?, ?, FALSE, ?)", [name, lesson.id, now]
            )
            self._set_up_today("opened_at", now)
            self._set_up_today("edit", lesson.edit)
            self.db.execute("UPDATE members SET tables_opened = 0")

    def assignments(self, class_name: str) -> dict[str, Assignment]:
        """By lesson: today's, then any to make up. Empty while another class has its turn."""
        if not (today := self.assignment()) or today.class_name != class_name:
            return {}
        rows = self.db.execute(
            "SELECT lesson, seed, revealed, has_starters, same_weather, edit FROM open_lessons"
            " WHERE class = ? AND lesson != ? AND is_open ORDER BY opened_at",
            [class_name, today.lesson_id],
        )
        return {today.lesson_id: today} | {
            lesson: replace(
                today,
                lesson_id=lesson,
                seed=seed,
                revealed=revealed,
                # The teacher's one switch for them is today's.
                has_starters=has_starters or today.has_starters,
                same_weather=same_weather,
                edit=edit,
                is_make_up=True,
            )
            for lesson, seed, revealed, has_starters, same_weather, edit in rows
        }

    def edits(self, class_name: str) -> dict[str, str]:
        """By lesson, those of the sent lessons that it has had, open now or not."""
        query = "SELECT lesson, edit FROM open_lessons WHERE class = ? AND edit != ''"
        return dict(self.db.execute(query, [class_name]).fetchall())

    def allow_make_up(
        self, class_name: str, lesson_id: str, is_allowed: bool, edit: str = ""
    ) -> None:
        """One that the class has had keeps its `edit`."""
        self.db.execute(
            "INSERT INTO open_lessons (class, lesson, seed, is_open, edit) VALUES (?, ?, ?, ?, ?)"
            " ON CONFLICT (class, lesson) DO UPDATE SET is_open = excluded.is_open",
            [class_name, lesson_id, checked_seed(None), is_allowed, edit],
        )

    def end(self) -> None:
        self.db.execute("DELETE FROM assignment")

    def pause(self, paused: bool) -> None:
        self.db.execute("UPDATE assignment SET paused = ?, resumed_at = ?", [paused, time.time()])

    def reveal(self, revealed: bool) -> None:
        self._set_up_today("revealed", revealed)

    def offer_starters(self, has_starters: bool) -> None:
        self._set_up_today("has_starters", has_starters)

    def share_weather(self, is_shared: bool) -> None:
        self._set_up_today("same_weather", is_shared)

    def _set_up_today(self, column: str, value: float | str) -> None:
        self.db.execute(
            f"UPDATE open_lessons SET {column} = ?"
            " WHERE (class, lesson) IN (SELECT class, lesson FROM assignment)",
            [value],
        )

    def join(self, class_name: str, name: str) -> Member:
        if not tidy(name):
            raise Refusal("Give your name or your roster number.")
        count = "SELECT count(*) FROM members WHERE class = ?"
        if self.db.execute(count, [class_name]).fetchone()[0] >= MAX_MEMBERS:
            raise Refusal(f"This class is full, with {MAX_MEMBERS} students. Tell your teacher.")
        member = Member(random_tag(8), class_name, tidy(name))
        row = [member.return_code, class_name, member.name]
        self.db.execute("INSERT INTO members VALUES (?, ?, ?, NULL, 0)", row)
        return member

    def has_joined(self, class_name: str, name: str) -> bool:
        return words(name) in {words(one.name) for one in self.members(class_name)} - {""}

    def members(self, class_name: str) -> list[Member]:
        query = "SELECT return_code, class, name FROM members WHERE class = ? ORDER BY name"
        return [Member(*row) for row in self.db.execute(query, [class_name])]

    def work_of(self, member: Member) -> dict[str, str]:
        """Their code for each lesson, by its key."""
        query = "SELECT lesson, CAST(code AS TEXT) FROM hand_ins WHERE member = ?"
        return dict(self.db.execute(query, [member.return_code]).fetchall())

    def remove(self, return_code: str) -> None:
        with self._store.transaction():
            theirs = "SELECT class, alias FROM hand_ins WHERE member = ?"
            for table in "marks", "pairings":
                query = f"DELETE FROM {table} WHERE (class, alias) IN ({theirs})"
                self.db.execute(query, [return_code])
            self.db.execute("DELETE FROM members WHERE return_code = ?", [return_code])

    def member(self, return_code: str) -> Member | None:
        return self._member("return_code", return_code)

    def member_at(self, tab_id: str) -> Member | None:
        return self._member("kernel", tab_id)

    def seat(self, member: Member, tab_id: str) -> None:
        """From now on only this tab saves for them. A page in a kernel goes by the kernel's id."""
        query = "UPDATE members SET kernel = ? WHERE return_code = ?"
        self.db.execute(query, [tab_id, member.return_code])

    def unseat(self, member: Member) -> None:
        """No tab saves for them until they open a lesson again."""
        query = "UPDATE members SET kernel = NULL WHERE return_code = ?"
        self.db.execute(query, [member.return_code])

    def saved_codes(self, member: Member, lesson_id: str) -> dict[str, str]:
        """By the key of each version of the lesson, the last worked on first."""
        query = (
            "SELECT lesson, CAST(code AS TEXT) FROM hand_ins"
            " WHERE member = ? AND instr(lesson, ?) = 1 ORDER BY changed_at DESC"
        )
        return dict(self.db.execute(query, [member.return_code, f"{lesson_id}/"]).fetchall())

    def save(self, tab_id: str, attempt: Attempt, code: str) -> None:
        """For whoever is seated at that tab now, so an older one cannot overwrite newer work."""
        lesson, progress = attempt.lesson, attempt.progress
        # A sent lesson may be the student's own, so only the teacher can have one kept.
        if not lesson.edit and kept_key(lesson) not in self._lessons_kept:
            # It may have been edited since it was assigned.
            self._store.keep_lesson(lesson)
            self._lessons_kept.add(kept_key(lesson))
        self.db.execute(
            "INSERT INTO hand_ins (class, name, member, lesson, alias, code, changed_at)"
            " SELECT class, name, return_code, ?, ?, ?, ? FROM members WHERE kernel = ?"
            " ON CONFLICT (member, lesson) DO UPDATE"
            " SET code = excluded.code, changed_at = excluded.changed_at"
            " WHERE code != excluded.code",
            [progress.key, progress.alias, code, time.time(), tab_id],
        )

    def set_aside(self, member: Member, key: str) -> None:
        """Work that no longer opens stays with the class, where it is listed as unreadable."""
        query = "UPDATE OR IGNORE hand_ins SET member = NULL WHERE member = ? AND lesson = ?"
        self.db.execute(query, [member.return_code, key])

    def mark_unsaved(self, member: Member, is_unsaved: bool) -> None:
        """As an empty file, for which even a full disk usually has room."""
        if self._store.folder:
            mark = self._store.folder / f"{member.return_code}{_UNSAVED}"
            with suppress(OSError):
                mark.touch() if is_unsaved else mark.unlink()

    def unsaved(self) -> list[Member]:
        """Those whose latest work is on their own screen alone."""
        marks = self._store.folder.glob(f"*{_UNSAVED}") if self._store.folder else ()
        return [member for mark in sorted(marks) if (member := self.member(mark.stem))]

    def at_work(self, assignment: Assignment) -> list[StudentAtWork]:
        """Each in whichever version of the assigned lesson they last worked on."""
        latest = self._latest_work(assignment, "instr(lesson, ?2) = 1", f"{assignment.lesson_id}/")
        return [work for _, work in latest]

    def making_up(self, today: Assignment) -> list[StudentAtWork]:
        """Those whose latest work, since today's lesson opened, is in one that they can make up."""
        opened = "SELECT opened_at FROM open_lessons WHERE class = ?1 AND lesson = ?2"
        others = self.assignments(today.class_name).keys() - {today.lesson_id}
        latest = self._latest_work(today, f"changed_at > ({opened})", today.lesson_id)
        return [work for key, work in latest if key.partition("/")[0] in others]

    def _latest_work(
        self, today: Assignment, condition: str, value: str
    ) -> list[tuple[str, StudentAtWork]]:
        """Each student's, with its lesson's key."""
        rows = self.db.execute(
            "SELECT member, class, name, lesson, alias, CAST(code AS TEXT), max(changed_at)"
            f" FROM hand_ins WHERE class = ?1 AND member NOT NULL AND {condition}"
            " GROUP BY member ORDER BY alias",
            [today.class_name, value],
        )
        now = today.resumed_at if today.paused else time.time()
        found = []
        for *who, key, alias, code, changed_at in rows:
            quiet_minutes = int((now - max(changed_at, today.resumed_at)) / 60)
            found.append((key, StudentAtWork(Member(*who), alias, code, quiet_minutes)))
        return found

    def feedback_for(self, member: Member) -> dict[str, Mark]:
        """By the code that was marked: what the teacher has returned."""
        query = "SELECT lesson, alias, CAST(code AS TEXT) FROM hand_ins WHERE member = ?"
        work = self.db.execute(query, [member.return_code]).fetchall()
        marks = MarkBook(self._store).of_class(member.class_name) if work else {}
        found = {code: marks.get((key.partition("/")[0], alias)) for key, alias, code in work}
        return {code: mark for code, mark in found.items() if mark and mark.is_returned}

    def library(self, offered: Iterable[Lesson]) -> Library:
        library = Library(self._store.lessons())
        library.add(offered)
        library.catch_up(self._store)
        return library

    def _member(self, column: str, value: str) -> Member | None:
        query = f"SELECT return_code, class, name FROM members WHERE {column} = ?"
        row = self.db.execute(query, [value]).fetchone()
        return Member(*row) if row else None
