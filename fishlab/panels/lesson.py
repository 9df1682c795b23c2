"""A lesson in a notebook: one panel for its bar of steps, and one for each step."""

from typing import Any

import traitlets

from fishlab import environment
from fishlab.classroom.live.class_session import LiveClass
from fishlab.classroom.records.store import Store
from fishlab.content.lessons import Lesson
from fishlab.content.notebooks import revision_advice
from fishlab.learning.catalogue import Catalogue
from fishlab.pages.lesson.in_class import class_lesson
from fishlab.pages.lesson.page import LessonPage
from fishlab.panels.screen import Panel, Screen, kernel_host
from fishlab.refusal import Refusal


class LessonPanel(Panel):
    progress: Any = traitlets.Dict(
        None, allow_none=True, read_only=True, help="The student's. None before they start."
    )

    def __init__(self, page: LessonPage) -> None:
        self._page = page
        super().__init__(page)

    def step(self, name: str) -> Screen:
        """The panel for one step, which opens once the steps before it are done."""
        if name not in (steps := self._page.lesson.steps):
            advice = revision_advice(self._page.lesson.id, name)
            raise Refusal(f"There is no step {name!r}. Choose from: {', '.join(steps)}.{advice}")
        return self._screen(name, Screen)

    def _update_traits(self) -> None:
        steps = self._page.steps
        self.set_trait("progress", steps and steps.attempt.as_dict())


_open_panels: dict[str, LessonPanel] = {}


def open_lesson(lesson_id: str, revision: int | None) -> LessonPanel:
    """The same panel each time, so that rerunning the first cell does not strand the others."""
    lesson = Catalogue(environment.content_folder()).lesson(lesson_id, revision)
    if lesson_id not in _open_panels or _open_panels[lesson_id]._page.lesson != lesson:
        _open_panels[lesson_id] = LessonPanel(_page(lesson))
    return _open_panels[lesson_id]


def _page(lesson: Lesson) -> LessonPage:
    if not (kernel_id := environment.kernel_in_class()):
        return LessonPage(lesson, kernel_host())
    live = LiveClass(Store(environment.data_folder(), check=False))
    return class_lesson(lesson, live, kernel_id, kernel_host())
