"""A puzzle to look at and guess about, and the step that comes back to it."""

import pytest

from fishlab.classroom.batch.report import Batch
from fishlab.content.files import ContentError
from fishlab.learning.attempt import Attempt
from harness.classes import parsed
from harness.food_web_lesson import write_web_lesson
from harness.student import LAYOUTS, Student

PUZZLE = 'kind = "look"\ndiagram = "white-coral"\nquestion = "Why?"'
IDEA = """kind = "look"
recalls = "puzzle"
[[steps.ask]]
text = "What left the coral?"
explanation = "Its algae gave it color."
choices = [{ text = "Sand" }, { text = "Algae", right = true }]"""
STEPS = {"puzzle": PUZZLE, "idea": IDEA, "hand-in": ""}


def lesson_with(folder, old="", new=""):
    assert old in PUZZLE + IDEA
    return write_web_lesson(folder, steps={k: v.replace(old, new, 1) for k, v in STEPS.items()})


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_guess_is_needed_then_fixed_and_comes_back_as_text(tmp_path, layout):
    student = Student(lesson_with(tmp_path), layout=layout).work_until("puzzle")
    student.press("next", "puzzle")
    assert "best guess" in student.notice
    student.press("write", "puzzle:0", typed="<b>Paint</b>")
    student.press("next", "puzzle")
    student.press("go", "puzzle")
    assert "textarea" not in student.html.partition("fl-look-at")[2]
    student.press("go", "idea")
    assert student.answers["puzzle"].written == ["<b>Paint</b>"]
    assert "Your first guess</b> <q>&lt;b&gt;Paint" in student.html


def test_a_question_is_explained_only_once_it_is_answered(tmp_path):
    student = Student(lesson_with(tmp_path)).work_until("idea")
    student.press("submit", "idea")
    assert (bool(student.notice), "gave it color" in student.text) == (True, False)
    student.press("answer", "idea:0:0")
    student.press("submit", "idea")
    assert "Not quite. The answer is “Algae.” Its algae gave it color." in student.text


def test_the_teacher_gets_the_guess_but_has_nothing_to_grade(tmp_path):
    student = Student(lesson_with(tmp_path)).work_until("hand-in")
    assert Attempt(student.lesson, student.progress).graded_steps == []
    batch = Batch([("code.txt", student.kept.encode())], tmp_path)
    assert dict(zip(*parsed(batch.as_csv()), strict=True))["guess"] == "My first idea"


@pytest.mark.parametrize(
    ("old", "new", "is_same", "reads_alike"),
    [
        ("white-coral", "polyp", True, True),
        ("gave it color", "colored it", True, True),
        ("Why?", "How?", True, False),
        ("Sand", "Salt", True, False),
        ('" }, { text = "Algae", right = true', '", right = true }, { text = "Algae"', False, True),
    ],
)
def test_only_a_new_key_makes_another_lesson(tmp_path, old, new, is_same, reads_alike):
    first, edited = lesson_with(tmp_path / "a"), lesson_with(tmp_path / "b", old, new)
    assert (first.key == edited.key, first.wording == edited.wording) == (is_same, reads_alike)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("white-coral", "whale", "step 1.*whale"),
        ('recalls = "puzzle"', 'recalls = "idea"', "step 2: “Look” recalls a guess"),
        (", right = true", "", r"step 2, ask \(item 1\): needs two or more choices"),
        ('"look"\ndiagram', '"explain"\ndiagram', "step 1: .*'explain' has no field `diagram`"),
    ],
)
def test_a_mistake_is_named_with_its_step(tmp_path, old, new, said):
    with pytest.raises(ContentError, match=said):
        lesson_with(tmp_path, old, new)
