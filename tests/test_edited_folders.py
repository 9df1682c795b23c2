"""What students and their teacher are shown once a copy of one of our lessons is edited."""

import pytest

from fishlab.content.copies import copy_lessons
from harness.classes import form
from harness.student import FIRST, UNIT, Student
from tests.later_release import edit
from tests.teacher import Teacher

PLAN, QUIZ = f"data/lessons/{FIRST}.toml", f"data/quizzes/{FIRST}.toml"
OURS = UNIT[FIRST].quiz.questions[0].text


@pytest.fixture
def folder(tmp_path):
    list(copy_lessons(tmp_path / "mine"))
    return tmp_path / "mine"


@pytest.mark.parametrize("begun_with", [OURS, "How does coral eat?"])
def test_a_rewording_reaches_work_in_progress_though_the_revision_was_raised(folder, begun_with):
    edit(folder / QUIZ, OURS, begun_with)
    begun = Student(FIRST, folder).work_until("predict").kept
    edit(folder / QUIZ, begun_with, "What feeds a coral?")
    edit(folder / PLAN, f"\nrevision = {UNIT[FIRST].plan.revision}", "\nrevision = 50")
    (student := Student(FIRST, folder)).act("paste", begun)
    assert "What feeds a coral?" in student.work_until("post-quiz").text


def test_the_dashboard_says_where_the_other_wording_is_while_it_is_apart(folder, tmp_path):
    edit(folder / QUIZ, OURS, "What feeds a coral?")
    codes = [Student(FIRST, one).work_until("predict").kept for one in (None, folder)]
    (teacher := Teacher(tmp_path, content=folder)).upload("form.csv", form(codes), "work")
    teacher.act("tab", "summary")
    assert "Choose their group under Lesson" in teacher.text
    teacher.press("count-together")
    assert "under Lesson" not in teacher.text
