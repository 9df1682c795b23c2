"""A teacher sets the length and threats of a lesson's game."""

import re
from copy import deepcopy

import pytest
from msgspec.structs import replace

from fishlab.content.editions import edition_ids
from fishlab.content.house_rules import HOUSE_RULES
from fishlab.learning.catalogue import Catalogue
from fishlab.learning.sent.link import CLASSROOM_LIMIT, pack, unpack
from fishlab.learning.sent.source import lesson_from, source_of
from fishlab.pages import markup
from fishlab.pages.actions import actions_of
from fishlab.pages.editor.game.cautions import MEASURED
from fishlab.pages.editor.game.edits import with_length, with_threat
from fishlab.pages.editor.game.pane import GameSettings
from fishlab.pages.editor.game.rules import game_of
from fishlab.refusal import Refusal
from harness.edited_games import PATTERNS, edits_of, share_showing
from harness.student import UNIT
from harness.unit_checks import played_by

OURS = {lesson.plan.number: source_of(lesson) for lesson in UNIT.values()}


class Pane:
    def __init__(self, source):
        self.source = source

    @property
    def game(self):
        return GameSettings(self.source, lambda source: setattr(self, "source", source))

    @property
    def html(self):
        return markup.render("editor/game", game=self.game)

    def act(self, action, value):
        actions_of(self.game)[action].perform(str(value))
        return self


def weather(source, seed=1):
    """By round, the cards that a game is dealt."""
    dealt = {}
    for event in played_by("careful", lesson_from(source), seed)[0].history().events:
        dealt.setdefault(event["round"], []).append(event["card"])
    return dealt


def with_prose(source, text):
    return replace(source, prose=source.prose | {"play": [text]})


def test_a_shorter_game_keeps_its_threats_and_its_text_follows_them():
    short = Pane(OURS[1]).act("game-length", 8).source
    assert weather(short) == {7: ["storm"], 8: ["starfish"]}
    assert lesson_from(short).edition.part("forecast").in_round(8) == range(1, 2)
    assert "In round 8, starfish will eat" in short.prose["predict"][1]
    assert "damaged the coral in round 8." in short.prose["curves"][1]
    assert "In round 8, …" in short.plan["starters"]["evidence"]
    assert (short.quiz, Pane(short).game.doubts) == (OURS[1].quiz, [])


@pytest.mark.parametrize("rounds", range(6, 21))
def test_each_threat_keeps_its_strength_and_its_order_at_any_length(rounds):
    def threats(source):
        edition = lesson_from(source).edition
        script = sorted(edition.scheduled_cards.items())
        return [(n, c, edition.part("forecast").in_round(n)) for n, c in script if c != ["bloom"]]

    moved = threats(source := with_length(OURS[3], rounds))
    assert [one[1:] for one in moved] == [one[1:] for one in threats(OURS[3])]
    first, runoff, _, second, third, severe = (one[0] for one in moved)
    assert (third - second, severe <= rounds) == (1, True)
    told = source.prose["predict"][1]
    assert f"runoff in round {runoff}," in told
    assert (
        f"rounds {first}, {second} and {third}, followed by a severe one in round {severe}" in told
    )
    assert f"rounds {second} and {third}." in source.plan["comments"][3]


@pytest.mark.parametrize("name", UNIT)
def test_every_choice_makes_a_small_link_and_going_back_leaves_none(name):
    ours = source_of(UNIT[name])
    untouched, rounds = deepcopy(ours), UNIT[name].edition.end.rounds
    for change, source in edits_of(name).items():
        assert len(token := pack(source)) < CLASSROOM_LIMIT / 2
        assert (unpack(token) if token else ours) == source
        choice = game_of(source)[1]
        if isinstance(change, int):
            assert (choice, lesson_from(source).edition.end.rounds) == ((change, {}), change)
        else:
            family, level = change.split()
            assert choice == (rounds, {family: level})
            source = with_threat(with_length(source, 7), family, "usual")
        assert pack(with_length(source, rounds)) == ""
    assert ours == untouched


def test_a_heading_that_gives_the_length_follows_it():
    assert with_length(OURS[6], 4).prose["play"][0] == "## Play 4 rounds"


def test_a_teachers_sentence_moves_only_if_it_names_the_threat_of_that_round():
    text = "Starfish came to our bay, as in round 10. Stop after round 10! Rest in round 3."
    pane = Pane(with_prose(OURS[1], text)).act("game-length", 8)
    assert pane.source.prose["play"] == [text.replace("in round 10", "in round 8")]
    assert pane.game.doubts == [("Play", "Stop after round 10!")]
    assert "Stop after round 10!" in pane.html
    assert pane.act("game-length", 12).source.prose["play"] == [text]


def test_a_threat_that_is_off_never_comes_and_its_sentences_are_shown():
    pane = Pane(OURS[1]).act("game-threat", "crown-of-thorns:off")
    assert weather(pane.source) == {7: ["storm"], 8: ["bloom"], 12: ["bloom"]}
    assert {"Predict", "Your graphs", "Rubric"} <= {place for place, _ in pane.game.doubts}
    assert all("starfish" in sentence.lower() for _, sentence in pane.game.doubts)


def test_a_threat_that_the_lesson_left_out_comes_in_calm_rounds():
    added = weather(with_threat(OURS[1], "heat", "more"))
    assert added == weather(OURS[1]) | {9: ["heat"], 11: ["heat"]}


def test_more_of_a_threat_doubles_it_and_shows_the_sentences_that_count_it():
    pane = Pane(OURS[3]).act("game-threat", "heat:more")
    assert len(lesson_from(pane.source).edition.cards["heat"].dealt_in) == 6
    assert any("the four heat waves" in sentence for _, sentence in pane.game.doubts)
    assert lesson_from(with_threat(OURS[6], "storms", "more")).edition.cards["storm"].copies == 4


def test_turning_one_threat_off_makes_no_other_more_likely():
    before, after = (
        lesson_from(source).edition.cards_by_round[1]
        for source in (OURS[6], with_threat(OURS[6], "heat", "off"))
    )
    assert sorted(after) == sorted("calm" if card == "heat" else card for card in before)


def test_a_teacher_is_told_when_the_game_gets_too_short_to_show_its_pattern():
    pane = Pane(OURS[1])
    assert not pane.game.cautions + pane.act("game-length", 10).game.cautions
    assert "With 7 rounds, that happened in about 5 of 10" in pane.act("game-length", 7).html
    assert "works best with 10 rounds or more" in pane.html


def test_the_village_counts_in_years_and_says_when_no_plan_passes():
    html = Pane(OURS[7]).act("game-threat", "storms:more").html
    assert "20 years (normal)" in html
    assert "With more storms, no plan for 8 tons passes" in html


def test_the_current_revision_of_each_lesson_has_been_measured():
    assert MEASURED.keys() >= {(name, source_of(UNIT[name]).revision) for name in PATTERNS}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("number", "rounds"), [(1, 8), (1, 10), (2, 3), (2, 4), (3, 6), (3, 7), (6, 3)]
)
def test_what_teachers_are_told_about_a_short_game_is_what_is_measured(number, rounds):
    source = with_length(OURS[number], rounds)
    tenths = min(int(10 * share_showing(source) + 0.5), 9)
    assert MEASURED[source.id, source.revision].weak.get(rounds, 9) == tenths


def test_the_threat_that_students_must_test_stays_on():
    assert "overfishing:off" not in Pane(OURS[5]).html
    with pytest.raises(Refusal, match="Overfishing must stay on"):
        with_threat(OURS[5], "overfishing", "off")


@pytest.mark.parametrize(
    ("action", "value"),
    [("game-length", 5), ("game-length", 21), ("game-threat", "x:off"), ("game-threat", "heat:x")],
)
def test_a_choice_that_is_not_offered_is_refused(action, value):
    with pytest.raises(Refusal):
        Pane(OURS[3]).act(action, value)


def test_a_mistake_elsewhere_in_the_lesson_does_not_stop_the_pane():
    broken = replace(OURS[1], quiz={"questions": [{"text": "", "choices": []}]})
    assert "Round 8" in Pane(broken).act("game-length", 8).html


def test_rules_that_were_written_by_hand_are_kept():
    rules = OURS[1].plan["rules"] | {"web": OURS[1].plan["rules"]["web"] | {"sun": 100}}
    short = with_length(replace(OURS[1], plan=OURS[1].plan | {"rules": rules}), 8)
    assert (short.plan["rules"]["web"]["sun"], weather(short)[8]) == (100, ["starfish"])


GAMES = {name: replace(OURS[4], plan=OURS[4].plan | {"edition": name}) for name in edition_ids()}
# Earlier revisions script a living reef.
for name in "what-a-reef-needs", "reef-under-pressure":
    earlier = source_of(Catalogue().lesson(name, 2))
    GAMES[name] = replace(earlier, plan=earlier.plan | {"steps": [{"id": "hand-in"}]})


@pytest.mark.parametrize("level", ["off", "more"])
@pytest.mark.parametrize(("name", "source"), GAMES.items(), ids=list(GAMES))
def test_any_edition_can_be_played_with_every_threat_changed(name, source, level):
    for family in game_of(source)[0].families:
        if level in game_of(source)[0].levels(family):
            source = with_threat(source, family, level)
    source = with_length(source, game_of(source)[0].lengths[0])
    cards = lesson_from(source).edition.cards
    dealt = {cards[card].family for one in weather(source).values() for card in one}
    assert level == "more" or dealt.isdisjoint(game_of(source)[0].families)
    assert re.search(r'<option value="\d+" selected', Pane(source).html)


def test_a_round_limit_is_not_offered_where_it_would_cut_a_script_short():
    offered = [
        n for n in (1, 2, 3, 6) if HOUSE_RULES["rounds"].is_offered_in(lesson_from(OURS[n]).edition)
    ]
    assert offered == [6]
