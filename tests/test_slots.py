"""The game's screens are put together from its mechanisms' templates."""

import re
from pathlib import Path

import pytest
from markupsafe import Markup

from fishlab.charts.curves import ledger
from fishlab.engine.happenings import EnergyChanged
from fishlab.game.history import History
from fishlab.pages import game, markup
from fishlab.pages.game.setup_form import SetupForm
from fishlab.words import speaking

GENERAL = sorted((Path(game.__file__).parent / "templates").glob("*.j2"))


def drawn(source, **values):
    return markup.templates.from_string(source).render(values)


@pytest.mark.parametrize("path", GENERAL, ids=lambda path: path.name)
def test_a_general_template_names_no_mechanism(path):
    named = r"mechanisms/|(?:edition|table|player)\.(?:reef|goals|bank|coral|markers|resources)\b"
    assert re.findall(named, path.read_text("utf-8")) == []


def test_a_cached_macro_is_drawn_once_in_each_language():
    said = []
    macro = markup.templates.globals["cached"](lambda number: said.append(number) or len(said))
    assert [macro(7), macro(7), macro(8)] == [1, 1, 2]
    with speaking("es"):
        assert macro(7) == 3
    assert macro(7) == 1


def test_a_cached_macro_does_not_take_text_for_markup():
    source = '{% from "pieces.svg.j2" import icon %}{{ icon("fish", label) }}'
    assert "<i>" in drawn(source, label=Markup("<i>"))
    assert "<i>" not in drawn(source, label="<i>")


def test_only_the_stars_of_a_sentence_are_bold():
    html = drawn('{{ _("*Buy* <{thing}>", thing=thing) }}', thing="*a* & b")
    assert html == "<b>Buy</b> &lt;*a* &amp; b&gt;"


def test_a_list_in_a_sentence_is_escaped_once():
    html = drawn('{{ _("{all}.", all=listed([_("a & b"), "<c> {}"])) }}')
    assert html == "a &amp; b and &lt;c&gt; {}."


def test_the_ledger_leaves_out_no_energy_of_a_cause_that_is_new_to_it():
    match = SetupForm().new_match(1)
    history = History(match.opening_table, [EnergyChanged(0, 3, "tides")])
    assert ledger(history, match.edition).rows == [["In: tides", 3, 0, 0, 0], ["Left", 3, 0, 0, 0]]
