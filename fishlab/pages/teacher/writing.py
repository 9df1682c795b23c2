"""The tab of everything that a cohort wrote."""

from collections.abc import Sequence
from dataclasses import dataclass

from fishlab.classroom.records.students import Student
from fishlab.classroom.results.cohorts import Cohort
from fishlab.learning.progress import Answers
from fishlab.pages.teacher.workspace import Workspace

_SIDES = {"pre": "before", "post": "after"}


@dataclass
class WritingTable:
    prompt: str
    headings: Sequence[str]
    rows: list[tuple[Student, list[str]]]


def writing_tables(cohort: Cohort, space: Workspace) -> list[WritingTable]:
    in_forms: dict[str, list[tuple[Student, list[str]]]] = {}
    for student in cohort.students:
        for answer in space.form_answers(student):
            in_forms.setdefault(answer.question, []).append((student, [answer.text]))
    return _in_the_lesson(cohort, space) + [
        WritingTable(f"In your form: {question}", ["answer"], rows)
        for question, rows in in_forms.items()
    ]


def _in_the_lesson(cohort: Cohort, space: Workspace) -> list[WritingTable]:
    """One for each written question of the quiz, then one for each step with writing in it."""
    students, first = cohort.students, cohort.students[0].attempt

    def row(student: Student, boxes: list[tuple[str, int]]) -> tuple[Student, list[str]]:
        texts = (_written(student.attempt.steps[step].answers, box) for step, box in boxes)
        return student, space.as_shown(student, texts)

    def table(prompt: str, headings: Sequence[str], boxes: list[tuple[str, int]]) -> WritingTable:
        return WritingTable(prompt, headings, [row(one, boxes) for one in students])

    sides = [_SIDES[side] for side in first.quizzes]
    return [
        table(prompt, sides, [(quiz.id, box) for quiz in first.quizzes.values()])
        for box, prompt in enumerate(cohort.lesson.quiz.written)
    ] + [
        table(step.heading, step.boxes, [(step.id, box) for box in range(len(step.boxes))])
        for step in first.writing_steps
    ]


def _written(answers: Answers, box: int) -> str:
    cut = " […the rest is in their downloaded file]"
    return answers.written[box] + cut * bool(answers.cut_from(box))
