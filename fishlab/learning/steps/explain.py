"""A claim, its evidence and the reasoning between them."""

from collections.abc import Sequence

from fishlab.content.quizzes import Text
from fishlab.engine.edition import Data
from fishlab.game.match import Match
from fishlab.learning.steps.curves import Curves
from fishlab.learning.steps.design import Design
from fishlab.learning.steps.play import Play
from fishlab.learning.steps.sketch import Sketch
from fishlab.learning.steps.step import Step
from fishlab.learning.supports import STARTERS
from fishlab.words import listed


class Explain(Step):
    kind, usual_title, lead_in = "explain", "Explain", "On to explaining"
    # It can be improved at any time. Only the answers that are compared need to lock.
    locks = False
    box_size = 1500

    class Settings(Data, frozen=True):
        question: Text

    @property
    def boxes(self) -> Sequence[str]:
        return "claim", "evidence", "reasoning"

    @property
    def heading(self) -> str:
        return str(self.settings.question)

    @property
    def game_shown(self) -> tuple[Match, int] | None:
        if not (plays := self.earlier(Play)):
            return None
        read = (step.game_shown for step in self.earlier(Curves) if step.play is plays[0])
        return next(read, plays[0].game(0))

    @property
    def designs(self) -> list[Design]:
        """Their plans are evidence too."""
        return [step for step in reversed(self.earlier(Design)) if step.plans]

    @property
    def sketches(self) -> list[Sketch]:
        """The drawn predictions that no other step shows."""
        return [step for step in reversed(self.earlier(Sketch)) if step.shown_in is self.plan]

    @property
    def unwritten(self) -> list[str]:
        """The parts that are empty, as they can be even once it is done."""
        parts = zip(self.boxes, self.answers.written, strict=True)
        return [part for part, text in parts if not text.strip()]

    def wrote(self) -> None:
        self.use(STARTERS)

    def attach(self, graph: str) -> None:
        self.editing()
        self.answers.graph = graph

    def lacking(self) -> str | None:
        return f"Still to write: your {listed(self.unwritten)}." if self.unwritten else None
