"""The one question about a teacher's tools, and the path that each answer leaves on show."""

from pathlib import Path

import pytest

from tests.teacher import Teacher

QUESTION = "Which do you use with your classes?"
SAMPLE = (Path(__file__).parent / "samples/preferences-v1.json").read_text("utf-8")


def test_the_dashboard_asks_once_and_the_browser_remembers(tmp_path):
    teacher = Teacher(tmp_path, preferences="")
    assert QUESTION in teacher.text
    teacher.press("use-tool", "canvas")
    for visit in (
        teacher,
        *(Teacher(tmp_path, preferences=p) for p in (teacher.preferences, SAMPLE)),
    ):
        assert (QUESTION in visit.text, visit.page.selection.teachers_tool.id) == (False, "canvas")


@pytest.mark.parametrize(
    "stored", ["{", "[]", '{"version":2,"tool":"canvas"}', '{"version":1,"tool":"slate"}']
)
def test_an_answer_that_cannot_be_read_is_asked_for_again_and_not_written_over(tmp_path, stored):
    teacher = Teacher(tmp_path, preferences=stored)
    assert (QUESTION in teacher.text, teacher.preferences, teacher.notice) == (True, stored, "")


def test_a_live_class_is_not_interrupted(tmp_path):
    teacher = Teacher(tmp_path, shared_at="http://school.example", preferences="")
    assert QUESTION not in teacher.text
    teacher.press("tab", "adding")
    assert QUESTION in teacher.text
    assert 'data-purpose="class"' in teacher.html
