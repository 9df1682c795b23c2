"""The order of a turn: which actions may come next, given those already taken."""

from collections.abc import Callable
from functools import cache

from fishlab.engine.actions import ACTIONS, Blocked, Obstacle
from fishlab.engine.decisions import Option, offer
from fishlab.engine.edition import Edition
from fishlab.engine.table import Player, Table

END_TURN = offer("end-turn", "", "End turn")
_Lister = Callable[[Table, Player, list[Option], Blocked], None]


class Turns:
    def __init__(self, edition: Edition) -> None:
        self.actions = {
            verb: action(rule, edition)
            for verb, action in ACTIONS.items()
            if (rule := getattr(edition.actions, verb))
        }
        self._timely = cache(self._work_out_timely)

    def options(self, table: Table) -> tuple[Option, ...]:
        player = table.players[table.turn]
        offered: list[Option] = []
        blocked: Blocked = []
        for list_moves in self._timely(table.actions_taken):
            list_moves(table, player, offered, blocked)
        return tuple(offered)

    def every_move(self, table: Table) -> list[tuple[Option, Obstacle | None]]:
        """Each with what rules it out, if anything does, in an order that holds all game."""
        every: list[tuple[Option, Obstacle | None]] = []
        order = [*table.bank, *table.edition.species, *map(str, range(len(table.players))), ""]
        for verb, action in self.actions.items():
            offered: list[Option] = []
            blocked: Blocked = []
            action.list_moves(table, table.players[table.turn], offered, blocked)
            timing = self._timing(verb, table.actions_taken)
            # Waiting would not help a move that is blocked anyway.
            moves: list[tuple[Option, Obstacle | None]]
            moves = [(o, why if timing in (None, "too early") else timing) for o, why in blocked]
            moves += [(option, timing) for option in offered]
            every += sorted(moves, key=lambda move: order.index(move[0].target))
        return [*every, (END_TURN, None if self._main(table.actions_taken) else "too early")]

    def _work_out_timely(self, taken: tuple[str, ...]) -> list[_Lister]:
        timely: list[_Lister] = [
            action.list_moves
            for verb, action in self.actions.items()
            if not self._timing(verb, taken)
        ]
        return [*timely, _list_end_turn] if self._main(taken) else timely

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


def _list_end_turn(table: Table, player: Player, offered: list[Option], blocked: Blocked) -> None:
    offered.append(END_TURN)


def turns_of(edition: Edition) -> Turns:
    """Kept on the edition, so that it lasts as long as the edition does and no longer."""
    kept: dict[str, Turns] = edition.__dict__
    if "turns" not in kept:
        kept["turns"] = Turns(edition)
    return kept["turns"]
