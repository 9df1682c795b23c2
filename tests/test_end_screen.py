"""The ranking's tie-breaks, and "What if?"."""

from itertools import product

import pytest

import fishlab
from fishlab.engine.mechanisms.patches import Protected
from fishlab.engine.scoring import standings
from fishlab.game import saves
from fishlab.game.bots import BOTS
from fishlab.lab.what_if import WhatIf
from fishlab.pages.game.result import result_values
from harness.visitor import Visitor
from tests.support import LIVING, new_match


def played_by(bot, edition, seed):
    match = new_match(edition, seed, ["human", "careful", "careful", "careful"])
    while decision := match.state.decision:
        match.choose(BOTS[bot].choose(decision, match.state.table, match.bot_luck()).id)
        match.play_bots()
    return match


@pytest.mark.parametrize(
    ("points", "energy", "notes"),
    [
        ((9, 9, 9, 1), (3, 2, 1, 0), ["Wins the tie", "Ahead of Parrotfish"]),
        ((9, 9, 9, 1), (3, 3, 1, 0), ["Ahead of Parrotfish"] * 2),
        ((9, 9, 5, 5), (3, 2, 1, 0), ["Wins the tie", "Ahead of Manta"]),
        ((9, 5, 5, 5), (0, 2, 1, 1), ["Ahead of Parrotfish and Manta"]),
    ],
)
def test_only_a_sole_winner_wins_the_tie(points, energy, notes):
    table = (match := new_match("classroom")).state.table
    for player, *held in zip(table.players, points, energy, strict=True):
        player.points, player.energy = held
    table.winners = tuple(row.seat for row in standings(table) if row.place == 1)
    said = result_values(match, [0])["tie_breaks"]
    assert list(said.values()) == [f"{note} on energy" for note in notes]


@pytest.mark.parametrize("edition", LIVING)
def test_a_stand_in_never_protects_a_reef_that_its_player_did_not(edition):
    stood_in = 0
    for seed, family in product(range(6), ["heat", "pollution", "overfishing"]):
        what_if = WhatIf(played_by("short-sighted", edition, seed), family)
        stood_in += len(what_if.stand_ins)
        assert not any(
            isinstance(one, Protected) and one.seat == 0 for one in what_if.match.happenings()
        )
    assert stood_in


@pytest.mark.parametrize(("edition", "has_coral"), [("living-reef", True), ("classroom", False)])
def test_a_what_if_draws_the_coral_of_a_living_reef(edition, has_coral):
    game = fishlab.Game.from_json(saves.dump(match := played_by("careful", edition, 3)))
    player = Visitor(fishlab.play(game))
    player.press("open", "what-if")
    player.press("what-if", "pollution")
    assert ("what-if-coral" in player.frame["charts"]) == has_coral
    if has_coral:
        real, other = (line["y"] for line in player.frame["charts"]["what-if-coral"]["data"])
        assert real == match.history().coral
        assert (other[0], len(other), other != real) == (24, len(real), True)
