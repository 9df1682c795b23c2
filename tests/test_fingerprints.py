"""Which edits leave a quiz the same quiz, and which make another."""

import re
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from fishlab.classroom.batch.report import Batch
from fishlab.content.fingerprints import by_words, outline
from fishlab.learning import code
from fishlab.learning.catalogue import Catalogue, is_ours
from harness.classes import form
from harness.student import FIRST, Student
from tests.later_release import edit
from tests.support import SAMPLES

QUIZ = """
[[questions]]
id = "acid"
goal = "threats"
text = "Which water is more likely to harm a corral?"
choices = [
    { id = "low", text = "pH < 7.8", right = true },
    { id = "high", text = "Water that is not sour" },
]
"""
WITHOUT_IDS = re.sub(r'id = "\w+",?', "", QUIZ)
OTHER_MEANINGS = [
    ("<", ">"),
    ("7.8", "7.9"),
    (" not ", " "),
    (" not ", " now "),
    ("more likely", "less likely"),
    (", right = true },\n    { ", " },\n    { right = true, "),
    ("},\n]", '},\n{ text = "Neither" }]'),
]


@pytest.fixture
def quiz(tmp_path):
    (path := tmp_path / f"data/quizzes/{FIRST}.toml").parent.mkdir(parents=True)
    return path


def a_code(quiz):
    return Student(folder=quiz.parents[2]).work_until("predict").kept


def groups(quiz, *codes):
    """How many students are in each group that is pooled."""
    batch = Batch([("form.csv", form(codes))], quiz.parents[2])
    return sorted(len(cohort.students) for cohort in batch.cohorts)


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        (QUIZ, "corral", "coral"),
        (QUIZ, "Water that", "Wtaer, that"),
        (QUIZ, 'text = "Water that is not sour"', 'text = "Mild", was = "Water that is not sour"'),
        (
            WITHOUT_IDS,
            'text = "Water that is not sour"',
            'text = "Mild", was = "Water that is not sour"',
        ),
    ],
)
def test_a_mended_typo_orphans_no_code(quiz, text, old, new):
    quiz.write_text(text, "utf-8")
    before = a_code(quiz)
    edit(quiz, old, new)
    assert groups(quiz, before, a_code(quiz)) == [2]
    assert Student(folder=quiz.parents[2], kept=before).kept == before


@pytest.mark.parametrize("text", [QUIZ, WITHOUT_IDS], ids=["ids", "no ids"])
@pytest.mark.parametrize(("old", "new"), OTHER_MEANINGS)
def test_another_meaning_is_never_pooled_with_the_old(quiz, text, old, new):
    quiz.write_text(text, "utf-8")
    before = a_code(quiz)
    edit(quiz, old, new)
    assert groups(quiz, before, a_code(quiz)) == [1]


def test_a_new_id_makes_another_question(quiz):
    quiz.write_text(QUIZ, "utf-8")
    before = a_code(quiz)
    edit(quiz, '"acid"', '"acid-2"')
    assert groups(quiz, before, a_code(quiz)) == [1]


@pytest.mark.parametrize("text", [QUIZ, WITHOUT_IDS], ids=["ids", "no ids"])
def test_a_released_code_that_was_blind_to_signs_opens_but_is_kept_apart(quiz, text):
    quiz.write_text(text, "utf-8")
    progress = code.decode(a_code(quiz))
    asked = [
        ["Which water is more likely to harm a corral?", ["pH 7 8", "Water that is not sour"], 0]
    ]
    progress.quiz_version = replace(progress.quiz_version, fingerprint=by_words([asked, []]))
    assert groups(quiz, code.encode(progress), a_code(quiz)) == [1, 1]


def test_a_copy_of_our_quiz_with_ids_is_ours_even_with_a_slip_in_it(tmp_path):
    shutil.copytree(SAMPLES / "content-v1-steps", folder := tmp_path / "content")
    assert is_ours(Catalogue(folder).lesson(FIRST))
    edit(folder / f"data/quizzes/{FIRST}.toml", "a hard stem", "a hard stemm")
    assert is_ours(Catalogue(folder).lesson(FIRST))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (QUIZ * 2, "question 2: an earlier question has the id 'acid'"),
        (QUIZ.replace('"high"', '"low"'), "question 1: two choices have the id 'low'"),
        (QUIZ.replace('"acid"', '"Acid rain"'), "question 1.id: use lower-case letters"),
    ],
)
def test_a_mistake_in_an_id_is_named(quiz, text, message):
    quiz.write_text(text, "utf-8")
    with pytest.raises(ValueError, match=message):
        Catalogue(quiz.parents[2]).lesson(FIRST)


@given(words=st.lists(st.text("abcdef", min_size=1), min_size=1), slip=st.text("abcdef"))
def test_an_outline_ignores_spelling_and_notices_a_word_more(words, slip):
    text = " ".join(words)
    assert outline(text + slip) == outline(text) != outline(f"{text} a")
