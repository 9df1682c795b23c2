"""Edited lessons on the class server: the teacher's, and those that students bring."""

import re

import pytest
from msgspec.structs import replace

from fishlab.classroom.live.tables.joining import sit
from fishlab.classroom.records.store import Store
from fishlab.learning.catalogue import Catalogue
from fishlab.learning.sent.link import pack
from fishlab.learning.sent.source import lesson_from
from fishlab.pages.lesson.in_class import brought
from fishlab.refusal import Refusal
from fishlab.server.room import LiveClassInThreads, Room
from harness.remote import RemoteStudent, class_server, joined, new_session
from harness.student import FIRST, UNIT, Student
from harness.tables import join_by_word, look
from tests.edited import PICTURE, edited, link_to, with_picture
from tests.tables import CLASS, PRESSURE
from tests.teacher import Teacher

SHARED = "http://127.0.0.1:1/"
MINE = edited("Vocabulary", prose="Welcome to our lagoon.")
THEIRS = edited("Easy", moves_key=True, prose="Made by a student.")


class Class:
    def __init__(self, folder):
        self.folder, self.room = folder, Room(LiveClassInThreads(folder), Catalogue())
        self.live = self.room.live

    def student(self, name, link=None, member=None, lesson_id=FIRST):
        member = member or self.live.join(CLASS, name)
        self.live.seat(member, name)
        student = Student(
            lesson_from(link) if link else self.room.lesson_for(member, lesson_id),
            layout="one part",
            page=lambda *_, **__: self.room.page(f"/lesson/{lesson_id}", member, name),
            link={"edit": pack(link)} if link else {},
        )
        student.member = member
        return student

    def teacher(self, source=None):
        return Teacher(self.folder, SHARED, link={"edit": pack(source)} if source else {})


@pytest.fixture
def class_(tmp_path):
    (made := Class(tmp_path)).live.assign(CLASS, UNIT[FIRST])
    yield made
    made.room.stop()


@pytest.mark.parametrize("is_in_session", [True, False])
def test_one_click_opens_the_linked_lesson_to_everyone(class_, is_in_session):
    early = class_.student("Early")
    if not is_in_session:
        class_.live.end()
    teacher = class_.teacher(MINE)
    assert Store(class_.folder).sent_lessons.listed() == []
    teacher.press("switch-lesson") if is_in_session else teacher.press("assign", CLASS)
    assert "What a reef needs (edited)" in teacher.text
    assert "has moved on" in look([early])[0].text
    for student in class_.student("Late"), class_.student("Again", member=early.member):
        assert ("our lagoon" in student.text, student.progress.edit) == (
            True,
            lesson_from(MINE).edit,
        )
    assert "2 joined" in look([teacher])[0].text


def test_the_address_can_name_one_of_ours(class_):
    Teacher(class_.folder, SHARED, link={"lesson": PRESSURE.id}).press("switch-lesson")
    assert class_.live.assignment().lesson_id == PRESSURE.id


def test_someone_who_began_ours_starts_the_edited_quiz_and_counts_once(class_):
    early = class_.student("Early")
    class_.live.assign(CLASS, lesson_from(THEIRS))
    again = class_.student("Again", member=early.member)
    assert ("starts over" in again.notice, "Made by a student" in again.text) == (True, True)
    again.work_until("hand-in")
    matches = class_.teacher().page.selection.work.matches
    assert [one.student.finished for one in matches if one.verdict != "replaced"] == [True]


def test_it_is_made_up_and_returned_in_the_version_that_the_class_had(class_):
    source = edited("Vocabulary", prose="Welcome to our lagoon.", title="Our reef")
    class_.teacher(source).press("switch-lesson")
    ana = class_.student("Ana").work_until("hand-in")
    (teacher := class_.teacher()).press("tab", "marking")
    teacher.press("score", "0:2")
    teacher.press("return-feedback", "true")
    class_.live.assign(CLASS, PRESSURE)
    teacher.press("tab", "live")
    for is_open in False, True:
        teacher.press("make-up", f"{is_open}:{FIRST}")
    assert "Our reef (edited)" in teacher.text
    assert "our lagoon" in class_.student("Absent").text
    mine = class_.room.my_lessons(ana.member)
    assert ("1. Our reef" in mine, "Finished." in mine, "Vocabulary" in mine) == (True,) * 3


def test_a_students_own_lesson_is_saved_and_not_trusted(class_):
    ana = class_.student("Ana", THEIRS)
    assert "Made by a student" in ana.text
    ana.work_until("hand-in")
    teacher = class_.teacher()
    assert "In an edited lesson that you have not added" in teacher.text
    assert teacher.page.selection.work.attempts == []
    teacher.press("paste-lesson", typed=link_to(THEIRS))
    assert ("1 finished" in teacher.text, "not added" in teacher.text) == (True, False)
    assert "Made by a student" not in class_.student("Ben").text


def test_students_in_different_versions_never_share_a_table(class_):
    ana = join_by_word(class_.student("Ana", MINE).work_until("play"), "kelp")
    ben = class_.student("Ben").work_until("play")
    ben.press("table-word", "word", typed="kelp")
    ben.press("join-table")
    assert "playing another game" in ben.notice
    with pytest.raises(Refusal, match="playing another game"):
        sit(class_.room.tables, ben.member, "kelp", on_purpose=True)
    join_by_word(class_.student("Cy", MINE).work_until("play"), "kelp")
    ana.press("start-table")
    assert [len(one.sitters) for one in class_.room.tables.of_member(ana.member)] == [2]


def test_the_teacher_deals_the_edited_game_to_those_who_are_in_it(class_):
    class_.live.assign(CLASS, lesson_from(MINE))
    links = {"Ana": None, "Ben": MINE, "Cy": edited(prose="Mine.")}
    students = [class_.student(*one).work_until("play") for one in links.items()]
    (teacher := class_.teacher()).act("deal-tables", False)
    seats = [len(class_.room.tables.of_member(one.member)) for one in students]
    assert (teacher.notice, seats) == ("", [1, 1, 0])
    assert ["take-fish" in one.html for one in look(students)] == [True, True, False]


@pytest.mark.parametrize(
    ("source", "said"),
    [
        (edited(prose="Hello.", of=PRESSURE.id), "has not opened that lesson"),
        (with_picture(MINE), "changes too much"),
        (replace(MINE, prose={"^": ["[" * 19_000], "$": ["[" * 19_000]}), "changes too much"),
    ],
)
def test_a_link_that_cannot_open_here_says_why_and_starts_no_work(class_, source, said):
    ana = look([class_.student("Ana", source)])[0]
    assert (said in ana.text, "Go to today’s lesson" in ana.text) == (True, True)
    assert class_.live.work_of(ana.member) == {}


def test_a_link_is_unpacked_once_and_new_ones_only_at_a_pace(class_, monkeypatch):
    unpacked, lesson_in = [], brought.lesson_in
    monkeypatch.setattr(brought, "lesson_in", lambda one: unpacked.append(one) or lesson_in(one))
    monkeypatch.setattr("fishlab.server.allowance.MESSAGES_A_SECOND", 0)
    member = class_.student("Ana", MINE).work_until("play").member
    for _ in range(5):
        assert "our lagoon" in class_.student("Ana", MINE, member).text
    assert len(unpacked) == 1
    tabs = [class_.student("Ana", edited(prose=f"Try {n}."), member) for n in range(4)]
    assert (["Wait a minute" in one.text for one in tabs], len(unpacked)) == (
        [False, False, True, True],
        3,
    )


@pytest.mark.slow
def test_a_new_lesson_and_its_picture_outlast_a_restart(tmp_path):
    lesson = lesson_from(with_picture(edited(id="our pier", revision=0)))
    Class(tmp_path).live.assign(CLASS, lesson)
    with class_server(tmp_path, assign=None) as server:
        assert new_session().get(f"{server.url}/lesson/our pier/").url.endswith("/join")
        assert new_session().get(f"{server.url}/lesson/no-such").status_code == 404
        ana = RemoteStudent(server.url, joined(server, "Ana"), lesson=lesson)
        [address] = re.findall(r'<img src="([^"]*)" alt="The pier"', ana.html)
        reply = ana.session.get(server.url + address)
        assert (reply.content, "immutable" in reply.headers["Cache-Control"]) == (PICTURE, True)
        assert len(ana.html) < len(PICTURE) / 2
        assert new_session().get(server.url + address).status_code == 404
        assert ana.progress.edit == lesson.edit
