"""One narrated game an edition, so that a change of rules shows as a readable difference."""

from itertools import groupby
from pathlib import Path

import pytest

from fishlab.game.telling import Narrator, seat_names
from tests.support import EDITIONS, new_match


def playthrough(edition):
    match = new_match(edition, seed=2026, players=["greedy", "greedy", "random", "greedy"])
    match.play_bots()
    names = seat_names(match.state.table)
    narrator, history = Narrator(match.state.table), match.history()
    for number, entries in groupby(narrator.entries(match.happenings()), lambda e: e.round):
        yield f"Round {number}"
        yield from (
            f"  {narrator.headline(entry)} {narrator.outcome(entry)}".rstrip() for entry in entries
        )
        points, energy = (
            [history.curve(s, m)[number] for s in range(4)] for m in ("points", "energy")
        )
        stock = list(history.tables[number].bank.values())
        yield f"  = points {points}, energy {energy}, reef {stock}"
    winners = ", ".join(names[seat] for seat in match.state.table.winners)
    yield f"Ended by {match.state.table.ending}. Won by {winners}."


@pytest.mark.parametrize("edition", EDITIONS)
def test_the_playthrough_is_unchanged(edition, request):
    golden = Path(__file__).parent / "golden" / f"{edition}.txt"
    text = "\n".join(playthrough(edition)) + "\n"
    if request.config.getoption("--update-golden"):
        golden.write_text(text, encoding="utf-8")
    assert text == golden.read_text(encoding="utf-8")
