"""The tab for running a class live."""

from dataclasses import dataclass, field
from typing import Any

from fishlab.classroom.live.class_session import (
    STUCK_AFTER_MINUTES,
    Assignment,
    LiveClass,
    StudentAtWork,
)
from fishlab.classroom.live.tables.dealing import forget
from fishlab.classroom.live.tables.store import TableStore
from fishlab.classroom.records.library import ContentNeededError
from fishlab.classroom.records.students import SIMULATED
from fishlab.classroom.results.differences import differences
from fishlab.classroom.results.supported import supports_of
from fishlab.content.lessons import Lesson
from fishlab.learning.attempt import Attempt
from fishlab.learning.catalogue import is_ours
from fishlab.learning.steps import titles_of
from fishlab.learning.steps.play import Play
from fishlab.learning.supports import NO_PACING
from fishlab.pages.actions import action, one_of
from fishlab.pages.teacher.parts.joining import joining
from fishlab.pages.teacher.tabs.tab import Tab
from fishlab.refusal import Refusal


@dataclass
class StudentShown:
    work: StudentAtWork
    label: str
    # None if their saved work is damaged.
    attempt: Attempt | None = None
    table: int | None = None
    # Whether they are in an edited lesson that the teacher has not added.
    is_waiting: bool = False

    @property
    def is_finished(self) -> bool:
        return bool(self.attempt and self.attempt.is_finished)

    @property
    def has_supports(self) -> bool:
        return bool(self.attempt and supports_of(self.attempt))

    @property
    def is_stuck(self) -> bool:
        """Their work does not change while they play at a table, so it cannot show that."""
        if not self.attempt or self.attempt.step.has(NO_PACING):
            return False
        is_quiet = self.work.quiet_minutes >= STUCK_AFTER_MINUTES
        return is_quiet and not (self.is_finished or self.table)

    @property
    def note(self) -> str:
        if self.is_waiting:
            return "In an edited lesson that you have not added"
        if not self.attempt:
            return "Their saved work cannot be read"
        if self.is_stuck:
            return f"No activity for {self.work.quiet_minutes} min"
        if self.table:
            return f"Table {self.table}"
        if isinstance(step := self.attempt.step, Play) and step.matches:
            return f"Round {step.matches[-1].state.table.round}"
        return ""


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


class LiveTab(Tab):
    id, title = "live", "Live class"
    needs_class_server, needs_work, opens_first = True, False, True
    banner = "teacher/unsaved.html.j2"
    boxes = ("class",)

    is_removing = False
    # The alias of the student who is being looked up.
    _selected = ""

    def set_up(self) -> None:
        self.live = LiveClass(self.classes.store)
        self._tables = TableStore(self.live)
        # Keys of `lessons`. The second is the address's, until a lesson has been opened.
        self._chosen = self._suggested = ""

    @property
    def lessons(self) -> dict[str, Lesson]:
        """Those that can be opened: the edited ones by their `edit`, the latest first."""
        sent = filter(None, [self.classes.linked, *reversed(self.classes.sent.values())])
        edited = {one.edit: one for one in sent if not one.plan.needs_jupyterlab}
        others = self.classes.live_lessons.items()
        return edited | {name: one for name, one in others if one.edit not in edited}

    @property
    def chosen(self) -> str:
        return self._chosen if self._chosen in (lessons := self.lessons) else next(iter(lessons))

    def meet_lesson(self, lesson: Lesson, is_new: bool) -> None:
        self._chosen = lesson.edit or lesson.id
        if is_new:
            self._suggested = self._chosen
            self.open()

    def arrive(self) -> None:
        if (assigned := self.live.assignment()) and (lesson := self.classes.lesson_of(assigned)):
            self.selection.class_name = assigned.class_name
            self.selection.look_at(lesson)

    def news(self) -> object:
        return self.clock(), self.live.unsaved()

    def values(self) -> dict[str, Any]:
        assigned = self.live.assignment()
        if assigned and (lesson := self.classes.lesson_of(assigned)):
            return self._class_at_work(assigned, lesson)
        return {
            "assigned": None,
            "class_names": [name for name in self.classes.store.classes() if name != SIMULATED],
            "is_ours": is_ours,
            "differences": differences,
        }

    def _class_at_work(self, today: Assignment, lesson: Lesson) -> dict[str, Any]:
        seats = self._seats(today)
        making_up = [self._shown(work, seats) for work in self.live.making_up(today)]
        away = {one.work.member for one in making_up}
        in_lesson = [self._shown(work, seats) for work in self.live.at_work(today)]
        # Whoever has finished today's lesson has done so, whatever they do next.
        in_lesson = [one for one in in_lesson if one.is_finished or one.work.member not in away]
        shown = in_lesson + making_up
        here = {one.work.member: one for one in shown}
        is_suggested = self._suggested != (lesson.edit or lesson.id)
        return {
            "assigned": today,
            "lesson": lesson,
            "joining": joining(self.live, self.host.join_address),
            "lanes": _lanes(lesson, in_lesson),
            "making_up": making_up,
            "students": list(here.values()),
            "not_here": [one for one in self.live.members(today.class_name) if one not in here],
            "offered": self.live.assignments(today.class_name),
            "make_ups": self._make_ups(today.class_name),
            "suggested": is_suggested and self.lessons.get(self._suggested),
            "differences": differences,
            "selected": next((one for one in shown if one.work.alias == self._selected), None),
        }

    def _make_ups(self, class_name: str) -> dict[str, Lesson]:
        """By id, each in the version that the class last had."""
        had = filter(None, map(self.classes.sent.get, self.live.edits(class_name).values()))
        return self.classes.live_lessons | {one.id: one for one in had}

    def _seats(self, today: Assignment) -> dict[tuple[str, str], int]:
        """By student and lesson, the number of the table at which they are playing."""
        return {
            (sitter.member, lesson_id): table.number
            for lesson_id, lesson in self.live.assignments(today.class_name).items()
            for table in self._tables.of_class(lesson)
            for sitter in table.sitters.values()
            if table.stage != "over" and sitter.presence == "here"
        }

    def _shown(self, work: StudentAtWork, seats: dict[tuple[str, str], int]) -> StudentShown:
        label = work.member.name if self.selection.names_shown else work.alias
        try:
            attempt = self.classes.library.open(work.code)
        except Refusal as error:
            return StudentShown(work, label, is_waiting=isinstance(error, ContentNeededError))
        table = seats.get((work.member.return_code, attempt.lesson.id))
        return StudentShown(work, label, attempt, table)

    @action("choose-lesson")
    def _choose_lesson(self, lesson: str) -> None:
        self._chosen = one_of(self.lessons, lesson)

    @action("assign")
    def _assign(self, class_name: str = "") -> None:
        self.live.assign(class_name or self.typed["class"], self.lessons[self.chosen])
        self._suggested = ""
        self.arrive()

    @action("switch-lesson")
    def _switch(self) -> None:
        self._choose_lesson(self._suggested)
        if assigned := self.live.assignment():
            self._assign(assigned.class_name)

    @action("keep-lesson")
    def _keep_lesson(self) -> None:
        self._suggested = ""

    @action("end-lesson")
    def _end(self) -> None:
        self.live.end()

    @action("pause")
    def _pause(self, is_paused: bool) -> None:
        self.live.pause(is_paused)

    @action("reveal")
    def _reveal(self, is_revealed: bool) -> None:
        self.live.reveal(is_revealed)

    @action("starters")
    def _offer_starters(self, has_starters: bool) -> None:
        self.live.offer_starters(has_starters)

    @action("make-up")
    def _allow_make_up(self, is_allowed: bool, lesson: str) -> None:
        if assigned := self.live.assignment():
            offered = self._make_ups(assigned.class_name)
            if edit := offered[one_of(offered, lesson)].edit:
                self.classes.store.keep_lesson(offered[lesson])
            self.live.allow_make_up(assigned.class_name, lesson, is_allowed, edit)

    @action("new-join-code")
    def _renew_join_code(self) -> None:
        self.live.renew("join code")

    @action("select-student")
    def _select(self, alias: str) -> None:
        self._selected = "" if alias == self._selected else alias
        self.is_removing = False

    @action("ask-to-remove")
    def _ask_to_remove(self, is_asking: bool = False) -> None:
        self.is_removing = is_asking

    @action("remove-student")
    def _remove(self, return_code: str) -> None:
        with self.live.db.transaction():
            if member := self.live.member(return_code):
                forget(self._tables, member)
            self.live.remove(return_code)
        self._selected, self.is_removing = "", False
