"""The preview follows the editor's form, and leaves nothing behind."""

import pytest

from fishlab.learning.catalogue import Catalogue
from fishlab.pages.editor.page import EditorPage
from harness.student import FIRST, UNIT
from harness.visitor import Visitor

EDITED = "edited by whoever sent it"


def editor(**link):
    return Visitor(EditorPage(Catalogue(), lesson_id=FIRST), link=link)


@pytest.mark.parametrize(
    "next_edit",
    [
        ("edit-prose", "pre-quiz:text:New words"),
        ("edit-type", "quiz.questions.1.text:New words"),
        ("edit-preview", "true"),
    ],
)
def test_the_first_quiz_comes_back_after_an_explanation_is_edited(next_edit):
    teacher = editor()
    teacher.press("edit-step", "pre-quiz")
    teacher.act("edit-type", "quiz.questions.1.explanation:Since shelter runs out.")
    assert "Step 8 of 9" in teacher.text
    assert "Since shelter runs out." in teacher.text
    teacher.act(*next_edit)
    teacher.press("answer", "pre-quiz:1:0")


def test_starters_are_on_show_only_while_they_are_edited():
    teacher = editor()
    teacher.press("edit-step", "explain")
    teacher.act("edit-type", "plan.starters.claim.0:I think")
    assert "You could start: I think" in teacher.text
    teacher.press("edit-preview", "true")
    teacher.press("start-writing", "explain")
    assert "You could start" not in teacher.text


def test_a_lesson_is_called_edited_only_while_it_is():
    teacher = editor()
    assert EDITED not in teacher.text
    teacher.act("edit-type", "plan.title:Our reef")
    assert EDITED in teacher.text
    teacher.press("edit-undo")
    assert EDITED not in teacher.text


def test_a_link_to_a_preview_opens_among_the_steps_and_nothing_done_there_is_stored():
    teacher = editor(preview="on")
    before = teacher.tab
    teacher.press("write", "puzzle:0", typed="My guess")
    teacher.press("next", "puzzle")
    for step in UNIT[FIRST].steps:
        teacher.press("go", step)
    teacher.press("own-work")
    assert "Sample Student" in teacher.text
    assert "FISH" not in str(teacher.frame)
    assert (teacher.tab, teacher.storage) == (before, {})
