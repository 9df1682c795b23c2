"""The tab for running a class live."""

from typing import Any

import segno

from fishlab.classroom.live import STUCK_AFTER_MINUTES, Desk, LiveClass, Member
from fishlab.classroom.students import SIMULATED
from fishlab.panels.page import Handlers
from fishlab.panels.teacher.workspace import Workspace


class Session:
    def __init__(self, space: Workspace, fields: dict[str, str], address: str) -> None:
        self._space, self._fields, self._address = space, fields, address
        self._live = LiveClass(space.store)
        self._lesson_id = next(iter(space.lessons))
        self._selected = ""
        self._is_removing = False

    def handlers(self) -> Handlers:
        live = self._live
        return {
            "choose-lesson": self._choose_lesson,
            "assign": self._assign,
            "end-lesson": lambda _: live.end(),
            "pause": lambda value: live.pause(value == "True"),
            "reveal": lambda value: live.reveal(value == "True"),
            "new-join-code": lambda _: live.renew("join code"),
            "select-desk": self._select,
            "ask-to-remove": lambda asking: setattr(self, "_is_removing", bool(asking)),
            "remove-student": live.remove,
        }

    def unsaved(self) -> list[Member]:
        return self._live.unsaved()

    def joining(self) -> dict[str, str]:
        code = self._live.secret("join code")
        qr = segno.make(f"{self._address}join?code={code}").svg_data_uri(scale=8, light="white")
        return {"address": self._address, "code": code, "qr": qr}

    def values(self) -> dict[str, Any]:
        assigned = self._live.assignment()
        lesson = self._space.lessons.get(assigned.lesson_id) if assigned else None
        at_step: dict[str, list[dict[str, Any]]] = {
            step: [] for step in (lesson.steps if lesson else ())
        }
        for desk in self._live.desks(assigned, lesson) if assigned and lesson else ():
            step, seat = self._seat(desk)
            at_step[step].append(seat)
        seats = [seat for group in at_step.values() for seat in group]
        here = {seat["desk"].member for seat in seats}
        known = self._live.members(assigned.class_name) if assigned else []
        return {
            "not_here": [member for member in known if member not in here],
            "classes": [name for name in self._space.store.classes() if name != SIMULATED],
            "assigned": lesson and assigned,
            "lesson": lesson or self._space.lessons[self._lesson_id],
            "at_step": at_step,
            "seats": seats,
            "is_removing": self._is_removing,
            "selected": next((seat for seat in seats if seat["alias"] == self._selected), None),
        }

    def _seat(self, desk: Desk) -> tuple[str, dict[str, Any]]:
        """The step that they are at, and what is shown of them there."""
        label = desk.member.name if self._space.names_shown else desk.alias
        seat = {"desk": desk, "alias": desk.alias, "label": label, "round": None, "stuck": False}
        try:
            attempt = self._space.library.open(desk.code)
        except ValueError:
            return "pre-quiz", seat | {"is_damaged": True}
        is_playing = attempt.step == "play" and attempt.matches
        return attempt.step, seat | {
            "is_damaged": False,
            "round": attempt.matches[-1].state.table.round if is_playing else None,
            "stuck": desk.quiet_minutes >= STUCK_AFTER_MINUTES and not attempt.is_done("post-quiz"),
        }

    def look_at_class(self) -> None:
        if (assigned := self._live.assignment()) and assigned.lesson_id in self._space.lessons:
            self._space.class_name = assigned.class_name
            self._space.look_at(self._space.lessons[assigned.lesson_id])

    def _choose_lesson(self, lesson_id: str) -> None:
        self._lesson_id = lesson_id

    def _assign(self, chosen: str) -> None:
        self._live.assign(chosen or self._fields["class"], self._space.lessons[self._lesson_id])
        self.look_at_class()

    def _select(self, alias: str) -> None:
        self._selected = "" if alias == self._selected else alias
        self._is_removing = False
