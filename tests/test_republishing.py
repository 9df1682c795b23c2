"""A site is built again after an edit. Its payload here holds the content and no Python."""

import gzip
import shutil
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest

from fishlab.classroom.records.library import Library
from fishlab.classroom.records.store import Store
from fishlab.content.copies import copy_lessons
from fishlab.learning.catalogue import Catalogue
from fishlab.learning.code import decode
from fishlab.pages.host import OUR_SERVER
from fishlab.pages.teacher.page import TeacherPage
from fishlab.site import build, documents
from fishlab.site.browser import routes
from fishlab.site.content import PLACE_IN_PAYLOAD
from harness.classes import form
from harness.student import FIRST, UNIT, Student
from harness.visitor import Visitor
from tests.own_lesson import Folder
from tests.test_site_builder import contents, site

SAMPLES = Path(__file__).parent / "samples"
QUIZ, QUESTION = f"data/quizzes/{FIRST}.toml", UNIT[FIRST].quiz.questions[0].text


@pytest.fixture(autouse=True)
def _without_runtime(monkeypatch):
    def payloads(content):
        with ZipFile(packed := BytesIO(), "w") as archive:
            for name, file in contents(content).items():
                archive.writestr(f"{PLACE_IN_PAYLOAD}/{name}", file)
        return {"app.zip": gzip.compress(packed.getvalue()), "teachers.zip": b""}

    monkeypatch.setattr(build, "payloads", payloads)
    monkeypatch.setattr(documents, "notices", dict)


@pytest.fixture
def mine(tmp_path):
    list(copy_lessons(folder := tmp_path / "mine"))
    return folder


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), "utf-8")


def publish(folder, *options):
    """Returns the content that a visitor's browser is given."""
    assert site(folder, *options).exit_code == 0
    [payload] = folder.glob("files/app-zip-*")
    with ZipFile(BytesIO(gzip.decompress(payload.read_bytes()))) as archive:
        archive.extractall(unpacked := folder.parent / payload.stem)
    return Catalogue(unpacked / PLACE_IN_PAYLOAD)


def student_of(published, name=FIRST, **arrival):
    lesson = routes.page_at(routes.LESSON + name, OUR_SERVER, published).lesson
    return Student(lesson, layout="one part", **arrival)


def test_work_begun_before_any_edit_carries_on_and_is_graded(mine, tmp_path):
    begun, wording = {}, QUESTION
    for edited in "What builds a reef?", "Which of these is coral?", "Name the builder.":
        edit(mine / QUIZ, wording, wording := edited)
        edit(mine / QUIZ, '\nid = "', '\nid = "new-')
        published = publish(tmp_path / "site", "--content", mine)
        begun[edited] = student_of(published, link={"rules": "rounds:1"}).work_until("predict")
    assert "Name the builder." in student_of(published).work_until("pre-quiz").text
    codes = []
    for edited, before in begun.items():
        again = student_of(published, kept=before.kept, stored=before.stored)
        assert again.text == before.text
        assert edited in again.work_until("post-quiz").text
        codes.append(again.work_until("hand-in").kept)
    teacher = Visitor(TeacherPage(store := Store(), published))
    teacher.act("tab", "adding")
    teacher.upload("form.csv", form(codes), "work")
    teacher.press("confirm-import")
    assert len(store.hand_ins()) == 3


def test_a_withdrawn_lesson_keeps_its_page_but_is_not_offered(tmp_path):
    first = publish(tmp_path / "site", "--content", SAMPLES / "content-v1")
    before = student_of(first, "our-harbour").work_until("predict")
    published = publish(tmp_path / "site")
    assert student_of(published, "our-harbour", kept=before.kept).text == before.text
    files = contents(tmp_path / "site")
    assert "lesson/our-harbour/index.html" in files
    assert b"our-harbour" not in files["index.html"]


def test_a_build_in_a_new_folder_is_given_earlier_sites_and_content(mine, tmp_path):
    edit(mine / QUIZ, QUESTION, "What builds a reef?")
    publish(tmp_path / "old", "--content", mine)
    edit(mine / QUIZ, "What builds a reef?", "Name the builder.")
    (broken := shutil.copytree(mine, tmp_path / "draft") / QUIZ).write_text("[oops")
    given = [f"--earlier={one}" for one in (tmp_path / "old", broken.parents[2], mine)]
    kept = publish(tmp_path / "new", *given).earlier()
    assert [one.quiz.questions[0].text for one in kept] == [
        "What builds a reef?",
        "Name the builder.",
    ]


def test_an_unchanged_lesson_or_one_of_ours_is_not_kept_twice(mine, tmp_path):
    publish(tmp_path / "site")
    edit(mine / QUIZ, QUESTION, "What builds a reef?")
    publish(tmp_path / "site", "--content", mine)
    assert publish(tmp_path / "site", "--content", mine).earlier() == []


def test_a_damaged_site_is_not_replaced_by_one_without_its_lessons(tmp_path):
    publish(folder := tmp_path / "site", "--content", SAMPLES / "content-v1")
    [payload] = folder.glob("files/app-zip-*")
    payload.write_bytes(payload.read_bytes()[:200])
    before, result = contents(folder), site(folder)
    assert (result.exit_code, contents(folder)) == (1, before)
    assert f"{payload.name} is damaged" in result.output


def test_the_first_format_of_earlier_lessons_opens(tmp_path):
    published = publish(tmp_path / "site", "--earlier", SAMPLES / "earlier-lessons-v1")
    code = (SAMPLES / "content-v1/code.txt").read_text("utf-8")
    student = student_of(published, "our-harbour")
    student.act("paste", code)
    assert (student.notice, student.progress.lesson) == ("", "our-harbour")


def test_work_carries_on_in_the_new_wording_and_the_dashboard_has_both(mine, tmp_path):
    edit(mine / QUIZ, QUESTION, "What builds a reef?")
    first = publish(tmp_path / "site", "--content", mine)
    begun = student_of(first, link={"rules": "rounds:1"}).work_until("predict")
    edit(mine / QUIZ, "What builds a reef?", "Name the builder.")
    published = publish(tmp_path / "site", "--content", mine)
    again = student_of(published, kept=begun.kept, stored=begun.stored)
    assert "Name the builder." in again.work_until("post-quiz").text
    read = Library([*published.earlier(), *published.lessons()]).open(begun.kept).lesson
    assert read.quiz.questions[0].text == "What builds a reef?"


@pytest.mark.parametrize(
    ("sample", "old", "new"),
    [("begun-v1", "What does mud in", "Say what silt in"), ("begun-v3", '"Dredging"', '"Digging"')],
)
def test_a_released_code_carries_on_once_the_site_has_its_text(sample, old, new, tmp_path):
    kept = (SAMPLES / sample / "codes.txt").read_text("utf-8").split()[0]
    mine = Folder(shutil.copytree(SAMPLES / sample, tmp_path / "mine"), decode(kept).lesson)
    publish(tmp_path / "site", "--content", mine.path)
    mine.edit(old, new)
    student = student_of(publish(tmp_path / "site", "--content", mine.path), mine.name, kept=kept)
    student.work_until(mine.lesson.steps[2])
    assert (student.progress.alias, student.lesson) == (decode(kept).alias, mine.lesson)


def test_the_second_format_of_earlier_lessons_opens(tmp_path):
    published = publish(tmp_path / "site", "--earlier", SAMPLES / "earlier-lessons-v2")
    kept = (SAMPLES / "begun-v3/codes.txt").read_text("utf-8").split()[0]
    student = student_of(published, "our-bay", kept=kept)
    assert (student.notice, student.progress.steps_done) == ("", 1)
