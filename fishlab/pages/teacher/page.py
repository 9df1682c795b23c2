"""The teacher's dashboard: its tabs, and the choice of class, lesson and whether names show."""

import time
from contextlib import suppress
from copy import copy
from typing import Any

import msgspec

from fishlab.classroom.reading.roles import ROLES
from fishlab.classroom.reading.sheets import MAX_UPLOAD_BYTES
from fishlab.classroom.records.store import Store
from fishlab.classroom.results import report
from fishlab.learning.catalogue import Catalogue
from fishlab.learning.progress import NOT_SURE
from fishlab.pages import markup
from fishlab.pages.actions import Actions, File, Index, action, actions_of, one_of, upload
from fishlab.pages.host import OUR_SERVER, Host
from fishlab.pages.page import Arrival, Frame, Page, WorkToStore
from fishlab.pages.shared.charts import specs_of
from fishlab.pages.teacher.add_work import AddWorkTab
from fishlab.pages.teacher.class_list import ClassList
from fishlab.pages.teacher.columns import Columns
from fishlab.pages.teacher.games import GamesTab
from fishlab.pages.teacher.grades import GradesTab
from fishlab.pages.teacher.keeping import InBrowser
from fishlab.pages.teacher.live import LiveTab
from fishlab.pages.teacher.marking import MarkingTab
from fishlab.pages.teacher.tables import TablesTab
from fishlab.pages.teacher.unit import grid_values
from fishlab.pages.teacher.workspace import Workspace
from fishlab.pages.teacher.writing import writing_tables

_TABS = {
    "live": "Live class",
    "tables": "Tables",
    "adding": "Add work",
    "summary": "Summary",
    "questions": "Questions",
    "writing": "Writing",
    "marking": "Marking",
    "games": "Games",
    "replay": "Replay",
    "unit": "Whole unit",
    "grades": "Students and grades",
}
# Only on the class server.
_LIVE_TABS = ("live", "tables")
# Made for other people's eyes, so they never show names.
_PUBLIC_VIEWS = ("projector", "report")
# For the teacher to print, with names or without.
_PRINTED_VIEWS = ("feedback", "list")
_POLL_MS = 2000
_CLOCK_TICK_SECONDS = 15


class TeacherPage(Page):
    storage_key = "teacher"
    max_upload_bytes = MAX_UPLOAD_BYTES
    larger_uploads = ClassList.UPLOADS
    patience_ms = 60_000

    def __init__(
        self,
        store: Store,
        catalogue: Catalogue,
        host: Host = OUR_SERVER,
        in_browser: InBrowser | None = None,
    ) -> None:
        self.host, shared_at = host, host.join_address
        self._space = space = Workspace(
            store, catalogue, not shared_at, host.is_private, in_browser
        )
        if in_browser:
            # Other sites could read it, and a class's name or a comment may hold a student's.
            self.storage_key = ""
        self._fields = {"into": "", "content": "", "class": "", "new-name": ""}
        self._columns = Columns(space)
        self._add_work = AddWorkTab(space, self._fields, self._columns)
        self._class_list = ClassList(space, self._fields, self._add_work.show)
        self._grades = GradesTab(space, self._columns)
        self._games, self._marking = GamesTab(space), MarkingTab(space)
        self._live = LiveTab(space, self._fields, shared_at) if shared_at else None
        self._tables = TablesTab(space) if shared_at else None
        self._tabs = {
            id_: name for id_, name in _TABS.items() if shared_at or id_ not in _LIVE_TABS
        }
        self._tab = self._last_tab = "live" if shared_at else "summary"
        self._slide = 0
        self._seen: object = None

    def arrive(self, arrival: Arrival) -> None:
        if self._live:
            self._live.look_at_class()
        with suppress(ValueError):
            self.restore(arrival.tab_work or "")
        self._marking.turn_to(arrival.place)

    def place(self) -> str:
        return self._marking.alias

    def to_store(self) -> WorkToStore:
        place = [self._tab, self._space.class_name, self._space.cohort_key]
        return WorkToStore(msgspec.json.encode(place).decode(), owner=None)

    def restore(self, text: str) -> None:
        tab, name, key = msgspec.json.decode(text, type=tuple[str, str, str])
        self._space.class_name, self._space.cohort_key = name, key
        self._open(tab)

    def poll(self) -> bool:
        return self._seen != self._world()

    def actions(self, part: str) -> Actions:
        tabs = self._add_work, self._grades, self._games, self._marking, self._live, self._tables
        pieces = self._class_list, self._columns, self._grades.choices, self._space.in_browser
        return actions_of(self, *pieces, self._grades.counting, *tabs)

    def render(self, part: str) -> Frame:
        self._seen = self._world()
        space, tab = self._space, self._tab
        cohort = space.cohort
        if cohort is None and tab not in (*_LIVE_TABS, "adding", "projector"):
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
            roles=ROLES,
            is_waiting=self._add_work.is_waiting,
            unsaved=self._live.unsaved() if self._live else [],
            host=self.host,
        )
        specs = specs_of(values.get("charts", {}))
        # Marks may be given in two windows, and a stale comment box would overwrite the other's.
        poll_ms = _POLL_MS if self._live or tab == "marking" else None
        if_lost = markup.render("teacher/not-live") if self._live else ""
        return Frame(html, specs, poll_ms=poll_ms, if_lost=if_lost)

    def _values(self, tab: str) -> dict[str, Any]:
        cohort, live = self._space.cohort, self._live
        match tab:
            case "adding":
                return self._add_work.values() | self._class_list.values()
            case "grades":
                return self._grades.values()
            case "games":
                return self._games.values()
            case "replay":
                return self._games.replay_values()
            case "writing" if cohort:
                return {"tables": writing_tables(cohort, self._space)}
            case "marking":
                return self._marking.values()
            case "feedback":
                return self._marking.feedback_values()
            case "unit":
                return grid_values(self._space)
            case "list":
                return self._grades.list_values()
            case "live" if live:
                return live.values() | {"joining": live.joining()}
            case "tables" if self._tables:
                return self._tables.values()
        return {
            "reefs": [],
            "comparison": None,
            **(self._tables.projected() if self._tables and tab == "projector" else {}),
            **(self._games.values() if tab == "report" else {}),
            "report": cohort and report.Report(cohort),
            "unread": self._space.unread() if tab in ("summary", "empty") else [],
            "shown": report.shown,
            "no_cause": report.NO_CAUSE,
            "not_sure": NOT_SURE,
            "slide": self._slide,
            "joining": live and live.joining(),
        }

    def _world(self) -> object:
        """The clock is part of it on the live tabs, where doing nothing for long enough is news."""
        tick = time.time() // _CLOCK_TICK_SECONDS if self._tab in _LIVE_TABS else 0
        space, unsaved = self._space, self._live and self._live.unsaved()
        return space.store.stamp(), tick, unsaved, copy(space.in_browser)

    @action("tab")
    def _open(self, tab: str) -> None:
        if tab in _PUBLIC_VIEWS:
            self._tab, self._slide, self._space.names_shown = tab, 0, False
        elif tab in _PRINTED_VIEWS:
            self._tab = tab
        else:
            self._tab = self._last_tab = one_of(self._tabs, tab)

    @action("project-reefs")
    def _project_reefs(self) -> None:
        """They follow the slide for joining."""
        self._open("projector")
        self._slide = 1

    @action("open-work")
    def _open_work(self, token: str) -> None:
        cohort, student = self._space.student_for(token)
        self._space.cohort_key = cohort.key
        self._marking.turn_to(student.alias)
        self._open("marking")

    @upload("roster")
    def _open_roster(self, files: list[File]) -> None:
        """Beside a class's grades, it is that class's. Anywhere else, its class is shown first."""
        name = self._space.one_class
        if self._tab == "grades" and name and name in self._space.store.classes():
            self._columns.take_roster(name, files[0])
        else:
            self._add_work.open_roster(files[0])
            self._open("adding")

    @action("type")
    def _type(self, field: str, text: str) -> None:
        self._fields[one_of(self._fields, field)] = text

    @action("slide")
    def _turn_to(self, slide: Index) -> None:
        self._slide = slide

    @action("class")
    def _choose_class(self, name: str) -> None:
        self._space.class_name = name

    @action("cohort")
    def _choose_cohort(self, key: str) -> None:
        self._space.cohort_key = key

    @action("names")
    def _toggle_names(self) -> None:
        self._space.names_shown = not self._space.names_shown

    @action("allow-uploads")
    def _allow_uploads(self) -> None:
        self._space.may_upload = True
