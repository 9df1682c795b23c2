"""Fish are listed as cardinalfish, blenny, parrotfish, manta."""

import pytest

from fishlab.engine.mechanisms.goals import progress
from fishlab.engine.scoring import score_parts
from tests.support import Rig, new_match

BLENNY = {"water": 1, "coral": 1, "food": 1, "warmth": 1}


def breed_a_blenny(game, roll):
    return (
        game.seat(game.table.turn, **BLENNY).dice(roll).play("buy:water", "reproduce:fang-blenny")
    )


def test_the_deal_and_what_stays_off_the_table():
    state = new_match("ecosystem").state
    table, private = state.table, [goal for hand in state.secrets for goal in hand]
    assert (len(table.goals), len(private), len({*table.goals, *private})) == (5, 8, 13)
    assert all(list(player.fish.values()) == [2] * 4 for player in table.players)
    assert state.decision.private_goals == state.secrets[0]
    assert not any(goal in repr([table.goals, table.players]) for goal in private)
    assert len(table.edition.goals) >= 20
    assert all(goal.ecology and goal.sources for goal in table.edition.goals.values())


def test_a_goal_goes_once_to_the_first_and_a_private_one_only_to_its_holder():
    game = Rig("ecosystem").goals(
        "good-year", "boom-year", private=[(), ("blenny-patrol",), (), ()]
    )
    breed_a_blenny(game, roll=8).play("end-turn")
    breed_a_blenny(game, roll=8)
    assert [player.claimed for player in game.players[:2]] == [("good-year",), ("blenny-patrol",)]
    assert game.table.goals == ("boom-year",)


def test_a_card_hits_every_keeper_and_a_tie_goes_to_whoevers_turn_it_is():
    game = Rig("ecosystem").goals("manta-gathering").turn(2).deck("no-take-zone")
    game.seat(0, fish=(2, 2, 2, 4)).seat(2, fish=(2, 2, 2, 4)).play("gather")
    assert [len(player.claimed) for player in game.players] == [0, 0, 1, 0]
    assert game.fish == [14, 12, 14, 12]


def test_the_seventh_claim_makes_this_the_last_round():
    game = Rig("ecosystem").goals("good-year").deck(*["clear-water"] * 3)
    game.players[3].claimed = ("two-ways",) * 6
    breed_a_blenny(game, roll=8).play("end-turn", *["gather", "end-turn"] * 2, "gather")
    assert (game.table.ending, game.table.winners) == ("claims", None)
    assert game.play("end-turn").table.winners == (0,)


@pytest.mark.parametrize(
    ("fish", "majorities", "balance"),
    [((2, 2, 2, 1), 0, 0), ((4, 4, 4, 2), 15, 10), ((6, 6, 6, 3), 20, 10), ((4, 4, 5, 2), 15, 0)],
)
def test_bonuses(fish, majorities, balance):
    game = Rig("ecosystem").seat(0, fish=fish)
    parts = {"fish": sum(fish) + fish[3], "goals": 0, "majorities": majorities, "balance": balance}
    assert score_parts(game.table, game.players[0]) == parts


@pytest.mark.parametrize(
    ("goal", "bred", "met"),
    [
        ("parental-care", "CB", True),
        ("parental-care", "CCP", False),
        ("mixed-nursery", "CBM", True),
        ("mixed-nursery", "CBB", False),
        ("steady-breeder", "PBPP", True),
        ("steady-breeder", "PBPB", False),
    ],
)
def test_breeding_goals(goal, bred, met):
    game = Rig("ecosystem")
    species = dict(zip("CBPM", game.table.edition.species, strict=True))
    game.players[0].broods = tuple((species[letter], 2) for letter in bred)
    assert (progress(game.table.edition.goals[goal].need, game.players[0]) == 1) == met
