"""The game may be at one of the class's tables."""

from functools import partial

from fishlab.classroom.live.class_session import Assignment
from fishlab.classroom.live.tables.game_table import GameTable
from fishlab.classroom.live.tables.joining import sit
from fishlab.classroom.live.tables.table_game import TableGame
from fishlab.learning.steps.play import Play
from fishlab.learning.supports import NO_PACING
from fishlab.pages.actions import Actions, action, actions_of
from fishlab.pages.host import Host
from fishlab.pages.lesson.collaborators import Seating
from fishlab.pages.lesson.game import GameView
from fishlab.pages.lesson.in_class.keeper import ClassKeeper
from fishlab.pages.lesson.step_view import Surroundings, Values
from fishlab.pages.lesson.steps import LessonSteps
from fishlab.pages.page import Frame
from fishlab.pages.table.place import POLL_MS, Place
from fishlab.refusal import Refusal

# For a page that must ask whether anyone at its table has moved.
_UNTOLD_POLL_MS = 400


class AtTables(Seating):
    notice = "lesson/class/seat-waiting"

    def __init__(self, keeper: ClassKeeper, host: Host) -> None:
        self._keeper, self.game_view = keeper, partial(TableGameView, keeper=keeper)
        self._at_table_poll_ms = POLL_MS if host.stays_in_touch else _UNTOLD_POLL_MS
        # A table of theirs that is out of sight: its number, its word, and the step that it is
        # played in. Free play has no step, but a page of its own.
        self.waiting: tuple[int, str, Play | None] | None = None

    def look(self, steps: LessonSteps) -> bool:
        store, member, lesson = self._keeper.tables, self._keeper.member, steps.attempt.lesson
        if not (member and (today := store.today_for(member))):
            return False
        ours = [table for table in store.of_member(member) if table.game.is_of(lesson)]
        views = {id_: v for id_, v in steps.views.items() if isinstance(v, TableGameView)}
        news = [view.look(ours, today, id_ == steps.showing.id) for id_, view in views.items()]
        on_show = {view.place.table.id for view in views.values() if view.place.table}
        self.poll_ms = self._at_table_poll_ms if on_show else None
        before, self.waiting = self.waiting, None
        if (table := store.current(member, today)) and table.id not in on_show:
            step = steps.attempt.next_play if table.game.is_of(lesson) else None
            if step or not table.game.lesson_key:
                self.waiting = table.number, table.word, step
        return any(news) or self.waiting != before


class TableGameView(GameView):
    """A table's game goes into the student's work only once it is over."""

    _body = "class/play"

    def __init__(self, step: Play, around: Surroundings, keeper: ClassKeeper) -> None:
        super().__init__(step, around)
        assert keeper.member is not None
        self._store, self._member, self._word = keeper.tables, keeper.member, ""
        self.place = Place(self._store, self._member, self._tips_seen, around.background)
        self.place.is_paced, self.place.waits_for_next = around.is_paced, step.has(NO_PACING)

    def look(self, tables: list[GameTable], today: Assignment, is_showing: bool) -> bool:
        """`tables` are theirs for this lesson. Says whether there is anything new to show."""
        is_new = sum(self._take_in(table) for table in tables if table.stage == "over") > 0
        shown = next(filter(self._belongs_here, reversed(tables)), None) if is_showing else None
        return self.place.follow(shown, today) or is_new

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
        return self.place.poll() if self.place.table else super().poll()

    def actions(self) -> Actions:
        if not (table := self.place.table):
            return super().actions()
        afterwards = {"again": actions_of(self)["again"]} if table.stage == "over" else {}
        return self.place.actions() | afterwards

    def render(self, values: Values) -> Frame:
        if not self.place.table:
            return super().render(values | {"table_word": self._word})
        values = values | self._around_game() | {"body": "class/gather", "wide": False}
        return self.place.render("lesson/game", "lesson/step", **values)

    @action("table-word")
    def _type_word(self, _field: str, word: str) -> None:
        self._word = word

    @action("join-table")
    def _join(self) -> None:
        if not self._step.has_room:
            raise Refusal("Another game cannot be started now.")
        game = TableGame.of_lesson(self._attempt.lesson)
        sit(self._store, self._member, self._word, game, on_purpose=True)
