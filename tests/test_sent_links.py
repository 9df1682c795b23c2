"""A lesson in a link: what it holds, that it lasts, and that nothing in it is trusted."""

import json
import zlib
from base64 import urlsafe_b64encode
from pathlib import Path
from random import Random
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from fishlab.learning.catalogue import Catalogue, released
from fishlab.learning.sent.changes import changed, changes_between
from fishlab.learning.sent.link import MAX_UNPACKED_BYTES, lesson_in, pack, token_in, unpack
from fishlab.learning.sent.packing import squeezed
from fishlab.learning.sent.source import lesson_from, source_of
from fishlab.pages.editor.tables import with_value
from fishlab.pages.lesson.prose import safe_html
from fishlab.refusal import Refusal
from harness.odd_links import HOSTILE, dangers_in, odd_markdown, outcome
from harness.student import FIRST, UNIT, Student
from tests.later_release import edit, installed, make_next_release

OURS = source_of(UNIT[FIRST])
SAMPLE = (Path(__file__).parent / "samples/edit-v1.txt").read_text().strip()
PICTURE = "data:image/png;base64," + "A" * 100_000
REWORDED = pack(with_value(OURS, "quiz.questions.0.text", "Which list levels off?"))

_KEYS = st.sampled_from(["id", "a", "b"])
_TABLES = st.dictionaries(
    _KEYS,
    st.recursive(
        st.integers(0, 3) | st.sampled_from("xyz"),
        lambda inner: st.lists(inner, max_size=5) | st.dictionaries(_KEYS, inner),
    ),
)


@given(_TABLES, _TABLES)
def test_changes_turn_one_table_into_the_other(ours, theirs):
    assert changed(ours, json.loads(json.dumps(changes_between(ours, theirs)))) == theirs


@pytest.mark.parametrize("name", UNIT)
def test_every_revision_of_ours_comes_through_as_the_same_lesson(name):
    for ours in released(name):
        source = with_value(source_of(ours), "plan.title", "Mine")
        sent = lesson_in(pack(source))
        assert (sent.key, sent.wording, source_of(sent)) == (ours.key, ours.wording, source)
    assert pack(source_of(UNIT[name])) == ""


def check_sample():
    lesson = lesson_in(SAMPLE)
    assert lesson.quiz.questions[0].text == "Which list grows quickly and then stops growing?"
    assert (lesson.edition.end.rounds, "predict" in lesson.steps) == (9, False)
    assert lesson.identity == "53d86fd6-1a9dd43f"
    [prose] = lesson.notebook.prose["idea"]
    assert prose.index("Kimbe Bay?") < prose.index("Galveston Bay") < prose.index("Go deeper")
    return prose


def test_a_link_of_version_1_opens():
    check_sample()


def test_a_link_opens_after_we_revise_the_lesson(tmp_path):
    before = check_sample()
    with installed(make_next_release(tmp_path)):
        assert Catalogue().lesson(FIRST).plan.revision > unpack(SAMPLE).revision
        assert check_sample() == before


def test_a_link_opens_after_we_reword_the_revision_that_it_was_made_from(tmp_path):
    kept = make_next_release(tmp_path) / f"data/superseded/{OURS.revision}"
    edit(notebook := kept / f"{FIRST}.ipynb", "The arrows in", r"A new paragraph.\n\nThe arrows in")
    edit(notebook, "Whichever need", "The need that")
    edit(kept / f"data/quizzes/{FIRST}.toml", "Each list counts", "Every list counts")
    with installed(tmp_path):
        prose = check_sample()
    assert prose.index("The arrows in") < prose.index("The need that") < prose.index("Kimbe Bay?")


@pytest.mark.parametrize(
    "pasted",
    [
        "{}",
        "  https://school.example/reef/lesson/what-a-reef-needs/?class=P3#edit={}&form=x \n",
        "Here it is: <https://school.example/#form=x&amp;edit={}>.",
        "https://school.example/#edit={} thanks",
        "https://binder.example/v2?urlpath=" + quote("voila/render/a.ipynb#edit=") + "{}",
    ],
)
def test_a_link_is_found_as_people_paste_it(pasted):
    broken = f"{REWORDED[:50]}\r\n{REWORDED[50:]}"
    for token in REWORDED, broken:
        assert unpack(token_in(pasted.format(token))) == unpack(REWORDED)


def test_no_cut_or_changed_link_opens_as_another_lesson():
    for place in range(len(FIRST) + 3, len(REWORDED) - 1):
        other = "B" if REWORDED[place] == "A" else "A"
        for token in REWORDED[:place], REWORDED[:place] + other + REWORDED[place + 1 :]:
            try:
                assert unpack(token) == unpack(REWORDED)
            except Refusal as refusal:
                said = str(refusal)
    assert "damaged" in said


def raw_token(content):
    return f"{FIRST}.1.{urlsafe_b64encode(zlib.compress(content)).decode()}"


def token_with(**changes):
    return f"{FIRST}.1.{squeezed([FIRST, OURS.revision, changes])}"


REFUSED = {
    "a bomb": (raw_token(b" " * 50 * MAX_UNPACKED_BYTES), "over the limit of 1100 KB"),
    "nested": (raw_token(b"[" * 100_000), "nested over 40"),
    "an address as its page": ("a?b#" + REWORDED, "damaged"),
    "a later format": (REWORDED.replace(".1.", ".2."), "newer fishlab"),
    "a later revision": (f"{FIRST}.1.{squeezed([FIRST, 99, {}])}", "newer fishlab"),
    "a path as its id": (f"{FIRST}.1.{squeezed(['../a', 0, {}])}", "id"),
    "a path as its edition": (token_with(plan={"edition": "/etc/hosts"}), "does not have"),
    "long prose": (token_with(prose={"idea": [["a" * 20_001]]}), "20,000 characters"),
    "much text": (token_with(glossary={"a": {"means": "a" * 300_000}}), "200 KB"),
    "a picture shown again and again": (
        token_with(prose={"idea": [["![a](attachment:a)" * 9]]}, pictures={"a": PICTURE}),
        "600 KB in all",
    ),
    "a remote picture": (
        token_with(prose={"idea": [["![](attachment:a)"]]}, pictures={"a": "//sent.invalid"}),
        "missing or damaged",
    ),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_student_is_told_why_a_link_does_not_open_and_is_not_given_ours(name):
    token, said = REFUSED[name]
    student = Student(link={"edit": token})
    assert said in student.text
    assert 'data-action="begin"' not in student.html
    student.act("begin")
    assert student.kept is None


def test_a_link_cannot_repeat_our_text_to_make_itself_huge():
    [mark, *_] = changes_between(OURS.prose["idea"], OURS.prose["idea"])
    assert (
        unpack(token_with(prose={"idea": [mark] * 50_000})).prose["idea"] == OURS.prose["idea"][:1]
    )


@pytest.mark.parametrize("first", range(0, 400, 100))
def test_an_odd_link_is_refused_or_opens_harmlessly(first):
    assert {*map(outcome, range(first, first + 100))} == {"refused", "opened"}


def test_no_markdown_runs_or_fetches_anything_or_breaks_out_of_its_box():
    for markdown in *HOSTILE, *(odd_markdown(Random(seed))[:600] for seed in range(300)):
        assert not dangers_in(html := safe_html(markdown)), markdown
        assert html.count("<details>") == html.count("</details>")
    assert "&lt;script&gt;" in safe_html(HOSTILE[1])


def test_the_check_for_dangers_finds_them():
    assert all(map(dangers_in, [*HOSTILE[:2], HOSTILE[3], '<a href="javascript:a">']))


@pytest.mark.parametrize("name", UNIT)
def test_our_own_prose_needs_no_html(name):
    for [markdown] in lesson_from(source_of(UNIT[name])).notebook.prose.values():
        assert "&lt;" not in (html := safe_html(markdown))
        assert html.count("<summary>") == markdown.count("<summary>")


@pytest.mark.parametrize("layout", ["voila", "jupyterlab", "one part"])
def test_work_in_a_sent_lesson_survives_a_reload(layout):
    steps = [one for one in OURS.plan["steps"] if one["id"] != "pre-quiz"]
    link = {"edit": pack(with_value(OURS, "plan.steps", steps))}
    student = Student(layout=layout, link=link)
    student.lesson = lesson_in(link["edit"])
    student.work_until("play")
    again = Student(layout=layout, link=link, tab=student.tab, storage=student.storage)
    assert "Step 3 of 8: Play" in again.text
    assert again.progress.edit == student.lesson.edit
    plain = Student(layout=layout, storage=student.storage, is_return=False)
    assert "Open the link or file that you started from" in plain.text


def test_a_student_who_comes_back_without_the_link_is_told_so():
    (student := Student(link={"edit": REWORDED})).press("begin")
    plain = Student(storage=student.storage, is_return=False)
    plain.press("resume", student.progress.alias)
    assert "open their link or file again" in plain.text


def test_a_teachers_lesson_with_its_own_id_opens_on_one_of_our_pages():
    own = replace(with_value(OURS, "plan.title", "Rock pools"), id="rock-pools", revision=0)
    (student := Student(link={"edit": pack(own)})).press("begin")
    assert student.progress.lesson == "rock-pools"
    assert "Started another version" not in Student(storage=student.storage).text
