"""One student's place at a table: gathering there, playing, and leaving."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from fishlab.classroom.live.class_session import Assignment, Member
from fishlab.classroom.live.tables.game_table import WAIT_SECONDS, GameTable
from fishlab.classroom.live.tables.store import TableStore
from fishlab.classroom.live.tables.table_game import TableGame
from fishlab.content.editions import edition_ids
from fishlab.pages import markup
from fishlab.pages.actions import Actions, action, actions_of
from fishlab.pages.background import Background
from fishlab.pages.page import Frame
from fishlab.pages.table.picking_view import PickingView
from fishlab.pages.table.seat_view import SeatView
from fishlab.refusal import Refusal
from fishlab.words import _
from fishlab.words.content import translated

# For the end of a wait, or of another table's game. The socket host tells of moves and pauses.
POLL_MS = 10_000


class Place:
    """Its actions change the stored table. What is on show changes only with `follow`."""

    def __init__(
        self, store: TableStore, member: Member, tips_seen: set[str], background: Background
    ) -> None:
        self._store, self._member, self._me = store, member, member.return_code
        self._tips_seen, self._background = tips_seen, background
        self.table: GameTable | None = None
        self.view: SeatView | None = None
        self._is_overdue = self._is_leaving = False
        # As in an arrival.
        self.is_paced = False
        self.waits_for_next = False

    def follow(self, table: GameTable | None, today: Assignment) -> bool:
        """Says whether there is anything new to show."""
        before = self._on_show()
        self._take_up(table)
        if table and not today.paused and self._is_held_up(table):
            with suppress(Refusal):
                self._take_up(self._change(self._carry_on))
        if self.table and (view := self.view):
            view.is_seed_secret = self._store.is_secret(self.table.seed)
            overdue = self.table.keeping_waiting(self._me, view.match, self._store.clock(today))
            self._is_overdue = bool(overdue)
        return self._on_show() != before

    def _on_show(self) -> object:
        view = self.view
        return (view.shown_of_table, self._is_overdue, view.is_seed_secret) if view else self.table

    def _take_up(self, table: GameTable | None) -> None:
        table = table and table.seen_by(self._me)
        was, self.table = self.table, table
        if not table or table.stage == "gathering":
            self.view = None
        elif not (self.view and was and self._seat_at(was) == self._seat_at(table)):
            kind = PickingView if table.game.edition.part("web") else SeatView
            self.view = kind(table, self._me, self._tips_seen, self._background)
            self.view.is_paced, self.view.waits_for_next = self.is_paced, self.waits_for_next
        elif table != was:
            self.view.follow(table)

    def _seat_at(self, table: GameTable) -> tuple[int, str | None]:
        return table.id, table.species_of(self._me)

    def _is_held_up(self, table: GameTable) -> bool:
        """It is yet to hear that they have come, or a pause stopped moves that were due."""
        match = self.view and self.view.match
        is_due = match and table.stage == "playing" and match.humans and not table.awaited(match)
        return bool(is_due) or table.presence_of(self._me) == "expected"

    def _carry_on(self, table: GameTable) -> None:
        if table.presence_of(self._me) == "expected":
            table.come(self._me)

    def poll(self) -> bool:
        return bool(self.view and self.view.poll())

    def actions(self) -> Actions:
        return actions_of(self) | (self.view.actions() if self.view else {})

    def render(self, around_game: str, around_gathering: str, **values: Any) -> Frame:
        """Each is the template of the page around that stage."""
        table = self.table
        assert table is not None
        values |= {"game_table": table, "is_leaving_table": self._is_leaving}
        if self.view:
            waited = WAIT_SECONDS if self._is_overdue else 0
            return self.view.render(around_game, **values, waited=waited)
        editions = [] if table.has_set_game else map(TableGame.free_play, edition_ids())
        html = markup.render(
            around_gathering,
            **values,
            mine=table.species_of(self._me),
            editions=[(game.edition_ref.id, translated(game.edition).name) for game in editions],
        )
        here = sum(sitter.presence == "here" for sitter in table.sitters.values())
        return Frame(
            html, announcement=_("Table {word}: {count} here.", word=table.word, count=here)
        )

    def _change(self, change: Callable[[GameTable], object]) -> GameTable:
        assert self.table is not None
        with self._store.changing(self.table.id) as table:
            self._store.in_session(self._member)
            table.check_seated(self._me)
            change(table)
        return table

    @action("take-fish")
    def _take_fish(self, species: str) -> None:
        self._change(lambda table: table.change_fish(self._me, species))

    @action("table-edition")
    def _choose_edition(self, edition: str) -> None:
        def choose(table: GameTable) -> None:
            table.change_game(TableGame.free_play(edition))
            self._store.give_weather(table, self._store.in_session(self._member))

        self._change(choose)

    @action("start-table")
    def _start(self) -> None:
        self._change(GameTable.start)

    @action("choose")
    def _choose(self, position: int, option_id: str) -> None:
        self._change(lambda table: table.move(self._me, position, option_id))
        self._is_leaving = False
        if self.view:
            self.view.note_tip()

    @action("undo")
    def _undo(self, position: int) -> None:
        self._change(lambda table: table.undo(self._me, position))

    @action("stop-waiting")
    def _stop_waiting(self, position: int) -> None:
        clock = self._store.clock(self._store.in_session(self._member))
        self._change(lambda table: table.stop_waiting(self._me, position, clock))

    @action("take-seat-back")
    def _take_seat_back(self) -> None:
        self._change(lambda table: table.come(self._me))

    @action("ask-to-leave-table")
    def _ask_to_leave(self, is_asking: bool = False) -> None:
        self._is_leaving = is_asking

    @action("leave-table")
    def _leave(self) -> None:
        self._change(lambda table: table.leave(self._me))
        self._is_leaving = False
