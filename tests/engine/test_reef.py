"""The living reef's rules. A patch has 8 tokens, and each coral shelters 3 points."""

import pytest

from fishlab import Game
from fishlab.engine import happenings as h
from fishlab.engine.mechanisms.events import Gathered
from fishlab.engine.mechanisms.patches import PatchesRolled
from tests.support import Rig, new_match


def calm(**options):
    return Rig("living-reef", **options).face_down()


def played(game):
    return [(one.seat, one.card) for one in game.state.happenings if isinstance(one, h.CardPlayed)]


def test_seaweed_spreads_only_where_it_outnumbers_the_grazers():
    assert calm().reef(8, 5, 4, 0, grazers=3).end_round().coral == [8, 6, 3, 0]


@pytest.mark.parametrize(("marker", "first"), [("bleached", 5), ("sour", 5), ("reserve", 6)])
def test_bleaching_and_acid_stop_coral_growing_but_not_seaweed(marker, first):
    assert calm().reef(5, 4, **{marker: 1}).end_round().coral[:2] == [first, 3]


def test_fish_beyond_their_shelter_are_lost_after_grazing_and_whole():
    game = calm().reef(4, 6, 6, 4).seat(0, fish=12).seat(1, fish=21).seat(3, fish=6).end_round()
    assert game.fish == [9, 21, 6, 4]


def test_coral_feeds_fish_and_each_energy_short_costs_one():
    game = calm(reef={"upkeep": 2}).reef(8, 8).seat(0, fish=14, energy=1).seat(1, fish=5, energy=0)
    game.end_round()
    assert (game.fish[:2], game.energy[:2]) == ([12, 5], [0, 2])


def test_each_healthy_patch_restocks_the_scarcest_resource():
    game = calm().reef(8, 8, 4, 1, grazers=4).bank(water=2, food=1, warmth=4)
    assert game.end_round().table.bank == {"water": 3, "food": 3, "warmth": 4}


def test_nobody_holds_more_energy_than_the_limit():
    game = calm().seat(0, energy=9).play("gather")
    assert (game.energy[0], game.state.happenings[0]) == (10, Gathered(0, 1))


def test_protecting_is_free_and_weeding_is_not():
    assert (calm().play("protect").table.grazers, calm().play("protect").energy[0]) == (4, 5)
    assert (calm().play("weed").coral[0], calm().play("weed").energy[0]) == (7, 1)
    assert not {"protect", "weed"} & calm().reef(8, grazers=8).verbs
    assert "weed" not in calm().seat(0, energy=3).verbs
    assert not {"protect", "weed", "buy", "gather"} & calm().play("weed").verbs


@pytest.mark.parametrize(("fish", "gained"), [(0, 2), (3, 2), (4, 3), (6, 5), (12, 5)])
def test_a_brood_has_a_die_for_each_pair_from_one_to_three(fish, gained):
    game = calm().seat(0, fish=fish, water=1, warmth=1).dice(6, 1, 6, 6)
    assert game.play("protect", "reproduce:ring-tailed-cardinalfish").fish[0] == fish + gained


def test_gathering_plays_a_face_down_card_and_the_reef_plays_the_rest_without_gifts():
    game = Rig("living-reef").face_down("sunny-day", "lucky-current")
    assert played(game.play("gather")) == [(0, "sunny-day")]
    assert played(game.end_round()) == [(None, "lucky-current")]
    assert (game.asked[1], game.table.face_down) == ("action", 2)
    assert played(calm().play("gather")) == []


def test_one_heatwave_bleaches_and_a_second_kills():
    game = Rig("living-reef").face_down("marine-heatwave").end_round()
    assert (game.coral, game.table.markers) == ([6] * 4, {"bleached": 1})
    assert game.face_down("marine-heatwave").play("gather").coral == [4] * 4
    assert game.table.markers == {"bleached": 2}
    assert game.face_down("heat-eases").end_round().table.markers == {}


def test_a_marker_wears_off():
    game = calm().reef(sour=2)
    assert [game.face_down().end_round().coral[0] for _ in range(3)] == [6, 6, 7]


@pytest.mark.parametrize(("markers", "left"), [({}, (2, 3)), ({"reserve": 1}, (3, 4))])
def test_a_reserve_keeps_out_the_nets(markers, left):
    game = Rig("living-reef").reef(**markers).face_down("gillnets").play("gather")
    assert (game.table.grazers, game.fish[3]) == left


def test_a_storm_hits_the_patches_that_roll_high():
    game = Rig("living-reef").face_down("starfish-outbreak").play("gather")
    (rolls,) = (one.rolls for one in game.state.happenings if isinstance(one, PatchesRolled))
    assert game.coral == [4 if roll >= 4 else 6 for roll in rolls]
    assert set(game.coral) == {4, 6}


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_the_reef_collapses_at_two_coral_a_patch_and_nobody_wins(seats):
    game = calm(seats=seats).reef(*[3] * seats, grazers=0).end_round()
    assert (game.table.ending, game.table.winners, game.state.decision) == ("collapse", (), None)
    assert calm(seats=seats).reef(4, *[3] * seats, grazers=0).end_round().state.decision


def test_a_collapse_in_the_last_round_still_counts():
    assert calm().turn(0, round=10).reef(1, 1, 1, 1).end_round().table.winners == ()


def test_coral_breaks_a_tie_before_energy():
    game = calm().turn(0, round=10).reef(8, 6).seat(0, fish=15, energy=0).seat(1, fish=15)
    assert game.end_round().table.winners == (0,)


def test_mass_bleaching_joins_the_deck_in_round_6():
    rounds = set()
    for seed in range(30):
        match = new_match("living-reef", seed, ["careful"] * 4)
        match.play_bots()
        rounds |= {e["round"] for e in match.history().events if e["card"] == "gbr-bleaching"}
    assert min(rounds) == 6


def test_the_public_tables_show_the_reef():
    game = Game("living-reef", seed=1, seats=2)
    while game.snapshot()["round"] == 1:
        game.choose((game.decision.find("protect") or game.decision.find("end-turn")).id)
    seen, reef, events = game.snapshot(), game.reef(), game.events()
    assert reef.loc[0, ["coral", "seaweed", "grazers"]].tolist() == [12, 4, 3]
    assert reef.coral.iloc[-1] == sum(player["coral"] for player in seen["players"])
    assert (reef.grazers.iloc[-1], seen["bank"]["coral"]) == (seen["grazers"], 0)
    assert events[events.kind == "card"].seat.isna().tolist() == [True, True]


@pytest.mark.parametrize("seed", range(5))
def test_a_scheduled_card_comes_in_its_rounds_and_no_others(seed):
    match = new_match(
        "living-reef",
        seed,
        ["careful"] * 4,
        cards={"gillnets": {"dealt_in": [1, 7]}},
        end={"rounds": 40},
        without=["end.collapse"],
    )
    match.play_bots()
    events = match.history().events
    assert ([e["round"] for e in events if e["card"] == "gillnets"], len(events)) == ([1, 7], 80)


@pytest.mark.parametrize(
    ("edition", "message"), [("living-reef", "round 2 has only 2 cards"), ("classroom", "needs a")]
)
def test_a_schedule_that_cannot_be_dealt_is_refused(edition, message):
    cards = {name: {"dealt_in": [2]} for name in ("gillnets", "plastic", "upwelling")}
    with pytest.raises(ValueError, match=rf"cards\.[\w-]+\.dealt_in: {message}"):
        new_match(edition, cards=cards)
