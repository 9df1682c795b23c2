"""A teacher at the dashboard, and students in their class, without a browser."""

import html
import re
from dataclasses import replace

from fishlab.classroom.live.class_session import LiveClass
from fishlab.classroom.records.store import Store
from fishlab.learning.catalogue import Catalogue
from fishlab.pages.host import Host
from fishlab.pages.lesson.in_class import class_lesson
from fishlab.pages.shared.teachers_tool import MOODLE, preferences_for
from fishlab.pages.teacher.page import TeacherPage
from harness.student import FIRST, Student
from harness.visitor import Visitor

TABS = [
    "adding",
    "summary",
    "questions",
    "writing",
    "marking",
    "feedback",
    "unit",
    "list",
    "games",
    "replay",
    "grades",
    "projector",
    "report",
]


class Teacher(Visitor):
    confirms = True

    def __init__(self, folder, shared_at="", content=None, on_binder=False, **arrival):
        host = Host(join_address=shared_at, is_private=not on_binder)
        arrival.setdefault("preferences", preferences_for(MOODLE))
        super().__init__(TeacherPage(Store(folder), Catalogue(content), host), **arrival)

    def send(self, *contents, **message):
        """Work and rosters go to the class that the page offers, unless `confirms` is false."""
        super().send(*contents, **message)
        asked = message.get("purpose") or message.get("action")
        if self.confirms and asked in ("work", "roster", "paste-codes") and not self.notice:
            super().send(type="act", action="confirm-import", value="")

    def everything(self):
        seen = ""
        for tab in TABS:
            self.act("tab", tab)
            assert not self.notice
            seen += self.html + str(self.frame["charts"]) + self.kept
        return seen

    def rows(self):
        """The HTML of each row in the table of matches."""
        return re.findall(r'<tr class="(?:fl-doubtful)?">.*?</tr>', self.html, re.DOTALL)

    def answer(self, in_row, words):
        """Presses the button, or picks the option, with these words in the first such row."""
        row = next(row for row in self.rows() if in_row in row)
        controls = r'<button[^>]*data-action="([^"]*)" data-value="([^"]*)"(.*?)</button>'
        for action, value, label in re.findall(controls, row):
            if words in label:
                return self.press(action, html.unescape(value))
        return self.press("pair", typed=re.search(rf'value="(\w+)">{words}', row)[1])


def join_class(
    folder, name, tab=None, member=None, content=None, layout="one part", lesson=FIRST, **arrival
):
    live = LiveClass(Store(folder))
    live.seat(member := member or live.join("Period 3", name), tab or name)

    def page(lesson, host):
        host = replace(host, stays_in_touch=not host.shows_cells)
        return class_lesson(lesson, live, tab or name, host)

    student = Student(lesson, content, layout, page, **arrival)
    student.member, student.live = member, live
    student.saved = lambda: next(iter(live.saved_codes(member, student.lesson.id).values()), None)
    return student
