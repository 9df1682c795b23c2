"""The catalogs, and the language of a session."""

import pickle
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from babel.messages.pofile import read_po, write_po
from markupsafe import Markup
from msgspec.structs import replace

from fishlab.content.editions import load_edition, shipped_edition
from fishlab.pages.markup import templates
from fishlab.refusal import Refusal
from fishlab.words import Phrase, _, listed, ngettext, speaking, speech
from fishlab.words.content import translated
from translating import extracting
from translating.compiling import compile_catalog

POLISH = """
msgid ""
msgstr ""
"Language: pl\\n"
"Content-Type: text/plain; charset=utf-8\\n"

msgid "{count} fish"
msgid_plural "{count} fish"
msgstr[0] "jedna ryba"
msgstr[1] "{count} ryby"
msgstr[2] "{count} ryb"

msgid "{others} and {last}"
msgstr "{others} i {last}"

msgid "Hello, {name}."
msgstr "<b>{name}</b>, cześć."

#, fuzzy
msgid "Unsure"
msgstr "Niepewne"

msgctxt "cards.marine-heatwave.title"
msgid "TITLE"
msgstr "Fala upałów"
"""
REEF = load_edition(shipped_edition("living-reef"))


@pytest.fixture
def polish(tmp_path, monkeypatch):
    path = tmp_path / "pl.po"
    path.write_text(POLISH.replace("TITLE", REEF.cards["marine-heatwave"].title), "utf-8")
    compile_catalog(path)
    monkeypatch.setattr(speech, "CATALOGS", tmp_path)
    speech.catalog.cache_clear()
    yield path
    speech.catalog.cache_clear()


def test_plurals_and_lists_follow_the_language(polish):
    with speaking("pl"):
        counts = [ngettext("{count} fish", "{count} fish", count) for count in (1, 3, 5, 22)]
        assert listed(counts) == "jedna ryba, 3 ryby, 5 ryb i 22 ryby"
    assert listed("abc") == "a, b and c"


def test_a_missing_or_unsure_translation_is_shown_in_english(polish):
    with speaking("pl"):
        assert (_("Unsure"), _("Round {number}", number=2)) == ("Unsure", "Round 2")


def test_threads_keep_their_own_languages(polish):
    both_speaking = Barrier(2)

    def say(language):
        with speaking(language):
            both_speaking.wait()
            said = listed("ab")
            both_speaking.wait()
            return said

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(say, ["pl", "en"])) == ["a i b", "a and b"]


def test_a_refusal_from_another_process_is_read_in_the_readers_language(polish):
    refusal = pickle.loads(pickle.dumps(Refusal(Phrase("Hello, {name}.", name="{Ana}"))))
    assert str(refusal) == "Hello, {Ana}."
    with speaking("pl"):
        assert str(refusal) == "<b>{Ana}</b>, cześć."


def test_in_a_template_a_translation_and_its_details_stay_text(polish):
    greeting = templates.from_string('{{ _("Hello, {name}.", name=name) }}')
    with speaking("pl"):
        assert greeting.render(name="<i>") == "&lt;b&gt;&lt;i&gt;&lt;/b&gt;, cześć."
    assert greeting.render(name=Markup("<i>Ana</i>")) == "Hello, <i>Ana</i>."


def test_an_editions_text_is_translated_only_while_its_english_is_unchanged(polish):
    card = REEF.cards["marine-heatwave"]
    edited = replace(REEF, cards={"marine-heatwave": replace(card, title="Our hot summer")})
    with speaking("pl"):
        shown = translated(replace(REEF)).cards["marine-heatwave"]
        assert shown == replace(card, title="Fala upałów")
        assert translated(edited) == edited


@pytest.mark.parametrize(
    ("mistake", "named"),
    [
        ("{imię}", "{imię}"),
        ("{name.upper}", "{name.upper}"),
        ("{name:d}", "{name:d}"),
        ("{", "'}'"),
    ],
)
def test_a_translation_with_a_wrong_placeholder_stops_the_build(polish, mistake, named):
    polish.write_text(POLISH.replace("<b>{name}</b>", mistake), "utf-8")
    with pytest.raises(ValueError, match=r"pl\.po, line 16: ") as refused:
        compile_catalog(polish)
    assert named in str(refused.value)


def test_updating_a_catalog_keeps_translations_and_sets_aside_outdated_ones(tmp_path, monkeypatch):
    monkeypatch.setattr(extracting.paths, "PACKAGE", tmp_path)
    source, path = tmp_path / "page.html.j2", tmp_path / "catalogs" / "es.po"
    source.write_text('{{ _("Undo") }} {{ _("Start the game") }}')
    extracting.update_catalog(path)
    with path.open("rb") as file:
        catalog = read_po(file)
    catalog["Undo"].string, catalog["Start the game"].string = "Deshacer", "Empieza el juego"
    with path.open("wb") as file:
        write_po(file, catalog)
    source.write_text('{{ _("Undo") }} {{ _("Start the games") }}')
    extracting.update_catalog(path)
    compile_catalog(path)
    monkeypatch.setattr(speech, "CATALOGS", path.parent)
    with speaking("es"):
        assert (_("Undo"), _("Start the games")) == ("Deshacer", "Start the games")
    speech.catalog.cache_clear()


def test_a_sentence_is_gathered_however_deep_it_is_among_anothers_details(tmp_path, monkeypatch):
    monkeypatch.setattr(extracting.paths, "PACKAGE", tmp_path)
    (tmp_path / "told.py").write_text(
        '_("{a}, {b}", a=about([1], Phrase("Deep {n}"), n=f"{1:,}"), b=pgettext("throw", "rock"))'
    )
    gathered = {(message.context, message.id) for message in extracting.english()}
    assert gathered >= {(None, "{a}, {b}"), (None, "Deep {n}"), ("throw", "rock")}
