"""Which wording of the questions a student has answered, and the lesson as they read it."""

from collections.abc import Sequence
from dataclasses import replace
from string import ascii_uppercase

from msgspec import structs

from fishlab.content.identity import PARTS, Versioned
from fishlab.content.lessons import Lesson
from fishlab.content.quizzes import Question, Quiz
from fishlab.learning.progress import UNANSWERED, Progress

_UNKNOWN = "(The wording is not shown.)"


def parts_answered(progress: Progress, lesson: Lesson) -> set[str]:
    return {
        step.part
        for step in lesson.step_plans
        if (answers := progress.answers.get(step.id))
        and (any(answers.written) or set(answers.choices) - {UNANSWERED})
    }


def take_wording(progress: Progress, lesson: Lesson, source: Versioned, parts: set[str]) -> None:
    """Before answers to those parts are added. One with no answers yet forgets what it had."""
    answered = parts_answered(progress, lesson)
    for part in PARTS:
        if part not in answered:
            setattr(progress, part, getattr(source, part))
        elif part in parts:
            setattr(progress, part, getattr(progress, part) | getattr(source, part))


def as_read(lesson: Lesson, progress: Progress, known: Sequence[Lesson]) -> Lesson:
    """With that student's questions, or with none where no known lesson has their wording."""
    quizzes = {one.quiz_version.wordings: one.quiz for one in known}
    plans = {one.plan_version.wordings: one.step_plans for one in known}
    return replace(
        lesson,
        quiz=quizzes.get(progress.quiz_version.wordings) or _unworded(lesson.quiz),
        steps_as_read=plans.get(progress.plan_version.wordings)
        or tuple(
            structs.replace(step, settings=step.settings | dict.fromkeys(step.texts, _UNKNOWN))
            for step in lesson.step_plans
        ),
    )


def _unworded(quiz: Quiz) -> Quiz:
    def question(one: Question) -> Question:
        choices = tuple(
            structs.replace(choice, text=f"Choice {letter}", misconception="")
            for choice, letter in zip(one.choices, ascii_uppercase, strict=False)
        )
        return Question(id=one.id, text=_UNKNOWN, goal=one.goal, choices=choices, graph=one.graph)

    return Quiz(tuple(map(question, quiz.questions)), (_UNKNOWN,) * len(quiz.written))
