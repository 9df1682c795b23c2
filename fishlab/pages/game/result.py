"""What the end screen says."""

from typing import Any

from fishlab.engine.scoring import measures, standings
from fishlab.game.debrief import Debrief
from fishlab.game.match import Match
from fishlab.game.wording import listed, sentence


def result_values(match: Match, mine: list[int], names: list[str]) -> dict[str, Any]:
    table, debrief = match.state.table, Debrief(match, names)
    return {
        "headline": _verdict(match, mine, names),
        "ranking": [(row, measures(table, table.players[row.seat])) for row in standings(table)],
        "decided": debrief.what_decided_it(),
        "next_time": {seat: debrief.next_time(seat) for seat in mine},
    }


def _verdict(match: Match, mine: list[int], names: list[str]) -> str:
    if not (winners := list(match.state.table.winners or ())):
        return "The reef collapsed. Everyone loses."
    if winners[1:]:
        return sentence(f"{listed(names[seat] for seat in winners)} share the win!")
    return "You win!" if winners == mine else f"{names[winners[0]]} wins!"
