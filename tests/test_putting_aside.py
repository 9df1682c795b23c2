"""Unfinished games that a new one has taken the place of."""

import fishlab
from fishlab.pages.game.stored_game import MOST_PUT_ASIDE, StoredGame
from harness.visitor import Visitor
from tests.support import SAMPLES


def seed_of(visitor):
    return visitor.page.tabletop.match.setup.seed


def begin_games(count):
    visitor, seeds = Visitor(fishlab.play()), []
    for _ in range(count):
        visitor.act("start")
        visitor.press("choose", visitor.options[0])
        seeds.append(seed_of(visitor))
    return visitor, seeds


def returned_to(visitor, times):
    for _ in range(times):
        visitor.act("show", "setup")
        visitor.press("take-back-game")
        yield seed_of(visitor)


def test_each_comes_back_in_turn_after_a_reload():
    visitor, seeds = begin_games(4)
    again = Visitor(fishlab.play(), stored=visitor.stored)
    assert [*returned_to(again, 4)] == [seeds[2], seeds[1], seeds[0], seeds[3]]


def test_past_the_limit_the_oldest_goes():
    visitor, seeds = begin_games(MOST_PUT_ASIDE + 2)
    assert {*returned_to(visitor, len(seeds))} == {*seeds[1:]}


def test_the_stored_sample_opens_with_all_its_games():
    text = (SAMPLES / "stored-games-v2.json").read_text("utf-8")
    assert StoredGame.load(text).version == 2
    assert len({*returned_to(Visitor(fishlab.play(), stored={"": text}), 3)}) == 3
