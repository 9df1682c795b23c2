"""A picture or a graph to look at: a lesson's opening puzzle, or the idea that solves it."""

from collections.abc import Sequence

from fishlab.content.quizzes import Id, Text
from fishlab.engine.edition import Data
from fishlab.learning.steps.sketch import Sketch
from fishlab.learning.steps.step import Step
from fishlab.words import _


class Look(Step):
    kind, usual_title = "look", "Look"
    takes = "diagram", "graph", "ask"
    if_unanswered = "Answer each question first."
    # A first guess is worth having only if being wrong costs nothing.
    is_graded = False

    class Settings(Data, frozen=True):
        question: Text | None = None
        # An earlier step, whose guess is shown again.
        recalls: Id | None = None
        # An earlier sketch, which is shown under its real line.
        reveals: Id | None = None

    @property
    def choice_counts(self) -> list[int]:
        return [len(reading.choices) for reading in self.plan.ask]

    @property
    def boxes(self) -> Sequence[str]:
        return ("guess",) if self.settings.question else ()

    @property
    def heading(self) -> str:
        return str(self.settings.question or self.title)

    @property
    def recalled(self) -> "Look | None":
        guessed = (step for step in self.earlier(Look) if step.boxes)
        return next((step for step in guessed if step.id == self.settings.recalls), None)

    @property
    def revealed(self) -> Sketch | None:
        drawn = (step for step in self.earlier(Sketch) if step.plan.graph)
        return next((step for step in drawn if step.id == self.settings.reveals), None)

    def misplaced(self) -> str | None:
        if self.settings.reveals and not self.revealed:
            drawn = self._named(self.settings.reveals)
            return (
                f"“{self.title}” reveals a drawn graph, so {drawn} must come earlier and have one"
            )
        if self.settings.recalls and not self.recalled:
            asked = self._named(self.settings.recalls)
            return f"“{self.title}” recalls a guess, so {asked} must come earlier and ask for one"
        return None

    def _named(self, step_id: str) -> str:
        return self.named(lambda step: step.id == step_id, f"a step with the id {step_id!r}")

    def lacking(self) -> str | None:
        if self.boxes and not (self.answers.written[0].strip() or self.answers.cut):
            return _("Write your best guess first. It is not graded.")
        return super().lacking()
