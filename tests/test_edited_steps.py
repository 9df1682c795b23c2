"""A teacher drops, restores and moves steps, and whatever results can be taken and graded."""

import re
from contextlib import suppress
from copy import deepcopy
from random import Random

import pytest
from msgspec.structs import replace

from fishlab.content.files import ContentError
from fishlab.lab import fishery
from fishlab.learning.sent.link import pack
from fishlab.learning.sent.source import lesson_from, source_of
from fishlab.pages.editor.game.edits import with_length, with_threat
from fishlab.pages.editor.game.rules import game_of
from fishlab.pages.editor.preview import Preview
from fishlab.pages.editor.sample_student import SampleStudent
from fishlab.pages.editor.steps import moved, with_step_back, without_step
from fishlab.pages.host import OUR_SERVER
from fishlab.refusal import Refusal
from harness.classes import form
from harness.student import UNIT, Student
from tests.teacher import Teacher

OURS = {lesson.plan.number: source_of(lesson) for lesson in UNIT.values()}
ADDED = [{"id": "reading", "kind": "look"}, {"id": "more", "kind": "explain", "question": "Why?"}]
each_lesson = pytest.mark.parametrize("ours", OURS.values(), ids=list(UNIT))


@pytest.fixture(autouse=True)
def few_games(monkeypatch):
    monkeypatch.setattr(fishery, "FUTURES", range(8))
    monkeypatch.setattr("fishlab.lab.experiment.PAGE_GAMES", 40)


def ids(source):
    return [step["id"] for step in source.plan["steps"]]


@each_lesson
def test_any_step_can_be_dropped_and_brought_back(ours):
    untouched = deepcopy(ours)
    for step in ids(ours)[:-1]:
        source = without_step(ours, step)
        gone = set(ids(ours)) - set(lesson_from(source).steps)
        assert gone == {step} or step == "play"
        assert gone.isdisjoint(source.prose)
        for one in sorted(gone):
            lesson_from(source := with_step_back(source, ours, one))
        assert source == ours
    assert ours == untouched


@each_lesson
def test_steps_dropped_and_brought_back_in_any_order_always_make_a_lesson(ours):
    for luck in map(Random, range(4)):
        source, steps = ours, ids(ours)[:-1]
        for step in luck.sample(steps, len(steps)):
            if step in ids(source):
                lesson_from(source := without_step(source, step))
        assert ids(source) == ["hand-in"]
        for step in luck.sample(steps, len(steps)):
            lesson_from(source := with_step_back(source, ours, step))
        assert source == ours


def test_the_game_takes_its_prediction_and_graphs_with_it():
    left = ["puzzle", "pre-quiz", "idea", "explain", "post-quiz", "hand-in"]
    assert ids(without_step(OURS[1], "play")) == left


def test_a_step_that_revealed_a_drawing_goes_on_showing_the_graph():
    steps = {one.id: one for one in lesson_from(without_step(OURS[7], "predict")).step_plans}
    assert steps["curves"].graph.title == "Fish landed in year 20"


@pytest.mark.parametrize(("number", "showing"), [(1, "curves"), (5, "idea"), (6, "pyramid")])
def test_a_drawing_that_no_step_shows_is_evidence_for_the_writing(number, showing):
    student = Student(lesson_from(without_step(OURS[number], showing)), layout="one part")
    student.start_writing().press("attach", "explain:drawn-predict")
    assert "drawn-predict" in student.frame["charts"]


def test_a_drawing_is_not_given_away_by_writing_that_comes_before_its_step():
    student = Student(lesson_from(moved(OURS[1], "explain", -2)), layout="one part")
    assert "drawn-predict" not in student.start_writing().frame["charts"]


def test_a_step_that_comes_back_speaks_of_the_game_as_it_is_now():
    short = with_length(without_step(OURS[1], "predict"), 8)
    assert with_step_back(short, OURS[1], "predict") == with_length(OURS[1], 8)


def test_a_step_comes_back_where_it_works_among_steps_that_were_moved():
    source = moved(without_step(OURS[1], "predict"), "pre-quiz", 3)
    assert lesson_from(with_step_back(source, OURS[1], "predict")).steps[1:3] == ("predict", "play")


def test_a_step_that_comes_back_turns_on_the_threat_that_it_tests():
    source = with_threat(without_step(OURS[5], "investigate"), "overfishing", "off")
    assert with_step_back(source, OURS[5], "investigate") == OURS[5]


def test_turning_in_stays_last_and_the_quizzes_stay_in_order():
    assert moved(OURS[1], "hand-in", -1) == moved(OURS[1], "post-quiz", 1) == OURS[1]
    assert moved(OURS[1], "puzzle", -1) == OURS[1]
    with pytest.raises(Refusal, match="Every lesson ends with this step"):
        without_step(OURS[1], "hand-in")
    with pytest.raises(Refusal, match="first quiz has to stay before"):
        moved(OURS[1], "pre-quiz", 9)


@pytest.mark.parametrize(
    ("step", "by", "problem"),
    [
        ("predict", 1, "“Predict” must come before “Play”, and “Your graphs” after that"),
        ("curves", -2, "“Play” must come before “Your graphs”"),
        ("puzzle", 5, "“Big idea” recalls a guess, so “Puzzle” must come earlier"),
    ],
)
def test_a_step_out_of_place_is_explained_by_titles(step, by, problem):
    with pytest.raises(ContentError, match=problem):
        lesson_from(moved(OURS[1], step, by))


def test_a_question_about_a_threat_that_is_off_still_has_a_right_answer():
    preview = SampleStudent().up_to("idea", lesson_from(with_threat(OURS[3], "heat", "off")))
    first = preview.steps["curves"].readings()[0]
    assert (first.said, first.is_right) == ("Nothing", True)


def some(items, luck, least):
    return luck.sample(items, luck.randint(least, len(items)))


def with_other_questions(source, luck):
    questions = []
    for one in some(source.quiz["questions"], luck, least=1):
        right, *wrong = sorted(one["choices"], key=lambda choice: not choice.get("right"))
        wrong = some([*wrong, {"id": "new", "text": "Something else"}], luck, least=1)
        questions.append(one | {"choices": some([right, *wrong], luck, least=len(wrong) + 1)})
    choices = [{"id": "yes", "text": "Yes", "right": True}, {"id": "no", "text": "No"}]
    new = {
        "goal": "limits",
        "text": "Is our bay full?",
        "explanation": "It is.",
        "choices": choices,
    }
    questions += [new | {"id": f"new-{n}"} for n in range(luck.choice([0, 0, 1, 12]))]
    added = {"id": "local", "name": "Our bay", "levels": ["Left out", "Named"]}
    rubric = some([*source.plan["rubric"], added], luck, least=1)
    quiz, plan = source.quiz | {"questions": questions}, source.plan | {"rubric": rubric}
    return replace(source, quiz=quiz, plan=plan)


def edited_at_random(source, luck):
    usual, _ = game_of(source)
    source = with_length(source, luck.choice([usual.lengths[0], luck.choice(usual.lengths)]))
    for step in luck.sample(ids(source), luck.choice([0, 1, 2, 4, 7])):
        with suppress(Refusal):
            source = without_step(source, step)
    for added in luck.sample(ADDED, luck.randint(0, 2)):
        steps = source.plan["steps"]
        source = replace(source, plan=source.plan | {"steps": [*steps[:-1], added, steps[-1]]})
    mood = luck.choice(["off", "more", None])
    for family in usual.families:
        with suppress(Refusal):
            source = with_threat(source, family, mood or luck.choice(usual.levels(family)))
    return with_other_questions(source, luck)


def reordered_at_random(source, luck):
    """A move that is refused is undone, as a teacher would undo it."""
    told = []
    for _ in range(luck.choice([0, 2, 12])):
        try:
            lesson_from(tried := moved(source, luck.choice(ids(source)), luck.randint(-6, 6)))
            source = tried
        except Refusal as refusal:
            told.append(str(refusal))
    for sentence in told:
        assert re.search("“.*”.* must come|first quiz", sentence)
        assert not re.search("[`_']", sentence)
    return source


def take_and_grade(ours, seed, folder):
    luck = Random(f"{ours.id} {seed}")
    source = reordered_at_random(edited_at_random(ours, luck), luck)
    lesson, link, codes = lesson_from(source), {"edit": pack(source)}, []
    for stop in luck.choice(lesson.steps), "hand-in":
        student = Student(ours.id, layout="one part", link=link | {"seed": str(seed)})
        student.lesson = lesson
        student.work_until(stop)
        codes.append(student.kept)
    preview = Preview(lesson, OUR_SERVER)
    for step in lesson.steps:
        student.act("go", step)
        assert not student.notice
        preview.show(step)
        assert preview.render(whole=True).html
    teacher = Teacher(folder, link=link)
    teacher.upload("form.csv", form(codes), "work")
    teacher.everything()
    assert len(teacher.page.selection.cohort.students) == 2
    teacher.act("tab", "projector")
    for slide in re.findall(r'data-action="slide" data-value="(\d+)"', teacher.html):
        teacher.act("slide", slide)
        assert not teacher.notice


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
@each_lesson
def test_any_edited_lesson_can_be_taken_and_shown_on_every_tab(ours, seed, tmp_path):
    take_and_grade(ours, seed, tmp_path)
