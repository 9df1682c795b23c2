"""A page of feedback for each student, to print with names or without."""

from functools import partial
from typing import Any

from fishlab.classroom.records.marks import mark_in
from fishlab.pages.shared.feedback import Feedback, feedback_pages
from fishlab.pages.teacher.tabs.tab import Tab


class FeedbackTab(Tab):
    id, title = "feedback", "Feedback, a page for each student"
    is_in_row = False

    def values(self) -> dict[str, Any]:
        work, label, as_shown = self.selection.work, self.selection.label, self.selection.as_shown
        groups = self.cohort, *self.cohort.apart
        students = sorted(
            (one for group in groups for one in work.writers(group).values()),
            key=lambda one: (one.hand_in.class_name, label(one).casefold()),
        )
        pages = [
            Feedback(
                f"{label(one)}, {one.hand_in.class_name}", one.attempt, mark, partial(as_shown, one)
            )
            for one in students
            if (mark := mark_in(work.marks, one)).has_feedback
        ]
        return {"count": len(pages), "pages": feedback_pages(pages)}
