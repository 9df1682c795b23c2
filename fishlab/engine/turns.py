"""The order of a turn: which actions may come next, given those already taken."""

from collections.abc import Callable
from typing import Literal

from fishlab.engine.decisions import Offers, Option, offer
from fishlab.engine.edition import Edition, kept_on_the_edition
from fishlab.engine.mechanisms import mechanisms_of
from fishlab.engine.state import State
from fishlab.engine.table import Player, Table

END_TURN = offer("end-turn")
Obstacle = Literal["blocked", "used up", "too early", "too late"]
_Offerer = Callable[[Table, Player], Offers]


class Turns:
    def __init__(self, edition: Edition) -> None:
        self.actions = {
            verb: action(rule, edition)
            for mechanism in mechanisms_of(edition)
            for verb, action in mechanism.actions.items()
            if (rule := edition.action_rules.get(verb))
        }
        self.perform: dict[str, Callable[[State, str], None]] = {
            verb: action.perform for verb, action in self.actions.items()
        }
        self._timely: dict[tuple[str, ...], tuple[list[_Offerer], Offers]] = {}
        self._edition = edition

    def __reduce__(self) -> tuple[object, ...]:
        return turns_of, (self._edition,)

    def options(self, table: Table) -> Offers:
        player = table.players[table.turn]
        try:
            timely, last = self._timely[table.actions_taken]
        except KeyError:
            timely, last = self._timely[table.actions_taken] = self._work_out(table.actions_taken)
        offered: Offers = ()
        for offers in timely:
            offered += offers(table, player)
        return offered + last

    def every_move(self, table: Table) -> list[tuple[Option, Obstacle | None]]:
        """Each with what rules it out, if anything does, in an order that holds all game."""
        player = table.players[table.turn]
        every: list[tuple[Option, Obstacle | None]] = []
        for verb, action in self.actions.items():
            offered, timing = action.offers(table, player), self._timing(verb, table.actions_taken)
            for option in action.moves(table, player) or [offer(verb)]:
                # Waiting would not help a move that is blocked anyway.
                is_blocked = option not in offered and timing in (None, "too early")
                every.append((option, "blocked" if is_blocked else timing))
        return [*every, (END_TURN, None if self._main(table.actions_taken) else "blocked")]

    def _work_out(self, taken: tuple[str, ...]) -> tuple[list[_Offerer], Offers]:
        """The actions that may come next, and the end of the turn if it may."""
        timely = [one for verb, one in self.actions.items() if not self._timing(verb, taken)]
        return [one.offers for one in timely], (END_TURN,) if self._main(taken) else ()

    def _main(self, taken: tuple[str, ...]) -> list[str]:
        """Extra actions neither open nor close the way to any other."""
        return [verb for verb in taken if not self.actions[verb].rule.extra]

    def _timing(self, verb: str, taken: tuple[str, ...]) -> Obstacle | None:
        rule, main = self.actions[verb].rule, self._main(taken)
        if taken.count(verb) == rule.limit:
            return "used up"
        if rule.extra or (main[-1] if main else "start") in {verb, *rule.after}:
            return None
        return "too late" if main else "too early"


@kept_on_the_edition
def turns_of(edition: Edition) -> Turns:
    return Turns(edition)
