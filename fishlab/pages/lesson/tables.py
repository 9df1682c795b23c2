"""What a student's tables mean for their whole lesson."""

from dataclasses import dataclass

from fishlab.classroom.live.class_session import Member
from fishlab.classroom.live.tables.game_table import GameTable
from fishlab.classroom.live.tables.store import TableStore
from fishlab.learning.attempt import Attempt
from fishlab.learning.steps.play import Play
from fishlab.pages.lesson.class_game import ClassGameView
from fishlab.pages.lesson.steps import LessonSteps


@dataclass(frozen=True)
class SeatWaiting:
    number: int
    word: str
    # Where its game is played: None for free play, which has a page of its own.
    step: Play | None


class LessonTables:
    def __init__(self, store: TableStore) -> None:
        self.store = store
        # Whether their code has the seed of a table that is still playing.
        self.holds_secret = False
        self.is_on_show = False
        self.waiting: SeatWaiting | None = None

    def look(self, steps: LessonSteps, member: Member) -> bool:
        """Says whether there is anything new to show."""
        before, attempt = self.waiting, steps.attempt
        if not (today := self.store.today_for(member)):
            return False
        ours = [t for t in self.store.of_member(member) if t.game.lesson_key == attempt.lesson.key]
        views = {id_: v for id_, v in steps.views.items() if isinstance(v, ClassGameView)}
        news = [view.look(ours, today, id_ == steps.showing.id) for id_, view in views.items()]
        self.is_on_show = any(view.is_at_table for view in views.values())
        table = self.store.current(member, today)
        is_in_sight = table and any(view.shows(table) for view in views.values())
        self.waiting = _waiting(table, attempt) if table and not is_in_sight else None
        return any(news) or self.waiting != before

    def check_for_secret(self, attempt: Attempt) -> bool:
        """Says whether that has changed."""
        before = self.holds_secret
        self.holds_secret = any(self.store.is_secret(one.setup.seed) for one, _ in attempt.games)
        return self.holds_secret != before


def _waiting(table: GameTable, attempt: Attempt) -> SeatWaiting | None:
    if not table.game.lesson_key:
        return SeatWaiting(table.number, table.word, None)
    step = attempt.next_play if table.game.lesson_key == attempt.lesson.key else None
    return SeatWaiting(table.number, table.word, step) if step else None
