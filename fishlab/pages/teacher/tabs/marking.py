"""The tab for marking writing by rubric, one student at a time."""

from itertools import chain, repeat
from typing import Any

from msgspec.structs import replace

from fishlab.charts.own_work import evidence_before
from fishlab.classroom.records.marks import MAX_COMMENT, Mark, MarkBook, mark_in
from fishlab.classroom.records.students import Student
from fishlab.classroom.results.cohorts import Cohort
from fishlab.learning.supports import STARTERS
from fishlab.pages.actions import Index, action, one_of
from fishlab.pages.teacher.tabs.tab import Tab
from fishlab.refusal import Refusal

_COMMENT_KEYS = "asdfghqwertyzxvb"


class MarkingTab(Tab):
    """A key names no student or criterion, so that keys pressed ahead of the page land in order."""

    id, title = "marking", "Grading"
    affected_by = (STARTERS,)
    # Marks may be given in two windows, and a stale comment box would overwrite the other's.
    polls = True

    # Of the criterion that a digit scores. Past the last, a digit does nothing.
    place = 0
    # After a key that asked for another student when there was none.
    _has_run_out = False

    def values(self) -> dict[str, Any]:
        if not (marked := self._with_marks()):
            return {"marks": []}
        student, label = self._student, self.selection.label
        return {
            "marks": [mark for _, mark in marked],
            "options": [
                (
                    one.alias,
                    label(one) + (f" ({mark.points}/{mark.most})" if mark.is_complete else ""),
                )
                for one, mark in marked
            ],
            "student": student,
            "number": list(self._writers).index(student.alias) + 1,
            "mark": self._mark_of(student),
            "graphs": [
                (step, evidence_before(step))
                for step in student.attempt.graded_steps
                if step.is_open
            ],
            "comments": zip(self._comments(), chain(_COMMENT_KEYS, repeat("")), strict=False),
            "longest_comment": MAX_COMMENT,
            "unreturned": sum(mark.has_feedback and not mark.is_returned for _, mark in marked),
        }

    @property
    def _writers(self) -> dict[str, Student]:
        cohort = self.selection.cohort
        return self.selection.work.writers(cohort) if cohort else {}

    def _with_marks(self) -> list[tuple[Student, Mark]]:
        marks = self.selection.work.marks
        return [(one, mark_in(marks, one)) for one in self._writers.values()]

    @property
    def _student(self) -> Student:
        if not (writers := self._writers):
            raise Refusal("There is no writing to grade here.")
        if self.selection.alias not in writers:
            self._turn_to(next(iter(writers)))
        return writers[self.selection.alias]

    def _find(self, token: str) -> tuple[Cohort, Student]:
        for cohort in self.selection.work.cohorts:
            for student in cohort.students:
                if self.selection.token(student) == token:
                    return cohort, student
        raise Refusal("That work is no longer here. Nothing was changed.")

    def _mark_of(self, student: Student) -> Mark:
        return mark_in(self.selection.work.marks, student)

    def _comments(self) -> list[tuple[str, bool]]:
        """Each with whether the teacher kept it here, and so can remove it."""
        lesson = self._student.attempt.lesson
        kept = MarkBook(self.classes.shown_store).comments(lesson.id)
        return [*((text, False) for text in lesson.plan.comments), *((text, True) for text in kept)]

    def _keep(self, student: Student, mark: Mark) -> None:
        self.selection.work.keep_marks([(student, mark)])

    @action("mark-student")
    def _turn_to(self, alias: str) -> None:
        self.selection.alias, self.place, self._has_run_out = alias, 0, False

    @action("open-work")
    def _open_work(self, token: str) -> None:
        cohort, student = self._find(token)
        self.selection.cohort_key = cohort.key
        self._turn_to(student.alias)
        self.open()

    @action("confirm-mark")
    def _confirm(self, token: str) -> None:
        _, student = self._find(token)
        self._keep(student, self._mark_of(student).confirmed(student))

    @action("mark-move")
    def _move(self, by: int) -> None:
        aliases = list(self._writers)
        place = aliases.index(self._student.alias) + by
        if place not in range(len(aliases)):
            self._run_out()
        self._turn_to(aliases[place])

    def _run_out(self) -> None:
        """Digits that were meant for the next student must not overwrite this one's marks."""
        self._has_run_out = True
        raise Refusal("There are no more students. To change these scores, click the rubric.")

    @action("mark-unmarked")
    def _next_unmarked(self) -> None:
        current = self._student.alias
        if not (due := [one.alias for one, mark in self._with_marks() if not mark.is_settled(one)]):
            self._run_out()
        self._turn_to(min(due, key=lambda alias: alias <= current))

    @action("score")
    def _score(self, place: Index, points: Index) -> None:
        student = self._student
        criteria = range(len(student.attempt.lesson.plan.rubric))
        self._keep(student, self._mark_of(student).scored(student, one_of(criteria, place), points))
        self._choose_criterion(place + 1)

    @action("score-key")
    def _score_by_key(self, points: Index) -> None:
        if self._has_run_out:
            self._run_out()
        rubric = self._student.attempt.lesson.plan.rubric
        if self.place < len(rubric):
            self._score(self.place, points)

    @action("criterion")
    def _choose_criterion(self, place: Index) -> None:
        self.place, self._has_run_out = place, False

    @action("comment")
    def _type_comment(self, token: str, text: str) -> None:
        """It names its student, since typing may arrive after the page has moved on."""
        self._comment(self._find(token)[1], text)

    def _comment(self, student: Student, text: str) -> None:
        comment = text[:MAX_COMMENT].encode(errors="ignore").decode()
        self._keep(student, replace(self._mark_of(student), comment=comment))

    @action("add-comment")
    def _add_comment(self, text: str) -> None:
        student = self._student
        if text not in (comment := self._mark_of(student).comment):
            if len(comment := f"{comment.rstrip()} {text}".lstrip()) > MAX_COMMENT:
                raise Refusal(f"A comment holds {MAX_COMMENT:,} characters, so that was not added.")
            self._comment(student, comment)

    @action("keep-comment")
    def _keep_comment(self) -> None:
        student, book = self._student, MarkBook(self.classes.shown_store)
        own = self._mark_of(student).comment
        for reused, _ in self._comments():
            own = own.replace(reused, "")
        book.keep_comment(student.attempt.lesson.id, own)

    @action("forget-comment")
    def _forget_comment(self, text: str) -> None:
        MarkBook(self.classes.shown_store).forget_comment(self._student.attempt.lesson.id, text)

    @action("return-feedback")
    def _return(self, is_returned: bool) -> None:
        marked = self._with_marks()
        self.selection.work.keep_marks(
            [
                (one, replace(mark, is_returned=is_returned))
                for one, mark in marked
                if mark.has_feedback
            ]
        )
