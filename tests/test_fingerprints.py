"""Codes of the releases that named a lesson by fingerprints of its wording."""

import shutil

import pytest

from fishlab import paths
from fishlab.classroom.batch.report import Batch
from fishlab.classroom.class_work import ClassWork
from fishlab.classroom.live.class_session import LiveClass
from fishlab.classroom.records.database import FILE_NAME
from fishlab.classroom.records.library import Library
from fishlab.classroom.records.store import Store
from fishlab.content.shipped import shipped_ids, shipped_table
from fishlab.learning import code
from fishlab.learning.catalogue import lesson_for, released
from harness.classes import form
from harness.student import FIRST, UNIT, Student
from harness.tables import look, mover, play
from tests.own_lesson import Folder
from tests.support import SAMPLES
from tests.teacher import Teacher, join_class

RELEASES = "begun-v1", "begun-v3"
OURS = [lesson for name in shipped_ids("lessons") for lesson in released(name)]


def test_what_our_fingerprints_stand_for_is_a_lesson_that_we_ship():
    """This fails if the way that identities are made changes, which would strand every code."""
    identities = {v.identity.hex() for one in OURS for v in (one.plan_version, one.quiz_version)}
    listed = shipped_table("released.toml")
    assert {one for one, _ in listed["versions"].values()} - identities == set()
    assert set(listed["identities"].values()) - identities == set()


def begun(sample, tmp_path):
    """A teacher's folder and unfinished codes, as a release made them. The first is for theirs."""
    own, *ours = (SAMPLES / sample / "codes.txt").read_text("utf-8").split()
    shutil.copytree(SAMPLES / sample, tmp_path / "mine")
    return Folder(tmp_path / "mine", code.decode(own).lesson), own, ours


def carried_on(folder, old):
    student = folder.student(kept=old)
    assert student.notice == ""
    student.work_until(student.lesson.steps[2])
    assert student.progress.alias == code.decode(old).alias
    assert student.answers["pre-quiz"] == code.decode(old).answers["pre-quiz"]
    return student


@pytest.mark.parametrize("sample", RELEASES)
def test_work_in_a_teachers_lesson_carries_on_and_is_pooled_with_new_work(sample, tmp_path):
    mine, old, _ = begun(sample, tmp_path)
    assert carried_on(mine, old).kept.startswith(f"FISH{code.VERSION}")
    assert mine.groups(old, mine.code(mine.lesson.steps[1])) == [2]


@pytest.mark.parametrize("sample", RELEASES)
def test_work_in_each_of_ours_is_pooled_with_new_work(sample, tmp_path):
    for old in begun(sample, tmp_path)[2]:
        lesson = lesson_for(progress := code.decode(old), UNIT[progress.lesson])
        new = Student(lesson).work_until(lesson.steps[1]).kept
        assert [len(one.students) for one in Batch([("f.csv", form([old, new]))]).cohorts] == [2]


@pytest.mark.parametrize("sample", RELEASES)
@pytest.mark.parametrize("slight", [False, True], ids=["rewritten", "within a word"])
def test_work_in_ours_carries_on_in_a_reworded_copy_and_is_shown_apart(sample, slight, tmp_path):
    old = begun(sample, tmp_path)[2][0]
    if sample == "begun-v1":
        shutil.copytree(SAMPLES / "lessons-v1", tmp_path / "copy")
    else:
        shutil.copytree(paths.DATA / "superseded/2", tmp_path / "copy")
    copy = Folder(tmp_path / "copy", FIRST)
    question = copy.lesson.quiz.questions[1].text
    copy.edit(question, new := question.replace("?", "s?") if slight else "Which one?")
    if not slight:
        copy.edit(copy.lesson.plan.explain, "Say why.")
    assert carried_on(copy, old).lesson.quiz.questions[1].text == new
    assert copy.groups(old, copy.code("predict")) == [1, 1]


def test_a_reworded_card_in_a_released_copy_of_our_edition_changes_nothing(tmp_path):
    old = begun("begun-v1", tmp_path)[2][1]
    copy = Folder(
        shutil.copytree(SAMPLES / "lessons-v1", tmp_path / "copy"), code.decode(old).lesson
    )
    edition = copy.path / "data/editions/classroom.toml"
    text = edition.read_text("utf-8").replace(
        "[cards.sunlit-algae]", '[cards.sunlit-algae]\ntitle = "Sun"'
    )
    edition.write_text(text, "utf-8")
    assert copy.lesson.edition.cards["sunlit-algae"].title == "Sun"
    assert copy.groups(carried_on(copy, old).kept, copy.code("predict")) == [2]


def test_a_file_with_was_opens_its_codes_after_another_rewording(tmp_path):
    mine, old, _ = begun("begun-v3", tmp_path)
    mine.edit("Which water harms a coral?", "Name the worst water.")
    assert carried_on(mine, old).lesson.quiz.questions[0].text == "Name the worst water."


def test_a_code_whose_text_is_not_known_is_never_scored_by_guess(tmp_path):
    mine, old, _ = begun("begun-v1", tmp_path)
    mine.swap('"Salt"', '"Light"')
    assert "a different version of the quiz" in mine.student(kept=old).notice
    assert mine.batch(old).needs_content


def reworded(mine):
    mine.edit('was = "In which water would a coral suffer?"', "")
    mine.edit("Clear water", "Any other")
    mine.edit("What did dredging do to the bay?", "Explain the mud.")
    mine.edit('"Dredging"', '"Digging"')
    return mine


def test_a_class_at_its_table_carries_on_after_a_complete_rewording(tmp_path):
    mine = reworded(begun("begun-v3", tmp_path)[0])
    shutil.copy(mine.path / "classes-v4.sqlite3", tmp_path / FILE_NAME)
    live = LiveClass(Store(tmp_path))
    students = [
        join_class(tmp_path, one.name, member=one, lesson=mine.lesson)
        for one in live.members("Period 3")
    ]
    assert mover(students)
    play(students)
    for student in look(students):
        student.press("next", "play")
        assert "Explain the mud." in student.text
    assert [list(live.work_of(one.member)) for one in students] == [[mine.lesson.key]] * 2


def test_a_code_that_was_handed_in_opens_after_its_lesson_is_reworded(tmp_path):
    mine, old, _ = begun("begun-v3", tmp_path)
    Teacher(tmp_path, content=mine.path).upload("form.csv", form([old]), "work")
    codes = [old, reworded(mine).code("play")]
    Teacher(tmp_path, content=mine.path).upload("form.csv", form(codes), "work")
    found = ClassWork(store := Store(tmp_path), Library(store.lessons()), None).cohorts
    read = {one.lesson.quiz.questions[0].choices[2].text for one in found}
    assert (len(store.hand_ins()), read) == (2, {"Clear water", "Any other"})
