"""The lessons that we ship, and teachers' edited copies of them."""

import re
from collections import Counter
from typing import get_args

import nbformat
import pytest
from click.testing import CliRunner

from fishlab.cli import main
from fishlab.content.quizzes import LearningGoal
from fishlab.learning.catalogue import Catalogue, is_ours
from fishlab.paths import LESSONS as LESSON_FILES
from tests.later_release import edit
from tests.student import FIRST, LESSONS, Student, writing_limit
from tests.support import SAMPLES

each_lesson = pytest.mark.parametrize("lesson", LESSONS.values(), ids=list(LESSONS))
QUIZ, PLAN = f"data/quizzes/{FIRST}.toml", f"data/lessons/{FIRST}.toml"


@pytest.fixture
def folder(tmp_path):
    assert CliRunner().invoke(main, ["lessons", str(tmp_path)]).exit_code == 0
    return tmp_path


def test_the_quizzes_cover_every_goal_and_four_written_questions():
    goals = {q.goal for lesson in LESSONS.values() for q in lesson.quiz.questions}
    assert goals == set(get_args(LearningGoal))
    assert sum(len(lesson.quiz.written) for lesson in LESSONS.values()) == 4


@each_lesson
def test_a_quiz_is_complete_and_gives_nothing_away(lesson):
    questions = lesson.quiz.questions
    assert 8 <= len(questions) <= 10
    for question in questions:
        assert all([question.explanation, question.follow_up])
        # The lesson on simulation asks about no reef science.
        assert question.source or question.goal in ("chance", "models")
        assert all(choice.right != bool(choice.misconception) for choice in question.choices)
    for extreme in max, min:
        lengths = [
            (len(q.choices[q.key].text), [len(c.text) for c in q.choices]) for q in questions
        ]
        assert sum(right == extreme(every) for right, every in lengths) <= len(questions) / 3
    assert max(Counter(question.key for question in questions).values()) <= len(questions) / 3


@each_lesson
def test_a_notebook_has_every_step_in_order_and_no_outputs(lesson):
    cells = nbformat.read(LESSON_FILES / f"{lesson.id}.ipynb", as_version=4).cells
    source = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    assert f'fishlab.lesson("{lesson.id}")' in source
    assert tuple(re.findall(r'\.step\("(.*)"\)', source)) == lesson.steps
    assert not any(cell.get("outputs") for cell in cells)


@each_lesson
def test_a_guides_key_and_writing_limit_are_the_lessons(lesson):
    guide = (LESSON_FILES / f"{lesson.id}.guide.md").read_text(encoding="utf-8")
    assert set(re.findall(r"(\d+) characters", guide)) <= {str(writing_limit(lesson))}
    for number, q in enumerate(lesson.quiz.questions, 1):
        assert f"| {number} | {'ABCD'[q.key]}. {q.choices[q.key].text} | {q.goal} |" in guide


# Never regenerated: it stands for what teachers have already written.
def test_a_released_content_folder_still_opens_with_its_students_code():
    folder = SAMPLES / "content-v1"
    handed_in = (folder / "code.txt").read_text(encoding="utf-8").strip()
    student = Student("our-harbour", folder, kept=handed_in)
    assert (student.kept, student.notice) == (handed_in, "")
    assert student.lesson.quiz.score(student.answers["post-quiz"].choices) == 2
    assert (student.lesson.edition.end.rounds, student.answers["experiment"].trial.family) == (
        4,
        "overfishing",
    )


def test_the_kit_prints_an_edition_as_edited_in_the_folder(folder):
    edit(folder / "data/editions/classroom.toml", 'name = "Classroom"', 'name = "Room 12"')
    out = folder / "kit.html"
    CliRunner().invoke(main, ["print", "classroom", "--content", str(folder), "--out", str(out)])
    assert "<h1>Room 12</h1>" in out.read_text(encoding="utf-8")


def test_copying_never_overwrites(folder):
    edit(folder / QUIZ, "What is a reef-building coral?", "What is coral?")
    result = CliRunner().invoke(main, ["lessons", str(folder)])
    assert "copied" not in result.output
    assert Catalogue(folder).lesson(FIRST).quiz.questions[0].text == "What is coral?"


def test_an_unedited_copy_is_the_same_lesson_however_it_is_saved(folder):
    for path in folder.glob("data/*/*.toml"):
        path.write_bytes(path.read_text(encoding="utf-8").replace("\n", "\r\n").encode("utf-16"))
    assert Catalogue(folder).lesson(FIRST) == LESSONS[FIRST]


@pytest.mark.parametrize(
    ("file", "old", "new", "part"),
    [
        (QUIZ, "A colony of small animals", "Many tiny animals", "quiz"),
        (PLAN, "rounds = 10", "rounds = 3", "lesson"),
        ("data/editions/classroom.toml", "starting_energy = 5", "starting_energy = 9", "lesson"),
    ],
)
def test_an_edited_copy_runs_and_its_codes_are_told_from_ours(folder, file, old, new, part):
    assert is_ours(Catalogue(folder).lesson(FIRST))
    edit(folder / file, old, new)
    assert not is_ours(Catalogue(folder).lesson(FIRST))
    theirs = Student(folder=folder).work_until("hand-in").kept
    assert Student(folder=folder, kept=theirs).kept == theirs
    assert f"a different version of the {part}" in Student(kept=theirs).notice


def test_rewording_an_explanation_or_curling_a_quote_keeps_old_codes_working(folder):
    edit(folder / QUIZ, 'explanation = "', 'explanation = "Well done. ')
    edit(folder / QUIZ, "in a reef's food web", "in a\u00a0reef’s food web")
    assert Catalogue(folder).lesson(FIRST).quiz_version == LESSONS[FIRST].quiz_version


@pytest.mark.parametrize(
    ("old", "new", "hint"),
    [
        ('coral?"', "coral?", "quotation mark is missing.*The line is: text = .What is a reef"),
        ("a reef-building", 'a "reef-building"', "use 'single' ones"),
        (", right = true", ", right = True", "in lower case"),
    ],
)
def test_a_typo_is_shown_with_its_line_and_a_hint(folder, old, new, hint):
    edit(folder / QUIZ, old, new)
    with pytest.raises(ValueError, match=hint):
        Catalogue(folder).lesson(FIRST)


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        (QUIZ, ", right = true", "", "question 1: exactly one choice needs `right = true`, not 0"),
        (QUIZ, 'goal = "energy"', 'goal = "power"', "question 3.goal: unknown value 'power'"),
        (QUIZ, "misconception =", "misconseption =", "question 1.choices (item 1): unknown field"),
        (QUIZ, "A plant with a hard stem", "A colony of small animals", "question 1: two choices"),
        (QUIZ, "format = 1", "format = 2", "format: 2 is from a newer fishlab"),
        (QUIZ, "follow_up =", "followup =", "question 1: unknown field `followup`"),
        (PLAN, 'edition = "classroom"', 'edition = "mars"', "edition: 'mars' is not in editions/"),
        (PLAN, "rounds = 10", "rounds = 0", "rules.end.rounds: expected a whole number >= 1"),
        (PLAN, '"cyclone-yasi"', '"sewage"', "study_cards: 'sewage' is not one of"),
    ],
)
def test_a_mistake_stops_the_server_with_its_file_and_field(folder, file, old, new, message):
    edit(folder / file, old, new)
    result = CliRunner().invoke(main, ["serve", "--no-browser", "--content", str(folder)])
    assert result.exit_code == 1
    assert f"{file.removeprefix('data/')}: {message}" in result.output
