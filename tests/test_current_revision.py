"""No revision means the current one, and a folder that a release wrote opens as it was written."""

import re
import shutil
from itertools import combinations

import pytest

import fishlab
from fishlab import paths
from fishlab.classroom.batch.report import Batch
from fishlab.content.copies import copy_lessons
from fishlab.content.editions import shipped_edition
from fishlab.content.notebooks import read_notebook
from fishlab.content.shipped import revisions
from fishlab.learning import code
from fishlab.learning.catalogue import Catalogue, lesson_for, released
from fishlab.server.hub import copy_notebooks
from harness.classes import form
from harness.servers import REPOSITORY
from harness.student import FIRST, UNIT, Student
from tests.later_release import ask_another_question, edit, installed, make_next_release
from tests.support import SAMPLES

PRESSURE, COME_BACK = "reef-under-pressure", "can-a-reef-come-back"
STORED = [
    ("lessons-v1", PRESSURE, 1),
    ("lessons-v2", PRESSURE, 2),
    ("lessons-v2", COME_BACK, 1),
    ("lessons-v3", PRESSURE, 2),
]


@pytest.fixture(scope="module")
def next_root(tmp_path_factory):
    return make_next_release(tmp_path_factory.mktemp("next"))


@pytest.fixture
def in_jupyterlab(monkeypatch):
    def first_cell_of(notebook):
        monkeypatch.chdir(notebook.parent)
        call = re.search(r"fishlab\.lesson\(.*\)", notebook.read_text("utf-8"))[0]
        return eval(call.replace('\\"', '"'))

    return first_cell_of


def files_of(name):
    return f"{name}.ipynb", f"data/lessons/{name}.toml", f"data/quizzes/{name}.toml"


def as_written(lesson):
    return lesson.key, lesson.plan.revision, lesson.steps, lesson.notebook.prose


def test_a_call_that_names_no_revision_opens_the_current_one(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert fishlab.lesson(FIRST)._page.lesson.plan == UNIT[FIRST].plan
    assert fishlab.lesson(FIRST, revision=1)._page.lesson.plan.revision == 1


def test_the_quiz_in_the_docs_changes_nothing_but_the_quiz(tmp_path):
    docs = (REPOSITORY / "docs/authors/lessons.md").read_text("utf-8")
    (tmp_path / "data/quizzes").mkdir(parents=True)
    example = re.search(r"```toml\n(\[\[questions]].*?)```", docs, re.DOTALL)[1]
    (tmp_path / f"data/quizzes/{FIRST}.toml").write_text(example, "utf-8")
    lesson, ours = Catalogue(tmp_path).lesson(FIRST), UNIT[FIRST]
    assert (lesson.plan, lesson.notebook, len(lesson.quiz.questions)) == (
        ours.plan,
        ours.notebook,
        1,
    )


def test_work_begun_when_a_lone_quiz_meant_revision_1_carries_on_and_is_graded():
    folder = SAMPLES / "quiz-alone-v1"
    begun, done = (folder / "codes.txt").read_text("utf-8").split()
    student = Student(folder=folder, kept=begun)
    assert (student.notice, student.lesson.plan) == ("", UNIT[FIRST].plan)
    assert student.work_until("hand-in").lesson.plan.revision == 1
    batch = Batch([("form.csv", form([student.kept, done]))], folder)
    assert [[one.percent("post") for one in each.students] for each in batch.cohorts] == [[100] * 2]


@pytest.mark.parametrize("name", files_of(FIRST)[1:])
def test_work_in_a_folder_that_follows_us_outlives_a_new_revision(tmp_path, name):
    root, folder = make_next_release(tmp_path / "next"), tmp_path / "mine"
    (folder / name).parent.mkdir(parents=True)
    shutil.copy(REPOSITORY / name, folder / name)
    if "quizzes" in name:
        ask_another_question(folder)
    else:
        ref = UNIT[FIRST].edition_ref
        edit(folder / name, f'"{ref.id}"', f'"{ref.id}@{ref.revision}"')
        edit(folder / name, "opponents = [", 'opponents = ["random", ')
    begun = Student(folder=folder).work_until("predict").kept
    ask_another_question(root, "revised")
    edit(root / files_of(FIRST)[1], "opponents = [", 'opponents = ["greedy", ')
    with installed(root):
        assert Student(folder=folder, kept=begun).kept == begun


@pytest.mark.parametrize("name", files_of(FIRST))
def test_our_own_files_follow_a_new_revision(next_root, tmp_path, name):
    (copy := tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
    shutil.copy((REPOSITORY if "/" in name else paths.LESSONS) / name, copy)
    with installed(next_root):
        lesson = Catalogue(tmp_path).lesson(FIRST)
        assert lesson.guide == next_root / f"lessons/{FIRST}.guide.md"
        assert lesson.edition_ref == shipped_edition(lesson.edition_ref.id)


@pytest.mark.parametrize(("sample", "name", "revision"), STORED)
@pytest.mark.parametrize("has_editions", [True, False])
def test_a_stored_folder_opens_as_written_whatever_is_deleted_and_whatever_we_revise(
    next_root, tmp_path, in_jupyterlab, sample, name, revision, has_editions
):
    written = Catalogue(SAMPLES / sample).lesson(name)
    assert written.key == Catalogue().lesson(name, revision).key
    deletions = [gone for count in range(3) for gone in combinations(files_of(name), count)]
    with installed(next_root):
        for number, gone in enumerate(deletions):
            folder = shutil.copytree(SAMPLES / sample, tmp_path / str(number))
            for file in gone:
                (folder / file).unlink()
            if not has_editions:
                shutil.rmtree(folder / "data/editions")
            served = Catalogue(folder).lesson(name)
            assert (served.key, served.plan.revision) == (written.key, revision), gone
            assert not served.notebook_mistakes
            if (notebook := folder / f"{name}.ipynb").exists():
                assert as_written(in_jupyterlab(notebook)._page.lesson) == as_written(served)


def test_codes_carry_on_in_the_stored_folder_that_they_were_made_in(next_root):
    with installed(next_root):
        for text in (SAMPLES / "lessons-v2-codes.txt").read_text("utf-8").split():
            progress = code.decode(text)
            lesson = Catalogue(SAMPLES / "lessons-v2").lesson(progress.lesson)
            assert lesson_for(progress, lesson) is lesson
            assert Student(lesson, kept=text).progress.answers == progress.answers


def test_a_first_release_quiz_whose_revision_a_teacher_raised_keeps_its_lesson(tmp_path):
    (quiz := tmp_path / f"data/quizzes/{FIRST}.toml").parent.mkdir(parents=True)
    shutil.copy(SAMPLES / f"lessons-v1/data/quizzes/{FIRST}.toml", quiz)
    edit(quiz, "\nrevision = 1", "\nrevision = 2")
    assert Catalogue(tmp_path).lesson(FIRST).plan.revision == 1


@pytest.mark.parametrize("kind", range(3), ids=["notebook", "plan", "quiz"])
def test_any_one_file_that_is_copied_out_today_keeps_its_revision(next_root, tmp_path, kind):
    list(copy_lessons(tmp_path))
    for path in list(tmp_path.rglob("*.*")):
        if path != tmp_path / files_of(path.stem)[kind]:
            path.unlink()
    today = [as_written(lesson) for lesson in UNIT.values()]
    with installed(next_root):
        assert [as_written(lesson) for lesson in Catalogue(tmp_path).lessons()] == today


def test_a_copy_whose_revisions_are_taken_out_is_current(tmp_path):
    list(copy_lessons(tmp_path))
    notebook, plan, quiz = (tmp_path / name for name in files_of(FIRST))
    edit(notebook, f", revision={UNIT[FIRST].plan.revision}", "")
    plan.unlink()
    edit(quiz, "lesson_revision", "# lesson_revision")
    assert Catalogue(tmp_path).lesson(FIRST).plan == UNIT[FIRST].plan


def test_a_plan_that_names_an_edition_plays_the_unedited_copy_beside_it(next_root, tmp_path):
    list(copy_lessons(tmp_path))
    ref = UNIT[FIRST].edition_ref
    edit(tmp_path / files_of(FIRST)[1], f"{ref.id}@{ref.revision}", ref.id)
    with installed(next_root):
        assert Catalogue(tmp_path).lesson(FIRST).edition_ref == ref


def test_a_hub_notebook_that_a_student_has_edited_keeps_its_revision(tmp_path):
    copy_notebooks(tmp_path)
    assert read_notebook(tmp_path / f"lessons/{FIRST}.ipynb").revision == UNIT[FIRST].plan.revision


def test_a_superseded_notebook_opens_as_itself(in_jupyterlab):
    for name in UNIT:
        for revision in revisions("lessons", name)[:-1]:
            lesson = released(name)[revision - 1]
            opened = in_jupyterlab(lesson.notebook.path)._page.lesson
            assert as_written(opened) == as_written(lesson)
            assert opened.plan.revision == revision


def test_a_bare_old_notebook_gets_the_current_lesson_and_is_told_the_fix(tmp_path, in_jupyterlab):
    notebook = tmp_path / f"{PRESSURE}.ipynb"
    shutil.copy(SAMPLES / "lessons-v1" / notebook.name, notebook)
    fix = f'fishlab.lesson("{PRESSURE}", revision=1)'
    panel = in_jupyterlab(notebook)
    assert panel._page.lesson.key == UNIT[PRESSURE].key
    with pytest.raises(ValueError, match=re.escape(fix)):
        panel.step("experiment")
    assert any(fix in problem for problem in Catalogue(tmp_path).readable()[1])
    with pytest.raises(ValueError, match=r"hand-in\.$"):
        panel.step("misspelled")

    edit(notebook, f'{PRESSURE}\\")', f'{PRESSURE}\\", revision=1)')
    assert in_jupyterlab(notebook).step("experiment")
    assert Catalogue(tmp_path).readable()[1] == []


def test_a_plan_that_drops_a_step_is_not_sent_to_an_earlier_revision(tmp_path):
    (plan := tmp_path / files_of(FIRST)[1]).parent.mkdir(parents=True)
    plan.write_text('number = 1\ntitle = "A"\nedition = "classroom"\nsteps = [{ id = "hand-in" }]')
    problems = " ".join(Catalogue(tmp_path).readable()[1])
    assert ("has a cell for “play”" in problems, "revision" in problems) == (True, False)


def test_an_edition_that_has_no_such_revision_is_said_to_have_none(tmp_path):
    list(copy_lessons(tmp_path))
    ref = UNIT[FIRST].edition_ref
    edit(tmp_path / files_of(FIRST)[1], f"@{ref.revision}", "@77")
    with pytest.raises(ValueError, match=f"edition: '{ref.id}' has no revision '77'"):
        Catalogue(tmp_path).lesson(FIRST)
