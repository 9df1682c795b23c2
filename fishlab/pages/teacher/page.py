"""The teacher's dashboard: a frame around whichever tab is open."""

from contextlib import suppress
from copy import copy
from datetime import date

import msgspec

from fishlab.classroom.backups.backup import MAX_BACKUP_BYTES, export_classes
from fishlab.classroom.classes import Classes
from fishlab.classroom.reading.sheets import MAX_UPLOAD_BYTES
from fishlab.classroom.records.store import Store
from fishlab.classroom.results import supported
from fishlab.classroom.results.report import about_wording, title
from fishlab.learning.catalogue import Catalogue
from fishlab.learning.sent.link import lesson_in
from fishlab.pages import markup
from fishlab.pages.actions import Actions, Download, action, actions_of, one_of
from fishlab.pages.editor.drafts import DRAFTS_KEY
from fishlab.pages.editor.ready_drafts import drafts_in
from fishlab.pages.host import OUR_SERVER, Host
from fishlab.pages.page import Arrival, Frame, Page, WorkToStore
from fishlab.pages.shared.charts import specs_of
from fishlab.pages.teacher.keeping import InBrowser
from fishlab.pages.teacher.selection import Selection
from fishlab.pages.teacher.tabs import TABS

_POLL_MS = 2000


class TeacherPage(Page):
    max_upload_bytes = MAX_UPLOAD_BYTES
    patience_ms = 60_000
    own_styles = ("shared/teachers_tool",)
    link_keys = ("edit", "lesson")
    reads_storage_of = DRAFTS_KEY

    def __init__(
        self,
        store: Store,
        catalogue: Catalogue,
        host: Host = OUR_SERVER,
        in_browser: InBrowser | None = None,
    ) -> None:
        self.host, self._in_browser, self._may_upload = host, in_browser, host.is_private
        # Other sites could read a browser's, and a class's name may hold a student's.
        self.storage_key = "" if in_browser else "teacher"
        self.classes = Classes(store, catalogue, has_demo=not host.join_address)
        self.selection = Selection(self.classes)
        shown = (kind for kind in TABS if host.join_address or not kind.needs_class_server)
        tabs = [kind(self.selection, host) for kind in shown]
        self._tabs = {tab.id: tab for tab in tabs}
        self._boxes = {box: tab for tab in tabs for box in tab.boxes}
        self.larger_uploads = {"class": MAX_BACKUP_BYTES}
        next(tab for tab in tabs if tab.opens_first).open()
        self._seen: object = None

    def arrive(self, arrival: Arrival) -> None:
        self.selection.teachers_tool.arrive(arrival)
        for tab in self._tabs.values():
            tab.arrive()
        with suppress(ValueError):
            self.restore(arrival.tab_work or "")
        self.selection.alias = arrival.place
        self._follow(arrival, is_new=not (arrival.is_return and arrival.tab_work))

    def meet_newcomer(self, arrival: Arrival) -> None:
        self._follow(arrival, is_new=True)

    def _follow(self, arrival: Arrival, is_new: bool) -> None:
        self.classes.drafts = tuple(map(lesson_in, drafts_in(arrival).ready))
        link, self.classes.linked = arrival.link, None
        if token := link.get("edit"):
            self.classes.linked = lesson_in(token)
        if lesson := self.classes.linked or self.classes.live_lessons.get(link.get("lesson", "")):
            for tab in self._tabs.values():
                tab.meet_lesson(lesson, is_new)

    def place(self) -> str:
        return self.selection.alias

    def to_store(self) -> WorkToStore:
        place = [self.selection.tab, self.selection.class_name, self.selection.cohort_key]
        return WorkToStore(msgspec.json.encode(place).decode(), owner=None)

    def restore(self, text: str) -> None:
        tab, name, key = msgspec.json.decode(text, type=tuple[str, str, str])
        self.selection.class_name, self.selection.cohort_key = name, key
        self._open(tab)

    def poll(self) -> bool:
        return self._seen != self._world()

    def actions(self, part: str) -> Actions:
        owners = (owner for tab in self._tabs.values() for owner in (tab, *tab.parts))
        return actions_of(self, self.selection, self._in_browser, *owners)

    def render(self, part: str) -> Frame:
        self._seen = self._world()
        tab, cohort = self._tabs[self.selection.tab], self.selection.cohort
        is_empty = tab.needs_work and not cohort
        values = {} if is_empty else tab.values()
        html = markup.render(
            "teacher/page",
            **values,
            tab=tab,
            tabs=self._tabs.values(),
            is_empty=is_empty,
            selection=self.selection,
            classes=self.classes,
            cohort=cohort,
            about_wording=cohort and about_wording(cohort),
            supported=supported,
            titles=self._titles(),
            host=self.host,
            in_browser=self._in_browser,
            may_upload=self._may_upload,
        )
        is_live = self.host.join_address
        return Frame(
            html,
            specs_of(values.get("charts", {})),
            poll_ms=_POLL_MS if is_live or (tab.polls and not is_empty) else None,
            if_lost=is_live and markup.render("teacher/not-live"),
        )

    def _titles(self) -> dict[str, str]:
        cohorts = self.selection.work.cohorts
        in_order = sorted(cohorts, key=lambda one: (one.simulated, one.lesson.plan.number))
        return {one.key: title(one, cohorts) for one in in_order}

    def _world(self) -> object:
        news = [tab.news() for tab in self._tabs.values()]
        return self.classes.store.stamp(), news, copy(self._in_browser)

    @action("tab")
    def _open(self, tab: str) -> None:
        self._tabs[one_of(self._tabs, tab)].open()

    @action("type")
    def _type(self, box: str, text: str) -> None:
        self._boxes[one_of(self._boxes, box)].typed[box] = text

    @action("allow-uploads")
    def _allow_uploads(self) -> None:
        self._may_upload = True

    @action("back-up")
    def _back_up(self) -> Download:
        text = export_classes(self.classes.store, self.classes.library)
        if self._in_browser:
            self._in_browser.backed_up_at = self.classes.store.stamp()
        return Download(f"classes-{date.today()}.fishlab.json", text)
