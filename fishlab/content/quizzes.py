"""The shape of a quiz file."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta

from fishlab.engine.edition import Data, Positive, Prose

LearningGoal = Literal[
    "reef-needs",
    "energy",
    "reproduction",
    "now-or-later",
    "threats",
    "events",
    "competition",
    "chance",
    "models",
]
GOAL_NAMES: dict[LearningGoal, str] = {
    "reef-needs": "What reefs need",
    "energy": "Energy as the core resource",
    "reproduction": "How the species reproduce",
    "now-or-later": "Using resources now or later",
    "threats": "Threats to reefs",
    "events": "How events change resources",
    "competition": "Competition",
    "chance": "Chance and sample size",
    "models": "Fair tests and models",
}
Text = Annotated[str, Meta(min_length=1, max_length=1000)]


class Choice(Data, frozen=True):
    text: Text
    right: bool = False
    misconception: Prose = ""


class Question(Data, frozen=True):
    goal: LearningGoal
    text: Text
    choices: Annotated[tuple[Choice, ...], Meta(min_length=2, max_length=6)]
    explanation: Prose = ""
    follow_up: Prose = ""
    source: Prose = ""

    @property
    def key(self) -> int:
        return next(index for index, choice in enumerate(self.choices) if choice.right)


class Quiz(Data, frozen=True):
    questions: Annotated[tuple[Question, ...], Meta(min_length=1, max_length=20)]
    written: Annotated[tuple[Text, ...], Meta(max_length=4)] = ()
    revision: Positive = 1

    def score(self, choices: list[int]) -> int:
        return sum(q.key == chosen for q, chosen in zip(self.questions, choices, strict=True))


def quiz_mistakes(quiz: Quiz) -> Iterator[tuple[str, str]]:
    for number, question in enumerate(quiz.questions, 1):
        if (right := sum(choice.right for choice in question.choices)) != 1:
            yield f"question {number}", f"exactly one choice needs `right = true`, not {right}"
        if len({choice.text for choice in question.choices}) < len(question.choices):
            yield f"question {number}", "two choices have the same text"
