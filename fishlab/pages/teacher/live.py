"""The tab for running a class live."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

import segno

from fishlab.classroom.live.class_session import (
    STUCK_AFTER_MINUTES,
    Assignment,
    LiveClass,
    Member,
    StudentAtWork,
)
from fishlab.classroom.live.tables.dealing import forget
from fishlab.classroom.live.tables.store import TableStore
from fishlab.classroom.records.students import SIMULATED
from fishlab.content.lessons import Lesson
from fishlab.learning.attempt import Attempt
from fishlab.learning.catalogue import is_ours
from fishlab.learning.steps import titles_of
from fishlab.learning.steps.play import Play
from fishlab.pages.actions import action, one_of
from fishlab.pages.teacher.workspace import Workspace
from fishlab.refusal import Refusal


@dataclass
class StudentShown:
    work: StudentAtWork
    label: str
    # None if their saved work is damaged.
    attempt: Attempt | None = None
    table: int | None = None

    @property
    def is_finished(self) -> bool:
        return bool(self.attempt and self.attempt.is_finished)

    @property
    def is_stuck(self) -> bool:
        """Their work does not change while they play at a table, so it cannot show that."""
        is_quiet = self.work.quiet_minutes >= STUCK_AFTER_MINUTES
        return bool(self.attempt and is_quiet and not (self.is_finished or self.table))

    @property
    def round(self) -> int | None:
        """Of the game that they are playing."""
        step = self.attempt and self.attempt.step
        if isinstance(step, Play) and step.matches:
            return step.matches[-1].state.table.round
        return None


@dataclass
class Lane:
    title: str
    students: list[StudentShown] = field(default_factory=list)


def _lanes(lesson: Lesson, students: list[StudentShown]) -> list[Lane]:
    """One for each step, and for any other that someone in an earlier revision is at."""
    lanes = {step: Lane(title) for step, title in [*titles_of(lesson).items()][:-1]}
    finished = Lane("Finished")
    for one in students:
        if not (attempt := one.attempt):
            lane = next(iter(lanes.values()), finished)
        elif attempt.is_finished:
            lane = finished
        else:
            lane = lanes.setdefault(attempt.step.id, Lane(attempt.step.title))
        lane.students.append(one)
    return [*lanes.values(), finished]


@lru_cache(maxsize=1)
def _qr_code(link: str) -> str:
    """It takes longer to make than the rest of the tab."""
    return segno.make(link).svg_data_uri(scale=8, light="white")


class LiveTab:
    def __init__(self, space: Workspace, fields: dict[str, str], address: str) -> None:
        self._space, self._fields, self._address = space, fields, address
        self._live = LiveClass(space.store)
        self._tables = TableStore(self._live)
        self._lesson_id = next(iter(space.lessons))
        self._selected = ""
        self._is_removing = False

    def unsaved(self) -> list[Member]:
        return self._live.unsaved()

    def joining(self) -> dict[str, str]:
        code = self._live.secret("join code")
        qr = _qr_code(f"{self._address}join?code={code}")
        return {"address": self._address, "code": code, "qr": qr}

    def values(self) -> dict[str, Any]:
        assigned = self._live.assignment()
        lesson = self._space.lessons.get(assigned.lesson_id) if assigned else None
        return {
            "classes": [name for name in self._space.store.classes() if name != SIMULATED],
            "assigned": lesson and assigned,
            "lesson": lesson or self._space.lessons[self._lesson_id],
            "edited": [name for name, one in self._space.lessons.items() if not is_ours(one)],
            **(self._class_at_work(assigned, lesson) if assigned and lesson else {}),
        }

    def _class_at_work(self, today: Assignment, lesson: Lesson) -> dict[str, Any]:
        seats = self._seats(today)
        making_up = [self._shown(work, seats) for work in self._live.making_up(today)]
        away = {one.work.member for one in making_up}
        in_lesson = [self._shown(work, seats) for work in self._live.at_work(today)]
        # Whoever has finished today's lesson has done so, whatever they do next.
        in_lesson = [one for one in in_lesson if one.is_finished or one.work.member not in away]
        shown = in_lesson + making_up
        here = {one.work.member: one for one in shown}
        return {
            "lanes": _lanes(lesson, in_lesson),
            "making_up": making_up,
            "students": list(here.values()),
            "not_here": [one for one in self._live.members(today.class_name) if one not in here],
            "offered": self._live.assignments(today.class_name),
            "is_removing": self._is_removing,
            "selected": next((one for one in shown if one.work.alias == self._selected), None),
        }

    def _seats(self, today: Assignment) -> dict[tuple[str, str], int]:
        """By student and lesson, the number of the table at which they are playing."""
        return {
            (sitter.member, lesson_id): table.number
            for lesson_id, lesson in self._live.assignments(today.class_name).items()
            for table in self._tables.of_class(lesson)
            for sitter in table.sitters.values()
            if table.stage != "over" and sitter.presence == "here"
        }

    def _shown(self, work: StudentAtWork, seats: dict[tuple[str, str], int]) -> StudentShown:
        label = work.member.name if self._space.names_shown else work.alias
        try:
            attempt = self._space.library.open(work.code)
        except Refusal:
            return StudentShown(work, label)
        table = seats.get((work.member.return_code, attempt.lesson.id))
        return StudentShown(work, label, attempt, table)

    def look_at_class(self) -> None:
        if (assigned := self._live.assignment()) and assigned.lesson_id in self._space.lessons:
            self._space.class_name = assigned.class_name
            self._space.look_at(self._space.lessons[assigned.lesson_id])

    @action("choose-lesson")
    def _choose_lesson(self, lesson: str) -> None:
        self._lesson_id = one_of(self._space.lessons, lesson)

    @action("assign")
    def _assign(self, class_name: str = "") -> None:
        self._live.assign(class_name or self._fields["class"], self._space.lessons[self._lesson_id])
        self.look_at_class()

    @action("end-lesson")
    def _end(self) -> None:
        self._live.end()

    @action("pause")
    def _pause(self, is_paused: bool) -> None:
        self._live.pause(is_paused)

    @action("reveal")
    def _reveal(self, is_revealed: bool) -> None:
        self._live.reveal(is_revealed)

    @action("starters")
    def _offer_starters(self, has_starters: bool) -> None:
        self._live.offer_starters(has_starters)

    @action("make-up")
    def _allow_make_up(self, is_allowed: bool, lesson: str) -> None:
        if assigned := self._live.assignment():
            self._live.allow_make_up(
                assigned.class_name, one_of(self._space.lessons, lesson), is_allowed
            )

    @action("new-join-code")
    def _renew_join_code(self) -> None:
        self._live.renew("join code")

    @action("select-student")
    def _select(self, alias: str) -> None:
        self._selected = "" if alias == self._selected else alias
        self._is_removing = False

    @action("ask-to-remove")
    def _ask_to_remove(self, is_asking: bool = False) -> None:
        self._is_removing = is_asking

    @action("remove-student")
    def _remove(self, return_code: str) -> None:
        with self._live.db.transaction():
            if member := self._live.member(return_code):
                forget(self._tables, member)
            self._live.remove(return_code)
        self._selected, self._is_removing = "", False
