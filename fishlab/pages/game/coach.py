"""Which tips a player has had."""

from collections.abc import Iterable

from fishlab.game.match import Match
from fishlab.game.telling import next_tip


def tips_shown(matches: Iterable[Match]) -> set[str]:
    """The tips that the humans in these games have already been given."""
    seen: set[str] = set()
    for match in matches:
        for step, decision, _, table in match.replayed():
            if step.seat in match.humans and (tip := next_tip(decision, table, seen)):
                seen.add(tip.id)
    return seen
