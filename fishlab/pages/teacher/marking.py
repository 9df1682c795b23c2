"""The tab for marking writing by rubric, one student at a time."""

from functools import partial
from typing import Any

from msgspec.structs import replace

from fishlab.charts.own_work import attachable, evidence_before
from fishlab.classroom.records.marks import MAX_COMMENT, Mark, MarkBook, mark_in
from fishlab.classroom.records.students import Student
from fishlab.pages.actions import Index, action, one_of
from fishlab.pages.shared.feedback import Feedback, feedback_pages
from fishlab.pages.teacher.workspace import Workspace
from fishlab.refusal import Refusal

_COMMENT_KEYS = "asdfghqwertyzxvb"


class MarkingTab:
    """A key names no student or criterion, so that keys pressed ahead of the page land in order."""

    def __init__(self, space: Workspace) -> None:
        self._space = space
        self.alias = ""
        # Of the criterion that a digit scores. Past the last, a digit does nothing.
        self._place = 0
        # After a key that asked for another student when there was none.
        self._has_run_out = False

    def values(self) -> dict[str, Any]:
        if not (students := self._students()):
            return {"students": []}
        space, student = self._space, self._student
        mark, rubric = space.mark_of(student), student.attempt.lesson.plan.rubric
        marks = [theirs for _, theirs in self._with_marks()]
        return {
            "students": students,
            "marks": marks,
            "student": student,
            "number": [one.alias for one in students].index(student.alias) + 1,
            "mark": mark,
            "rubric": rubric,
            "place": self._place,
            "graphs": [
                (step, attachable(evidence_before(step)))
                for step in student.attempt.writing_steps
                if step.is_open
            ],
            "form_answers": space.form_answers(student),
            "comments": self._comments(),
            "comment_keys": _COMMENT_KEYS,
            "longest_comment": MAX_COMMENT,
            "unreturned": sum(one.has_feedback and not one.is_returned for one in marks),
        }

    def feedback_values(self) -> dict[str, Any]:
        space = self._space
        marked = [(one, mark) for one, mark in self._with_marks() if mark.has_feedback]
        marked.sort(key=lambda pair: (pair[0].hand_in.class_name, space.label(pair[0]).casefold()))
        pages = [
            Feedback(
                f"{space.label(one)}, {one.hand_in.class_name}",
                one.attempt,
                mark,
                partial(space.as_shown, one),
            )
            for one, mark in marked
        ]
        return {"count": len(pages), "pages": feedback_pages(pages)}

    def _students(self) -> list[Student]:
        """In the order of their aliases, which says nothing of who they are."""
        cohort = self._space.cohort
        students = cohort.students if cohort else []
        return [
            one
            for one in students
            if one.has_written or (one.finished and one.attempt.writing_steps)
        ]

    def _with_marks(self) -> list[tuple[Student, Mark]]:
        marks = self._space.marks
        return [(one, mark_in(marks, one)) for one in self._students()]

    @property
    def _student(self) -> Student:
        if not (students := self._students()):
            raise Refusal("There is no writing to mark here.")
        student = next((one for one in students if one.alias == self.alias), students[0])
        if student.alias != self.alias:
            self.turn_to(student.alias)
        return student

    def _comments(self) -> list[tuple[str, bool]]:
        """Each with whether the teacher kept it here, and so can remove it."""
        lesson = self._student.attempt.lesson
        kept = MarkBook(self._space.shown_store).comments(lesson.id)
        return [*((text, False) for text in lesson.plan.comments), *((text, True) for text in kept)]

    def _keep(self, student: Student, mark: Mark) -> None:
        self._space.keep_marks([(student, mark)])

    @action("mark-student")
    def turn_to(self, alias: str) -> None:
        self.alias, self._place, self._has_run_out = alias, 0, False

    @action("mark-move")
    def _move(self, by: int) -> None:
        aliases = [one.alias for one in self._students()]
        place = aliases.index(self._student.alias) + by
        if place not in range(len(aliases)):
            self._run_out()
        self.turn_to(aliases[place])

    def _run_out(self) -> None:
        """Digits that were meant for the next student must not overwrite this one's marks."""
        self._has_run_out = True
        raise Refusal("There is nobody more to go to. To change these marks, click the rubric.")

    @action("mark-unmarked")
    def _next_unmarked(self) -> None:
        current = self._student.alias
        if not (due := [one.alias for one, mark in self._with_marks() if not mark.is_settled(one)]):
            self._run_out()
        self.turn_to(min(due, key=lambda alias: alias <= current))

    @action("score")
    def _score(self, place: Index, points: Index) -> None:
        student = self._student
        criteria = range(len(student.attempt.lesson.plan.rubric))
        self._keep(
            student, self._space.mark_of(student).scored(student, one_of(criteria, place), points)
        )
        self._choose_criterion(place + 1)

    @action("score-key")
    def _score_by_key(self, points: Index) -> None:
        if self._has_run_out:
            self._run_out()
        rubric = self._student.attempt.lesson.plan.rubric
        if self._place < len(rubric):
            self._score(self._place, points)

    @action("criterion")
    def _choose_criterion(self, place: Index) -> None:
        self._place, self._has_run_out = place, False

    @action("comment")
    def _type_comment(self, token: str, text: str) -> None:
        """It names its student, since typing may arrive after the page has moved on."""
        self._comment(self._space.student_for(token)[1], text)

    def _comment(self, student: Student, text: str) -> None:
        comment = text[:MAX_COMMENT].encode(errors="ignore").decode()
        self._keep(student, replace(self._space.mark_of(student), comment=comment))

    @action("add-comment")
    def _add_comment(self, text: str) -> None:
        student = self._student
        if text not in (comment := self._space.mark_of(student).comment):
            if len(comment := f"{comment.rstrip()} {text}".lstrip()) > MAX_COMMENT:
                raise Refusal(f"A comment holds {MAX_COMMENT:,} characters, so that was not added.")
            self._comment(student, comment)

    @action("keep-comment")
    def _keep_comment(self) -> None:
        student, book = self._student, MarkBook(self._space.shown_store)
        own = self._space.mark_of(student).comment
        for reused, _ in self._comments():
            own = own.replace(reused, "")
        book.keep_comment(student.attempt.lesson.id, own)

    @action("forget-comment")
    def _forget_comment(self, text: str) -> None:
        MarkBook(self._space.shown_store).forget_comment(self._student.attempt.lesson.id, text)

    @action("return-feedback")
    def _return(self, is_returned: bool) -> None:
        marked = self._with_marks()
        self._space.keep_marks(
            [
                (one, replace(mark, is_returned=is_returned))
                for one, mark in marked
                if mark.has_feedback
            ]
        )
