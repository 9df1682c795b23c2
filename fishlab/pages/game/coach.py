"""Which tips a player has had."""

from collections.abc import Iterable

from fishlab.game.match import Match
from fishlab.game.telling import next_tip


def tips_shown(matches: Iterable[Match]) -> set[str]:
    """The tips that the humans in these games have already been given."""
    seen: set[str] = set()
    for match in matches:
        for move, (step, decision, _, table) in enumerate(match.replayed()):
            is_theirs = step.seat in match.humans and move not in match.stood_in
            if is_theirs and (tip := next_tip(decision, table, seen)):
                seen.add(tip.id)
    return seen
