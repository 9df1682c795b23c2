"""The same quiz, before and after."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from fishlab.content.glossary import Term
from fishlab.content.quizzes import Choice, Question
from fishlab.learning.progress import NOT_SURE, UNANSWERED
from fishlab.learning.steps.step import Step
from fishlab.words import listed


@dataclass
class Marked:
    text: str
    is_right: bool


@dataclass
class Review:
    question: Question
    # None in a lesson with no first quiz.
    before: Marked | None
    after: Marked
    right_answer: str


class QuizStep(Step):
    lowest_choice = NOT_SURE

    @property
    def choice_counts(self) -> list[int]:
        return [len(question.choices) for question in self.lesson.quiz.questions]

    @property
    def checked(self) -> list[Sequence[Choice]]:
        return [question.choices for question in self.lesson.quiz.questions]

    @property
    def boxes(self) -> Sequence[str]:
        return self.lesson.quiz.written

    @cached_property
    def terms(self) -> list[Term]:
        """A definition could be an answer."""
        return []

    @property
    def score(self) -> int:
        return self.lesson.quiz.score(self.answers.choices)

    def offered(self, question: int) -> list[tuple[int, str]]:
        return [*super().offered(question), (NOT_SURE, "Not sure")]

    def marked(self, index: int) -> Marked:
        question, chosen = self.lesson.quiz.questions[index], self.answers.choices[index]
        return Marked(dict(self.offered(index))[chosen], chosen == question.key)

    def misplaced(self) -> str | None:
        return None if self.choice_counts else "its quiz needs at least one question"

    def lacking(self) -> str | None:
        if skipped := [str(n) for n, c in enumerate(self.answers.choices, 1) if c == UNANSWERED]:
            return f"You still need to answer question {listed(skipped)}. “Not sure” is fine."
        return None


class PreQuiz(QuizStep):
    kind, usual_title, lead_in = "pre-quiz", "First quiz", "On to the first quiz"


class PostQuiz(QuizStep):
    kind, usual_title, lead_in = "post-quiz", "Second quiz", "On to the second quiz"

    @property
    def before(self) -> PreQuiz | None:
        return next(reversed(self.earlier(PreQuiz)), None)

    def review(self) -> list[Review]:
        first = self.before
        return [
            Review(q, first.marked(n) if first else None, self.marked(n), q.choices[q.key].text)
            for n, q in enumerate(self.lesson.quiz.questions)
        ]
