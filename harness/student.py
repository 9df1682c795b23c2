"""A student who takes a lesson through its page, without a browser."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, Self

from fishlab.content.explorer import threats
from fishlab.content.lessons import Lesson
from fishlab.content.quizzes import Question
from fishlab.learning import code
from fishlab.learning.catalogue import Catalogue, lesson_for
from fishlab.learning.progress import Answers, Progress
from fishlab.learning.steps.pyramid import Pyramid
from fishlab.learning.steps.step import Step
from fishlab.pages.host import Host
from fishlab.pages.lesson.page import LessonPage
from harness.visitor import Visitor

UNIT = {lesson.id: lesson for lesson in Catalogue().lessons()}
FIRST = "what-a-reef-needs"
# How each host shows a lesson: whether it is in its notebook, and whether on a page of its own.
LAYOUTS = {"voila": (True, True), "jupyterlab": (True, False), "one part": (False, True)}


class Student(Visitor):
    def __init__(
        self,
        lesson: Lesson | str = FIRST,
        folder: Path | None = None,
        layout: str = "voila",
        page: Callable[..., LessonPage] = LessonPage,
        **arrival: Any,
    ) -> None:
        if isinstance(lesson, str):
            lesson = Catalogue(folder).lesson(lesson) if folder else UNIT[lesson]
        self.lesson, (in_notebook, paged) = lesson, LAYOUTS[layout]
        parts = lesson.steps if in_notebook else ()
        super().__init__(
            page(lesson, host=Host(shows_cells=in_notebook)), parts, paged=paged, **arrival
        )

    @property
    def progress(self) -> Progress:
        return code.decode(self.kept)

    @property
    def answers(self) -> dict[str, Answers]:
        return self.progress.answers

    def step(self, step: str) -> Step:
        """Not from the code, which a class holds back while other tables are playing."""
        assert isinstance(self.page, LessonPage)
        assert self.page.steps is not None
        return self.page.steps.attempt.steps[step]

    def work_until(self, stop: str) -> Self:
        if not self.kept:
            self.press("begin")
        lesson = self.lesson = lesson_for(self.progress, self.lesson)
        for step in lesson.step_plans[self.progress.steps_done : lesson.steps.index(stop)]:
            getattr(self, step.kind.replace("-", "_"))(step.id)
            self.press("next", step.id)
            assert not self.notice
        return self

    def quiz(self, step: str, pick: Callable[[Question], int]) -> None:
        for index, question in enumerate(self.lesson.quiz.questions):
            self.press("answer", f"{step}:{index}:{pick(question)}")
        for index in range(len(self.lesson.quiz.written)):
            self.press("write", f"{step}:{index}", typed=f"My {step} words")

    def look(self, step: str) -> None:
        if f'data-action="write" data-value="{step}:0"' in self.html:
            self.press("write", f"{step}:0", typed="My first idea")
        if f'data-value="{step}:0:0"' in self.html:
            self.curves(step)

    def pre_quiz(self, step: str = "pre-quiz") -> None:
        self.quiz(step, lambda _: 0)

    def predict(self, step: str = "predict") -> None:
        self.press("answer", f"{step}:0:1")

    def sketch(self, step: str = "predict") -> None:
        points = re.findall(rf'(?s)id="fl-{step}-given".*?<textarea', self.html)[0].count("<input")
        self.press("draw", step, typed=" ".join(str(n % 2) for n in range(points)))

    def play(self, step: str = "play") -> None:
        self.press("deal", step)
        self.play_on()

    def play_on(self) -> None:
        while options := self.options:
            self.press("choose", "end-turn" if "end-turn" in options else options[-1])
            self.take_device()

    def curves(self, step: str = "curves") -> None:
        for first_choice in re.findall(rf'data-value="({step}:\d:0)"', self.html):
            self.press("answer", first_choice)
        self.press("submit", step)

    def pyramid(self, step: str = "pyramid") -> None:
        building = self.step(step)
        assert isinstance(building, Pyramid)
        for task, one in [*enumerate(building.sums)][len(building.finished) :]:
            self.press("type-number", task, typed=round(one.exact))
            self.press("check-number", task)
        if not building.is_built:
            pyramid = building.pyramid
            self.press("search-energy", pyramid.fates.index(pyramid.biggest_fate))
        self.look(step)

    def jar(self, step: str = "jar") -> None:
        for test in range(3):
            if f'data-action="run-jar" data-value="{test}"' in self.html:
                self.press("run-jar", test)
        self.look(step)

    def experiment(self, step: str = "experiment", family: str = "overfishing") -> None:
        self.press("plan-trial", f"family:{family}")
        self.press("plan-trial", f"species:{[*self.lesson.edition.species][-1]}")
        self.press("run-trial", step)
        self.settle()

    def investigate(
        self,
        step: str = "investigate",
        changed: str = "overfishing",
        times: int = 1,
        backdrop: int = 0,
    ) -> None:
        design = [sorted(threats(self.lesson.edition)).index(changed), times, backdrop]
        design += [0] * len(re.findall(rf'data-value="{step}:[34]:0"', self.html))
        for question, choice in enumerate(design):
            self.press("answer", f"{step}:{question}:{choice}")
        self.press("run-test", step)
        self.settle()

    def try_plan(self, catch: int, closed: int, step: str = "design") -> None:
        [offered] = (one.settings for one in self.lesson.step_plans if one.id == step)
        self.press("answer", f"{step}:0", typed=offered["catches"].index(catch))
        self.press("answer", f"{step}:1", typed=offered["closed"].index(closed))
        self.press("test-plan")
        self.settle()

    def design(self, step: str = "design") -> None:
        """Four tests are enough even in a game where no plan passes."""
        for catch, closed in (12, 0), (8, 30), (8, 40), (8, 50):
            self.try_plan(catch, closed, step)
            if not self.step(step).lacking():
                return

    def model(self, step: str = "model") -> None:
        for fishing in 0.6, 0.2:
            self.press("fishing", typed=fishing)

    def real_reef(self, step: str = "real-reef") -> None:
        self.curves(step)

    def start_writing(self, step: str = "explain") -> Self:
        """Past the rubric, which a student who has written already is not shown."""
        self.work_until(step).pass_rubric(step)
        return self

    def pass_rubric(self, step: str) -> None:
        if 'data-action="start-writing"' in self.html:
            self.press("start-writing", step)

    def explain(self, step: str = "explain") -> None:
        self.pass_rubric(step)
        for index in range(3):
            self.press("write", f"{step}:{index}", typed=f"Part {index}: because")

    def post_quiz(self, step: str = "post-quiz") -> None:
        self.quiz(step, lambda question: question.key)
        self.press("submit", step)
