"""The tab of everything that a cohort wrote."""

from collections.abc import Iterator, Sequence
from typing import Any

from fishlab.classroom.records.students import Student
from fishlab.learning.progress import Answers
from fishlab.learning.supports import STARTERS
from fishlab.pages.teacher.tabs.tab import Tab

_SIDES = {"pre": "before", "post": "after"}
_Rows = list[tuple[Student, list[str]]]


class WritingTab(Tab):
    id, title = "writing", "Writing"
    affected_by = (STARTERS,)

    def values(self) -> dict[str, Any]:
        in_forms: dict[str, _Rows] = {}
        for student in self.cohort.students:
            for question, text in self.selection.form_answers(student):
                in_forms.setdefault(question, []).append((student, [text]))
        from_forms = (
            (f"In your form: {asked}", ["answer"], rows) for asked, rows in in_forms.items()
        )
        return {"tables": [*self._in_the_lesson(), *from_forms]}

    def _in_the_lesson(self) -> Iterator[tuple[str, Sequence[str], _Rows]]:
        """A prompt, headings and rows for each written question of the quiz, then for each step."""
        first = self.cohort.example
        sides = [_SIDES[side] for side in first.quizzes]
        for box, prompt in enumerate(self.cohort.lesson.quiz.written):
            yield prompt, sides, self._rows([(quiz.id, box) for quiz in first.quizzes.values()])
        for step in first.writing_steps:
            yield (
                step.heading,
                step.boxes,
                self._rows([(step.id, box) for box in range(len(step.boxes))]),
            )

    def _rows(self, boxes: list[tuple[str, int]]) -> _Rows:
        rows = []
        for student in self.cohort.students:
            texts = (_written(student.attempt.steps[step].answers, box) for step, box in boxes)
            rows.append((student, self.selection.as_shown(student, texts)))
        return rows


def _written(answers: Answers, box: int) -> str:
    cut = " […the rest is in their downloaded file]"
    return answers.written[box] + cut * bool(answers.cut_from(box))
