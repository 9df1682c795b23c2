"""Building the energy pyramid of one's own game."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fishlab.charts.pyramid import pyramid_chart
from fishlab.charts.svg import svg
from fishlab.classroom.records.marks import Mark
from fishlab.content.files import ContentError
from fishlab.learning.attempt import Attempt
from fishlab.learning.estimates import is_about, readings_of
from fishlab.learning.own_pyramid import Entry, OwnPyramid, Share, Total
from fishlab.pages.shared.feedback import Feedback, feedback_pages
from harness.food_web_lesson import write_web_lesson
from harness.student import UNIT, Student
from harness.unit_checks import played_by

SHARKS = UNIT["how-many-sharks"]


def building(lesson=SHARKS):
    student = Student(lesson).work_until("pyramid")
    return student, student.page.steps.attempt.steps["pyramid"]


def enter(student, task, typed):
    student.press("type-number", task, typed=typed)
    student.press("check-number", task)


@settings(max_examples=25, deadline=None)
@given(st.integers(0, 10**6))
def test_the_numbers_to_add_make_each_levels_bar(seed):
    pyramid = OwnPyramid(played_by("random", SHARKS, seed)[0])
    assert [one.exact for one in pyramid.totals] == [level.taken for level in pyramid.levels]


@pytest.mark.parametrize(
    ("typed", "exact"),
    [
        *((typed, 3609) for typed in ("3609", " 3,609 ", "3 609", "3.609", "3600", "4000")),
        *((typed, 12.46) for typed in ("12", "13", "10", "12.5", "12,5", "12.457", "12 %", "12.")),
    ],
)
def test_rounding_and_any_way_of_writing_a_number_are_accepted(typed, exact):
    assert any(is_about(one, exact) for one in readings_of(typed))


@pytest.mark.parametrize(("estimate", "exact"), [(2400, 3609), (20, 12.46), (0.12, 12.46), (9, 33)])
def test_a_slip_is_not_taken_for_rounding(estimate, exact):
    assert not is_about(estimate, exact)


@given(st.text(max_size=20) | st.text("0123456789,. %e-", max_size=20))
def test_whatever_is_typed_gives_finite_numbers_or_none(typed):
    assert all(0 <= one < 1e20 for one in readings_of(typed))


@pytest.mark.parametrize(
    ("task", "estimate", "hint"),
    [
        (Total("", [Entry("", 150), Entry("", 170), Entry("", 104)]), 320, "left out the 104"),
        (Total("", [Entry("", 150), Entry("", 170)]), 900, "too high"),
        (Share("", 424, 3609), 0.12, "multiply by 100"),
        (Share("", 424, 3609), 88, "did not get there"),
        (Share("", 424, 3609), 851, "the wrong way"),
        (Share("", 424, 3609), 3, "too low"),
    ],
)
def test_a_hint_names_the_slip(task, estimate, hint):
    assert hint in task.hint(estimate)


def test_a_bar_is_drawn_to_scale_only_once_it_is_worked_out():
    student, step = building()
    producers, fish, _sharks = (level.taken for level in step.pyramid.levels)
    enter(student, 0, producers)
    enter(student, 1, 5)
    assert re.findall(r"--share:([\d.]+)", student.html) == ["0", "0", "1.0"]
    assert "That is too low" in student.text
    enter(student, 1, round(fish, -1))
    drawn = float(re.findall(r"--share:([\d.]+)", student.html)[1])
    assert drawn == pytest.approx(fish / producers, abs=1e-4)
    assert "Fish: " + str(fish) in Student(SHARKS, kept=student.kept).text


def test_a_student_who_can_do_none_of_it_is_shown_how_and_sees_their_prediction():
    student, step = building()
    for task, one in enumerate(step.sums):
        assert 'data-action="show-me"' not in student.html
        enter(student, task, "<no idea>")
        student.press("show-me", task)
        assert one.working in student.text
    student.press("search-energy", 0)
    assert "Look somewhere else" in student.text
    assert 'data-chart="drawn-predict"' not in student.html
    student.press("show-me", 5)
    assert 'data-chart="drawn-predict"' in student.html
    student.look("pyramid")
    assert step.is_done


def test_a_repeated_click_does_not_reach_the_next_sum():
    student, step = building()
    for _ in range(2):
        student.act("show-me", 0, part="pyramid")
    student.act("search-energy", 2, part="pyramid")
    assert len(step.finished) == 1


def test_the_pyramid_can_be_attached_and_is_printed_with_the_feedback():
    student = Student(SHARKS).work_until("jar")
    student.press("go", "explain")
    student.press("attach", "explain:pyramid")
    attempt = Attempt(SHARKS, student.progress)
    page = feedback_pages([Feedback("Ana", attempt, Mark())])
    assert f">Sharks: {attempt.steps['pyramid'].pyramid.levels[2].taken}</text>" in page


def test_the_attached_pyramid_is_to_scale():
    pyramid = OwnPyramid(played_by("careful", SHARKS, 1)[0])
    outlines = re.findall(r'<polygon points="([\d.]+),\S+ ([\d.]+),', svg(pyramid_chart(pyramid)))
    widths = [float(right) - float(left) for left, right in outlines]
    taken = [level.taken for level in pyramid.levels]
    assert widths == pytest.approx([widths[0] * one / taken[0] for one in taken], abs=0.2)


def test_a_reef_with_no_sunlight_still_gives_a_pyramid(tmp_path):
    rules = "rules.web.sun = 0\nrules.first_cards = []\nrules.cards.bloom.copies = 0"
    lesson = write_web_lesson(tmp_path, rules, dict.fromkeys(("play", "pyramid", "hand-in"), ""))
    student = Student(lesson).work_until("hand-in")
    student.press("go", "pyramid")
    assert "0% passed on" in student.text


def test_a_pyramid_needs_a_game_before_it(tmp_path):
    with pytest.raises(ContentError, match="a game must come before “Build”"):
        Student(write_web_lesson(tmp_path, steps=dict.fromkeys(("pyramid", "hand-in"), "")))
