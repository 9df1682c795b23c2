"""The shape of a quiz file."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from msgspec import Meta

from fishlab.content import fingerprints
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


class _Worded(Data, frozen=True, kw_only=True, omit_defaults=True):
    text: Text
    # With one, its spelling can be mended without making it another question or choice.
    id: Id | None = None
    # Its earlier text, where a larger change to the wording has left the meaning alone.
    was: Text | None = None

    @property
    def first_text(self) -> str:
        return self.was or self.text

    @property
    def meaning(self) -> list[str | None]:
        gist = fingerprints.outline if self.id else fingerprints.words
        return [self.id, gist(self.first_text), fingerprints.signs(self.text)]


class Choice(_Worded, frozen=True, kw_only=True):
    right: bool = False
    misconception: Prose = ""


class Question(_Worded, frozen=True, kw_only=True):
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


class Quiz(Data, frozen=True):
    questions: Annotated[tuple[Question, ...], Meta(max_length=20)]
    written: Annotated[tuple[Text, ...], Meta(max_length=4)] = ()
    revision: Positive = 1
    # As in a plan.
    lesson_revision: Positive | None = None

    def score(self, choices: list[int]) -> int:
        return sum(q.key == chosen for q, chosen in zip(self.questions, choices, strict=True))

    def fingerprints(self) -> list[bytes]:
        """The first goes into new codes. Codes with any of them open."""
        questions = self.questions
        asked = [[q.first_text, [c.first_text for c in q.choices], q.key] for q in questions]
        first = fingerprints.by_words([asked, self.written])
        worded = [one for question in questions for one in (question, *question.choices)]
        if any(one.id for one in worded):
            meant = [[q.meaning, [c.meaning for c in q.choices], q.key] for q in questions]
            exact = fingerprints.exactly([meant, [*map(fingerprints.outline, self.written)]])
        else:
            exact = fingerprints.with_signs(first, [*(one.text for one in worded), *self.written])
        if plotted := [[(a.x, a.y) for a in q.graph.lines] for q in questions if q.graph]:
            return [fingerprints.exactly([exact.hex(), plotted])]
        return [exact, first]


def quiz_mistakes(quiz: Quiz) -> Iterator[tuple[str, str]]:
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


def _repeated_id(items: Sequence[_Worded]) -> str | None:
    ids = [item.id for item in items if item.id]
    return next((one for one in ids if ids.count(one) > 1), None)
