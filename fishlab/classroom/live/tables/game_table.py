"""One table: who sits where, and the moves so far. Students are known by their return codes."""

import time
from collections.abc import Callable
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from fishlab.classroom.live.tables.table_game import TableGame
from fishlab.engine.decisions import Decision
from fishlab.engine.flow import open_decisions
from fishlab.game import shortcuts
from fishlab.game.bots import advisor
from fishlab.game.match import Match, Seat, Setup, check_length, in_turn_order, seats_with_bots
from fishlab.game.telling import seat_name
from fishlab.learning.games import MAX_MOVES
from fishlab.refusal import Refusal
from fishlab.words import Phrase, _

# Before the others may hand a seat to a bot. Long enough to read a card.
WAIT_SECONDS = 60
NO_UNDO = Phrase("Undo cannot take back a move that the others have seen.")
# All that a student's page knows of another seat's pick.
_FACE_DOWN = "?"


def are_all_choosing(match: Match) -> bool:
    return any(task.is_simultaneous for task in match.state.tasks[-1:])


class Clock(NamedTuple):
    """What the wait for a move is timed by."""

    # A pause does not count.
    resumed_at: float
    # Whether a member may take as long as they need.
    is_untimed: Callable[[str], bool]


class Sitter(Struct):
    member: str
    # A bot plays for anyone who is not here. The expected were seated by their teacher.
    presence: Literal["expected", "here", "away"] = "here"
    # Where all choose at once, it waits here until all have. It is theirs and not the seat's,
    # so whoever takes the seat next never sees it.
    pick: str = ""
    # When they came late or came back. Nobody was waiting for them before that.
    came_at: float = 0


class GameTable(Struct):
    word: str
    # For the projector, where a word that a student chose does not go.
    number: int
    game: TableGame
    seed: int
    # Whether other tables may be given this seed.
    shares_weather: bool = False
    # By species.
    sitters: dict[str, Sitter] = {}
    # All who have ever had a seat, with the last from which they saw the game, if any.
    has_sat: dict[str, str] = {}
    is_dealt: bool = False
    stage: Literal["gathering", "playing", "over"] = "gathering"
    choices: list[str] = []
    bot_moves: list[int] = []
    # The species that people have made a move for.
    played: set[str] = set()
    # Goes up whenever `choices` changes, so not with a pick. A stale click quotes an old one.
    position: int = 0
    waiting_since: float = 0
    id: int = 0

    def species_of(self, member: str) -> str | None:
        return next((one for one, sitter in self.sitters.items() if sitter.member == member), None)

    def presence_of(self, member: str) -> str | None:
        species = self.species_of(member)
        return self.sitters[species].presence if species else None

    def seen_by(self, member: str) -> "GameTable":
        """It tells who else has picked, but neither what nor whether they changed their mind."""
        sitters = {
            one: replace(who, pick=_FACE_DOWN) if who.pick and who.member != member else who
            for one, who in self.sitters.items()
        }
        return replace(self, sitters=sitters)

    @property
    def free_seats(self) -> list[str]:
        return [species for species in self.game.species if species not in self.sitters]

    @property
    def has_set_game(self) -> bool:
        return self.is_dealt or bool(self.game.lesson_key)

    @property
    def _who_came(self) -> dict[str, Sitter]:
        return {one: who for one, who in self.sitters.items() if who.presence != "expected"}

    def replay(self, earlier: Match | None = None) -> Match:
        """While it runs, its humans are those who are here. Afterwards, all who took part.

        An `earlier` replay of this table is carried on, unless a move of it has been undone.
        """
        game, edition = self.game, self.game.edition
        order = [
            one.species for one in in_turn_order([*map(Seat, game.species)], edition, self.seed)
        ]
        people = self.played | self._who_came.keys()
        taken = people if self.stage == "over" else self.sitters
        seats = tuple(
            Seat(seat.species, advisor(edition)) if self._needs_stand_in(seat.species) else seat
            for seat in seats_with_bots([(one, one in taken) for one in order], game.bots)
        )
        setup = Setup(game.edition_ref, self.seed, seats, game.overrides)
        if (match := earlier) and match.choices == self.choices[: len(match.steps)]:
            match.setup = setup
            for choice in self.choices[len(match.steps) :]:
                match.choose(choice)
        else:
            match = Match(setup, self.choices, edition)
        match.stood_in = {n for n in self.bot_moves if order[match.steps[n].seat] in people}
        return match

    def _needs_stand_in(self, species: str) -> bool:
        sitter = self.sitters.get(species)
        return bool(self.stage != "over" and sitter and sitter.presence != "here")

    def admit(self, sitter: Sitter) -> None:
        """A latecomer takes a bot's seat."""
        self._check_not_over()
        if not self.free_seats:
            raise Refusal(
                _(
                    "Table “{word}” is full. Choose another word, or ask your teacher.",
                    word=self.word,
                )
            )
        # From another seat they would see a second set of private goals.
        if (species := self.has_sat.get(sitter.member) or self.free_seats[0]) in self.sitters:
            raise Refusal(
                _("Someone else has your seat at table “{word}”. Ask your teacher.", word=self.word)
            )
        self.sitters[species] = replace(sitter, came_at=time.time())

    def note_sitters(self) -> None:
        has_started = self.stage != "gathering"
        self.has_sat |= {
            who.member: one if has_started else "" for one, who in self.sitters.items()
        }

    def leave(self, member: str) -> None:
        self._check_not_over()
        self.vacate(member)

    def check_seated(self, member: str) -> None:
        self._own_species(member)

    def vacate(self, member: str) -> None:
        self.sitters = {one: who for one, who in self.sitters.items() if who.member != member}

    def change_fish(self, member: str, species: str) -> None:
        self._check_gathering()
        if species not in self.free_seats:
            raise Refusal(_("That fish is already taken. Choose another."))
        self.sitters[species] = self.sitters.pop(self._own_species(member))

    def change_game(self, game: TableGame) -> None:
        self._check_gathering()
        if self.has_set_game:
            raise Refusal(_("Your teacher chose this table’s game. Nothing was changed."))
        places = dict(zip(self.game.species, game.species, strict=True))
        self.game, self.sitters = game, {places[one]: who for one, who in self.sitters.items()}

    def start(self) -> None:
        """Two people may press Start together, and the second is no mistake."""
        if self.stage == "gathering":
            self.stage, self.waiting_since = "playing", time.time()

    def move(self, member: str, position: int, option_id: str) -> None:
        match, decision = self._asked_of(member, position)
        if are_all_choosing(match):
            return self._hold_pick(member, decision, option_id)
        shortcuts.choose(match, option_id)
        self.played.add(self._own_species(member))
        # Or opening a trade and undoing it would keep the others waiting for ever.
        is_progress = not self.can_undo(member, match)
        return self._record(match, is_progress)

    def _hold_pick(self, member: str, decision: Decision, option_id: str) -> None:
        if all(option.id != option_id for option in decision.options):
            raise Refusal(_("That move is not available. Nothing was changed."))
        # The wait begins when there is someone to keep waiting.
        if not any(sitter.pick for sitter in self.sitters.values()):
            self.waiting_since = time.time()
        self.sitters[self._own_species(member)].pick = option_id

    def can_undo(self, member: str, match: Match) -> bool:
        """Only a move of which the others have seen nothing, such as opening a trade."""
        decision, moves = match.state.decision, len(match.steps)
        if not (decision and moves) or moves - 1 in self.bot_moves:
            return False
        last = match.steps[-1]
        is_theirs = match.seating[last.seat] == self.species_of(member)
        return is_theirs and last.seat == decision.seat and not last.happenings

    def undo(self, member: str, position: int) -> None:
        match, _decision = self._asked_of(member, position)
        if not self.can_undo(member, match):
            raise Refusal(NO_UNDO)
        match.rewind(len(match.steps) - 1)
        self._record(match, is_progress=False)

    def come(self, member: str) -> None:
        """For the first time, or to take their seat back from a bot."""
        self._check_not_over()
        if (sitter := self.sitters[self._own_species(member)]).presence != "here":
            sitter.presence, sitter.came_at = "here", time.time()

    def hand_to_bot(self, member: str) -> None:
        self._check_playing()
        if (sitter := self.sitters[self._own_species(member)]).presence == "here":
            sitter.presence = "away"

    def awaited(self, match: Match) -> list[int]:
        """The seats of the people who have yet to choose."""
        if self.stage != "playing":
            return []
        asked = {decision.seat for decision in open_decisions(match.state)}
        return [seat for seat in match.humans if seat in asked and not self._at(match, seat).pick]

    def overdue(self, match: Match, clock: Clock) -> list[str]:
        """The members who have kept the table waiting for too long."""
        late = [self._at(match, seat) for seat in self.awaited(match)]
        since, deadline = max(self.waiting_since, clock.resumed_at), time.time() - WAIT_SECONDS
        slow = (sitter.member for sitter in late if max(since, sitter.came_at) <= deadline)
        return [member for member in slow if not clock.is_untimed(member)]

    def keeping_waiting(self, member: str, match: Match, clock: Clock) -> list[str]:
        """The overdue, if this member is here and has nothing left to do."""
        awaited = [self._at(match, seat).member for seat in self.awaited(match)]
        is_waiting = self.presence_of(member) == "here" and member not in awaited
        return self.overdue(match, clock) if is_waiting else []

    def _at(self, match: Match, seat: int) -> Sitter:
        return self.sitters[match.setup.seats[seat].species]

    def stop_waiting(self, member: str, position: int, clock: Clock) -> None:
        """Someone who is here, and is not being waited for, hands the overdue seats to bots."""
        self._check_playing()
        overdue = self.keeping_waiting(member, self.replay(), clock)
        if position != self.position or not overdue:
            raise Refusal(
                _(
                    "A seat can go to a bot only after {seconds} seconds with no move."
                    " Nothing was changed.",
                    seconds=WAIT_SECONDS,
                )
            )
        for other in overdue:
            self.hand_to_bot(other)

    def play_on(self) -> None:
        """With nobody here the table waits, or there would be no game to come back to."""
        if self.stage == "playing" and (match := self.replay()).humans:
            self._make_due_moves(match)

    def play_out(self) -> None:
        for sitter in self.sitters.values():
            self.hand_to_bot(sitter.member)
        self._make_due_moves(self.replay())

    def _make_due_moves(self, match: Match) -> None:
        """The bots', and the picks once all are in. Until then the match holds none of them."""
        while (decision := match.state.decision) and not self.awaited(match):
            check_length(len(match.steps), MAX_MOVES)
            species = match.seating[decision.seat]
            if (sitter := self.sitters.get(species)) and sitter.pick:
                match.choose(sitter.pick)
                sitter.pick = ""
                self.played.add(species)
            else:
                self.bot_moves.append(len(match.steps))
                match.play_bot()
        if len(match.steps) > len(self.choices):
            self._record(match, is_progress=True)

    def _record(self, match: Match, is_progress: bool) -> None:
        check_length(len(match.steps), MAX_MOVES)
        self.choices, self.position = match.choices, self.position + 1
        if is_progress:
            self.waiting_since = time.time()
        if not match.state.decision:
            self.stage, self.sitters = "over", self._who_came

    def _asked_of(self, member: str, position: int) -> tuple[Match, Decision]:
        """The match and their decision, if they have one and all is as they last saw it."""
        self._check_playing()
        species, match = self._own_species(member), self.replay()
        if self.sitters[species].presence != "here":
            raise Refusal(_("A bot has your seat. Take it back first. Nothing was changed."))
        decisions = {match.seating[one.seat]: one for one in open_decisions(match.state)}
        if species not in decisions:
            name = seat_name(match.edition, next(iter(decisions)))
            raise Refusal(_("It is {name}’s move, not yours. Nothing was changed.", name=name))
        if position != self.position:
            raise Refusal(_("The game had moved on, so that click did not count. Choose again."))
        return match, decisions[species]

    def _own_species(self, member: str) -> str:
        if not (species := self.species_of(member)):
            raise Refusal(
                _("You have no seat at table “{word}”. Nothing was changed.", word=self.word)
            )
        return species

    def _check_gathering(self) -> None:
        if self.stage != "gathering":
            raise Refusal(_("The game has started. Nothing was changed."))

    def _check_playing(self) -> None:
        self._check_not_over()
        if self.stage == "gathering":
            raise Refusal(_("The game has not started. Nothing was changed."))

    def _check_not_over(self) -> None:
        if self.stage == "over":
            raise Refusal(_("Table “{word}” has finished its game.", word=self.word))
