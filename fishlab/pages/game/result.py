"""What the end screen says."""

from typing import Any

from fishlab.engine.scoring import measures, standings
from fishlab.game.match import Match
from fishlab.game.telling import Debrief


def result_values(match: Match, mine: list[int]) -> dict[str, Any]:
    table = match.state.table
    debrief = Debrief(table, list(match.happenings()), mine[0] if len(mine) == 1 else None)
    return {
        "headline": debrief.headline(),
        "ranking": [(row, measures(table, table.players[row.seat])) for row in standings(table)],
        "tie_breaks": dict(debrief.tie_breaks()),
        "decided": debrief.what_decided_it(),
        "next_time": {seat: debrief.next_time(seat) for seat in mine},
    }
