"""The tables in the class's database, where the server and the dashboard both find them."""

import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import NamedTuple

import msgspec

from fishlab.classroom.live.class_session import Assignment, LiveClass, Member
from fishlab.classroom.live.own_pace import has_own_pace
from fishlab.classroom.live.tables.game_table import Clock, GameTable
from fishlab.classroom.live.tables.table_game import TableGame
from fishlab.refusal import Refusal
from fishlab.words import _

# For how long a word stays with the class that last used it.
_WORD_HELD_NS = 12 * 3600 * 10**9


class LeftOver(NamedTuple):
    """An unfinished table of another lesson than the day's: an earlier one, or a make-up."""

    class_name: str
    lesson_id: str
    table: GameTable


class TableStore:
    def __init__(self, live: LiveClass) -> None:
        self.live = live

    def today_for(self, member: Member, lesson_id: str = "") -> Assignment | None:
        """The class's lesson, or the one named if they can make it up. Each has its own tables."""
        today = self.live.assignment_for(member)
        if today and lesson_id:
            return self.live.assignments(today.class_name).get(lesson_id, today)
        return today

    def in_session(self, member: Member, lesson_id: str = "") -> Assignment:
        """The same, if they may play just now."""
        if not (today := self.today_for(member, lesson_id)):
            raise Refusal(
                _("Your teacher has no lesson open for your class, so the tables are closed.")
            )
        if today.paused:
            raise Refusal(_("Your teacher has paused the class. Nothing was changed."))
        return today

    def clock(self, today: Assignment) -> Clock:
        return Clock(today.resumed_at, partial(has_own_pace, self.live, today))

    def get(self, table_id: int) -> GameTable | None:
        return next(iter(self._select("id = ?", table_id)), None)

    def of_class(self, today: Assignment) -> list[GameTable]:
        """Those of today's lesson, the oldest first."""
        return self._select("class = ? AND during = ?", today.class_name, today.lesson_id)

    def of_member(self, member: Member) -> list[GameTable]:
        """From any lesson, the oldest first."""
        their_class = "SELECT class FROM members WHERE return_code = ?1"
        return self._select(f"class = ({their_class}) AND instr(members, ?1)", member.return_code)

    def left_over(self, today: Assignment | None) -> list[LeftOver]:
        """Those of the class in session or, between lessons, of every class."""
        rows = self.live.db.execute(
            "SELECT class, during, id FROM game_tables WHERE secret_seed NOT NULL"
            " AND class = coalesce(?, class) AND during IS NOT ? ORDER BY id",
            [today and today.class_name, today and today.lesson_id],
        )
        return [
            LeftOver(class_name, lesson_id, table)
            for class_name, lesson_id, table_id in rows.fetchall()
            if (table := self.get(table_id))
        ]

    def current(self, member: Member, today: Assignment) -> GameTable | None:
        """Where they have a game to finish. A lesson has one such table at most."""
        found = self._select(
            "class = ? AND during = ? AND secret_seed NOT NULL AND instr(members, ?)",
            *(today.class_name, today.lesson_id, member.return_code),
        )
        return found[-1] if found else None

    def at_word(self, word: str, today: Assignment) -> list[GameTable]:
        """The oldest first. Only the last can be unfinished."""
        condition = "class = ? AND during = ? AND word = ?"
        return self._select(condition, today.class_name, today.lesson_id, word)

    def seeds_played(self, member: str) -> set[int]:
        return {
            one.seed for one in self._select("secret_seed IS NULL AND instr(members, ?)", member)
        }

    def words_of_others(self, class_name: str) -> set[str]:
        query = (
            "SELECT word FROM game_tables WHERE class != ? AND during NOT NULL AND changed_at > ?"
        )
        since = time.time_ns() - _WORD_HELD_NS
        return {word for (word,) in self.live.db.execute(query, [class_name, since])}

    def is_secret(self, seed: int) -> bool:
        """A table that has finished may have had the weather of one that has not."""
        query = "SELECT 1 FROM game_tables WHERE secret_seed = ?"
        return bool(self.live.db.execute(query, [str(seed)]).fetchone())

    def changed_since(self, when: int) -> tuple[int, set[str]]:
        """When a table last changed, and who sits at those that have."""
        query = "SELECT changed_at, members FROM game_tables WHERE changed_at > ?"
        rows = self.live.db.execute(query, [when]).fetchall()
        members = {member for _, listed in rows for member in listed.split()}
        return max((changed_at for changed_at, _ in rows), default=when), members

    def seated(self) -> set[str]:
        """The return codes of all who have a game to finish."""
        rows = self.live.db.execute("SELECT members FROM game_tables WHERE secret_seed NOT NULL")
        return {member for (listed,) in rows for member in listed.split()}

    def open(self, today: Assignment, word: str, game: TableGame) -> GameTable:
        """It is kept once someone has a seat at it and it is saved."""
        numbers = {table.number for table in self.of_class(today)}
        table = GameTable(word, min(set(range(1, len(numbers) + 2)) - numbers), game, _fresh_seed())
        query = "INSERT INTO game_tables VALUES (NULL, ?, ?, '', ?, '', NULL, 0)"
        added = self.live.db.execute(query, [today.class_name, today.lesson_id, word])
        table.id = added.lastrowid or 0
        return table

    def give_weather(self, table: GameTable, today: Assignment) -> None:
        """Where it is to be shared: that of an unfinished table, unless someone here knows it."""
        known = {seed for who in table.sitters.values() for seed in self.seeds_played(who.member)}
        shared = [
            one.seed
            for one in self.of_class(today)
            if one.stage != "over" and one.game == table.game and one.shares_weather
            if one.id != table.id and one.seed not in known
        ]
        table.shares_weather = bool(today.same_weather and table.game.has_coral)
        table.seed = shared[-1] if shared and table.shares_weather else _fresh_seed()

    @contextmanager
    def changing(self, table_id: int) -> Iterator[GameTable]:
        """All of the change is on disk when this ends or, after an error, none of it."""
        with self.live.db.transaction():
            if not (table := self.get(table_id)):
                raise Refusal(_("That table has been removed."))
            yield table
            self.save(table)

    def save(self, table: GameTable) -> None:
        """Due moves come first, unless the class is paused. A table that all have left is gone."""
        if not table.sitters:
            self.live.db.execute("DELETE FROM game_tables WHERE id = ?", [table.id])
            return
        if (today := self.live.assignment()) and not today.paused:
            table.play_on()
        table.note_sitters()
        self.live.db.execute(
            "UPDATE game_tables SET record = ?, members = ?, secret_seed = ?,"
            " changed_at = max(?, (SELECT max(changed_at) FROM game_tables) + 1) WHERE id = ?",
            [
                msgspec.json.encode(table).decode(),
                " ".join(sitter.member for sitter in table.sitters.values()),
                None if table.stage == "over" else str(table.seed),
                time.time_ns(),
                table.id,
            ],
        )

    def clear_away(self, table: GameTable) -> None:
        """A finished game is kept, for anyone whose lesson has yet to take it in."""
        if table.stage == "over":
            self.live.db.execute("UPDATE game_tables SET during = NULL WHERE id = ?", [table.id])
        else:
            self.live.db.execute("DELETE FROM game_tables WHERE id = ?", [table.id])

    def _select(self, condition: str, *values: object) -> list[GameTable]:
        """A damaged one costs only itself."""
        tables = []
        query = f"SELECT CAST(record AS TEXT) FROM game_tables WHERE {condition} ORDER BY id"
        for (record,) in self.live.db.execute(query, values).fetchall():
            with suppress(ValueError):
                tables.append(msgspec.json.decode(record, type=GameTable))
        return tables


def _fresh_seed() -> int:
    """Too long to be found by trying seeds until one gives the cards seen so far."""
    return secrets.randbits(64)
