"""Free play at a table: the page at /table/<word>."""

from fishlab.classroom.live.class_session import Member
from fishlab.classroom.live.own_pace import has_own_pace
from fishlab.classroom.live.tables.game_table import GameTable
from fishlab.classroom.live.tables.joining import sit
from fishlab.classroom.live.tables.store import TableStore
from fishlab.game import saves
from fishlab.pages import markup
from fishlab.pages.actions import Actions, Download, action, actions_of
from fishlab.pages.beside_lesson import hold_on
from fishlab.pages.hold import HEADINGS, Hold
from fishlab.pages.host import OUR_SERVER, Host
from fishlab.pages.page import Arrival, Frame, Page
from fishlab.pages.table.place import POLL_MS, Place
from fishlab.refusal import Refusal
from fishlab.words import Phrase, _

_HOLDS = HEADINGS | {"over": Phrase("Your teacher has closed the tables")}


class TablePage(Page):
    """It stores nothing in the browser, and shows only a table at which they have a seat."""

    max_upload_bytes = 10_000

    def __init__(
        self, store: TableStore, member: Member, word: str, host: Host = OUR_SERVER
    ) -> None:
        self._store, self._member, self._word = store, member, word
        self._place = Place(store, member, set(), host.background)
        self._hold: Hold = ""
        # Where the teacher has seated them instead.
        self._elsewhere = ""
        # Whether another game has been opened at this word since theirs.
        self._has_next = False

    def arrive(self, arrival: Arrival) -> None:
        self._place.is_paced, member = arrival.is_paced, self._member
        if today := self._store.today_for(member):
            self._place.waits_for_next = has_own_pace(self._store.live, today, member.return_code)
        self._look()

    def poll(self) -> bool:
        return self._look() or self._place.poll()

    def _look(self) -> bool:
        before = self._around_the_table
        self._hold = hold_on(self._store.live, self._member)
        if not (today := self._store.today_for(self._member)):
            return self._around_the_table != before
        tables = self._store.at_word(self._word, today)
        table = next(filter(self._is_theirs, reversed(tables)), None)
        self._has_next = bool(table and tables[-1] is not table and tables[-1].stage != "over")
        other = (
            None if table and table.stage != "over" else self._store.current(self._member, today)
        )
        self._elsewhere = other.word if other else ""
        return self._place.follow(table, today) or self._around_the_table != before

    @property
    def _around_the_table(self) -> object:
        return self._hold, self._elsewhere, self._has_next

    def _why_no_game(self) -> str:
        if self._hold:
            return str(_HOLDS[self._hold])
        if self._elsewhere:
            return _("You have a seat at another table")
        return _("You have no seat at table “{word}”", word=self._word)

    def _is_theirs(self, table: GameTable) -> bool:
        return bool(table.species_of(self._member.return_code)) and not table.game.lesson_key

    def actions(self, part: str) -> Actions:
        return actions_of(self) | self._place.actions() if self._place.table else {}

    def render(self, part: str) -> Frame:
        self._look()
        values = {"elsewhere": self._elsewhere, "has_next": self._has_next}
        if self._hold or not self._place.table:
            heading = self._why_no_game()
            html = markup.render("table/no_seat", hold=self._hold, heading=heading, **values)
            frame = Frame(html, announcement=heading)
        else:
            frame = self._place.render("table/play", "table/gather", **values)
        frame.poll_ms = POLL_MS if frame.poll_ms is None else frame.poll_ms
        return frame

    @action("again")
    def _again(self) -> None:
        if table := self._place.table:
            sit(self._store, self._member, self._word, table.game, on_purpose=True)

    @action("save")
    def _save(self) -> Download:
        view = self._place.view
        if not view or view.is_seed_secret:
            raise Refusal(_("A game can be saved once every table with its weather has finished."))
        name = f"fishlab-{view.match.setup.edition.id}-table.json"
        return Download(name, saves.dump(view.match))
