"""Free play at a table: the page at /table/<word>."""

from fishlab.classroom.live import Member
from fishlab.classroom.tables.game_table import GameTable
from fishlab.classroom.tables.joining import sit
from fishlab.classroom.tables.store import TableStore
from fishlab.game import saves
from fishlab.pages import markup
from fishlab.pages.actions import Actions, Download, action, actions_of
from fishlab.pages.background import AT_ONCE, Background
from fishlab.pages.page import Arrival, Frame, Page
from fishlab.pages.table.place import POLL_MS, Place
from fishlab.refusal import Refusal


class TablePage(Page):
    """It stores nothing in the browser, and shows only a table at which they have a seat."""

    max_upload_bytes = 10_000

    def __init__(
        self, store: TableStore, member: Member, word: str, background: Background = AT_ONCE
    ) -> None:
        self._store, self._member, self._word = store, member, word
        self._place = Place(store, member, set(), background)
        self._hold = ""
        # Where the teacher has seated them instead.
        self._elsewhere = ""

    def arrive(self, arrival: Arrival) -> None:
        self._look()

    def poll(self) -> bool:
        return self._look() or self._place.poll()

    def _look(self) -> bool:
        before = self._hold, self._elsewhere
        if not (today := self._store.today_for(self._member)):
            self._hold = "over"
            return before[0] != "over"
        self._hold = "paused" if today.paused else ""
        theirs = [one for one in self._store.at_word(self._word, today) if self._is_theirs(one)]
        table = theirs[-1] if theirs else None
        other = (
            None if table and table.stage != "over" else self._store.current(self._member, today)
        )
        self._elsewhere = other.word if other else ""
        return self._place.follow(table, today) or (self._hold, self._elsewhere) != before

    def _is_theirs(self, table: GameTable) -> bool:
        return bool(table.species_of(self._member.return_code)) and not table.game.lesson_key

    def actions(self, part: str) -> Actions:
        return actions_of(self) | self._place.actions() if self._place.table else {}

    def render(self, part: str) -> Frame:
        self._look()
        values = {"word": self._word, "elsewhere": self._elsewhere}
        if self._hold or not self._place.table:
            frame = Frame(markup.render("table/no_seat", hold=self._hold, **values))
            frame.announcement = "Your game is not on show: it is paused, or you have no seat."
        else:
            frame = self._place.render("table/play", "table/gather", **values)
        frame.poll_ms = POLL_MS if frame.poll_ms is None else frame.poll_ms
        return frame

    @action("again")
    def _again(self) -> None:
        if table := self._place.table:
            sit(self._store, self._member, self._word, table.game, again=True)

    @action("save")
    def _save(self) -> Download:
        view = self._place.view
        if not view or view.is_seed_secret:
            raise Refusal("A game can be saved once every table with its weather has finished.")
        name = f"fishlab-{view.match.setup.edition.id}-table.json"
        return Download(name, saves.dump(view.match))
