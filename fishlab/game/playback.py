"""What happened between a person's moves, cut into beats that can be watched one at a time."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from fishlab.engine import happenings as h
from fishlab.engine.table import Table
from fishlab.engine.turns import END_TURN
from fishlab.game.match import Match
from fishlab.game.telling import Entry


def end_of_last_turn(match: Match, seats: Iterable[int]) -> int:
    """The place among the happenings at which any of those seats last ended a turn."""
    wanted = {(seat, END_TURN.id) for seat in seats}
    ends = (n for n, step in enumerate(match.steps) if (step.seat, step.choice) in wanted)
    return match.happened_before(max(ends, default=0))


def beats(happenings: Sequence[h.Happening], start: int, entries: list[Entry]) -> list[range]:
    """Places in `happenings`: one beat for each turn, step of the reef's and further card.

    What follows the last beat leads to a person's decision, and so needs no pause.
    """
    cuts, has_card = [start], False
    for place, happening in enumerate(happenings[start:], start):
        is_card = isinstance(happening, h.CardPlayed)
        if happening.begins_a_beat or (is_card and has_card):
            cuts.append(place)
        has_card = is_card or (has_card and not happening.begins_a_beat)
    told = {entry.place for entry in entries if entry.place >= start}
    return [beat for ends in pairwise(cuts) if not told.isdisjoint(beat := range(*ends))]


def table_after(match: Match, happenings: Sequence[h.Happening]) -> Table:
    """What could be seen after the first so many of the match's happenings."""
    table = match.opening_table.copy()
    for happening in happenings[match.happened_before(0) :]:
        happening.show(table)
    return table
