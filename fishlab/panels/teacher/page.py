"""The teacher's dashboard: its tabs, and the choice of class, lesson and whether names show."""

import os
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from fishlab.classroom import report
from fishlab.classroom.live import SHARED_AT_VARIABLE
from fishlab.classroom.roles import ROLES
from fishlab.classroom.sheets import MAX_UPLOAD_BYTES
from fishlab.classroom.store import Store, data_folder
from fishlab.content.lessons import content_folder
from fishlab.learning.progress import EXPLANATION_PARTS, NOT_SURE
from fishlab.panels import markup
from fishlab.panels.addresses import Addresses
from fishlab.panels.lesson_steps import LABELS
from fishlab.panels.page import Arrival, Frame, Handlers, Kept, Page, Uploads
from fishlab.panels.stage import Panel
from fishlab.panels.tabletop import trimmed
from fishlab.panels.teacher.adding import Adding
from fishlab.panels.teacher.columns import Columns
from fishlab.panels.teacher.games import Games
from fishlab.panels.teacher.grades import Grades
from fishlab.panels.teacher.session import Session
from fishlab.panels.teacher.workspace import Workspace

_TABS = {
    "live": "Live class",
    "adding": "Add work",
    "summary": "Summary",
    "questions": "Questions",
    "writing": "Writing",
    "games": "Games",
    "replay": "Replay",
    "grades": "Students and grades",
}
# Made for other people's eyes, so they never show names.
_PUBLIC_VIEWS = ("projector", "report")
_POLL_MS = 2000
_CLOCK_TICK_SECONDS = 15


class TeacherPage(Page):
    slot = "teacher"
    max_upload_bytes = MAX_UPLOAD_BYTES
    patience_ms = 60_000

    def __init__(self, store: Store, content: Path, shared_at: str = "") -> None:
        self._space = space = Workspace(store, content, has_demo=not shared_at)
        self._fields = {"into": "", "content": "", "points": "10", "class": "", "new-name": ""}
        self._columns = Columns(space)
        self._adding = Adding(space, self._fields, self._columns)
        self._grades = Grades(space, self._fields, self._columns)
        self._games = Games(space)
        self._session = Session(space, self._fields, shared_at) if shared_at else None
        self._tabs = {tab: name for tab, name in _TABS.items() if shared_at or tab != "live"}
        self._tab = self._last_tab = "live" if shared_at else "summary"
        self._slide = 0
        self._seen: object = None

    def arrive(self, arrival: Arrival) -> None:
        self._addresses = Addresses(arrival.path)
        if self._session:
            self._session.look_at_class()
        with suppress(ValueError):
            self.restore(arrival.kept or "")

    def kept(self) -> Kept:
        place = [self._tab, self._space.class_name, self._space.cohort_key]
        return Kept(msgspec.json.encode(place).decode(), owner=None)

    def restore(self, kept: str) -> None:
        tab, name, key = msgspec.json.decode(kept, type=tuple[str, str, str])
        self._space.class_name, self._space.cohort_key = name, key
        self._open(tab)

    def poll(self) -> bool:
        return self._seen != self._world()

    def handlers(self) -> Handlers:
        space = self._space
        return {
            **self._adding.handlers(),
            **self._grades.handlers(),
            **self._columns.handlers(),
            **self._games.handlers(),
            **(self._session.handlers() if self._session else {}),
            "tab": self._open,
            "type": self._type,
            "slide": lambda number: setattr(self, "_slide", int(number)),
            "class": lambda chosen: setattr(space, "class_name", chosen[1:]),
            "cohort": lambda chosen: setattr(space, "cohort_key", chosen[1:]),
            "names": lambda _: setattr(space, "names_shown", not space.names_shown),
            "allow-uploads": lambda _: setattr(space, "may_upload", True),
        }

    def uploads(self) -> Uploads:
        return self._adding.uploads() | self._grades.uploads()

    def render(self, part: str) -> Frame:
        self._seen = self._world()
        space, tab = self._space, self._tab
        cohort = space.cohort
        if cohort is None and tab not in ("live", "adding", "projector"):
            tab = "empty"
        values = self._values(tab)
        in_order = sorted(space.cohorts, key=lambda one: (one.simulated, one.lesson.plan.number))
        html = markup.render(
            f"teacher/{tab}",
            **values,
            space=space,
            cohort=cohort,
            titles={one.key: report.title(one, space.cohorts) for one in in_order},
            tabs=self._tabs,
            tab=self._tab,
            last_tab=self._last_tab,
            fields=self._fields,
            labels=LABELS,
            roles=ROLES,
            unsaved=self._session.unsaved() if self._session else [],
            addresses=self._addresses,
        )
        specs = {name: trimmed(name, c.spec) for name, c in values.get("charts", {}).items()}
        return Frame(html, specs, poll_ms=_POLL_MS if self._session else None)

    def _values(self, tab: str) -> dict[str, Any]:
        cohort, session = self._space.cohort, self._session
        match tab:
            case "adding":
                return self._adding.values()
            case "grades":
                return self._grades.values()
            case "games":
                return self._games.values()
            case "replay":
                return self._games.replay_values()
            case "live" if session:
                return session.values() | {"joining": session.joining()}
        return {
            **(self._games.values() if tab == "report" else {}),
            "report": cohort and report.Report(cohort),
            "unread": self._space.unread() if tab in ("summary", "empty") else [],
            "shown": report.shown,
            "no_cause": report.NO_CAUSE,
            "not_sure": NOT_SURE,
            "parts": EXPLANATION_PARTS,
            "slide": self._slide,
            "joining": session and session.joining(),
        }

    def _world(self) -> object:
        """The clock is part of it on the live tab, where doing nothing for long enough is news."""
        tick = time.time() // _CLOCK_TICK_SECONDS if self._tab == "live" else 0
        return self._space.store.stamp(), tick, self._session and self._session.unsaved()

    def _open(self, tab: str) -> None:
        if tab in _PUBLIC_VIEWS:
            self._tab, self._slide, self._space.names_shown = tab, 0, False
        elif tab in self._tabs:
            self._tab = self._last_tab = tab

    def _type(self, name_and_text: str) -> None:
        name, _, text = name_and_text.partition(":")
        self._fields[name] = text


def teacher() -> Panel:
    shared_at = os.environ.get(SHARED_AT_VARIABLE, "")
    return Panel(TeacherPage(Store(data_folder()), content_folder(), shared_at))
