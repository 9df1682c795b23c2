"""The tab for running a class live."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import segno

from fishlab.classroom.live import STUCK_AFTER_MINUTES, LiveClass, Member, StudentAtWork
from fishlab.classroom.students import SIMULATED
from fishlab.classroom.tables.dealing import forget
from fishlab.classroom.tables.game_table import GameTable
from fishlab.classroom.tables.store import TableStore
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
    is_damaged: bool = False
    is_stuck: bool = False
    # Of the game that they are playing.
    round: int | None = None
    table: int | None = None


@dataclass
class Lane:
    title: str
    students: list[StudentShown] = field(default_factory=list)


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
        qr = segno.make(f"{self._address}join?code={code}").svg_data_uri(scale=8, light="white")
        return {"address": self._address, "code": code, "qr": qr}

    def values(self) -> dict[str, Any]:
        assigned = self._live.assignment()
        lesson = self._space.lessons.get(assigned.lesson_id) if assigned else None
        making_up = self._live.making_up(assigned) if assigned else {}
        at_work = self._live.at_work(assigned) if assigned else []
        tables = self._tables.of_class(assigned) if assigned else []
        in_lesson = [work for work in at_work if work.member not in making_up]
        lanes = self._lanes(lesson, in_lesson, tables) if lesson else []
        students = [student for lane in lanes for student in lane.students]
        here = {student.work.member for student in students} | making_up.keys()
        known = self._live.members(assigned.class_name) if assigned else []
        return {
            "not_here": [member for member in known if member not in here],
            "making_up": list(self._making_up(making_up)),
            "offered": self._live.assignments(assigned.class_name) if assigned else {},
            "classes": [name for name in self._space.store.classes() if name != SIMULATED],
            "assigned": lesson and assigned,
            "lesson": lesson or self._space.lessons[self._lesson_id],
            "edited": [name for name, one in self._space.lessons.items() if not is_ours(one)],
            "lanes": lanes,
            "students": students,
            "is_removing": self._is_removing,
            "selected": next((one for one in students if one.work.alias == self._selected), None),
        }

    def _making_up(self, codes: dict[Member, str]) -> Iterator[tuple[str, Attempt]]:
        for member, code in codes.items():
            with suppress(Refusal):
                attempt = self._space.library.open(code)
                yield member.name if self._space.names_shown else attempt.progress.alias, attempt

    def _lanes(
        self, lesson: Lesson, at_work: list[StudentAtWork], tables: list[GameTable]
    ) -> list[Lane]:
        """One for each step, and for any other that someone in an earlier revision is at."""
        lanes = {step: Lane(title) for step, title in [*titles_of(lesson).items()][:-1]}
        finished = Lane("Finished")
        # Their work does not change while they play, so it cannot show that they are stuck.
        playing = {
            sitter.member: table.number
            for table in tables
            for sitter in table.sitters.values()
            if table.stage != "over" and sitter.presence == "here"
        }
        for work in at_work:
            shown = StudentShown(work, work.member.name if self._space.names_shown else work.alias)
            try:
                attempt = self._space.library.open(work.code)
            except Refusal:
                shown.is_damaged = True
                next(iter(lanes.values()), finished).students.append(shown)
                continue
            step, is_finished = attempt.step, attempt.is_finished
            shown.table = playing.get(work.member.return_code)
            is_quiet = work.quiet_minutes >= STUCK_AFTER_MINUTES
            shown.is_stuck = is_quiet and not (is_finished or shown.table)
            if isinstance(step, Play) and step.matches:
                shown.round = step.matches[-1].state.table.round
            lane = finished if is_finished else lanes.setdefault(step.id, Lane(step.title))
            lane.students.append(shown)
        return [*lanes.values(), finished]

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
        if member := self._live.member(return_code):
            forget(self._tables, member)
        self._live.remove(return_code)
