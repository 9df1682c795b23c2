"""Building the energy pyramid of the game just played."""

from functools import cached_property

from fishlab.game.match import Match
from fishlab.learning.estimates import is_about, readings_of
from fishlab.learning.own_pyramid import OwnPyramid, Share, Total
from fishlab.learning.progress import UNANSWERED
from fishlab.learning.steps.play import Play
from fishlab.learning.steps.sketch import Sketch
from fishlab.learning.steps.step import Step
from fishlab.words import _

# How a task was finished.
WORKED_OUT, SHOWN = range(2)
# Three totals, two shares, and the search for the rest of the energy.
TASKS = 6


class Pyramid(Step):
    """Its choices answer the plan's `ask`, and then say how each task was finished."""

    kind, usual_title, lead_in = "pyramid", "Build", "On to your reef’s energy"
    takes = ("ask",)
    if_unanswered = "Finish each part of this step first."

    @property
    def choice_counts(self) -> list[int]:
        return [*(len(reading.choices) for reading in self.plan.ask), *[2] * TASKS]

    @property
    def match(self) -> Match:
        """The first game, so that a second cannot change the sums."""
        return self.earlier(Play)[0].matches[0]

    @cached_property
    def pyramid(self) -> OwnPyramid:
        return OwnPyramid(self.match)

    @property
    def sketches(self) -> list[Sketch]:
        """The drawn predictions that it answers."""
        drawn = (step for step in self.earlier(Sketch) if step.settings.line)
        return [step for step in drawn if self.kind in step.line.shown_in]

    @property
    def sums(self) -> list[Total | Share]:
        return [*self.pyramid.totals, *self.pyramid.shares]

    @property
    def finished(self) -> list[int]:
        """How each task was, up to the one in hand."""
        outcomes = [*self.answers.choices[-TASKS:], UNANSWERED]
        return outcomes[: outcomes.index(UNANSWERED)]

    @property
    def is_built(self) -> bool:
        return len(self.finished) == TASKS

    def misplaced(self) -> str | None:
        if not self.lesson.edition.part("web"):
            return "it needs an edition with a food web"
        if not self.earlier(Play):
            return f"{self.the_game} must come before “{self.title}”, which uses its numbers"
        return None

    def check(self, typed: str) -> str | None:
        """Finishes the sum in hand, or gives a hint."""
        task = self.sums[len(self.finished)]
        if not (estimates := readings_of(typed)):
            return _("Type just one number. It is fine to round it.")
        if not any(is_about(estimate, task.exact) for estimate in estimates):
            return task.hint(estimates[0])
        self.finish_task(WORKED_OUT)
        return None

    def search(self, place: int) -> str | None:
        """Finishes the search, or says how little is there."""
        if (fate := self.pyramid.fates[place]).energy < self.pyramid.biggest_fate.energy:
            return _("{found} Look somewhere else.", found=fate.found)
        self.finish_task(WORKED_OUT)
        return None

    def finish_task(self, how: int) -> None:
        self.answer(len(self.plan.ask) + len(self.finished), how)
