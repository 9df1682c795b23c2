"""Two wordings of one lesson, on the dashboard."""

import pytest

from harness.classes import form, parsed
from tests.own_lesson import QUESTION, Folder
from tests.teacher import Teacher

NEW = "Which water would hurt a reef?"


@pytest.fixture
def teacher(tmp_path):
    folder = Folder.written(tmp_path / "content")
    for count in 2, 1:
        teacher = Teacher(tmp_path / "data", content=folder.path)
        teacher.act("paste-codes", "\n".join(folder.code() for _ in range(count)))
        folder.edit(*((QUESTION, NEW) if count == 2 else (NEW, QUESTION)))
    teacher.press("tab", "summary")
    return teacher


def test_results_are_apart_until_the_teacher_counts_them_together(teacher):
    assert "1 of 1 student finished" in teacher.text
    assert f"2 students who read other words, such as “{QUESTION}” for “{NEW}”" in teacher.text
    assert "Choose their group under Lesson." in teacher.text
    teacher.press("count-together")
    assert "3 of 3 students finished" in teacher.text
    assert "count-together" not in teacher.html
    teacher.press("show-apart")
    assert "2 of 2 students finished" in teacher.text


def test_the_printed_report_says_so_without_a_button(teacher):
    teacher.press("tab", "report")
    assert ("shown apart" in teacher.text, "count-together" in teacher.html) == (True, False)


def test_grades_and_feedback_are_for_the_whole_lesson(teacher):
    for student in teacher.page.selection.work.attempts:
        teacher.act("comment", f"{teacher.page.selection.token(student)}:Good.")
    teacher.act("names")
    teacher.act("tab", "feedback")
    assert "Print for 3 students" in teacher.text
    teacher.act("tab", "grades")
    assert "shown apart" not in teacher.text
    assert len(parsed(teacher.download("download-grades", "results"))) == 1 + 3


def test_a_code_under_either_wording_answers_for_an_unreadable_one(teacher, tmp_path):
    code = Folder(tmp_path / "content").code()
    teacher.upload("a.csv", form(["FISH2brokenFIN"]), "work")
    teacher.upload("b.csv", form([code]), "work")
    work = teacher.page.selection.work
    assert [work.unread(cohort) for cohort in work.cohorts] == [[], []]
