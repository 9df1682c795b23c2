"""Feedback for each student: a link to copy, a file to hand out, or a page to print."""

from functools import partial
from typing import Any, NamedTuple

from fishlab.classroom.grades.gradebook import Grading
from fishlab.classroom.records.marks import mark_in
from fishlab.classroom.records.students import Student
from fishlab.learning.feedback_slip import Shares, pack_slip
from fishlab.learning.sent.link import CLASSROOM_LIMIT
from fishlab.pages.actions import Download, action
from fishlab.pages.host import is_only_here
from fishlab.pages.shared.feedback import Feedback, feedback_pages
from fishlab.pages.teacher.feedback_files import Addressed, feedback_zip
from fishlab.pages.teacher.selection import hider_for
from fishlab.pages.teacher.tabs.tab import Tab
from fishlab.refusal import Refusal


class _Row(NamedTuple):
    student: Student
    feedback: Feedback


class FeedbackTab(Tab):
    id, title = "feedback", "Feedback, a page for each student"
    is_in_row = False

    def values(self) -> dict[str, Any]:
        selection, rows = self.selection, self._rows()
        pages = [
            feedback._replace(
                name=f"{selection.label(student)}, {student.hand_in.class_name}",
                as_shown=partial(selection.as_shown, student),
            )
            for student, feedback in rows
        ]
        return {
            "rows": [Addressed(*row, self._link(*row)) for row in rows],
            "pages": feedback_pages(pages),
            "has_links": self._has_links,
            "longest_link": CLASSROOM_LIMIT,
            "is_only_here": self._has_links and is_only_here(self.host.home()),
        }

    @action("download-feedback")
    def _download(self) -> Download:
        if not (rows := [row for row in self._rows() if not row.student.is_disputed]):
            raise Refusal("There is no feedback to hand out yet.")
        whose = self.selection.one_class or "All classes"
        content = feedback_zip(Addressed(*row, self._link(*row)) for row in rows)
        return Download(f"{whose} {self.cohort.lesson.id} feedback.zip", content)

    def _rows(self) -> list[_Row]:
        work, label = self.selection.work, self.selection.label
        grading, groups = work.grading, (self.cohort, *self.cohort.apart)
        students = sorted(
            (one for group in groups for one in work.writers(group).values()),
            key=lambda one: (one.hand_in.class_name, label(one).casefold()),
        )
        rows = []
        for one in students:
            if (mark := mark_in(work.marks, one)).has_feedback:
                name = f"{str(one.person) or one.alias}, {one.hand_in.class_name}"
                grade = _grade(grading, one)
                feedback = Feedback(
                    name,
                    one.attempt,
                    mark,
                    has_quiz_scores=True,
                    grade=grade,
                    shares=_shares(grading, one) if grade else None,
                )
                rows.append(_Row(one, feedback))
        return rows

    @property
    def _has_links(self) -> bool:
        return self.host.handed_out_as == "link"

    def _link(self, student: Student, feedback: Feedback) -> str:
        """A link is kept in histories and passed through other sites, so it has no real name."""
        if not self._has_links or student.is_disputed:
            return ""
        hide = partial(hider_for(student).hide_name, stand_in="[name]")
        unnamed = feedback._replace(name=student.alias, as_shown=lambda texts: [*map(hide, texts)])
        return self.host.page("home", feedback=pack_slip(unnamed.slip))


def _grade(grading: Grading, student: Student) -> tuple[float, float] | None:
    """A student is never told a grade by a rule that the teacher has not chosen."""
    class_name = student.hand_in.class_name
    if student.doubt or grading.scheme(class_name).writing_percent is None:
        return None
    grade = grading.grade(student)
    return None if grade is None else (grade, grading.points(class_name))


def _shares(grading: Grading, student: Student) -> Shares:
    writing = int(100 * grading.writing_share(student))
    quiz = (100 - writing) * grading.counts_the_quiz(student)
    return Shares(100 - writing - quiz, quiz, writing)
