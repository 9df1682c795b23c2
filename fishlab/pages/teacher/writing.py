"""The tab of everything that a cohort wrote."""

from collections.abc import Sequence
from dataclasses import dataclass

from fishlab.classroom.cohorts import Cohort
from fishlab.classroom.students import Student

_SIDES = {"pre": "before", "post": "after"}


@dataclass
class WritingTable:
    prompt: str
    headings: Sequence[str]
    rows: list[tuple[Student, list[str]]]


def writing_tables(cohort: Cohort) -> list[WritingTable]:
    """One for each written question of the quiz, then one for each step with writing in it."""
    students, first = cohort.students, cohort.students[0].attempt

    def in_quizzes(student: Student, box: int) -> list[str]:
        return [quiz.answers.written[box] for quiz in student.attempt.quizzes.values()]

    sides = [_SIDES[side] for side in first.quizzes]
    return [
        WritingTable(prompt, sides, [(one, in_quizzes(one, box)) for one in students])
        for box, prompt in enumerate(cohort.lesson.quiz.written)
    ] + [
        WritingTable(
            step.heading,
            step.boxes,
            [(one, one.attempt.steps[step.id].answers.written) for one in students],
        )
        for step in first.writing_steps
    ]
