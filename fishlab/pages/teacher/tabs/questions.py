"""The tab that shows how each question was answered, before and after."""

from typing import Any

from fishlab.classroom.results.report import Report
from fishlab.learning.progress import NOT_SURE
from fishlab.learning.supports import FEWER_CHOICES
from fishlab.pages.teacher.tabs.tab import Tab


class QuestionsTab(Tab):
    id, title = "questions", "Questions"
    affected_by = (FEWER_CHOICES,)

    def values(self) -> dict[str, Any]:
        return {"report": Report(self.cohort), "not_sure": NOT_SURE}
