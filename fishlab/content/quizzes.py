"""The shape of a quiz file."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any, Literal

from msgspec import Meta

from fishlab.content.files import ContentError, convert
from fishlab.content.graphs import Graph
from fishlab.engine.edition import Data, Positive, Prose

LearningGoal = Literal[
    "reef-needs",
    "limits",
    "energy",
    "reproduction",
    "now-or-later",
    "threats",
    "climate",
    "events",
    "competition",
    "chance",
    "models",
]
GOAL_NAMES: dict[LearningGoal, str] = {
    "reef-needs": "What reefs need",
    "limits": "What limits a population",
    "energy": "Energy as the core resource",
    "reproduction": "How the species reproduce",
    "now-or-later": "Using resources now or later",
    "threats": "Threats to reefs",
    "climate": "Why seas are warming",
    "events": "How events change resources",
    "competition": "Competition",
    "chance": "Chance and sample size",
    "models": "Fair tests and models",
}
Text = Annotated[str, Meta(min_length=1, max_length=1000)]
Id = Annotated[str, Meta(pattern="^[a-z0-9][a-z0-9-]{0,39}$")]


class Worded(Data, frozen=True, kw_only=True, omit_defaults=True):
    text: Text
    id: Id | None = None


class Choice(Worded, frozen=True, kw_only=True):
    right: bool = False
    misconception: Prose = ""


class Question(Worded, frozen=True, kw_only=True):
    goal: LearningGoal
    choices: Annotated[tuple[Choice, ...], Meta(min_length=2, max_length=6)]
    explanation: Prose = ""
    follow_up: Prose = ""
    source: Prose = ""
    # What in the lesson's game bears out the key, if anything does.
    play: Prose = ""
    graph: Graph | None = None

    @property
    def key(self) -> int:
        return next(index for index, choice in enumerate(self.choices) if choice.right)

    @property
    def scored(self) -> object:
        plotted = self.graph and [(line.x, line.y) for line in self.graph.lines]
        return self.id, [choice.id for choice in self.choices], self.key, plotted


class Quiz(Data, frozen=True):
    questions: Annotated[tuple[Question, ...], Meta(max_length=20)]
    written: Annotated[tuple[Text, ...], Meta(max_length=4)] = ()
    revision: Positive = 1
    # As in a plan.
    lesson_revision: Positive | None = None
    # Filled in by `learning.migrations`, and not by a file.
    known_as: tuple[str, ...] = ()

    def score(self, choices: list[int]) -> int:
        return sum(q.key == chosen for q, chosen in zip(self.questions, choices, strict=True))

    @property
    def scored(self) -> object:
        """All that is not wording."""
        return len(self.written), [question.scored for question in self.questions]

    def texts(self) -> Iterator[str]:
        """What a student reads before answering."""
        for question in self.questions:
            yield from (one.text for one in (question, *question.choices))
            if graph := question.graph:
                yield from (graph.title, graph.across, graph.up, *(a.name for a in graph.lines))
        yield from self.written


def read_quiz(table: dict[str, Any], origin: str) -> Quiz:
    if isinstance(table.get("questions"), list):
        # One at a time, so that a mistake is reported by the number that students see.
        for number, question in enumerate(table["questions"], 1):
            convert(question, Question, origin, f"question {number}")
    for place, problem in _mistakes(quiz := convert(table, Quiz, origin)):
        raise ContentError(origin, place, problem)
    return quiz


def _mistakes(quiz: Quiz) -> Iterator[tuple[str, str]]:
    for number, question in enumerate(quiz.questions, 1):
        if (right := sum(choice.right for choice in question.choices)) != 1:
            yield f"question {number}", f"exactly one choice needs `right = true`, not {right}"
        if len({choice.text for choice in question.choices}) < len(question.choices):
            yield f"question {number}", "two choices have the same text"
        if repeated := _repeated_id(question.choices):
            yield f"question {number}", f"two choices have the id {repeated!r}"
        if _repeated_id(quiz.questions[:number]):
            yield f"question {number}", f"an earlier question has the id {question.id!r}"
        for place, problem in question.graph.mistakes() if question.graph else ():
            yield f"question {number}.graph.{place}", problem


def _repeated_id(items: Sequence[Worded]) -> str | None:
    ids = [item.id for item in items if item.id]
    return next((one for one in ids if ids.count(one) > 1), None)
