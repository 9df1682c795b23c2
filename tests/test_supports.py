"""Supports by link, as a student and their classmates meet them."""

import re
from itertools import combinations
from pathlib import Path

import msgspec
import pytest

from fishlab.content.quizzes import Choice
from fishlab.game.match import Match
from fishlab.game.shorter import play_first_half
from fishlab.learning import code, games
from fishlab.learning.attempt import Attempt
from fishlab.learning.catalogue import Catalogue, lesson_for
from fishlab.learning.class_link import query_of
from fishlab.learning.fewer_choices import left_out
from fishlab.learning.supported_work import in_force
from fishlab.learning.supports import (
    FEWER_CHOICES,
    LARGER_TEXT,
    LINK_KEY,
    NO_PACING,
    SHORTER_GAME,
    STARTERS,
    SUPPORTS,
    as_setting,
    supports_in,
)
from fishlab.refusal import Refusal
from harness.student import FIRST, LAYOUTS, UNIT
from tests.supported import SupportedStudent as Student
from tests.supported import link_with, used

SAMPLES = Path(__file__).parent / "samples"
LARGER = "data-larger"


def test_every_set_of_supports_has_a_setting_that_spells_nothing():
    for count in range(1, len(SUPPORTS) + 1):
        for ids in combinations(SUPPORTS, count):
            assert supports_in(as_setting(ids)) == list(ids)
            assert re.fullmatch(r"#v=1[01][0-9a-f]", query_of(link_with(*ids)))
    assert (as_setting([]), supports_in("")) == ("", [])


@pytest.mark.parametrize("setting", ["1", "11", "11f0", "21f", "120", "1zz", "١١١", "<b>"])
def test_a_damaged_setting_is_named_and_the_lesson_still_opens(setting):
    with pytest.raises(Refusal, match="damaged"):
        supports_in(setting)
    student = Student(link={LINK_KEY: setting})
    assert "damaged" in student.notice
    assert not student.work_until("pre-quiz").progress.supports


def test_a_stored_link_and_code_still_open():
    setting, text = (SAMPLES / "supports-v1.txt").read_text().split()
    progress = code.decode(text)
    assert supports_in(setting) == in_force(progress) == list(SUPPORTS)
    attempt = Attempt(lesson_for(progress, UNIT[FIRST]), progress)
    assert [step.id for step in attempt.steps.values() if STARTERS in step.supports_used] == [
        "explain"
    ]
    [(match, seat)] = attempt.games
    theirs = [move for move, step in enumerate(match.steps) if step.seat == seat]
    assert match.stood_in == set(theirs[: match.edition.end.rounds // 2])


def test_a_code_without_supports_is_no_longer_than_before_there_were_any():
    text = code.find((SAMPLES / "reworded-code-v5.txt").read_text())[0]
    assert len(code.encode(code.decode(text))) <= len(text)


@pytest.mark.parametrize(("count", "shown"), [(2, 2), (3, 2), (4, 3), (5, 3), (6, 3)])
def test_only_wrong_choices_are_left_out(count, shown):
    for key in range(count):
        choices = [Choice(text=str(n), right=n == key) for n in range(count)]
        for question in range(8):
            hidden = set(left_out(choices, question))
            assert (key in hidden, count - len(hidden)) == (False, shown)


def test_both_quizzes_have_the_same_fewer_choices_under_their_true_places():
    student = Student(link=link_with(FEWER_CHOICES)).work_until("pre-quiz")
    before, questions = student.offered("pre-quiz"), student.lesson.quiz.questions
    for question, places in zip(questions, before, strict=True):
        assert (question.key in places, len(places)) == (True, min(3, len(question.choices) - 1))
        shown = [n for n, one in enumerate(question.choices) if one.text in student.text]
        assert set(places) <= set(shown)
    assert student.work_until("post-quiz").offered("post-quiz") == before
    student.work_until("hand-in")
    assert student.answers["post-quiz"].choices == [one.key for one in questions]
    assert used(student, FEWER_CHOICES) >= {"pre-quiz", "post-quiz"}


def test_other_checked_questions_have_fewer_choices_too():
    lesson = UNIT["is-the-game-fair"]
    step = next(one for one in lesson.step_plans if one.ask)
    student = Student(lesson, link=link_with(FEWER_CHOICES)).work_until(step.id)
    for reading, places in zip(step.ask, student.offered(step.id), strict=True):
        assert len(places) == max(2, len(reading.choices) - 1)
        assert any(reading.choices[n].right for n in places)


@pytest.mark.parametrize("lesson", [FIRST, "reef-under-pressure"])
def test_questions_about_their_graphs_lose_only_choices_that_do_not_fit(lesson):
    student = Student(lesson, link=link_with(FEWER_CHOICES)).work_until("curves")
    step, offered = student.step("curves"), student.offered("curves")
    for asked, places in zip(step.asked, offered, strict=True):
        choices, fitting = asked.choices(step.lesson.edition), asked.answers(*step.game_shown)
        assert set(fitting) <= {choices[n] for n in places}
        assert len(places) == min(len(choices), max(len(fitting) + 1, min(3, len(choices) - 1), 2))
    assert sum(map(len, offered)) < sum(step.choice_counts)
    assert Student(lesson, storage=student.storage, tab=student.tab).offered("curves") == offered
    student.curves()
    assert student.offered("curves") == offered


def test_a_choice_made_before_the_link_came_stays_on_show():
    plain = Student().work_until("pre-quiz")
    [hidden] = left_out(plain.lesson.quiz.questions[0].choices, 0)
    plain.press("answer", f"pre-quiz:0:{hidden}")
    student = Student(link=link_with(FEWER_CHOICES))
    student.press("paste", typed=plain.kept)
    assert hidden in student.offered("pre-quiz")[0]
    assert not used(student, FEWER_CHOICES)


def test_supports_gained_partway_affect_only_what_was_done_with_them():
    plain = Student().work_until("post-quiz")
    student = Student(link=link_with(*SUPPORTS), storage=plain.storage, is_return=False)
    student.press("resume", plain.progress.alias)
    student.work_until("hand-in")
    assert [used(student, one) for one in (FEWER_CHOICES, STARTERS, SHORTER_GAME)] == [
        {"post-quiz"},
        set(),
        set(),
    ]
    student.press("go", "explain")
    assert "You could start" in student.text
    student.press("write", "explain:0", typed="My answer is that it needs sun")
    assert used(student, STARTERS) == {"explain"}


def test_a_later_link_replaces_the_supports_and_the_record_stays():
    first = Student(link=link_with(FEWER_CHOICES, LARGER_TEXT)).work_until("post-quiz")
    later = Student(link={LINK_KEY: "100"}, storage=first.storage, is_return=False)
    later.press("resume", first.progress.alias)
    first.send(type="poll")
    for tab in first, later:
        assert (in_force(tab.progress), LARGER in tab.html) == ([], False)
        assert "pre-quiz" in used(tab, FEWER_CHOICES)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_supports_follow_the_work_to_the_plain_link_and_to_another_device(layout):
    student = Student(layout=layout, link=link_with(LARGER_TEXT))
    assert LARGER in student.html
    student.work_until("pre-quiz")
    here, elsewhere = Student(layout=layout, storage=student.storage), Student(layout=layout)
    assert LARGER not in here.html + elsewhere.html
    here.press("resume", student.progress.alias)
    elsewhere.press("paste", typed=student.kept)
    assert (LARGER in here.html, LARGER in elsewhere.html) == (True, True)


def test_an_older_code_without_supports_does_not_take_them_away():
    plain = Student().work_until("pre-quiz")
    student = Student(link=link_with(FEWER_CHOICES))
    student.press("paste", typed=plain.kept)
    student.pre_quiz()
    # On the first device they finish that quiz with every choice, and go further.
    student.press("paste", typed=plain.work_until("play").kept)
    assert (in_force(student.progress), used(student, FEWER_CHOICES)) == ([FEWER_CHOICES], set())


def test_a_classmate_at_the_same_browser_sees_no_sign_of_them():
    def welcome_after(**link):
        student = Student(**link).work_until("play")
        classmate = Student(storage=student.storage, kept=student.kept, is_return=False)
        html = classmate.html.replace(student.progress.alias, "Someone")
        assert not classmate.work_until("pre-quiz").progress.supports
        return html

    assert welcome_after(link=link_with(*SUPPORTS)) == welcome_after()


def test_the_next_student_at_a_supported_link_gets_none():
    student = Student(link=link_with(*SUPPORTS))
    assert f"{LINK_KEY}=" not in "".join(re.findall(r'href="[^"]*"', student.html))
    student.work_until("pre-quiz").press("leave")
    assert LARGER not in student.html
    student.press("begin")
    assert not student.progress.supports


def test_going_back_to_a_supported_link_does_not_give_it_to_whoever_is_working():
    classmate = Student().work_until("pre-quiz")
    back = Student(link=link_with(LARGER_TEXT), storage=classmate.storage, tab=classmate.tab)
    assert "Is this you?" in back.text
    assert not code.decode(back.stored[classmate.progress.alias]).supports


def test_no_screen_names_a_support():
    student = Student(link=link_with(*SUPPORTS))
    for step in student.lesson.steps:
        text = student.work_until(step).text.lower()
        assert not [one for one in SUPPORTS.values() if one.label.lower() in text]


def test_a_game_that_would_be_over_by_halfway_is_still_theirs_to_finish():
    lesson = Catalogue().lesson(FIRST, revision=1).under("")
    end = msgspec.structs.replace(lesson.edition.end, rounds=200)
    start = games.new_match(lesson, 3, games.playable_species(lesson)[:1])
    (
        match := Match(start.setup, edition=msgspec.structs.replace(start.edition, end=end))
    ).play_bots()
    play_first_half(match, Match.play_bots)
    assert (match.state.decision.seat, match.state.table.round > 1) == (match.humans[0], True)
    assert match.fair_undo_point() is None


def test_a_game_with_a_partner_is_whole_and_is_not_counted_as_shorter():
    student = Student(link=link_with(SHORTER_GAME)).work_until("play")
    student.press("deal")
    while not used(student, SHORTER_GAME):
        student.press("choose", student.options[-1])
    student.press("ask-to-leave-game", "true")
    student.press("leave-game")
    mine, partner, *_ = games.playable_species(student.lesson)
    student.press("pick", mine)
    student.press("partner", partner)
    student.press("deal")
    assert "Round 1 of" in student.text
    assert (student.answers["play"].stood_in, used(student, SHORTER_GAME)) == ({}, set())


@pytest.mark.parametrize(("supports", "waits"), [([NO_PACING], True), ([STARTERS], False)])
def test_with_no_pacing_a_round_stays_until_they_go_on(supports, waits):
    student = Student(link=link_with(*supports), layout="one part", is_paced=True)
    student.work_until("play").press("deal")
    student.press("choose", student.options[0])
    assert (student.frame["poll_ms"] is None, student.options) == (waits, [])
    student.press("skip")
    assert student.options
