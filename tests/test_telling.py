"""Who "you" is, a change of language, and mechanisms of which nothing is known."""

import pytest
from babel.messages.pofile import write_po

from fishlab.engine.chance import Stream
from fishlab.engine.decisions import Decision, offer
from fishlab.engine.happenings import EnergyChanged
from fishlab.engine.mechanisms.competition import Challenged
from fishlab.engine.mechanisms.market import Bought
from fishlab.game import telling
from fishlab.game.bots import BOTS, hint
from fishlab.game.telling.base import TELLINGS
from fishlab.learning.observations import OBSERVATIONS
from fishlab.words import speaking, speech
from tests.support import new_match
from translating.compiling import compile_catalog
from translating.extracting import english

SPANISH = {
    (None, "{who} bought {resource} for {price} energy."): "{who} compró {resource} por {price}.",
    ("you", "{who} bought {resource} for {price} energy."): "compraste {resource} por {price}.",
    ("several", "{who} lost {things}."): "{who} perdieron {things}.",
    (None, "water"): "agua",
    (None, "everyone"): "todos",
    ("species.fang-blenny.short_name", "Blenny"): "Blenio",
}


@pytest.fixture
def _spanish(tmp_path, monkeypatch):
    catalog = english()
    catalog.locale = "es"
    for (context, message), translation in SPANISH.items():
        catalog.get(message, context).string = translation
    with (tmp_path / "es.po").open("wb") as file:
        write_po(file, catalog)
    compile_catalog(tmp_path / "es.po")
    monkeypatch.setattr(speech, "CATALOGS", tmp_path)
    yield
    speech.catalog.cache_clear()


def told(narrator, entries):
    return [f"{narrator.headline(one)} {narrator.outcome(one)}".strip() for one in entries]


@pytest.mark.usefixtures("_spanish")
def test_the_same_entries_are_read_in_each_language_with_verbs_that_agree():
    narrator = telling.Narrator(new_match("classroom").state.table, you=0)
    losses = [EnergyChanged(seat, -1, "competition") for seat in range(4)]
    purchases = [Bought(seat, "water", 2, False) for seat in range(2)]
    entries = narrator.entries([*purchases, Challenged(1, 0, (6,), True), *losses])
    in_english = told(narrator, entries)
    assert in_english == [
        "You bought water for 2 energy.",
        "Blenny bought water for 2 energy.",
        "Blenny challenged you, rolled 6, and won. Everyone lost 1 energy.",
    ]
    with speaking("es"):
        own, other, challenge = told(narrator, entries)
    assert (own, other) == ("Compraste agua por 2.", "Blenio compró agua por 2.")
    assert challenge.endswith("Todos perdieron 1 energy.")
    assert told(narrator, entries) == in_english


@pytest.mark.usefixtures("_spanish")
def test_a_lessons_stored_choices_do_not_change_with_the_language():
    match, question = new_match("classroom", players=["greedy"] * 4), OBSERVATIONS["biggest-rise"]
    match.play_bots()
    with speaking("es"):
        assert "Blenny" in question.choices(match.edition)
        assert "Blenny" in question.measure(match, 0)


def test_a_species_that_is_called_you_is_not_the_reader():
    match = new_match("classroom", species={"fang-blenny": {"short_name": "you"}})
    table = match.state.table
    table.players[0].points, table.winners = 9, (0,)
    table.players[2].points = 8
    account = telling.Debrief(table, [], you=None).what_decided_it()
    assert account.endswith(f"for {telling.seat_names(table)[2]}.")


@pytest.mark.parametrize("mechanism", ["market", "competition", "patches", "breeding"])
def test_a_game_is_still_told_when_a_mechanism_has_no_telling(mechanism, monkeypatch):
    monkeypatch.delitem(TELLINGS, mechanism)
    match = new_match("living-reef", players=["random"] * 4)
    while decision := match.state.decision:
        buttons = telling.buttons(decision, match.state.table)
        assert all(one.title and (one.available or one.detail) for one in buttons)
        assert telling.prompt(decision, match.state.table)
        match.play_bot()
    table, happenings = match.state.table, list(match.happenings())
    narrator, debrief = telling.Narrator(table), telling.Debrief(table, happenings)
    assert all(said and "  " not in said for said in told(narrator, narrator.entries(happenings)))
    assert debrief.headline()
    assert debrief.next_time(0)


@pytest.mark.parametrize("edition", ["classroom", "ecosystem", "living-reef"])
@pytest.mark.parametrize("kind", ["action", "tide"])
def test_bots_and_the_hint_answer_a_decision_that_they_know_nothing_of(edition, kind):
    table = new_match(edition).state.table
    decision = Decision(0, kind, (offer("surf", "left"), offer("surf", "right")))
    for name, bot in BOTS.items():
        # It plays its moves out, and these have no rules.
        if (name, kind) != ("search", "action"):
            assert bot.choose(decision, table, Stream(1)) in decision.options
    assert str(hint(decision, table)[1]) == "No choice here is better than another."


def test_a_seat_that_has_only_traded_is_not_told_that_it_may_end_its_turn():
    table = new_match("classroom").state.table
    table.actions_taken = ("trade",)
    decision = Decision(0, "action", (offer("gather"), offer("buy", "water")))
    assert telling.prompt(decision, table) == "choose your move."
