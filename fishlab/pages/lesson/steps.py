"""The steps of a lesson, as one student sees them."""

from collections.abc import Callable
from typing import Any

from fishlab.charts.own_work import evidence_before
from fishlab.charts.style import with_larger_text
from fishlab.learning.steps.explain import Explain
from fishlab.learning.steps.step import Step
from fishlab.learning.supports import LARGER_TEXT, TEXT_ZOOM
from fishlab.pages.actions import Actions, action, actions_of, one_of
from fishlab.pages.lesson.design import DesignView
from fishlab.pages.lesson.experiment import ExperimentView
from fishlab.pages.lesson.hand_in import HandInView
from fishlab.pages.lesson.investigate import InvestigateView
from fishlab.pages.lesson.jar import JarView
from fishlab.pages.lesson.pyramid import PyramidView
from fishlab.pages.lesson.sketch import SketchView
from fishlab.pages.lesson.step_view import (
    CurvesView,
    ExplainView,
    LookView,
    ModelView,
    RealReefView,
    StepView,
    Surroundings,
    Values,
)
from fishlab.pages.page import Frame

# By kind. A game's comes from the page's `Seating`.
_VIEWS: dict[str, Callable[[Any, Surroundings], StepView]] = {
    "curves": CurvesView,
    "design": DesignView,
    "experiment": ExperimentView,
    "explain": ExplainView,
    "hand-in": HandInView,
    "investigate": InvestigateView,
    "look": LookView,
    "jar": JarView,
    "model": ModelView,
    "pyramid": PyramidView,
    "real-reef": RealReefView,
    "sketch": SketchView,
}


class LessonSteps:
    def __init__(self, around: Surroundings, game_view: Callable[..., StepView]) -> None:
        self.attempt, self.showing = around.attempt, around.attempt.step
        kinds = _VIEWS | {"play": game_view}
        self.views = {
            name: kinds.get(step.kind, StepView)(step, around)
            for name, step in self.attempt.steps.items()
        }

    def poll(self) -> bool:
        return any(view.poll() for view in self.views.values())

    def actions(self, step_id: str | None) -> Actions:
        """Those of the step on show, unless another is named."""
        view = self.views.get(step_id or self.showing.id)
        return actions_of(self) | (view.actions() if view else {})

    def render(self, step: Step, values: Values) -> Frame:
        own = {"step": step, "following": self.attempt.after(step), "current": step is self.showing}
        frame = self.views[step.id].render(values | own)
        if step.has(LARGER_TEXT):
            frame.charts = with_larger_text(frame.charts, TEXT_ZOOM)
        # A run goes on while its student looks back at another step.
        watched = [step, self.attempt.step] if step is self.showing else [step]
        if frame.poll_ms is None and any(self.views[one.id].is_running for one in watched):
            frame.poll_ms = 0
        return frame

    @action("answer")
    def _answer(self, step: str, question: int, choice: int) -> None:
        self.attempt.find(step).answer(question, choice)

    @action("write")
    def _write(self, step: str, box: int, text: str) -> None:
        self.attempt.write(self.attempt.find(step), box, text)

    @action("attach")
    def _attach(self, step: str, graph: str) -> None:
        explaining = {one.id: one for one in self.attempt.of_kind(Explain) if one.is_open}
        found = explaining[one_of(explaining, step)]
        found.attach(one_of(evidence_before(found), graph))

    @action("submit")
    def _submit(self, step: str) -> None:
        """Finishes it, and stays to show how it went."""
        self.attempt.finish(self.attempt.find(step))

    @action("next")
    def _next(self, step: str) -> None:
        self._submit(step)
        self.showing = self.attempt.after(self.attempt.find(step))
        if self.showing is self.attempt.step:
            self.showing.come_to()

    @action("go")
    def go_to(self, step: str) -> None:
        if (found := self.attempt.steps.get(step)) and found.is_open:
            self.showing = found
