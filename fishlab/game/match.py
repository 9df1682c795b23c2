"""A game together with how it was set up and every choice made in it."""

import operator
import secrets
from collections.abc import Iterable, Iterator
from itertools import accumulate, cycle, pairwise, takewhile
from typing import Any

from msgspec import Struct

from fishlab.content.editions import EditionRef, load_edition
from fishlab.engine import flow
from fishlab.engine.chance import Stream
from fishlab.engine.decisions import Decision, Option
from fishlab.engine.edition import Edition
from fishlab.engine.happenings import Happening, Reveal
from fishlab.engine.table import Table
from fishlab.engine.turns import END_TURN
from fishlab.game.bots import BOTS
from fishlab.game.food_web.rounds import Round, rounds_from
from fishlab.game.history import History
from fishlab.refusal import Refusal
from fishlab.words import Phrase

HUMAN = "human"
MAX_SEED = 2**64 - 1


class Seat(Struct, frozen=True, forbid_unknown_fields=True):
    species: str
    player: str = HUMAN


class Setup(Struct, frozen=True, forbid_unknown_fields=True):
    edition: EditionRef
    seed: int
    seats: tuple[Seat, ...]
    overrides: dict[str, Any] = {}


# A school's games hold very many of these, which the garbage collector need not walk.
class Step(Struct, frozen=True, gc=False):
    seat: int
    choice: str
    happenings: tuple[Happening, ...]


def checked_seed(seed: Any) -> int:
    """The seed as a plain int, or a fresh one for None."""
    if seed is None:
        return secrets.randbelow(1_000_000)
    if not hasattr(seed, "__index__") or not 0 <= seed <= MAX_SEED:
        raise Refusal(
            Phrase(
                "A seed is a whole number from 0 to {most}, not {seed}.",
                most=MAX_SEED,
                seed=repr(seed),
            )
        )
    return operator.index(seed)


def typed_seed(text: str) -> int:
    """From a link or a form, where empty means a fresh one."""
    text = text.strip()[:40]
    return checked_seed(int(text) if text.isdecimal() else text or None)


def check_length(moves: int, most_moves: float) -> None:
    if moves > most_moves:
        raise Refusal(
            Phrase("That game is over this server’s limit of {most} moves.", most=f"{most_moves:,}")
        )


def seats_with_bots(in_turn_order: list[tuple[str, bool]], bots: Iterable[str]) -> tuple[Seat, ...]:
    """From each species, and whether a person plays it."""
    bot = cycle(bots)
    return tuple(Seat(name, HUMAN if is_human else next(bot)) for name, is_human in in_turn_order)


def shuffled(seats: list[Seat], seed: int) -> tuple[Seat, ...]:
    order = seats.copy()
    Stream.named(seed, "seats").shuffle(order)
    return tuple(order)


def in_turn_order(seats: list[Seat], edition: Edition, seed: int) -> tuple[Seat, ...]:
    """Nobody goes first in a food web, so its species keep their places."""
    return tuple(seats) if edition.part("web") else shuffled(seats, seed)


class Match:
    def __init__(
        self,
        setup: Setup,
        choices: Iterable[str] = (),
        edition: Edition | None = None,
        stood_in: Iterable[int] = (),
    ) -> None:
        """`edition` is the set-up's own, from a caller that has built it already.

        `stood_in` counts off, from 0, the choices that a bot made in a person's seat.
        """
        for seat in setup.seats:
            if seat.player != HUMAN and seat.player not in BOTS:
                raise Refusal(
                    Phrase(
                        "There is no player {player}. Choose from: {known}.",
                        player=repr(seat.player),
                        known=", ".join([HUMAN, *BOTS]),
                    )
                )
        checked_seed(setup.seed)
        self.setup = setup
        self.edition = edition or load_edition(setup.edition, setup.overrides)
        self.stood_in = set(stood_in)
        self._replay(choices)

    @property
    def choices(self) -> list[str]:
        return [step.choice for step in self.steps]

    @property
    def humans(self) -> list[int]:
        return [index for index, seat in enumerate(self.setup.seats) if seat.player == HUMAN]

    @property
    def seating(self) -> list[str]:
        return [seat.species for seat in self.setup.seats]

    def history(self) -> History:
        return History(self.opening_table, self.happenings())

    def rounds(self) -> list[Round]:
        """A food web's, so far."""
        played = (happening for step in self.steps for happening in step.happenings)
        return list(rounds_from(self.opening_table, played))

    def happenings(self) -> Iterator[Happening]:
        yield from self._opening
        for step in self.steps:
            yield from step.happenings

    def happened_before(self, step: int) -> int:
        """How many happenings there were when that many choices had been made."""
        return len(self._opening) + sum(len(one.happenings) for one in self.steps[:step])

    def places_stood_in(self) -> set[int]:
        """Those of the happenings that came of a bot's choices in a person's seat."""
        ends = accumulate((len(step.happenings) for step in self.steps), initial=len(self._opening))
        spans = enumerate(pairwise(ends)) if self.stood_in else ()
        return {place for move, span in spans if move in self.stood_in for place in range(*span)}

    def choose(self, option_id: str) -> None:
        decision = self.state.decision
        happenings = flow.choose(self.state, option_id)
        assert decision is not None
        self.steps.append(Step(decision.seat, option_id, tuple(happenings)))

    def replayed(self) -> Iterator[tuple[Step, Decision, Option, Table]]:
        """Each step, with what was asked, what was chosen and the table as it then stood."""
        state = flow.start(self.edition, self.seating, self.setup.seed)
        for step in self.steps:
            assert state.decision is not None
            [option] = (one for one in state.decision.options if one.id == step.choice)
            yield step, state.decision, option, state.table
            state.decision = flow.take(state, option)

    def bot_luck(self) -> Stream:
        """Fixed by the seed and the place in the game, so it is the same after an undo."""
        table = self.state.table
        this_turn = takewhile(lambda step: step.choice != END_TURN.id, reversed(self.steps))
        return Stream.named(self.setup.seed, f"bot {table.round} {table.turn} {len([*this_turn])}")

    @property
    def is_bot_to_move(self) -> bool:
        decision = self.state.decision
        return decision is not None and self.setup.seats[decision.seat].player != HUMAN

    def play_bot(self) -> None:
        """The one decision that a bot is to make."""
        decision = self.state.decision
        assert decision is not None
        bot = BOTS[self.setup.seats[decision.seat].player]
        self.choose(bot.choose(decision, self.state.table, self.bot_luck()).id)

    def play_bots(self) -> None:
        """Let the bots move until a human must decide or the game is over."""
        while self.is_bot_to_move:
            self.play_bot()

    def rewind(self, moves: int) -> None:
        """Go back to where only the first `moves` choices had been made."""
        self._replay(self.choices[:moves])

    def fair_undo_point(self) -> int | None:
        """Where to rewind to take back the last human move, unless a die or card has shown."""
        humans, decision = self.humans, self.state.decision
        for index in reversed(range(len(self.steps))):
            step = self.steps[index]
            is_seen = any(isinstance(happening, Reveal) for happening in step.happenings)
            if is_seen or index in self.stood_in:
                return None
            if step.seat in humans:
                # Another player's decision would show their private goals.
                is_secret = any(self.state.secrets) and decision and decision.seat != step.seat
                return None if is_secret else index
        return None

    def _replay(self, choices: Iterable[str]) -> None:
        self.state = flow.start(self.edition, self.seating, self.setup.seed)
        self.opening_table, self._opening = self.state.table.copy(), self.state.happenings
        self.steps: list[Step] = []
        for number, choice in enumerate(choices, 1):
            try:
                self.choose(choice)
            except ValueError as error:
                raise Refusal(
                    Phrase("Move {number}: {reason}", number=number, reason=error)
                ) from None
        self.stood_in.intersection_update(range(len(self.steps)))
