"""A report to print for other people's eyes, so it never shows names."""

from typing import Any

from fishlab.classroom.results import games
from fishlab.classroom.results.report import Report
from fishlab.pages.teacher.tabs.tab import Tab


class ReportTab(Tab):
    id, title, icon = "report", "Print", "rules"
    is_in_row = False

    def open(self) -> None:
        super().open()
        self.selection.names_shown = False

    def values(self) -> dict[str, Any]:
        return {
            "report": Report(self.cohort),
            "trials": games.trials(self.cohort),
            "by_species": games.by_species(games.finished_games(self.cohort)),
        }
