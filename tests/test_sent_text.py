"""Every text of a sent lesson stays text, wherever it is shown."""

import html
import re
from io import BytesIO
from zipfile import ZipFile

import pytest
from msgspec.structs import replace

from fishlab.learning.catalogue import Catalogue, released
from fishlab.learning.sent.link import lesson_in, pack
from fishlab.learning.sent.source import lesson_from
from fishlab.learning.sent.writing import lesson_file
from fishlab.pages.home.page import HomePage
from fishlab.pages.prepare.page import PreparePage
from fishlab.pages.shared.teachers_tool import MOODLE, preferences_for
from fishlab.site.browser.host import StaticSite
from harness.classes import parsed
from harness.hostile_lesson import MARKUP, Watchful, check_inert, hostile
from harness.student import FIRST, UNIT, Student
from harness.tables import join_by_word, play
from tests import test_edited_in_class
from tests.editor import Editor
from tests.tables import CLASS
from tests.teacher import TABS, Teacher
from tests.test_content_file import run
from tests.test_edited_work import form
from tests.test_feedback_going_back import OnSite

SITE = StaticSite("https://school.test/reef/")
# The first revision of this one has the board game, with its goals.
LESSONS = UNIT | {"board game": released("reef-under-pressure")[0]}


class WatchedStudent(Watchful, Student):
    pass


class WatchedTeacher(Watchful, OnSite):
    pass


class WatchedAtTheServer(Watchful, Teacher):
    pass


class WatchedEditor(Watchful, Editor):
    pass


def check_file(content):
    if isinstance(content, bytes):
        archive = ZipFile(BytesIO(content))
        assert not re.search(r'[<>"/]', "".join(archive.namelist()))
        for name in archive.namelist():
            check_file(archive.read(name).decode())
    elif content.lstrip().startswith("<"):
        check_inert(content)
    else:
        assert not [cell for row in parsed(content) for cell in row if cell.startswith("=")]


@pytest.mark.slow
@pytest.mark.parametrize("name", LESSONS)
def test_on_a_students_pages_and_the_dashboard(name, tmp_path):
    link = {"edit": pack(hostile(LESSONS[name]))}
    student = WatchedStudent(layout="one part", link=link)
    student.lesson = lesson_in(link["edit"])
    student.work_until("hand-in").press("own-work")
    assert student.times_shown > len(student.lesson.steps)

    arrival = {"link": link, "is_return": False, "preferences": preferences_for(MOODLE)}
    teacher = WatchedTeacher(tmp_path, SITE, **arrival)
    teacher.upload("form.csv", form(student.kept), "work")
    tokens = []
    # Scores for the writing hold back the gradebook's file, until their weight is chosen.
    for tab in "grades", *TABS:
        teacher.act("tab", tab)
        for _ in student.lesson.plan.rubric if tab == "marking" else ():
            teacher.act("score-key", 1)
        assert not teacher.notice
        offered = r'data-action="(download-[\w-]+)"(?: data-value="([^"]*)")?'
        for action, value in re.findall(offered, teacher.html):
            teacher.act(action, html.unescape(value))
        tokens += re.findall(r'data-copy="[^"]*#feedback=([^"]*)"', teacher.html)
    assert len(teacher.downloads) > 2
    assert teacher.times_shown > len(TABS)
    for download in teacher.downloads:
        check_file(download)
    [feedback] = tokens
    assert Watchful(HomePage(Catalogue(), str), link={"feedback": feedback}).times_shown


@pytest.mark.parametrize("name", [FIRST, "reef-under-pressure"])
def test_in_the_editor_and_on_the_page_for_sharing(name):
    link = {"edit": pack(hostile(UNIT[name]))}
    editor = WatchedEditor(name, link=link, is_return=False)
    for step in UNIT[name].steps:
        editor.press("edit-step", step)
    assert editor.times_shown > len(UNIT[name].steps)
    page = PreparePage(Catalogue(), SITE.host)
    teacher = Watchful(page, link=link, preferences=preferences_for(MOODLE))
    teacher.press("guide")
    check_inert(guide := teacher.download("guide-file"))
    assert MARKUP in html.unescape(guide)


def test_in_the_print_kit(tmp_path):
    (file := tmp_path / "sent.zip").write_bytes(lesson_file(hostile(UNIT[FIRST])))
    run("print", "--out", kit := tmp_path / "kit.html", "--content", file)
    check_inert(text := kit.read_text("utf-8"))
    assert MARKUP in html.unescape(text)


@pytest.mark.parametrize("shown", [f"<p>{MARKUP}</p>", f'<p title="{MARKUP[:3]}">'])
def test_the_check_finds_markup_that_was_not_escaped(shown):
    with pytest.raises(AssertionError):
        check_inert(shown)


@pytest.mark.slow
def test_on_the_class_server_and_at_its_tables(tmp_path, monkeypatch):
    monkeypatch.setattr(test_edited_in_class, "Student", WatchedStudent)
    source = replace(hostile(UNIT[FIRST]), id="Rock pools.é", revision=0)
    class_, lesson = test_edited_in_class.Class(tmp_path), lesson_from(source)
    try:
        class_.live.assign(CLASS, lesson)
        students = [class_.student(name, lesson_id=lesson.id) for name in ("Ana", "Ben")]
        for student in students:
            join_by_word(student.work_until("play"), "kelp")
        students[0].press("start-table")
        play(students)
        teacher = WatchedAtTheServer(tmp_path, test_edited_in_class.SHARED)
        for tab in "live", "tables", *TABS:
            teacher.act("tab", tab)
            assert not teacher.notice
        check_inert(listed := class_.room.my_lessons(students[0].member))
        assert MARKUP in html.unescape(listed)
        assert all(one.times_shown > 5 for one in (teacher, *students))
    finally:
        class_.room.stop()
