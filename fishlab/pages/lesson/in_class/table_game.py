"""A lesson's play step on the class server, where the game may be at a table."""

from fishlab.classroom.live.class_session import Assignment, Member
from fishlab.classroom.live.tables.game_table import GameTable
from fishlab.classroom.live.tables.joining import sit
from fishlab.classroom.live.tables.store import TableStore
from fishlab.classroom.live.tables.table_game import TableGame
from fishlab.learning.steps.play import Play
from fishlab.pages.actions import Actions, action, actions_of
from fishlab.pages.lesson.game import GameView
from fishlab.pages.lesson.step_view import Surroundings, Values
from fishlab.pages.page import Frame
from fishlab.pages.table.place import Place
from fishlab.refusal import Refusal


class TableGameView(GameView):
    """A table's game goes into the student's work only once it is over."""

    _body = "class/play"

    def __init__(self, step: Play, around: Surroundings, store: TableStore, member: Member) -> None:
        super().__init__(step, around)
        self._store, self._member, self._word = store, member, ""
        self._place = Place(store, member, self._tips_seen, around.background)

    def look(self, tables: list[GameTable], today: Assignment, is_showing: bool) -> bool:
        """`tables` are theirs for this lesson. Says whether there is anything new to show."""
        is_new = sum(self._take_in(table) for table in tables if table.stage == "over") > 0
        shown = next(filter(self._belongs_here, reversed(tables)), None) if is_showing else None
        return self._place.follow(shown, today) or is_new

    @property
    def is_at_table(self) -> bool:
        return self._place.table is not None

    def shows(self, table: GameTable) -> bool:
        return self._place.table is not None and self._place.table.id == table.id

    def _take_in(self, table: GameTable) -> bool:
        seeds = {match.setup.seed for match, _ in self._attempt.games}
        if table.seed in seeds or not (self._step.is_open and self._step.has_room):
            return False
        match = table.replay()
        species = table.species_of(self._member.return_code) or ""
        self._step.add_game(match, match.seating.index(species))
        self._show_latest()
        return True

    def _belongs_here(self, table: GameTable) -> bool:
        if table.stage != "over":
            return self._step.has_room
        return bool(self._tabletop and self._tabletop.match.setup.seed == table.seed)

    def poll(self) -> bool:
        return self._place.poll() if self.is_at_table else super().poll()

    def actions(self) -> Actions:
        if not (table := self._place.table):
            return super().actions()
        afterwards = {"again": actions_of(self)["again"]} if table.stage == "over" else {}
        return self._place.actions() | afterwards

    def render(self, values: Values) -> Frame:
        if not self.is_at_table:
            return super().render(values | {"table_word": self._word})
        values = values | self._around_game() | {"body": "class/gather", "wide": False}
        return self._place.render("lesson/game", "lesson/step", **values)

    @action("table-word")
    def _type_word(self, _field: str, word: str) -> None:
        self._word = word

    @action("join-table")
    def _join(self) -> None:
        if not self._step.has_room:
            raise Refusal("Another game cannot be started now.")
        game = TableGame.of_lesson(self._attempt.lesson)
        sit(self._store, self._member, self._word, game, on_purpose=True)
