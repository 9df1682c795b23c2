"""A teacher at the dashboard, and students in their class, without a browser."""

import html
import re

from fishlab.classroom.live import LiveClass
from fishlab.classroom.store import Store
from fishlab.panels.lesson_in_class import ClassLessonPage
from fishlab.panels.stage import Panel
from fishlab.panels.teacher.page import TeacherPage
from tests.student import NO_FOLDER, Student
from tests.visitor import Visitor

TABS = [
    "adding",
    "summary",
    "questions",
    "writing",
    "games",
    "replay",
    "grades",
    "projector",
    "report",
]


class Teacher(Visitor):
    def __init__(self, folder, shared_at="", content=NO_FOLDER, **arrival):
        super().__init__(Panel(TeacherPage(Store(folder), content, shared_at)), **arrival)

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
        alias = re.search(r'<select data-action="pair" data-value="([^"]*)"', row)[1]
        return self.press("pair", alias, typed=re.search(rf'value="(\w+)">{words}', row)[1])


def sit_down(folder, name, kernel=None, member=None, content=NO_FOLDER):
    live = LiveClass(Store(folder))
    live.seat(member := member or live.join("Period 3", name), kernel or name)
    student = Student(
        folder=content, page=lambda lesson: ClassLessonPage(lesson, live, kernel or name)
    )
    student.member, student.saved = member, lambda: live.saved_code(member, student.lesson)
    return student
