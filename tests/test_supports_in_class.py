"""Supports on the class server, and what the teacher and the class are shown of them."""

import time

import pytest

from fishlab.classroom.batch.report import Batch
from fishlab.classroom.live.class_session import STUCK_AFTER_MINUTES, LiveClass
from fishlab.classroom.live.tables.game_table import WAIT_SECONDS
from fishlab.classroom.records.store import Store
from fishlab.learning import code
from fishlab.learning.supported_work import in_force, set_record
from fishlab.learning.supports import (
    FEWER_CHOICES,
    LARGER_TEXT,
    NO_PACING,
    SHORTER_GAME,
    SUPPORTS,
    as_setting,
)
from harness.classes import LESSON, QUESTIONS, code_of, form, parsed
from harness.student import UNIT
from harness.tables import join_by_word, look
from tests.supported import SupportedStudent, link_with, used
from tests.teacher import TABS, Teacher, join_class

PRE, POST = (LESSON.steps.index(step) + 1 for step in ("pre-quiz", "post-quiz"))


@pytest.fixture
def live(tmp_path):
    (live := LiveClass(Store(tmp_path))).assign("Period 3", LESSON)
    return live


@pytest.fixture
def wait(monkeypatch):
    def skip(seconds):
        now = time.time
        monkeypatch.setattr(time, "time", lambda: now() + seconds)

    return skip


def names_one(text):
    return [one.label for one in SUPPORTS.values() if one.label.lower() in text.lower()]


def test_the_class_keeps_a_students_supports_and_the_teacher_sees_whose_they_are(live, tmp_path):
    ana, ben = join_class(tmp_path, "Ana"), join_class(tmp_path, "Ben")
    join_class(tmp_path, "Ana", "second", ana.member, link=link_with(LARGER_TEXT, NO_PACING))
    ana = join_class(tmp_path, "Ana", "plain link", ana.member)
    assert (in_force(ana.progress), in_force(ben.progress)) == ([LARGER_TEXT, NO_PACING], [])
    teacher = Teacher(tmp_path, "http://127.0.0.1:1/")
    assert "larger text" not in teacher.html
    teacher.press("names")
    assert "Ana: larger text; no pacing." in teacher.text
    assert "Ben:" not in teacher.text


def test_no_pacing_lifts_the_pause_and_moving_on_but_reveals_nothing(live, tmp_path):
    live.pause(True)
    ana, ben = join_class(tmp_path, "Ana", link=link_with(NO_PACING)), join_class(tmp_path, "Ben")
    assert ("Paused" in ana.text, "Paused" in ben.text) == (False, True)
    ana.work_until("post-quiz")
    live.assign("Period 3", UNIT["four-ways-to-raise-young"])
    look([ana, ben])
    assert ("moved on" in ana.text, "moved on" in ben.text) == (False, True)
    ana.post_quiz()
    assert "when your teacher reveals them" in ana.text
    live.allow_make_up("Period 3", LESSON.id, is_allowed=False)
    assert "moved on" in look([ana])[0].text


def test_no_pacing_is_never_flagged_as_stuck(live, tmp_path, wait):
    join_class(tmp_path, "Ana", link=link_with(NO_PACING)), join_class(tmp_path, "Ben")
    wait(60 * STUCK_AFTER_MINUTES + 1)
    assert ", 1 may be stuck" in Teacher(tmp_path, "http://127.0.0.1:1/").text


@pytest.mark.parametrize("is_untimed", [True, False])
def test_a_table_plays_the_whole_game_and_waits_for_no_pacing(live, tmp_path, wait, is_untimed):
    link = link_with(SHORTER_GAME, *[NO_PACING] * is_untimed)
    ana, ben = join_class(tmp_path, "Ana", link=link), join_class(tmp_path, "Ben")
    for student in ana, ben:
        join_by_word(student.work_until("play"), "kelp")
    ben.press("start-table")
    assert "Round 1 of" in look([ana])[0].text
    assert not used(ana, SHORTER_GAME)
    ben.press("choose", ben.options[0])
    position = ben.options[0].partition(":")[0]
    wait(WAIT_SECONDS + 1)
    assert ("stop-waiting" in look([ben])[0].html) != is_untimed
    (teacher := Teacher(tmp_path, "http://127.0.0.1:1/")).press("tab", "tables")
    assert ("Keeping the table waiting" in teacher.text) != is_untimed
    ben.act("stop-waiting", position)
    assert bool(ben.notice) == is_untimed
    live.pause(True)
    assert "Paused" in look([ana])[0].text


def with_fewer(number, *steps, pre=QUESTIONS):
    progress = code.decode(code_of(number, pre=pre, post=QUESTIONS))
    set_record(progress, as_setting([FEWER_CHOICES]), [(FEWER_CHOICES, n) for n in steps])
    return code.encode(progress)


@pytest.fixture(scope="module")
def a_class():
    """Five without supports, one with all of them, and one who gained one after the first quiz."""
    everything = SupportedStudent(link={"class": "Period 3"} | link_with(*SUPPORTS))
    plain = [code_of(number, pre=0, post=QUESTIONS) for number in range(5)]
    return form([*plain, everything.work_until("hand-in").kept, with_fewer(5, POST)])


def test_the_teachers_own_views_say_what_each_support_affects(tmp_path, a_class):
    (teacher := Teacher(tmp_path)).upload("form.csv", a_class, "work")
    teacher.press("names")
    for tab, said in (
        ("summary", "2 students here had fewer choices. That affects quiz scores"),
        ("summary", "1 had them in one quiz only"),
        ("summary", "Without them, the average went from 0% to 100%."),
        ("questions", "(not shown to 2)"),
        ("writing", "1 student here had sentence starters"),
        ("games", "1 student here had a shorter game"),
        ("grades", "Supports: fewer choices (affects Second quiz)."),
        ("grades", "larger text; a shorter game (affects Play); no pacing."),
    ):
        teacher.press("tab", tab)
        assert said in teacher.text
    teacher.press("tab", "marking")
    seen = []
    for _ in range(7):
        seen.append("sentence starters (affects Explain)" in teacher.text)
        teacher.press("mark-move", 1)
    assert sum(seen) == 1


def test_nothing_that_the_class_may_see_names_a_support_or_shows_a_bots_moves(tmp_path, a_class):
    (teacher := Teacher(tmp_path)).upload("form.csv", a_class, "work")
    for tab in TABS:
        teacher.act("tab", tab)
        assert (names_one(teacher.html), "not shown to" in teacher.text) == ([], False), tab
    assert "include any students who had supports" in teacher.text
    teacher.act("tab", "replay")
    [alias] = (one.alias for one in teacher.page.selection.cohort.students if is_shorter(one))
    teacher.act("replay", f"{alias}/0")
    assert (teacher.notice, "A bot made" in teacher.text) == ("", False)
    teacher.press("names")
    assert "A bot made" in teacher.text
    for tab in "feedback", "list", "projector":
        teacher.act("tab", tab)
        assert not names_one(teacher.html)


def is_shorter(student):
    return SHORTER_GAME in in_force(student.attempt.progress)


def test_the_report_holds_back_a_small_count_and_the_csv_says_who(a_class):
    batch = Batch([("form.csv", a_class)])
    assert "One or more of these students had fewer choices" in batch.as_text()
    assert batch.as_json()["supports"][FEWER_CHOICES] is None
    header, *rows = parsed(batch.as_csv())
    assert sum(bool(row[header.index("supports")]) for row in rows) == 2


@pytest.mark.parametrize(("supported", "others", "count"), [(5, 5, 5), (5, 4, None), (0, 3, 0)])
def test_a_count_is_given_only_where_neither_group_is_small(supported, others, count):
    codes = [with_fewer(n, PRE, POST) for n in range(supported)]
    codes += [code_of(supported + n) for n in range(others)]
    assert Batch([("form.csv", form(codes))]).as_json()["supports"][FEWER_CHOICES] == count
