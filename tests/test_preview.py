"""A teacher's preview: the student's own page at any step, with sample work."""

import random
import re
from copy import deepcopy

import pytest
from msgspec.structs import replace

from fishlab.content.files import ContentError
from fishlab.learning import code
from fishlab.learning.attempt import Attempt, blank_progress
from fishlab.learning.catalogue import Catalogue
from fishlab.learning.sample_work import SAMPLE_WRITING
from fishlab.learning.sent.source import lesson_from, source_of
from fishlab.learning.steps import KINDS
from fishlab.pages.editor.preview import NO_CODE, Preview
from fishlab.pages.host import Host
from fishlab.pages.page import Page
from harness.edited_games import edits_of
from harness.fishing_plans import tried
from harness.student import FIRST, UNIT, Student
from harness.visitor import Visitor

EXPERIMENT = {"id": "experiment"}


class PreviewAlone(Page):
    def __init__(self, lesson, whole):
        self.preview, self.whole = Preview(lesson, Host()), whole

    def render(self, part):
        return self.preview.render(self.whole)

    def actions(self, part):
        return self.preview.actions()

    def poll(self):
        return self.preview.poll()


class Teacher(Visitor):
    def __init__(self, lesson=UNIT[FIRST], at="", whole=True):
        super().__init__(PreviewAlone(lesson, whole))
        self.preview, self.source = self.page.preview, source_of(lesson)
        self.act("go", at)

    def take(self, replies, part="main"):
        super().take(replies, part)
        assert not self.frame["fault"]

    @property
    def attempt(self):
        return self.preview._keeper.steps.attempt

    def edit(self, change):
        change(source := deepcopy(self.source))
        self.source = source
        self.preview.follow(lesson_from(source))
        self.look()

    def reveal(self, what):
        self.preview.reveal(what)
        self.look()

    def look(self):
        self.frames["main"]["html"] = self.page.render("main").html


def with_steps(lesson, steps):
    source = source_of(lesson)
    prose = {step["id"]: source.prose.get(step["id"], []) for step in steps}
    return lesson_from(replace(source, plan=source.plan | {"steps": steps}, prose=prose))


def with_an_experiment():
    *steps, last = source_of(UNIT[FIRST]).plan["steps"]
    return with_steps(UNIT[FIRST], [*steps, EXPERIMENT, last])


@pytest.mark.parametrize("lesson", UNIT)
def test_every_step_opens_fresh_after_sample_work(lesson):
    teacher = Teacher(lesson := UNIT[lesson])
    blank = Attempt(lesson, blank_progress(lesson))
    for number, step in reversed(list(enumerate(lesson.steps, 1))):
        teacher.act("go", step)
        assert teacher.preview.step_id == teacher.attempt.step.id == step
        assert f"Step {number} of {len(lesson.steps)}" in teacher.text
        assert teacher.attempt.step.answers == blank.steps[step].answers
        assert "Tell your teacher" not in teacher.text
        assert not re.search(r"FISH\d", str(teacher.frame))
    assert teacher.tab is None
    assert teacher.storage == {}


@pytest.mark.slow
def test_sample_work_of_every_kind_is_what_a_student_could_have_done():
    kinds = set()
    for lesson in [*UNIT.values(), with_an_experiment(), Catalogue().lesson(FIRST, 1)]:
        teacher = Teacher(lesson, at="hand-in")
        teacher.settle()
        # This replays its games, and checks each answer.
        attempt = Attempt(lesson, code.decode(code.encode(teacher.attempt.progress)))
        assert [step.id for step in attempt.steps.values() if step.lacking()] == ["hand-in"]
        kinds |= {step.kind for step in attempt.steps.values()}
    assert kinds == set(KINDS)


@pytest.mark.parametrize("lesson", UNIT)
def test_steps_open_in_any_order_and_with_any_dropped(lesson):
    luck, opened = random.Random(1), 0
    *steps, last = source_of(UNIT[lesson]).plan["steps"]
    while opened < 3:
        try:
            shuffled = with_steps(UNIT[lesson], [*luck.sample(steps, luck.randint(3, 7)), last])
        except ContentError:
            continue
        teacher, opened = Teacher(shuffled), opened + 1
        for step in shuffled.steps:
            teacher.press("go", step) if teacher.preview.step_id else teacher.press("begin")
            assert teacher.preview.step_id == step


@pytest.mark.slow
@pytest.mark.parametrize("lesson", UNIT)
def test_sample_work_fits_every_game_that_the_editor_offers(lesson):
    for source in edits_of(lesson).values():
        teacher = Teacher(edited := lesson_from(source), at="explain")
        teacher.press("start-writing", "explain")
        assert teacher.attempt.lesson.edition == edited.edition
        assert 'data-action="write"' in teacher.html


def test_the_sample_game_is_the_same_each_time_and_sample_writing_says_so():
    games = [Teacher(at=step).attempt.progress.answers["play"].games for step in ("curves", "idea")]
    assert games[0] == games[1] != []
    assert SAMPLE_WRITING in Teacher(at="idea").text
    assert "sample" in SAMPLE_WRITING


@pytest.mark.slow
def test_fishing_plans_are_tested_in_full_once_and_only_for_a_step_that_shows_them():
    teacher = Teacher(lesson := UNIT["village-catch"], at="post-quiz")
    assert teacher.frame["poll_ms"] is None
    teacher.press("go", "idea")
    for question in range(len(teacher.attempt.step.choice_counts)):
        teacher.press("answer", f"idea:{question}:0")
    teacher.act("next", "idea")
    teacher.press("start-writing", "explain")
    teacher.press("write", "explain:0", typed="My own claim")
    assert "still running" in teacher.text
    teacher.settle()
    assert "still running" not in teacher.text
    assert "My own claim" in teacher.text
    assert teacher.attempt.steps["design"].chosen == tried(lesson, 8, 30)
    assert 'data-action="attach"' in teacher.html

    teacher.edit(lambda source: source.quiz["questions"].pop())
    assert "still running" not in teacher.text
    teacher.edit(lambda source: source.plan["rules"]["end"].update(rounds=5))
    assert "still running" in teacher.text


def test_a_sample_investigation_has_a_students_figures():
    lesson = UNIT["can-a-reef-come-back"]
    teacher = Teacher(lesson, at="explain")
    teacher.settle()
    student = Student(lesson).work_until("model")
    assert (
        teacher.attempt.progress.answers["investigate"].investigations
        == student.answers["investigate"].investigations
    )


def test_a_teacher_can_play_and_go_on_to_the_graphs_of_her_own_game():
    teacher = Teacher(at="play")
    teacher.press("deal", "play")
    while teacher.options:
        teacher.press("choose", teacher.options[-1])
    [played] = teacher.attempt.games
    teacher.press("next", "play")
    assert teacher.preview.step_id == "curves"
    assert teacher.attempt.step.game_shown == played


def test_the_whole_view_opens_every_step_and_the_pane_has_no_bar():
    assert " disabled" not in re.findall(r"(?s)<nav.*</nav>", Teacher(at="puzzle").html)[0]
    assert " disabled" in re.findall(r"(?s)<nav.*</nav>", Student().work_until("puzzle").html)[0]
    assert "<nav" not in Teacher(at="puzzle", whole=False).html


def test_a_preview_neither_gives_a_code_nor_opens_one():
    teacher = Teacher(at="hand-in")
    assert NO_CODE in teacher.text
    assert teacher.frame["if_lost"] == ""
    teacher.act("paste", Student().work_until("play").kept)
    assert "cannot open" in teacher.notice
    teacher.press("leave")
    assert "Start the lesson" in teacher.text


def test_new_words_keep_the_game_and_the_screen():
    teacher = Teacher(at="play")
    teacher.press("deal", "play")
    teacher.press("choose", teacher.options[0])
    options, moves = teacher.options, [*teacher.attempt.games[0][0].choices]
    teacher.edit(lambda source: source.plan["steps"][3].update(title="Our reef"))
    assert "Our reef" in teacher.text
    assert (teacher.options, [*teacher.attempt.games[0][0].choices]) == (options, moves)

    teacher.press("go", "explain")
    teacher.press("start-writing", "explain")
    teacher.edit(lambda source: source.plan["steps"][6].update(question="Why did they fall?"))
    teacher.edit(lambda source: source.prose.update(explain=["A polyp is small."]))
    assert "Why did they fall?" in teacher.text
    assert 'data-term="polyp"' in teacher.html
    teacher.press("write", "explain:0", typed="Shelter")


def test_a_shorter_game_is_played_again_and_a_dropped_step_gives_way_to_the_next():
    teacher = Teacher(at="idea")
    teacher.edit(lambda source: source.plan["rules"]["end"].update(rounds=11))
    assert teacher.preview.step_id == "idea"
    assert teacher.attempt.games[0][0].edition.end.rounds == 11
    teacher.edit(lambda source: (source.plan["steps"].pop(5), source.prose.pop("idea")))
    assert teacher.preview.step_id == "explain"


def test_what_is_being_edited_is_on_show():
    teacher, plan = Teacher(at="pre-quiz", whole=False), UNIT[FIRST].plan
    teacher.reveal("explanation:2")
    teacher.edit(lambda source: source.quiz["questions"][2].update(explanation="Because of X."))
    assert "Because of X." in teacher.text
    teacher.edit(lambda source: source.quiz["questions"].pop())
    assert "Because of X." in teacher.text
    teacher.reveal("question:2")
    teacher.press("answer", "post-quiz:2:0")

    teacher.act("go", "explain")
    teacher.reveal("starters")
    assert plan.starters.claim[0] in teacher.text
    teacher.reveal("rubric")
    assert "see how your answer will be scored" in teacher.text


@pytest.mark.parametrize("lesson", UNIT)
def test_each_explanation_in_a_step_can_be_brought_on_show(lesson):
    for step in UNIT[lesson].step_plans:
        for index, reading in enumerate(step.ask):
            teacher = Teacher(UNIT[lesson], at=step.id)
            teacher.reveal(f"explanation:{index}")
            assert reading.explanation in teacher.text
            teacher.reveal(f"question:{index}")
            teacher.press("answer", f"{step.id}:{index}:0")


def test_a_lesson_with_code_says_that_its_cells_are_left_out():
    assert "code cells" in Teacher(UNIT["is-the-game-fair"], at="idea").text
    assert "code cells" not in Teacher(at="idea").text
