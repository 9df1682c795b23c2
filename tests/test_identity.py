"""Which edits leave a lesson the same lesson, and which make another."""

import pytest
from msgspec import defstruct, structs

from fishlab.content.copies import copy_lessons
from fishlab.content.identity import numbers_of
from fishlab.engine.edition import End
from fishlab.learning.catalogue import Catalogue, is_ours
from fishlab.words import speaking
from harness.student import FIRST, UNIT
from tests.later_release import edit
from tests.own_lesson import QUESTION, Folder
from tests.support import SAMPLES


@pytest.fixture(params=[True, False], ids=["ids", "no ids"])
def mine(request, tmp_path):
    return Folder.written(tmp_path, has_ids=request.param)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (QUESTION, "Name the water in which 3 corals would not thrive."),
        ("reef with", "reef without"),
        ("more likely", "most likely"),
        ("pH < 7.8", "pH > 7.8"),
        ("Clear water", "水"),
        ("What lives in our bay?", "List five animals."),
        ("What did dredging do?", "why"),
        ('up = "Fish"', 'up = "Adults"'),
    ],
)
def test_work_carries_on_after_a_rewording_and_is_shown_apart(mine, old, new):
    before, begun = mine.code(), mine.student().work_until("play")
    mine.edit(old, new)
    again = mine.student(kept=begun.kept)
    assert (again.notice, again.answers) == ("", begun.answers)
    assert again.work_until("hand-in").progress.alias == begun.progress.alias
    assert mine.groups(before, after := mine.code()) == [1, 1]
    assert mine.groups(before, after, count_together=True) == [2]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("The bay's water", "The\u00a0bay’s \\n water "),
        ("pH < 7.8", "pH<7.8"),
        ('title = "Dredging"', 'title = "Digging"\nscience = "Mud settles."\npicture = "sewage"'),
        ('name = "Bay"', 'name = "Cove"\nspecies.fang-blenny.fact = "It bites."'),
        ("rules.end.rounds = 1", 'rules = { end.rounds = 1, cards.dredging.title = "Mud" }'),
        ('goal = "threats"', 'goal = "climate"\nexplanation = "Acid dissolves skeletons."'),
        ("written =", "revision = 7\nwritten ="),
    ],
)
def test_an_edit_that_leaves_the_questions_alone_changes_nothing(mine, old, new):
    if "species" in new:
        new = new.replace("fang-blenny", next(iter(mine.lesson.edition.species)))
    before = mine.code("play")
    mine.edit(old, new)
    assert mine.groups(before, mine.code("play")) == [2]


def assert_is_another_lesson(mine, before):
    assert "version of the" in mine.student(kept=before).notice
    batch = mine.batch(before, mine.code("pre-quiz"), count_together=True)
    assert (len(batch.receipt.accepted), batch.needs_content) == (1, True)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"Year 1" }, {', '"Year 1" }, { text = "Never" }, {'),
        ('text = "Clear water" },', 'text = "Clear water" }, { text = "Mud" },'),
        ('"What lives in our bay?"', '"What lives in our bay?", "Why?"'),
        ("38, 40", "38, 41"),
        ("amount = -2", "amount = -3"),
        ('on = "bank"', 'on = "hand"'),
        ("rounds = 1", "rounds = 2"),
        ("number = 6", 'number = 6\nopponents = ["random"]'),
        ('{ id = "play" },', ""),
    ],
)
def test_other_choices_steps_or_numbers_make_another_lesson(mine, old, new):
    before = mine.code("play")
    mine.edit(old, new)
    assert_is_another_lesson(mine, before)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ('"pH < 7.8", right = true', '"Clear water"'),
        ('"pH < 7.8"', '"Clear water"'),
        ('"The bay\'s water"', '"Clear water"'),
        (QUESTION, "When did the gobies stop growing?"),
    ],
    ids=["the key", "the right text", "two wrong choices", "two questions"],
)
def test_reordering_makes_another_lesson(mine, one, other):
    before = mine.code("play")
    mine.swap(one, other)
    assert_is_another_lesson(mine, before)


def test_a_key_that_is_moved_under_new_words_makes_another_lesson(mine):
    before = mine.code("play")
    mine.edit('"pH < 7.8", right = true', '"Cold water"')
    mine.edit('"Clear water"', '"Sour water", right = true')
    assert_is_another_lesson(mine, before)


@pytest.mark.parametrize("old", ['"acid"', '"mild"'])
def test_a_new_id_makes_another_lesson(tmp_path, old):
    before = (mine := Folder.written(tmp_path)).code("play")
    mine.edit(old, '"new"')
    assert_is_another_lesson(mine, before)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"growth"', '"acid"', "question 2: an earlier question has the id 'acid'"),
        ('"mild"', '"low"', "question 1: two choices have the id 'low'"),
        ('"acid"', '"Acid rain"', "question 1.id: use lowercase letters"),
    ],
)
def test_a_mistake_in_an_id_is_named(tmp_path, old, new, message):
    (mine := Folder.written(tmp_path)).edit(old, new)
    with pytest.raises(ValueError, match=message):
        mine.student()


@pytest.mark.parametrize("folder", ["content-v1-steps", "lessons-v1"])
def test_a_released_copy_of_our_quiz_is_ours_with_or_without_ids(folder):
    name = FIRST if folder == "content-v1-steps" else "reef-under-pressure"
    assert is_ours(Catalogue(SAMPLES / folder).lesson(name))


def test_a_language_or_a_house_rule_changes_no_lesson():
    with speaking("es"):
        other = Catalogue().lesson(FIRST).under("rounds:1")
        assert (other.key, other.wording) == (UNIT[FIRST].key, UNIT[FIRST].wording)


def test_a_field_that_a_later_release_adds_counts_only_once_it_is_set():
    later, end = defstruct("End", [("tide", int, 3)], bases=(End,)), UNIT[FIRST].edition.end
    assert numbers_of(later(**structs.asdict(end))) == numbers_of(end)
    assert numbers_of(later(**structs.asdict(end), tide=0)) != numbers_of(end)


@pytest.mark.parametrize(("typed", "is_same"), [('"8"', True), ("8.0", True), ("9", False)])
def test_a_steps_number_counts_by_its_value_however_it_is_typed(tmp_path, typed, is_same):
    list(copy_lessons(tmp_path))
    edit(tmp_path / "data/lessons/village-catch.toml", "need = 8", f"need = {typed}")
    assert (Catalogue(tmp_path).lesson("village-catch").key == UNIT["village-catch"].key) == is_same
