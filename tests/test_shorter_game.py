"""Which rounds a bot plays for a student with a shorter game, and what they are told."""

from functools import cache

import pytest

from fishlab.engine import flow
from fishlab.engine.mechanisms.forecast import forecast, forecasts_to_come
from fishlab.game.match import Match
from fishlab.game.shorter import play_spare_rounds, spare_rounds
from fishlab.learning import code, games
from fishlab.learning.attempt import Attempt
from fishlab.learning.sent.source import lesson_from, source_of
from fishlab.learning.supports import SHORTER_GAME
from fishlab.pages.editor.game.edits import with_length
from harness.student import UNIT
from tests.supported import SupportedStudent as Student
from tests.supported import link_with, used

THREATS = "reef-under-pressure"
LINK = link_with(SHORTER_GAME) | {"seed": "1"}
WITH_GAMES = [one.id for one in UNIT.values() if "play" in one.steps]


@cache
def of_length(lesson_id, rounds):
    """As the editor shortens it."""
    lesson = UNIT[lesson_id]
    return lesson_from(with_length(source_of(lesson), rounds)) if rounds else lesson


def dealt(lesson_id, seed, rounds=None):
    lesson = of_length(lesson_id, rounds)
    match = games.new_match(lesson, seed, games.playable_species(lesson)[:1])
    match.play_bots()
    return match


def threats_in(match, weather):
    cards = match.edition.cards
    threats = (one for forecast in weather for one in forecast if cards[one].family != "nature")
    return {one if cards[one].dealt_in else "by chance" for one in threats}


@pytest.mark.parametrize("rounds", [None, 8, 7])
@pytest.mark.parametrize("lesson", WITH_GAMES)
def test_they_meet_every_threat_and_play_the_first_and_last_rounds(lesson, rounds):
    for seed in range(6):
        match, theirs = dealt(lesson, seed, rounds), {}
        while decision := match.state.decision:
            theirs[match.state.table.round] = forecast(match.state.table)
            match.choose(decision.options[seed % len(decision.options)].id)
            match.play_bots()
            play_spare_rounds(match, Match.play_bots)
        weather = [forecast(one.before) for one in match.rounds()]
        foreseen = forecasts_to_come(flow.start(match.edition, match.seating, seed))
        assert weather == foreseen[: len(weather)]
        assert threats_in(match, theirs.values()) == threats_in(match, weather)
        assert {1, len(weather)} <= set(theirs)
        assert len(weather) - len(theirs) == len(match.stood_in) <= match.edition.end.rounds // 2


def test_the_bot_takes_calm_rounds_and_repeats_and_leaves_what_care_can_stop():
    assert spare_rounds(dealt(THREATS, 1)) == {3, 6, 7, 8}
    assert spare_rounds(dealt(THREATS, 1, rounds=7)) == {4, 5, 6}


def test_a_game_whose_threats_come_by_chance_is_always_half_as_long():
    assert {len(spare_rounds(dealt("how-many-sharks", seed))) for seed in range(30)} == {3}


def test_they_are_told_what_was_played_for_them_and_again_after_a_reload():
    student = Student(THREATS, link=LINK).work_until("play")
    student.press("pick", games.playable_species(student.lesson)[0])
    student.press("deal")
    assert "Round 1 of" in student.text
    assert "Pick a move!" in student.text
    for _ in range(2):
        student.press("choose", "care")
    assert "A bot played round 3 for you." in student.text
    student.press("choose", "care")
    assert "A bot played" not in student.text
    student.press("choose", "care")
    for tab in student, Student(THREATS, storage=student.storage, tab=student.tab):
        assert "Round 9 of" in tab.text
        assert "A bot played rounds 6 to 8 for you." in tab.text
    student.play_on()
    [(match, seat)] = Attempt(student.lesson, code.decode(student.kept)).games
    moves = [move for move, step in enumerate(match.steps) if step.seat == seat]
    assert match.stood_in == {moves[number - 1] for number in (3, 6, 7, 8)}
    assert used(student, SHORTER_GAME) == {"play"}


def test_only_their_own_round_is_acted_out(monkeypatch):
    monkeypatch.setattr("fishlab.pages.game.round_by_round.ROUND_MS", 0)
    student = Student(THREATS, link=LINK, layout="one part", is_paced=True)
    student.work_until("play").press("deal")
    student.press("choose", "care")
    student.press("skip")
    student.press("choose", "care")
    assert "Round 2 of" in student.text
    student.send(type="poll")
    assert "Round 4 of" in student.text


def test_a_game_whose_first_half_a_bot_has_played_gets_no_shorter():
    match = dealt(THREATS, 1)
    while match.state.table.round < 6:
        match.stood_in.add(len(match.steps))
        match.choose("care")
        match.play_bots()
    play_spare_rounds(match, Match.play_bots)
    assert match.state.table.round == 6
