"""The game may be at one of the class's tables."""

from typing import NamedTuple

from fishlab.classroom.live.tables.game_table import GameTable
from fishlab.learning.attempt import Attempt
from fishlab.learning.steps.play import Play
from fishlab.pages.host import Host
from fishlab.pages.lesson.collaborators import Seating
from fishlab.pages.lesson.in_class.keeper import ClassKeeper
from fishlab.pages.lesson.in_class.table_game import TableGameView
from fishlab.pages.lesson.step_view import Surroundings
from fishlab.pages.lesson.steps import LessonSteps
from fishlab.pages.table.place import POLL_MS

# For a page that must ask whether anyone at its table has moved.
_UNTOLD_POLL_MS = 400


class SeatWaiting(NamedTuple):
    number: int
    word: str
    # Where its game is played: None for free play, which has a page of its own.
    step: Play | None


class AtTables(Seating):
    notice = "lesson/class/seat-waiting"

    def __init__(self, keeper: ClassKeeper) -> None:
        self._keeper, self._store = keeper, keeper.tables
        self._is_on_show = False
        self.waiting: SeatWaiting | None = None

    def game_view(self, step: Play, around: Surroundings) -> TableGameView:
        assert self._keeper.member is not None
        return TableGameView(step, around, self._store, self._keeper.member)

    def poll_ms(self, host: Host) -> int | None:
        if not self._is_on_show:
            return None
        return POLL_MS if host.stays_in_touch else _UNTOLD_POLL_MS

    def look(self, steps: LessonSteps) -> bool:
        before, attempt, member = self.waiting, steps.attempt, self._keeper.member
        if not (member and (today := self._store.today_for(member))):
            return False
        ours = [t for t in self._store.of_member(member) if t.game.lesson_key == attempt.lesson.key]
        views = {id_: v for id_, v in steps.views.items() if isinstance(v, TableGameView)}
        news = [view.look(ours, today, id_ == steps.showing.id) for id_, view in views.items()]
        self._is_on_show = any(view.is_at_table for view in views.values())
        table = self._store.current(member, today)
        is_in_sight = table and any(view.shows(table) for view in views.values())
        self.waiting = _waiting(table, attempt) if table and not is_in_sight else None
        return any(news) or self.waiting != before


def _waiting(table: GameTable, attempt: Attempt) -> SeatWaiting | None:
    if not table.game.lesson_key:
        return SeatWaiting(table.number, table.word, None)
    step = attempt.next_play if table.game.lesson_key == attempt.lesson.key else None
    return SeatWaiting(table.number, table.word, step) if step else None
