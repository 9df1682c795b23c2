"""The lesson's game."""

from collections.abc import Callable
from functools import cached_property

from fishlab.game.match import MAX_SEED, Match
from fishlab.game.shorter import play_first_half, play_spare_rounds
from fishlab.learning import games
from fishlab.learning.steps.step import Step
from fishlab.learning.supported_work import forget_use
from fishlab.learning.supports import SHORTER_GAME
from fishlab.refusal import Refusal

# In a whole lesson, which leaves a form's code room for writing.
MAX_GAMES = 2

PlayBots = Callable[[Match], None]


class Play(Step):
    kind, usual_title, lead_in = "play", "Play", "On to the game"
    # A second game may be played at any time.
    locks = False

    @cached_property
    def matches(self) -> list[Match]:
        return [
            games.unpack(record, self.lesson, self.answers.stood_in.get(index, b""))
            for index, record in enumerate(self.answers.games[:MAX_GAMES])
        ]

    @property
    def games_allowed(self) -> int:
        """House rules can make a game twice as long in the code."""
        plays = sum(step.kind == self.kind for step in self.lesson.step_plans)
        return 1 if self.progress.house_rules else MAX_GAMES // plays

    @property
    def has_room(self) -> bool:
        """For another game."""
        return len(self.finished_games) == len(self.matches) < self.games_allowed

    @property
    def finished_games(self) -> list[int]:
        return [index for index, match in enumerate(self.matches) if not match.state.decision]

    def game(self, index: int) -> tuple[Match, int]:
        """With the student's seat."""
        return self.matches[index], self.answers.games[index].my_seat

    def misplaced(self) -> str | None:
        is_extra = len(self.earlier(Play)) >= MAX_GAMES
        return f"a progress code has room for {MAX_GAMES} games" if is_extra else None

    def lacking(self) -> str | None:
        return None if 0 in self.finished_games else "Finish your game first."

    def is_possible(self) -> bool:
        return (
            super().is_possible()
            and len(self.answers.games) == len(self.matches)
            and not (self.is_done and self.lacking())
        )

    def start_game(
        self, mine: str, partners: set[str], play_bots: PlayBots = Match.play_bots
    ) -> None:
        seed = (self.progress.seed + len(self.earlier(Play)) + len(self.matches)) & MAX_SEED
        match = games.new_match(self.lesson, seed, {mine, *partners})
        self._deal(match, match.seating.index(mine), play_bots)

    def _deal(self, match: Match, my_seat: int, play_bots: PlayBots) -> None:
        match.play_bots()
        if self.has_room and self._is_shorter(match) and not match.edition.part("web"):
            play_first_half(match, play_bots)
        self.add_game(match, my_seat)
        self._note_shorter()

    def shorten(self, play_bots: PlayBots = Match.play_bots) -> None:
        """Comes after each of the student's moves, and before it is recorded."""
        match = self.matches[-1]
        if self._is_shorter(match) and match.edition.part("web"):
            play_spare_rounds(match, play_bots)
            self._note_shorter()

    def _is_shorter(self, match: Match) -> bool:
        """Never with a partner, who would see that it was."""
        return self.has(SHORTER_GAME) and len(match.humans) == 1

    def _note_shorter(self) -> None:
        """Class results count the first game alone."""
        if len(self.matches) == 1 and self.matches[0].stood_in:
            self.use(SHORTER_GAME)

    @property
    def can_try_again(self) -> bool:
        """Only where the seed alone makes the weather, and only a game that was played alone."""
        is_alone = self.matches and len(self.matches[-1].humans) == 1
        return bool(self.has_room and is_alone and self.lesson.edition.part("forecast"))

    def try_again(self, play_bots: PlayBots = Match.play_bots) -> None:
        """With the same species, weather and dice, so that only the moves differ."""
        if not self.can_try_again:
            raise Refusal("That game cannot be tried again.")
        first, seat = self.game(-1)
        self._deal(Match(first.setup, edition=first.edition), seat, play_bots)

    def add_game(self, match: Match, my_seat: int) -> None:
        if not self.has_room:
            raise Refusal("Another game cannot be started now.")
        self.editing()
        if match.stood_in:
            self.answers.stood_in[len(self.matches)] = games.pack_stood_in(match)
        self.answers.games.append(games.pack(match, my_seat))
        self.matches.append(match)

    def record_move(self) -> None:
        """Bring the record up to date after the latest match has changed."""
        self.editing()
        match, seat = self.game(-1)
        self.answers.games[-1] = games.pack(match, seat)
        if match.stood_in:
            self.answers.stood_in[len(self.matches) - 1] = games.pack_stood_in(match)

    def give_up_game(self) -> None:
        if not (self.matches and self.matches[-1].state.decision):
            raise Refusal("There is no unfinished game to leave.")
        self.editing()
        del self.matches[-1], self.answers.games[-1]
        self.answers.stood_in.pop(len(self.matches), None)
        if not self.matches:
            forget_use(self.progress, SHORTER_GAME, self.number)
