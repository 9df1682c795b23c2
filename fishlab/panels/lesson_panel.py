"""A lesson in a notebook: one panel for its bar of steps, and one for each step."""

import os

from fishlab.classroom.live import IN_CLASS_VARIABLE, LiveClass
from fishlab.classroom.store import Store, data_folder
from fishlab.content.lessons import Lesson, content_folder, load_lesson
from fishlab.panels import markup
from fishlab.panels.lesson import LessonPage
from fishlab.panels.lesson_in_class import ClassLessonPage
from fishlab.panels.stage import Panel, Screen
from fishlab.refusal import Refusal


class LessonPanel(Panel):
    def __init__(self, page: LessonPage) -> None:
        super().__init__(page)
        self._lesson = page.lesson

    def step(self, name: str) -> Screen:
        """The panel for one step, which opens once the steps before it are done."""
        if name not in (steps := self._lesson.steps):
            raise Refusal(f"There is no step {name!r}. Choose from: {', '.join(steps)}.")
        return self._stage.screen(name)


_open_panels: dict[str, LessonPanel] = {}


def open_lesson(lesson_id: str) -> LessonPanel:
    """The same panel each time, so that rerunning the first cell does not strand the others."""
    lesson = load_lesson(lesson_id, content_folder())
    if lesson_id not in _open_panels or _open_panels[lesson_id]._lesson != lesson:
        _open_panels[lesson_id] = LessonPanel(_page(lesson))
    return _open_panels[lesson_id]


def _page(lesson: Lesson) -> LessonPage:
    if IN_CLASS_VARIABLE not in os.environ:
        return LessonPage(lesson)
    # This kernel is started ahead of its student, so it does now what a whole class would wait for.
    markup.compile_ahead("lesson/")
    return ClassLessonPage(lesson, LiveClass(Store(data_folder())), os.environ["VOILA_KERNEL_ID"])
