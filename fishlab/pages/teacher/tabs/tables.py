"""The tab for dealing the class into tables, and moving students."""

from contextlib import suppress
from typing import Annotated, Any, Literal

from msgspec import Meta

from fishlab.classroom.live.class_session import Assignment, LiveClass, Member
from fishlab.classroom.live.tables.dealing import Dealer, discard, finish
from fishlab.classroom.live.tables.store import TableStore
from fishlab.classroom.live.tables.table_game import TableGame
from fishlab.content.editions import edition_ids
from fishlab.engine.table import MAX_SEATS, MIN_SEATS
from fishlab.learning.steps.play import Play
from fishlab.pages.actions import action, one_of
from fishlab.pages.teacher.tabs.tab import Tab
from fishlab.refusal import Refusal

_LESSON = "lesson"
# What cannot be taken back is asked about first.
_Question = Literal["", "deal", "clear", "finish", "finish-one", "discard-one"]


class TablesTab(Tab):
    id, title = "tables", "Tables"
    needs_class_server, needs_work = True, False

    game, size = _LESSON, MAX_SEATS
    asking: _Question = ""
    table_in_question = 0
    # The tag of the student who is being moved.
    _selected = ""

    def set_up(self) -> None:
        self._store = TableStore(LiveClass(self.classes.store))

    def news(self) -> object:
        return self.clock()

    def values(self) -> dict[str, Any]:
        today = self._store.live.assignment()
        return {
            "today": today,
            "left_over": self._store.left_over(today),
            **(self._values_of(today) if today else {}),
        }

    def _values_of(self, today: Assignment) -> dict[str, Any]:
        tables, games = self._store.of_class(today), self._games(today)
        members = {one.return_code: one for one in self._store.live.members(today.class_name)}
        aliases = {work.member: work.alias for work in self._store.live.at_work(today)}
        seated = {w.member for t in tables if t.stage != "over" for w in t.sitters.values()}
        unseated = [one for one in self._present() if one.return_code not in seated]
        labels = {
            one: one.name
            if self.selection.names_shown
            else aliases.get(one, f"Student {one.tag[:4]}")
            for one in members.values()
        }
        return {
            "tables": sorted(tables, key=lambda table: table.number),
            "clock": self._store.clock(today),
            "members": members,
            "labels": labels,
            "unseated": sorted(unseated, key=lambda one: labels[one].casefold()),
            "games": [
                (key, "The lesson’s game" if key == _LESSON else f"Free play: {game.edition.name}")
                for key, game in games.items()
            ],
            "is_on_a_reef": self._chosen_game(today).has_coral,
            "selected": next((m for m in members.values() if m.tag == self._selected), None),
        }

    def _games(self, today: Assignment) -> dict[str, TableGame]:
        lesson = self.classes.lesson_of(today)
        free = {edition: TableGame.free_play(edition) for edition in edition_ids()}
        if lesson and any(step.kind == Play.kind for step in lesson.step_plans):
            return {_LESSON: TableGame.of_lesson(lesson)} | free
        return free

    def _chosen_game(self, today: Assignment) -> TableGame:
        games = self._games(today)
        return games.get(self.game) or next(iter(games.values()))

    @property
    def _today(self) -> Assignment:
        if not (today := self._store.live.assignment()):
            raise Refusal("Open a lesson under Live class first.")
        return today

    @property
    def _dealer(self) -> Dealer:
        return Dealer(self._store, self._today)

    def _present(self) -> list[Member]:
        """Someone who came by a table's address may never have opened the lesson."""
        live, today = self._store.live, self._today
        here = {work.member.return_code for work in live.at_work(today)}
        here |= {member for table in self._store.of_class(today) for member in table.has_sat}
        return [member for member in live.members(today.class_name) if member.return_code in here]

    def _can_play(self, game: TableGame) -> list[Member]:
        """A lesson's game is for those in that very lesson who have room for another."""
        if not game.lesson_key:
            return self._present()
        able = []
        for work in self._store.live.at_work(self._today):
            with suppress(Refusal):
                attempt = self.classes.library.open(work.code)
                is_in_it = (attempt.lesson.key, attempt.progress.edit) == (
                    game.lesson_key,
                    game.edit,
                )
                able += [work.member] if is_in_it and attempt.next_play else []
        return able

    def _take_selected(self, game: TableGame | None = None) -> Member:
        members = {one.tag: one for one in self._store.live.members(self._today.class_name)}
        if not (member := members.get(self._selected)):
            raise Refusal("Choose a student first.")
        if game and game.lesson_key and member not in self._can_play(game):
            raise Refusal("That student’s lesson has no room for this game. Nothing was changed.")
        self._selected = ""
        return member

    @action("table-game")
    def _choose_game(self, game: str) -> None:
        self.game = one_of(self._games(self._today), game)

    @action("table-size")
    def _choose_size(self, size: Annotated[int, Meta(ge=MIN_SEATS, le=MAX_SEATS)]) -> None:
        self.size = size

    @action("deal-tables")
    def _deal_or_ask(self, same_weather: bool) -> None:
        if any(t.is_dealt or t.stage != "playing" for t in self._store.of_class(self._today)):
            self._ask("deal")
        else:
            self._deal(same_weather)

    @action("deal-again")
    def _deal(self, same_weather: bool) -> None:
        self._ask()
        game = self._chosen_game(self._today)
        self._dealer.deal(self._can_play(game), game, self.size, same_weather)

    @action("same-weather")
    def _share_weather(self, is_shared: bool) -> None:
        self._dealer.share_weather(is_shared)

    @action("select-player")
    def _select(self, tag: str) -> None:
        self._ask()
        self._selected = "" if tag == self._selected else tag

    @action("move-player")
    def _move(self, table_id: int, species: str) -> None:
        table = self._store.get(table_id)
        self._dealer.move(self._take_selected(table.game if table else None), table_id, species)

    @action("new-table")
    def _move_to_new_table(self) -> None:
        game = self._chosen_game(self._today)
        self._dealer.move_to_new_table(self._take_selected(game), game)

    @action("unseat-player")
    def _unseat(self) -> None:
        self._dealer.unseat(self._take_selected())

    @action("hand-to-bot")
    def _hand_to_bot(self) -> None:
        self._dealer.hand_to_bot(self._take_selected())

    @action("ask-about-tables")
    def _ask(self, question: _Question = "", table_id: int = 0) -> None:
        self.asking, self.table_in_question = question, table_id

    @action("ask-to-finish")
    def _ask_to_finish(self, is_asking: bool = False) -> None:
        self._ask("finish" if is_asking else "")

    @action("finish-tables")
    def _finish(self) -> None:
        self._ask()
        self._dealer.finish_every_game()

    @action("finish-table")
    def _finish_one(self, table_id: int) -> None:
        self._ask()
        finish(self._store, table_id)

    @action("discard-table")
    def _discard_one(self, table_id: int) -> None:
        self._ask()
        discard(self._store, table_id)

    @action("clear-tables")
    def _clear_or_ask(self) -> None:
        if any(table.stage == "over" for table in self._store.of_class(self._today)):
            self._ask("clear")
        else:
            self._clear()

    @action("clear-finished")
    def _clear(self) -> None:
        self._ask()
        self._dealer.clear()
