from collections import Counter

import pytest

from fishlab.engine.chance import Stream
from fishlab.engine.deck import Deck
from fishlab.engine.mechanisms.contests import MAX_TIES
from tests.support import Rig


def drawing(card, edition="barrier-reef", seats=4):
    return Rig(edition, seats).deck(card)


def test_the_last_token_of_a_column_draws_two_and_plays_one():
    game = Rig("classroom").bank(rest=9, food=10).deck("marine-heatwave", "plastic", "upwelling")
    assert game.play("buy:food").asked == (0, "event")
    assert game.options == ["card:marine-heatwave", "card:plastic"]
    game.play("card:marine-heatwave")
    assert game.table.bank == {"water": 9, "coral": 9, "food": 9, "warmth": 7}
    assert sorted(game.state.deck.pile) == ["plastic", "upwelling"]
    assert "buy" in game.verbs


@pytest.mark.parametrize("bank", [{"rest": 7}, {"rest": 6, "food": 8}, {"rest": 0}])
def test_no_column_event_while_the_column_has_tokens_or_for_the_ocean(bank):
    game = Rig("barrier-reef").bank(**bank).seat(0, energy=6)
    assert game.play("buy:food").asked == (0, "action")


def test_a_column_emptied_by_a_card_triggers_nothing():
    game = drawing("marine-heatwave").bank(rest=6, warmth=8).play("gather")
    assert game.asked == (0, "action")


def test_a_refilled_column_triggers_again():
    game = Rig("classroom").bank(rest=9, water=10).deck("clear-water", "plastic", "upwelling")
    game.play("buy:water", "card:clear-water", "buy:water", "end-turn")
    assert game.play("buy:water").asked == (1, "event")


def test_a_surplus_is_lost_and_losses_stop_at_zero():
    assert drawing("clear-water").bank(rest=7).play("gather").table.bank["water"] == 8
    game = drawing("cyclone-yasi").bank(rest=5, coral=0).seat(1, fish=0, energy=1).play("gather")
    assert (game.table.bank["coral"], game.fish, game.energy) == (0, [2, 0, 2, 1], [6, 0, 3, 3])


def test_a_card_hits_only_the_species_it_names_and_that_are_playing():
    assert drawing("gbr-bleaching").play("gather").fish == [1, 1, 1, 1]
    assert drawing("gillnets", seats=3).play("gather").fish == [2, 2, 2]
    assert drawing("no-take-zone").play("gather").fish == [3, 3, 3, 2]
    assert drawing("sunny-day", "indonesia").turn(2).play("gather").energy == [5, 5, 10, 5]


def test_held_resources_are_taken_and_given():
    game = drawing("farm-runoff").seat(1, water=2).play("gather")
    assert [player.resources["water"] for player in game.players] == [0, 1, 0, 0]
    game = drawing("cleaner-rivers").bank(rest=3).play("gather")
    assert [player.resources["water"] for player in game.players] == [1] * 4
    assert game.table.bank["water"] == 5


def test_a_lucky_current_gives_the_drawer_any_resource():
    game = drawing("lucky-current").play("gather", "take:food")
    assert (game.players[0].resources["food"], game.table.bank["food"]) == (1, 8)


def test_a_contest_replays_ties_and_the_winner_picks_the_prize():
    game = drawing("hiding-hole").seat(0, coral=1, food=1).play("gather")
    assert game.options == ["contest:1", "contest:2", "contest:3"]
    assert game.play("contest:2", "throw:rock").asked == (2, "throw")
    assert game.play("throw:rock").asked == (0, "throw")
    assert game.play("throw:rock", "throw:paper").asked == (2, "steal")
    assert game.options == ["take:coral", "take:food"]
    game.play("take:food")
    assert [player.resources["food"] for player in game.players] == [0, 0, 1, 0]


def test_a_contest_takes_no_more_than_the_loser_has():
    win = ("gather", "contest:1", "throw:scissors", "throw:paper")
    assert drawing("plankton-rush").seat(1, energy=1).play(*win).energy == [9, 0, 5, 5]
    assert drawing("hiding-hole").play(*win).asked == (0, "action")


def test_the_first_throw_is_not_on_the_table():
    games = [
        drawing("plankton-rush").play("gather", "contest:1", f"throw:{throw}").state
        for throw in ("rock", "paper")
    ]
    assert games[0].table == games[1].table
    assert games[0].decision == games[1].decision
    assert games[0].happenings == []


def test_stubborn_players_cannot_tie_for_ever():
    game = drawing("plankton-rush").play("gather", "contest:1", *["throw:rock"] * 2 * MAX_TIES)
    assert game.energy[:2] in ([10, 3], [6, 7])


def test_discards_go_under_a_deck_that_runs_short():
    deck = Deck(Stream(1), discards=["a", "b", "c"], pile=["top"])
    first, second = deck.draw(2)
    assert first == "top"
    assert sorted([second, *deck.pile]) == ["a", "b", "c"]


def test_the_generator_is_splitmix64():
    stream = Stream(0)
    assert [stream.below(2**64) for _ in range(2)] == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4]


def test_every_order_is_as_likely_as_another():
    stream, orders = Stream.named(1, "test"), Counter()
    for _ in range(6000):
        stream.shuffle(items := [1, 2, 3])
        orders[tuple(items)] += 1
    assert len(orders) == 6
    assert all(900 < count < 1100 for count in orders.values())
