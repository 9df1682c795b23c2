"""A sent lesson that is within the stated limits costs little, and can be finished."""

import re
import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fishlab.charts.quiz_graphs import quiz_chart
from fishlab.charts.svg import svg
from fishlab.content.glossary import glossary_in
from fishlab.content.graphs import Graph, GraphLine
from fishlab.lab.experiment import MAX_ROUNDS
from fishlab.learning.sent.file import sources_in
from fishlab.learning.sent.link import lesson_in, pack
from fishlab.learning.sent.source import lesson_from, source_of
from fishlab.pages.editor.preview import Preview
from fishlab.pages.editor.tables import with_value
from fishlab.pages.host import OUR_SERVER
from fishlab.pages.lesson.prose import safe_html
from fishlab.refusal import Refusal
from harness.student import FIRST, UNIT, Student
from tests.lesson_files import zip_of

OURS = source_of(UNIT[FIRST])


def test_a_paragraph_with_thousands_of_marks_is_shown_as_typed():
    """Matching them up takes time that grows with the square of their number."""
    crowded = "*a " * 1000 + "b" + " a*" * 1000
    assert safe_html(f"{crowded}\n\n*b*") == f"<p>{crowded}</p>\n<p><em>b</em></p>\n"
    assert safe_html("*a* " * 40 + "_" * 500).count("<em>") == 40


def test_a_reference_cannot_repeat_an_address_to_make_the_page_huge():
    markdown = f"[a]: https://sent.invalid/{'a' * 9000}\n\n" + "[a]\n\n" * 2000
    assert "href" in (html := safe_html(markdown))
    assert len(html) < 5 * len(markdown)


def sharing_an_edition(lessons):
    plan = 'number = 1\ntitle = "A"\nedition = "big"\nsteps = [{id = "play"}, {id = "hand-in"}]'
    edition = f'based_on = "food-web"\n#{str(lessons) * (100_000 // len(str(lessons)))}'
    plans = {f"data/lessons/{n}.toml": f"format = 2\n{plan}" for n in range(lessons)}
    return zip_of(plans | {"data/editions/big.toml": edition})


def test_an_edition_is_parsed_once_however_many_lessons_use_it(monkeypatch):
    parsed, loads = [], tomllib.loads
    monkeypatch.setattr(tomllib, "loads", lambda text: parsed.append(len(text)) or loads(text))
    assert len(sources_in(sharing_an_edition(9), "mine.zip")) == 9
    assert sum(size > 100_000 for size in parsed) == 1


def test_an_edition_counts_toward_the_limit_each_time_that_it_is_used():
    with pytest.raises(Refusal, match="1 MB of editions"):
        sources_in(sharing_an_edition(59), "mine.zip")


_WORDS = st.text("aAs -", min_size=1, max_size=5)


@given(st.lists(_WORDS.filter(lambda form: form[0].isalpha()), max_size=4), st.lists(_WORDS))
def test_the_glossary_finds_the_longest_term_that_ends_with_a_word(forms, words):
    forms, text = sorted({*map(str.lower, forms)}, key=len, reverse=True), "".join(words)
    expected = {}
    for used in re.finditer(rf"(?i)\b({'|'.join(forms)})s?\b", text) if forms else ():
        expected.setdefault(used[1].lower(), used[0])
    found = glossary_in({form: {"means": "A"} for form in forms}, "").terms_in(text)
    assert [(term.name, term.as_used) for term in found] == [*expected.items()]


def test_a_game_too_long_for_an_experiment_is_tested_as_far_as_one_goes():
    source = source_of(UNIT["can-a-reef-come-back"])
    token = pack(with_value(source, "plan.rules.end", {"rounds": 99}))
    student = Student(layout="one part", link={"edit": token})
    student.lesson = lesson_in(token)
    step = student.work_until("investigate").step("investigate")
    for question, choice in enumerate([0, 1, 0, 0]):
        student.press("answer", f"investigate:{question}:{choice}")
    student.press("run-test", "investigate")
    assert not student.notice
    assert step.experiment(step.running).rounds == MAX_ROUNDS


@pytest.mark.parametrize("many", [{"copies": 99}, {"dealt_in": [*range(1, 100)]}])
def test_a_deck_that_would_make_every_game_slow_is_refused(many):
    card = {"title": "A", "family": "heat", "effects": []} | many
    source = with_value(OURS, "plan.rules.cards", dict.fromkeys("abcd", card))
    with pytest.raises(Refusal, match="limit of 300 cards"):
        lesson_in(pack(source))


def test_naming_a_card_or_a_species_again_does_not_show_it_again():
    def size(times):
        named = {"study_cards": ["storm"] * times, "study_species": ["jeweled-blenny"] * times}
        preview = Preview(lesson_from(with_value(OURS, "plan", OURS.plan | named)), OUR_SERVER)
        preview.show("curves")
        return len(preview.render(whole=True).html)

    assert size(0) < size(1) == size(50)


def test_a_graph_of_the_smallest_numbers_can_be_drawn():
    line = GraphLine("A", (0, 1), (1e-323, 7e-323))
    assert "<polyline" in svg(quiz_chart(Graph("example", "A", "A", "A", "A", (line,))))
