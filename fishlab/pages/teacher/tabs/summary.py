"""The tab that says what changed, and what to tackle next."""

from typing import Any

from fishlab.classroom.results.report import Report
from fishlab.classroom.results.supported import AFFECTING
from fishlab.pages.teacher.tabs.tab import Tab


class SummaryTab(Tab):
    id, title = "summary", "Summary"
    affected_by = AFFECTING
    opens_first = reminds_to_back_up = True

    def values(self) -> dict[str, Any]:
        return {"report": Report(self.cohort)}
