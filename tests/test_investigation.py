"""The fifth lesson's steps, and where it stands beside a teacher's own."""

import re
import shutil

import pytest

from fishlab import paths
from fishlab.learning import code
from fishlab.learning.catalogue import Catalogue, released
from fishlab.server.app import site
from harness.classes import form
from harness.food_web_lesson import write_web_lesson
from harness.student import UNIT, Student
from tests.later_release import edit, write_notebook
from tests.teacher import Teacher

LESSON = UNIT["can-a-reef-come-back"]


@pytest.fixture(autouse=True)
def few_games(monkeypatch):
    monkeypatch.setattr("fishlab.lab.experiment.PAGE_GAMES", 30)


def test_a_test_needs_a_whole_design_and_its_prediction_outlives_a_reload():
    student = Student(LESSON).work_until("investigate")
    student.press("run-test", "investigate")
    assert student.notice.startswith("Still to choose: What will you change")
    for question, choice in enumerate([2, 2, 0, 2]):
        student.press("answer", f"investigate:{question}:{choice}")
    student.press("run-test", "investigate")
    reloaded = Student(LESSON, kept=student.kept)
    reloaded.act("answer", "investigate:3:0")
    reloaded.settle()
    [test] = reloaded.answers["investigate"].investigations
    assert (test.changed, test.times, test.measure, test.predicted) == (
        "overfishing",
        5,
        "coral",
        "rise",
    )
    assert "The test reef is clearly lower. You predicted: Higher" in reloaded.text


def test_students_choose_what_to_measure_unless_the_plan_does(tmp_path):
    student = Student(write_web_lesson(tmp_path, steps={"investigate": "", "hand-in": ""}))
    student.press("begin")
    for question, choice in enumerate([3, 2, 0, 1, 2]):
        student.press("answer", f"investigate:{question}:{choice}")
    student.press("run-test", "investigate")
    student.settle()
    assert "Fish ended at" in student.text
    assert "What will you measure?" not in Student(LESSON).work_until("investigate").text


def test_an_investigation_needs_coral(tmp_path):
    (plan := tmp_path / "data/lessons/bare.toml").parent.mkdir(parents=True)
    steps = 'steps = [{ id = "investigate" }, { id = "hand-in" }]'
    plan.write_text(f'number = 9\ntitle = "Bare"\nedition = "classroom"\n{steps}', "utf-8")
    with pytest.raises(ValueError, match="step 1: it needs an edition with a living reef"):
        Catalogue(tmp_path).lesson("bare")


@pytest.mark.parametrize("other", [{"changed": "heat"}, {"times": 0}], ids=["heat", "no fishing"])
def test_one_of_three_tests_must_add_fishing(other):
    student = Student(LESSON).work_until("investigate")
    for _ in range(2):
        student.investigate(**other)
    student.press("next", "investigate")
    assert "must add more overfishing" in student.notice
    student.investigate(**other)
    assert "This is your last test" in student.notice
    student.investigate()
    assert ('data-action="run-test"' in student.html, "Test 3: Overfishing ×3" in student.text) == (
        False,
        True,
    )


def test_a_test_with_no_fishing_is_enough_in_the_first_revision():
    student = Student(released(LESSON.id)[0]).work_until("investigate")
    student.investigate(times=0)
    student.press("next", "investigate")
    assert not student.notice


def test_the_model_must_be_tipped_and_brought_back():
    student = Student(LESSON).work_until("model")
    for fishing, lacking in (0.5, "Raise fishing"), (0.6, "Lower fishing"), (0.3, ""):
        student.press("fishing", typed=fishing)
        student = Student(LESSON, kept=student.kept)
        student.press("next", "model")
        assert (student.notice.startswith(lacking), bool(student.notice)) == (True, bool(lacking))


def test_the_models_bars_show_grazers_giving_way_to_seaweed():
    student, seen = Student(LESSON).work_until("model"), []
    for fishing in 0, 0.6:
        student.press("fishing", typed=fishing)
        bars = dict(re.findall(r'(\w+) <meter value="([\d.]+)"', student.html))
        seen.append([name for name, level in bars.items() if float(level) > 0.5])
    assert seen == [["Grazers", "Coral"], ["Seaweed"]]


def test_the_tests_left_are_counted_before_and_after_each():
    student = Student(LESSON).work_until("investigate")
    for said in "You have 3 tests left", "You have 2 tests left", "You have 1 test left":
        assert said in student.text
        student.investigate()
    assert "You have used all 3 tests" in student.text


@pytest.mark.parametrize("fishing_afterward", [[], [0.3], [0.6]])
def test_starting_the_model_again_leaves_the_attached_graph_as_it_was(fishing_afterward):
    student = Student(LESSON).start_writing()
    student.press("attach", "explain:model")
    attached = student.answers["model"].route
    student.press("go", "model")
    student.press("start-again")
    assert "Part 1 of 3" in student.text
    for fishing in fishing_afterward:
        student.press("fishing", typed=fishing)
    assert student.answers["model"].route == attached


def test_the_teacher_sees_all_three_kinds_of_evidence_beside_the_writing(tmp_path):
    student = Student(LESSON).start_writing()
    student.press("attach", "explain:model")
    (teacher := Teacher(tmp_path)).upload(
        "form.csv", form([student.work_until("hand-in").kept]), "work"
    )
    teacher.press("tab", "marking")
    assert "Attached as evidence The model: coral against fishing" in teacher.text
    assert all(title in teacher.text for title in ("Test 1: Overfishing ×3", "at Moorea"))
    teacher.press("tab", "games")
    assert "Overfishing ×3 Coral ended at" in teacher.text


@pytest.mark.parametrize(
    ("field", "value"),
    [("changed", "sharks"), ("times", 9), ("backdrop", "x"), ("measure", "population")],
)
def test_a_made_up_test_is_refused(field, value):
    progress = Student(LESSON).work_until("model").progress
    setattr(progress.answers["investigate"].investigations[0], field, value)
    (student := Student(LESSON)).press("paste", typed=code.encode(progress))
    assert "do not fit the lesson" in student.notice


@pytest.mark.parametrize("name", ["a-harbour", "our-harbour"])
@pytest.mark.parametrize("needs_jupyterlab", ["false", "true"])
@pytest.mark.parametrize("number", [5, 6, 7])
def test_a_teachers_own_lesson_keeps_a_number_that_we_took(
    tmp_path, name, needs_jupyterlab, number
):
    ours, address = Catalogue().lessons()[number - 1], f"/lesson/{number}"
    assert site(Catalogue()).pages[address] == ours.notebook.path
    (plan := tmp_path / f"data/lessons/{name}.toml").parent.mkdir(parents=True)
    plan.write_text(
        f'number = {number}\ntitle = "Ours"\nedition = "classroom"\n'
        f'steps = [{{ id = "hand-in" }}]\nneeds_jupyterlab = {needs_jupyterlab}',
        "utf-8",
    )
    write_notebook(tmp_path / f"{name}.ipynb", ["hand-in"])
    served = site(Catalogue(tmp_path))
    found = served.pages.get(address) or served.in_jupyterlab[address].notebook.path
    assert (found.stem, served.pages[f"/lesson/{ours.id}"]) == (name, ours.notebook.path)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"moorea"', '"mars"', "step 7: its record is not one of"),
        ("[1, 2]", "[9]", "step 7: that record has 2 questions"),
        ('measure = "coral"', 'measure = "sand"', "step 4.*measure"),
        ('"overfishing"', '"contest"', "step 4: students must test 'contest'"),
        ('must_change = "overfishing"', "", "step 4: must_increase needs must_change"),
    ],
)
def test_a_mistake_in_its_steps_is_named(tmp_path, old, new, message):
    (plan := tmp_path / (name := f"data/lessons/{LESSON.id}.toml")).parent.mkdir(parents=True)
    shutil.copy(paths.DATA.parent / name, plan)
    edit(plan, old, new)
    with pytest.raises(ValueError, match=f"{LESSON.id}.toml: {message}"):
        Catalogue(tmp_path).lesson(LESSON.id)
