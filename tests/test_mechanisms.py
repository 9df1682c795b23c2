"""A way to play is a set of mechanisms, and a new one is a file, a template and a list entry."""

import html
import json
import re
from pathlib import Path

import pytest
from click.testing import CliRunner
from jinja2 import DictLoader

import fishlab
from fishlab.cli import main
from fishlab.content.editions import find_edition, load_edition
from fishlab.content.identity import numbers_of
from fishlab.engine.decisions import offer
from fishlab.engine.mechanism import Mechanism
from fishlab.engine.mechanisms import MECHANISMS, mechanisms_of
from fishlab.engine.state import Task
from fishlab.game import saves
from fishlab.game.playback import table_after
from fishlab.pages import markup
from harness.visitor import Visitor
from tests.toy import tides

TIDAL = """
based_on = "classroom"
end.rounds = 4
tides.rise = 3
actions.surf.after = ["start"]
"""


class Pick(Task, frozen=True):
    """Nothing comes of a pick until the last seat has made its own."""

    kind = "pick"

    def options(self, table):
        return offer("breed"), offer("rest", "well")

    def resolve(self, state, target):
        picks = state.hidden.setdefault("picks", [])
        picks.append(target)
        if len(picks) == len(state.table.players):
            for seat, rests in enumerate(state.hidden.pop("picks")):
                state.change_fish(seat, state.table.players[seat].species, int(not rests), "pick")


class SecretPicks(Mechanism):
    name = "picks"

    def begin_round(self, state):
        state.tasks += map(Pick, reversed(range(len(state.table.players))))


@pytest.fixture(autouse=True)
def _toys_in_the_lists(monkeypatch):
    template = Path(tides.__file__).with_suffix(".html.j2").read_text("utf-8")
    loader = DictLoader({"game/mechanisms/tides.html.j2": template})
    monkeypatch.setattr(markup.LOADER, "loaders", [*markup.LOADER.loaders, loader])
    MECHANISMS.extend([tides.Tides(), SecretPicks()])
    yield
    del MECHANISMS[-2:]


@pytest.fixture
def file(tmp_path):
    def written(text):
        (path := tmp_path / "mine.toml").write_text(text, "utf-8")
        return path

    return written


def names(edition):
    return " ".join(one.name for one in mechanisms_of(load_edition(find_edition(edition))))


def play_on(game, rounds=99):
    while (decision := game.decision) and game.snapshot()["round"] <= rounds:
        game.choose((decision.find("surf") or decision.options[-1]).id)
    return game


def next_move(visitor):
    return "end-turn" if "end-turn" in visitor.options else visitor.options[-1]


def test_a_toy_mechanism_plays_in_the_page(file):
    visitor = Visitor(fishlab.play(file(TIDAL), seed=1))

    def finish_the_round():
        start = visitor.panel.game.snapshot()["round"]
        while visitor.options and visitor.panel.game.snapshot()["round"] == start:
            visitor.press("choose", next_move(visitor))

    assert "Tide: 0" in visitor.text
    assert "The tide is out" in visitor.text
    assert "surf" not in visitor.options
    finish_the_round()
    assert "Tide: 3" in visitor.text
    assert "The tide rose by 3." in visitor.text

    before = visitor.panel.game.snapshot()
    assert "Surf the tide" in visitor.text
    visitor.press("choose", "surf")
    assert "You surfed." in visitor.text
    assert "You gained 3 energy." in visitor.text
    visitor.press("undo")
    assert visitor.panel.game.snapshot() == before

    visitor.press("choose", "surf")
    save = html.unescape(re.search(r'data-download="[^"]*" data-text="([^"]*)"', visitor.html)[1])
    assert {seat["player"] for seat in json.loads(save)["setup"]["seats"]} == {"human", "greedy"}
    visitor = Visitor(fishlab.play())
    visitor.upload("game.json", save.encode())
    assert "Tide: 3" in visitor.text
    assert visitor.options == ["end-turn"]
    visitor.press("open", "rules")
    assert "The tide rises by 3 each round." in visitor.text
    while visitor.options:
        finish_the_round()
    assert "fishlab-result" in visitor.html
    assert visitor.panel.game.snapshot()["tide"] == 12


def test_a_toys_own_ending_is_told_in_the_page(file):
    game = play_on(fishlab.Game(file(TIDAL + "tides.floods_at = 6"), seed=1))
    assert (game.snapshot()["round"], game.snapshot()["winners"]) == (2, [])
    visitor = Visitor(fishlab.play())
    visitor.upload("game.json", game.to_json().encode())
    assert "The sea took the reef." in visitor.text


def test_a_toy_has_its_part_in_the_score_the_labels_and_the_tables(file):
    game = play_on(fishlab.Game(file(TIDAL), seed=1))
    fish = game.history().query("round == 4").points
    assert [one["points"] for one in game.snapshot()["players"]] == list(fish + 3)
    assert list(game.reef().tide) == [0, 3, 6, 9, 12]
    assert set(game.events().query("id == 'surf'").label) == {"Surf the tide"}


def test_a_toys_pieces_are_copied_with_the_table_and_rebuilt_by_playback(file):
    match = saves.load(play_on(fishlab.Game(file(TIDAL), seed=1), rounds=2).to_json())
    pieces = {"tides": {"height": 6, "rides": [1, 1, 1, 1]}}
    assert table_after(match, [*match.happenings()]).pieces == pieces
    copy = match.state.table.copy()
    match.choose("surf")
    assert copy.pieces == pieces != match.state.table.pieces


def test_a_toys_numbers_count_in_a_lessons_identity(file):
    texts = TIDAL, TIDAL + "# Reworded", TIDAL.replace("3", "2"), TIDAL + "actions.surf.limit = 2"
    first, *others = (numbers_of(load_edition(find_edition(file(text)))) for text in texts)
    assert [numbers == first for numbers in others] == [True, False, False]


def test_a_toy_has_a_card_effect_of_its_own(file):
    card = 'title = "Swell"\nfamily = "nature"\neffects = [{ on = "tide", amount = 7 }]'
    game = fishlab.Game(file(f'first_cards = ["swell"]{TIDAL}[cards.swell]\n{card}'))
    game.choose("gather")
    assert game.snapshot()["tide"] == 7


@pytest.mark.parametrize("bot", ["greedy", "random", "search"])
def test_bots_play_an_edition_with_a_move_that_they_have_never_met(file, bot):
    path = file(TIDAL + "tides.floods_at = 6")
    games = fishlab.simulate(path, 1, [bot, "greedy", "greedy", "greedy"])
    assert (set(games.ending), set(games.rounds)) == ({"flood"}, {2})


def test_the_command_reports_a_toys_ending(file):
    path = file(TIDAL + "tides.floods_at = 3")
    said = CliRunner().invoke(main, ["simulate", str(path), "--games=2", "--jobs=1"]).output
    assert "Nobody won 2 of them" in said
    assert "100.0% by flood" in said


def test_an_edition_needs_no_market_no_cards_and_no_turns(file):
    text = """
        name = "Picks"
        mechanisms = ["picks"]
        starting_energy = 0
        end = { rounds = 3, finish = "round", ranking = ["points"] }
        species.fang-blenny.brood = [1, 1]
        species.humphead-parrotfish.brood = [1, 1]
    """
    game = fishlab.Game(file(text))
    for grown in range(3):
        game.choose("breed")
        assert (game.decision.seat, game.snapshot()["players"][0]["points"]) == (1, 2 + grown)
        game.choose("rest:well")
    assert (game.decision, game.snapshot()["winners"]) == (None, [0])
    assert fishlab.Game.from_json(game.to_json()).snapshot() == game.snapshot()
    assert set(fishlab.simulate(file(text), 2, "random").rounds) == {3}


BARE = """
name = "Bare"
starting_energy = 9
end = { rounds = 3, finish = "round", ranking = ["points", "energy"] }
species.fang-blenny = { brood = [1, 2], recipe = { food = 1 } }
species.humphead-parrotfish = { brood = [1, 2], recipe = { water = 1 } }
"""
TABLES = {
    "market": """
        bank = { prices = [1], per_column = 2, ocean_price = 2, column_event_cards = 0 }
        actions.buy.after = ["start"]""",
    "events": """
        actions.gather = { after = ["start"], energy = 1 }
        cards.gillnets.family = "overfishing"
        cards.gillnets.copies = 4
        cards.gillnets.effects = [{ on = "fish", amount = -1 }]""",
    "breeding": '\nactions.reproduce.after = ["buy"]',
}


@pytest.mark.parametrize("listed", ["events", "market", "market events", "market breeding"])
def test_an_edition_plays_in_the_page_without_the_usual_mechanisms(file, listed):
    tables = "".join(TABLES[name] for name in listed.split())
    path = file(f"mechanisms = {listed.split()}{BARE}{tables}")
    for bot in "greedy", "careful", "search":
        assert len(fishlab.simulate(path, 1, [bot, "random"])) == 2
    assert set(fishlab.experiment(path, games=1, rounds=2)["round"]) == {0, 1, 2}
    visitor = Visitor(fishlab.play(path, seed=1))
    visitor.press("open", "rules")
    visitor.act("close")
    while visitor.options:
        visitor.press("hint")
        visitor.press("choose", next_move(visitor))
    assert "fishlab-result" in visitor.html


def test_the_print_kit_names_the_mechanism_that_it_lacks(file, tmp_path):
    path = file(f'mechanisms = ["market"]{BARE}{TABLES["market"]}')
    result = CliRunner().invoke(main, ["print", str(path), "--out", str(tmp_path / "kit.html")])
    assert "Bare does not list events" in result.output


@pytest.mark.parametrize(
    ("edition", "expected"),
    [
        ("classroom", "market events competition contests breeding"),
        ("living-reef", "market events competition contests patches breeding"),
        ("ecosystem", "market events competition contests breeding goals"),
    ],
)
def test_a_file_with_no_list_has_the_mechanisms_that_it_uses(edition, expected):
    assert names(edition) == expected


LISTED = 'based_on = "classroom"\nmechanisms = ["breeding", "contests", "events", "market"'


def test_a_list_plays_as_the_same_edition_without_one_and_takes_house_rules(file):
    path = file(LISTED + ', "competition"]')
    assert names(path) == names("classroom")
    listed, plain = (fishlab.Game(one, 1, rules="trading") for one in (path, "classroom"))
    listed, plain = (json.loads(play_on(game).to_json()) for game in (listed, plain))
    assert (listed["choices"], listed["digest"]) == (plain["choices"], plain["digest"])
    assert any(choice.startswith("trade") for choice in listed["choices"])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (LISTED + ', "weather"]', "mechanisms: unknown value 'weather'. Choose from: market, "),
        (LISTED + ', "competition", "patches"]', r"mechanisms: 'patches' needs a \[reef\] table"),
        (f'mechanisms = ["goals"]{BARE}', "mechanisms: none of these gives a player anything"),
        (LISTED + "]", "actions.compete: needs 'competition' among the mechanisms"),
        ('based_on = "classroom"\nwithout = ["actions.reproduce"]', r".*\[actions.reproduce\]"),
        ('based_on = "classroom"\ntides.rise = 1', r"tides: needs a \[actions.surf\] table"),
        (TIDAL.replace("3", "0"), "tides.rise: expected a whole number >= 1"),
        (TIDAL + "tides.fall = 1", "tides: unknown field `fall`"),
        (TIDAL + 'actions.surf.limit = "none"', "actions.surf.limit: must be a number"),
        (TIDAL.replace("start", "swim"), "actions.surf.after: unknown value 'swim'"),
        (TIDAL + 'end.ranking = ["style"]', "end.ranking: unknown value 'style'"),
        (TIDAL + "added.tides.rise = 1", "unknown field `added`"),
    ],
)
def test_a_mistake_about_mechanisms_names_its_file_and_field(file, text, message):
    with pytest.raises(ValueError, match=f"^mine.toml: {message}"):
        fishlab.Game(file(text))
